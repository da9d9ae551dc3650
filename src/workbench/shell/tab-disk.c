/* Following the tab's files as other programs change them. */
#include "workbench/shell/tab-private.h"

#include "itinerary/relocation.h"
#include "workbench/shell/file-watch.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

static ItnItinerary *
get_itinerary (ItnTab *self)
{
  return itn_open_file_get_itinerary (itn_tab_get_file (self));
}

static ItnOpenFile *
find_disturbed (ItnTab *self)
{
  for (guint i = 0; i < self->files->len; i++)
    if (itn_open_file_get_disk_state (self->files->pdata[i]) != ITN_DISK_SAME)
      return self->files->pdata[i];
  return NULL;
}

/* Any reload makes a new page, and with the old one go the linked documents. */
static gboolean
reload_loses_work (ItnTab *self, ItnOpenFile *file)
{
  for (guint i = 1; i < self->files->len; i++)
    if (itn_open_file_is_unsaved (self->files->pdata[i]))
      return TRUE;
  return itn_itinerary_is_modified (itn_open_file_get_itinerary (file));
}

static gboolean
reload (ItnTab *self, ItnOpenFile *file, GError **error)
{
  g_autoptr (ItnOpenFile) fresh = itn_open_file_load (itn_open_file_get_source (file), error);

  if (fresh == NULL)
    return FALSE;
  itn_tab_show_file (self, file == itn_tab_get_file (self) ? fresh : itn_tab_get_file (self));
  return TRUE;
}

/* A dialog may be editing the document, or asking about it. */
static gboolean
has_dialog (ItnTab *self)
{
  GListModel *windows = gtk_window_get_toplevels ();

  for (guint i = 0; i < g_list_model_get_n_items (windows); i++)
    {
      g_autoptr (GtkWindow) window = g_list_model_get_item (windows, i);

      if (gtk_window_get_modal (window) && gtk_widget_get_visible (GTK_WIDGET (window)))
        return TRUE;
    }
  return FALSE;
}

/* Takes `title`. */
static void
show_bar (ItnTab *self, GtkMessageType type, char *title, const char *detail)
{
  g_autofree char *valid = g_utf8_make_valid (detail, -1);

  gtk_label_set_text (self->bar_title, title);
  gtk_label_set_text (self->bar_detail, valid);
  g_object_set (self->bar, "message-type", type, "show-close-button", type == GTK_MESSAGE_INFO,
                "visible", TRUE, NULL);
  g_free (title);
}

static void
review_changed (ItnTab *self, ItnOpenFile *file, const char *name)
{
  g_autoptr (GError) error = NULL;

  if (reload_loses_work (self, file))
    show_bar (self, GTK_MESSAGE_WARNING, g_strdup_printf (_ ("“%s” has changed on disk"), name),
              _ ("Reloading it discards the changes that you have not saved."));
  else if (!itn_tab_is_running (self) && !has_dialog (self) && !reload (self, file, &error))
    show_bar (self, GTK_MESSAGE_WARNING,
              g_strdup_printf (_ ("“%s” has changed on disk, and cannot be read"), name),
              error->message);
  else
    gtk_widget_hide (GTK_WIDGET (self->bar));
}

static void
review (gpointer data)
{
  ItnTab *self = data;
  ItnOpenFile *file = find_disturbed (self);
  ItnDiskState state = file != NULL ? itn_open_file_get_disk_state (file) : ITN_DISK_SAME;
  g_autofree char *name = itn_open_file_dup_title (file != NULL ? file : itn_tab_get_file (self));

  self->review = 0;
  self->recovered = self->recovered && itn_tab_is_unsaved (self);
  gtk_widget_set_visible (self->keep_button, state == ITN_DISK_CHANGED);
  gtk_widget_set_visible (self->reload_button,
                          state == ITN_DISK_CHANGED && reload_loses_work (self, file));
  gtk_widget_set_visible (self->save_button, state != ITN_DISK_CHANGED);
  if (state == ITN_DISK_CHANGED)
    review_changed (self, file, name);
  else if (state == ITN_DISK_REMOVED)
    show_bar (self, GTK_MESSAGE_WARNING, g_strdup_printf (_ ("“%s” is no longer on disk"), name),
              _ ("It has been moved or deleted. Saving puts it back."));
  else if (self->recovered)
    show_bar (self, GTK_MESSAGE_INFO, g_strdup (_ ("Your work has been recovered")),
              _ ("Itinera ended before these changes were saved."));
  else
    gtk_widget_hide (GTK_WIDGET (self->bar));
}

void
itn_tab_queue_review (ItnTab *self)
{
  if (self->review == 0 && !self->closed)
    self->review = g_idle_add_once (review, self);
}

void
itn_tab_answer_bar (ItnTab *self, int response)
{
  ItnOpenFile *file = find_disturbed (self);
  g_autoptr (GError) error = NULL;

  if (response == GTK_RESPONSE_APPLY)
    itn_tab_save (self);
  else if (response == GTK_RESPONSE_CLOSE)
    self->recovered = FALSE;
  else if (response == GTK_RESPONSE_REJECT && file != NULL)
    itn_open_file_overrule_disk (file);
  else if (response == GTK_RESPONSE_ACCEPT && file != NULL &&
           itn_canvas_check_unlocked (itn_page_get_canvas (self->page)) &&
           !reload (self, file, &error))
    itn_toast (GTK_WIDGET (self), error->message);
  gtk_widget_grab_focus (GTK_WIDGET (self));
  itn_tab_queue_review (self);
}

static void
on_link_changed (ItnTab *self)
{
  for (guint i = 0; i < self->files->len; i++)
    itn_itinerary_reload_links (itn_open_file_get_itinerary (self->files->pdata[i]));
}

static gboolean
is_unlinked (gpointer path, gpointer watch, gpointer paths)
{
  return !g_hash_table_remove (paths, path);
}

void
itn_tab_watch_links (ItnTab *self)
{
  g_autoptr (GHashTable) paths = itn_itinerary_dup_linked_paths (get_itinerary (self));
  GHashTableIter iterator;
  gpointer path;

  g_hash_table_foreach_remove (self->links, is_unlinked, paths);
  g_hash_table_iter_init (&iterator, paths);
  while (g_hash_table_iter_next (&iterator, &path, NULL))
    {
      ItnFileWatch *watch = itn_file_watch_new (path);

      itn_follow (watch, "changed", on_link_changed, self);
      g_hash_table_insert (self->links, g_strdup (path), watch);
    }
}

void
itn_tab_look_at_disk (ItnTab *self)
{
  g_autoptr (GList) watches = g_hash_table_get_values (self->links);

  if (self->closed)
    return;
  for (GList *item = watches; item != NULL; item = item->next)
    itn_file_watch_look (item->data);
  for (guint i = 0; i < self->files->len; i++)
    itn_open_file_look_at_disk (self->files->pdata[i]);
  itn_checker_queue (itn_session_get_checker (itn_page_get_session (self->page)));
  itn_tab_queue_review (self);
}
