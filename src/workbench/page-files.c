/* Saving an itinerary, and closing it without losing anything. */
#include "workbench/page-private.h"

#include "workbench/widgets/file-chooser.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

static void
emit_closed (gpointer page)
{
  g_signal_emit_by_name (page, "closed");
  g_object_unref (page);
}

/* Not at once, as the dialog that leads here still needs its parent window. */
static void
close_soon (gpointer page)
{
  g_idle_add_once (emit_closed, g_object_ref (page));
}

static void
save_to (GtkWidget *page, const char *path, gpointer flags)
{
  g_autoptr (GError) error = NULL;

  if (!itn_itinerary_save (itn_session_get_itinerary (ITN_PAGE (page)->session), path, &error))
    itn_toast (page, error->message);
  else if (GPOINTER_TO_UINT (flags) & ITN_SAVE_THEN_CLOSE)
    close_soon (page);
}

/* A bare name gets the extension, unless that would replace a file of which nobody was warned. */
static void
on_file_chosen (GtkWidget *page, const char *path, gpointer flags)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *extended = g_strconcat (path, ".itn", NULL);
  gboolean bare = strchr (name, '.') == NULL && !g_file_test (path, G_FILE_TEST_EXISTS);

  save_to (page, bare && !g_file_test (extended, G_FILE_TEST_EXISTS) ? extended : path, flags);
}

void
itn_page_save (ItnPage *self, ItnSaveFlags flags)
{
  ItnItinerary *itinerary = itn_session_get_itinerary (self->session);
  g_autofree char *path = g_strdup (itn_itinerary_get_path (itinerary));
  g_autofree char *title = itn_session_dup_title (self->session);
  g_autofree char *name = g_strconcat (title, path != NULL ? NULL : ".itn", NULL);
  ItnFileRequest request = {
    .title = _ ("Save Itinerary"),
    .saves = TRUE,
    .extension = "itn",
    .folder = itn_itinerary_get_folder (itinerary),
    .name = name,
  };

  if (path != NULL && !(flags & ITN_SAVE_CHOOSE_FILE))
    save_to (GTK_WIDGET (self), path, GUINT_TO_POINTER (flags));
  else
    itn_choose_file (GTK_WIDGET (self), &request, on_file_chosen, GUINT_TO_POINTER (flags));
}

static void
on_answer (ItnPage *self, const char *answer)
{
  if (g_str_equal (answer, "save"))
    itn_page_save (self, ITN_SAVE_THEN_CLOSE);
  else if (g_str_equal (answer, "discard"))
    close_soon (self);
}

static char *
describe_loss (ItnPage *self, gboolean modified, gboolean running)
{
  g_autofree char *title = itn_session_dup_title (self->session);

  if (modified && running)
    return g_strdup_printf (_ ("“%s” has changes that are not saved. Closing also aborts its run."),
                            title);
  return g_strdup_printf (
      modified ? _ ("“%s” has changes that are not saved.") : _ ("“%s” is still running."), title);
}

void
itn_page_request_close (ItnPage *self)
{
  gboolean modified = itn_itinerary_is_modified (itn_session_get_itinerary (self->session));
  gboolean running = itn_runner_is_active (itn_session_get_runner (self->session));
  g_autofree char *loss = describe_loss (self, modified, running);
  AdwMessageDialog *dialog;

  if (!modified && !running)
    {
      g_signal_emit_by_name (self, "closed");
      return;
    }
  dialog = ADW_MESSAGE_DIALOG (
      adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))),
                              modified ? _ ("Save Changes?") : _ ("Abort the Run?"), loss));
  adw_message_dialog_add_response (dialog, "cancel", _ ("_Cancel"));
  adw_message_dialog_add_response (dialog, "discard",
                                   modified ? _ ("_Discard") : _ ("_Abort and Close"));
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  if (modified)
    {
      adw_message_dialog_add_response (dialog, "save", _ ("_Save"));
      adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
    }
  adw_message_dialog_set_default_response (dialog, modified ? "save" : "cancel");
  adw_message_dialog_set_close_response (dialog, "cancel");
  itn_follow (dialog, "response", on_answer, self);
  gtk_window_present (GTK_WINDOW (dialog));
}
