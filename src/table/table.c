#include "table/storage.h"

#include <itinera/table/table.h>

typedef struct
{
  ItnBatch *batch;
  gint64 start;
} Part;

struct _ItnTable
{
  int references; /* atomic */
  guint n_parts;
  gint64 n_rows;
  gsize bytes;
  Part parts[];
};

/* Levels that a category shares with the batch before are counted there. */
static gsize
count_bytes_after (ItnBatch *batch, ItnBatch *before)
{
  guint n_columns = itn_schema_get_n_columns (itn_batch_get_schema (batch));
  gsize bytes = itn_batch_get_bytes (batch);
  gconstpointer beside = NULL;

  for (guint i = 0; before != NULL && i < n_columns; i++)
    {
      ItnColumn *column = itn_batch_get_column (batch, i);

      if (column->shared != beside && column->shared == itn_batch_get_column (before, i)->shared)
        bytes -= column->shared_bytes;
      beside = column->shared;
    }
  return bytes;
}

static ItnTable *
table_new_blank (void)
{
  g_autoptr (ItnSchema) schema = itn_schema_new (NULL, 0);
  g_autoptr (ItnBatch) batch = itn_batch_new_empty (schema);

  return itn_table_new (&batch, 1);
}

ItnTable *
itn_table_new (ItnBatch *const *batches, guint count)
{
  ItnTable *self;

  if (count == 0)
    return table_new_blank ();

  self = g_malloc (sizeof (ItnTable) + count * sizeof (Part));
  *self = (ItnTable){ .references = 1, .n_parts = count };
  for (guint i = 0; i < count; i++)
    {
      g_assert (
          itn_schema_equal (itn_batch_get_schema (batches[i]), itn_batch_get_schema (batches[0])));
      self->parts[i] = (Part){ itn_batch_ref (batches[i]), self->n_rows };
      self->n_rows += itn_batch_get_n_rows (batches[i]);
      self->bytes += count_bytes_after (batches[i], i > 0 ? batches[i - 1] : NULL);
    }
  return self;
}

ItnTable *
itn_table_ref (ItnTable *self)
{
  g_atomic_int_inc (&self->references);
  return self;
}

void
itn_table_unref (ItnTable *self)
{
  if (!g_atomic_int_dec_and_test (&self->references))
    return;
  for (guint i = 0; i < self->n_parts; i++)
    itn_batch_unref (self->parts[i].batch);
  g_free (self);
}

ItnSchema *
itn_table_get_schema (ItnTable *self)
{
  return itn_batch_get_schema (self->parts[0].batch);
}

gint64
itn_table_get_n_rows (ItnTable *self)
{
  return self->n_rows;
}

gsize
itn_table_get_bytes (ItnTable *self)
{
  return self->bytes;
}

guint
itn_table_get_n_batches (ItnTable *self)
{
  return self->n_parts;
}

ItnBatch *
itn_table_get_batch (ItnTable *self, guint index)
{
  g_return_val_if_fail (index < self->n_parts, NULL);

  return self->parts[index].batch;
}

gint64
itn_table_get_batch_start (ItnTable *self, guint index)
{
  g_return_val_if_fail (index < self->n_parts, self->n_rows);

  return self->parts[index].start;
}

guint
itn_table_find_batch (ItnTable *self, gint64 row)
{
  guint low = 0;
  guint high = self->n_parts;

  /* The last that starts at or before the row, which passes over empty ones. */
  while (high - low > 1)
    {
      guint middle = low + (high - low) / 2;

      if (self->parts[middle].start <= row)
        low = middle;
      else
        high = middle;
    }
  return low;
}

ItnColumn *
itn_table_dup_column (ItnTable *self, guint column)
{
  g_autofree ItnColumn **columns = g_new (ItnColumn *, self->n_parts);

  for (guint i = 0; i < self->n_parts; i++)
    columns[i] = itn_batch_get_column (self->parts[i].batch, column);
  return itn_column_concat (columns, self->n_parts);
}

ItnTable *
itn_table_dup (ItnTable *self)
{
  g_autoptr (GPtrArray) copies = g_ptr_array_new_with_free_func ((GDestroyNotify) itn_batch_unref);

  for (guint i = 0; i < self->n_parts; i++)
    g_ptr_array_add (copies, itn_batch_dup (self->parts[i].batch));
  return itn_table_new ((ItnBatch **) copies->pdata, copies->len);
}
