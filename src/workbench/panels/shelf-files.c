#include "workbench/panels/shelf-files.h"

#include "workbench/viewers/viewer.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>
#include <itinera/module/stored.h>

static void
load_in_thread (GTask *task, gpointer source, gpointer path, GCancellable *cancellable)
{
  GError *error = NULL;
  ItnValue *value = itn_value_load (path, &error);

  if (value != NULL)
    g_task_return_pointer (task, value, (GDestroyNotify) itn_value_unref);
  else
    g_task_return_error (task, error);
}

static void
on_loaded (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GtkBuilder) parts = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (ItnValue) value = g_task_propagate_pointer (G_TASK (result), &error);
  AdwBin *holder = ADW_BIN (gtk_builder_get_object (parts, "holder"));
  g_autofree char *summary = NULL;

  if (!gtk_widget_get_realized (GTK_WIDGET (holder)))
    return;
  if (value == NULL)
    {
      GtkWidget *page =
          itn_empty_state_new ("dialog-error-symbolic", _ ("Cannot Show This File"), NULL);
      GtkWidget *label = itn_label_new_wrapped (error->message, NULL);

      gtk_widget_set_halign (label, GTK_ALIGN_CENTER);
      adw_status_page_set_child (ADW_STATUS_PAGE (page), label);
      adw_bin_set_child (holder, page);
      return;
    }
  summary = itn_viewer_summarise (value);
  g_object_set (gtk_builder_get_object (parts, "title"), "subtitle", summary, NULL);
  adw_bin_set_child (holder, itn_viewer_new (value));
  gtk_widget_child_focus (GTK_WIDGET (holder), GTK_DIR_TAB_FORWARD);
}

void
itn_shelf_file_show (GtkWidget *owner, const char *path, const char *title)
{
  GtkBuilder *parts = gtk_builder_new_from_resource (ITN_RESOURCES "/stored-window.ui");
  GObject *window = gtk_builder_get_object (parts, "window");
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_loaded, parts);

  g_object_set (window, "title", title, "transient-for", gtk_widget_get_root (owner), NULL);
  gtk_window_present (GTK_WINDOW (window));
  g_task_set_task_data (task, g_strdup (path), g_free);
  g_task_run_in_thread (task, load_in_thread);
}

typedef struct
{
  GtkWidget *owner; /* outlasts the dialog, which is modal and goes with its window */
  char *path;
  AdwMessageDialog *dialog;
  GtkEditable *entry;
  GtkLabel *fault;
} Renaming;

static void
free_renaming (gpointer data)
{
  g_free (((Renaming *) data)->path);
  g_free (data);
}

/* The file that the typed name stands for; or NULL, and why unless nothing is typed. */
static GFile *
find_target (Renaming *self, const char **fault)
{
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (self->entry)));
  g_autofree char *folder = g_path_get_dirname (self->path);
  const char *extension = strrchr (self->path, '.');
  g_autofree char *path =
      g_strconcat (folder, "/", name, g_str_has_suffix (name, extension) ? "" : extension, NULL);

  *fault = NULL;
  if (strchr (name, '/') != NULL)
    *fault = _ ("A name cannot hold “/”.");
  else if (*name == '.')
    *fault = _ ("A name that starts with a dot would hide the file.");
  else if (!g_str_equal (path, self->path) && g_file_test (path, G_FILE_TEST_EXISTS))
    *fault = _ ("Another file has this name.");
  return *fault == NULL && *name != '\0' ? g_file_new_for_path (path) : NULL;
}

static void
on_name_changed (Renaming *self)
{
  const char *fault;
  g_autoptr (GFile) target = find_target (self, &fault);

  gtk_label_set_text (self->fault, fault != NULL ? fault : "");
  itn_widget_set_description (GTK_WIDGET (self->entry), fault != NULL ? fault : "");
  itn_widget_set_style (GTK_WIDGET (self->entry), "error", fault != NULL);
  adw_message_dialog_set_response_enabled (self->dialog, "rename", target != NULL);
}

static void
on_rename (Renaming *self)
{
  const char *fault;
  g_autoptr (GFile) target = find_target (self, &fault);
  g_autoptr (GFile) file = g_file_new_for_path (self->path);
  g_autoptr (GError) error = NULL;

  if (fault != NULL)
    itn_toast (self->owner, fault);
  else if (target != NULL && !g_file_equal (file, target) &&
           !g_file_move (file, target, G_FILE_COPY_NOFOLLOW_SYMLINKS, NULL, NULL, NULL, &error))
    itn_toast (self->owner, error->message);
}

void
itn_shelf_file_rename (GtkWidget *owner, const char *path, const char *title)
{
  Renaming *self = g_new (Renaming, 1);
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 6));

  *self = (Renaming){
    .owner = owner,
    .path = g_strdup (path),
    .dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (
        GTK_WINDOW (gtk_widget_get_root (owner)), _ ("Rename File"),
        _ ("Itineraries that use this file will have to be pointed at its new name."))),
    .entry = g_object_new (GTK_TYPE_ENTRY, "text", title, "activates-default", TRUE, NULL),
    .fault = GTK_LABEL (itn_label_new_wrapped ("", "field-fault")),
  };
  g_object_set_data_full (G_OBJECT (self->dialog), "renaming", self, free_renaming);
  itn_widget_set_name (GTK_WIDGET (self->entry), _ ("New name"));
  gtk_box_append (box, GTK_WIDGET (self->entry));
  gtk_box_append (box, GTK_WIDGET (self->fault));
  adw_message_dialog_add_responses (self->dialog, "cancel", _ ("_Cancel"), "rename", _ ("_Rename"),
                                    NULL);
  adw_message_dialog_set_response_appearance (self->dialog, "rename", ADW_RESPONSE_SUGGESTED);
  g_object_set (self->dialog, "extra-child", box, "default-response", "rename", "close-response",
                "cancel", "title", _ ("Rename File"), NULL);
  g_signal_connect_swapped (self->entry, "changed", G_CALLBACK (on_name_changed), self);
  g_signal_connect_swapped (self->dialog, "response::rename", G_CALLBACK (on_rename), self);
  gtk_window_present (GTK_WINDOW (self->dialog));
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
}

void
itn_shelf_file_trash (GtkWidget *owner, const char *path, const char *title)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;
  g_autofree char *done = g_strdup_printf (_ ("“%s” was moved to the trash."), title);

  itn_toast (owner, g_file_trash (file, NULL, &error) ? done : error->message);
}

void
itn_shelf_folder_open (GtkWidget *owner, const char *path)
{
  g_autoptr (GFile) folder = g_file_new_for_path (path);
  g_autoptr (GdkAppLaunchContext) context =
      gdk_display_get_app_launch_context (gtk_widget_get_display (owner));
  g_autofree char *uri = g_file_get_uri (folder);
  g_autofree char *message = NULL;
  g_autoptr (GError) error = NULL;

  if ((g_file_test (path, G_FILE_TEST_IS_DIR) ||
       g_file_make_directory_with_parents (folder, NULL, &error)) &&
      g_app_info_launch_default_for_uri (uri, G_APP_LAUNCH_CONTEXT (context), &error))
    return;
  message = g_strdup_printf (_ ("Cannot open the folder %s: %s"), path, error->message);
  itn_toast (owner, message);
}
