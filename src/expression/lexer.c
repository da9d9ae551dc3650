#include "expression/lexer.h"

#include "expression/node.h"

#include <glib/gi18n.h>
#include <itinera/expression/syntax.h>

#define DIGITS "0123456789"

static const char *const keywords[] = {
  "and", "or", "not", "in", "is", "if", "then", "else", "missing", "true", "false",
};

/* Each before any that it starts with. */
static const struct
{
  const char *spelling;
  const char *meaning;
} symbols[] = {
  { "==", "=" }, { "!=", "!=" }, { "<>", "!=" }, { "<=", "<=" }, { ">=", ">=" }, { "=", "=" },
  { "<", "<" },  { ">", ">" },   { "+", "+" },   { "-", "-" },   { "*", "*" },   { "/", "/" },
  { "%", "%" },  { "(", "(" },   { ")", ")" },   { ",", "," },
};

const char *
itn_syntax_get_keyword (guint index)
{
  return index < G_N_ELEMENTS (keywords) ? keywords[index] : NULL;
}

static gboolean
continues_name (const char *at)
{
  gunichar c = g_utf8_get_char (at);

  return g_unichar_isalnum (c) || g_unichar_ismark (c) || c == '_' || c == '.';
}

static void
scan_word (ItnToken *token)
{
  const char *end = token->start;

  while (continues_name (end))
    end = g_utf8_next_char (end);
  token->kind = ITN_TOKEN_NAME;
  token->length = end - token->start;

  for (guint i = 0; i < G_N_ELEMENTS (keywords); i++)
    if (strlen (keywords[i]) == token->length &&
        g_ascii_strncasecmp (token->start, keywords[i], token->length) == 0)
      {
        token->kind = ITN_TOKEN_KEYWORD;
        token->meaning = keywords[i];
      }
}

static gboolean
scan_number (const char *formula, ItnToken *token, GError **error)
{
  const char *end = token->start + strspn (token->start, DIGITS);

  if (*end == '.')
    end += 1 + strspn (end + 1, DIGITS);
  if (*end == 'e' || *end == 'E')
    {
      const char *exponent = end + 1 + (end[1] == '+' || end[1] == '-');

      if (g_ascii_isdigit (*exponent))
        end = exponent + strspn (exponent, DIGITS);
    }
  token->kind = ITN_TOKEN_NUMBER;
  token->length = end - token->start;

  return !continues_name (end) ||
         itn_formula_fail (error, formula, token->start,
                           _ ("This is not a number. Put a column's name in double quotes if it "
                              "starts with a digit, and text or a date in single quotes."));
}

static gboolean
scan_quoted (const char *formula, ItnToken *token, GError **error)
{
  char quote = *token->start;
  const char *end = token->start;

  token->kind = quote == '"' ? ITN_TOKEN_QUOTED_NAME : ITN_TOKEN_TEXT;
  do
    {
      end = strchr (end + 1, quote);
      if (end == NULL)
        {
          token->length = strlen (token->start);
          return itn_formula_fail (
              error, formula, token->start,
              _ ("This quote is never closed. End it with %c, and double any %c inside."), quote,
              quote);
        }
    }
  while (*++end == quote);

  token->length = end - token->start;
  return TRUE;
}

static const char *
advise_on_character (gunichar c)
{
  if (g_utf8_strchr ("&|!", -1, c) != NULL)
    return _ ("Write the word and, or or not.");
  if (g_utf8_strchr ("‘’‚“”„«»`[", -1, c) != NULL)
    return _ ("Use straight quotes: 'text' and \"column name\".");
  if (g_utf8_strchr ("≤≥≠−–×÷", -1, c) != NULL)
    return _ ("Write <=, >=, !=, -, * or /.");
  if (c == ';')
    return _ ("Separate values with commas.");
  return _ ("If it is part of a column's name, put the name in double quotes.");
}

static gboolean
scan_symbol (const char *formula, ItnToken *token, GError **error)
{
  const char *start = token->start;

  for (guint i = 0; i < G_N_ELEMENTS (symbols); i++)
    if (strncmp (start, symbols[i].spelling, strlen (symbols[i].spelling)) == 0)
      {
        *token =
            (ItnToken){ ITN_TOKEN_SYMBOL, start, strlen (symbols[i].spelling), symbols[i].meaning };
        return TRUE;
      }
  *token = (ItnToken){ ITN_TOKEN_SYMBOL, start, g_utf8_next_char (start) - start };
  return itn_formula_fail (error, formula, start, _ ("%.*s has no meaning in a formula. %s"),
                           (int) token->length, start,
                           advise_on_character (g_utf8_get_char (start)));
}

gboolean
itn_token_advance (const char *formula, ItnToken *token, GError **error)
{
  const char *start = token->start + token->length;

  while (g_unichar_isspace (g_utf8_get_char (start)))
    start = g_utf8_next_char (start);
  *token = (ItnToken){ .start = start };

  if (g_ascii_isdigit (start[0]) || (start[0] == '.' && g_ascii_isdigit (start[1])))
    return scan_number (formula, token, error);
  if (*start == '\'' || *start == '"')
    return scan_quoted (formula, token, error);
  if (continues_name (start))
    scan_word (token);
  else if (*start != '\0')
    return scan_symbol (formula, token, error);
  return TRUE;
}

GArray *
itn_tokenize (const char *formula, GError **error)
{
  g_autoptr (GArray) tokens = g_array_new (FALSE, FALSE, sizeof (ItnToken));
  ItnToken token = { .start = formula };
  const char *invalid;

  if (!g_utf8_validate (formula, -1, &invalid))
    {
      itn_formula_fail (error, formula, invalid, _ ("This is not UTF-8 text. Type it again."));
      return NULL;
    }

  do
    {
      if (!itn_token_advance (formula, &token, error))
        return NULL;
      g_array_append_val (tokens, token);
    }
  while (token.kind != ITN_TOKEN_END);
  return g_steal_pointer (&tokens);
}

char *
itn_token_dup_text (const ItnToken *token)
{
  char *text, *end;

  if (token->kind != ITN_TOKEN_TEXT && token->kind != ITN_TOKEN_QUOTED_NAME)
    return g_strndup (token->start, token->length);

  end = text = g_malloc0 (token->length);
  for (gsize i = 1; i < token->length - 1; i += token->start[i] == token->start[0] ? 2 : 1)
    *end++ = token->start[i];
  return text;
}
