#include "workbench/checker.h"

#include "workbench/widgets/widgets.h"

#define DELAY_MS 100

struct _ItnChecker
{
  GObject parent_instance;

  GPtrArray *levels, *hosts; /* from the top to its itinerary */
  ItnAnalysis *analysis;
  ItnColumnMap *columns;
  guint timer;
  gboolean busy;  /* a thread is at work */
  gboolean again; /* and what it finds is already out of date */
};

G_DEFINE_FINAL_TYPE (ItnChecker, itn_checker, G_TYPE_OBJECT)

static guint checked_signal;

static void
find_columns (GTask *task, gpointer source, gpointer analysis, GCancellable *cancellable)
{
  g_task_return_pointer (task, itn_column_map_new (analysis), (GDestroyNotify) itn_column_map_free);
}

static void
on_columns_found (GObject *source, GAsyncResult *result, gpointer data)
{
  ItnChecker *self = ITN_CHECKER (source);
  g_autoptr (ItnColumnMap) columns = g_task_propagate_pointer (G_TASK (result), NULL);

  self->busy = FALSE;
  if (self->levels == NULL)
    return;
  if (self->again)
    {
      itn_checker_queue (self);
      return;
    }
  g_clear_pointer (&self->columns, itn_column_map_free);
  g_clear_pointer (&self->analysis, itn_analysis_unref);
  self->columns = g_steal_pointer (&columns);
  self->analysis = itn_analysis_ref (g_task_get_task_data (G_TASK (result)));
  g_signal_emit (self, checked_signal, 0);
}

static void
check (gpointer data)
{
  ItnChecker *self = data;
  g_autoptr (GTask) task = g_task_new (self, NULL, on_columns_found, NULL);

  self->timer = 0;
  self->busy = TRUE;
  self->again = FALSE;
  g_task_set_task_data (task, itn_analysis_new_inside (self->levels, self->hosts),
                        (GDestroyNotify) itn_analysis_unref);
  g_task_run_in_thread (task, find_columns);
}

void
itn_checker_queue (ItnChecker *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  if (self->busy)
    self->again = TRUE;
  else
    self->timer = g_timeout_add_once (DELAY_MS, check, self);
}

static void
on_document_changed (ItnChecker *self, gboolean matters)
{
  if (matters)
    itn_checker_queue (self);
}

static void
itn_checker_dispose (GObject *object)
{
  ItnChecker *self = ITN_CHECKER (object);

  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_pointer (&self->columns, itn_column_map_free);
  g_clear_pointer (&self->analysis, itn_analysis_unref);
  g_clear_pointer (&self->levels, g_ptr_array_unref);
  g_clear_pointer (&self->hosts, g_ptr_array_unref);
  G_OBJECT_CLASS (itn_checker_parent_class)->dispose (object);
}

static void
itn_checker_class_init (ItnCheckerClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = itn_checker_dispose;
  checked_signal = itn_signal_new ("checked", ITN_TYPE_CHECKER);
}

static void
itn_checker_init (ItnChecker *self)
{
}

ItnChecker *
itn_checker_new_inside (GPtrArray *levels, GPtrArray *hosts)
{
  ItnChecker *self = g_object_new (ITN_TYPE_CHECKER, NULL);

  self->levels = g_ptr_array_ref (levels);
  self->hosts = g_ptr_array_ref (hosts);
  for (guint i = 0; i < levels->len; i++)
    {
      itn_follow (levels->pdata[i], "changed", on_document_changed, self);
      itn_follow (levels->pdata[i], "notify::path", itn_checker_queue, self);
    }
  check (self);
  return self;
}

ItnChecker *
itn_checker_new (ItnItinerary *itinerary)
{
  g_autoptr (GPtrArray) levels = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GPtrArray) hosts = g_ptr_array_new ();

  g_ptr_array_add (levels, g_object_ref (itinerary));
  return itn_checker_new_inside (levels, hosts);
}

ItnAnalysis *
itn_checker_get_analysis (ItnChecker *self)
{
  return self->analysis;
}

GPtrArray *
itn_checker_get_problems (ItnChecker *self)
{
  return self->columns != NULL ? itn_column_map_get_problems (self->columns) : NULL;
}

const ItnPortColumns *
itn_checker_get_columns (ItnChecker *self, ItnNode *node, ItnSide side, const char *port)
{
  return self->columns != NULL
             ? itn_column_map_get (self->columns, itn_node_get_id (node), side, port)
             : NULL;
}

const ItnPortColumns *
itn_checker_get_vertex_columns (ItnChecker *self, const ItnVertex *vertex, const char *input)
{
  return self->columns != NULL
             ? itn_column_map_get (self->columns, vertex->node_id, ITN_SIDE_INPUT, input)
             : NULL;
}
