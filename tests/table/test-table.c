/* Schemas, batches, tables and casts. */
#include "support/files.h"
#include "support/tables.h"

static void
test_wide_schema (void)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autofree ItnField *fields = g_new (ItnField, 5000);
  g_autoptr (ItnSchema) schema = NULL;
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < 5000; i++)
    {
      g_ptr_array_add (names, g_strdup_printf ("column %u", i));
      fields[i] = (ItnField){ names->pdata[i], ITN_REAL };
    }
  schema = itn_schema_new (fields, 5000);
  for (guint i = 0; i < 5000; i++)
    g_assert_cmpint (itn_schema_find (schema, names->pdata[i]), ==, i);

  g_assert_cmpint (itn_schema_require (schema, "Column 4321", &error), ==, -1);
  itn_assert_contains (error->message, "Did you mean \"column 4321\"?");
}

static void
assert_with_column (ItnBatch *batch, const char *name, ItnType type, const char *expected)
{
  g_autoptr (ItnBatch) derived =
      itn_batch_with_column (batch, name, itn_column_new_missing (type, 1));
  g_autoptr (ItnTable) table = itn_table_new (&derived, 1);

  itn_assert_table (table, expected);
  g_assert_true (itn_batch_get_column (derived, 1) == itn_batch_get_column (batch, 1));
}

static void
test_with_column (void)
{
  g_autoptr (ItnBatch) batch = itn_test_batch ("a:integer,b:text / 1,x");

  assert_with_column (batch, "c", ITN_REAL, "a:integer,b:text,c:real / 1,x,");
  assert_with_column (batch, "c", ITN_REAL, "a:integer,b:text,c:real / 1,x,");
  assert_with_column (batch, "c", ITN_DATE, "a:integer,b:text,c:date / 1,x,");
  assert_with_column (batch, "d", ITN_REAL, "a:integer,b:text,d:real / 1,x,");
  assert_with_column (batch, "a", ITN_TEXT, "a:text,b:text / ,x");
}

static void
test_batches_of_a_table (void)
{
  g_autoptr (ItnBatch) first = itn_test_batch ("size:category / M / S");
  g_autoptr (ItnBatch) none = itn_batch_new_empty (itn_batch_get_schema (first));
  g_autoptr (ItnBatch) last = itn_test_batch ("size:category / L /  / M");
  g_autoptr (ItnTable) table = itn_table_new ((ItnBatch *[]){ none, first, none, last, none }, 5);
  g_autoptr (ItnColumn) whole = itn_table_dup_column (table, 0);
  g_auto (ItnView) view = itn_column_view (whole);
  g_auto (ItnView) levels = itn_column_view (view.levels);
  g_autoptr (ItnTable) blank = itn_table_new (NULL, 0);

  for (gint64 row = 0; row < 5; row++)
    g_assert_cmpuint (itn_table_find_batch (table, row), ==, row < 2 ? 1 : 3);
  g_assert_cmpint (itn_table_get_batch_start (table, 3), ==, 2);
  g_assert_cmpmem (levels.bytes, levels.offsets[levels.length], "MSL", 3);
  g_assert_cmpmem (view.codes, 20, ((gint32[]){ 0, 1, 2, 0, 0 }), 20);
  g_assert_cmpuint (itn_table_get_n_batches (blank), ==, 1);
  itn_assert_table (blank, "");
}

static void
test_dup_shares_nothing (void)
{
  g_autoptr (ItnTable) table = itn_test_table ("n:integer,size:category / 1,M / ,S");
  g_autoptr (ItnTable) copy = itn_table_dup (table);

  itn_assert_table (copy, "n:integer,size:category / 1,M / ,S");
  for (guint i = 0; i < 2; i++)
    {
      g_auto (ItnView) x =
          itn_column_view (itn_batch_get_column (itn_table_get_batch (table, 0), i));
      g_auto (ItnView) y =
          itn_column_view (itn_batch_get_column (itn_table_get_batch (copy, 0), i));

      g_assert_true (x.values != y.values);
      g_assert_true (i == 0 ? x.validity != y.validity : x.levels != y.levels);
    }
}

static void
test_casts (void)
{
  static const struct
  {
    const char *from, *type, *cell;
    gboolean refused;
  } cases[] = {
    { "integer / 9007199254740992", "real", "9007199254740992" },
    { "integer / 9007199254740993", "real", "9007199254740993", TRUE },
    { "integer / 9223372036854775807", "real", "9223372036854775807", TRUE },
    { "text / 70000000000000000001", "real", "70000000000000000001", TRUE },
    { "text / -100000000000000000000", "real", "-1e+20" },
    { "real / 1e18", "integer", "1000000000000000000" },
    { "real / 2.75", "integer", "2.75", TRUE },
    { "real / 1e19", "integer", "1e+19", TRUE },
    { "real / nan", "integer", "nan", TRUE },
    { "boolean / true", "real", "1" },
    { "integer / 0", "boolean", "false" },
    { "integer / 2", "boolean", "2", TRUE },
    { "date / 1969-12-31", "timestamp", "1969-12-31 00:00:00" },
    { "timestamp / 1969-12-31 00:00", "date", "1969-12-31" },
    { "timestamp / 2024-01-31 08:00", "date", "2024-01-31 08:00:00", TRUE },
    { "date / 2024-01-31", "integer", "2024-01-31", TRUE },
    { "category / 12", "integer", "12" },
    { "category / ''", "text", "''" },
    { "real / 0.25", "category", "0.25" },
    { "text / ", "date", "" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strconcat ("x:", cases[i].from, NULL);
      g_autofree char *expected = g_strconcat ("x:", cases[i].type, " / ", cases[i].cell, NULL);
      g_autoptr (ItnBatch) batch = itn_test_batch (text);
      g_autoptr (GError) error = NULL;
      ItnColumn *column = itn_column_cast (itn_batch_get_column (batch, 0),
                                           itn_type_from_name (cases[i].type), &error);

      g_assert_cmpint (column == NULL, ==, cases[i].refused);
      if (column == NULL)
        itn_assert_contains (error->message, cases[i].cell);
      else
        {
          g_autoptr (ItnBatch) cast = itn_batch_with_column (batch, "x", column);
          g_autoptr (ItnTable) table = itn_table_new (&cast, 1);

          itn_assert_table (table, expected);
        }
    }
}

static void
test_many_levels (void)
{
  ItnDraft draft = itn_draft_new (ITN_INTEGER, 3000);
  g_autoptr (ItnColumn) numbers = NULL;
  g_autoptr (ItnColumn) category = NULL;
  g_auto (ItnView) view = { 0 };

  for (gint64 row = 0; row < 3000; row++)
    draft.integers[row] = row % 1000 * 7;
  numbers = itn_draft_finish (&draft, 3000);
  category = itn_column_cast (numbers, ITN_CATEGORY, NULL);
  view = itn_column_view (category);
  g_assert_cmpint (itn_column_get_length (view.levels), ==, 1000);
  for (gint64 row = 0; row < 3000; row++)
    g_assert_cmpint (view.codes[row], ==, row % 1000);
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  g_test_add_func ("/table/wide-schema", test_wide_schema);
  g_test_add_func ("/table/with-column", test_with_column);
  g_test_add_func ("/table/batches", test_batches_of_a_table);
  g_test_add_func ("/table/dup-shares-nothing", test_dup_shares_nothing);
  g_test_add_func ("/table/casts", test_casts);
  g_test_add_func ("/table/many-levels", test_many_levels);
  return g_test_run ();
}
