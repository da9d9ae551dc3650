/* Filter Rows. */
#include "support/files.h"
#include "support/harness.h"
#include "support/tables.h"

#define HEADER "id:integer,price:real,region:text"

static ItnHarness *
filter_orders (const char *keep)
{
  ItnHarness *harness = itn_harness_new ("filter");

  itn_harness_set (harness, "keep", keep);
  itn_harness_push_table (harness, "table",
                          HEADER " / 1,30,south / 2,5,north / 3,,north / 4,,south / 5,11,");
  return harness;
}

static void
test_every_row_leaves_once (void)
{
  for (gint64 rows = 1; rows <= 5; rows++)
    {
      g_autoptr (ItnHarness) harness = filter_orders ("price > 10 or region = 'south'");

      itn_harness_set_batch_rows (harness, rows);
      itn_harness_set_threads (harness, 4);
      g_assert_true (itn_harness_run (harness, NULL));
      itn_assert_table (itn_harness_pull_table (harness, "table"),
                        HEADER " / 1,30,south / 4,,south / 5,11,");
      itn_assert_table (itn_harness_pull_table (harness, "rejected"),
                        HEADER " / 2,5,north / 3,,north");
    }
}

static void
test_none_kept (void)
{
  g_autoptr (ItnHarness) harness = filter_orders ("false");

  g_assert_true (itn_harness_run (harness, NULL));
  itn_assert_table (itn_harness_pull_table (harness, "table"), HEADER);
  g_assert_cmpint (itn_table_get_n_rows (itn_harness_pull_table (harness, "rejected")), ==, 5);
}

static void
test_faults (void)
{
  static const char *const cases[][2] = {
    { "price", "not true or false" },
    { "region = \"south\"", "single quotes" },
    { "price >", "position 8" },
    { "id * 9223372036854775807 > 0", "too large" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (ItnHarness) harness = filter_orders (cases[i][0]);
      g_autoptr (GError) error = NULL;

      g_assert_false (itn_harness_run (harness, &error));
      itn_assert_contains (error->message, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  g_test_add_func ("/filter/every-row-leaves-once", test_every_row_leaves_once);
  g_test_add_func ("/filter/none-kept", test_none_kept);
  g_test_add_func ("/filter/faults", test_faults);
  return g_test_run ();
}
