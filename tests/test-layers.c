/* A layer includes only those before it, modules see only the public API, and only the workbench
 * knows of GTK.
 */
#include "support/files.h"

static const char *const layers[] = {
  "base",      "table",  "expression", "formats", "mining",    "chart", "module",
  "itinerary", "engine", "cluster",    "cli",     "workbench", NULL,
};

static int
find_layer (const char *path)
{
  for (int i = 0; layers[i] != NULL; i++)
    if (g_str_has_prefix (path, layers[i]) && path[strlen (layers[i])] == '/')
      return i;
  return -1;
}

static const char *
skip (const char *text, const char *prefix)
{
  return g_str_has_prefix (text, prefix) ? text + strlen (prefix) : text;
}

/* `file` is relative to the project. `include` starts with its quote or bracket. */
static gboolean
is_allowed (const char *file, const char *include)
{
  const char *name = include + 1;
  gboolean is_private = find_layer (name) >= 0 || *include == '"';
  int own = find_layer (skip (skip (file, "src/"), "include/itinera/"));
  int other = find_layer (skip (name, "itinera/"));

  if (g_regex_match_simple ("^(gtk|gdk|gsk|adwaita)", name, 0, 0))
    return g_str_has_prefix (file, "src/workbench/");
  if (strstr (name, "..") != NULL)
    return FALSE;
  if (!g_str_has_prefix (file, "src/") && is_private)
    return FALSE;
  if (g_str_has_prefix (file, "modules/") || g_str_equal (file, "include/itinera/itinera.h"))
    return other <= find_layer ("module/");
  if (g_str_equal (name, "itinera/itinera.h"))
    other = find_layer ("module/");
  return own >= 0 && other <= own;
}

/* Returns how many includes it saw. */
static guint
check_file (const char *file, const char *path)
{
  g_autoptr (GRegex) pattern =
      g_regex_new ("^\\s*#\\s*include\\s*([<\"][^>\"]+)", G_REGEX_MULTILINE, 0, NULL);
  g_autofree char *text = itn_test_read (path);
  g_autoptr (GMatchInfo) match = NULL;
  guint count = 0;

  for (g_regex_match (pattern, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL), count++)
    {
      g_autofree char *include = g_match_info_fetch (match, 1);

      if (!is_allowed (file, include))
        {
          g_printerr ("%s may not include %s\n", file, include + 1);
          g_test_fail ();
        }
    }
  return count;
}

static guint
check_tree (const char *file)
{
  g_autofree char *path = g_build_filename (ITN_SOURCE_DIR, file, NULL);
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  const char *name;
  guint count = 0;

  if (folder == NULL)
    return g_regex_match_simple ("\\.(c|h|cpp)$", file, 0, 0) ? check_file (file, path) : 0;
  while ((name = g_dir_read_name (folder)) != NULL)
    {
      g_autofree char *child = g_build_filename (file, name, NULL);

      count += check_tree (child);
    }
  return count;
}

static void
test_rule (void)
{
  g_assert_true (is_allowed ("src/engine/run.c", "\"itinerary/analysis.h"));
  g_assert_false (is_allowed ("src/itinerary/edits.c", "\"engine/run.h"));
  g_assert_false (is_allowed ("src/table/batch.c", "\"../engine/run.h"));
  g_assert_false (is_allowed ("src/mining/fit.c", "<itinera/itinera.h"));
  g_assert_false (is_allowed ("src/elsewhere/a.c", "<glib.h"));
  g_assert_false (is_allowed ("src/cli/main.c", "<gtk/gtk.h"));
  g_assert_false (is_allowed ("include/itinera/table/table.h", "<itinera/module/value.h"));
  g_assert_false (is_allowed ("include/itinera/table/table.h", "\"table/storage.h"));
  g_assert_false (is_allowed ("modules/flow/copy.c", "<table/storage.h"));
}

static void
test_includes (void)
{
  g_assert_cmpuint (check_tree ("src"), >, 0);
  g_assert_cmpuint (check_tree ("include"), >, 0);
  g_assert_cmpuint (check_tree ("modules"), >, 0);
}

static void
test_command_line_has_no_gtk (void)
{
  const char *argv[] = { "ldd", ITN_BIN_DIR "/itinera", NULL };
  g_autofree char *libraries = NULL;

  g_assert_true (g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                               &libraries, NULL, NULL, NULL));
  itn_assert_contains (libraries, "libitinera");
  g_assert_null (strstr (libraries, "libgtk"));
  g_assert_null (strstr (libraries, "libadwaita"));
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  g_test_add_func ("/layers/rule", test_rule);
  g_test_add_func ("/layers/includes", test_includes);
  g_test_add_func ("/layers/command-line-has-no-gtk", test_command_line_has_no_gtk);
  return g_test_run ();
}
