/* Fingerprints: equal ones mean equal results. The caller frees each. */
#pragma once

#include "engine/cache.h"

/* The least pure of a module and all that is inside it. Endless ones count as volatile. */
ItnPurity itn_vertex_get_purity (const ItnVertex *vertex);
/* Whether it is, or holds, a Queue that is not ordered, and so may give another order each run. */
gboolean itn_vertex_depends_on_arrival (const ItnVertex *vertex);

/* Of a module's type, version, properties and inner itinerary, and of its inputs. `upstream` has
 * the fingerprints of results, by ItnVertex.place. NULL if one that it needs is NULL. */
char *itn_fingerprint_module (const ItnVertex *vertex, char *const *upstream, gint64 batch_rows);
/* The same, of its inputs alone. */
char *itn_fingerprint_inputs (const ItnVertex *vertex, char *const *upstream);

/* Of a module's result: the fingerprint of the module, the files that it read, and its order
 * of arrival. */
char *itn_fingerprint_result (const char *module, const ItnResult *result);
