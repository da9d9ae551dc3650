/* The windows in which properties and parameters are edited. Each is modal over the window that
 * holds `parent`, works on the level that the session has in view, and applies as one undo step.
 * While the itinerary runs, each shows a toast instead of opening.
 */
#pragma once

#include "workbench/session.h"
#include <gtk/gtk.h>

/* A module's label and properties. */
void itn_property_dialog_open (GtkWidget *parent, ItnSession *session, ItnNode *node);
/* A nested module's own properties, and those of every module inside it. */
void itn_nested_dialog_open (GtkWidget *parent, ItnSession *session, ItnNode *node);
/* The itinerary's name, description and parameters. */
void itn_parameters_dialog_open (GtkWidget *parent, ItnSession *session);
