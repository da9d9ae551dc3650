#include "support/files.h"
#include "support/harness.h"

static void
assert_numbers (const char *from, const char *to, const char *step, const char *expected)
{
  g_autoptr (ItnHarness) harness = itn_harness_new ("for-each-number");
  g_autoptr (GString) numbers = g_string_new (NULL);

  itn_harness_set (harness, "from", from);
  itn_harness_set (harness, "to", to);
  itn_harness_set (harness, "step", step);
  g_assert_true (itn_harness_run (harness, NULL));
  for (ItnValue *value; (value = itn_harness_pull (harness, "number")) != NULL;)
    {
      g_autofree char *digits = itn_value_describe (value);

      g_string_append_printf (numbers, "%s;", digits);
    }
  g_assert_cmpstr (numbers->str, ==, expected);
}

static void
test_ranges (void)
{
  assert_numbers ("-2", "5", "3", "-2;1;4;");
  assert_numbers ("7", "7", "1", "7;");
  assert_numbers ("1", "0", "1", "");
  assert_numbers ("9223372036854775805", "9223372036854775807", "2",
                  "9223372036854775805;9223372036854775807;");
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  g_test_add_func ("/for-each-number/ranges", test_ranges);
  return g_test_run ();
}
