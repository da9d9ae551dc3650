/* A batch: some rows of a table, as columns of one length. Immutable and counted by reference.
 * A derived batch shares the columns that it did not change.
 */
#pragma once

#include <itinera/table/schema.h>

G_BEGIN_DECLS

/* Rows in a batch unless a run says otherwise: few enough to stay in cache through a chain. */
#define ITN_BATCH_ROWS 8192

typedef struct _ItnBatch ItnBatch;

/* Adds a reference to `schema`, and takes each of `columns` but not the array. */
ItnBatch *itn_batch_new_take (ItnSchema *schema, ItnColumn *const *columns, gint64 n_rows);
ItnBatch *itn_batch_new_empty (ItnSchema *schema);
ItnBatch *itn_batch_ref (ItnBatch *self);
void itn_batch_unref (ItnBatch *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnBatch, itn_batch_unref)

ItnSchema *itn_batch_get_schema (ItnBatch *self);
gint64 itn_batch_get_n_rows (ItnBatch *self);
ItnColumn *itn_batch_get_column (ItnBatch *self, guint column);
/* The memory that the batch keeps alive. Costs nothing. */
gsize itn_batch_get_bytes (ItnBatch *self);

/* Deriving. Each returns a new reference. */

/* With the column `name` replaced in its place, or else added at the end. Takes `column`. */
ItnBatch *itn_batch_with_column (ItnBatch *self, const char *name, ItnColumn *column);
ItnBatch *itn_batch_slice (ItnBatch *self, gint64 start, gint64 length);
/* The rows where the boolean column `mask` is true; with `keep` false, all the others. */
ItnBatch *itn_batch_filter (ItnBatch *self, ItnColumn *mask, gboolean keep);
/* Shares no column memory with `self`. */
ItnBatch *itn_batch_dup (ItnBatch *self);

/* The state encoding. The variant is floating. Decoding trusts nothing. */
GVariant *itn_batch_encode (ItnBatch *self);
ItnBatch *itn_batch_decode (GVariant *state, GError **error);

G_END_DECLS
