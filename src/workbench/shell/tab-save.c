/* Saving a tab's documents, and closing it without losing anything. */
#include "workbench/shell/tab-private.h"

#include "itinerary/relocation.h"
#include "workbench/library.h"
#include "workbench/shell/recent.h"
#include "workbench/widgets/file-chooser.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

/* What a question is about. A tab has one at a time, as they are modal, and owns it. */
typedef struct
{
  ItnOpenFile *file;
  ItnTabFunc then; /* or NULL */
} Errand;

static void save_rest (ItnTab *self, ItnTabFunc then);

static void
free_errand (gpointer data)
{
  g_object_unref (((Errand *) data)->file);
  g_free (data);
}

static void
set_errand (ItnTab *self, ItnOpenFile *file, ItnTabFunc then)
{
  Errand errand = { g_object_ref (file), then };

  g_object_set_data_full (G_OBJECT (self), "errand", g_memdup2 (&errand, sizeof errand),
                          free_errand);
}

static Errand
get_errand (ItnTab *self)
{
  return *(Errand *) g_object_get_data (G_OBJECT (self), "errand");
}

static void
on_dialog_gone (gpointer data)
{
  g_autoptr (ItnTab) self = data;
  ItnTabFunc then = get_errand (self).then;

  if (!self->closed && then != NULL)
    then (self);
}

/* Not at once, as the dialog that leads here still needs its parent window. Nor when idle,
 * which a busy run can put off. */
static void
go_on (ItnTab *self, ItnTabFunc then)
{
  set_errand (self, itn_tab_get_file (self), then);
  g_timeout_add_once (0, on_dialog_gone, g_object_ref (self));
}

/* A linked itinerary that is saved elsewhere takes its links along, or they would miss its edits.
 */
static void
relink (GPtrArray *documents, const char *from, const char *to)
{
  for (guint i = 0; i < documents->len && !g_str_equal (from, to); i++)
    itn_edit_relink (documents->pdata[i], from, to);
}

static void
save_to (ItnTab *self, ItnOpenFile *file, const char *path, ItnTabFunc then)
{
  g_autoptr (GPtrArray) documents = itn_session_dup_documents (itn_page_get_session (self->page));
  g_autofree char *before = g_strdup (itn_open_file_get_source (file));
  g_autoptr (ItnOpenFile) saved = g_object_ref (file);
  g_autoptr (GError) error = NULL;

  if (!itn_open_file_save (saved, path, &error))
    {
      itn_toast (GTK_WIDGET (self), error->message);
      return;
    }
  if (saved == itn_tab_get_file (self))
    itn_recent_add (itn_open_file_get_source (saved));
  else
    relink (documents, before, itn_open_file_get_source (saved));
  /* A run that starts straight after the save must use what was saved. */
  itn_tab_look_at_disk (self);
  save_rest (self, then);
}

/* A bare name gets the extension, unless that would replace a file of which nobody was warned. */
static void
on_file_chosen (GtkWidget *tab, const char *path, gpointer data)
{
  Errand errand = get_errand (ITN_TAB (tab));
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *extended = g_strconcat (path, ".itn", NULL);
  gboolean extends = strchr (name, '.') == NULL && !g_file_test (path, G_FILE_TEST_EXISTS) &&
                     !g_file_test (extended, G_FILE_TEST_EXISTS);

  save_to (ITN_TAB (tab), errand.file, extends ? extended : path, errand.then);
}

static gboolean
is_shipped (ItnOpenFile *file)
{
  const char *source = itn_open_file_get_source (file);

  return source != NULL && itn_library_is_shipped (source);
}

static void
ask_where (ItnTab *self, ItnOpenFile *file, ItnTabFunc then)
{
  g_autofree char *title = itn_open_file_dup_title (file);
  g_autofree char *name =
      g_strconcat (title, itn_open_file_get_source (file) ? NULL : ".itn", NULL);
  ItnFileRequest request = {
    .title = file == itn_tab_get_file (self) ? _ ("Save Itinerary") : _ ("Save Linked Itinerary"),
    .saves = TRUE,
    .extension = "itn",
    .folder = is_shipped (file) ? g_get_home_dir ()
                                : itn_itinerary_get_folder (itn_open_file_get_itinerary (file)),
    .name = name,
  };

  set_errand (self, file, then);
  itn_choose_file (GTK_WIDGET (self), &request, on_file_chosen, NULL);
}

static void
on_answer (ItnTab *self, const char *answer)
{
  Errand errand = get_errand (self);

  if (g_str_equal (answer, "save"))
    save_rest (self, errand.then);
  else if (g_str_equal (answer, "discard"))
    go_on (self, errand.then);
  else if (g_str_equal (answer, "save-as"))
    ask_where (self, errand.file, errand.then);
  else if (g_str_equal (answer, "replace"))
    save_to (self, errand.file, itn_open_file_get_source (errand.file), errand.then);
}

/* `loss` and `rescue` are each the name and the label of an answer. `rescue` may hold NULLs. */
static void
ask (ItnTab *self,
     const char *heading,
     const char *body,
     const char *const loss[2],
     const char *const rescue[2])
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (
      adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))), heading, body));

  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), loss[0], loss[1], rescue[0],
                                    rescue[1], NULL);
  adw_message_dialog_set_response_appearance (dialog, loss[0], ADW_RESPONSE_DESTRUCTIVE);
  if (rescue[0] != NULL)
    adw_message_dialog_set_response_appearance (dialog, rescue[0], ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, rescue[0] != NULL ? rescue[0] : "cancel");
  adw_message_dialog_set_close_response (dialog, "cancel");
  itn_follow (dialog, "response", on_answer, self);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
ask_to_replace (ItnTab *self, ItnOpenFile *file, ItnTabFunc then)
{
  g_autofree char *title = itn_open_file_dup_title (file);
  g_autofree char *body = g_strdup_printf (
      _ ("“%s” has changed on disk since it was opened here. Replacing it loses that change."),
      title);

  set_errand (self, file, then);
  ask (self, _ ("Replace the File?"), body, (const char *[]){ "replace", _ ("_Replace") },
       (const char *[]){ "save-as", _ ("Save _As…") });
}

static void
save_file (ItnTab *self, ItnOpenFile *file, ItnTabFunc then)
{
  g_autofree char *path = g_strdup (itn_itinerary_get_path (itn_open_file_get_itinerary (file)));

  itn_open_file_look_at_disk (file);
  if (path == NULL || is_shipped (file))
    ask_where (self, file, then);
  else if (itn_open_file_get_disk_state (file) == ITN_DISK_CHANGED)
    ask_to_replace (self, file, then);
  else
    save_to (self, file, path, then);
}

/* From the inside out, as saving a linked document can change those around it. */
static void
save_rest (ItnTab *self, ItnTabFunc then)
{
  for (guint i = self->files->len; i-- > 0;)
    if (itn_open_file_is_unsaved (self->files->pdata[i]))
      {
        save_file (self, self->files->pdata[i], then);
        return;
      }
  if (then != NULL)
    go_on (self, then);
}

void
itn_tab_save (ItnTab *self)
{
  itn_tab_look_at_disk (self);
  if (itn_tab_is_unsaved (self))
    save_rest (self, NULL);
  else if (itn_itinerary_get_path (itn_open_file_get_itinerary (itn_tab_get_file (self))) == NULL)
    itn_tab_save_as (self);
}

void
itn_tab_save_as (ItnTab *self)
{
  ask_where (self, itn_tab_get_file (self), NULL);
}

void
itn_tab_save_copy (ItnTab *self)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *path = itn_open_file_save_copy (itn_tab_get_file (self), &error);
  g_autofree char *name = path != NULL ? g_filename_display_basename (path) : NULL;
  g_autofree char *news =
      path != NULL ? g_strdup_printf (_ ("Saved “%s” to My Itineraries"), name) : NULL;

  itn_toast (GTK_WIDGET (self), path != NULL ? news : error->message);
}

static char *
describe_loss (ItnTab *self)
{
  g_autofree char *own = itn_open_file_dup_title (itn_tab_get_file (self));
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->files->len; i++)
    if (itn_open_file_is_unsaved (self->files->pdata[i]))
      {
        g_autofree char *title = itn_open_file_dup_title (self->files->pdata[i]);

        g_string_append_printf (text, _ ("“%s” has changes that are not saved."), title);
        g_string_append_c (text, '\n');
      }
  if (itn_tab_is_running (self) && text->len > 0)
    g_string_append (text, _ ("Closing also aborts its run."));
  else if (itn_tab_is_running (self))
    g_string_append_printf (text, _ ("“%s” is still running."), own);
  return g_strchomp (g_string_free (text, FALSE));
}

void
itn_tab_ask_to_close (ItnTab *self, ItnTabFunc then)
{
  g_autofree char *loss = describe_loss (self);

  set_errand (self, itn_tab_get_file (self), then);
  if (itn_tab_is_unsaved (self))
    ask (self, _ ("Save Changes?"), loss, (const char *[]){ "discard", _ ("_Discard") },
         (const char *[]){ "save", _ ("_Save") });
  else
    ask (self, _ ("Abort the Run?"), loss, (const char *[]){ "discard", _ ("_Abort and Close") },
         (const char *[]){ NULL, NULL });
}
