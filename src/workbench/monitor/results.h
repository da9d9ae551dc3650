/* The list of a document's results: what its modules showed, and one output that the user has
 * asked to see. Main thread only.
 */
#pragma once

#include "workbench/monitor/records.h"
#include "workbench/monitor/result.h"
#include <gio/gio.h>

typedef struct _ItnResults ItnResults;

/* `records` must outlast it. */
ItnResults *itn_results_new (ItnRecords *records);
void itn_results_free (ItnResults *self);
/* Of ItnResult; borrowed. */
GListModel *itn_results_get_list (ItnResults *self);

/* Drops what the modules of this plan showed before, and what modules that are gone did. */
void itn_results_begin (ItnResults *self, ItnPlan *plan);
void itn_results_add (ItnResults *self, const ItnVertex *module, ItnValue *value);

void itn_results_inspect (ItnResults *self, const ItnVertex *module, const char *output);
gboolean itn_results_inspects (ItnResults *self, const ItnVertex *module);
/* After the records have changed. */
void itn_results_refresh (ItnResults *self);
