#include "support/command.h"
#include "support/files.h"
#include "support/harness.h"
#include "support/probes.h"
#include "support/running.h"

static ItnHarness *
make_writer (void)
{
  ItnHarness *harness = itn_harness_new ("write-csv");

  g_free (itn_test_write ("out.csv", "old\n"));
  itn_harness_set (harness, "path", "out.csv");
  itn_harness_set_threads (harness, 3);
  itn_harness_set_batch_rows (harness, 1);
  return harness;
}

static void
test_several_tables (void)
{
  g_autoptr (ItnHarness) harness = make_writer ();

  itn_harness_push_table (harness, "table", "d:date,n:integer");
  itn_harness_push_table (harness, "table", "d:date,n:integer / 2024-02-29,3 / ,4");
  itn_harness_push_table (harness, "table", "n:real,d:date / 5.5,2024-03-01");
  itn_harness_push_table (harness, "table", "n:integer / 6");
  g_assert_true (itn_harness_run (harness, NULL));
  itn_assert_file ("out.csv", "d,n\n2024-02-29,3\n,4\n2024-03-01,5.5\n,6\n");
}

static void
test_new_column (void)
{
  g_autoptr (ItnHarness) harness = make_writer ();
  g_autoptr (GError) error = NULL;

  itn_harness_push_table (harness, "table", "n:integer / 1");
  itn_harness_push_table (harness, "table", "n:integer,late:text / 2,x");
  g_assert_false (itn_harness_run (harness, &error));
  itn_assert_contains (error->message, "\"late\"");
  itn_assert_file ("out.csv", "old\n");
}

static void
test_no_table (void)
{
  g_autoptr (ItnHarness) harness = make_writer ();

  itn_harness_push_nothing (harness, "table");
  g_assert_true (itn_harness_run (harness, NULL));
  itn_assert_file ("out.csv", "");
}

static void
test_many_paths (void)
{
  static const char *const turns[][2] = {
    { "a.csv", "n:integer,t:text / 1,x" },
    { "b.tsv", "m:integer,t:text / 2,y" },
    { "./a.csv", "t:text,n:integer / z,3" },
  };
  g_autoptr (ItnHarness) harness = itn_harness_new ("write-csv");

  for (gsize i = 0; i < G_N_ELEMENTS (turns); i++)
    {
      g_autofree char *path = g_build_filename (g_get_home_dir (), turns[i][0], NULL);

      itn_harness_push (harness, "path", itn_value_new_path (path));
      itn_harness_push_table (harness, "table", turns[i][1]);
    }
  g_assert_true (itn_harness_run (harness, NULL));
  itn_assert_file ("a.csv", "n,t\n1,x\n3,z\n");
  itn_assert_file ("b.tsv", "m\tt\n2\ty\n");
}

static void
test_own_input (void)
{
  g_autofree char *path = itn_test_write ("a.csv", "n\n1\n2\n3\n");
  g_autoptr (ItnEvent) event =
      itn_test_run ("Rows read-csv path=a.csv; Few filter 'keep=n > 1' table<Rows.table;"
                    "Save write-csv path=a.csv table<Few.table",
                    1, &(ItnRunOptions){ .batch_rows = 1, .wire_bytes = 1 });

  g_assert_no_error (event->error);
  itn_assert_file ("a.csv", "n\n2\n3\n");
}

static void
test_parallel_turns (void)
{
  g_autoptr (ItnEvent) event =
      itn_test_run ("Each for-each-number from=1 to=200; Loop nested parallel=true In<Each.number {"
                    "  In inlet; Rows test-rows rows=1 add<In.out;"
                    "  Save write-csv path=out.csv mode=append table<Rows.table }",
                    4, NULL);
  g_autofree char *path = itn_test_path ("out.csv");
  g_autofree char *contents = itn_test_read (path);
  g_auto (GStrv) lines = g_strsplit (contents, "\n", -1);
  gint64 sum = 0;

  g_assert_no_error (event->error);
  g_assert_cmpuint (g_strv_length (lines), ==, 202);
  g_assert_cmpstr (lines[0], ==, "n");
  for (guint i = 1; i <= 200; i++)
    sum += g_ascii_strtoll (lines[i], NULL, 10);
  g_assert_cmpint (sum, ==, 200 * 201 / 2);
}

static void
test_endless_appends (void)
{
  g_autofree char *path = itn_test_write ("out.csv", "n\n-1\n");
  g_autoptr (ItnPlan) plan = itn_test_plan (
      "Rows test-rows rows=2 endless=true; Save write-csv path=out.csv table<Rows.table");
  g_autoptr (ItnPool) pool = itn_pool_new (2);
  g_autoptr (ItnRun) run = itn_run_new (plan, pool, NULL);

  itn_run_resume (run);
  for (gboolean shown = FALSE; !shown; g_usleep (1000))
    {
      g_autofree char *contents = itn_test_read (path);

      shown = g_str_has_prefix (contents, "n\n-1\n0\n1\n");
    }
  itn_run_finish (run);
  g_assert_true (itn_run_complete (run, NULL));
}

int
main (int argc, char **argv)
{
  itn_probes_test_init (&argc, &argv, (const ItnModuleType *const[]){ NULL });
  g_test_add_func ("/write-csv/several-tables", test_several_tables);
  g_test_add_func ("/write-csv/new-column", test_new_column);
  g_test_add_func ("/write-csv/no-table", test_no_table);
  g_test_add_func ("/write-csv/many-paths", test_many_paths);
  g_test_add_func ("/write-csv/own-input", test_own_input);
  itn_probes_add_test ("/write-csv/parallel-turns", test_parallel_turns);
  itn_probes_add_test ("/write-csv/endless-appends", test_endless_appends);
  return g_test_run ();
}
