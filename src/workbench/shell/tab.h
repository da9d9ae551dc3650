/* What a tab holds: a page, the files that are edited in it, and a bar for news of those files.
 *
 * Signals: "changed", when its page, its title or its state may have changed.
 */
#pragma once

#include "workbench/page.h"
#include "workbench/shell/open-file.h"

#define ITN_TYPE_TAB (itn_tab_get_type ())
G_DECLARE_FINAL_TYPE (ItnTab, itn_tab, ITN, TAB, GtkBox)

/* What follows a question or a save. It is not called if the user cancels, or the save fails. */
typedef void (*ItnTabFunc) (ItnTab *tab);

ItnTab *itn_tab_new (ItnOpenFile *file, gboolean recovered);
/* Ends its run, and gives up unsaved work. */
void itn_tab_close (ItnTab *self);

/* Both are replaced when the file is read again. */
ItnPage *itn_tab_get_page (ItnTab *self);
ItnOpenFile *itn_tab_get_file (ItnTab *self);

/* Its own document, or a linked one that was edited in it. */
gboolean itn_tab_is_unsaved (ItnTab *self);
gboolean itn_tab_is_running (ItnTab *self);
/* For when files may have changed unseen, as while the user was in another program. */
void itn_tab_look_at_disk (ItnTab *self);

/* Saves all its documents, and asks where for those that have no file of the user's. */
void itn_tab_save (ItnTab *self);
void itn_tab_save_as (ItnTab *self);
void itn_tab_save_copy (ItnTab *self);
/* Asks about its unsaved work and its run. */
void itn_tab_ask_to_close (ItnTab *self, ItnTabFunc then);
