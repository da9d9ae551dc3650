/* Worker threads and their lanes. Threads start only when there is work for them. */
#include "engine/performer.h"

#include <time.h>

#define STAND_BY_MICROSECONDS 1000

gint64
itn_now (void)
{
  struct timespec now;

  clock_gettime (CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000000 + now.tv_nsec;
}

void
itn_worker_take_lane (ItnWorker *self)
{
  ItnRun *run = self->actor->run;
  ItnPool *pool = run->pool;

  for (self->lane = 0; pool->lanes[self->lane] != NULL; self->lane++)
    continue;
  pool->lanes[self->lane] = self;
  pool->n_free_lanes--;
  run->n_active++;
  self->since = itn_now ();
}

void
itn_worker_leave_lane (ItnWorker *self)
{
  ItnRun *run = self->actor->run;
  ItnPool *pool = run->pool;
  gint64 spent = itn_now () - self->since;

  self->spent += spent;
  run->modules[self->actor->vertex->index].time += (double) spent / 1e9;
  pool->lanes[self->lane] = NULL;
  pool->n_free_lanes++;
  run->n_active--;
  itn_run_keep_time (run);
  if (pool->n_returning > 0 || run->paused)
    g_cond_broadcast (&pool->changed);
}

void
itn_worker_park (ItnWorker *self)
{
  ItnRun *run = self->actor->run;
  ItnPool *pool = run->pool;

  itn_worker_leave_lane (self);
  pool->n_parked++;
  itn_run_notify (run);
  itn_pool_wake (pool);
  while (run->paused && run->error == NULL)
    g_cond_wait (&pool->changed, &pool->lock);

  pool->n_returning++;
  while (pool->n_free_lanes == 0)
    g_cond_wait (&pool->changed, &pool->lock);
  pool->n_returning--;
  pool->n_parked--;
  itn_worker_take_lane (self);
  itn_run_notify (run);
  itn_pool_wake (pool);
}

/* The first run with work, if a thread could start on it. Sets `served` if it passes one over. */
static ItnRun *
find_run (ItnPool *self, gboolean *served)
{
  *served = FALSE;
  if (self->n_free_lanes <= self->n_returning)
    return NULL;
  for (GList *link = self->runs.head; link != NULL; link = link->next)
    if (itn_run_has_work (link->data))
      {
        if (!itn_run_is_served (link->data))
          return link->data;
        *served = TRUE;
      }
  return NULL;
}

/* A thread stands by for a run that is served, as one of its light steps may turn out long. */
static void
rest (ItnPool *self, gboolean stand_by)
{
  self->n_idle++;
  self->n_standing_by += stand_by;
  if (stand_by)
    g_cond_wait_until (&self->work, &self->lock, g_get_monotonic_time () + STAND_BY_MICROSECONDS);
  else
    g_cond_wait (&self->work, &self->lock);
  self->n_standing_by -= stand_by;
  self->n_idle--;
  self->waking = FALSE;
}

void
itn_pool_unlock_and_sweep (ItnPool *self)
{
  GQueue litter = self->litter;

  self->litter = (GQueue) G_QUEUE_INIT;
  g_mutex_unlock (&self->lock);
  for (GList *link = litter.head; link != NULL;)
    {
      ItnTask *task = link->data;

      link = link->next;
      itn_task_free (task);
    }
}

static gpointer
serve (gpointer data)
{
  ItnPool *self = data;

  g_mutex_lock (&self->lock);
  self->waking = FALSE;
  while (!self->closing)
    {
      gboolean served;
      ItnRun *run = find_run (self, &served);

      if (run != NULL)
        {
          g_queue_unlink (&self->runs, &run->link);
          g_queue_push_tail_link (&self->runs, &run->link);
          itn_run_work (run);
        }
      else if (self->litter.length > 0)
        {
          itn_pool_unlock_and_sweep (self);
          g_mutex_lock (&self->lock);
        }
      else
        rest (self, served && self->n_standing_by == 0);
    }
  g_mutex_unlock (&self->lock);
  return NULL;
}

void
itn_pool_wake (ItnPool *self)
{
  gboolean served;

  if (self->waking || (find_run (self, &served) == NULL && (!served || self->n_standing_by > 0)))
    return;

  /* Failing both, every thread is about to look for work anyway. */
  if (self->n_idle > 0)
    {
      self->waking = TRUE;
      g_cond_signal (&self->work);
    }
  else if (self->threads->len - self->n_parked < self->n_lanes)
    {
      self->waking = TRUE;
      g_ptr_array_add (self->threads, g_thread_new ("itinera-worker", serve, self));
    }
}

ItnPool *
itn_pool_new (guint threads)
{
  ItnPool *self = g_new0 (ItnPool, 1);

  g_mutex_init (&self->lock);
  g_cond_init (&self->work);
  g_cond_init (&self->changed);
  self->n_lanes = MIN (threads > 0 ? threads : g_get_num_processors (), ITN_MAX_THREADS);
  self->n_free_lanes = self->n_lanes;
  self->lanes = g_new0 (ItnWorker *, self->n_lanes);
  self->threads = g_ptr_array_new ();
  return self;
}

void
itn_pool_free (ItnPool *self)
{
  g_mutex_lock (&self->lock);
  g_assert (self->runs.length == 0);
  self->closing = TRUE;
  g_cond_broadcast (&self->work);
  itn_pool_unlock_and_sweep (self);

  for (guint i = 0; i < self->threads->len; i++)
    g_thread_join (self->threads->pdata[i]);
  g_clear_pointer (&self->clock, itn_clock_free);
  g_ptr_array_unref (self->threads);
  g_free (self->lanes);
  g_cond_clear (&self->changed);
  g_cond_clear (&self->work);
  g_mutex_clear (&self->lock);
  g_free (self);
}
