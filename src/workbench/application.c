#include "workbench/application.h"

#include "workbench/preferences.h"
#include "workbench/shell/preferences-window.h"
#include "workbench/shell/shortcuts.h"
#include "workbench/widgets/frame-memory.h"
#include "workbench/widgets/widgets.h"
#include "workbench/window.h"
#include <glib/gi18n.h>

struct _ItnApplication
{
  AdwApplication parent_instance;
};

G_DEFINE_FINAL_TYPE (ItnApplication, itn_application, ADW_TYPE_APPLICATION)

static void
show_preferences (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  itn_preferences_window_show (gtk_application_get_active_window (self));
}

static void
quit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (self));

  for (GList *item = windows; item != NULL; item = item->next)
    gtk_window_close (item->data);
}

static void
show_about (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  adw_show_about_window (gtk_application_get_active_window (self), "application-name", "Itinera",
                         "application-icon", ITN_APPLICATION_ID, "version", ITN_VERSION, "comments",
                         _ ("A visual workbench for data analysis"), "license-type",
                         GTK_LICENSE_MIT_X11, NULL);
}

/* Libadwaita loads style.css by itself. */
static void
load_style_sheets (void)
{
  g_auto (GStrv) names = g_resources_enumerate_children (ITN_RESOURCES, 0, NULL);
  g_autoptr (GString) imports = g_string_new (NULL);
  g_autoptr (GtkCssProvider) provider = gtk_css_provider_new ();

  for (guint i = 0; names[i] != NULL; i++)
    if (g_str_has_suffix (names[i], ".css") && !g_str_equal (names[i], "style.css"))
      g_string_append_printf (imports, "@import url('resource://" ITN_RESOURCES "/%s');", names[i]);
  gtk_css_provider_load_from_data (provider, imports->str, -1);
  gtk_style_context_add_provider_for_display (gdk_display_get_default (),
                                              GTK_STYLE_PROVIDER (provider),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

static void
follow_style (AdwApplication *self)
{
  g_autofree char *style = g_settings_get_string (itn_preferences_get (), "style");

  adw_style_manager_set_color_scheme (adw_application_get_style_manager (self),
                                      g_str_equal (style, "dark")    ? ADW_COLOR_SCHEME_FORCE_DARK
                                      : g_str_equal (style, "light") ? ADW_COLOR_SCHEME_FORCE_LIGHT
                                                                     : ADW_COLOR_SCHEME_DEFAULT);
}

static void
follow_preferences (GApplication *self)
{
  static const char *const keys[] = { "show-grid", "snap-to-grid",   "tree-type",
                                      "style",     "show-resources", "show-info" };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      g_autoptr (GAction) action = g_settings_create_action (itn_preferences_get (), keys[i]);

      g_action_map_add_action (G_ACTION_MAP (self), action);
    }
  itn_follow (itn_preferences_get (), "changed::style", follow_style, self);
  follow_style (ADW_APPLICATION (self));
}

static void
itn_application_startup (GApplication *application)
{
  static const GActionEntry entries[] = { { "preferences", show_preferences },
                                          { "quit", quit },
                                          { "about", show_about } };

  G_APPLICATION_CLASS (itn_application_parent_class)->startup (application);
  itn_display_keep_frame_memory (gdk_display_get_default ());
  follow_preferences (application);
  load_style_sheets ();
  gtk_window_set_default_icon_name (ITN_APPLICATION_ID);
  g_action_map_add_action_entries (G_ACTION_MAP (application), entries, G_N_ELEMENTS (entries),
                                   application);
  itn_shortcuts_install (GTK_APPLICATION (application));
}

static void
itn_application_activate (GApplication *application)
{
  gtk_window_present (GTK_WINDOW (itn_window_new (ITN_APPLICATION (application))));
}

static void
itn_application_open (GApplication *application, GFile **files, int count, const char *hint)
{
  ItnWindow *window = itn_window_new (ITN_APPLICATION (application));

  for (int i = 0; i < count; i++)
    {
      g_autofree char *path =
          g_file_is_native (files[i]) ? g_file_get_path (files[i]) : g_file_get_uri (files[i]);

      itn_window_open (window, path);
    }
  gtk_window_present (GTK_WINDOW (window));
}

static void
itn_application_class_init (ItnApplicationClass *klass)
{
  G_APPLICATION_CLASS (klass)->startup = itn_application_startup;
  G_APPLICATION_CLASS (klass)->activate = itn_application_activate;
  G_APPLICATION_CLASS (klass)->open = itn_application_open;
}

static void
itn_application_init (ItnApplication *self)
{
}

/* The canvas and the tables are drawn with Cairo, so OpenGL has little to add. Merely loading it
 * takes longer than the rest of the start, and with no graphics card it makes each frame slow. */
void
itn_application_choose_renderer (void)
{
  if (g_getenv ("GSK_RENDERER") != NULL)
    return;
  g_setenv ("GSK_RENDERER", "cairo", TRUE);
  g_setenv ("GDK_DEBUG", "gl-disable", FALSE);
}

ItnApplication *
itn_application_new (void)
{
  return g_object_new (ITN_TYPE_APPLICATION, "application-id", ITN_APPLICATION_ID, "flags",
                       G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE, NULL);
}
