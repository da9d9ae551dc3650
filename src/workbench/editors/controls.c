#include "workbench/editors/controls.h"

#include "workbench/widgets/file-chooser.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

const char *
itn_editor_field_get_title (const ItnEditorField *field)
{
  return field->property->title != NULL ? _ (field->property->title) : field->property->name;
}

static GtkWidget *
link_to_entry (ItnEditorField *field, GtkWidget *button)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  gtk_widget_add_css_class (box, "linked");
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (field->entry));
  gtk_box_append (GTK_BOX (box), button);
  return box;
}

/* A file beside the itinerary gets a relative path when the itinerary is saved. */
static void
on_file_chosen (GtkWidget *button, const char *path, gpointer data)
{
  ItnEditorField *field = data;
  g_autofree char *text = itn_property_escape (path);

  if (g_utf8_validate (text, -1, NULL))
    gtk_editable_set_text (field->entry, text);
  else
    itn_toast (button,
               _ ("The name of that file is not valid text. Rename it and choose it again."));
}

static void
choose_file (GtkWidget *button, ItnEditorField *field)
{
  g_autofree char *path = itn_property_draft_expand (field->draft, field->property);
  gboolean known = path != NULL && g_path_is_absolute (path);
  g_autofree char *folder = known ? g_path_get_dirname (path) : NULL;
  g_autofree char *name = known ? g_path_get_basename (path) : NULL;
  ItnFileRequest request = {
    .title = _ ("Choose a File"),
    .saves = field->property->writes,
    .extension = field->property->extension,
    .also = field->property->also,
    .folder = known && g_file_test (folder, G_FILE_TEST_IS_DIR)
                  ? folder
                  : itn_property_draft_get_folder (field->draft),
    .name = name,
  };

  itn_choose_file (button, &request, on_file_chosen, field);
}

static GtkWidget *
new_file_button (ItnEditorField *field)
{
  GtkWidget *button = gtk_button_new_from_icon_name ("folder-open-symbolic");

  itn_widget_set_hint (button, _ ("Choose a file"));
  g_signal_connect (button, "clicked", G_CALLBACK (choose_file), field);
  return button;
}

static const ItnChoice *
get_choices (const ItnEditorField *field)
{
  static const ItnChoice booleans[] = { { "false" }, { "true" }, { NULL } };

  return field->property->kind == ITN_PROPERTY_BOOLEAN ? booleans : field->property->choices;
}

/* The choice that the entry spells, or -1. */
static int
find_choice (const ItnEditorField *field)
{
  const ItnChoice *choices = get_choices (field);

  for (int i = 0; choices[i].name != NULL; i++)
    if (g_str_equal (choices[i].name, gtk_editable_get_text (field->entry)))
      return i;
  return -1;
}

static void
on_selector_changed (GtkWidget *selector, GParamSpec *spec, ItnEditorField *field)
{
  guint index = GTK_IS_SWITCH (selector) ? (guint) gtk_switch_get_active (GTK_SWITCH (selector))
                                         : gtk_drop_down_get_selected (GTK_DROP_DOWN (selector));

  gtk_editable_set_text (field->entry, get_choices (field)[index].name);
}

/* When it takes the entry's place, it shows what the entry says, or else replaces that. */
static void
on_selector_shown (GtkWidget *selector, ItnEditorField *field)
{
  int index = find_choice (field);

  if (index >= 0)
    g_object_set (selector, GTK_IS_SWITCH (selector) ? "active" : "selected", index, NULL);
  else
    on_selector_changed (selector, NULL, field);
}

static GtkWidget *
new_selector (ItnEditorField *field)
{
  gboolean boolean = field->property->kind == ITN_PROPERTY_BOOLEAN;
  GtkWidget *selector;

  if (boolean)
    selector =
        g_object_new (GTK_TYPE_SWITCH, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_CENTER, NULL);
  else
    {
      GtkStringList *titles = gtk_string_list_new (NULL);

      for (const ItnChoice *choice = get_choices (field); choice->name != NULL; choice++)
        gtk_string_list_append (titles, choice->title != NULL ? _ (choice->title) : choice->name);
      selector = gtk_drop_down_new (G_LIST_MODEL (titles), NULL);
    }
  gtk_widget_set_hexpand (selector, TRUE);
  itn_widget_set_name (selector, itn_editor_field_get_title (field));
  if (find_choice (field) >= 0)
    on_selector_shown (selector, field);
  g_signal_connect (selector, boolean ? "notify::active" : "notify::selected",
                    G_CALLBACK (on_selector_changed), field);
  return selector;
}

/* A switch or a list, and a button that puts the entry in its place. */
static GtkWidget *
new_choice_controls (ItnEditorField *field)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *selector = new_selector (field);
  g_autofree char *hint =
      g_strdup_printf (_ ("Type a ${parameter} for “%s”"), itn_editor_field_get_title (field));
  gboolean typed = find_choice (field) < 0;
  GtkWidget *toggle =
      g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", gtk_label_new ("${}"), "active", typed,
                    "has-frame", FALSE, "visible", typed || !field->property->fixed, NULL);

  gtk_widget_add_css_class (toggle, "parameter-toggle");
  itn_widget_set_hint (toggle, hint);
  g_object_bind_property (toggle, "active", field->entry, "visible", G_BINDING_SYNC_CREATE);
  g_object_bind_property (toggle, "active", selector, "visible",
                          G_BINDING_SYNC_CREATE | G_BINDING_INVERT_BOOLEAN);
  g_signal_connect (selector, "show", G_CALLBACK (on_selector_shown), field);
  gtk_box_append (GTK_BOX (box), selector);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (field->entry));
  gtk_box_append (GTK_BOX (box), toggle);
  return box;
}

GtkWidget *
itn_controls_new (ItnEditorField *field)
{
  GtkWidget *entry = GTK_WIDGET (field->entry);

  switch (field->property->kind)
    {
    case ITN_PROPERTY_BOOLEAN:
    case ITN_PROPERTY_CHOICE:
      return new_choice_controls (field);
    case ITN_PROPERTY_PATH:
      return link_to_entry (field, new_file_button (field));
    case ITN_PROPERTY_EXPRESSION:
      gtk_widget_add_css_class (entry, "monospace");
      return link_to_entry (field, itn_column_picker_new (field));
    case ITN_PROPERTY_COLUMN:
    case ITN_PROPERTY_COLUMNS:
      return link_to_entry (field, itn_column_picker_new (field));
    case ITN_PROPERTY_TEXT:
    case ITN_PROPERTY_INTEGER:
    case ITN_PROPERTY_REAL:
    case ITN_PROPERTY_LIST:
    case ITN_PROPERTY_PAIRS:
      break;
    }
  return entry;
}
