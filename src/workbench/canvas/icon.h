/* A module's icon: a white glyph on a plate in the colour of its kind. Main thread only.
 *
 * The glyph is ui/icons/modules/TYPE.svg, or else that of the kind in ui/icons/kinds/.
 * A NULL type is a placeholder.
 */
#pragma once

#include "workbench/canvas/paint.h"

guint32 itn_icon_get_colour (const ItnModuleType *type);
/* How round the corners of a plate in `box` are. */
double itn_icon_get_radius (ItnRect box);
/* As vectors, or on an image surface from a cache of pixels. */
void itn_icon_draw (cairo_t *cr, const ItnModuleType *type, ItnRect box);
