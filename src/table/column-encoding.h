/* One column in the state encoding, the same whatever its storage. Any thread may call. */
#pragma once

#include <itinera/table/column.h>

/* Validity, values, a category's level offsets, and the bytes of the text or the levels.
 * No level offsets mean the levels of the column above, which is that of the batch before. */
#define ITN_COLUMN_FORMAT "(ayayayay)"

/* Floating. `above` may be NULL. */
GVariant *itn_column_encode (ItnColumn *self, ItnColumn *above);
/* NULL if anything in `state` is out of order. */
ItnColumn *itn_column_decode (GVariant *state, ItnType type, gint64 length, ItnColumn *above);
