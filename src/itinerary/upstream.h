/* The part of an itinerary that one module needs, and finding a document's modules in an analysis.
 */
#pragma once

#include "itinerary/analysis.h"

/* For a linked file that is opened apart: which of the modules that link to it it stands for now.
 * `entrance` is borrowed until this is called with NULL. */
void itn_itinerary_set_entrance (ItnItinerary *self, ItnNode *entrance);

/* The graph for `itinerary`: the analysed document, one embedded in it, or a linked one that has an
 * entrance. NULL if the analysis has none. */
const ItnGraph *itn_analysis_find_graph (const ItnAnalysis *self, ItnItinerary *itinerary);
const ItnVertex *itn_analysis_find_vertex (const ItnAnalysis *self, ItnNode *node);

/* The wire whose values a Share passes on; NULL for any other module. */
const ItnEdge *itn_vertex_get_shared_edge (const ItnVertex *vertex);

/* A copy of `self`, with the same ids, that has only `target` and all that feeds it. `target` is of
 * an analysis of `self` as it is now. */
ItnItinerary *itn_itinerary_copy_upstream (ItnItinerary *self, const ItnVertex *target);
