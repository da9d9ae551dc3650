/* Opening and closing the window's tabs. */
#include "workbench/window-private.h"

#include "workbench/panels/panels.h"
#include "workbench/shell/recent.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>
#include <stdlib.h>

static int
count_tabs (ItnWindow *self)
{
  return adw_tab_view_get_n_pages (self->tabs);
}

static ItnTab *
get_nth_tab (ItnWindow *self, int position)
{
  return ITN_TAB (adw_tab_page_get_child (adw_tab_view_get_nth_page (self->tabs, position)));
}

static AdwTabPage *
get_tab_page (ItnWindow *self, ItnTab *tab)
{
  return adw_tab_view_get_page (self->tabs, GTK_WIDGET (tab));
}

static ItnWindow *
get_window (ItnTab *tab)
{
  return ITN_WINDOW (gtk_widget_get_root (GTK_WIDGET (tab)));
}

ItnTab *
itn_window_get_tab (ItnWindow *self)
{
  AdwTabPage *page = adw_tab_view_get_selected_page (self->tabs);

  return page != NULL ? ITN_TAB (adw_tab_page_get_child (page)) : NULL;
}

static void
on_tab_changed (ItnWindow *self, ItnTab *tab)
{
  AdwTabPage *page = get_tab_page (self, tab);
  const char *source = itn_open_file_get_source (itn_tab_get_file (tab));
  g_autofree char *name = itn_open_file_dup_title (itn_tab_get_file (tab));
  g_autofree char *title = g_strconcat (itn_tab_is_unsaved (tab) ? "• " : "", name, NULL);
  g_autofree char *place = source != NULL ? g_filename_display_name (source) : g_strdup (name);
  g_autofree char *tooltip = g_markup_escape_text (place, -1);
  gboolean running = itn_tab_is_running (tab);

  /* A run that ended out of sight. */
  if (adw_tab_page_get_loading (page) && !running && !adw_tab_page_get_selected (page))
    adw_tab_page_set_needs_attention (page, TRUE);
  adw_tab_page_set_loading (page, running);
  adw_tab_page_set_title (page, title);
  adw_tab_page_set_tooltip (page, tooltip);
  itn_widget_set_name (GTK_WIDGET (tab), name);
  if (adw_tab_page_get_selected (page))
    itn_window_update (self);
}

static void
on_selection_changed (ItnWindow *self)
{
  AdwTabPage *page = adw_tab_view_get_selected_page (self->tabs);

  if (self->closing)
    return;
  /* The others are hidden outright, as screen readers would otherwise read them too. */
  for (int i = 0; i < count_tabs (self); i++)
    gtk_widget_set_visible (GTK_WIDGET (get_nth_tab (self, i)),
                            get_nth_tab (self, i) == itn_window_get_tab (self));
  if (page != NULL)
    adw_tab_page_set_needs_attention (page, FALSE);
  itn_window_update (self);
}

static ItnTab *
add_tab (ItnWindow *self, ItnOpenFile *file, gboolean recovered)
{
  ItnTab *tab = itn_tab_new (file, recovered);

  adw_tab_view_set_selected_page (self->tabs, adw_tab_view_append (self->tabs, GTK_WIDGET (tab)));
  itn_follow (tab, "changed", on_tab_changed, self);
  on_tab_changed (self, tab);
  return tab;
}

ItnTab *
itn_window_add_empty_tab (ItnWindow *self)
{
  g_autoptr (ItnItinerary) itinerary = itn_itinerary_new ();
  g_autoptr (ItnOpenFile) file = itn_open_file_new (itinerary);

  return add_tab (self, file, FALSE);
}

static ItnTab *
find_tab (ItnWindow *self, const char *path)
{
  g_autofree char *wanted = realpath (path, NULL);
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);

  for (int i = 0; i < count_tabs (self); i++)
    {
      const char *source = itn_open_file_get_source (itn_tab_get_file (get_nth_tab (self, i)));
      g_autofree char *real = source != NULL ? realpath (source, NULL) : NULL;

      if (wanted != NULL ? g_strcmp0 (real, wanted) == 0 : g_strcmp0 (source, absolute) == 0)
        return get_nth_tab (self, i);
    }
  return NULL;
}

void
itn_window_open (ItnWindow *self, const char *path)
{
  ItnTab *tab = find_tab (self, path);
  g_autoptr (GError) error = NULL;
  g_autoptr (ItnOpenFile) file = tab == NULL ? itn_open_file_load (path, &error) : NULL;

  if (tab != NULL)
    adw_tab_view_set_selected_page (self->tabs, get_tab_page (self, tab));
  else if (file == NULL)
    itn_toast (GTK_WIDGET (self->views), error->message);
  else
    {
      add_tab (self, file, FALSE);
      if (itn_itinerary_get_path (itn_open_file_get_itinerary (file)) != NULL)
        itn_recent_add (itn_open_file_get_source (file));
    }
}

void
itn_window_recover (ItnWindow *self)
{
  g_autoptr (GPtrArray) places = itn_recovery_claim_abandoned ();

  for (guint i = 0; i < places->len; i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (ItnOpenFile) file = itn_open_file_recover (places->pdata[i], &error);

      if (file != NULL)
        add_tab (self, file, TRUE);
      else
        {
          g_prefix_error (&error, _ ("The unsaved work in %s cannot be recovered: "),
                          itn_recovery_get_path (places->pdata[i]));
          itn_toast (GTK_WIDGET (self->views), error->message);
        }
    }
}

/* Returns whether there was anything to ask. */
static gboolean
ask_about (ItnWindow *self, ItnTab *tab, ItnTabFunc then)
{
  itn_tab_look_at_disk (tab);
  if (!itn_tab_is_unsaved (tab) && !itn_tab_is_running (tab))
    return FALSE;
  adw_tab_view_set_selected_page (self->tabs, get_tab_page (self, tab));
  itn_tab_ask_to_close (tab, then);
  return TRUE;
}

static void
close_tab (ItnTab *tab)
{
  ItnWindow *self = get_window (tab);

  g_object_set_data (G_OBJECT (tab), "released", tab);
  adw_tab_view_close_page (self->tabs, get_tab_page (self, tab));
}

static gboolean
on_close_page (ItnWindow *self, AdwTabPage *page)
{
  g_autoptr (ItnTab) tab = g_object_ref (ITN_TAB (adw_tab_page_get_child (page)));
  gboolean closes =
      g_object_get_data (G_OBJECT (tab), "released") != NULL || !ask_about (self, tab, close_tab);

  if (closes)
    {
      g_signal_handlers_disconnect_by_data (tab, self);
      itn_toast_withdraw (GTK_WIDGET (tab));
    }
  adw_tab_view_close_page_finish (self->tabs, page, closes);
  if (closes)
    itn_tab_close (tab);
  return GDK_EVENT_STOP;
}

static void ask_from (ItnWindow *self, int position);

static void
ask_about_next (ItnTab *tab)
{
  ItnWindow *self = get_window (tab);

  ask_from (self, adw_tab_view_get_page_position (self->tabs, get_tab_page (self, tab)) + 1);
}

static void
ask_from (ItnWindow *self, int position)
{
  for (int i = position; i < count_tabs (self); i++)
    if (ask_about (self, get_nth_tab (self, i), ask_about_next))
      return;
  self->closing = TRUE;
  if (adw_bin_get_child (self->info_holder) != NULL)
    itn_info_pane_set_session (adw_bin_get_child (self->info_holder), NULL);
  for (int i = 0; i < count_tabs (self); i++)
    {
      g_signal_handlers_disconnect_by_data (get_nth_tab (self, i), self);
      itn_tab_close (get_nth_tab (self, i));
    }
  gtk_window_destroy (GTK_WINDOW (self));
}

void
itn_window_ask_to_close (ItnWindow *self)
{
  ask_from (self, 0);
}

static void
on_active_changed (ItnWindow *self)
{
  if (!self->closing && gtk_window_is_active (GTK_WINDOW (self)))
    for (int i = 0; i < count_tabs (self); i++)
      itn_tab_look_at_disk (get_nth_tab (self, i));
}

void
itn_window_init_tabs (ItnWindow *self)
{
  /* Tables and text fields need these keys. */
  adw_tab_view_remove_shortcuts (self->tabs, ADW_TAB_VIEW_SHORTCUT_CONTROL_HOME |
                                                 ADW_TAB_VIEW_SHORTCUT_CONTROL_END |
                                                 ADW_TAB_VIEW_SHORTCUT_CONTROL_SHIFT_HOME |
                                                 ADW_TAB_VIEW_SHORTCUT_CONTROL_SHIFT_END);
  itn_follow (self->tabs, "notify::selected-page", on_selection_changed, self);
  itn_follow (self->tabs, "close-page", on_close_page, self);
  g_signal_connect (self, "notify::is-active", G_CALLBACK (on_active_changed), NULL);
}
