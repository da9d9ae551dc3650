/* Crossing reduction: sweeps that sort each column by the mean place of its neighbours' ports. The
 * order with the fewest crossings is kept.
 */
#include "itinerary/layers.h"

#define MAX_SWEEPS 12

static double
locate (const ItnSegment *segment, ItnSide side)
{
  return segment->slots[side]->row + segment->ports[side];
}

static int
compare_reals (double a, double b)
{
  return (a > b) - (a < b);
}

static int
compare_keys (gconstpointer a, gconstpointer b)
{
  return compare_reals ((*(ItnSlot *const *) a)->key, (*(ItnSlot *const *) b)->key);
}

static int
compare_ends (gconstpointer a, gconstpointer b, gpointer data)
{
  ItnSide side = GPOINTER_TO_UINT (data);

  return compare_reals (locate (*(ItnSegment *const *) a, side),
                        locate (*(ItnSegment *const *) b, side));
}

static void
sort_by_keys (GPtrArray *column)
{
  g_ptr_array_sort (column, compare_keys);
  for (guint row = 0; row < column->len; row++)
    ((ItnSlot *) column->pdata[row])->row = row;
}

/* A slot with no segment on this side stays behind the one above it. */
static void
sort_column (GPtrArray *column, ItnSide side)
{
  double key = -1;

  for (guint row = 0; row < column->len; row++)
    {
      ItnSlot *slot = column->pdata[row];
      GPtrArray *segments = slot->segments[side];
      double sum = 0;

      for (guint i = 0; i < segments->len; i++)
        sum += locate (segments->pdata[i], itn_side_flip (side));
      slot->key = key = segments->len > 0 ? sum / segments->len : key;
    }
  sort_by_keys (column);
}

/* Pairs of segments whose right ends are in another order than their left ends, counted while
 * merge-sorting by the right ends. */
static guint64
count_inversions (gpointer *segments, gpointer *spare, guint count)
{
  guint half = count / 2, left = 0, right = half;
  guint64 inversions;

  if (count < 2)
    return 0;
  inversions = count_inversions (segments, spare, half) +
               count_inversions (segments + half, spare, count - half);
  for (guint i = 0; i < count; i++)
    if (left == half || (right < count && locate (segments[right], ITN_SIDE_INPUT) <
                                              locate (segments[left], ITN_SIDE_INPUT)))
      {
        spare[i] = segments[right++];
        inversions += half - left;
      }
    else
      spare[i] = segments[left++];
  memcpy (segments, spare, count * sizeof *segments);
  return inversions;
}

static guint64
count_crossings (ItnLayers *self)
{
  g_autoptr (GPtrArray) segments = g_ptr_array_new ();
  g_autofree gpointer *spare = g_new (gpointer, self->segments->len + 1);
  guint64 crossings = 0;

  for (guint c = 0; c < self->columns->len; c++)
    {
      GPtrArray *column = self->columns->pdata[c];

      g_ptr_array_set_size (segments, 0);
      for (guint row = 0; row < column->len; row++)
        g_ptr_array_extend (segments, ((ItnSlot *) column->pdata[row])->segments[ITN_SIDE_OUTPUT],
                            NULL, NULL);
      g_ptr_array_sort_with_data (segments, compare_ends, GUINT_TO_POINTER (ITN_SIDE_OUTPUT));
      crossings += count_inversions (segments->pdata, spare, segments->len);
    }
  return crossings;
}

/* Ports have a fixed order, so the mirror image of a tangle may be none. */
static void
mirror (ItnLayers *self)
{
  for (guint i = 0; i < self->slots->len; i++)
    {
      ItnSlot *slot = self->slots->pdata[i];

      slot->key = -(double) slot->row;
    }
  for (guint c = 0; c < self->columns->len; c++)
    sort_by_keys (self->columns->pdata[c]);
}

void
itn_layers_order (ItnLayers *self)
{
  g_autofree guint *best_rows = g_new0 (guint, self->slots->len);
  guint n_columns = self->columns->len;
  guint64 fewest = G_MAXUINT64;

  for (guint sweep = 0; sweep < MAX_SWEEPS && fewest > 0; sweep++)
    {
      ItnSide side = sweep % 2 == 0 ? ITN_SIDE_INPUT : ITN_SIDE_OUTPUT;
      guint64 crossings;

      if (sweep == MAX_SWEEPS / 2)
        mirror (self);
      for (guint c = 1; c < n_columns; c++)
        sort_column (self->columns->pdata[side == ITN_SIDE_INPUT ? c : n_columns - 1 - c], side);
      crossings = count_crossings (self);
      for (guint i = 0; crossings < fewest && i < self->slots->len; i++)
        best_rows[i] = ((ItnSlot *) self->slots->pdata[i])->row;
      fewest = MIN (fewest, crossings);
    }

  for (guint i = 0; i < self->slots->len; i++)
    ((ItnSlot *) self->slots->pdata[i])->key = best_rows[i];
  for (guint c = 0; c < n_columns; c++)
    sort_by_keys (self->columns->pdata[c]);
  for (guint i = 0; i < self->slots->len; i++)
    for (ItnSide side = 0; side < 2; side++)
      g_ptr_array_sort_with_data (((ItnSlot *) self->slots->pdata[i])->segments[side], compare_ends,
                                  GUINT_TO_POINTER (itn_side_flip (side)));
}
