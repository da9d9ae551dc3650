#include "workbench/widgets/file-chooser.h"

#include <glib/gi18n.h>

typedef struct
{
  GtkWidget *owner;
  ItnFileChosenFunc func;
  gpointer data;
} Question;

static void
on_response (GtkNativeDialog *dialog, int response, Question *question)
{
  g_autoptr (GFile) file = response == GTK_RESPONSE_ACCEPT
                               ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (dialog))
                               : NULL;
  const char *path = file != NULL ? g_file_peek_path (file) : NULL;

  if (path != NULL && gtk_widget_get_root (question->owner) != NULL)
    question->func (question->owner, path, question->data);
  g_object_unref (question->owner);
  g_free (question);
  g_object_unref (dialog);
}

static void
add_filters (GtkFileChooser *chooser, const char *extension, const char *also)
{
  g_autoptr (GtkFileFilter) matching = gtk_file_filter_new ();
  g_autoptr (GtkFileFilter) all = gtk_file_filter_new ();
  g_autofree char *joined = g_strjoin (" ", extension, also, NULL);
  g_auto (GStrv) suffixes = g_strsplit (joined, " ", -1);
  g_autofree char *listed = g_strjoinv (", .", suffixes);
  g_autofree char *name = g_strdup_printf (_ ("Files ending in .%s"), listed);

  gtk_file_filter_set_name (matching, name);
  for (guint i = 0; suffixes[i] != NULL; i++)
    gtk_file_filter_add_suffix (matching, suffixes[i]);
  gtk_file_chooser_add_filter (chooser, matching);
  gtk_file_filter_set_name (all, _ ("All files"));
  gtk_file_filter_add_pattern (all, "*");
  gtk_file_chooser_add_filter (chooser, all);
}

void
itn_choose_file (GtkWidget *owner,
                 const ItnFileRequest *request,
                 ItnFileChosenFunc func,
                 gpointer data)
{
  GtkFileChooserNative *dialog = gtk_file_chooser_native_new (
      request->title, GTK_WINDOW (gtk_widget_get_root (owner)),
      request->saves ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (dialog);
  Question question = { g_object_ref (owner), func, data };

  if (request->extension != NULL)
    add_filters (chooser, request->extension, request->also);
  if (request->folder != NULL)
    {
      g_autoptr (GFile) folder = g_file_new_for_path (request->folder);

      gtk_file_chooser_set_current_folder (chooser, folder, NULL);
    }
  if (request->saves && request->name != NULL)
    gtk_file_chooser_set_current_name (chooser, request->name);
  g_signal_connect (dialog, "response", G_CALLBACK (on_response),
                    g_memdup2 (&question, sizeof question));
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}
