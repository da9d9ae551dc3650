#include "workbench/monitor/runner.h"

#include "itinerary/upstream.h"
#include "workbench/monitor/marks.h"
#include "workbench/monitor/results.h"
#include "workbench/monitor/workers.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>
#include <itinera/base/error.h>

#define EVENT_INTERVAL_MS 50

struct _ItnRunner
{
  GObject parent_instance;

  ItnItinerary *itinerary;
  ItnWorkers *workers;
  ItnRun *run;
  ItnEvent *event;
  gboolean outdated;

  ItnRecords *records;
  ItnResults *results;
  GListStore *log;
  guint n_notices;
};

G_DEFINE_FINAL_TYPE (ItnRunner, itn_runner, G_TYPE_OBJECT)

static guint changed_signal, ended_signal, inspected_signal;

/* The document has the ids of its own modules, but not of those in a linked file. */
static guint
get_own_id (const ItnVertex *module)
{
  const ItnVertex *own = module;

  for (; module->graph->parent != NULL; module = module->graph->parent)
    if (module->graph->linked_path != NULL)
      own = module->graph->parent;
  return own->node_id;
}

/* Adds the entries in one step, and drops the oldest. */
static void
add_to_log (ItnRunner *self, GPtrArray *entries)
{
  guint added = MIN (entries->len, ITN_LOG_KEPT);
  guint count = g_list_model_get_n_items (G_LIST_MODEL (self->log));

  if (added == 0)
    return;
  g_list_store_splice (self->log, count, 0, entries->pdata + entries->len - added, added);
  if (count + added > ITN_LOG_KEPT)
    g_list_store_splice (self->log, 0, count + added - ITN_LOG_KEPT, NULL, 0);
}

static void
log_line (ItnRunner *self, ItnLogLevel level, guint node_id, const char *text)
{
  g_autoptr (GPtrArray) entries = g_ptr_array_new_with_free_func (g_object_unref);

  g_ptr_array_add (entries, itn_log_entry_new (level, node_id, text));
  add_to_log (self, entries);
}

static void
keep_messages (ItnRunner *self, const ItnEvent *event)
{
  g_autoptr (GPtrArray) entries = g_ptr_array_new_with_free_func (g_object_unref);
  GPtrArray *modules = itn_plan_get_analysis (event->plan)->vertices;

  for (guint i = 0; i < event->messages->len; i++)
    {
      const ItnMessage *message = event->messages->pdata[i];
      const ItnVertex *module = modules->pdata[message->module];

      if (message->value != NULL)
        itn_results_add (self->results, module, message->value);
      else
        g_ptr_array_add (entries,
                         itn_log_entry_new (ITN_LOG_NOTICE, get_own_id (module), message->text));
    }
  self->n_notices += entries->len;
  add_to_log (self, entries);
}

static void
log_end (ItnRunner *self, const ItnEvent *event)
{
  GPtrArray *modules = itn_plan_get_analysis (event->plan)->vertices;
  g_autofree char *outcome = itn_marks_describe_run (event);
  const ItnVertex *failed = NULL;

  for (guint i = 0; i < event->n_modules; i++)
    {
      const ItnVertex *module = modules->pdata[i];

      if (event->modules[i].state == ITN_MODULE_FAILED &&
          (failed == NULL || strlen (module->path) > strlen (failed->path)))
        failed = module;
    }
  if (event->state == ITN_RUN_FAILED)
    log_line (self, ITN_LOG_ERROR, failed != NULL ? get_own_id (failed) : 0, event->error->message);
  log_line (self, ITN_LOG_INFO, 0, outcome);
}

static void
on_event (ItnEvent *event, gpointer data)
{
  ItnRunner *self = data;
  gboolean ended = itn_run_state_has_ended (event->state);

  g_clear_pointer (&self->event, itn_event_unref);
  self->event = itn_event_ref (event);
  itn_records_update (self->records, event);
  itn_results_refresh (self->results);
  keep_messages (self, event);

  if (ended)
    {
      g_clear_pointer (&self->run, itn_run_free);
      log_end (self, event);
    }
  g_signal_emit (self, changed_signal, 0);
  if (ended)
    g_signal_emit (self, ended_signal, 0);
}

/* Takes `plan`, which is NULL if the run cannot start. */
static gboolean
start_plan (ItnRunner *self, ItnPlan *plan, const char *announcement)
{
  g_autoptr (ItnPlan) owned = plan;
  g_autoptr (ItnEvent) first = NULL;
  ItnWorkers *before = self->workers;

  g_clear_pointer (&self->event, itn_event_unref);
  self->outdated = FALSE;
  if (owned == NULL)
    {
      g_signal_emit (self, changed_signal, 0);
      return FALSE;
    }

  self->workers = itn_workers_dup ();
  g_clear_pointer (&before, itn_workers_unref);
  self->n_notices = 0;
  log_line (self, ITN_LOG_INFO, 0, announcement);
  itn_records_begin (self->records, plan);
  itn_results_begin (self->results, plan);
  self->run = itn_run_new (plan, self->workers->pool, &self->workers->options);
  itn_run_watch (self->run, EVENT_INTERVAL_MS, on_event, self);

  /* Taken at once, so that nothing of the run before shows as part of this one. */
  first = itn_run_take_event (self->run);
  itn_records_update (self->records, first);
  itn_results_refresh (self->results);
  keep_messages (self, first);
  itn_run_resume (self->run);
  g_signal_emit (self, changed_signal, 0);
  return TRUE;
}

gboolean
itn_runner_start (ItnRunner *self, GError **error)
{
  ItnPlan *plan;

  g_return_val_if_fail (self->run == NULL, FALSE);

  plan = itn_plan_new (self->itinerary, NULL, NULL, error);
  if (plan != NULL)
    itn_records_compare (self->records, (ItnAnalysis *) itn_plan_get_analysis (plan));
  return start_plan (self, plan, _ ("Run started"));
}

/* The checker may be a moment behind the document. */
static const ItnVertex *
find_module_now (ItnRunner *self, ItnNode *node)
{
  g_autoptr (ItnAnalysis) analysis = itn_analysis_new (self->itinerary, NULL, NULL, NULL);

  itn_records_compare (self->records, analysis);
  return itn_analysis_find_vertex (analysis, node);
}

static void
inspect (ItnRunner *self, const ItnVertex *module, const char *output)
{
  itn_results_inspect (self->results, module, output);
  g_signal_emit (self, inspected_signal, 0);
  g_signal_emit (self, changed_signal, 0);
}

gboolean
itn_runner_start_to (ItnRunner *self, ItnNode *node, GError **error)
{
  g_autoptr (ItnItinerary) needed = NULL;
  g_autofree char *announcement = NULL;
  const ItnVertex *module;

  g_return_val_if_fail (self->run == NULL, FALSE);

  if ((module = find_module_now (self, node)) == NULL)
    return itn_fail (error, ITN_ERROR_ITINERARY, _ ("Save the linked itinerary first."));
  needed = itn_itinerary_copy_upstream (self->itinerary, module);
  announcement = g_strdup_printf (_ ("Run to %s started"), module->path);
  if (!start_plan (self, itn_plan_new (needed, NULL, NULL, error), announcement))
    return FALSE;

  if (itn_results_inspects (self->results, module))
    g_signal_emit (self, inspected_signal, 0);
  else if (module->n_outputs > 0)
    inspect (self, module, module->outputs[0].name);
  return TRUE;
}

void
itn_runner_inspect (ItnRunner *self, ItnNode *node, const char *output)
{
  const ItnVertex *module = find_module_now (self, node);

  if (module != NULL && module->texts.type != NULL)
    inspect (self, module, output);
}

static void
on_checked (ItnRunner *self, ItnChecker *checker)
{
  itn_records_compare (self->records, itn_checker_get_analysis (checker));
  g_signal_emit (self, changed_signal, 0);
}

void
itn_runner_follow_checker (ItnRunner *self, ItnChecker *checker)
{
  itn_follow (checker, "checked", on_checked, self);
}

void
itn_runner_pause (ItnRunner *self)
{
  itn_run_pause (self->run);
}

void
itn_runner_resume (ItnRunner *self)
{
  itn_run_resume (self->run);
}

void
itn_runner_abort (ItnRunner *self)
{
  itn_run_abort (self->run);
}

static void
on_document_changed (ItnRunner *self, gboolean matters)
{
  if (!matters || self->outdated || (self->event == NULL && self->run == NULL))
    return;
  self->outdated = TRUE;
  g_signal_emit (self, changed_signal, 0);
}

static void
itn_runner_dispose (GObject *object)
{
  g_clear_pointer (&ITN_RUNNER (object)->run, itn_run_free);
  g_clear_pointer (&ITN_RUNNER (object)->workers, itn_workers_unref);
  G_OBJECT_CLASS (itn_runner_parent_class)->dispose (object);
}

static void
itn_runner_finalize (GObject *object)
{
  ItnRunner *self = ITN_RUNNER (object);

  g_clear_pointer (&self->event, itn_event_unref);
  itn_results_free (self->results);
  itn_records_free (self->records);
  g_object_unref (self->log);
  g_object_unref (self->itinerary);
  G_OBJECT_CLASS (itn_runner_parent_class)->finalize (object);
}

static void
itn_runner_class_init (ItnRunnerClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = itn_runner_dispose;
  G_OBJECT_CLASS (klass)->finalize = itn_runner_finalize;
  changed_signal = itn_signal_new ("changed", ITN_TYPE_RUNNER);
  ended_signal = itn_signal_new ("ended", ITN_TYPE_RUNNER);
  inspected_signal = itn_signal_new ("inspected", ITN_TYPE_RUNNER);
}

static void
itn_runner_init (ItnRunner *self)
{
  self->records = itn_records_new ();
  self->results = itn_results_new (self->records);
  self->log = g_list_store_new (ITN_TYPE_LOG_ENTRY);
}

ItnRunner *
itn_runner_new (ItnItinerary *itinerary)
{
  ItnRunner *self = g_object_new (ITN_TYPE_RUNNER, NULL);

  self->itinerary = g_object_ref (itinerary);
  itn_follow (itinerary, "changed", on_document_changed, self);
  return self;
}

gboolean
itn_runner_is_active (ItnRunner *self)
{
  return self->run != NULL;
}

gboolean
itn_runner_is_outdated (ItnRunner *self)
{
  return self->outdated;
}

const ItnEvent *
itn_runner_get_event (ItnRunner *self)
{
  return self->event;
}

GListModel *
itn_runner_get_results (ItnRunner *self)
{
  return itn_results_get_list (self->results);
}

ItnRecords *
itn_runner_get_records (ItnRunner *self)
{
  return self->records;
}

GListModel *
itn_runner_get_log (ItnRunner *self)
{
  return G_LIST_MODEL (self->log);
}

void
itn_runner_clear_log (ItnRunner *self)
{
  g_list_store_remove_all (self->log);
}

guint
itn_runner_count_notices (ItnRunner *self)
{
  return self->n_notices;
}
