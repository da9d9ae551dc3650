/* The tab around a page looks after its files. */
#include "workbench/page-private.h"

void
itn_page_save (ItnPage *self, ItnSaveFlags flags)
{
  gtk_widget_activate_action (GTK_WIDGET (self),
                              flags & ITN_SAVE_CHOOSE_FILE ? "win.save-as" : "win.save", NULL);
}
