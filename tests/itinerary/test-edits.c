/* Edits, the ports that they give, and undo. */
#include "itinerary/edits.h"
#include "support/documents.h"
#include "support/files.h"

#define NODE(label) itn_itinerary_find_node (itinerary, label)

/* "name:type ...", with "?" after one that is optional. */
static void
assert_ports (ItnNode *node, ItnSide side, const char *expected)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (const ItnPort *port = itn_node_get_ports (node, side); port->name != NULL; port++)
    g_string_append_printf (list, "%s%s:%s%s", list->len > 0 ? " " : "", port->name,
                            port->type->name, port->optional && !port->grows ? "?" : "");
  g_assert_cmpstr (list->str, ==, expected);
}

static void
assert_refused (ItnItinerary *itinerary,
                const char *from,
                const char *output,
                const char *to,
                const char *input,
                const char *reason)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (itn_edit_connect (itinerary, NODE (from), output, NODE (to), input, &error));
  itn_assert_contains (error->message, reason);
}

static void
test_ports (void)
{
  g_autoptr (ItnItinerary) itinerary = itn_test_document (
      "T teach; Q queue in2<T.model in7<T.classifier; S share in<Q.out; Free queue;"
      "Back copy; J judge classifier<Back.out; Unknown new-type a<S.out1;"
      "N nested { B inlet; A inlet parameter=p; C change table<B.out; O outlet in<C.table; }");

  assert_ports (NODE ("Q"), ITN_SIDE_INPUT, "in1:model in2:model in7:model in8:model");
  assert_ports (NODE ("S"), ITN_SIDE_OUTPUT, "out1:model out2:model");
  assert_ports (NODE ("Free"), ITN_SIDE_INPUT, "in1:any");
  assert_ports (NODE ("Back"), ITN_SIDE_INPUT, "in:classifier");
  assert_ports (NODE ("Unknown"), ITN_SIDE_INPUT, "a:any");
  assert_ports (NODE ("N"), ITN_SIDE_INPUT, "B:table A:any?");
  assert_ports (NODE ("N"), ITN_SIDE_OUTPUT, "O:table");

  itn_edit_disconnect (itinerary,
                       itn_itinerary_find_wire (itinerary, NODE ("Q"), ITN_SIDE_INPUT, "in2"));
  assert_ports (NODE ("S"), ITN_SIDE_INPUT, "in:classifier");
  itn_edit_undo (itinerary);
  assert_ports (NODE ("S"), ITN_SIDE_INPUT, "in:model");
}

static void
test_refusals (void)
{
  g_autoptr (ItnItinerary) itinerary =
      itn_test_document ("R rows; W words; T teach; J judge; Q queue in1<R.table; A change "
                         "table<Q.out; B change table<A.table; Free rows;"
                         "N nested { P inlet parameter=p; }");

  assert_refused (itinerary, "W", "text", "Q", "in2", "takes the type table");
  assert_refused (itinerary, "T", "regressor", "J", "classifier", "gives the type regressor");
  assert_refused (itinerary, "B", "table", "Q", "in2", "cycle");
  assert_refused (itinerary, "R", "table", "Q", "in2", "Use a Share");
  assert_refused (itinerary, "Free", "table", "A", "table", "Use a Queue");
  assert_refused (itinerary, "Free", "tabel", "Q", "in2", "Did you mean \"table\"?");
  assert_refused (itinerary, "Free", "table", "Q", "in02", "no input \"in02\"");
  assert_refused (itinerary, "Free", "table", "N", "P", "sets a parameter");
  g_assert_false (itn_edit_set_label (itinerary, NODE ("A"), " B ", NULL));
  g_assert_false (itn_edit_set_label (itinerary, NODE ("A"), " ", NULL));
  itn_edit_set_text (itinerary, NODE ("R"), "endless", NULL);
  g_assert_false (itn_itinerary_is_modified (itinerary));
  g_assert_nonnull (
      itn_edit_connect (itinerary, NODE ("T"), "model", NODE ("J"), "classifier", NULL));
}

static void
test_mending_dangling_wires (void)
{
  g_autoptr (ItnItinerary) itinerary =
      itn_test_document ("R rows; A change table<Gone.table; B change table<Lost.table;");
  GPtrArray *wires = itn_itinerary_get_wires (itinerary);

  g_assert_nonnull (itn_edit_connect (itinerary, NODE ("R"), "table", NODE ("A"), "table", NULL));
  itn_edit_add_node (itinerary, itn_registry_find_module ("rows"), "Lost", 0, 0);
  g_assert_cmpuint (wires->len, ==, 2);
  g_assert_true (itn_wire_get_node (wires->pdata[0], ITN_SIDE_OUTPUT) == NODE ("R"));
  g_assert_true (itn_wire_get_node (wires->pdata[1], ITN_SIDE_OUTPUT) == NODE ("Lost"));
}

static void
note_change (ItnItinerary *itinerary, gboolean alters_result, GString *log)
{
  g_string_append (log, alters_result ? "changed " : "moved ");
}

static void
note_property (ItnItinerary *itinerary, GParamSpec *spec, GString *log)
{
  g_string_append_printf (log, "%s ", spec->name);
}

static void
test_embedded_history (void)
{
  g_autoptr (ItnItinerary) itinerary =
      itn_test_document ("R rows; N nested In<R.table { In inlet; }");
  ItnItinerary *inner = itn_node_get_embedded (NODE ("N"));
  ItnNode *inlet = itn_itinerary_find_node (inner, "In");
  GPtrArray *wires = itn_itinerary_get_wires (itinerary);
  g_autoptr (GString) log = g_string_new (NULL);

  g_signal_connect (itinerary, "changed", G_CALLBACK (note_change), log);
  g_signal_connect (itinerary, "notify", G_CALLBACK (note_property), log);
  itn_edit_move_node (inner, inlet, 5, 5);
  g_assert_true (itn_edit_set_label (inner, inlet, "Rows", NULL));
  g_assert_cmpstr (itn_wire_get_port (wires->pdata[0], ITN_SIDE_INPUT), ==, "Rows");
  itn_edit_remove_node (inner, inlet);
  g_assert_cmpuint (wires->len, ==, 0);
  g_assert_cmpstr (log->str, ==, "moved modified can-undo changed changed ");

  for (int i = 0; i < 3; i++)
    g_assert_true (itn_edit_undo (itinerary));
  g_assert_false (itn_itinerary_is_modified (inner));
  g_assert_cmpstr (itn_wire_get_port (wires->pdata[0], ITN_SIDE_INPUT), ==, "In");
}

static void
test_links_reload (void)
{
  g_autoptr (ItnItinerary) itinerary = itn_test_document ("N nested path=inner.itn;");

  itn_test_write_sketch ("inner.itn", "W words; Old outlet in<W.text;");
  assert_ports (NODE ("N"), ITN_SIDE_OUTPUT, "Old:text");
  itn_test_write_sketch ("inner.itn", "R rows; New outlet in<R.table;");
  itn_itinerary_reload_links (itinerary);
  assert_ports (NODE ("N"), ITN_SIDE_OUTPUT, "New:table");
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  itn_test_add_wiring_types ();
  g_test_add_func ("/edits/ports", test_ports);
  g_test_add_func ("/edits/refusals", test_refusals);
  g_test_add_func ("/edits/mending-dangling-wires", test_mending_dangling_wires);
  g_test_add_func ("/edits/embedded-history", test_embedded_history);
  g_test_add_func ("/edits/links-reload", test_links_reload);
  return g_test_run ();
}
