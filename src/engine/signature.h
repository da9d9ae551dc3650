/* Tells whether what a module gave in an earlier run is still what it would give. */
#pragma once

#include "itinerary/analysis.h"

/* A text for each module, by ItnVertex.index, that changes with its properties, the files that
 * they name, and all that feeds it. NULL for one that has a fault, or follows one that has. */
GPtrArray *itn_analysis_dup_signatures (const ItnAnalysis *analysis);
