/* A run's life, and the commands that steer it. */
#include "engine/performer.h"
#include "engine/reuse.h"
#include "engine/stamp.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>

/* A few batches: enough to ride out a hiccup, and little enough to stay near the cache. */
#define DEFAULT_WIRE_BYTES (1 << 20)

ItnRun *
itn_run_allocate (ItnPlan *plan, ItnPool *pool, const ItnRunOptions *options)
{
  ItnRun *self = g_new0 (ItnRun, 1);

  self->pool = pool;
  self->plan = itn_plan_ref (plan);
  self->analysis = itn_plan_get_analysis (plan);
  if (options != NULL)
    self->options = *options;
  if (self->options.batch_rows <= 0)
    self->options.batch_rows = ITN_BATCH_ROWS;
  if (self->options.wire_bytes == 0)
    self->options.wire_bytes = DEFAULT_WIRE_BYTES;

  self->paused = self->interrupted = TRUE;
  self->steps_left = G_MAXUINT64;
  self->epoch = 1;
  self->inputs = itn_stamps_new ();
  self->modules = g_new0 (ItnModuleStatus, self->analysis->vertices->len);
  self->wires = g_new0 (ItnWireStatus, self->analysis->edges->len);
  self->rows_taken = g_new0 (guint64, self->analysis->edges->len);
  self->messages = itn_messages_new ();
  if (self->options.sample_bytes > 0)
    self->samples = itn_samples_new (self->analysis, self->options.sample_bytes);
  self->top = itn_scope_new (self, self->analysis->top, NULL, self->analysis->top->parameters);
  return self;
}

void
itn_run_enrol (ItnRun *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->pool->lock);

  self->link.data = self;
  g_queue_push_tail_link (&self->pool->runs, &self->link);
}

ItnRun *
itn_run_new (ItnPlan *plan, ItnPool *pool, const ItnRunOptions *options)
{
  ItnRun *self = itn_run_allocate (plan, pool, options);

  self->outputs = itn_outputs_new ();
  if (self->options.cache != NULL && self->top != NULL)
    self->reuse = itn_reuse_new (self);
  itn_run_enrol (self);
  return self;
}

void
itn_run_free (ItnRun *self)
{
  itn_run_abort (self);
  g_mutex_lock (&self->pool->lock);
  while (!self->ended)
    g_cond_wait (&self->pool->changed, &self->pool->lock);
  if (self->link.data != NULL)
    g_queue_unlink (&self->pool->runs, &self->link);
  g_mutex_unlock (&self->pool->lock);

  if (self->watch != NULL)
    {
      g_source_destroy (self->watch);
      g_source_unref (self->watch);
    }
  g_clear_error (&self->error);
  g_hash_table_unref (self->inputs);
  g_ptr_array_unref (self->messages);
  g_clear_pointer (&self->last_values, g_ptr_array_unref);
  g_free (self->modules);
  g_free (self->wires);
  g_free (self->rows_taken);
  itn_plan_unref (self->plan);
  g_free (self);
}

ItnPlan *
itn_run_get_plan (ItnRun *self)
{
  return self->plan;
}

void
itn_run_fail (ItnRun *self, const ItnVertex *vertex, GError *error)
{
  if (self->error != NULL || self->concluding)
    {
      g_error_free (error);
      return;
    }
  self->error = error;
  for (; vertex != NULL; vertex = vertex->graph->parent)
    self->modules[vertex->index].state = ITN_MODULE_FAILED;
}

void
itn_run_add_message (ItnRun *self, const ItnVertex *vertex, ItnValue *value, char *text)
{
  ItnMessage message = { vertex->index, value, text };

  if (self->reuse != NULL)
    itn_reuse_note_message (self->reuse, vertex, &message);
  g_ptr_array_add (self->messages, g_memdup2 (&message, sizeof message));
}

/* A loaded run touches its files only now, so that opening a checkpoint writes nothing. */
void
itn_run_start (ItnRun *self)
{
  GError *error = NULL;

  while (self->starting)
    g_cond_wait (&self->pool->changed, &self->pool->lock);
  if (self->started || self->error != NULL)
    return;

  self->starting = TRUE;
  g_mutex_unlock (&self->pool->lock);
  itn_outputs_resume (self->outputs, &error);
  g_mutex_lock (&self->pool->lock);
  self->starting = FALSE;
  self->started = TRUE;
  if (error != NULL)
    itn_run_fail (self, NULL, error);
}

void
itn_run_step (ItnRun *self, guint64 steps)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->pool->lock);

  itn_run_start (self);
  self->steps_left = steps;
  self->paused = steps == 0;
  itn_run_proceed (self);
}

void
itn_run_resume (ItnRun *self)
{
  itn_run_step (self, G_MAXUINT64);
}

void
itn_run_pause (ItnRun *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->pool->lock);

  self->paused = TRUE;
  itn_run_proceed (self);
}

void
itn_run_abort (ItnRun *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->pool->lock);

  itn_run_fail (self, NULL,
                g_error_new_literal (ITN_ERROR, ITN_ERROR_ABORTED, _ ("The run was aborted.")));
  itn_run_proceed (self);
}

void
itn_run_finish (ItnRun *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->pool->lock);

  self->finishing = TRUE;
  itn_clock_wake_all (self);
  itn_run_proceed (self);
}

ItnRunState
itn_run_settle (ItnRun *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->pool->lock);

  while (!self->ended && itn_run_get_state (self) != ITN_RUN_PAUSED)
    g_cond_wait (&self->pool->changed, &self->pool->lock);
  return itn_run_get_state (self);
}

gboolean
itn_run_complete (ItnRun *self, GError **error)
{
  itn_run_resume (self);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->pool->lock);
  while (!self->ended)
    g_cond_wait (&self->pool->changed, &self->pool->lock);
  if (self->error != NULL)
    g_propagate_error (error, g_error_copy (self->error));
  return self->error == NULL;
}
