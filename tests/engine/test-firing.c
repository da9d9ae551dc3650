/* When a module fires, with what, and in which order its results come. */
#include "support/files.h"
#include "support/probes.h"
#include "support/running.h"

static void
test_waits_for_every_connected_input (void)
{
  g_autoptr (ItnPool) pool = itn_pool_new (2);
  g_autoptr (ItnRun) run =
      itn_test_run_new ("Rows test-rows rows=2; Late test-rows rows=3 gated=true;"
                        "Evens test-fold table<Late.table;"
                        "Add test-map table<Rows.table add<Evens.evens;"
                        "Out test-log path=out table<Add.table",
                        pool, 2);

  itn_run_resume (run);
  itn_probes_await (itn_probes_count_calls, 5);

  g_autoptr (ItnEvent) event = itn_test_await_module (run, "Late", ITN_MODULE_SLEEPING);

  g_assert_cmpuint (itn_test_wire (event, "Add", 0)->rows, ==, 2);
  g_assert_cmpint (itn_test_module (event, "Add")->state, ==, ITN_MODULE_WAITING);
  g_assert_cmpuint (itn_test_module (event, "Add")->firings, ==, 0);
  itn_probes_open_gate ();
  itn_event_unref (itn_test_complete (run));
  itn_assert_file ("out", "2\n3\n");
}

static void
test_optional_input_is_not_waited_for (void)
{
  itn_test_expect_output ("A test-rows rows=3; B test-map times=2 table<A.table;"
                          "Out test-write path=out value<B.table",
                          "[0 2 4]\n");
}

static void
test_one_value_meets_many (void)
{
  itn_test_expect_output ("Tables test-tables tables=3 rows=3; Rows test-rows rows=20;"
                          "Ten test-fold table<Rows.table;"
                          "Add test-map table<Tables.table add<Ten.evens;"
                          "Out test-write path=out value<Add.table",
                          "[10 11 12]\n[13 14 15]\n[16 17 18]\n");
}

static void
test_one_table_is_replayed (void)
{
  itn_test_expect_output ("Rows test-rows rows=5; Tens for-each-number from=10 to=30 step=10;"
                          "Add test-map table<Rows.table add<Tens.number;"
                          "Out test-write path=out value<Add.table",
                          "[10 11 12 13 14]\n[20 21 22 23 24]\n[30 31 32 33 34]\n");
}

static void
test_one_value_meets_none (void)
{
  itn_test_expect_output ("Rows test-rows rows=50; None for-each-number from=1 to=0;"
                          "Add test-map table<Rows.table add<None.number;"
                          "Out test-write path=out value<Add.table",
                          "");
}

static void
test_many_inputs_pair_in_order (void)
{
  itn_test_expect_output ("Tables test-tables tables=3 rows=3 defer=true;"
                          "Steps for-each-number from=100 to=300 step=100;"
                          "Add test-map table<Tables.table add<Steps.number;"
                          "Out test-write path=out value<Add.table",
                          "[100 101 102]\n[203 204 205]\n[306 307 308]\n");
}

static void
test_left_over_values_name_the_module (void)
{
  static const char *const takers[] = {
    "Odd test-map table<A.table add<B.number",
    "Odd test-fold table<A.table add<B.number",
    "Odd test-join a<A.table b<B.number",
    "Odd nested X<A.table Y<B.number { X inlet; Y inlet }",
  };
  static const int counts[][2] = { { 2, 3 }, { 3, 2 }, { 0, 1 }, { 1, 0 } };

  for (guint i = 0; i < G_N_ELEMENTS (takers); i++)
    for (guint k = 0; k < G_N_ELEMENTS (counts); k++)
      {
        g_autofree char *sketch =
            g_strdup_printf ("A test-tables rows=3 tables=%d; B for-each-number from=1 to=%d; %s",
                             counts[k][0], counts[k][1], takers[i]);
        g_autofree char *message = itn_test_expect_failure (sketch);

        g_assert_true (g_str_has_prefix (message, "Odd: "));
        itn_assert_contains (message, "left over");
      }
}

static void
test_no_value_gives_an_empty_table (void)
{
  itn_test_expect_output ("None test-tables tables=0; All combine-tables table<None.table;"
                          "Out test-write path=out value<All.table",
                          "[]\n");
  itn_test_expect_output ("None test-tables tables=0; Out test-log path=out table<None.table", "");
}

static void
test_ordered_module_yields_many (void)
{
  itn_test_expect_output ("A test-tables tables=2 rows=5; B test-windows rows=3 table<A.table;"
                          "Out test-write path=out value<B.table",
                          "[0 1 2]\n[3 4]\n[5 6 7]\n[8 9]\n");
}

static void
test_piling_up_an_endless_table_is_refused (void)
{
  g_autofree char *message = itn_test_expect_refusal (
      "A test-rows endless=true; B test-map table<A.table; Hoard test-join a<B.table");

  itn_assert_contains (message, "Hoard");
}

static void
test_real_sums_do_not_depend_on_threads (void)
{
  double expected = 0;
  char text[ITN_FORMAT_SIZE + 2] = "";

  /* The sum of each batch's sum, in order; any other order gives other last digits. */
  for (int first = 0; first < 7000; first += 7)
    {
      double part = 0;

      for (int n = first; n < first + 7; n++)
        part += 1.0 / (n + 1);
      expected += part;
    }
  text[itn_format_real (expected, text)] = '\n';

  for (guint threads = 1; threads <= 8; threads++)
    {
      g_autoptr (ItnEvent) event =
          itn_test_run ("A test-rows rows=7000 defer=true; B test-map table<A.table;"
                        "Sum test-fold table<B.table; Out test-write path=out value<Sum.harmonic",
                        threads, &(ItnRunOptions){ .batch_rows = 7 });

      g_assert_no_error (event->error);
      itn_assert_file ("out", text);
    }
}

static void
test_queue_passes_on_what_arrives (void)
{
  g_autoptr (ItnPool) pool = itn_pool_new (1);
  g_autoptr (ItnRun) run =
      itn_test_run_new ("Late test-rows rows=2 gated=true; Early test-rows rows=3 start=7;"
                        "Either queue in1<Late.table in2<Early.table;"
                        "Out test-log path=out append=true table<Either.out",
                        pool, 1);

  itn_run_resume (run);
  itn_test_await_file ("out", "7\n8\n9\n");
  itn_probes_open_gate ();
  itn_event_unref (itn_test_complete (run));
  itn_assert_file ("out", "7\n8\n9\n0\n1\n");
}

static void
test_queue_interleaves_endless_tables (void)
{
  g_autoptr (ItnPool) pool = itn_pool_new (1);
  g_autoptr (ItnRun) run =
      itn_test_run_new ("A test-rows endless=true wait=100; B test-rows endless=true start=500000;"
                        "Either queue in1<A.table in2<B.table; Same test-map table<Either.out;"
                        "Out test-log path=out table<Same.table",
                        pool, 1);

  itn_run_resume (run);
  itn_test_await_file ("out", "\n20\n");
  itn_test_await_file ("out", "\n500020\n");
  itn_run_finish (run);
  itn_event_unref (itn_test_complete (run));
}

static void
test_queue_sorts_tables_out_for_whole_inputs (void)
{
  g_autoptr (ItnPool) pool = itn_pool_new (2);
  g_autoptr (ItnRun) run =
      itn_test_run_new ("A test-rows rows=5 wait=100; B test-rows rows=4 start=10 wait=100;"
                        "Either queue in1<A.table in2<B.table;"
                        "Out test-write path=out value<Either.out",
                        pool, 1);
  g_autoptr (ItnEvent) event = itn_test_complete (run);
  g_autofree char *text = itn_test_peek ("out");

  if (!g_str_equal (text, "[10 11 12 13]\n[0 1 2 3 4]\n"))
    g_assert_cmpstr (text, ==, "[0 1 2 3 4]\n[10 11 12 13]\n");
}

static void
test_ordered_queue_takes_inputs_in_turn (void)
{
  itn_test_expect_output ("A test-tables tables=2 rows=3 wait=300; B test-tables tables=0;"
                          "C test-tables tables=2 rows=1 start=20;"
                          "All queue ordered=true in3<C.table in1<A.table in2<B.table;"
                          "Out test-log path=out table<All.out",
                          "0\n1\n2\n3\n4\n5\n20\n21\n");
}

int
main (int argc, char **argv)
{
  itn_probes_test_init (&argc, &argv, NULL);
  itn_probes_add_test ("/firing/waits-for-every-connected-input",
                       test_waits_for_every_connected_input);
  itn_probes_add_test ("/firing/optional-input-is-not-waited-for",
                       test_optional_input_is_not_waited_for);
  itn_probes_add_test ("/firing/one-value-meets-many", test_one_value_meets_many);
  itn_probes_add_test ("/firing/one-table-is-replayed", test_one_table_is_replayed);
  itn_probes_add_test ("/firing/one-value-meets-none", test_one_value_meets_none);
  itn_probes_add_test ("/firing/many-inputs-pair-in-order", test_many_inputs_pair_in_order);
  itn_probes_add_test ("/firing/left-over-values-name-the-module",
                       test_left_over_values_name_the_module);
  itn_probes_add_test ("/firing/no-value-gives-an-empty-table", test_no_value_gives_an_empty_table);
  itn_probes_add_test ("/firing/ordered-module-yields-many", test_ordered_module_yields_many);
  itn_probes_add_test ("/firing/piling-up-an-endless-table-is-refused",
                       test_piling_up_an_endless_table_is_refused);
  itn_probes_add_test ("/firing/real-sums-do-not-depend-on-threads",
                       test_real_sums_do_not_depend_on_threads);
  itn_probes_add_test ("/firing/queue-passes-on-what-arrives", test_queue_passes_on_what_arrives);
  itn_probes_add_test ("/firing/queue-interleaves-endless-tables",
                       test_queue_interleaves_endless_tables);
  itn_probes_add_test ("/firing/queue-sorts-tables-out-for-whole-inputs",
                       test_queue_sorts_tables_out_for_whole_inputs);
  itn_probes_add_test ("/firing/ordered-queue-takes-inputs-in-turn",
                       test_ordered_queue_takes_inputs_in_turn);
  return g_test_run ();
}
