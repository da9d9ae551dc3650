/* A module placed in an itinerary. */
#include "itinerary/private.h"

G_DEFINE_FINAL_TYPE (ItnNode, itn_node, G_TYPE_OBJECT)

static guint changed_signal;

static void
itn_node_finalize (GObject *object)
{
  ItnNode *self = ITN_NODE (object);

  if (self->embedded != NULL)
    self->embedded->host = NULL;
  g_clear_object (&self->embedded);
  g_clear_object (&self->pinned);
  g_free (self->label);
  g_free (self->type_name);
  g_ptr_array_unref (self->properties);
  g_clear_pointer (&self->comments, g_ptr_array_unref);
  for (int side = 0; side < 2; side++)
    {
      g_ptr_array_unref (self->wires[side]);
      g_clear_pointer (&self->ports[side], g_array_unref);
    }
  G_OBJECT_CLASS (itn_node_parent_class)->finalize (object);
}

static void
itn_node_class_init (ItnNodeClass *class)
{
  G_OBJECT_CLASS (class)->finalize = itn_node_finalize;
  changed_signal = g_signal_new ("changed", ITN_TYPE_NODE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
itn_node_init (ItnNode *self)
{
  self->id = itn_next_serial ();
  self->properties = itn_entries_new ();
  for (int side = 0; side < 2; side++)
    self->wires[side] = g_ptr_array_new ();
}

ItnNode *
itn_node_new (const char *type_name, const ItnModuleType *type, const char *label)
{
  ItnNode *self = g_object_new (ITN_TYPE_NODE, NULL);
  guint count = type != NULL ? itn_module_type_count_properties (type) : 0;

  self->label = g_strdup (label);
  self->type_name = g_strdup (type_name);
  self->type = type;
  for (guint i = 0; i < count; i++)
    itn_entries_set (self->properties, type->properties[i].name,
                     itn_property_get_default (&type->properties[i]), NULL);
  return self;
}

void
itn_node_emit_changed (ItnNode *self)
{
  g_signal_emit (self, changed_signal, 0);
}

guint
itn_node_get_id (ItnNode *self)
{
  return self->id;
}

const char *
itn_node_get_label (ItnNode *self)
{
  return self->label;
}

const char *
itn_node_get_type_name (ItnNode *self)
{
  return self->type_name;
}

const ItnModuleType *
itn_node_get_module_type (ItnNode *self)
{
  return self->type;
}

void
itn_node_get_position (ItnNode *self, double *x, double *y)
{
  if (x != NULL)
    *x = self->x;
  if (y != NULL)
    *y = self->y;
}

const char *
itn_node_get_text (ItnNode *self, const char *property)
{
  ItnEntry *entry = itn_entries_find (self->properties, property);

  return entry != NULL ? entry->text : NULL;
}

ItnItinerary *
itn_node_get_embedded (ItnNode *self)
{
  return self->embedded;
}
