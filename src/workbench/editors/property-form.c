#include "workbench/editors/property-form.h"

#include "workbench/editors/controls.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

#define TITLE_CHARACTERS 16

typedef struct
{
  ItnEditorField field;
  GtkWidget *fault;
  gboolean touched;
} Row;

struct _ItnPropertyForm
{
  GtkBox parent_instance;

  ItnPropertyDraft *draft;
  Row *rows;
  guint count;
  GtkWidget *fault; /* of several properties together */
  GtkExpander *advanced;
};

G_DEFINE_FINAL_TYPE (ItnPropertyForm, itn_property_form, GTK_TYPE_BOX)

static void
show_fault (GtkWidget *label, const char *fault)
{
  gtk_label_set_text (GTK_LABEL (label), fault != NULL ? fault : "");
  gtk_widget_set_visible (label, fault != NULL);
}

static void
check (ItnPropertyForm *self)
{
  itn_property_draft_check (self->draft);
  show_fault (self->fault, itn_property_draft_get_fault (self->draft, NULL));
  for (Row *row = self->rows; row < self->rows + self->count; row++)
    {
      const char *fault = itn_property_draft_get_fault (self->draft, row->field.property);
      /* A field that the user has not come to yet is not a mistake. */
      gboolean awaited = !row->touched && *gtk_editable_get_text (row->field.entry) == '\0';

      show_fault (row->fault, fault);
      itn_widget_set_style (row->fault, "awaited", awaited);
      itn_widget_set_style (GTK_WIDGET (row->field.entry), "error", fault != NULL && !awaited);
      itn_widget_set_description (GTK_WIDGET (row->field.entry), fault != NULL ? fault : "");
      if (fault != NULL && row->field.property->advanced)
        gtk_expander_set_expanded (self->advanced, TRUE);
    }
}

static void
on_text_changed (ItnPropertyForm *self, GtkEditable *entry)
{
  Row *row = self->rows;

  while (row->field.entry != entry)
    row++;
  row->touched = TRUE;
  itn_property_draft_set_text (self->draft, row->field.property, gtk_editable_get_text (entry));
  check (self);
}

GtkBox *
itn_form_row_append (GtkBox *form, const char *title)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 14);
  GtkWidget *label = itn_label_new_wrapped (title, "field-title");
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);

  g_object_set (label, "width-chars", TITLE_CHARACTERS, "max-width-chars", TITLE_CHARACTERS,
                "valign", GTK_ALIGN_START, NULL);
  gtk_widget_set_hexpand (content, TRUE);
  gtk_box_append (GTK_BOX (row), label);
  gtk_box_append (GTK_BOX (row), content);
  gtk_box_append (form, row);
  return GTK_BOX (content);
}

static void
add_row (ItnPropertyForm *self, GtkBox *box, Row *row, const ItnProperty *property)
{
  g_autofree char *hint =
      property->example != NULL ? g_strdup_printf (_ ("such as %s"), property->example) : NULL;
  GtkWidget *entry =
      g_object_new (GTK_TYPE_ENTRY, "text", itn_property_draft_get_text (self->draft, property),
                    "placeholder-text", hint, "activates-default", TRUE, "hexpand", TRUE, NULL);
  GtkBox *content;

  row->field = (ItnEditorField){ property, self->draft, GTK_EDITABLE (entry) };
  row->fault = itn_label_new_wrapped (NULL, "field-fault");
  itn_widget_set_name (entry, itn_editor_field_get_title (&row->field));
  content = itn_form_row_append (box, itn_editor_field_get_title (&row->field));
  gtk_box_append (content, itn_controls_new (&row->field));
  gtk_box_append (content, row->fault);
  if (property->help != NULL)
    gtk_box_append (content, itn_label_new_wrapped (_ (property->help), "field-help"));
  /* An entry holds 64 kB. Editing the part of a longer text that it shows would lose the rest. */
  gtk_widget_set_sensitive (GTK_WIDGET (content),
                            g_str_equal (gtk_editable_get_text (row->field.entry),
                                         itn_property_draft_get_text (self->draft, property)));
  itn_follow (entry, "changed", on_text_changed, self);
}

static GtkBox *
add_advanced (ItnPropertyForm *self)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                 14, "margin-top", 14, NULL);

  self->advanced = g_object_new (GTK_TYPE_EXPANDER, "label", _ ("Advanced"), "child", box, NULL);
  itn_widget_set_name (GTK_WIDGET (self->advanced), _ ("Advanced"));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->advanced));
  return GTK_BOX (box);
}

static void
itn_property_form_finalize (GObject *object)
{
  ItnPropertyForm *self = ITN_PROPERTY_FORM (object);

  itn_property_draft_free (self->draft);
  g_free (self->rows);
  G_OBJECT_CLASS (itn_property_form_parent_class)->finalize (object);
}

static void
itn_property_form_class_init (ItnPropertyFormClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = itn_property_form_finalize;
}

static void
itn_property_form_init (ItnPropertyForm *self)
{
}

ItnPropertyForm *
itn_property_form_new (ItnSession *session, ItnNode *node)
{
  ItnPropertyForm *self = g_object_new (ITN_TYPE_PROPERTY_FORM, "orientation",
                                        GTK_ORIENTATION_VERTICAL, "spacing", 14, NULL);
  const ItnModuleType *type = itn_node_get_module_type (node);
  GtkBox *folded = NULL;

  self->draft = itn_property_draft_new (itn_session_get_itinerary (session),
                                        itn_session_get_checker (session), node);
  self->count = itn_module_type_count_properties (type);
  self->rows = g_new0 (Row, self->count);
  self->fault = itn_label_new_wrapped (NULL, "field-fault");

  for (guint i = 0; i < self->count; i++)
    if (!type->properties[i].advanced)
      add_row (self, GTK_BOX (self), &self->rows[i], &type->properties[i]);
  gtk_box_append (GTK_BOX (self), self->fault);
  for (guint i = 0; i < self->count; i++)
    if (type->properties[i].advanced)
      {
        folded = folded != NULL ? folded : add_advanced (self);
        add_row (self, folded, &self->rows[i], &type->properties[i]);
      }
  itn_follow (itn_session_get_checker (session), "checked", check, self);
  check (self);
  return self;
}

void
itn_property_form_apply (ItnPropertyForm *self)
{
  itn_property_draft_apply (self->draft);
}
