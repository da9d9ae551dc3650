#include "support/files.h"
#include "support/harness.h"
#include "support/tables.h"

static void
test_table_view (void)
{
  g_autoptr (ItnHarness) harness = itn_harness_new ("table-view");

  itn_harness_set_batch_rows (harness, 1);
  itn_harness_push_table (harness, "table", "n:integer,k:text / 1,a / 2,");
  g_assert_true (itn_harness_run (harness, NULL));
  itn_assert_table (itn_value_get_table (itn_harness_pull_shown (harness)),
                    "n:integer,k:text / 1,a / 2,");
  g_assert_null (itn_harness_pull_shown (harness));
}

static void
test_text_view (void)
{
  g_autoptr (ItnHarness) harness = itn_harness_new ("text-view");

  itn_harness_push (harness, "value", itn_value_new_text ("<b>%s</b>"));
  itn_harness_push (harness, "value", itn_value_new_real (0.1));
  itn_harness_push_table (harness, "value", "n:integer / 1 / 2");
  g_assert_true (itn_harness_run (harness, NULL));
  g_assert_cmpstr (itn_value_get_text (itn_harness_pull_shown (harness)), ==, "<b>%s</b>");
  g_assert_cmpstr (itn_value_get_text (itn_harness_pull_shown (harness)), ==, "0.1");
  g_assert_cmpstr (itn_value_get_text (itn_harness_pull_shown (harness)), ==, "2 rows, 1 column");
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  g_test_add_func ("/views/table", test_table_view);
  g_test_add_func ("/views/text", test_text_view);
  return g_test_run ();
}
