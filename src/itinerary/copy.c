/* Private copies of a document, which an analysis or a save may change without anyone seeing. */
#include "itinerary/private.h"

ItnNode *
itn_node_copy (ItnNode *node)
{
  ItnNode *copy = itn_node_new (node->type_name, NULL, node->label);

  copy->id = node->id;
  copy->type = node->type;
  copy->x = node->x;
  copy->y = node->y;
  copy->line = node->line;
  copy->comments = itn_comments_ref (node->comments);
  g_ptr_array_unref (copy->properties);
  copy->properties = itn_entries_dup (node->properties);
  if (node->embedded != NULL)
    {
      copy->embedded = itn_itinerary_copy (node->embedded);
      copy->embedded->host = copy;
    }
  return copy;
}

ItnItinerary *
itn_itinerary_copy (ItnItinerary *self)
{
  ItnItinerary *root = itn_itinerary_get_root (self);
  ItnItinerary *copy = itn_itinerary_new ();

  g_free (copy->name);
  copy->name = g_strdup (self->name);
  g_free (copy->description);
  copy->description = g_strdup (self->description);
  copy->path = g_strdup (root->path);
  copy->real_path = g_strdup (root->real_path);
  copy->folder = root->folder;
  copy->comments = itn_comments_ref (self->comments);
  copy->closing_comments = itn_comments_ref (self->closing_comments);
  g_ptr_array_unref (copy->parameters);
  copy->parameters = itn_entries_dup (self->parameters);

  for (guint i = 0; i < self->nodes->len; i++)
    {
      g_autoptr (ItnNode) node = itn_node_copy (self->nodes->pdata[i]);

      itn_itinerary_attach_node (copy, node);
    }
  for (guint i = 0; i < self->wires->len; i++)
    {
      ItnWire *model = self->wires->pdata[i];
      g_autoptr (ItnWire) wire = itn_wire_new_like (model, copy);

      wire->id = model->id;
      itn_itinerary_attach_wire (copy, wire);
    }
  for (guint i = 0; i < self->notes->len; i++)
    {
      g_autoptr (ItnNote) note = itn_note_new_like (self->notes->pdata[i]);

      note->id = ((ItnNote *) self->notes->pdata[i])->id;
      itn_itinerary_attach_note (copy, note);
    }
  return copy;
}
