#include "workbench/window-private.h"

#include "workbench/panels/panels.h"
#include "workbench/preferences.h"
#include "workbench/shell/recent.h"
#include "workbench/shell/shortcuts.h"
#include "workbench/shell/start-page.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (ItnWindow, itn_window, ADW_TYPE_APPLICATION_WINDOW)

static void
update_title (ItnWindow *self, ItnTab *tab)
{
  g_autofree char *title = NULL;
  g_autofree char *subtitle = NULL;

  if (tab != NULL)
    {
      ItnOpenFile *file = itn_tab_get_file (tab);
      const char *name = itn_itinerary_get_name (itn_open_file_get_itinerary (file));

      title = g_strdup (adw_tab_page_get_title (adw_tab_view_get_selected_page (self->tabs)));
      subtitle = itn_open_file_is_example (file) ? g_strdup_printf (_ ("Example: %s"), name)
                                                 : g_strdup (name);
    }
  else
    title = g_strdup (g_get_application_name ());
  adw_window_title_set_subtitle (self->title, subtitle != NULL ? subtitle : "");
  if (g_strcmp0 (title, gtk_window_get_title (GTK_WINDOW (self))) != 0)
    gtk_window_set_title (GTK_WINDOW (self), title);
}

static void
show_pane (AdwBin *holder, const char *key, GtkWidget *(*create) (void) )
{
  gboolean shown = g_settings_get_boolean (itn_preferences_get (), key);

  if (shown && adw_bin_get_child (holder) == NULL)
    adw_bin_set_child (holder, create ());
  gtk_widget_set_visible (GTK_WIDGET (holder), shown);
}

static void
update_panes (ItnWindow *self)
{
  if (self->page != NULL)
    {
      show_pane (self->resource_holder, "show-resources", itn_resource_panel_new);
      show_pane (self->info_holder, "show-info", itn_info_pane_new);
    }
  if (adw_bin_get_child (self->info_holder) != NULL)
    itn_info_pane_set_session (adw_bin_get_child (self->info_holder),
                               self->page != NULL &&
                                       gtk_widget_get_visible (GTK_WIDGET (self->info_holder))
                                   ? itn_page_get_session (self->page)
                                   : NULL);
}

static void
on_pane_toggled (ItnWindow *self)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));

  if (self->page == NULL)
    return;
  if (focus != NULL && (gtk_widget_is_ancestor (focus, GTK_WIDGET (self->resource_holder)) ||
                        gtk_widget_is_ancestor (focus, GTK_WIDGET (self->info_holder))))
    gtk_widget_grab_focus (GTK_WIDGET (itn_window_get_tab (self)));
  update_panes (self);
}

static void
focus_view (ItnWindow *self)
{
  if (!self->closing)
    gtk_widget_grab_focus (self->page != NULL ? GTK_WIDGET (itn_window_get_tab (self))
                                              : adw_bin_get_child (self->start_holder));
}

static void
show_view (ItnWindow *self, ItnTab *tab)
{
  g_autoptr (ItnPage) before = self->page;

  /* Or GTK would move the focus on from the page that goes. */
  gtk_window_set_focus (GTK_WINDOW (self), NULL);
  self->page = tab != NULL ? g_object_ref (itn_tab_get_page (tab)) : NULL;
  gtk_widget_insert_action_group (GTK_WIDGET (self), "page",
                                  tab != NULL ? itn_page_get_actions (self->page) : NULL);
  update_panes (self);
  adw_bin_set_child (self->start_holder, tab != NULL ? NULL : itn_start_page_new ());
  itn_stack_show (self->views, tab != NULL ? "workspace" : "start");
  gtk_widget_set_visible (self->editing_tools, tab != NULL);
  gtk_widget_set_visible (self->running_tools, tab != NULL);
  itn_window_update_actions (self);
  focus_view (self);
}

void
itn_window_update (ItnWindow *self)
{
  ItnTab *tab = self->closing ? NULL : itn_window_get_tab (self);
  gboolean paused;

  if (self->closing)
    return;
  if (tab != NULL ? itn_tab_get_page (tab) != self->page
                  : adw_bin_get_child (self->start_holder) == NULL)
    show_view (self, tab);
  paused = tab != NULL &&
           g_action_group_get_action_enabled (itn_page_get_actions (self->page), "resume");
  gtk_widget_set_visible (self->run_button, !paused);
  gtk_widget_set_visible (self->resume_button, paused);
  update_title (self, tab);
}

static void
update_recent_menu (ItnWindow *self)
{
  g_auto (GStrv) paths = itn_recent_dup_paths ();

  g_menu_remove_all (self->recent_menu);
  for (guint i = 0; paths[i] != NULL; i++)
    {
      g_autofree char *name = g_filename_display_basename (paths[i]);
      g_autoptr (GString) label = g_string_new (name);
      g_autoptr (GMenuItem) item = NULL;

      g_string_replace (label, "_", "__", 0);
      item = g_menu_item_new (label->str, NULL);
      g_menu_item_set_action_and_target (item, "win.open-file", "^ay", paths[i]);
      g_menu_append_item (self->recent_menu, item);
    }
}

/* The menu is long, so its widgets are made when it is first opened. */
static void
create_main_menu (GtkMenuButton *button, gpointer data)
{
  ItnWindow *self = data;

  if (self->recent_menu == NULL)
    {
      g_autoptr (GtkBuilder) builder =
          gtk_builder_new_from_resource (ITN_RESOURCES "/main-menu.ui");
      GMenuModel *menu = G_MENU_MODEL (gtk_builder_get_object (builder, "main_menu"));

      self->recent_menu = g_object_ref (G_MENU (gtk_builder_get_object (builder, "recent_menu")));
      gtk_menu_button_set_menu_model (button, menu);
      g_object_set (gtk_menu_button_get_popover (button), "has-arrow", FALSE, "halign",
                    GTK_ALIGN_END, NULL);
      /* GTK would leave the focus in a hidden submenu, where no key works. */
      itn_follow (gtk_menu_button_get_popover (button), "closed", focus_view, self);
    }
  update_recent_menu (self);
}

static gboolean
on_drop (ItnWindow *self, const GValue *value)
{
  for (GSList *item = g_value_get_boxed (value); item != NULL; item = item->next)
    if (g_file_peek_path (item->data) != NULL)
      itn_window_take_file (self, g_file_peek_path (item->data));
    else
      itn_toast (GTK_WIDGET (self->views), _ ("Only files on this computer can be opened."));
  return TRUE;
}

static gboolean
itn_window_close_request (GtkWindow *window)
{
  itn_window_ask_to_close (ITN_WINDOW (window));
  return GDK_EVENT_STOP;
}

static void
itn_window_map (GtkWidget *widget)
{
  itn_window_update (ITN_WINDOW (widget));
  GTK_WIDGET_CLASS (itn_window_parent_class)->map (widget);
}

static void
itn_window_dispose (GObject *object)
{
  ItnWindow *self = ITN_WINDOW (object);

  self->closing = TRUE;
  g_clear_object (&self->page);
  g_clear_object (&self->recent_menu);
  G_OBJECT_CLASS (itn_window_parent_class)->dispose (object);
}

static void
itn_window_class_init (ItnWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = itn_window_dispose;
  widget_class->map = itn_window_map;
  GTK_WINDOW_CLASS (klass)->close_request = itn_window_close_request;

  gtk_widget_class_set_template_from_resource (widget_class, ITN_RESOURCES "/window.ui");
  gtk_widget_class_bind_template_child (widget_class, ItnWindow, title);
  gtk_widget_class_bind_template_child (widget_class, ItnWindow, views);
  gtk_widget_class_bind_template_child (widget_class, ItnWindow, tabs);
  gtk_widget_class_bind_template_child (widget_class, ItnWindow, run_button);
  gtk_widget_class_bind_template_child (widget_class, ItnWindow, resume_button);
  gtk_widget_class_bind_template_child (widget_class, ItnWindow, start_holder);
  gtk_widget_class_bind_template_child (widget_class, ItnWindow, resource_holder);
  gtk_widget_class_bind_template_child (widget_class, ItnWindow, info_holder);
  gtk_widget_class_bind_template_child (widget_class, ItnWindow, editing_tools);
  gtk_widget_class_bind_template_child (widget_class, ItnWindow, running_tools);
  gtk_widget_class_bind_template_child_full (widget_class, "menu_button", FALSE, 0);
}

static void
itn_window_init (ItnWindow *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkDropTarget *drop = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  gtk_widget_init_template (widget);
  gtk_menu_button_set_create_popup_func (
      GTK_MENU_BUTTON (gtk_widget_get_template_child (widget, ITN_TYPE_WINDOW, "menu_button")),
      create_main_menu, self, NULL);
  itn_follow (drop, "drop", on_drop, self);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (drop));
  gtk_widget_add_controller (widget, itn_shortcuts_new_controller ());
  itn_follow (itn_preferences_get (), "changed::show-resources", on_pane_toggled, self);
  itn_follow (itn_preferences_get (), "changed::show-info", on_pane_toggled, self);
  itn_window_init_tabs (self);
  itn_window_init_actions (self);
}

ItnWindow *
itn_window_new (ItnApplication *application)
{
  ItnWindow *self = g_object_new (ITN_TYPE_WINDOW, "application", application, NULL);

  itn_window_recover (self);
  return self;
}
