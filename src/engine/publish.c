/* Puts what steps have emitted on the wires, and holds modules to what their ports promise. */
#include "engine/performer.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>

static ItnOutflow *
get_outflow (ItnPerformer *self, ItnRound *round, guint output)
{
  return self->type->outputs[output].yields == ITN_YIELDS_ONCE ? &self->once[output]
                                                               : &round->outflows[output];
}

static void
fail_promise (ItnPerformer *self, const char *format, guint output)
{
  itn_actor_fail (&self->actor, g_error_new (ITN_ERROR, ITN_ERROR_FAILED, format,
                                             self->type->outputs[output].name));
}

static ItnPacket *
new_table_of_nothing (guint output)
{
  g_autoptr (ItnSchema) schema = itn_schema_new (NULL, 0);
  ItnPacket *packet = itn_packet_new (ITN_PACKET_BATCH, itn_batch_new_empty (schema));

  packet->output = output;
  return packet;
}

/* Those downstream look their columns up once a table, so every batch must have the same. */
static gboolean
keeps_columns (ItnOutflow *outflow, const ItnPacket *packet)
{
  if (packet->kind == ITN_PACKET_END)
    g_clear_pointer (&outflow->schema, itn_schema_unref);
  if (packet->kind != ITN_PACKET_BATCH)
    return TRUE;
  if (outflow->schema == NULL)
    outflow->schema = itn_schema_ref (itn_batch_get_schema (packet->batch));
  return itn_schema_equal (outflow->schema, itn_batch_get_schema (packet->batch));
}

/* Takes `packet`. */
static void
send_packet (ItnPerformer *self, const ItnTask *task, ItnPacket *packet)
{
  guint output = packet->output;
  ItnChannel *channel = self->actor.outputs[output];
  ItnOutflow *outflow = get_outflow (self, task->round, output);
  ItnYield yields = self->type->outputs[output].yields;
  gboolean begins = packet->kind == ITN_PACKET_VALUE || !outflow->open;

  /* Only a table's first batch is needed for its columns alone. */
  if (begins ? packet->kind == ITN_PACKET_END
             : packet->kind == ITN_PACKET_BATCH && itn_batch_get_n_rows (packet->batch) == 0)
    {
      itn_packet_free (packet);
      return;
    }

  if (begins && yields != ITN_YIELDS_MANY &&
      (outflow->n_values > 0 || (yields == ITN_YIELDS_EACH && task->call == ITN_CALL_FINISH)))
    fail_promise (self, _ ("The module gave more values than its output \"%s\" allows."), output);
  if (!keeps_columns (outflow, packet))
    fail_promise (self, _ ("The module changed the columns of a table on its output \"%s\"."),
                  output);
  outflow->n_values += begins;
  packet->tag = begins ? channel->n_values : outflow->tag;
  if (packet->kind != ITN_PACKET_VALUE)
    {
      outflow->tag = packet->tag;
      outflow->open = packet->kind == ITN_PACKET_BATCH;
    }
  itn_channel_push (channel, packet);
}

/* Ends the table that is open, and sees that an output which owes a value has given one. */
static void
close_output (ItnPerformer *self, const ItnTask *task, guint output)
{
  const ItnPort *port = &self->type->outputs[output];
  const ItnChannel *channel = self->actor.outputs[output];
  ItnOutflow *outflow = get_outflow (self, task->round, output);
  gboolean finishing = task->call == ITN_CALL_FINISH;
  gboolean owes = port->yields == (finishing ? ITN_YIELDS_ONCE : ITN_YIELDS_EACH);

  if (channel == NULL || channel->discards || (port->yields == ITN_YIELDS_ONCE && !finishing))
    return;

  if (owes && outflow->n_values == 0 && channel->edge->type == &itn_table_type)
    send_packet (self, task, new_table_of_nothing (output));
  else if (owes && outflow->n_values == 0)
    fail_promise (self, _ ("The module gave no value on its output \"%s\"."), output);

  if (outflow->open)
    {
      ItnPacket *end = itn_packet_new (ITN_PACKET_END, NULL);

      end->output = output;
      send_packet (self, task, end);
    }
}

static void
publish (ItnPerformer *self, ItnTask *task)
{
  ItnRun *run = self->actor.run;
  const ItnVertex *vertex = self->actor.vertex;

  for (ItnPacket *packet; (packet = itn_packets_take (&task->emitted, NULL)) != NULL;)
    {
      if (packet->kind <= ITN_PACKET_END)
        {
          send_packet (self, task, packet);
          continue;
        }
      if (packet->kind == ITN_PACKET_SHOWN)
        itn_run_add_message (run, vertex, g_steal_pointer (&packet->value), NULL);
      else
        itn_run_add_message (
            run, vertex, NULL,
            g_strdup_printf ("%s: %s", vertex->path, itn_value_get_text (packet->value)));
      itn_packet_free (packet);
    }

  if (!task->closes)
    return;
  for (guint i = 0; i < vertex->n_outputs; i++)
    close_output (self, task, i);
  g_queue_unlink (&self->rounds, &task->round->link);
  run->modules[vertex->index].firings += task->call != ITN_CALL_FINISH;
}

void
itn_performer_retire (ItnPerformer *self)
{
  ItnRun *run = self->actor.run;

  while (self->agenda.head != NULL && run->error == NULL)
    {
      ItnTask *task = self->agenda.head->data;

      if (task->phase == ITN_PHASE_FAILED)
        itn_actor_fail (&self->actor, g_steal_pointer (&task->error));
      if (task->phase != ITN_PHASE_COMPLETE)
        return;

      publish (self, task);
      self->agenda_bytes -= task->bytes;
      self->n_deferred -= task->call == ITN_CALL_DEFERRED;
      run->n_unsaved -= task->call == ITN_CALL_DEFERRED;
      g_queue_unlink (&self->agenda, &task->link);
      g_queue_push_tail_link (&run->pool->litter, &task->link);
    }
}
