/* Automatic layout. */
#include "itinerary/arrange.h"
#include "itinerary/edits.h"
#include "support/documents.h"
#include "support/files.h"

#include <math.h>

#define NODE(label) itn_itinerary_find_node (itinerary, label)
#define X(label) locate (NODE (label)).x
#define Y(label) locate (NODE (label)).y

typedef struct
{
  double x, y;
} Place;

static Place
locate (ItnNode *node)
{
  Place place;

  itn_node_get_position (node, &place.x, &place.y);
  return place;
}

/* No labels overlap, and every wire runs to the right. */
static void
assert_tidy (ItnItinerary *itinerary)
{
  GPtrArray *nodes = itn_itinerary_get_nodes (itinerary),
            *wires = itn_itinerary_get_wires (itinerary);

  for (guint i = 0; i < nodes->len; i++)
    for (guint j = 0; j < i; j++)
      {
        Place a = locate (nodes->pdata[i]), b = locate (nodes->pdata[j]);

        g_assert_true (fabs (a.x - b.x) >= 120 || fabs (a.y - b.y) >= 130);
      }
  for (guint i = 0; i < wires->len; i++)
    g_assert_cmpfloat (locate (itn_wire_get_node (wires->pdata[i], ITN_SIDE_OUTPUT)).x, <,
                       locate (itn_wire_get_node (wires->pdata[i], ITN_SIDE_INPUT)).x);
}

static void
test_forks_and_chains (void)
{
  g_autoptr (ItnItinerary) itinerary =
      itn_test_document ("B2 change table<B1.table; A2 change table<A1.table; B1 change "
                         "table<S.out2; A1 change table<S.out1;"
                         "R rows; S share in<R.table; P pair left<A2.table right<B2.table; Late "
                         "rows; End pair left<P.table right<Late.table; Apart rows");

  assert_tidy (itinerary);
  g_assert_true (Y ("R") == Y ("S") && Y ("A1") == Y ("A2") && Y ("B1") == Y ("B2"));
  g_assert_cmpfloat (Y ("A1"), <, Y ("B1"));
  g_assert_cmpfloat (Y ("S"), ==, (Y ("A1") + Y ("B1")) / 2);
  g_assert_cmpfloat (X ("Late"), ==, X ("P"));
  g_assert_cmpfloat (Y ("Apart"), >, MAX (Y ("B1"), Y ("Late")));
  itn_edit_arrange (itinerary, NULL);
  g_assert_false (itn_itinerary_is_modified (itinerary));
}

static void
test_crossings (void)
{
  g_autoptr (ItnItinerary) itinerary =
      itn_test_document ("C rows; A rows; B rows; S share in<B.table; Q pair left<S.out2 "
                         "right<C.table; P pair left<A.table right<S.out1");

  g_assert_true (Y ("A") < Y ("S") && Y ("S") < Y ("C") && Y ("P") < Y ("Q"));
}

static void
test_long_wire (void)
{
  g_autoptr (ItnItinerary) itinerary =
      itn_test_document ("R rows; S share in<R.table; A change table<S.out1; B change "
                         "table<A.table; P pair left<B.table right<S.out2");

  g_assert_cmpfloat (Y ("A"), ==, Y ("B"));
  g_assert_cmpfloat (MIN (Y ("S"), Y ("P")), >=, Y ("A") + 90);
}

static void
test_obstacles (void)
{
  g_autoptr (ItnItinerary) itinerary =
      itn_test_document ("R rows; A change table<R.table; Fixed rows");
  g_autoptr (GPtrArray) chain = itn_test_select (itinerary, "R,A");

  itn_edit_move_node (itinerary, NODE ("R"), 0, 0);
  itn_edit_move_node (itinerary, NODE ("A"), 10, 10);
  itn_edit_move_node (itinerary, NODE ("Fixed"), 0, 300);
  itn_edit_add_note (itinerary, "In the way", 150, -20, 100, 220);
  itn_edit_arrange (itinerary, chain);
  assert_tidy (itinerary);
  g_assert_true (X ("R") == 0 && Y ("A") == Y ("R") && Y ("A") > 240 && Y ("Fixed") == 300);
  itn_edit_undo (itinerary);
  g_assert_true (Y ("R") == 0 && Y ("A") == 10);
}

static void
test_links_to_itself (void)
{
  g_autofree char *path = itn_test_path ("self.itn");
  g_autoptr (ItnItinerary) itinerary = NULL;

  itn_test_write_sketch ("self.itn", "N nested path=self.itn; Q queue in1<N.a in2<N.b");
  itinerary = itn_itinerary_load (path, NULL);
  assert_tidy (itinerary);
}

static void
test_thousand_modules (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) xml = g_string_new ("<itinerary>");
  g_autoptr (ItnItinerary) itinerary = NULL;

  for (int i = 0; i < 1000; i++)
    {
      g_string_append_printf (xml, "<module label='%d' type='unknown'/>", i);
      for (int port = i > 0 ? g_rand_int_range (random, 0, 3) : 0; port > 0; port--)
        g_string_append_printf (xml, "<wire from='%d' output='%d.%d' to='%d' input='%d'/>",
                                g_rand_int_range (random, MAX (0, i - 100), i), i, port, i, port);
    }
  itinerary = itn_itinerary_parse (g_string_append (xml, "</itinerary>")->str, NULL, NULL);
  assert_tidy (itinerary);
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  itn_test_add_wiring_types ();
  g_test_add_func ("/arrange/forks-and-chains", test_forks_and_chains);
  g_test_add_func ("/arrange/crossings", test_crossings);
  g_test_add_func ("/arrange/long-wire", test_long_wire);
  g_test_add_func ("/arrange/obstacles", test_obstacles);
  g_test_add_func ("/arrange/thousand-modules", test_thousand_modules);
  g_test_add_func ("/arrange/links-to-itself", test_links_to_itself);
  return g_test_run ();
}
