/* The distinct values of a column: a target's classes, or a feature's levels. Values are matched
 * by their spelling, so the integer 7, the real 7 and the text "7" are one label. Immutable.
 */
#pragma once

#include <itinera/table/column.h>

G_BEGIN_DECLS

/* Codes that stand for no label. */
#define ITN_LABEL_MISSING (-1)
#define ITN_LABEL_UNSEEN (-2)

typedef struct _ItnLabels ItnLabels;

/* The values present in `column`, in the order of its type. NULL if there are more than `limit`. */
ItnLabels *itn_labels_new (ItnColumn *column, guint limit);
void itn_labels_free (ItnLabels *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnLabels, itn_labels_free)

guint itn_labels_get_count (const ItnLabels *self);
const char *itn_labels_get_name (const ItnLabels *self, guint label);
/* A row for each label, in the type of the column that they came from. */
ItnColumn *itn_labels_get_values (const ItnLabels *self);
gsize itn_labels_get_bytes (const ItnLabels *self);

/* The label of each row of `column`, which may have any type. The caller frees it. */
gint32 *itn_labels_match (const ItnLabels *self, ItnColumn *column);

/* The state encoding. The variant is floating. Decoding trusts nothing, and gives NULL if the
 * state is damaged. */
GVariant *itn_labels_encode (const ItnLabels *self);
ItnLabels *itn_labels_decode (GVariant *state);

G_END_DECLS
