#include "cli/signals.h"

#include "cli/console.h"

#include <glib-unix.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <unistd.h>

/* timeout(1) and shells send one signal twice: to the program, and to its group. */
#define ECHO_MICROSECONDS (100 * 1000)
/* How long an aborted run may stay stuck, as it does on a pipe that nobody empties. */
#define GRACE_MILLISECONDS 5000

struct _ItnSignals
{
  ItnRun *run;
  gboolean quiet;
  GMainContext *context;
  GThread *thread;
  gint stopping;
  gint64 finished_at; /* when it was told to finish, or 0 */
};

static void
add_source (ItnSignals *self, GSource *source, GSourceFunc func)
{
  g_source_set_callback (source, func, self, NULL);
  g_source_attach (source, self->context);
  g_source_unref (source);
}

static gboolean
give_up (gpointer data)
{
  ItnSignals *self = data;
  g_autoptr (ItnEvent) event = itn_run_take_event (self->run);

  _exit (event->state == ITN_RUN_DONE ? ITN_EXIT_DONE : ITN_EXIT_INTERRUPTED);
}

static gboolean
on_terminate (gpointer data)
{
  ItnSignals *self = data;

  itn_run_abort (self->run);
  add_source (self, g_timeout_source_new (GRACE_MILLISECONDS), give_up);
  return G_SOURCE_CONTINUE;
}

static gboolean
on_interrupt (gpointer data)
{
  ItnSignals *self = data;
  gint64 now = g_get_monotonic_time ();

  if (self->finished_at == 0 && itn_plan_is_endless (itn_run_get_plan (self->run)))
    {
      self->finished_at = now;
      itn_run_finish (self->run);
      if (!self->quiet && isatty (STDERR_FILENO))
        itn_console_say (_ ("\nFinishing what is under way. Press Ctrl+C again to abort."));
    }
  else if (self->finished_at == 0 || now - self->finished_at > ECHO_MICROSECONDS)
    on_terminate (self);
  return G_SOURCE_CONTINUE;
}

static gpointer
listen_for_signals (gpointer data)
{
  ItnSignals *self = data;

  while (!g_atomic_int_get (&self->stopping))
    g_main_context_iteration (self->context, TRUE);
  return NULL;
}

ItnSignals *
itn_signals_new (ItnRun *run, gboolean quiet)
{
  ItnSignals *self = g_new0 (ItnSignals, 1);
  struct sigaction hang_up = { 0 };

  self->run = run;
  self->quiet = quiet;
  self->context = g_main_context_new ();
  add_source (self, g_unix_signal_source_new (SIGINT), on_interrupt);
  add_source (self, g_unix_signal_source_new (SIGTERM), on_terminate);
  /* Under nohup it must stay ignored. */
  if (sigaction (SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN)
    add_source (self, g_unix_signal_source_new (SIGHUP), on_terminate);
  self->thread = g_thread_new ("signals", listen_for_signals, self);
  return self;
}

void
itn_signals_free (ItnSignals *self)
{
  g_atomic_int_set (&self->stopping, TRUE);
  g_main_context_wakeup (self->context);
  g_thread_join (self->thread);
  g_main_context_unref (self->context);
  g_free (self);
}
