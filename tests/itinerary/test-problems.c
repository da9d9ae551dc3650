/* Every kind of problem, each alone: one fault gives one message. */
#include "itinerary/columns.h"
#include "support/documents.h"
#include "support/files.h"

#define STREAM "S rows endless=true;"

static const char *const cases[][2] = {
  { "A wordz;", "A: There is no module type \"wordz\". Did you mean \"words\"?" },
  { "A words txt=1;", "A: The type \"words\" has no property \"txt\". Did you mean \"text\"?" },
  { "A rows endless=perhaps;", "A: Endless: " },
  { "A words text=${nobody};", "\"nobody\"" },
  { "A change;", "A: The input \"table\" needs a wire." },
  { "A queue;", "A: At least one input needs a wire." },
  { "A share;", "A: The input \"in\" needs a wire." },
  { "A change table<Gone.table;",
    "The wire from Gone (table) to A (table): There is no module labelled \"Gone\"." },
  { "R rows; A change table<R.rows;", "R has no output \"rows\"." },
  { "W words; A change table<W.text;", "W gives the type text" },
  { "R rows; W words; Q queue in1<R.table in2<W.text;", "\"in2\" of Q takes the type table" },
  { "R rows; A sink in<R.table; B sink in<R.table;", "Use a Share" },
  { "R rows; S rows; A sink in<R.table in<S.table;", "Use a Queue" },
  { "A change table<B.table; B change table<A.table;", "cycle" },
  { "A copy in<A.out;", "cycle" },
  { "A inlet;", "A: An Inlet gets its value from outside" },
  { "parameter input=?; A rows path=${input}; B rows path=${input};", "--set input=VALUE" },
  { "parameter a=${b}; A words text=${a};", "The parameter \"a\": " },

  { "N nested;", "N: It holds no itinerary." },
  { "N nested path=good.itn { }", "N: It has both" },
  { "N nested path=absent.itn; A sink in<N.Out;", "N: Cannot read " },
  { "N nested path=.;", "is not an itinerary file" },
  { "N nested path=broken.itn;", "broken.itn:2: " },
  { "parameter p=good.itn; N nested path=${p};", "N: Linked file" },
  { "N nested path=self.itn;", "self.itn contains itself" },
  { "N nested path=ping.itn;", "N/Pong/E/Ping: " },
  { "N nested path=good.itn 'parameters=sise: 1';", "Did you mean \"size\"?" },
  { "N nested path=good.itn 'parameters=size: ${nobody}';", "\"nobody\"" },
  { "W words; N nested P<W.text { parameter size=1; P inlet parameter=sise; }",
    "N/P: The itinerary has no parameter \"sise\"" },
  { "parameter p=1; N nested path=uses-p.itn;", "N/W: " },
  { "N nested { parameter p=?; }", "N: The parameter \"p\" has no default." },
  { "W words; N nested P<W.text { parameter p=1; parameter q=${p}; P inlet parameter=p; }",
    "The default of \"q\"" },
  { "N nested { In inlet; A sink in<In.out; }", "N: The input \"In\" needs a wire." },
  { "N nested { Out outlet; }", "N/Out: The input \"in\" needs a wire." },
  { "R rows; N nested P<R.table { parameter p=1; P inlet parameter=p; }", "sets a parameter" },

  { STREAM "C change table<S.table; A sort table<C.table;",
    "A: The input \"table\" waits for a whole table" },
  { STREAM "N nested In<S.table { In inlet; A sort table<In.out; }",
    "N/A: The input \"table\" waits" },
  { STREAM "B share in<S.table; T total table<B.out1; A pair left<B.out2 right<T.table;",
    "A: The input \"right\" gets nothing until" },
  { STREAM "M numbers; A pair left<S.table right<M.out;",
    "A: The endless table on \"left\" would have to be kept" },
  { STREAM "R rows; Q queue ordered=true in1<S.table in2<R.table;",
    "Q: The input \"in1\" is endless" },
  { "M numbers; N nested In<M.out { In inlet;" STREAM "}", "N: Its inner run is endless" },

  { "R rows; B share in<R.table; A change column=sise table<B.out1;", "Did you mean \"size\"?" },
  { "R rows; N nested In<R.table { In inlet; Out outlet in<In.out; } A change column=x "
    "table<N.Out;",
    "A: Column: " },
  { "R rows; Q queue in1<R.table; N nested In<Q.out { In inlet; A change column=x table<In.out; }",
    "N/A: Column: " },
  { "R rows path=absent.csv; A change column=x table<R.table;", "R: No file." },
};

static const char *const sound[] = {
  "",
  "R rows; Out outlet in<R.table;",
  "R rows; S rows; Q queue in9<R.table in3<S.table;",
  "T teach; J judge classifier<T.model;",
  "parameter p=1; N nested { parameter p=?; W words text=${p}; }",
  "N nested { parameter p=1; P inlet parameter=p; }",
  "W words; N nested P<W.text { P inlet parameter=p; R rows path=${p}; A change column=x "
  "table<R.table; }",
  "A nested path=good.itn; B nested path=good.itn 'parameters=size: 2';",
  "R rows; T total table<R.table; S rows; Q queue in1<S.table in2<T.table; A change column=x "
  "table<Q.out;",
  STREAM "R rows; Q queue ordered=true in1<R.table in2<S.table;",
  STREAM "W windows table<S.table; A sort table<W.table;",
  STREAM "T teach; A pair left<S.table right<T.model;",
  "M numbers; N nested parallel=true In<M.out { In inlet;" STREAM "}",
};

static void
write_linked_files (void)
{
  itn_test_write_sketch ("good.itn", "parameter size=1;");
  itn_test_write_sketch ("uses-p.itn", "W words text=${p};");
  itn_test_write_sketch ("self.itn", "Again nested path=./self.itn; Out outlet in<Again.Out;");
  itn_test_write_sketch ("ping.itn", "Pong nested path=sub/pong.itn;");
  itn_test_write_sketch ("sub/pong.itn", "E nested { Ping nested path=../ping.itn; }");
  g_free (itn_test_write ("broken.itn", "<itinerary>\n<"));
}

static void
assert_problem (const char *sketch, const char *expected)
{
  g_autoptr (ItnAnalysis) analysis = itn_test_analyse (sketch);
  g_autoptr (ItnColumnMap) columns = itn_column_map_new (analysis);
  GPtrArray *problems = itn_column_map_get_problems (columns);
  g_autofree char *list = itn_test_list_problems (problems);

  if (problems->len != (expected != NULL))
    g_error ("%s gave:\n%s", sketch, list);
  if (expected != NULL)
    itn_assert_contains (list, expected);
}

static void
test_each_kind (void)
{
  write_linked_files ();
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_problem (cases[i][0], cases[i][1]);
  for (guint i = 0; i < G_N_ELEMENTS (sound); i++)
    assert_problem (sound[i], NULL);
}

static void
test_places (void)
{
  g_autofree char *path =
      itn_test_write ("a.itn", "<itinerary>\n"
                               "<module label='A' type='rows'>\n"
                               "<property name='endless'>2</property></module>\n"
                               "<module label='E' type='nested'><itinerary>\n"
                               "<module label='B' type='sink'/></itinerary></module>\n"
                               "<module label='L' type='nested'>\n"
                               "<property name='path'>b.itn</property></module>\n"
                               "<wire from='A' output='table' to='Gone' input='in'/></itinerary>");
  g_autofree char *linked =
      itn_test_write ("b.itn", "<itinerary>\n<module label='C' type='sink'/></itinerary>");
  g_autoptr (ItnItinerary) itinerary = itn_itinerary_load (path, NULL);
  g_autoptr (ItnAnalysis) analysis = itn_analysis_new (itinerary, NULL, NULL, NULL);
  ItnProblem **problems = (ItnProblem **) analysis->problems->pdata;
  ItnNode *embedding = itn_itinerary_find_node (itinerary, "E");
  const int lines[] = { 8, 3, 5, 6 };

  g_assert_cmpuint (analysis->problems->len, ==, G_N_ELEMENTS (lines));
  for (guint i = 0; i < G_N_ELEMENTS (lines); i++)
    g_assert_cmpint (problems[i]->line, ==, lines[i]);
  g_assert_cmpuint (problems[0]->wire_id, ==,
                    itn_wire_get_id (itn_itinerary_get_wires (itinerary)->pdata[0]));
  g_assert_cmpstr (problems[1]->property, ==, "endless");
  g_assert_cmpuint (problems[2]->node_id, ==, itn_node_get_id (embedding));
  g_assert_cmpuint (
      problems[2]->inner_id, ==,
      itn_node_get_id (itn_itinerary_find_node (itn_node_get_embedded (embedding), "B")));
  itn_assert_contains (problems[3]->message, "b.itn, line 2)");
}

/* level0.itn holds `entry`, and each later level holds `copies` links to the one before. */
static void
write_levels (int levels, int copies, const char *entry)
{
  itn_test_write_sketch ("level0.itn", entry);
  for (int level = 1; level < levels; level++)
    {
      g_autofree char *name = g_strdup_printf ("level%d.itn", level);
      g_autoptr (GString) sketch = g_string_new (NULL);

      for (int i = 0; i < copies; i++)
        g_string_append_printf (sketch, "N%d nested path=level%d.itn;", i, level - 1);
      itn_test_write_sketch (name, sketch->str);
    }
}

static void
test_limits (void)
{
  g_autoptr (GString) many = g_string_new (NULL);

  write_levels (ITN_MAX_NESTING + 1, 1, "");
  assert_problem ("N nested path=level31.itn;", NULL);
  assert_problem ("N nested path=level32.itn;", "at most 32 deep");

  for (int i = 0; i < 1000; i++)
    g_string_append_printf (many, "T%d teach;", i);
  write_levels (20, 10, many->str);
  assert_problem ("N nested path=level19.itn;", "at most 100000 modules");
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  itn_test_add_wiring_types ();
  g_test_add_func ("/problems/each-kind", test_each_kind);
  g_test_add_func ("/problems/places", test_places);
  g_test_add_func ("/problems/limits", test_limits);
  return g_test_run ();
}
