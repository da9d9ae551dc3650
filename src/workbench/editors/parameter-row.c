#include "workbench/editors/parameter-row.h"

#include "workbench/editors/scope.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

#define MOST_USERS_NAMED 4

G_DEFINE_FINAL_TYPE (ItnParameterRow, itn_parameter_row, GTK_TYPE_BOX)

static gboolean
has_own (ItnItinerary *itinerary, const char *name)
{
  for (const char *const *pair = itn_itinerary_get_parameters (itinerary); *pair != NULL; pair += 2)
    if (g_str_equal (pair[0], name))
      return *pair[1] != '\0';
  return FALSE;
}

static gboolean
node_uses (ItnNode *node, const char *name)
{
  const ItnModuleType *type = itn_node_get_module_type (node);

  for (guint i = 0; type != NULL && i < itn_module_type_count_properties (type); i++)
    if (itn_editor_text_uses (itn_node_get_text (node, type->properties[i].name), name))
      return TRUE;
  return FALSE;
}

static void
find_users (ItnItinerary *itinerary, const char *name, gboolean hidden, GPtrArray *users)
{
  GPtrArray *nodes = itn_itinerary_get_nodes (itinerary);

  for (const char *const *pair = itn_itinerary_get_parameters (itinerary); *pair != NULL; pair += 2)
    if (itn_editor_text_uses (pair[1], name) && (!hidden || g_str_equal (pair[0], name)))
      g_ptr_array_add (users, g_strdup_printf ("${%s}", pair[0]));
  for (guint i = 0; !hidden && i < nodes->len; i++)
    {
      ItnItinerary *inner = itn_node_get_embedded (nodes->pdata[i]);

      if (node_uses (nodes->pdata[i], name))
        g_ptr_array_add (users, g_strdup (itn_node_get_label (nodes->pdata[i])));
      if (inner != NULL)
        find_users (inner, name, has_own (inner, name), users);
    }
}

static char *
describe_users (ItnItinerary *itinerary, const char *name)
{
  g_autoptr (GPtrArray) users = g_ptr_array_new_with_free_func (g_free);
  GString *words;

  find_users (itinerary, name, FALSE, users);
  if (users->len == 0)
    return NULL;
  words = g_string_new (users->pdata[0]);
  for (guint i = 1; i < MIN (users->len, MOST_USERS_NAMED); i++)
    g_string_append_printf (words, ", %s", (char *) users->pdata[i]);
  if (users->len > MOST_USERS_NAMED)
    g_string_append_printf (words, _ (" and %u more"), users->len - MOST_USERS_NAMED);
  return g_string_free (words, FALSE);
}

static void
set_note (ItnParameterRow *self, const char *text, gboolean is_fault)
{
  gtk_label_set_text (GTK_LABEL (self->note), text);
  itn_widget_set_style (self->note, "field-fault", is_fault);
  itn_widget_set_style (self->note, "field-help", !is_fault);
  itn_widget_set_style (self->name, "error", is_fault);
  itn_widget_set_description (self->name, text);
}

static void
name_widget (GtkWidget *widget, const char *role, const char *name)
{
  g_autofree char *text = g_strdup_printf (_ ("%s “%s”"), role, name);

  itn_widget_set_name (widget, text);
}

static void
on_renamed (ItnParameterRow *self)
{
  g_autofree char *name = itn_parameter_row_dup_name (self);
  g_autofree char *note = self->users != NULL
                              ? g_strdup_printf (_ ("Used by %s"), self->users)
                              : g_strdup_printf (_ ("Not used yet. Write ${%s} in any property."),
                                                 *name != '\0' ? name : _ ("name"));

  set_note (self, note, FALSE);
  name_widget (self->name, _ ("Name of"), name);
  name_widget (self->preset, _ ("Default of"), name);
  name_widget (self->remove, _ ("Remove"), name);
}

static void
itn_parameter_row_finalize (GObject *object)
{
  ItnParameterRow *self = ITN_PARAMETER_ROW (object);

  g_free (self->old_name);
  g_free (self->old_preset);
  g_free (self->users);
  G_OBJECT_CLASS (itn_parameter_row_parent_class)->finalize (object);
}

static void
itn_parameter_row_class_init (ItnParameterRowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = itn_parameter_row_finalize;
}

static void
itn_parameter_row_init (ItnParameterRow *self)
{
  GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

  self->name = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("Name"), "width-chars", 14,
                             "max-width-chars", 14, "activates-default", TRUE, NULL);
  self->preset = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("Default"), "hexpand", TRUE,
                               "activates-default", TRUE, NULL);
  self->remove = g_object_new (GTK_TYPE_BUTTON, "icon-name", "window-close-symbolic", "has-frame",
                               FALSE, "tooltip-text", _ ("Remove"), NULL);
  self->note = itn_label_new_wrapped (NULL, NULL);
  gtk_box_append (GTK_BOX (line), self->name);
  gtk_box_append (GTK_BOX (line), self->preset);
  gtk_box_append (GTK_BOX (line), self->remove);
  gtk_box_append (GTK_BOX (self), line);
  gtk_box_append (GTK_BOX (self), self->note);
}

ItnParameterRow *
itn_parameter_row_new (ItnItinerary *itinerary, const char *name, const char *preset)
{
  ItnParameterRow *self = g_object_new (ITN_TYPE_PARAMETER_ROW, "orientation",
                                        GTK_ORIENTATION_VERTICAL, "spacing", 4, NULL);

  gtk_editable_set_text (GTK_EDITABLE (self->name), name != NULL ? name : "");
  gtk_editable_set_text (GTK_EDITABLE (self->preset), preset);
  self->old_name = g_strdup (name);
  self->old_preset = g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->preset)));
  self->users = name != NULL ? describe_users (itinerary, name) : NULL;
  /* Editing the part of a longer text that an entry can hold would lose the rest. */
  gtk_editable_set_editable (GTK_EDITABLE (self->preset), g_str_equal (self->old_preset, preset));
  itn_follow (self->name, "changed", on_renamed, self);
  on_renamed (self);
  return self;
}

char *
itn_parameter_row_dup_name (ItnParameterRow *self)
{
  const char *typed = gtk_editable_get_text (GTK_EDITABLE (self->name));

  return g_strcmp0 (typed, self->old_name) == 0 ? g_strdup (typed) : g_strstrip (g_strdup (typed));
}

void
itn_parameter_row_refuse (ItnParameterRow *self, const GError *error)
{
  set_note (self, error->message, TRUE);
  gtk_widget_grab_focus (self->name);
}
