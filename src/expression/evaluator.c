/* Runs a bound chain over a batch. */
#include "expression/function.h"
#include "table/storage.h"

static ItnColumn *
evaluate_start (const ItnNode *node, const ItnScope *scope)
{
  ItnColumn *column, *constant;

  if (node->value != NULL)
    return itn_column_ref (node->value);
  column = itn_batch_get_column (scope->batch, node->column);
  constant = itn_column_get_constant (column);
  return itn_column_ref (constant != NULL ? constant : column);
}

static gboolean
has_only_literals (const ItnNode *call)
{
  for (guint i = 0; i < call->operands->len; i++)
    if (itn_chain_get_last (call->operands->pdata[i])->value == NULL)
      return FALSE;
  return TRUE;
}

static ItnColumn *
apply (const ItnNode *call, ItnColumn *first, const ItnScope *scope, GError **error)
{
  if (first->type == ITN_CATEGORY && call->function->by_level && has_only_literals (call))
    {
      g_auto (ItnView) view = itn_column_view (first);

      if (view.levels->length > 0 && view.levels->length < view.length)
        {
          g_autoptr (ItnColumn) answers = call->function->apply (call, view.levels, scope, error);

          return itn_column_gather_codes (answers, &view);
        }
    }
  return call->function->apply (call, first, scope, error);
}

ItnColumn *
itn_chain_evaluate (ItnChain *chain, const ItnScope *scope, GError **error)
{
  ItnColumn *value = evaluate_start (chain->pdata[0], scope);

  for (guint i = 1; value != NULL && i < chain->len; i++)
    {
      g_autoptr (ItnColumn) first = value;

      value = apply (chain->pdata[i], first, scope, error);
    }
  return value;
}
