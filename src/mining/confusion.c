#include <glib/gi18n.h>
#include <itinera/base/error.h>
#include <itinera/base/text.h>
#include <itinera/mining/confusion.h>
#include <itinera/mining/model.h>
#include <math.h>

/* Room for all of a model's classes, and as many that it never saw. */
#define MAX_LABELS (2 * ITN_MAX_CLASSES)
#define MAX_NAMES_LISTED 8
#define MAX_STORED_COUNT ((gint64) 1 << 60)

typedef struct
{
  char *name;
  guint index;
  gint64 actual;      /* rows of this class */
  gint64 predicted;   /* rows that were given it */
  gint64 unpredicted; /* rows of this class that were given none */
  GArray *counts;     /* rows of this class, by the index of the class that they were given */
} Class;

struct _ItnConfusion
{
  GPtrArray *classes;
  GHashTable *by_name;
  gint64 right, counted, unlabelled;
};

static void
free_class (gpointer data)
{
  Class *self = data;

  g_array_unref (self->counts);
  g_free (self->name);
  g_free (self);
}

ItnConfusion *
itn_confusion_new (void)
{
  ItnConfusion *self = g_new0 (ItnConfusion, 1);

  self->classes = g_ptr_array_new_with_free_func (free_class);
  self->by_name = g_hash_table_new (g_str_hash, g_str_equal);
  return self;
}

void
itn_confusion_free (ItnConfusion *self)
{
  g_hash_table_unref (self->by_name);
  g_ptr_array_unref (self->classes);
  g_free (self);
}

static Class *
find_class (ItnConfusion *self, const char *name)
{
  Class *found = g_hash_table_lookup (self->by_name, name);

  if (found != NULL)
    return found;
  found = g_new (Class, 1);
  *found = (Class){ g_strdup (name), self->classes->len,
                    .counts = g_array_new (FALSE, TRUE, sizeof (gint64)) };
  g_ptr_array_add (self->classes, found);
  g_hash_table_insert (self->by_name, found->name, found);
  return found;
}

static gint64
get_count (const Class *actual, const Class *predicted)
{
  g_assert (actual != NULL);
  if (predicted == NULL)
    return actual->unpredicted;
  return predicted->index < actual->counts->len
             ? g_array_index (actual->counts, gint64, predicted->index)
             : 0;
}

/* `predicted_name` is NULL for rows with no prediction. */
static gboolean
count_rows (ItnConfusion *self,
            const char *actual_name,
            const char *predicted_name,
            gint64 count,
            GError **error)
{
  Class *actual = find_class (self, actual_name);
  Class *predicted = predicted_name != NULL ? find_class (self, predicted_name) : NULL;

  self->counted += count;
  self->right += actual == predicted ? count : 0;
  actual->actual += count;
  if (predicted == NULL)
    actual->unpredicted += count;
  else
    {
      predicted->predicted += count;
      if (actual->counts->len <= predicted->index)
        g_array_set_size (actual->counts, predicted->index + 1);
      g_array_index (actual->counts, gint64, predicted->index) += count;
    }
  return self->classes->len <= MAX_LABELS ||
         itn_fail (error, ITN_ERROR_LIMIT,
                   _ ("The target and the prediction have more than %d different values, so they "
                      "are not classes. Choose other columns."),
                   MAX_LABELS);
}

gboolean
itn_confusion_add (ItnConfusion *self, ItnColumn *actual, ItnColumn *predicted, GError **error)
{
  g_auto (ItnView) truths = itn_column_view (actual);
  g_auto (ItnView) guesses = itn_column_view (predicted);
  g_autoptr (GString) truth = g_string_new (NULL);
  g_autoptr (GString) guess = g_string_new (NULL);

  for (gint64 row = 0; row < truths.length; row++)
    {
      itn_view_format (&truths, row, g_string_truncate (truth, 0));
      itn_view_format (&guesses, row, g_string_truncate (guess, 0));
      if (!itn_view_has (&truths, row))
        self->unlabelled++;
      else if (!count_rows (self, truth->str, itn_view_has (&guesses, row) ? guess->str : NULL, 1,
                            error))
        return FALSE;
    }
  return TRUE;
}

/* After the last class comes NULL, which stands for no prediction. */
static const Class *
get_class (const GPtrArray *classes, guint index)
{
  return index < classes->len ? classes->pdata[index] : NULL;
}

gboolean
itn_confusion_merge (ItnConfusion *self, const ItnConfusion *other, GError **error)
{
  self->unlabelled += other->unlabelled;
  for (guint i = 0; i < other->classes->len; i++)
    for (guint j = 0; j <= other->classes->len; j++)
      {
        const Class *actual = other->classes->pdata[i], *predicted = get_class (other->classes, j);
        gint64 count = get_count (actual, predicted);

        if (count > 0 &&
            !count_rows (self, actual->name, predicted ? predicted->name : NULL, count, error))
          return FALSE;
      }
  return TRUE;
}

double
itn_confusion_get_accuracy (const ItnConfusion *self)
{
  return self->counted > 0 ? (double) self->right / (double) self->counted : (double) NAN;
}

/* Numbers by their size, then words by their bytes. */
static int
compare_classes (gconstpointer one, gconstpointer other)
{
  const char *names[] = { (*(Class *const *) one)->name, (*(Class *const *) other)->name };
  double sizes[2];

  for (guint i = 0; i < 2; i++)
    if (!itn_parse_real (names[i], strlen (names[i]), &sizes[i]) || isnan (sizes[i]))
      sizes[i] = (double) INFINITY;
  return sizes[0] < sizes[1] ? -1 : sizes[0] > sizes[1] ? 1 : strcmp (names[0], names[1]);
}

static GPtrArray *
sort_classes (const ItnConfusion *self)
{
  GPtrArray *sorted = g_ptr_array_new ();

  g_ptr_array_extend (sorted, self->classes, NULL, NULL);
  g_ptr_array_sort (sorted, compare_classes);
  return sorted;
}

static gint64
count_unpredicted (const ItnConfusion *self)
{
  gint64 count = 0;

  for (guint i = 0; i < self->classes->len; i++)
    count += ((const Class *) self->classes->pdata[i])->unpredicted;
  return count;
}

static void
describe_never_predicted (const ItnConfusion *self, GString *out)
{
  g_autoptr (GPtrArray) classes = sort_classes (self);
  guint count = 0;

  for (guint i = 0; i < classes->len; i++)
    {
      const Class *found = classes->pdata[i];

      if (found->predicted > 0 || count++ >= MAX_NAMES_LISTED)
        continue;
      g_string_append (out, count == 1 ? _ ("\nNever predicted, so always missed: ") : ", ");
      g_string_append_printf (out, ngettext ("%s (%lld row)", "%s (%lld rows)", found->actual),
                              found->name, (long long) found->actual);
    }
  if (count > MAX_NAMES_LISTED)
    g_string_append_printf (out, _ (" and %u more"), count - MAX_NAMES_LISTED);
}

char *
itn_confusion_describe (const ItnConfusion *self)
{
  GString *out = g_string_new (NULL);
  gint64 unpredicted = count_unpredicted (self);

  if (self->counted == 0)
    g_string_append (out, _ ("Accuracy: unknown (no row has a target)"));
  else
    {
      /* Rounding must not show a perfect score, or none, that is not so. */
      int tenths = (int) CLAMP (round (1000 * itn_confusion_get_accuracy (self)), self->right > 0,
                                1000 - (self->right < self->counted));

      g_string_append_printf (out, _ ("Accuracy: %d.%d%% (%lld of %lld)"), tenths / 10, tenths % 10,
                              (long long) self->right, (long long) self->counted);
    }
  describe_never_predicted (self, out);
  if (unpredicted > 0)
    g_string_append_printf (out,
                            ngettext ("\nMissed for having no prediction: %lld row",
                                      "\nMissed for having no prediction: %lld rows", unpredicted),
                            (long long) unpredicted);
  if (self->unlabelled > 0)
    g_string_append_printf (out,
                            ngettext ("\nLeft out for having no target: %lld row",
                                      "\nLeft out for having no target: %lld rows",
                                      self->unlabelled),
                            (long long) self->unlabelled);
  return g_string_free (out, FALSE);
}

static ItnColumn *
make_counts (const GPtrArray *classes, const Class *predicted)
{
  g_auto (ItnDraft) draft = itn_draft_new (ITN_INTEGER, classes->len);

  for (guint row = 0; row < classes->len; row++)
    draft.integers[row] = get_count (classes->pdata[row], predicted);
  return itn_draft_finish (&draft, classes->len);
}

ItnTable *
itn_confusion_to_table (const ItnConfusion *self)
{
  g_autoptr (GPtrArray) classes = sort_classes (self);
  guint n_columns = 1 + classes->len + (count_unpredicted (self) > 0);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autofree ItnField *fields = g_new (ItnField, n_columns);
  g_autofree ItnColumn **columns = g_new (ItnColumn *, n_columns);
  g_auto (ItnDraft) actual = itn_draft_new (ITN_TEXT, classes->len);
  g_autoptr (ItnSchema) schema = NULL;
  g_autoptr (ItnBatch) batch = NULL;

  for (guint i = 0; i + 1 < n_columns; i++)
    {
      const Class *found = get_class (classes, i);

      if (found != NULL)
        itn_draft_set_text (&actual, i, found->name, strlen (found->name));
      g_ptr_array_add (names, found != NULL ? g_strconcat ("predicted ", found->name, NULL)
                                            : g_strdup ("no prediction"));
      fields[i + 1] = (ItnField){ names->pdata[i], ITN_INTEGER };
      columns[i + 1] = make_counts (classes, found);
    }
  fields[0] = (ItnField){ "actual", ITN_TEXT };
  columns[0] = itn_draft_finish (&actual, classes->len);
  schema = itn_schema_new (fields, n_columns);
  batch = itn_batch_new_take (schema, columns, classes->len);
  return itn_table_new (&batch, 1);
}

static void
encode_cell (GVariantBuilder *cells, const char *actual, const char *predicted, gint64 count)
{
  if (count > 0)
    g_variant_builder_add (cells, "(smsx)", actual, predicted, count);
}

GVariant *
itn_confusion_encode (const ItnConfusion *self)
{
  GVariantBuilder cells;

  g_variant_builder_init (&cells, G_VARIANT_TYPE ("a(smsx)"));
  for (guint i = 0; i < self->classes->len; i++)
    {
      const Class *actual = self->classes->pdata[i];

      encode_cell (&cells, actual->name, NULL, actual->unpredicted);
      for (guint j = 0; j < actual->counts->len; j++)
        encode_cell (&cells, actual->name, ((const Class *) self->classes->pdata[j])->name,
                     g_array_index (actual->counts, gint64, j));
    }
  return g_variant_new (ITN_CONFUSION_FORMAT, self->unlabelled, &cells);
}

static gboolean
decode_cells (ItnConfusion *self, GVariant *state)
{
  g_autoptr (GVariantIter) cells = NULL;
  const char *actual, *predicted;
  gint64 count;

  if (!g_variant_is_of_type (state, G_VARIANT_TYPE (ITN_CONFUSION_FORMAT)))
    return FALSE;
  g_variant_get (state, ITN_CONFUSION_FORMAT, &self->unlabelled, &cells);
  while (g_variant_iter_next (cells, "(&sm&sx)", &actual, &predicted, &count))
    if (count <= 0 || count > MAX_STORED_COUNT - self->counted ||
        !count_rows (self, actual, predicted, count, NULL))
      return FALSE;
  return self->unlabelled >= 0 && self->unlabelled <= MAX_STORED_COUNT;
}

ItnConfusion *
itn_confusion_decode (GVariant *state, GError **error)
{
  g_autoptr (ItnConfusion) self = itn_confusion_new ();

  if (decode_cells (self, state))
    return g_steal_pointer (&self);
  itn_fail (error, ITN_ERROR_DATA, _ ("A stored confusion matrix is damaged."));
  return NULL;
}
