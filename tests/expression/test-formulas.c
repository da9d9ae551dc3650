/* What formulas give, and what they say when they cannot. */
#include "support/files.h"
#include "support/tables.h"

#include <itinera/base/error.h>
#include <itinera/expression/expression.h>

#define ORDERS                                                                                     \
  "n:integer,big:integer,unit price:real,region:text,size:category,paid:boolean,day:date,"         \
  "at:timestamp,größe:integer,a\"b:integer,blank:text"                                           \
  " / 7,9223372036854775807,2.5,south,S,true,2024-01-31,2024-01-31 00:00,1,4,"                     \
  " / -7,9007199254740993,0,o'er,L,false,2024-02-29,2024-02-29 12:30,2,5,"                         \
  " / ,,,,,,,,3,6,"

/* The result as "type / cell / cell", or the error. */
static char *
evaluate_on (const char *rows, const char *formula)
{
  g_autoptr (ItnBatch) batch = itn_test_batch (rows);
  g_autoptr (GError) error = NULL;
  g_autoptr (ItnExpression) parsed = itn_expression_parse (formula, &error);
  g_autoptr (ItnExpression) bound =
      parsed ? itn_expression_bind (parsed, itn_batch_get_schema (batch), &error) : NULL;
  g_autoptr (ItnColumn) column = bound ? itn_expression_evaluate (bound, batch, &error) : NULL;
  g_auto (ItnView) view = { 0 };
  GString *text;

  if (column == NULL)
    {
      g_assert_error (error, ITN_ERROR, ITN_ERROR_FORMULA);
      return g_strdup (error->message);
    }
  view = itn_column_view (column);
  g_assert_cmpint (view.type, ==, itn_expression_get_type (bound));
  text = g_string_new (itn_type_get_name (view.type));
  for (gint64 row = 0; row < view.length; row++)
    itn_view_format (&view, row, g_string_append (text, " / "));
  return g_string_free (text, FALSE);
}

static void
assert_gives (const char *formula, const char *expected)
{
  g_autofree char *result = evaluate_on (ORDERS, formula);

  if (!g_str_equal (result, expected))
    g_error ("%.200s gives \"%s\", not \"%s\"", formula, result, expected);
}

static void
assert_refused (const char *formula, int position, const char *advice)
{
  g_autofree char *result = evaluate_on (ORDERS, formula);
  g_autofree char *place = g_strdup_printf ("At position %d: ", position);

  itn_assert_contains (result, place);
  itn_assert_contains (result, advice);
}

static void
test_arithmetic (void)
{
  assert_gives ("1 + n * 2 - 3 - -1", "integer / 13 / -15 / ");
  assert_gives ("-(n + 1) * +2", "integer / -16 / 12 / ");
  assert_gives ("n / 2", "real / 3.5 / -3.5 / ");
  assert_gives ("n / \"unit price\"", "real / 2.8 /  / ");
  assert_gives ("n % 3", "integer / 1 / 2 / ");
  assert_gives ("n % -2.5", "real / -0.5 / -2 / ");
  assert_gives ("n % 0", "integer /  /  / ");
  assert_gives ("-\"unit price\"", "real / -2.5 / 0 / ");
  assert_gives ("-9223372036854775808 % -1 + 1e1 + .5", "real / 10.5 / 10.5 / 10.5");
  assert_gives ("n + missing", "integer /  /  / ");
  assert_gives ("größe + \"a\"\"b\"", "integer / 5 / 7 / 9");
}

static void
test_overflow (void)
{
  assert_refused ("big + 1", 5, "9223372036854775807 + 1 is too large");
  assert_refused ("big * n", 5, "too large");
  assert_refused ("-(-9223372036854775808)", 1, "too large");
  assert_refused ("if paid then big + 1 else 0", 18, "too large");
  assert_gives ("if paid then 0 else big + 1", "integer / 0 / 9007199254740994 / ");
  assert_gives ("paid or big + 1 > 0", "boolean / true / true / ");
  assert_gives ("not paid and big + 1 > 0", "boolean / false / true / ");
  assert_gives ("coalesce(größe, big * big)", "integer / 1 / 2 / 3");
  assert_gives ("if(größe > 5, 9223372036854775807 + 1, 0)", "integer / 0 / 0 / 0");
  assert_gives ("missing - -9223372036854775808", "integer /  /  / ");
}

static void
test_comparisons (void)
{
  assert_gives ("big > 9007199254740992.0", "boolean / true / true / ");
  assert_gives ("big < 9223372036854775808.0", "boolean / true / true / ");
  assert_gives ("big * 1.0 == big", "boolean / false / false / ");
  assert_gives ("region <> 'o''er'", "boolean / true / false / ");
  assert_gives ("region > 'sou'", "boolean / true / false / ");
  assert_gives ("size = 'L'", "boolean / false / true / ");
  assert_gives ("day >= '2024-02-01'", "boolean / false / true / ");
  assert_gives ("day < '2024-01-31 00:00:01'", "boolean / true / false / ");
  assert_gives ("'2024-02-29' < at", "boolean / false / true / ");
  assert_gives ("day = at", "boolean / true / false / ");
  assert_gives ("paid = FALSE", "boolean / false / true / ");
  assert_gives ("n in (1, -7.0, 7.5)", "boolean / false / true / ");
  assert_gives ("size NOT IN ('S', 'M')", "boolean / false / true / ");
  assert_gives ("day in ('2024-01-31', '2024-02-29 12:30')", "boolean / true / false / ");
  assert_gives ("day in ('2024-01-31', '2024-02-29 12:30', '2000-01-01', '2000-01-02', "
                "'2000-01-03', '2000-01-04')",
                "boolean / true / false / ");
  assert_gives ("größe in (1, n)", "boolean / true / false / ");
}

static void
test_logic_and_choices (void)
{
  assert_gives ("paid or true", "boolean / true / true / true");
  assert_gives ("paid And false", "boolean / false / false / false");
  assert_gives ("not paid or missing", "boolean /  / true / ");
  assert_gives ("true or true and not n = n", "boolean / true / true / true");
  assert_gives ("n + 1 is missing", "boolean / false / false / true");
  assert_gives ("blank is not missing", "boolean / false / false / false");
  assert_gives ("IF n > 0 THEN 'up' ELSE IF n < 0 THEN size ELSE '?'", "text / up / L / ?");
  assert_gives ("if (n + 1) * 2 > 0 then 1 else if(paid, 2, 0.5)", "real / 1 / 0.5 / 0.5");
  assert_gives ("if (n in (7, 8)) then size else missing", "category / S /  / ");
  assert_gives ("Coalesce(day, '2000-01-01')", "date / 2024-01-31 / 2024-02-29 / 2000-01-01");
  assert_gives ("missing", "text /  /  / ");
}

static void
test_syntax_errors (void)
{
  g_autofree char *second_line = evaluate_on (ORDERS, "n +\n  größe + $");

  itn_assert_contains (second_line, "At line 2, position 11");
  assert_refused ("", 1, "Add a value");
  assert_refused ("(n + 1", 7, "closing bracket");
  assert_refused ("n + * 2", 5, "Expected a value");
  assert_refused ("region = 'south", 10, "never closed");
  assert_refused ("region = ‘south’", 10, "straight quotes");
  assert_refused ("unit price > 1", 6, "double quotes");
  assert_refused ("2024sales", 1, "double quotes");
  assert_refused ("n > 0,5", 6, "decimal point");
  assert_refused ("paid && paid", 6, "and, or or not");
  assert_refused ("1 < n < 5", 7, "Join them");
  assert_refused ("n is null", 3, "is missing");
  assert_refused ("n in 1", 6, "in brackets");
  assert_refused ("if paid then 1", 15, "\"else\"");
  assert_refused ("if(paid, 1)", 1, "wrong number");
  assert_refused ("coalese(n, 1)", 1, "Did you mean \"coalesce\"?");
  assert_refused ("9223372036854775808", 1, "too large");
  assert_refused ("n + \xff", 5, "UTF-8");
}

static void
test_type_errors (void)
{
  g_autofree char *shadowed = evaluate_on ("missing:integer / 1", "missing + 1");

  itn_assert_contains (shadowed, "both a value and a column");
  assert_refused ("region = \"south\"", 10, "single quotes: 'south'");
  assert_refused ("größe + regoin", 9, "Did you mean \"region\"?");
  assert_refused ("n = null", 5, "is missing");
  assert_refused ("n = missing", 5, "is missing");
  assert_refused ("blank > 5", 9, "read as text if it has no values");
  assert_refused ("blank * 2", 1, "read as text if it has no values");
  assert_refused ("'unit price' * 2", 1, "double quotes");
  assert_refused ("day > 2024-01-31", 14, "'2024-01-31'");
  assert_refused ("day > '2023-02-29'", 7, "not a date");
  assert_refused ("region = 'a' or 'b'", 17, "each comparison in full");
  assert_refused ("paid + 1", 1, "if(condition, 1, 0)");
  assert_refused ("if n then 1 else 2", 4, "true or false");
  assert_refused ("if paid then 1 else day", 21, "do not match");
}

static char *
repeat (const char *start, const char *step, const char *middle, const char *close, int count)
{
  GString *text = g_string_new (start);

  for (int i = 0; i < count; i++)
    g_string_append_printf (text, step, i, i);
  g_string_append (text, middle);
  for (int i = 0; i < count; i++)
    g_string_append (text, close);
  return g_string_free (text, FALSE);
}

static void
test_size (void)
{
  g_autofree char *sum = repeat ("", "%d + ", "n", "", 20000);
  g_autofree char *list = repeat ("n in (", "%d, ", "-1)", "", 20000);
  g_autofree char *any = repeat ("", "n = %d or ", "false", "", 5000);
  g_autofree char *steps = repeat ("", "if n = %d then %d else ", "-1", "", 2000);
  g_autofree char *deep = repeat ("", "1 + (", "n", ")", 100);
  const char *const openings[] = { "(", "not ", "- ", "if ", "coalesce(1, ", "n in (" };

  assert_gives (sum, "integer / 199990007 / 199989993 / ");
  assert_gives (list, "boolean / true / false / ");
  assert_gives (any, "boolean / true / false / ");
  assert_gives (steps, "integer / 7 / -1 / -1");
  assert_gives (deep, "integer / 107 / 93 / ");
  for (guint i = 0; i < G_N_ELEMENTS (openings); i++)
    {
      g_autofree char *formula = repeat ("", openings[i], "n", "", 10000);
      g_autofree char *result = evaluate_on (ORDERS, formula);

      itn_assert_contains (result, "nested more than 100 deep");
    }
}

static void
test_no_rows_and_names (void)
{
  g_autofree char *result = evaluate_on ("n:integer", "n / (9223372036854775807 + 1)");
  g_autoptr (ItnBatch) batch = itn_test_batch ("n:integer");
  g_autoptr (ItnExpression) known = itn_expression_parse ("n + 1 > 2 or true", NULL);
  g_autoptr (ItnExpression) unknown = itn_expression_parse ("n in (1, 2 * m)", NULL);

  g_assert_cmpstr (result, ==, "real");
  g_assert_true (itn_expression_names_only (known, itn_batch_get_schema (batch)));
  g_assert_false (itn_expression_names_only (unknown, itn_batch_get_schema (batch)));
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  g_test_add_func ("/formulas/arithmetic", test_arithmetic);
  g_test_add_func ("/formulas/overflow", test_overflow);
  g_test_add_func ("/formulas/comparisons", test_comparisons);
  g_test_add_func ("/formulas/logic-and-choices", test_logic_and_choices);
  g_test_add_func ("/formulas/syntax-errors", test_syntax_errors);
  g_test_add_func ("/formulas/type-errors", test_type_errors);
  g_test_add_func ("/formulas/size", test_size);
  g_test_add_func ("/formulas/no-rows-and-names", test_no_rows_and_names);
  return g_test_run ();
}
