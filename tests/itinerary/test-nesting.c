/* Collapsing, expanding, linking and embedding, and what each refuses. */
#include "itinerary/edits.h"
#include "itinerary/nesting.h"
#include "itinerary/wiring.h"
#include "support/documents.h"
#include "support/files.h"

#define NODE(label) itn_itinerary_find_node (itinerary, label)

static void
test_collapse_and_expand (void)
{
  g_autoptr (ItnItinerary) itinerary = itn_test_document (
      "Train rows; Test rows; L logistic-regression target=y table<Train.table; P predict "
      "model<L.model table<Test.table;"
      "F filter keep=true table<P.table; A sink in<F.table; B sink in<F.rejected");
  g_autoptr (GPtrArray) nodes = itn_test_select (itinerary, "L,P,F");
  g_autoptr (GPtrArray) back = NULL;
  ItnNode *nested;

  itn_edit_move_node (itinerary, NODE ("L"), 200, -200);
  itn_edit_set_wire_name (
      itinerary, itn_itinerary_find_wire (itinerary, NODE ("A"), ITN_SIDE_INPUT, "in"), "kept");
  itn_edit_add_note (itinerary, "Why", 0, -500, 100, 100);
  nested = itn_edit_collapse (itinerary, nodes, itn_itinerary_get_notes (itinerary), NULL);
  itn_edit_set_label (itinerary, nested, "F", NULL);
  itn_assert_wires (itinerary,
                    "Train.table>F.table Test.table>F.Test table F.kept>A.in:kept F.rejected>B.in");
  g_assert_cmpuint (itn_itinerary_get_notes (itn_node_get_embedded (nested))->len, ==, 1);
  back = itn_edit_expand (itinerary, nested, NULL);
  g_assert_cmpuint (back->len, ==, 3);
  itn_assert_wires (itinerary, "Train.table>L.table Test.table>P.table F.table>A.in:kept "
                               "F.rejected>B.in L.model>P.model P.table>F.table");
  g_assert_cmpuint (itn_itinerary_get_notes (itinerary)->len, ==, 1);
}

#define MANY "R rows; W windows table<R.table;"

static void
test_collapse_refusals (void)
{
  static const char *const cases[][3] = {
    { "R rows; A change table<R.table; B change table<A.table", "R,B", "A lies between" },
    { "I inlet", "I", "Select the modules" },
    { "A change table<Gone.table", "A", "is not there" },
    { MANY "S write-csv path=a.csv table<W.table", "S", "S would see them all together" },
    { MANY "C combine-tables table<W.table", "C", "C would see them all together" },
    { MANY "O rows; Q queue in1<W.table in2<O.table", "Q", "Q would see them all together" },
    { MANY "A change table<W.table; O rows; V table-view table<O.table", "A,O,V",
      "V would run once" },
    { MANY "A change table<W.table; N numbers; B copy in<N.out", "A,B", "not be equally many" },
    { "E rows endless=true; A change table<E.table; R rows; S write-csv path=a.csv table<R.table",
      "A,S", "would change what S does" },
    { MANY "A change table<W.table; V table-view table<A.table", "A,V", NULL },
    { MANY "S write-csv path=a.csv table<W.table", "W,S", NULL },
    { MANY "S share in<W.table; A change table<S.out1; B change table<S.out2", "A,B", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (ItnItinerary) itinerary = itn_test_document (cases[i][0]);
      g_autoptr (GPtrArray) nodes = itn_test_select (itinerary, cases[i][1]);
      g_autoptr (GError) error = NULL;

      itn_edit_collapse (itinerary, nodes, NULL, &error);
      itn_assert_contains (error != NULL ? error->message : "done",
                           cases[i][2] ? cases[i][2] : "done");
      g_assert_cmpint (itn_itinerary_is_modified (itinerary), ==, cases[i][2] == NULL);
    }
}

static void
test_expand_refusals (void)
{
  static const char *const cases[][2] = {
    { "N change", "not a nested itinerary" },
    { "N nested path=gone.itn", "Cannot read" },
    { "W words; N nested I<W.text { I inlet parameter=p; W words text=${p}; }",
      "sets the parameter \"p\"" },
    { MANY "N nested I<W.table { I inlet; C combine-tables table<I.out; }",
      "C would see them all together" },
    { MANY "N nested I<W.table { I inlet; R rows; }", "runs once for each value" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (ItnItinerary) itinerary = itn_test_document (cases[i][0]);
      g_autoptr (GError) error = NULL;

      g_assert_null (itn_edit_expand (itinerary, NODE ("N"), &error));
      itn_assert_contains (error->message, cases[i][1]);
      g_assert_false (itn_itinerary_is_modified (itinerary));
    }
}

static void
test_expand_parameters (void)
{
  g_autoptr (ItnItinerary) itinerary = itn_test_document (
      "parameter a=1; parameter s=4; N nested path=sub/part.itn 'parameters=a: ${a}0, s: ${s}'");
  g_autoptr (GPtrArray) nodes = NULL;
  g_autoptr (GError) error = NULL;

  itn_test_write_sketch ("sub/part.itn",
                         "parameter a=2; parameter b=${a}1; parameter s=5; parameter f=f.csv; W "
                         "words text=${a}${b}${s}; R rows path=${f}");
  nodes = itn_edit_expand (itinerary, NODE ("N"), &error);
  g_assert_no_error (error);
  g_assert_cmpuint (nodes->len, ==, 2);
  itn_assert_parameters (itinerary, "a=1 s=4 a_2=${a}0 b=${a_2}1 f=sub/f.csv");
  g_assert_cmpstr (itn_node_get_text (NODE ("W"), "text"), ==, "${a_2}${b}${s}");
}

static void
test_link_and_embed (void)
{
  g_autoptr (ItnItinerary) itinerary =
      itn_test_document ("parameter 'a=x, y'; N nested { W words text=${a}; R rows path=r.csv; }");
  g_autofree char *path = itn_test_path ("sub/part.itn");
  g_autofree char *linked = NULL;
  g_autofree char *xml = NULL;
  g_autoptr (ItnAnalysis) analysis = NULL;
  g_autoptr (GError) error = NULL;

  itn_edit_link_embedded (itinerary, NODE ("N"), path, &error);
  g_assert_no_error (error);
  linked = itn_node_dup_linked_path (NODE ("N"));
  g_assert_cmpstr (linked, ==, path);
  xml = itn_test_read (path);
  itn_assert_contains (xml, ">../r.csv<");
  analysis = itn_analysis_new (itinerary, NULL, NULL, NULL);
  g_assert_cmpuint (analysis->problems->len, ==, 0);
  g_assert_cmpstr (itn_settings_get_text (itn_test_find_vertex (analysis, "N/W")->settings, 0), ==,
                   "x, y");
  g_assert_true (itn_edit_embed_linked (itinerary, NODE ("N"), NULL));
  g_assert_cmpstr (
      itn_node_get_text (itn_itinerary_find_node (itn_node_get_embedded (NODE ("N")), "R"), "path"),
      ==, "r.csv");
  g_assert_null (itn_node_dup_linked_path (NODE ("N")));
}

static void
test_contains_itself (void)
{
  g_autoptr (ItnItinerary) itinerary =
      itn_test_document ("N nested { R rows; }; L nested path=part.itn");
  g_autofree char *own = itn_test_write ("main.itn", "<itinerary/>");
  g_autofree char *part = itn_test_write ("part.itn", "<itinerary/>");
  g_autofree char *around = itn_test_path ("around.itn");
  g_autofree char *kept = NULL;
  g_autoptr (GError) error = NULL;

  itn_test_write_sketch ("around.itn", "N nested { M nested path=./main.itn; }");
  g_assert_null (itn_edit_add_file (itinerary, own, 0, 0, NULL));
  g_assert_null (itn_edit_add_file (itn_node_get_embedded (NODE ("N")), around, 0, 0, &error));
  itn_assert_contains (error->message, "main.itn would contain itself");
  g_assert_false (itn_itinerary_can_link (itinerary, around, NULL));
  g_assert_true (itn_itinerary_can_link (itinerary, part, NULL));
  g_assert_false (itn_edit_link_embedded (itinerary, NODE ("N"), own, NULL));
  g_assert_false (itn_edit_link_embedded (itinerary, NODE ("N"), part, NULL));
  g_assert_false (itn_itinerary_save (itinerary, part, NULL));
  kept = itn_test_read (part);
  g_assert_cmpstr (kept, ==, "<itinerary/>");
  g_assert_false (itn_itinerary_is_modified (itinerary));
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  itn_test_add_wiring_types ();
  g_test_add_func ("/nesting/collapse-and-expand", test_collapse_and_expand);
  g_test_add_func ("/nesting/collapse-refusals", test_collapse_refusals);
  g_test_add_func ("/nesting/expand-refusals", test_expand_refusals);
  g_test_add_func ("/nesting/expand-parameters", test_expand_parameters);
  g_test_add_func ("/nesting/link-and-embed", test_link_and_embed);
  g_test_add_func ("/nesting/contains-itself", test_contains_itself);
  return g_test_run ();
}
