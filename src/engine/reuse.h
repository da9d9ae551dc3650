/* One run's dealings with the result cache: which of its top modules need not run, and what to
 * keep of those that do. Unless a function says otherwise, the pool's lock must be held.
 */
#pragma once

#include "engine/runtime.h"
#include "engine/stamp.h"

/* For a run that the pool does not know yet. Completes the actors whose results still hold, and
 * puts those results on their wires. */
ItnReuse *itn_reuse_new (ItnRun *run);

void itn_recording_add (ItnRecording *self, const ItnPacket *packet);
void
itn_reuse_note_input (ItnReuse *self, const ItnVertex *vertex, const char *path, ItnStamp stamp);
void itn_reuse_note_message (ItnReuse *self, const ItnVertex *vertex, const ItnMessage *message);

/* Stores the results of the modules that completed, and frees `self`. Needs no lock. */
void itn_reuse_conclude (ItnReuse *self, ItnScope *top);
