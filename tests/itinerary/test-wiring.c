/* Junctions, branches, splices, dropped files, and annotations. */
#include "itinerary/edits.h"
#include "itinerary/wiring.h"
#include "support/documents.h"
#include "support/files.h"

#define NODE(label) itn_itinerary_find_node (itinerary, label)
#define WIRE(index) itn_itinerary_get_wires (itinerary)->pdata[index]

static void
test_branch (void)
{
  g_autoptr (ItnItinerary) itinerary =
      itn_test_document ("R rows; A change table<R.table; B change; C change; D change; J judge");
  g_autoptr (GError) error = NULL;

  itn_edit_set_wire_name (itinerary, WIRE (0), " raw ");
  g_assert_nonnull (itn_edit_branch (itinerary, NODE ("R"), "table", NODE ("B"), "table", NULL));
  g_assert_nonnull (itn_edit_branch (itinerary, NODE ("R"), "table", NODE ("C"), "table", NULL));
  g_assert_nonnull (itn_edit_branch (itinerary, NODE ("Share"), "out1", NODE ("D"), "table", NULL));
  itn_assert_wires (itinerary, "Share.out1>A.table:raw R.table>Share.in Share.out2>B.table "
                               "Share.out3>C.table Share.out4>D.table");
  g_assert_null (
      itn_edit_branch (itinerary, NODE ("R"), "table", NODE ("J"), "classifier", &error));
  itn_assert_contains (error->message, "takes the type classifier");
  for (int i = 0; i < 3; i++)
    itn_edit_undo (itinerary);
  itn_assert_wires (itinerary, "R.table>A.table:raw");
  itn_edit_add_junction (itinerary, ITN_ROLE_QUEUE, NODE ("R"), "table", 0, 0);
  itn_assert_wires (itinerary, "Queue.out>A.table:raw R.table>Queue.in1");
}

static void
test_splice (void)
{
  g_autoptr (ItnItinerary) itinerary =
      itn_test_document ("R rows; A change table<R.table; P predict; L logistic-regression; Up "
                         "pair; S sink in<A.table");
  const ItnModuleType *predict = itn_registry_find_module ("predict");
  g_autoptr (GError) error = NULL;

  g_assert_cmpstr (itn_module_type_find_input (predict, &itn_classifier_type), ==, "model");
  g_assert_cmpstr (itn_module_type_find_input (itn_registry_find_module ("pair"), &itn_text_type),
                   ==, "right");
  g_assert_null (itn_module_type_find_output (predict, &itn_text_type));
  g_assert_true (itn_itinerary_can_splice (itinerary, predict, NULL, WIRE (0)));
  g_assert_false (
      itn_itinerary_can_splice (itinerary, itn_registry_find_module ("rows"), NULL, WIRE (0)));
  g_assert_false (itn_edit_splice (itinerary, NODE ("L"), WIRE (0), &error));
  g_assert_cmpstr (error->message, ==, "L has no free output that gives the type table.");
  g_assert_true (itn_edit_splice (itinerary, NODE ("P"), WIRE (0), NULL));
  itn_assert_wires (itinerary, "P.table>A.table A.table>S.in R.table>P.table");
}

static void
test_no_cycle (void)
{
  g_autoptr (ItnItinerary) itinerary =
      itn_test_document ("R rows; A change table<R.table; Q queue in1<A.table");

  g_assert_false (itn_itinerary_can_splice (itinerary, NULL, NODE ("Q"), WIRE (0)));
  itn_edit_disconnect (itinerary, WIRE (0));
  g_assert_false (
      itn_itinerary_can_branch (itinerary, NODE ("A"), "table", NODE ("A"), "table", NULL));
}

static void
test_files (void)
{
  static const char *const cases[][3] = {
    { "in/${a}.b.CSV", "read-csv", "in/$${a}.b.CSV" }, { "a.tsv", "read-csv", "a.tsv" },
    { "a.itntable", "read-table", "a.itntable" },      { "a.itnmodel", "load-model", "a.itnmodel" },
    { "a.itnview", "saved-view", "a.itnview" },        { "part.itn", "nested", "part.itn" },
  };
  g_autoptr (ItnItinerary) itinerary = itn_test_document ("R rows");
  g_autoptr (GError) error = NULL;

  itn_test_write_sketch ("part.itn", "R rows");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = itn_test_path (cases[i][0]);
      ItnNode *node = itn_edit_add_file (itinerary, path, 0, 0, &error);

      g_assert_no_error (error);
      g_assert_cmpstr (itn_node_get_type_name (node), ==, cases[i][1]);
      g_assert_cmpstr (itn_node_get_text (node, "path"), ==, cases[i][2]);
    }
  g_assert_nonnull (NODE ("${a}.b"));
  g_assert_null (itn_edit_add_file (itinerary, "/a.png", 0, 0, &error));
  itn_assert_contains (error->message, "names no format that can be read");
}

static void
count_alterations (ItnItinerary *itinerary, gboolean alters_result, guint counts[2])
{
  counts[alters_result]++;
}

static void
test_annotations (void)
{
  g_autoptr (ItnItinerary) itinerary =
      itn_itinerary_parse ("<itinerary description='A test.'><note>\n  One\n   two\n</note><note/>"
                           "<wire from='A' output='a' to='B' input='b' name='x'/></itinerary>",
                           NULL, NULL);
  guint counts[2] = { 0 };

  g_signal_connect (itinerary, "changed", G_CALLBACK (count_alterations), counts);
  itn_edit_add_note (itinerary, " <b>&", 1.5, -2, 0, 1e9);
  itn_edit_set_wire_name (itinerary, WIRE (0), "\"y\"");
  g_assert_true (counts[FALSE] == 2 && counts[TRUE] == 0);
  itn_assert_xml (itinerary,
                  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                  "<itinerary format=\"1\" description=\"A test.\">\n"
                  "  <wire from=\"A\" output=\"a\" to=\"B\" input=\"b\" name=\"&quot;y&quot;\"/>\n"
                  "  <note x=\"0\" y=\"0\" width=\"240\" height=\"80\">One\n two</note>\n"
                  "  <note x=\"0\" y=\"100\" width=\"240\" height=\"80\"/>\n"
                  "  <note x=\"1.5\" y=\"-2\" width=\"20\" height=\"10000\" "
                  "xml:space=\"preserve\"> &lt;b&gt;&amp;</note>\n"
                  "</itinerary>\n");
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  itn_test_add_wiring_types ();
  g_test_add_func ("/wiring/branch", test_branch);
  g_test_add_func ("/wiring/splice", test_splice);
  g_test_add_func ("/wiring/no-cycle", test_no_cycle);
  g_test_add_func ("/wiring/files", test_files);
  g_test_add_func ("/wiring/annotations", test_annotations);
  return g_test_run ();
}
