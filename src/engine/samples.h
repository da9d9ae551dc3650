/* The last value of every output, kept so that the window can show it after the run.
 * Unless a function says otherwise, the pool's lock must be held.
 */
#pragma once

#include "engine/actor.h"

typedef struct _ItnSamples ItnSamples;

/* Past `budget` bytes in all, only the first batch of each table is kept. Needs no lock. */
ItnSamples *itn_samples_new (const ItnAnalysis *analysis, gsize budget);

/* What stands for the wire on an output that has none. */
const ItnEdge *itn_samples_get_stub (ItnSamples *self, const ItnVertex *vertex, guint output);
/* Sees each packet on its way onto `channel`. */
void itn_samples_add (ItnSamples *self, const ItnChannel *channel, const ItnPacket *packet);

/* These two are for a run that has stopped, and need no lock. */

/* Takes an output's value from `packets`, which are all that left it. */
void itn_samples_fill (ItnSamples *self,
                       const ItnVertex *vertex,
                       guint output,
                       const ItnPackets *packets);
/* Frees `self`, and returns an ItnSample for each output that gave a value. */
GPtrArray *itn_samples_conclude (ItnSamples *self);
