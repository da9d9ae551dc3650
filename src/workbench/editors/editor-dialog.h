/* The frame that the editors' windows share: Cancel and Apply over a form that scrolls. Enter
 * applies and Escape cancels. */
#pragma once

#include "workbench/editors/draft.h"
#include "workbench/session.h"
#include <adwaita.h>

#define ITN_TYPE_EDITOR_DIALOG (itn_editor_dialog_get_type ())
G_DECLARE_DERIVABLE_TYPE (ItnEditorDialog, itn_editor_dialog, ITN, EDITOR_DIALOG, AdwWindow)

struct _ItnEditorDialogClass
{
  AdwWindowClass parent_class;

  /* Makes its edits as one step to undo. FALSE keeps the window open. */
  gboolean (*apply) (ItnEditorDialog *self);
};

/* A window of a type derived from this one, not shown yet. NULL, with a toast, during a run. */
gpointer
itn_editor_dialog_new (GType type, GtkWidget *parent, ItnSession *session, const char *title);

ItnSession *itn_editor_dialog_get_session (ItnEditorDialog *self);
/* The level that was in view when it opened. */
ItnEditorScope *itn_editor_dialog_get_scope (ItnEditorDialog *self);
GtkBox *itn_editor_dialog_get_content (ItnEditorDialog *self);

/* `type` gives the icon, and is NULL for a placeholder. */
void itn_editor_dialog_add_heading (ItnEditorDialog *self,
                                    const ItnModuleType *type,
                                    const char *title,
                                    const char *summary);
/* Shows the draft's fault of several properties together at the foot, where it cannot scroll out
 * of sight, and refuses to apply a link that would make an itinerary contain itself. */
void itn_editor_dialog_watch (ItnEditorDialog *self, ItnPropertyDraft *draft);
/* Puts the keyboard in the first control of `form`. */
void itn_editor_dialog_present (ItnEditorDialog *self, GtkWidget *form);
