/* Takes the picture of a run. */
#include "engine/runtime.h"

#include <itinera/base/error.h>

typedef struct
{
  ItnEvent event;
  gint references;
} CountedEvent;

static void
message_free (gpointer data)
{
  ItnMessage *message = data;

  g_clear_pointer (&message->value, itn_value_unref);
  g_free (message->text);
  g_free (message);
}

GPtrArray *
itn_messages_new (void)
{
  return g_ptr_array_new_with_free_func (message_free);
}

ItnEvent *
itn_event_ref (ItnEvent *self)
{
  g_atomic_int_inc (&((CountedEvent *) self)->references);
  return self;
}

void
itn_event_unref (ItnEvent *self)
{
  if (!g_atomic_int_dec_and_test (&((CountedEvent *) self)->references))
    return;
  itn_plan_unref (self->plan);
  g_clear_error (&self->error);
  g_ptr_array_unref (self->messages);
  g_clear_pointer (&self->samples, g_ptr_array_unref);
  g_free (self->modules);
  g_free (self->wires);
  g_free (self->threads);
  g_free (self);
}

const char *
itn_run_state_get_name (ItnRunState state)
{
  static const char *const names[] = {
    "running", "pausing", "paused", "stopping", "done", "failed", "aborted",
  };

  return names[state];
}

const char *
itn_module_state_get_name (ItnModuleState state)
{
  static const char *const names[] = {
    "waiting", "blocked", "sleeping", "ready", "running", "done", "reused", "failed", "stopped",
  };

  return names[state];
}

ItnRunState
itn_run_get_state (ItnRun *self)
{
  if (self->ended && self->error == NULL)
    return ITN_RUN_DONE;
  if (self->ended)
    return g_error_matches (self->error, ITN_ERROR, ITN_ERROR_ABORTED) ? ITN_RUN_ABORTED
                                                                       : ITN_RUN_FAILED;
  if (self->error != NULL)
    return ITN_RUN_STOPPING;
  if (!self->paused || self->concluding)
    return ITN_RUN_RUNNING;
  return self->n_active > 0 ? ITN_RUN_PAUSING : ITN_RUN_PAUSED;
}

/* Of several actors for one module, the busiest shows; and so it does on the modules around it. */
static void
show_state (ItnEvent *event, const ItnVertex *vertex, ItnModuleState state)
{
  for (; vertex != NULL; vertex = vertex->graph->parent)
    {
      ItnModuleState *shown = &event->modules[vertex->index].state;

      if (*shown == ITN_MODULE_DONE || *shown < state)
        *shown = state;
    }
}

static void
describe_scope (ItnScope *scope, gpointer data)
{
  ItnEvent *event = data;

  for (guint i = 0; i < scope->graph->vertices->len; i++)
    {
      ItnActor *actor = scope->actors[i];
      ItnModuleState state = ITN_MODULE_WAITING;

      if (actor == NULL || actor->done)
        continue;
      if (actor->class->get_state != NULL)
        state = actor->class->get_state (actor, &event->modules[actor->vertex->index].progress);
      if (state == ITN_MODULE_WAITING && !itn_actor_has_room (actor))
        state = ITN_MODULE_BLOCKED;
      show_state (event, actor->vertex, state);
      if (actor->class->visit != NULL)
        actor->class->visit (actor, describe_scope, event);
    }
}

static void
describe_threads (ItnRun *run, ItnEvent *event, gint64 now)
{
  event->n_threads = run->pool->n_lanes;
  event->threads = g_new (int, event->n_threads);
  for (guint i = 0; i < event->n_threads; i++)
    {
      const ItnWorker *worker = run->pool->lanes[i];

      event->threads[i] = -1;
      if (worker == NULL || worker->actor->run != run)
        continue;
      event->threads[i] = (int) worker->actor->vertex->index;
      event->modules[event->threads[i]].time += (double) (now - worker->since) / 1e9;
    }
}

static void
add_up (ItnRun *run, ItnEvent *event)
{
  for (guint i = 0; i < event->n_wires; i++)
    {
      const ItnEdge *edge = run->analysis->edges->pdata[i];

      event->modules[edge->from->index].rows_out += event->wires[i].rows;
      event->modules[edge->to->index].rows_in += run->rows_taken[i];
    }
  for (guint i = 0; i < event->n_modules; i++)
    {
      const ItnVertex *vertex = run->analysis->vertices->pdata[i];
      ItnModuleStatus *status = &event->modules[i];

      if (status->state == ITN_MODULE_DONE || status->state == ITN_MODULE_REUSED)
        status->progress = 1;
      for (const ItnVertex *outer = vertex->graph->parent; vertex->inner == NULL && outer != NULL;
           outer = outer->graph->parent)
        event->modules[outer->index].time += status->time;
    }
}

ItnEvent *
itn_run_build_event (ItnRun *self)
{
  CountedEvent *counted = g_new0 (CountedEvent, 1);
  ItnEvent *event = &counted->event;
  gint64 now = itn_now ();

  counted->references = 1;
  event->plan = itn_plan_ref (self->plan);
  event->state = itn_run_get_state (self);
  event->elapsed = (double) (self->elapsed + (self->since != 0 ? now - self->since : 0)) / 1e9;
  event->error = self->error != NULL ? g_error_copy (self->error) : NULL;
  event->peak_bytes = self->peak_bytes;
  event->messages = self->messages;
  self->messages = itn_messages_new ();
  event->samples = self->last_values != NULL ? g_ptr_array_ref (self->last_values) : NULL;

  event->n_modules = self->analysis->vertices->len;
  event->modules = g_memdup2 (self->modules, event->n_modules * sizeof *self->modules);
  event->n_wires = self->analysis->edges->len;
  event->wires = g_memdup2 (self->wires, event->n_wires * sizeof *self->wires);
  for (guint i = 0; i < event->n_modules; i++)
    event->modules[i].progress = -1;

  if (self->top != NULL)
    describe_scope (self->top, event);
  describe_threads (self, event, now);
  add_up (self, event);
  return event;
}

ItnEvent *
itn_run_take_event (ItnRun *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->pool->lock);

  return itn_run_build_event (self);
}
