/* The runs of one itinerary, one at a time: sends the engine commands, and keeps what its events
 * say. Main thread only. Disposing of it aborts a run, and waits.
 *
 * Signals: "changed", after every event and whenever a getter would answer differently; "ended".
 */
#pragma once

#include "engine/run.h"
#include "workbench/monitor/result.h"

/* Only the latest are kept. */
#define ITN_NOTICES_KEPT 1000

#define ITN_TYPE_RUNNER (itn_runner_get_type ())
G_DECLARE_FINAL_TYPE (ItnRunner, itn_runner, ITN, RUNNER, GObject)

ItnRunner *itn_runner_new (ItnItinerary *itinerary);

/* Forgets the run before, even if the itinerary's problems keep this one from starting. */
gboolean itn_runner_start (ItnRunner *self, GError **error);
void itn_runner_pause (ItnRunner *self);
void itn_runner_resume (ItnRunner *self);
void itn_runner_abort (ItnRunner *self);

/* Whether a run has started and not ended. */
gboolean itn_runner_is_active (ItnRunner *self);
/* Whether the itinerary has been edited since the run started, in a way that can matter. */
gboolean itn_runner_is_outdated (ItnRunner *self);

/* All borrowed. The latest event, or NULL if there has been no run. */
const ItnEvent *itn_runner_get_event (ItnRunner *self);
/* Of ItnResult. */
GListModel *itn_runner_get_results (ItnRunner *self);
/* Of GtkStringObject. */
GListModel *itn_runner_get_notices (ItnRunner *self);
