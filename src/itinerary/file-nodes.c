/* The module that a file brings to the canvas. */
#include "itinerary/edits.h"
#include "itinerary/file-modules.h"
#include "itinerary/history.h"
#include "itinerary/paths.h"
#include "itinerary/wiring.h"

/* Data files are left to the readers of tables, which know their other extensions too. */
static const ItnModuleType *
find_module (const char *path, const ItnProperty **property, GError **error)
{
  const char *dot = strrchr (path, '.');

  for (const ItnModuleType *const *type = itn_registry_get_modules (); dot && *type; type++)
    for (*property = (*type)->properties; *property && (*property)->name; (*property)++)
      if (!(*property)->writes && (*property)->extension != NULL &&
          g_ascii_strcasecmp ((*property)->extension, dot + 1) == 0)
        return *type;
  return itn_find_file_module (path, FALSE, property, error);
}

const ItnModuleType *
itn_file_get_module_type (const char *path)
{
  const ItnProperty *property;

  return find_module (path, &property, NULL);
}

ItnNode *
itn_edit_add_file (ItnItinerary *itinerary, const char *path, double x, double y, GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *label = g_filename_display_basename (absolute);
  g_autofree char *text = itn_itinerary_spell_path (itinerary, absolute);
  g_autoptr (ItnItinerary) linked = NULL;
  const ItnProperty *property;
  const ItnModuleType *type = find_module (absolute, &property, error);
  char *dot = strrchr (label, '.');
  ItnNode *node;

  if (type == NULL)
    return NULL;
  if (type->role == ITN_ROLE_NESTED)
    {
      linked = itn_itinerary_load_linked (absolute, error);
      if (linked == NULL || !itn_itinerary_can_hold (itinerary, linked, error))
        return NULL;
    }
  if (dot != NULL)
    *dot = '\0';

  itn_history_begin_edit (itinerary);
  node = itn_edit_add_node (itinerary, type, linked && *linked->name ? linked->name : label, x, y);
  itn_edit_set_text (itinerary, node, property->name, text);
  itn_history_end_edit (itinerary);
  return node;
}
