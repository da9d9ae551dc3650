#include "workbench/monitor/keep-button.h"

#include "workbench/library.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>
#include <itinera/base/error.h>
#include <itinera/module/stored.h>

struct _ItnKeepButton
{
  AdwBin parent_instance;

  ItnValue *value;

  GtkMenuButton *button;
  GtkEditable *name;
  GtkLabel *warning;
  GtkButton *confirm;
};

G_DEFINE_FINAL_TYPE (ItnKeepButton, itn_keep_button, ADW_TYPE_BIN)

typedef struct
{
  ItnValue *value;
  char *path;
} Saving;

static gboolean
is_model (ItnValue *value)
{
  return itn_port_type_is_a (itn_value_get_type (value), &itn_model_type);
}

/* NULL if the name cannot be that of a file on the shelf. */
static char *
dup_path (ItnKeepButton *self)
{
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (self->name)));
  g_autofree char *folder = NULL;

  if (self->value == NULL || *name == '\0' || *name == '.' || strchr (name, '/') != NULL)
    return NULL;
  folder =
      itn_library_dup_folder (is_model (self->value) ? ITN_SHELF_MODELS : ITN_SHELF_VIEWS, FALSE);
  return g_strconcat (folder, "/", name, is_model (self->value) ? ".itnmodel" : ".itnview", NULL);
}

static void
on_name_changed (ItnKeepButton *self)
{
  g_autofree char *path = dup_path (self);
  gboolean taken = path != NULL && g_file_test (path, G_FILE_TEST_EXISTS);
  gboolean typed = *gtk_editable_get_text (self->name) != '\0';

  gtk_label_set_text (self->warning, taken ? _ ("This name is taken.")
                                           : _ ("A name cannot hold “/” or start with a dot."));
  gtk_widget_set_visible (GTK_WIDGET (self->warning), taken || (path == NULL && typed));
  gtk_button_set_label (self->confirm, taken ? _ ("Replace") : _ ("Save"));
  itn_widget_set_style (GTK_WIDGET (self->confirm), "destructive-action", taken);
  itn_widget_set_style (GTK_WIDGET (self->confirm), "suggested-action", !taken);
  gtk_widget_set_sensitive (GTK_WIDGET (self->confirm), path != NULL);
}

static void
saving_free (gpointer data)
{
  itn_value_unref (((Saving *) data)->value);
  g_free (((Saving *) data)->path);
  g_free (data);
}

static void
save_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Saving *saving = data;
  g_autofree char *folder = g_path_get_dirname (saving->path);
  GError *error = NULL;

  if (g_mkdir_with_parents (folder, 0700) != 0)
    itn_fail_errno (&error, _ ("Cannot make the folder %s"), folder);
  else
    itn_value_save (saving->value, saving->path, &error);
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

static void
on_saved (GObject *self, GAsyncResult *result, gpointer application)
{
  const Saving *saving = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  if (gtk_widget_get_root (GTK_WIDGET (self)) != NULL)
    itn_toast (GTK_WIDGET (self), error != NULL ? error->message
                                  : is_model (saving->value)
                                      ? _ ("Saved in the Models tab.")
                                      : _ ("Saved in the Visualizations tab."));
  g_application_release (application);
}

static void
on_confirmed (ItnKeepButton *self)
{
  Saving saving = { .path = dup_path (self) };
  g_autoptr (GTask) task = NULL;

  if (saving.path == NULL)
    return;
  saving.value = itn_value_ref (self->value);
  gtk_menu_button_popdown (self->button);

  /* A large table takes a while, and quitting meanwhile must not lose it. */
  g_application_hold (g_application_get_default ());
  task = g_task_new (self, NULL, on_saved, g_application_get_default ());
  g_task_set_task_data (task, g_memdup2 (&saving, sizeof saving), saving_free);
  g_task_run_in_thread (task, save_in_thread);
}

/* Replacing takes a press on the button that says so. */
static void
on_name_entered (ItnKeepButton *self)
{
  if (gtk_widget_get_visible (GTK_WIDGET (self->warning)))
    gtk_widget_grab_focus (GTK_WIDGET (self->confirm));
  else
    on_confirmed (self);
}

void
itn_keep_button_set_value (ItnKeepButton *self, ItnValue *value, const char *name)
{
  const ItnPortType *type = value != NULL ? itn_value_get_type (value) : NULL;
  g_autofree char *suggestion = NULL;

  g_clear_pointer (&self->value, itn_value_unref);
  if (type == &itn_table_type || type == &itn_text_type || (value != NULL && is_model (value)))
    self->value = itn_value_ref (value);
  gtk_widget_set_visible (GTK_WIDGET (self), self->value != NULL);
  if (self->value == NULL)
    return;

  gtk_menu_button_set_label (self->button, is_model (value) ? _ ("Save to Models")
                                                            : _ ("Save to Visualizations"));
  suggestion = g_strdelimit (g_strdup (name), "/", ' ');
  gtk_editable_set_text (self->name, suggestion);
}

static void
itn_keep_button_finalize (GObject *object)
{
  g_clear_pointer (&ITN_KEEP_BUTTON (object)->value, itn_value_unref);
  G_OBJECT_CLASS (itn_keep_button_parent_class)->finalize (object);
}

static void
itn_keep_button_class_init (ItnKeepButtonClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = itn_keep_button_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, ITN_RESOURCES "/keep-button.ui");
  gtk_widget_class_bind_template_child (widget_class, ItnKeepButton, button);
  gtk_widget_class_bind_template_child (widget_class, ItnKeepButton, name);
  gtk_widget_class_bind_template_child (widget_class, ItnKeepButton, warning);
  gtk_widget_class_bind_template_child (widget_class, ItnKeepButton, confirm);
  gtk_widget_class_bind_template_callback (widget_class, on_name_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_name_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_confirmed);
}

static void
itn_keep_button_init (ItnKeepButton *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
