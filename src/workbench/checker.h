/* Keeps the analysis, the columns and the problems of an itinerary up to date as it is edited.
 * It waits for a pause in the edits, and looks at files on another thread. For the main thread.
 *
 * Signals: "checked". What the getters lend lasts until the next one.
 */
#pragma once

#include "itinerary/columns.h"

#define ITN_TYPE_CHECKER (itn_checker_get_type ())
G_DECLARE_FINAL_TYPE (ItnChecker, itn_checker, ITN, CHECKER, GObject)

ItnChecker *itn_checker_new (ItnItinerary *itinerary);
/* Of a linked itinerary, with the columns and parameters that reach it through `hosts`. See
 * itn_analysis_new_inside(). It keeps both arrays, which must hold references. */
ItnChecker *itn_checker_new_inside (GPtrArray *levels, GPtrArray *hosts);
/* For when something outside the document may have changed, such as an input file. */
void itn_checker_queue (ItnChecker *self);

/* Both are NULL until the first check has ended. */
ItnAnalysis *itn_checker_get_analysis (ItnChecker *self);
GPtrArray *itn_checker_get_problems (ItnChecker *self);
/* NULL if unknown. */
const ItnPortColumns *
itn_checker_get_columns (ItnChecker *self, ItnNode *node, ItnSide side, const char *port);
/* What reaches an input of a module of the checker's analysis, in a linked itinerary too. */
const ItnPortColumns *
itn_checker_get_vertex_columns (ItnChecker *self, const ItnVertex *vertex, const char *input);
