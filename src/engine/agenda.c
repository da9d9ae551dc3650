/* Which steps may run now, and what becomes of them when a turn is over. */
#include "engine/performer.h"

/* A turn this long makes the lock cheap, and still lets threads share the work evenly. */
#define TURN_NANOSECONDS 100000
#define LIGHT_NANOSECONDS 150

/* The first step that may run in each phase. */
typedef struct
{
  ItnTask *serial, *free;
} Candidates;

static guint
count_deferrals_left (const ItnPerformer *self)
{
  guint most = 2 * self->actor.run->pool->n_lanes;

  return self->n_deferred < most ? most - self->n_deferred : 0;
}

/* Some free phases read a state, or must not overlap. */
static gboolean
must_wait_its_turn (const ItnTask *task)
{
  return task->call == ITN_CALL_END ||
         (task->call == ITN_CALL_FIRE && task->type->purity != ITN_PURE);
}

/* Deferred work cannot be saved, so it runs for a checkpoint whatever else holds. */
static Candidates
find_candidates (const ItnPerformer *self)
{
  const ItnRun *run = self->actor.run;
  gboolean may_start = !run->held && itn_actor_has_room (&self->actor);
  gboolean state_is_busy = FALSE;
  Candidates found = { NULL };

  for (GList *link = self->agenda.head; link != NULL; link = link->next)
    {
      ItnTask *task = link->data;

      if (task->phase == ITN_PHASE_FAILED)
        break;
      if (task->phase == ITN_PHASE_COMPLETE)
        continue;

      if (task->claimed || (!may_start && !(run->held && task->call == ITN_CALL_DEFERRED)))
        {
          /* Not this one. */
        }
      else if (task->phase == ITN_PHASE_SERIAL)
        {
          if (!state_is_busy && !self->asleep && count_deferrals_left (self) > 0)
            found.serial = task;
        }
      else if (found.free == NULL && !(state_is_busy && must_wait_its_turn (task)))
        found.free = task;

      state_is_busy |=
          task->has_serial || (task->call == ITN_CALL_FIRE && must_wait_its_turn (task));
      if (found.free != NULL && (state_is_busy || task->call == ITN_CALL_FIRE))
        break;
    }
  return found;
}

gboolean
itn_performer_is_ready (ItnPerformer *self)
{
  Candidates found = find_candidates (self);

  return found.serial != NULL || found.free != NULL;
}

static gsize
measure_room (const ItnActor *actor)
{
  gsize room = G_MAXSIZE;

  for (guint i = 0; i < actor->vertex->n_outputs; i++)
    {
      const ItnChannel *channel = actor->outputs[i];

      if (channel != NULL)
        room = MIN (room, channel->limit - MIN (channel->limit, channel->bytes));
    }
  return room;
}

/* A state is made for its first step, so that no module has to save one that it has not seen. */
static void
prepare_state (ItnPerformer *self, ItnTask *task)
{
  gpointer *state = self->is_ordered ? &self->state : &task->round->state;

  if (*state == NULL && task->call != ITN_CALL_FIRE)
    *state = g_malloc0 (MAX (self->type->state.size, 1));
}

static gboolean
can_join_turn (const ItnTask *task, const ItnTask *first)
{
  if (task->claimed || task->phase != first->phase)
    return FALSE;
  return first->phase == ITN_PHASE_SERIAL || task == first ||
         (task->call == first->call && !must_wait_its_turn (task));
}

void
itn_performer_claim (ItnPerformer *self, ItnTurn *turn)
{
  ItnRun *run = self->actor.run;
  Candidates found = find_candidates (self);
  /* The serial phase is the narrow place, so it goes first. */
  ItnTask *first = found.serial != NULL ? found.serial : found.free;

  g_assert (first != NULL);
  memset (turn, 0, offsetof (ItnTurn, tasks));
  turn->performer = self;
  turn->phase = first->phase;
  turn->most_calls = (guint) CLAMP (run->steps_left, 1, self->grains[turn->phase]);
  turn->most_deferrals = count_deferrals_left (self);
  turn->finishing = run->finishing;
  turn->room = measure_room (&self->actor);
  itn_worker_init (&turn->worker, &self->actor, &self->progress,
                   first->phase == ITN_PHASE_FREE && first->call != ITN_CALL_DEFERRED);

  for (GList *link = &first->link; link != NULL && turn->n_tasks < turn->most_calls;
       link = link->next)
    {
      ItnTask *task = link->data;

      if (task->phase == ITN_PHASE_COMPLETE)
        continue;
      if (!can_join_turn (task, first))
        break;
      if (task->phase == ITN_PHASE_SERIAL)
        prepare_state (self, task);
      task->claimed = TRUE;
      turn->tasks[turn->n_tasks++] = task;
    }
  self->n_turns++;
  run->n_unsaved += turn->phase == ITN_PHASE_SERIAL;
}

static ItnTask *
insert_before (ItnPerformer *self, ItnTask *task, ItnCall call)
{
  ItnTask *inserted = itn_task_new (task->round, call);

  g_queue_insert_before_link (&self->agenda, &task->link, &inserted->link);
  return inserted;
}

/* Moves what a step has emitted to steps of its own before it, which can retire while it goes on.
 */
static void
split_off_emitted (ItnPerformer *self, ItnTask *task)
{
  ItnTask *carrier = NULL;

  for (ItnPacket *packet; (packet = itn_packets_take (&task->emitted, NULL)) != NULL;)
    if (packet->kind == ITN_PACKET_DEFERRED)
      {
        insert_before (self, task, ITN_CALL_DEFERRED)->deferred = packet;
        self->n_deferred++;
        self->actor.run->n_unsaved++;
        carrier = NULL;
      }
    else
      {
        if (carrier == NULL)
          carrier = insert_before (self, task, ITN_CALL_NONE);
        itn_packets_add (&carrier->emitted, packet);
      }
}

static void
adapt_grain (ItnPerformer *self, const ItnTurn *turn, gint64 nanoseconds)
{
  gint64 fitting = (gint64) turn->n_calls * TURN_NANOSECONDS / MAX (nanoseconds, 1);
  guint *grain = &self->grains[turn->phase];

  self->light = nanoseconds < (gint64) turn->n_calls * LIGHT_NANOSECONDS;
  *grain = (guint) CLAMP (fitting, 1, MIN (2 * *grain, ITN_MAX_GRAIN));
}

void
itn_performer_end_turn (ItnPerformer *self, ItnTurn *turn, gint64 nanoseconds)
{
  gboolean serial = turn->phase == ITN_PHASE_SERIAL;

  for (guint i = 0; i < turn->n_tasks; i++)
    {
      ItnTask *task = turn->tasks[i];

      task->claimed = FALSE;
      if (serial && (i >= turn->n_through || turn->n_deferrals > 0))
        split_off_emitted (self, task);

      /* An error in a free phase waits for its place, so the first in the data is the one told. */
      if (task->error != NULL && serial)
        itn_actor_fail (&self->actor, g_steal_pointer (&task->error));
      else if (task->error != NULL)
        task->phase = ITN_PHASE_FAILED;
      else if (i < turn->n_through)
        task->phase = task->has_serial && !serial ? ITN_PHASE_SERIAL : ITN_PHASE_COMPLETE;
    }

  /* A step that has not heard of Finish must not sleep through it. */
  if (turn->waits && turn->finishing == self->actor.run->finishing)
    {
      self->alarm = turn->alarm;
      itn_clock_add (self);
    }
  adapt_grain (self, turn, nanoseconds);
  self->n_turns--;
  self->actor.run->n_unsaved -= serial;
  itn_actor_nudge (&self->actor);
}
