#include "engine/reuse.h"
#include "engine/runtime.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>

/* Every change of size or limit goes through here, so that the run knows if any wire is full. */
static void
resize (ItnChannel *self, gsize bytes, gsize limit)
{
  ItnRun *run = self->run;
  ItnWireStatus *status = &run->wires[self->edge->index];
  gboolean had_room = itn_channel_has_room (self);

  status->bytes += bytes - self->bytes;
  status->peak_bytes = MAX (status->peak_bytes, status->bytes);
  run->bytes += bytes - self->bytes;
  run->peak_bytes = MAX (run->peak_bytes, run->bytes);
  self->bytes = bytes;
  self->limit = limit;

  if (had_room == itn_channel_has_room (self))
    return;
  run->n_full += had_room ? 1 : -1;
  if (!had_room)
    itn_actor_nudge (self->producer);
}

/* A wire from a wide type to a narrow one is allowed, so the value itself must be checked. */
static gboolean
check_arrival (ItnChannel *self, const ItnPacket *packet)
{
  const ItnEdge *edge = self->edge;
  const ItnPortType *type =
      packet->kind == ITN_PACKET_VALUE ? itn_value_get_type (packet->value) : &itn_table_type;

  if (itn_port_type_is_a (type, edge->type))
    return TRUE;
  itn_run_fail (self->run, edge->to,
                g_error_new (ITN_ERROR, ITN_ERROR_ITINERARY,
                             _ ("%s: The input \"%s\" needs a value of the type %s, but %s gave "
                                "one of the type %s."),
                             edge->to->path, edge->to->inputs[edge->input].name, edge->type->name,
                             edge->from->path, type->name));
  return FALSE;
}

/* Whether the packet goes onto the wire. */
static gboolean
admit (ItnChannel *self, const ItnPacket *packet, gboolean begins)
{
  if (self->discards || (begins && self->consumer != NULL && !check_arrival (self, packet)))
    return FALSE;
  if (self->recording != NULL)
    itn_recording_add (self->recording, packet);
  if (self->run->samples != NULL)
    itn_samples_add (self->run->samples, self, packet);
  return self->consumer != NULL;
}

void
itn_channel_push (ItnChannel *self, ItnPacket *packet)
{
  gboolean begins = self != NULL && packet->tag == self->n_values;
  gboolean admitted = self != NULL && admit (self, packet, begins);
  ItnWireStatus *status;

  if (begins)
    self->n_values++;
  if (!admitted)
    {
      itn_packet_free (packet);
      return;
    }

  status = &self->run->wires[self->edge->index];
  status->values += begins;
  if (packet->kind == ITN_PACKET_BATCH)
    {
      status->batches++;
      status->rows += itn_batch_get_n_rows (packet->batch);
    }

  /* Nothing need wait for the producer of a `one` wire, which may go on with its other outputs. */
  self->closed |= packet->kind != ITN_PACKET_BATCH && !itn_channel_is_many (self);
  itn_packets_add (&self->packets, packet);
  resize (self, self->bytes + packet->bytes, self->limit);
  self->consumer->fed = self->run->epoch;
  itn_actor_nudge (self->consumer);
}

ItnPacket *
itn_channel_take (ItnChannel *self, ItnPacket *previous)
{
  ItnPacket *packet = itn_packets_take (&self->packets, previous);

  if (packet == NULL)
    return NULL;
  if (packet->kind == ITN_PACKET_BATCH)
    self->run->rows_taken[self->edge->index] += itn_batch_get_n_rows (packet->batch);
  /* Losing granted room can leave the producer stuck in a new way. */
  if (self->limit != self->run->options.wire_bytes)
    itn_actor_nudge (self->producer);
  resize (self, self->bytes - packet->bytes, self->run->options.wire_bytes);
  return packet;
}

void
itn_channel_grow (ItnChannel *self)
{
  self->run->wires[self->edge->index].grown = TRUE;
  resize (self, self->bytes, self->bytes + self->run->options.wire_bytes);
}

void
itn_channel_close (ItnChannel *self)
{
  if (self == NULL || self->closed)
    return;
  self->closed = TRUE;
  itn_actor_nudge (self->consumer);
}

void
itn_channel_free (ItnChannel *self)
{
  itn_packets_clear (&self->packets);
  g_free (self);
}
