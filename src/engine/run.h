/* Running a plan. Commands return at once, unless they say that they wait, and may come from any
 * thread. Those that wait may not come from a module.
 */
#pragma once

#include "engine/event.h"

/* Worker threads, which several runs may share and take in turn. Free it after its runs. */
typedef struct _ItnPool ItnPool;

#define ITN_MAX_THREADS 1024

/* Zero threads means one for each processor. */
ItnPool *itn_pool_new (guint threads);
void itn_pool_free (ItnPool *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnPool, itn_pool_free)

/* Results of pure modules, kept from run to run. Free it after its runs. */
typedef struct _ItnCache ItnCache;

ItnCache *itn_cache_new (gsize budget_bytes);
void itn_cache_free (ItnCache *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnCache, itn_cache_free)

/* Zero gives the default. */
typedef struct
{
  gint64 batch_rows;
  gsize wire_bytes;   /* a wire has room while it holds less; 1 makes that a single batch */
  ItnCache *cache;    /* NULL reuses nothing */
  gsize sample_bytes; /* for the last value of each output; 0 keeps none */
} ItnRunOptions;

typedef struct _ItnRun ItnRun;

/* A run starts paused. `options` may be NULL. */
ItnRun *itn_run_new (ItnPlan *plan, ItnPool *pool, const ItnRunOptions *options);
/* A run where a checkpoint left it, paused. Nothing is written until it is resumed. Refuses, with
 * the reason, a damaged checkpoint or one whose input files have changed. */
ItnRun *itn_run_load (const char *checkpoint, ItnPool *pool, GError **error);
gboolean itn_file_is_checkpoint (const char *path);
/* Aborts it if need be, and waits. */
void itn_run_free (ItnRun *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnRun, itn_run_free)

ItnPlan *itn_run_get_plan (ItnRun *self);

void itn_run_resume (ItnRun *self);
void itn_run_pause (ItnRun *self);
/* Resumes, and pauses again after about this many steps of its modules. */
void itn_run_step (ItnRun *self, guint64 steps);
void itn_run_abort (ItnRun *self);
/* Ends the endless sources. All that is under way completes. */
void itn_run_finish (ItnRun *self);

/* Waits until it has paused or ended. */
ItnRunState itn_run_settle (ItnRun *self);
/* Resumes, and waits for the end. FALSE if it failed or was aborted. */
gboolean itn_run_complete (ItnRun *self, GError **error);
/* Saves a running or paused run, which then goes on as it was. Waits until the file is written. */
gboolean itn_run_checkpoint (ItnRun *self, const char *path, GError **error);

/* The run as it is now. Each message is in one event only. */
ItnEvent *itn_run_take_event (ItnRun *self);

/* Calls `func` on this thread's default main context when the run has changed, at most once in
 * `interval_ms`, and always for the end. Call it once, before the run is resumed, and free the
 * run on the same thread; `func` may do that. */
typedef void (*ItnEventFunc) (ItnEvent *event, gpointer data);
void itn_run_watch (ItnRun *self, guint interval_ms, ItnEventFunc func, gpointer data);
