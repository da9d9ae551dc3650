#include "workbench/editors/dialogs.h"

void
itn_nested_dialog_open (GtkWidget *parent, ItnSession *session, ItnNode *node)
{
  itn_property_dialog_open (parent, session, node);
}
