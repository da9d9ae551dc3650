/* The file format: what is written, what people type, and what is refused. */
#include "itinerary/edits.h"
#include "support/documents.h"
#include "support/files.h"

#define HEAD "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

static ItnItinerary *
parse (const char *xml)
{
  g_autoptr (GError) error = NULL;
  ItnItinerary *itinerary = itn_itinerary_parse (xml, NULL, &error);

  g_assert_no_error (error);
  return itinerary;
}

static void
assert_written_as (const char *xml, const char *expected)
{
  g_autoptr (ItnItinerary) itinerary = parse (xml);
  g_autofree char *written = itn_itinerary_to_xml (itinerary);

  g_assert_cmpstr (written, ==, expected);
  g_assert_false (itn_itinerary_is_modified (itinerary));
}

static void
test_nothing_is_lost (void)
{
  const char *xml = HEAD "<!-- above -->\n"
                         "<itinerary format=\"1\" name=\"A &amp; &quot;B&quot;\">\n"
                         "  <!-- needed -->\n"
                         "  <parameter name=\"needed\"/>\n"
                         "  <parameter name=\"empty\" default=\"\"/>\n"
                         "  <module label=\"Say\" type=\"words\" x=\"-0.25\" y=\"1200\">\n"
                         "    <!-- two\n     lines -->\n"
                         "    <property name=\"text\">a &lt; 'é' &gt; \"c\"</property>\n"
                         "    <property name=\"later\">kept</property>\n"
                         "  </module>\n"
                         "  <module label=\"New\" type=\"from-a-plug-in\" x=\"1\" y=\"2\">\n"
                         "    <property name=\"z\">1</property>\n"
                         "    <property name=\"a\"/>\n"
                         "    <itinerary name=\"Inside\">\n"
                         "      <module label=\"In\" type=\"share\" x=\"3\" y=\"4\"/>\n"
                         "    </itinerary>\n"
                         "  </module>\n"
                         "  <wire from=\"Say\" output=\"text\" to=\"New\" input=\"what\"/>\n"
                         "  <!-- dangling -->\n"
                         "  <wire from=\"New\" output=\"out\" to=\"Gone\" input=\"in\"/>\n"
                         "  <!-- last -->\n"
                         "</itinerary>\n";

  assert_written_as (xml, xml);
}

static void
test_stable_order_and_defaults (void)
{
  assert_written_as ("\xef\xbb\xbf<itinerary>\r\n"
                     "<wire to='B' input='in' from='A' output='table'></wire>\r\n"
                     "<module type='sink' label='B'/>\r\n"
                     "<module type='rows' label='A'><property name='path'> a.csv </property>\r\n"
                     "</module><parameter default='1' name='n'/></itinerary>\r\n\r\n",
                     HEAD "<itinerary format=\"1\">\n"
                          "  <parameter name=\"n\" default=\"1\"/>\n"
                          "  <module label=\"B\" type=\"sink\" x=\"200\" y=\"60\"/>\n"
                          "  <module label=\"A\" type=\"rows\" x=\"40\" y=\"60\">\n"
                          "    <property name=\"path\">a.csv</property>\n"
                          "    <property name=\"endless\">false</property>\n"
                          "  </module>\n"
                          "  <wire from=\"A\" output=\"table\" to=\"B\" input=\"in\"/>\n"
                          "</itinerary>\n");
}

static void
test_typed_texts (void)
{
  static const char *const cases[][2] = {
    { "\n      one\n    ", "one" },
    { "  \r\n\t\tone\r\n\t\t  two\r\n\r\n\t\tthree\r\n\t", "one\n  two\n\nthree" },
    { "one\n      two\n    ", "one\ntwo" },
    { "\n    ", "" },
    { " ", " " },
    { "&#9;", "\t" },
    { "<![CDATA[a < b && c]]>", "a < b && c" },
    { "a<!-- note -->b", "ab" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *xml = g_strdup_printf ("<itinerary><module label='A' type='words'><property "
                                              "name='text'>%s</property></module></itinerary>",
                                              cases[i][0]);
      g_autoptr (ItnItinerary) itinerary = parse (xml);

      g_assert_cmpstr (itn_node_get_text (itn_itinerary_find_node (itinerary, "A"), "text"), ==,
                       cases[i][1]);
    }
}

static void
test_any_text_comes_back (void)
{
  static const char *const texts[] = {
    "\n",           "\n  a\n",      " a",       "a\r\nb\r",         "\t",          "]]>",
    "--><!--",      "&amp;",        "100%",     "%41\x01",          "\x1b[0m\x7f", "caf\xe9.csv",
    "\xef\xbf\xbf", "\xed\xa0\x80", "\xf0\x9f", "\xf0\x9f\x98\x80", "\"'",
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (ItnItinerary) itinerary = itn_itinerary_new ();
      ItnNode *node =
          itn_edit_add_node (itinerary, itn_registry_find_module ("words"), texts[i], 0, 0);
      g_autoptr (ItnItinerary) back = NULL;
      g_autofree char *xml = NULL;

      itn_edit_set_text (itinerary, node, "text", texts[i]);
      itn_edit_set_parameter (itinerary, "p", texts[i]);
      itn_edit_set_name (itinerary, texts[i]);
      xml = itn_itinerary_to_xml (itinerary);
      back = parse (xml);
      node = itn_itinerary_find_node (back, itn_node_get_label (node));
      g_assert_cmpstr (itn_node_get_text (node, "text"), ==, texts[i]);
      g_assert_cmpstr (itn_itinerary_get_parameters (back)[1], ==, texts[i]);
      g_assert_cmpstr (itn_itinerary_get_name (back), ==, itn_itinerary_get_name (itinerary));
    }
}

static void
assert_refused (const char *xml, const char *place, const char *reason)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (itn_itinerary_parse (xml, "/in/a.itn", &error));
  itn_assert_contains (error->message, place);
  itn_assert_contains (error->message, reason);
}

static void
test_malformed_parts (void)
{
  static const char *const cases[][2] = {
    { "<module label='A' type='sink'/>", "line 2 is also labelled \"A\"" },
    { "<modul label='B'/>", "Did you mean \"module\"?" },
    { "<module\nlable='B'\ntype='sink'/>", "Did you mean \"label\"?" },
    { "<module label='B'/>", "needs type=" },
    { "<module label='' type='sink'/>", "needs label=" },
    { "<module label='B' type='sink' x='1,5'/>", "x=\"1,5\"" },
    { "<module label='B' type='sink' y='nan'/>", "y=\"nan\"" },
    { "<module label='B' type='sink'><itinerary/></module>", "\"nested\"" },
    { "<module label='B' type='nested'><itinerary/><itinerary/></module>", "only one" },
    { "<module label='B' type='words'>hello</module>", "\"hello\" does not belong" },
    { "<module label='B' type='x'><property name='a'/><property name='a'/></module>", "already" },
    { "<module label='B' type='x'><property name='a' value='1'/></module>", "\"value\"" },
    { "<module label='B' type='x'><property name='a'><b/></property></module>", "only text" },
    { "<module label='B' type='x'><property name='a'>x < 1</property></module>", "&lt;" },
    { "<module label='B' type='x'><property name='a' escaped='true'>%0</property></module>",
      "escaped" },
    { "<parameter name='p'/><parameter name='p'/>", "already" },
    { "<parameter name='p' default='&secret;'/>", "&amp;" },
    { "<parameter name='p' default='caf\xe9'/>", "UTF-8" },
    { "<parameter name=p/>", "straight quotes" },
    { "<wire from='A' to='A' input='in'/>", "needs output=" },
    { "<wire></module>", "not well-formed" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *xml = g_strdup_printf (
          "<itinerary>\n<module label='A' type='sink'/>\n%s\n</itinerary>", cases[i][0]);

      assert_refused (xml, "/in/a.itn:3: ", cases[i][1]);
    }
}

static void
test_malformed_files (void)
{
  g_autofree char *blank = g_strnfill (70000, '\n');
  g_autofree char *far = g_strconcat ("<itinerary>", blank, "<wrong/></itinerary>", NULL);
  g_autoptr (GString) deep = g_string_new (NULL);

  assert_refused ("", ":1: ", "empty");
  assert_refused ("a,b\n1,2\n", ":1: ", "Is it an itinerary file?");
  assert_refused ("\n<svg/>", ":2: ", "not an itinerary");
  assert_refused ("<itinerary>\n<module", ":2: ", "not well-formed");
  assert_refused ("<itinerary format='2' new='x'><note/></itinerary>", ":1: ", "newer Itinera");
  assert_refused ("<itinerary format='one'/>", ":1: ", "not a format number");
  assert_refused (HEAD "<!DOCTYPE itinerary [<!ENTITY a 'b'>]>\n<itinerary name='&a;'/>",
                  ":2: ", "DOCTYPE");
  assert_refused (far, ":70001: ", "<wrong>");

  for (int i = 0; i <= ITN_MAX_NESTING + 1; i++)
    {
      g_string_prepend (deep, "<itinerary><module label='A' type='nested'>");
      g_string_append (deep, "</module></itinerary>");
    }
  assert_refused (deep->str, ":1: ", "at most 32 deep");
}

static void
test_places (void)
{
  g_autoptr (ItnItinerary) itinerary =
      itn_test_document ("End queue in1<Up.table in2<Down.table; Up change table<Both.out1; Down "
                         "change table<Both.out2;"
                         "Both share in<Rows.table; Rows rows; Other rows;");
  GPtrArray *nodes = itn_itinerary_get_nodes (itinerary),
            *wires = itn_itinerary_get_wires (itinerary);
  double x[2], y[2];

  for (guint i = 0; i < wires->len; i++)
    {
      for (ItnSide side = 0; side < 2; side++)
        itn_node_get_position (itn_wire_get_node (wires->pdata[i], side), &x[side], &y[side]);
      g_assert_cmpfloat (x[ITN_SIDE_OUTPUT] + 100, <, x[ITN_SIDE_INPUT]);
    }
  for (guint i = 0; i < nodes->len; i++)
    for (guint j = 0; j < i; j++)
      {
        itn_node_get_position (nodes->pdata[i], &x[0], &y[0]);
        itn_node_get_position (nodes->pdata[j], &x[1], &y[1]);
        g_assert_cmpfloat (MAX (ABS (x[0] - x[1]), ABS (y[0] - y[1])), >, 100);
      }
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  itn_test_add_wiring_types ();
  g_test_add_func ("/xml/nothing-is-lost", test_nothing_is_lost);
  g_test_add_func ("/xml/stable-order-and-defaults", test_stable_order_and_defaults);
  g_test_add_func ("/xml/typed-texts", test_typed_texts);
  g_test_add_func ("/xml/any-text-comes-back", test_any_text_comes_back);
  g_test_add_func ("/xml/malformed-parts", test_malformed_parts);
  g_test_add_func ("/xml/malformed-files", test_malformed_files);
  g_test_add_func ("/xml/places", test_places);
  return g_test_run ();
}
