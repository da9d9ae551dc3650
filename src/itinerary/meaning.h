/* Whether moving modules into or out of a nested itinerary keeps what is computed. For this layer
 * only.
 */
#pragma once

#include "itinerary/analysis.h"
#include "itinerary/private.h"
#include "itinerary/upstream.h"

/* A copy of the whole document to try an edit on, and what it meant before. */
typedef struct
{
  ItnItinerary *root;
  ItnItinerary *level; /* the copy of the itinerary that is edited */
  ItnAnalysis *before, *after;
} ItnRehearsal;

ItnRehearsal itn_rehearsal_start (ItnItinerary *level);
void itn_rehearsal_clear (ItnRehearsal *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ItnRehearsal, itn_rehearsal_clear)

/* Sets `after`. Fails if the edit brought a fault, or gave a module other settings. */
gboolean itn_rehearsal_judge (ItnRehearsal *self, GError **error);

/* The set of the vertices of these nodes. */
GHashTable *itn_graph_find_vertices (const ItnGraph *graph, GPtrArray *nodes);

/* loops.c. A nested itinerary runs afresh for each value on a wire of many. */

/* Whether many values reach the vertex on any input. */
gboolean itn_vertex_gets_many (const ItnVertex *vertex);
/* Fails unless the set of vertices does the same with all the values that come to it, whether they
 * come to one run or each to a run of its own. */
gboolean itn_check_repeatable (const ItnGraph *graph, GHashTable *vertices, GError **error);
/* Fails unless the wires of many that enter the set are sure to carry equally many. */
gboolean itn_check_in_step (const ItnGraph *graph, GHashTable *vertices, GError **error);
