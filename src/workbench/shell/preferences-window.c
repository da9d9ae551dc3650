#include "workbench/shell/preferences-window.h"

#include "workbench/preferences.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

static gboolean
choice_to_position (GValue *position, GVariant *choice, gpointer data)
{
  const char *const *choices = data;

  for (guint i = 0; choices[i] != NULL; i++)
    if (g_str_equal (choices[i], g_variant_get_string (choice, NULL)))
      g_value_set_uint (position, i);
  return TRUE;
}

static GVariant *
position_to_choice (const GValue *position, const GVariantType *type, gpointer choices)
{
  return g_variant_new_string (((const char *const *) choices)[g_value_get_uint (position)]);
}

static void
bind_choice (GtkBuilder *builder, const char *key, const char *const *choices)
{
  g_settings_bind_with_mapping (itn_preferences_get (), key, gtk_builder_get_object (builder, key),
                                "selected", G_SETTINGS_BIND_DEFAULT, choice_to_position,
                                position_to_choice, (gpointer) choices, NULL);
}

static gboolean
hidden_to_shown (GValue *shown, GVariant *hidden, gpointer package)
{
  g_autofree const char **names = g_variant_get_strv (hidden, NULL);

  g_value_set_boolean (shown, !g_strv_contains (names, package));
  return TRUE;
}

static GVariant *
shown_to_hidden (const GValue *shown, const GVariantType *type, gpointer package)
{
  g_auto (GStrv) before = g_settings_get_strv (itn_preferences_get (), "hidden-packages");
  GVariantBuilder hidden;

  g_variant_builder_init (&hidden, type);
  for (guint i = 0; before[i] != NULL; i++)
    if (!g_str_equal (before[i], package))
      g_variant_builder_add (&hidden, "s", before[i]);
  if (!g_value_get_boolean (shown))
    g_variant_builder_add (&hidden, "s", package);
  return g_variant_builder_end (&hidden);
}

static GtkWidget *
new_package_row (const char *package)
{
  g_autoptr (GString) titles = g_string_new (NULL);
  g_autofree char *subtitle = NULL, *title = g_markup_escape_text (_ (package), -1);
  GtkWidget *toggle = g_object_new (GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *row;

  for (const ItnModuleType *const *type = itn_registry_get_modules (); *type != NULL; type++)
    if (g_strcmp0 ((*type)->package, package) == 0)
      g_string_append_printf (titles, "%s%s", titles->len > 0 ? ", " : "", _ ((*type)->title));
  subtitle = g_markup_escape_text (titles->str, -1);
  row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle, "subtitle-lines",
                      1, "activatable-widget", toggle, NULL);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), toggle);
  g_settings_bind_with_mapping (itn_preferences_get (), "hidden-packages", toggle, "active",
                                G_SETTINGS_BIND_DEFAULT, hidden_to_shown, shown_to_hidden,
                                (gpointer) package, NULL);
  return row;
}

static void
add_packages (AdwPreferencesGroup *group)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GList) packages = NULL;

  for (const ItnModuleType *const *type = itn_registry_get_modules (); *type != NULL; type++)
    if ((*type)->package != NULL)
      g_hash_table_add (seen, (gpointer) (*type)->package);
  packages = g_list_sort (g_hash_table_get_keys (seen), (GCompareFunc) strcmp);
  for (GList *item = packages; item != NULL; item = item->next)
    adw_preferences_group_add (group, new_package_row (item->data));
}

static gboolean
show_zero_as_word (GtkSpinButton *button)
{
  if (gtk_spin_button_get_value_as_int (button) != 0)
    return FALSE;
  gtk_editable_set_text (GTK_EDITABLE (button), _ ("Automatic"));
  return TRUE;
}

static int
read_word_as_zero (GtkSpinButton *button, double *value)
{
  *value = 0;
  return g_str_equal (gtk_editable_get_text (GTK_EDITABLE (button)), _ ("Automatic"));
}

static void
bind_number (GtkBuilder *builder, const char *key, gboolean may_be_automatic)
{
  GObject *button = gtk_builder_get_object (builder, key);

  if (may_be_automatic)
    {
      g_signal_connect (button, "output", G_CALLBACK (show_zero_as_word), NULL);
      g_signal_connect (button, "input", G_CALLBACK (read_word_as_zero), NULL);
    }
  g_settings_bind (itn_preferences_get (), key, button, "value", G_SETTINGS_BIND_DEFAULT);
}

/* A number that has been typed counts only when its field loses the focus. */
static gboolean
on_close_request (GtkWindow *window)
{
  GtkWidget *focus = gtk_window_get_focus (window);
  GtkWidget *button = focus != NULL ? gtk_widget_get_ancestor (focus, GTK_TYPE_SPIN_BUTTON) : NULL;

  if (button != NULL)
    gtk_spin_button_update (GTK_SPIN_BUTTON (button));
  return GDK_EVENT_PROPAGATE;
}

void
itn_preferences_window_show (GtkWindow *parent)
{
  static const char *const styles[] = { "system", "light", "dark", NULL };
  static const char *const trees[] = { "kind", "package", NULL };
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (ITN_RESOURCES "/preferences.ui");
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "window"));

  bind_choice (builder, "style", styles);
  bind_choice (builder, "tree-type", trees);
  bind_number (builder, "grid-size", FALSE);
  bind_number (builder, "threads", TRUE);
  bind_number (builder, "memory-budget", TRUE);
  add_packages (ADW_PREFERENCES_GROUP (gtk_builder_get_object (builder, "packages")));
  g_signal_connect (window, "close-request", G_CALLBACK (on_close_request), NULL);
  gtk_window_set_transient_for (window, parent);
  gtk_window_present (window);
}
