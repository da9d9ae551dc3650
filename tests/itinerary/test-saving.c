/* Saving: the file is replaced with care, and paths go on naming the same files. */
#include "itinerary/edits.h"
#include "support/documents.h"
#include "support/files.h"

#include <glib/gstdio.h>
#include <unistd.h>

static void
save (ItnItinerary *itinerary, const char *name)
{
  g_autofree char *path = itn_test_path (name);
  g_autoptr (GError) error = NULL;

  itn_itinerary_save (itinerary, path, &error);
  g_assert_no_error (error);
  g_assert_cmpstr (itn_itinerary_get_path (itinerary), ==, path);
  g_assert_false (itn_itinerary_is_modified (itinerary));
}

static const char *
get_text (ItnItinerary *itinerary, const char *label, const char *property)
{
  return itn_node_get_text (itn_itinerary_find_node (itinerary, label), property);
}

/* The first property of each module, as a run would see it. */
static char *
list_settings (ItnItinerary *itinerary)
{
  g_autoptr (ItnAnalysis) analysis = itn_analysis_new (itinerary, NULL, NULL, NULL);
  g_autofree char *problems = itn_test_list_problems (analysis->problems);
  GString *lines = g_string_new (NULL);

  g_assert_cmpstr (problems, ==, "");
  for (guint i = 0; i < analysis->vertices->len; i++)
    {
      const ItnVertex *vertex = analysis->vertices->pdata[i];
      const char *text = itn_settings_get_text (vertex->settings, 0);
      g_autofree char *tidy = *text == '/' ? g_canonicalize_filename (text, NULL) : g_strdup (text);

      g_string_append_printf (lines, "%s=%s\n", vertex->path, tidy);
    }
  return g_string_free (lines, FALSE);
}

static void
test_mode_and_link (void)
{
  g_autofree char *real = itn_test_write ("project/real.itn", "<itinerary/>");
  g_autofree char *link = itn_test_path ("link.itn");
  g_autofree char *project = itn_test_path ("project");
  g_autoptr (ItnItinerary) itinerary = NULL;
  g_autofree char *saved = NULL;
  GStatBuf before, after;

  g_assert_no_errno (g_chmod (real, 0660));
  g_assert_no_errno (symlink ("project/real.itn", link));
  g_assert_no_errno (g_stat (real, &before));
  itinerary = itn_itinerary_load (link, NULL);
  g_assert_cmpstr (itn_itinerary_get_folder (itinerary), ==, project);
  itn_edit_set_name (itinerary, "New");
  save (itinerary, "link.itn");

  saved = itn_test_read (real);
  itn_assert_contains (saved, "name=\"New\"");
  g_assert_true (g_file_test (link, G_FILE_TEST_IS_SYMLINK));
  g_assert_no_errno (g_stat (real, &after));
  g_assert_cmpuint (after.st_mode & 0777, ==, 0660);
  g_assert_cmpuint (after.st_ino, !=, before.st_ino);
}

static void
test_failure_changes_nothing (void)
{
  g_autoptr (ItnItinerary) itinerary = itn_test_document ("A rows path=a.csv;");
  g_autofree char *file = itn_test_write ("file", "");
  g_autofree char *impossible = g_build_filename (file, "b.itn", NULL);
  g_autoptr (GError) error = NULL;

  itn_edit_set_name (itinerary, "New");
  g_assert_false (itn_itinerary_save (itinerary, impossible, &error));
  itn_assert_contains (error->message, "b.itn");
  g_assert_true (itn_itinerary_is_modified (itinerary));
  g_assert_true (g_str_has_suffix (itn_itinerary_get_path (itinerary), "/main.itn"));
  g_assert_cmpstr (get_text (itinerary, "A", "path"), ==, "a.csv");
}

static void
test_save_elsewhere (void)
{
  g_autoptr (ItnItinerary) itinerary = NULL;
  g_autoptr (ItnItinerary) back = NULL;
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;

  itn_test_write_sketch (
      "inner.itn",
      "parameter file=x.csv; parameter note=x; R rows path=${file}; W words text=${note};");
  itinerary =
      itn_test_document ("parameter input=data/in.csv; parameter folder=out/; parameter name=run; "
                         "parameter deep=d.csv;"
                         "Plain rows path=data/a.csv; Up rows path=../b.csv; Standard rows path=-; "
                         "Home rows path=~/c.csv; Empty rows;"
                         "Input rows path=${input}; Folder rows path=${folder}e.csv; Middle rows "
                         "path=data/${name}.csv;"
                         "Named rows path=${name}.csv; Title words text=${name};"
                         "Linked nested path=inner.itn 'parameters=file: data/f.csv, note: data/g';"
                         "Embedded nested { R rows path=data/h.csv; P rows path=${deep}; }");
  before = list_settings (itinerary);
  save (itinerary, "sub/folder/b.itn");
  back = itn_itinerary_load (itn_itinerary_get_path (itinerary), NULL);
  after = list_settings (back);

  g_assert_cmpstr (after, ==, before);
  g_assert_cmpstr (get_text (back, "Plain", "path"), ==, "../../data/a.csv");
  g_assert_cmpstr (get_text (back, "Input", "path"), ==, "${input}");
  g_assert_cmpstr (itn_itinerary_get_parameters (back)[1], ==, "../../data/in.csv");
  save (itinerary, "main.itn");
  g_assert_cmpstr (get_text (itinerary, "Plain", "path"), ==, "data/a.csv");
}

static void
test_undo_after_moving (void)
{
  g_autoptr (ItnItinerary) itinerary = itn_test_document ("A rows path=a.csv; B rows path=b.csv;");

  itn_edit_set_text (itinerary, itn_itinerary_find_node (itinerary, "A"), "path", "new.csv");
  itn_edit_remove_node (itinerary, itn_itinerary_find_node (itinerary, "B"));
  save (itinerary, "sub/b.itn");
  while (itn_edit_undo (itinerary))
    g_assert_true (itn_itinerary_is_modified (itinerary));
  g_assert_cmpstr (get_text (itinerary, "A", "path"), ==, "../a.csv");
  g_assert_cmpstr (get_text (itinerary, "B", "path"), ==, "../b.csv");
}

/* A file chooser gives absolute paths, which would not follow a renamed folder. */
static void
test_chosen_paths_become_relative (void)
{
  g_autoptr (ItnItinerary) itinerary = itn_itinerary_new ();
  const char *names[] = { "project/data/a.csv", "project-2/b.csv", "project/-" };
  g_autofree char *outside = itn_test_path (names[1]);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = itn_test_path (names[i]);

      itn_edit_set_text (
          itinerary, itn_edit_add_node (itinerary, itn_registry_find_module ("rows"), "R", 0, 0),
          "path", path);
    }
  save (itinerary, "project/a.itn");
  g_assert_cmpstr (get_text (itinerary, "R", "path"), ==, "data/a.csv");
  g_assert_cmpstr (get_text (itinerary, "R 2", "path"), ==, outside);
  g_assert_cmpstr (get_text (itinerary, "R 3", "path"), ==, "./-");
}

static void
test_unreadable_is_not_saved (void)
{
  g_autoptr (ItnItinerary) itinerary = itn_itinerary_new ();
  g_autofree char *path = itn_test_path ("deep.itn");
  g_autoptr (GError) error = NULL;
  ItnItinerary *outer = itinerary;

  for (int i = 0; i <= ITN_MAX_NESTING; i++)
    {
      g_autoptr (ItnItinerary) inner = itn_itinerary_new ();

      itn_edit_embed (
          outer, itn_edit_add_node (outer, itn_registry_find_module ("nested"), NULL, 0, 0), inner);
      outer = inner;
    }
  g_assert_false (itn_itinerary_save (itinerary, path, &error));
  itn_assert_contains (error->message, "at most 32 deep");
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  itn_test_add_wiring_types ();
  g_test_add_func ("/saving/mode-and-link", test_mode_and_link);
  g_test_add_func ("/saving/failure-changes-nothing", test_failure_changes_nothing);
  g_test_add_func ("/saving/elsewhere", test_save_elsewhere);
  g_test_add_func ("/saving/undo-after-moving", test_undo_after_moving);
  g_test_add_func ("/saving/chosen-paths-become-relative", test_chosen_paths_become_relative);
  g_test_add_func ("/saving/unreadable-is-not-saved", test_unreadable_is_not_saved);
  return g_test_run ();
}
