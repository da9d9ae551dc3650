/* Counts of each actual class against each predicted one. Classes match by their spelling, whatever
 * the types of the columns. One thread at a time may change it.
 */
#pragma once

#include <itinera/table/table.h>

G_BEGIN_DECLS

typedef struct _ItnConfusion ItnConfusion;

ItnConfusion *itn_confusion_new (void);
void itn_confusion_free (ItnConfusion *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnConfusion, itn_confusion_free)

/* A row with no actual class is left out; one with no prediction is a miss. Each fails if the
 * values are too many to be classes. */
gboolean
itn_confusion_add (ItnConfusion *self, ItnColumn *actual, ItnColumn *predicted, GError **error);
gboolean itn_confusion_merge (ItnConfusion *self, const ItnConfusion *other, GError **error);

/* From 0 to 1; NaN if no row was counted. */
double itn_confusion_get_accuracy (const ItnConfusion *self);
/* "Accuracy: 91.5% (3202 of 3498)", then a line for each thing that bears on it. The caller frees
 * it. */
char *itn_confusion_describe (const ItnConfusion *self);
/* A row for each class in the column "actual", and a column "predicted CLASS" for each class. */
ItnTable *itn_confusion_to_table (const ItnConfusion *self);

/* The state encoding. The variant is floating. Decoding trusts nothing. */
#define ITN_CONFUSION_FORMAT "(xa(smsx))"
GVariant *itn_confusion_encode (const ItnConfusion *self);
ItnConfusion *itn_confusion_decode (GVariant *state, GError **error);

G_END_DECLS
