/* The modules of the registry, by kind, with a search. A row can be dragged to a canvas.
 *
 * Signals: "module-chosen" (const ItnModuleType *) on a double-click or Enter.
 */
#pragma once

#include <adwaita.h>
#include <itinera/module/module.h>

#define ITN_TYPE_PALETTE (itn_palette_get_type ())
G_DECLARE_FINAL_TYPE (ItnPalette, itn_palette, ITN, PALETTE, AdwBin)

void itn_palette_start_search (ItnPalette *self);
