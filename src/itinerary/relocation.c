#include "itinerary/relocation.h"

#include "itinerary/edits.h"
#include "itinerary/nesting.h"
#include "itinerary/paths.h"

#include <stdlib.h>

static void
forget_file (ItnItinerary *self, const char *folder)
{
  itn_itinerary_set_path (self, NULL);
  self->folder = g_intern_string (folder);
}

ItnItinerary *
itn_itinerary_restore (const char *xml, const char *folder, const char *path, GError **error)
{
  g_autofree char *stand_in = g_build_filename (folder, "(recovered)", NULL);
  ItnItinerary *self = itn_itinerary_parse (xml, stand_in, error);

  if (self == NULL)
    return NULL;
  if (path != NULL)
    itn_itinerary_set_path (self, path);
  else
    forget_file (self, self->folder);
  itn_itinerary_rebase_paths (self, ITN_REBASE_ONLY);
  return self;
}

/* Makes a path, and the parameter that starts it, relative to `folder` without a change of text. */
static void
carry_entry (ItnItinerary *itinerary, ItnEntry *entry, const char *folder)
{
  g_autofree char *name = NULL;

  if (entry->text == NULL || entry->folder == NULL || entry->folder == folder)
    return;
  entry->folder = folder;
  if (!g_str_has_prefix (entry->text, "${"))
    return;
  name = g_strndup (entry->text + 2, strcspn (entry->text + 2, "}"));
  for (; itinerary != NULL; itinerary = itinerary->host != NULL ? itinerary->host->owner : NULL)
    {
      ItnEntry *parameter = itn_entries_find (itinerary->parameters, name);

      if (parameter != NULL)
        carry_entry (itinerary, parameter, folder);
    }
}

static void
carry_outputs (ItnItinerary *self, const char *folder)
{
  for (guint i = 0; i < self->nodes->len; i++)
    {
      ItnNode *node = self->nodes->pdata[i];
      guint count = node->type != NULL ? itn_module_type_count_properties (node->type) : 0;

      for (guint p = 0; p < count; p++)
        if (node->type->properties[p].writes)
          carry_entry (self, node->properties->pdata[p], folder);
      if (node->embedded != NULL)
        carry_outputs (node->embedded, folder);
    }
}

void
itn_itinerary_detach (ItnItinerary *self, const char *folder)
{
  forget_file (self, folder);
  carry_outputs (self, self->folder);
  itn_itinerary_rebase_paths (self, ITN_REBASE_FOR_FIRST_SAVE);
}

void
itn_edit_relink (ItnItinerary *itinerary, const char *from, const char *to)
{
  g_autofree char *real_from = realpath (from, NULL);
  g_autofree char *text = itn_itinerary_spell_path (itinerary, to);

  itn_edit_begin_group (itinerary);
  for (guint i = 0; i < itinerary->nodes->len; i++)
    {
      ItnNode *node = itinerary->nodes->pdata[i];
      g_autofree char *linked = itn_node_dup_linked_path (node);
      g_autofree char *real = linked != NULL ? realpath (linked, NULL) : NULL;

      if (real != NULL && g_strcmp0 (real, real_from) == 0)
        itn_edit_set_text (itinerary, node, "path", text);
      else if (node->embedded != NULL)
        itn_edit_relink (node->embedded, from, to);
    }
  itn_edit_end_group (itinerary);
}

static void
gather_links (ItnItinerary *self, guint depth, GHashTable *paths)
{
  for (guint i = 0; i < self->nodes->len && depth < ITN_MAX_NESTING; i++)
    {
      ItnNode *node = self->nodes->pdata[i];
      ItnItinerary *inner;
      char *path;

      if (!itn_node_has_role (node, ITN_ROLE_NESTED))
        continue;
      path = itn_node_dup_linked_path (node);
      if (path != NULL && !g_hash_table_add (paths, path))
        continue;
      inner = itn_node_get_inner (node, NULL);
      if (inner != NULL)
        gather_links (inner, depth + 1, paths);
    }
}

GHashTable *
itn_itinerary_dup_linked_paths (ItnItinerary *self)
{
  GHashTable *paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  gather_links (self, 0, paths);
  return paths;
}
