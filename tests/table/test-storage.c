/* Random derivations of columns, which pass through every kind of storage, against lists of text.
 */
#include "support/files.h"
#include "support/tables.h"

/* A column, and how each of its cells should be spelt; NULL for a missing one. */
typedef struct
{
  ItnColumn *column;
  GPtrArray *cells;
} Sample;

static const char *const spellings[][4] = {
  [ITN_INTEGER] = { "0", "-7", "9223372036854775807", "12" },
  [ITN_REAL] = { "0.5", "-1e+300", "3", "inf" },
  [ITN_BOOLEAN] = { "true", "false", "true", "false" },
  [ITN_TEXT] = { "", "é", "exactly sixteen!", "rather more than sixteen bytes" },
  [ITN_CATEGORY] = { "small", "", "large", "größer" },
  [ITN_DATE] = { "0001-01-01", "2024-02-29", "1970-01-01", "9999-12-31" },
  [ITN_TIMESTAMP] = { "1969-12-31 23:59:59.5", "2024-02-29 00:00:00", "0001-01-01 00:00:00",
                      "9999-12-31 23:59:59.999999" },
};

static void
sample_clear (Sample *self)
{
  itn_column_unref (self->column);
  g_ptr_array_unref (self->cells);
}

static Sample
sample_new (GRand *random, ItnType type)
{
  gint64 length = g_rand_int_range (random, 0, 200);
  int missing_in_four = g_rand_int_range (random, 0, 3);
  ItnDraft draft = itn_draft_new (ITN_TEXT, length + 70);
  GPtrArray *cells = g_ptr_array_new ();
  g_autoptr (ItnColumn) text = NULL;

  for (gint64 row = 0; row < length; row++)
    {
      const char *cell = spellings[type][g_rand_int_range (random, 0, 4)];

      if (g_rand_int_range (random, 0, 4) < missing_in_four)
        cell = NULL;
      if (cell == NULL)
        itn_draft_set_missing (&draft, row);
      else
        itn_draft_set_text (&draft, row, cell, strlen (cell));
      g_ptr_array_add (cells, (gpointer) cell);
    }
  text = itn_draft_finish (&draft, length);
  return (Sample){ itn_column_cast (text, type, NULL), cells };
}

static gboolean
is_blank_slot (const ItnView *view, gint64 row)
{
  if (view->type == ITN_TEXT)
    return view->offsets[row] == view->offsets[row + 1];
  if (view->type == ITN_BOOLEAN)
    return !itn_bit_get (view->booleans, row);
  if (view->type == ITN_DATE || view->type == ITN_CATEGORY)
    return view->codes[row] == 0;
  return view->integers[row] == 0;
}

static void
check (const Sample *sample)
{
  gint64 counted = itn_column_count_missing (sample->column);
  g_auto (ItnView) view = itn_column_view (sample->column);
  g_autoptr (GString) text = g_string_new (NULL);
  gint64 missing = 0;

  g_assert_cmpint (view.length, ==, sample->cells->len);
  for (gint64 row = 0; row < view.length; row++)
    {
      itn_view_format (&view, row, g_string_truncate (text, 0));
      g_assert_cmpstr (itn_view_has (&view, row) ? text->str : NULL, ==, sample->cells->pdata[row]);
      g_assert_true (itn_view_has (&view, row) || is_blank_slot (&view, row));
      missing += !itn_view_has (&view, row);
    }
  g_assert_cmpint (counted, ==, missing);
  g_assert_cmpint (view.validity != NULL, ==, missing > 0);
}

static ItnBatch *
wrap (ItnColumn *column)
{
  g_autoptr (ItnSchema) schema =
      itn_schema_new (&(ItnField){ "x", itn_column_get_type (column) }, 1);

  itn_column_ref (column);
  return itn_batch_new_take (schema, &column, itn_column_get_length (column));
}

/* Each gives a column made from `from`, and adds the cells that it should have to `to`. */
typedef ItnColumn *(*Derive) (GRand *random, const Sample *from, GPtrArray *to);

static ItnColumn *
slice (GRand *random, const Sample *from, GPtrArray *to)
{
  int start = g_rand_int_range (random, 0, from->cells->len / 2 + 1);
  int end = g_rand_int_range (random, from->cells->len / 2, from->cells->len + 1);

  for (int row = start; row < end; row++)
    g_ptr_array_add (to, from->cells->pdata[row]);
  return itn_column_slice (from->column, start, end - start);
}

static ItnColumn *
gather (GRand *random, const Sample *from, GPtrArray *to)
{
  int lowest = from->cells->len == 0 || g_rand_boolean (random) ? -1 : 0;
  int count = g_rand_int_range (random, 0, 200);
  gint64 rows[200];

  for (int i = 0; i < count; i++)
    {
      rows[i] = g_rand_int_range (random, lowest, from->cells->len);
      g_ptr_array_add (to, rows[i] >= 0 ? from->cells->pdata[rows[i]] : NULL);
    }
  return itn_column_gather (from->column, rows, count);
}

static ItnColumn *
repeat (GRand *random, const Sample *from, GPtrArray *to)
{
  int row = g_rand_int_range (random, -1, MIN (from->cells->len, 5));

  for (int i = 0; i < 70; i++)
    g_ptr_array_add (to, row >= 0 ? from->cells->pdata[row] : NULL);
  return row >= 0 ? itn_column_repeat (from->column, row, 70)
                  : itn_column_new_missing (itn_column_get_type (from->column), 70);
}

static ItnColumn *
concat (GRand *random, const Sample *from, GPtrArray *to)
{
  Sample other = sample_new (random, itn_column_get_type (from->column));
  ItnColumn *joined =
      itn_column_concat ((ItnColumn *[]){ from->column, other.column, other.column }, 3);

  g_ptr_array_extend (to, from->cells, NULL, NULL);
  g_ptr_array_extend (to, other.cells, NULL, NULL);
  g_ptr_array_extend (to, other.cells, NULL, NULL);
  sample_clear (&other);
  return joined;
}

static ItnColumn *
filter (GRand *random, const Sample *from, GPtrArray *to)
{
  ItnDraft draft = itn_draft_new (ITN_BOOLEAN, from->cells->len);
  g_autoptr (ItnBatch) batch = wrap (from->column);
  g_autoptr (ItnBatch) kept = NULL;
  g_autoptr (ItnColumn) mask = NULL;
  gboolean keep = g_rand_boolean (random);
  double share = g_rand_double (random);

  for (guint row = 0; row < from->cells->len; row++)
    {
      gboolean truth = g_rand_double (random) < share;

      if (!truth && g_rand_boolean (random))
        itn_draft_set_missing (&draft, row);
      else
        itn_draft_set_boolean (&draft, row, truth);
      if (truth == keep)
        g_ptr_array_add (to, from->cells->pdata[row]);
    }
  mask = itn_draft_finish (&draft, from->cells->len);
  kept = itn_batch_filter (batch, mask, keep);
  return itn_column_ref (itn_batch_get_column (kept, 0));
}

static ItnColumn *
copy (GRand *random, const Sample *from, GPtrArray *to)
{
  g_ptr_array_extend (to, from->cells, NULL, NULL);
  return itn_column_dup (from->column);
}

static ItnColumn *
store (GRand *random, const Sample *from, GPtrArray *to)
{
  g_autoptr (ItnBatch) batch = wrap (from->column);
  g_autoptr (GVariant) state = g_variant_ref_sink (itn_batch_encode (batch));
  g_autoptr (ItnBatch) decoded = NULL;

  g_variant_get_data (state); /* lays it out as a file would */
  decoded = itn_batch_decode (state, NULL);
  g_ptr_array_extend (to, from->cells, NULL, NULL);
  return itn_column_ref (itn_batch_get_column (decoded, 0));
}

static void
test_derivations (void)
{
  static const Derive derivations[] = { slice,  slice,  gather, repeat, concat,
                                        filter, filter, filter, copy,   store };
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (int turn = 0; turn < 2000; turn++)
    {
      Sample sample = sample_new (random, ITN_INTEGER + turn % 7);

      for (int step = 0; step < 5; step++)
        {
          Derive derive = derivations[g_rand_int_range (random, 0, G_N_ELEMENTS (derivations))];
          Sample next = { .cells = g_ptr_array_new () };

          next.column = derive (random, &sample, next.cells);
          sample_clear (&sample);
          sample = next;
          /* Reading changes how a selection is held, so it must not always happen. */
          if (step == 4 || g_rand_boolean (random))
            check (&sample);
        }
      sample_clear (&sample);
    }
}

#define MANY 100000

static ItnBatch *
count_up (guint n_columns)
{
  ItnDraft draft = itn_draft_new (ITN_INTEGER, MANY);
  g_autoptr (ItnColumn) column = NULL;
  ItnBatch *batch;

  for (gint64 row = 0; row < MANY; row++)
    draft.integers[row] = row;
  column = itn_draft_finish (&draft, MANY);
  batch = wrap (column);
  for (guint i = 1; i < n_columns; i++)
    {
      g_autoptr (ItnBatch) narrower = batch;

      batch = itn_batch_with_column (narrower, (char[]){ (char) ('a' + i), 0 },
                                     itn_column_dup (column));
    }
  return batch;
}

static ItnBatch *
keep_every (ItnBatch *batch, gint64 step)
{
  ItnDraft draft = itn_draft_new (ITN_BOOLEAN, itn_batch_get_n_rows (batch));
  g_autoptr (ItnColumn) mask = NULL;

  for (gint64 row = 0; row < draft.capacity; row += step)
    itn_draft_set_boolean (&draft, row, TRUE);
  mask = itn_draft_finish (&draft, draft.capacity);
  return itn_batch_filter (batch, mask, TRUE);
}

static void
assert_holds (ItnBatch *taken, gsize n_integers)
{
  g_assert_cmpuint (itn_batch_get_bytes (taken), >=, n_integers * 8);
  g_assert_cmpuint (itn_batch_get_bytes (taken), <, n_integers * 8 + 1000);
  itn_batch_unref (taken);
}

static void
test_bytes (void)
{
  g_autoptr (ItnBatch) batch = count_up (3);
  g_autoptr (ItnBatch) half = keep_every (batch, 2);
  g_autoptr (ItnColumn) missing = itn_column_new_missing (ITN_REAL, MANY);

  /* These hold the whole of each column, and one list of rows between them. */
  assert_holds (itn_batch_ref (half), 3 * MANY + MANY / 2);
  assert_holds (keep_every (half, 2), 3 * MANY + MANY / 4);
  assert_holds (itn_batch_slice (batch, 1, MANY - 2), 3 * MANY);

  /* These let go of it. */
  assert_holds (keep_every (batch, 100), 3 * MANY / 100);
  assert_holds (keep_every (half, 4), 3 * MANY / 8);
  assert_holds (itn_batch_slice (batch, 500, 100), 300);
  assert_holds (itn_batch_dup (half), 3 * MANY / 2);
  assert_holds (wrap (missing), 0);
}

static gpointer
sum_column (gpointer column)
{
  g_auto (ItnView) view = itn_column_view (column);
  gsize sum = 0;

  for (gint64 row = 0; row < view.length; row++)
    sum += view.integers[row];
  return GSIZE_TO_POINTER (sum);
}

static void
test_first_read_by_many (void)
{
  g_autoptr (ItnBatch) batch = count_up (1);
  g_autoptr (ItnBatch) even = keep_every (batch, 2);
  GThread *threads[4];

  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    threads[i] = g_thread_new ("reader", sum_column, itn_batch_get_column (even, 0));
  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    g_assert_cmpuint (GPOINTER_TO_SIZE (g_thread_join (threads[i])), ==, 2499950000);
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  g_test_add_func ("/storage/derivations", test_derivations);
  g_test_add_func ("/storage/bytes", test_bytes);
  g_test_add_func ("/storage/first-read-by-many", test_first_read_by_many);
  return g_test_run ();
}
