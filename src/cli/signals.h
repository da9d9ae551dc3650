/* Ctrl+C and SIGTERM during a run. They are heard on a thread of their own, so that they work
 * while the main thread saves a checkpoint or waits for a full pipe.
 */
#pragma once

#include "engine/run.h"

typedef struct _ItnSignals ItnSignals;

/* The first Ctrl+C finishes an endless run. Any other signal aborts. Free it before the run. */
ItnSignals *itn_signals_new (ItnRun *run, gboolean quiet);
void itn_signals_free (ItnSignals *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnSignals, itn_signals_free)
