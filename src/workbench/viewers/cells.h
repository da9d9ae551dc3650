/* The cells of a table as text for the screen. The cost does not depend on the table's size. */
#pragma once

#include <itinera/table/table.h>

/* A longer text is cut here, and ends with an ellipsis. */
#define ITN_CELL_CHARACTERS 400

/* `count` rows of a column from `first` on, or as many as there are. Each is one line of valid
 * UTF-8, or NULL for a missing value. */
GPtrArray *itn_cells_read (ItnTable *table, guint column, gint64 first, gint64 count);
