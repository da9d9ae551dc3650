/* One open itinerary in a window: its canvas, the panels under it, and its status bar.
 *
 * Signals: "changed", when its title or what it can do may have changed.
 */
#pragma once

#include "workbench/canvas/canvas.h"
#include "workbench/session.h"
#include <adwaita.h>

#define ITN_TYPE_PAGE (itn_page_get_type ())
G_DECLARE_FINAL_TYPE (ItnPage, itn_page, ITN, PAGE, AdwBin)

ItnPage *itn_page_new (ItnItinerary *itinerary);
ItnSession *itn_page_get_session (ItnPage *self);
ItnCanvas *itn_page_get_canvas (ItnPage *self);

/* The actions in page-actions.c. The window offers those of its current page as "page.*". */
GActionGroup *itn_page_get_actions (ItnPage *self);
