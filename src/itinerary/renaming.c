/* Renaming a parameter, so that each ${name} goes on meaning what it did. */
#include "itinerary/edits.h"
#include "itinerary/history.h"
#include "itinerary/scope.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>

static gboolean
check_name (ItnItinerary *itinerary, const char *old_name, const char *name, GError **error)
{
  g_auto (GStrv) outer_names = itn_scope_list_outer_names (itinerary);

  if (*name == '\0')
    return itn_fail (error, ITN_ERROR_PROPERTY, _ ("A parameter's name cannot be empty."));
  if (strpbrk (name, "${}=:,\"\r\n") != NULL)
    return itn_fail (error, ITN_ERROR_PROPERTY,
                     _ ("A parameter's name cannot hold a line end or any of $ { } = : , \"."));
  if (itn_entries_find (itinerary->parameters, name) != NULL ||
      itn_scope_find_owner (itinerary, name) == itinerary ||
      (g_strv_contains ((const char *const *) outer_names, name) &&
       itn_scope_find_owner (itinerary, name) != NULL))
    return itn_fail (error, ITN_ERROR_PROPERTY,
                     _ ("Another parameter is called \"%s\". Choose a different name."), name);
  if (itn_scope_would_hide (itinerary, old_name, name))
    return itn_fail (error, ITN_ERROR_PROPERTY,
                     _ ("A nested itinerary that uses \"%s\" has a parameter \"%s\" of its own. "
                        "Choose a different name."),
                     old_name, name);
  return TRUE;
}

gboolean
itn_edit_rename_parameter (ItnItinerary *itinerary,
                           const char *old_name,
                           const char *new_name,
                           GError **error)
{
  g_autofree char *name = itn_tidy_name (new_name);
  g_autofree char *reference = g_strdup_printf ("${%s}", old_name);
  ItnItinerary *owner = itn_scope_find_owner (itinerary, old_name);

  if (itn_entries_find (itinerary->parameters, old_name) == NULL)
    return itn_fail (error, ITN_ERROR_PROPERTY, _ ("The itinerary has no parameter \"%s\"."),
                     old_name);
  if (g_str_equal (name, old_name))
    return TRUE;
  if (!check_name (itinerary, old_name, name, error))
    return FALSE;

  itn_history_begin_edit (itinerary);
  itn_scope_rename (itinerary, old_name, name);
  if (owner != itinerary)
    itn_edit_set_parameter (itinerary, name, reference);
  itn_history_end_edit (itinerary);
  return TRUE;
}
