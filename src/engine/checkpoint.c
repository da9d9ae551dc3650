/* Saves a run between steps, and makes a run from what was saved. */
#include "base/archive.h"
#include "engine/runtime.h"
#include "engine/saving.h"
#include "engine/stamp.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>

#define KIND "checkpoint"
#define VERSION 1

/* Batch rows, wire bytes, scopes made, time, and Finish; then figures for modules and wires. */
#define FIGURES_FORMAT "(xttxba(dt)a(ttttb))"
#define INPUTS_FORMAT "a(ayxxu)"
/* The plan, figures, input files, outputs and graph. */
#define FORMAT "(v" FIGURES_FORMAT INPUTS_FORMAT "v" ITN_GRAPH_FORMAT ")"

static gboolean
refuse_pipe (const ItnVertex *vertex, const char *path, GError **error)
{
  return itn_fail (error, ITN_ERROR_FILE,
                   _ ("%s: \"%s\" is a pipe, which cannot go back, so no checkpoint can be taken. "
                      "Use a file."),
                   vertex->path, path);
}

/* Before a module has opened its pipe too, so that the user hears of it at once. */
static gboolean
check_for_pipes (const ItnAnalysis *analysis, GError **error)
{
  for (guint i = 0; i < analysis->vertices->len; i++)
    {
      const ItnVertex *vertex = analysis->vertices->pdata[i];
      const ItnProperty *properties = vertex->texts.type->properties;

      for (guint p = 0; properties != NULL && properties[p].name != NULL; p++)
        {
          const char *path = itn_settings_get_text (vertex->settings, p);

          if (properties[p].kind == ITN_PROPERTY_PATH &&
              itn_stamp_take (path).size == ITN_STAMP_PIPE &&
              !g_file_test (path, G_FILE_TEST_IS_DIR))
            return refuse_pipe (vertex, path, error);
        }
    }
  return TRUE;
}

static GVariant *
save_inputs (ItnRun *self, GError **error)
{
  g_auto (GVariantBuilder) list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE (INPUTS_FORMAT));
  GHashTableIter iter;
  const char *path;
  const ItnStamp *stamp;

  g_hash_table_iter_init (&iter, self->inputs);
  while (g_hash_table_iter_next (&iter, (gpointer *) &path, (gpointer *) &stamp))
    {
      if (stamp->size == ITN_STAMP_PIPE)
        {
          refuse_pipe (self->analysis->vertices->pdata[stamp->reader], path, error);
          return NULL;
        }
      g_variant_builder_add (&list, "(^ayxxu)", path, stamp->size, stamp->modified, stamp->reader);
    }
  return g_variant_ref_sink (g_variant_builder_end (&list));
}

static gboolean
load_inputs (ItnRun *self, GVariant *saved, GError **error)
{
  GPtrArray *vertices = self->analysis->vertices;
  GVariantIter iter;
  const char *path;
  ItnStamp stamp;

  g_variant_iter_init (&iter, saved);
  while (
      g_variant_iter_next (&iter, "(^&ayxxu)", &path, &stamp.size, &stamp.modified, &stamp.reader))
    {
      if (stamp.reader >= vertices->len || !itn_stamp_holds (&stamp, path))
        return itn_fail (
            error, ITN_ERROR_FILE,
            itn_stamp_take (path).size == ITN_STAMP_ABSENT
                ? _ ("The input file \"%s\" is gone. Run the itinerary from the start.")
                : _ ("The input file \"%s\" has changed since the checkpoint. Run the "
                     "itinerary from the start."),
            path);
      itn_stamps_add (self->inputs, path, stamp);
    }
  return TRUE;
}

static GVariant *
save_figures (ItnRun *self)
{
  gint64 elapsed = self->elapsed + (self->since != 0 ? itn_now () - self->since : 0);
  GVariantBuilder modules, wires;

  g_variant_builder_init (&modules, G_VARIANT_TYPE ("a(dt)"));
  for (guint i = 0; i < self->analysis->vertices->len; i++)
    g_variant_builder_add (&modules, "(dt)", self->modules[i].time, self->modules[i].firings);
  g_variant_builder_init (&wires, G_VARIANT_TYPE ("a(ttttb)"));
  for (guint i = 0; i < self->analysis->edges->len; i++)
    g_variant_builder_add (&wires, "(ttttb)", self->wires[i].values, self->wires[i].batches,
                           self->wires[i].rows, self->rows_taken[i], self->wires[i].grown);
  return g_variant_ref_sink (g_variant_new (FIGURES_FORMAT, self->options.batch_rows,
                                            (guint64) self->options.wire_bytes, self->n_scopes,
                                            elapsed, self->finishing, &modules, &wires));
}

static void
load_figures (ItnRun *self, GVariant *saved)
{
  g_autoptr (GVariantIter) modules = NULL;
  g_autoptr (GVariantIter) wires = NULL;

  g_variant_get (saved, FIGURES_FORMAT, NULL, NULL, &self->n_scopes, &self->elapsed,
                 &self->finishing, &modules, &wires);
  for (guint i = 0; i < self->analysis->vertices->len; i++)
    if (!g_variant_iter_next (modules, "(dt)", &self->modules[i].time, &self->modules[i].firings))
      break;
  for (guint i = 0; i < self->analysis->edges->len; i++)
    if (!g_variant_iter_next (wires, "(ttttb)", &self->wires[i].values, &self->wires[i].batches,
                              &self->wires[i].rows, &self->rows_taken[i], &self->wires[i].grown))
      break;
}

/* Called without the lock, while the run is frozen. */
static gboolean
write_file (ItnRun *self, const char *path, GVariant *figures, GVariant *inputs, GError **error)
{
  g_autoptr (GVariant) graph = itn_graph_save (self->top, error);
  GVariant *outputs = graph != NULL ? itn_outputs_save (self->outputs, path, error) : NULL;

  if (outputs == NULL ||
      !itn_archive_write (path, KIND, VERSION,
                          g_variant_new ("(v@*@*v@*)", itn_plan_encode (self->plan), figures,
                                         inputs, outputs, graph),
                          error))
    return FALSE;
  itn_outputs_saved (self->outputs, path);
  return TRUE;
}

/* What may run changes when a run is held or let go, so every actor must look again. */
static void
nudge_scope (ItnScope *scope, gpointer data)
{
  for (guint i = 0; i < scope->graph->vertices->len; i++)
    {
      ItnActor *actor = scope->actors[i];

      itn_actor_nudge (actor);
      if (actor != NULL && actor->class->visit != NULL)
        actor->class->visit (actor, nudge_scope, NULL);
    }
}

static void
set_held (ItnRun *self, gboolean held)
{
  self->held = held;
  nudge_scope (self->top, NULL);
  itn_run_proceed (self);
}

static gboolean
refuse_ended (GError **error)
{
  return itn_fail (error, ITN_ERROR_ABORTED, _ ("The run has ended, so there is nothing to save."));
}

static gboolean
save_held (ItnRun *self, const char *path, GError **error)
{
  g_autoptr (GVariant) inputs = NULL;
  g_autoptr (GVariant) figures = NULL;
  gboolean saved;

  while (self->error == NULL && (self->n_unsaved > 0 || self->nudged.length > 0))
    g_cond_wait (&self->pool->changed, &self->pool->lock);
  if (self->error != NULL)
    return refuse_ended (error);
  if ((inputs = save_inputs (self, error)) == NULL)
    return FALSE;
  figures = save_figures (self);

  self->frozen = TRUE;
  g_mutex_unlock (&self->pool->lock);
  saved = write_file (self, path, figures, inputs, error);
  g_mutex_lock (&self->pool->lock);
  self->frozen = FALSE;
  return saved;
}

gboolean
itn_run_checkpoint (ItnRun *self, const char *path, GError **error)
{
  gboolean saved;

  if (!check_for_pipes (self->analysis, error))
    return FALSE;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->pool->lock);
  itn_run_start (self);
  while (self->held)
    g_cond_wait (&self->pool->changed, &self->pool->lock);
  if (self->concluding || self->error != NULL)
    {
      itn_run_proceed (self);
      return refuse_ended (error);
    }

  set_held (self, TRUE);
  saved = save_held (self, path, error);
  set_held (self, FALSE);
  return saved;
}

gboolean
itn_file_is_checkpoint (const char *path)
{
  return itn_archive_is (path, KIND);
}

static ItnRun *
load_run (const char *checkpoint, GVariant *saved, ItnPool *pool, GError **error)
{
  g_autoptr (GVariant) encoded_plan = NULL;
  g_autoptr (GVariant) figures = NULL;
  g_autoptr (GVariant) inputs = NULL;
  g_autoptr (GVariant) outputs = NULL;
  g_autoptr (GVariant) graph = NULL;
  g_autoptr (ItnPlan) plan = NULL;
  g_autoptr (ItnRun) self = NULL;
  ItnRunOptions options = { 0 };
  guint64 wire_bytes;

  g_variant_get (saved, "(v@*@*v@*)", &encoded_plan, &figures, &inputs, &outputs, &graph);
  if ((plan = itn_plan_decode (encoded_plan, error)) == NULL)
    return NULL;
  g_variant_get_child (figures, 0, "x", &options.batch_rows);
  g_variant_get_child (figures, 1, "t", &wire_bytes);
  options.wire_bytes = wire_bytes;

  self = itn_run_allocate (plan, pool, &options);
  if (!load_inputs (self, inputs, error) || !itn_graph_load (self->top, graph, error) ||
      (self->outputs = itn_outputs_load (checkpoint, outputs, error)) == NULL)
    return NULL;
  load_figures (self, figures);
  itn_run_enrol (self);
  return g_steal_pointer (&self);
}

ItnRun *
itn_run_load (const char *checkpoint, ItnPool *pool, GError **error)
{
  g_autoptr (GVariant) saved = itn_archive_read (checkpoint, KIND, VERSION, FORMAT, error);
  ItnRun *self;

  if (saved == NULL)
    return NULL;
  if ((self = load_run (checkpoint, saved, pool, error)) == NULL)
    g_prefix_error (error, _ ("The checkpoint \"%s\" cannot be resumed. "), checkpoint);
  return self;
}
