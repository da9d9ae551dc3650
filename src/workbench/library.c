#include "workbench/library.h"

#include <stdlib.h>

char *
itn_library_dup_shipped (const char *name)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname (program != NULL ? program : ".");
  g_autofree char *path = g_build_filename (folder, "..", "share", "itinera", name, NULL);
  char *real = realpath (path, NULL);

  return real != NULL ? real : g_canonicalize_filename (path, NULL);
}

char *
itn_library_dup_folder (ItnShelf shelf, gboolean shipped)
{
  static const char *const names[] = { "itineraries", "models", "views" };
  g_autofree char *examples = NULL;

  if (!shipped)
    return g_build_filename (g_get_user_data_dir (), "itinera", names[shelf], NULL);
  examples = itn_library_dup_shipped (names[ITN_SHELF_ITINERARIES]);
  return g_build_filename (examples, shelf != ITN_SHELF_ITINERARIES ? names[shelf] : NULL, NULL);
}

gboolean
itn_library_is_shipped (const char *path)
{
  g_autofree char *examples = itn_library_dup_folder (ITN_SHELF_ITINERARIES, TRUE);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *real = realpath (path, NULL);
  size_t length = strlen (examples);

  if (real == NULL)
    real = realpath (folder, NULL);
  return real != NULL && g_str_has_prefix (real, examples) &&
         (real[length] == '/' || real[length] == '\0');
}
