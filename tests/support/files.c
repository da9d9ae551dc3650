#include "support/files.h"

#include <string.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#include <stdio.h>

/* GLib leaks the names of each test's folders on purpose. A verdict is our only sign of its end. */
static void
print_and_excuse_folders (const char *text)
{
  fputs (text, stdout);
  fflush (stdout);
  if (g_str_has_prefix (text, "ok "))
    {
      const void *names[] = {
        g_get_home_dir (),           g_get_user_cache_dir (),   g_get_user_config_dir (),
        g_get_user_data_dir (),      g_get_user_state_dir (),   g_get_user_runtime_dir (),
        g_get_system_config_dirs (), g_get_system_data_dirs (),
      };

      for (guint i = 0; i < G_N_ELEMENTS (names); i++)
        __lsan_ignore_object (names[i]);
    }
}
#endif

void
itn_test_init (int *argc, char ***argv)
{
  g_test_init (argc, argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
#ifdef __SANITIZE_ADDRESS__
  g_set_print_handler (print_and_excuse_folders);
#endif
}

char *
itn_test_path (const char *name)
{
  char *path = g_canonicalize_filename (name, g_get_home_dir ());
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  return path;
}

char *
itn_test_write (const char *name, const char *contents)
{
  g_autoptr (GError) error = NULL;
  char *path = itn_test_path (name);

  g_file_set_contents_full (path, contents, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0644, &error);
  g_assert_no_error (error);
  return path;
}

char *
itn_test_read (const char *path)
{
  g_autoptr (GError) error = NULL;
  char *contents = NULL;

  g_file_get_contents (path, &contents, NULL, &error);
  g_assert_no_error (error);
  return contents;
}

char *
itn_test_data (const char *name)
{
  const char *folder = g_getenv ("ITINERA_TEST_DATA");

  if (folder == NULL || *folder == '\0')
    {
      g_test_skip ("ITINERA_TEST_DATA is not set");
      return NULL;
    }
  return g_canonicalize_filename (name, folder);
}

void
itn_test_check_contains (const char *text, const char *part, const char *place)
{
  if (text == NULL || strstr (text, part) == NULL)
    g_error ("%s: expected \"%s\" in \"%s\"", place, part, text ? text : "(null)");
}
