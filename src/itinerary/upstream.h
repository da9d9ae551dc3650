/* The part of an itinerary that one module needs, and finding a document's modules in an analysis.
 */
#pragma once

#include "itinerary/analysis.h"

/* The graph for `itinerary`: the analysed document, one embedded in it, or a file that it links to.
 * NULL if the analysis has none. */
const ItnGraph *itn_analysis_find_graph (const ItnAnalysis *self, ItnItinerary *itinerary);
const ItnVertex *itn_analysis_find_vertex (const ItnAnalysis *self, ItnNode *node);

/* The wire whose values a Share passes on; NULL for any other module. */
const ItnEdge *itn_vertex_get_shared_edge (const ItnVertex *vertex);

/* A copy of `self`, with the same ids, that has only `target` and all that feeds it. `target` is of
 * an analysis of `self` as it is now. */
ItnItinerary *itn_itinerary_copy_upstream (ItnItinerary *self, const ItnVertex *target);
