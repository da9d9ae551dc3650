/* What the formula editor marks and completes, and the order in which names are offered. */
#include "workbench/editors/formula.h"
#include "workbench/editors/offers.h"

static void
test_fault_places (void)
{
  static const char *const cases[][2] = {
    { "größe > 1", NULL },
    { "größe > ${least} and itme = 2", "itme" },
    { "${least} + ${least} + \"unit prize\"", "\"unit prize\"" },
    { "größe > ${least} + ${lest} + 1", "${lest}" },
    { "${broken} > 1", "${broken}" },
    { "'$${x}' = 'a' or nope", "nope" },
    { "größe >", ">" },
    { "größe = 'never closed", "'never closed" },
    { "größe > ${lea", "${lea" },
  };
  g_autoptr (ItnSchema) schema = itn_schema_new ((ItnField[]){ { "größe", ITN_INTEGER } }, 1);
  g_autoptr (ItnParameters) parameters = itn_parameters_new (NULL);

  itn_parameters_set (parameters, "least", "5", NULL, ITN_PARAMETER_TYPED);
  itn_parameters_set (parameters, "broken", "1 + 2 + 3 + 4 + nope", NULL, ITN_PARAMETER_TYPED);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      ItnSyntaxSpan place;
      g_autofree char *marked =
          itn_formula_find_fault (cases[i][0], parameters, &(ItnPortColumns){ schema }, &place)
              ? g_strndup (cases[i][0] + place.start, place.end - place.start)
              : NULL;

      g_assert_cmpstr (marked, ==, cases[i][1]);
    }
}

static void
test_words (void)
{
  /* The text with | at the cursor, what has been typed, and what a completion replaces. */
  static const char *const cases[][3] = {
    { "|", "", "" },
    { "a+|", "", "" },
    { "1 + grö|ße > 2", "grö", "größe" },
    { "\"unit p| > 2", "unit p", "\"unit p" },
    { "\"un|it\" > 2", "un", "\"unit\"" },
    { "\"unit\"|", "", "" },
    { "a > ${le|", "le", "${le" },
    { "a = 'x|'", "", "" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (GStrv) halves = g_strsplit (cases[i][0], "|", 2);
      g_autofree char *text = g_strjoinv ("", halves);
      ItnSyntaxSpan word;
      g_autofree char *typed = itn_formula_find_word (text, strlen (halves[0]), &word);
      g_autofree char *replaced = g_strndup (text + word.start, word.end - word.start);

      g_assert_cmpstr (typed, ==, cases[i][1]);
      g_assert_cmpstr (replaced, ==, cases[i][2]);
    }
}

static void
test_offers (void)
{
  g_autoptr (ItnSchema) schema = itn_schema_new ((ItnField[]){ { "unit price", ITN_REAL },
                                                               { "price ${x}", ITN_REAL },
                                                               { "prices", ITN_TEXT },
                                                               { "qty", ITN_REAL },
                                                               { "Price", ITN_REAL } },
                                                 5);
  static const char *const expected[] = { "Price", "\"price $${x}\"", "\"unit price\"" };
  g_autoptr (GPtrArray) offers = itn_offers_new ();
  g_autoptr (GPtrArray) found = NULL;

  itn_offers_add_columns (offers, schema, ITN_TYPE_BIT (ITN_REAL), TRUE);
  found = itn_offers_search (offers, "price");
  g_assert_cmpuint (found->len, ==, G_N_ELEMENTS (expected));
  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    g_assert_cmpstr (((ItnOffer *) found->pdata[i])->text, ==, expected[i]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/formula/fault-places", test_fault_places);
  g_test_add_func ("/formula/words", test_words);
  g_test_add_func ("/formula/offers", test_offers);
  return g_test_run ();
}
