#include "support/files.h"
#include "support/harness.h"
#include "support/tables.h"

static ItnHarness *
combine (const char *const *tables, GError **error)
{
  ItnHarness *harness = itn_harness_new ("combine-tables");

  for (guint i = 0; tables[i] != NULL; i++)
    itn_harness_push_table (harness, "table", tables[i]);
  if (tables[0] == NULL)
    itn_harness_push_nothing (harness, "table");
  g_assert_true (itn_harness_run (harness, error) == (error == NULL));
  return harness;
}

#define TABLES(...) ((const char *const[]){ __VA_ARGS__, NULL })

static void
test_by_name (void)
{
  g_autoptr (ItnHarness) harness =
      combine (TABLES ("a:integer,b:text / 1,x", "c:date,a:real / 2024-02-29,2.5"), NULL);

  itn_assert_table (itn_harness_pull_table (harness, "table"),
                    "a:real,b:text,c:date / 1,x, / 2.5,,2024-02-29");
  g_assert_null (itn_harness_pull (harness, "table"));
}

static void
test_columns_without_values_have_no_say (void)
{
  g_autoptr (ItnHarness) harness = combine (
      TABLES ("d:text,n:text", "n:integer,d:text / 4,", "d:date,n:integer / 2024-02-29,3"), NULL);

  itn_assert_table (itn_harness_pull_table (harness, "table"),
                    "d:date,n:integer / ,4 / 2024-02-29,3");
}

static void
test_mixed_types (void)
{
  g_autoptr (ItnHarness) harness = combine (TABLES ("k:integer / 42", "k:text / 0042"), NULL);

  itn_assert_table (itn_harness_pull_table (harness, "table"), "k:text / 42 / 0042");
  itn_assert_contains (itn_harness_get_notices (harness), "\"k\" has different types");
}

static void
test_no_digit_is_lost (void)
{
  g_autoptr (GError) error = NULL;

  itn_harness_free (combine (TABLES ("k:integer / 9007199254740993", "k:real / 0.5"), &error));
  itn_assert_contains (error->message, "9007199254740993");
}

static void
test_no_table (void)
{
  g_autoptr (ItnHarness) harness = combine (TABLES (NULL), NULL);

  g_assert_cmpint (itn_table_get_n_rows (itn_harness_pull_table (harness, "table")), ==, 0);
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  g_test_add_func ("/combine-tables/by-name", test_by_name);
  g_test_add_func ("/combine-tables/no-say", test_columns_without_values_have_no_say);
  g_test_add_func ("/combine-tables/mixed-types", test_mixed_types);
  g_test_add_func ("/combine-tables/no-digit-is-lost", test_no_digit_is_lost);
  g_test_add_func ("/combine-tables/no-table", test_no_table);
  return g_test_run ();
}
