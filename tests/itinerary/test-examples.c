/* Every example in itineraries/ runs, and the saved ones are what their recipe makes. */
#include "itinerary/edits.h"
#include "support/files.h"
#include "support/running.h"

#include <itinera/module/stored.h>

#define EXAMPLES ITN_SOURCE_DIR "/itineraries/"

/* All that it shows, as text. */
static char *
run (ItnItinerary *itinerary, const char *assignment)
{
  g_autofree char *file = itn_test_path ("file");
  g_autofree char *folder = g_path_get_dirname (file);
  g_autoptr (GError) error = NULL;
  g_autoptr (ItnPlan) plan =
      itn_plan_new (itinerary, (const char *[]){ assignment, NULL }, folder, &error);
  g_autoptr (ItnEvent) event = NULL;
  GString *shown = g_string_new (NULL);

  g_assert_no_error (error);
  event = itn_test_run_plan (plan, 2, NULL);
  g_assert_no_error (event->error);
  for (guint i = 0; i < event->messages->len; i++)
    {
      ItnMessage *message = event->messages->pdata[i];
      g_autofree char *text = message->value ? itn_value_describe (message->value) : NULL;

      g_string_append_printf (shown, "%s\n", text != NULL ? text : message->text);
    }
  return g_string_free (shown, FALSE);
}

static void
check_example (const char *name)
{
  /* The training file has 230 rows, 43 of them of 5 kg or more, and the test file 114. */
  static const char *const expected[][3] = {
    { "apply-a-saved-model.itn", "114 rows" },
    { "filter-and-compute.itn", "43 rows" },
    { "learn-and-score.itn" }, /* runs inside reuse-an-itinerary.itn */
    { "loop-over-years.itn", "of 230)" },
    { "reuse-an-itinerary.itn", "of 114)" },
    { "train-and-score.itn", "of 114)", "output=predictions.csv" },
  };
  g_autofree char *path = g_strconcat (EXAMPLES, name, NULL);
  g_autoptr (ItnItinerary) itinerary = itn_itinerary_load (path, NULL);
  g_autofree char *shown = NULL;

  g_assert_true (g_str_has_suffix (itn_itinerary_get_description (itinerary), "."));
  g_assert_cmpuint (itn_itinerary_get_notes (itinerary)->len, >, 0);
  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    if (g_str_equal (expected[i][0], name))
      {
        if (expected[i][1] == NULL)
          return;
        shown = run (itinerary, expected[i][2]);
        itn_assert_contains (shown, expected[i][1]);
        return;
      }
  g_error ("Add what %s must show", name);
}

static void
test_each_runs (void)
{
  g_autoptr (GDir) folder = g_dir_open (EXAMPLES, 0, NULL);
  guint count = 0;

  for (const char *name; (name = g_dir_read_name (folder)) != NULL;)
    if (g_str_has_suffix (name, ".itn"))
      {
        check_example (name);
        count++;
      }
  g_assert_cmpuint (count, >=, 6);
}

static char *
describe_file (const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (ItnValue) value = itn_value_load (path, &error);

  g_assert_no_error (error);
  return itn_value_describe (value);
}

static void
test_saved_files (void)
{
  static const char *const names[] = { "models/penguin-species.itnmodel",
                                       "views/penguin-accuracy.itnview",
                                       "views/penguin-confusion.itnview" };
  g_autoptr (ItnItinerary) recipe =
      itn_itinerary_load (ITN_SOURCE_DIR "/scripts/make-saved-examples.itn", NULL);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    g_free (itn_test_path (names[i]));
  g_free (run (recipe, "folder=."));
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *made_path = itn_test_path (names[i]);
      g_autofree char *shipped_path = g_strconcat (EXAMPLES, names[i], NULL);
      g_autofree char *made = describe_file (made_path);
      g_autofree char *shipped = describe_file (shipped_path);

      g_assert_cmpstr (shipped, ==, made);
    }
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  g_test_add_func ("/examples/each-runs", test_each_runs);
  g_test_add_func ("/examples/saved-files", test_saved_files);
  return g_test_run ();
}
