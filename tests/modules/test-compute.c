/* Compute Column. */
#include "support/files.h"
#include "support/harness.h"
#include "support/tables.h"

#define ORDERS "quantity:integer,unit price:real / 2,1.5 / ,4 / 3,0"

static ItnHarness *
compute_orders (const char *name, const char *formula)
{
  ItnHarness *harness = itn_harness_new ("compute");

  itn_harness_set (harness, "name", name);
  itn_harness_set (harness, "formula", formula);
  itn_harness_set_batch_rows (harness, 2);
  itn_harness_push_table (harness, "table", ORDERS);
  return harness;
}

static void
test_adds (void)
{
  g_autoptr (ItnHarness) harness = compute_orders ("total", "quantity * \"unit price\"");

  g_assert_true (itn_harness_run (harness, NULL));
  itn_assert_table (itn_harness_pull_table (harness, "table"),
                    "quantity:integer,unit price:real,total:real / 2,1.5,3 / ,4, / 3,0,0");
}

static void
test_replaces_in_place (void)
{
  g_autoptr (ItnHarness) harness = compute_orders ("quantity", "if(quantity > 2, 'many', 'few')");

  g_assert_true (itn_harness_run (harness, NULL));
  itn_assert_table (itn_harness_pull_table (harness, "table"),
                    "quantity:text,unit price:real / few,1.5 / few,4 / many,0");
}

static void
test_binds_to_each_table (void)
{
  g_autoptr (ItnHarness) harness = compute_orders ("next", "quantity + 1");

  itn_harness_push_table (harness, "table", "tag:text,quantity:real / a,0.5");
  g_assert_true (itn_harness_run (harness, NULL));
  itn_assert_table (itn_harness_pull_table (harness, "table"),
                    "quantity:integer,unit price:real,next:integer / 2,1.5,3 / ,4, / 3,0,4");
  itn_assert_table (itn_harness_pull_table (harness, "table"),
                    "tag:text,quantity:real,next:real / a,0.5,1.5");
}

static void
test_overflow (void)
{
  g_autoptr (ItnHarness) harness = compute_orders ("x", "quantity + 9223372036854775805");
  g_autoptr (GError) error = NULL;

  g_assert_false (itn_harness_run (harness, &error));
  itn_assert_contains (error->message, "3 + 9223372036854775805 is too large");
}

static void
test_outline (void)
{
  const ItnModuleType *type = itn_registry_find_module ("compute");
  g_autoptr (ItnBatch) batch = itn_test_batch (ORDERS);
  ItnPortColumns input = { itn_batch_get_schema (batch), TRUE };
  ItnPortColumns output = { 0 };
  g_autoptr (ItnExpression) parsed = itn_expression_parse ("quantity / 2", NULL);
  g_autoptr (ItnExpression) bound = itn_expression_bind (parsed, input.schema, NULL);
  g_autofree char *settings = g_malloc0 (type->settings_size);

  G_STRUCT_MEMBER (const char *, settings, type->properties[0].offset) = "half";
  G_STRUCT_MEMBER (ItnExpression *, settings, type->properties[1].offset) = bound;
  g_assert_true (type->outline (settings, &(ItnOutline){ &input, &output, type }, NULL));
  g_assert_cmpint (itn_schema_find (output.schema, "half"), ==, 2);
  g_assert_cmpint (itn_schema_get_type (output.schema, 2), ==, ITN_REAL);
  g_assert_true (output.partial);
  itn_schema_unref (output.schema);
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  g_test_add_func ("/compute/adds", test_adds);
  g_test_add_func ("/compute/replaces-in-place", test_replaces_in_place);
  g_test_add_func ("/compute/binds-to-each-table", test_binds_to_each_table);
  g_test_add_func ("/compute/overflow", test_overflow);
  g_test_add_func ("/compute/outline", test_outline);
  return g_test_run ();
}
