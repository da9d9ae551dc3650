/* Tries one module in the real engine: set properties, push values, run, pull, assert.
 * Relative paths in properties are in the test's scratch folder.
 */
#pragma once

#include "engine/run.h"
#include <itinera/itinera.h>

typedef struct _ItnHarness ItnHarness;

ItnHarness *itn_harness_new (const char *module_type);
void itn_harness_free (ItnHarness *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnHarness, itn_harness_free)

void itn_harness_set (ItnHarness *self, const char *property, const char *text);
void itn_harness_set_threads (ItnHarness *self, guint threads);
void itn_harness_set_batch_rows (ItnHarness *self, gint64 rows);

/* Puts an itinerary inside a nested module. */
void itn_harness_embed (ItnHarness *self, const char *xml);

/* Takes `value`. A port that is pushed once gets a `one` wire; more often, a `many` wire. */
void itn_harness_push (ItnHarness *self, const char *input, ItnValue *value);
/* In the notation of support/tables.h. */
void itn_harness_push_table (ItnHarness *self, const char *input, const char *text);
/* Connects a `many` wire that ends without a value. */
void itn_harness_push_nothing (ItnHarness *self, const char *input);

gboolean itn_harness_run (ItnHarness *self, GError **error);

/* The next value that left `output`, or NULL after the last. The harness owns these. */
ItnValue *itn_harness_pull (ItnHarness *self, const char *output);
ItnTable *itn_harness_pull_table (ItnHarness *self, const char *output);
/* The next value that the module showed. */
ItnValue *itn_harness_pull_shown (ItnHarness *self);
/* The module's notices, a line each. */
const char *itn_harness_get_notices (ItnHarness *self);

/* For tests that drive the run themselves, in place of itn_harness_run(). */

/* The module with everything wired to it, borrowed; nothing may be pushed after this. */
ItnItinerary *itn_harness_get_itinerary (ItnHarness *self);
ItnNode *itn_harness_get_node (ItnHarness *self);
/* What is known of `input` at edit time, for a value that is no table. After a push. */
void itn_harness_set_columns (ItnHarness *self, const char *input, const ItnPortColumns *columns);
/* Keeps what `event` brings, for pulling. Outputs come with the end of their wire. */
void itn_harness_take_in (ItnHarness *self, ItnEvent *event);
/* The names of the outputs that can be pulled. The caller frees them. */
GStrv itn_harness_dup_outputs (ItnHarness *self);
