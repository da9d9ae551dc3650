/* if and coalesce, which take each row from one of several values. */
#include "expression/function.h"
#include "expression/operand.h"

typedef struct
{
  const ItnScope *scope;
  ItnType type;
  GPtrArray *values; /* of ItnColumn */
  gint64 n_cells;    /* in all of `values` */
  gint64 *cells;     /* for each row, its place among those */
  guint64 *open;     /* the rows that have no value yet */
  guint64 *picked;   /* those among them that the next value is for */
} Chooser;

static Chooser
chooser_new (const ItnScope *scope, ItnType type)
{
  return (Chooser){
    .scope = scope,
    .type = type,
    .values = g_ptr_array_new_with_free_func ((GDestroyNotify) itn_column_unref),
    .cells = g_new (gint64, scope->n_rows),
    .open = itn_bits_new (scope->n_rows, TRUE),
    .picked = itn_bits_new (scope->n_rows, FALSE),
  };
}

static void
chooser_clear (Chooser *self)
{
  g_ptr_array_unref (self->values);
  g_free (self->cells);
  g_free (self->open);
  g_free (self->picked);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Chooser, chooser_clear)

static ItnColumn *
evaluate_for (Chooser *self, const guint64 *rows, ItnChain *chain, GError **error)
{
  const ItnScope *scope = self->scope;
  g_autofree guint64 *needed = itn_bits_new (scope->n_rows, FALSE);

  for (gint64 block = 0; block < itn_bits_words (scope->n_rows); block++)
    needed[block] = scope->needed[block] & rows[block];
  return itn_chain_evaluate (chain, &(ItnScope){ scope->batch, scope->n_rows, needed }, error);
}

/* Picks the open rows in which `column` is true or, without `by_truth`, is present. */
static void
pick (Chooser *self, ItnColumn *column, gboolean by_truth)
{
  g_auto (ItnView) view = itn_column_view (column);

  for (gint64 block = 0; block < itn_bits_words (self->scope->n_rows); block++)
    self->picked[block] = self->open[block] & (by_truth ? itn_view_get_matches (&view, TRUE, block)
                                                        : itn_view_get_present (&view, block));
}

static void
assign (Chooser *self, const guint64 *rows, ItnColumn *value)
{
  gint64 step = value->length > 1;
  gint64 start = self->n_cells;
  gint64 n_blocks = itn_bits_words (self->scope->n_rows);

  for (gint64 block = 0; block < n_blocks; block++)
    {
      for (guint64 left = rows[block]; left != 0; left &= left - 1)
        {
          gint64 row = block * ITN_BLOCK + __builtin_ctzll (left);

          self->cells[row] = start + row * step;
        }
      self->open[block] &= ~rows[block];
    }
  g_ptr_array_add (self->values, itn_column_widen (value, self->type));
  self->n_cells += value->length;
}

/* Gives the rows that are still open the call's last operand. */
static ItnColumn *
finish (Chooser *self, const ItnNode *call, GError **error)
{
  g_autoptr (ItnColumn) last =
      evaluate_for (self, self->open, call->operands->pdata[call->operands->len - 1], error);
  g_autoptr (ItnColumn) all = NULL;

  if (last == NULL)
    return NULL;
  assign (self, self->open, last);
  all = itn_column_concat ((ItnColumn **) self->values->pdata, self->values->len);
  return itn_column_gather (all, self->cells, self->scope->n_rows);
}

/* The arguments are conditions and values by turns, then the value for all other rows. */
gboolean
itn_bind_if (ItnNode *call, ItnNode **arguments, guint count, GError **error)
{
  g_autofree ItnNode **values = g_new (ItnNode *, count / 2 + 1);

  for (guint i = 0; i + 1 < count; i += 2)
    {
      if (!itn_node_require_condition (arguments[i], call, error))
        return FALSE;
      values[i / 2] = arguments[i + 1];
    }
  values[count / 2] = arguments[count - 1];
  return itn_bind_coalesce (call, values, count / 2 + 1, error);
}

ItnColumn *
itn_apply_if (const ItnNode *call, ItnColumn *first, const ItnScope *scope, GError **error)
{
  g_auto (Chooser) chooser = chooser_new (scope, call->type);

  for (guint i = 0; i + 1 < call->operands->len; i += 2)
    {
      g_autoptr (ItnColumn) condition =
          i == 0 ? itn_column_ref (first)
                 : evaluate_for (&chooser, chooser.open, call->operands->pdata[i - 1], error);
      g_autoptr (ItnColumn) value = NULL;

      if (condition == NULL)
        return NULL;
      pick (&chooser, condition, TRUE);
      value = evaluate_for (&chooser, chooser.picked, call->operands->pdata[i], error);
      if (value == NULL)
        return NULL;
      assign (&chooser, chooser.picked, value);
    }
  return finish (&chooser, call, error);
}

gboolean
itn_bind_coalesce (ItnNode *call, ItnNode **arguments, guint count, GError **error)
{
  call->type = itn_nodes_unify (arguments, count, error);
  return call->type != 0;
}

ItnColumn *
itn_apply_coalesce (const ItnNode *call, ItnColumn *first, const ItnScope *scope, GError **error)
{
  g_auto (Chooser) chooser = chooser_new (scope, call->type);

  for (guint i = 0; i < call->operands->len; i++)
    {
      g_autoptr (ItnColumn) value =
          i == 0 ? itn_column_ref (first)
                 : evaluate_for (&chooser, chooser.open, call->operands->pdata[i - 1], error);

      if (value == NULL)
        return NULL;
      pick (&chooser, value, FALSE);
      assign (&chooser, chooser.picked, value);
    }
  return finish (&chooser, call, error);
}
