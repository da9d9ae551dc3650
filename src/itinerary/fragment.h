/* Copy and paste. A selection is an array of ItnNode and one of ItnNote; either may be NULL. */
#pragma once

#include "itinerary/itinerary.h"

/* An itinerary, as XML, of the selection, the wires within it and the parameters that it uses.
 * It says which folder its paths are relative to, so they name the same files wherever it goes. */
char *itn_fragment_copy (ItnItinerary *itinerary, GPtrArray *nodes, GPtrArray *notes);

/* Adds all that `xml` holds, which may be any text, as one step to undo. Its top left comes to
 * `x` and `y`, or if they are NULL beside where it was. A label that is taken gets a number,
 * and so does a parameter that has another value here.
 * `nodes` and `notes`, unless NULL, get new arrays of what was added. A failure changes nothing. */
gboolean itn_edit_paste (ItnItinerary *itinerary,
                         const char *xml,
                         const double *x,
                         const double *y,
                         GPtrArray **nodes,
                         GPtrArray **notes,
                         GError **error);
