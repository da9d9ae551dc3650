/* One thread waits for all the deadlines and file descriptors, so that no worker has to. */
#include "engine/performer.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

struct _ItnClock
{
  ItnPool *pool;
  GThread *thread;
  int bell; /* rung when the sleepers change */
  GPtrArray *sleepers;
  gboolean closing;
};

static void
wake (ItnClock *self, guint index)
{
  ItnPerformer *performer = g_ptr_array_steal_index_fast (self->sleepers, index);

  performer->asleep = FALSE;
  itn_actor_nudge (&performer->actor);
}

/* Fills `fds`, and returns the earliest deadline. */
static gint64
list_alarms (ItnClock *self, GArray *fds)
{
  struct pollfd fd = { self->bell, POLLIN };
  gint64 earliest = G_MAXINT64;

  g_array_set_size (fds, 0);
  g_array_append_val (fds, fd);
  for (guint i = 0; i < self->sleepers->len; i++)
    {
      const ItnAlarm *alarm = &((ItnPerformer *) self->sleepers->pdata[i])->alarm;

      fd = (struct pollfd){ alarm->fd, (short) alarm->condition };
      if (alarm->condition != 0)
        g_array_append_val (fds, fd);
      if (alarm->deadline != 0)
        earliest = MIN (earliest, alarm->deadline);
    }
  return earliest;
}

static gboolean
has_gone_off (const ItnAlarm *alarm, GArray *fds, gint64 now)
{
  for (guint i = 1; alarm->condition != 0 && i < fds->len; i++)
    if (g_array_index (fds, struct pollfd, i).fd == alarm->fd &&
        g_array_index (fds, struct pollfd, i).revents != 0)
      return TRUE;
  return alarm->deadline != 0 && alarm->deadline <= now;
}

static gpointer
keep_time (gpointer data)
{
  ItnClock *self = data;
  g_autoptr (GArray) fds = g_array_new (FALSE, FALSE, sizeof (struct pollfd));

  g_mutex_lock (&self->pool->lock);
  while (!self->closing)
    {
      gint64 deadline = list_alarms (self, fds);
      gint64 now = g_get_monotonic_time ();
      gint64 left = MAX (deadline - now, 0);
      struct timespec timeout = { left / G_USEC_PER_SEC, left % G_USEC_PER_SEC * 1000 };
      eventfd_t rings;

      g_mutex_unlock (&self->pool->lock);
      ppoll ((struct pollfd *) fds->data, fds->len, deadline < G_MAXINT64 ? &timeout : NULL, NULL);
      eventfd_read (self->bell, &rings);
      g_mutex_lock (&self->pool->lock);

      now = g_get_monotonic_time ();
      for (guint i = self->sleepers->len; i-- > 0;)
        if (has_gone_off (&((ItnPerformer *) self->sleepers->pdata[i])->alarm, fds, now))
          wake (self, i);
      itn_pool_wake (self->pool);
    }
  g_mutex_unlock (&self->pool->lock);
  return NULL;
}

void
itn_clock_add (ItnPerformer *performer)
{
  ItnPool *pool = performer->actor.run->pool;

  if (pool->clock == NULL)
    {
      pool->clock = g_new0 (ItnClock, 1);
      pool->clock->pool = pool;
      pool->clock->bell = eventfd (0, EFD_CLOEXEC | EFD_NONBLOCK);
      pool->clock->sleepers = g_ptr_array_new ();
      pool->clock->thread = g_thread_new ("itinera-clock", keep_time, pool->clock);
    }
  performer->asleep = TRUE;
  g_ptr_array_add (pool->clock->sleepers, performer);
  eventfd_write (pool->clock->bell, 1);
}

void
itn_clock_wake_all (ItnRun *run)
{
  ItnClock *self = run->pool->clock;

  if (self == NULL)
    return;
  for (guint i = self->sleepers->len; i-- > 0;)
    if (((ItnActor *) self->sleepers->pdata[i])->run == run)
      wake (self, i);
  eventfd_write (self->bell, 1);
}

void
itn_clock_free (ItnClock *self)
{
  g_mutex_lock (&self->pool->lock);
  self->closing = TRUE;
  g_mutex_unlock (&self->pool->lock);

  eventfd_write (self->bell, 1);
  g_thread_join (self->thread);
  close (self->bell);
  g_ptr_array_unref (self->sleepers);
  g_free (self);
}
