/* Features: how the columns of a table become the numbers that every learner works on. An encoder
 * is fitted on the training rows alone and is then immutable, so any thread may apply it.
 *
 * Integers, reals, dates and timestamps become standardised numbers. Text, categories and booleans
 * are one-hot: each level has a slot, and a row holds only the number of its slot.
 */
#pragma once

#include <itinera/base/job.h>
#include <itinera/mining/labels.h>
#include <itinera/table/table.h>

G_BEGIN_DECLS

#define ITN_MAX_LEVELS 100000

/* Encoded rows lie in blocks of this many, column by column, which suits vector instructions. */
#define ITN_BLOCK_ROWS 64

/* Past the last row, numbers are zero and there are no slots. */
typedef struct
{
  gint64 n_rows;
  gint64 n_blocks;
  guint n_numbers;
  guint n_levelled;
  guint n_slots; /* the numbers come first, then the levels of each levelled feature */
  double *numbers;
  gint32 *slots; /* -1 for a level that training did not see */
} ItnMatrix;

void itn_matrix_free (ItnMatrix *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnMatrix, itn_matrix_free)

static inline double *
itn_matrix_get_numbers (const ItnMatrix *self, gint64 block, guint number)
{
  return self->numbers + (block * self->n_numbers + number) * ITN_BLOCK_ROWS;
}

static inline gint32 *
itn_matrix_get_slots (const ItnMatrix *self, gint64 block, guint levelled)
{
  return self->slots + (block * self->n_levelled + levelled) * ITN_BLOCK_ROWS;
}

static inline guint
itn_matrix_count_rows (const ItnMatrix *self, gint64 block)
{
  return (guint) MIN (self->n_rows - block * ITN_BLOCK_ROWS, ITN_BLOCK_ROWS);
}

typedef struct
{
  char *name;
  ItnType type;      /* in training */
  double mean;       /* numbers: also stands in for one that is missing or infinite */
  double scale;      /* numbers: the standard deviation, or 1 if that is zero */
  ItnLabels *levels; /* NULL for a number */
  guint commonest;   /* the level that stands in for a missing value */
  guint place;       /* among the numbers, or among the levelled features */
  guint slot;        /* its only slot, or that of its first level */
} ItnFeature;

typedef struct _ItnEncoder ItnEncoder;

/* Learns from the columns `names`. If there are none, it takes every column but `target`, leaves
 * out those that are empty or look like ids, and adds a line to `notices` that says so. */
ItnEncoder *itn_encoder_fit (ItnTable *table,
                             const char *const *names,
                             const char *target,
                             GPtrArray *notices,
                             ItnJob *job,
                             GError **error);
void itn_encoder_free (ItnEncoder *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnEncoder, itn_encoder_free)

guint itn_encoder_get_n_features (const ItnEncoder *self);
const ItnFeature *itn_encoder_get_feature (const ItnEncoder *self, guint feature);
guint itn_encoder_get_n_slots (const ItnEncoder *self);
gsize itn_encoder_get_bytes (const ItnEncoder *self);

/* Finds each feature by its name. Fails, naming the column, if it is not there or cannot mean what
 * it meant in training. */
ItnMatrix *itn_encoder_apply (const ItnEncoder *self, ItnTable *table, ItnJob *job, GError **error);

/* The state encoding. The variant is floating. Decoding trusts nothing, and gives NULL if the
 * state is damaged. */
GVariant *itn_encoder_encode (const ItnEncoder *self);
ItnEncoder *itn_encoder_decode (GVariant *state);

G_END_DECLS
