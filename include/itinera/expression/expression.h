/* The formula language, evaluated a column at a time. docs/formulas.md is its reference.
 * Expressions are immutable and counted by reference, so many threads may evaluate one.
 * Errors give the position in the formula.
 */
#pragma once

#include <itinera/table/batch.h>

G_BEGIN_DECLS

typedef struct _ItnExpression ItnExpression;

/* Checks the syntax only. The result must be bound before it is evaluated. */
ItnExpression *itn_expression_parse (const char *text, GError **error);
/* A new expression for batches of `schema`, with names resolved and types checked. */
ItnExpression *itn_expression_bind (ItnExpression *self, ItnSchema *schema, GError **error);
ItnExpression *itn_expression_ref (ItnExpression *self);
void itn_expression_unref (ItnExpression *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnExpression, itn_expression_unref)

/* The type that a bound expression gives. */
ItnType itn_expression_get_type (ItnExpression *self);
/* Whether `schema` has every column that the formula names. */
gboolean itn_expression_names_only (ItnExpression *self, ItnSchema *schema);

/* A value for each row of `batch`. */
ItnColumn *itn_expression_evaluate (ItnExpression *self, ItnBatch *batch, GError **error);

G_END_DECLS
