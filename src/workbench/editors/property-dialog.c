#include "workbench/editors/property-dialog.h"

#include "itinerary/edits.h"
#include "workbench/editors/property-form.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE (ItnPropertyDialog, itn_property_dialog, ITN, PROPERTY_DIALOG, AdwWindow)

struct _ItnPropertyDialog
{
  AdwWindow parent_instance;

  ItnItinerary *itinerary;
  ItnNode *node;
  ItnPropertyForm *form; /* NULL for a placeholder */
  GtkWidget *label, *label_fault;

  GtkScrolledWindow *scroller;
  GtkBox *heading, *content;
};

G_DEFINE_FINAL_TYPE (ItnPropertyDialog, itn_property_dialog, ADW_TYPE_WINDOW)

static void
set_label_fault (ItnPropertyDialog *self, const GError *error)
{
  gtk_label_set_text (GTK_LABEL (self->label_fault), error != NULL ? error->message : "");
  gtk_widget_set_visible (self->label_fault, error != NULL);
  itn_widget_set_style (self->label, "error", error != NULL);
}

static void
on_label_changed (ItnPropertyDialog *self)
{
  set_label_fault (self, NULL);
}

static void
apply (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ItnPropertyDialog *self = ITN_PROPERTY_DIALOG (widget);
  g_autoptr (GError) error = NULL;

  itn_edit_begin_group (self->itinerary);
  if (itn_edit_set_label (self->itinerary, self->node,
                          gtk_editable_get_text (GTK_EDITABLE (self->label)), &error) &&
      self->form != NULL)
    itn_property_form_apply (self->form);
  itn_edit_end_group (self->itinerary);

  set_label_fault (self, error);
  if (error != NULL)
    gtk_widget_grab_focus (self->label);
  else
    gtk_window_close (GTK_WINDOW (self));
}

static void
add_heading (ItnPropertyDialog *self, const ItnModuleType *type)
{
  GtkWidget *texts = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                   GTK_ALIGN_CENTER, "spacing", 2, NULL);
  const char *unknown = _ ("No module of this type is installed. It is kept in the file as it is.");

  gtk_box_append (
      GTK_BOX (texts),
      itn_label_new_short (type != NULL ? _ (type->title) : itn_node_get_type_name (self->node),
                           "title-4"));
  gtk_box_append (GTK_BOX (texts),
                  itn_label_new_wrapped (type != NULL ? _ (type->summary) : unknown, "dim-label"));
  gtk_box_append (self->heading, itn_module_icon_new (type, 48));
  gtk_box_append (self->heading, texts);
}

static void
add_label_row (ItnPropertyDialog *self)
{
  GtkBox *row = itn_form_row_append (self->content, _ ("Label"));

  self->label = g_object_new (GTK_TYPE_ENTRY, "text", itn_node_get_label (self->node),
                              "activates-default", TRUE, NULL);
  self->label_fault = itn_label_new_wrapped (NULL, "field-fault");
  itn_widget_set_name (self->label, _ ("Label"));
  itn_follow (self->label, "changed", on_label_changed, self);
  gtk_box_append (row, self->label);
  gtk_box_append (row, self->label_fault);
  set_label_fault (self, NULL);
}

static void
add_help (ItnPropertyDialog *self, const char *help)
{
  GtkWidget *text = itn_label_new_wrapped (help, "module-help");
  GtkWidget *expander =
      g_object_new (GTK_TYPE_EXPANDER, "label", _ ("About this module"), "child", text, NULL);

  itn_widget_set_name (expander, _ ("About this module"));
  gtk_box_append (self->content, expander);
}

static void
itn_property_dialog_finalize (GObject *object)
{
  g_object_unref (ITN_PROPERTY_DIALOG (object)->node);
  g_object_unref (ITN_PROPERTY_DIALOG (object)->itinerary);
  G_OBJECT_CLASS (itn_property_dialog_parent_class)->finalize (object);
}

static void
itn_property_dialog_class_init (ItnPropertyDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = itn_property_dialog_finalize;
  gtk_widget_class_install_action (widget_class, "dialog.apply", NULL, apply);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, ITN_RESOURCES "/property-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, ItnPropertyDialog, scroller);
  gtk_widget_class_bind_template_child (widget_class, ItnPropertyDialog, heading);
  gtk_widget_class_bind_template_child (widget_class, ItnPropertyDialog, content);
}

static void
itn_property_dialog_init (ItnPropertyDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
itn_property_dialog_open (GtkWidget *parent, ItnSession *session, ItnNode *node)
{
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (parent));
  ItnPropertyDialog *self =
      g_object_new (itn_property_dialog_get_type (), "transient-for", window, NULL);
  const ItnModuleType *type = itn_node_get_module_type (node);

  self->itinerary = g_object_ref (itn_session_get_itinerary (session));
  self->node = g_object_ref (node);
  add_heading (self, type);
  add_label_row (self);
  if (type != NULL)
    {
      self->form = itn_property_form_new (session, node);
      gtk_box_append (self->content, GTK_WIDGET (self->form));
    }
  if (type != NULL && type->help != NULL)
    add_help (self, _ (type->help));

  gtk_scrolled_window_set_max_content_height (self->scroller,
                                              MAX (gtk_widget_get_height (window) - 140, 300));
  gtk_window_present (GTK_WINDOW (self));
  if (self->form == NULL || !gtk_widget_child_focus (GTK_WIDGET (self->form), GTK_DIR_TAB_FORWARD))
    gtk_widget_grab_focus (self->label);
}
