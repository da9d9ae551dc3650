/* One line on a terminal that says how a run is going. */
#pragma once

#include "engine/event.h"

/* Draws it on standard error, over the one before. */
void itn_progress_draw (const ItnEvent *event);
void itn_progress_erase (void);
