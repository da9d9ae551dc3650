/* The Log panel. */
#include "workbench/panels/panels.h"

#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE (ItnLogPanel, itn_log_panel, ITN, LOG_PANEL, AdwBin)

struct _ItnLogPanel
{
  AdwBin parent_instance;

  ItnSession *session; /* belongs to the page that holds the panel */
  GListModel *log;
  guint scroll; /* an idle source, or 0 */

  GtkStack *stack;
  GtkListView *list;
};

G_DEFINE_FINAL_TYPE (ItnLogPanel, itn_log_panel, ADW_TYPE_BIN)

static const struct
{
  const char *name, *icon, *style;
} levels[] = {
  [ITN_LOG_INFO] = { N_ ("Info"), NULL, "dim-label" },
  [ITN_LOG_NOTICE] = { N_ ("Notice"), "dialog-information-symbolic", "accent" },
  [ITN_LOG_ERROR] = { N_ ("Error"), "dialog-error-symbolic", "error" },
};

static void
bind_row (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  ItnLogEntry *entry = gtk_list_item_get_item (item);
  ItnLogLevel level = itn_log_entry_get_level (entry);
  g_autofree char *time = g_date_time_format (itn_log_entry_get_time (entry), "%H:%M:%S");
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10));
  GtkWidget *clock = g_object_new (GTK_TYPE_LABEL, "label", time, "valign", GTK_ALIGN_START, NULL);
  GtkWidget *icon = g_object_new (GTK_TYPE_IMAGE, "icon-name", levels[level].icon, "valign",
                                  GTK_ALIGN_START, NULL);
  GtkWidget *text = itn_label_new_wrapped (itn_log_entry_get_text (entry), NULL);

  gtk_widget_add_css_class (clock, "time");
  gtk_widget_add_css_class (icon, levels[level].style);
  itn_widget_set_hint (icon, _ (levels[level].name));
  gtk_widget_set_hexpand (text, TRUE);
  gtk_box_append (box, clock);
  gtk_box_append (box, icon);
  gtk_box_append (box, text);
  gtk_list_item_set_activatable (item, itn_log_entry_get_node_id (entry) != 0);
  gtk_list_item_set_child (item, GTK_WIDGET (box));
}

static void
on_activated (ItnLogPanel *self, guint position)
{
  g_autoptr (ItnLogEntry) entry = g_list_model_get_item (self->log, position);

  if (!itn_session_reveal (self->session, itn_log_entry_get_node_id (entry), 0))
    itn_toast (GTK_WIDGET (self), _ ("That module is no longer in the itinerary."));
}

static void
copy (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ItnLogPanel *self = ITN_LOG_PANEL (widget);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < g_list_model_get_n_items (self->log); i++)
    {
      g_autoptr (ItnLogEntry) entry = g_list_model_get_item (self->log, i);
      g_autofree char *time = g_date_time_format (itn_log_entry_get_time (entry), "%F %T");

      g_string_append_printf (text, "%s\t%s\t%s\n", time,
                              _ (levels[itn_log_entry_get_level (entry)].name),
                              itn_log_entry_get_text (entry));
    }
  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), text->str);
  itn_toast (widget, _ ("The log was copied."));
}

static void
clear (GtkWidget *widget, const char *action, GVariant *parameter)
{
  itn_runner_clear_log (itn_session_get_runner (ITN_LOG_PANEL (widget)->session));
}

static void
scroll_to_end (gpointer data)
{
  ItnLogPanel *self = data;
  guint count = g_list_model_get_n_items (self->log);

  self->scroll = 0;
  if (count > 0)
    gtk_widget_activate_action (GTK_WIDGET (self->list), "list.scroll-to-item", "u", count - 1);
}

/* It keeps up with new entries, unless the user has scrolled back to read. */
static void
update (ItnLogPanel *self)
{
  GtkAdjustment *view = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->list));
  double below = gtk_adjustment_get_upper (view) - gtk_adjustment_get_value (view) -
                 gtk_adjustment_get_page_size (view);

  itn_stack_show (self->stack, g_list_model_get_n_items (self->log) > 0 ? "list" : "empty");
  if (self->scroll == 0 && gtk_widget_get_mapped (GTK_WIDGET (self)) &&
      below <= gtk_adjustment_get_page_size (view) / 4)
    self->scroll = g_idle_add_once (scroll_to_end, self);
}

/* The list has rows only while it is in view, so a talkative run costs nothing otherwise. */
static void
itn_log_panel_map (GtkWidget *widget)
{
  ItnLogPanel *self = ITN_LOG_PANEL (widget);
  g_autoptr (GtkNoSelection) rows = gtk_no_selection_new (g_object_ref (self->log));

  GTK_WIDGET_CLASS (itn_log_panel_parent_class)->map (widget);
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (rows));
  self->scroll = g_idle_add_once (scroll_to_end, self);
}

static void
itn_log_panel_unmap (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (itn_log_panel_parent_class)->unmap (widget);
  g_clear_handle_id (&ITN_LOG_PANEL (widget)->scroll, g_source_remove);
  gtk_list_view_set_model (ITN_LOG_PANEL (widget)->list, NULL);
}

static void
itn_log_panel_class_init (ItnLogPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->map = itn_log_panel_map;
  widget_class->unmap = itn_log_panel_unmap;
  gtk_widget_class_install_action (widget_class, "log.copy", NULL, copy);
  gtk_widget_class_install_action (widget_class, "log.clear", NULL, clear);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_c, GDK_CONTROL_MASK, "log.copy", NULL);
}

static void
add_button (GtkBox *box, const char *icon, const char *hint, const char *action)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", icon, "has-frame", FALSE,
                                    "action-name", action, NULL);

  itn_widget_set_hint (button, hint);
  gtk_box_append (box, button);
}

static void
itn_log_panel_init (ItnLogPanel *self)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  GtkBox *page = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0));
  GtkBox *tools = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 2));

  g_signal_connect (factory, "bind", G_CALLBACK (bind_row), NULL);
  self->list = GTK_LIST_VIEW (gtk_list_view_new (NULL, factory));
  gtk_list_view_set_single_click_activate (self->list, TRUE);
  itn_widget_set_name (GTK_WIDGET (self->list), _ ("Log entries"));
  itn_follow (self->list, "activate", on_activated, self);

  add_button (tools, "edit-copy-symbolic", _ ("Copy Log"), "log.copy");
  add_button (tools, "edit-clear-all-symbolic", _ ("Clear Log"), "log.clear");
  gtk_widget_add_css_class (GTK_WIDGET (tools), "tools");
  gtk_widget_add_css_class (GTK_WIDGET (page), "log");
  gtk_box_append (page, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "hexpand",
                                      TRUE, "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
  gtk_box_append (page, GTK_WIDGET (tools));

  self->stack = GTK_STACK (gtk_stack_new ());
  gtk_stack_add_named (
      self->stack,
      itn_empty_state_new ("view-list-bullet-symbolic", _ ("Nothing Logged"),
                           _ ("Each run, and what its modules have to tell you, appears here.")),
      "empty");
  gtk_stack_add_named (self->stack, GTK_WIDGET (page), "list");
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->stack));
}

GtkWidget *
itn_log_panel_new (ItnSession *session)
{
  ItnLogPanel *self = g_object_new (itn_log_panel_get_type (), NULL);

  self->session = session;
  self->log = itn_runner_get_log (itn_session_get_runner (session));
  itn_follow (self->log, "items-changed", update, self);
  update (self);
  return GTK_WIDGET (self);
}
