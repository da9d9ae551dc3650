#include "engine/performer.h"

ItnRound *
itn_round_new (ItnPerformer *performer, guint64 number)
{
  const ItnVertex *vertex = performer->actor.vertex;
  gsize size = sizeof (ItnRound) + vertex->n_inputs * sizeof (ItnValue *);
  ItnRound *self = g_malloc (size + vertex->n_outputs * sizeof (ItnOutflow));

  /* Not g_malloc0(): calloc bypasses the allocator's per-thread cache. */
  *self = (ItnRound){
    { self }, performer->type, number, .n_inputs = vertex->n_inputs, .n_outputs = vertex->n_outputs
  };
  self->outflows = (ItnOutflow *) (self->inputs + vertex->n_inputs);
  for (guint i = 0; i < vertex->n_inputs; i++)
    self->inputs[i] = NULL;
  for (guint i = 0; i < vertex->n_outputs; i++)
    self->outflows[i] = (ItnOutflow){ 0 };
  g_queue_push_tail_link (&performer->rounds, &self->link);
  return self;
}

gboolean
itn_round_bind (ItnRound *self, ItnPerformer *performer, GError **error)
{
  g_autofree ItnPortColumns *columns = NULL;

  if (itn_settings_are_bound (performer->actor.settings))
    return TRUE;

  columns = g_new0 (ItnPortColumns, self->n_inputs + 1);
  for (guint i = 0; i < self->n_inputs; i++)
    if (self->inputs[i] != NULL && itn_value_get_type (self->inputs[i]) == &itn_table_type)
      columns[i].schema = itn_table_get_schema (itn_value_get_table (self->inputs[i]));
  if (self->heading != NULL)
    columns[performer->stream].schema = itn_batch_get_schema (self->heading);
  self->settings = itn_settings_bind (performer->actor.settings, columns, NULL, NULL, error);
  return self->settings != NULL;
}

void
itn_state_free (const ItnModuleType *type, gpointer state)
{
  if (state != NULL && type->state.clear != NULL)
    type->state.clear (state);
  g_free (state);
}

void
itn_round_free (ItnRound *self)
{
  /* The state may point into the settings and inputs, so it goes first. */
  itn_state_free (self->type, self->state);
  for (guint i = 0; i < self->n_inputs; i++)
    g_clear_pointer (&self->inputs[i], itn_value_unref);
  for (guint i = 0; i < self->n_outputs; i++)
    g_clear_pointer (&self->outflows[i].schema, itn_schema_unref);
  g_clear_pointer (&self->settings, itn_settings_unref);
  g_clear_pointer (&self->heading, itn_batch_unref);
  g_free (self);
}

static void
choose_phases (ItnTask *self)
{
  const ItnModuleType *type = self->type;
  gboolean has_free = FALSE;

  switch (self->call)
    {
    case ITN_CALL_FIRE:
      /* A checkpoint must not catch an effect half done. */
      self->has_serial = type->purity == ITN_EFFECT;
      has_free = !self->has_serial;
      break;
    case ITN_CALL_NEXT:
      self->has_serial = TRUE;
      break;
    case ITN_CALL_BEGIN:
      self->has_serial = type->begin != NULL;
      break;
    case ITN_CALL_BATCH:
      has_free = type->map != NULL || type->partial != NULL;
      self->has_serial = type->merge != NULL || type->batch != NULL;
      break;
    case ITN_CALL_END:
      has_free = type->result != NULL;
      self->has_serial = type->end != NULL;
      break;
    case ITN_CALL_FINISH:
      self->has_serial = type->finish != NULL;
      break;
    default:
      has_free = self->call == ITN_CALL_DEFERRED;
      break;
    }
  self->phase = has_free           ? ITN_PHASE_FREE
                : self->has_serial ? ITN_PHASE_SERIAL
                                   : ITN_PHASE_COMPLETE;
}

ItnTask *
itn_task_new (ItnRound *round, ItnCall call)
{
  ItnTask *self = g_new (ItnTask, 1);

  *self = (ItnTask){ { self }, round->type, round, call };
  choose_phases (self);
  return self;
}

void
itn_task_free (ItnTask *self)
{
  if (self->partial != NULL && self->type->free_partial != NULL)
    self->type->free_partial (self->partial);
  g_clear_pointer (&self->batch, itn_batch_unref);
  g_clear_pointer (&self->deferred, itn_packet_free);
  if (self->error != NULL)
    g_error_free (self->error);
  itn_packets_clear (&self->emitted);
  if (self->closes)
    itn_round_free (self->round);
  g_free (self);
}
