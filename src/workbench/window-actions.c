/* The win.* actions. */
#include "workbench/window-private.h"

#include "itinerary/wiring.h"
#include "workbench/panels/panels.h"
#include "workbench/preferences.h"
#include "workbench/shell/recent.h"
#include "workbench/shell/shortcuts.h"
#include "workbench/widgets/file-chooser.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

/* The current one, or on the start page a new one. */
static ItnCanvas *
require_canvas (ItnWindow *self)
{
  ItnTab *tab = itn_window_get_tab (self);

  return itn_page_get_canvas (
      itn_tab_get_page (tab != NULL ? tab : itn_window_add_empty_tab (self)));
}

void
itn_window_take_file (ItnWindow *self, const char *path)
{
  const ItnModuleType *reader = itn_file_get_module_type (path);

  if (reader == NULL || reader->role == ITN_ROLE_NESTED)
    itn_window_open (self, path);
  else
    itn_canvas_add_file (require_canvas (self), path, NULL);
}

static void
new_tab (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  itn_window_add_empty_tab (self);
}

static void
on_file_chosen (GtkWidget *self, const char *path, gpointer data)
{
  itn_window_take_file (ITN_WINDOW (self), path);
}

static void
choose_file (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ItnTab *tab = itn_window_get_tab (self);
  ItnItinerary *itinerary =
      tab != NULL ? itn_open_file_get_itinerary (itn_tab_get_file (tab)) : NULL;
  ItnFileRequest request = { .title = _ ("Open Itinerary"), .extension = "itn" };
  g_autofree char *current = g_get_current_dir ();

  request.folder = itinerary != NULL && itn_itinerary_get_path (itinerary) != NULL
                       ? itn_itinerary_get_folder (itinerary)
                       : current;
  itn_choose_file (self, &request, on_file_chosen, NULL);
}

static void
open_path (GSimpleAction *action, GVariant *path, gpointer self)
{
  itn_window_open (self, g_variant_get_string (path, NULL));
}

/* The same for a path that may not be UTF-8. */
static void
open_file (GSimpleAction *action, GVariant *path, gpointer self)
{
  g_autofree char *copy = g_variant_dup_bytestring (path, NULL);

  itn_window_open (self, copy);
}

static void
clear_recent (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  itn_recent_clear ();
}

static void
add_file (GSimpleAction *action, GVariant *path, gpointer self)
{
  itn_canvas_add_file (require_canvas (self), g_variant_get_string (path, NULL), NULL);
}

static void
add_module (GSimpleAction *action, GVariant *name, gpointer data)
{
  ItnWindow *self = data;
  g_autoptr (GError) error = NULL;
  const ItnModuleType *type = itn_require_module_type (g_variant_get_string (name, NULL), &error);

  if (type != NULL)
    itn_canvas_add_module (require_canvas (self), type, NULL);
  else
    itn_toast (GTK_WIDGET (self->views), error->message);
}

static void
save (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  itn_tab_save (itn_window_get_tab (self));
}

static void
save_as (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  itn_tab_save_as (itn_window_get_tab (self));
}

static void
save_copy (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  itn_tab_save_copy (itn_window_get_tab (self));
}

static void
close_tab (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  ItnWindow *self = data;

  adw_tab_view_close_page (self->tabs, adw_tab_view_get_selected_page (self->tabs));
}

static void
search (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  ItnWindow *self = data;

  g_settings_set_boolean (itn_preferences_get (), "show-resources", TRUE);
  if (adw_bin_get_child (self->resource_holder) != NULL)
    itn_resource_panel_start_search (adw_bin_get_child (self->resource_holder));
}

static void
focus_canvas (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_widget_grab_focus (GTK_WIDGET (itn_window_get_tab (self)));
}

/* Those of the canvas, for the main menu, which is not inside it. */
static void
forward_to_canvas (GSimpleAction *action, GVariant *name, gpointer self)
{
  g_autofree char *full = g_strconcat ("canvas.", g_variant_get_string (name, NULL), NULL);

  gtk_widget_activate_action (GTK_WIDGET (require_canvas (self)), full, NULL);
}

static void
show_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  itn_shortcuts_show (self);
}

static const GActionEntry always[] = {
  { "new", new_tab },
  { "open", choose_file },
  { "open-path", open_path, "s" },
  { "open-file", open_file, "ay" },
  { "clear-recent", clear_recent },
  { "add-file", add_file, "s" },
  { "add-module", add_module, "s" },
  { "shortcuts", show_shortcuts },
};

static const GActionEntry with_tab[] = {
  { "save", save },
  { "save-as", save_as },
  { "save-copy", save_copy },
  { "close-tab", close_tab },
  { "search", search },
  { "focus-canvas", focus_canvas },
  { "canvas", forward_to_canvas, "s" },
};

void
itn_window_init_actions (ItnWindow *self)
{
  g_action_map_add_action_entries (G_ACTION_MAP (self), always, G_N_ELEMENTS (always), self);
  g_action_map_add_action_entries (G_ACTION_MAP (self), with_tab, G_N_ELEMENTS (with_tab), self);
}

void
itn_window_update_actions (ItnWindow *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (with_tab); i++)
    g_simple_action_set_enabled (
        G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), with_tab[i].name)),
        self->page != NULL);
}
