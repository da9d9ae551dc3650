#include <glib/gi18n.h>
#include <itinera/base/error.h>
#include <itinera/module/module.h>

/* The engine keeps a bit for each input. */
#define MAX_PORTS 64

#define BUILT_IN(symbol) extern const ItnModuleType symbol;
#include "built-in-modules.inc"
#undef BUILT_IN

static const ItnModuleType *const built_in_modules[] = {
#define BUILT_IN(symbol) &(symbol),
#include "built-in-modules.inc" // NOLINT(readability-duplicate-include)
#undef BUILT_IN
};

static const ItnPortType *const built_in_port_types[] = {
  &itn_table_type,     &itn_model_type,   &itn_classifier_type, &itn_regressor_type,
  &itn_clusterer_type, &itn_learner_type, &itn_recipe_type,     &itn_evaluation_type,
  &itn_chart_type,     &itn_text_type,    &itn_path_type,       &itn_number_type,
  &itn_any_type,
};

static GPtrArray *modules;
static GPtrArray *port_types;

static int
compare_modules (gconstpointer a, gconstpointer b)
{
  const ItnModuleType *first = *(const ItnModuleType *const *) a;
  const ItnModuleType *second = *(const ItnModuleType *const *) b;

  if (first->kind != second->kind)
    return first->kind < second->kind ? -1 : 1;
  return g_strcmp0 (first->title, second->title);
}

/* Filled when the library loads, so that readers need no lock. */
__attribute__ ((constructor)) static void
add_built_ins (void)
{
  modules = g_ptr_array_new_null_terminated (G_N_ELEMENTS (built_in_modules), NULL, TRUE);
  for (gsize i = 0; i < G_N_ELEMENTS (built_in_modules); i++)
    g_ptr_array_add (modules, (gpointer) built_in_modules[i]);
  g_ptr_array_sort (modules, compare_modules);

  port_types = g_ptr_array_new_null_terminated (G_N_ELEMENTS (built_in_port_types), NULL, TRUE);
  for (gsize i = 0; i < G_N_ELEMENTS (built_in_port_types); i++)
    g_ptr_array_add (port_types, (gpointer) built_in_port_types[i]);
}

gboolean
itn_registry_add_module (const ItnModuleType *type, GError **error)
{
  if (itn_registry_find_module (type->name) != NULL)
    return itn_fail (error, ITN_ERROR_FAILED, _ ("There is already a module type \"%s\"."),
                     type->name);
  if (itn_ports_count (type->inputs) > MAX_PORTS)
    return itn_fail (error, ITN_ERROR_LIMIT, _ ("The module type \"%s\" has over %d inputs."),
                     type->name, MAX_PORTS);

  g_ptr_array_add (modules, (gpointer) type);
  g_ptr_array_sort (modules, compare_modules);
  return TRUE;
}

gboolean
itn_registry_add_port_type (const ItnPortType *type, GError **error)
{
  if (itn_registry_find_port_type (type->name) != NULL)
    return itn_fail (error, ITN_ERROR_FAILED, _ ("There is already a port type \"%s\"."),
                     type->name);

  g_ptr_array_add (port_types, (gpointer) type);
  return TRUE;
}

const ItnModuleType *
itn_registry_find_module (const char *name)
{
  for (const ItnModuleType *const *type = itn_registry_get_modules (); *type != NULL; type++)
    if (g_str_equal ((*type)->name, name))
      return *type;
  return NULL;
}

const ItnPortType *
itn_registry_find_port_type (const char *name)
{
  for (const ItnPortType *const *type = itn_registry_get_port_types (); *type != NULL; type++)
    if (g_str_equal ((*type)->name, name))
      return *type;
  return NULL;
}

const ItnModuleType *const *
itn_registry_get_modules (void)
{
  return (const ItnModuleType *const *) modules->pdata;
}

const ItnPortType *const *
itn_registry_get_port_types (void)
{
  return (const ItnPortType *const *) port_types->pdata;
}
