/* What the window shows when no tab is open: ways to begin, recent files, and the examples. */
#pragma once

#include <adwaita.h>

#define ITN_TYPE_START_PAGE (itn_start_page_get_type ())
G_DECLARE_FINAL_TYPE (ItnStartPage, itn_start_page, ITN, START_PAGE, AdwBin)

GtkWidget *itn_start_page_new (void);
