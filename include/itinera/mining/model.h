/* Models: immutable and counted by reference, so any thread may use one. A model holds its encoder
 * and so applies to raw rows. What a learner adds to that is handled by its ItnModelClass.
 */
#pragma once

#include <itinera/mining/encoder.h>

G_BEGIN_DECLS

#define ITN_MAX_CLASSES 1000

/* The types that a column of classes may have. */
#define ITN_CLASS_TYPES                                                                            \
  (1u << ITN_TEXT | 1u << ITN_CATEGORY | 1u << ITN_INTEGER | 1u << ITN_BOOLEAN)

/* What to learn. */
typedef struct
{
  const char *target;
  const char *const *features; /* NULL or none: every other column that is of use */
} ItnGoal;

/* Training rows, as every classifier takes them. */
typedef struct
{
  char *target;
  ItnLabels *classes;
  ItnEncoder *encoder;
  ItnMatrix *matrix;
  gint32 *answers; /* each row's class */
} ItnExamples;

/* Leaves out rows whose target is missing. Adds what the user should know to `notices`, whose
 * strings it must free. */
ItnExamples *itn_examples_new (
    ItnTable *table, const ItnGoal *goal, GPtrArray *notices, ItnJob *job, GError **error);
void itn_examples_free (ItnExamples *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnExamples, itn_examples_free)

typedef struct _ItnModel ItnModel;

typedef struct
{
  const char *name; /* in stored models */
  const char *title;
  void (*free) (gpointer fitted);
  gsize (*get_bytes) (const ItnModel *model);
  /* Writes ITN_BLOCK_ROWS probabilities for each class in turn. */
  void (*predict) (const ItnModel *model, const ItnMatrix *matrix, gint64 block, double *out);
  void (*describe) (const ItnModel *model, GString *out);
  GVariant *(*encode) (const ItnModel *model); /* floating; data only */
  /* Gives `fitted` for a model that has all else, or NULL if `state` is damaged. */
  gpointer (*decode) (const ItnModel *model, GVariant *state);
} ItnModelClass;

struct _ItnModel
{
  const ItnModelClass *model_class;
  char *target;
  ItnLabels *classes;
  ItnEncoder *encoder;
  gint64 n_examples;
  gpointer fitted;
};

/* Takes `fitted`, and the target, classes and encoder out of `examples`. */
ItnModel *itn_model_new (const ItnModelClass *model_class, ItnExamples *examples, gpointer fitted);
ItnModel *itn_model_ref (ItnModel *self);
void itn_model_unref (ItnModel *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnModel, itn_model_unref)

gsize itn_model_get_bytes (const ItnModel *self);
/* For a person to read. The caller frees it. */
char *itn_model_describe (const ItnModel *self);

/* The likeliest class of each row, in the target's type. Unless `probabilities` is NULL, it gets a
 * new column for each class. */
ItnColumn *itn_model_predict (
    const ItnModel *self, ItnBatch *batch, ItnColumn **probabilities, ItnJob *job, GError **error);

/* The state encoding. The variant is floating. Decoding trusts nothing. */
GVariant *itn_model_encode (const ItnModel *self);
ItnModel *itn_model_decode (GVariant *state, GError **error);

G_END_DECLS
