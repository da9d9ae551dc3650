/* What a run tells those who watch it. */
#include "support/files.h"
#include "support/probes.h"
#include "support/running.h"

static gboolean
speaker_fire (const void *settings, ItnFiring *firing, GError **error)
{
  itn_firing_notice (firing, "%d%% sure", 100);
  itn_firing_show (firing, itn_value_new_text ("look"));
  return TRUE;
}

static const ItnModuleType speaker = {
  .name = "speaker",
  .title = "Speaker",
  .purity = ITN_EFFECT,
  .fire = speaker_fire,
};

static void
test_counts (void)
{
  g_autoptr (ItnEvent) event =
      itn_test_run ("Tables test-tables tables=3 rows=10;"
                    "Loop nested parallel=true In<Tables.table {"
                    "  In inlet; Odd test-map drop=2 table<In.out; Out outlet in<Odd.table }"
                    "Count test-fold table<Loop.Out; Sum test-total value<Count.evens",
                    3, &(ItnRunOptions){ .batch_rows = 4 });
  const ItnModuleStatus *odd = itn_test_module (event, "Loop/Odd");
  const ItnWireStatus *wire = itn_test_wire (event, "Count", 0);

  g_assert_no_error (event->error);
  g_assert_cmpuint (event->n_threads, ==, 3);
  for (guint i = 0; i < event->n_modules; i++)
    g_assert_cmpint (event->modules[i].state, ==, ITN_MODULE_DONE);
  for (guint i = 0; i < event->n_threads; i++)
    g_assert_cmpint (event->threads[i], ==, -1);

  g_assert_cmpuint (itn_test_module (event, "Tables")->firings, ==, 1);
  g_assert_cmpuint (itn_test_module (event, "Tables")->rows_out, ==, 30);
  g_assert_cmpuint (itn_test_module (event, "Loop")->firings, ==, 3);
  g_assert_cmpuint (itn_test_module (event, "Count")->rows_in, ==, 15);
  g_assert_cmpuint (odd->firings, ==, 3);
  g_assert_cmpuint (odd->rows_in, ==, 30);
  g_assert_cmpuint (odd->rows_out, ==, 15);
  g_assert_cmpfloat (itn_test_module (event, "Loop")->time, >=, odd->time);

  g_assert_cmpuint (wire->values, ==, 3);
  g_assert_cmpuint (wire->batches, ==, 9);
  g_assert_cmpuint (wire->rows, ==, 15);
  g_assert_cmpuint (wire->bytes, ==, 0);
  g_assert_cmpuint (itn_test_wire (event, "Loop/Odd", 0)->rows, ==, 30);
  g_assert_cmpuint (itn_test_wire (event, "Sum", 0)->values, ==, 3);
  g_assert_cmpuint (itn_test_wire (event, "Sum", 0)->rows, ==, 0);
}

static void
test_states_progress_and_threads (void)
{
  g_autoptr (ItnPool) pool = itn_pool_new (2);
  g_autoptr (ItnRun) run =
      itn_test_run_new ("One test-rows; Long test-join gated=true a<One.table;"
                        "Rows test-rows rows=99; Add test-map table<Rows.table add<Long.number",
                        pool, 1);

  itn_run_resume (run);
  itn_probes_await (itn_probes_count_polls, 5);

  g_autoptr (ItnEvent) event = itn_test_await_module (run, "Rows", ITN_MODULE_BLOCKED);
  const ItnModuleStatus *busy = itn_test_module (event, "Long");
  int index = (int) itn_test_vertex (event->plan, "Long")->index;

  g_assert_cmpint (event->state, ==, ITN_RUN_RUNNING);
  g_assert_cmpint (itn_test_module (event, "One")->state, ==, ITN_MODULE_DONE);
  g_assert_cmpint (itn_test_module (event, "Add")->state, ==, ITN_MODULE_WAITING);
  g_assert_cmpfloat (itn_test_module (event, "Add")->progress, <=, 0);
  g_assert_cmpint (busy->state, ==, ITN_MODULE_RUNNING);
  g_assert_cmpfloat (busy->progress, ==, 0.25);
  g_assert_cmpfloat (busy->time, >, 0);
  g_assert_cmpint (MAX (event->threads[0], event->threads[1]), ==, index);
  g_assert_cmpint (MIN (event->threads[0], event->threads[1]), ==, -1);
}

static void
test_ready_modules_wait_for_a_thread (void)
{
  g_autoptr (ItnPool) pool = itn_pool_new (1);
  g_autoptr (ItnRun) hog =
      itn_test_run_new ("One test-rows; Long test-join gated=true a<One.table", pool, 1);
  g_autoptr (ItnRun) run = itn_test_run_new ("Rows test-rows", pool, 1);

  itn_run_resume (hog);
  itn_probes_await (itn_probes_count_polls, 1);
  itn_run_resume (run);

  g_autoptr (ItnEvent) event = itn_run_take_event (run);

  g_assert_cmpint (itn_test_module (event, "Rows")->state, ==, ITN_MODULE_READY);
  g_assert_cmpint (event->threads[0], ==, -1);
}

static void
test_clocks_stand_still_in_a_pause (void)
{
  g_autoptr (ItnPool) pool = itn_pool_new (1);
  g_autoptr (ItnRun) run =
      itn_test_run_new ("One test-rows; Long test-join gated=true a<One.table", pool, 1);

  itn_run_resume (run);
  itn_probes_await (itn_probes_count_polls, 5);
  itn_run_pause (run);
  itn_run_settle (run);

  g_autoptr (ItnEvent) before = itn_run_take_event (run);

  g_usleep (2000);

  g_autoptr (ItnEvent) after = itn_run_take_event (run);

  g_assert_cmpint (after->state, ==, ITN_RUN_PAUSED);
  g_assert_cmpfloat (after->elapsed, >, 0);
  g_assert_cmpfloat (after->elapsed, ==, before->elapsed);
  g_assert_cmpfloat (itn_test_module (after, "Long")->time, ==,
                     itn_test_module (before, "Long")->time);
}

static void
test_each_message_comes_once (void)
{
  g_autoptr (ItnPool) pool = itn_pool_new (1);
  g_autoptr (ItnRun) run = itn_test_run_new ("Part nested { Say speaker }", pool, 1);
  g_autoptr (ItnEvent) event = itn_test_complete (run);
  g_autoptr (ItnEvent) next = itn_run_take_event (run);

  g_assert_cmpuint (event->messages->len, ==, 2);
  g_assert_cmpuint (next->messages->len, ==, 0);

  const ItnMessage *notice = event->messages->pdata[0], *shown = event->messages->pdata[1];

  g_assert_cmpstr (notice->text, ==, "Part/Say: 100% sure");
  g_assert_cmpstr (itn_value_get_text (shown->value), ==, "look");
  g_assert_cmpuint (shown->module, ==, itn_test_vertex (event->plan, "Part/Say")->index);
}

typedef struct
{
  ItnRun *run;
  GThread *thread;
  guint events, messages;
} Watcher;

/* Opens the gate once it has seen "Long" at work, and frees the run at its end. */
static void
on_event (ItnEvent *event, gpointer data)
{
  Watcher *watcher = data;

  g_assert_true (g_thread_self () == watcher->thread);
  g_assert_nonnull (watcher->run);
  watcher->events++;
  watcher->messages += event->messages->len;
  if (itn_test_module (event, "Long")->state == ITN_MODULE_RUNNING)
    itn_probes_open_gate ();
  if (itn_run_state_has_ended (event->state))
    {
      g_assert_cmpint (event->state, ==, ITN_RUN_DONE);
      g_clear_pointer (&watcher->run, itn_run_free);
    }
}

/* Returns how many events came. */
static guint
watch_to_the_end (guint interval_ms)
{
  g_autoptr (GMainContext) context = g_main_context_new ();
  g_autoptr (ItnPool) pool = itn_pool_new (2);
  Watcher watcher = {
    itn_test_run_new (
        "Say speaker; Rows test-rows rows=500; Long test-join gated=true a<Rows.table", pool, 1),
    g_thread_self (),
  };

  g_main_context_push_thread_default (context);
  itn_run_watch (watcher.run, interval_ms, on_event, &watcher);
  g_main_context_pop_thread_default (context);
  itn_run_resume (watcher.run);
  while (watcher.run != NULL)
    g_main_context_iteration (context, TRUE);
  while (g_main_context_iteration (context, FALSE))
    continue;
  g_assert_cmpuint (watcher.messages, ==, 2);
  return watcher.events;
}

static void
test_watch_sees_changes (void)
{
  g_assert_cmpuint (watch_to_the_end (1), >=, 2);
}

static void
test_watch_coalesces_but_tells_of_the_end_at_once (void)
{
  itn_probes_open_gate ();
  g_assert_cmpuint (watch_to_the_end (3600 * 1000), <=, 2);
}

int
main (int argc, char **argv)
{
  static const ItnModuleType *const modules[] = { &speaker, NULL };

  itn_probes_test_init (&argc, &argv, modules);
  itn_probes_add_test ("/events/counts", test_counts);
  itn_probes_add_test ("/events/states-progress-and-threads", test_states_progress_and_threads);
  itn_probes_add_test ("/events/ready-modules-wait-for-a-thread",
                       test_ready_modules_wait_for_a_thread);
  itn_probes_add_test ("/events/clocks-stand-still-in-a-pause", test_clocks_stand_still_in_a_pause);
  itn_probes_add_test ("/events/each-message-comes-once", test_each_message_comes_once);
  itn_probes_add_test ("/events/watch-sees-changes", test_watch_sees_changes);
  itn_probes_add_test ("/events/watch-coalesces-but-tells-of-the-end-at-once",
                       test_watch_coalesces_but_tells_of_the_end_at_once);
  return g_test_run ();
}
