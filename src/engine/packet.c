#include "engine/packet.h"

ItnPacket *
itn_packet_new (ItnPacketKind kind, gpointer contents)
{
  ItnPacket *self = g_new (ItnPacket, 1);

  *self = (ItnPacket){ .kind = kind, .bytes = sizeof *self, .contents = contents };
  if (kind == ITN_PACKET_VALUE)
    self->bytes += itn_value_get_bytes (self->value);
  else if (kind == ITN_PACKET_BATCH)
    self->bytes += itn_batch_get_bytes (self->batch);
  return self;
}

ItnPacket *
itn_packet_dup (const ItnPacket *self)
{
  if (self->kind == ITN_PACKET_BATCH)
    itn_batch_ref (self->batch);
  else if (self->kind != ITN_PACKET_END)
    itn_value_ref (self->value);
  return g_memdup2 (self, sizeof *self);
}

void
itn_packet_free (ItnPacket *self)
{
  if (self->kind == ITN_PACKET_BATCH)
    g_clear_pointer (&self->batch, itn_batch_unref);
  else if (self->kind != ITN_PACKET_DEFERRED)
    g_clear_pointer (&self->value, itn_value_unref);
  else
    {
      if (self->deferred->free != NULL)
        self->deferred->free (self->deferred->data);
      g_free (self->deferred);
    }
  g_free (self);
}

void
itn_packets_clear (ItnPackets *list)
{
  while (list->first != NULL)
    itn_packet_free (itn_packets_take (list, NULL));
}

ItnValue *
itn_packets_to_table (const ItnPackets *list)
{
  g_autoptr (GPtrArray) batches = g_ptr_array_new ();

  for (const ItnPacket *each = list->first; each != NULL; each = each->next)
    g_ptr_array_add (batches, each->batch);
  return itn_value_new_table (itn_table_new ((ItnBatch **) batches->pdata, batches->len));
}
