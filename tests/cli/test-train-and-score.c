/* The example that ships, run as the README says. */
#include "support/command.h"
#include "support/files.h"

/* A copy in the scratch folder, since it writes beside itself. */
static void
copy_example (void)
{
  const char *names[] = { "train-and-score.itn", "data/penguins-train.csv",
                          "data/penguins-test.csv" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *source = g_build_filename (ITN_SOURCE_DIR, "itineraries", names[i], NULL);
      g_autofree char *contents = itn_test_read (source);

      g_free (itn_test_write (names[i], contents));
    }
}

/* Counts the right predictions in the file, and checks that the same count was printed. */
static void
assert_accuracy (const char *printed,
                 const char *name,
                 guint target,
                 guint prediction,
                 guint n_rows,
                 guint least)
{
  g_autofree char *path = itn_test_path (name);
  g_autofree char *contents = itn_test_read (path);
  g_auto (GStrv) lines = g_strsplit (g_strchomp (contents), "\n", -1);
  g_autofree char *summary = NULL;
  guint right = 0;

  g_assert_cmpuint (g_strv_length (lines), ==, n_rows + 1);
  for (guint i = 0; i <= n_rows; i++)
    {
      g_auto (GStrv) fields = g_strsplit (lines[i], ",", -1);

      if (i == 0)
        g_assert_cmpstr (fields[prediction], ==, "prediction");
      right += g_str_equal (fields[target], fields[prediction]);
    }
  g_assert_cmpuint (right, >=, least);
  summary = g_strdup_printf ("Accuracy: %.1f%% (%u of %u)", 100. * right / n_rows, right, n_rows);
  itn_assert_contains (printed, summary);
}

static void
test_penguins (void)
{
  g_auto (ItnOutcome) outcome = { 0 };

  copy_example ();
  outcome = itn_command_expect ("run train-and-score.itn", 0);
  g_assert_cmpstr (outcome.err, ==, "");
  assert_accuracy (outcome.out, "predictions.csv", 0, 8, 114, 110);
}

static void
test_pendigits (void)
{
  g_autofree char *folder = itn_test_data ("pendigits");
  g_autofree char *quoted = folder != NULL ? g_shell_quote (folder) : NULL;
  g_autofree char *path = itn_test_path ("1.csv");
  g_autofree char *first = NULL;

  if (folder == NULL)
    return;
  copy_example ();
  for (int threads = 1; threads <= 4; threads += 3)
    {
      g_autofree char *arguments = g_strdup_printf (
          "run train-and-score.itn --set train=%s/train.csv --set test=%s/test.csv "
          "--set target=digit --set output=%d.csv --threads %d",
          quoted, quoted, threads, threads);
      g_auto (ItnOutcome) outcome = itn_command_expect (arguments, 0);

      g_assert_cmpstr (outcome.err, ==, "");
      assert_accuracy (outcome.out, "1.csv", 16, 17, 3498, 3190);
    }
  first = itn_test_read (path);
  itn_assert_file ("4.csv", first);
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  g_test_add_func ("/train-and-score/penguins", test_penguins);
  g_test_add_func ("/train-and-score/pendigits", test_pendigits);
  return g_test_run ();
}
