/* + - * / % and the minus sign. */
#include "expression/function.h"
#include "expression/operand.h"

#include <glib/gi18n.h>
#include <math.h>

/* Works one block. Returns the rows that overflowed, or whose divisor is zero. */
typedef guint64 (*Kernel) (const void *left, const void *right, void *out, gint64 count);

/* `value` and `flag` are expressions of the operands x and y; `flag` may use the result z. */
#define DEFINE_KERNEL(name, Type, value, flag)                                                     \
  ITN_VECTORISED static guint64 name (const void *restrict left, const void *restrict right,       \
                                      void *restrict out, gint64 count)                            \
  {                                                                                                \
    guint64 flags = 0;                                                                             \
                                                                                                   \
    for (gint64 i = 0; i < count; i++)                                                             \
      {                                                                                            \
        Type x = ((const Type *) left)[i];                                                         \
        Type y = ((const Type *) right)[i];                                                        \
        Type z = (value);                                                                          \
                                                                                                   \
        ((Type *) out)[i] = z;                                                                     \
        flags |= (guint64) (flag) << i;                                                            \
      }                                                                                            \
    return flags;                                                                                  \
  }

static inline gboolean
product_overflows (gint64 x, gint64 y)
{
  gint64 product;

  return __builtin_mul_overflow (x, y, &product);
}

/* A remainder has the sign of the divisor, as in spreadsheets. */
static inline gint64
integer_modulo (gint64 x, gint64 y)
{
  gint64 rest;

  if (y == 0 || y == -1)
    return 0;
  /* Many processors divide short numbers several times faster. */
  if ((guint64) (x | y) <= G_MAXUINT32)
    return (guint32) x % (guint32) y;
  rest = x % y;
  return rest != 0 && (rest ^ y) < 0 ? rest + y : rest;
}

static inline double
real_modulo (double x, double y)
{
  double rest = fmod (x, y);

  if (rest == 0)
    return 0;
  return (rest < 0) != (y < 0) ? rest + y : rest;
}

// clang-format off
DEFINE_KERNEL (add_integers, gint64, (gint64) ((guint64) x + y), ((x ^ z) & (y ^ z)) < 0)
DEFINE_KERNEL (subtract_integers, gint64, (gint64) ((guint64) x - y), ((x ^ y) & (x ^ z)) < 0)
DEFINE_KERNEL (multiply_integers, gint64, (gint64) ((guint64) x * y), product_overflows (x, y))
DEFINE_KERNEL (modulo_integers, gint64, integer_modulo (x, y), y == 0)
DEFINE_KERNEL (add_reals, double, x + y, FALSE)
DEFINE_KERNEL (subtract_reals, double, x - y, FALSE)
DEFINE_KERNEL (multiply_reals, double, x * y, FALSE)
DEFINE_KERNEL (divide_reals, double, x / y, y == 0)
DEFINE_KERNEL (modulo_reals, double, real_modulo (x, y), y == 0)

static const struct
{
  char symbol;
  Kernel integers, reals;
  gboolean divides;
} operations[] = {
  [ITN_ADD] = { '+', add_integers, add_reals },
  [ITN_SUBTRACT] = { '-', subtract_integers, subtract_reals },
  [ITN_MULTIPLY] = { '*', multiply_integers, multiply_reals },
  [ITN_DIVIDE] = { '/', NULL, divide_reals, TRUE },
  [ITN_MODULO] = { '%', modulo_integers, modulo_reals, TRUE },
};
// clang-format on

gboolean
itn_bind_arithmetic (ItnNode *call, ItnNode **arguments, guint count, GError **error)
{
  call->type = call->function->variant == ITN_DIVIDE ? ITN_REAL : ITN_INTEGER;
  for (guint i = 0; i < count; i++)
    {
      itn_node_settle (arguments[i], ITN_INTEGER);
      if (!itn_type_is_number (arguments[i]->type))
        return itn_node_refuse (arguments[i], call, ITN_REAL, error);
      call->type = itn_type_widen (call->type, arguments[i]->type);
    }
  return TRUE;
}

/* The rows of a block whose values are used. A single result is used if any row is. */
static guint64
get_needed (const ItnScope *scope, gint64 length, gint64 block)
{
  return length == 1 ? itn_bits_count (scope->needed, scope->n_rows) > 0 : scope->needed[block];
}

static ItnColumn *
refuse_overflow (const ItnNode *call, const gint64 *x, const gint64 *y, int row, GError **error)
{
  itn_node_fail (call, error,
                 _ ("%lld %c %lld is too large for an integer. To work with reals, which are "
                    "rounded, multiply by 1.0 first."),
                 (long long) x[row], operations[call->function->variant].symbol,
                 (long long) y[row]);
  return NULL;
}

static ItnColumn *
calculate (
    const ItnNode *call, ItnColumn *first, ItnColumn *second, const ItnScope *scope, GError **error)
{
  int variant = call->function->variant;
  Kernel kernel = call->type == ITN_REAL ? operations[variant].reals : operations[variant].integers;
  gint64 length = MAX (first->length, second->length);
  g_auto (ItnDraft) draft = itn_draft_new (call->type, length);
  g_auto (ItnOperand) left = { 0 };
  g_auto (ItnOperand) right = { 0 };
  g_autofree guint64 *present = NULL;

  itn_operand_init (&left, first, call->type);
  itn_operand_init (&right, second, call->type);
  present = itn_views_dup_present (&left.view, &right.view, length);

  for (gint64 block = 0; block < itn_bits_words (length); block++)
    {
      const void *x = itn_operand_get_block (&left, block);
      const void *y = itn_operand_get_block (&right, block);
      guint64 flags =
          kernel (x, y, draft.integers + block * ITN_BLOCK, itn_block_count_rows (block, length));

      if (flags == 0)
        continue;
      if (present == NULL)
        present = itn_bits_new (length, TRUE);
      if (operations[variant].divides)
        present[block] &= ~flags;
      flags &= present[block] & get_needed (scope, length, block);
      if (flags != 0)
        return refuse_overflow (call, x, y, __builtin_ctzll (flags), error);
    }
  itn_draft_take_validity (&draft, g_steal_pointer (&present));
  return itn_draft_finish (&draft, length);
}

ItnColumn *
itn_apply_arithmetic (const ItnNode *call, ItnColumn *first, const ItnScope *scope, GError **error)
{
  g_autoptr (ItnColumn) second = itn_chain_evaluate (call->operands->pdata[0], scope, error);

  return second != NULL ? calculate (call, first, second, scope, error) : NULL;
}

ItnColumn *
itn_apply_negation (const ItnNode *call, ItnColumn *first, const ItnScope *scope, GError **error)
{
  ItnDraft draft = itn_draft_new (ITN_INTEGER, 1);
  g_autoptr (ItnColumn) zero = NULL;

  draft.integers[0] = 0;
  zero = itn_draft_finish (&draft, 1);
  return calculate (call, zero, first, scope, error);
}
