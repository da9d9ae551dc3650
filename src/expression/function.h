/* Operators and functions. To add one, write its two callbacks and list it in functions.c. */
#pragma once

#include "expression/node.h"

/* Checks the types of the arguments, given as the last node of each, and sets `call->type`. */
typedef gboolean ItnBindFunc (ItnNode *call, ItnNode **arguments, guint count, GError **error);

/* Evaluates `call->operands` as far as it needs them. A column of one row, whether an argument or
 * the result, stands for every row. */
typedef ItnColumn *
ItnApplyFunc (const ItnNode *call, ItnColumn *first, const ItnScope *scope, GError **error);

struct _ItnFunction
{
  const char *name;
  ItnBindFunc *bind;
  ItnApplyFunc *apply;
  int variant;       /* tells apart those that share callbacks */
  gboolean by_level; /* cannot fail, and missing gives missing: may run on a category's levels */

  /* Only for those that are called by name. */
  const char *usage;
  guint fewest, most; /* arguments */
};

const ItnFunction *itn_function_get_operator (const char *name);
/* In any case; NULL if there is none. */
const ItnFunction *itn_function_find (const char *name);
/* A sentence that offers other names. The caller frees it. */
char *itn_function_suggest (const char *name);

/* For binding. */

/* Gives the word `missing` a type. Does nothing to other nodes. */
void itn_node_settle (ItnNode *node, ItnType type);
/* The type that holds the values of all `nodes`, whose literals it adapts; or 0 with an error. */
ItnType itn_nodes_unify (ItnNode **nodes, guint count, GError **error);
/* Fails, saying what `node` is and what `call` needs instead. */
gboolean itn_node_refuse (const ItnNode *node, const ItnNode *call, ItnType needed, GError **error);
gboolean itn_node_require_condition (ItnNode *node, const ItnNode *call, GError **error);

static inline gboolean
itn_type_is_number (ItnType type)
{
  return type == ITN_INTEGER || type == ITN_REAL;
}

/* arithmetic.c */
typedef enum
{
  ITN_ADD,
  ITN_SUBTRACT,
  ITN_MULTIPLY,
  ITN_DIVIDE,
  ITN_MODULO,
} ItnArithmetic;

ItnBindFunc itn_bind_arithmetic;
ItnApplyFunc itn_apply_arithmetic, itn_apply_negation;

/* comparison.c */
typedef enum
{
  ITN_LESS = 1 << 0,
  ITN_EQUAL = 1 << 1,
  ITN_GREATER = 1 << 2,
  ITN_OPPOSITE = 1 << 3, /* true wherever the other flags give false, as for NaN */
} ItnRelation;

ItnBindFunc itn_bind_comparison;
ItnApplyFunc itn_apply_comparison;
ItnColumn *itn_compare (ItnColumn *left, ItnColumn *right, ItnRelation relation);

/* membership.c */
ItnBindFunc itn_bind_membership;
ItnApplyFunc itn_apply_membership;

/* logic.c. A connective's variant is the value that decides it: TRUE for `or`. */
ItnBindFunc itn_bind_logic, itn_bind_presence;
ItnApplyFunc itn_apply_connective, itn_apply_not, itn_apply_presence;
ItnColumn *itn_connect (ItnColumn *left, ItnColumn *right, gboolean decider);

/* choice.c */
ItnBindFunc itn_bind_if, itn_bind_coalesce;
ItnApplyFunc itn_apply_if, itn_apply_coalesce;
