/* Brings events to a main context, coalesced. An idle run wakes nobody. */
#include "engine/runtime.h"

typedef struct
{
  GSource source;
  ItnRun *run;
  gint64 interval; /* microseconds */
  ItnEventFunc func;
  gpointer data;

  /* Guarded by the pool's lock. */
  gint64 last;
  gboolean due, told_end;
} Watch;

void
itn_run_notify (ItnRun *self)
{
  Watch *watch = (Watch *) self->watch;

  if (watch == NULL || watch->told_end || (watch->due && !self->ended))
    return;
  watch->due = TRUE;
  g_source_set_ready_time (self->watch, self->ended ? 0 : watch->last + watch->interval);
}

static gboolean
dispatch (GSource *source, GSourceFunc callback, gpointer data)
{
  Watch *self = (Watch *) source;
  ItnRun *run = self->run;
  g_autoptr (ItnEvent) event = NULL;

  g_mutex_lock (&run->pool->lock);
  event = itn_run_build_event (run);
  g_source_set_ready_time (source, -1);
  self->last = g_get_monotonic_time ();
  self->due = FALSE;
  self->told_end = run->ended;
  /* Time and progress change during a long firing, though nothing reports it. */
  if (run->n_active > 0)
    itn_run_notify (run);
  g_mutex_unlock (&run->pool->lock);

  self->func (event, self->data);
  return G_SOURCE_CONTINUE;
}

void
itn_run_watch (ItnRun *self, guint interval_ms, ItnEventFunc func, gpointer data)
{
  static GSourceFuncs funcs = { .dispatch = dispatch };
  Watch *watch = (Watch *) g_source_new (&funcs, sizeof (Watch));
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->pool->lock);

  g_assert (self->watch == NULL);
  watch->run = self;
  watch->interval = (gint64) interval_ms * 1000;
  watch->func = func;
  watch->data = data;
  self->watch = &watch->source;
  g_source_attach (self->watch, g_main_context_get_thread_default ());
  itn_run_notify (self);
}
