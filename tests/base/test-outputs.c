#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "outputs/writing.h"

static int
get_mode (const char *name)
{
  g_autofree char *path = itn_test_path (name);
  struct stat status;

  g_assert_no_errno (stat (path, &status));
  return (int) (status.st_mode & 0777);
}

static void
test_replace (void)
{
  g_autofree char *path = itn_test_write ("out/a.csv", "old");
  ItnOutputs *dropped = itn_outputs_new ();
  g_autoptr (ItnOutputs) outputs = itn_outputs_new ();

  put (dropped, "out/a.csv", ITN_OUTPUT_REPLACE, "lost");
  itn_outputs_free (dropped);
  assert_listing ("out", "a.csv");

  put (outputs, "out/a.csv", ITN_OUTPUT_REPLACE, "one ");
  put (outputs, "out/../out/./a.csv", ITN_OUTPUT_REPLACE, "two");
  itn_assert_file ("out/a.csv", "old");
  publish (outputs);
  itn_assert_file ("out/a.csv", "one two");
  assert_listing ("out", "a.csv");
}

static void
test_modes_and_links (void)
{
  g_autofree char *kept = itn_test_write ("real/kept", "old");
  g_autofree char *link = itn_test_path ("link");
  g_autofree char *dangling = itn_test_path ("dangling");
  g_autofree char *longest = g_strnfill (255, 'n');
  g_autoptr (ItnOutputs) outputs = itn_outputs_new ();
  mode_t mask = umask (027);

  g_assert_no_errno (chmod (kept, 0604));
  g_assert_no_errno (symlink ("real/kept", link));
  g_assert_no_errno (symlink ("real/new", dangling));
  put (outputs, "link", ITN_OUTPUT_REPLACE, "a");
  put (outputs, "real/kept", ITN_OUTPUT_REPLACE, "b");
  put (outputs, "dangling", ITN_OUTPUT_REPLACE, "c");
  put (outputs, longest, ITN_OUTPUT_REPLACE, "d");
  publish (outputs);
  umask (mask);

  g_assert_true (g_file_test (link, G_FILE_TEST_IS_SYMLINK));
  itn_assert_file ("real/kept", "ab");
  itn_assert_file ("real/new", "c");
  itn_assert_file (longest, "d");
  g_assert_cmpint (get_mode ("real/kept"), ==, 0604);
  g_assert_cmpint (get_mode ("real/new"), ==, 0640);
}

static void
assert_refused (ItnOutputs *outputs, const char *name, ItnOutputMode mode, const char *reason)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (try_output (outputs, name, mode, 2, &error));
  itn_assert_contains (error->message, reason);
}

static void
test_refusals (void)
{
  g_autofree char *locked = itn_test_write ("folder/locked", "old");
  g_autoptr (ItnOutputs) outputs = itn_outputs_new ();

  g_assert_no_errno (chmod (locked, 0444));
  for (ItnOutputMode mode = ITN_OUTPUT_REPLACE; mode <= ITN_OUTPUT_APPEND; mode++)
    {
      assert_refused (outputs, "nowhere/a", mode, "nowhere does not exist");
      assert_refused (outputs, "folder", mode, "it is a folder");
      assert_refused (outputs, "folder/locked", mode, "read-only");
    }
  put (outputs, "replaced", ITN_OUTPUT_REPLACE, "a");
  put (outputs, "appended", ITN_OUTPUT_APPEND, "a");
  assert_refused (outputs, "./replaced", ITN_OUTPUT_REPLACE, "also written by \"First\"");
  assert_refused (outputs, "replaced", ITN_OUTPUT_APPEND, "also written by \"First\"");
  assert_refused (outputs, "appended", ITN_OUTPUT_REPLACE, "also written by \"First\"");
  g_assert_nonnull (try_output (outputs, "appended", ITN_OUTPUT_APPEND, 2, NULL));
}

static void
test_one_bad_target_publishes_nothing (void)
{
  g_autofree char *first = itn_test_write ("first", "old");
  g_autofree char *second = itn_test_path ("second");
  g_autoptr (ItnOutputs) outputs = itn_outputs_new ();

  put (outputs, "first", ITN_OUTPUT_REPLACE, "new");
  put (outputs, "second", ITN_OUTPUT_REPLACE, "new");
  g_assert_no_errno (mkdir (second, 0700));
  g_assert_false (itn_outputs_publish (outputs, NULL));
  itn_assert_file ("first", "old");
}

/* Returns the limit that it had. */
static rlim_t
set_limit (int resource, rlim_t value)
{
  struct rlimit limit;

  g_assert_no_errno (getrlimit (resource, &limit));
  g_assert_no_errno (setrlimit (resource, &(struct rlimit){ value, limit.rlim_max }));
  return limit.rlim_cur;
}

static void
test_no_room (void)
{
  g_autofree char *path = itn_test_write ("log", "old\n");
  g_autoptr (ItnOutputs) outputs = itn_outputs_new ();
  g_autoptr (GError) error = NULL;
  ItnOutput *output = try_output (outputs, "log", ITN_OUTPUT_APPEND, 1, NULL);
  gboolean written;
  rlim_t limit;

  put (outputs, "log", ITN_OUTPUT_APPEND, "one\n");
  signal (SIGXFSZ, SIG_IGN);
  limit = set_limit (RLIMIT_FSIZE, 10);
  written = itn_output_write (output, "two\n", 4, &error);
  set_limit (RLIMIT_FSIZE, limit);

  g_assert_false (written);
  itn_assert_contains (error->message, "log: ");
  itn_assert_file ("log", "old\none\n");
  g_assert_cmpint (itn_output_get_length (output), ==, 8);
}

static void
test_many_files (void)
{
  g_autofree char *unused = itn_test_path ("many/0");
  g_autoptr (ItnOutputs) outputs = itn_outputs_new ();
  rlim_t limit = set_limit (RLIMIT_NOFILE, 64);

  for (int round = 0; round < 2; round++)
    for (int i = 0; i < 10000; i++)
      {
        g_autofree char *name = g_strdup_printf ("many/%d", i);

        put (outputs, name, i % 2 ? ITN_OUTPUT_APPEND : ITN_OUTPUT_REPLACE, name);
      }
  publish (outputs);
  set_limit (RLIMIT_NOFILE, limit);
  itn_assert_file ("many/0", "many/0many/0");
  itn_assert_file ("many/9999", "many/9999many/9999");
}

static void
test_descriptor_is_not_replaced (void)
{
  g_autofree char *path = itn_test_write ("log", "old\n");
  g_autoptr (ItnOutputs) outputs = itn_outputs_new ();
  g_autoptr (GError) error = NULL;
  FILE *file = fopen (path, "a");
  g_autofree char *name = g_strdup_printf ("/dev/fd/%d", fileno (file));

  put (outputs, name, ITN_OUTPUT_REPLACE, "new\n");
  g_assert_null (itn_outputs_save (outputs, path, &error));
  itn_assert_contains (error->message, "\"First\" writes to");
  publish (outputs);
  fclose (file);
  itn_assert_file ("log", "old\nnew\n");
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  g_test_add_func ("/outputs/replace", test_replace);
  g_test_add_func ("/outputs/modes-and-links", test_modes_and_links);
  g_test_add_func ("/outputs/refusals", test_refusals);
  g_test_add_func ("/outputs/one-bad-target", test_one_bad_target_publishes_nothing);
  g_test_add_func ("/outputs/no-room", test_no_room);
  g_test_add_func ("/outputs/many-files", test_many_files);
  g_test_add_func ("/outputs/descriptor", test_descriptor_is_not_replaced);
  add_checkpoint_tests ();
  return g_test_run ();
}
