/* The names of the files that a page writes. The tab around it saves its documents. */
#include "workbench/page-private.h"

#include <glib/gi18n.h>

char *
itn_page_complete_path (ItnPage *self, const char *chosen, const char *extension)
{
  g_autofree char *name = g_filename_display_basename (chosen);
  g_autofree char *path = g_strconcat (chosen, extension, NULL);

  if (strchr (name, '.') != NULL)
    return g_strdup (chosen);
  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&path);
  itn_page_tell (self, _ ("“%s%s” exists already. To replace it, choose it by its full name."),
                 name, extension);
  return NULL;
}
