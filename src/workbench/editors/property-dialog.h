/* The window in which a module's label and properties are edited. */
#pragma once

#include "workbench/session.h"
#include <gtk/gtk.h>

/* It is modal over the window that holds `parent`. */
void itn_property_dialog_open (GtkWidget *parent, ItnSession *session, ItnNode *node);
