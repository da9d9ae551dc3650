/* Automatic layout. */
#pragma once

#include "itinerary/itinerary.h"

/* Lays out `nodes`, or all if that is NULL, in columns from left to right, as one step to undo.
 * They keep their top left corner, unless a note or another module is then in the way. */
void itn_edit_arrange (ItnItinerary *itinerary, GPtrArray *nodes);
