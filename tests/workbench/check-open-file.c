/* Documents against the disk: recovery, kills while saving, and examples. Dropping an open file
 * without closing it is what a crash does. */
#include "itinerary/edits.h"
#include "support/files.h"
#include "workbench/library.h"
#include "workbench/shell/open-file.h"
#include <glib/gstdio.h>

#define READER                                                                                     \
  "<itinerary format='1'><module label='Rows' type='read-csv' x='0' y='0'>"                        \
  "<property name='path'>rows.csv</property></module></itinerary>"
#define MANY 500

static void
on_late (gpointer late)
{
  *(gboolean *) late = TRUE;
}

static gboolean
is_kept (const char *text)
{
  g_autofree char *root = g_build_filename (g_get_user_state_dir (), "itinera/recovery", NULL);
  g_autoptr (GDir) listing = g_dir_open (root, 0, NULL);
  const char *name = listing != NULL ? g_dir_read_name (listing) : NULL;
  g_autofree char *path = g_build_filename (root, name, "work", NULL);
  g_autofree char *kept = NULL;

  return g_file_get_contents (path, &kept, NULL, NULL) && strstr (kept, text) != NULL;
}

static void
pass_time (void)
{
  gboolean late = FALSE;

  g_timeout_add_once (5, on_late, &late);
  while (!late)
    g_main_context_iteration (NULL, TRUE);
}

/* Takes `file`. */
static void
edit_and_crash (ItnOpenFile *file)
{
  ItnItinerary *itinerary = itn_open_file_get_itinerary (file);

  itn_edit_add_node (itinerary, itn_require_module_type ("copy", NULL), "Latest", 0, 0);
  while (!is_kept ("Latest"))
    pass_time ();
  g_object_unref (file);
}

static ItnOpenFile *
recover (void)
{
  for (;; pass_time ())
    {
      g_autoptr (GPtrArray) places = itn_recovery_claim_abandoned ();
      g_autoptr (GError) error = NULL;
      ItnOpenFile *file;

      /* The thread that wrote it may hold it for a moment more. */
      if (places->len == 0)
        continue;
      g_assert_cmpuint (places->len, ==, 1);
      file = itn_open_file_recover (places->pdata[0], &error);
      g_assert_no_error (error);
      return file;
    }
}

static const char *
get_text (ItnOpenFile *file, const char *label, const char *property)
{
  return itn_node_get_text (itn_itinerary_find_node (itn_open_file_get_itinerary (file), label),
                            property);
}

static void
test_untitled_work_keeps_its_files (void)
{
  g_autofree char *rows = itn_test_write ("it's \xff\nhere/rows.csv", "a\n1\n");
  g_autofree char *folder = g_path_get_dirname (rows);
  g_autofree char *saved = itn_test_path ("saved.itn");
  g_autofree char *before = g_get_current_dir ();
  g_autoptr (ItnItinerary) itinerary = NULL;
  g_autoptr (ItnOpenFile) file = NULL;

  g_assert_no_errno (g_chdir (folder));
  itinerary = itn_itinerary_parse (READER, NULL, NULL);
  edit_and_crash (itn_open_file_new (itinerary));
  g_assert_no_errno (g_chdir (before));

  file = recover ();
  g_assert_true (itn_open_file_is_unsaved (file));
  g_assert_null (itn_open_file_get_source (file));
  g_assert_true (itn_open_file_save (file, saved, NULL));
  g_assert_cmpstr (get_text (file, "Rows", "path"), ==, "it's \xff\nhere/rows.csv");
  g_assert_false (itn_open_file_is_unsaved (file));
  g_assert_false (is_kept (""));
}

static void
test_change_after_the_crash_is_noticed (void)
{
  g_autofree char *path = itn_test_write ("work/a.itn", READER);
  g_autoptr (ItnOpenFile) file = NULL;

  edit_and_crash (itn_open_file_load (path, NULL));
  file = recover ();
  g_assert_cmpstr (itn_open_file_get_source (file), ==, path);
  g_assert_cmpstr (get_text (file, "Rows", "path"), ==, "rows.csv");
  g_assert_cmpint (itn_open_file_get_disk_state (file), ==, ITN_DISK_SAME);
  g_clear_object (&file);

  g_free (itn_test_write ("work/a.itn", "<itinerary format='1'/>"));
  file = recover ();
  g_assert_cmpint (itn_open_file_get_disk_state (file), ==, ITN_DISK_CHANGED);
  g_assert_true (itn_itinerary_is_modified (itn_open_file_get_itinerary (file)));
}

static void
test_damaged_work_is_left_alone (void)
{
  g_autofree char *path =
      g_build_filename (g_get_user_state_dir (), "itinera/recovery/1/work", NULL);
  g_autofree char *work = itn_test_write (path, "(b'/', b''");
  g_autoptr (GPtrArray) places = itn_recovery_claim_abandoned ();
  g_autoptr (GError) error = NULL;

  g_assert_null (itn_open_file_recover (places->pdata[0], &error));
  g_assert_nonnull (error);
  g_clear_pointer (&places, g_ptr_array_unref);
  g_assert_true (g_file_test (work, G_FILE_TEST_EXISTS));
}

static void
test_example_stays_an_example (void)
{
  g_autofree char *path = itn_library_dup_shipped ("itineraries/train-and-score.itn");
  g_autofree char *data = itn_library_dup_shipped ("itineraries/data/penguins-train.csv");
  g_autoptr (ItnOpenFile) file = NULL;
  g_autofree char *first = NULL, *second = NULL, *xml = NULL;
  ItnItinerary *itinerary;

  edit_and_crash (itn_open_file_load (path, NULL));
  file = recover ();
  itinerary = itn_open_file_get_itinerary (file);
  xml = itn_itinerary_to_xml (itinerary);
  g_assert_true (itn_open_file_is_example (file));
  g_assert_null (itn_itinerary_get_path (itinerary));
  g_assert_true (g_str_has_suffix (itn_itinerary_get_folder (itinerary), "/itinera/output"));
  itn_assert_contains (xml, "\"predictions.csv\"");
  itn_assert_contains (xml, data);

  first = itn_open_file_save_copy (file, NULL);
  second = itn_open_file_save_copy (file, NULL);
  g_assert_true (g_str_has_suffix (first, "/itineraries/train-and-score.itn"));
  g_assert_true (g_str_has_suffix (second, "/itineraries/train-and-score 2.itn"));
  g_assert_true (itn_open_file_is_unsaved (file));
}

static int
save_for_ever (const char *path)
{
  g_autoptr (ItnItinerary) itinerary = itn_itinerary_new ();
  g_autoptr (ItnOpenFile) file = itn_open_file_new (itinerary);

  for (int i = 0; i < MANY; i++)
    itn_edit_add_node (itinerary, itn_require_module_type ("copy", NULL), NULL, i, 0);
  while (itn_open_file_save (file, path, NULL))
    g_print ("saved\n");
  return 1;
}

static void
test_kill_while_saving (void)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *path = itn_test_path ("many.itn");

  for (int trial = 0; trial < 8; trial++)
    {
      g_autoptr (GSubprocess) saver =
          g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, program, "save", path, NULL);
      g_autoptr (ItnItinerary) left = NULL;
      g_autoptr (GError) error = NULL;
      char sign;

      g_assert_cmpint (
          g_input_stream_read (g_subprocess_get_stdout_pipe (saver), &sign, 1, NULL, NULL), ==, 1);
      g_usleep (g_test_rand_int_range (0, 20000));
      g_subprocess_force_exit (saver);
      g_subprocess_wait (saver, NULL, NULL);
      left = itn_itinerary_load (path, &error);
      g_assert_no_error (error);
      g_assert_cmpuint (itn_itinerary_get_nodes (left)->len, ==, MANY);
    }
}

int
main (int argc, char **argv)
{
  if (argc == 3 && g_str_equal (argv[1], "save"))
    return save_for_ever (argv[2]);
  itn_test_init (&argc, &argv);
  g_test_add_func ("/open-file/untitled", test_untitled_work_keeps_its_files);
  g_test_add_func ("/open-file/changed-after-crash", test_change_after_the_crash_is_noticed);
  g_test_add_func ("/open-file/damaged", test_damaged_work_is_left_alone);
  g_test_add_func ("/open-file/example", test_example_stays_an_example);
  g_test_add_func ("/open-file/kill-while-saving", test_kill_while_saving);
  return g_test_run ();
}
