/* Switching a nested itinerary between linked and embedded. */
#include "itinerary/edits.h"
#include "itinerary/history.h"
#include "itinerary/meaning.h"
#include "itinerary/nesting.h"
#include "itinerary/paths.h"
#include "itinerary/scope.h"
#include "itinerary/transplant.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>

static void
embed_copy (ItnItinerary *itinerary, ItnNode *node, ItnItinerary *file)
{
  g_autoptr (ItnItinerary) inner = itn_itinerary_copy (file);

  itn_history_begin_edit (itinerary);
  itn_edit_embed (itinerary, node, inner);
  itn_edit_set_text (itinerary, node, "path", NULL);
  itn_history_end_edit (itinerary);
}

/* Whether the module does the same with `file` in it, and passing `passed`. */
static gboolean
rehearse (ItnNode *node, ItnItinerary *file, const char *passed, GError **error)
{
  g_auto (ItnRehearsal) rehearsal = itn_rehearsal_start (node->owner);
  ItnNode *stand_in = itn_itinerary_find_node_by_id (rehearsal.level, node->id);

  embed_copy (rehearsal.level, stand_in, file);
  itn_edit_set_text (rehearsal.level, stand_in, "parameters", passed);
  return itn_rehearsal_judge (&rehearsal, error);
}

gboolean
itn_edit_embed_linked (ItnItinerary *itinerary, ItnNode *node, GError **error)
{
  g_autofree char *path = itn_node_dup_linked_path (node);
  g_autoptr (ItnItinerary) file = NULL;

  if (path == NULL)
    return itn_fail (error, ITN_ERROR_ITINERARY, _ ("%s does not link to an itinerary file."),
                     node->label);
  file = itn_itinerary_load_linked (path, error);
  if (file == NULL || !itn_itinerary_can_hold (itinerary, file, error) ||
      !rehearse (node, file, itn_node_get_text (node, "parameters"), error))
    return FALSE;
  embed_copy (itinerary, node, file);
  return TRUE;
}

/* A linked file sees no outer parameters. Declares in `file` those that it uses, and returns what
 * its module must then pass. */
static char *
pass_outer_parameters (ItnNode *node, ItnItinerary *file)
{
  g_auto (GStrv) names = itn_scope_list_outer_names (node->embedded);
  GString *passed = g_string_new (itn_node_get_text (node, "parameters"));

  for (guint i = 0; names[i] != NULL; i++)
    {
      if (itn_scope_find_owner (node->owner, names[i]) == NULL)
        continue;
      /* The quotes keep a value with a comma in one piece. */
      g_string_append_printf (passed, "%s%s: \"${%s}\"", passed->len > 0 ? "\n" : "", names[i],
                              names[i]);
      if (itn_entries_find (file->parameters, names[i]) == NULL)
        itn_edit_declare_parameter (file, names[i], NULL);
    }
  return g_string_free (passed, FALSE);
}

static gboolean
check_target (ItnItinerary *itinerary, const char *path, GError **error)
{
  ItnItinerary *root = itn_itinerary_get_root (itinerary);
  g_autofree char *real = itn_find_real_path (path);
  g_autofree char *name = g_filename_display_basename (path);

  if (g_strcmp0 (root->real_path, real) == 0)
    return itn_fail (error, ITN_ERROR_ITINERARY,
                     _ ("%s would contain itself. Choose another file."), name);
  if (itn_itinerary_links_to (root, path))
    return itn_fail (error, ITN_ERROR_ITINERARY,
                     _ ("This itinerary already links to %s, which would be replaced. Choose "
                        "another file."),
                     name);
  return TRUE;
}

gboolean
itn_edit_link_embedded (ItnItinerary *itinerary, ItnNode *node, const char *path, GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *text = itn_itinerary_spell_path (itinerary, absolute);
  g_autoptr (ItnItinerary) file = NULL;
  g_autofree char *passed = NULL;

  if (node->embedded == NULL || !itn_node_has_role (node, ITN_ROLE_NESTED))
    return itn_fail (error, ITN_ERROR_ITINERARY, _ ("%s has no itinerary embedded in it."),
                     node->label);
  if (!check_target (itinerary, absolute, error))
    return FALSE;
  file = itn_itinerary_copy (node->embedded);
  if (*file->name == '\0')
    itn_edit_set_name (file, node->label);
  passed = pass_outer_parameters (node, file);
  itn_itinerary_move_to (file, absolute);
  if (!rehearse (node, file, passed, error) || !itn_itinerary_save (file, absolute, error))
    return FALSE;

  itn_history_begin_edit (itinerary);
  itn_edit_set_text (itinerary, node, "path", text);
  itn_edit_set_text (itinerary, node, "parameters", passed);
  itn_edit_embed (itinerary, node, NULL);
  itn_history_end_edit (itinerary);
  return TRUE;
}
