/* A nested itinerary into the one around it. */
#include "itinerary/edits.h"
#include "itinerary/graph.h"
#include "itinerary/history.h"
#include "itinerary/meaning.h"
#include "itinerary/nesting.h"
#include "itinerary/paths.h"
#include "itinerary/scope.h"
#include "itinerary/transplant.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>

/* Modules whose centres are nearer than this, both ways, overlap. */
#define CLEAR_WIDTH 100.0
#define CLEAR_HEIGHT 80.0

/* A copy of what the module holds, with paths relative to the document's folder. */
static ItnItinerary *
copy_inner (ItnNode *node, GError **error)
{
  ItnItinerary *inner = itn_node_get_inner (node, error);
  ItnItinerary *copy = inner != NULL ? itn_itinerary_copy (inner) : NULL;

  if (copy != NULL)
    {
      copy->folder = itn_itinerary_get_folder (node->owner);
      itn_itinerary_rebase_paths (copy, ITN_REBASE_ONLY);
    }
  return copy;
}

/* The outer parameter that `text` is just a use of, or NULL. */
static char *
dup_lone_reference (const char *text)
{
  gsize length = strcspn (text, "}");

  return g_str_has_prefix (text, "${") && text[length] == '}' && text[length + 1] == '\0'
             ? g_strndup (text + 2, length - 2)
             : NULL;
}

/* Makes `name` of `inner` a parameter of `target` with this value, under a new name if that one
 * means something there. */
static void
hoist (ItnItinerary *target,
       ItnItinerary *inner,
       const char *name,
       const char *text,
       GHashTable *taken)
{
  g_autofree char *own_name = g_strdup (name);
  g_autofree char *preset = g_strdup (text);
  g_autofree char *reference = dup_lone_reference (text);
  g_auto (GStrv) outer_names = itn_scope_list_outer_names (target);
  const char *new_name = own_name;

  if (g_strcmp0 (reference, name) == 0)
    return;
  if (itn_scope_find_owner (target, name) != NULL ||
      g_strv_contains ((const char *const *) outer_names, name))
    {
      new_name = itn_names_add_numbered (taken, name);
      itn_scope_rename (inner, own_name, new_name);
    }
  itn_edit_declare_parameter (target, new_name, preset);
}

/* What the module passes comes first, as the defaults may use it. */
static void
hoist_parameters (ItnItinerary *target, ItnNode *node, ItnItinerary *inner)
{
  g_auto (GStrv) passed = itn_pairs_parse (itn_node_get_text (node, "parameters"), NULL);
  g_autoptr (GHashTable) taken = itn_names_new ();

  itn_scope_gather_names (itn_itinerary_get_root (target), taken);
  itn_scope_gather_names (inner, taken);
  for (guint i = 0; passed != NULL && passed[i] != NULL; i += 2)
    {
      itn_edit_set_parameter (inner, passed[i], NULL);
      hoist (target, inner, passed[i], passed[i + 1], taken);
    }
  for (guint i = 0; i < inner->parameters->len; i++)
    {
      ItnEntry *entry = inner->parameters->pdata[i];

      if (entry->text != NULL)
        hoist (target, inner, entry->name, entry->text, taken);
      else if (itn_scope_find_owner (target, entry->name) == NULL)
        itn_edit_declare_parameter (target, entry->name, NULL);
    }
}

static gboolean
is_in_the_way (ItnNode *other, ItnNode *nested, ItnBounds size)
{
  return other != nested && fabs (other->x - nested->x) < size.width / 2 + CLEAR_WIDTH &&
         fabs (other->y - nested->y) < size.height / 2 + CLEAR_HEIGHT;
}

/* Away from `nested`: sideways, or up or down for what is in its column. */
static void
step_aside (ItnNode *nested, ItnBounds size, double *x, double *y)
{
  if (fabs (*x - nested->x) >= CLEAR_WIDTH)
    *x += copysign (itn_round_place (size.width / 2), *x - nested->x);
  else
    *y += copysign (itn_round_place (size.height / 2), *y - nested->y);
}

static void
make_room (ItnItinerary *itinerary, ItnNode *nested, ItnBounds size)
{
  gboolean is_crowded = FALSE;

  for (guint i = 0; i < itinerary->nodes->len; i++)
    is_crowded |= is_in_the_way (itinerary->nodes->pdata[i], nested, size);
  for (guint i = 0; is_crowded && i < itinerary->nodes->len; i++)
    {
      ItnNode *node = itinerary->nodes->pdata[i];
      double x = node->x, y = node->y;

      step_aside (nested, size, &x, &y);
      if (node != nested)
        itn_edit_move_node (itinerary, node, x, y);
    }
  for (guint i = 0; is_crowded && i < itinerary->notes->len; i++)
    {
      ItnNote *note = itinerary->notes->pdata[i];
      ItnBounds box = note->box;
      double x = box.x + box.width / 2, y = box.y + box.height / 2;

      step_aside (nested, size, &x, &y);
      itn_edit_set_note_box (itinerary, note, x - box.width / 2, y - box.height / 2, box.width,
                             box.height);
    }
}

/* The wire outside on the port for which this end of an inner wire stands, or NULL. */
static ItnWire *
find_outer_wire (ItnNode *nested, ItnWire *inside, ItnSide end)
{
  ItnSide side = itn_side_flip (end);
  ItnNode *boundary = inside->nodes[end];

  if (!itn_node_has_role (boundary, itn_side_get_boundary_role (side)))
    return NULL;
  return itn_itinerary_find_wire (nested->owner, nested, side, boundary->label);
}

static void
rejoin (ItnNode *nested, ItnWire *inside, GHashTable *copies)
{
  ItnWire *entering = find_outer_wire (nested, inside, ITN_SIDE_OUTPUT);
  ItnWire *leaving = find_outer_wire (nested, inside, ITN_SIDE_INPUT);
  ItnWire *outer = entering != NULL ? entering : leaving;
  ItnSide side = entering != NULL ? ITN_SIDE_INPUT : ITN_SIDE_OUTPUT;
  ItnNode *node = g_hash_table_lookup (copies, inside->nodes[side]);
  const char *port = inside->ports[side];

  if (entering != NULL && leaving != NULL)
    {
      node = leaving->nodes[side];
      port = leaving->ports[side];
      itn_edit_disconnect (nested->owner, leaving);
    }
  if (outer == NULL || node == NULL)
    return;
  itn_edit_move_wire_end (outer, side, node, port);
  if (*outer->name == '\0')
    itn_edit_set_wire_name (nested->owner, outer, inside->name);
}

static GPtrArray *
expand (ItnItinerary *itinerary, ItnNode *nested, ItnItinerary *inner)
{
  g_autoptr (GPtrArray) nodes = itn_nodes_without_boundaries (inner->nodes);
  g_autoptr (GHashTable) copies = g_hash_table_new (NULL, NULL);
  ItnBounds middle = itn_measure_middle (nodes);
  ItnTransplant how = { nested->x - middle.x, nested->y - middle.y, copies, g_ptr_array_new () };
  g_autofree char *aside = g_uuid_string_random ();

  itn_history_begin_edit (itinerary);
  hoist_parameters (itinerary, nested, inner);
  make_room (itinerary, nested, middle);
  /* One of the modules inside may have the same label. */
  itn_edit_set_label (itinerary, nested, aside, NULL);
  itn_edit_transplant (itinerary, nodes, inner->notes, how);
  for (guint i = 0; i < inner->wires->len; i++)
    if (!itn_wire_is_dangling (inner->wires->pdata[i]))
      rejoin (nested, inner->wires->pdata[i], copies);
  itn_edit_remove_node (itinerary, nested);
  itn_history_end_edit (itinerary);
  return how.nodes;
}

static gboolean
check_inlet (const ItnVertex *nested, const ItnSocket *input, GError **error)
{
  const char *parameter = itn_vertex_get_text (input->boundary, "parameter");
  const ItnEdge *inside = input->boundary->outputs[0].edge;
  gboolean is_many = (input->edge->flow & ITN_FLOW_MANY) != 0;

  if (*parameter != '\0')
    return itn_fail (
        error, ITN_ERROR_ITINERARY,
        _ ("The input \"%s\" of %s sets the parameter \"%s\", which a wire can do only "
           "for a nested itinerary. Remove that wire first."),
        input->name, nested->label, parameter);
  if (is_many && inside == NULL)
    return itn_fail (error, ITN_ERROR_ITINERARY,
                     _ ("%s runs once for each value on its input \"%s\", and its modules would "
                        "not. Remove that wire first."),
                     nested->label, input->name);
  if (!is_many && itn_vertex_gets_many (nested) && inside != NULL &&
      itn_vertex_get_role (inside->to) == ITN_ROLE_OUTLET)
    return itn_fail (error, ITN_ERROR_ITINERARY,
                     _ ("%s gives the value on its input \"%s\" again in each run, which a plain "
                        "wire would not. Remove that wire first."),
                     nested->label, input->name);
  return TRUE;
}

static gboolean
rehearse (ItnItinerary *itinerary, ItnNode *node, GError **error)
{
  g_auto (ItnRehearsal) rehearsal = itn_rehearsal_start (itinerary);
  ItnNode *stand_in = itn_itinerary_find_node_by_id (rehearsal.level, node->id);
  const ItnVertex *nested = itn_analysis_find_vertex (rehearsal.before, node);
  g_autoptr (ItnItinerary) inner = copy_inner (stand_in, error);
  g_autoptr (GPtrArray) nodes = NULL;
  g_autoptr (GHashTable) vertices = NULL;
  const ItnVertex *first;

  if (inner == NULL)
    return FALSE;
  for (guint i = 0; nested != NULL && i < nested->n_inputs; i++)
    if (nested->inputs[i].edge != NULL && nested->inputs[i].boundary != NULL &&
        !check_inlet (nested, &nested->inputs[i], error))
      return FALSE;
  nodes = expand (rehearsal.level, stand_in, inner);
  if (!itn_rehearsal_judge (&rehearsal, error))
    return FALSE;
  if (nested == NULL || !itn_vertex_gets_many (nested) || nodes->len == 0)
    return TRUE;
  first = itn_analysis_find_vertex (rehearsal.after, nodes->pdata[0]);
  vertices = first != NULL ? itn_graph_find_vertices (first->graph, nodes) : NULL;
  return first == NULL || itn_check_repeatable (first->graph, vertices, error);
}

GPtrArray *
itn_edit_expand (ItnItinerary *itinerary, ItnNode *node, GError **error)
{
  g_autoptr (ItnItinerary) inner = NULL;

  if (!itn_node_has_role (node, ITN_ROLE_NESTED))
    {
      itn_fail (error, ITN_ERROR_ITINERARY, _ ("%s is not a nested itinerary."), node->label);
      return NULL;
    }
  if (!rehearse (itinerary, node, error))
    return NULL;
  /* The rehearsal read the linked files afresh. */
  itn_itinerary_drop_links (itinerary);
  inner = copy_inner (node, error);
  return inner != NULL ? expand (itinerary, node, inner) : NULL;
}
