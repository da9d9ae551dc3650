#include "mining/feature.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>
#include <itinera/base/text.h>
#include <math.h>

/* Fewer values than this cannot show that a column is an id, unless its name says so too. */
#define MIN_ID_ROWS 20
/* A standardised value is held within this, so that sums of such values stay finite. */
#define MAX_DEVIATIONS 1e100

gboolean
itn_type_has_levels (ItnType type)
{
  return type == ITN_TEXT || type == ITN_CATEGORY || type == ITN_BOOLEAN;
}

static gboolean
is_moment (ItnType type)
{
  return type == ITN_DATE || type == ITN_TIMESTAMP;
}

void
itn_feature_clear (ItnFeature *self)
{
  g_clear_pointer (&self->name, g_free);
  g_clear_pointer (&self->levels, itn_labels_free);
}

/* Days for dates and times, and NaN where a value is missing. */
static inline double
get_number (const ItnView *view, gint64 row)
{
  if (!itn_view_has (view, row))
    return (double) NAN;
  switch (view->type)
    {
    case ITN_REAL:
      return view->reals[row];
    case ITN_INTEGER:
      return (double) view->integers[row];
    case ITN_DATE:
      return view->days[row];
    default:
      return (double) view->micros[row] / ITN_MICROS_PER_DAY;
    }
}

/* id, ID, order_id, "Order Id" or OrderID, but not paid or GRID. */
static gboolean
is_named_id (const char *name)
{
  gsize length = strlen (name);
  const char *last = name + length - MIN (length, 2);

  return g_ascii_strcasecmp (last, "id") == 0 &&
         (last == name || strchr ("_-. ", last[-1]) != NULL ||
          (last[0] == 'I' && g_ascii_islower (last[-1])));
}

/* Sums are taken about the first value, which keeps the variance of large, close values exact. */
typedef struct
{
  gint64 count;
  double first, sum, squares;
  gboolean counts_up; /* by one for each row */
} Moments;

static Moments
measure (ItnTable *table, guint column)
{
  Moments self = { .counts_up = TRUE };

  for (guint i = 0; i < itn_table_get_n_batches (table); i++)
    {
      g_auto (ItnView) view =
          itn_column_view (itn_batch_get_column (itn_table_get_batch (table, i), column));

      for (gint64 row = 0; row < view.length; row++)
        {
          double value = get_number (&view, row);

          if (!isfinite (value))
            continue;
          if (self.count == 0)
            self.first = value;
          value -= self.first;
          self.counts_up &= value == (double) self.count;
          self.sum += value;
          self.squares += value * value;
          self.count++;
        }
    }
  return self;
}

static gboolean
fit_number (
    ItnFeature *self, ItnTable *table, guint column, ItnFeatureVerdict *verdict, GError **error)
{
  Moments moments = measure (table, column);
  double shift = moments.count > 0 ? moments.sum / (double) moments.count : 0;
  /* Missing values count as the mean that they become. */
  double variance = (moments.squares - moments.sum * shift) / (double) itn_table_get_n_rows (table);
  gboolean numbers_rows = moments.counts_up && moments.count >= MIN_ID_ROWS &&
                          (moments.first == 0 || moments.first == 1);

  if (!isfinite (moments.squares))
    return itn_fail (error, ITN_ERROR_DATA,
                     _ ("The values of \"%s\" are too large to learn from. Scale them down, or "
                        "leave the column out."),
                     self->name);
  self->mean = moments.first + shift;
  self->scale = variance > 0 ? sqrt (variance) : 1;
  if (verdict != NULL && moments.count == 0)
    *verdict = ITN_FEATURE_EMPTY;
  else if (verdict != NULL && !is_moment (self->type) && (numbers_rows || is_named_id (self->name)))
    *verdict = ITN_FEATURE_ID;
  return TRUE;
}

static guint
find_commonest (const ItnLabels *levels, ItnColumn *column)
{
  g_autofree gint32 *codes = itn_labels_match (levels, column);
  g_autofree gint64 *counts = g_new0 (gint64, itn_labels_get_count (levels));
  gint64 n_rows = itn_column_get_length (column);
  guint commonest = 0;

  for (gint64 row = 0; row < n_rows; row++)
    if (codes[row] >= 0)
      counts[codes[row]]++;
  for (guint level = 1; level < itn_labels_get_count (levels); level++)
    if (counts[level] > counts[commonest])
      commonest = level;
  return commonest;
}

static gboolean
fit_levels (
    ItnFeature *self, ItnTable *table, guint index, ItnFeatureVerdict *verdict, GError **error)
{
  g_autoptr (ItnColumn) column = itn_table_dup_column (table, index);
  gint64 present = itn_column_get_length (column) - itn_column_count_missing (column);
  gint64 limit = ITN_MAX_LEVELS;

  /* Names and codes, which few rows share, tell nothing about other rows. */
  if (verdict != NULL && (present >= MIN_ID_ROWS || is_named_id (self->name)))
    limit = MIN (limit, present / 2);
  self->levels = itn_labels_new (column, (guint) limit);
  if (self->levels == NULL && verdict == NULL)
    return itn_fail (error, ITN_ERROR_LIMIT,
                     _ ("\"%s\" has more than %d different values, the limit for a feature. Group "
                        "them, or leave the column out."),
                     self->name, ITN_MAX_LEVELS);
  if (verdict != NULL && (self->levels == NULL || present == 0))
    *verdict = present == 0 ? ITN_FEATURE_EMPTY : ITN_FEATURE_ID;
  else
    self->commonest = find_commonest (self->levels, column);
  return TRUE;
}

gboolean
itn_feature_fit (ItnFeature *self, ItnTable *table, ItnFeatureVerdict *verdict, GError **error)
{
  guint column = itn_schema_find (itn_table_get_schema (table), self->name);

  if (verdict != NULL)
    *verdict = ITN_FEATURE_USEFUL;
  return itn_type_has_levels (self->type) ? fit_levels (self, table, column, verdict, error)
                                          : fit_number (self, table, column, verdict, error);
}

/* Another file may give the column another type: whole numbers for reals, or text where it is
 * empty. Levels match by spelling, so only booleans need care, as they may come as 0 and 1. */
static ItnColumn *
adapt (const ItnFeature *self, ItnColumn *column, GError **error)
{
  ItnType type = itn_column_get_type (column);
  ItnType wanted = self->type == ITN_BOOLEAN ? ITN_BOOLEAN
                   : is_moment (self->type)  ? ITN_TIMESTAMP
                                             : ITN_REAL;
  ItnColumn *adapted;

  if (self->levels != NULL
          ? self->type != ITN_BOOLEAN
          : !itn_type_has_levels (type) && is_moment (type) == is_moment (self->type))
    return itn_column_ref (column);
  adapted = itn_column_cast (column, wanted, error);
  if (adapted == NULL)
    g_prefix_error (error, _ ("The column \"%s\" is %s here, but was %s in training. "), self->name,
                    itn_type_get_name (type), itn_type_get_name (self->type));
  return adapted;
}

static void
put_numbers (const ItnFeature *self, ItnColumn *column, gint64 start, ItnMatrix *matrix)
{
  g_auto (ItnView) view = itn_column_view (column);
  double mean = self->mean, scale = self->scale;

  for (gint64 row = 0; row < view.length;)
    {
      gint64 block = (start + row) / ITN_BLOCK_ROWS, at = (start + row) % ITN_BLOCK_ROWS;
      double *out = itn_matrix_get_numbers (matrix, block, self->place);

      for (; at < ITN_BLOCK_ROWS && row < view.length; at++, row++)
        {
          double value = get_number (&view, row);

          value = isfinite (value) ? (value - mean) / scale : 0;
          out[at] = CLAMP (value, -MAX_DEVIATIONS, MAX_DEVIATIONS);
        }
    }
}

static void
put_slots (const ItnFeature *self, ItnColumn *column, gint64 start, ItnMatrix *matrix)
{
  g_autofree gint32 *codes = itn_labels_match (self->levels, column);
  gboolean can_fill = itn_labels_get_count (self->levels) > 0;
  gint64 end = start + itn_column_get_length (column);

  for (gint64 row = start; row < end; row++)
    {
      gint32 code = codes[row - start];

      if (code == ITN_LABEL_MISSING && can_fill)
        code = (gint32) self->commonest;
      itn_matrix_get_slots (matrix, row / ITN_BLOCK_ROWS, self->place)[row % ITN_BLOCK_ROWS] =
          code < 0 ? -1 : (gint32) self->slot + code;
    }
}

gboolean
itn_feature_apply (const ItnFeature *self, ItnTable *table, ItnMatrix *matrix, GError **error)
{
  int index = itn_schema_require (itn_table_get_schema (table), self->name, error);

  if (index < 0)
    {
      g_prefix_error (error, _ ("The table lacks a column that the model learned from. "));
      return FALSE;
    }
  for (guint i = 0; i < itn_table_get_n_batches (table); i++)
    {
      ItnBatch *batch = itn_table_get_batch (table, i);
      g_autoptr (ItnColumn) column = adapt (self, itn_batch_get_column (batch, index), error);

      if (column == NULL)
        return FALSE;
      if (self->levels != NULL)
        put_slots (self, column, itn_table_get_batch_start (table, i), matrix);
      else
        put_numbers (self, column, itn_table_get_batch_start (table, i), matrix);
    }
  return TRUE;
}
