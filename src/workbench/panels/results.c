/* The panel of results: a list of the modules that showed something, and a viewer. */
#include "workbench/panels/panels.h"

#include "workbench/monitor/keep-button.h"
#include "workbench/viewers/viewer.h"
#include "workbench/widgets/widgets.h"
#include "workbench/widgets/wording.h"
#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE (ItnResultsPanel, itn_results_panel, ITN, RESULTS_PANEL, AdwBin)

struct _ItnResultsPanel
{
  AdwBin parent_instance;

  ItnRunner *runner; /* belongs to the page that holds the panel */
  ItnResult *result; /* the one in view, or NULL */
  guint64 number;    /* which of its values */
  ItnValue *value;
  gboolean follows; /* it moves on to each new value */
  char *favourite;  /* the title that the user last chose, which a new run returns to */

  GtkStack *stack, *views;
  AdwStatusPage *empty;
  GtkListBox *list;
  GtkLabel *summary, *caveat, *position, *absence;
  GtkWidget *caveat_box, *pager, *compute;
  ItnKeepButton *keep;
  AdwBin *holder;
};

G_DEFINE_FINAL_TYPE (ItnResultsPanel, itn_results_panel, ADW_TYPE_BIN)

/* Why what is in view may not be what the itinerary gives; or NULL. */
static const char *
find_caveat (ItnResult *result, const ItnRecord *record)
{
  const ItnSample *sample = itn_result_get_sample (result);

  if (record == NULL || record->stale)
    return _ ("Out of date: the itinerary or its files have changed since this run.");
  if (record->run <= ITN_RUN_DONE || (sample != NULL && sample->ended))
    return NULL;
  return record->run == ITN_RUN_FAILED ? _ ("Incomplete: the run failed.")
                                       : _ ("Incomplete: the run was aborted.");
}

static char *
summarise (ItnValue *value, const ItnSample *sample)
{
  g_autofree char *size = itn_viewer_summarise (value);
  GString *text = g_string_new (size);

  if (sample != NULL && itn_value_get_type (value) == &itn_table_type &&
      itn_table_get_n_rows (itn_value_get_table (value)) < sample->n_rows)
    {
      g_autofree char *rows = itn_word_rows (sample->n_rows);

      g_string_append_printf (text, _ (" · the start of %s, which exceed the memory budget"), rows);
    }
  if (sample != NULL && sample->n_values > 1)
    {
      g_autofree char *count = itn_word_count (sample->n_values);

      g_string_append_printf (text, _ (" · the last of %s values"), count);
    }
  return g_string_free (text, FALSE);
}

static void
show_value (ItnResultsPanel *self, ItnValue *value)
{
  g_autofree char *summary = NULL;

  if (value == self->value)
    return;
  g_clear_pointer (&self->value, itn_value_unref);
  adw_bin_set_child (self->holder, value != NULL ? itn_viewer_new (value) : NULL);
  itn_keep_button_set_value (self->keep, value,
                             value != NULL ? itn_result_get_title (self->result) : NULL);
  if (value == NULL)
    return;
  self->value = itn_value_ref (value);
  summary = summarise (value, itn_result_get_sample (self->result));
  gtk_label_set_text (self->summary, summary);
}

static const char *
explain_absence (const ItnRecord *record)
{
  if (record != NULL && !itn_run_state_has_ended (record->run))
    return _ ("It shows here when the run has ended.");
  if (record == NULL || record->stale)
    return _ ("This output has not been computed yet.");
  if (record->status.state == ITN_MODULE_REUSED)
    return _ ("Its value is no longer in memory.");
  if (record->status.state == ITN_MODULE_DONE)
    return _ ("Nothing came out of it in the last run.");
  return _ ("The run ended before anything came out of it.");
}

static void
update_standing (ItnResultsPanel *self)
{
  const ItnRecord *record = itn_records_find (itn_runner_get_records (self->runner),
                                              itn_result_get_source (self->result));
  const char *caveat = find_caveat (self->result, record);

  gtk_widget_set_visible (self->caveat_box, caveat != NULL);
  gtk_label_set_text (self->caveat, caveat != NULL ? caveat : "");
  itn_widget_set_style (GTK_WIDGET (self->holder), "doubtful", caveat != NULL);
  gtk_label_set_text (self->absence, explain_absence (record));
  gtk_widget_set_visible (self->compute, !itn_runner_is_active (self->runner));
  itn_stack_show (self->views, itn_result_get_count (self->result) > 0 ? "value" : "none");
}

static void
run_to_output (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_activate_action (widget, "page.run-to", "u",
                              itn_result_get_node_id (ITN_RESULTS_PANEL (widget)->result));
}

static void
update_viewer (ItnResultsPanel *self)
{
  guint64 first = itn_result_get_first (self->result), count = itn_result_get_count (self->result);
  g_autofree char *number = NULL;
  g_autofree char *total = itn_word_count (count);
  g_autofree char *position = NULL;

  update_standing (self);
  if (count == 0)
    {
      show_value (self, NULL);
      return;
    }
  if (self->follows)
    self->number = count - 1;
  /* A value that is in view stays there, even once the result has dropped it. */
  if (self->number >= first)
    show_value (self, itn_result_get_value (self->result, self->number));
  number = itn_word_count (self->number + 1);
  position = first > 0 ? g_strdup_printf (_ ("%s of %s (the last %d are kept)"), number, total,
                                          ITN_RESULT_KEPT)
                       : g_strdup_printf (_ ("%s of %s"), number, total);
  gtk_label_set_text (self->position, position);
  gtk_widget_set_visible (self->pager, count > 1);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "results.previous", self->number > first);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "results.next", self->number + 1 < count);
}

static void
turn_page (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ItnResultsPanel *self = ITN_RESULTS_PANEL (widget);

  self->number += g_str_equal (action, "results.next") ? 1 : -1;
  self->number = MAX (self->number, itn_result_get_first (self->result));
  self->follows = self->number + 1 == itn_result_get_count (self->result);
  update_viewer (self);
}

static ItnResult *
get_result (GtkListBoxRow *row)
{
  return row != NULL ? g_object_get_data (G_OBJECT (row), "result") : NULL;
}

static void
on_row_selected (ItnResultsPanel *self, GtkListBoxRow *row)
{
  g_set_object (&self->result, get_result (row));
  self->follows = TRUE;
  if (self->result != NULL)
    update_viewer (self);
  else
    show_value (self, NULL);
}

static void
on_row_activated (ItnResultsPanel *self, GtkListBoxRow *row)
{
  g_free (self->favourite);
  self->favourite = itn_result_get_output (get_result (row)) == NULL
                        ? g_strdup (itn_result_get_title (get_result (row)))
                        : NULL;
}

static GtkWidget *
new_row (gpointer result, gpointer data)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
  const char *output = itn_result_get_output (result);
  g_autofree char *title = g_strjoin (" › ", itn_result_get_title (result), output, NULL);

  gtk_box_append (GTK_BOX (box), itn_module_icon_new (itn_result_get_module_type (result), 22));
  gtk_box_append (GTK_BOX (box), itn_label_new_short (title, NULL));
  g_object_set_data_full (G_OBJECT (row), "result", g_object_ref (result), g_object_unref);
  itn_widget_set_name (row, title);
  gtk_widget_set_tooltip_text (row, title);
  return row;
}

static gboolean
is_favourite (ItnResultsPanel *self, ItnResult *result)
{
  return result != NULL && g_strcmp0 (itn_result_get_title (result), self->favourite) == 0;
}

static void
on_results_changed (ItnResultsPanel *self, guint position, guint removed, guint added)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->list, (int) position);

  GtkListBoxRow *first = gtk_list_box_get_row_at_index (self->list, 0);
  /* An output that the user has asked for stays in view. */
  gboolean inspects = self->result != NULL && itn_result_get_output (self->result) != NULL;

  if (added > 0 && !inspects &&
      (self->result == NULL || is_favourite (self, get_result (row)) ||
       (position == 0 && !is_favourite (self, self->result))))
    gtk_list_box_select_row (self->list, row);
  itn_stack_show (self->stack, first != NULL ? "results" : "empty");
}

static void
on_inspected (ItnResultsPanel *self)
{
  gtk_list_box_select_row (self->list, gtk_list_box_get_row_at_index (self->list, 0));
}

static const char *
explain_emptiness (ItnRunner *runner)
{
  const ItnEvent *event = itn_runner_get_event (runner);

  if (itn_runner_is_active (runner))
    return _ ("The run has not shown anything yet.");
  if (event != NULL && event->state != ITN_RUN_DONE && !itn_runner_is_outdated (runner))
    return _ ("The run ended before it showed anything.");
  return _ ("Press Run, then click any output or wire to see its value.");
}

static void
on_run_changed (ItnResultsPanel *self)
{
  adw_status_page_set_description (self->empty, explain_emptiness (self->runner));
  if (self->result != NULL)
    update_viewer (self);
}

static void
itn_results_panel_dispose (GObject *object)
{
  ItnResultsPanel *self = ITN_RESULTS_PANEL (object);

  if (adw_bin_get_child (ADW_BIN (self)) != NULL)
    g_signal_handlers_disconnect_by_data (self->list, self);
  g_clear_object (&self->result);
  g_clear_pointer (&self->value, itn_value_unref);
  g_clear_pointer (&self->favourite, g_free);
  adw_bin_set_child (ADW_BIN (self), NULL);
  G_OBJECT_CLASS (itn_results_panel_parent_class)->dispose (object);
}

static void
itn_results_panel_class_init (ItnResultsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = itn_results_panel_dispose;
  gtk_widget_class_install_action (widget_class, "results.previous", NULL, turn_page);
  gtk_widget_class_install_action (widget_class, "results.next", NULL, turn_page);
  gtk_widget_class_install_action (widget_class, "results.compute", NULL, run_to_output);

  g_type_ensure (ITN_TYPE_KEEP_BUTTON);
  gtk_widget_class_set_template_from_resource (widget_class, ITN_RESOURCES "/results.ui");
  gtk_widget_class_bind_template_child (widget_class, ItnResultsPanel, stack);
  gtk_widget_class_bind_template_child (widget_class, ItnResultsPanel, empty);
  gtk_widget_class_bind_template_child (widget_class, ItnResultsPanel, list);
  gtk_widget_class_bind_template_child (widget_class, ItnResultsPanel, summary);
  gtk_widget_class_bind_template_child (widget_class, ItnResultsPanel, caveat);
  gtk_widget_class_bind_template_child (widget_class, ItnResultsPanel, caveat_box);
  gtk_widget_class_bind_template_child (widget_class, ItnResultsPanel, position);
  gtk_widget_class_bind_template_child (widget_class, ItnResultsPanel, pager);
  gtk_widget_class_bind_template_child (widget_class, ItnResultsPanel, holder);
  gtk_widget_class_bind_template_child (widget_class, ItnResultsPanel, views);
  gtk_widget_class_bind_template_child (widget_class, ItnResultsPanel, absence);
  gtk_widget_class_bind_template_child (widget_class, ItnResultsPanel, compute);
  gtk_widget_class_bind_template_child (widget_class, ItnResultsPanel, keep);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
itn_results_panel_init (ItnResultsPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
itn_results_panel_new (ItnRunner *runner)
{
  ItnResultsPanel *self = g_object_new (itn_results_panel_get_type (), NULL);

  self->runner = runner;
  gtk_list_box_bind_model (self->list, itn_runner_get_results (runner), new_row, NULL, NULL);
  itn_follow (itn_runner_get_results (runner), "items-changed", on_results_changed, self);
  itn_follow (runner, "changed", on_run_changed, self);
  itn_follow (runner, "inspected", on_inspected, self);
  itn_stack_show (self->stack, "empty");
  on_run_changed (self);
  return GTK_WIDGET (self);
}
