#include "itinerary/meaning.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>

static ItnItinerary *
find_counterpart (ItnItinerary *root, ItnItinerary *level)
{
  if (level->host == NULL)
    return root;
  return itn_itinerary_find_node_by_id (find_counterpart (root, level->host->owner),
                                        level->host->id)
      ->embedded;
}

ItnRehearsal
itn_rehearsal_start (ItnItinerary *level)
{
  ItnItinerary *root = itn_itinerary_copy (itn_itinerary_get_root (level));

  return (ItnRehearsal){ root, find_counterpart (root, level),
                         itn_analysis_new (root, NULL, NULL, NULL) };
}

void
itn_rehearsal_clear (ItnRehearsal *self)
{
  g_clear_pointer (&self->before, itn_analysis_unref);
  g_clear_pointer (&self->after, itn_analysis_unref);
  g_clear_object (&self->root);
}

GHashTable *
itn_graph_find_vertices (const ItnGraph *graph, GPtrArray *nodes)
{
  g_autoptr (GHashTable) ids = g_hash_table_new (NULL, NULL);
  GHashTable *vertices = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < nodes->len; i++)
    g_hash_table_add (ids, GUINT_TO_POINTER (((ItnNode *) nodes->pdata[i])->id));
  for (guint i = 0; i < graph->vertices->len; i++)
    {
      ItnVertex *vertex = graph->vertices->pdata[i];

      if (g_hash_table_contains (ids, GUINT_TO_POINTER (vertex->node_id)))
        g_hash_table_add (vertices, vertex);
    }
  return vertices;
}

/* All that decides what a module does with its inputs. NULL for one that only routes them. */
static char *
describe (const ItnVertex *vertex)
{
  const ItnModuleType *type = vertex->texts.type;
  GString *text;

  if (vertex->settings == NULL || type->role != ITN_ROLE_NONE)
    return NULL;
  text = g_string_new (type->name);
  g_string_append_printf (text, " %d", vertex->endless);
  for (guint i = 0; i < itn_module_type_count_properties (type); i++)
    {
      const char *value = itn_settings_get_text (vertex->settings, i);
      g_autofree char *path = NULL;

      if (type->properties[i].kind == ITN_PROPERTY_PATH && value != NULL && *value == '/')
        path = g_canonicalize_filename (value, NULL);
      value = path != NULL ? path : value;
      if (value != NULL)
        g_string_append_printf (text, " %zu:%s", strlen (value), value);
    }
  return g_string_free (text, FALSE);
}

/* A module of `before` that has no like in `after`, or NULL. */
static const ItnVertex *
find_changed (ItnAnalysis *before, ItnAnalysis *after)
{
  g_autoptr (GHashTable) counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < after->vertices->len + before->vertices->len; i++)
    {
      gboolean is_after = i < after->vertices->len;
      const ItnVertex *vertex =
          is_after ? after->vertices->pdata[i] : before->vertices->pdata[i - after->vertices->len];
      char *text = describe (vertex);
      int count;

      if (text == NULL)
        continue;
      count = GPOINTER_TO_INT (g_hash_table_lookup (counts, text)) + (is_after ? 1 : -1);
      g_hash_table_insert (counts, text, GINT_TO_POINTER (count));
      if (count < 0)
        return vertex;
    }
  return NULL;
}

/* A message starts with its module's path, which the edit may have changed. */
static const char *
get_reason (const ItnProblem *problem)
{
  const char *colon = strstr (problem->message, ": ");

  return colon != NULL ? colon : problem->message;
}

static const ItnProblem *
find_new_problem (GPtrArray *before, GPtrArray *after)
{
  g_autoptr (GHashTable) known = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < before->len; i++)
    g_hash_table_add (known, (gpointer) get_reason (before->pdata[i]));
  for (guint i = 0; i + 1 < after->len; i++)
    if (!g_hash_table_contains (known, get_reason (after->pdata[i])))
      return after->pdata[i];
  return after->pdata[after->len - 1];
}

gboolean
itn_rehearsal_judge (ItnRehearsal *self, GError **error)
{
  const ItnVertex *changed;

  self->after = itn_analysis_new (self->root, NULL, NULL, NULL);
  if (self->after->problems->len > self->before->problems->len)
    return itn_fail (error, ITN_ERROR_ITINERARY, _ ("That would bring a fault. %s"),
                     find_new_problem (self->before->problems, self->after->problems)->message);
  changed = find_changed (self->before, self->after);
  if (changed != NULL)
    return itn_fail (error, ITN_ERROR_ITINERARY,
                     _ ("That would change what %s does: its parameters would have other values, "
                        "or an endless wire would reach it differently."),
                     changed->path);
  return TRUE;
}
