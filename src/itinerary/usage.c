#include "itinerary/usage.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>

/* Parameters passed from one to the next, through defaults and nested itineraries. */
#define MAX_STEPS (4 * ITN_MAX_NESTING)

typedef struct
{
  ItnUsage *usage;
  const char *name;
  const char *reference; /* "${name}" */
  guint steps;
} Search;

static ItnUse find_use (ItnUsage *self, ItnItinerary *itinerary, const char *name, guint steps);

/* `at_start` is what it means for the parameter to start this text. */
static ItnUse
search_text (const Search *search, const char *text, ItnUse at_start)
{
  ItnUse use = 0;

  for (const char *at = text; at != NULL && (at = strstr (at, search->reference)) != NULL; at++)
    if (at == text)
      use |= at_start;
    else if (at[-1] != '$')
      use |= ITN_USE_OTHER;
  return use;
}

/* `text` is the value of the parameter `name` of `itinerary`. */
static ItnUse
search_value (const Search *search, const char *text, ItnItinerary *itinerary, const char *name)
{
  ItnUse use = search_text (search, text, ITN_USE_PASSED);

  if ((use & ITN_USE_PASSED) && itinerary != NULL)
    use |= find_use (search->usage, itinerary, name, search->steps + 1);
  return use;
}

static ItnUse
search_passed (const Search *search, ItnNode *node, const char *text)
{
  g_auto (GStrv) pairs = itn_pairs_parse (text, NULL);
  ItnUse use = 0;

  for (guint i = 0; pairs != NULL && pairs[i] != NULL; i += 2)
    use |= search_value (search, pairs[i + 1], itn_node_get_inner (node, NULL), pairs[i]);
  return use;
}

static ItnUse
search_embedded (const Search *search, ItnItinerary *inner)
{
  ItnEntry *own = itn_entries_find (inner->parameters, search->name);

  if (own != NULL && own->text != NULL)
    return search_value (search, own->text, inner, search->name);
  return find_use (search->usage, inner, search->name, search->steps + 1);
}

static ItnUse
search_node (const Search *search, ItnNode *node)
{
  guint known = node->type != NULL ? itn_module_type_count_properties (node->type) : 0;
  ItnUse use = node->embedded != NULL ? search_embedded (search, node->embedded) : 0;

  for (guint i = 0; i < node->properties->len; i++)
    {
      ItnEntry *entry = node->properties->pdata[i];
      gboolean is_path = i < known && node->type->properties[i].kind == ITN_PROPERTY_PATH;

      if (itn_node_has_role (node, ITN_ROLE_NESTED) && g_str_equal (entry->name, "parameters"))
        use |= search_passed (search, node, entry->text);
      else
        use |= search_text (search, entry->text, is_path ? ITN_USE_PATH : ITN_USE_OTHER);
    }
  return use;
}

static ItnUse
find_use (ItnUsage *self, ItnItinerary *itinerary, const char *name, guint steps)
{
  g_autofree char *key = g_strdup_printf ("%p %s", (void *) itinerary, name);
  g_autofree char *reference = g_strdup_printf ("${%s}", name);
  Search search = { self, name, reference, steps };
  gpointer known = NULL;
  ItnUse use = 0;

  if (g_hash_table_lookup_extended (self, key, NULL, &known) || steps > MAX_STEPS)
    return GPOINTER_TO_UINT (known);
  /* Ends the search if it comes round to here again. */
  g_hash_table_insert (self, g_strdup (key), NULL);

  for (guint i = 0; i < itinerary->parameters->len; i++)
    {
      ItnEntry *entry = itinerary->parameters->pdata[i];

      use |= search_value (&search, entry->text, itinerary, entry->name);
    }
  for (guint i = 0; i < itinerary->nodes->len; i++)
    use |= search_node (&search, itinerary->nodes->pdata[i]);
  g_hash_table_insert (self, g_steal_pointer (&key), GUINT_TO_POINTER (use));
  return use;
}

ItnUsage *
itn_usage_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

ItnUse
itn_usage_find (ItnUsage *self, ItnItinerary *itinerary, const char *name)
{
  return find_use (self, itinerary, name, 0);
}

gboolean
itn_usage_require (ItnUsage *self, ItnItinerary *itinerary, const char *name, GError **error)
{
  g_autofree const char **names = NULL;
  g_autofree char *hint = NULL;

  if (itn_entries_find (itinerary->parameters, name) != NULL ||
      itn_usage_find (self, itinerary, name) != 0)
    return TRUE;
  names = itn_entries_list_names (itinerary->parameters);
  hint = itn_suggest (name, names);
  return itn_fail (error, ITN_ERROR_PROPERTY, _ ("The itinerary has no parameter \"%s\". %s"), name,
                   hint);
}
