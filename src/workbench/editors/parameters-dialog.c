/* An itinerary's name, description and parameters. */
#include "workbench/editors/dialogs.h"

#include "itinerary/edits.h"
#include "workbench/editors/editor-dialog.h"
#include "workbench/editors/parameter-row.h"
#include "workbench/editors/property-form.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>
#include <itinera/base/error.h>

G_DECLARE_FINAL_TYPE (
    ItnParametersDialog, itn_parameters_dialog, ITN, PARAMETERS_DIALOG, ItnEditorDialog)

struct _ItnParametersDialog
{
  ItnEditorDialog parent_instance;

  ItnItinerary *itinerary; /* the scope holds it */
  GPtrArray *removed;      /* names */
  GtkEditable *name, *description;
  GtkWidget *rows, *add;
};

G_DEFINE_FINAL_TYPE (ItnParametersDialog, itn_parameters_dialog, ITN_TYPE_EDITOR_DIALOG)

/* One that was added and left empty does not count. */
static GPtrArray *
list_rows (ItnParametersDialog *self)
{
  GPtrArray *rows = g_ptr_array_new ();

  for (GtkWidget *child = gtk_widget_get_first_child (self->rows); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      ItnParameterRow *row = ITN_PARAMETER_ROW (child);

      if (row->old_name != NULL || gtk_entry_get_text_length (GTK_ENTRY (row->name)) > 0 ||
          gtk_entry_get_text_length (GTK_ENTRY (row->preset)) > 0)
        g_ptr_array_add (rows, row);
    }
  return rows;
}

static gboolean
is_new_name (ItnParameterRow *row)
{
  g_autofree char *name = itn_parameter_row_dup_name (row);

  return g_strcmp0 (name, row->old_name) != 0;
}

static gboolean
check_names (GPtrArray *rows)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < rows->len; i++)
    if (!is_new_name (rows->pdata[i]))
      g_hash_table_add (seen, itn_parameter_row_dup_name (rows->pdata[i]));
  for (guint i = 0; i < rows->len; i++)
    {
      g_autofree char *name = itn_parameter_row_dup_name (rows->pdata[i]);
      g_autoptr (GError) error = NULL;

      if (is_new_name (rows->pdata[i]) && itn_editor_check_parameter_name (name, &error) &&
          !g_hash_table_add (seen, g_strdup (name)))
        itn_fail (&error, ITN_ERROR_PROPERTY,
                  _ ("There is a parameter \"%s\" already. Choose another name."), name);
      if (error != NULL)
        {
          itn_parameter_row_refuse (rows->pdata[i], error);
          return FALSE;
        }
    }
  return TRUE;
}

/* Each goes by way of a name that nothing has, so that two can swap theirs. */
static gboolean
rename_all (ItnParametersDialog *self,
            GPtrArray *rows,
            const char *stem,
            gboolean arrives,
            gboolean *edited)
{
  for (guint i = 0; i < rows->len; i++)
    {
      ItnParameterRow *row = rows->pdata[i];
      g_autofree char *name = itn_parameter_row_dup_name (row);
      g_autofree char *passing = g_strdup_printf ("%s-%u", stem, i);
      g_autoptr (GError) error = NULL;

      if (row->old_name == NULL || !is_new_name (row))
        continue;
      if (!itn_edit_rename_parameter (self->itinerary, arrives ? passing : row->old_name,
                                      arrives ? name : passing, &error))
        {
          g_autoptr (GString) message = g_string_new (error->message);

          g_string_replace (message, passing, row->old_name, 0);
          itn_parameter_row_refuse (row, &(GError){ .message = message->str });
          return FALSE;
        }
      *edited = TRUE;
    }
  return TRUE;
}

/* A default that was not touched keeps what renaming has made of it. */
static void
set_texts (ItnParametersDialog *self, GPtrArray *rows)
{
  for (guint i = 0; i < rows->len; i++)
    {
      ItnParameterRow *row = rows->pdata[i];
      g_autofree char *name = itn_parameter_row_dup_name (row);
      const char *preset = gtk_editable_get_text (GTK_EDITABLE (row->preset));

      if (row->old_name == NULL || !g_str_equal (preset, row->old_preset))
        itn_edit_set_parameter (self->itinerary, name, preset);
    }
  itn_edit_set_name (self->itinerary, gtk_editable_get_text (self->name));
  itn_edit_set_description (self->itinerary, gtk_editable_get_text (self->description));
}

static gboolean
apply (ItnEditorDialog *dialog)
{
  ItnParametersDialog *self = ITN_PARAMETERS_DIALOG (dialog);
  g_autoptr (GPtrArray) rows = list_rows (self);
  g_autofree char *stem = g_uuid_string_random ();
  gboolean edited = self->removed->len > 0;
  gboolean done;

  if (!check_names (rows))
    return FALSE;
  itn_edit_begin_group (self->itinerary);
  for (guint i = 0; i < self->removed->len; i++)
    itn_edit_set_parameter (self->itinerary, self->removed->pdata[i], NULL);
  done =
      rename_all (self, rows, stem, FALSE, &edited) && rename_all (self, rows, stem, TRUE, &edited);
  if (done)
    set_texts (self, rows);
  itn_edit_end_group (self->itinerary);
  if (!done && edited)
    itn_edit_undo (self->itinerary);
  return done;
}

static void
remove_row (ItnParameterRow *row)
{
  ItnParametersDialog *self = ITN_PARAMETERS_DIALOG (gtk_widget_get_root (GTK_WIDGET (row)));

  if (row->old_name != NULL)
    g_ptr_array_add (self->removed, g_strdup (row->old_name));
  gtk_widget_grab_focus (self->add);
  gtk_box_remove (GTK_BOX (self->rows), GTK_WIDGET (row));
  gtk_widget_set_visible (self->rows, gtk_widget_get_first_child (self->rows) != NULL);
}

static void
ask_to_remove (ItnParameterRow *row)
{
  AdwMessageDialog *question;

  if (row->users == NULL)
    {
      remove_row (row);
      return;
    }
  question = ADW_MESSAGE_DIALOG (adw_message_dialog_new (
      GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (row))), _ ("Remove a Parameter in Use?"), NULL));
  adw_message_dialog_format_body (
      question,
      _ ("“%s” is used by %s. Without it, the itinerary cannot run until that is changed."),
      row->old_name, row->users);
  adw_message_dialog_add_responses (question, "close", _ ("_Keep"), "remove", _ ("_Remove"), NULL);
  adw_message_dialog_set_response_appearance (question, "remove", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response (question, "close");
  itn_follow (question, "response::remove", remove_row, row);
  gtk_window_present (GTK_WINDOW (question));
}

static ItnParameterRow *
add_row (ItnParametersDialog *self, const char *name, const char *preset)
{
  ItnParameterRow *row = itn_parameter_row_new (self->itinerary, name, preset);

  itn_follow (row->remove, "clicked", ask_to_remove, row);
  gtk_box_append (GTK_BOX (self->rows), GTK_WIDGET (row));
  gtk_widget_show (self->rows);
  return row;
}

static void
on_add (ItnParametersDialog *self)
{
  gtk_widget_grab_focus (add_row (self, NULL, "")->name);
}

static GtkEditable *
add_entry (GtkBox *content, const char *title, const char *text, const char *hint)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "text", text, "placeholder-text", hint,
                                   "activates-default", TRUE, NULL);

  gtk_widget_add_css_class (entry, "no-parameter");
  itn_widget_set_name (entry, title);
  gtk_box_append (itn_form_row_append (content, title, NULL), entry);
  return GTK_EDITABLE (entry);
}

static void
add_parameters (ItnParametersDialog *self, GtkBox *box)
{
  GtkWidget *help = itn_label_new_wrapped (
      _ ("A parameter is a value that properties share as ${name}. A run can give it another with "
         "--set name=value, and so can a module that nests this itinerary."),
      "field-help");

  gtk_box_set_spacing (box, 10);
  self->rows = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 10,
                             "visible", FALSE, NULL);
  self->add = g_object_new (GTK_TYPE_BUTTON, "child", itn_add_content_new (), "halign",
                            GTK_ALIGN_START, NULL);
  gtk_widget_add_css_class (self->add, "quiet");
  itn_widget_set_name (self->add, _ ("Add a parameter"));
  itn_follow (self->add, "clicked", on_add, self);
  gtk_box_append (box, self->rows);
  gtk_box_append (box, self->add);
  gtk_box_append (box, help);
  for (const char *const *pair = itn_itinerary_get_parameters (self->itinerary); *pair != NULL;
       pair += 2)
    add_row (self, pair[0], pair[1]);
}

static void
itn_parameters_dialog_finalize (GObject *object)
{
  g_ptr_array_unref (ITN_PARAMETERS_DIALOG (object)->removed);
  G_OBJECT_CLASS (itn_parameters_dialog_parent_class)->finalize (object);
}

static void
itn_parameters_dialog_class_init (ItnParametersDialogClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = itn_parameters_dialog_finalize;
  ITN_EDITOR_DIALOG_CLASS (klass)->apply = apply;
}

static void
itn_parameters_dialog_init (ItnParametersDialog *self)
{
  self->removed = g_ptr_array_new_with_free_func (g_free);
}

void
itn_parameters_dialog_open (GtkWidget *parent, ItnSession *session)
{
  ItnEditorDialog *dialog =
      itn_editor_dialog_new (itn_parameters_dialog_get_type (), parent, session, _ ("Parameters"));
  ItnParametersDialog *self = ITN_PARAMETERS_DIALOG (dialog);
  GtkBox *content, *parameters;

  if (dialog == NULL)
    return;
  content = itn_editor_dialog_get_content (dialog);
  self->itinerary = itn_editor_scope_get_itinerary (itn_editor_dialog_get_scope (dialog));
  self->name = add_entry (content, _ ("Name"), itn_itinerary_get_name (self->itinerary),
                          _ ("What this itinerary is called"));
  self->description =
      add_entry (content, _ ("Description"), itn_itinerary_get_description (self->itinerary),
                 _ ("A sentence that says what it does"));
  gtk_box_append (content, gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
  parameters = itn_form_row_append (content, _ ("Parameters"), NULL);
  add_parameters (self, parameters);
  itn_editor_dialog_present (dialog, GTK_WIDGET (parameters));
}
