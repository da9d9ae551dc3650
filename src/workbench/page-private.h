/* What the files of the page share. */
#pragma once

#include "workbench/page.h"

struct _ItnPage
{
  AdwBin parent_instance;

  ItnSession *session;
  GSimpleActionGroup *actions;
  gboolean links_accepted;     /* while an action goes on with files as they were last saved */
  gboolean results_shown;      /* by the run that is under way */
  guint inspected_id;          /* the module whose output was last asked for */
  GSignalGroup *level_signals; /* of the itinerary in view */

  ItnCanvas *canvas;
  GtkBox *column;
  GtkBox *trail;
  GArray *crumbs; /* what the trail shows */
  GtkWidget *welcome;
  GtkPaned *paned;
  GtkStack *panels;
  GtkLabel *zoom_label;
  GtkLabel *result_count, *problem_count;
  GtkLabel *run_status;
  GtkSpinner *spinner;
};

/* page.c. `name` is "results", "problems", "log", or "" for none. */
void itn_page_show_panel (ItnPage *self, const char *name);
/* In a toast. */
void itn_page_tell (ItnPage *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* The level in view. */
static inline ItnScene *
itn_page_get_scene (ItnPage *self)
{
  return itn_session_get_scene (self->session);
}

static inline ItnItinerary *
itn_page_get_level (ItnPage *self)
{
  return itn_scene_get_itinerary (itn_page_get_scene (self));
}

/* page-levels.c */
void itn_page_show_level (ItnPage *self);
void itn_page_update_trail (ItnPage *self);

/* page-actions.c */
void itn_page_init_actions (ItnPage *self);
void itn_page_update_actions (ItnPage *self);
void itn_page_enable (ItnPage *self, const char *action, gboolean enabled);
/* NULL unless just one module is selected. */
ItnNode *itn_page_get_selected_node (ItnPage *self);
/* Selects what an edit has just added, and brings it into view. `notes` may be NULL. */
void itn_page_select (ItnPage *self, GPtrArray *nodes, GPtrArray *notes);

/* page-clipboard.c */
void itn_page_init_clipboard (ItnPage *self);
void itn_page_update_clipboard (ItnPage *self, gboolean editable);

/* page-export.c */
void itn_page_export (ItnPage *self);

/* page-links.c */
/* Whether the file that `node` links to, or with NULL each that a run reads, holds all that has
 * been edited. If not, it asks, and `button` saves and activates `action` again. */
gboolean itn_page_check_links_saved (
    ItnPage *self, ItnNode *node, GSimpleAction *action, GVariant *parameter, const char *button);

/* page-nesting.c */
void itn_page_init_nesting (ItnPage *self);
void itn_page_update_nesting (ItnPage *self, gboolean editable);
/* Enters a nested module, and opens the properties of any other. */
void itn_page_activate_node (ItnPage *self, ItnNode *node);
void itn_page_edit_all_properties (ItnPage *self, ItnNode *node);

/* page-run.c */
void itn_page_init_run (ItnPage *self);
void itn_page_update_run (ItnPage *self, gboolean active);

/* page-files.c */
/* The file to write for a path that was chosen: a bare name gets `extension`. NULL, after a toast,
 * if that would replace a file about which the chooser did not ask. */
char *itn_page_complete_path (ItnPage *self, const char *chosen, const char *extension);
