/* A selection into a nested itinerary. */
#include "itinerary/edits.h"
#include "itinerary/history.h"
#include "itinerary/meaning.h"
#include "itinerary/nesting.h"
#include "itinerary/transplant.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>

/* Between the selection and its Inlets or Outlets, and between two of those. */
#define BOUNDARY_GAP 170.0
#define BOUNDARY_PITCH 120.0

/* A wire that enters or leaves the selection. */
typedef struct
{
  ItnWire *wire;
  ItnSide side; /* of the selected module */
  guint port;   /* the place of its port there */
  ItnNode *boundary;
} Crossing;

static int
compare_crossings (gconstpointer first, gconstpointer second)
{
  const Crossing *a = first, *b = second;
  double rise = a->wire->nodes[a->side]->y - b->wire->nodes[b->side]->y;

  return rise != 0 ? (rise > 0) - (rise < 0) : (int) a->port - (int) b->port;
}

/* From top to bottom. */
static GArray *
list_crossings (ItnItinerary *itinerary, GHashTable *chosen)
{
  GArray *crossings = g_array_new (FALSE, FALSE, sizeof (Crossing));

  for (guint i = 0; i < itinerary->wires->len; i++)
    for (ItnSide side = 0; side < 2; side++)
      {
        Crossing crossing = { itinerary->wires->pdata[i], side };
        ItnNode **nodes = crossing.wire->nodes;

        if (!g_hash_table_contains (chosen, nodes[side]) ||
            g_hash_table_contains (chosen, nodes[itn_side_flip (side)]))
          continue;
        crossing.port = (guint) MAX (
            itn_ports_find (itn_node_get_ports (nodes[side], side), crossing.wire->ports[side]), 0);
        g_array_append_val (crossings, crossing);
      }
  g_array_sort (crossings, compare_crossings);
  return crossings;
}

/* Whether the port's name says what goes through it, as "in" and "out2" do not. */
static gboolean
is_telling (ItnWire *wire, ItnSide side)
{
  const ItnPort *port = itn_node_find_declared_port (wire->nodes[side], side, wire->ports[side]);

  return port == NULL || port->type != &itn_any_type;
}

/* The wire's own name; else a port's; else, if that is taken, one after the module that gives. */
static char *
name_boundary (ItnItinerary *inner, const Crossing *crossing)
{
  ItnWire *wire = crossing->wire;
  ItnNode *from = wire->nodes[ITN_SIDE_OUTPUT];
  const ItnPortType *type =
      itn_node_get_port_type (from, ITN_SIDE_OUTPUT, wire->ports[ITN_SIDE_OUTPUT]);
  const char *name = type != NULL && type != &itn_any_type ? type->name : "value";

  if (*wire->name != '\0')
    return g_strdup (wire->name);
  if (is_telling (wire, crossing->side))
    name = wire->ports[crossing->side];
  else if (is_telling (wire, itn_side_flip (crossing->side)))
    name = wire->ports[itn_side_flip (crossing->side)];
  if (itn_itinerary_find_node (inner, name) == NULL)
    return g_strdup (name);
  if (from->type != NULL && from->type->same_type)
    from = wire->nodes[crossing->side];
  return g_strdup_printf ("%s %s", from->label, name);
}

static void
add_boundaries (ItnItinerary *inner, GArray *crossings, GHashTable *copies, ItnSide side, double x)
{
  const ItnModuleType *type =
      itn_registry_find_module (side == ITN_SIDE_INPUT ? "inlet" : "outlet");
  double y = -INFINITY;

  for (guint i = 0; i < crossings->len; i++)
    {
      Crossing *crossing = &g_array_index (crossings, Crossing, i);
      ItnWire *wire = crossing->wire;
      ItnNode *node = g_hash_table_lookup (copies, wire->nodes[side]);
      g_autofree char *label = NULL;

      if (crossing->side != side)
        continue;
      label = name_boundary (inner, crossing);
      y = fmax (y + BOUNDARY_PITCH, node->y);
      crossing->boundary = itn_edit_add_node (inner, type, label, x, y);
      if (side == ITN_SIDE_INPUT)
        itn_edit_join (inner, crossing->boundary, "out", node, wire->ports[side]);
      else
        itn_edit_join (inner, node, wire->ports[side], crossing->boundary, "in");
    }
}

static ItnNode *
collapse (ItnItinerary *itinerary, GPtrArray *nodes, GPtrArray *notes)
{
  g_autoptr (ItnItinerary) inner = itn_itinerary_new_beside (itinerary);
  g_autoptr (GHashTable) copies = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) chosen = itn_set_new (nodes);
  g_autoptr (GArray) crossings = list_crossings (itinerary, chosen);
  ItnBounds all = itn_measure (nodes, notes), middle = itn_measure_middle (nodes);
  ItnNode *nested;

  itn_edit_transplant (inner, nodes, notes, (ItnTransplant){ .copies = copies });
  add_boundaries (inner, crossings, copies, ITN_SIDE_INPUT, all.x - BOUNDARY_GAP);
  add_boundaries (inner, crossings, copies, ITN_SIDE_OUTPUT, all.x + all.width + BOUNDARY_GAP);

  itn_history_begin_edit (itinerary);
  nested =
      itn_edit_add_node (itinerary, itn_registry_find_module ("nested"), NULL, middle.x, middle.y);
  itn_edit_embed (itinerary, nested, inner);
  for (guint i = 0; i < crossings->len; i++)
    {
      Crossing *crossing = &g_array_index (crossings, Crossing, i);

      itn_edit_move_wire_end (crossing->wire, crossing->side, nested, crossing->boundary->label);
    }
  for (guint i = 0; i < nodes->len; i++)
    itn_edit_remove_node (itinerary, nodes->pdata[i]);
  for (guint i = 0; notes != NULL && i < notes->len; i++)
    itn_edit_remove_note (itinerary, notes->pdata[i]);
  itn_history_end_edit (itinerary);
  return nested;
}

/* Fails if a way leads out of the selection and back in, or a wire of it leads nowhere. */
static gboolean
check_wires (GPtrArray *nodes, GError **error)
{
  g_autoptr (GHashTable) chosen = itn_set_new (nodes);
  g_autoptr (GHashTable) seen = itn_set_new (nodes);
  g_autoptr (GPtrArray) reached = g_ptr_array_copy (nodes, NULL, NULL);

  for (guint next = 0; next < reached->len; next++)
    for (ItnSide side = 0; side < 2; side++)
      for (guint i = 0; i < ((ItnNode *) reached->pdata[next])->wires[side]->len; i++)
        {
          ItnNode *node = reached->pdata[next];
          ItnNode *far = ((ItnWire *) node->wires[side]->pdata[i])->nodes[itn_side_flip (side)];

          if (far == NULL && next < nodes->len)
            return itn_fail (error, ITN_ERROR_ITINERARY,
                             _ ("%s has a wire to a module that is not there. Remove it first."),
                             node->label);
          if (far == NULL || side == ITN_SIDE_INPUT)
            continue;
          if (next >= nodes->len && g_hash_table_contains (chosen, far))
            return itn_fail (error, ITN_ERROR_ITINERARY,
                             _ ("%s lies between the selected modules, so the wires would form a "
                                "cycle. Select it too."),
                             node->label);
          if (g_hash_table_add (seen, far))
            g_ptr_array_add (reached, far);
        }
  return TRUE;
}

static gboolean
check_loop (ItnAnalysis *analysis, GPtrArray *nodes, GError **error)
{
  const ItnVertex *first = itn_analysis_find_vertex (analysis, nodes->pdata[0]);
  g_autoptr (GHashTable) vertices = first ? itn_graph_find_vertices (first->graph, nodes) : NULL;

  for (guint i = 0; first != NULL && i < analysis->edges->len; i++)
    {
      const ItnEdge *edge = analysis->edges->pdata[i];

      if ((edge->flow & ITN_FLOW_MANY) && g_hash_table_contains (vertices, edge->to) &&
          !g_hash_table_contains (vertices, edge->from))
        return itn_check_repeatable (first->graph, vertices, error) &&
               itn_check_in_step (first->graph, vertices, error);
    }
  return TRUE;
}

static gboolean
rehearse (ItnItinerary *itinerary, GPtrArray *nodes, GError **error)
{
  g_auto (ItnRehearsal) rehearsal = itn_rehearsal_start (itinerary);
  g_autoptr (GPtrArray) doubles = g_ptr_array_new ();

  if (!check_loop (rehearsal.before, nodes, error))
    return FALSE;
  for (guint i = 0; i < nodes->len; i++)
    g_ptr_array_add (doubles, itn_itinerary_find_node_by_id (rehearsal.level,
                                                             ((ItnNode *) nodes->pdata[i])->id));
  collapse (rehearsal.level, doubles, NULL);
  return itn_rehearsal_judge (&rehearsal, error);
}

ItnNode *
itn_edit_collapse (ItnItinerary *itinerary, GPtrArray *nodes, GPtrArray *notes, GError **error)
{
  g_autoptr (GPtrArray) movable = itn_nodes_without_boundaries (nodes);
  g_autoptr (GPtrArray) own_notes = g_ptr_array_new ();

  if (notes != NULL)
    g_ptr_array_extend (own_notes, notes, NULL, NULL);
  if (movable->len == 0)
    {
      itn_fail (error, ITN_ERROR_ITINERARY,
                _ ("Select the modules to collapse. Inlets and Outlets stay where they are."));
      return NULL;
    }
  if (!check_wires (movable, error) || !rehearse (itinerary, movable, error))
    return NULL;
  return collapse (itinerary, movable, own_notes);
}
