#include "workbench/editors/dialogs.h"

#include "itinerary/edits.h"
#include "workbench/editors/editor-dialog.h"
#include "workbench/editors/property-form.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE (ItnPropertyDialog, itn_property_dialog, ITN, PROPERTY_DIALOG, ItnEditorDialog)

struct _ItnPropertyDialog
{
  ItnEditorDialog parent_instance;

  ItnNode *node;
  ItnPropertyDraft *draft; /* NULL for a placeholder */
  GtkWidget *label, *label_fault;
};

G_DEFINE_FINAL_TYPE (ItnPropertyDialog, itn_property_dialog, ITN_TYPE_EDITOR_DIALOG)

static void
set_label_fault (ItnPropertyDialog *self, const GError *error)
{
  itn_form_show_fault (self->label_fault, error != NULL ? error->message : NULL);
  itn_widget_set_style (self->label, "error", error != NULL);
}

static void
on_label_changed (ItnPropertyDialog *self)
{
  set_label_fault (self, NULL);
}

static gboolean
apply (ItnEditorDialog *dialog)
{
  ItnPropertyDialog *self = ITN_PROPERTY_DIALOG (dialog);
  ItnItinerary *itinerary = itn_editor_scope_get_itinerary (itn_editor_dialog_get_scope (dialog));
  const char *label = gtk_editable_get_text (GTK_EDITABLE (self->label));
  g_autoptr (GError) error = NULL;

  itn_edit_begin_group (itinerary);
  if (itn_edit_set_label (itinerary, self->node, label, &error) && self->draft != NULL)
    itn_property_draft_apply (self->draft);
  itn_edit_end_group (itinerary);

  set_label_fault (self, error);
  if (error != NULL)
    gtk_widget_grab_focus (self->label);
  return error == NULL;
}

static void
add_label_row (ItnPropertyDialog *self, GtkBox *content)
{
  GtkBox *row = itn_form_row_append (content, _ ("Label"), NULL);

  self->label = g_object_new (GTK_TYPE_ENTRY, "text", itn_node_get_label (self->node),
                              "activates-default", TRUE, NULL);
  self->label_fault = itn_label_new_wrapped (NULL, "field-fault");
  gtk_widget_add_css_class (self->label, "no-parameter");
  itn_widget_set_name (self->label, _ ("Label"));
  itn_follow (self->label, "changed", on_label_changed, self);
  gtk_box_append (row, self->label);
  gtk_box_append (row, self->label_fault);
  set_label_fault (self, NULL);
}

static void
add_help (GtkBox *content, const char *help)
{
  GtkWidget *text = itn_label_new_wrapped (help, "module-help");
  GtkWidget *expander =
      g_object_new (GTK_TYPE_EXPANDER, "label", _ ("About this module"), "child", text, NULL);

  itn_widget_set_name (expander, _ ("About this module"));
  gtk_box_append (content, expander);
}

static void
itn_property_dialog_finalize (GObject *object)
{
  g_clear_object (&ITN_PROPERTY_DIALOG (object)->draft);
  g_object_unref (ITN_PROPERTY_DIALOG (object)->node);
  G_OBJECT_CLASS (itn_property_dialog_parent_class)->finalize (object);
}

static void
itn_property_dialog_class_init (ItnPropertyDialogClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = itn_property_dialog_finalize;
  ITN_EDITOR_DIALOG_CLASS (klass)->apply = apply;
}

static void
itn_property_dialog_init (ItnPropertyDialog *self)
{
}

void
itn_property_dialog_open (GtkWidget *parent, ItnSession *session, ItnNode *node)
{
  ItnEditorDialog *dialog =
      itn_editor_dialog_new (itn_property_dialog_get_type (), parent, session, _ ("Properties"));
  ItnPropertyDialog *self = ITN_PROPERTY_DIALOG (dialog);
  const ItnModuleType *type = itn_node_get_module_type (node);
  GtkWidget *form = NULL;
  GtkBox *content;

  if (dialog == NULL)
    return;
  content = itn_editor_dialog_get_content (dialog);
  self->node = g_object_ref (node);
  itn_editor_dialog_add_heading (
      dialog, type, type != NULL ? _ (type->title) : itn_node_get_type_name (node),
      type != NULL ? _ (type->summary)
                   : _ ("No module of this type is installed. It is kept in the file as it is."));
  add_label_row (self, content);
  if (type != NULL)
    {
      self->draft = itn_property_draft_new (itn_editor_dialog_get_scope (dialog), node);
      form = itn_property_form_new (self->draft);
      gtk_box_append (content, form);
      itn_editor_dialog_watch (dialog, self->draft);
    }
  if (type != NULL && type->help != NULL)
    add_help (content, _ (type->help));
  itn_editor_dialog_present (dialog, form);
}
