/* Pausing, and the ways in which a run ends. */
#include "support/files.h"
#include "support/probes.h"
#include "support/running.h"

#define LONG_FIRING                                                                                \
  "Early test-rows rows=3; Save test-log path=early table<Early.table;"                            \
  "One for-each-number from=4 to=4; Long test-join gated=true a<One.number;"                       \
  "Out test-write path=out value<Long.number;"

static guint
count_scratch_files (void)
{
  g_autoptr (GDir) folder = g_dir_open (g_get_home_dir (), 0, NULL);
  guint count = 0;

  while (g_dir_read_name (folder) != NULL)
    count++;
  return count;
}

/* A run of LONG_FIRING, with "Save" done and "Long" at work. */
static ItnRun *
start_long_firing (ItnPool *pool)
{
  ItnRun *run = itn_test_run_new (LONG_FIRING, pool, 2);

  g_free (itn_test_write ("early", "old"));
  itn_run_resume (run);
  itn_probes_await (itn_probes_count_polls, 1);
  itn_event_unref (itn_test_await_module (run, "Save", ITN_MODULE_DONE));
  return run;
}

static void
test_starts_paused (void)
{
  g_autoptr (ItnPool) pool = itn_pool_new (2);
  g_autoptr (ItnRun) run = itn_test_run_new (LONG_FIRING, pool, 2);

  g_assert_cmpint (itn_run_settle (run), ==, ITN_RUN_PAUSED);
  g_assert_cmpint (itn_probes_count_calls (), ==, 0);
  itn_run_abort (run);
  g_assert_cmpint (itn_run_settle (run), ==, ITN_RUN_ABORTED);
  g_assert_cmpuint (count_scratch_files (), ==, 0);
}

static void
test_empty_itinerary_is_done (void)
{
  g_autoptr (ItnEvent) event = itn_test_run ("", 1, NULL);

  g_assert_cmpint (event->state, ==, ITN_RUN_DONE);
}

static void
test_paused_firing_keeps_its_work_and_frees_its_place (void)
{
  g_autoptr (ItnPool) pool = itn_pool_new (1);
  g_autoptr (ItnRun) run = itn_test_run_new (LONG_FIRING, pool, 2);
  g_autoptr (ItnRun) other =
      itn_test_run_new ("A test-rows rows=3; B test-log path=other table<A.table", pool, 2);

  itn_run_resume (run);
  itn_probes_await (itn_probes_count_polls, 1);
  itn_run_pause (run);
  g_assert_cmpint (itn_run_settle (run), ==, ITN_RUN_PAUSED);

  gint64 polls = itn_probes_count_polls ();

  itn_event_unref (itn_test_complete (other));
  itn_assert_file ("other", "0\n1\n2\n");
  g_assert_cmpint (itn_probes_count_polls (), ==, polls);

  itn_run_resume (run);
  itn_probes_await (itn_probes_count_polls, polls + 2);
  itn_probes_open_gate ();
  itn_event_unref (itn_test_complete (run));
  itn_assert_file ("out", "5\n");
  g_assert_cmpint (itn_probes_count_gated (), ==, 1);
}

static void
check_abort (gboolean paused)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (ItnPool) pool = itn_pool_new (2);
  g_autoptr (ItnRun) run = start_long_firing (pool);

  if (paused)
    {
      itn_run_pause (run);
      g_assert_cmpint (itn_run_settle (run), ==, ITN_RUN_PAUSED);
    }
  itn_run_abort (run);
  g_assert_cmpint (itn_run_settle (run), ==, ITN_RUN_ABORTED);
  g_assert_false (itn_run_complete (run, &error));
  g_assert_error (error, ITN_ERROR, ITN_ERROR_ABORTED);

  g_autoptr (ItnEvent) event = itn_run_take_event (run);

  g_assert_cmpint (itn_test_module (event, "Long")->state, ==, ITN_MODULE_STOPPED);
  g_assert_cmpint (itn_test_module (event, "Out")->state, ==, ITN_MODULE_STOPPED);
  g_clear_pointer (&run, itn_run_free);
  itn_assert_file ("early", "old");
  g_assert_cmpuint (count_scratch_files (), ==, 1);
}

static void
test_abort_stops_a_long_firing (void)
{
  check_abort (FALSE);
}

static void
test_abort_stops_a_paused_firing (void)
{
  check_abort (TRUE);
}

static void
test_freeing_a_run_aborts_it (void)
{
  g_autoptr (ItnPool) pool = itn_pool_new (2);

  itn_run_free (start_long_firing (pool));
  itn_assert_file ("early", "old");
}

static void
test_failure_names_the_module_and_stops_the_others (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (ItnPool) pool = itn_pool_new (2);
  g_autoptr (ItnRun) run =
      itn_test_run_new (LONG_FIRING "Part nested { Nap test-rows rows=1 gated=true }", pool, 2);

  itn_run_resume (run);
  itn_probes_await (itn_probes_count_polls, 1);
  itn_event_unref (itn_test_await_module (run, "Save", ITN_MODULE_DONE));

  /* From here on, only "Nap" is called. */
  itn_run_pause (run);
  itn_run_settle (run);
  itn_probes_plant_fault (itn_probes_count_calls () + 1);
  g_assert_false (itn_run_complete (run, &error));
  g_assert_cmpstr (error->message, ==, "Part/Nap: " ITN_PROBE_FAULT);

  g_autoptr (ItnEvent) event = itn_run_take_event (run);

  g_assert_cmpint (event->state, ==, ITN_RUN_FAILED);
  g_assert_cmpint (itn_test_module (event, "Part/Nap")->state, ==, ITN_MODULE_FAILED);
  g_assert_cmpint (itn_test_module (event, "Part")->state, ==, ITN_MODULE_FAILED);
  g_assert_cmpint (itn_test_module (event, "Long")->state, ==, ITN_MODULE_STOPPED);
  itn_assert_file ("early", NULL);
}

static void
test_unwritable_file_fails_the_run (void)
{
  g_free (itn_test_write ("file", ""));

  g_autofree char *message =
      itn_test_expect_failure ("A test-rows rows=1; Save test-log path=file/out table<A.table");

  g_assert_true (g_str_has_prefix (message, "Save: "));
  itn_assert_contains (message, "file/out");
}

static void
test_writers_publish_only_when_done (void)
{
  g_autoptr (ItnPool) pool = itn_pool_new (2);
  g_autoptr (ItnRun) run = start_long_firing (pool);

  itn_assert_file ("early", "old");
  itn_probes_open_gate ();
  itn_event_unref (itn_test_complete (run));
  itn_assert_file ("early", "0\n1\n2\n");
  itn_assert_file ("out", "5\n");
  g_assert_cmpuint (count_scratch_files (), ==, 2);
}

static void
test_finish_completes_what_is_under_way (void)
{
  g_autoptr (ItnPool) pool = itn_pool_new (3);
  g_autoptr (ItnRun) run = itn_test_run_new (
      "Stream test-rows endless=true defer=true; Both share in<Stream.table;"
      "Same test-map table<Both.out1; Log test-log path=log wait=100 table<Same.table;"
      "Count test-fold table<Both.out2; Evens test-write path=evens value<Count.evens;"
      "Finite test-rows rows=5 gated=true; Out test-write path=out value<Finite.table",
      pool, 2);

  g_assert_true (itn_plan_is_endless (itn_run_get_plan (run)));
  itn_run_resume (run);
  itn_test_await_file ("log", "0\n1\n2\n3\n4\n5\n");
  itn_run_finish (run);
  itn_probes_open_gate ();

  g_autoptr (ItnEvent) event = itn_test_complete (run);
  int rows = (int) itn_test_module (event, "Stream")->rows_out;
  g_autofree char *evens = g_strdup_printf ("%d\n", rows / 2);
  g_autoptr (GString) log = g_string_new (NULL);

  for (int n = 0; n < rows; n++)
    g_string_append_printf (log, "%d\n", n);
  itn_assert_file ("log", log->str);
  itn_assert_file ("evens", evens);
  itn_assert_file ("out", "[0 1 2 3 4]\n");
}

static void
test_finish_wakes_a_sleeping_source (void)
{
  g_autoptr (ItnPool) pool = itn_pool_new (1);
  g_autoptr (ItnRun) run =
      itn_test_run_new ("Part nested { Stream test-tables endless=true wait=3600000000;"
                        "  Out outlet in<Stream.table } Log test-log path=log table<Part.Out",
                        pool, 2);

  itn_run_resume (run);
  itn_event_unref (itn_test_await_module (run, "Part/Stream", ITN_MODULE_SLEEPING));
  itn_run_finish (run);
  itn_event_unref (itn_test_complete (run));
  itn_assert_file ("log", "");
}

int
main (int argc, char **argv)
{
  itn_probes_test_init (&argc, &argv, NULL);
  itn_probes_add_test ("/ending/starts-paused", test_starts_paused);
  itn_probes_add_test ("/ending/empty-itinerary-is-done", test_empty_itinerary_is_done);
  itn_probes_add_test ("/ending/paused-firing-keeps-its-work-and-frees-its-place",
                       test_paused_firing_keeps_its_work_and_frees_its_place);
  itn_probes_add_test ("/ending/abort-stops-a-long-firing", test_abort_stops_a_long_firing);
  itn_probes_add_test ("/ending/abort-stops-a-paused-firing", test_abort_stops_a_paused_firing);
  itn_probes_add_test ("/ending/freeing-a-run-aborts-it", test_freeing_a_run_aborts_it);
  itn_probes_add_test ("/ending/failure-names-the-module-and-stops-the-others",
                       test_failure_names_the_module_and_stops_the_others);
  itn_probes_add_test ("/ending/unwritable-file-fails-the-run", test_unwritable_file_fails_the_run);
  itn_probes_add_test ("/ending/writers-publish-only-when-done",
                       test_writers_publish_only_when_done);
  itn_probes_add_test ("/ending/finish-completes-what-is-under-way",
                       test_finish_completes_what_is_under_way);
  itn_probes_add_test ("/ending/finish-wakes-a-sleeping-source",
                       test_finish_wakes_a_sleeping_source);
  return g_test_run ();
}
