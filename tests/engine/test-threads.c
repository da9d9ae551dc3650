/* What runs side by side, and what waits without a thread. */
#include "support/files.h"
#include "support/probes.h"
#include "support/running.h"

#include <glib-unix.h>
#include <unistd.h>

#define THREADS 3

static int arrived;

/* Returns only when every thread of the pool has come here. */
static gboolean
meet (void)
{
  g_atomic_int_inc (&arrived);
  while (g_atomic_int_get (&arrived) < THREADS)
    g_usleep (100);
  return TRUE;
}

static gboolean
meet_map (const void *settings, ItnBatch *batch, ItnFiring *firing, GError **error)
{
  itn_firing_emit_batch (firing, 0, itn_batch_ref (batch));
  return meet ();
}

static gpointer
meet_partial (const void *settings, ItnBatch *batch, ItnFiring *firing, GError **error)
{
  return GINT_TO_POINTER (meet ());
}

static void
free_nothing (gpointer data)
{
}

static ItnStep
pass_batch (const void *settings, void *state, ItnFiring *firing, GError **error)
{
  itn_firing_emit_batch (firing, 0, itn_batch_ref (itn_firing_get_batch (firing)));
  return ITN_STEP_DONE;
}

static gboolean
meet_turn (gpointer data, gint64 index, ItnJob *job, GError **error)
{
  meet ();
  return index < 5 || itn_fail (error, ITN_ERROR_FAILED, "turn %d", (int) index);
}

static gboolean
meet_loop (const void *settings, ItnFiring *firing, GError **error)
{
  return itn_job_loop (itn_firing_get_job (firing), 50, meet_turn, NULL, error);
}

static gboolean
meet_later (gpointer data, ItnFiring *firing, GError **error)
{
  itn_firing_emit (firing, 0, itn_value_new_integer (GPOINTER_TO_INT (data)));
  return meet ();
}

static ItnStep
meet_next (const void *settings, void *state, ItnFiring *firing, GError **error)
{
  int count = ++*(int *) state;

  itn_firing_defer (firing, meet_later, GINT_TO_POINTER (count), free_nothing);
  return count < 5 ? ITN_STEP_AGAIN : ITN_STEP_DONE;
}

static int pipe_ends[2];

static ItnStep
listen_next (const void *settings, void *state, ItnFiring *firing, GError **error)
{
  char byte;
  gssize count = read (pipe_ends[0], &byte, 1);

  if (count < 0)
    return itn_firing_wait_for_fd (firing, pipe_ends[0], G_IO_IN);
  if (count > 0)
    itn_firing_emit (firing, 0, itn_value_new_integer (byte));
  return count > 0 ? ITN_STEP_AGAIN : ITN_STEP_DONE;
}

#define NAMED(NAME) .name = (NAME), .title = (NAME)
#define PASSES_TABLE                                                                               \
  .inputs = ITN_PORTS ({ "table", &itn_table_type, .batches = TRUE }),                             \
  .outputs = ITN_PORTS ({ "table", &itn_table_type })
#define GIVES_NUMBERS                                                                              \
  .outputs = ITN_PORTS ({ "number", &itn_number_type, .yields = ITN_YIELDS_MANY })

static const ItnModuleType map = { NAMED ("meet-map"), PASSES_TABLE, .map = meet_map };
static const ItnModuleType ahead = { NAMED ("meet-ahead"), PASSES_TABLE, .partial = meet_partial,
                                     .free_partial = free_nothing, .batch = pass_batch };
static const ItnModuleType loop = { NAMED ("meet-loop"), .fire = meet_loop };
static const ItnModuleType later = { NAMED ("meet-later"), GIVES_NUMBERS, .next = meet_next,
                                     .state = { sizeof (int) } };
static const ItnModuleType listener = { NAMED ("listen"), GIVES_NUMBERS, .next = listen_next };

static ItnEvent *
run_meeting (const char *sketch)
{
  g_atomic_int_set (&arrived, 0);
  return itn_test_run (sketch, THREADS, &(ItnRunOptions){ .batch_rows = 1 });
}

static void
test_map_uses_all_threads (void)
{
  itn_event_unref (run_meeting (
      "A test-rows rows=9; B meet-map table<A.table; Out test-write path=out value<B.table"));
  itn_assert_file ("out", "[0 1 2 3 4 5 6 7 8]\n");
}

static void
test_partial_uses_all_threads (void)
{
  itn_event_unref (run_meeting (
      "A test-rows rows=9; B meet-ahead table<A.table; Out test-write path=out value<B.table"));
  itn_assert_file ("out", "[0 1 2 3 4 5 6 7 8]\n");
}

static void
test_deferred_work_uses_all_threads (void)
{
  itn_event_unref (run_meeting ("A meet-later; Out test-write path=out value<A.number"));
  itn_assert_file ("out", "1\n2\n3\n4\n5\n");
}

static void
test_inner_loop_uses_all_threads_and_gives_its_first_error (void)
{
  g_autoptr (ItnEvent) event = run_meeting ("Loop meet-loop");

  g_assert_cmpint (event->state, ==, ITN_RUN_FAILED);
  g_assert_cmpstr (event->error->message, ==, "Loop: turn 5");
}

static void
test_pure_firings_overlap_in_order (void)
{
  g_autoptr (ItnPool) pool = itn_pool_new (THREADS);
  g_autoptr (ItnPlan) plan =
      itn_test_plan ("A for-each-number from=1 to=5; Long test-join gated=true a<A.number;"
                     "Out test-write path=out value<Long.number");
  g_autoptr (ItnRun) run = itn_run_new (plan, pool, NULL);

  itn_run_resume (run);
  itn_probes_await (itn_probes_count_gated, THREADS);
  itn_probes_open_gate ();
  itn_event_unref (itn_test_complete (run));
  itn_assert_file ("out", "2\n3\n4\n5\n6\n");
}

static void
test_waiting_holds_no_thread (void)
{
  g_autoptr (ItnPool) pool = itn_pool_new (1);
  g_autoptr (ItnRun) run =
      itn_test_run_new ("Clock test-rows wait=3600000000; Pipe listen;"
                        "Heard test-write path=heard append=true value<Pipe.number;"
                        "Rows test-rows rows=3; Out test-log path=out append=true table<Rows.table",
                        pool, 1);

  g_assert_no_errno (pipe2 (pipe_ends, O_NONBLOCK | O_CLOEXEC));
  itn_run_resume (run);
  itn_test_await_file ("out", "0\n1\n2\n");
  itn_event_unref (itn_test_await_module (run, "Clock", ITN_MODULE_SLEEPING));
  itn_event_unref (itn_test_await_module (run, "Pipe", ITN_MODULE_SLEEPING));

  g_assert_cmpint (write (pipe_ends[1], "A", 1), ==, 1);
  itn_test_await_file ("heard", "65\n");
  close (pipe_ends[1]);
  itn_event_unref (itn_test_await_module (run, "Pipe", ITN_MODULE_DONE));

  /* The hour is not sat out. */
  itn_run_abort (run);
  g_assert_cmpint (itn_run_settle (run), ==, ITN_RUN_ABORTED);
  close (pipe_ends[0]);
}

static void
test_runs_take_a_pool_in_turn (void)
{
  g_autoptr (ItnPool) pool = itn_pool_new (1);
  g_autoptr (ItnRun) busy = itn_test_run_new ("A test-rows endless=true", pool, 1);
  g_autoptr (ItnRun) other =
      itn_test_run_new ("A test-rows rows=3; Out test-log path=out table<A.table", pool, 1);

  itn_run_resume (busy);
  itn_probes_await (itn_probes_count_calls, 10);
  itn_event_unref (itn_test_complete (other));
  itn_assert_file ("out", "0\n1\n2\n");
}

int
main (int argc, char **argv)
{
  static const ItnModuleType *const modules[] = { &map, &ahead, &loop, &later, &listener, NULL };

  itn_probes_test_init (&argc, &argv, modules);
  itn_probes_add_test ("/threads/map-uses-all-threads", test_map_uses_all_threads);
  itn_probes_add_test ("/threads/partial-uses-all-threads", test_partial_uses_all_threads);
  itn_probes_add_test ("/threads/deferred-work-uses-all-threads",
                       test_deferred_work_uses_all_threads);
  itn_probes_add_test ("/threads/inner-loop-uses-all-threads-and-gives-its-first-error",
                       test_inner_loop_uses_all_threads_and_gives_its_first_error);
  itn_probes_add_test ("/threads/pure-firings-overlap-in-order",
                       test_pure_firings_overlap_in_order);
  itn_probes_add_test ("/threads/waiting-holds-no-thread", test_waiting_holds_no_thread);
  itn_probes_add_test ("/threads/runs-take-a-pool-in-turn", test_runs_take_a_pool_in_turn);
  return g_test_run ();
}
