/* What a long computation needs from whoever runs it: threads, and a way to be stopped.
 * Every function takes NULL for a job, which means one thread and no stopping.
 */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct _ItnJob ItnJob;

/* One turn of a parallel loop. It must use the `job` that it is given, which is its thread's. */
typedef gboolean (*ItnLoopFunc) (gpointer data, gint64 index, ItnJob *job, GError **error);

/* Filled in by the engine; computations only use the functions below. */
struct _ItnJob
{
  gboolean (*poll) (ItnJob *job, GError **error);
  gboolean (*loop) (ItnJob *job, gint64 count, ItnLoopFunc func, gpointer data, GError **error);
  void (*progress) (ItnJob *job, double fraction);
};

/* Call at least ten times a second. Waits while the run is paused; fails if it was aborted. */
gboolean itn_job_poll (ItnJob *job, GError **error);

/* Calls `func` for each index below `count`, on this thread and any idle ones, and polls between
 * turns. Of several errors it gives that of the lowest index. For results that do not depend on
 * the threads, cut the work by its size alone and combine the parts in index order. */
gboolean itn_job_loop (ItnJob *job, gint64 count, ItnLoopFunc func, gpointer data, GError **error);

/* How far the work has come, from 0 to 1. */
void itn_job_progress (ItnJob *job, double fraction);

G_END_DECLS
