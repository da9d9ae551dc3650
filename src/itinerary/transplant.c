#include "itinerary/transplant.h"

#include "itinerary/history.h"

GHashTable *
itn_set_new (GPtrArray *items)
{
  GHashTable *set = g_hash_table_new (NULL, NULL);

  for (guint i = 0; items != NULL && i < items->len; i++)
    g_hash_table_add (set, items->pdata[i]);
  return set;
}

ItnBounds
itn_measure (GPtrArray *nodes, GPtrArray *notes)
{
  double left = INFINITY, top = INFINITY, right = -INFINITY, bottom = -INFINITY;
  guint n_nodes = nodes != NULL ? nodes->len : 0, n_notes = notes != NULL ? notes->len : 0;

  for (guint i = 0; i < n_nodes + n_notes; i++)
    {
      ItnNode *node = i < n_nodes ? nodes->pdata[i] : NULL;
      ItnBounds box = i < n_nodes ? (ItnBounds){ node->x, node->y }
                                  : ((ItnNote *) notes->pdata[i - n_nodes])->box;

      left = fmin (left, box.x);
      top = fmin (top, box.y);
      right = fmax (right, box.x + box.width);
      bottom = fmax (bottom, box.y + box.height);
    }
  return isinf (left) ? (ItnBounds){ 0 } : (ItnBounds){ left, top, right - left, bottom - top };
}

ItnBounds
itn_measure_middle (GPtrArray *nodes)
{
  ItnBounds bounds = itn_measure (nodes, NULL);

  bounds.x += itn_round_place (bounds.width / 2);
  bounds.y += itn_round_place (bounds.height / 2);
  return bounds;
}

GPtrArray *
itn_nodes_without_boundaries (GPtrArray *nodes)
{
  GPtrArray *kept = g_ptr_array_new ();

  for (guint i = 0; nodes != NULL && i < nodes->len; i++)
    if (!itn_node_has_role (nodes->pdata[i], ITN_ROLE_INLET) &&
        !itn_node_has_role (nodes->pdata[i], ITN_ROLE_OUTLET))
      g_ptr_array_add (kept, nodes->pdata[i]);
  return kept;
}

ItnItinerary *
itn_itinerary_new_beside (ItnItinerary *model)
{
  ItnItinerary *self = itn_itinerary_new ();

  self->folder = itn_itinerary_get_folder (model);
  return self;
}

static void
forget_entry_lines (GPtrArray *entries)
{
  for (guint i = 0; i < entries->len; i++)
    ((ItnEntry *) entries->pdata[i])->line = 0;
}

/* They are lines of another text. */
static void
forget_lines (ItnNode *node)
{
  ItnItinerary *inner = node->embedded;

  node->line = 0;
  forget_entry_lines (node->properties);
  if (inner == NULL)
    return;
  forget_entry_lines (inner->parameters);
  for (guint i = 0; i < inner->nodes->len; i++)
    forget_lines (inner->nodes->pdata[i]);
  for (guint i = 0; i < inner->wires->len; i++)
    ((ItnWire *) inner->wires->pdata[i])->line = 0;
}

static ItnNode *
add_node (ItnItinerary *target, ItnNode *model, const ItnTransplant *how, GHashTable *numbers)
{
  g_autoptr (ItnNode) node = itn_node_copy (model);

  node->id = itn_next_serial ();
  g_free (node->label);
  node->label = itn_itinerary_find_free_label (target, model->label, numbers);
  node->x = itn_limit_coordinate (model->x + how->dx);
  node->y = itn_limit_coordinate (model->y + how->dy);
  forget_lines (node);
  itn_edit_insert_node (target, node);
  if (how->nodes != NULL)
    g_ptr_array_add (how->nodes, node);
  return node;
}

static void
add_note (ItnItinerary *target, ItnNote *model, const ItnTransplant *how)
{
  g_autoptr (ItnNote) note = itn_note_new_like (model);

  note->box.x = itn_limit_coordinate (model->box.x + how->dx);
  note->box.y = itn_limit_coordinate (model->box.y + how->dy);
  ITN_APPLY (NOTE, target, .note = note);
  if (how->notes != NULL)
    g_ptr_array_add (how->notes, note);
}

static void
add_wire (ItnItinerary *target, ItnWire *model, ItnNode *from, ItnNode *to)
{
  g_autoptr (ItnWire) wire = itn_wire_new ();

  itn_wire_set_end (wire, ITN_SIDE_OUTPUT, from, NULL, model->ports[ITN_SIDE_OUTPUT]);
  itn_wire_set_end (wire, ITN_SIDE_INPUT, to, NULL, model->ports[ITN_SIDE_INPUT]);
  g_free (wire->name);
  wire->name = g_strdup (model->name);
  wire->comments = itn_comments_ref (model->comments);
  ITN_APPLY (WIRE, target, .wire = wire);
}

static void
add_nodes (ItnItinerary *target, GPtrArray *nodes, const ItnTransplant *how)
{
  ItnItinerary *source = ((ItnNode *) nodes->pdata[0])->owner;
  g_autoptr (GHashTable) chosen = itn_set_new (nodes);
  g_autoptr (GHashTable) numbers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < source->nodes->len; i++)
    if (g_hash_table_contains (chosen, source->nodes->pdata[i]))
      g_hash_table_insert (how->copies, source->nodes->pdata[i],
                           add_node (target, source->nodes->pdata[i], how, numbers));
  for (guint i = 0; i < source->wires->len; i++)
    {
      ItnWire *wire = source->wires->pdata[i];
      ItnNode *from = g_hash_table_lookup (how->copies, wire->nodes[ITN_SIDE_OUTPUT]);
      ItnNode *to = g_hash_table_lookup (how->copies, wire->nodes[ITN_SIDE_INPUT]);

      if (from != NULL && to != NULL)
        add_wire (target, wire, from, to);
    }
}

void
itn_edit_transplant (ItnItinerary *target, GPtrArray *nodes, GPtrArray *notes, ItnTransplant how)
{
  g_autoptr (GHashTable) copies = g_hash_table_new (NULL, NULL);

  if (how.copies == NULL)
    how.copies = copies;
  itn_history_begin_edit (target);
  if (nodes != NULL && nodes->len > 0)
    add_nodes (target, nodes, &how);
  for (guint i = 0; notes != NULL && i < notes->len; i++)
    add_note (target, notes->pdata[i], &how);
  itn_history_end_edit (target);
}

void
itn_edit_declare_parameter (ItnItinerary *target, const char *name, const char *preset)
{
  GPtrArray *entries = itn_entries_dup (target->parameters);

  itn_entries_set (entries, name, preset, itn_itinerary_get_folder (target));
  ITN_APPLY (PARAMETERS, target, .entries = entries);
}
