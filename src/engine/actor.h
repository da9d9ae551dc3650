/* A run's live graph. An actor is a module in one run of its itinerary, a channel is a wire there,
 * and a scope holds them. The pool's lock guards it all.
 *
 * Whatever happens to a channel nudges the actor at its other end. Nudged actors are pumped: they
 * move what they can without calling a module, and queue for a thread if they need one.
 */
#pragma once

#include "engine/packet.h"
#include "engine/run.h"

typedef struct _ItnActor ItnActor;
typedef struct _ItnScope ItnScope;
typedef struct _ItnSaver ItnSaver;
typedef struct _ItnLoader ItnLoader;
typedef struct _ItnRecording ItnRecording;

typedef struct
{
  ItnRun *run;
  const ItnEdge *edge;
  ItnScope *scope;
  ItnActor *producer, *consumer; /* with no consumer, packets are only sampled and recorded */
  ItnPackets packets;
  gsize bytes;
  gsize limit;      /* it has room while it holds fewer bytes */
  guint64 n_values; /* begun so far, and so the next tag */
  gboolean closed;
  gboolean discards;       /* nothing listens */
  ItnRecording *recording; /* for the result cache, or NULL */
} ItnChannel;

/* One reason why an actor is stuck. */
typedef struct
{
  ItnActor *actor;
  ItnChannel *full; /* set if it waits for room there, rather than for something to arrive */
} ItnWait;

typedef struct
{
  void (*pump) (ItnActor *actor);
  /* Adds an ItnWait for each actor that it cannot go on without; none if it is not stuck. */
  void (*list_waits) (ItnActor *actor, GArray *waits);
  /* Optional: what it is doing if that needs a thread or a clock, else ITN_MODULE_WAITING. */
  ItnModuleState (*get_state) (ItnActor *actor, double *progress);
  /* Optional: calls `func` on the scopes inside it. */
  void (*visit) (ItnActor *actor, void (*func) (ItnScope *, gpointer), gpointer data);
  /* Optional, with `load`. */
  const char *format;
  GVariant *(*save) (ItnActor *actor, ItnSaver *saver);
  gboolean (*load) (ItnActor *actor, GVariant *saved, ItnLoader *loader);
  /* Optional: frees what its struct adds to ItnActor. */
  void (*clear) (ItnActor *actor);
} ItnActorClass;

struct _ItnActor
{
  const ItnActorClass *class;
  ItnRun *run;
  ItnScope *scope;
  const ItnVertex *vertex;
  ItnSettings *settings;
  ItnChannel **inputs, **outputs; /* as the vertex's sockets; NULL if not connected */
  gboolean done;
  GList nudged;  /* in run->nudged while its data is set */
  GList suspect; /* in run->suspects likewise */
  guint64 fed;   /* run->epoch when a packet last came for it */
  guint64 seen;  /* the deadlock search that last reached it */
  gboolean on_path;
};

struct _ItnScope
{
  ItnRun *run;
  const ItnGraph *graph;
  ItnActor *parent; /* the nested module; NULL at the top */
  guint64 id;       /* differs within the run, and lasts through checkpoints */
  ItnParameters *parameters;
  ItnActor **actors; /* by ItnVertex.place; NULL for Inlets and Outlets */
  GPtrArray *channels;
  GPtrArray *stubs; /* channels on outputs that have no wire, in a run that keeps samples */
  ItnChannel **inlets, **outlets; /* by the parent's ports; NULL if not wired inside */
  guint unfinished;
};

/* Channels. Each of these takes a NULL channel for an output that is not connected. */

/* Takes `packet`, whose tag is that of an open table or else `n_values`. */
void itn_channel_push (ItnChannel *self, ItnPacket *packet);
void itn_channel_close (ItnChannel *self);

static inline gboolean
itn_channel_has_room (const ItnChannel *self)
{
  return self == NULL || self->bytes < self->limit;
}

/* As itn_packets_take(). */
ItnPacket *itn_channel_take (ItnChannel *self, ItnPacket *previous);
/* Makes room in a full channel, until its consumer next takes from it. */
void itn_channel_grow (ItnChannel *self);
void itn_channel_free (ItnChannel *self);

static inline gboolean
itn_channel_is_spent (const ItnChannel *self)
{
  return self->closed && self->packets.first == NULL;
}

static inline gboolean
itn_channel_is_many (const ItnChannel *self)
{
  return (self->edge->flow & ITN_FLOW_MANY) != 0;
}

/* Actors. */

void itn_actor_nudge (ItnActor *self);
/* Has the next search for deadlocks start from it, as what it waits for may have changed. */
void itn_actor_suspect (ItnActor *self);
/* Closes its outputs. Neither it nor its agents are ever pumped again. */
void itn_actor_complete (ItnActor *self);
/* Fails the run, with the module's path before the message. Takes `error`. */
void itn_actor_fail (ItnActor *self, GError *error);
/* Fails because `input` has a value that `spent` has no partner for. */
void itn_actor_fail_left_over (ItnActor *self, guint input, guint spent);
gboolean itn_actor_has_room (const ItnActor *self);
gboolean itn_actor_has_many_input (const ItnActor *self);
/* Waits for each output that is full. */
void itn_actor_list_full_outputs (const ItnActor *self, GArray *waits);
void itn_waits_add (GArray *waits, ItnActor *actor, ItnChannel *full);

/* Each kind of actor. `base` is filled in, and is copied to the start of the new one. */
ItnActor *itn_performer_new (const ItnActor *base);
ItnActor *itn_queue_new (const ItnActor *base);
ItnActor *itn_share_new (const ItnActor *base);
ItnActor *itn_nest_new (const ItnActor *base);
/* What stands for a nested module at one of its ports, both outside and inside. */
ItnActor *itn_nest_get_agent (ItnActor *nest, ItnSide side, guint port);

/* Scopes. */

/* Fails the run, and gives NULL, if a property is wrong with these parameters. */
ItnScope *
itn_scope_new (ItnRun *run, const ItnGraph *graph, ItnActor *parent, ItnParameters *parameters);
/* Needs no lock once the run has forgotten its actors. */
void itn_scope_free (ItnScope *self);

/* Grows a wire on one cycle of actors that wait for each other and that `start` waits for.
 * FALSE if there is no such cycle. */
gboolean itn_break_deadlock (ItnActor *start);
