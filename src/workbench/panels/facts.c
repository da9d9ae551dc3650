#include "workbench/panels/facts.h"

#include "workbench/widgets/wording.h"
#include <glib/gi18n.h>

/* Characters of a value. The property editor has the rest. */
#define MAX_TEXT 240
/* Ports on one side, or parameters. */
#define MAX_ITEMS 40

static void
clear_fact (gpointer data)
{
  ItnFact *fact = data;

  g_free (fact->name);
  g_free (fact->text);
  g_clear_pointer (&fact->schema, itn_schema_unref);
}

/* Borrowed until the next is added. */
static ItnFact *
add (GArray *facts, ItnFactKind kind, const char *name, const char *text)
{
  ItnFact fact = { .kind = kind, .name = g_strdup (name), .text = g_strdup (text) };

  g_array_append_val (facts, fact);
  return &g_array_index (facts, ItnFact, facts->len - 1);
}

static ItnFact *
add_value (GArray *facts, const char *name, const char *text)
{
  g_autofree char *start = g_utf8_substring (text, 0, MIN (g_utf8_strlen (text, -1), MAX_TEXT));
  g_autofree char *shown = g_strconcat (start, text[strlen (start)] != '\0' ? "…" : "", NULL);
  ItnFact *fact = add (facts, ITN_FACT_VALUE, name, *text != '\0' ? shown : _ ("Not set"));

  fact->faint = *text == '\0';
  return fact;
}

static void
add_rest (GArray *facts, guint total)
{
  g_autofree char *text = g_strdup_printf (_ ("And %u more."), total - MAX_ITEMS);

  if (total > MAX_ITEMS)
    add (facts, ITN_FACT_ASIDE, NULL, text);
}

/* Whether they are known. */
static gboolean
add_columns (GArray *facts, const ItnPortColumns *columns, const ItnPortType *type, gboolean folded)
{
  g_autofree char *number = NULL;
  g_autofree char *words = NULL;
  ItnFact *fact;
  guint count;

  if (columns == NULL || columns->schema == NULL)
    return FALSE;
  count = itn_schema_get_n_columns (columns->schema);
  number = itn_word_count (count);
  if (itn_port_type_is_a (type, &itn_model_type))
    words = g_strdup_printf (ngettext ("Predicts %s column", "Predicts %s columns", count), number);
  else
    words = g_strdup_printf (ngettext ("%s column", "%s columns", count), number);
  fact = add (facts, ITN_FACT_COLUMNS, words,
              columns->partial ? _ ("A run may bring more columns.") : NULL);
  fact->schema = itn_schema_ref (columns->schema);
  fact->faint = folded;
  return TRUE;
}

/* Only the first columns start unfolded: later ports often repeat them. */
static void
add_ports (GArray *facts, ItnChecker *checker, ItnNode *node, ItnSide side, gboolean folded)
{
  const ItnPort *ports = itn_node_get_ports (node, side);
  guint count = itn_ports_count (ports);

  if (count > 0)
    add (facts, ITN_FACT_HEADING, side == ITN_SIDE_INPUT ? _ ("Inputs") : _ ("Outputs"), NULL);
  for (const ItnPort *port = ports; port < ports + MIN (count, MAX_ITEMS); port++)
    {
      g_autofree char *text = port->optional
                                  ? g_strdup_printf (_ ("%s, optional"), port->type->name)
                                  : g_strdup (port->type->name);
      ItnFact *fact = add (facts, ITN_FACT_PORT, port->name, text);

      fact->port_type = port->type;
      fact->faint = port->optional;
      fact->help = port->help != NULL ? g_intern_string (_ (port->help)) : NULL;
      folded |= add_columns (facts, itn_checker_get_columns (checker, node, side, port->name),
                             port->type, folded);
    }
  add_rest (facts, count);
}

/* In the editor's words, not the file's. */
static const char *
word_value (const ItnProperty *property, const char *text)
{
  if (property->kind == ITN_PROPERTY_BOOLEAN && g_str_equal (text, "true"))
    return _ ("Yes");
  if (property->kind == ITN_PROPERTY_BOOLEAN && g_str_equal (text, "false"))
    return _ ("No");
  if (property->kind == ITN_PROPERTY_CHOICE)
    for (const ItnChoice *choice = property->choices; choice->name != NULL; choice++)
      if (g_str_equal (choice->name, text) && choice->title != NULL)
        return _ (choice->title);
  return text;
}

static void
add_properties (GArray *facts, ItnNode *node, const ItnModuleType *type, gboolean advanced)
{
  gboolean first = TRUE;

  for (guint i = 0; i < itn_module_type_count_properties (type); i++)
    {
      const ItnProperty *property = &type->properties[i];
      const char *text = itn_node_get_text (node, property->name);
      gboolean untouched = g_str_equal (text, itn_property_get_default (property));

      if (advanced != (property->advanced && untouched))
        continue;
      if (first)
        add (facts, ITN_FACT_HEADING, advanced ? _ ("Advanced Properties") : _ ("Properties"),
             NULL);
      first = FALSE;
      add_value (facts, _ (property->title), word_value (property, text))->help =
          property->help != NULL ? _ (property->help) : NULL;
    }
}

static void
describe_node (GArray *facts, ItnChecker *checker, ItnNode *node)
{
  const ItnModuleType *type = itn_node_get_module_type (node);
  const char *subtitle = type != NULL ? _ (type->title) : itn_node_get_type_name (node);
  gboolean has_outputs = itn_ports_count (itn_node_get_ports (node, ITN_SIDE_OUTPUT)) > 0;

  if (type != NULL && g_str_equal (subtitle, itn_node_get_label (node)))
    subtitle = itn_kind_get_title (type->kind);
  add (facts, ITN_FACT_TITLE, itn_node_get_label (node), subtitle)->module = type;
  add (facts, ITN_FACT_PARAGRAPH, NULL,
       type != NULL ? _ (type->summary)
                    : _ ("This kind of module is not installed. It is kept as it is when you "
                         "save, but the itinerary cannot run."));
  if (type != NULL)
    add_properties (facts, node, type, FALSE);
  add_ports (facts, checker, node, ITN_SIDE_INPUT, has_outputs);
  add_ports (facts, checker, node, ITN_SIDE_OUTPUT, FALSE);
  if (type != NULL && type->help != NULL)
    {
      add (facts, ITN_FACT_HEADING, _ ("Help"), NULL);
      add (facts, ITN_FACT_PARAGRAPH, NULL, _ (type->help));
    }
  if (type != NULL)
    add_properties (facts, node, type, TRUE);
}

static const ItnEdge *
find_edge (ItnChecker *checker, ItnWire *wire)
{
  ItnAnalysis *analysis = itn_checker_get_analysis (checker);

  for (guint i = 0; analysis != NULL && i < analysis->edges->len; i++)
    if (((ItnEdge *) analysis->edges->pdata[i])->wire_id == itn_wire_get_id (wire))
      return analysis->edges->pdata[i];
  return NULL;
}

static void
add_end (GArray *facts, const char *name, ItnWire *wire, ItnSide side)
{
  ItnNode *node = itn_wire_get_node (wire, side);
  g_autofree char *text =
      g_strdup_printf ("%s (%s)", node != NULL ? itn_node_get_label (node) : _ ("A missing module"),
                       itn_wire_get_port (wire, side));

  add_value (facts, name, text);
}

static const char *
word_flow (ItnFlow flow)
{
  if ((flow & ITN_FLOW_ENDLESS) != 0)
    return _ ("until told to finish");
  return (flow & ITN_FLOW_MANY) != 0 ? _ ("many values") : _ ("one value");
}

static void
describe_wire (GArray *facts, ItnChecker *checker, ItnWire *wire)
{
  const ItnEdge *edge = find_edge (checker, wire);
  const char *name = itn_wire_get_name (wire);
  ItnNode *from = itn_wire_get_node (wire, ITN_SIDE_OUTPUT);
  const char *output = itn_wire_get_port (wire, ITN_SIDE_OUTPUT);

  add (facts, ITN_FACT_TITLE, *name != '\0' ? name : _ ("Wire"), *name != '\0' ? _ ("Wire") : NULL);
  add (facts, ITN_FACT_HEADING, _ ("Ends"), NULL);
  add_end (facts, _ ("From"), wire, ITN_SIDE_OUTPUT);
  add_end (facts, _ ("To"), wire, ITN_SIDE_INPUT);
  if (edge == NULL || from == NULL)
    return;
  add (facts, ITN_FACT_HEADING, _ ("Carries"), NULL);
  add (facts, ITN_FACT_PORT, edge->type->name, word_flow (edge->flow))->port_type = edge->type;
  if (!add_columns (facts, itn_checker_get_columns (checker, from, ITN_SIDE_OUTPUT, output),
                    edge->type, FALSE) &&
      edge->type == &itn_table_type)
    add (facts, ITN_FACT_ASIDE, NULL, _ ("Its columns are not known before a run."));
}

static char *
count_items (guint modules, guint wires, guint notes)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_null_terminated (3, g_free, TRUE);
  const guint counts[] = { modules, wires, notes };
  const char *const nouns[] = { ngettext ("module", "modules", modules),
                                ngettext ("wire", "wires", wires),
                                ngettext ("note", "notes", notes) };

  for (guint i = 0; i < G_N_ELEMENTS (counts); i++)
    {
      g_autofree char *number = itn_word_count (counts[i]);

      if (counts[i] > 0)
        g_ptr_array_add (parts, g_strjoin (" ", number, nouns[i], NULL));
    }
  return parts->len > 0 ? g_strjoinv (", ", (char **) parts->pdata) : g_strdup (_ ("Empty"));
}

static void
describe_level (GArray *facts, ItnSession *session)
{
  ItnItinerary *level = itn_scene_get_itinerary (itn_session_get_scene (session));
  guint depth = itn_session_get_depth (session);
  const char *name = itn_itinerary_get_name (level);
  const char *const *parameters = itn_itinerary_get_parameters (level);
  guint n_parameters = g_strv_length ((char **) parameters) / 2;
  g_autofree char *title =
      depth > 0 ? g_strdup (itn_node_get_label (itn_session_get_host (session, depth)))
                : itn_session_dup_title (session);
  g_autofree char *contents =
      count_items (itn_itinerary_get_nodes (level)->len, itn_itinerary_get_wires (level)->len,
                   itn_itinerary_get_notes (level)->len);

  add (facts, ITN_FACT_TITLE, name != NULL && *name != '\0' ? name : title, contents);
  if (*itn_itinerary_get_description (level) != '\0')
    add (facts, ITN_FACT_PARAGRAPH, NULL, itn_itinerary_get_description (level));
  if (n_parameters > 0)
    add (facts, ITN_FACT_HEADING, _ ("Parameters"), NULL);
  for (gsize i = 0; i < MIN (n_parameters, MAX_ITEMS); i++)
    add_value (facts, parameters[2 * i], parameters[2 * i + 1]);
  add_rest (facts, n_parameters);
  add (facts, ITN_FACT_ASIDE, NULL, _ ("Select a module or a wire to read about it here."));
}

static void
describe_selection (GArray *facts, ItnSession *session)
{
  ItnScene *scene = itn_session_get_scene (session);
  g_autoptr (GPtrArray) nodes = itn_scene_dup_selected_nodes (scene);
  g_autoptr (GPtrArray) wires = itn_scene_dup_selected_wires (scene);
  g_autoptr (GPtrArray) notes = itn_scene_dup_selected_notes (scene);
  g_autofree char *counts = count_items (nodes->len, wires->len, notes->len);
  guint total = nodes->len + wires->len + notes->len;

  if (total == 0)
    describe_level (facts, session);
  else if (total > 1)
    add (facts, ITN_FACT_TITLE, _ ("Selection"), counts);
  else if (nodes->len == 1)
    describe_node (facts, itn_session_get_checker (session), nodes->pdata[0]);
  else if (wires->len == 1)
    describe_wire (facts, itn_session_get_checker (session), wires->pdata[0]);
  else
    {
      add (facts, ITN_FACT_TITLE, _ ("Note"), NULL);
      add_value (facts, _ ("Text"), itn_note_get_text (notes->pdata[0]));
    }
}

GArray *
itn_facts_gather (ItnSession *session)
{
  GArray *facts = g_array_new (FALSE, FALSE, sizeof (ItnFact));

  g_array_set_clear_func (facts, clear_fact);
  if (session != NULL)
    describe_selection (facts, session);
  else
    add (facts, ITN_FACT_ASIDE, NULL, _ ("Open an itinerary to read about its parts here."));
  return facts;
}

static gboolean
fact_equal (const ItnFact *a, const ItnFact *b)
{
  return a->kind == b->kind && g_strcmp0 (a->name, b->name) == 0 &&
         g_strcmp0 (a->text, b->text) == 0 && a->help == b->help && a->module == b->module &&
         a->port_type == b->port_type && a->faint == b->faint &&
         (a->schema == b->schema || itn_schema_equal (a->schema, b->schema));
}

gboolean
itn_facts_equal (GArray *a, GArray *b)
{
  for (guint i = 0; i < MIN (a->len, b->len); i++)
    if (!fact_equal (&g_array_index (a, ItnFact, i), &g_array_index (b, ItnFact, i)))
      return FALSE;
  return a->len == b->len;
}
