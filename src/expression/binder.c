/* Finds a formula's columns and works out its types. */
#include "expression/function.h"
#include "expression/operand.h"

#include <glib/gi18n.h>

static const char *
describe_type (ItnType type)
{
  static const char *const descriptions[] = {
    [ITN_UNTYPED] = N_ ("missing"), [ITN_INTEGER] = N_ ("a number"),
    [ITN_REAL] = N_ ("a number"),   [ITN_BOOLEAN] = N_ ("true or false"),
    [ITN_TEXT] = N_ ("text"),       [ITN_CATEGORY] = N_ ("a category"),
    [ITN_DATE] = N_ ("a date"),     [ITN_TIMESTAMP] = N_ ("a timestamp"),
  };

  return _ (descriptions[type]);
}

static gboolean
is_column (const ItnNode *node)
{
  return node->function == NULL && node->value == NULL;
}

static gboolean
is_text_literal (const ItnNode *node)
{
  return node->value != NULL && node->type == ITN_TEXT;
}

static gboolean
is_time (ItnType type)
{
  return type == ITN_DATE || type == ITN_TIMESTAMP;
}

static char *
describe (const ItnNode *node, const char *unnamed)
{
  if (is_column (node))
    return g_strdup_printf (_ ("the column \"%s\" is %s"), node->name, describe_type (node->type));
  return g_strdup_printf (_ ("%s is %s"), unnamed, describe_type (node->type));
}

/* What may have been meant where `node` stands in place of the type `needed`; or NULL. */
static const char *
advise (const ItnNode *node, ItnType needed)
{
  if (is_column (node) && node->type == ITN_TEXT)
    return _ ("A column is read as text if it has no values, or if any does not fit another type. "
              "If it should not be text, set its type where it is read.");
  if (is_text_literal (node))
    return _ ("Single quotes make text: write a number, true or false without them, and a "
              "column's name in double quotes.");
  if (!is_column (node) && itn_type_is_number (node->type) && is_time (needed))
    return _ ("Write a date in single quotes, as in '2024-01-31'.");
  if (!is_column (node) && itn_type_is_number (node->type) && needed == ITN_CATEGORY)
    return _ ("Write a level in single quotes.");
  return NULL;
}

gboolean
itn_node_refuse (const ItnNode *node, const ItnNode *call, ItnType needed, GError **error)
{
  g_autofree char *found = describe (node, _ ("this"));
  const char *name = g_str_equal (call->function->name, "negate") ? "-" : call->function->name;
  const char *advice = advise (node, needed);

  if (needed == ITN_BOOLEAN && (advice == NULL || is_text_literal (node)))
    advice = _ ("Write each comparison in full, as in x = 1 or x = 2.");
  else if (advice == NULL)
    advice = node->type == ITN_BOOLEAN ? _ ("To count it, write if(condition, 1, 0).")
                                       : _ ("Use a value of that type.");
  return itn_node_fail (node, error, _ ("\"%s\" needs %s, but %s. %s"), name,
                        describe_type (needed), found, advice);
}

gboolean
itn_node_require_condition (ItnNode *node, const ItnNode *call, GError **error)
{
  itn_node_settle (node, ITN_BOOLEAN);
  return node->type == ITN_BOOLEAN || itn_node_refuse (node, call, ITN_BOOLEAN, error);
}

static void
take_value (ItnNode *literal, ItnColumn *value)
{
  itn_column_unref (literal->value);
  literal->value = value;
  literal->type = itn_column_get_type (value);
}

void
itn_node_settle (ItnNode *node, ItnType type)
{
  if (node->type == ITN_UNTYPED)
    take_value (node, itn_column_cast (node->value, type, NULL));
}

static gboolean
read_as_time (ItnNode *literal, GError **error)
{
  ItnColumn *time = itn_column_cast (literal->value, ITN_DATE, NULL);

  if (time == NULL)
    time = itn_column_cast (literal->value, ITN_TIMESTAMP, NULL);
  if (time == NULL)
    return itn_node_fail (literal, error,
                          _ ("This is not a date. Write a day that exists, year first, as in "
                             "'2024-01-31' or '2024-01-31 14:30:00'."));
  take_value (literal, time);
  return TRUE;
}

static gboolean
refuse_mixture (const ItnNode *earlier, const ItnNode *later, GError **error)
{
  g_autofree char *one = describe (earlier, _ ("one value"));
  g_autofree char *other = describe (later, _ ("another"));
  const char *advice = advise (later, earlier->type);

  if (advice == NULL)
    advice = advise (earlier, later->type);
  return itn_node_fail (later, error, _ ("The types do not match: %s, but %s. %s"), one, other,
                        advice != NULL ? advice : _ ("Use values of one type."));
}

ItnType
itn_nodes_unify (ItnNode **nodes, guint count, GError **error)
{
  const ItnNode *first = NULL;
  gboolean has_time = FALSE;
  ItnType type = ITN_TEXT;

  for (guint i = 0; i < count; i++)
    has_time |= is_time (nodes[i]->type);

  for (guint i = 0; i < count; i++)
    {
      if (nodes[i]->type == ITN_UNTYPED)
        continue;
      if (has_time && is_text_literal (nodes[i]) && !read_as_time (nodes[i], error))
        return 0;
      type = first != NULL ? itn_type_widen (type, nodes[i]->type) : nodes[i]->type;
      if (first == NULL)
        first = nodes[i];
      if (type == 0)
        return refuse_mixture (first, nodes[i], error);
    }

  for (guint i = 0; i < count; i++)
    itn_node_settle (nodes[i], type);
  return type;
}

static gboolean
bind_column (ItnNode *node, ItnSchema *schema, GError **error)
{
  g_autoptr (GError) cause = NULL;

  node->column = itn_schema_require (schema, node->name, &cause);
  if (node->column >= 0)
    {
      node->type = itn_schema_get_type (schema, node->column);
      return TRUE;
    }
  if (!node->quoted &&
      (g_ascii_strcasecmp (node->name, "null") == 0 || g_str_equal (node->name, "NA")))
    return itn_node_fail (node, error,
                          _ ("There is no column \"%s\". For no value write missing, and test for "
                             "it with \"is missing\"."),
                          node->name);
  return itn_node_fail (node, error, _ ("%s If you meant text, put it in single quotes: '%s'."),
                        cause->message, node->name);
}

static gboolean
bind_literal (ItnNode *node, ItnSchema *schema, GError **error)
{
  if (node->name != NULL && itn_schema_find (schema, node->name) >= 0)
    return itn_node_fail (node, error,
                          _ ("%s is both a value and a column. Write \"%s\" for the column, or "
                             "change its capitals for the value."),
                          node->name, node->name);
  if (itn_column_count_missing (node->value) == 0)
    node->type = itn_column_get_type (node->value);
  return TRUE;
}

static gboolean
bind_call (ItnNode *call, ItnNode *first, ItnSchema *schema, GError **error)
{
  guint count = call->operands->len + 1;
  g_autofree ItnNode **arguments = g_new (ItnNode *, count);

  arguments[0] = first;
  for (guint i = 1; i < count; i++)
    {
      if (!itn_chain_bind (call->operands->pdata[i - 1], schema, error))
        return FALSE;
      arguments[i] = itn_chain_get_last (call->operands->pdata[i - 1]);
    }
  return call->function->bind (call, arguments, count, error);
}

gboolean
itn_chain_bind (ItnChain *chain, ItnSchema *schema, GError **error)
{
  ItnNode *start = chain->pdata[0];
  gboolean done =
      is_column (start) ? bind_column (start, schema, error) : bind_literal (start, schema, error);

  for (guint i = 1; done && i < chain->len; i++)
    done = bind_call (chain->pdata[i], chain->pdata[i - 1], schema, error);
  return done;
}
