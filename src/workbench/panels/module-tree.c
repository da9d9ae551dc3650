/* The Modules tab. */
#include "workbench/panels/resource-tabs.h"

#include "workbench/preferences.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

#define HIDDEN "hidden-packages"

G_DECLARE_FINAL_TYPE (ItnModuleTree, itn_module_tree, ITN, MODULE_TREE, ItnResourceList)

struct _ItnModuleTree
{
  ItnResourceList parent_instance;
};

G_DEFINE_FINAL_TYPE (ItnModuleTree, itn_module_tree, ITN_TYPE_RESOURCE_LIST)

static const char *
get_package (const ItnModuleType *type)
{
  return type->package != NULL ? type->package : N_ ("Other");
}

static int
compare_packages (gconstpointer a, gconstpointer b)
{
  return g_utf8_collate (_ (get_package (*(const ItnModuleType *const *) a)),
                         _ (get_package (*(const ItnModuleType *const *) b)));
}

static GPtrArray *
list_modules (gboolean by_package)
{
  GPtrArray *types = g_ptr_array_new ();

  for (const ItnModuleType *const *type = itn_registry_get_modules (); *type != NULL; type++)
    g_ptr_array_add (types, (gpointer) *type);
  if (by_package)
    g_ptr_array_sort (types, compare_packages);
  return types;
}

static gboolean
is_hidden (const char *package)
{
  g_auto (GStrv) hidden = g_settings_get_strv (itn_preferences_get (), HIDDEN);

  return g_strv_contains ((const char *const *) hidden, package);
}

static void
set_hidden (const char *package, gboolean hide)
{
  g_auto (GStrv) before = g_settings_get_strv (itn_preferences_get (), HIDDEN);
  g_autoptr (GPtrArray) after = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (guint i = 0; before[i] != NULL; i++)
    if (!g_str_equal (before[i], package))
      g_ptr_array_add (after, before[i]);
  if (hide)
    g_ptr_array_add (after, (gpointer) package);
  g_settings_set_strv (itn_preferences_get (), HIDDEN, (const char *const *) after->pdata);
}

static void
fill (ItnResourceList *self)
{
  g_autofree char *tree_type = g_settings_get_string (itn_preferences_get (), "tree-type");
  gboolean by_package = g_str_equal (tree_type, "package");
  g_autoptr (GPtrArray) types = list_modules (by_package);
  GPtrArray *resources = itn_resources_new ();
  gboolean hides = FALSE;

  for (guint i = 0; i < types->len; i++)
    {
      const ItnModuleType *type = types->pdata[i];
      const char *group = by_package ? _ (get_package (type)) : itn_kind_get_title (type->kind);

      if (is_hidden (get_package (type)))
        hides = TRUE;
      else
        itn_resources_add (resources, group, _ (type->title), type)->tip =
            g_strdup (_ (type->summary));
    }
  if (hides)
    itn_resources_add (resources, _ ("Hidden"),
                       _ ("Some packages are hidden. Tick them in the menu beside the search."),
                       NULL);
  itn_resource_list_describe (self, _ ("Modules"),
                              hides ? _ ("No module matches, but some packages are hidden.")
                                    : _ ("No module matches."));
  itn_resource_list_take (self, resources);
}

static void
hide_package (GtkWidget *widget, const char *action, GVariant *package)
{
  set_hidden (g_variant_get_string (package, NULL), TRUE);
}

static void
fill_menu (ItnResourceList *self, const ItnResource *resource, GMenu *menu)
{
  const char *package = get_package (resource->type);
  g_autofree char *label = g_strdup_printf (_ ("_Hide Package “%s”"), _ (package));
  g_autoptr (GMenuItem) hide = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target (hide, "resource.hide-package", "s", package);
  g_menu_append (menu, _ ("_Add to Canvas"), "resource.add");
  g_menu_append_item (menu, hide);
}

static void
itn_module_tree_class_init (ItnModuleTreeClass *klass)
{
  ITN_RESOURCE_LIST_CLASS (klass)->default_action = "resource.add";
  ITN_RESOURCE_LIST_CLASS (klass)->fill_menu = fill_menu;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "resource.hide-package", "s",
                                   hide_package);
}

static void
itn_module_tree_init (ItnModuleTree *self)
{
  itn_follow (itn_preferences_get (), "changed::tree-type", fill, self);
  itn_follow (itn_preferences_get (), "changed::" HIDDEN, fill, self);
  fill (ITN_RESOURCE_LIST (self));
}

ItnResourceList *
itn_module_tree_new (void)
{
  return g_object_new (itn_module_tree_get_type (), NULL);
}

static void
update_tick (GObject *action)
{
  g_simple_action_set_state (G_SIMPLE_ACTION (action), g_variant_new_boolean (!is_hidden (
                                                           g_object_get_data (action, "package"))));
}

static void
on_ticked (GObject *action, GVariant *shown)
{
  set_hidden (g_object_get_data (action, "package"), !g_variant_get_boolean (shown));
}

static void
add_package_item (GMenu *menu, GActionMap *actions, const char *package)
{
  g_autofree char *name =
      g_strdup_printf ("tree.package-%d", g_menu_model_get_n_items (G_MENU_MODEL (menu)));
  g_autoptr (GSimpleAction) action = g_simple_action_new_stateful (
      strchr (name, '.') + 1, NULL, g_variant_new_boolean (!is_hidden (package)));

  g_object_set_data (G_OBJECT (action), "package", (gpointer) package);
  g_signal_connect (action, "change-state", G_CALLBACK (on_ticked), NULL);
  itn_follow (itn_preferences_get (), "changed::" HIDDEN, update_tick, action);
  g_action_map_add_action (actions, G_ACTION (action));
  g_menu_append (menu, _ (package), name);
}

GMenuModel *
itn_module_tree_new_options (GtkWidget *holder)
{
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) types = list_modules (TRUE);
  g_autoptr (GMenu) trees = g_menu_new ();
  g_autoptr (GMenu) packages = g_menu_new ();
  GMenu *menu = g_menu_new ();

  g_menu_append (trees, _ ("By _Kind"), "app.tree-type::kind");
  g_menu_append (trees, _ ("By _Package"), "app.tree-type::package");
  for (guint i = 0; i < types->len; i++)
    if (g_hash_table_add (seen, (gpointer) get_package (types->pdata[i])))
      add_package_item (packages, G_ACTION_MAP (actions), get_package (types->pdata[i]));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (trees));
  g_menu_append_section (menu, _ ("Packages Shown"), G_MENU_MODEL (packages));
  gtk_widget_insert_action_group (holder, "tree", G_ACTION_GROUP (actions));
  return G_MENU_MODEL (menu);
}
