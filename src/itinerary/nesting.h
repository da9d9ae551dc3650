/* Edits that move modules into and out of nested itineraries. Each is one step to undo. One that
 * would change what the itinerary computes fails with the reason, and changes nothing.
 */
#pragma once

#include "itinerary/itinerary.h"

/* Replaces the selection with one nested module that embeds it. `notes` may be NULL. Returns the
 * module, borrowed. */
ItnNode *
itn_edit_collapse (ItnItinerary *itinerary, GPtrArray *nodes, GPtrArray *notes, GError **error);
/* Replaces a nested module with what it holds or links to. Returns a new array of those nodes. */
GPtrArray *itn_edit_expand (ItnItinerary *itinerary, ItnNode *node, GError **error);

/* Puts a copy of the linked file inside the module. */
gboolean itn_edit_embed_linked (ItnItinerary *itinerary, ItnNode *node, GError **error);
/* Writes the embedded itinerary to `path`, and links to that. Undoing leaves the file. */
gboolean
itn_edit_link_embedded (ItnItinerary *itinerary, ItnNode *node, const char *path, GError **error);

/* For an editor of a nested module's path: fails if linking to this file would make the itinerary
 * contain itself, or lie too deep. */
gboolean itn_itinerary_can_link (ItnItinerary *itinerary, const char *path, GError **error);
/* Absolute. NULL unless it is a nested module that links to a file. */
char *itn_node_dup_linked_path (ItnNode *node);
