/* Picks the widget that shows a value, by the value's type. */
#pragma once

#include <gtk/gtk.h>
#include <itinera/module/value.h>

/* A value of a type with no viewer of its own is shown as its description. */
GtkWidget *itn_viewer_new (ItnValue *value);
/* A line to stand above it, such as "3 rows, 2 columns". */
char *itn_viewer_summarise (ItnValue *value);
