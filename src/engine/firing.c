/* The engine's side of itinera/module/firing.h. These run without the lock. */
#include "engine/performer.h"
#include "engine/reuse.h"
#include "engine/stamp.h"

static ItnActor *
get_actor (ItnFiring *self)
{
  return &self->turn->performer->actor;
}

ItnValue *
itn_firing_get_input (ItnFiring *self, guint input)
{
  g_assert (input < self->task->round->n_inputs);
  return self->task->round->inputs[input];
}

ItnTable *
itn_firing_get_table (ItnFiring *self, guint input)
{
  ItnValue *value = itn_firing_get_input (self, input);

  return value != NULL ? itn_value_get_table (value) : NULL;
}

ItnBatch *
itn_firing_get_batch (ItnFiring *self)
{
  return self->task->batch;
}

gpointer
itn_firing_get_partial (ItnFiring *self)
{
  return self->task->partial;
}

ItnSchema *
itn_firing_get_schema (ItnFiring *self)
{
  ItnBatch *heading = self->task->round->heading;

  return heading != NULL ? itn_batch_get_schema (heading) : NULL;
}

guint64
itn_firing_get_number (ItnFiring *self)
{
  return self->task->round->number;
}

gboolean
itn_firing_is_connected (ItnFiring *self, guint input)
{
  return get_actor (self)->inputs[input] != NULL;
}

gboolean
itn_firing_is_endless (ItnFiring *self)
{
  return get_actor (self)->vertex->endless;
}

gint64
itn_firing_get_batch_rows (ItnFiring *self)
{
  return get_actor (self)->run->options.batch_rows;
}

gboolean
itn_firing_wants (ItnFiring *self, guint output)
{
  const ItnChannel *channel = get_actor (self)->outputs[output];

  return channel != NULL && !channel->discards;
}

static void
add_packet (ItnFiring *self, ItnPacketKind kind, guint output, gpointer contents)
{
  ItnPacket *packet = itn_packet_new (kind, contents);

  packet->output = output;
  if (kind <= ITN_PACKET_END && !itn_firing_wants (self, output))
    {
      itn_packet_free (packet);
      return;
    }
  self->turn->emitted_bytes += packet->bytes;
  itn_packets_add (&self->task->emitted, packet);
}

void
itn_firing_emit_batch (ItnFiring *self, guint output, ItnBatch *batch)
{
  add_packet (self, ITN_PACKET_BATCH, output, batch);
}

void
itn_firing_end_table (ItnFiring *self, guint output)
{
  add_packet (self, ITN_PACKET_END, output, NULL);
}

/* A large batch is cut up, so that those downstream can share it among threads. */
static void
emit_in_pieces (ItnFiring *self, guint output, ItnBatch *batch)
{
  gint64 most = itn_firing_get_batch_rows (self);
  gint64 n_rows = itn_batch_get_n_rows (batch);

  if (n_rows <= most)
    itn_firing_emit_batch (self, output, itn_batch_ref (batch));
  else
    for (gint64 start = 0; start < n_rows; start += most)
      itn_firing_emit_batch (self, output,
                             itn_batch_slice (batch, start, MIN (most, n_rows - start)));
}

void
itn_firing_emit (ItnFiring *self, guint output, ItnValue *value)
{
  ItnTable *table;

  if (itn_value_get_type (value) != &itn_table_type)
    {
      add_packet (self, ITN_PACKET_VALUE, output, value);
      return;
    }

  table = itn_value_get_table (value);
  for (guint i = 0; i < itn_table_get_n_batches (table); i++)
    emit_in_pieces (self, output, itn_table_get_batch (table, i));
  itn_firing_end_table (self, output);
  itn_value_unref (value);
}

void
itn_firing_defer (ItnFiring *self, ItnDeferredFunc func, gpointer data, GDestroyNotify free)
{
  ItnDeferred deferred = { func, data, free };

  g_assert (self->task->call == ITN_CALL_NEXT);
  self->turn->n_deferrals++;
  add_packet (self, ITN_PACKET_DEFERRED, 0, g_memdup2 (&deferred, sizeof deferred));
}

void
itn_firing_show (ItnFiring *self, ItnValue *value)
{
  add_packet (self, ITN_PACKET_SHOWN, 0, value);
}

void
itn_firing_notice (ItnFiring *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  add_packet (self, ITN_PACKET_NOTICE, 0,
              itn_value_new_take (&itn_text_type, g_strdup_vprintf (format, arguments)));
  va_end (arguments);
}

ItnJob *
itn_firing_get_job (ItnFiring *self)
{
  return &self->turn->worker.job;
}

ItnStep
itn_firing_wait_until (ItnFiring *self, gint64 deadline)
{
  self->turn->waits = TRUE;
  self->turn->alarm.deadline = MAX (deadline, 1);
  return ITN_STEP_AGAIN;
}

ItnStep
itn_firing_wait_for_fd (ItnFiring *self, int fd, GIOCondition condition)
{
  self->turn->waits = TRUE;
  self->turn->alarm.fd = fd;
  self->turn->alarm.condition = condition;
  return ITN_STEP_AGAIN;
}

gboolean
itn_firing_should_finish (ItnFiring *self)
{
  return self->turn->finishing;
}

void
itn_firing_note_input (ItnFiring *self, const char *path)
{
  ItnActor *actor = get_actor (self);
  ItnRun *run = actor->run;
  ItnStamp stamp = itn_stamp_take (path);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&run->pool->lock);

  stamp.reader = actor->vertex->index;
  itn_stamps_add (run->inputs, path, stamp);
  if (run->reuse != NULL)
    itn_reuse_note_input (run->reuse, actor->vertex, path, stamp);
}

ItnOutput *
itn_firing_get_output (ItnFiring *self, const char *path, ItnOutputMode mode, GError **error)
{
  ItnActor *actor = get_actor (self);
  guint64 owner = actor->scope->id * actor->run->analysis->vertices->len + actor->vertex->index;

  return itn_outputs_get (actor->run->outputs, path, mode, owner, actor->vertex->path, error);
}
