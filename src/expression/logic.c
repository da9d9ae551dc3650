/* and, or and not, in which missing means unknown; and the tests for missing values. */
#include "expression/function.h"
#include "expression/operand.h"

gboolean
itn_bind_logic (ItnNode *call, ItnNode **arguments, guint count, GError **error)
{
  call->type = ITN_BOOLEAN;
  for (guint i = 0; i < count; i++)
    if (!itn_node_require_condition (arguments[i], call, error))
      return FALSE;
  return TRUE;
}

ItnColumn *
itn_connect (ItnColumn *left, ItnColumn *right, gboolean decider)
{
  g_auto (ItnView) x = itn_column_view (left);
  g_auto (ItnView) y = itn_column_view (right);
  gint64 length = MAX (x.length, y.length);
  ItnDraft draft = itn_draft_new (ITN_BOOLEAN, length);
  guint64 *present = itn_views_dup_present (&x, &y, length);
  guint64 *values = draft.values;

  for (gint64 block = 0; block < itn_bits_words (length); block++)
    {
      guint64 decided =
          itn_view_get_matches (&x, decider, block) | itn_view_get_matches (&y, decider, block);

      values[block] = decider ? decided : ~decided;
      if (present != NULL)
        present[block] |= decided;
    }
  itn_draft_take_validity (&draft, present);
  return itn_draft_finish (&draft, length);
}

ItnColumn *
itn_apply_connective (const ItnNode *call, ItnColumn *first, const ItnScope *scope, GError **error)
{
  gboolean decider = call->function->variant;
  g_auto (ItnView) view = itn_column_view (first);
  g_autofree guint64 *open = itn_bits_new (scope->n_rows, FALSE);
  g_autoptr (ItnColumn) second = NULL;

  for (gint64 block = 0; block < itn_bits_words (scope->n_rows); block++)
    open[block] = scope->needed[block] & ~itn_view_get_matches (&view, decider, block);
  second = itn_chain_evaluate (call->operands->pdata[0],
                               &(ItnScope){ scope->batch, scope->n_rows, open }, error);
  return second != NULL ? itn_connect (first, second, decider) : NULL;
}

ItnColumn *
itn_apply_not (const ItnNode *call, ItnColumn *first, const ItnScope *scope, GError **error)
{
  g_auto (ItnView) view = itn_column_view (first);
  ItnDraft draft = itn_draft_new (ITN_BOOLEAN, view.length);

  for (gint64 block = 0; block < itn_bits_words (view.length); block++)
    ((guint64 *) draft.values)[block] = itn_view_get_matches (&view, FALSE, block);
  itn_draft_take_validity (&draft, itn_views_dup_present (&view, &view, view.length));
  return itn_draft_finish (&draft, view.length);
}

gboolean
itn_bind_presence (ItnNode *call, ItnNode **arguments, guint count, GError **error)
{
  call->type = ITN_BOOLEAN;
  return TRUE;
}

ItnColumn *
itn_apply_presence (const ItnNode *call, ItnColumn *first, const ItnScope *scope, GError **error)
{
  g_auto (ItnView) view = itn_column_view (first);
  ItnDraft draft = itn_draft_new (ITN_BOOLEAN, view.length);
  guint64 flip = call->function->variant ? 0 : G_MAXUINT64;

  for (gint64 block = 0; block < itn_bits_words (view.length); block++)
    ((guint64 *) draft.values)[block] = itn_view_get_present (&view, block) ^ flip;
  return itn_draft_finish (&draft, view.length);
}
