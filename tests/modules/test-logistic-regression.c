#include <itinera/mining/model.h>

#include "support/files.h"
#include "support/harness.h"

#define ROWS "id:integer,x:real,y:text / 1,-1,no / 2,1,yes / 3,50, / 4,-1,no / 5,1,yes"

static ItnHarness *
make_learner (const char *table)
{
  ItnHarness *harness = itn_harness_new ("logistic-regression");

  itn_harness_set (harness, "target", "y");
  itn_harness_push_table (harness, "table", table);
  return harness;
}

static void
test_description (void)
{
  g_autoptr (ItnHarness) harness = make_learner (ROWS);
  g_autofree char *description = NULL;

  g_assert_true (itn_harness_run (harness, NULL));
  itn_assert_contains (itn_harness_get_notices (harness), "Left out 1 row where \"y\" is missing.");
  itn_assert_contains (itn_harness_get_notices (harness), "Left out as ids or names: \"id\".");
  description = itn_value_describe (itn_harness_pull (harness, "model"));
  itn_assert_contains (description, "\"y\": 2 classes, learned from 4 rows");
  itn_assert_contains (description, "y = yes\n");
  /* The root of w = 4 / (1 + exp w). */
  itn_assert_contains (description, "1.0426  x\n");
}

static void
test_not_converged (void)
{
  g_autoptr (ItnHarness) harness = make_learner (ROWS);

  itn_harness_set (harness, "max_iterations", "1");
  g_assert_true (itn_harness_run (harness, NULL));
  itn_assert_contains (itn_harness_get_notices (harness), "did not converge");
}

static void
assert_fails (const char *table, const char *features, const char *reason)
{
  g_autoptr (ItnHarness) harness = make_learner (table);
  g_autoptr (GError) error = NULL;

  itn_harness_set (harness, "features", features);
  g_assert_false (itn_harness_run (harness, &error));
  itn_assert_contains (error->message, reason);
}

static void
test_errors (void)
{
  g_autoptr (GString) many = g_string_new ("x:real,y:integer");

  for (int i = 0; i <= ITN_MAX_CLASSES; i++)
    g_string_append_printf (many, " / 1,%d", i);
  assert_fails (many->str, "", "more than 1000 different values");
  assert_fails (ROWS, "x, y", "cannot be a feature too");
  assert_fails ("x:real,y:text", "", "no row with a value of \"y\"");
  assert_fails ("x:real,y:text / 1,a / 2,a", "", "is \"a\" in every row");
  assert_fails ("y:text / a / b", "", "no column with values");
  assert_fails ("x:real,y:real / 1,0.5 / 2,1.5", "", "real");
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  g_test_add_func ("/logistic-regression/description", test_description);
  g_test_add_func ("/logistic-regression/not-converged", test_not_converged);
  g_test_add_func ("/logistic-regression/errors", test_errors);
  return g_test_run ();
}
