/* What editors are told of formulas. */
#include <itinera/expression/syntax.h>

static char *
describe_spans (const char *formula)
{
  g_autoptr (GArray) spans = itn_syntax_scan (formula);
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < spans->len; i++)
    {
      const ItnSyntaxSpan *span = &g_array_index (spans, ItnSyntaxSpan, i);

      g_string_append_printf (out, "%c<%.*s%s", "ntcfks"[span->kind],
                              (int) (span->end - span->start), formula + span->start,
                              span->open ? "" : ">");
    }
  return g_string_free (out, FALSE);
}

static void
test_spans (void)
{
  g_autofree char *sound = describe_spans ("coalesce (größe, 2.5) IN \"a b\" <> 'x''y'");
  g_autofree char *faulty = describe_spans ("a ≥ 1x or \"unit pr");

  g_assert_cmpstr (sound, ==, "f<coalesce>s<(>c<größe>s<,>n<2.5>s<)>k<IN>c<\"a b\">s<<>>t<'x''y'>");
  g_assert_cmpstr (faulty, ==, "c<a>s<≥>n<1>c<x>k<or>c<\"unit pr");
}

static void
test_faults (void)
{
  g_autoptr (ItnSchema) schema = itn_schema_new ((ItnField[]){ { "é", ITN_INTEGER } }, 1);

  g_assert_cmpint (itn_syntax_find_fault ("é > 1", schema, FALSE), ==, -1);
  g_assert_cmpint (itn_syntax_find_fault ("é >", NULL, FALSE), ==, 4);
  g_assert_cmpint (itn_syntax_find_fault ("é >\nb", schema, FALSE), ==, 5);
  g_assert_cmpint (itn_syntax_find_fault ("é >\nb", schema, TRUE), ==, -1);
  g_assert_cmpint (itn_syntax_find_fault ("é + 'x'", schema, TRUE), ==, 5);
}

static void
test_spelling (void)
{
  static const char *const cases[][2] = {
    { "größe", "größe" },   { "Sepal.Length", "Sepal.Length" },
    { "a b", "\"a b\"" },   { " a", "\" a\"" },
    { "2024", "\"2024\"" }, { "True", "\"True\"" },
    { "", "\"\"" },         { "5\" nail", "\"5\"\" nail\"" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *spelt = itn_syntax_spell_column (cases[i][0]);

      g_assert_cmpstr (spelt, ==, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/syntax/spans", test_spans);
  g_test_add_func ("/syntax/faults", test_faults);
  g_test_add_func ("/syntax/spelling", test_spelling);
  return g_test_run ();
}
