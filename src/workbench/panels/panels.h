/* The panels under the canvas. Each follows what it is given. */
#pragma once

#include "workbench/canvas/canvas.h"
#include "workbench/session.h"

/* What the modules of the last run showed. */
GtkWidget *itn_results_panel_new (ItnRunner *runner);

/* Why the last run failed, and the faults that the checks find. A row leads to its place. */
GtkWidget *itn_problems_panel_new (ItnSession *session, ItnCanvas *canvas);
guint itn_problems_count (ItnSession *session);

/* What the modules of the last run had to tell. */
GtkWidget *itn_notices_panel_new (ItnRunner *runner);
