/* The panels around the canvas. Each follows what it is given. Main thread only. */
#pragma once

#include "workbench/canvas/canvas.h"
#include "workbench/session.h"

/* The modules, itineraries, models and visualizations that can be put on a canvas. It acts through
 * its window's win.add-module, win.add-file and win.open-path. */
GtkWidget *itn_resource_panel_new (void);
void itn_resource_panel_start_search (GtkWidget *panel);

/* Component Info, about what is selected, and the Legend. `session` may be NULL. */
GtkWidget *itn_info_pane_new (void);
void itn_info_pane_set_session (GtkWidget *pane, ItnSession *session);

/* What the modules of the last run showed. */
GtkWidget *itn_results_panel_new (ItnRunner *runner);

/* Why the last run failed, and the faults that the checks find. A row leads to its place. */
GtkWidget *itn_problems_panel_new (ItnSession *session, ItnCanvas *canvas);
guint itn_problems_count (ItnSession *session);

/* What runs and their modules have told. A row leads to its module. */
GtkWidget *itn_log_panel_new (ItnSession *session);
