/* Wires hold little, and grow only to break a deadlock. */
#include "support/files.h"
#include "support/probes.h"
#include "support/running.h"

/* Each row is replaced by the count of even rows, which is known only after the last. */
#define REJOIN(rows)                                                                               \
  "Rows test-rows rows=" rows "; Both share in<Rows.table; Count test-fold table<Both.out1;"       \
  "Join test-map times=0 table<Both.out2 add<Count.evens;"                                         \
  "Out test-log path=out append=true table<Join.table;"

static void
assert_rejoined (ItnEvent *event, int rows)
{
  g_autoptr (GString) expected = g_string_new (NULL);

  for (int i = 0; i < rows; i++)
    g_string_append_printf (expected, "%d\n", rows / 2);
  itn_assert_file ("out", expected->str);
  g_assert_true (itn_test_wire (event, "Join", 0)->grown);
  g_assert_cmpuint (itn_test_count_grown (event), ==, 1);
}

static void
test_split_and_rejoin (void)
{
  g_autoptr (ItnPool) pool = itn_pool_new (1);
  g_autoptr (ItnRun) run = itn_test_run_new (REJOIN ("50000"), pool, 500);
  g_autoptr (ItnEvent) event = itn_test_complete (run);

  assert_rejoined (event, 50000);
}

/* The rejoining part must end while `beside` goes on. */
static void
check_rejoin_beside (const char *beside, guint threads)
{
  g_autofree char *sketch = g_strconcat (beside, REJOIN ("200"), NULL);
  g_autoptr (ItnPool) pool = itn_pool_new (threads);
  g_autoptr (ItnRun) run = itn_test_run_new (sketch, pool, 2);

  itn_run_resume (run);

  g_autoptr (ItnEvent) event = itn_test_await_module (run, "Out", ITN_MODULE_DONE);

  g_assert_cmpint (event->state, ==, ITN_RUN_RUNNING);
  assert_rejoined (event, 200);
}

static void
test_rejoin_beside_a_busy_branch (void)
{
  check_rejoin_beside ("Busy test-rows endless=true; More test-map table<Busy.table;", 1);
}

static void
test_rejoin_beside_a_long_firing (void)
{
  check_rejoin_beside ("One test-rows; Long test-join gated=true a<One.table;", 2);
}

static void
test_rejoin_beside_a_sleeping_branch (void)
{
  check_rejoin_beside ("Many test-rows rows=99; Nap test-stutter wait=3600000000 table<Many.table;",
                       1);
}

static void
test_rejoin_through_nesting (void)
{
  itn_test_expect_output ("Rows test-rows rows=12;"
                          "Split nested In<Rows.table {"
                          "  In inlet; Both share in<In.out; A outlet in<Both.out1;"
                          "  B outlet in<Both.out2 }"
                          "Join nested A<Split.A B<Split.B {"
                          "  A inlet; B inlet; Count test-fold table<B.out;"
                          "  Add test-map table<A.out add<Count.evens; Out outlet in<Add.table }"
                          "Out test-write path=out value<Join.Out",
                          "[6 7 8 9 10 11 12 13 14 15 16 17]\n");
}

static void
test_rejoin_at_an_ordered_queue (void)
{
  itn_test_expect_output ("Rows test-rows rows=9; Both share in<Rows.table;"
                          "All queue ordered=true in1<Both.out2 in2<Both.out1;"
                          "Out test-write path=out value<All.out",
                          "[0 1 2 3 4 5 6 7 8]\n[0 1 2 3 4 5 6 7 8]\n");
}

/* `rest` holds "Rows" up until the gate opens, by which time `count` has come to 30. */
static void
check_held_up (const char *rest, gint64 (*count) (void), guint threads)
{
  g_autofree char *sketch = g_strconcat ("Rows test-rows rows=300 defer=true;", rest, NULL);
  g_autoptr (ItnPool) pool = itn_pool_new (threads);
  g_autoptr (ItnRun) run = itn_test_run_new (sketch, pool, 1);

  itn_run_resume (run);
  itn_event_unref (itn_test_await_module (run, "Rows", ITN_MODULE_BLOCKED));
  itn_probes_await (count, count () + 30);

  g_autoptr (ItnEvent) held = itn_run_take_event (run);

  g_assert_cmpuint (itn_test_module (held, "Rows")->rows_out, <=, 10 * threads + 10);
  itn_probes_open_gate ();

  g_autoptr (ItnEvent) event = itn_test_complete (run);

  g_assert_cmpuint (itn_test_module (event, "Rows")->rows_out, ==, 300);
  g_assert_cmpuint (itn_test_count_grown (event), ==, 0);
}

static void
test_sleeping_consumer_grows_no_wire (void)
{
  check_held_up ("Map test-map table<Rows.table; Nap test-stutter gated=true table<Map.table",
                 itn_probes_count_calls, 2);
}

static void
test_sleeping_branch_of_a_rejoin_grows_no_wire (void)
{
  check_held_up ("Both share in<Rows.table; Nap test-stutter gated=true table<Both.out1;"
                 "Either queue in1<Nap.table in2<Both.out2; Out test-log path=out table<Either.out",
                 itn_probes_count_calls, 1);
}

static void
test_slow_consumer_grows_no_wire (void)
{
  check_held_up ("Both share in<Rows.table; Fast test-fold table<Both.out1;"
                 "Each test-windows rows=1 table<Both.out2; "
                 "Part nested In<Each.table { In inlet; Slow test-join gated=true a<In.out }",
                 itn_probes_count_polls, 2);
}

static void
test_waiting_for_a_slow_input_grows_no_wire (void)
{
  check_held_up ("One test-rows; Slow test-join gated=true a<One.table;"
                 "Add test-map table<Rows.table add<Slow.number",
                 itn_probes_count_polls, 2);
}

static void
test_room_is_counted_in_bytes (void)
{
  g_autoptr (ItnPool) pool = itn_pool_new (1);
  g_autoptr (ItnPlan) plan = itn_test_plan (
      "Rows test-rows endless=true; Nap test-log path=out gated=true table<Rows.table");
  g_autoptr (ItnRun) run =
      itn_run_new (plan, pool, &(ItnRunOptions){ .batch_rows = 1000, .wire_bytes = 200000 });

  itn_run_resume (run);
  itn_probes_await (itn_probes_count_calls, 40);

  g_autoptr (ItnEvent) event = itn_test_await_module (run, "Rows", ITN_MODULE_BLOCKED);

  /* A batch is 8,000 bytes and a little more. */
  g_assert_cmpuint (itn_test_wire (event, "Nap", 0)->bytes, >=, 200000);
  g_assert_cmpuint (itn_test_wire (event, "Nap", 0)->peak_bytes, <, 200000 + 3 * 8500);
  g_assert_cmpuint (event->peak_bytes, ==, itn_test_wire (event, "Nap", 0)->peak_bytes);
}

int
main (int argc, char **argv)
{
  itn_probes_test_init (&argc, &argv, NULL);
  itn_probes_add_test ("/wires/split-and-rejoin", test_split_and_rejoin);
  itn_probes_add_test ("/wires/rejoin-beside-a-busy-branch", test_rejoin_beside_a_busy_branch);
  itn_probes_add_test ("/wires/rejoin-beside-a-long-firing", test_rejoin_beside_a_long_firing);
  itn_probes_add_test ("/wires/rejoin-beside-a-sleeping-branch",
                       test_rejoin_beside_a_sleeping_branch);
  itn_probes_add_test ("/wires/rejoin-through-nesting", test_rejoin_through_nesting);
  itn_probes_add_test ("/wires/rejoin-at-an-ordered-queue", test_rejoin_at_an_ordered_queue);
  itn_probes_add_test ("/wires/sleeping-consumer-grows-no-wire",
                       test_sleeping_consumer_grows_no_wire);
  itn_probes_add_test ("/wires/sleeping-branch-of-a-rejoin-grows-no-wire",
                       test_sleeping_branch_of_a_rejoin_grows_no_wire);
  itn_probes_add_test ("/wires/slow-consumer-grows-no-wire", test_slow_consumer_grows_no_wire);
  itn_probes_add_test ("/wires/waiting-for-a-slow-input-grows-no-wire",
                       test_waiting_for_a_slow_input_grows_no_wire);
  itn_probes_add_test ("/wires/room-is-counted-in-bytes", test_room_is_counted_in_bytes);
  return g_test_run ();
}
