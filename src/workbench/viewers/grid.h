/* A table on the screen. It reads and draws only the cells in view, so neither the number of rows
 * nor that of columns slows it. It belongs in a GtkScrolledWindow.
 */
#pragma once

#include "workbench/widgets/scroller.h"
#include <itinera/table/table.h>

#define ITN_TYPE_GRID (itn_grid_get_type ())
G_DECLARE_FINAL_TYPE (ItnGrid, itn_grid, ITN, GRID, ItnScroller)

GtkWidget *itn_grid_new (ItnTable *table);
