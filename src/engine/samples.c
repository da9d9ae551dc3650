#include "engine/samples.h"

/* What is known of one output, over all the scopes that it is in. */
typedef struct
{
  ItnEdge stub;
  guint64 n_values;
  guint64 scope, tag; /* of the value that is kept */
  ItnPackets packets;
  gsize bytes;
  gint64 n_rows;
  gboolean cut, ended;
} Slot;

struct _ItnSamples
{
  const ItnAnalysis *analysis;
  Slot **slots; /* by vertex, then by output */
  gsize bytes, budget;
};

ItnSamples *
itn_samples_new (const ItnAnalysis *analysis, gsize budget)
{
  ItnSamples *self = g_new (ItnSamples, 1);

  *self = (ItnSamples){ analysis, g_new (Slot *, analysis->vertices->len), 0, budget };
  for (guint i = 0; i < analysis->vertices->len; i++)
    {
      ItnVertex *vertex = analysis->vertices->pdata[i];

      self->slots[i] = g_new0 (Slot, vertex->n_outputs);
      for (guint port = 0; port < vertex->n_outputs; port++)
        self->slots[i][port].stub =
            (ItnEdge){ .from = vertex, .output = port, .type = vertex->outputs[port].type };
    }
  return self;
}

const ItnEdge *
itn_samples_get_stub (ItnSamples *self, const ItnVertex *vertex, guint output)
{
  return &self->slots[vertex->index][output].stub;
}

static void
start_over (ItnSamples *self, Slot *slot, guint64 scope, guint64 tag)
{
  self->bytes -= slot->bytes;
  itn_packets_clear (&slot->packets);
  *slot = (Slot){ slot->stub, slot->n_values, scope, tag };
}

static void
keep (ItnSamples *self, Slot *slot, const ItnPacket *packet, gboolean has_room)
{
  slot->ended = packet->kind != ITN_PACKET_BATCH;
  if (packet->kind == ITN_PACKET_END)
    return;
  if (packet->kind == ITN_PACKET_BATCH)
    slot->n_rows += itn_batch_get_n_rows (packet->batch);

  /* A table's first batch may have no rows, and would then show nothing. */
  slot->cut |= !has_room && slot->packets.last != NULL &&
               itn_batch_get_n_rows (slot->packets.last->batch) > 0;
  if (slot->cut)
    return;
  itn_packets_add (&slot->packets, itn_packet_dup (packet));
  slot->bytes += packet->bytes;
  self->bytes += packet->bytes;
}

void
itn_samples_add (ItnSamples *self, const ItnChannel *channel, const ItnPacket *packet)
{
  Slot *slot = &self->slots[channel->edge->from->index][channel->edge->output];
  guint64 scope = channel->scope->id;

  /* The turns of a parallel loop overlap, and the last is the one that started last. */
  if (packet->tag == channel->n_values)
    {
      if (scope >= slot->scope)
        start_over (self, slot, scope, packet->tag);
      slot->n_values++;
    }
  /* A recording for the cache fills the sample afterwards, and is counted already. */
  if (scope == slot->scope && packet->tag == slot->tag && slot->n_values > 0)
    keep (self, slot, packet,
          channel->recording == NULL && self->bytes + packet->bytes <= self->budget);
}

void
itn_samples_fill (ItnSamples *self,
                  const ItnVertex *vertex,
                  guint output,
                  const ItnPackets *packets)
{
  Slot *slot = &self->slots[vertex->index][output];

  slot->n_values = 0;
  for (const ItnPacket *each = packets->first; each != NULL; each = each->next)
    slot->n_values = MAX (slot->n_values, each->tag + 1);
  start_over (self, slot, 0, slot->n_values - 1);
  for (const ItnPacket *each = packets->first; each != NULL; each = each->next)
    if (each->tag == slot->tag)
      keep (self, slot, each, TRUE);
}

static ItnSample *
new_sample (const Slot *slot)
{
  ItnSample *sample = g_atomic_rc_box_new (ItnSample);

  *sample = (ItnSample){ slot->stub.from->index, slot->stub.output, NULL,
                         slot->n_values,         slot->n_rows,      slot->ended };
  sample->value = slot->packets.first->kind == ITN_PACKET_VALUE
                      ? itn_value_ref (slot->packets.first->value)
                      : itn_packets_to_table (&slot->packets);
  return sample;
}

static void
sample_clear (gpointer data)
{
  itn_value_unref (((ItnSample *) data)->value);
}

ItnSample *
itn_sample_ref (ItnSample *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
itn_sample_unref (ItnSample *self)
{
  g_atomic_rc_box_release_full (self, sample_clear);
}

GPtrArray *
itn_samples_conclude (ItnSamples *self)
{
  GPtrArray *samples = g_ptr_array_new_with_free_func ((GDestroyNotify) itn_sample_unref);

  for (guint i = 0; i < self->analysis->vertices->len; i++)
    {
      const ItnVertex *vertex = self->analysis->vertices->pdata[i];

      for (Slot *slot = self->slots[i]; slot < self->slots[i] + vertex->n_outputs; slot++)
        {
          if (slot->packets.first != NULL)
            g_ptr_array_add (samples, new_sample (slot));
          itn_packets_clear (&slot->packets);
        }
      g_free (self->slots[i]);
    }
  g_free (self->slots);
  g_free (self);
  return samples;
}
