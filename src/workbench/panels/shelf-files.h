/* What can be done with a file of the library. Each tells the user of a failure, in the window
 * that holds `owner`. Main thread only. */
#pragma once

#include <gtk/gtk.h>

/* Shows a saved view, or a model's description, in a window of its own. */
void itn_shelf_file_show (GtkWidget *owner, const char *path, const char *title);
/* Asks for a new name. The extension stays, and no other file is replaced. */
void itn_shelf_file_rename (GtkWidget *owner, const char *path, const char *title);
void itn_shelf_file_trash (GtkWidget *owner, const char *path, const char *title);
/* Makes the folder if it is not there, and opens it in the file manager. */
void itn_shelf_folder_open (GtkWidget *owner, const char *path);
