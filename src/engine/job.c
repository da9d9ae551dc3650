/* The engine's side of itinera/base/job.h: polling, progress, and loops on the pool's threads. */
#include "engine/runtime.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>
#include <stdatomic.h>

typedef struct
{
  /* Fixed. */
  const ItnWorker *owner;
  gint64 count;
  ItnLoopFunc func;
  gpointer data;

  _Atomic gint64 next;

  /* Guarded by the pool's lock. */
  GList link; /* in run->loops while its data is set */
  guint n_helpers;
  GError *error;
  gint64 error_index;
} Loop;

static gboolean
job_poll (ItnJob *job, GError **error)
{
  ItnWorker *self = (ItnWorker *) job;
  ItnRun *run = self->actor->run;
  gboolean stopped;

  if (!g_atomic_int_get (&run->interrupted))
    return TRUE;

  g_mutex_lock (&run->pool->lock);
  if (run->paused && run->error == NULL && self->can_park)
    itn_worker_park (self);
  stopped = run->error != NULL;
  g_mutex_unlock (&run->pool->lock);
  return !stopped || itn_fail (error, ITN_ERROR_ABORTED, _ ("The run was stopped."));
}

static void
job_progress (ItnJob *job, double fraction)
{
  /* Relaxed, as a tiny firing may report every time. */
  __atomic_store_n (((ItnWorker *) job)->progress,
                    fraction > 0 ? (int) (MIN (fraction, 1) * 1e6) : 0, __ATOMIC_RELAXED);
}

/* Takes turns until none is left. Called without the lock, and returns with it. */
static void
share_loop (Loop *loop, ItnWorker *worker)
{
  ItnRun *run = worker->actor->run;
  GError *error = NULL;
  gint64 index;

  while ((index = atomic_fetch_add (&loop->next, 1)) < loop->count)
    if (!job_poll (&worker->job, &error) || !loop->func (loop->data, index, &worker->job, &error))
      {
        /* Every lower index has been taken, so the lowest error will still be found. */
        atomic_store (&loop->next, loop->count);
        break;
      }

  g_mutex_lock (&run->pool->lock);
  if (g_steal_pointer (&loop->link.data) != NULL)
    g_queue_unlink (&run->loops, &loop->link);
  if (index < loop->error_index)
    {
      loop->error_index = index;
      g_clear_error (&loop->error);
      loop->error = g_steal_pointer (&error);
    }
  g_clear_error (&error);
}

static gboolean
job_loop (ItnJob *job, gint64 count, ItnLoopFunc func, gpointer data, GError **error)
{
  ItnWorker *self = (ItnWorker *) job;
  ItnRun *run = self->actor->run;
  ItnPool *pool = run->pool;
  Loop loop = { self, count, func, data, .error_index = count };

  if (count > 1 && pool->n_lanes > 1)
    {
      g_mutex_lock (&pool->lock);
      loop.link.data = &loop;
      g_queue_push_tail_link (&run->loops, &loop.link);
      itn_pool_wake (pool);
      g_mutex_unlock (&pool->lock);
    }

  share_loop (&loop, self);
  while (loop.n_helpers > 0)
    if (run->paused && run->error == NULL && self->can_park)
      itn_worker_park (self);
    else
      g_cond_wait (&pool->changed, &pool->lock);
  g_mutex_unlock (&pool->lock);

  if (loop.error != NULL)
    g_propagate_error (error, loop.error);
  return loop.error_index == count;
}

void
itn_worker_init (ItnWorker *self, ItnActor *actor, gint *progress, gboolean can_park)
{
  *self = (ItnWorker){ { job_poll, job_loop, job_progress }, actor, progress, can_park };
}

void
itn_run_help_loop (ItnRun *self)
{
  Loop *loop = self->loops.head->data;
  ItnWorker worker;

  itn_worker_init (&worker, loop->owner->actor, loop->owner->progress, loop->owner->can_park);
  itn_worker_take_lane (&worker);
  loop->n_helpers++;
  itn_pool_wake (self->pool);
  g_mutex_unlock (&self->pool->lock);

  share_loop (loop, &worker);
  itn_worker_leave_lane (&worker);
  if (--loop->n_helpers == 0)
    g_cond_broadcast (&self->pool->changed);
}
