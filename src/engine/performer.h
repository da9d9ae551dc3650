/* A performer is the actor for a module that has callbacks.
 *
 * Intake turns what arrives into rounds (one set of input values: a firing) and their steps (one
 * callback each), on an agenda. A step has a free phase, which touches no state and runs on any
 * number of threads, a serial phase, or both. A thread claims a turn of steps and runs it without
 * the lock. Steps retire in agenda order, and only then does what they emitted reach the wires.
 */
#pragma once

#include "engine/runtime.h"

/* The most steps in a turn. Many tiny firings then share the cost of one trip through the lock. */
#define ITN_MAX_GRAIN 256

/* How far one output has come, within a round or in all. */
typedef struct
{
  guint64 n_values;
  guint64 tag; /* of the table that is open */
  gboolean open;
  ItnSchema *schema; /* of that table; NULL after a resume, until its next batch */
} ItnOutflow;

typedef struct
{
  GList link;
  const ItnModuleType *type;
  guint64 number;
  ItnSettings *settings; /* bound to its columns; NULL if the performer's serve as they are */
  ItnBatch *heading;     /* no rows: the columns of the table that comes in batches */
  gpointer state;        /* of a source or fold; NULL until its first step */
  gboolean complete;     /* all its input is on the agenda */
  gboolean closing;      /* so is its last step */
  guint n_inputs, n_outputs;
  ItnOutflow *outflows;
  ItnValue *inputs[];
} ItnRound;

typedef enum
{
  ITN_CALL_FIRE,
  ITN_CALL_NEXT,
  ITN_CALL_BEGIN,
  ITN_CALL_BATCH,
  ITN_CALL_END,
  ITN_CALL_FINISH,
  ITN_CALL_DEFERRED, /* these two are never in a checkpoint */
  ITN_CALL_NONE,     /* only carries what a step emitted before it was through */
} ItnCall;

typedef enum
{
  ITN_PHASE_FREE,
  ITN_PHASE_SERIAL,
  ITN_PHASE_COMPLETE,
  ITN_PHASE_FAILED,
} ItnPhase;

/* One step. While it is claimed, its thread alone may touch `partial`, `emitted` and `error`. */
typedef struct
{
  GList link;
  const ItnModuleType *type;
  ItnRound *round;
  ItnCall call;
  ItnPhase phase;
  gboolean has_serial, claimed;
  gboolean closes; /* the last of its round, which it frees */
  gsize bytes;     /* of its input */
  ItnBatch *batch;
  ItnPacket *deferred;
  gpointer partial;
  ItnPackets emitted;
  GError *error;
} ItnTask;

/* A table on its way to an input that takes it whole. */
typedef struct
{
  guint64 tag;
  ItnPackets batches;
  ItnValue *value; /* once it is all there */
} ItnGathering;

typedef struct
{
  ItnValue *value;   /* next in line; on a `one` wire, it stays */
  GQueue gatherings; /* those after it, in the order they began */
} ItnInbox;

/* What a step waits for, outside the run. */
typedef struct
{
  gint64 deadline; /* as g_get_monotonic_time(); 0 for none */
  int fd;
  GIOCondition condition; /* 0 for no descriptor */
} ItnAlarm;

typedef struct
{
  ItnActor actor;
  const ItnModuleType *type;
  int stream; /* the input that takes batches, or -1 */
  gboolean is_ordered;

  ItnInbox *inboxes;
  GQueue rounds;
  guint64 n_rounds;
  guint n_replayed; /* batches of a kept table that the newest round has had */
  gboolean drained; /* nothing more will come, and `finish` is on the agenda */
  gpointer state;   /* of an ordered module; NULL until its first step */
  ItnOutflow *once; /* for outputs that yield once */

  GQueue agenda;
  gsize agenda_bytes;
  guint n_deferred;
  guint n_turns;
  guint grains[2]; /* steps in a turn, in the free phase and in the serial one */
  gboolean light;  /* its steps take less time than their passage through the lock */
  GList ready;     /* in run->ready while its data is set */
  gboolean asleep;
  ItnAlarm alarm;
  gint progress; /* atomic; millionths, or -1 */
} ItnPerformer;

/* The steps that one thread has claimed: all in the same phase. */
typedef struct
{
  ItnWorker worker;
  ItnPerformer *performer;
  ItnPhase phase;
  guint n_tasks;
  guint most_calls;
  guint most_deferrals;
  gboolean finishing; /* as the run was when the turn began */
  gsize room;         /* it stops once it has emitted this much */

  /* What came of it. */
  guint n_calls, n_through;
  guint n_deferrals;
  gsize emitted_bytes;
  gboolean waits;
  ItnAlarm alarm;
  ItnTask *tasks[ITN_MAX_GRAIN];
} ItnTurn;

/* round.c. These need no lock. */

/* A round with no inputs yet. */
ItnRound *itn_round_new (ItnPerformer *performer, guint64 number);
/* Looks up the columns that the properties name. */
gboolean itn_round_bind (ItnRound *self, ItnPerformer *performer, GError **error);
void itn_round_free (ItnRound *self);
ItnTask *itn_task_new (ItnRound *round, ItnCall call);
void itn_task_free (ItnTask *self);
void itn_state_free (const ItnModuleType *type, gpointer state);

/* intake.c */

/* Moves what it can from the inputs to the agenda. */
void itn_performer_take_in (ItnPerformer *self);
/* Whether it would take something in, given room. */
gboolean itn_performer_could_take_in (ItnPerformer *self);
/* For one with an empty agenda: waits for the inputs that it lacks. */
void itn_performer_list_empty_inputs (ItnPerformer *self, GArray *waits);
void itn_performer_add_task (ItnPerformer *self, ItnTask *task);
void itn_gathering_free (gpointer gathering);

/* agenda.c */

/* Whether a thread could work for it now. */
gboolean itn_performer_is_ready (ItnPerformer *self);
/* It must be ready. */
void itn_performer_claim (ItnPerformer *self, ItnTurn *turn);
void itn_performer_end_turn (ItnPerformer *self, ItnTurn *turn, gint64 nanoseconds);

/* turn.c. Called without the lock. */

void itn_turn_run (ItnTurn *self);

/* publish.c */

/* Retires the steps at the head of the agenda that are through. */
void itn_performer_retire (ItnPerformer *self);

/* performer.c */

/* Puts it in the run's queue for a thread, or takes it out. */
void itn_performer_update_ready (ItnPerformer *self);

/* performer-saving.c */

#define ITN_OUTFLOWS_FORMAT "a(ttb)"
#define ITN_ROUND_FORMAT "(taiibbmv" ITN_OUTFLOWS_FORMAT ")"
#define ITN_INBOX_FORMAT "(ia(ti" ITN_PACKETS_FORMAT "))"
#define ITN_PERFORMER_FORMAT                                                                       \
  "(tubmv" ITN_OUTFLOWS_FORMAT "a" ITN_INBOX_FORMAT "a" ITN_ROUND_FORMAT "a(ytib))"
GVariant *itn_performer_save (ItnActor *actor, ItnSaver *saver);
gboolean itn_performer_load (ItnActor *actor, GVariant *saved, ItnLoader *loader);

/* clock.c */

/* Nudges the performer when its alarm goes off. */
void itn_clock_add (ItnPerformer *performer);
/* Wakes all of a run's sleepers now. */
void itn_clock_wake_all (ItnRun *run);
/* Called without the lock. */
void itn_clock_free (ItnClock *self);

/* One call of a module, as firing.h shows it to the module. */
struct _ItnFiring
{
  ItnTurn *turn;
  ItnTask *task;
};
