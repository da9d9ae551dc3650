/* One feature of an encoder: learning it from a column, and encoding a column with it. Threads may
 * work on different features at once.
 */
#pragma once

#include <itinera/mining/encoder.h>

typedef enum
{
  ITN_FEATURE_USEFUL,
  ITN_FEATURE_EMPTY,
  ITN_FEATURE_ID,
} ItnFeatureVerdict;

gboolean itn_type_has_levels (ItnType type);

/* Fills in what `self`, which has its name and type, learns from that column of `table`. With a
 * `verdict` it also judges the column, and may leave one that is not useful unfinished. */
gboolean
itn_feature_fit (ItnFeature *self, ItnTable *table, ItnFeatureVerdict *verdict, GError **error);
void itn_feature_clear (ItnFeature *self);

/* Writes its column of `matrix`. */
gboolean
itn_feature_apply (const ItnFeature *self, ItnTable *table, ItnMatrix *matrix, GError **error);
