/* Archives come back whole, or are refused with the reason. */
#include "base/archive.h"
#include "support/files.h"

#include <sys/stat.h>

static char *
write_sample (void)
{
  char *path = itn_test_path ("sample");

  g_assert_true (
      itn_archive_write (path, "sample", 3, g_variant_new ("(sx)", "pear", G_MININT64), NULL));
  return path;
}

static void
assert_refused (
    const char *path, const char *kind, guint newest, const char *format, const char *why)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (itn_archive_read (path, kind, newest, format, &error));
  itn_assert_contains (error->message, path);
  itn_assert_contains (error->message, why);
}

static void
test_round_trip (void)
{
  g_autofree char *path = write_sample ();
  g_autoptr (GVariant) state = itn_archive_read (path, "sample", 4, "(sx)", NULL);
  g_autofree char *text = g_variant_print (state, FALSE);

  g_assert_cmpstr (text, ==, "('pear', -9223372036854775808)");
  g_assert_true (itn_archive_is (path, "sample"));
  g_assert_false (itn_archive_is (path, "samp"));
}

static void
test_wrong_file (void)
{
  g_autofree char *path = write_sample ();
  g_autofree char *text = itn_test_write ("text", "a,b\n");
  g_autofree char *absent = itn_test_path ("absent");
  g_autofree char *under_file = g_build_filename (text, "x", NULL);
  g_autofree char *fifo = itn_test_path ("fifo");
  g_autoptr (GError) error = NULL;

  assert_refused (path, "table", 3, "(sx)", "not an Itinera table file");
  assert_refused (path, "sample", 2, "(sx)", "newer Itinera");
  assert_refused (path, "sample", 3, "(ss)", "does not hold");
  assert_refused (text, "sample", 3, "(sx)", "not an Itinera sample file");
  assert_refused (absent, "sample", 3, "(sx)", "Cannot read");

  /* Opening this would wait for a writer. */
  g_assert_no_errno (mkfifo (fifo, 0600));
  g_assert_false (itn_archive_is (fifo, "sample"));

  g_assert_false (itn_archive_write (under_file, "sample", 1, g_variant_new_byte (1), &error));
  itn_assert_contains (error->message, "Cannot write");
}

static void
test_every_cut_and_flip (void)
{
  g_autofree char *path = write_sample ();
  g_autofree char *bytes = NULL;
  gsize size = 0;

  g_assert_true (g_file_get_contents (path, &bytes, &size, NULL));
  for (gsize at = 0; at < size; at++)
    {
      g_assert_true (
          g_file_set_contents_full (path, bytes, at, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
      assert_refused (path, "sample", 3, "(sx)", at < 14 ? "not an Itinera" : "cut short");

      bytes[at] ^= 1;
      g_assert_true (
          g_file_set_contents_full (path, bytes, size, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
      assert_refused (path, "sample", 3, "(sx)", at < 40 ? "" : "damaged");
      bytes[at] ^= 1;
    }
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  g_test_add_func ("/archive/round-trip", test_round_trip);
  g_test_add_func ("/archive/wrong-file", test_wrong_file);
  g_test_add_func ("/archive/every-cut-and-flip", test_every_cut_and_flip);
  return g_test_run ();
}
