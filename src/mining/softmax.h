/* The arithmetic of a linear classifier, on one block of rows. Every set of kernels does the same
 * operations in the same order, and so gives the same bits. Any thread may call.
 *
 * `weights` has, for each class in turn, one for each of the matrix's slots and then the intercept.
 * `scores` has ITN_BLOCK_ROWS numbers for each class in turn.
 */
#pragma once

#include <itinera/mining/encoder.h>

typedef struct
{
  const ItnMatrix *matrix;
  const double *weights;
  guint n_classes;
} ItnSoftmax;

typedef struct
{
  /* Leaves the probabilities in `scores`. */
  void (*predict) (const ItnSoftmax *softmax, gint64 block, double *scores);
  /* Returns the block's log loss and adds its slopes to `gradient`. `scores` is scratch. */
  double (*learn) (const ItnSoftmax *softmax,
                   gint64 block,
                   const gint32 *answers,
                   double *scores,
                   double *gradient);
} ItnSoftmaxKernels;

extern const ItnSoftmaxKernels itn_softmax_portable;

/* The fastest that this processor can run. */
const ItnSoftmaxKernels *itn_softmax_get_kernels (void);
