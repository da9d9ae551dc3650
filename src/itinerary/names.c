/* Module types and properties by name, with help for a name that is wrong. */
#include "itinerary/itinerary.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>

gboolean
itn_require_property (const ItnModuleType *type, const char *name, GError **error)
{
  guint count = itn_module_type_count_properties (type);
  g_autofree const char **names = NULL;
  g_autofree char *hint = NULL;

  if (itn_module_type_find_property (type, name) >= 0)
    return TRUE;
  names = g_new0 (const char *, count + 1);
  for (guint i = 0; i < count; i++)
    names[i] = type->properties[i].name;
  hint = itn_suggest (name, names);
  return itn_fail (error, ITN_ERROR_PROPERTY, _ ("The type \"%s\" has no property \"%s\". %s"),
                   type->name, name, hint);
}

const ItnModuleType *
itn_require_module_type (const char *name, GError **error)
{
  const ItnModuleType *type = itn_registry_find_module (name);
  g_autoptr (GPtrArray) names = NULL;
  g_autofree char *hint = NULL;

  if (type != NULL)
    return type;
  names = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  for (const ItnModuleType *const *known = itn_registry_get_modules (); *known != NULL; known++)
    g_ptr_array_add (names, (gpointer) (*known)->name);
  hint = itn_suggest (name, (const char *const *) names->pdata);
  itn_fail (error, ITN_ERROR_ITINERARY, _ ("There is no module type \"%s\". %s"), name, hint);
  return NULL;
}
