/* What the files of the page share. */
#pragma once

#include "workbench/page.h"

struct _ItnPage
{
  AdwBin parent_instance;

  ItnSession *session;
  GSimpleActionGroup *actions;

  ItnCanvas *canvas;
  GtkWidget *welcome;
  GtkPaned *paned;
  GtkStack *panels;
  GtkLabel *zoom_label;
  GtkLabel *result_count, *problem_count, *notice_count;
  GtkLabel *run_status;
  GtkSpinner *spinner;
};

/* page.c. `name` is "results", "problems", "notices", or "" for none. */
void itn_page_show_panel (ItnPage *self, const char *name);

/* page-actions.c */
void itn_page_init_actions (ItnPage *self);
void itn_page_update_actions (ItnPage *self);

/* page-files.c */
typedef enum
{
  ITN_SAVE_CHOOSE_FILE = 1 << 0,
  ITN_SAVE_THEN_CLOSE = 1 << 1,
} ItnSaveFlags;

void itn_page_save (ItnPage *self, ItnSaveFlags flags);
