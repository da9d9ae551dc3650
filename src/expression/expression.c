#include "expression/function.h"
#include "table/bits.h"

#include <itinera/expression/expression.h>

struct _ItnExpression
{
  int references; /* atomic */
  char *formula;
  ItnChain *chain;
  ItnSchema *schema; /* NULL unless bound */
};

ItnExpression *
itn_expression_parse (const char *text, GError **error)
{
  g_autoptr (ItnExpression) self = g_new0 (ItnExpression, 1);

  self->references = 1;
  self->formula = g_strdup (text);
  self->chain = itn_chain_parse (self->formula, error);
  return self->chain != NULL ? g_steal_pointer (&self) : NULL;
}

ItnExpression *
itn_expression_bind (ItnExpression *self, ItnSchema *schema, GError **error)
{
  g_autoptr (ItnExpression) bound = NULL;

  if (self->schema != NULL && itn_schema_equal (self->schema, schema))
    return itn_expression_ref (self);

  /* Binding changes the nodes, and parsing is the simplest way to get new ones. */
  bound = itn_expression_parse (self->formula, error);
  if (bound == NULL || !itn_chain_bind (bound->chain, schema, error))
    return NULL;
  itn_node_settle (itn_chain_get_last (bound->chain), ITN_TEXT);
  bound->schema = itn_schema_ref (schema);
  return g_steal_pointer (&bound);
}

ItnExpression *
itn_expression_ref (ItnExpression *self)
{
  g_atomic_int_inc (&self->references);
  return self;
}

void
itn_expression_unref (ItnExpression *self)
{
  if (!g_atomic_int_dec_and_test (&self->references))
    return;
  g_clear_pointer (&self->chain, g_ptr_array_unref);
  g_clear_pointer (&self->schema, itn_schema_unref);
  g_free (self->formula);
  g_free (self);
}

ItnType
itn_expression_get_type (ItnExpression *self)
{
  g_return_val_if_fail (self->schema != NULL, 0);

  return itn_chain_get_last (self->chain)->type;
}

static gboolean
chain_names_only (ItnChain *chain, ItnSchema *schema)
{
  const ItnNode *start = chain->pdata[0];

  if (start->value == NULL && itn_schema_find (schema, start->name) < 0)
    return FALSE;
  for (guint i = 1; i < chain->len; i++)
    {
      const ItnNode *call = chain->pdata[i];

      for (guint j = 0; j < call->operands->len; j++)
        if (!chain_names_only (call->operands->pdata[j], schema))
          return FALSE;
    }
  return TRUE;
}

gboolean
itn_expression_names_only (ItnExpression *self, ItnSchema *schema)
{
  return chain_names_only (self->chain, schema);
}

ItnColumn *
itn_expression_evaluate (ItnExpression *self, ItnBatch *batch, GError **error)
{
  gint64 n_rows = itn_batch_get_n_rows (batch);
  g_autofree guint64 *all = itn_bits_new (n_rows, TRUE);
  g_autoptr (ItnColumn) value = NULL;

  g_return_val_if_fail (self->schema != NULL, NULL);
  g_return_val_if_fail (itn_schema_equal (self->schema, itn_batch_get_schema (batch)), NULL);

  if (n_rows == 0)
    return itn_column_new_missing (itn_expression_get_type (self), 0);
  value = itn_chain_evaluate (self->chain, &(ItnScope){ batch, n_rows, all }, error);
  if (value != NULL && itn_column_get_length (value) != n_rows)
    return itn_column_repeat (value, 0, n_rows);
  return g_steal_pointer (&value);
}
