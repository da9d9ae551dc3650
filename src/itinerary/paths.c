#include "itinerary/paths.h"

#include "itinerary/usage.h"

#include <stdlib.h>

typedef struct
{
  ItnRebase how;
  const char *folder;
  ItnUsage *usage;
} Move;

static gboolean
is_relative (const char *text)
{
  return *text != '\0' && !g_str_equal (text, "-") && !g_path_is_absolute (text) &&
         !g_str_has_prefix (text, "~/") && !g_str_has_prefix (text, "${");
}

/* The way from `folder` to `path`, both absolute; NULL if they have only the root in common. */
static char *
find_way (const char *folder, const char *path, gboolean may_climb)
{
  g_autoptr (GString) way = g_string_new (NULL);
  g_autofree char *ancestor = g_strdup (folder);

  while (!g_str_equal (ancestor, "/") && (may_climb || way->len == 0))
    {
      gsize length = strlen (ancestor);
      char *parent;

      if (g_str_has_prefix (path, ancestor) && (path[length] == '/' || path[length] == '\0'))
        {
          g_string_append (way, path + length + (path[length] == '/'));
          return is_relative (way->str) ? g_strdup (way->str)
                                        : g_strconcat (way->len > 0 ? "./" : ".", way->str, NULL);
        }
      g_string_append (way, "../");
      parent = g_path_get_dirname (ancestor);
      g_free (ancestor);
      ancestor = parent;
    }
  return NULL;
}

/* Folders hold no symbolic links, so only the steps up at the start of `text` can be taken here. */
static char *
join (const char *folder, const char *text)
{
  g_autofree char *start = itn_text_protect (folder);

  while (g_str_has_prefix (text, "../") || g_str_has_prefix (text, "./"))
    {
      if (text[1] == '.')
        {
          char *parent = g_path_get_dirname (start);

          g_free (start);
          start = parent;
        }
      text = strchr (text, '/') + 1;
    }
  return g_build_filename (start, text, NULL);
}

/* The same file may have been chosen through a symbolic link to the folder. */
static char *
find_way_inside (const char *folder, const char *path)
{
  g_autofree char *parent = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *real_parent = realpath (parent, NULL);
  g_autofree char *real = real_parent ? g_build_filename (real_parent, name, NULL) : NULL;
  char *way = find_way (folder, path, FALSE);

  return way != NULL || real == NULL ? way : find_way (folder, real, FALSE);
}

/* `text`, which was relative to `old_folder`, as it must now be written. */
static char *
rebase_path (const Move *move, const char *text, const char *old_folder)
{
  g_autofree char *folder = itn_text_protect (move->folder);
  g_autofree char *absolute = NULL;
  char *way = NULL;

  if (g_path_is_absolute (text) && move->how != ITN_REBASE_ONLY)
    way = find_way_inside (folder, text);
  else if (is_relative (text) && old_folder != move->folder)
    {
      absolute = join (old_folder, text);
      way = find_way (folder, absolute, move->how != ITN_REBASE_FOR_FIRST_SAVE);
    }
  return way != NULL ? way : g_strdup (absolute != NULL ? absolute : text);
}

static gboolean
is_only_a_path (const Move *move, ItnItinerary *itinerary, const char *name)
{
  return itinerary != NULL &&
         (itn_usage_find (move->usage, itinerary, name) & ~ITN_USE_PASSED) == ITN_USE_PATH;
}

/* Whether `text` starts with a parameter whose default must stay, as it is also plain text. */
static gboolean
starts_with_kept_default (const Move *move, ItnItinerary *itinerary, const char *text)
{
  g_autofree char *name =
      g_str_has_prefix (text, "${") ? g_strndup (text + 2, strcspn (text + 2, "}")) : NULL;

  for (; name != NULL && itinerary != NULL; itinerary = itn_itinerary_get_outer (itinerary))
    {
      ItnEntry *entry = itn_entries_find (itinerary->parameters, name);

      if (entry != NULL && entry->text != NULL)
        return is_relative (entry->text) && !is_only_a_path (move, itinerary, name);
    }
  return FALSE;
}

static char *
rebase_property (const Move *move,
                 ItnItinerary *itinerary,
                 const char *text,
                 const char *old_folder)
{
  g_autofree char *anchored = NULL;

  if (old_folder != move->folder && starts_with_kept_default (move, itinerary, text))
    anchored = g_strconcat ("./", text, NULL);
  return rebase_path (move, anchored != NULL ? anchored : text, old_folder);
}

/* NULL if none of the values changes. */
static char *
rebase_passed (const Move *move, ItnNode *node, const ItnEntry *entry)
{
  g_auto (GStrv) pairs = itn_pairs_parse (entry->text, NULL);
  gboolean changed = FALSE;

  for (guint i = 0; pairs != NULL && pairs[i] != NULL; i += 2)
    if (is_only_a_path (move, itn_node_get_inner (node, NULL), pairs[i]))
      {
        g_autofree char *old = pairs[i + 1];

        pairs[i + 1] = rebase_property (move, node->owner, old, entry->folder);
        changed = changed || !g_str_equal (old, pairs[i + 1]);
      }
  return changed ? itn_pairs_format ((const char *const *) pairs) : NULL;
}

/* Takes `text`, which is NULL if it stays. Returns whether it changed. */
static gboolean
update_entry (const Move *move, ItnEntry *entry, char *text)
{
  gboolean changes = text != NULL && !g_str_equal (text, entry->text);

  g_free (changes ? entry->text : text);
  if (changes)
    entry->text = text;
  if (entry->folder != NULL)
    entry->folder = move->folder;
  return changes;
}

static void
rebase_node (const Move *move, ItnNode *node)
{
  guint known = node->type != NULL ? itn_module_type_count_properties (node->type) : 0;
  gboolean changed = FALSE;

  for (guint i = 0; i < known; i++)
    {
      ItnEntry *entry = node->properties->pdata[i];
      gboolean may_change = entry->folder != NULL && move->how != ITN_REBASE_AS_WRITTEN;
      char *text = NULL;

      if (may_change && node->type->properties[i].kind == ITN_PROPERTY_PATH)
        text = rebase_property (move, node->owner, entry->text, entry->folder);
      else if (may_change && node->type->role == ITN_ROLE_NESTED &&
               g_str_equal (entry->name, "parameters"))
        text = rebase_passed (move, node, entry);
      changed |= update_entry (move, entry, text);
    }
  if (changed)
    itn_node_emit_changed (node);
}

static void
rebase_itinerary (const Move *move, ItnItinerary *itinerary)
{
  for (guint i = 0; i < itinerary->nodes->len; i++)
    {
      ItnNode *node = itinerary->nodes->pdata[i];

      rebase_node (move, node);
      if (node->embedded != NULL)
        rebase_itinerary (move, node->embedded);
    }
  for (guint i = 0; i < itinerary->parameters->len; i++)
    {
      ItnEntry *entry = itinerary->parameters->pdata[i];
      gboolean is_path = entry->text != NULL && move->how != ITN_REBASE_AS_WRITTEN &&
                         is_only_a_path (move, itinerary, entry->name);

      update_entry (move, entry,
                    is_path ? rebase_property (move, itinerary, entry->text, entry->folder) : NULL);
    }
}

void
itn_itinerary_rebase_paths (ItnItinerary *self, ItnRebase how)
{
  g_autoptr (ItnUsage) usage = itn_usage_new ();
  Move move = { how, itn_itinerary_get_folder (self), usage };

  rebase_itinerary (&move, self);
}

char *
itn_itinerary_spell_path (ItnItinerary *self, const char *path)
{
  g_autofree char *text = itn_text_protect (path);
  Move move = { ITN_REBASE_FOR_SAVING, itn_itinerary_get_folder (self) };

  return itn_itinerary_get_path (self) != NULL ? rebase_path (&move, text, move.folder)
                                               : g_steal_pointer (&text);
}

char *
itn_text_protect (const char *text)
{
  GString *out = g_string_new (text);

  g_string_replace (out, "${", "$${", 0);
  return g_string_free (out, FALSE);
}
