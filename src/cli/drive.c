#include "cli/drive.h"

#include "cli/console.h"
#include "cli/progress.h"
#include "cli/show.h"
#include "cli/signals.h"

#include <itinera/itinera.h>
#include <unistd.h>

#define EVENT_MILLISECONDS 100
/* A run shorter than this shows no progress. */
#define PROGRESS_AFTER_SECONDS 0.3
#define USUAL_CHECKPOINT_SECONDS 60.0

typedef struct
{
  ItnRun *run;
  const ItnArguments *arguments;
  FILE *shown;
  gboolean shows_progress;
  guint checkpoint_timer;
  gboolean checkpoint_failed; /* the last time */
  ItnEvent *last;
} Driver;

typedef enum
{
  WRITES_STANDARD_OUTPUT = 1 << 0,
  WRITES_FILE = 1 << 1,
} Writes;

static gboolean
is_standard_output (const char *path)
{
  return g_strcmp0 (path, "-") == 0 || g_strcmp0 (path, "/dev/stdout") == 0 ||
         g_strcmp0 (path, "/dev/fd/1") == 0;
}

static Writes
find_module_writes (const ItnVertex *vertex)
{
  const ItnModuleType *type = vertex->texts.type;
  guint count = itn_module_type_count_properties (type);
  Writes writes = 0;

  for (guint i = 0; i < count; i++)
    if (type->properties[i].writes)
      writes |= is_standard_output (itn_settings_get_text (vertex->settings, i))
                    ? WRITES_STANDARD_OUTPUT
                    : WRITES_FILE;
  return writes;
}

/* Of all modules, or with an event only of those that failed. */
static Writes
find_writes (ItnPlan *plan, const ItnEvent *event)
{
  GPtrArray *vertices = itn_plan_get_analysis (plan)->vertices;
  Writes writes = 0;

  for (guint i = 0; i < vertices->len; i++)
    if (event == NULL || event->modules[i].state == ITN_MODULE_FAILED)
      writes |= find_module_writes (vertices->pdata[i]);
  return writes;
}

static void
print_messages (Driver *self, GPtrArray *messages)
{
  for (guint i = 0; i < messages->len; i++)
    {
      const ItnMessage *message = messages->pdata[i];

      itn_progress_erase ();
      if (message->value != NULL)
        itn_show_value (self->shown, message->value);
      else if (!self->arguments->quiet)
        itn_console_say ("%s", message->text);
      fflush (self->shown);
    }
  /* Nobody sees what it shows any more. One that ends by itself goes on, to write its files. */
  if (messages->len > 0 && ferror (self->shown) &&
      itn_plan_is_endless (itn_run_get_plan (self->run)))
    itn_run_finish (self->run);
}

static void
on_event (ItnEvent *event, gpointer data)
{
  Driver *self = data;

  print_messages (self, event->messages);
  if (itn_run_state_has_ended (event->state))
    self->last = itn_event_ref (event);
  else if (self->shows_progress && event->elapsed > PROGRESS_AFTER_SECONDS)
    itn_progress_draw (event);
}

static gboolean
save_checkpoint (Driver *self, GError **error)
{
  g_autoptr (GError) cause = NULL;

  /* ABORTED means that the run has ended, which is no fault of the checkpoint. */
  if (itn_run_checkpoint (self->run, self->arguments->checkpoint, &cause) ||
      g_error_matches (cause, ITN_ERROR, ITN_ERROR_ABORTED))
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}

static gboolean on_checkpoint_due (gpointer data);

/* Counted from the end of the last one, so that slow saves still leave the run time to work. */
static void
schedule_checkpoint (Driver *self)
{
  double seconds = self->arguments->checkpoint_every;

  self->checkpoint_timer = g_timeout_add (
      (guint) ((seconds > 0 ? seconds : USUAL_CHECKPOINT_SECONDS) * 1000), on_checkpoint_due, self);
}

static gboolean
on_checkpoint_due (gpointer data)
{
  Driver *self = data;
  g_autoptr (GError) error = NULL;

  if (!save_checkpoint (self, &error) && !self->checkpoint_failed)
    {
      itn_progress_erase ();
      itn_console_say (_ ("itinera: The run goes on, but its checkpoint was not saved: %s"),
                       error->message);
    }
  self->checkpoint_failed = error != NULL;
  schedule_checkpoint (self);
  return G_SOURCE_REMOVE;
}

static ItnExit
conclude (Driver *self)
{
  const ItnEvent *event = self->last;

  if (event->state == ITN_RUN_DONE)
    return ITN_EXIT_DONE;
  if (event->state == ITN_RUN_ABORTED && self->arguments->checkpoint != NULL)
    return itn_console_fail (ITN_EXIT_INTERRUPTED, _ ("Interrupted. To go on: itinera run %s"),
                             self->arguments->checkpoint);
  if (event->state == ITN_RUN_ABORTED)
    return itn_console_fail (ITN_EXIT_INTERRUPTED, _ ("Interrupted."));
  if (!itn_console_output_is_closed () ||
      !(find_writes (event->plan, event) & WRITES_STANDARD_OUTPUT))
    return itn_console_fail (ITN_EXIT_FAILED, "%s", event->error->message);
  if (find_writes (event->plan, NULL) & WRITES_FILE)
    return itn_console_fail (ITN_EXIT_FAILED, _ ("Standard output was closed early, so the run "
                                                 "stopped before it had written its files."));
  return ITN_EXIT_DONE;
}

static gboolean
can_show_progress (const ItnArguments *arguments, gboolean output_is_taken)
{
  return !arguments->quiet && isatty (STDERR_FILENO) &&
         g_strcmp0 (g_getenv ("TERM"), "dumb") != 0 && !(output_is_taken && isatty (STDOUT_FILENO));
}

ItnExit
itn_drive (ItnRun *run, const ItnArguments *arguments, ItnEvent **last, GError **error)
{
  gboolean output_is_taken =
      (find_writes (itn_run_get_plan (run), NULL) & WRITES_STANDARD_OUTPUT) ||
      is_standard_output (arguments->report);
  Driver self = { run, arguments, output_is_taken ? stderr : stdout,
                  can_show_progress (arguments, output_is_taken) };
  g_autoptr (ItnSignals) signals = itn_signals_new (run, arguments->quiet);
  g_autoptr (GError) cause = NULL;
  ItnExit status;

  itn_run_watch (run, EVENT_MILLISECONDS, on_event, &self);
  /* One is taken before anything runs, so that what cannot be saved fails at once. */
  if (arguments->checkpoint != NULL && !save_checkpoint (&self, &cause))
    itn_run_abort (run);
  else if (arguments->checkpoint != NULL)
    schedule_checkpoint (&self);

  itn_run_resume (run);
  while (self.last == NULL)
    g_main_context_iteration (NULL, TRUE);
  g_clear_handle_id (&self.checkpoint_timer, g_source_remove);
  itn_progress_erase ();

  status =
      cause != NULL ? itn_console_fail (ITN_EXIT_FAILED, "%s", cause->message) : conclude (&self);
  if (cause != NULL)
    g_propagate_error (error, g_steal_pointer (&cause));
  else if (last != NULL)
    *last = g_steal_pointer (&self.last);
  g_clear_pointer (&self.last, itn_event_unref);
  return status;
}
