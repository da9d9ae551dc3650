/* Brings batches with different columns to one schema, matching columns by name. */
#pragma once

#include <itinera/table/batch.h>

G_BEGIN_DECLS

/* Every column of `batches`, in the order first seen, with the type that all its values need. A
 * column that has no values has no say. `mixed` gets the names of those that only text can hold. */
ItnSchema *itn_schema_unify (ItnBatch *const *batches, guint count, GStrv *mixed);

/* `self` with the columns of `schema`; those that it lacks are missing. Fails, naming the column,
 * rather than drop one or change a value. */
ItnBatch *itn_batch_conform (ItnBatch *self, ItnSchema *schema, GError **error);

G_END_DECLS
