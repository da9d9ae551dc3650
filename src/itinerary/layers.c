#include "itinerary/layers.h"

static void
free_slot (gpointer data)
{
  ItnSlot *slot = data;

  for (int side = 0; side < 2; side++)
    g_ptr_array_unref (slot->segments[side]);
  g_free (slot);
}

static ItnSlot *
add_slot (ItnLayers *self, ItnNode *node, guint column)
{
  ItnSlot *slot = g_new (ItnSlot, 1);

  *slot =
      (ItnSlot){ node, self->slots->len, column, 0, { g_ptr_array_new (), g_ptr_array_new () } };
  g_ptr_array_add (self->slots, slot);
  return slot;
}

/* The slot at the other end, if the wire stays in the group and closes no cycle. */
static ItnSlot *
find_far_slot (GHashTable *slots, ItnSlot *slot, ItnSide side, guint index)
{
  ItnWire *wire = slot->node->wires[side]->pdata[index];
  ItnSlot *far = g_hash_table_lookup (slots, wire->nodes[itn_side_flip (side)]);

  if (far == NULL || far == slot)
    return NULL;
  return (far->index < slot->index) == (side == ITN_SIDE_INPUT) ? far : NULL;
}

/* As far left as its inputs allow; then, if that shortens more wires, up to what it feeds. */
static void
choose_columns (ItnLayers *self, GHashTable *slots)
{
  for (guint i = 0; i < self->slots->len; i++)
    {
      ItnSlot *slot = self->slots->pdata[i], *far;

      for (guint w = 0; w < slot->node->wires[ITN_SIDE_INPUT]->len; w++)
        if ((far = find_far_slot (slots, slot, ITN_SIDE_INPUT, w)) != NULL)
          slot->column = MAX (slot->column, far->column + 1);
    }
  for (guint i = self->slots->len; i-- > 0;)
    {
      ItnSlot *slot = self->slots->pdata[i], *far;
      guint last = G_MAXUINT, n_outputs = 0;

      for (guint w = 0; w < slot->node->wires[ITN_SIDE_OUTPUT]->len; w++)
        if ((far = find_far_slot (slots, slot, ITN_SIDE_OUTPUT, w)) != NULL)
          {
            last = MIN (last, far->column - 1);
            n_outputs++;
          }
      if (n_outputs > 0 && n_outputs >= slot->node->wires[ITN_SIDE_INPUT]->len)
        slot->column = last;
    }
}

/* Rises down the node's side. A node with no place yet is being loaded, when the files that it
 * links to must not be read: one of them could be its own. */
static guint64
rank_port (ItnWire *wire, ItnSide side)
{
  ItnNode *node = wire->nodes[side], *boundary = NULL;
  const ItnPort *port = itn_node_find_declared_port (node, side, wire->ports[side]);

  if (port != NULL)
    return (guint64) (port - (side == ITN_SIDE_INPUT ? node->type->inputs : node->type->outputs))
               << 32 |
           g_ascii_strtoull (wire->ports[side] + strlen (port->name), NULL, 10);
  if (node->embedded != NULL || !isnan (node->x + node->y))
    boundary = itn_node_find_boundary (node, side, wire->ports[side]);
  return boundary != NULL ? boundary->id : 0;
}

static int
compare_ports (gconstpointer first, gconstpointer second, gpointer side)
{
  guint64 a = rank_port (*(ItnWire *const *) first, GPOINTER_TO_UINT (side));
  guint64 b = rank_port (*(ItnWire *const *) second, GPOINTER_TO_UINT (side));

  return (a > b) - (a < b);
}

/* Where each wire of the node meets it. */
static void
locate_ports (ItnNode *node, ItnSide side, GHashTable *places)
{
  g_autoptr (GPtrArray) wires = g_ptr_array_copy (node->wires[side], NULL, NULL);

  g_ptr_array_sort_with_data (wires, compare_ports, GUINT_TO_POINTER (side));
  for (guint i = 0; i < wires->len; i++)
    {
      double place = (i + 1.0) / (wires->len + 1);

      g_hash_table_insert (places, &((ItnWire *) wires->pdata[i])->ports[side],
                           g_memdup2 (&place, sizeof place));
    }
}

static void
add_segment (ItnLayers *self, ItnWire *wire, ItnSlot *from, ItnSlot *to, GHashTable *places)
{
  ItnSegment *segment = g_new (ItnSegment, 1);

  *segment = (ItnSegment){ { [ITN_SIDE_OUTPUT] = from, [ITN_SIDE_INPUT] = to }, .wire = wire };
  for (int side = 0; side < 2; side++)
    {
      segment->ports[side] = segment->slots[side]->node != NULL
                                 ? *(double *) g_hash_table_lookup (places, &wire->ports[side])
                                 : 0.5;
      g_ptr_array_add (segment->slots[side]->segments[side], segment);
    }
  g_ptr_array_add (self->segments, segment);
}

static void
add_wires (ItnLayers *self, ItnSlot *slot, GHashTable *slots, GHashTable *places, guint *spare)
{
  for (guint i = 0; i < slot->node->wires[ITN_SIDE_OUTPUT]->len; i++)
    {
      ItnWire *wire = slot->node->wires[ITN_SIDE_OUTPUT]->pdata[i];
      ItnSlot *from = slot, *to = find_far_slot (slots, slot, ITN_SIDE_OUTPUT, i);

      if (to == NULL || to->column - from->column - 1 > *spare)
        continue;
      *spare -= to->column - from->column - 1;
      while (from->column + 1 < to->column)
        {
          ItnSlot *next = add_slot (self, NULL, from->column + 1);

          add_segment (self, wire, from, next, places);
          from = next;
        }
      add_segment (self, wire, from, to, places);
    }
}

ItnLayers *
itn_layers_new (GPtrArray *nodes, guint *spare_slots)
{
  g_autoptr (GHashTable) slots = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) places = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  ItnLayers *self = g_new (ItnLayers, 1);

  self->slots = g_ptr_array_new_with_free_func (free_slot);
  self->segments = g_ptr_array_new_with_free_func (g_free);
  self->columns = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  for (guint i = 0; i < nodes->len; i++)
    {
      g_hash_table_insert (slots, nodes->pdata[i], add_slot (self, nodes->pdata[i], 0));
      for (ItnSide side = 0; side < 2; side++)
        locate_ports (nodes->pdata[i], side, places);
    }
  choose_columns (self, slots);
  for (guint i = 0; i < nodes->len; i++)
    add_wires (self, self->slots->pdata[i], slots, places, spare_slots);

  for (guint i = 0; i < self->slots->len; i++)
    {
      ItnSlot *slot = self->slots->pdata[i];
      GPtrArray *column;

      while (self->columns->len <= slot->column)
        g_ptr_array_add (self->columns, g_ptr_array_new ());
      column = self->columns->pdata[slot->column];
      slot->row = column->len;
      g_ptr_array_add (column, slot);
    }
  return self;
}

void
itn_layers_free (ItnLayers *self)
{
  g_ptr_array_unref (self->columns);
  g_ptr_array_unref (self->segments);
  g_ptr_array_unref (self->slots);
  g_free (self);
}
