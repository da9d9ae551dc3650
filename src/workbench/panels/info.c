/* The Component Info pane. */
#include "workbench/panels/panels.h"

#include "workbench/widgets/widgets.h"

GtkWidget *
itn_info_pane_new (void)
{
  return g_object_new (ADW_TYPE_BIN, "width-request", 240, NULL);
}

void
itn_info_pane_set_session (GtkWidget *pane, ItnSession *session)
{
  g_autofree char *title = session != NULL ? itn_session_dup_title (session) : NULL;

  adw_bin_set_child (ADW_BIN (pane), itn_label_new_wrapped (title, "heading"));
}
