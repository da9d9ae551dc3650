/* The tables of operators and functions. */
#include "expression/function.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>
#include <itinera/expression/syntax.h>

static const ItnFunction operators[] = {
  { "+", itn_bind_arithmetic, itn_apply_arithmetic, ITN_ADD },
  { "-", itn_bind_arithmetic, itn_apply_arithmetic, ITN_SUBTRACT },
  { "*", itn_bind_arithmetic, itn_apply_arithmetic, ITN_MULTIPLY },
  { "/", itn_bind_arithmetic, itn_apply_arithmetic, ITN_DIVIDE },
  { "%", itn_bind_arithmetic, itn_apply_arithmetic, ITN_MODULO },
  { "negate", itn_bind_arithmetic, itn_apply_negation, ITN_SUBTRACT },
  { "=", itn_bind_comparison, itn_apply_comparison, ITN_EQUAL, TRUE },
  { "!=", itn_bind_comparison, itn_apply_comparison, ITN_EQUAL | ITN_OPPOSITE, TRUE },
  { "<", itn_bind_comparison, itn_apply_comparison, ITN_LESS, TRUE },
  { "<=", itn_bind_comparison, itn_apply_comparison, ITN_LESS | ITN_EQUAL, TRUE },
  { ">", itn_bind_comparison, itn_apply_comparison, ITN_GREATER, TRUE },
  { ">=", itn_bind_comparison, itn_apply_comparison, ITN_GREATER | ITN_EQUAL, TRUE },
  { "in", itn_bind_membership, itn_apply_membership, .by_level = TRUE },
  { "and", itn_bind_logic, itn_apply_connective, FALSE },
  { "or", itn_bind_logic, itn_apply_connective, TRUE },
  { "not", itn_bind_logic, itn_apply_not },
  { "is missing", itn_bind_presence, itn_apply_presence, FALSE },
  { "is not missing", itn_bind_presence, itn_apply_presence, TRUE },
};

static const ItnFunction functions[] = {
  { "coalesce", itn_bind_coalesce, itn_apply_coalesce, .fewest = 2, .most = G_MAXUINT,
    .usage = N_ ("coalesce(value, value if that is missing, …)") },
  { "if", itn_bind_if, itn_apply_if, .fewest = 3, .most = 3,
    .usage = N_ ("if(condition, value if true, value otherwise)") },
};

static const ItnFunction *
find (const ItnFunction *table, gsize count, const char *name)
{
  for (gsize i = 0; i < count; i++)
    if (g_ascii_strcasecmp (table[i].name, name) == 0)
      return &table[i];
  return NULL;
}

const ItnFunction *
itn_function_get_operator (const char *name)
{
  return find (operators, G_N_ELEMENTS (operators), name);
}

const ItnFunction *
itn_function_find (const char *name)
{
  return find (functions, G_N_ELEMENTS (functions), name);
}

const char *
itn_syntax_get_function (guint index, const char **usage)
{
  if (index >= G_N_ELEMENTS (functions))
    return NULL;
  *usage = _ (functions[index].usage);
  return functions[index].name;
}

char *
itn_function_suggest (const char *name)
{
  const char *names[G_N_ELEMENTS (functions) + 1] = { NULL };

  for (gsize i = 0; i < G_N_ELEMENTS (functions); i++)
    names[i] = functions[i].name;
  return itn_suggest (name, names);
}
