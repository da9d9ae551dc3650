/* A whole table: batches of one schema, in order. Immutable and counted by reference. */
#pragma once

#include <itinera/table/batch.h>

G_BEGIN_DECLS

typedef struct _ItnTable ItnTable;

/* Adds a reference to each batch and copies no rows. No batches give a table of no columns. */
ItnTable *itn_table_new (ItnBatch *const *batches, guint count);
ItnTable *itn_table_ref (ItnTable *self);
void itn_table_unref (ItnTable *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnTable, itn_table_unref)

ItnSchema *itn_table_get_schema (ItnTable *self);
gint64 itn_table_get_n_rows (ItnTable *self);
gsize itn_table_get_bytes (ItnTable *self);

/* At least one, which may have no rows. */
guint itn_table_get_n_batches (ItnTable *self);
ItnBatch *itn_table_get_batch (ItnTable *self, guint index);
/* The table's row at which batch `index` starts. */
gint64 itn_table_get_batch_start (ItnTable *self, guint index);
/* The index of the batch that holds `row`. */
guint itn_table_find_batch (ItnTable *self, gint64 row);

/* One column of every batch, end to end. */
ItnColumn *itn_table_dup_column (ItnTable *self, guint column);
/* Shares no column memory with `self`. */
ItnTable *itn_table_dup (ItnTable *self);

/* The state encoding. The variant is floating. Decoding trusts nothing. */
GVariant *itn_table_encode (ItnTable *self);
ItnTable *itn_table_decode (GVariant *state, GError **error);

G_END_DECLS
