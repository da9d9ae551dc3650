/* What the analysis says of a sound itinerary: order, flows, parameters and columns. */
#include "itinerary/columns.h"
#include "support/documents.h"
#include "support/files.h"

#define MANY ITN_FLOW_MANY
#define ENDLESS ITN_FLOW_ENDLESS
#define UNBOUNDED (ITN_FLOW_ENDLESS | ITN_FLOW_UNBOUNDED)
#define LATE (ITN_FLOW_ENDLESS | ITN_FLOW_LATE)

#define SOURCES "R rows; R2 rows; S rows endless=true; M numbers; Tick numbers endless=true;"
#define THROUGH "{ In inlet; Out outlet in<In.out; }"

static void
test_flows (void)
{
  static const struct
  {
    const char *modules, *output;
    ItnFlow flow;
  } cases[] = {
    { "", "R.table", 0 },
    { "", "M.out", MANY },
    { "", "S.table", UNBOUNDED },
    { "", "Tick.out", MANY | ENDLESS },
    { "A pair left<R.table right<M.out;", "A.table", MANY },
    { "A pair left<R.table right<Tick.out;", "A.table", MANY | ENDLESS },
    { "A share in<S.table; B copy in<A.out4; C change table<B.out;", "C.table", UNBOUNDED },
    { "A queue in1<R.table;", "A.out", 0 },
    { "A queue in1<R.table in2<R2.table;", "A.out", MANY },
    { "A total table<R.table;", "A.table", 0 },
    { "A total table<S.table; B sort table<A.table;", "B.table", LATE },
    { "A total table<S.table; B queue in1<A.table in2<R.table;", "B.out", MANY | ENDLESS },
    { "A windows table<S.table; B total table<A.table;", "B.table", MANY | ENDLESS },
    { "A windows table<R.table; B gather table<A.table;", "B.table", 0 },
    { "A windows table<S.table; B gather table<A.table;", "B.table", UNBOUNDED },
    { "A windows table<S.table; B gather table<A.table;", "B.count", LATE },
    { "A nested In<R.table " THROUGH, "A.Out", 0 },
    { "A nested In<Tick.out " THROUGH, "A.Out", MANY | ENDLESS },
    { "A nested In<S.table " THROUGH, "A.Out", UNBOUNDED },
    { "A nested { N numbers; Out outlet in<N.out; }", "A.Out", MANY },
    { "A nested In<S.table { In inlet; T total table<In.out; Out outlet in<T.table; }", "A.Out",
      LATE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *sketch =
          g_strdup_printf (SOURCES "%s End sink in<%s;", cases[i].modules, cases[i].output);
      g_autoptr (ItnAnalysis) analysis = itn_test_analyse (sketch);
      const ItnVertex *end = itn_test_find_vertex (analysis, "End");

      g_test_message ("%s", sketch);
      g_assert_cmpuint (analysis->problems->len, ==, 0);
      g_assert_cmphex (end->inputs[0].edge->flow, ==, cases[i].flow);
      g_assert_cmpint (end->endless, ==, (cases[i].flow & ENDLESS) != 0);
    }
}

static void
test_inside_a_loop (void)
{
  g_autoptr (ItnAnalysis) analysis = itn_test_analyse (SOURCES "A nested In<Tick.out " THROUGH);
  const ItnVertex *outlet = itn_test_find_vertex (analysis, "A/Out");

  g_assert_cmphex (outlet->inputs[0].edge->flow, ==, 0);
  g_assert_true (outlet->endless);
  g_assert_true (itn_test_find_vertex (analysis, "A")->outputs[0].boundary == outlet);
}

static void
test_order_and_sockets (void)
{
  g_autoptr (ItnAnalysis) analysis =
      itn_test_analyse ("W words; Q queue in10<T.model in2<T.classifier; J judge classifier<Q.out; "
                        "T teach; X words;");
  const char *order[] = { "W", "T", "Q", "J", "X" };
  const ItnVertex *queue = itn_test_find_vertex (analysis, "Q");

  for (guint i = 0; i < G_N_ELEMENTS (order); i++)
    g_assert_cmpuint (itn_test_find_vertex (analysis, order[i])->place, ==, i);
  g_assert_cmpuint (queue->n_inputs, ==, 2);
  g_assert_cmpstr (queue->inputs[1].name, ==, "in10");
  g_assert_true (queue->inputs[1].edge->type == &itn_model_type);
  g_assert_true (queue->outputs[0].edge->type == &itn_classifier_type);
}

static void
assert_first_setting (ItnAnalysis *analysis, const char *path, const char *expected)
{
  g_assert_cmpstr (itn_settings_get_text (itn_test_find_vertex (analysis, path)->settings, 0), ==,
                   expected);
}

static void
test_assignments (void)
{
  const char *assignments[] = { "input=a=b.csv",      "v1.2/x=y.text=dots",       "One/W.text=one",
                                "One/E/R.path=r.csv", "Two.parameters=p: passed", NULL };
  g_autofree char *kept = itn_test_path ("sub/inner.csv");
  g_autoptr (ItnItinerary) itinerary = itn_test_document (
      "parameter input=?; parameter beside=${input}.log; R rows path=${input}; L rows "
      "path=${beside};"
      "v1.2/x=y words; One nested path=sub/inner.itn; Two nested path=sub/inner.itn;");
  g_autoptr (ItnAnalysis) analysis = NULL;

  itn_test_write_sketch (
      "sub/inner.itn",
      "parameter p=default; W words text=${p}; E nested { R rows path=inner.csv; }");
  analysis = itn_analysis_new (itinerary, assignments, "/current", NULL);
  g_assert_cmpuint (analysis->problems->len, ==, 0);
  assert_first_setting (analysis, "R", "/current/a=b.csv");
  assert_first_setting (analysis, "L", "/current/a=b.csv.log");
  assert_first_setting (analysis, "v1.2/x=y", "dots");
  assert_first_setting (analysis, "One/W", "one");
  assert_first_setting (analysis, "One/E/R", "/current/r.csv");
  assert_first_setting (analysis, "Two/W", "passed");
  assert_first_setting (analysis, "Two/E/R", kept);
  g_assert_cmpstr (itn_node_get_text (itn_itinerary_find_node (itinerary, "v1.2/x=y"), "text"), ==,
                   "");
}

static void
test_wrong_assignments (void)
{
  static const char *const cases[][2] = {
    { "inptu=1", "Did you mean \"input\"?" },
    { "Wrods.text=1", "Did you mean \"Words\"?" },
    { "Words.txt=1", "Did you mean \"text\"?" },
    { "N/Iner.text=1", "Did you mean \"Inner\"?" },
    { "input", "NAME=VALUE" },
  };
  g_autoptr (ItnItinerary) itinerary =
      itn_test_document ("parameter input=1; Words words; N nested { Inner words; }");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (
          itn_analysis_new (itinerary, (const char *[]){ cases[i][0], NULL }, NULL, &error));
      itn_assert_contains (error->message, cases[i][1]);
    }
}

static void
test_inner_parameters (void)
{
  g_autoptr (ItnAnalysis) analysis = itn_test_analyse (
      "parameter outer=1; W words; N nested P<W.text 'parameters=passed: ${outer}0' "
      "{ parameter own=2; parameter passed=3; parameter set=4; P inlet parameter=set; }");
  g_autoptr (ItnParameters) parameters = itn_graph_new_parameters (
      itn_test_find_vertex (analysis, "N")->inner, analysis->top->parameters, NULL);
  g_autofree char *text =
      itn_parameters_expand (parameters, "${outer} ${own} ${passed}", ITN_PROPERTY_TEXT, "/", NULL);

  g_assert_cmpstr (text, ==, "1 2 10");
  g_assert_true (itn_parameters_are_pending (parameters, "${set}"));
}

/* Listed from the far end, so that every walk is as deep as the chain. */
static void
test_long_chain (void)
{
  g_autoptr (GString) sketch = g_string_new (NULL);
  g_autoptr (ItnAnalysis) analysis = NULL;
  g_autoptr (ItnColumnMap) columns = NULL;
  const ItnVertex *last;

  for (int i = 10000; i > 0; i--)
    g_string_append_printf (sketch, "C%d copy in<C%d.%s;", i, i - 1, i > 1 ? "out" : "table");
  g_string_append (sketch, "C0 rows;");
  analysis = itn_test_analyse (sketch->str);
  columns = itn_column_map_new (analysis);
  last = itn_test_find_vertex (analysis, "C10000");
  g_assert_cmpuint (itn_column_map_get_problems (columns)->len, ==, 0);
  g_assert_cmpuint (last->place, ==, 10000);
  g_assert_true (last->outputs[0].type == &itn_table_type);
  g_assert_cmpstr (
      itn_schema_get_name (
          itn_column_map_get (columns, last->node_id, ITN_SIDE_INPUT, "in")->schema, 0),
      ==, "size");
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  itn_test_add_wiring_types ();
  g_test_add_func ("/analysis/flows", test_flows);
  g_test_add_func ("/analysis/inside-a-loop", test_inside_a_loop);
  g_test_add_func ("/analysis/order-and-sockets", test_order_and_sockets);
  g_test_add_func ("/analysis/assignments", test_assignments);
  g_test_add_func ("/analysis/wrong-assignments", test_wrong_assignments);
  g_test_add_func ("/analysis/inner-parameters", test_inner_parameters);
  g_test_add_func ("/analysis/long-chain", test_long_chain);
  return g_test_run ();
}
