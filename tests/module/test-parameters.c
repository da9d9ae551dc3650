#include "module/parameters.h"
#include "support/files.h"

static ItnParameters *
new_parameters (void)
{
  g_autoptr (ItnParameters) outer = itn_parameters_new (NULL);
  ItnParameters *self = itn_parameters_new (outer);

  itn_parameters_set (outer, "test", "n > 3", "/file", ITN_PARAMETER_TYPED);
  itn_parameters_set (outer, "name", "hidden", "/file", ITN_PARAMETER_TYPED);
  itn_parameters_set (self, "name", "O'Neil", "/file", ITN_PARAMETER_TYPED);
  itn_parameters_set (self, "data", "in", "/shell", ITN_PARAMETER_TYPED);
  itn_parameters_set (self, "cell", "x' or \"y\", z", NULL, ITN_PARAMETER_DATA);
  itn_parameters_set (self, "up", "../secret", NULL, ITN_PARAMETER_DATA);
  itn_parameters_set (self, "dash", "-", NULL, ITN_PARAMETER_DATA);
  itn_parameters_set (self, "blank", "", NULL, ITN_PARAMETER_DATA);
  itn_parameters_set (self, "found", "/logs/a.csv", NULL, ITN_PARAMETER_PATH);
  itn_parameters_set (self, "later", NULL, NULL, ITN_PARAMETER_PENDING);
  return self;
}

/* `expected` is the result, or after a "!" part of the error. */
static void
assert_expands (ItnParameters *self, ItnPropertyKind kind, const char *text, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *result = itn_parameters_expand (self, text, kind, "/file", &error);

  if (*expected == '!')
    itn_assert_contains (error != NULL ? error->message : result, expected + 1);
  else
    g_assert_cmpstr (result, ==, expected);
}

static void
test_text (void)
{
  g_autoptr (ItnParameters) self = new_parameters ();

  assert_expands (self, ITN_PROPERTY_TEXT, "$5 for ${name}", "$5 for O'Neil");
  assert_expands (self, ITN_PROPERTY_TEXT, "$${name}", "${name}");
  assert_expands (self, ITN_PROPERTY_TEXT, "${nobody}", "!\"nobody\" has no value");
  assert_expands (self, ITN_PROPERTY_TEXT, "${name", "!no closing");
  g_assert_true (itn_parameters_are_pending (self, "${name} ${later}"));
  g_assert_false (itn_parameters_are_pending (self, "${name} $${later} ${"));
}

static void
test_data_stays_text (void)
{
  g_autoptr (ItnParameters) self = new_parameters ();

  assert_expands (self, ITN_PROPERTY_EXPRESSION, "${test} and who = '${name}'",
                  "n > 3 and who = 'O''Neil'");
  assert_expands (self, ITN_PROPERTY_EXPRESSION, "a = ${cell}", "a = 'x'' or \"y\", z'");
  assert_expands (self, ITN_PROPERTY_EXPRESSION, "\"${cell}\"", "\"x' or \"\"y\"\", z\"");
  assert_expands (self, ITN_PROPERTY_COLUMNS, "a, ${cell}", "a, \"x' or \"\"y\"\", z\"");
}

static void
test_paths (void)
{
  g_autoptr (ItnParameters) self = new_parameters ();

  assert_expands (self, ITN_PROPERTY_PATH, "./a.csv", "/file/a.csv");
  assert_expands (self, ITN_PROPERTY_PATH, "${data}/a.csv", "/shell/in/a.csv");
  assert_expands (self, ITN_PROPERTY_PATH, "x/${data}.csv", "/file/x/in.csv");
  assert_expands (self, ITN_PROPERTY_PATH, "${found}", "/logs/a.csv");
  assert_expands (self, ITN_PROPERTY_PATH, "-", "-");
  assert_expands (self, ITN_PROPERTY_PATH, "${dash}", "/file/-");
  assert_expands (self, ITN_PROPERTY_PATH, "${blank}/a.csv", "/file/a.csv");
  assert_expands (self, ITN_PROPERTY_PATH, "out/${up}.csv", "!would name a folder");
}

static void
test_passing (void)
{
  g_autoptr (ItnParameters) outer = new_parameters ();
  g_autoptr (ItnParameters) inner = itn_parameters_new (NULL);

  g_assert_true (itn_parameters_pass (inner, "a", "${data}/x", "/file", outer, NULL));
  g_assert_true (itn_parameters_pass (inner, "b", "${up}", "/file", outer, NULL));
  g_assert_true (itn_parameters_pass (inner, "c", "out/${dash}", "/file", outer, NULL));
  g_assert_true (itn_parameters_pass (inner, "d", "${later}!", "/file", outer, NULL));

  assert_expands (inner, ITN_PROPERTY_PATH, "${a}", "/shell/in/x");
  assert_expands (inner, ITN_PROPERTY_PATH, "${b}", "!would name a folder");
  assert_expands (inner, ITN_PROPERTY_PATH, "${c}", "/file/out/-");
  assert_expands (inner, ITN_PROPERTY_EXPRESSION, "${c}", "'out/-'");
  g_assert_true (itn_parameters_are_pending (inner, "${d}"));
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  g_test_add_func ("/parameters/text", test_text);
  g_test_add_func ("/parameters/data-stays-text", test_data_stays_text);
  g_test_add_func ("/parameters/paths", test_paths);
  g_test_add_func ("/parameters/passing", test_passing);
  return g_test_run ();
}
