/* A nested module at run time. Each set of input values gets a visit: a fresh scope, fed as its
 * batches come, whose results leave in the order of the visits.
 *
 * Each port has an agent, which is the actor at the end of that port's channels both outside and
 * inside. The nest does their work; they exist so that a search for deadlocks sees that one port
 * can be stuck while another moves.
 */
#pragma once

#include "engine/runtime.h"

typedef struct _ItnNest ItnNest;

typedef struct
{
  ItnActor actor;
  ItnNest *nest;
  guint port;

  /* Inputs. A `one` value beside a `many` input is kept, and given again to each visit. */
  ItnPackets kept;
  ItnPacket *skipped; /* the last packet on the wire that is known to be for a later visit */
  ItnChannel *full;   /* the inner channel that holds this input up */

  /* Outputs. */
  guint64 n_values; /* passed on from visits that it has done with */
} ItnAgent;

typedef struct
{
  ItnValue *argument; /* the value that set a parameter */
  ItnPacket *given;   /* the last of the kept packets that the visit has had */
  gboolean done;      /* this port has had, or given, everything */
} ItnVisitPort;

typedef struct
{
  ItnScope *scope;
  ItnVisitPort *inputs, *outputs;
} ItnVisit;

struct _ItnNest
{
  ItnActor actor;
  ItnAgent *inputs, *outputs;
  GPtrArray *visits; /* under way, oldest first */
  guint64 n_started;
  guint most_visits;
};

/* nest.c */

/* Starts the next visit with these arguments, by port, which it takes. NULL if the run failed. */
ItnVisit *itn_nest_add_visit (ItnNest *self, ItnValue **arguments);
gboolean itn_nest_keeps (const ItnNest *self, guint input);
/* Whether the value for the next visit has begun on this input. */
gboolean itn_nest_has_next (const ItnNest *self, guint input);

/* nest-ports.c */

void itn_agent_init (ItnAgent *self, ItnNest *nest, ItnSide side, guint port);
void itn_agent_feed (ItnAgent *self);
void itn_agent_collect (ItnAgent *self);
/* The oldest visit that an output has not done with, or NULL. */
ItnVisit *itn_agent_find_uncollected (const ItnAgent *self);

/* nest-saving.c */

#define ITN_NEST_FORMAT "(ta" ITN_PACKETS_FORMAT "ata(ia(iub)))"
GVariant *itn_nest_save (ItnActor *actor, ItnSaver *saver);
gboolean itn_nest_load (ItnActor *actor, GVariant *saved, ItnLoader *loader);
