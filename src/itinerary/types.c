/* The types of ports. The `any` ports of a `same_type` module are open: they share one type,
 * which comes from the wires. All of an itinerary's are settled together, in linear time.
 *
 * A module listens first to its deciding wire: a Queue's first, or another's input. What is still
 * open then takes a type from upstream, and failing that from downstream.
 */
#include "itinerary/private.h"

/* Bounds the recursion through linked files. The analysis refuses what lies deeper. */
static _Thread_local guint depth;

static gboolean
is_open (ItnNode *node, ItnSide side, const char *name)
{
  const ItnPort *port;

  if (node == NULL || node->type == NULL || !node->type->same_type)
    return FALSE;
  port = itn_node_find_declared_port (node, side, name);
  return port != NULL && port->type == &itn_any_type;
}

static gboolean
end_is_open (ItnWire *wire, ItnSide side)
{
  return !itn_wire_is_dangling (wire) && is_open (wire->nodes[side], side, wire->ports[side]);
}

static gboolean
end_is_unsettled (ItnWire *wire, ItnSide side)
{
  return end_is_open (wire, side) && wire->nodes[side]->shared_type == NULL;
}

static ItnWire *
find_first_open_wire (ItnNode *node, ItnSide side)
{
  for (guint i = 0; i < node->wires[side]->len; i++)
    if (end_is_open (node->wires[side]->pdata[i], side))
      return node->wires[side]->pdata[i];
  return NULL;
}

static gboolean
decides (ItnWire *wire, ItnSide side)
{
  ItnNode *node = wire->nodes[side];
  ItnWire *input = find_first_open_wire (node, ITN_SIDE_INPUT);
  ItnWire *output = find_first_open_wire (node, ITN_SIDE_OUTPUT);

  if (input != NULL && output != NULL && itn_node_has_role (node, ITN_ROLE_QUEUE))
    return wire == (input->id < output->id ? input : output);
  return wire == (input != NULL ? input : output);
}

/* The type that this end offers the other, or NULL. An input that takes anything says nothing. */
static const ItnPortType *
get_offer (ItnWire *wire, ItnSide side)
{
  ItnNode *node = wire->nodes[side];
  const ItnPortType *type = NULL;

  if (end_is_open (wire, side))
    type = node->shared_type;
  else if (itn_node_knows_ports (node))
    type = itn_node_get_port_type (node, side, wire->ports[side]);
  return side == ITN_SIDE_INPUT && type == &itn_any_type ? NULL : type;
}

/* Settles this end of the wire from the other, if it can. */
static gboolean
settle_end (ItnWire *wire, ItnSide side, gboolean deciding_only)
{
  if (!end_is_unsettled (wire, side) || (deciding_only && !decides (wire, side)))
    return FALSE;
  wire->nodes[side]->shared_type = get_offer (wire, itn_side_flip (side));
  return wire->nodes[side]->shared_type != NULL;
}

static void
spread (ItnNode *start, gboolean deciding_only)
{
  g_autoptr (GPtrArray) settled = g_ptr_array_new ();

  g_ptr_array_add (settled, start);
  for (guint next = 0; next < settled->len; next++)
    for (ItnSide side = 0; side < 2; side++)
      {
        GPtrArray *wires = ((ItnNode *) settled->pdata[next])->wires[side];
        ItnSide far = itn_side_flip (side);

        for (guint i = 0; i < wires->len; i++)
          {
            ItnWire *wire = wires->pdata[i];

            if (end_is_open (wire, side) && settle_end (wire, far, deciding_only))
              g_ptr_array_add (settled, wire->nodes[far]);
          }
      }
}

static void
settle_ends (ItnItinerary *itinerary, ItnSide side, gboolean deciding_only)
{
  for (guint i = 0; i < itinerary->wires->len; i++)
    {
      ItnWire *wire = itinerary->wires->pdata[i];

      if (settle_end (wire, side, deciding_only))
        spread (wire->nodes[side], deciding_only);
    }
}

static const ItnPortType *
get_shared_type (ItnNode *node)
{
  ItnItinerary *itinerary = node->owner;
  guint generation;

  if (!node->attached || depth > ITN_MAX_NESTING)
    return &itn_any_type;
  generation = itn_itinerary_get_root (itinerary)->generation;
  if (itinerary->types_generation != generation)
    {
      /* Set first, so that an itinerary that links to itself is not entered again. */
      itinerary->types_generation = generation;
      for (guint i = 0; i < itinerary->nodes->len; i++)
        ((ItnNode *) itinerary->nodes->pdata[i])->shared_type = NULL;
      depth++;
      settle_ends (itinerary, ITN_SIDE_INPUT, TRUE);
      settle_ends (itinerary, ITN_SIDE_OUTPUT, TRUE);
      settle_ends (itinerary, ITN_SIDE_INPUT, FALSE);
      settle_ends (itinerary, ITN_SIDE_OUTPUT, FALSE);
      depth--;
    }
  return node->shared_type != NULL ? node->shared_type : &itn_any_type;
}

const ItnPortType *
itn_node_get_port_type (ItnNode *self, ItnSide side, const char *name)
{
  const ItnPort *port = itn_node_find_declared_port (self, side, name);
  ItnNode *boundary;

  if (port != NULL)
    return is_open (self, side, name) ? get_shared_type (self) : port->type;
  boundary = itn_node_find_boundary (self, side, name);
  if (boundary != NULL)
    return get_shared_type (boundary);
  return itn_node_knows_ports (self) ? NULL : &itn_any_type;
}
