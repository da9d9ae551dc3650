#include "workbench/shell/tab-private.h"

#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (ItnTab, itn_tab, GTK_TYPE_BOX)

static guint changed_signal;

static void
on_file_changed (ItnTab *self)
{
  itn_tab_queue_review (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
on_unprotected (ItnTab *self, GError *error)
{
  g_autofree char *text =
      g_strdup_printf (_ ("Unsaved work would not survive a crash. %s"), error->message);

  if (!self->closed)
    itn_toast (GTK_WIDGET (self), text);
}

static void
add_file (ItnTab *self, ItnOpenFile *file)
{
  g_ptr_array_add (self->files, g_object_ref (file));
  itn_follow (file, "changed", on_file_changed, self);
  itn_follow (file, "unprotected", on_unprotected, self);
}

static void
remove_file (ItnTab *self, guint index)
{
  itn_open_file_close (self->files->pdata[index]);
  g_signal_handlers_disconnect_by_data (self->files->pdata[index], self);
  g_ptr_array_remove_index (self->files, index);
}

static void
on_page_changed (ItnTab *self)
{
  g_autoptr (GPtrArray) documents = NULL;

  if (self->closed)
    return;
  documents = itn_session_dup_documents (itn_page_get_session (self->page));
  for (guint i = self->files->len; i-- > 0;)
    if (!g_ptr_array_remove (documents, itn_open_file_get_itinerary (self->files->pdata[i])))
      remove_file (self, i);
  for (guint i = 0; i < documents->len; i++)
    {
      g_autoptr (ItnOpenFile) file = itn_open_file_new (documents->pdata[i]);

      add_file (self, file);
    }
  g_signal_emit (self, changed_signal, 0);
}

static void
leave_page (ItnTab *self)
{
  ItnSession *session = itn_page_get_session (self->page);

  g_signal_handlers_disconnect_by_data (self->page, self);
  g_signal_handlers_disconnect_by_data (session, self);
  itn_session_close (session);
}

void
itn_tab_show_file (ItnTab *self, ItnOpenFile *file)
{
  gboolean stays = self->files->len > 0 && self->files->pdata[0] == file;
  ItnSession *session;

  while (self->files->len > (stays ? 1 : 0))
    remove_file (self, self->files->len - 1);
  if (!stays)
    add_file (self, file);
  if (self->page != NULL)
    leave_page (self);

  self->page = itn_page_new (itn_open_file_get_itinerary (file));
  session = itn_page_get_session (self->page);
  adw_bin_set_child (self->holder, GTK_WIDGET (self->page));
  itn_follow (self->page, "changed", on_page_changed, self);
  itn_follow (session, "documents-changed", on_page_changed, self);
  itn_follow (itn_session_get_checker (session), "checked", itn_tab_watch_links, self);
  itn_follow (itn_session_get_runner (session), "ended", itn_tab_queue_review, self);
  itn_tab_watch_links (self);
  on_file_changed (self);
}

static gboolean
itn_tab_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (itn_page_get_canvas (ITN_TAB (widget)->page)));
}

static void
itn_tab_dispose (GObject *object)
{
  ItnTab *self = ITN_TAB (object);

  self->closed = TRUE;
  g_clear_handle_id (&self->review, g_source_remove);
  g_clear_pointer (&self->files, g_ptr_array_unref);
  g_clear_pointer (&self->links, g_hash_table_unref);
  G_OBJECT_CLASS (itn_tab_parent_class)->dispose (object);
}

static void
itn_tab_class_init (ItnTabClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = itn_tab_dispose;
  widget_class->grab_focus = itn_tab_grab_focus;
  changed_signal = itn_signal_new ("changed", ITN_TYPE_TAB);

  gtk_widget_class_set_template_from_resource (widget_class, ITN_RESOURCES "/tab.ui");
  gtk_widget_class_bind_template_child (widget_class, ItnTab, holder);
  gtk_widget_class_bind_template_child (widget_class, ItnTab, bar);
  gtk_widget_class_bind_template_child (widget_class, ItnTab, bar_title);
  gtk_widget_class_bind_template_child (widget_class, ItnTab, bar_detail);
  gtk_widget_class_bind_template_child (widget_class, ItnTab, keep_button);
  gtk_widget_class_bind_template_child (widget_class, ItnTab, reload_button);
  gtk_widget_class_bind_template_child (widget_class, ItnTab, save_button);
  gtk_widget_class_bind_template_callback (widget_class, itn_tab_answer_bar);
}

static void
itn_tab_init (ItnTab *self)
{
  self->files = g_ptr_array_new_with_free_func (g_object_unref);
  self->links = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  gtk_widget_init_template (GTK_WIDGET (self));
}

ItnTab *
itn_tab_new (ItnOpenFile *file, gboolean recovered)
{
  ItnTab *self = g_object_new (ITN_TYPE_TAB, NULL);

  self->recovered = recovered;
  itn_tab_show_file (self, file);
  return self;
}

void
itn_tab_close (ItnTab *self)
{
  if (self->closed)
    return;
  self->closed = TRUE;
  g_clear_handle_id (&self->review, g_source_remove);
  g_hash_table_remove_all (self->links);
  for (guint i = 0; i < self->files->len; i++)
    itn_open_file_close (self->files->pdata[i]);
  leave_page (self);
}

ItnPage *
itn_tab_get_page (ItnTab *self)
{
  return self->page;
}

ItnOpenFile *
itn_tab_get_file (ItnTab *self)
{
  return self->files->pdata[0];
}

gboolean
itn_tab_is_unsaved (ItnTab *self)
{
  for (guint i = 0; i < self->files->len; i++)
    if (itn_open_file_is_unsaved (self->files->pdata[i]))
      return TRUE;
  return FALSE;
}

gboolean
itn_tab_is_running (ItnTab *self)
{
  return !self->closed &&
         itn_runner_is_active (itn_session_get_runner (itn_page_get_session (self->page)));
}
