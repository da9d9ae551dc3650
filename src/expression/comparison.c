/* = != < <= > >= */
#include "expression/function.h"
#include "expression/operand.h"

#include <glib/gi18n.h>

/* The rows of one block in which `left` is less, equal or greater, as `relation` asks. */
typedef guint64 (*Kernel) (const ItnOperand *left,
                           const ItnOperand *right,
                           gint64 block,
                           gint64 count,
                           ItnRelation relation);

/* `order` is an expression of x and y that gives an ItnRelation. */
#define DEFINE_KERNEL(name, Left, Right, order)                                                    \
  ITN_VECTORISED static guint64 name (const ItnOperand *left, const ItnOperand *right,             \
                                      gint64 block, gint64 count, ItnRelation relation)            \
  {                                                                                                \
    const Left *xs = itn_operand_get_block (left, block);                                          \
    const Right *ys = itn_operand_get_block (right, block);                                        \
    guint64 word = 0;                                                                              \
                                                                                                   \
    for (gint64 i = 0; i < count; i++)                                                             \
      word |= (guint64) ((order (xs[i], ys[i]) & (guint64) relation) != 0) << i;                   \
    return word;                                                                                   \
  }

#define ORDER(x, y)                                                                                \
  ((-(guint64) ((x) < (y)) & ITN_LESS) | (-(guint64) ((x) == (y)) & ITN_EQUAL) |                   \
   (-(guint64) ((x) > (y)) & ITN_GREATER))

/* Rounding keeps order, so only a tie needs a second look. */
static inline guint64
order_exactly (gint64 x, double y)
{
  if ((double) x != y)
    return ORDER ((double) x, y);
  return y == 0x1p63 ? ITN_LESS : ORDER (x, (gint64) y);
}

// clang-format off
DEFINE_KERNEL (compare_integers, gint64, gint64, ORDER)
DEFINE_KERNEL (compare_reals, double, double, ORDER)
DEFINE_KERNEL (compare_days, gint32, gint32, ORDER)
DEFINE_KERNEL (compare_mixed, gint64, double, order_exactly)
// clang-format on

static guint64
compare_booleans (const ItnOperand *left,
                  const ItnOperand *right,
                  gint64 block,
                  gint64 count,
                  ItnRelation relation)
{
  guint64 x = itn_view_get_matches (&left->view, TRUE, block);
  guint64 y = itn_view_get_matches (&right->view, TRUE, block);

  return (relation & ITN_LESS ? ~x & y : 0) | (relation & ITN_EQUAL ? ~(x ^ y) : 0) |
         (relation & ITN_GREATER ? x & ~y : 0);
}

/* Short texts are compared without a branch, by reading into the slack that follows them. */
static inline gboolean
texts_equal (const char *x, gint64 x_length, const char *y, gint64 y_length)
{
  guint64 x_start, y_start;

  if (y_length >= 8)
    return x_length == y_length && memcmp (x, y, y_length) == 0;
  memcpy (&x_start, x, 8);
  memcpy (&y_start, y, 8);
  return (x_length == y_length) & (((x_start ^ y_start) & ~(G_MAXUINT64 << 8 * y_length)) == 0);
}

static inline guint64
order_texts (const char *x, gint64 x_length, const char *y, gint64 y_length)
{
  int order = memcmp (x, y, MIN (x_length, y_length));

  return order != 0 ? ORDER (order, 0) : ORDER (x_length, y_length);
}

static guint64
compare_texts (const ItnOperand *left,
               const ItnOperand *right,
               gint64 block,
               gint64 count,
               ItnRelation relation)
{
  gint64 x_step = left->stride != 0;
  gint64 y_step = right->stride != 0;
  const gint64 *xs = left->view.offsets + block * ITN_BLOCK * x_step;
  const gint64 *ys = right->view.offsets + block * ITN_BLOCK * y_step;
  guint64 word = 0;

  for (gint64 i = 0; i < count; i++, xs += x_step, ys += y_step)
    {
      const char *x = left->view.bytes + xs[0];
      const char *y = right->view.bytes + ys[0];

      if (relation == ITN_EQUAL)
        word |= (guint64) texts_equal (x, xs[1] - xs[0], y, ys[1] - ys[0]) << i;
      else
        word |= (guint64) ((order_texts (x, xs[1] - xs[0], y, ys[1] - ys[0]) & relation) != 0) << i;
    }
  return word;
}

static const Kernel kernels[] = {
  [ITN_INTEGER] = compare_integers, [ITN_REAL] = compare_reals, [ITN_BOOLEAN] = compare_booleans,
  [ITN_TEXT] = compare_texts,       [ITN_DATE] = compare_days,  [ITN_TIMESTAMP] = compare_integers,
};

static ItnRelation
mirror (ItnRelation relation)
{
  return (relation & (ITN_EQUAL | ITN_OPPOSITE)) | (relation & ITN_LESS ? ITN_GREATER : 0) |
         (relation & ITN_GREATER ? ITN_LESS : 0);
}

ItnColumn *
itn_compare (ItnColumn *left, ItnColumn *right, ItnRelation relation)
{
  ItnType type = left->type == ITN_CATEGORY ? ITN_TEXT : itn_type_widen (left->type, right->type);
  gboolean mixed = left->type == ITN_INTEGER && right->type == ITN_REAL;
  Kernel kernel = mixed ? compare_mixed : kernels[type];
  gint64 length = MAX (left->length, right->length);
  guint64 flip = relation & ITN_OPPOSITE ? G_MAXUINT64 : 0;
  g_auto (ItnOperand) x = { 0 };
  g_auto (ItnOperand) y = { 0 };
  ItnDraft draft;

  if (left->type == ITN_REAL && right->type == ITN_INTEGER)
    return itn_compare (right, left, mirror (relation));

  itn_operand_init (&x, left, mixed ? ITN_INTEGER : type);
  itn_operand_init (&y, right, type);
  draft = itn_draft_new (ITN_BOOLEAN, length);
  for (gint64 block = 0; block < itn_bits_words (length); block++)
    ((guint64 *) draft.values)[block] =
        flip ^
        kernel (&x, &y, block, itn_block_count_rows (block, length), relation & ~ITN_OPPOSITE);
  itn_draft_take_validity (&draft, itn_views_dup_present (&x.view, &y.view, length));
  return itn_draft_finish (&draft, length);
}

/* Where that changes no value, gives a literal the other side's type, whose kernel is faster. */
static void
match_literal (ItnNode *node, ItnType type)
{
  ItnColumn *value;

  if (node->value == NULL || type == ITN_CATEGORY)
    return;
  value = itn_column_cast (node->value, type, NULL);
  if (value == NULL)
    return;
  itn_column_unref (node->value);
  node->value = value;
  node->type = type;
}

gboolean
itn_bind_comparison (ItnNode *call, ItnNode **arguments, guint count, GError **error)
{
  for (guint i = 0; i < count; i++)
    if (arguments[i]->type == ITN_UNTYPED)
      return itn_node_fail (arguments[i], error,
                            _ ("A comparison with missing is never true. Write \"is missing\" or "
                               "\"is not missing\"."));
  if (itn_nodes_unify (arguments, count, error) == 0)
    return FALSE;

  for (guint i = 1; i < count; i++)
    match_literal (arguments[i], arguments[0]->type);
  match_literal (arguments[0], arguments[1]->type);
  call->type = ITN_BOOLEAN;
  return TRUE;
}

ItnColumn *
itn_apply_comparison (const ItnNode *call, ItnColumn *first, const ItnScope *scope, GError **error)
{
  g_autoptr (ItnColumn) second = itn_chain_evaluate (call->operands->pdata[0], scope, error);

  return second != NULL ? itn_compare (first, second, call->function->variant) : NULL;
}
