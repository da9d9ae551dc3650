#include "support/files.h"
#include "support/harness.h"
#include "support/tables.h"

#define TRAINING "x:integer,tag:text,y:text / 1,a,low / 2,b,low / 3,a,low / 7,b,high / 9,b,high"

static ItnHarness *
make_predictor (const char *training, const char *rows)
{
  g_autoptr (ItnHarness) learner = itn_harness_new ("logistic-regression");
  ItnHarness *harness = itn_harness_new ("predict");

  itn_harness_set (learner, "target", "y");
  itn_harness_push_table (learner, "table", training);
  g_assert_true (itn_harness_run (learner, NULL));
  itn_harness_push (harness, "model", itn_value_ref (itn_harness_pull (learner, "model")));
  itn_harness_push_table (harness, "table", rows);
  return harness;
}

static void
test_target_types (void)
{
  static const char *const targets[][2] = {
    { "x:real,y:integer / 0,10 / 9,2", "x:integer,prediction:integer / 8,2 / 1,10" },
    { "x:real,y:boolean / 0,true / 9,false", "x:integer,prediction:boolean / 8,false / 1,true" },
    { "x:real,y:category / 0,b / 9,a", "x:integer,prediction:category / 8,a / 1,b" },
    { "x:real,y:text / 0,'' / 9,007", "x:integer,prediction:text / 8,007 / 1,''" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (targets); i++)
    {
      g_autoptr (ItnHarness) harness = make_predictor (targets[i][0], "x:integer / 8 / 1");

      itn_harness_set (harness, "probabilities", "false");
      g_assert_true (itn_harness_run (harness, NULL));
      itn_assert_table (itn_harness_pull_table (harness, "table"), targets[i][1]);
    }
}

/* The columns that Predict adds, as text. */
static char *
get_added (const char *rows)
{
  g_autoptr (ItnHarness) harness = make_predictor (TRAINING, rows);
  const char *names[] = { "prediction", "probability_high", "probability_low" };
  GString *text = g_string_new (NULL);
  ItnTable *table;

  g_assert_true (itn_harness_run (harness, NULL));
  table = itn_harness_pull_table (harness, "table");
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (ItnColumn) column =
          itn_table_dup_column (table, itn_schema_find (itn_table_get_schema (table), names[i]));
      g_auto (ItnView) view = itn_column_view (column);

      for (gint64 row = 0; row < view.length; row++)
        itn_view_format (&view, row, g_string_append_c (text, ' '));
    }
  return g_string_free (text, FALSE);
}

static void
test_columns_by_name (void)
{
  g_autofree char *usual = get_added ("x:integer,tag:text,y:text / 0,a,high / 10,new,low");
  g_autofree char *turned = get_added ("tag:category,other:real,x:real / a,5,0 / new,6,10");

  g_assert_true (g_str_has_prefix (usual, " low high 0."));
  g_assert_cmpstr (turned, ==, usual);
}

static void
test_never_replaces (void)
{
  static const char *const tables[] = { "x:integer,tag:text,prediction:text / 1,a,mine",
                                        "x:integer,tag:text,probability_low:text / 1,a,mine" };

  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
    {
      g_autoptr (ItnHarness) clashing = make_predictor (TRAINING, tables[i]);
      g_autoptr (ItnHarness) renamed = make_predictor (TRAINING, tables[i]);
      g_autoptr (GError) error = NULL;
      g_autofree char *text = NULL;

      g_assert_false (itn_harness_run (clashing, &error));
      itn_assert_contains (error->message, "already has a column");
      itn_harness_set (renamed, "name", "b");
      g_assert_true (itn_harness_run (renamed, NULL));
      text = itn_test_table_to_text (itn_harness_pull_table (renamed, "table"));
      itn_assert_contains (text,
                           "b:text,b_probability_high:real,b_probability_low:real / 1,a,mine,low,");
    }
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  g_test_add_func ("/predict/target-types", test_target_types);
  g_test_add_func ("/predict/columns-by-name", test_columns_by_name);
  g_test_add_func ("/predict/never-replaces", test_never_replaces);
  return g_test_run ();
}
