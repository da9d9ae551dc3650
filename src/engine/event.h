/* A picture of a run at one moment. Immutable and counted by reference. Times are in seconds. */
#pragma once

#include "engine/plan.h"

typedef enum
{
  ITN_RUN_RUNNING,
  ITN_RUN_PAUSING,  /* asked to pause; some firing has not stopped yet */
  ITN_RUN_PAUSED,   /* also before it starts */
  ITN_RUN_STOPPING, /* aborted or failed; some firing has not stopped yet */
  ITN_RUN_DONE,
  ITN_RUN_FAILED,
  ITN_RUN_ABORTED,
} ItnRunState;

typedef enum
{
  ITN_MODULE_WAITING,  /* for input */
  ITN_MODULE_BLOCKED,  /* for room on an output */
  ITN_MODULE_SLEEPING, /* for a clock or the outside world */
  ITN_MODULE_READY,    /* for a thread */
  ITN_MODULE_RUNNING,
  ITN_MODULE_DONE,
  ITN_MODULE_REUSED, /* an earlier run's result served */
  ITN_MODULE_FAILED,
  ITN_MODULE_STOPPED, /* the run ended first */
} ItnModuleState;

/* A module inside a loop sums all its turns, and a nested module all that is inside it. */
typedef struct
{
  ItnModuleState state;
  double time;     /* on threads, the calls under way included */
  double progress; /* 0 to 1; negative if it does not know */
  guint64 firings;
  guint64 rows_in, rows_out;
} ItnModuleStatus;

typedef struct
{
  guint64 values, batches, rows; /* put on it so far; a table is one value */
  gsize bytes;                   /* on it now */
  gsize peak_bytes;
  gboolean grown; /* it was given more room, to break a deadlock */
} ItnWireStatus;

/* A value that a module showed, or a notice. */
typedef struct
{
  guint module;
  ItnValue *value; /* NULL for a notice */
  char *text;      /* NULL for a value; starts with the module's path */
} ItnMessage;

/* The last value that left an output, whether or not a wire was there. */
typedef struct
{
  guint module, output;
  ItnValue *value;  /* of a table too large to keep, only the first rows */
  guint64 n_values; /* that left it in all */
  gint64 n_rows;    /* that the table really had */
  gboolean ended;   /* the run did not stop in the middle of it */
} ItnSample;

ItnSample *itn_sample_ref (ItnSample *self);
void itn_sample_unref (ItnSample *self);

typedef struct
{
  ItnPlan *plan;
  ItnRunState state;
  double elapsed; /* pauses not counted */
  GError *error;  /* if it failed or was aborted; starts with the failed module's path */

  guint n_modules, n_wires, n_threads;
  ItnModuleStatus *modules; /* by ItnVertex.index */
  ItnWireStatus *wires;     /* by ItnEdge.index */
  int *threads;             /* the module that each works for; -1 if idle or on another run */
  gsize peak_bytes;         /* the most that all wires held at once */

  GPtrArray *messages; /* ItnMessage: those since the event before */
  GPtrArray *samples;  /* ItnSample: once a run that was asked for them has ended; else NULL */
} ItnEvent;

ItnEvent *itn_event_ref (ItnEvent *self);
void itn_event_unref (ItnEvent *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnEvent, itn_event_unref)

static inline gboolean
itn_run_state_has_ended (ItnRunState state)
{
  return state >= ITN_RUN_DONE;
}

/* One untranslated word, for reports. */
const char *itn_run_state_get_name (ItnRunState state);
const char *itn_module_state_get_name (ItnModuleState state);
