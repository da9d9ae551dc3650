/* The runs of one itinerary, one at a time: sends the engine commands, and keeps what its events
 * say. Main thread only. Disposing of it aborts a run, and waits.
 *
 * Signals: "changed", after every event and whenever a getter would answer differently; "ended";
 * "inspected", when an output has been put first among the results.
 */
#pragma once

#include "workbench/checker.h"
#include "workbench/monitor/log.h"
#include "workbench/monitor/records.h"
#include "workbench/monitor/result.h"

/* Only the latest entries are kept. */
#define ITN_LOG_KEPT 1000

#define ITN_TYPE_RUNNER (itn_runner_get_type ())
G_DECLARE_FINAL_TYPE (ItnRunner, itn_runner, ITN, RUNNER, GObject)

ItnRunner *itn_runner_new (ItnItinerary *itinerary);
/* Marks results as stale by what the itinerary's own checker finds. */
void itn_runner_follow_checker (ItnRunner *self, ItnChecker *checker);

/* Reuses every earlier result that still holds. */
gboolean itn_runner_start (ItnRunner *self, GError **error);
/* Runs only `node` and what feeds it, whatever faults the rest has, and inspects its output. It may
 * be inside a nested itinerary, a linked one too. */
gboolean itn_runner_start_to (ItnRunner *self, ItnNode *node, GError **error);
void itn_runner_pause (ItnRunner *self);
void itn_runner_resume (ItnRunner *self);
void itn_runner_abort (ItnRunner *self);

/* Puts the last value of an output first among the results, in place of any other output's. */
void itn_runner_inspect (ItnRunner *self, ItnNode *node, const char *output);

/* Whether a run has started and not ended. */
gboolean itn_runner_is_active (ItnRunner *self);
/* Whether the itinerary has been edited since the run started, in a way that can matter. */
gboolean itn_runner_is_outdated (ItnRunner *self);

/* All borrowed. The latest event, or NULL if there has been no run. */
const ItnEvent *itn_runner_get_event (ItnRunner *self);
ItnRecords *itn_runner_get_records (ItnRunner *self);
/* Of ItnResult. */
GListModel *itn_runner_get_results (ItnRunner *self);
/* Of ItnLogEntry, over all its runs. */
GListModel *itn_runner_get_log (ItnRunner *self);
void itn_runner_clear_log (ItnRunner *self);
/* Those of the latest run. */
guint itn_runner_count_notices (ItnRunner *self);
