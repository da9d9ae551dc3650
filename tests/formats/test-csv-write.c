#include <itinera/formats/csv-write.h>

#include "base/outputs.h"
#include "support/command.h"
#include "support/files.h"
#include "support/tables.h"

static gboolean
try_write (const char *name,
           ItnOutputMode mode,
           ItnCsvWriteOptions options,
           ItnBatch *batch,
           GError **error)
{
  g_autofree char *path = itn_test_path (name);
  g_autoptr (ItnOutputs) outputs = itn_outputs_new ();
  g_autoptr (ItnCsvWriter) writer = itn_csv_writer_new ();
  g_autoptr (ItnCsvText) text = itn_csv_text_new (batch, path, &options);
  ItnOutput *output = itn_outputs_get (outputs, path, mode, 1, "Save", NULL);

  return itn_csv_writer_write (writer, output, mode, text, error) &&
         itn_outputs_publish (outputs, error);
}

/* Takes `batch`. */
static void
assert_written (const char *name, ItnCsvWriteOptions options, ItnBatch *batch, const char *expected)
{
  g_assert_true (try_write (name, ITN_OUTPUT_REPLACE, options, batch, NULL));
  itn_assert_file (name, expected);
  itn_batch_unref (batch);
}

/* `width` columns, each with all of `texts`. */
static ItnBatch *
make_texts (const char *const *texts, guint width)
{
  guint count = g_strv_length ((char **) texts);
  ItnField fields[] = { { "a", ITN_TEXT }, { "b", ITN_CATEGORY } };
  g_autoptr (ItnSchema) schema = itn_schema_new (fields, width);
  g_auto (ItnDraft) draft = itn_draft_new (ITN_TEXT, count);
  ItnColumn *columns[2];

  for (guint row = 0; row < count; row++)
    itn_draft_set_text (&draft, row, texts[row], strlen (texts[row]));
  columns[0] = itn_draft_finish (&draft, count);
  if (width > 1)
    columns[1] = itn_column_cast (columns[0], ITN_CATEGORY, NULL);
  return itn_batch_new_take (schema, columns, count);
}

#define TEXTS(...) ((const char *const[]){ __VA_ARGS__, NULL })
#define DEFAULTS ((ItnCsvWriteOptions){ 0 })

static void
test_types (void)
{
  assert_written (
      "a.csv", DEFAULTS,
      itn_test_batch ("i:integer,r:real,b:boolean,t:text,c:category,d:date,s:timestamp"
                      " / -9223372036854775808,0.1,true,é,low,2024-02-29,2023-03-26 02:30:00"
                      " / 9007199254740993,100000,false,'',,,1969-12-31 23:59:59.5"
                      " / ,0.30000000000000004,,,high,0001-01-01,"),
      "i,r,b,t,c,d,s\n"
      "-9223372036854775808,0.1,true,é,low,2024-02-29,2023-03-26 02:30:00\n"
      "9007199254740993,100000,false,\"\",,,1969-12-31 23:59:59.5\n"
      ",0.30000000000000004,,,high,0001-01-01,\n");
  assert_written ("a.csv", DEFAULTS, itn_test_batch ("n:integer / 1 /  / 3"), "n\n1\n\"\"\n3\n");
  assert_written ("a.csv", DEFAULTS, itn_test_batch ("n:integer,a;b:text"), "n,\"a;b\"\n");
}

static void
test_quotes (void)
{
  assert_written (
      "a.csv", DEFAULTS,
      make_texts (
          TEXTS ("x,y", "5\"", "a\nb", " pad", "NA", "x;y", "nap", "past one chunk of text,"), 2),
      "a,b\n\"x,y\",\"x,y\"\n\"5\"\"\",\"5\"\"\"\n\"a\nb\",\"a\nb\"\n\" pad\",\" pad\"\n"
      "\"NA\",\"NA\"\nx;y,x;y\nnap,nap\n"
      "\"past one chunk of text,\",\"past one chunk of text,\"\n");
  assert_written ("a.csv", DEFAULTS, make_texts (TEXTS ("x;y"), 1), "a\n\"x;y\"\n");
  assert_written ("a.TSV", DEFAULTS, make_texts (TEXTS ("x,y", "x\ty"), 2),
                  "a\tb\nx,y\tx,y\n\"x\ty\"\t\"x\ty\"\n");
  assert_written ("a.tsv", (ItnCsvWriteOptions){ ITN_CSV_SEPARATOR_BAR },
                  make_texts (TEXTS ("=1"), 2), "a|b\n=1|=1\n");
  assert_written ("a.csv", (ItnCsvWriteOptions){ .guard_formulas = TRUE },
                  itn_test_batch ("t:text,n:integer / =1+1,-1 / a=b,2"), "t,n\n'=1+1,-1\na=b,2\n");
}

static char *
make_awkward_text (void)
{
  static const char *const pieces[] = {
    "a", "word", "é", " ", ",", ";", "\t", "|", "\"", "\n", "\r", "NA", "sixteen letters."
  };
  GString *text = g_string_new (NULL);

  for (int count = g_test_rand_int_range (0, 5); count > 0; count--)
    g_string_append (text, pieces[g_test_rand_int_range (0, G_N_ELEMENTS (pieces))]);
  return g_string_free (text, FALSE);
}

static void
assert_reads_back (const char *path, char **texts)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (ItnCsvReader) reader = itn_csv_reader_new (
      path, &(ItnCsvOptions){ .empty_rows = ITN_CSV_EMPTY_ROWS_KEEP }, 500, NULL);
  ItnCsvStep step = ITN_CSV_BUSY;

  while (step != ITN_CSV_END)
    {
      g_autoptr (ItnCsvPiece) piece = NULL;
      g_autoptr (ItnBatch) batch = NULL;
      g_auto (ItnView) view = { 0 };

      step = itn_csv_reader_step (reader, NULL, &piece, &error);
      g_assert_no_error (error);
      if (piece == NULL)
        continue;
      batch = itn_csv_piece_parse (piece, NULL);
      view = itn_column_view (itn_batch_get_column (batch, 1));
      for (gint64 row = 0; row < view.length; row++, texts++)
        {
          gsize length;
          const char *text = itn_view_get_text (&view, row, &length);

          g_assert_true (itn_view_has (&view, row));
          g_assert_cmpmem (text, length, *texts, strlen (*texts));
        }
    }
  g_assert_null (*texts);
}

static void
test_round_trip (void)
{
  g_auto (GStrv) texts = g_new0 (char *, 3001);
  g_autofree char *path = itn_test_path ("a.csv");
  g_autoptr (ItnBatch) batch = NULL;

  for (guint i = 0; i < 3000; i++)
    texts[i] = i == 2000 ? g_strnfill (300000, '"') : make_awkward_text ();
  batch = make_texts ((const char *const *) texts, 2);
  for (ItnCsvSeparator separator = ITN_CSV_SEPARATOR_COMMA; separator <= ITN_CSV_SEPARATOR_BAR;
       separator++)
    {
      g_assert_true (
          try_write ("a.csv", ITN_OUTPUT_REPLACE, (ItnCsvWriteOptions){ separator }, batch, NULL));
      assert_reads_back (path, texts);
    }
}

static void
test_append (void)
{
  static const char *const files[][2] = {
    { "", "k,v\nx,1.234\n" },
    { "k,v\na,1\n", "x,1.234\n" },
    { "k,v\na,1", "\nx,1.234\n" },
    { "k,v", "\nx,1.234\n" },
    { "v, \"k\",note\n1,a,b\n", "1.234,x,\n" },
    { "\xef\xbb\xbfk,v\r\na,1", "\r\nx,1.234\r\n" },
    { "k;v\na;0.5\n", "x;1.234\n" },
    { "k;v\na;0,5\n", "x;1,234\n" },
  };
  g_autoptr (ItnBatch) batch = itn_test_batch ("k:text,v:real / x,1.234");

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autofree char *path = itn_test_write ("a.csv", files[i][0]);
      g_autofree char *expected = g_strconcat (files[i][0], files[i][1], NULL);

      g_assert_true (try_write ("a.csv", ITN_OUTPUT_APPEND, DEFAULTS, batch, NULL));
      itn_assert_file ("a.csv", expected);
    }
}

static void
test_append_new_column (void)
{
  g_autoptr (ItnBatch) batch = itn_test_batch ("k:text,extra:real / x,1");
  g_autofree char *path = itn_test_write ("a.csv", "k,v\na,1\n");
  g_autoptr (GError) error = NULL;

  g_assert_false (try_write ("a.csv", ITN_OUTPUT_APPEND, DEFAULTS, batch, &error));
  itn_assert_contains (error->message, "\"extra\" is not in the header");
  itn_assert_file ("a.csv", "k,v\na,1\n");
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  g_test_add_func ("/csv-write/types", test_types);
  g_test_add_func ("/csv-write/quotes", test_quotes);
  g_test_add_func ("/csv-write/round-trip", test_round_trip);
  g_test_add_func ("/csv-write/append", test_append);
  g_test_add_func ("/csv-write/append-new-column", test_append_new_column);
  return g_test_run ();
}
