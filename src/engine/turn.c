/* Calls the module. This is all that happens outside the lock. */
#include "engine/performer.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>

/* A turn of steps that were expected to be quick gives the rest back after this long. */
#define OVERDUE_NANOSECONDS 1000000

static gboolean
call_free (const void *settings, ItnFiring *firing)
{
  ItnTask *task = firing->task;
  const ItnModuleType *type = task->type;

  switch (task->call)
    {
    case ITN_CALL_FIRE:
      return type->fire (settings, firing, &task->error);
    case ITN_CALL_END:
      return type->result (settings, task->round->state, firing, &task->error);
    case ITN_CALL_DEFERRED:
      return task->deferred->deferred->func (task->deferred->deferred->data, firing, &task->error);
    default:
      if (type->map != NULL)
        return type->map (settings, task->batch, firing, &task->error);
      task->partial = type->partial (settings, task->batch, firing, &task->error);
      return task->error == NULL;
    }
}

static ItnStep
call_serial (const void *settings, ItnFiring *firing)
{
  ItnTask *task = firing->task;
  const ItnModuleType *type = task->type;
  ItnPerformer *performer = firing->turn->performer;
  void *state = performer->is_ordered ? performer->state : task->round->state;

  switch (task->call)
    {
    case ITN_CALL_FIRE:
      return type->fire (settings, firing, &task->error) != FALSE;
    case ITN_CALL_NEXT:
      return type->next (settings, state, firing, &task->error);
    case ITN_CALL_BEGIN:
      return type->begin (settings, state, firing, &task->error);
    case ITN_CALL_END:
      return type->end (settings, state, firing, &task->error);
    case ITN_CALL_FINISH:
      return type->finish (settings, state, firing, &task->error);
    default:
      if (type->merge != NULL)
        return type->merge (settings, state, task->partial, &task->error) != FALSE;
      return type->batch (settings, state, firing, &task->error);
    }
}

static gboolean
may_go_on (const ItnTurn *self)
{
  if (self->n_calls == self->most_calls || self->waits || self->emitted_bytes >= self->room ||
      (self->n_deferrals > 0 && self->n_deferrals >= self->most_deferrals) ||
      g_atomic_int_get (&self->performer->actor.run->interrupted))
    return FALSE;
  /* The clock costs as much as a tiny firing, so it is read after 1, 2, 4, ... calls. */
  return (self->n_calls & (self->n_calls - 1)) != 0 ||
         itn_now () - self->worker.since < OVERDUE_NANOSECONDS;
}

void
itn_turn_run (ItnTurn *self)
{
  do
    {
      ItnFiring firing = { self, self->tasks[self->n_through] };
      ItnSettings *bound = firing.task->round->settings;
      const void *settings =
          itn_settings_get_data (bound != NULL ? bound : self->performer->actor.settings);
      ItnStep step = self->phase == ITN_PHASE_SERIAL ? call_serial (settings, &firing)
                                                     : call_free (settings, &firing) != FALSE;

      self->n_calls++;
      if (step == ITN_STEP_FAILED && firing.task->error == NULL)
        itn_fail (&firing.task->error, ITN_ERROR_FAILED,
                  _ ("The module failed and gave no reason."));
      if (firing.task->error != NULL)
        return;
      self->waits &= step == ITN_STEP_AGAIN;
      self->n_through += step == ITN_STEP_DONE;
    }
  while (self->n_through < self->n_tasks && may_go_on (self));
}
