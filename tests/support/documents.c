#include "support/documents.h"

#include "support/files.h"
#include "support/running.h"

#include <itinera/itinera.h>

typedef struct
{
  char *text;
  gboolean endless;
  ItnColumnName column;
} Settings;

#define TEXT(KIND, name) ITN_PROPERTY (KIND, name, Settings, text, .title = (name))
#define ENDLESS ITN_PROPERTY (BOOLEAN, "endless", Settings, endless, .title = "Endless")
#define PROPERTIES(...)                                                                            \
  .properties = (const ItnProperty[]){ __VA_ARGS__, { NULL } }, .settings_size = sizeof (Settings)
#define TABLE(name, ...)                                                                           \
  {                                                                                                \
    name, &itn_table_type, NULL, __VA_ARGS__                                                       \
  }
#define NAMED(word) .name = (word), .title = (word), .kind = ITN_KIND_COMPUTE

static gboolean
is_endless (const void *settings)
{
  return ((const Settings *) settings)->endless;
}

static gboolean
outline_rows (const void *settings, ItnOutline *outline, GError **error)
{
  const char *path = ((const Settings *) settings)->text;

  if (path != NULL && !g_file_test (path, G_FILE_TEST_EXISTS))
    return itn_fail (error, ITN_ERROR_FILE, "No file.");
  outline->outputs[0].schema = itn_schema_new ((ItnField[]){ { "size", ITN_REAL } }, 1);
  return TRUE;
}

static gboolean
fire (const void *settings, ItnFiring *firing, GError **error)
{
  g_assert_not_reached ();
}

static gboolean
map (const void *settings, ItnBatch *batch, ItnFiring *firing, GError **error)
{
  return fire (settings, firing, error);
}

static ItnStep
step (const void *settings, void *state, ItnFiring *firing, GError **error)
{
  return fire (settings, firing, error);
}

static gboolean
result (const void *settings, const void *state, ItnFiring *firing, GError **error)
{
  return fire (settings, firing, error);
}

static const ItnModuleType types[] = {
  { NAMED ("rows"), .outputs = ITN_PORTS (TABLE ("table")),
    PROPERTIES (TEXT (PATH, "path"), ENDLESS), .is_endless = is_endless, .outline = outline_rows,
    .next = step },
  { NAMED ("numbers"),
    .outputs = ITN_PORTS ({ "out", &itn_number_type, .yields = ITN_YIELDS_MANY }),
    PROPERTIES (ENDLESS), .is_endless = is_endless, .next = step },
  { NAMED ("words"), .outputs = ITN_PORTS ({ "text", &itn_text_type }),
    PROPERTIES (TEXT (TEXT, "text")), .fire = fire },
  { NAMED ("change"), .inputs = ITN_PORTS (TABLE ("table", .batches = TRUE)),
    .outputs = ITN_PORTS (TABLE ("table")),
    PROPERTIES (ITN_PROPERTY (COLUMN, "column", Settings, column, .title = "Column")),
    .outline = itn_outline_same_columns, .map = map },
  { NAMED ("total"), .inputs = ITN_PORTS (TABLE ("table", .batches = TRUE)),
    .outputs = ITN_PORTS (TABLE ("table")), .result = result },
  { NAMED ("sort"), .inputs = ITN_PORTS (TABLE ("table")), .outputs = ITN_PORTS (TABLE ("table")),
    .fire = fire },
  { NAMED ("windows"), .inputs = ITN_PORTS (TABLE ("table", .batches = TRUE)),
    .outputs = ITN_PORTS (TABLE ("table", .yields = ITN_YIELDS_MANY)), .batch = step },
  { NAMED ("gather"), .inputs = ITN_PORTS (TABLE ("table", .batches = TRUE)),
    .outputs = ITN_PORTS (TABLE ("table", .yields = ITN_YIELDS_ONCE),
                          { "count", &itn_number_type, .yields = ITN_YIELDS_ONCE }),
    .batch = step },
  { NAMED ("pair"),
    .inputs = ITN_PORTS (TABLE ("left", .batches = TRUE), { "right", &itn_any_type }),
    .outputs = ITN_PORTS (TABLE ("table")), .map = map },
  { NAMED ("teach"),
    .outputs = ITN_PORTS ({ "classifier", &itn_classifier_type },
                          { "model", &itn_model_type },
                          { "regressor", &itn_regressor_type }),
    .fire = fire },
  { NAMED ("judge"), .inputs = ITN_PORTS ({ "classifier", &itn_classifier_type }), .fire = fire },
  { NAMED ("sink"), .inputs = ITN_PORTS ({ "in", &itn_any_type, .batches = TRUE }), .batch = step },
};

void
itn_test_add_wiring_types (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    g_assert_true (itn_registry_add_module (&types[i], NULL));
}

ItnItinerary *
itn_test_document (const char *sketch)
{
  g_autofree char *sketched = itn_test_sketch (sketch);
  g_autoptr (GString) xml = g_string_new (sketched);
  g_autofree char *path = itn_test_path ("main.itn");
  g_autoptr (GError) error = NULL;
  ItnItinerary *itinerary;

  g_string_replace (xml, " default='?'", "", 0);
  itinerary = itn_itinerary_parse (xml->str, path, &error);
  g_assert_no_error (error);
  return itinerary;
}

void
itn_test_write_sketch (const char *name, const char *sketch)
{
  g_autofree char *xml = itn_test_sketch (sketch);

  g_free (itn_test_write (name, xml));
}

ItnAnalysis *
itn_test_analyse (const char *sketch)
{
  g_autoptr (ItnItinerary) itinerary = itn_test_document (sketch);

  return itn_analysis_new (itinerary, NULL, NULL, NULL);
}

char *
itn_test_list_problems (GPtrArray *problems)
{
  GString *lines = g_string_new (NULL);

  for (guint i = 0; i < problems->len; i++)
    {
      const ItnProblem *problem = problems->pdata[i];

      g_string_append_printf (lines, "%d: %s\n", problem->line, problem->message);
    }
  return g_string_free (lines, FALSE);
}

const ItnVertex *
itn_test_find_vertex (ItnAnalysis *analysis, const char *path)
{
  for (guint i = 0; i < analysis->vertices->len; i++)
    if (g_str_equal (((ItnVertex *) analysis->vertices->pdata[i])->path, path))
      return analysis->vertices->pdata[i];
  g_error ("There is no module \"%s\"", path);
}

GPtrArray *
itn_test_select (ItnItinerary *itinerary, const char *labels)
{
  g_auto (GStrv) parts = g_strsplit (labels, ",", -1);
  GPtrArray *nodes = g_ptr_array_new ();

  for (guint i = 0; parts[i] != NULL; i++)
    {
      g_ptr_array_add (nodes, itn_itinerary_find_node (itinerary, parts[i]));
      g_assert_nonnull (nodes->pdata[i]);
    }
  return nodes;
}

void
itn_assert_wires (ItnItinerary *itinerary, const char *expected)
{
  GPtrArray *wires = itn_itinerary_get_wires (itinerary);
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < wires->len; i++)
    {
      ItnWire *wire = wires->pdata[i];

      g_string_append_printf (list, "%s%s.%s>%s.%s%s%s", i > 0 ? " " : "",
                              itn_node_get_label (itn_wire_get_node (wire, ITN_SIDE_OUTPUT)),
                              itn_wire_get_port (wire, ITN_SIDE_OUTPUT),
                              itn_node_get_label (itn_wire_get_node (wire, ITN_SIDE_INPUT)),
                              itn_wire_get_port (wire, ITN_SIDE_INPUT),
                              *itn_wire_get_name (wire) ? ":" : "", itn_wire_get_name (wire));
    }
  g_assert_cmpstr (list->str, ==, expected);
}

void
itn_assert_parameters (ItnItinerary *itinerary, const char *expected)
{
  const char *const *pairs = itn_itinerary_get_parameters (itinerary);
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; pairs[i] != NULL; i += 2)
    g_string_append_printf (list, "%s%s=%s", i > 0 ? " " : "", pairs[i], pairs[i + 1]);
  g_assert_cmpstr (list->str, ==, expected);
}

void
itn_assert_xml (ItnItinerary *itinerary, const char *expected)
{
  g_autofree char *xml = itn_itinerary_to_xml (itinerary);

  g_assert_cmpstr (xml, ==, expected);
}
