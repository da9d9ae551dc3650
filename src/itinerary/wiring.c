#include "itinerary/wiring.h"

#include "itinerary/edits.h"
#include "itinerary/history.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>

/* A new Share stands at most this far to the right of its source, and this far from any module. */
#define SHARE_REACH 100.0
#define SHARE_CLEARANCE 50.0

/* Zero if the port does not fit. A required port beats an optional one, and then the closer type
 * wins. */
static int
rate_port (const ItnPort *port, const ItnPortType *other)
{
  if (!itn_port_types_fit (port->type, other))
    return 0;
  return (port->optional ? 0 : 3) + (port->type == other ? 3 : port->type != &itn_any_type ? 2 : 1);
}

/* Ports that have a wire are passed over, unless `node` is NULL. */
static const ItnPort *
find_best_port (const ItnPort *ports, const ItnPortType *other, ItnNode *node, ItnSide side)
{
  const ItnPort *best = NULL;
  int best_rating = 0;

  for (; ports != NULL && ports->name != NULL; ports++)
    if (rate_port (ports, other) > best_rating &&
        (node == NULL || itn_itinerary_find_wire (node->owner, node, side, ports->name) == NULL))
      {
        best = ports;
        best_rating = rate_port (ports, other);
      }
  return best;
}

static const char *
find_new_port (const ItnPort *ports, const ItnPortType *other)
{
  const ItnPort *port = find_best_port (ports, other, NULL, ITN_SIDE_INPUT);
  g_autofree char *name = NULL;

  if (port == NULL)
    return NULL;
  name = g_strconcat (port->name, port->grows ? "1" : "", NULL);
  return g_intern_string (name);
}

const char *
itn_module_type_find_input (const ItnModuleType *self, const ItnPortType *given)
{
  return find_new_port (self->inputs, given);
}

const char *
itn_module_type_find_output (const ItnModuleType *self, const ItnPortType *taken)
{
  return find_new_port (self->outputs, taken);
}

static char *
dup_free_port (ItnNode *node, ItnSide side, const ItnPortType *other)
{
  const ItnPort *port = find_best_port (itn_node_get_ports (node, side), other, node, side);

  return port != NULL ? g_strdup (port->name) : NULL;
}

static ItnWire *
find_whole_wire (ItnItinerary *itinerary, ItnNode *from, const char *output)
{
  ItnWire *wire = itn_itinerary_find_wire (itinerary, from, ITN_SIDE_OUTPUT, output);

  return wire != NULL && !itn_wire_is_dangling (wire) ? wire : NULL;
}

/* The wire starts at `output` of `node` instead, and a new one feeds `input` from where it did. */
static void
lead_through (ItnWire *wire, ItnNode *node, const char *input, const char *output)
{
  ItnItinerary *itinerary = wire->owner;
  ItnNode *from = wire->nodes[ITN_SIDE_OUTPUT];
  g_autofree char *from_port = g_strdup (wire->ports[ITN_SIDE_OUTPUT]);

  itn_history_begin_edit (itinerary);
  itn_edit_move_wire_end (wire, ITN_SIDE_OUTPUT, node, output);
  itn_edit_join (itinerary, from, from_port, node, input);
  itn_history_end_edit (itinerary);
}

ItnNode *
itn_edit_add_junction (
    ItnItinerary *itinerary, ItnRole role, ItnNode *from, const char *output, double x, double y)
{
  const ItnModuleType *type = itn_registry_find_module (role == ITN_ROLE_QUEUE ? "queue" : "share");
  const char *input = itn_module_type_find_input (type, &itn_any_type);
  ItnWire *wire = find_whole_wire (itinerary, from, output);
  g_autofree char *port = g_strdup (output);
  ItnNode *junction;

  g_return_val_if_fail (role == ITN_ROLE_QUEUE || role == ITN_ROLE_SHARE, NULL);
  if (itn_node_get_port_type (from, ITN_SIDE_OUTPUT, output) == NULL)
    return NULL;

  itn_history_begin_edit (itinerary);
  junction = itn_edit_add_node (itinerary, type, NULL, x, y);
  if (wire != NULL)
    lead_through (wire, junction, input, itn_module_type_find_output (type, &itn_any_type));
  else
    itn_edit_connect (itinerary, from, port, junction, input, NULL);
  itn_history_end_edit (itinerary);
  return junction;
}

static gboolean
is_crowded (ItnItinerary *itinerary, double x, double y)
{
  for (guint i = 0; i < itinerary->nodes->len; i++)
    {
      ItnNode *node = itinerary->nodes->pdata[i];

      if (fabs (node->x - x) < SHARE_CLEARANCE && fabs (node->y - y) < SHARE_CLEARANCE)
        return TRUE;
    }
  return FALSE;
}

static ItnNode *
find_or_add_share (ItnWire *wire, ItnNode *other_target)
{
  ItnNode *from = wire->nodes[ITN_SIDE_OUTPUT], *to = wire->nodes[ITN_SIDE_INPUT];
  double room = MIN (to->x, other_target->x) - from->x;
  double x = from->x + (room > 0 ? MIN (round (room / 2), SHARE_REACH) : SHARE_REACH);
  double y = from->y;

  if (itn_node_has_role (from, ITN_ROLE_SHARE))
    return from;
  if (itn_node_has_role (to, ITN_ROLE_SHARE) && to != other_target)
    return to;
  while (is_crowded (wire->owner, x, y))
    y += SHARE_CLEARANCE;
  return itn_edit_add_junction (wire->owner, ITN_ROLE_SHARE, from, wire->ports[ITN_SIDE_OUTPUT], x,
                                y);
}

ItnWire *
itn_edit_branch (ItnItinerary *itinerary,
                 ItnNode *from,
                 const char *output,
                 ItnNode *to,
                 const char *input,
                 GError **error)
{
  ItnWire *wire = find_whole_wire (itinerary, from, output);
  g_autofree char *port = g_strdup (input);
  g_autofree char *spare = NULL;
  ItnNode *share;

  if (wire == NULL)
    return itn_edit_connect (itinerary, from, output, to, input, error);
  if (!itn_itinerary_can_branch (itinerary, from, output, to, input, error))
    return NULL;

  itn_history_begin_edit (itinerary);
  share = find_or_add_share (wire, to);
  spare = dup_free_port (share, ITN_SIDE_OUTPUT, &itn_any_type);
  wire = itn_edit_join (itinerary, share, spare, to, port);
  itn_history_end_edit (itinerary);
  return wire;
}

static const ItnPortType *
get_end_type (ItnWire *wire, ItnSide side)
{
  return itn_wire_is_dangling (wire)
             ? NULL
             : itn_node_get_port_type (wire->nodes[side], side, wire->ports[side]);
}

static gboolean
choose_splice (ItnNode *node, ItnWire *wire, char **input, char **output, GError **error)
{
  ItnNode *from = wire->nodes[ITN_SIDE_OUTPUT], *to = wire->nodes[ITN_SIDE_INPUT];
  const ItnPortType *given = get_end_type (wire, ITN_SIDE_OUTPUT);
  const ItnPortType *taken = get_end_type (wire, ITN_SIDE_INPUT);

  if (given == NULL || taken == NULL)
    return itn_fail (error, ITN_ERROR_ITINERARY,
                     _ ("This wire names a module or port that is not there. Remove it."));
  *input = dup_free_port (node, ITN_SIDE_INPUT, given);
  *output = dup_free_port (node, ITN_SIDE_OUTPUT, taken);
  if (*input == NULL)
    return itn_fail (error, ITN_ERROR_ITINERARY, _ ("%s has no free input that takes the type %s."),
                     node->label, given->name);
  if (*output == NULL)
    return itn_fail (error, ITN_ERROR_ITINERARY,
                     _ ("%s has no free output that gives the type %s."), node->label, taken->name);
  if (itn_itinerary_closes_cycle (wire->owner, from, node) ||
      itn_itinerary_closes_cycle (wire->owner, node, to))
    return itn_fail_cycle (error);
  return itn_check_ports (from, wire->ports[ITN_SIDE_OUTPUT], node, *input, error) &&
         itn_check_ports (node, *output, to, wire->ports[ITN_SIDE_INPUT], error);
}

gboolean
itn_itinerary_can_splice (ItnItinerary *self,
                          const ItnModuleType *type,
                          ItnNode *node,
                          ItnWire *wire)
{
  const ItnPortType *given = get_end_type (wire, ITN_SIDE_OUTPUT);
  const ItnPortType *taken = get_end_type (wire, ITN_SIDE_INPUT);
  g_autofree char *input = NULL;
  g_autofree char *output = NULL;

  if (node != NULL)
    return choose_splice (node, wire, &input, &output, NULL);
  return type != NULL && given != NULL && taken != NULL &&
         itn_module_type_find_input (type, given) != NULL &&
         itn_module_type_find_output (type, taken) != NULL;
}

gboolean
itn_edit_splice (ItnItinerary *itinerary, ItnNode *node, ItnWire *wire, GError **error)
{
  g_autofree char *input = NULL;
  g_autofree char *output = NULL;

  g_return_val_if_fail (wire->owner == itinerary && node->owner == itinerary, FALSE);

  if (!choose_splice (node, wire, &input, &output, error))
    return FALSE;
  lead_through (wire, node, input, output);
  return TRUE;
}
