/* What the files of the grid share. */
#pragma once

#include "workbench/viewers/cells.h"
#include "workbench/viewers/grid.h"

/* Left and right of a cell's text. */
#define ITN_GRID_PADDING 10

typedef struct
{
  int width;
  gboolean measured; /* until it first comes into view, its width is a guess */
} ItnGridColumn;

struct _ItnGrid
{
  ItnScroller parent_instance;

  ItnTable *table;
  gint64 n_rows;
  guint n_columns;
  ItnGridColumn *columns;
  double *starts; /* where each column starts, and at last where they end */
  int row_height, header_height, gutter_width;

  gint64 row; /* the cursor */
  guint column;

  GHashTable *layouts; /* of the texts lately drawn */
};

typedef enum
{
  ITN_GRID_CELL,
  ITN_GRID_NAME,
  ITN_GRID_NOTE, /* a column's type, a row's number, the word for a missing value */
} ItnGridStyle;

/* grid-layout.c. Places are in the table's own pixels, which leave out the header and gutter. */

/* Borrowed until the next call. */
PangoLayout *itn_grid_lay_out (ItnGrid *self, const char *text, ItnGridStyle style);
/* Starts afresh, as after a change of font. */
void itn_grid_reset_layout (ItnGrid *self);
/* Gives the columns in view their widths. TRUE if any changed. */
gboolean itn_grid_measure_columns (ItnGrid *self);
guint itn_grid_find_column (ItnGrid *self, double x);
/* The part of the table's own pixels that is in view. */
ItnRect itn_grid_get_body (ItnGrid *self);
gboolean itn_grid_is_numeric (ItnGrid *self, guint column);

/* grid-draw.c */
void itn_grid_snapshot (GtkWidget *widget, GtkSnapshot *snapshot);
