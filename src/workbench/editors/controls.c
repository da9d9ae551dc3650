#include "workbench/editors/controls.h"

#include "workbench/widgets/file-chooser.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

/* An entry lays all its text out at each key, and silently cuts it at 65,535 characters. */
#define MOST_ENTRY_BYTES 30000

static void
on_entry_changed (ItnEditorField *field, GtkEditable *entry)
{
  if (gtk_editable_get_editable (entry))
    itn_editor_field_set_text (field, gtk_editable_get_text (entry));
}

static void
update_entry (GtkWidget *widget, ItnEditorField *field)
{
  GtkEditable *entry = GTK_EDITABLE (widget);
  const char *text = itn_editor_field_get_text (field);
  gboolean fits = strlen (text) <= MOST_ENTRY_BYTES;
  g_autofree char *start = g_utf8_make_valid (text, fits ? -1 : 200);

  if (!g_str_equal (text, gtk_editable_get_text (entry)))
    {
      /* Setting a text empties the entry first, which the field must not hear of. */
      gtk_editable_set_editable (entry, FALSE);
      gtk_editable_set_text (entry, start);
      gtk_editable_set_editable (entry, fits);
      gtk_widget_set_tooltip_text (widget, fits ? NULL : _ ("This is too long to edit as text."));
    }
}

GtkWidget *
itn_field_entry_new (ItnEditorField *field)
{
  const ItnProperty *property = field->property;
  g_autofree char *hint =
      property->example != NULL ? g_strdup_printf (_ ("such as %s"), property->example) : NULL;
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", hint, "activates-default",
                                   TRUE, "hexpand", TRUE, NULL);

  itn_widget_set_name (entry, itn_editor_field_get_title (field));
  itn_editor_field_follow (field, "changed", update_entry, entry);
  itn_editor_field_show_fault_on (field, entry);
  itn_follow (entry, "changed", on_entry_changed, field);
  return entry;
}

/* One in which a parameter can be just a part of the text. */
static GtkWidget *
new_open_entry (ItnEditorField *field)
{
  GtkWidget *entry = itn_field_entry_new (field);

  itn_editor_field_watch_cursor (field, entry);
  return entry;
}

static GtkWidget *
join (GtkWidget *first, GtkWidget *second, const char *style)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  gtk_widget_add_css_class (box, style);
  gtk_box_append (GTK_BOX (box), first);
  gtk_box_append (GTK_BOX (box), second);
  return box;
}

/* A file in or below the itinerary's folder moves with it. An unsaved one has no folder yet, and
 * its paths become relative when it is saved. */
static char *
spell_path (ItnEditorField *field, const char *path)
{
  ItnItinerary *itinerary =
      itn_editor_scope_get_itinerary (itn_property_draft_get_scope (field->draft));
  g_autoptr (GFile) folder = g_file_new_for_path (itn_itinerary_get_folder (itinerary));
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *way = g_file_get_relative_path (folder, file);
  gboolean plain = way != NULL && !g_str_equal (way, "-") && *way != '~' && *way != ' ';

  return itn_text_protect (plain && itn_itinerary_get_path (itinerary) != NULL ? way : path);
}

static void
on_file_chosen (GtkWidget *button, const char *path, gpointer data)
{
  g_autofree char *text = spell_path (data, path);

  if (g_utf8_validate (text, -1, NULL))
    itn_editor_field_set_text (data, text);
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

void
itn_button_set_hint (GtkWidget *button, const char *hint)
{
  itn_widget_set_hint (button, hint);
  if (GTK_IS_MENU_BUTTON (button))
    itn_widget_set_name (gtk_widget_get_first_child (button), hint);
}

int
itn_choices_find (const ItnChoice *choices, const char *text)
{
  for (int i = 0; choices[i].name != NULL; i++)
    if (g_ascii_strcasecmp (choices[i].name, text) == 0)
      return i;
  return -1;
}

GtkWidget *
itn_choice_list_new (const ItnChoice *choices)
{
  GtkStringList *titles = gtk_string_list_new (NULL);

  for (const ItnChoice *choice = choices; choice->name != NULL; choice++)
    gtk_string_list_append (titles, choice->title != NULL ? _ (choice->title) : choice->name);
  return gtk_drop_down_new (G_LIST_MODEL (titles), NULL);
}

static const ItnChoice *
get_choices (ItnEditorField *field)
{
  static const ItnChoice booleans[] = { { "false" }, { "true" }, { NULL } };

  return field->property->kind == ITN_PROPERTY_BOOLEAN ? booleans : field->property->choices;
}

static void
on_selector_changed (ItnEditorField *field, GParamSpec *spec, GtkWidget *selector)
{
  guint index = GTK_IS_SWITCH (selector) ? (guint) gtk_switch_get_active (GTK_SWITCH (selector))
                                         : gtk_drop_down_get_selected (GTK_DROP_DOWN (selector));

  if (itn_choices_find (get_choices (field), itn_editor_field_get_text (field)) != (int) index)
    itn_editor_field_set_text (field, get_choices (field)[index].name);
}

/* The entry after the selector stands in for it while the text is none of the choices. */
static void
update_selector (GtkWidget *selector, ItnEditorField *field)
{
  GtkWidget *entry = gtk_widget_get_next_sibling (selector);
  const char *text = itn_editor_field_get_text (field);
  int index = itn_choices_find (get_choices (field), text);
  gboolean typing = (gtk_widget_get_state_flags (entry) & GTK_STATE_FLAG_FOCUS_WITHIN) != 0;

  if (index >= 0)
    g_object_set (selector, GTK_IS_SWITCH (selector) ? "active" : "selected", index, NULL);
  gtk_widget_set_visible (selector, index >= 0 && !typing);
  gtk_widget_set_visible (entry, index < 0 || typing);
}

static GtkWidget *
new_choice_controls (ItnEditorField *field)
{
  gboolean boolean = field->property->kind == ITN_PROPERTY_BOOLEAN;
  GtkWidget *selector = boolean ? g_object_new (GTK_TYPE_SWITCH, "halign", GTK_ALIGN_START,
                                                "valign", GTK_ALIGN_CENTER, NULL)
                                : itn_choice_list_new (get_choices (field));
  GtkWidget *box = join (selector, itn_field_entry_new (field), "choice");

  gtk_widget_set_hexpand (selector, TRUE);
  itn_widget_set_name (selector, itn_editor_field_get_title (field));
  itn_editor_field_follow (field, "changed", update_selector, selector);
  itn_follow (selector, boolean ? "notify::active" : "notify::selected", on_selector_changed,
              field);
  return box;
}

GtkWidget *
itn_controls_new (ItnEditorField *field)
{
  switch (field->property->kind)
    {
    case ITN_PROPERTY_BOOLEAN:
    case ITN_PROPERTY_CHOICE:
      return new_choice_controls (field);
    case ITN_PROPERTY_PATH:
      return join (new_open_entry (field), new_file_button (field), "linked");
    case ITN_PROPERTY_EXPRESSION:
      return itn_formula_editor_new (field);
    case ITN_PROPERTY_COLUMN:
      return join (itn_field_entry_new (field), itn_name_picker_new_button (field), "linked");
    case ITN_PROPERTY_COLUMNS:
      return join (new_open_entry (field), itn_name_picker_new_button (field), "linked");
    case ITN_PROPERTY_LIST:
    case ITN_PROPERTY_PAIRS:
      return itn_row_editor_new (field);
    case ITN_PROPERTY_TEXT:
      return new_open_entry (field);
    case ITN_PROPERTY_INTEGER:
    case ITN_PROPERTY_REAL:
      break;
    }
  return itn_field_entry_new (field);
}
