#include "workbench/monitor/marks.h"

#include "itinerary/upstream.h"
#include "workbench/widgets/wording.h"
#include <glib/gi18n.h>

/* A module that does not know how far it is has a block that sweeps its bar. */
#define SWEEP_LENGTH 0.35
#define SWEEPS_PER_SECOND 0.7

static ItnActivity
get_activity (const ItnModuleStatus *status, ItnRunState run)
{
  switch (status->state)
    {
    case ITN_MODULE_DONE:
    case ITN_MODULE_REUSED:
      return ITN_ACTIVITY_DONE;
    case ITN_MODULE_FAILED:
      return ITN_ACTIVITY_FAILED;
    case ITN_MODULE_STOPPED:
      return ITN_ACTIVITY_STOPPED;
    default:
      /* Between two batches a module waits for a moment, which would only flicker. */
      if (status->state != ITN_MODULE_RUNNING && status->firings == 0 && status->time <= 0)
        return ITN_ACTIVITY_WAITING;
      return run == ITN_RUN_PAUSED ? ITN_ACTIVITY_PAUSED : ITN_ACTIVITY_RUNNING;
    }
}

static char *
describe_module (const ItnModuleStatus *status, ItnActivity activity)
{
  static const char *const words[] = {
    [ITN_ACTIVITY_WAITING] = N_ ("Waiting"), [ITN_ACTIVITY_RUNNING] = N_ ("Running"),
    [ITN_ACTIVITY_PAUSED] = N_ ("Paused"),   [ITN_ACTIVITY_DONE] = N_ ("Done"),
    [ITN_ACTIVITY_FAILED] = N_ ("Failed"),   [ITN_ACTIVITY_STOPPED] = N_ ("Stopped"),
  };
  gboolean under_way = activity == ITN_ACTIVITY_RUNNING || activity == ITN_ACTIVITY_PAUSED;
  g_autofree char *detail = NULL;

  if (status->state == ITN_MODULE_REUSED)
    return g_strdup (_ ("Done · reused"));
  if (under_way && status->progress >= 0)
    detail = g_strdup_printf ("%d%%", (int) (status->progress * 100));
  else if ((under_way || activity == ITN_ACTIVITY_DONE) && (status->rows_out > 0))
    detail = itn_word_rows (status->rows_out);
  else if (under_way || activity == ITN_ACTIVITY_DONE)
    detail = itn_word_duration (status->time);
  return g_strjoin (" · ", _ (words[activity]), detail, NULL);
}

/* A message starts with the path of its module, which on the canvas is plain to see. */
static const char *
skip_label (const char *message, const char *label)
{
  gsize length = strlen (label);

  return g_str_has_prefix (message, label) && g_str_has_prefix (message + length, ": ")
             ? message + length + 2
             : message;
}

static void
mark_run (ItnMark *mark, const ItnRecord *record, const ItnVertex *module)
{
  const ItnModuleStatus *status = &record->status;

  mark->activity = get_activity (status, record->run);
  /* A failure that has been edited away leaves nothing behind to be stale. */
  if (record->stale && itn_run_state_has_ended (record->run))
    {
      mark->stale = mark->activity == ITN_ACTIVITY_DONE;
      mark->activity = ITN_ACTIVITY_NONE;
      mark->status = mark->stale ? g_strdup (_ ("Out of date")) : NULL;
      return;
    }
  mark->status = describe_module (status, mark->activity);
  if (mark->activity == ITN_ACTIVITY_DONE || mark->activity == ITN_ACTIVITY_FAILED)
    mark->bar_end = 1;
  else if (status->progress >= 0)
    mark->bar_end = MIN (status->progress, 1);
  else if (mark->activity == ITN_ACTIVITY_RUNNING || mark->activity == ITN_ACTIVITY_PAUSED)
    {
      mark->bar_start =
          (1 - SWEEP_LENGTH) * (1 - cos (2 * G_PI * SWEEPS_PER_SECOND * record->elapsed)) / 2;
      mark->bar_end = mark->bar_start + SWEEP_LENGTH;
    }
  if (record->failure != NULL)
    mark->failure = g_strdup (skip_label (record->failure, module->path));
}

static void
add_line (GHashTable *texts, guint id, const char *line)
{
  const char *before = g_hash_table_lookup (texts, GUINT_TO_POINTER (id));

  g_hash_table_insert (texts, GUINT_TO_POINTER (id),
                       before != NULL ? g_strconcat (before, "\n", line, NULL) : g_strdup (line));
}

/* On the module at fault if it is in the scene, or else on the one there that holds it. */
static void
mark_problem (ItnScene *scene, GHashTable *texts, const ItnProblem *problem)
{
  add_line (texts,
            itn_scene_find_figure (scene, problem->inner_id) != NULL ? problem->inner_id
                                                                     : problem->node_id,
            problem->message);
}

static GPtrArray *
get_top_modules (const ItnEvent *event)
{
  return itn_plan_get_analysis (event->plan)->top->vertices;
}

static void
mark_figures (ItnScene *scene, GHashTable *problems, ItnRecords *records)
{
  const ItnAnalysis *analysis = itn_records_get_analysis (records);
  const ItnGraph *graph =
      analysis != NULL ? itn_analysis_find_graph (analysis, itn_scene_get_itinerary (scene)) : NULL;
  g_autoptr (GHashTable) modules = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *figures = itn_scene_get_figures (scene);

  for (guint i = 0; graph != NULL && i < graph->vertices->len; i++)
    g_hash_table_insert (modules, ((ItnVertex *) graph->vertices->pdata[i])->label,
                         graph->vertices->pdata[i]);
  for (guint i = 0; i < figures->len; i++)
    {
      ItnFigure *figure = figures->pdata[i];
      const ItnVertex *module = g_hash_table_lookup (modules, itn_node_get_label (figure->node));
      const ItnRecord *record = module != NULL ? itn_records_find_vertex (records, module) : NULL;
      ItnMark mark = {
        .problem =
            g_hash_table_lookup (problems, GUINT_TO_POINTER (itn_node_get_id (figure->node))),
      };

      if (record != NULL)
        mark_run (&mark, record, module);
      itn_scene_set_mark (scene, figure, &mark);
      g_free (mark.status);
      g_free (mark.failure);
    }
}

void
itn_marks_apply (ItnScene *scene, GPtrArray *problems, ItnRunner *runner)
{
  g_autoptr (GHashTable) of_nodes = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GHashTable) of_wires = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  GPtrArray *links = itn_scene_get_links (scene);

  for (guint i = 0; problems != NULL && i < problems->len; i++)
    {
      const ItnProblem *problem = problems->pdata[i];

      if (itn_scene_find_link (scene, problem->wire_id) != NULL)
        add_line (of_wires, problem->wire_id, problem->message);
      else
        mark_problem (scene, of_nodes, problem);
    }
  mark_figures (scene, of_nodes, itn_runner_get_records (runner));
  for (guint i = 0; i < links->len; i++)
    {
      ItnLink *link = links->pdata[i];

      itn_scene_set_link_problem (
          scene, link,
          g_hash_table_lookup (of_wires, GUINT_TO_POINTER (itn_wire_get_id (link->wire))));
    }
}

char *
itn_marks_describe_run (const ItnEvent *event)
{
  static const char *const formats[] = {
    [ITN_RUN_RUNNING] = N_ ("Running for %s"),   [ITN_RUN_PAUSING] = N_ ("Pausing after %s"),
    [ITN_RUN_PAUSED] = N_ ("Paused after %s"),   [ITN_RUN_STOPPING] = N_ ("Stopping after %s"),
    [ITN_RUN_DONE] = N_ ("Done in %s"),          [ITN_RUN_FAILED] = N_ ("Failed after %s"),
    [ITN_RUN_ABORTED] = N_ ("Aborted after %s"),
  };
  g_autofree char *time = itn_word_duration (event->elapsed);

  return g_strdup_printf (_ (formats[event->state]), time);
}

guint
itn_marks_find_failure (const ItnEvent *event)
{
  for (guint i = 0; i < get_top_modules (event)->len; i++)
    {
      const ItnVertex *module = get_top_modules (event)->pdata[i];

      if (event->modules[module->index].state == ITN_MODULE_FAILED)
        return module->node_id;
    }
  return 0;
}
