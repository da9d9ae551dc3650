#include "workbench/monitor/results.h"

#include "itinerary/upstream.h"

struct _ItnResults
{
  ItnRecords *records;
  GListStore *list;
  GHashTable *shown; /* borrowed from the list, by key */

  ItnResult *inspection;            /* borrowed from the list; or NULL */
  char *source_key, *source_output; /* where its value comes from */
};

ItnResults *
itn_results_new (ItnRecords *records)
{
  ItnResults *self = g_new0 (ItnResults, 1);

  self->records = records;
  self->list = g_list_store_new (ITN_TYPE_RESULT);
  self->shown = g_hash_table_new (g_str_hash, g_str_equal);
  return self;
}

void
itn_results_free (ItnResults *self)
{
  g_hash_table_unref (self->shown);
  g_object_unref (self->list);
  g_free (self->source_key);
  g_free (self->source_output);
  g_free (self);
}

GListModel *
itn_results_get_list (ItnResults *self)
{
  return G_LIST_MODEL (self->list);
}

void
itn_results_begin (ItnResults *self, ItnPlan *plan)
{
  GPtrArray *vertices = itn_plan_get_analysis (plan)->vertices;
  g_autoptr (GHashTable) running = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < vertices->len; i++)
    g_hash_table_add (running, itn_vertex_dup_key (vertices->pdata[i]));
  for (guint i = g_list_model_get_n_items (G_LIST_MODEL (self->list)); i-- > 0;)
    {
      g_autoptr (ItnResult) result = g_list_model_get_item (G_LIST_MODEL (self->list), i);
      const char *key = itn_result_get_key (result);
      gboolean inspected = result == self->inspection;

      if (itn_records_find (self->records, key) != NULL &&
          (inspected || !g_hash_table_contains (running, key)))
        continue;
      if (inspected)
        self->inspection = NULL;
      else
        g_hash_table_remove (self->shown, key);
      g_list_store_remove (self->list, i);
    }
}

void
itn_results_add (ItnResults *self, const ItnVertex *module, ItnValue *value)
{
  g_autofree char *key = itn_vertex_dup_key (module);
  ItnResult *known = g_hash_table_lookup (self->shown, key);
  g_autoptr (ItnResult) result =
      known != NULL ? g_object_ref (known) : itn_result_new (module, NULL);

  itn_result_add (result, value);
  if (known != NULL)
    return;
  g_hash_table_insert (self->shown, (gpointer) itn_result_get_key (result), result);
  g_list_store_insert_sorted (self->list, result, itn_result_compare, NULL);
}

void
itn_results_inspect (ItnResults *self, const ItnVertex *module, const char *output)
{
  g_autoptr (ItnResult) result = itn_result_new (module, output);
  guint replaced = self->inspection != NULL;

  /* A Share's values are those that came to it, which are kept whole. */
  for (const ItnEdge *edge; (edge = itn_vertex_get_shared_edge (module)) != NULL;)
    {
      module = edge->from;
      output = module->outputs[edge->output].name;
    }
  g_free (self->source_key);
  g_free (self->source_output);
  self->source_key = itn_vertex_dup_key (module);
  self->source_output = g_strdup (output);
  self->inspection = result;
  itn_results_refresh (self);
  g_list_store_splice (self->list, 0, replaced, (gpointer *) &result, 1);
}

gboolean
itn_results_inspects (ItnResults *self, const ItnVertex *module)
{
  g_autofree char *key = itn_vertex_dup_key (module);

  return self->inspection != NULL && g_str_equal (itn_result_get_key (self->inspection), key);
}

void
itn_results_refresh (ItnResults *self)
{
  const ItnRecord *record;

  if (self->inspection == NULL)
    return;
  record = itn_records_find (self->records, self->source_key);
  itn_result_set_sample (self->inspection, self->source_key,
                         record != NULL ? g_hash_table_lookup (record->samples, self->source_output)
                                        : NULL);
}
