#include "workbench/shell/recent.h"

#include "workbench/preferences.h"

#define MOST_KEPT 10

static GStrv
dup_all (void)
{
  g_autoptr (GVariant) paths = g_settings_get_value (itn_preferences_get (), ITN_RECENT_KEY);

  return g_variant_dup_bytestring_array (paths, NULL);
}

void
itn_recent_add (const char *path)
{
  g_auto (GStrv) before = dup_all ();
  const char *paths[MOST_KEPT] = { path };
  int count = 1;

  if (g_strcmp0 (before[0], path) == 0)
    return;
  for (guint i = 0; before[i] != NULL && count < MOST_KEPT; i++)
    if (!g_str_equal (before[i], path))
      paths[count++] = before[i];
  g_settings_set_value (itn_preferences_get (), ITN_RECENT_KEY,
                        g_variant_new_bytestring_array (paths, count));
}

void
itn_recent_clear (void)
{
  g_settings_reset (itn_preferences_get (), ITN_RECENT_KEY);
}

GStrv
itn_recent_dup_paths (void)
{
  g_auto (GStrv) all = dup_all ();
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  for (guint i = 0; all[i] != NULL; i++)
    if (g_file_test (all[i], G_FILE_TEST_IS_REGULAR))
      g_strv_builder_add (paths, all[i]);
  return g_strv_builder_end (paths);
}

char *
itn_path_describe_folder (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  const char *home = g_get_home_dir ();
  size_t length = strlen (home);
  gboolean at_home =
      g_str_has_prefix (folder, home) && (folder[length] == '/' || folder[length] == '\0');
  g_autofree char *shown = g_strconcat (at_home ? "~" : "", folder + (at_home ? length : 0), NULL);

  return g_filename_display_name (shown);
}
