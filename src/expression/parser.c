/* Recursive descent. Each rule adds what it reads to a chain that starts empty. */
#include "expression/function.h"
#include "expression/lexer.h"

#include <glib/gi18n.h>
#include <itinera/base/text.h>

typedef struct
{
  const char *formula;
  const ItnToken *next;
  guint nesting;
  GError **error;
} Parser;

typedef gboolean (*Rule) (Parser *self, ItnChain *chain);

#define ONE_OF(...) ((const char *const[]){ __VA_ARGS__, NULL })
#define COMPARISONS ONE_OF ("=", "!=", "<", "<=", ">", ">=")
#define fail_at(self, token, ...)                                                                  \
  itn_formula_fail ((self)->error, (self)->formula, (token)->start, __VA_ARGS__)

static gboolean parse_or (Parser *self, ItnChain *chain);

static gboolean
means (const ItnToken *token, const char *meaning)
{
  return token->meaning != NULL && g_str_equal (token->meaning, meaning);
}

static gboolean
means_one_of (const ItnToken *token, const char *const *meanings)
{
  return token->meaning != NULL && g_strv_contains (meanings, token->meaning);
}

static gboolean
take (Parser *self, const char *meaning)
{
  gboolean found = means (self->next, meaning);

  self->next += found;
  return found;
}

static gboolean
fail_expecting (Parser *self, const char *expected)
{
  const ItnToken *found = self->next;
  const char *advice = "";

  if (found->kind == ITN_TOKEN_END)
    return fail_at (self, found, _ ("The formula ends too soon. Add %s."), expected);

  if (found->kind == ITN_TOKEN_KEYWORD)
    advice = _ (" If it is a column's name, put it in double quotes.");
  /* Any of these could start a formula, so there is a token before it. */
  if (found->meaning == NULL && found[-1].meaning == NULL)
    advice = _ (" Put a name with spaces in double quotes, and text in single quotes.");
  if (means (found, ",") && found[1].kind == ITN_TOKEN_NUMBER)
    advice = _ (" Write numbers with a decimal point, and no thousands marks.");
  return fail_at (self, found, _ ("Expected %s, but found %.*s here.%s"), expected,
                  (int) found->length, found->start, advice);
}

static gboolean
expect (Parser *self, const char *meaning, const char *expected)
{
  return take (self, meaning) || fail_expecting (self, expected);
}

static gboolean
parse_nested (Parser *self, Rule rule, ItnChain *chain)
{
  gboolean done;

  if (self->nesting == ITN_MAX_NESTING)
    return fail_at (self, self->next,
                    _ ("The formula is nested more than %d deep. Compute a part of it as a column "
                       "of its own."),
                    ITN_MAX_NESTING);
  self->nesting++;
  done = rule (self, chain);
  self->nesting--;
  return done;
}

static ItnNode *
add_call (Parser *self, ItnChain *chain, const ItnToken *token, const ItnFunction *function)
{
  ItnNode *call = itn_chain_add (chain, self->formula, token->start);

  call->function = function;
  call->operands = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  return call;
}

static ItnNode *
add_operator (Parser *self, ItnChain *chain, const ItnToken *token, const char *name)
{
  return add_call (self, chain, token, itn_function_get_operator (name));
}

static ItnChain *
add_operand (ItnNode *call)
{
  ItnChain *operand = itn_chain_new ();

  g_ptr_array_add (call->operands, operand);
  return operand;
}

/* `sign` is the token before the number, or the number itself. */
static gboolean
parse_number (Parser *self, ItnChain *chain, const ItnToken *sign)
{
  g_autofree char *digits = itn_token_dup_text (self->next++);
  g_autofree char *text = g_strconcat (means (sign, "-") ? "-" : "", digits, NULL);
  g_auto (ItnDraft) draft = itn_draft_new (strpbrk (text, ".eE") ? ITN_REAL : ITN_INTEGER, 1);

  if (draft.type == ITN_INTEGER && !itn_parse_integer (text, strlen (text), draft.integers))
    return fail_at (self, sign,
                    _ ("%s is too large for an integer. Add .0 to make it a real, or put it in "
                       "single quotes to make it text."),
                    text);
  if (draft.type == ITN_REAL && !itn_parse_real (text, strlen (text), draft.reals))
    return fail_at (self, sign, _ ("%s is beyond the range of a real."), text);
  itn_chain_add (chain, self->formula, sign->start)->value = itn_draft_finish (&draft, 1);
  return TRUE;
}

/* Text, true, false or missing. */
static void
parse_literal (Parser *self, ItnChain *chain)
{
  const ItnToken *token = self->next++;
  ItnNode *node = itn_chain_add (chain, self->formula, token->start);
  g_autofree char *text = itn_token_dup_text (token);
  ItnDraft draft =
      itn_draft_new (means_one_of (token, ONE_OF ("true", "false")) ? ITN_BOOLEAN : ITN_TEXT, 1);

  if (token->kind == ITN_TOKEN_TEXT)
    itn_draft_set_text (&draft, 0, text, strlen (text));
  else if (means (token, "missing"))
    itn_draft_set_missing (&draft, 0);
  else
    itn_draft_set_boolean (&draft, 0, means (token, "true"));
  node->value = itn_draft_finish (&draft, 1);
  if (token->kind == ITN_TOKEN_KEYWORD)
    node->name = g_steal_pointer (&text);
}

static void
parse_column (Parser *self, ItnChain *chain)
{
  ItnNode *node = itn_chain_add (chain, self->formula, self->next->start);

  node->quoted = self->next->kind == ITN_TOKEN_QUOTED_NAME;
  node->name = itn_token_dup_text (self->next++);
}

/* Further operands, each after a comma, and the closing bracket. */
static gboolean
parse_list_end (Parser *self, ItnNode *call)
{
  while (take (self, ","))
    if (!parse_nested (self, parse_or, add_operand (call)))
      return FALSE;
  return expect (self, ")", _ ("a comma or a closing bracket"));
}

static gboolean
parse_call (Parser *self, ItnChain *chain)
{
  const ItnToken *token = self->next;
  g_autofree char *name = itn_token_dup_text (token);
  const ItnFunction *function = itn_function_find (name);
  ItnNode *call;

  if (function == NULL)
    {
      g_autofree char *suggestion = itn_function_suggest (name);

      return fail_at (self, token,
                      _ ("There is no function \"%s\". %s Put a column's name in double quotes if "
                         "it has brackets."),
                      name, suggestion);
    }

  self->next += 2;
  if (!parse_nested (self, parse_or, chain))
    return FALSE;
  call = add_call (self, chain, token, function);
  if (!parse_list_end (self, call))
    return FALSE;
  if (call->operands->len + 1 < function->fewest || call->operands->len + 1 > function->most)
    return fail_at (self, token, _ ("This has the wrong number of values. Write %s."),
                    _ (function->usage));
  return TRUE;
}

/* Tells `if(c, a, b)` from `if (c) then a else b`, by a comma directly inside the brackets. */
static gboolean
starts_if_call (const ItnToken *token)
{
  guint depth = 0;

  if (!means (token, "if") || !means (token + 1, "("))
    return FALSE;
  do
    {
      token++;
      depth += means (token, "(") - means (token, ")");
      if (depth == 1 && means (token, ","))
        return TRUE;
    }
  while (depth > 0 && token->kind != ITN_TOKEN_END);
  return FALSE;
}

/* A run of `else if` becomes one call, so it does not count as nesting. */
static gboolean
parse_if (Parser *self, ItnChain *chain)
{
  const ItnToken *token = self->next++;
  ItnNode *call;

  if (!parse_nested (self, parse_or, chain))
    return FALSE;
  call = add_call (self, chain, token, itn_function_find ("if"));
  while (expect (self, "then", _ ("\"then\" and a value")) &&
         parse_nested (self, parse_or, add_operand (call)) &&
         expect (self, "else", _ ("\"else\" and a value, which may be missing")))
    {
      gboolean goes_on = !starts_if_call (self->next) && take (self, "if");

      if (!parse_nested (self, parse_or, add_operand (call)))
        return FALSE;
      if (!goes_on)
        return TRUE;
    }
  return FALSE;
}

static gboolean
parse_value (Parser *self, ItnChain *chain)
{
  const ItnToken *token = self->next;

  if (token->kind == ITN_TOKEN_NUMBER)
    return parse_number (self, chain, token);
  if ((token->kind == ITN_TOKEN_NAME && means (token + 1, "(")) || starts_if_call (token))
    return parse_call (self, chain);
  if (means (token, "if"))
    return parse_if (self, chain);
  if (take (self, "("))
    return parse_nested (self, parse_or, chain) && expect (self, ")", _ ("a closing bracket"));

  if (token->kind == ITN_TOKEN_NAME || token->kind == ITN_TOKEN_QUOTED_NAME)
    parse_column (self, chain);
  else if (token->kind == ITN_TOKEN_TEXT ||
           means_one_of (token, ONE_OF ("true", "false", "missing")))
    parse_literal (self, chain);
  else
    return fail_expecting (self, _ ("a value or a column"));
  return TRUE;
}

static gboolean
parse_signed (Parser *self, ItnChain *chain)
{
  const ItnToken *sign = self->next;

  /* The sign is part of a number, or the lowest integer could not be written. */
  if (means_one_of (sign, ONE_OF ("+", "-")) && sign[1].kind == ITN_TOKEN_NUMBER)
    {
      self->next++;
      return parse_number (self, chain, sign);
    }
  if (!take (self, "-"))
    return parse_value (self, chain);
  return parse_nested (self, parse_signed, chain) && add_operator (self, chain, sign, "negate");
}

/* An operator and what is to its right. */
static gboolean
parse_operation (Parser *self, ItnChain *chain, Rule rule)
{
  const ItnToken *token = self->next++;

  return rule (self, add_operand (add_operator (self, chain, token, token->meaning)));
}

static gboolean
parse_run (Parser *self, ItnChain *chain, Rule rule, const char *const *operators)
{
  gboolean done = rule (self, chain);

  while (done && means_one_of (self->next, operators))
    done = parse_operation (self, chain, rule);
  return done;
}

static gboolean
parse_product (Parser *self, ItnChain *chain)
{
  return parse_run (self, chain, parse_signed, ONE_OF ("*", "/", "%"));
}

static gboolean
parse_sum (Parser *self, ItnChain *chain)
{
  return parse_run (self, chain, parse_product, ONE_OF ("+", "-"));
}

static gboolean
parse_in (Parser *self, ItnChain *chain)
{
  const ItnToken *token = self->next;
  gboolean negated = take (self, "not");
  ItnNode *call = add_operator (self, chain, token, "in");

  if (negated)
    add_operator (self, chain, token, "not");
  return expect (self, "in", _ ("\"in\" after this \"not\"")) &&
         expect (self, "(", _ ("a list in brackets, such as (1, 2)")) &&
         parse_nested (self, parse_or, add_operand (call)) && parse_list_end (self, call);
}

static gboolean
parse_is (Parser *self, ItnChain *chain)
{
  const ItnToken *token = self->next++;

  add_operator (self, chain, token, take (self, "not") ? "is not missing" : "is missing");
  return take (self, "missing") ||
         fail_at (self, token,
                  _ ("Write \"is missing\" or \"is not missing\", or compare with = or !=."));
}

static gboolean
parse_comparison (Parser *self, ItnChain *chain)
{
  gboolean done = parse_sum (self, chain);

  if (done && means_one_of (self->next, COMPARISONS))
    done = parse_operation (self, chain, parse_sum);
  else if (done && means_one_of (self->next, ONE_OF ("in", "not")))
    done = parse_in (self, chain);
  if (done && means (self->next, "is"))
    done = parse_is (self, chain);

  if (done && means_one_of (self->next, COMPARISONS))
    return fail_at (self, self->next,
                    _ ("One comparison cannot follow another. Join them with \"and\", as in "
                       "1 < x and x < 5."));
  return done;
}

static gboolean
parse_not (Parser *self, ItnChain *chain)
{
  const ItnToken *token = self->next;

  if (!take (self, "not"))
    return parse_comparison (self, chain);
  return parse_nested (self, parse_not, chain) && add_operator (self, chain, token, "not");
}

static gboolean
parse_and (Parser *self, ItnChain *chain)
{
  return parse_run (self, chain, parse_not, ONE_OF ("and"));
}

static gboolean
parse_or (Parser *self, ItnChain *chain)
{
  return parse_run (self, chain, parse_and, ONE_OF ("or"));
}

ItnChain *
itn_chain_parse (const char *formula, GError **error)
{
  g_autoptr (GArray) tokens = itn_tokenize (formula, error);
  g_autoptr (GPtrArray) chain = itn_chain_new ();
  Parser parser = { .formula = formula, .error = error };

  if (tokens == NULL)
    return NULL;
  parser.next = (const ItnToken *) tokens->data;
  if (!parse_or (&parser, chain))
    return NULL;
  if (parser.next->kind != ITN_TOKEN_END)
    {
      fail_expecting (&parser, _ ("an operator or the end"));
      return NULL;
    }
  return g_steal_pointer (&chain);
}
