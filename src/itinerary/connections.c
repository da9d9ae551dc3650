/* Which wires are allowed, and the order that they give the nodes. */
#include "itinerary/private.h"
#include "itinerary/wiring.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>

static const ItnPortType *
require_port (ItnNode *node, ItnSide side, const char *name, GError **error)
{
  const ItnPortType *type = itn_node_get_port_type (node, side, name);
  g_autoptr (GPtrArray) names = NULL;
  g_autofree char *hint = NULL;

  if (type != NULL || error == NULL)
    return type;
  names = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  for (const ItnPort *port = itn_node_get_ports (node, side); port->name != NULL; port++)
    g_ptr_array_add (names, (gpointer) port->name);
  hint = itn_suggest (name, (const char *const *) names->pdata);
  itn_fail (error, ITN_ERROR_ITINERARY,
            side == ITN_SIDE_INPUT ? _ ("%s has no input \"%s\". %s")
                                   : _ ("%s has no output \"%s\". %s"),
            node->label, name, hint);
  return NULL;
}

gboolean
itn_check_ports (ItnNode *from, const char *output, ItnNode *to, const char *input, GError **error)
{
  const ItnPortType *given = require_port (from, ITN_SIDE_OUTPUT, output, error);
  const ItnPortType *taken = given ? require_port (to, ITN_SIDE_INPUT, input, error) : NULL;
  ItnNode *inlet = itn_node_find_boundary (to, ITN_SIDE_INPUT, input);

  if (taken == NULL)
    return FALSE;
  if (!itn_port_types_fit (given, taken))
    return itn_fail (error, ITN_ERROR_ITINERARY,
                     _ ("%s gives the type %s, but the input \"%s\" of %s takes the type %s."),
                     from->label, given->name, input, to->label, taken->name);
  if (inlet != NULL && itn_node_get_inlet_parameter (inlet) != NULL &&
      itn_port_type_is_a (given, &itn_table_type))
    return itn_fail (error, ITN_ERROR_ITINERARY,
                     _ ("The input \"%s\" of %s sets a parameter, which a table cannot do. Give it "
                        "a text, a path or a number."),
                     input, to->label);
  return TRUE;
}

gboolean
itn_fail_port_taken (ItnNode *node, ItnSide side, const char *port, GError **error)
{
  return itn_fail (
      error, ITN_ERROR_ITINERARY,
      side == ITN_SIDE_INPUT
          ? _ ("The input \"%s\" of %s already has a wire. Use a Queue to join several.")
          : _ ("The output \"%s\" of %s already has a wire. Use a Share to feed several modules."),
      port, node->label);
}

gboolean
itn_fail_cycle (GError **error)
{
  return itn_fail (error, ITN_ERROR_ITINERARY,
                   _ ("Wires cannot form a cycle. To repeat something, use a nested itinerary."));
}

/* Marks `start` and all that can be reached through wires on this side. */
static void
mark_reach (ItnItinerary *self, ItnNode *start, ItnSide side, guint generation)
{
  g_autoptr (GPtrArray) found = g_ptr_array_new ();
  guint mark = itn_next_serial ();

  self->reach[side] = (ItnReach){ start->id, generation, mark };
  start->reached[side] = mark;
  g_ptr_array_add (found, start);
  for (guint next = 0; next < found->len; next++)
    {
      GPtrArray *wires = ((ItnNode *) found->pdata[next])->wires[side];

      for (guint i = 0; i < wires->len; i++)
        {
          ItnNode *node = ((ItnWire *) wires->pdata[i])->nodes[itn_side_flip (side)];

          if (node != NULL && node->reached[side] != mark)
            {
              node->reached[side] = mark;
              g_ptr_array_add (found, node);
            }
        }
    }
}

/* A drag asks about one port and every other, so what each end reaches is remembered. */
gboolean
itn_itinerary_closes_cycle (ItnItinerary *self, ItnNode *from, ItnNode *to)
{
  guint generation = itn_itinerary_get_root (self)->generation;
  const ItnReach *up = &self->reach[ITN_SIDE_INPUT], *down = &self->reach[ITN_SIDE_OUTPUT];

  if (from->wires[ITN_SIDE_INPUT]->len == 0 || to->wires[ITN_SIDE_OUTPUT]->len == 0)
    return from == to;
  if (up->generation == generation && up->node_id == from->id)
    return to->reached[ITN_SIDE_INPUT] == up->mark;
  if (down->generation != generation || down->node_id != to->id)
    {
      mark_reach (self, from, ITN_SIDE_INPUT, generation);
      mark_reach (self, to, ITN_SIDE_OUTPUT, generation);
    }
  return from->reached[ITN_SIDE_OUTPUT] == down->mark;
}

gboolean
itn_check_port_free (ItnNode *node, ItnSide side, const char *port, GError **error)
{
  ItnWire *wire = itn_itinerary_find_wire (node->owner, node, side, port);

  return wire == NULL || itn_wire_is_dangling (wire) ||
         itn_fail_port_taken (node, side, port, error);
}

/* With `branches`, the output may have a wire already. */
static gboolean
check_wire (ItnNode *from,
            const char *output,
            ItnNode *to,
            const char *input,
            gboolean branches,
            GError **error)
{
  return itn_check_ports (from, output, to, input, error) &&
         (branches || itn_check_port_free (from, ITN_SIDE_OUTPUT, output, error)) &&
         itn_check_port_free (to, ITN_SIDE_INPUT, input, error) &&
         (!itn_itinerary_closes_cycle (from->owner, from, to) || itn_fail_cycle (error));
}

gboolean
itn_itinerary_can_connect (ItnItinerary *self,
                           ItnNode *from,
                           const char *output,
                           ItnNode *to,
                           const char *input,
                           GError **error)
{
  return check_wire (from, output, to, input, FALSE, error);
}

gboolean
itn_itinerary_can_branch (ItnItinerary *self,
                          ItnNode *from,
                          const char *output,
                          ItnNode *to,
                          const char *input,
                          GError **error)
{
  return check_wire (from, output, to, input, TRUE, error);
}

typedef struct
{
  ItnNode *node;
  guint next_input;
} Visit;

/* A depth-first walk upstream, with a stack of its own because chains may be long. */
GPtrArray *
itn_itinerary_sort_nodes (ItnItinerary *self, GHashTable *closing)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) sorted = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (Visit));
  GPtrArray *order = g_ptr_array_sized_new (self->nodes->len);

  for (guint i = 0; i < self->nodes->len; i++)
    {
      if (g_hash_table_add (seen, self->nodes->pdata[i]))
        g_array_append_vals (stack, &(Visit){ self->nodes->pdata[i] }, 1);
      while (stack->len > 0)
        {
          Visit *visit = &g_array_index (stack, Visit, stack->len - 1);
          GPtrArray *inputs = visit->node->wires[ITN_SIDE_INPUT];
          ItnWire *wire;

          if (visit->next_input == inputs->len)
            {
              g_hash_table_add (sorted, visit->node);
              g_ptr_array_add (order, visit->node);
              g_array_set_size (stack, stack->len - 1);
              continue;
            }
          wire = inputs->pdata[visit->next_input++];
          if (itn_wire_is_dangling (wire))
            continue;
          if (g_hash_table_add (seen, wire->nodes[ITN_SIDE_OUTPUT]))
            g_array_append_vals (stack, &(Visit){ wire->nodes[ITN_SIDE_OUTPUT] }, 1);
          else if (closing != NULL && !g_hash_table_contains (sorted, wire->nodes[ITN_SIDE_OUTPUT]))
            g_hash_table_add (closing, wire);
        }
    }
  return order;
}
