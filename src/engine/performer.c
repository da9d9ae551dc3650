#include "engine/performer.h"

#include "engine/saving.h"

void
itn_performer_update_ready (ItnPerformer *self)
{
  ItnRun *run = self->actor.run;
  gboolean ready = itn_performer_is_ready (self);

  if (ready && self->ready.data == NULL)
    {
      self->ready.data = self;
      g_queue_push_tail_link (&run->ready, &self->ready);
    }
  else if (!ready && self->ready.data != NULL)
    {
      self->ready.data = NULL;
      g_queue_unlink (&run->ready, &self->ready);
    }

  if (ready && run->favourite == NULL && self->actor.fed == run->epoch)
    run->favourite = &self->actor;
  else if (!ready && run->favourite == &self->actor)
    run->favourite = NULL;
}

static gboolean
can_retire (const ItnPerformer *self)
{
  return self->agenda.head != NULL &&
         ((ItnTask *) self->agenda.head->data)->phase == ITN_PHASE_COMPLETE;
}

static void
performer_pump (ItnActor *actor)
{
  ItnPerformer *self = (ItnPerformer *) actor;

  /* A step that has no callback is complete as soon as it is taken in. */
  do
    {
      itn_performer_retire (self);
      itn_performer_take_in (self);
    }
  while (can_retire (self) && actor->run->error == NULL);

  itn_performer_update_ready (self);
  if (!self->drained || self->agenda.length > 0 || actor->run->error != NULL)
    return;
  itn_state_free (self->type, g_steal_pointer (&self->state));
  for (guint i = 0; i < actor->vertex->n_inputs; i++)
    g_clear_pointer (&self->inboxes[i].value, itn_value_unref);
  itn_actor_complete (actor);
}

static ItnModuleState
performer_get_state (ItnActor *actor, double *progress)
{
  ItnPerformer *self = (ItnPerformer *) actor;
  int millionths = g_atomic_int_get (&self->progress);

  if (millionths >= 0)
    *progress = millionths / 1e6;
  if (self->n_turns > 0)
    return ITN_MODULE_RUNNING;
  if (self->ready.data != NULL)
    return ITN_MODULE_READY;
  return self->asleep ? ITN_MODULE_SLEEPING : ITN_MODULE_WAITING;
}

static void
performer_list_waits (ItnActor *actor, GArray *waits)
{
  ItnPerformer *self = (ItnPerformer *) actor;

  if (self->n_turns > 0 || self->ready.data != NULL || self->asleep)
    return;
  if (self->agenda.length > 0 || itn_performer_could_take_in (self))
    itn_actor_list_full_outputs (actor, waits);
  else
    itn_performer_list_empty_inputs (self, waits);
}

static void
performer_clear (ItnActor *actor)
{
  ItnPerformer *self = (ItnPerformer *) actor;

  for (GList *link; (link = g_queue_pop_head_link (&self->agenda)) != NULL;)
    {
      ((ItnTask *) link->data)->closes = FALSE;
      itn_task_free (link->data);
    }
  for (GList *link; (link = g_queue_pop_head_link (&self->rounds)) != NULL;)
    itn_round_free (link->data);
  itn_state_free (self->type, self->state);
  for (guint i = 0; i < actor->vertex->n_inputs; i++)
    {
      g_clear_pointer (&self->inboxes[i].value, itn_value_unref);
      g_queue_clear_full (&self->inboxes[i].gatherings, itn_gathering_free);
    }
  for (guint i = 0; i < actor->vertex->n_outputs; i++)
    g_clear_pointer (&self->once[i].schema, itn_schema_unref);
  g_free (self->inboxes);
  g_free (self->once);
}

ItnActor *
itn_performer_new (const ItnActor *base)
{
  static const ItnActorClass class = {
    .pump = performer_pump,
    .list_waits = performer_list_waits,
    .get_state = performer_get_state,
    .format = ITN_PERFORMER_FORMAT,
    .save = itn_performer_save,
    .load = itn_performer_load,
    .clear = performer_clear,
  };
  const ItnModuleType *type = base->vertex->texts.type;
  ItnPerformer *self = g_new (ItnPerformer, 1);

  *self = (ItnPerformer){ *base, type, .stream = -1, .grains = { 1, 1 }, .progress = -1 };
  self->actor.class = &class;
  self->is_ordered =
      type->begin != NULL || type->batch != NULL || type->end != NULL || type->finish != NULL;
  self->inboxes = g_new0 (ItnInbox, base->vertex->n_inputs);
  self->once = g_new0 (ItnOutflow, base->vertex->n_outputs);
  for (guint i = 0; i < base->vertex->n_inputs; i++)
    if (type->inputs[i].batches)
      self->stream = (int) i;
  return &self->actor;
}
