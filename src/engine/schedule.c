/* Keeps a run moving: pumps its actors, hands their steps to threads, and ends it. */
#include "engine/performer.h"
#include "engine/reuse.h"

/* Pumping never calls a module, but a loop of empty visits could go on for long. */
#define MOST_PUMPS 10000
/* A turn that has taken this long was not light after all. */
#define LIGHT_TURN_NANOSECONDS 500000

static ItnActor *
pop_actor (GQueue *queue)
{
  GList *link = g_queue_pop_head_link (queue);

  return link != NULL ? g_steal_pointer (&link->data) : NULL;
}

static gboolean
break_a_deadlock (ItnRun *self)
{
  self->n_searches++;
  for (ItnActor *actor; (actor = pop_actor (&self->suspects)) != NULL;)
    if (self->n_full > 0 && actor->seen != self->n_searches && itn_break_deadlock (actor))
      {
        /* It may lie on another cycle too. */
        itn_actor_suspect (actor);
        return TRUE;
      }
  return FALSE;
}

static gboolean
can_pump (const ItnRun *self)
{
  return self->started && !self->frozen && !self->concluding && self->error == NULL;
}

static void
pump (ItnRun *self)
{
  for (guint i = 0; i < MOST_PUMPS && can_pump (self); i++)
    {
      ItnActor *actor = pop_actor (&self->nudged);

      if (actor != NULL)
        {
          itn_actor_suspect (actor);
          actor->class->pump (actor);
        }
      else if (self->held || !break_a_deadlock (self))
        return;
    }
}

static gboolean
can_start_turns (const ItnRun *self)
{
  /* While it is held, only deferred work is ready. */
  return can_pump (self) && (!self->paused || self->held);
}

gboolean
itn_run_has_work (ItnRun *self)
{
  if (self->loops.length > 0 && !self->paused)
    return TRUE;
  return can_start_turns (self) && (self->ready.length > 0 || self->nudged.length > 0 ||
                                    (self->suspects.length > 0 && !self->held));
}

gboolean
itn_run_is_served (ItnRun *self)
{
  const ItnPerformer *next = self->ready.head != NULL ? self->ready.head->data : NULL;

  return self->light != NULL && self->loops.length == 0 && next != NULL && next->light &&
         itn_now () - self->light->since < LIGHT_TURN_NANOSECONDS;
}

static void
stop_module (ItnRun *self, guint index)
{
  ItnModuleState *state = &self->modules[index].state;
  const ItnVertex *vertex = self->analysis->vertices->pdata[index];

  if (*state != ITN_MODULE_WAITING)
    return;
  while (vertex->graph->parent != NULL)
    vertex = vertex->graph->parent;
  *state = self->top->actors[vertex->place] == NULL || self->top->actors[vertex->place]->done
               ? ITN_MODULE_DONE
               : ITN_MODULE_STOPPED;
}

/* Publishes or drops the outputs, and frees the graph. Drops the lock meanwhile. */
static void
conclude (ItnRun *self)
{
  gboolean succeeded = self->error == NULL;
  GPtrArray *last_values = NULL;
  GError *error = NULL;
  ItnScope *top;

  self->concluding = TRUE;
  itn_clock_wake_all (self);
  for (guint i = 0; self->top != NULL && i < self->analysis->vertices->len; i++)
    stop_module (self, i);
  self->nudged = self->suspects = self->ready = (GQueue) G_QUEUE_INIT;
  self->favourite = NULL;
  top = g_steal_pointer (&self->top);
  itn_pool_unlock_and_sweep (self->pool);

  if (self->reuse != NULL)
    itn_reuse_conclude (g_steal_pointer (&self->reuse), top);
  g_clear_pointer (&top, itn_scope_free);
  if (self->samples != NULL)
    last_values = itn_samples_conclude (g_steal_pointer (&self->samples));
  if (succeeded)
    itn_outputs_publish (self->outputs, &error);
  g_clear_pointer (&self->outputs, itn_outputs_free);

  g_mutex_lock (&self->pool->lock);
  if (error != NULL)
    self->error = error;
  for (guint i = 0; i < self->analysis->edges->len; i++)
    self->wires[i].bytes = 0;
  self->last_values = last_values;
  self->ended = TRUE;
}

void
itn_run_keep_time (ItnRun *self)
{
  gboolean ticking = !self->ended && (!self->paused || self->n_active > 0);

  if (ticking && self->since == 0)
    self->since = itn_now ();
  else if (!ticking && self->since != 0)
    {
      self->elapsed += itn_now () - self->since;
      self->since = 0;
    }
}

static void
settle (ItnRun *self)
{
  pump (self);
  if (!self->concluding && !self->held && !self->starting && self->n_turns == 0 &&
      (self->error != NULL || (self->started && self->top->unfinished == 0)))
    conclude (self);

  g_atomic_int_set (&self->interrupted, self->paused || self->held || self->error != NULL);
  itn_run_keep_time (self);
  itn_run_notify (self);
  if (self->interrupted || self->ended)
    g_cond_broadcast (&self->pool->changed);
}

void
itn_run_proceed (ItnRun *self)
{
  settle (self);
  g_cond_broadcast (&self->pool->changed);
  itn_pool_wake (self->pool);
}

static void
take_turn (ItnRun *self, ItnPerformer *performer)
{
  ItnTurn turn;

  itn_performer_claim (performer, &turn);
  itn_worker_take_lane (&turn.worker);
  self->n_turns++;
  if (performer->light)
    self->light = &turn.worker;

  /* To the back of the queue, if it has more for other threads. */
  self->epoch++;
  self->favourite = NULL;
  g_queue_unlink (&self->ready, &performer->ready);
  performer->ready.data = NULL;
  itn_performer_update_ready (performer);
  itn_run_notify (self);
  itn_pool_wake (self->pool);

  itn_pool_unlock_and_sweep (self->pool);
  itn_turn_run (&turn);
  g_mutex_lock (&self->pool->lock);

  itn_worker_leave_lane (&turn.worker);
  if (self->light == &turn.worker)
    self->light = NULL;
  while (self->frozen)
    g_cond_wait (&self->pool->changed, &self->pool->lock);
  self->epoch++;
  self->favourite = NULL;
  self->n_turns--;
  itn_performer_end_turn (performer, &turn, turn.worker.spent);

  self->steps_left -= MIN (self->steps_left, turn.n_calls);
  self->paused |= self->steps_left == 0;
}

/* Whether a performer in the queue is ready still: a checkpoint may have come, or a wire lost the
 * room that it was granted. */
static gboolean
confirm (ItnPerformer *performer)
{
  itn_performer_update_ready (performer);
  if (performer->ready.data == NULL)
    itn_actor_suspect (&performer->actor);
  return performer->ready.data != NULL;
}

void
itn_run_work (ItnRun *self)
{
  ItnPerformer *performer = self->ready.head != NULL ? self->ready.head->data : NULL;

  if (self->loops.length > 0 && !self->paused)
    {
      itn_run_help_loop (self);
      return;
    }

  /* A batch is followed downstream while it is in cache. The graph has no cycles, so that ends. */
  do
    {
      if (performer != NULL && confirm (performer))
        take_turn (self, performer);
      settle (self);
      performer = (ItnPerformer *) g_steal_pointer (&self->favourite);
    }
  while (performer != NULL && can_start_turns (self) &&
         self->pool->n_free_lanes > self->pool->n_returning);
}
