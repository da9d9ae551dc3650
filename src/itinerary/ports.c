/* The ports that a node has now. */
#include "itinerary/private.h"

#define MAX_PORT_DIGITS 9

static const ItnPort *
get_declared_ports (ItnNode *self, ItnSide side)
{
  if (self->type == NULL)
    return NULL;
  return side == ITN_SIDE_INPUT ? self->type->inputs : self->type->outputs;
}

/* 3 for "in3" of a port "in" that grows; otherwise 0. */
static guint
parse_grown_number (const ItnPort *port, const char *name)
{
  const char *digits;
  gsize length;

  if (!g_str_has_prefix (name, port->name))
    return 0;
  digits = name + strlen (port->name);
  length = strspn (digits, "0123456789");
  if (*digits == '0' || digits[length] != '\0' || length > MAX_PORT_DIGITS)
    return 0;
  return (guint) g_ascii_strtoull (digits, NULL, 10);
}

gboolean
itn_node_knows_ports (ItnNode *self)
{
  if (itn_node_has_role (self, ITN_ROLE_NESTED))
    return itn_node_get_inner (self, NULL) != NULL;
  return self->type != NULL;
}

const ItnPort *
itn_node_find_declared_port (ItnNode *self, ItnSide side, const char *name)
{
  for (const ItnPort *port = get_declared_ports (self, side); port && port->name; port++)
    if (port->grows ? parse_grown_number (port, name) > 0 : g_str_equal (port->name, name))
      return port;
  return NULL;
}

ItnNode *
itn_node_find_boundary (ItnNode *self, ItnSide side, const char *name)
{
  ItnItinerary *inner =
      itn_node_has_role (self, ITN_ROLE_NESTED) ? itn_node_get_inner (self, NULL) : NULL;
  ItnNode *node = inner != NULL ? itn_itinerary_find_node (inner, name) : NULL;

  return node != NULL && itn_node_has_role (node, itn_side_get_boundary_role (side)) ? node : NULL;
}

const char *
itn_node_get_inlet_parameter (ItnNode *self)
{
  const char *name =
      itn_node_has_role (self, ITN_ROLE_INLET) ? itn_node_get_text (self, "parameter") : NULL;

  return name != NULL && *name != '\0' ? name : NULL;
}

static void
clear_port (gpointer data)
{
  g_free ((char *) ((ItnPort *) data)->name);
}

/* Takes `name`. */
static void
add_port (ItnNode *self, ItnSide side, ItnPort port, char *name)
{
  port.name = name;
  port.type = itn_node_get_port_type (self, side, name);
  g_array_append_val (self->ports[side], port);
}

static void
add_grown_port (ItnNode *self, ItnSide side, const ItnPort *port, guint number)
{
  g_autofree char *name = g_strdup_printf ("%s%u", port->name, number);

  if (parse_grown_number (port, name) > 0)
    add_port (self, side, *port, g_steal_pointer (&name));
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  return (*(const guint *) a > *(const guint *) b) - (*(const guint *) a < *(const guint *) b);
}

/* Those with a wire, one after the last, and the first gap so that it can be filled again. */
static void
add_grown_ports (ItnNode *self, ItnSide side, const ItnPort *port)
{
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (guint));
  gboolean has_gap = FALSE;
  guint last = 0;

  for (guint i = 0; i < self->wires[side]->len; i++)
    {
      ItnWire *wire = self->wires[side]->pdata[i];
      guint number = parse_grown_number (port, wire->ports[side]);

      g_array_append_val (numbers, number);
    }
  g_array_sort (numbers, compare_numbers);
  for (guint i = 0; i < numbers->len; i++)
    {
      guint number = g_array_index (numbers, guint, i);

      if (number > last + 1 && !has_gap)
        {
          add_grown_port (self, side, port, last + 1);
          has_gap = TRUE;
        }
      if (number > last)
        add_grown_port (self, side, port, number);
      last = number;
    }
  add_grown_port (self, side, port, last + 1);
}

static void
add_boundary_ports (ItnNode *self, ItnSide side)
{
  ItnItinerary *inner = itn_node_get_inner (self, NULL);

  for (guint i = 0; i < inner->nodes->len; i++)
    {
      ItnNode *node = inner->nodes->pdata[i];
      ItnPort port = { .batches = side == ITN_SIDE_INPUT };

      if (!itn_node_has_role (node, itn_side_get_boundary_role (side)))
        continue;
      port.optional =
          itn_node_get_inlet_parameter (node) != NULL && node->wires[ITN_SIDE_OUTPUT]->len == 0;
      add_port (self, side, port, g_strdup (node->label));
    }
}

static void
add_wired_ports (ItnNode *self, ItnSide side)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < self->wires[side]->len; i++)
    {
      ItnWire *wire = self->wires[side]->pdata[i];

      if (g_hash_table_add (seen, wire->ports[side]))
        add_port (self, side, (ItnPort){ NULL }, g_strdup (wire->ports[side]));
    }
}

const ItnPort *
itn_node_get_ports (ItnNode *self, ItnSide side)
{
  guint generation = self->owner != NULL ? itn_itinerary_get_root (self->owner)->generation : 0;

  if (self->ports[side] != NULL && self->ports_generation[side] == generation)
    return (const ItnPort *) self->ports[side]->data;

  g_clear_pointer (&self->ports[side], g_array_unref);
  self->ports[side] = g_array_sized_new (TRUE, TRUE, sizeof (ItnPort), 2);
  self->ports_generation[side] = generation;
  g_array_set_clear_func (self->ports[side], clear_port);

  if (!itn_node_knows_ports (self))
    add_wired_ports (self, side);
  else if (itn_node_has_role (self, ITN_ROLE_NESTED))
    add_boundary_ports (self, side);
  for (const ItnPort *port = get_declared_ports (self, side); port && port->name; port++)
    if (port->grows)
      add_grown_ports (self, side, port);
    else
      add_port (self, side, *port, g_strdup (port->name));
  return (const ItnPort *) self->ports[side]->data;
}
