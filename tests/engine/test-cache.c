/* Which results a later run reuses. */
#include "support/files.h"
#include "support/probes.h"
#include "support/running.h"

#include <utime.h>

#define PLENTY (64 << 20)

#define CHAIN(rows, map)                                                                           \
  "Rows test-rows rows=3 " rows "; Map test-map table<Rows.table " map ";"                         \
  "Out test-write path=out value<Map.table;"

static gint64 outside;

static gboolean
ask_fire (const void *settings, ItnFiring *firing, GError **error)
{
  itn_firing_emit (firing, 0, itn_value_new_integer (outside));
  return TRUE;
}

static const ItnModuleType ask = {
  .name = "ask",
  .title = "Ask",
  .purity = ITN_VOLATILE,
  .outputs = ITN_PORTS ({ "number", &itn_number_type }),
  .fire = ask_fire,
};

/* Runs a sketch, and checks its output and which of the top modules were reused. */
static void
check_run (ItnCache *cache, const char *sketch, const char *output, const char *reused)
{
  g_free (itn_test_write ("out", "left from before"));

  g_autoptr (ItnEvent) event =
      itn_test_run (sketch, 2, &(ItnRunOptions){ .batch_rows = 2, .cache = cache });
  GPtrArray *vertices = itn_plan_get_analysis (event->plan)->top->vertices;
  g_autoptr (GString) labels = g_string_new (NULL);

  g_assert_no_error (event->error);
  itn_assert_file ("out", output);
  for (guint i = 0; i < vertices->len; i++)
    {
      const ItnVertex *vertex = g_ptr_array_index (vertices, i);

      if (event->modules[vertex->index].state == ITN_MODULE_REUSED)
        g_string_append_printf (labels, "%s%s", labels->len > 0 ? " " : "", vertex->label);
    }
  g_assert_cmpstr (labels->str, ==, reused);
}

static void
test_pure_modules_are_reused_and_writers_run (void)
{
  g_autoptr (ItnCache) cache = itn_cache_new (PLENTY);

  check_run (cache, CHAIN ("", ""), "[0 1 2]\n", "");
  itn_probes_reset ();
  check_run (cache, CHAIN ("", ""), "[0 1 2]\n", "Rows Map");
  g_assert_cmpint (itn_probes_count_calls (), ==, 2); /* the two steps of "Out" */
  check_run (NULL, CHAIN ("", ""), "[0 1 2]\n", "");
}

static void
test_changed_property_runs_all_that_follows (void)
{
  g_autoptr (ItnCache) cache = itn_cache_new (PLENTY);

  check_run (cache, CHAIN ("", ""), "[0 1 2]\n", "");
  check_run (cache, CHAIN ("", "times=2"), "[0 2 4]\n", "Rows");
  check_run (cache, CHAIN ("start=1", "times=2"), "[2 4 6]\n", "");
}

static void
test_changed_parameter_counts_as_a_property (void)
{
  g_autoptr (ItnCache) cache = itn_cache_new (PLENTY);

  check_run (cache, "parameter k=2;" CHAIN ("", "times=${k}"), "[0 2 4]\n", "");
  check_run (cache, "parameter k=3;" CHAIN ("", "times=${k}"), "[0 3 6]\n", "Rows");
}

static void
test_other_output_is_not_taken_for_the_first (void)
{
  g_autoptr (ItnCache) cache = itn_cache_new (PLENTY);

  check_run (cache, CHAIN ("", "drop=2"), "[1]\n", "");
  check_run (cache,
             "Rows test-rows rows=3; Map test-map drop=2 table<Rows.table;"
             "Out test-write path=out value<Map.rejected",
             "[0 2]\n", "Rows");
}

static void
test_changed_file_is_read_again (void)
{
  g_autoptr (ItnCache) cache = itn_cache_new (PLENTY);
  g_autofree char *input = itn_test_write ("input", "a");

  check_run (cache, CHAIN ("path=input", ""), "[0 1 2]\n", "");
  check_run (cache, CHAIN ("path=input", ""), "[0 1 2]\n", "Rows Map");
  g_assert_no_errno (utime (input, &(struct utimbuf){ 1000, 1000 }));
  check_run (cache, CHAIN ("path=input", ""), "[0 1 2]\n", "");
  g_free (itn_test_write ("input", "longer"));
  g_assert_no_errno (utime (input, &(struct utimbuf){ 1000, 1000 }));
  check_run (cache, CHAIN ("path=input", ""), "[0 1 2]\n", "");
}

static void
test_changed_linked_itinerary_runs_again (void)
{
  const char *sketch = "Rows test-rows rows=3; Part nested path=part.itn In<Rows.table;"
                       "Out test-write path=out value<Part.Out";
  g_autoptr (ItnCache) cache = itn_cache_new (PLENTY);
  g_autofree char *twice =
      itn_test_sketch ("In inlet; Map test-map times=2 table<In.out; Out outlet in<Map.table");
  g_autofree char *thrice =
      itn_test_sketch ("In inlet; Map test-map times=3 table<In.out; Out outlet in<Map.table");

  g_free (itn_test_write ("part.itn", twice));
  check_run (cache, sketch, "[0 2 4]\n", "");
  check_run (cache, sketch, "[0 2 4]\n", "Rows Part");
  g_free (itn_test_write ("part.itn", thrice));
  check_run (cache, sketch, "[0 3 6]\n", "Rows");
}

static void
test_changed_file_inside_a_loop_is_read_again (void)
{
  const char *sketch = "Each for-each-number from=1 to=2; Loop nested In<Each.number {"
                       "  parameter n=0; In inlet parameter=n;"
                       "  Rows test-rows rows=${n} path=input-${n}; Out outlet in<Rows.table }"
                       "Out test-write path=out value<Loop.Out";
  g_autoptr (ItnCache) cache = itn_cache_new (PLENTY);

  g_free (itn_test_write ("input-1", "a"));
  g_free (itn_test_write ("input-2", "a"));
  check_run (cache, sketch, "[0]\n[0 1]\n", "");
  check_run (cache, sketch, "[0]\n[0 1]\n", "Each Loop");
  g_free (itn_test_write ("input-2", "longer"));
  check_run (cache, sketch, "[0]\n[0 1]\n", "Each");
}

static void
test_all_that_follows_a_volatile_module_runs (void)
{
  g_autoptr (ItnCache) cache = itn_cache_new (PLENTY);
  const char *direct = "Ask ask;" CHAIN ("", "add<Ask.number");
  const char *nested =
      "Part nested { Ask ask; Out outlet in<Ask.number }" CHAIN ("", "add<Part.Out");

  outside = 10;
  check_run (cache, direct, "[10 11 12]\n", "");
  check_run (cache, direct, "[10 11 12]\n", "Rows");
  check_run (cache, nested, "[10 11 12]\n", "Rows");
  outside = 20;
  check_run (cache, direct, "[20 21 22]\n", "Rows");
  check_run (cache, nested, "[20 21 22]\n", "Rows");
}

static void
test_writer_inside_a_nested_itinerary_runs (void)
{
  const char *sketch = "Rows test-rows rows=2;"
                       "Part nested In<Rows.table { In inlet; Out test-log path=out table<In.out }";
  g_autoptr (ItnCache) cache = itn_cache_new (PLENTY);

  check_run (cache, sketch, "0\n1\n", "");
  check_run (cache, sketch, "0\n1\n", "Rows");
}

/* Both branches after a Queue must see one order of arrival, though only one is reused. */
static void
test_order_of_arrival_is_reused_whole (void)
{
  g_autoptr (ItnCache) cache = itn_cache_new (PLENTY);
  g_autoptr (ItnPool) pool = itn_pool_new (1);

  for (int times = 0; times < 2; times++)
    {
      g_autofree char *sketch =
          g_strdup_printf ("Late test-rows rows=1 gated=true; Early test-rows rows=3;"
                           "Either queue in1<Late.table in2<Early.table; Both share in<Either.out;"
                           "Count test-fold table<Both.out1; Map test-map times=%d table<Both.out2;"
                           "Add test-map table<Map.table add<Count.evens;"
                           "Out test-write path=out append=true value<Add.table;",
                           times);
      g_autoptr (ItnPlan) plan = itn_test_plan (sketch);
      g_autoptr (ItnRun) run = itn_run_new (plan, pool, &(ItnRunOptions){ .cache = cache });

      g_free (itn_test_write ("out", ""));
      itn_run_resume (run);
      itn_test_await_file ("out", "]");
      itn_probes_open_gate ();

      g_autoptr (ItnEvent) event = itn_test_complete (run);

      itn_assert_file ("out", times == 0 ? "[2 2 2]\n[1]\n" : "[2 3 4]\n[1]\n");
      g_assert_cmpint (itn_test_module (event, "Count")->state == ITN_MODULE_REUSED, ==, times);
    }
}

static void
test_unfinished_result_is_not_kept (void)
{
  g_autoptr (ItnCache) cache = itn_cache_new (PLENTY);

  itn_probes_plant_fault (2);

  g_autoptr (ItnEvent) event =
      itn_test_run (CHAIN ("", ""), 1, &(ItnRunOptions){ .batch_rows = 2, .cache = cache });

  g_assert_cmpint (event->state, ==, ITN_RUN_FAILED);
  check_run (cache, CHAIN ("", ""), "[0 1 2]\n", "");
}

/* A row takes 8 bytes. */
static gboolean
reuses_rows (ItnCache *cache, int start, int rows)
{
  g_autofree char *sketch = g_strdup_printf (
      "Rows test-rows rows=%d start=%d; Out test-log path=out table<Rows.table", rows, start);
  g_autoptr (ItnEvent) event = itn_test_run (sketch, 2, &(ItnRunOptions){ .cache = cache });

  g_assert_no_error (event->error);
  return itn_test_module (event, "Rows")->state == ITN_MODULE_REUSED;
}

static void
test_budget_drops_the_least_recently_used (void)
{
  g_autoptr (ItnCache) cache = itn_cache_new (200000);

  g_assert_false (reuses_rows (cache, 1, 10000));
  g_assert_false (reuses_rows (cache, 2, 10000));
  g_assert_true (reuses_rows (cache, 1, 10000));
  g_assert_false (reuses_rows (cache, 3, 10000));
  g_assert_true (reuses_rows (cache, 1, 10000));
  g_assert_false (reuses_rows (cache, 2, 10000));

  g_assert_false (reuses_rows (cache, 4, 30000));
  g_assert_false (reuses_rows (cache, 4, 30000));
}

int
main (int argc, char **argv)
{
  static const ItnModuleType *const modules[] = { &ask, NULL };

  itn_probes_test_init (&argc, &argv, modules);
  itn_probes_add_test ("/cache/pure-modules-are-reused-and-writers-run",
                       test_pure_modules_are_reused_and_writers_run);
  itn_probes_add_test ("/cache/changed-property-runs-all-that-follows",
                       test_changed_property_runs_all_that_follows);
  itn_probes_add_test ("/cache/changed-parameter-counts-as-a-property",
                       test_changed_parameter_counts_as_a_property);
  itn_probes_add_test ("/cache/other-output-is-not-taken-for-the-first",
                       test_other_output_is_not_taken_for_the_first);
  itn_probes_add_test ("/cache/changed-file-is-read-again", test_changed_file_is_read_again);
  itn_probes_add_test ("/cache/changed-linked-itinerary-runs-again",
                       test_changed_linked_itinerary_runs_again);
  itn_probes_add_test ("/cache/changed-file-inside-a-loop-is-read-again",
                       test_changed_file_inside_a_loop_is_read_again);
  itn_probes_add_test ("/cache/all-that-follows-a-volatile-module-runs",
                       test_all_that_follows_a_volatile_module_runs);
  itn_probes_add_test ("/cache/writer-inside-a-nested-itinerary-runs",
                       test_writer_inside_a_nested_itinerary_runs);
  itn_probes_add_test ("/cache/order-of-arrival-is-reused-whole",
                       test_order_of_arrival_is_reused_whole);
  itn_probes_add_test ("/cache/unfinished-result-is-not-kept", test_unfinished_result_is_not_kept);
  itn_probes_add_test ("/cache/budget-drops-the-least-recently-used",
                       test_budget_drops_the_least_recently_used);
  return g_test_run ();
}
