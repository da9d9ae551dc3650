#include "itinerary/scope.h"

#include "itinerary/edits.h"
#include "itinerary/history.h"

typedef struct _Walk Walk;
struct _Walk
{
  /* Hears of each use. Returns another name for it, or NULL. */
  const char *(*visit) (Walk *walk, const char *name);
  GPtrArray *hidden; /* the names that itineraries on the way here have values of their own for */
  const char *old_name, *new_name;
  gpointer found;
};

GHashTable *
itn_names_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

const char *
itn_names_add_numbered (GHashTable *taken, const char *wanted)
{
  for (guint number = 2;; number++)
    {
      char *name = g_strdup_printf ("%s_%u", wanted, number);

      if (!g_hash_table_contains (taken, name))
        {
          g_hash_table_add (taken, name);
          return name;
        }
      g_free (name);
    }
}

char *
itn_text_replace_parameters (const char *text, ItnReplaceFunc replace, gpointer data)
{
  GString *out = g_string_new (NULL);
  const char *copied = text, *end;

  for (const char *at = text; (at = strstr (at, "${")) != NULL && (end = strchr (at, '}'));)
    {
      g_autofree char *name = NULL;
      g_autofree char *replacement = NULL;

      if (at > text && at[-1] == '$')
        {
          at += 2;
          continue;
        }
      name = g_strndup (at + 2, (gsize) (end - at - 2));
      replacement = replace (name, data);
      if (replacement != NULL)
        {
          g_string_append (g_string_append_len (out, copied, at - copied), replacement);
          copied = end + 1;
        }
      at = end + 1;
    }
  return g_string_free (g_string_append (out, copied), FALSE);
}

GStrv
itn_scope_dup_passed (ItnItinerary *itinerary)
{
  const char *text = itinerary->host ? itn_node_get_text (itinerary->host, "parameters") : NULL;
  GStrv pairs = text != NULL ? itn_pairs_parse (text, NULL) : NULL;

  return pairs != NULL ? pairs : g_new0 (char *, 1);
}

/* Adds to `names`, which must free them, those that its module and its wired Inlets set. */
static void
add_given_names (ItnItinerary *itinerary, GPtrArray *names)
{
  g_auto (GStrv) passed = itn_scope_dup_passed (itinerary);
  ItnNode *host = itinerary->host;

  for (guint i = 0; passed[i] != NULL; i += 2)
    g_ptr_array_add (names, g_strdup (passed[i]));
  for (guint i = 0; host != NULL && i < host->wires[ITN_SIDE_INPUT]->len; i++)
    {
      ItnWire *wire = host->wires[ITN_SIDE_INPUT]->pdata[i];
      ItnNode *inlet = itn_itinerary_find_node (itinerary, wire->ports[ITN_SIDE_INPUT]);

      if (inlet != NULL && itn_node_get_inlet_parameter (inlet) != NULL)
        g_ptr_array_add (names, g_strdup (itn_node_get_inlet_parameter (inlet)));
    }
}

static gboolean
holds_name (GPtrArray *names, const char *name)
{
  return g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL);
}

static gboolean
is_given (ItnItinerary *itinerary, const char *name)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  add_given_names (itinerary, names);
  return holds_name (names, name);
}

ItnItinerary *
itn_scope_find_owner (ItnItinerary *itinerary, const char *name)
{
  ItnItinerary *declaring = NULL;

  for (; itinerary != NULL; itinerary = itn_itinerary_get_outer (itinerary))
    {
      ItnEntry *entry = itn_entries_find (itinerary->parameters, name);

      if ((entry != NULL && entry->text != NULL) || is_given (itinerary, name))
        return itinerary;
      if (entry != NULL)
        declaring = itinerary;
    }
  return declaring;
}

static char *
visit_reference (const char *name, gpointer data)
{
  Walk *walk = data;
  const char *other = walk->visit (walk, name);

  return other != NULL ? g_strdup_printf ("${%s}", other) : NULL;
}

/* Puts `text`, which it takes, in a field of entry `index` of a copy of `entries`, if it differs.
 */
static void
change_field (GPtrArray *entries, GPtrArray **copy, guint index, gsize offset, char *text)
{
  char **field;

  if (text == NULL || g_str_equal (text, G_STRUCT_MEMBER (char *, entries->pdata[index], offset)))
    {
      g_free (text);
      return;
    }
  if (*copy == NULL)
    *copy = itn_entries_dup (entries);
  field = G_STRUCT_MEMBER_P ((*copy)->pdata[index], offset);
  g_free (*field);
  *field = text;
}

static void
walk_text (Walk *walk, GPtrArray *entries, GPtrArray **copy, guint index)
{
  ItnEntry *entry = entries->pdata[index];

  change_field (entries, copy, index, offsetof (ItnEntry, text),
                itn_text_replace_parameters (entry->text, visit_reference, walk));
}

/* A declaration with no default counts as a use. With `hides`, its own parameters hide outer ones
 * from the point where they get their values. */
static void
walk_itinerary (Walk *walk, ItnItinerary *itinerary, gboolean hides)
{
  guint n_hidden = walk->hidden->len;
  GPtrArray *parameters = NULL;

  if (hides)
    add_given_names (itinerary, walk->hidden);
  for (guint i = 0; i < itinerary->parameters->len; i++)
    {
      ItnEntry *entry = itinerary->parameters->pdata[i];

      /* In its own default, a name means the outer parameter, which is not the one renamed. */
      if (entry->text != NULL && (hides || g_strcmp0 (entry->name, walk->old_name) != 0))
        walk_text (walk, itinerary->parameters, &parameters, i);
      if (entry->text != NULL && hides)
        g_ptr_array_add (walk->hidden, g_strdup (entry->name));
      change_field (itinerary->parameters, &parameters, i, offsetof (ItnEntry, name),
                    g_strdup (walk->visit (walk, entry->name)));
    }
  if (parameters != NULL)
    ITN_APPLY (PARAMETERS, itinerary, .entries = parameters);

  for (guint i = 0; i < itinerary->nodes->len; i++)
    {
      ItnNode *node = itinerary->nodes->pdata[i];
      GPtrArray *properties = NULL;

      for (guint p = 0; p < node->properties->len; p++)
        walk_text (walk, node->properties, &properties, p);
      if (properties != NULL)
        ITN_APPLY (PROPERTIES, itinerary, .node = node, .entries = properties);
      if (node->embedded != NULL)
        walk_itinerary (walk, node->embedded, TRUE);
    }
  g_ptr_array_set_size (walk->hidden, (int) n_hidden);
}

static void
start_walk (Walk walk, ItnItinerary *itinerary, gboolean hides)
{
  g_autoptr (GPtrArray) hidden = g_ptr_array_new_with_free_func (g_free);

  walk.hidden = hidden;
  walk_itinerary (&walk, itinerary, hides);
}

static const char *
note_outer_name (Walk *walk, const char *name)
{
  if (!holds_name (walk->hidden, name) && !holds_name (walk->found, name))
    g_ptr_array_add (walk->found, g_strdup (name));
  return NULL;
}

GStrv
itn_scope_list_outer_names (ItnItinerary *itinerary)
{
  GPtrArray *names = g_ptr_array_new ();

  start_walk ((Walk){ note_outer_name, .found = names }, itinerary, TRUE);
  g_ptr_array_add (names, NULL);
  return (GStrv) g_ptr_array_free (names, FALSE);
}

static const char *
note_name (Walk *walk, const char *name)
{
  g_hash_table_add (walk->found, g_strdup (name));
  return NULL;
}

void
itn_scope_gather_names (ItnItinerary *itinerary, GHashTable *names)
{
  start_walk ((Walk){ note_name, .found = names }, itinerary, FALSE);
}

static const char *
rename_use (Walk *walk, const char *name)
{
  return g_str_equal (name, walk->old_name) && !holds_name (walk->hidden, name) ? walk->new_name
                                                                                : NULL;
}

static const char *
note_hiding (Walk *walk, const char *name)
{
  if (rename_use (walk, name) != NULL && holds_name (walk->hidden, walk->new_name))
    *(gboolean *) walk->found = TRUE;
  return NULL;
}

gboolean
itn_scope_would_hide (ItnItinerary *itinerary, const char *old_name, const char *new_name)
{
  gboolean hides = FALSE;

  start_walk ((Walk){ note_hiding, NULL, old_name, new_name, &hides }, itinerary, FALSE);
  return hides;
}

static void
rename_setters (ItnItinerary *itinerary, const char *old_name, const char *new_name)
{
  g_auto (GStrv) passed = itn_scope_dup_passed (itinerary);

  for (guint i = 0; passed[i] != NULL; i += 2)
    if (g_str_equal (passed[i], old_name))
      {
        g_autofree char *text = NULL;

        g_free (passed[i]);
        passed[i] = g_strdup (new_name);
        text = itn_pairs_format ((const char *const *) passed);
        itn_edit_set_text (itinerary->host->owner, itinerary->host, "parameters", text);
      }
  for (guint i = 0; i < itinerary->nodes->len; i++)
    if (g_strcmp0 (itn_node_get_inlet_parameter (itinerary->nodes->pdata[i]), old_name) == 0)
      itn_edit_set_text (itinerary, itinerary->nodes->pdata[i], "parameter", new_name);
}

void
itn_scope_rename (ItnItinerary *itinerary, const char *old_name, const char *new_name)
{
  g_autofree char *kept = g_strdup (old_name);

  itn_history_begin_edit (itinerary);
  start_walk ((Walk){ rename_use, NULL, kept, new_name }, itinerary, FALSE);
  rename_setters (itinerary, kept, new_name);
  itn_history_end_edit (itinerary);
}
