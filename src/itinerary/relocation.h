/* Documents that are away from their files: work that is kept against a crash, and examples that
 * are opened to be tried. */
#pragma once

#include "itinerary/itinerary.h"

/* Reads back what itn_itinerary_to_xml() gave while the document had this folder and path. `path`
 * may be NULL. Its paths name the same files as they did, whatever the current folder is now. */
ItnItinerary *
itn_itinerary_restore (const char *xml, const char *folder, const char *path, GError **error);

/* Parts a document that was just loaded from its file. It goes on reading the same files, but what
 * it wrote beside that file it now writes in `folder`, which must be a real path. */
void itn_itinerary_detach (ItnItinerary *self, const char *folder);

/* Makes the modules that link to the file `from` link to `to`, as one edit. */
void itn_edit_relink (ItnItinerary *itinerary, const char *from, const char *to);

/* The set of the files that it links to, at any depth, whether or not they can be read. */
GHashTable *itn_itinerary_dup_linked_paths (ItnItinerary *self);
