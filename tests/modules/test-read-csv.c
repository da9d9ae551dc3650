/* Read CSV in the engine. How files are read is tested in formats/csv-read. */
#include <itinera/formats/csv-read.h>
#include <sys/stat.h>
#include <time.h>

#include "support/files.h"
#include "support/harness.h"
#include "support/running.h"
#include "support/tables.h"

static ItnHarness *
new_reader (const char *contents)
{
  g_autofree char *path = itn_test_write ("data.csv", contents);
  ItnHarness *harness = itn_harness_new ("read-csv");

  itn_harness_set (harness, "path", path);
  return harness;
}

static ItnTable *
run_and_pull (ItnHarness *harness)
{
  g_autoptr (GError) error = NULL;

  itn_harness_run (harness, &error);
  g_assert_no_error (error);
  return itn_harness_pull_table (harness, "table");
}

static void
test_properties (void)
{
  g_autoptr (ItnHarness) harness = new_reader (
      "above\nzip|day|mass|who\n||kg|\n01|04.07.22|1.234|caf\xe9 \n|||\n02|?|-1\nend\n");
  const char *const properties[][2] = {
    { "separator", "bar" },
    { "header", "yes" },
    { "header_rows", "2" },
    { "skip", "1" },
    { "skip_footer", "1" },
    { "decimal", "comma" },
    { "date_order", "day-first" },
    { "types", "zip: integer" },
    { "missing", "?" },
    { "encoding", "latin1" },
    { "fill_short_rows", "true" },
    { "empty_rows", "keep" },
    { "keep_padding", "true" },
    { "column_missing", "mass kg: -1" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (properties); i++)
    itn_harness_set (harness, properties[i][0], properties[i][1]);
  itn_assert_table (run_and_pull (harness), "zip:integer,day:date,mass kg:integer,who:text / "
                                            "1,2022-07-04,1234,café  / ,,, / 2,,,");
  g_assert_cmpstr (itn_harness_get_notices (harness), ==, "");
}

static void
test_titles (void)
{
  const char *contents = "Stock\n\nitem,qty\nbolt,4\n";
  g_autoptr (ItnHarness) found = new_reader (contents);
  g_autoptr (ItnHarness) exact = new_reader (contents);
  g_autoptr (GError) error = NULL;

  itn_assert_table (run_and_pull (found), "item:text,qty:integer / bolt,4");
  itn_assert_contains (itn_harness_get_notices (found), "The table starts on line 3");

  itn_harness_set (exact, "skip", "0");
  itn_harness_set (exact, "separator", "comma");
  g_assert_false (itn_harness_run (exact, &error));
  itn_assert_contains (error->message, "data.csv line 3");
}

static void
test_path_input (void)
{
  g_autofree char *first = itn_test_write ("first.csv", "a\n1\n");
  g_autofree char *second = itn_test_write ("second.csv", "b;c\n");
  g_autoptr (ItnHarness) harness = itn_harness_new ("read-csv");

  itn_harness_push (harness, "path", itn_value_new_path (first));
  itn_harness_push (harness, "path", itn_value_new_path (second));
  itn_assert_table (run_and_pull (harness), "a:integer / 1");
  itn_assert_table (itn_harness_pull_table (harness, "table"), "b:text,c:text");
  g_assert_null (itn_harness_pull (harness, "table"));
}

static void
test_threads (void)
{
  g_autoptr (GString) file = g_string_new ("n,note\n");
  g_autoptr (GString) expected = g_string_new ("n:integer,note:text");

  for (int row = 0; row < 100000; row++)
    {
      g_string_append_printf (file, "%d,\"two\nlines of it\"\n", row);
      g_string_append_printf (expected, " / %d,two\nlines of it", row);
    }

  g_autoptr (ItnHarness) one = new_reader (file->str);
  g_autoptr (ItnHarness) four = new_reader (file->str);
  itn_harness_set_threads (one, 1);
  itn_harness_set_threads (four, 4);

  ItnTable *serial = run_and_pull (one);
  ItnTable *parallel = run_and_pull (four);
  itn_assert_table (parallel, expected->str);
  g_assert_cmpuint (itn_table_get_n_batches (parallel), ==, itn_table_get_n_batches (serial));
  for (guint i = 0; i < itn_table_get_n_batches (serial); i++)
    g_assert_cmpint (itn_table_get_batch_start (parallel, i), ==,
                     itn_table_get_batch_start (serial, i));
}

/* Berlin's clocks skipped this time. */
static void
test_time_zones (void)
{
  const char *const zones[] = { "UTC0", "CET-1CEST,M3.5.0,M10.5.0/3" };

  for (gsize i = 0; i < G_N_ELEMENTS (zones); i++)
    {
      g_setenv ("TZ", zones[i], TRUE);
      tzset ();

      g_autoptr (ItnHarness) harness =
          new_reader ("at,local\n2023-03-26 02:30:00,26.03.2023 2:30\n");
      itn_assert_table (run_and_pull (harness),
                        "at:timestamp,local:timestamp / 2023-03-26 02:30:00,2023-03-26 02:30:00");
    }
}

/* With one worker, the file is read only if the pipe does not hold it. */
static void
test_idle_pipe (void)
{
  g_autofree char *fifo = itn_test_path ("pipe");
  g_autofree char *file = itn_test_write ("data.csv", "a\n1\n");
  g_autofree char *checkpoint = itn_test_path ("saved");
  g_autoptr (GError) error = NULL;

  g_assert_no_errno (mkfifo (fifo, 0600));

  g_autoptr (ItnPlan) plan =
      itn_test_plan ("Pipe read-csv path=pipe; File read-csv path=data.csv;");
  g_autoptr (ItnPool) pool = itn_pool_new (1);
  g_autoptr (ItnRun) run = itn_run_new (plan, pool, NULL);
  itn_run_resume (run);
  itn_event_unref (itn_test_await_module (run, "Pipe", ITN_MODULE_SLEEPING));
  itn_event_unref (itn_test_await_module (run, "File", ITN_MODULE_DONE));

  g_assert_false (itn_run_checkpoint (run, checkpoint, &error));
  itn_assert_contains (error->message, "Pipe");

  g_clear_error (&error);
  g_assert_true (
      g_file_set_contents_full (fifo, "a\n1\n", -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  itn_run_complete (run, &error);
  g_assert_no_error (error);
}

static void
test_glance (void)
{
  g_autofree char *path = itn_test_write ("data.csv", "day;mass\n2024-01-31;0,5\n");
  g_autofree char *absent = itn_test_path ("absent.csv");
  gboolean partial = FALSE;
  g_autoptr (GError) error = NULL;
  g_autoptr (ItnSchema) schema = itn_csv_glance (path, &(ItnCsvOptions){ 0 }, &partial, &error);
  g_autoptr (ItnBatch) expected = itn_test_batch ("day:date,mass:real");

  g_assert_true (itn_schema_equal (schema, itn_batch_get_schema (expected)));
  g_assert_false (partial);
  g_assert_null (itn_csv_glance ("-", &(ItnCsvOptions){ 0 }, &partial, &error));
  g_assert_no_error (error);
  g_assert_null (itn_csv_glance (absent, &(ItnCsvOptions){ 0 }, &partial, &error));
  g_assert_error (error, ITN_ERROR, ITN_ERROR_FILE);
}

/* Calling the late columns text would make a check refuse formulas that run well. */
static void
test_glance_undecided (void)
{
  g_autoptr (GString) file = g_string_new ("n,day,late\n");
  gboolean partial = FALSE;

  while (file->len < 1000000)
    g_string_append (file, "1,04.07.2022,\n");

  g_autofree char *path =
      itn_test_write ("data.csv", g_string_append (file, "1,23.07.2022,5\n")->str);
  g_autoptr (ItnSchema) schema = itn_csv_glance (path, &(ItnCsvOptions){ 0 }, &partial, NULL);
  g_assert_cmpuint (itn_schema_get_n_columns (schema), ==, 1);
  g_assert_true (partial);
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  g_test_add_func ("/read-csv/properties", test_properties);
  g_test_add_func ("/read-csv/titles", test_titles);
  g_test_add_func ("/read-csv/path-input", test_path_input);
  g_test_add_func ("/read-csv/threads", test_threads);
  g_test_add_func ("/read-csv/time-zones", test_time_zones);
  g_test_add_func ("/read-csv/idle-pipe", test_idle_pipe);
  g_test_add_func ("/read-csv/glance", test_glance);
  g_test_add_func ("/read-csv/glance-undecided", test_glance_undecided);
  return g_test_run ();
}
