/* The itinerary object: what it holds, and the signals that tell of changes. */
#include "itinerary/history.h"

#include <stdlib.h>

G_DEFINE_FINAL_TYPE (ItnItinerary, itn_itinerary, G_TYPE_OBJECT)

enum
{
  PROPERTY_NAME = 1,
  PROPERTY_PATH,
  PROPERTY_MODIFIED,
  PROPERTY_CAN_UNDO,
  PROPERTY_CAN_REDO,
  N_PROPERTIES,
};

enum
{
  NODE_ADDED,
  NODE_REMOVED,
  WIRE_ADDED,
  WIRE_REMOVED,
  NOTE_ADDED,
  NOTE_REMOVED,
  CHANGED,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

static void
itn_itinerary_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  ItnItinerary *self = ITN_ITINERARY (object);
  ItnHistory *history = itn_itinerary_get_root (self)->history;

  switch (id)
    {
    case PROPERTY_NAME:
      g_value_set_string (value, self->name);
      break;
    case PROPERTY_PATH:
      g_value_set_string (value, itn_itinerary_get_path (self));
      break;
    case PROPERTY_MODIFIED:
      g_value_set_boolean (value, itn_history_is_modified (history));
      break;
    case PROPERTY_CAN_UNDO:
      g_value_set_boolean (value, itn_history_can_undo (history));
      break;
    case PROPERTY_CAN_REDO:
      g_value_set_boolean (value, itn_history_can_redo (history));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
    }
}

static void
itn_itinerary_finalize (GObject *object)
{
  ItnItinerary *self = ITN_ITINERARY (object);

  itn_history_free (self->history);
  for (guint i = 0; i < self->nodes->len; i++)
    {
      ItnNode *node = self->nodes->pdata[i];

      node->owner = NULL;
      node->attached = FALSE;
      for (int side = 0; side < 2; side++)
        g_ptr_array_set_size (node->wires[side], 0);
    }
  for (guint i = 0; i < self->wires->len; i++)
    ((ItnWire *) self->wires->pdata[i])->owner = NULL;
  for (guint i = 0; i < self->notes->len; i++)
    ((ItnNote *) self->notes->pdata[i])->owner = NULL;
  g_hash_table_unref (self->labels);
  g_ptr_array_unref (self->notes);
  g_ptr_array_unref (self->wires);
  g_ptr_array_unref (self->nodes);
  g_ptr_array_unref (self->parameters);
  g_ptr_array_unref (self->parameter_pairs);
  g_clear_pointer (&self->comments, g_ptr_array_unref);
  g_clear_pointer (&self->closing_comments, g_ptr_array_unref);
  if (!self->borrows_links)
    g_clear_pointer (&self->links, itn_links_free);
  g_free (self->name);
  g_free (self->description);
  g_free (self->path);
  g_free (self->real_path);
  G_OBJECT_CLASS (itn_itinerary_parent_class)->finalize (object);
}

static guint
add_signal (const char *name, GType argument)
{
  return g_signal_new (name, ITN_TYPE_ITINERARY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                       G_TYPE_NONE, 1, argument);
}

static void
itn_itinerary_class_init (ItnItineraryClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  static GParamSpec *specs[N_PROPERTIES];

  object_class->get_property = itn_itinerary_get_property;
  object_class->finalize = itn_itinerary_finalize;

  specs[PROPERTY_NAME] = g_param_spec_string ("name", NULL, NULL, "", flags);
  specs[PROPERTY_PATH] = g_param_spec_string ("path", NULL, NULL, NULL, flags);
  specs[PROPERTY_MODIFIED] = g_param_spec_boolean ("modified", NULL, NULL, FALSE, flags);
  specs[PROPERTY_CAN_UNDO] = g_param_spec_boolean ("can-undo", NULL, NULL, FALSE, flags);
  specs[PROPERTY_CAN_REDO] = g_param_spec_boolean ("can-redo", NULL, NULL, FALSE, flags);
  g_object_class_install_properties (object_class, N_PROPERTIES, specs);

  signals[NODE_ADDED] = add_signal ("node-added", ITN_TYPE_NODE);
  signals[NODE_REMOVED] = add_signal ("node-removed", ITN_TYPE_NODE);
  signals[WIRE_ADDED] = add_signal ("wire-added", ITN_TYPE_WIRE);
  signals[WIRE_REMOVED] = add_signal ("wire-removed", ITN_TYPE_WIRE);
  signals[NOTE_ADDED] = add_signal ("note-added", ITN_TYPE_NOTE);
  signals[NOTE_REMOVED] = add_signal ("note-removed", ITN_TYPE_NOTE);
  signals[CHANGED] = add_signal ("changed", G_TYPE_BOOLEAN);
}

static void
itn_itinerary_init (ItnItinerary *self)
{
  self->name = g_strdup ("");
  self->description = g_strdup ("");
  self->parameters = itn_entries_new ();
  self->parameter_pairs = g_ptr_array_new ();
  self->nodes = g_ptr_array_new_with_free_func (g_object_unref);
  self->wires = g_ptr_array_new_with_free_func (g_object_unref);
  self->notes = g_ptr_array_new_with_free_func (g_object_unref);
  self->labels = g_hash_table_new (g_str_hash, g_str_equal);
  self->history = itn_history_new (self);
  itn_itinerary_set_path (self, NULL);
}

ItnItinerary *
itn_itinerary_new (void)
{
  return g_object_new (ITN_TYPE_ITINERARY, NULL);
}

guint
itn_next_serial (void)
{
  static gint last;

  return (guint) g_atomic_int_add (&last, 1) + 1;
}

ItnItinerary *
itn_itinerary_get_root (ItnItinerary *self)
{
  while (self->host != NULL && self->host->owner != NULL)
    self = self->host->owner;
  return self;
}

char *
itn_find_real_path (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *real_folder = NULL;
  char *real = realpath (path, NULL);

  if (real != NULL)
    return real;
  real_folder = realpath (folder, NULL);
  return g_build_filename (real_folder != NULL ? real_folder : folder, name, NULL);
}

void
itn_itinerary_set_path (ItnItinerary *self, const char *path)
{
  char *absolute = path != NULL ? g_canonicalize_filename (path, NULL) : NULL;
  g_autofree char *folder = NULL;

  g_free (self->path);
  g_free (self->real_path);
  self->path = absolute;
  self->real_path = absolute != NULL ? itn_find_real_path (absolute) : NULL;
  folder = absolute != NULL ? g_path_get_dirname (self->real_path) : g_get_current_dir ();
  self->folder = g_intern_string (folder);
  itn_itinerary_forget_ports (self);
}

void
itn_itinerary_forget_ports (ItnItinerary *self)
{
  itn_itinerary_get_root (self)->generation = itn_next_serial ();
}

void
itn_itinerary_emit_changed (ItnItinerary *self, gboolean alters_result)
{
  g_signal_emit (self, signals[CHANGED], 0, alters_result);
}

/* Where the item with this id is, or belongs. `offset` is that of the id in its struct. */
static guint
find_place (GPtrArray *items, gsize offset, guint id)
{
  guint low = 0, high = items->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (G_STRUCT_MEMBER (guint, items->pdata[middle], offset) < id)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

static guint
find_node_place (ItnItinerary *self, guint id)
{
  return find_place (self->nodes, offsetof (ItnNode, id), id);
}

static guint
find_wire_place (GPtrArray *wires, ItnWire *wire)
{
  return find_place (wires, offsetof (ItnWire, id), wire->id);
}

void
itn_itinerary_attach_node (ItnItinerary *self, ItnNode *node)
{
  node->owner = self;
  node->attached = TRUE;
  g_ptr_array_insert (self->nodes, (int) find_node_place (self, node->id), g_object_ref (node));
  g_hash_table_insert (self->labels, node->label, node);
  itn_itinerary_forget_ports (self);
  g_signal_emit (self, signals[NODE_ADDED], 0, node);
}

void
itn_itinerary_detach_node (ItnItinerary *self, ItnNode *node)
{
  g_ptr_array_steal_index (self->nodes, find_node_place (self, node->id));
  g_hash_table_remove (self->labels, node->label);
  node->attached = FALSE;
  itn_itinerary_forget_ports (self);
  g_signal_emit (self, signals[NODE_REMOVED], 0, node);
  g_object_unref (node);
}

static void
announce_wire (ItnItinerary *self, ItnWire *wire, guint signal)
{
  itn_itinerary_forget_ports (self);
  g_signal_emit (self, signal, 0, wire);
  for (int side = 0; side < 2; side++)
    if (wire->nodes[side] != NULL)
      itn_node_emit_changed (wire->nodes[side]);
}

void
itn_itinerary_attach_wire (ItnItinerary *self, ItnWire *wire)
{
  g_ptr_array_insert (self->wires, (int) find_wire_place (self->wires, wire), g_object_ref (wire));
  for (int side = 0; side < 2; side++)
    if (wire->nodes[side] != NULL)
      {
        GPtrArray *wires = wire->nodes[side]->wires[side];

        g_ptr_array_insert (wires, (int) find_wire_place (wires, wire), wire);
      }
  wire->owner = self;
  self->n_dangling += itn_wire_is_dangling (wire);
  announce_wire (self, wire, signals[WIRE_ADDED]);
}

void
itn_itinerary_detach_wire (ItnItinerary *self, ItnWire *wire)
{
  g_ptr_array_steal_index (self->wires, find_wire_place (self->wires, wire));
  for (int side = 0; side < 2; side++)
    if (wire->nodes[side] != NULL)
      {
        GPtrArray *wires = wire->nodes[side]->wires[side];

        g_ptr_array_remove_index (wires, find_wire_place (wires, wire));
      }
  wire->owner = NULL;
  self->n_dangling -= itn_wire_is_dangling (wire);
  announce_wire (self, wire, signals[WIRE_REMOVED]);
  g_object_unref (wire);
}

void
itn_itinerary_attach_note (ItnItinerary *self, ItnNote *note)
{
  guint place = find_place (self->notes, offsetof (ItnNote, id), note->id);

  g_ptr_array_insert (self->notes, (int) place, g_object_ref (note));
  note->owner = self;
  g_signal_emit (self, signals[NOTE_ADDED], 0, note);
}

void
itn_itinerary_detach_note (ItnItinerary *self, ItnNote *note)
{
  g_ptr_array_steal_index (self->notes, find_place (self->notes, offsetof (ItnNote, id), note->id));
  note->owner = NULL;
  g_signal_emit (self, signals[NOTE_REMOVED], 0, note);
  g_object_unref (note);
}

const char *
itn_itinerary_get_description (ItnItinerary *self)
{
  return self->description;
}

const char *
itn_itinerary_get_name (ItnItinerary *self)
{
  return self->name;
}

const char *
itn_itinerary_get_path (ItnItinerary *self)
{
  return itn_itinerary_get_root (self)->path;
}

const char *
itn_itinerary_get_folder (ItnItinerary *self)
{
  return itn_itinerary_get_root (self)->folder;
}

gboolean
itn_itinerary_is_modified (ItnItinerary *self)
{
  return itn_history_is_modified (itn_itinerary_get_root (self)->history);
}

void
itn_itinerary_mark_modified (ItnItinerary *self)
{
  itn_history_mark_modified (itn_itinerary_get_root (self)->history);
}

GPtrArray *
itn_itinerary_get_nodes (ItnItinerary *self)
{
  return self->nodes;
}

GPtrArray *
itn_itinerary_get_wires (ItnItinerary *self)
{
  return self->wires;
}

GPtrArray *
itn_itinerary_get_notes (ItnItinerary *self)
{
  return self->notes;
}

const char *const *
itn_itinerary_get_parameters (ItnItinerary *self)
{
  GPtrArray *pairs = self->parameter_pairs;

  g_ptr_array_set_size (pairs, 0);
  for (guint i = 0; i < self->parameters->len; i++)
    {
      ItnEntry *entry = self->parameters->pdata[i];

      g_ptr_array_add (pairs, entry->name);
      g_ptr_array_add (pairs, entry->text != NULL ? entry->text : (gpointer) "");
    }
  g_ptr_array_add (pairs, NULL);
  return (const char *const *) pairs->pdata;
}

ItnNode *
itn_itinerary_get_host (ItnItinerary *self)
{
  return self->host;
}

ItnNode *
itn_itinerary_find_node (ItnItinerary *self, const char *label)
{
  return g_hash_table_lookup (self->labels, label);
}

ItnNode *
itn_itinerary_find_node_by_id (ItnItinerary *self, guint id)
{
  guint place = find_node_place (self, id);
  ItnNode *node = place < self->nodes->len ? self->nodes->pdata[place] : NULL;

  return node != NULL && node->id == id ? node : NULL;
}

ItnWire *
itn_itinerary_find_wire (ItnItinerary *self, ItnNode *node, ItnSide side, const char *port)
{
  ItnWire *dangling = NULL;

  for (guint i = 0; i < node->wires[side]->len; i++)
    {
      ItnWire *wire = node->wires[side]->pdata[i];

      if (!g_str_equal (wire->ports[side], port))
        continue;
      if (!itn_wire_is_dangling (wire))
        return wire;
      dangling = wire;
    }
  return dangling;
}
