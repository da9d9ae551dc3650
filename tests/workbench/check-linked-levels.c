/* A linked level is checked with what the module through which it was entered gives it. */
#include "itinerary/edits.h"
#include "itinerary/upstream.h"
#include "support/files.h"
#include "workbench/editors/scope.h"
#include "workbench/session.h"

#define ITINERARY(body) "<itinerary format='1'>" body "</itinerary>"
#define READ(label, path)                                                                          \
  "<module label='" label "' type='read-csv'><property name='path'>" path "</property></module>"
#define LINK(label, path, passed)                                                                  \
  "<module label='" label "' type='nested'><property name='path'>" path "</property>"              \
  "<property name='parameters'>" passed "</property></module>"
#define FEED(from, output, to) "<wire from='" from "' output='" output "' to='" to "' input='In'/>"
#define INLET "<module label='In' type='inlet'/>"

static const char inner[] = ITINERARY (
    "<parameter name='least'/>" INLET
    "<module label='Keep' type='filter'><property name='keep'>price > ${least}</property></module>"
    "<wire from='In' output='out' to='Keep' input='table'/>");
static const char middle[] =
    ITINERARY (INLET LINK ("Deep", "inner.itn", "least: 9") FEED ("In", "out", "Deep"));
static const char *const outer[] = {
  "<itinerary format='1'>",
  READ ("Prices", "prices.csv"),
  READ ("Sizes", "sizes.csv"),
  READ ("Again", "prices.csv"),
  READ ("Faulty", "missing.csv"),
  LINK ("By price", "inner.itn", "least: 3"),
  LINK ("By size", "inner.itn", "least: 7"),
  "<module label='Box' type='nested'><itinerary>" INLET,
  LINK ("Middle", "middle.itn", ""),
  FEED ("In", "out", "Middle"),
  "</itinerary></module>",
  FEED ("Prices", "table", "By price"),
  FEED ("Sizes", "table", "By size"),
  FEED ("Again", "table", "Box"),
  "</itinerary>",
  NULL,
};

static ItnSession *
open_session (void)
{
  g_autofree char *xml = g_strjoinv ("\n", (char **) outer);
  g_autofree char *path = itn_test_write ("outer.itn", xml);
  g_autoptr (GError) error = NULL;
  g_autoptr (ItnItinerary) itinerary = NULL;

  g_free (itn_test_write ("prices.csv", "price\n4\n"));
  g_free (itn_test_write ("sizes.csv", "size\n8\n"));
  g_free (itn_test_write ("inner.itn", inner));
  g_free (itn_test_write ("middle.itn", middle));
  itinerary = itn_itinerary_load (path, &error);
  g_assert_no_error (error);
  return itn_session_new (itinerary);
}

static ItnItinerary *
get_level (ItnSession *session)
{
  return itn_scene_get_itinerary (itn_session_get_scene (session));
}

static ItnNode *
find (ItnSession *session, const char *label)
{
  return itn_itinerary_find_node (get_level (session), label);
}

static void
enter (ItnSession *session, const char *label)
{
  g_assert_true (itn_session_enter (session, find (session, label), NULL));
}

static GPtrArray *
wait_for_problems (ItnSession *session)
{
  ItnChecker *checker = itn_session_get_checker (session);
  ItnAnalysis *before = itn_checker_get_analysis (checker);

  while (itn_checker_get_analysis (checker) == before)
    g_main_context_iteration (NULL, TRUE);
  return itn_checker_get_problems (checker);
}

/* As a wire and an editor see it. */
static void
assert_given (ItnSession *session, const char *column, const char *least)
{
  ItnChecker *checker = itn_session_get_checker (session);
  g_autoptr (ItnEditorScope) scope = itn_editor_scope_new (get_level (session), checker);
  const ItnPortColumns *columns =
      itn_editor_scope_get_columns (scope, find (session, "Keep"), "table");
  g_autofree char *value = itn_parameters_expand (itn_editor_scope_get_parameters (scope),
                                                  "${least}", ITN_PROPERTY_TEXT, "/", NULL);

  g_assert_nonnull (columns);
  g_assert_true (columns ==
                 itn_checker_get_columns (checker, find (session, "In"), ITN_SIDE_OUTPUT, "out"));
  g_assert_cmpstr (itn_schema_get_name (columns->schema, 0), ==, column);
  g_assert_cmpstr (value, ==, least);
}

/* Run marks, last values and Run to Here go by this. */
static void
assert_stands_for (ItnSession *session, const char *path)
{
  g_autoptr (ItnAnalysis) analysis =
      itn_analysis_new (itn_session_get_itinerary (session), NULL, NULL, NULL);

  g_assert_cmpstr (itn_analysis_find_vertex (analysis, find (session, "Keep"))->path, ==, path);
}

static void
close_session (ItnSession *session)
{
  itn_session_close (session);
  /* A check that is under way holds its checker until the main loop has heard from it. */
  while (g_main_context_iteration (NULL, FALSE))
    continue;
}

static void
test_two_modules (void)
{
  g_autoptr (ItnSession) session = open_session ();
  GPtrArray *problems;
  const ItnProblem *problem;

  wait_for_problems (session);
  enter (session, "By price");
  g_assert_cmpuint (wait_for_problems (session)->len, ==, 0);
  assert_given (session, "price", "3");
  assert_stands_for (session, "By price/Keep");

  itn_session_leave (session, 0);
  enter (session, "By size");
  problems = wait_for_problems (session);
  assert_given (session, "size", "7");
  assert_stands_for (session, "By size/Keep");
  g_assert_cmpuint (problems->len, ==, 1);
  problem = problems->pdata[0];
  g_assert_cmpuint (problem->inner_id, ==, itn_node_get_id (find (session, "Keep")));
  g_assert_cmpstr (problem->property, ==, "keep");
  itn_assert_contains (problem->message, "price");

  /* An edit counts before it is saved. */
  itn_edit_set_text (get_level (session), find (session, "Keep"), "keep", "size > ${least}");
  g_assert_cmpuint (wait_for_problems (session)->len, ==, 0);
  close_session (session);
}

static void
test_deep (void)
{
  g_autoptr (ItnSession) session = open_session ();

  wait_for_problems (session);
  enter (session, "Box");
  enter (session, "Middle");
  g_assert_cmpuint (wait_for_problems (session)->len, ==, 0);
  enter (session, "Deep");
  g_assert_cmpuint (wait_for_problems (session)->len, ==, 0);
  assert_given (session, "price", "9");
  assert_stands_for (session, "Box/Middle/Deep/Keep");

  itn_edit_set_text (itn_session_get_itinerary_at (session, 2), itn_session_get_host (session, 3),
                     "parameters", "least: 11");
  wait_for_problems (session);
  assert_given (session, "price", "11");
  close_session (session);
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  g_test_add_func ("/linked-levels/two-modules", test_two_modules);
  g_test_add_func ("/linked-levels/deep", test_deep);
  return g_test_run ();
}
