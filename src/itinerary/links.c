/* What nested modules hold. The outermost document reads each linked file once, when first asked,
 * and owns all that it has read, so that files which link to each other can still be freed.
 */
#include "itinerary/nesting.h"
#include "itinerary/private.h"
#include "module/parameters.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>

typedef struct
{
  ItnItinerary *itinerary;
  GError *error;
} Link;

struct _ItnLinks
{
  GHashTable *files; /* absolute path to Link */
};

static void
free_link (gpointer data)
{
  Link *link = data;

  g_clear_object (&link->itinerary);
  g_clear_error (&link->error);
  g_free (link);
}

void
itn_links_free (ItnLinks *self)
{
  g_hash_table_unref (self->files);
  g_free (self);
}

static ItnLinks *
get_links (ItnItinerary *itinerary)
{
  ItnItinerary *root = itn_itinerary_get_root (itinerary);

  if (root->links == NULL)
    {
      root->links = g_new0 (ItnLinks, 1);
      root->links->files = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_link);
    }
  return root->links;
}

static void
lend_links (ItnLinks *links, ItnItinerary *borrower)
{
  borrower->links = links;
  borrower->borrows_links = TRUE;
}

ItnItinerary *
itn_itinerary_load_linked (const char *path, GError **error)
{
  /* Reading a pipe or a terminal could wait for ever. */
  if (!g_str_equal (path, "-") &&
      (!g_file_test (path, G_FILE_TEST_EXISTS) || g_file_test (path, G_FILE_TEST_IS_REGULAR)))
    return itn_itinerary_load (path, error);
  itn_fail (error, ITN_ERROR_FILE, _ ("%s is not an itinerary file."), path);
  return NULL;
}

static ItnItinerary *
open_link (ItnLinks *links, const char *path, GError **error)
{
  Link *link = g_hash_table_lookup (links->files, path);

  if (link == NULL)
    {
      link = g_new0 (Link, 1);
      link->itinerary = itn_itinerary_load_linked (path, &link->error);
      if (link->itinerary != NULL)
        lend_links (links, link->itinerary);
      g_hash_table_insert (links->files, g_strdup (path), link);
    }
  if (link->error != NULL)
    g_propagate_error (error, g_error_copy (link->error));
  return link->itinerary;
}

static char *
resolve_link (const ItnEntry *entry, GError **error)
{
  g_autoptr (ItnParameters) none = itn_parameters_new (NULL);

  return itn_parameters_expand (none, entry->text, ITN_PROPERTY_PATH, entry->folder, error);
}

char *
itn_node_dup_linked_path (ItnNode *node)
{
  ItnEntry *entry = itn_entries_find (node->properties, "path");

  if (!itn_node_has_role (node, ITN_ROLE_NESTED) || node->embedded != NULL || *entry->text == '\0')
    return NULL;
  return resolve_link (entry, NULL);
}

ItnItinerary *
itn_node_get_inner (ItnNode *self, GError **error)
{
  ItnEntry *entry = itn_entries_find (self->properties, "path");
  g_autofree char *path = NULL;

  if (self->embedded != NULL || self->pinned != NULL)
    return self->embedded != NULL ? self->embedded : self->pinned;
  if (self->owner == NULL || entry == NULL || *entry->text == '\0')
    {
      itn_fail (error, ITN_ERROR_ITINERARY,
                _ ("It holds no itinerary. Choose a file to link to, or embed one."));
      return NULL;
    }
  path = resolve_link (entry, error);
  return path != NULL ? open_link (get_links (self->owner), path, error) : NULL;
}

ItnItinerary *
itn_node_pin (ItnNode *self, ItnItinerary *model)
{
  self->pinned = itn_itinerary_copy (model);
  lend_links (get_links (self->owner), self->pinned);
  return self->pinned;
}

ItnItinerary *
itn_node_pin_inner (ItnNode *self, GError **error)
{
  ItnItinerary *inner = itn_node_get_inner (self, error);

  if (inner == NULL || inner == self->embedded || inner == self->pinned)
    return inner;
  return itn_node_pin (self, inner);
}

void
itn_itinerary_drop_links (ItnItinerary *self)
{
  g_hash_table_remove_all (get_links (self)->files);
  itn_itinerary_forget_ports (self);
}

static void
announce_links (ItnItinerary *self)
{
  for (guint i = 0; i < self->nodes->len; i++)
    {
      ItnNode *node = self->nodes->pdata[i];

      if (node->embedded != NULL)
        announce_links (node->embedded);
      if (itn_node_has_role (node, ITN_ROLE_NESTED))
        itn_node_emit_changed (node);
    }
  itn_itinerary_emit_changed (self, TRUE);
}

void
itn_itinerary_reload_links (ItnItinerary *self)
{
  itn_itinerary_drop_links (self);
  announce_links (itn_itinerary_get_root (self));
}
