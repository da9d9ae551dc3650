#include "expression/lexer.h"
#include "expression/node.h"

#include <itinera/expression/expression.h>
#include <itinera/expression/syntax.h>

static ItnSyntaxKind
classify (const ItnToken *token)
{
  const char *after = token->start + token->length;

  switch (token->kind)
    {
    case ITN_TOKEN_NUMBER:
      return ITN_SYNTAX_NUMBER;
    case ITN_TOKEN_TEXT:
      return ITN_SYNTAX_TEXT;
    case ITN_TOKEN_NAME:
      return after[strspn (after, " \t\r\n")] == '(' ? ITN_SYNTAX_FUNCTION : ITN_SYNTAX_COLUMN;
    case ITN_TOKEN_QUOTED_NAME:
      return ITN_SYNTAX_COLUMN;
    case ITN_TOKEN_KEYWORD:
      return ITN_SYNTAX_KEYWORD;
    default:
      return ITN_SYNTAX_SYMBOL;
    }
}

GArray *
itn_syntax_scan (const char *formula)
{
  GArray *spans = g_array_new (FALSE, FALSE, sizeof (ItnSyntaxSpan));
  ItnToken token = { .start = formula };

  for (;;)
    {
      /* No message is wanted, so the token stands for the formula and no lines are counted. */
      gboolean sound = itn_token_advance (token.start, &token, NULL);
      gsize start = (gsize) (token.start - formula);
      ItnSyntaxSpan span = { classify (&token), start, start + token.length,
                             !sound && strchr ("'\"", *token.start) != NULL };

      if (token.kind == ITN_TOKEN_END)
        return spans;
      g_array_append_val (spans, span);
    }
}

gssize
itn_syntax_find_fault (const char *formula, ItnSchema *schema, gboolean partial)
{
  g_autoptr (ItnExpression) parsed = itn_expression_parse (formula, NULL);
  g_autoptr (ItnExpression) bound = NULL;

  if (parsed == NULL)
    return itn_formula_get_fault_offset ();
  if (schema == NULL || (partial && !itn_expression_names_only (parsed, schema)))
    return -1;
  bound = itn_expression_bind (parsed, schema, NULL);
  return bound != NULL ? -1 : itn_formula_get_fault_offset ();
}

char *
itn_syntax_spell_column (const char *name)
{
  ItnToken token = { .start = name };
  GString *quoted;

  if (itn_token_advance (name, &token, NULL) && token.kind == ITN_TOKEN_NAME &&
      token.length == strlen (name))
    return g_strdup (name);
  quoted = g_string_new (name);
  g_string_replace (quoted, "\"", "\"\"", 0);
  g_string_prepend_c (quoted, '"');
  return g_string_free (g_string_append_c (quoted, '"'), FALSE);
}
