/* Widgets of the Component Info pane. Main thread only. */
#pragma once

#include "workbench/panels/facts.h"
#include <gtk/gtk.h>

/* A port as the canvas draws it. */
GtkWidget *itn_port_sign_new (const ItnPortType *type, gboolean hollow);
/* Every port type's shape and colour, folded away under "Legend". */
GtkWidget *itn_legend_new (void);
/* The names and types in a fact about columns. It makes widgets only for a few at a time. */
GtkWidget *itn_column_list_new (const ItnFact *fact);
