/* The last value of each output, and whether it still holds. */
#include "engine/signature.h"
#include "itinerary/upstream.h"
#include "support/files.h"
#include "support/probes.h"
#include "support/running.h"
#include "support/tables.h"

#define PLENTY (64 << 20)

#define LOOP(times)                                                                                \
  "Each for-each-number from=1 to=3;"                                                              \
  "Loop nested parallel=true n<Each.number { n inlet; Rows test-rows rows=2 add<n.out;"            \
  "  Map test-map times=" times " table<Rows.table; Log test-log path=log append=true"             \
  "  table<Map.rejected; out outlet in<Map.table; }"                                               \
  "Sum test-total value<Loop.out; Apart test-rows rows=1;"

static const ItnSample *
find_sample (ItnEvent *event, const char *path, const char *output)
{
  const ItnVertex *vertex = itn_test_vertex (event->plan, path);

  g_assert_no_error (event->error);
  for (guint i = 0; i < event->samples->len; i++)
    {
      const ItnSample *sample = event->samples->pdata[i];

      if (sample->module == vertex->index &&
          g_str_equal (vertex->outputs[sample->output].name, output))
        return sample;
    }
  g_error ("%s gave nothing on %s", path, output);
}

#define assert_rows(event, path, output, rows)                                                     \
  itn_assert_table (itn_value_get_table (find_sample (event, path, output)->value),                \
                    "n:integer / " rows)

static void
test_wired_or_not_and_reused (void)
{
  g_autoptr (ItnCache) cache = itn_cache_new (PLENTY);
  ItnRunOptions options = { .batch_rows = 2, .cache = cache, .sample_bytes = PLENTY };

  for (int run = 0; run < 2; run++)
    {
      g_autoptr (ItnEvent) event = itn_test_run (
          "Rows test-rows rows=5; Map test-map drop=2 table<Rows.table;", 2, &options);

      g_assert_cmpint (itn_test_module (event, "Map")->state, ==,
                       run == 0 ? ITN_MODULE_DONE : ITN_MODULE_REUSED);
      assert_rows (event, "Rows", "table", "0 / 1 / 2 / 3 / 4");
      assert_rows (event, "Map", "table", "1 / 3");
      assert_rows (event, "Map", "rejected", "0 / 2 / 4");
    }
}

static void
test_last_turn_of_a_loop (void)
{
  g_autoptr (ItnEvent) event =
      itn_test_run (LOOP ("10"), 4, &(ItnRunOptions){ .batch_rows = 1, .sample_bytes = PLENTY });

  assert_rows (event, "Loop/Rows", "table", "3 / 4");
  assert_rows (event, "Loop", "out", "30 / 40");
  g_assert_cmpuint (find_sample (event, "Loop/Rows", "table")->n_values, ==, 3);
  g_assert_cmpfloat (itn_value_get_real (find_sample (event, "Loop/n", "out")->value), ==, 3);
}

static void
test_past_the_budget (void)
{
  g_autoptr (ItnCache) cache = itn_cache_new (1000);
  ItnRunOptions options = { .batch_rows = 2, .cache = cache, .sample_bytes = 1 };
  g_autoptr (ItnEvent) event = itn_test_run ("Rows test-rows rows=1000;", 2, &options);

  assert_rows (event, "Rows", "table", "0 / 1");
  g_assert_cmpint (find_sample (event, "Rows", "table")->n_rows, ==, 1000);
}

/* The paths of the modules of `after` whose signatures differ from those in `before`. */
static void
assert_changed (ItnPlan *before, GPtrArray *signed_before, ItnPlan *after, const char *expected)
{
  const ItnAnalysis *analysis = itn_plan_get_analysis (after);
  g_autoptr (GPtrArray) signatures = itn_analysis_dup_signatures (analysis);
  g_auto (GStrv) wanted = g_strsplit (expected, " ", -1);

  for (guint i = 0; i < analysis->vertices->len; i++)
    {
      const ItnVertex *vertex = analysis->vertices->pdata[i];
      gboolean changed =
          !g_str_equal (signatures->pdata[i],
                        signed_before->pdata[itn_test_vertex (before, vertex->path)->index]);

      if (changed != g_strv_contains ((const char *const *) wanted, vertex->path))
        g_error ("%s: changed is %d", vertex->path, changed);
    }
}

static void
test_signatures (void)
{
  g_autoptr (ItnPlan) before = itn_test_plan (LOOP ("10"));
  g_autoptr (ItnPlan) after = itn_test_plan (LOOP ("11"));
  g_autoptr (GPtrArray) signatures = itn_analysis_dup_signatures (itn_plan_get_analysis (before));

  assert_changed (before, signatures, after, "Loop Loop/Map Loop/Log Loop/out Sum");
}

static void
test_signatures_follow_files (void)
{
  g_autofree char *path = itn_test_write ("in", "1");
  g_autoptr (ItnPlan) plan = itn_test_plan (
      "Rows test-rows path=in; Map test-map table<Rows.table; Apart test-rows rows=1;");
  g_autoptr (GPtrArray) signatures = itn_analysis_dup_signatures (itn_plan_get_analysis (plan));

  assert_changed (plan, signatures, plan, "");
  g_free (itn_test_write ("in", "12"));
  assert_changed (plan, signatures, plan, "Rows Map");
}

static void
check_run_to (const char *sketch, const char *target, const char *expected)
{
  g_autofree char *xml = itn_test_sketch (sketch);
  g_autofree char *path = itn_test_path ("whole.itn");
  g_autoptr (ItnItinerary) whole = itn_itinerary_parse (xml, path, NULL);
  g_autoptr (ItnAnalysis) analysis = itn_analysis_new (whole, NULL, NULL, NULL);
  g_autoptr (ItnItinerary) part = NULL;
  g_autoptr (ItnPlan) plan = NULL;
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) paths = g_strsplit (expected, " ", -1);

  for (guint i = 0; i < analysis->vertices->len; i++)
    if (g_str_equal (((ItnVertex *) analysis->vertices->pdata[i])->path, target))
      part = itn_itinerary_copy_upstream (whole, analysis->vertices->pdata[i]);
  plan = itn_plan_new (part, NULL, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (itn_plan_get_analysis (plan)->vertices->len, ==, g_strv_length (paths));
  for (guint i = 0; paths[i] != NULL; i++)
    g_assert_nonnull (itn_test_vertex (plan, paths[i]));
  g_assert_false (itn_itinerary_is_modified (whole));
}

static void
test_only_what_one_module_needs (void)
{
  g_autofree char *inner = itn_test_sketch ("A test-rows; B test-log path=log table<A.table;");

  check_run_to (LOOP ("10") "Faulty test-map;", "Apart", "Apart");
  check_run_to (LOOP ("10") "Faulty test-map;", "Loop/Rows", "Each Loop Loop/n Loop/Rows");
  g_free (itn_test_write ("inner.itn", inner));
  check_run_to ("Link nested path=inner.itn;", "Link/A", "Link Link/A");
}

int
main (int argc, char **argv)
{
  itn_probes_test_init (&argc, &argv, NULL);
  itn_probes_add_test ("/samples/wired-or-not-and-reused", test_wired_or_not_and_reused);
  itn_probes_add_test ("/samples/last-turn-of-a-loop", test_last_turn_of_a_loop);
  itn_probes_add_test ("/samples/past-the-budget", test_past_the_budget);
  itn_probes_add_test ("/samples/signatures", test_signatures);
  itn_probes_add_test ("/samples/signatures-follow-files", test_signatures_follow_files);
  itn_probes_add_test ("/samples/only-what-one-module-needs", test_only_what_one_module_needs);
  return g_test_run ();
}
