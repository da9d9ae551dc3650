/* A popover in which a module is picked by typing. Main thread only. */
#pragma once

#include "itinerary/itinerary.h"
#include <gtk/gtk.h>

/* Called exactly once, after the popover has closed. `type` is NULL if nothing was picked. */
typedef void (*ItnQuickAddFunc) (const ItnModuleType *type, gpointer data);

/* Opens it at `at` in `parent`, whose child it is meanwhile: a parent without a layout manager
 * must present its popovers when it is allocated. With `fits`, only modules that have a port for
 * that type on `side_of_new_port` are offered. `typed`, or NULL, starts the search. */
void itn_quick_add_open (GtkWidget *parent,
                         const GdkRectangle *at,
                         const ItnPortType *fits,
                         ItnSide side_of_new_port,
                         const char *typed,
                         ItnQuickAddFunc chosen,
                         gpointer data);
