/* A linked itinerary is read from its file. Nothing uses that file without a word while newer
 * edits of it are open. */
#include "workbench/page-private.h"

#include "itinerary/analysis.h"
#include "itinerary/nesting.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

typedef struct
{
  GAction *action;
  GVariant *parameter; /* or NULL */
  char *path;
} Question;

static void
free_question (gpointer data)
{
  Question *question = data;

  g_object_unref (question->action);
  g_clear_pointer (&question->parameter, g_variant_unref);
  g_free (question->path);
  g_free (question);
}

static char *
find_unsaved (ItnPage *self, ItnNode *node)
{
  g_autofree char *own = node != NULL ? itn_node_dup_linked_path (node) : NULL;
  g_autoptr (ItnAnalysis) analysis = NULL;
  const char *elsewhere = NULL;

  if (node != NULL)
    return itn_sessions_have_unsaved (own) ? g_steal_pointer (&own) : NULL;
  analysis = itn_analysis_new (itn_session_get_itinerary (self->session), NULL, NULL, NULL);
  for (guint i = 0; i < analysis->vertices->len; i++)
    {
      const ItnGraph *inner = ((ItnVertex *) analysis->vertices->pdata[i])->inner;

      if (inner == NULL || !itn_sessions_have_unsaved (inner->linked_path))
        continue;
      if (itn_session_has_unsaved (self->session, inner->linked_path))
        return g_strdup (inner->linked_path);
      elsewhere = inner->linked_path;
    }
  return g_strdup (elsewhere);
}

static void
on_answer (ItnPage *self, const char *answer, GObject *dialog)
{
  Question *question = g_object_get_data (dialog, "question");

  if (g_str_equal (answer, "cancel"))
    return;
  if (g_str_equal (answer, "save"))
    itn_page_save (self, 0);
  /* Saving may have failed, or have a question of its own. */
  if (itn_session_has_unsaved (self->session, question->path))
    return;
  self->links_accepted = g_str_equal (answer, "accept");
  g_action_activate (question->action, question->parameter);
  self->links_accepted = FALSE;
}

static AdwMessageDialog *
new_dialog (ItnPage *self, const char *path, const char *button)
{
  gboolean here = itn_session_has_unsaved (self->session, path);
  g_autofree char *name = g_filename_display_basename (path);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (
      GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))),
      here ? _ ("Save Linked Changes?") : _ ("Use the Older Version?"), NULL));

  adw_message_dialog_format_body (
      dialog,
      here
          ? _ ("A linked itinerary is read from its file, and “%s” has changes that are not saved.")
          : _ ("A linked itinerary is read from its file, and “%s” has changes in another tab "
               "that are not saved."),
      name);
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), here ? "save" : "accept",
                                    here ? button : _ ("_Use Saved File"), NULL);
  if (here)
    adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, here ? "save" : "cancel");
  adw_message_dialog_set_close_response (dialog, "cancel");
  return dialog;
}

gboolean
itn_page_check_links_saved (
    ItnPage *self, ItnNode *node, GSimpleAction *action, GVariant *parameter, const char *button)
{
  char *path = self->links_accepted ? NULL : find_unsaved (self, node);
  AdwMessageDialog *dialog;
  Question question;

  if (path == NULL)
    return TRUE;
  question = (Question){ G_ACTION (g_object_ref (action)),
                         parameter != NULL ? g_variant_ref (parameter) : NULL, path };
  dialog = new_dialog (self, path, button);
  g_object_set_data_full (G_OBJECT (dialog), "question", g_memdup2 (&question, sizeof question),
                          free_question);
  itn_follow (dialog, "response", on_answer, self);
  gtk_window_present (GTK_WINDOW (dialog));
  return FALSE;
}
