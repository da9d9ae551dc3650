/* A list or pairs, an item to a row. Text that rows could not keep as it is, is edited as text. */
#include "workbench/editors/controls.h"

#include "workbench/editors/property-form.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

#define MOST_ROWS 200

G_DECLARE_FINAL_TYPE (ItnRowEditor, itn_row_editor, ITN, ROW_EDITOR, GtkBox)

struct _ItnRowEditor
{
  GtkBox parent_instance;

  ItnEditorField *field;
  gboolean writing; /* the change that the field tells of is this editor's own */
  GtkWidget *rows, *entry, *add;
  GtkToggleButton *as_text;
};

G_DEFINE_FINAL_TYPE (ItnRowEditor, itn_row_editor, GTK_TYPE_BOX)

/* The widgets of a row, kept on it as data. */
typedef struct
{
  GtkWidget *name, *value; /* a list has no value */
  GtkWidget *up, *down, *remove;
} Cells;

static gboolean
has_pairs (ItnRowEditor *self)
{
  return self->field->property->kind == ITN_PROPERTY_PAIRS;
}

static Cells *
get_cells (GtkWidget *row)
{
  return g_object_get_data (G_OBJECT (row), "cells");
}

static char *
format (ItnRowEditor *self, GStrv items)
{
  return (has_pairs (self) ? itn_pairs_format : itn_list_format) ((const char *const *) items);
}

/* NULL unless rows can show the field's text, and write it back with the same meaning. */
static GStrv
parse (ItnRowEditor *self)
{
  const char *text = itn_editor_field_get_text (self->field);
  const ItnChoice *choices = self->field->property->choices;
  g_auto (GStrv) items = (has_pairs (self) ? itn_pairs_parse : itn_list_parse) (text, NULL);
  g_autofree char *again = items != NULL ? format (self, items) : NULL;
  guint step = has_pairs (self) ? 2 : 1;

  /* Quotes around a parameter keep its value in one item. */
  if (items == NULL || g_strv_length (items) > MOST_ROWS * step ||
      (strstr (text, "${") != NULL && strchr (text, '"') != NULL && !g_str_equal (again, text)))
    return NULL;
  for (guint i = 0; items[i] != NULL; i += step)
    if (*items[i] == '\0' ||
        (has_pairs (self) && choices != NULL && itn_choices_find (choices, items[i + 1]) < 0))
      return NULL;
  return g_steal_pointer (&items);
}

static void
name_cell (ItnRowEditor *self, GtkWidget *cell, const char *role, guint number)
{
  g_autofree char *name = g_strdup_printf (_ ("%s, row %u: %s"),
                                           itn_editor_field_get_title (self->field), number, role);

  itn_widget_set_name (cell, name);
}

static void
number_rows (ItnRowEditor *self)
{
  guint number = 0;

  for (GtkWidget *row = gtk_widget_get_first_child (self->rows); row != NULL;
       row = gtk_widget_get_next_sibling (row))
    {
      Cells *cells = get_cells (row);

      name_cell (self, cells->name, has_pairs (self) ? _ ("name") : _ ("value"), ++number);
      if (cells->value != NULL)
        name_cell (self, cells->value, _ ("value"), number);
      name_cell (self, cells->up, _ ("move up"), number);
      name_cell (self, cells->down, _ ("move down"), number);
      name_cell (self, cells->remove, _ ("remove"), number);
      gtk_widget_set_sensitive (cells->up, number > 1);
      gtk_widget_set_sensitive (cells->down, gtk_widget_get_next_sibling (row) != NULL);
    }
  gtk_widget_set_visible (self->rows, number > 0 && !gtk_toggle_button_get_active (self->as_text));
}

/* A row that has no name yet is not written. */
static void
write_rows (ItnRowEditor *self)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  const ItnChoice *choices = self->field->property->choices;
  g_auto (GStrv) items = NULL;
  g_autofree char *text = NULL;

  for (GtkWidget *row = gtk_widget_get_first_child (self->rows); row != NULL;
       row = gtk_widget_get_next_sibling (row))
    {
      Cells *cells = get_cells (row);

      if (*gtk_editable_get_text (GTK_EDITABLE (cells->name)) == '\0')
        continue;
      g_strv_builder_add (builder, gtk_editable_get_text (GTK_EDITABLE (cells->name)));
      if (GTK_IS_DROP_DOWN (cells->value))
        g_strv_builder_add (
            builder, choices[gtk_drop_down_get_selected (GTK_DROP_DOWN (cells->value))].name);
      else if (cells->value != NULL)
        g_strv_builder_add (builder, gtk_editable_get_text (GTK_EDITABLE (cells->value)));
    }
  items = g_strv_builder_end (builder);
  text = format (self, items);
  self->writing = TRUE;
  itn_editor_field_set_text (self->field, text);
  self->writing = FALSE;
}

static void
on_row_button (ItnRowEditor *self, GtkWidget *button)
{
  GtkWidget *row = gtk_widget_get_parent (button);
  GtkWidget *before = gtk_widget_get_prev_sibling (row);
  GtkWidget *after = gtk_widget_get_next_sibling (row);
  Cells cells = *get_cells (row);

  if (button == cells.remove)
    {
      gtk_widget_grab_focus (after != NULL ? get_cells (after)->remove : self->add);
      gtk_box_remove (GTK_BOX (self->rows), row);
    }
  else
    {
      GtkWidget *first = button == cells.up ? before : row;
      GtkWidget *second = button == cells.up ? row : after;

      gtk_box_reorder_child_after (GTK_BOX (self->rows), first, second);
      /* At either end the button goes dead, and would take the keyboard with it. */
      if (gtk_widget_get_prev_sibling (row) == NULL || gtk_widget_get_next_sibling (row) == NULL)
        gtk_widget_grab_focus (cells.name);
    }
  number_rows (self);
  write_rows (self);
}

static GtkWidget *
add_button (ItnRowEditor *self, GtkWidget *row, const char *icon, const char *hint)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", icon, "has-frame", FALSE,
                                    "tooltip-text", hint, NULL);

  gtk_widget_add_css_class (button, "row-button");
  itn_follow (button, "clicked", on_row_button, self);
  gtk_box_append (GTK_BOX (row), button);
  return button;
}

static GtkWidget *
add_entry (ItnRowEditor *self, GtkWidget *row, const char *text, const char *hint)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "text", text, "placeholder-text", hint,
                                   "activates-default", TRUE, "hexpand", TRUE, "width-chars", 8,
                                   "max-width-chars", 8, "margin-end", 6, NULL);

  itn_editor_field_watch_cursor (self->field, entry);
  itn_follow (entry, "changed", write_rows, self);
  gtk_box_append (GTK_BOX (row), entry);
  return entry;
}

static GtkWidget *
add_choice (ItnRowEditor *self, GtkWidget *row, const char *text)
{
  const ItnChoice *choices = self->field->property->choices;
  GtkWidget *list = itn_choice_list_new (choices);

  g_object_set (list, "selected", MAX (itn_choices_find (choices, text), 0), "width-request", 136,
                "margin-end", 6, NULL);
  itn_follow (list, "notify::selected", write_rows, self);
  gtk_box_append (GTK_BOX (row), list);
  return list;
}

static Cells *
add_row (ItnRowEditor *self, const char *name, const char *value)
{
  const ItnProperty *property = self->field->property;
  const char *item = property->item != NULL ? _ (property->item) : _ ("Value");
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  Cells *cells = g_new0 (Cells, 1);

  g_object_set_data_full (G_OBJECT (row), "cells", cells, g_free);
  cells->name = add_entry (self, row, name, has_pairs (self) ? _ ("Name") : item);
  if (has_pairs (self))
    cells->value = property->choices != NULL ? add_choice (self, row, value)
                                             : add_entry (self, row, value, item);
  cells->up = add_button (self, row, "go-up-symbolic", _ ("Move up"));
  cells->down = add_button (self, row, "go-down-symbolic", _ ("Move down"));
  cells->remove = add_button (self, row, "window-close-symbolic", _ ("Remove"));
  gtk_box_append (GTK_BOX (self->rows), row);
  return cells;
}

/* `detail` is a column's type or a parameter's default. A choice starts as the one it names. */
static void
on_named (ItnRowEditor *self, const char *name, const char *detail)
{
  Cells *cells = add_row (self, name, self->field->property->choices != NULL ? detail : "");

  number_rows (self);
  write_rows (self);
  gtk_widget_grab_focus (*name != '\0' && cells->value != NULL ? cells->value : cells->name);
}

static void
on_add (ItnRowEditor *self)
{
  on_named (self, "", "");
}

static void
read_rows (ItnRowEditor *self)
{
  g_auto (GStrv) items = parse (self);
  gboolean as_text = items == NULL || gtk_toggle_button_get_active (self->as_text);
  GtkWidget *row;

  gtk_widget_set_sensitive (GTK_WIDGET (self->as_text), items != NULL);
  if (self->writing)
    return;
  while ((row = gtk_widget_get_first_child (self->rows)) != NULL)
    gtk_box_remove (GTK_BOX (self->rows), row);
  for (guint i = 0; !as_text && items[i] != NULL; i += has_pairs (self) ? 2 : 1)
    add_row (self, items[i], items[i + 1]);
  gtk_toggle_button_set_active (self->as_text, as_text);
  gtk_widget_set_visible (self->entry, as_text);
  gtk_widget_set_visible (self->add, !as_text);
  number_rows (self);
}

static GtkWidget *
new_add_button (ItnRowEditor *self)
{
  GtkWidget *content = itn_add_content_new ();
  g_autofree char *hint =
      g_strdup_printf (_ ("Add to “%s”"), itn_editor_field_get_title (self->field));
  GtkWidget *button;

  if (itn_name_picker_suits (self->field))
    {
      GtkWidget *picker = itn_name_picker_new (self->field);

      gtk_widget_set_halign (picker, GTK_ALIGN_START);
      itn_follow (picker, "named", on_named, self);
      button = g_object_new (GTK_TYPE_MENU_BUTTON, "child", content, "popover", picker, NULL);
    }
  else
    {
      button = g_object_new (GTK_TYPE_BUTTON, "child", content, NULL);
      itn_follow (button, "clicked", on_add, self);
    }
  gtk_widget_add_css_class (button, "quiet");
  itn_button_set_hint (button, hint);
  return button;
}

static void
itn_row_editor_class_init (ItnRowEditorClass *klass)
{
}

static void
itn_row_editor_init (ItnRowEditor *self)
{
}

GtkWidget *
itn_row_editor_new (ItnEditorField *field)
{
  ItnRowEditor *self = g_object_new (itn_row_editor_get_type (), "orientation",
                                     GTK_ORIENTATION_VERTICAL, "spacing", 6, "hexpand", TRUE, NULL);
  GtkWidget *bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  g_autofree char *hint =
      g_strdup_printf (_ ("Edit “%s” as text"), itn_editor_field_get_title (field));

  self->field = field;
  self->rows = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  self->entry = itn_field_entry_new (field);
  self->add = new_add_button (self);
  self->as_text = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", gtk_label_new (_ ("As Text")),
                                "has-frame", FALSE, "halign", GTK_ALIGN_END, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->as_text), "quiet");
  itn_widget_set_hint (GTK_WIDGET (self->as_text), hint);
  itn_editor_field_watch_cursor (field, self->entry);
  gtk_box_append (GTK_BOX (bar), self->entry);
  gtk_box_append (GTK_BOX (bar), self->add);
  gtk_box_append (GTK_BOX (bar), GTK_WIDGET (self->as_text));
  gtk_box_append (GTK_BOX (self), self->rows);
  gtk_box_append (GTK_BOX (self), bar);
  read_rows (self);
  itn_follow (field, "changed", read_rows, self);
  itn_follow (self->as_text, "clicked", read_rows, self);
  return GTK_WIDGET (self);
}
