/* A list of the columns that come into a module, with a search. Picking one sets a column
 * property, ticks it in a list of columns, or puts it into a formula. */
#include "workbench/editors/controls.h"

#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE (ItnColumnPicker, itn_column_picker, ITN, COLUMN_PICKER, GtkPopover)

struct _ItnColumnPicker
{
  GtkPopover parent_instance;

  ItnEditorField *field;
  ItnSchema *schema; /* as it was when the list opened */

  GtkEditable *search;
  GtkStringList *names;
  GtkWidget *scroller;
  GtkLabel *note;
};

G_DEFINE_FINAL_TYPE (ItnColumnPicker, itn_column_picker, GTK_TYPE_POPOVER)

static const char *
get_text (ItnColumnPicker *self)
{
  return gtk_editable_get_text (self->field->entry);
}

static gboolean
is_picked (ItnColumnPicker *self, const char *name)
{
  g_autofree char *escaped = itn_property_escape (name);
  g_auto (GStrv) listed = NULL;

  if (self->field->property->kind != ITN_PROPERTY_COLUMNS)
    return g_str_equal (get_text (self), escaped);
  listed = itn_list_parse (get_text (self), NULL);
  return listed != NULL && g_strv_contains ((const char *const *) listed, escaped);
}

static void
toggle_in_list (ItnColumnPicker *self, const char *name)
{
  g_auto (GStrv) listed = itn_list_parse (get_text (self), NULL);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autofree char *text = NULL;
  gboolean found = FALSE;

  /* What is typed there cannot be read, and the editor says so. It is not ours to throw away. */
  if (listed == NULL)
    return;
  for (guint i = 0; listed[i] != NULL; i++)
    if (g_str_equal (listed[i], name))
      found = TRUE;
    else
      g_ptr_array_add (names, listed[i]);
  if (!found)
    g_ptr_array_add (names, (gpointer) name);
  g_ptr_array_add (names, NULL);
  text = itn_list_format ((const char *const *) names->pdata);
  gtk_editable_set_text (self->field->entry, text);
}

/* The name as it stands if a formula reads that as the column, and otherwise in quotes. */
static char *
spell_for_formula (const char *name)
{
  static const char *const words[] = { "true", "false", "missing", NULL };
  g_autofree char *folded = g_ascii_strdown (name, -1);
  g_autoptr (ItnExpression) bare = itn_expression_parse (name, NULL);
  GString *quoted;

  if (bare != NULL && g_regex_match_simple ("^[A-Za-z_][A-Za-z_0-9]*\\z", name, 0, 0) &&
      !g_strv_contains (words, folded))
    return g_strdup (name);
  quoted = g_string_new (name);
  g_string_replace (quoted, "\"", "\"\"", 0);
  g_string_prepend_c (quoted, '"');
  return g_string_free (g_string_append_c (quoted, '"'), FALSE);
}

static void
insert_in_formula (ItnColumnPicker *self, const char *name)
{
  g_autofree char *spelt = spell_for_formula (name);
  int position = gtk_editable_get_position (self->field->entry);

  gtk_editable_insert_text (self->field->entry, spelt, -1, &position);
  gtk_editable_set_position (self->field->entry, position);
}

static void
pick (ItnColumnPicker *self, guint position)
{
  g_autofree char *name = itn_property_escape (gtk_string_list_get_string (self->names, position));

  if (self->field->property->kind == ITN_PROPERTY_COLUMNS)
    {
      toggle_in_list (self, name);
      return;
    }
  if (self->field->property->kind == ITN_PROPERTY_EXPRESSION)
    insert_in_formula (self, name);
  else
    {
      gtk_editable_set_text (self->field->entry, name);
      gtk_editable_set_position (self->field->entry, -1);
    }
  gtk_popover_popdown (GTK_POPOVER (self));
  gtk_entry_grab_focus_without_selecting (GTK_ENTRY (self->field->entry));
}

static void
fill (ItnColumnPicker *self)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autofree char *search = g_utf8_casefold (gtk_editable_get_text (self->search), -1);
  guint accepts = self->field->property->accepts;

  for (guint i = 0; self->schema != NULL && i < itn_schema_get_n_columns (self->schema); i++)
    {
      const char *name = itn_schema_get_name (self->schema, i);
      g_autofree char *folded = g_utf8_casefold (name, -1);

      /* One that is just what was typed comes first, for Enter to pick. */
      if ((accepts == 0 || (accepts & ITN_TYPE_BIT (itn_schema_get_type (self->schema, i)))) &&
          strstr (folded, search) != NULL)
        g_ptr_array_insert (names, g_str_equal (folded, search) ? 0 : -1, (gpointer) name);
    }
  gtk_widget_set_visible (self->scroller, names->len > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->note), names->len == 0);
  gtk_label_set_text (
      self->note,
      self->schema != NULL
          ? _ ("No column fits.")
          : _ ("The columns are not known yet. Wire a table to this module, or type the name."));
  g_ptr_array_add (names, NULL);
  gtk_string_list_splice (self->names, 0, g_list_model_get_n_items (G_LIST_MODEL (self->names)),
                          (const char *const *) names->pdata);
}

static void
pick_first (ItnColumnPicker *self)
{
  if (gtk_string_list_get_string (self->names, 0) != NULL)
    pick (self, 0);
}

static void
update_tick (GtkWidget *tick)
{
  ItnColumnPicker *self = g_object_get_data (G_OBJECT (tick), "picker");

  gtk_widget_set_opacity (tick, is_picked (self, g_object_get_data (G_OBJECT (tick), "column")));
}

static void
bind_row (ItnColumnPicker *self, GtkListItem *item)
{
  const char *name = gtk_string_object_get_string (gtk_list_item_get_item (item));
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *label = itn_label_new_short (name, NULL);
  GtkWidget *tick = gtk_image_new_from_icon_name ("object-select-symbolic");
  int column = self->schema != NULL ? itn_schema_find (self->schema, name) : -1;

  g_object_set_data (G_OBJECT (tick), "picker", self);
  g_object_set_data_full (G_OBJECT (tick), "column", g_strdup (name), g_free);
  itn_follow (self->field->entry, "changed", update_tick, tick);
  update_tick (tick);
  gtk_widget_set_hexpand (label, TRUE);
  gtk_box_append (GTK_BOX (box), tick);
  gtk_box_append (GTK_BOX (box), label);
  if (column >= 0)
    gtk_box_append (GTK_BOX (box),
                    g_object_new (GTK_TYPE_LABEL, "label",
                                  itn_type_get_name (itn_schema_get_type (self->schema, column)),
                                  "css-classes", (const char *[]){ "dim-label", "caption", NULL },
                                  NULL));
  gtk_list_item_set_child (item, box);
}

static void
itn_column_picker_show (GtkWidget *widget)
{
  ItnColumnPicker *self = ITN_COLUMN_PICKER (widget);
  const ItnPortColumns *columns =
      itn_property_draft_get_columns (self->field->draft, self->field->property);

  g_clear_pointer (&self->schema, itn_schema_unref);
  self->schema = columns != NULL ? itn_schema_ref (columns->schema) : NULL;
  gtk_editable_set_text (self->search, "");
  fill (self);
  GTK_WIDGET_CLASS (itn_column_picker_parent_class)->show (widget);
}

static void
itn_column_picker_finalize (GObject *object)
{
  g_clear_pointer (&ITN_COLUMN_PICKER (object)->schema, itn_schema_unref);
  G_OBJECT_CLASS (itn_column_picker_parent_class)->finalize (object);
}

static void
itn_column_picker_class_init (ItnColumnPickerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = itn_column_picker_finalize;
  widget_class->show = itn_column_picker_show;
  gtk_widget_class_set_template_from_resource (widget_class, ITN_RESOURCES "/column-picker.ui");
  gtk_widget_class_bind_template_child (widget_class, ItnColumnPicker, search);
  gtk_widget_class_bind_template_child (widget_class, ItnColumnPicker, names);
  gtk_widget_class_bind_template_child (widget_class, ItnColumnPicker, scroller);
  gtk_widget_class_bind_template_child (widget_class, ItnColumnPicker, note);
  gtk_widget_class_bind_template_callback (widget_class, fill);
  gtk_widget_class_bind_template_callback (widget_class, pick);
  gtk_widget_class_bind_template_callback (widget_class, pick_first);
  gtk_widget_class_bind_template_callback (widget_class, bind_row);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
}

static void
itn_column_picker_init (ItnColumnPicker *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
itn_column_picker_new (ItnEditorField *field)
{
  ItnColumnPicker *self = g_object_new (itn_column_picker_get_type (), NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_MENU_BUTTON, "popover", self, NULL);
  g_autofree char *hint =
      g_strdup_printf (_ ("Pick a column for “%s”"), itn_editor_field_get_title (field));

  self->field = field;
  itn_widget_set_hint (button, hint);
  return button;
}
