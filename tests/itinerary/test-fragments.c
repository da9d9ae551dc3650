/* Copy and paste, and renaming parameters. */
#include "itinerary/edits.h"
#include "itinerary/fragment.h"
#include "support/documents.h"
#include "support/files.h"

#define NODE(label) itn_itinerary_find_node (itinerary, label)
#define TEXT(label, property) itn_node_get_text (NODE (label), property)
#define INNER(label) itn_node_get_embedded (NODE (label))

static void
paste (ItnItinerary *source, const char *labels, ItnItinerary *target)
{
  g_autoptr (GPtrArray) nodes = itn_test_select (source, labels);
  g_autofree char *xml = itn_fragment_copy (source, nodes, itn_itinerary_get_notes (source));
  g_autoptr (GError) error = NULL;

  itn_edit_paste (target, xml, NULL, NULL, NULL, NULL, &error);
  g_assert_no_error (error);
}

static void
test_duplicate (void)
{
  g_autoptr (ItnItinerary) itinerary = itn_test_document (
      "parameter c=x; R rows path=../a.csv; A change column=${c} table<R.table; S sink in<A.table");
  double x, first_x;

  itn_edit_set_wire_name (itinerary, itn_itinerary_get_wires (itinerary)->pdata[0], "raw");
  itn_edit_add_note (itinerary, "Note", 0, 0, 100, 100);
  paste (itinerary, "A,R", itinerary);
  paste (itinerary, "R", itinerary);
  itn_assert_wires (itinerary, "R.table>A.table:raw A.table>S.in R 2.table>A 2.table:raw");
  itn_assert_parameters (itinerary, "c=x");
  g_assert_cmpstr (TEXT ("R 3", "path"), ==, "../a.csv");
  g_assert_cmpuint (itn_itinerary_get_notes (itinerary)->len, ==, 4);
  itn_node_get_position (NODE ("R"), &first_x, NULL);
  itn_node_get_position (NODE ("R 3"), &x, NULL);
  g_assert_cmpfloat (x, ==, first_x + 80);
}

static void
test_other_folder (void)
{
  g_autoptr (ItnItinerary) source =
      itn_test_document ("parameter unused=1; parameter base=b; parameter file=${base}.csv; "
                         "parameter c=x; parameter same=s;"
                         "R rows path=a.csv; P rows path=${file}; In rows path='sub &/i.csv'; W "
                         "words 'text=${c} $${c} ${same}'");
  g_autofree char *path = itn_test_path ("sub &/other.itn");
  g_autofree char *file = itn_test_path ("a.csv");
  g_autofree char *base = itn_test_path ("b");
  g_autofree char *expected = g_strdup_printf ("c=y same=s base=%s file=${base}.csv c_2=x", base);
  g_autoptr (ItnItinerary) itinerary =
      itn_itinerary_parse ("<itinerary><parameter name='c' default='y'/><parameter name='same' "
                           "default='s'/></itinerary>",
                           path, NULL);

  paste (source, "R,P,In,W", itinerary);
  g_assert_cmpstr (TEXT ("R", "path"), ==, file);
  g_assert_cmpstr (TEXT ("In", "path"), ==, "i.csv");
  g_assert_cmpstr (TEXT ("W", "text"), ==, "${c_2} $${c} ${same}");
  itn_assert_parameters (itinerary, expected);
  paste (itinerary, "In", source);
  g_assert_cmpstr (itn_node_get_text (itn_itinerary_find_node (source, "In 2"), "path"), ==,
                   "sub &/i.csv");
}

static void
test_out_of_nested (void)
{
  g_autoptr (ItnItinerary) itinerary = itn_test_document (
      "parameter a=1; parameter b=2; N nested 'parameters=a: ${a}0' { W words text=${a}${b}; }");

  paste (INNER ("N"), "W", INNER ("N"));
  itn_assert_parameters (INNER ("N"), "");
  paste (INNER ("N"), "W", itinerary);
  itn_assert_parameters (itinerary, "a=1 b=2 a_2=10");
  g_assert_cmpstr (TEXT ("W", "text"), ==, "${a_2}${b}");
}

static void
test_bad_text (void)
{
  static const char *const cases[][2] = {
    { "", "holds no modules" },
    { "a,b\n1,\xff", "holds no modules" },
    { "<html/>", "holds no modules" },
    { "<itinerary/>", "holds no modules" },
    { "<itinerary><module", "cannot be pasted: line 1: This is not well-formed" },
    { "<!DOCTYPE a [<!ENTITY b 'c'>]><itinerary/>", "cannot have a DOCTYPE" },
    { "<itinerary format='2'/>", "newer Itinera" },
    { "<itinerary><module label='N' type='nested'><property "
      "name='path'>main.itn</property></module></itinerary>",
      "main.itn would contain itself" },
  };
  g_autoptr (ItnItinerary) itinerary = itn_test_document ("R rows");
  g_autoptr (GPtrArray) nodes = NULL;
  double x = 5, y = 6;

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_false (itn_edit_paste (itinerary, cases[i][0], NULL, NULL, NULL, NULL, &error));
      itn_assert_contains (error->message, cases[i][1]);
      g_assert_false (itn_itinerary_is_modified (itinerary));
    }
  /* A wire cannot take hold of a module that is already here. */
  g_assert_true (itn_edit_paste (itinerary,
                                 "<itinerary><module label='S' type='sink'/><wire from='R' "
                                 "output='table' to='S' input='in'/></itinerary>",
                                 &x, &y, &nodes, NULL, NULL));
  itn_assert_wires (itinerary, "");
  itn_node_get_position (nodes->pdata[0], &x, &y);
  g_assert_true (x == 5 && y == 6);
}

static void
test_rename (void)
{
  g_autoptr (ItnItinerary) itinerary =
      itn_test_document ("parameter a=1; parameter b=${a}; W words 'text=${a} $${a} ${ab}';"
                         "Sees nested { parameter own=2; W words text=${a}; };"
                         "Hides nested 'parameters=a: ${a}' { parameter a=3; I inlet parameter=a; "
                         "W words text=${a}; }");
  static const char *const refused[] = { "", "b", "own", "x}" };

  for (guint i = 0; i < G_N_ELEMENTS (refused); i++)
    g_assert_false (itn_edit_rename_parameter (itinerary, "a", refused[i], NULL));
  g_assert_true (itn_edit_rename_parameter (itinerary, "a", "z", NULL));
  itn_assert_parameters (itinerary, "z=1 b=${z}");
  g_assert_cmpstr (TEXT ("W", "text"), ==, "${z} $${a} ${ab}");
  g_assert_cmpstr (itn_node_get_text (itn_itinerary_find_node (INNER ("Sees"), "W"), "text"), ==,
                   "${z}");
  g_assert_cmpstr (itn_node_get_text (itn_itinerary_find_node (INNER ("Hides"), "W"), "text"), ==,
                   "${a}");
  g_assert_true (itn_edit_rename_parameter (INNER ("Hides"), "a", "y", NULL));
  g_assert_cmpstr (TEXT ("Hides", "parameters"), ==, "y: ${z}");
  g_assert_cmpstr (itn_node_get_text (itn_itinerary_find_node (INNER ("Hides"), "I"), "parameter"),
                   ==, "y");
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  itn_test_add_wiring_types ();
  g_test_add_func ("/fragments/duplicate", test_duplicate);
  g_test_add_func ("/fragments/other-folder", test_other_folder);
  g_test_add_func ("/fragments/out-of-nested", test_out_of_nested);
  g_test_add_func ("/fragments/bad-text", test_bad_text);
  g_test_add_func ("/fragments/rename", test_rename);
  return g_test_run ();
}
