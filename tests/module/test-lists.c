#include "support/files.h"
#include <itinera/itinera.h>

static void
assert_parsed (GStrv (*parse) (const char *, GError **), const char *text, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) items = parse (text, &error);
  g_autofree char *joined = NULL;

  g_assert_no_error (error);
  joined = g_strjoinv ("|", items);
  g_assert_cmpstr (joined, ==, expected);
}

static void
test_as_typed (void)
{
  assert_parsed (itn_list_parse, "", "");
  assert_parsed (itn_list_parse, " a ,unit price,\r\n  c,\n", "a|unit price|c");
  assert_parsed (itn_list_parse, "\"a,b\", \" c \", \"\", \"5\"\" nail\"", "a,b| c ||5\" nail");
  assert_parsed (itn_pairs_parse, "qty: integer, at=12:30\n\"a:b\":", "qty|integer|at|12:30|a:b|");
}

static void
test_faults (void)
{
  g_autoptr (GError) unclosed = NULL;
  g_autoptr (GError) lone = NULL;

  g_assert_null (itn_list_parse ("a, \"b", &unclosed));
  itn_assert_contains (unclosed->message, "not closed");
  g_assert_null (itn_pairs_parse ("a: 1, b", &lone));
  itn_assert_contains (lone->message, "\"b\" has no value");
}

static void
test_round_trip (void)
{
  const char *const items[] = { "", " a", "b,c", "d:e", "f=g", "\"", "h\ni", "é ", NULL };
  g_autofree char *list = itn_list_format (items);
  g_autofree char *pairs = itn_pairs_format (items);
  g_auto (GStrv) from_list = itn_list_parse (list, NULL);
  g_auto (GStrv) from_pairs = itn_pairs_parse (pairs, NULL);

  g_assert_cmpstrv (from_list, items);
  g_assert_cmpstrv (from_pairs, items);
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  g_test_add_func ("/lists/as-typed", test_as_typed);
  g_test_add_func ("/lists/faults", test_faults);
  g_test_add_func ("/lists/round-trip", test_round_trip);
  return g_test_run ();
}
