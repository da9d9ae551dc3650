#include <itinera/mining/encoder.h>
#include <math.h>

#include "support/files.h"
#include "support/tables.h"

/* Fits every column of `training`, and applies that to `rows`. */
static ItnMatrix *
encode (const char *training, const char *rows, GError **error)
{
  g_autoptr (ItnTable) known = itn_test_table (training);
  g_autoptr (ItnTable) others = itn_test_table (rows);
  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (ItnEncoder) encoder = itn_encoder_fit (known, NULL, NULL, notices, NULL, error);

  return encoder != NULL ? itn_encoder_apply (encoder, others, NULL, error) : NULL;
}

static void
assert_number (const char *training, const char *row, double expected)
{
  g_autoptr (ItnMatrix) matrix = encode (training, row, NULL);

  g_assert_cmpfloat_with_epsilon (matrix->numbers[0], expected, 1e-12);
}

static void
assert_slot (const char *training, const char *row, int expected)
{
  g_autoptr (ItnMatrix) matrix = encode (training, row, NULL);

  g_assert_cmpint (matrix->slots[0], ==, expected);
}

static void
assert_refused (const char *training, const char *row, const char *reason)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (encode (training, row, &error));
  itn_assert_contains (error->message, reason);
}

static void
test_numbers (void)
{
  const char *training = "x:integer / 2 /  / 4";

  assert_number (training, "x:real / 3.5", 0.5 / sqrt (2. / 3));
  assert_number (training, "x:integer /  / 300", 0);
  assert_number (training, "x:real / inf", 0);
  assert_number (training, "x:text /  / ", 0);
  assert_number ("x:real / 7 / 7", "x:integer / 9", 2);
  assert_number ("x:integer / 1000000000000001 / 1000000000000003", "x:real / 1000000000000004", 2);
  assert_number ("x:date / 2024-01-01 / 2024-01-03", "x:timestamp / 2024-01-03 12:00:00", 1.5);

  assert_refused (training, "x:text / tall", "\"x\" is text here, but was integer in training");
  assert_refused (training, "x:date / 2024-01-01", "\"x\" is date here");
  assert_refused (training, "y:integer / 1", "lacks a column that the model learned from");
  assert_refused ("x:real / 1e300 / -1e300", "x:real / 1", "too large");
}

static void
test_levels (void)
{
  const char *training = "x:text / b / 7 / b /  / c";

  assert_slot (training, "x:category / c", 2);
  assert_slot (training, "x:integer / 7", 0);
  assert_slot (training, "x:text /  / c", 1);
  assert_slot (training, "x:text / unseen", -1);
  assert_slot ("x:boolean / true / false", "x:integer / 1", 1);
  assert_refused ("x:boolean / true / false", "x:text / perhaps", "was boolean in training");
}

static void
test_ids (void)
{
  g_autoptr (GString) text = g_string_new (
      "row:integer,OrderID:integer,name:text,shop_id:text,paid:integer,year:integer,none:text");
  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (ItnTable) table = NULL;
  g_autoptr (ItnEncoder) found = NULL;
  g_autoptr (ItnEncoder) chosen = NULL;

  for (int i = 1; i <= 30; i++)
    g_string_append_printf (text, " / %d,%d,n%d,s%d,%d,%d,", i, i * 7 % 31, i % 25, i % 3, i * i,
                            1990 + i);
  table = itn_test_table (text->str);
  found = itn_encoder_fit (table, NULL, NULL, notices, NULL, NULL);
  chosen = itn_encoder_fit (table, (const char *[]){ "name", "row", "none", NULL }, NULL, notices,
                            NULL, NULL);

  g_assert_cmpuint (notices->len, ==, 2);
  itn_assert_contains (notices->pdata[0], ": \"row\", \"OrderID\", \"name\".");
  itn_assert_contains (notices->pdata[1], "no values: \"none\".");
  g_assert_cmpuint (itn_encoder_get_n_slots (found), ==, 3 + 2);
  g_assert_cmpuint (itn_encoder_get_n_slots (chosen), ==, 25 + 1);
  assert_refused ("id:integer / 5 / 9", "id:integer / 1", "look like ids: \"id\"");
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  g_test_add_func ("/encoder/numbers", test_numbers);
  g_test_add_func ("/encoder/levels", test_levels);
  g_test_add_func ("/encoder/ids", test_ids);
  return g_test_run ();
}
