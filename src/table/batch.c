#include "table/storage.h"

#include <itinera/table/batch.h>

struct _ItnBatch
{
  int references; /* atomic */
  guint n_columns;
  ItnSchema *schema;
  gint64 n_rows;
  gsize bytes;
  ItnColumn *columns[];
};

/* Fill its columns, then seal it. */
static ItnBatch *
allocate (ItnSchema *schema, gint64 n_rows)
{
  guint n_columns = itn_schema_get_n_columns (schema);
  gsize size = sizeof (ItnBatch) + n_columns * sizeof (ItnColumn *);
  ItnBatch *self = g_malloc (size);

  *self = (ItnBatch){ 1, n_columns, itn_schema_ref (schema), n_rows, size };
  return self;
}

static ItnBatch *
seal (ItnBatch *self)
{
  for (guint i = 0; i < self->n_columns; i++)
    {
      ItnColumn *column = self->columns[i];

      /* Readers trust these two, and would run off the end of an array. */
      g_assert (column != NULL && column->length == self->n_rows);
      g_assert (column->type == itn_schema_get_type (self->schema, i));
      self->bytes += itn_column_get_bytes_beside (column, i > 0 ? self->columns[i - 1] : NULL);
    }
  return self;
}

ItnBatch *
itn_batch_new_take (ItnSchema *schema, ItnColumn *const *columns, gint64 n_rows)
{
  ItnBatch *self = allocate (schema, n_rows);

  for (guint i = 0; i < self->n_columns; i++)
    self->columns[i] = columns[i];
  return seal (self);
}

ItnBatch *
itn_batch_new_empty (ItnSchema *schema)
{
  ItnBatch *self = allocate (schema, 0);

  for (guint i = 0; i < self->n_columns; i++)
    {
      ItnDraft draft = itn_draft_new (itn_schema_get_type (schema, i), 0);

      self->columns[i] = itn_draft_finish (&draft, 0);
    }
  return seal (self);
}

ItnBatch *
itn_batch_ref (ItnBatch *self)
{
  g_atomic_int_inc (&self->references);
  return self;
}

void
itn_batch_unref (ItnBatch *self)
{
  if (!g_atomic_int_dec_and_test (&self->references))
    return;
  for (guint i = 0; i < self->n_columns; i++)
    itn_column_unref (self->columns[i]);
  itn_schema_unref (self->schema);
  g_free (self);
}

ItnSchema *
itn_batch_get_schema (ItnBatch *self)
{
  return self->schema;
}

gint64
itn_batch_get_n_rows (ItnBatch *self)
{
  return self->n_rows;
}

ItnColumn *
itn_batch_get_column (ItnBatch *self, guint column)
{
  g_return_val_if_fail (column < self->n_columns, NULL);

  return self->columns[column];
}

gsize
itn_batch_get_bytes (ItnBatch *self)
{
  return self->bytes;
}

ItnBatch *
itn_batch_with_column (ItnBatch *self, const char *name, ItnColumn *column)
{
  g_autoptr (ItnSchema) schema = itn_schema_new_with (self->schema, name, column->type);
  ItnBatch *derived = allocate (schema, self->n_rows);
  guint place = itn_schema_find (schema, name);

  for (guint i = 0; i < derived->n_columns; i++)
    derived->columns[i] = i == place ? column : itn_column_ref (self->columns[i]);
  return seal (derived);
}

ItnBatch *
itn_batch_slice (ItnBatch *self, gint64 start, gint64 length)
{
  ItnBatch *slice;

  g_return_val_if_fail (start >= 0 && length >= 0 && length <= self->n_rows - start, NULL);

  if (length == self->n_rows)
    return itn_batch_ref (self);
  slice = allocate (self->schema, length);
  for (guint i = 0; i < self->n_columns; i++)
    slice->columns[i] = itn_column_slice (self->columns[i], start, length);
  return seal (slice);
}

ItnBatch *
itn_batch_filter (ItnBatch *self, ItnColumn *mask, gboolean keep)
{
  g_auto (ItnView) view = itn_column_view (mask);
  g_autofree guint64 *others = NULL;
  const guint64 *bits = view.values;
  ItnBatch *kept;
  gint64 n_kept;

  g_return_val_if_fail (view.type == ITN_BOOLEAN && view.length == self->n_rows, NULL);

  if (!keep)
    {
      others = itn_bits_new (self->n_rows, TRUE);
      for (gint64 word = 0; word < itn_bits_words (self->n_rows); word++)
        others[word] &= ~bits[word];
      bits = others;
    }
  n_kept = itn_bits_count (bits, self->n_rows);
  if (n_kept == self->n_rows)
    return itn_batch_ref (self);

  kept = allocate (self->schema, n_kept);
  itn_columns_select (self->columns, self->n_columns, bits, n_kept, kept->columns);
  return seal (kept);
}

ItnBatch *
itn_batch_dup (ItnBatch *self)
{
  ItnBatch *copy = allocate (self->schema, self->n_rows);

  for (guint i = 0; i < self->n_columns; i++)
    copy->columns[i] = itn_column_dup (self->columns[i]);
  return seal (copy);
}
