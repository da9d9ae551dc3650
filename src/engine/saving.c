#include "engine/saving.h"

#include "engine/runtime.h"
#include <glib/gi18n.h>
#include <itinera/base/error.h>

#define CHANNEL_FORMAT "(tbb" ITN_PACKETS_FORMAT ")"
#define SCOPE_FORMAT "(ta" CHANNEL_FORMAT "a(bmv))"

struct _ItnSaver
{
  GHashTable *indexes; /* of the values and batches stored, which the frozen graph keeps alive */
  GPtrArray *values, *batches, *scopes;
  GError *error;
};

struct _ItnLoader
{
  GPtrArray *values, *batches;
  GVariant *scopes;
  GError *error;
};

void
itn_saver_fail (ItnSaver *self, GError *error)
{
  if (self->error == NULL)
    self->error = error;
  else
    g_error_free (error);
}

gboolean
itn_loader_fail (ItnLoader *self, GError *error)
{
  if (self->error != NULL)
    g_clear_error (&error);
  else if (error != NULL)
    self->error = error;
  else
    itn_fail (&self->error, ITN_ERROR_DATA, _ ("The saved state does not fit its itinerary."));
  return FALSE;
}

static gint32
find_stored (ItnSaver *self, gconstpointer item)
{
  return GPOINTER_TO_INT (g_hash_table_lookup (self->indexes, item)) - 1;
}

static gint32
store (ItnSaver *self, GPtrArray *list, gpointer item, GVariant *encoded)
{
  g_ptr_array_add (list, g_variant_new_variant (encoded));
  g_hash_table_insert (self->indexes, item, GUINT_TO_POINTER (list->len));
  return (gint32) list->len - 1;
}

gint32
itn_saver_add_value (ItnSaver *self, ItnValue *value)
{
  gint32 index = find_stored (self, value);

  return value == NULL || index >= 0 ? index
                                     : store (self, self->values, value, itn_value_encode (value));
}

gint32
itn_saver_add_batch (ItnSaver *self, ItnBatch *batch)
{
  gint32 index = find_stored (self, batch);

  return batch == NULL || index >= 0 ? index
                                     : store (self, self->batches, batch, itn_batch_encode (batch));
}

static gpointer
get_loaded (ItnLoader *self, GPtrArray *list, gint32 index)
{
  if (index >= 0 && (guint) index < list->len)
    return list->pdata[index];
  if (index != -1)
    itn_loader_fail (self, NULL);
  return NULL;
}

ItnValue *
itn_loader_dup_value (ItnLoader *self, gint32 index)
{
  ItnValue *value = get_loaded (self, self->values, index);

  return value != NULL ? itn_value_ref (value) : NULL;
}

ItnBatch *
itn_loader_dup_batch (ItnLoader *self, gint32 index)
{
  ItnBatch *batch = get_loaded (self, self->batches, index);

  return batch != NULL ? itn_batch_ref (batch) : NULL;
}

GVariant *
itn_saver_add_packets (ItnSaver *self, const ItnPackets *packets)
{
  GVariantBuilder list;

  g_variant_builder_init (&list, G_VARIANT_TYPE (ITN_PACKETS_FORMAT));
  for (const ItnPacket *packet = packets->first; packet != NULL; packet = packet->next)
    g_variant_builder_add (&list, "(yti)", packet->kind, packet->tag,
                           packet->kind == ITN_PACKET_BATCH
                               ? itn_saver_add_batch (self, packet->batch)
                               : itn_saver_add_value (self, packet->value));
  return g_variant_builder_end (&list);
}

gboolean
itn_loader_fill_packets (ItnLoader *self, GVariant *saved, ItnPackets *packets)
{
  GVariantIter iter;
  guint8 kind;
  guint64 tag;
  gint32 index;

  g_variant_iter_init (&iter, saved);
  while (g_variant_iter_next (&iter, "(yti)", &kind, &tag, &index))
    {
      gpointer contents = NULL;

      if (kind == ITN_PACKET_BATCH)
        contents = itn_loader_dup_batch (self, index);
      else if (kind == ITN_PACKET_VALUE)
        contents = itn_loader_dup_value (self, index);
      if (contents == NULL && kind != ITN_PACKET_END)
        return itn_loader_fail (self, NULL);
      itn_packets_add (packets, itn_packet_new (kind, contents));
      packets->last->tag = tag;
    }
  return TRUE;
}

gint32
itn_saver_add_scope (ItnSaver *self, ItnScope *scope)
{
  GVariantBuilder channels, actors;

  g_variant_builder_init (&channels, G_VARIANT_TYPE ("a" CHANNEL_FORMAT));
  for (guint i = 0; i < scope->channels->len; i++)
    {
      ItnChannel *channel = scope->channels->pdata[i];

      g_variant_builder_add (&channels, "(tbb@" ITN_PACKETS_FORMAT ")", channel->n_values,
                             channel->closed, channel->discards,
                             itn_saver_add_packets (self, &channel->packets));
    }

  g_variant_builder_init (&actors, G_VARIANT_TYPE ("a(bmv)"));
  for (guint i = 0; i < scope->graph->vertices->len; i++)
    {
      ItnActor *actor = scope->actors[i];
      gboolean done = actor == NULL || actor->done;

      g_variant_builder_add (&actors, "(bmv)", done,
                             done || actor->class->save == NULL ? NULL
                                                                : actor->class->save (actor, self));
    }

  g_ptr_array_add (self->scopes, g_variant_new (SCOPE_FORMAT, scope->id, &channels, &actors));
  return (gint32) self->scopes->len - 1;
}

static gboolean
fill_channel (ItnLoader *self, GVariant *list, guint index, ItnChannel *channel)
{
  g_autoptr (GVariant) saved = NULL;
  ItnPackets packets = { NULL };
  gboolean discards;

  g_variant_get_child (list, index, "(tbb@" ITN_PACKETS_FORMAT ")", &channel->n_values,
                       &channel->closed, &discards, &saved);
  channel->discards |= discards;
  itn_loader_fill_packets (self, saved, &packets);
  for (ItnPacket *packet; (packet = itn_packets_take (&packets, NULL)) != NULL;)
    {
      if (packet->tag >= channel->n_values)
        itn_loader_fail (self, NULL);
      itn_channel_push (channel, packet);
    }
  return self->error == NULL;
}

static gboolean
fill_actor (ItnLoader *self, GVariant *list, guint index, ItnActor *actor)
{
  g_autoptr (GVariant) saved = NULL;
  gboolean done;

  g_variant_get_child (list, index, "(bmv)", &done, &saved);
  if (actor != NULL && done)
    itn_actor_complete (actor);
  if (actor == NULL || done || actor->class->load == NULL)
    return TRUE;
  if (saved == NULL || !g_variant_is_of_type (saved, G_VARIANT_TYPE (actor->class->format)) ||
      !actor->class->load (actor, saved, self))
    return itn_loader_fail (self, NULL);
  return self->error == NULL;
}

gboolean
itn_loader_fill_scope (ItnLoader *self, gint32 index, ItnScope *scope)
{
  g_autoptr (GVariant) channels = NULL;
  g_autoptr (GVariant) actors = NULL;

  if (index < 0 || (gsize) index >= g_variant_n_children (self->scopes))
    return itn_loader_fail (self, NULL);
  g_variant_get_child (self->scopes, index, "(t@a" CHANNEL_FORMAT "@a(bmv))", &scope->id, &channels,
                       &actors);
  if (g_variant_n_children (channels) != scope->channels->len ||
      g_variant_n_children (actors) != scope->graph->vertices->len)
    return itn_loader_fail (self, NULL);

  for (guint i = 0; i < scope->channels->len; i++)
    if (!fill_channel (self, channels, i, scope->channels->pdata[i]))
      return FALSE;
  for (guint i = 0; i < scope->graph->vertices->len; i++)
    if (!fill_actor (self, actors, i, scope->actors[i]))
      return FALSE;
  return TRUE;
}

/* Frees `list`. */
static GVariant *
new_array (const char *format, GPtrArray *list)
{
  GVariant *array =
      g_variant_new_array (G_VARIANT_TYPE (format), (GVariant **) list->pdata, list->len);

  g_ptr_array_unref (list);
  return array;
}

GVariant *
itn_graph_save (ItnScope *top, GError **error)
{
  g_autoptr (GHashTable) indexes = g_hash_table_new (NULL, NULL);
  ItnSaver saver = { indexes, g_ptr_array_new (), g_ptr_array_new (), g_ptr_array_new () };
  GVariant *graph;

  itn_saver_add_scope (&saver, top);
  graph = g_variant_new ("(@av@av@a" SCOPE_FORMAT ")", new_array ("v", saver.values),
                         new_array ("v", saver.batches), new_array (SCOPE_FORMAT, saver.scopes));
  if (saver.error == NULL)
    return g_variant_ref_sink (graph);
  g_propagate_error (error, saver.error);
  g_variant_unref (graph);
  return NULL;
}

gboolean
itn_graph_load (ItnScope *top, GVariant *saved, GError **error)
{
  g_autoptr (GPtrArray) values = g_ptr_array_new_with_free_func ((GDestroyNotify) itn_value_unref);
  g_autoptr (GPtrArray) batches = g_ptr_array_new_with_free_func ((GDestroyNotify) itn_batch_unref);
  g_autoptr (GVariant) scopes = g_variant_get_child_value (saved, 2);
  ItnLoader loader = { values, batches, scopes };

  for (int part = 0; part < 2; part++)
    {
      g_autoptr (GVariant) list = g_variant_get_child_value (saved, part);

      for (gsize i = 0; i < g_variant_n_children (list); i++)
        {
          g_autoptr (GVariant) encoded = NULL;
          gpointer item;

          g_variant_get_child (list, i, "v", &encoded);
          item = part == 0 ? (gpointer) itn_value_decode (encoded, error)
                           : (gpointer) itn_batch_decode (encoded, error);
          if (item == NULL)
            return FALSE;
          g_ptr_array_add (part == 0 ? values : batches, item);
        }
    }

  if (itn_loader_fill_scope (&loader, (gint32) g_variant_n_children (scopes) - 1, top))
    return TRUE;
  g_propagate_error (error, loader.error);
  return FALSE;
}
