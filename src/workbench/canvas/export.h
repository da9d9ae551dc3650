/* A picture of one level of an itinerary, as a file. Needs no display. Main thread only. */
#pragma once

#include "itinerary/itinerary.h"

/* Writes all its modules, wires and notes, in the light style on white, as the PNG, SVG or PDF
 * that the extension of `path` asks for. The file is replaced in one step. A picture too large for
 * its format is scaled down, and `legible` (or NULL) says whether its text survived that. */
gboolean
itn_export_picture (ItnItinerary *itinerary, const char *path, gboolean *legible, GError **error);
