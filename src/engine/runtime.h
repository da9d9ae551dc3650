/* The inside of a pool and of a run. One lock, the pool's, guards every field here and every
 * function that does not say otherwise. No module is called while it is held.
 */
#pragma once

#include "base/outputs.h"
#include "engine/samples.h"

typedef struct _ItnWorker ItnWorker;
typedef struct _ItnClock ItnClock;
typedef struct _ItnReuse ItnReuse;

struct _ItnPool
{
  GMutex lock;
  GCond work;    /* idle threads wait here */
  GCond changed; /* all other waiting: for a run's state, a lane or a loop */

  /* A thread works only while it has a lane. A paused firing keeps its thread but not its lane. */
  guint n_lanes, n_free_lanes;
  ItnWorker **lanes;
  GPtrArray *threads;
  guint n_idle, n_parked;
  guint n_standing_by; /* idle threads that will look again soon without being woken */
  guint n_returning;   /* parked threads that want a lane back, and so go first */
  gboolean waking;     /* a thread is on its way, and will wake the next if need be */
  gboolean closing;

  GQueue runs;   /* the next to be served comes first */
  GQueue litter; /* finished steps, for a thread to free outside the lock */
  ItnClock *clock;
};

/* A thread's work for one module. As a job, it is what that module polls. */
struct _ItnWorker
{
  ItnJob job;
  ItnActor *actor;
  gint *progress;    /* atomic; millionths */
  gboolean can_park; /* it holds no state that a checkpoint would need */
  guint lane;
  gint64 since, spent; /* nanoseconds: when it took the lane, and how long it has had one */
};

struct _ItnRun
{
  /* Fixed, so they need no lock. */
  ItnPool *pool;
  ItnPlan *plan;
  const ItnAnalysis *analysis;
  ItnRunOptions options;
  gint interrupted; /* atomic: it is paused, held or stopping, so workers should look up */

  GList link; /* in pool->runs */
  ItnScope *top;
  guint64 n_scopes;
  ItnOutputs *outputs;    /* has its own lock */
  GHashTable *inputs;     /* path to ItnStamp, of each file read */
  ItnReuse *reuse;        /* NULL without a cache */
  ItnSamples *samples;    /* NULL unless they were asked for */
  GPtrArray *last_values; /* what they came to */

  gboolean starting; /* its outputs are being taken up, without the lock */
  gboolean started, paused, finishing;
  gboolean held;   /* a checkpoint waits for the steps with state to end */
  gboolean frozen; /* a checkpoint reads the graph without the lock, so nothing may change it */
  gboolean concluding, ended;
  guint64 steps_left; /* before it pauses */
  GError *error;

  GQueue nudged, suspects, ready, loops;
  ItnActor *favourite; /* ready, and just fed: its input is still in this thread's cache */
  guint64 epoch, n_searches;
  const ItnWorker *light; /* at work on a turn of light steps, or NULL */
  guint n_full;           /* channels */
  guint n_turns;          /* under way, parked or not */
  guint n_active;         /* threads that hold a lane for it */
  guint n_unsaved;        /* steps that a checkpoint must wait for */

  ItnModuleStatus *modules; /* `state` is what shows while no actor is at work */
  ItnWireStatus *wires;
  guint64 *rows_taken; /* by wire */
  gsize bytes, peak_bytes;
  gint64 elapsed, since; /* nanoseconds; `since` is 0 while the clock stands */
  GPtrArray *messages;
  GSource *watch;
};

/* Nanoseconds. Needs no lock. */
gint64 itn_now (void);

/* pool.c */

/* Sees to it that a thread looks for work, if a lane is free. */
void itn_pool_wake (ItnPool *self);
/* Drops the lock, and frees the litter. */
void itn_pool_unlock_and_sweep (ItnPool *self);
void itn_worker_take_lane (ItnWorker *self);
void itn_worker_leave_lane (ItnWorker *self);
/* Gives up the lane for as long as the run is paused. */
void itn_worker_park (ItnWorker *self);

/* job.c */

void itn_worker_init (ItnWorker *self, ItnActor *actor, gint *progress, gboolean can_park);
/* Joins the run's first parallel loop. Drops the lock meanwhile. */
void itn_run_help_loop (ItnRun *self);

/* schedule.c */

gboolean itn_run_has_work (ItnRun *self);
/* Whether that work is best left to the thread that is at it: light steps spend most of their time
 * under the lock, where a second thread is only in the way. */
gboolean itn_run_is_served (ItnRun *self);
/* Does one piece of that work, and any that follows from it. Drops the lock meanwhile. The run may
 * be gone as soon as the lock is next dropped. */
void itn_run_work (ItnRun *self);
/* After any command: pumps, wakes, tells watchers, and ends the run if it is
 * due. May drop the lock. */
void itn_run_proceed (ItnRun *self);
/* Starts or stops its clock, which stands while it is paused and no thread works for it. */
void itn_run_keep_time (ItnRun *self);

/* run.c */

/* A run with no outputs yet, and not known to the pool. Needs no lock. */
ItnRun *itn_run_allocate (ItnPlan *plan, ItnPool *pool, const ItnRunOptions *options);
/* Makes it known to the pool. Called without the lock. */
void itn_run_enrol (ItnRun *self);
/* Lets it be pumped. May drop the lock. */
void itn_run_start (ItnRun *self);
/* Takes `error`. Only the first counts. `vertex` may be NULL. */
void itn_run_fail (ItnRun *self, const ItnVertex *vertex, GError *error);
/* Takes `value` or `text`, whichever is not NULL. */
void itn_run_add_message (ItnRun *self, const ItnVertex *vertex, ItnValue *value, char *text);

/* event.c and watch.c */

ItnRunState itn_run_get_state (ItnRun *self);
ItnEvent *itn_run_build_event (ItnRun *self);
GPtrArray *itn_messages_new (void);
/* Schedules the watcher's next event. */
void itn_run_notify (ItnRun *self);
