/* A formula as the parser, the binder and the evaluator share it. Only binding changes a node.
 *
 * A chain is a value followed by the calls that are applied to it in turn: `a + b - c` is
 * [a] [+ b] [- c], and `f(x, y)` is [x] [f y]. So only nesting makes the code recurse, never
 * length.
 */
#pragma once

#include <itinera/table/batch.h>

/* Brackets, calls, `if`, `not` and minus signs inside each other. */
#define ITN_MAX_NESTING 100

/* The type of the word `missing` until its neighbours give it one. */
#define ITN_UNTYPED ((ItnType) 0)

typedef struct _ItnFunction ItnFunction;

/* Of ItnNode, which it owns. */
typedef GPtrArray ItnChain;

typedef struct
{
  const char *formula; /* borrowed */
  const char *at;      /* its place in `formula` */
  ItnType type;        /* what the chain gives up to here, once bound */

  /* A literal. */
  ItnColumn *value; /* of one row */

  /* A column; or the spelling of a literal that is a word. */
  char *name;
  gboolean quoted;
  int column;

  /* A call. */
  const ItnFunction *function;
  GPtrArray *operands; /* a chain for each argument after the first */
  gpointer prepared;   /* whatever the function worked out when it was bound */
  GDestroyNotify free_prepared;
} ItnNode;

/* The rows that a chain is evaluated for. */
typedef struct
{
  ItnBatch *batch;
  gint64 n_rows;         /* at least one */
  const guint64 *needed; /* other rows may get any value, and must cause no error */
} ItnScope;

/* Adds a zeroed node to the end of a chain. */
ItnNode *itn_chain_add (ItnChain *chain, const char *formula, const char *at);
ItnChain *itn_chain_new (void);

static inline ItnNode *
itn_chain_get_last (ItnChain *chain)
{
  return chain->pdata[chain->len - 1];
}

/* Sets an error that starts with the position of `at` in `formula`, and returns FALSE. */
gboolean
itn_formula_fail (GError **error, const char *formula, const char *at, const char *format, ...)
    G_GNUC_PRINTF (4, 5);
#define itn_node_fail(node, error, ...)                                                            \
  itn_formula_fail (error, (node)->formula, (node)->at, __VA_ARGS__)

/* The bytes before `at` in this thread's latest failure. A GError has no room for them. */
gssize itn_formula_get_fault_offset (void);

/* The chain borrows `formula`. */
ItnChain *itn_chain_parse (const char *formula, GError **error);
gboolean itn_chain_bind (ItnChain *chain, ItnSchema *schema, GError **error);
/* A value for each row, or else a column of one row that stands for them all. */
ItnColumn *itn_chain_evaluate (ItnChain *chain, const ItnScope *scope, GError **error);
