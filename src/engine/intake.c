/* The firing rule: a round starts when every connected input holds a value. */
#include "engine/performer.h"

void
itn_gathering_free (gpointer gathering)
{
  ItnGathering *self = gathering;

  itn_packets_clear (&self->batches);
  g_clear_pointer (&self->value, itn_value_unref);
  g_free (self);
}

/* Takes `packet`. Tables that interleave are sorted out here. */
static void
gather_packet (ItnInbox *inbox, ItnPacket *packet)
{
  GList *link = inbox->gatherings.tail;
  ItnGathering *gathering;

  while (link != NULL && ((ItnGathering *) link->data)->tag > packet->tag)
    link = link->prev;
  if (link == NULL || ((ItnGathering *) link->data)->tag != packet->tag)
    {
      g_queue_push_tail (&inbox->gatherings, g_new0 (ItnGathering, 1));
      link = inbox->gatherings.tail;
    }
  gathering = link->data;
  gathering->tag = packet->tag;

  if (packet->kind == ITN_PACKET_BATCH)
    {
      itn_packets_add (&gathering->batches, packet);
      return;
    }
  if (packet->kind == ITN_PACKET_VALUE)
    gathering->value = g_steal_pointer (&packet->value);
  else
    {
      gathering->value = itn_packets_to_table (&gathering->batches);
      itn_packets_clear (&gathering->batches);
    }
  itn_packet_free (packet);
}

/* Takes from the channel only until the next value is whole, so that a wire still holds back. */
static void
fill_inbox (ItnInbox *inbox, ItnChannel *channel)
{
  while (inbox->value == NULL)
    {
      ItnGathering *first = inbox->gatherings.head != NULL ? inbox->gatherings.head->data : NULL;
      ItnPacket *packet;

      if (first != NULL && first->value != NULL)
        {
          inbox->value = g_steal_pointer (&first->value);
          itn_gathering_free (g_queue_pop_head (&inbox->gatherings));
        }
      else if ((packet = itn_channel_take (channel, NULL)) == NULL)
        return;
      else if (first != NULL || packet->kind != ITN_PACKET_VALUE)
        gather_packet (inbox, packet);
      else
        {
          inbox->value = g_steal_pointer (&packet->value);
          itn_packet_free (packet);
        }
    }
}

/* The channel whose batches go straight to the agenda, or NULL. A `one` table that must meet many
 * other values is gathered instead, and replayed for each round. */
static ItnChannel *
get_live_stream (const ItnPerformer *self)
{
  ItnChannel *channel = self->stream >= 0 ? self->actor.inputs[self->stream] : NULL;

  if (channel != NULL && !itn_channel_is_many (channel) && itn_actor_has_many_input (&self->actor))
    return NULL;
  return channel;
}

void
itn_performer_add_task (ItnPerformer *self, ItnTask *task)
{
  task->bytes += task->batch != NULL ? itn_batch_get_bytes (task->batch) : sizeof *task;
  self->agenda_bytes += task->bytes;
  g_queue_push_tail_link (&self->agenda, &task->link);
}

/* Takes `batch`. */
static void
add_batch (ItnPerformer *self, ItnRound *round, ItnBatch *batch)
{
  ItnTask *task = itn_task_new (round, ITN_CALL_BATCH);

  task->batch = batch;
  itn_performer_add_task (self, task);
}

static void
add_last_task (ItnPerformer *self, ItnRound *round, ItnCall call)
{
  ItnTask *task = itn_task_new (round, call);

  for (guint i = 0; i < round->n_inputs; i++)
    if (round->inputs[i] != NULL)
      task->bytes += itn_value_get_bytes (round->inputs[i]);
  task->closes = round->complete = round->closing = TRUE;
  itn_performer_add_task (self, task);
}

/* A fold's results leave in the order that their tables began, however those interleave. */
static void
end_table (ItnPerformer *self, ItnRound *round)
{
  round->complete = TRUE;
  if (self->type->result == NULL)
    {
      add_last_task (self, round, ITN_CALL_END);
      return;
    }
  for (GList *link = self->rounds.head; link != NULL; link = link->next)
    {
      ItnRound *each = link->data;

      if (!each->complete)
        return;
      if (!each->closing)
        add_last_task (self, each, ITN_CALL_END);
    }
}

static gboolean
lacks_value (const ItnPerformer *self, guint input, const ItnChannel *live)
{
  const ItnChannel *channel = self->actor.inputs[input];

  if (channel == NULL)
    return FALSE;
  return channel == live ? live->n_values == self->n_rounds : self->inboxes[input].value == NULL;
}

static gboolean
can_start_round (const ItnPerformer *self, const ItnChannel *live)
{
  for (guint i = 0; i < self->actor.vertex->n_inputs; i++)
    if (lacks_value (self, i, live))
      return FALSE;
  return self->n_rounds == 0 || itn_actor_has_many_input (&self->actor);
}

/* Moves the values from the inboxes; those of `one` wires also stay. */
static ItnRound *
new_round (ItnPerformer *self)
{
  ItnRound *round = itn_round_new (self, self->n_rounds);

  for (guint i = 0; i < round->n_inputs; i++)
    {
      ItnInbox *inbox = &self->inboxes[i];

      if (inbox->value == NULL || (int) i == self->stream)
        continue;
      if (!itn_channel_is_many (self->actor.inputs[i]))
        round->inputs[i] = itn_value_ref (inbox->value);
      else
        {
          round->inputs[i] = g_steal_pointer (&inbox->value);
          fill_inbox (inbox, self->actor.inputs[i]);
        }
    }
  return round;
}

/* Gives a round what is on the input that takes batches: a table's columns, or any other value. */
static void
open_stream (ItnPerformer *self, ItnRound *round, ItnChannel *live)
{
  ItnPacket *packet = live != NULL ? live->packets.first : NULL;
  ItnValue *kept = self->inboxes[self->stream].value;

  self->n_replayed = 0;
  if (packet != NULL && packet->kind == ITN_PACKET_BATCH)
    round->heading = itn_batch_new_empty (itn_batch_get_schema (packet->batch));
  else if (packet != NULL)
    {
      round->inputs[self->stream] = g_steal_pointer (&packet->value);
      itn_packet_free (itn_channel_take (live, NULL));
    }
  else if (kept != NULL && itn_value_get_type (kept) == &itn_table_type)
    round->heading = itn_batch_new_empty (itn_table_get_schema (itn_value_get_table (kept)));
  else if (kept != NULL)
    round->inputs[self->stream] = itn_value_ref (kept);
}

static void
start_round (ItnPerformer *self, ItnChannel *live)
{
  ItnRound *round = new_round (self);
  GError *error = NULL;

  self->n_rounds++;
  if (self->stream >= 0)
    open_stream (self, round, live);

  if (!itn_round_bind (round, self, &error))
    itn_actor_fail (&self->actor, error);
  else if (round->heading != NULL)
    itn_performer_add_task (self, itn_task_new (round, ITN_CALL_BEGIN));
  else if (self->type->fire != NULL)
    add_last_task (self, round, ITN_CALL_FIRE);
  else
    add_last_task (self, round, self->type->next != NULL ? ITN_CALL_NEXT : ITN_CALL_BEGIN);
}

/* The round that the next piece of a table is for, if that round has started; else NULL. */
static ItnRound *
find_hungry_round (const ItnPerformer *self, const ItnChannel *live)
{
  GList *link = self->rounds.tail;

  if (live != NULL && (live->packets.first == NULL || live->packets.first->tag >= self->n_rounds))
    return NULL;
  while (live != NULL && link != NULL &&
         ((ItnRound *) link->data)->number != live->packets.first->tag)
    link = link->prev;
  return link != NULL && !((ItnRound *) link->data)->complete ? link->data : NULL;
}

static void
feed_round (ItnPerformer *self, ItnRound *round, ItnChannel *live)
{
  ItnBatch *batch = NULL;

  if (live != NULL)
    {
      ItnPacket *packet = itn_channel_take (live, NULL);

      if (packet->kind == ITN_PACKET_BATCH)
        batch = g_steal_pointer (&packet->batch);
      itn_packet_free (packet);
    }
  else
    {
      ItnTable *kept = itn_value_get_table (self->inboxes[self->stream].value);

      if (self->n_replayed < itn_table_get_n_batches (kept))
        batch = itn_batch_ref (itn_table_get_batch (kept, self->n_replayed++));
    }

  if (batch != NULL)
    add_batch (self, round, batch);
  else
    end_table (self, round);
}

/* Enough to keep every thread busy, and no more, so that little is held outside the wires. */
static gboolean
agenda_has_room (const ItnPerformer *self)
{
  const ItnRun *run = self->actor.run;
  guint grain = MAX (self->grains[ITN_PHASE_FREE], self->grains[ITN_PHASE_SERIAL]);

  return self->agenda.length < 2 * run->pool->n_lanes ||
         (self->agenda.length < 2 * grain && self->agenda_bytes < run->options.wire_bytes);
}

/* With no round able to start: notices values left over, and the end of all input. */
static void
check_end (ItnPerformer *self, const ItnChannel *live)
{
  int spent = -1, waiting = -1;
  gboolean all_spent = TRUE;

  for (guint i = 0; i < self->actor.vertex->n_inputs; i++)
    {
      const ItnChannel *channel = self->actor.inputs[i];

      if (channel == NULL)
        continue;
      all_spent &= itn_channel_is_spent (channel);
      if (lacks_value (self, i, live))
        spent = channel->closed ? (int) i : spent;
      else if (channel == live || itn_channel_is_many (channel))
        waiting = (int) i;
    }

  if (spent >= 0 && waiting >= 0)
    itn_actor_fail_left_over (&self->actor, waiting, spent);
  else if (all_spent)
    {
      self->drained = TRUE;
      if (self->is_ordered)
        add_last_task (self, new_round (self), ITN_CALL_FINISH);
    }
}

void
itn_performer_take_in (ItnPerformer *self)
{
  ItnChannel *live = get_live_stream (self);
  gboolean has_room = itn_actor_has_room (&self->actor);

  for (guint i = 0; i < self->actor.vertex->n_inputs; i++)
    if (self->actor.inputs[i] != NULL && self->actor.inputs[i] != live)
      fill_inbox (&self->inboxes[i], self->actor.inputs[i]);

  while (!self->drained && self->actor.run->error == NULL)
    {
      ItnRound *hungry = find_hungry_round (self, live);

      if (hungry == NULL && !can_start_round (self, live))
        {
          check_end (self, live);
          return;
        }
      if (!has_room || !agenda_has_room (self))
        return;
      if (hungry != NULL)
        feed_round (self, hungry, live);
      else
        start_round (self, live);
    }
}

gboolean
itn_performer_could_take_in (ItnPerformer *self)
{
  ItnChannel *live = get_live_stream (self);

  return find_hungry_round (self, live) != NULL || can_start_round (self, live);
}

void
itn_performer_list_empty_inputs (ItnPerformer *self, GArray *waits)
{
  ItnChannel *live = get_live_stream (self);

  /* In the middle of a table, only its next batch matters. */
  if (live != NULL && live->packets.first == NULL && self->rounds.length > 0)
    {
      itn_waits_add (waits, live->producer, NULL);
      return;
    }
  for (guint i = 0; i < self->actor.vertex->n_inputs; i++)
    if (lacks_value (self, i, live) && !self->actor.inputs[i]->closed)
      itn_waits_add (waits, self->actor.inputs[i]->producer, NULL);
}
