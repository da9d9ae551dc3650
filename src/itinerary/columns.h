/* The columns on every port before a run, and the faults that they show. It glances at the start
 * of input files, so the window makes it off the main thread. Immutable once made.
 */
#pragma once

#include "itinerary/analysis.h"

typedef struct _ItnColumnMap ItnColumnMap;

ItnColumnMap *itn_column_map_new (ItnAnalysis *analysis);
void itn_column_map_free (ItnColumnMap *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnColumnMap, itn_column_map_free)

/* Borrowed; NULL if unknown. */
const ItnPortColumns *
itn_column_map_get (ItnColumnMap *self, guint node_id, ItnSide side, const char *port);

/* ItnProblem: the analysis's own, then wrong column names and unreadable files. Borrowed. */
GPtrArray *itn_column_map_get_problems (ItnColumnMap *self);
