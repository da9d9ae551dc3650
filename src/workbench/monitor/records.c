#include "workbench/monitor/records.h"

#include "engine/signature.h"

struct _ItnRecords
{
  GHashTable *by_key;
  GPtrArray *running; /* borrowed: those of the latest run, by ItnVertex.index */
  ItnAnalysis *analysis;
};

static void
record_free (gpointer data)
{
  ItnRecord *self = data;

  g_free (self->key);
  g_free (self->signature);
  g_free (self->failure);
  g_hash_table_unref (self->samples);
  g_free (self);
}

ItnRecords *
itn_records_new (void)
{
  ItnRecords *self = g_new0 (ItnRecords, 1);

  self->by_key = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, record_free);
  self->running = g_ptr_array_new ();
  return self;
}

void
itn_records_free (ItnRecords *self)
{
  g_hash_table_unref (self->by_key);
  g_ptr_array_unref (self->running);
  g_clear_pointer (&self->analysis, itn_analysis_unref);
  g_free (self);
}

/* The ids inside a linked file change whenever it is read, so labels serve there. */
char *
itn_vertex_dup_key (const ItnVertex *vertex)
{
  const ItnVertex *top = vertex;

  while (top->graph->parent != NULL)
    top = top->graph->parent;
  return g_strdup_printf ("%u%s", top->node_id, vertex->path + strlen (top->path));
}

const ItnRecord *
itn_records_find (ItnRecords *self, const char *key)
{
  return g_hash_table_lookup (self->by_key, key);
}

const ItnRecord *
itn_records_find_vertex (ItnRecords *self, const ItnVertex *vertex)
{
  g_autofree char *key = g_hash_table_size (self->by_key) > 0 ? itn_vertex_dup_key (vertex) : NULL;

  return key != NULL ? itn_records_find (self, key) : NULL;
}

static void
mark_stale (gpointer key, gpointer record, gpointer data)
{
  ((ItnRecord *) record)->stale = TRUE;
}

void
itn_records_compare (ItnRecords *self, ItnAnalysis *analysis)
{
  g_autoptr (GPtrArray) signatures = NULL;

  itn_analysis_ref (analysis);
  g_clear_pointer (&self->analysis, itn_analysis_unref);
  self->analysis = analysis;
  if (g_hash_table_size (self->by_key) == 0)
    return;

  signatures = itn_analysis_dup_signatures (analysis);
  g_hash_table_foreach (self->by_key, mark_stale, NULL);
  for (guint i = 0; i < analysis->vertices->len; i++)
    {
      ItnRecord *record =
          (ItnRecord *) itn_records_find_vertex (self, analysis->vertices->pdata[i]);

      if (record != NULL)
        record->stale = g_strcmp0 (record->signature, signatures->pdata[i]) != 0;
    }
}

const ItnAnalysis *
itn_records_get_analysis (ItnRecords *self)
{
  return self->analysis;
}

static gboolean
is_absent (gpointer key, gpointer record, gpointer present)
{
  return !g_hash_table_contains (present, key);
}

static void
forget_removed (ItnRecords *self)
{
  g_autoptr (GHashTable) present = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < self->analysis->vertices->len; i++)
    g_hash_table_add (present, itn_vertex_dup_key (self->analysis->vertices->pdata[i]));
  g_hash_table_foreach_remove (self->by_key, is_absent, present);
}

void
itn_records_begin (ItnRecords *self, ItnPlan *plan)
{
  const ItnAnalysis *analysis = itn_plan_get_analysis (plan);
  g_autoptr (GPtrArray) signatures = itn_analysis_dup_signatures (analysis);

  forget_removed (self);
  g_ptr_array_set_size (self->running, 0);
  for (guint i = 0; i < analysis->vertices->len; i++)
    {
      const ItnVertex *vertex = analysis->vertices->pdata[i];
      ItnRecord *record = (ItnRecord *) itn_records_find_vertex (self, vertex);

      if (record == NULL)
        {
          record = g_new0 (ItnRecord, 1);
          record->key = itn_vertex_dup_key (vertex);
          record->samples = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                                   (GDestroyNotify) itn_sample_unref);
          g_hash_table_insert (self->by_key, record->key, record);
        }
      if (g_strcmp0 (record->signature, signatures->pdata[i]) != 0)
        g_hash_table_remove_all (record->samples);
      g_free (record->signature);
      record->signature = g_steal_pointer (&signatures->pdata[i]);
      record->stale = FALSE;
      g_ptr_array_add (self->running, record);
    }
}

void
itn_records_update (ItnRecords *self, const ItnEvent *event)
{
  GPtrArray *vertices = itn_plan_get_analysis (event->plan)->vertices;

  for (guint i = 0; i < event->n_modules; i++)
    {
      ItnRecord *record = self->running->pdata[i];

      record->run = event->state;
      record->elapsed = event->elapsed;
      record->status = event->modules[i];
      g_clear_pointer (&record->failure, g_free);
      if (record->status.state == ITN_MODULE_FAILED && event->error != NULL)
        record->failure = g_utf8_make_valid (event->error->message, -1);
      /* The cache does not have what is inside a nested module, so those stay from before. */
      if (record->status.state != ITN_MODULE_REUSED)
        g_hash_table_remove_all (record->samples);
    }

  for (guint i = 0; event->samples != NULL && i < event->samples->len; i++)
    {
      ItnSample *sample = event->samples->pdata[i];
      const ItnVertex *vertex = vertices->pdata[sample->module];

      g_hash_table_insert (((ItnRecord *) self->running->pdata[sample->module])->samples,
                           g_strdup (vertex->outputs[sample->output].name),
                           itn_sample_ref (sample));
    }
}
