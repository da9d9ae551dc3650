/* Keeps an itinerary from coming to contain itself, or to lie too deep. */
#include "itinerary/nesting.h"
#include "itinerary/private.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>

/* The files are read afresh: they may have changed since the document looked at them. */
static gboolean
reaches (ItnItinerary *itinerary, const char *real_path, GHashTable *seen, guint depth)
{
  for (guint i = 0; depth <= ITN_MAX_NESTING && i < itinerary->nodes->len; i++)
    {
      ItnNode *node = itinerary->nodes->pdata[i];
      g_autofree char *path = itn_node_dup_linked_path (node);
      g_autofree char *real = path != NULL ? itn_find_real_path (path) : NULL;
      g_autoptr (ItnItinerary) linked = NULL;
      ItnItinerary *inner;

      if (real != NULL && g_str_equal (real, real_path))
        return TRUE;
      if (real != NULL && g_hash_table_add (seen, g_steal_pointer (&real)))
        linked = itn_itinerary_load_linked (path, NULL);
      inner = linked != NULL ? linked : node->embedded;
      if (inner != NULL && reaches (inner, real_path, seen, depth + 1))
        return TRUE;
    }
  return FALSE;
}

gboolean
itn_itinerary_links_to (ItnItinerary *self, const char *path)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *real = itn_find_real_path (path);

  return reaches (self, real, seen, 0);
}

static guint
measure_height (ItnItinerary *itinerary)
{
  guint height = 0;

  for (guint i = 0; i < itinerary->nodes->len; i++)
    {
      ItnNode *node = itinerary->nodes->pdata[i];
      guint own = node->embedded != NULL ? 1 + measure_height (node->embedded) : 0;

      height = MAX (height, own);
    }
  return height;
}

static gboolean
fail_contained (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_basename (path);

  return itn_fail (error, ITN_ERROR_ITINERARY,
                   _ ("%s would contain itself. An itinerary can hold only other itineraries."),
                   name);
}

static gboolean
check_contents (ItnItinerary *self, ItnItinerary *other, guint depth, GError **error)
{
  const char *path = itn_itinerary_get_path (self);

  if (path != NULL && itn_itinerary_links_to (other, path))
    return fail_contained (path, error);
  for (; self->host != NULL; self = self->host->owner)
    depth++;
  if (depth + measure_height (other) > ITN_MAX_NESTING)
    return itn_fail (error, ITN_ERROR_LIMIT, _ ("Itineraries can be nested at most %d deep."),
                     ITN_MAX_NESTING);
  return TRUE;
}

gboolean
itn_itinerary_can_take_in (ItnItinerary *self, ItnItinerary *fragment, GError **error)
{
  return check_contents (self, fragment, 0, error);
}

gboolean
itn_itinerary_can_hold (ItnItinerary *self, ItnItinerary *linked, GError **error)
{
  if (g_strcmp0 (itn_itinerary_get_root (self)->real_path, linked->real_path) == 0)
    return fail_contained (linked->path, error);
  return check_contents (self, linked, 1, error);
}

gboolean
itn_itinerary_can_link (ItnItinerary *itinerary, const char *path, GError **error)
{
  g_autoptr (ItnItinerary) linked = itn_itinerary_load_linked (path, NULL);

  return linked == NULL || itn_itinerary_can_hold (itinerary, linked, error);
}
