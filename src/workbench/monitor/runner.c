#include "workbench/monitor/runner.h"

#include "workbench/monitor/workers.h"
#include "workbench/widgets/widgets.h"

#define EVENT_INTERVAL_MS 50

struct _ItnRunner
{
  GObject parent_instance;

  ItnItinerary *itinerary;
  ItnWorkers *workers;
  ItnRun *run;
  ItnEvent *event;
  gboolean outdated;

  GListStore *results;
  GHashTable *result_by_module;
  GtkStringList *notices;
};

G_DEFINE_FINAL_TYPE (ItnRunner, itn_runner, G_TYPE_OBJECT)

static guint changed_signal, ended_signal;

static void
keep_value (ItnRunner *self, const ItnMessage *message)
{
  ItnVertex *module = itn_plan_get_analysis (self->event->plan)->vertices->pdata[message->module];
  ItnResult *result = g_hash_table_lookup (self->result_by_module, module);
  gboolean first = result == NULL;

  if (first)
    {
      result = itn_result_new (module);
      g_hash_table_insert (self->result_by_module, module, result);
    }
  itn_result_add (result, message->value);
  if (first)
    g_list_store_insert_sorted (self->results, result, itn_result_compare, NULL);
}

/* Adds the notices of one event in one step, and drops the oldest. */
static void
keep_notices (ItnRunner *self, GPtrArray *texts)
{
  guint added = MIN (texts->len, ITN_NOTICES_KEPT), skipped = texts->len - added;
  guint count = g_list_model_get_n_items (G_LIST_MODEL (self->notices));

  if (added == 0)
    return;
  g_ptr_array_add (texts, NULL);
  gtk_string_list_splice (self->notices, count, 0, (const char *const *) texts->pdata + skipped);
  if (count + added > ITN_NOTICES_KEPT)
    gtk_string_list_splice (self->notices, 0, count + added - ITN_NOTICES_KEPT, NULL);
}

static void
on_event (ItnEvent *event, gpointer data)
{
  ItnRunner *self = data;
  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);
  gboolean ended = itn_run_state_has_ended (event->state);

  g_clear_pointer (&self->event, itn_event_unref);
  self->event = itn_event_ref (event);
  for (guint i = 0; i < event->messages->len; i++)
    {
      const ItnMessage *message = event->messages->pdata[i];

      if (message->value != NULL)
        keep_value (self, message);
      else
        g_ptr_array_add (notices, g_utf8_make_valid (message->text, -1));
    }
  keep_notices (self, notices);

  if (ended)
    g_clear_pointer (&self->run, itn_run_free);
  g_signal_emit (self, changed_signal, 0);
  if (ended)
    g_signal_emit (self, ended_signal, 0);
}

static void
forget (ItnRunner *self)
{
  g_list_store_remove_all (self->results);
  g_hash_table_remove_all (self->result_by_module);
  gtk_string_list_splice (self->notices, 0, g_list_model_get_n_items (G_LIST_MODEL (self->notices)),
                          NULL);
  g_clear_pointer (&self->event, itn_event_unref);
  self->outdated = FALSE;
}

gboolean
itn_runner_start (ItnRunner *self, GError **error)
{
  g_autoptr (ItnPlan) plan = NULL;

  g_return_val_if_fail (self->run == NULL, FALSE);

  forget (self);
  plan = itn_plan_new (self->itinerary, NULL, NULL, error);
  if (plan != NULL)
    {
      self->run = itn_run_new (plan, self->workers->pool, NULL);
      itn_run_watch (self->run, EVENT_INTERVAL_MS, on_event, self);
      itn_run_resume (self->run);
    }
  g_signal_emit (self, changed_signal, 0);
  return plan != NULL;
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
  g_hash_table_unref (self->result_by_module);
  g_object_unref (self->results);
  g_object_unref (self->notices);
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
}

static void
itn_runner_init (ItnRunner *self)
{
  self->results = g_list_store_new (ITN_TYPE_RESULT);
  self->result_by_module = g_hash_table_new_full (NULL, NULL, NULL, g_object_unref);
  self->notices = gtk_string_list_new (NULL);
}

ItnRunner *
itn_runner_new (ItnItinerary *itinerary)
{
  ItnRunner *self = g_object_new (ITN_TYPE_RUNNER, NULL);

  self->itinerary = g_object_ref (itinerary);
  self->workers = itn_workers_dup ();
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
  return G_LIST_MODEL (self->results);
}

GListModel *
itn_runner_get_notices (ItnRunner *self)
{
  return G_LIST_MODEL (self->notices);
}
