/* A wire between two ports. Either end may name a module that is not there. */
#include "itinerary/private.h"

G_DEFINE_FINAL_TYPE (ItnWire, itn_wire, G_TYPE_OBJECT)

static guint changed_signal;

static void
itn_wire_finalize (GObject *object)
{
  ItnWire *self = ITN_WIRE (object);

  for (int side = 0; side < 2; side++)
    {
      g_clear_object (&self->nodes[side]);
      g_free (self->missing[side]);
      g_free (self->ports[side]);
    }
  g_free (self->name);
  g_clear_pointer (&self->comments, g_ptr_array_unref);
  G_OBJECT_CLASS (itn_wire_parent_class)->finalize (object);
}

static void
itn_wire_class_init (ItnWireClass *class)
{
  G_OBJECT_CLASS (class)->finalize = itn_wire_finalize;
  changed_signal = g_signal_new ("changed", ITN_TYPE_WIRE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
itn_wire_init (ItnWire *self)
{
  self->id = itn_next_serial ();
  self->name = g_strdup ("");
}

ItnWire *
itn_wire_new (void)
{
  return g_object_new (ITN_TYPE_WIRE, NULL);
}

ItnWire *
itn_wire_new_like (ItnWire *model, ItnItinerary *itinerary)
{
  ItnWire *self = itn_wire_new ();

  for (ItnSide side = 0; side < 2; side++)
    {
      const char *label = itn_wire_get_label (model, side);

      itn_wire_set_end (self, side, itn_itinerary_find_node (itinerary, label), label,
                        model->ports[side]);
    }
  g_free (self->name);
  self->name = g_strdup (model->name);
  self->line = model->line;
  self->comments = itn_comments_ref (model->comments);
  return self;
}

void
itn_wire_set_end (ItnWire *self, ItnSide side, ItnNode *node, const char *label, const char *port)
{
  g_assert (self->ports[side] == NULL);

  self->nodes[side] = node != NULL ? g_object_ref (node) : NULL;
  self->missing[side] = node != NULL ? NULL : g_strdup (label);
  self->ports[side] = g_strdup (port);
}

const char *
itn_wire_get_label (ItnWire *self, ItnSide side)
{
  return self->nodes[side] != NULL ? self->nodes[side]->label : self->missing[side];
}

void
itn_wire_emit_changed (ItnWire *self)
{
  g_signal_emit (self, changed_signal, 0);
}

const char *
itn_wire_get_name (ItnWire *self)
{
  return self->name;
}

guint
itn_wire_get_id (ItnWire *self)
{
  return self->id;
}

ItnNode *
itn_wire_get_node (ItnWire *self, ItnSide side)
{
  return self->nodes[side];
}

const char *
itn_wire_get_port (ItnWire *self, ItnSide side)
{
  return self->ports[side];
}
