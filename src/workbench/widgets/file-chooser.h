/* Asks for a local file. */
#pragma once

#include <gtk/gtk.h>

typedef struct
{
  const char *title;
  gboolean saves;
  const char *extension; /* offered first; or NULL */
  const char *also;      /* other extensions of the same format, parted by spaces; or NULL */
  const char *folder;    /* to start in; or NULL */
  const char *name;      /* suggested when saving; or NULL */
} ItnFileRequest;

/* Called only if a file is chosen while `owner` is still in a window. */
typedef void (*ItnFileChosenFunc) (GtkWidget *owner, const char *path, gpointer data);

void itn_choose_file (GtkWidget *owner,
                      const ItnFileRequest *request,
                      ItnFileChosenFunc func,
                      gpointer data);
