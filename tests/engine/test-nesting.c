/* Itineraries inside itineraries, and loops. */
#include "support/files.h"
#include "support/probes.h"
#include "support/running.h"

static void
write_linked (const char *name, const char *sketch)
{
  g_autofree char *xml = itn_test_sketch (sketch);

  g_free (itn_test_write (name, xml));
}

static void
test_loops_of_zero_one_and_many (void)
{
  static const char *const expected[] = { "[]\n", "[10 11]\n", "[10 11 20 21 30 31]\n" };

  for (int parallel = 0; parallel < 2; parallel++)
    for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
      {
        g_autofree char *sketch = g_strdup_printf (
            "Each for-each-number from=10 to=%d step=10;"
            "Loop nested parallel=%s In<Each.number {"
            "  In inlet; Rows test-rows rows=2 add<In.out; Out outlet in<Rows.table }"
            "All combine-tables table<Loop.Out; Out test-write path=out value<All.table",
            (int[]){ 0, 10, 30 }[i], parallel ? "true" : "false");

        itn_test_expect_output (sketch, expected[i]);
      }
}

static void
test_each_turn_starts_afresh (void)
{
  itn_test_expect_output ("Each for-each-number from=4 to=6;"
                          "Loop nested In<Each.number {"
                          "  In inlet; Sum test-total value<In.out; Out outlet in<Sum.number }"
                          "Out test-write path=out value<Loop.Out",
                          "4\n5\n6\n");
}

static void
test_inlet_sets_a_parameter (void)
{
  itn_test_expect_output ("Each for-each-number from=1 to=3;"
                          "Loop nested 'parameters=first: 5' In<Each.number {"
                          "  parameter size=9; parameter first=0; In inlet parameter=size;"
                          "  Rows test-rows rows=${size} start=${first}; Out outlet in<Rows.table }"
                          "Out test-write path=out value<Loop.Out",
                          "[5]\n[5 6]\n[5 6 7]\n");
}

static void
test_bad_parameter_names_module_and_property (void)
{
  g_autofree char *message = itn_test_expect_failure (
      "Rows test-rows rows=2; Sum test-fold table<Rows.table;"
      "Loop nested In<Sum.harmonic {"
      "  parameter size=1; In inlet parameter=size; Sized test-rows rows=${size} }");

  g_assert_true (g_str_has_prefix (message, "Loop/Sized: rows"));
  itn_assert_contains (message, "1.5");
}

static void
test_linked_file_is_read_for_each_plan (void)
{
  const char *sketch = "Part nested path=parts/part.itn; Out test-write path=out value<Part.Out";

  write_linked ("parts/part.itn", "Rows test-rows rows=2; Out outlet in<Rows.table");
  itn_test_expect_output (sketch, "[0 1]\n");
  write_linked ("parts/part.itn", "Rows test-rows rows=3; Out outlet in<Rows.table");
  itn_test_expect_output (sketch, "[0 1 2]\n");
}

static void
test_inner_run_takes_batches_as_they_come (void)
{
  g_autoptr (ItnPool) pool = itn_pool_new (2);
  g_autoptr (ItnRun) run = itn_test_run_new (
      "Rows test-rows endless=true;"
      "Part nested In<Rows.table {"
      "  In inlet; Twice test-map times=2 table<In.out; Out outlet in<Twice.table }"
      "Out test-log path=out table<Part.Out",
      pool, 2);

  itn_run_resume (run);
  itn_test_await_file ("out", "0\n2\n4\n6\n8\n");
  itn_run_finish (run);

  g_autoptr (ItnEvent) event = itn_test_complete (run);

  g_assert_cmpuint (itn_test_count_grown (event), ==, 0);
}

static void
check_overlap (gboolean parallel)
{
  g_autofree char *sketch =
      g_strdup_printf ("Each for-each-number from=1 to=6;"
                       "Loop nested parallel=%s In<Each.number {"
                       "  In inlet; Long test-join gated=true a<In.out; Out outlet in<Long.number }"
                       "Out test-write path=out value<Loop.Out",
                       parallel ? "true" : "false");
  g_autoptr (ItnPool) pool = itn_pool_new (3);
  g_autoptr (ItnRun) run = itn_test_run_new (sketch, pool, 1);

  itn_run_resume (run);
  itn_probes_await (itn_probes_count_gated, parallel ? 3 : 1);
  itn_probes_await (itn_probes_count_polls, 50);
  g_assert_cmpint (itn_probes_count_gated (), ==, parallel ? 3 : 1);
  itn_probes_open_gate ();
  itn_event_unref (itn_test_complete (run));
  itn_assert_file ("out", "2\n3\n4\n5\n6\n7\n");
}

static void
test_parallel_turns_overlap (void)
{
  check_overlap (TRUE);
}

static void
test_other_turns_do_not (void)
{
  check_overlap (FALSE);
}

static void
test_parallel_results_keep_input_order (void)
{
  /* The later a turn, the sooner it is done. */
  itn_test_expect_output (
      "Each for-each-number from=1 to=4;"
      "Loop nested parallel=true In<Each.number {"
      "  parameter n=0; In inlet parameter=n; Up for-each-number from=${n} to=4;"
      "  Sum test-total wait=1000 value<Up.number; Out outlet in<Sum.number }"
      "Out test-write path=out value<Loop.Out",
      "10\n9\n7\n4\n");
}

static void
test_loop_in_a_loop (void)
{
  write_linked ("inner.itn", "parameter a=0; parameter b=0; B inlet parameter=b;"
                             "Rows test-rows rows=1 start=${a}${b}; Out outlet in<Rows.table");
  itn_test_expect_output ("Tens for-each-number from=1 to=3;"
                          "Outer nested parallel=true A<Tens.number {"
                          "  parameter a=0; A inlet parameter=a;"
                          "  Ones for-each-number from=2 to=${a};"
                          "  Inner nested path=inner.itn 'parameters=a: ${a}' B<Ones.number;"
                          "  Out outlet in<Inner.Out }"
                          "Out test-log path=out table<Outer.Out",
                          "22\n32\n33\n");
}

static void
test_writers_in_a_loop (void)
{
  itn_event_unref (itn_test_run ("Each for-each-number from=1 to=2;"
                                 "Loop nested parallel=true In<Each.number {"
                                 "  parameter n=0; In inlet parameter=n; Rows test-rows rows=${n};"
                                 "  Out test-log path=out-${n} table<Rows.table }",
                                 2, NULL));
  itn_assert_file ("out-1", "0\n");
  itn_assert_file ("out-2", "0\n1\n");
}

int
main (int argc, char **argv)
{
  itn_probes_test_init (&argc, &argv, NULL);
  itn_probes_add_test ("/nesting/loops-of-zero-one-and-many", test_loops_of_zero_one_and_many);
  itn_probes_add_test ("/nesting/each-turn-starts-afresh", test_each_turn_starts_afresh);
  itn_probes_add_test ("/nesting/inlet-sets-a-parameter", test_inlet_sets_a_parameter);
  itn_probes_add_test ("/nesting/bad-parameter-names-module-and-property",
                       test_bad_parameter_names_module_and_property);
  itn_probes_add_test ("/nesting/linked-file-is-read-for-each-plan",
                       test_linked_file_is_read_for_each_plan);
  itn_probes_add_test ("/nesting/inner-run-takes-batches-as-they-come",
                       test_inner_run_takes_batches_as_they_come);
  itn_probes_add_test ("/nesting/parallel-turns-overlap", test_parallel_turns_overlap);
  itn_probes_add_test ("/nesting/other-turns-do-not", test_other_turns_do_not);
  itn_probes_add_test ("/nesting/parallel-results-keep-input-order",
                       test_parallel_results_keep_input_order);
  itn_probes_add_test ("/nesting/loop-in-a-loop", test_loop_in_a_loop);
  itn_probes_add_test ("/nesting/writers-in-a-loop", test_writers_in_a_loop);
  return g_test_run ();
}
