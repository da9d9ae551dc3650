/* A linked itinerary is read from its file. Nothing uses that file without a word while newer
 * edits of it are open. */
#include "workbench/page-private.h"

#include "itinerary/analysis.h"
#include "itinerary/nesting.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

/* On the page: the Question whose action follows the save. */
#define WAITING "waiting-question"

typedef struct
{
  GAction *action;
  GVariant *parameter; /* or NULL */
} Question;

static void
free_question (gpointer data)
{
  Question *question = data;

  g_object_unref (question->action);
  g_clear_pointer (&question->parameter, g_variant_unref);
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

static gboolean
has_unsaved_links (ItnPage *self)
{
  g_autoptr (GPtrArray) documents = itn_session_dup_documents (self->session);

  for (guint i = 1; i < documents->len; i++)
    if (itn_itinerary_is_modified (documents->pdata[i]))
      return TRUE;
  return FALSE;
}

static void
go_on_if_saved (gpointer data)
{
  g_autoptr (ItnPage) self = data;
  Question *question;

  if (gtk_widget_get_root (GTK_WIDGET (self)) == NULL || has_unsaved_links (self))
    return;
  question = g_object_steal_data (G_OBJECT (self), WAITING);
  if (question == NULL)
    return;
  g_action_activate (question->action, question->parameter);
  free_question (question);
}

/* Not at once, as the save has yet to tell the modules that link to the file. */
static void
on_session_changed (ItnPage *self)
{
  if (g_object_get_data (G_OBJECT (self), WAITING) != NULL)
    g_idle_add_once (go_on_if_saved, g_object_ref (self));
}

/* The questions of a save are modal. So once the window gets a key or a click they are over, and
 * if the save has not been done, it failed or was cancelled. */
static gboolean
on_window_event (ItnPage *self, GdkEvent *event)
{
  GdkEventType type = gdk_event_get_event_type (event);

  if (type == GDK_KEY_PRESS || type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN)
    g_object_set_data (G_OBJECT (self), WAITING, NULL);
  return GDK_EVENT_PROPAGATE;
}

static void
watch_window (ItnPage *self)
{
  GObject *window = G_OBJECT (gtk_widget_get_root (GTK_WIDGET (self)));
  GtkEventController *watcher = g_object_get_data (window, "input-watcher");

  if (watcher == NULL)
    {
      watcher = gtk_event_controller_legacy_new ();
      gtk_event_controller_set_propagation_phase (watcher, GTK_PHASE_CAPTURE);
      gtk_widget_add_controller (GTK_WIDGET (window), watcher);
      g_object_set_data (window, "input-watcher", watcher);
    }
  g_signal_handlers_disconnect_by_data (watcher, self);
  itn_follow (watcher, "event", on_window_event, self);
}

/* Takes `question`. Saving may fail, or have questions of its own. */
static void
save_and_go_on (ItnPage *self, Question *question)
{
  g_object_set_data_full (G_OBJECT (self), WAITING, question, free_question);
  g_signal_handlers_disconnect_by_func (self->session, on_session_changed, self);
  itn_follow (self->session, "changed", on_session_changed, self);
  watch_window (self);
  gtk_widget_activate_action (GTK_WIDGET (self), "win.save", NULL);
}

static void
on_answer (ItnPage *self, const char *answer, GObject *dialog)
{
  Question *question = g_object_get_data (dialog, "question");

  if (g_str_equal (answer, "save"))
    save_and_go_on (self, g_object_steal_data (dialog, "question"));
  else if (g_str_equal (answer, "accept"))
    {
      self->links_accepted = TRUE;
      g_action_activate (question->action, question->parameter);
      self->links_accepted = FALSE;
    }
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
  g_autofree char *path = self->links_accepted ? NULL : find_unsaved (self, node);
  AdwMessageDialog *dialog;
  Question question;

  if (path == NULL)
    return TRUE;
  question = (Question){ G_ACTION (g_object_ref (action)),
                         parameter != NULL ? g_variant_ref (parameter) : NULL };
  dialog = new_dialog (self, path, button);
  g_object_set_data_full (G_OBJECT (dialog), "question", g_memdup2 (&question, sizeof question),
                          free_question);
  itn_follow (dialog, "response", on_answer, self);
  gtk_window_present (GTK_WINDOW (dialog));
  return FALSE;
}
