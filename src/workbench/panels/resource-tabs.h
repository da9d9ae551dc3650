/* The tabs of the Resource Panel. Main thread only. */
#pragma once

#include "workbench/library.h"
#include "workbench/panels/resource-list.h"

/* The modules, by kind or by package as the preferences say. */
ItnResourceList *itn_module_tree_new (void);
/* The menu that sets those preferences. Its actions are put on `holder`, in the group "tree". */
GMenuModel *itn_module_tree_new_options (GtkWidget *holder);

/* The user's files and the shipped ones. It reads no folder until it is shown.
 * Actions: resource.open, resource.rename, resource.trash, resource.open-folder. */
ItnResourceList *itn_shelf_list_new (ItnShelf shelf);
