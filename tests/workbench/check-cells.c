#include "support/files.h"
#include "workbench/viewers/cells.h"
#include "workbench/widgets/wording.h"

static ItnBatch *
new_batch (ItnColumn *column)
{
  g_autoptr (ItnSchema) schema =
      itn_schema_new (&(ItnField){ "x", itn_column_get_type (column) }, 1);

  return itn_batch_new_take (schema, &column, itn_column_get_length (column));
}

/* 0 to 9,999 over and over, with 1 missing. */
static void
test_hundred_million_rows (void)
{
  g_auto (ItnDraft) draft = itn_draft_new (ITN_INTEGER, 10000);
  g_autoptr (GPtrArray) batches = g_ptr_array_new ();
  g_autoptr (ItnBatch) batch = NULL;
  g_autoptr (ItnTable) table = NULL;
  g_autoptr (GPtrArray) across = NULL;
  g_autoptr (GPtrArray) last = NULL;

  for (int i = 0; i < 10000; i++)
    if (i == 1)
      itn_draft_set_missing (&draft, i);
    else
      draft.integers[i] = i;
  batch = new_batch (itn_draft_finish (&draft, 10000));
  for (int i = 0; i < 10000; i++)
    g_ptr_array_add (batches, batch);
  table = itn_table_new ((ItnBatch **) batches->pdata, batches->len);

  across = itn_cells_read (table, 0, 69999999, 4);
  g_assert_cmpuint (across->len, ==, 4);
  g_assert_cmpstr (across->pdata[0], ==, "9999");
  g_assert_cmpstr (across->pdata[1], ==, "0");
  g_assert_null (across->pdata[2]);
  g_assert_cmpstr (across->pdata[3], ==, "2");

  last = itn_cells_read (table, 0, 99999998, 30);
  g_assert_cmpuint (last->len, ==, 2);
  g_assert_cmpstr (last->pdata[1], ==, "9999");
}

static void
test_text_is_one_short_line (void)
{
  g_auto (ItnDraft) draft = itn_draft_new (ITN_TEXT, 3);
  g_autofree char *longer = g_strnfill (100000, 'x');
  g_autoptr (ItnBatch) batch = NULL;
  g_autoptr (ItnTable) table = NULL;
  g_autoptr (GPtrArray) cells = NULL;

  itn_draft_set_text (&draft, 0, "a\nb\tc\0é", 8);
  itn_draft_set_text (&draft, 1, "", 0);
  itn_draft_set_text (&draft, 2, longer, 100000);
  batch = new_batch (itn_draft_finish (&draft, 3));
  table = itn_table_new (&batch, 1);
  cells = itn_cells_read (table, 0, 0, 3);

  g_assert_cmpstr (cells->pdata[0], ==, "a↵b c\ufffdé");
  g_assert_cmpstr (cells->pdata[1], ==, "");
  g_assert_cmpint (g_utf8_strlen (cells->pdata[2], -1), ==, ITN_CELL_CHARACTERS + 1);
  g_assert_true (g_str_has_suffix (cells->pdata[2], "x…"));
}

static void
assert_words (char *words, const char *expected)
{
  g_assert_cmpstr (words, ==, expected);
  g_free (words);
}

static void
test_wording (void)
{
  assert_words (itn_word_rows (1), "1 row");
  assert_words (itn_word_rows (999), "999 rows");
  assert_words (itn_word_rows (100000000), "100,000,000 rows");
  assert_words (itn_word_duration (0.0004), "< 1 ms");
  assert_words (itn_word_duration (0.25), "250 ms");
  assert_words (itn_word_duration (3.45), "3.4 s");
  assert_words (itn_word_duration (125), "2 min 5 s");
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  g_test_add_func ("/cells/hundred-million-rows", test_hundred_million_rows);
  g_test_add_func ("/cells/one-short-line", test_text_is_one_short_line);
  g_test_add_func ("/cells/wording", test_wording);
  return g_test_run ();
}
