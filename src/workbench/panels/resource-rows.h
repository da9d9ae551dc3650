/* The rows of a resource list. Main thread only. */
#pragma once

#include "workbench/panels/resource-list.h"

/* `resource` must outlast the row. A module's or file's row can be dragged. */
GtkWidget *itn_resource_row_new (const ItnResource *resource);
GtkWidget *itn_advice_row_new (const char *text);
GtkWidget *itn_heading_row_new (const char *title);
void itn_heading_row_set_folded (GtkWidget *row, gboolean folded);

/* Each gives NULL for a row of another sort, and for NULL. */
const ItnResource *itn_row_get_resource (gpointer row);
const char *itn_row_get_heading (gpointer row);
