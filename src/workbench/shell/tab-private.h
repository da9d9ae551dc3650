/* What the files of the tab share. */
#pragma once

#include "workbench/shell/tab.h"

struct _ItnTab
{
  GtkBox parent_instance;

  ItnPage *page;
  GPtrArray *files;   /* ItnOpenFile: its own, then the linked ones that the session holds */
  GHashTable *links;  /* the path of each file that it links to, to an ItnFileWatch */
  gboolean recovered; /* and the bar that says so has not been dismissed */
  gboolean closed;
  guint review;

  AdwBin *holder;
  GtkInfoBar *bar;
  GtkLabel *bar_title, *bar_detail;
  GtkWidget *keep_button, *reload_button, *save_button;
};

/* tab.c. Shows `file` as the tab's own on a new page, and gives up all the others. */
void itn_tab_show_file (ItnTab *self, ItnOpenFile *file);

/* tab-disk.c */
/* Soon reads again what has changed on disk, or says in the bar why it does not. */
void itn_tab_queue_review (ItnTab *self);
void itn_tab_answer_bar (ItnTab *self, int response);
void itn_tab_watch_links (ItnTab *self);
