#include "workbench/editors/property-form.h"

#include "workbench/editors/controls.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

#define TITLE_CHARACTERS 17

G_DECLARE_FINAL_TYPE (ItnPropertyForm, itn_property_form, ITN, PROPERTY_FORM, GtkBox)

struct _ItnPropertyForm
{
  GtkBox parent_instance;

  ItnPropertyDraft *draft;
  GPtrArray *fields;
  GPtrArray *lines; /* borrowed: the controls of each field */
  gboolean has_led; /* to the property at fault */
  GtkExpander *advanced;
};

G_DEFINE_FINAL_TYPE (ItnPropertyForm, itn_property_form, GTK_TYPE_BOX)

void
itn_form_show_fault (GtkWidget *label, const char *fault)
{
  g_autofree char *valid = g_utf8_make_valid (fault != NULL ? fault : "", -1);

  gtk_label_set_text (GTK_LABEL (label), valid);
  gtk_widget_set_visible (label, fault != NULL);
}

GtkWidget *
itn_add_content_new (void)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

  gtk_box_append (GTK_BOX (box), gtk_image_new_from_icon_name ("list-add-symbolic"));
  gtk_box_append (GTK_BOX (box), gtk_label_new (_ ("Add")));
  return box;
}

GtkWidget *
itn_form_hold_beside (GtkWidget *button)
{
  gtk_widget_set_valign (button, GTK_ALIGN_START);
  return g_object_new (ADW_TYPE_BIN, "child", button, NULL);
}

static void
show_field_fault (GtkWidget *label, ItnEditorField *field)
{
  itn_form_show_fault (label, itn_editor_field_get_fault (field));
  itn_widget_set_style (label, "awaited", itn_editor_field_is_awaited (field));
}

/* A fault of the whole module, such as a reader's, names the property that settles it. */
static gboolean
is_named (ItnPropertyForm *self, const ItnEditorField *field)
{
  const char *fault = itn_property_draft_get_fault (self->draft, NULL);
  g_autofree char *quoted = g_strdup_printf ("\"%s\"", field->property->name);

  return fault != NULL && strstr (fault, quoted) != NULL;
}

/* A row can be scrolled to only once it has been laid out. */
static gboolean
focus_row (GtkWidget *row, GdkFrameClock *clock, gpointer data)
{
  if (gtk_widget_get_height (row) == 0)
    return G_SOURCE_CONTINUE;
  gtk_widget_child_focus (row, GTK_DIR_TAB_FORWARD);
  return G_SOURCE_REMOVE;
}

static void
on_checked (ItnPropertyForm *self)
{
  for (guint i = 0; i < self->fields->len; i++)
    {
      ItnEditorField *field = self->fields->pdata[i];
      gboolean named = is_named (self, field);

      if (field->property->advanced && (named || itn_editor_field_get_fault (field) != NULL))
        gtk_expander_set_expanded (self->advanced, TRUE);
      if (named && !self->has_led && !itn_property_draft_is_edited (self->draft))
        gtk_widget_add_tick_callback (self->lines->pdata[i], focus_row, NULL, NULL);
      self->has_led |= named;
    }
}

GtkBox *
itn_form_row_append (GtkBox *form, const char *title, const char *key)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 14);
  GtkWidget *captions = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *caption = itn_label_new_wrapped (title, "field-title");
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);

  g_object_set (caption, "width-chars", TITLE_CHARACTERS, "max-width-chars", TITLE_CHARACTERS,
                NULL);
  gtk_box_append (GTK_BOX (captions), caption);
  if (key != NULL)
    {
      GtkWidget *label = itn_label_new_short (key, "field-key");

      gtk_label_set_max_width_chars (GTK_LABEL (label), 1);
      gtk_widget_set_tooltip_text (label, _ ("Its name in messages, in files and for --set"));
      gtk_box_append (GTK_BOX (captions), label);
    }
  gtk_widget_set_hexpand (content, TRUE);
  gtk_box_append (GTK_BOX (row), captions);
  gtk_box_append (GTK_BOX (row), content);
  gtk_box_append (form, row);
  return GTK_BOX (content);
}

static char *
dup_help (const ItnProperty *property)
{
  const char *help = property->help != NULL ? _ (property->help) : "";
  const char *keys = property->kind == ITN_PROPERTY_EXPRESSION
                         ? _ ("Ctrl+Space lists columns, functions and parameters.")
                         : "";

  return g_strstrip (g_strjoin (" ", help, keys, NULL));
}

static void
add_field (ItnPropertyForm *self, GtkBox *box, const ItnProperty *property)
{
  ItnEditorField *field = itn_editor_field_new (self->draft, property);
  GtkBox *content = itn_form_row_append (box, itn_editor_field_get_title (field), property->name);
  GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  GtkWidget *fault = itn_label_new_wrapped (NULL, "field-fault");
  g_autofree char *help = dup_help (property);

  g_ptr_array_add (self->fields, field);
  g_ptr_array_add (self->lines, line);
  gtk_box_append (GTK_BOX (line), itn_controls_new (field));
  if (property->fixed)
    gtk_widget_add_css_class (line, "no-parameter");
  else
    gtk_box_append (GTK_BOX (line), itn_form_hold_beside (itn_parameter_menu_new (field)));
  gtk_box_append (content, line);
  gtk_box_append (content, fault);
  if (*help != '\0')
    gtk_box_append (content, itn_label_new_wrapped (help, "field-help"));
  itn_editor_field_follow (field, "checked", show_field_fault, fault);
}

/* A nested module that embeds an itinerary cannot link to one too. */
static gboolean
is_idle_link (ItnPropertyDraft *draft, const ItnProperty *property)
{
  return itn_node_get_embedded (itn_property_draft_get_node (draft)) != NULL &&
         property->kind == ITN_PROPERTY_PATH &&
         *itn_property_draft_get_text (draft, property) == '\0';
}

static GtkBox *
get_advanced (ItnPropertyForm *self)
{
  if (self->advanced == NULL)
    {
      GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                     "spacing", 14, "margin-top", 14, NULL);

      self->advanced =
          g_object_new (GTK_TYPE_EXPANDER, "label", _ ("Advanced"), "child", box, NULL);
      itn_widget_set_name (GTK_WIDGET (self->advanced), _ ("Advanced"));
      gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->advanced));
    }
  return GTK_BOX (gtk_expander_get_child (self->advanced));
}

static void
itn_property_form_finalize (GObject *object)
{
  ItnPropertyForm *self = ITN_PROPERTY_FORM (object);

  g_ptr_array_unref (self->fields);
  g_ptr_array_unref (self->lines);
  g_object_unref (self->draft);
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
  self->fields = g_ptr_array_new_with_free_func (g_object_unref);
  self->lines = g_ptr_array_new ();
}

GtkWidget *
itn_property_form_new (ItnPropertyDraft *draft)
{
  ItnPropertyForm *self = g_object_new (itn_property_form_get_type (), "orientation",
                                        GTK_ORIENTATION_VERTICAL, "spacing", 14, NULL);
  const ItnModuleType *type = itn_node_get_module_type (itn_property_draft_get_node (draft));

  self->draft = g_object_ref (draft);
  for (gboolean advanced = FALSE; advanced <= TRUE; advanced++)
    for (guint i = 0; i < itn_module_type_count_properties (type); i++)
      {
        const ItnProperty *property = &type->properties[i];

        if (property->advanced != advanced || is_idle_link (draft, property))
          continue;
        add_field (self, advanced ? get_advanced (self) : GTK_BOX (self), property);
        /* What was changed from its default should not be out of sight. */
        if (advanced && !g_str_equal (itn_property_draft_get_text (draft, property),
                                      itn_property_get_default (property)))
          gtk_expander_set_expanded (self->advanced, TRUE);
      }
  itn_follow (draft, "changed", on_checked, self);
  on_checked (self);
  return GTK_WIDGET (self);
}
