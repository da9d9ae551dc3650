/* Heights, after the method of Brandes and Köpf. From each of the four corners in turn, slots are
 * joined to a middle neighbour into level runs, and the runs are packed. Each slot then takes the
 * mean of its two middle heights.
 */
#include "itinerary/layers.h"

#define WIRE_PITCH 20.0
#define PORT_PITCH 18.0
#define USUAL_PORTS 3

typedef struct
{
  ItnLayers *layers;
  ItnSide side;     /* slots join a neighbour on this side */
  gboolean upwards; /* rows are counted from the bottom */
  guint *runs;      /* for each slot, the index of the first of its run */
  double *heights;  /* for each run */
} Pass;

double
itn_node_get_extra_room (ItnNode *node)
{
  guint ports = MAX (node->wires[ITN_SIDE_INPUT]->len, node->wires[ITN_SIDE_OUTPUT]->len) + 1;

  return ports > USUAL_PORTS ? 20 * ceil ((ports - USUAL_PORTS) * PORT_PITCH / 2 / 20) : 0;
}

/* A wire is drawn straight from end to end, so it takes the middle of the gap that it is given. */
static double
find_gap (const ItnSlot *upper, const ItnSlot *lower)
{
  double below = upper->node ? ITN_ROOM_BELOW + itn_node_get_extra_room (upper->node) : 0;
  double above = lower->node ? ITN_ROOM_ABOVE + itn_node_get_extra_room (lower->node) : 0;

  if (upper->node != NULL && lower->node != NULL)
    return below + above;
  return 2 * (below + above) + WIRE_PITCH;
}

static ItnSlot *
get_slot (const Pass *pass, guint column, guint step)
{
  GPtrArray *slots = pass->layers->columns->pdata[column];

  return step < slots->len ? slots->pdata[pass->upwards ? slots->len - 1 - step : step] : NULL;
}

static guint
get_step (const Pass *pass, const ItnSlot *slot)
{
  GPtrArray *slots = pass->layers->columns->pdata[slot->column];

  return pass->upwards ? slots->len - 1 - slot->row : slot->row;
}

/* Runs may not cross, so each joins beyond the neighbour that the one before it took. */
static void
join_column (Pass *pass, guint column)
{
  guint first_free = 0;
  ItnSlot *slot;

  for (guint step = 0; (slot = get_slot (pass, column, step)) != NULL; step++)
    {
      GPtrArray *segments = slot->segments[pass->side];
      guint count = segments->len;

      pass->runs[slot->index] = slot->index;
      for (guint i = (count - 1) / 2; count > 0 && i <= count / 2; i++)
        {
          ItnSegment *segment = segments->pdata[pass->upwards ? count - 1 - i : i];
          ItnSlot *far = segment->slots[itn_side_flip (pass->side)];

          if (get_step (pass, far) >= first_free)
            {
              pass->runs[slot->index] = pass->runs[far->index];
              first_free = get_step (pass, far) + 1;
              break;
            }
        }
    }
}

/* The slot after this one in its column, and the gap to it; or NULL. */
static ItnSlot *
get_next (const Pass *pass, const ItnSlot *slot, double *gap)
{
  ItnSlot *next = get_slot (pass, slot->column, get_step (pass, slot) + 1);

  if (next != NULL)
    *gap = pass->upwards ? find_gap (next, slot) : find_gap (slot, next);
  return next;
}

/* The slots run by run, each run after all that lie before it in any column. */
static GPtrArray *
sort_runs (const Pass *pass)
{
  GPtrArray *slots = pass->layers->slots, *order = g_ptr_array_sized_new (slots->len);
  g_autofree guint *waiting = g_new0 (guint, slots->len);
  g_autofree ItnSlot **firsts = g_new0 (ItnSlot *, slots->len);
  g_autofree ItnSlot **others = g_new0 (ItnSlot *, slots->len);
  g_autoptr (GArray) ready = g_array_new (FALSE, FALSE, sizeof (guint));
  double gap;

  for (guint i = 0; i < slots->len; i++)
    {
      waiting[pass->runs[i]] += get_step (pass, slots->pdata[i]) > 0;
      others[i] = firsts[pass->runs[i]];
      firsts[pass->runs[i]] = slots->pdata[i];
    }
  for (guint i = 0; i < slots->len; i++)
    if (pass->runs[i] == i && waiting[i] == 0)
      g_array_append_val (ready, i);
  for (guint i = 0; i < ready->len; i++)
    for (ItnSlot *slot = firsts[g_array_index (ready, guint, i)]; slot; slot = others[slot->index])
      {
        ItnSlot *next = get_next (pass, slot, &gap);

        g_ptr_array_add (order, slot);
        if (next != NULL && --waiting[pass->runs[next->index]] == 0)
          g_array_append_val (ready, pass->runs[next->index]);
      }
  return order;
}

/* Towards the corner as far as they go, and then back up to the runs that follow them. */
static void
pack (Pass *pass)
{
  g_autoptr (GPtrArray) order = sort_runs (pass);
  double limit = INFINITY, gap = 0;

  for (guint i = 0; i < order->len; i++)
    {
      ItnSlot *slot = order->pdata[i], *next = get_next (pass, slot, &gap);
      double *height = next != NULL ? &pass->heights[pass->runs[next->index]] : NULL;

      if (height != NULL)
        *height = fmax (*height, pass->heights[pass->runs[slot->index]] + gap);
    }
  for (guint i = order->len; i-- > 0;)
    {
      ItnSlot *slot = order->pdata[i], *next = get_next (pass, slot, &gap);
      guint run = pass->runs[slot->index];

      if (next != NULL)
        limit = fmin (limit, pass->heights[pass->runs[next->index]] - gap);
      if (i > 0 && pass->runs[((ItnSlot *) order->pdata[i - 1])->index] == run)
        continue;
      if (!isinf (limit))
        pass->heights[run] = limit;
      limit = INFINITY;
    }
}

/* Writes each slot's height, measured downwards from the middle of them all. */
static void
align_from (ItnLayers *self, guint corner, double (*heights)[4])
{
  guint count = self->slots->len, n_columns = self->columns->len;
  g_autofree guint *runs = g_new0 (guint, count);
  g_autofree double *run_heights = g_new0 (double, count);
  Pass pass = { self, corner % 2, corner / 2 == 1, runs, run_heights };
  double least = INFINITY, most = -INFINITY;

  for (guint c = 0; c < n_columns; c++)
    join_column (&pass, pass.side == ITN_SIDE_INPUT ? c : n_columns - 1 - c);
  pack (&pass);
  for (guint i = 0; i < count; i++)
    {
      least = fmin (least, run_heights[runs[i]]);
      most = fmax (most, run_heights[runs[i]]);
    }
  for (guint i = 0; i < count; i++)
    heights[i][corner] = (run_heights[runs[i]] - (least + most) / 2) * (pass.upwards ? -1 : 1);
}

void
itn_layers_align (ItnLayers *self)
{
  g_autofree gpointer memory = g_new0 (double, 4 * (gsize) self->slots->len);
  double (*heights)[4] = memory;

  for (guint corner = 0; corner < 4; corner++)
    align_from (self, corner, heights);
  for (guint i = 0; i < self->slots->len; i++)
    {
      const double *four = heights[i];
      double low = fmax (fmin (four[0], four[1]), fmin (four[2], four[3]));
      double high = fmin (fmax (four[0], four[1]), fmax (four[2], four[3]));

      ((ItnSlot *) self->slots->pdata[i])->y = 10 * floor ((low + high) / 2 / 10);
    }
}
