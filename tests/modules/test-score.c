#include <math.h>

#include "support/files.h"
#include "support/harness.h"
#include "support/tables.h"

static void
assert_scores (const char *table, const char *summary, double accuracy, const char *confusion)
{
  g_autoptr (ItnHarness) harness = itn_harness_new ("score");
  double found;

  itn_harness_set (harness, "target", "y");
  itn_harness_set_batch_rows (harness, 2);
  itn_harness_push_table (harness, "table", table);
  g_assert_true (itn_harness_run (harness, NULL));
  g_assert_cmpstr (itn_value_get_text (itn_harness_pull (harness, "summary")), ==, summary);
  found = itn_value_get_real (itn_harness_pull (harness, "accuracy"));
  g_assert_true (isnan (accuracy) ? isnan (found) : found == accuracy);
  itn_assert_table (itn_harness_pull_table (harness, "confusion"), confusion);
}

static void
test_by_label (void)
{
  assert_scores (
      "y:category,prediction:category / cedar,ash / ash,ash / elm,birch / cedar,cedar",
      "Accuracy: 50.0% (2 of 4)\nNever predicted, so always missed: elm (1 row)", 0.5,
      "actual:text,predicted ash:integer,predicted birch:integer,predicted cedar:integer,"
      "predicted elm:integer / ash,1,0,0,0 / birch,0,0,0,0 / cedar,1,0,1,0 / elm,0,1,0,0");
  assert_scores ("y:real,prediction:text / 10,10 / 9,9 / 9,10", "Accuracy: 66.7% (2 of 3)", 2. / 3,
                 "actual:text,predicted 9:integer,predicted 10:integer / 9,1,1 / 10,0,1");
}

static void
test_missing (void)
{
  assert_scores ("y:text,prediction:text / a,a / a, / ,a / ,",
                 "Accuracy: 50.0% (1 of 2)\nMissed for having no prediction: 1 row\n"
                 "Left out for having no target: 2 rows",
                 0.5, "actual:text,predicted a:integer,no prediction:integer / a,1,1");
  assert_scores ("y:text,prediction:text", "Accuracy: unknown (no row has a target)", NAN,
                 "actual:text");
}

static void
test_nearly_perfect (void)
{
  g_autoptr (GString) table = g_string_new ("y:integer,prediction:integer / 1,2");

  for (int i = 0; i < 2999; i++)
    g_string_append (table, " / 1,1");
  assert_scores (table->str, "Accuracy: 99.9% (2999 of 3000)", 2999. / 3000,
                 "actual:text,predicted 1:integer,predicted 2:integer / 1,2999,1 / 2,0,0");
}

static void
test_not_classes (void)
{
  g_autoptr (GString) table = g_string_new ("y:real,prediction:real");
  g_autoptr (ItnHarness) harness = itn_harness_new ("score");
  g_autoptr (GError) error = NULL;

  for (int i = 0; i < 1500; i++)
    g_string_append_printf (table, " / %d,%d.5", i, i);
  itn_harness_set (harness, "target", "y");
  itn_harness_push_table (harness, "table", table->str);
  g_assert_false (itn_harness_run (harness, &error));
  itn_assert_contains (error->message, "are not classes");
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  g_test_add_func ("/score/by-label", test_by_label);
  g_test_add_func ("/score/missing", test_missing);
  g_test_add_func ("/score/nearly-perfect", test_nearly_perfect);
  g_test_add_func ("/score/not-classes", test_not_classes);
  return g_test_run ();
}
