#include "mining/softmax.h"

#include <math.h>

/* Inlined into each set of kernels, and so compiled for each kind of processor. */
#define KERNEL static inline __attribute__ ((always_inline))

#define LANES 4
#define BLOCK_VECTORS (ITN_BLOCK_ROWS / LANES)
#define BLOCK_LINES ((gsize) 8) /* of the cache */
/* As many sums as fit in registers. */
#define TILE_VECTORS 8

typedef double Vector __attribute__ ((vector_size (LANES * 8), aligned (8), may_alias));
typedef gint64 Bits __attribute__ ((vector_size (LANES * 8)));

#define SPREAD(value) ((Vector){ value, value, value, value })
#define CHOOSE(mask, yes, no) ((Vector) (((mask) & (Bits) (yes)) | (~(mask) & (Bits) (no))))
#define LARGER(one, other) CHOOSE ((one) > (other), one, other)
#define TOTAL(vector) (((vector)[0] + (vector)[1]) + ((vector)[2] + (vector)[3]))

/* For powers of at most zero, to the last digit or two. The C library's own is not vectorised, and
 * its last digit depends on the processor. */
KERNEL void
exponentiate (Vector *value)
{
  static const double inverse_factorials[] = {
    1 / 479001600., 1 / 39916800., 1 / 3628800., 1 / 362880., 1 / 40320., 1 / 5040., 1 / 720.,
    1 / 120.,       1 / 24.,       1 / 6.,       1 / 2.,      1,          1,
  };
  const double rounder = 0x1.8p52;
  const double ln2_high = 0x1.62e42fee00000p-1, ln2_low = 0x1.a39ef35793c76p-33;
  /* Smaller results would make products subnormal, which is slow. */
  Bits matters = *value > SPREAD (-500.);
  Vector power = CHOOSE (matters, *value, SPREAD (0.));
  Vector shifted = power * M_LOG2E + rounder;
  Vector doublings = shifted - rounder;
  Vector rest = (power - doublings * ln2_high) - doublings * ln2_low;
  Vector series = SPREAD (1 / 6227020800.);
  Bits exponent = ((Bits) shifted + 1023) & 0x7ff;

#pragma GCC unroll 16
  for (gsize i = 0; i < G_N_ELEMENTS (inverse_factorials); i++)
    series = series * rest + inverse_factorials[i];
  *value = CHOOSE (matters, series * (Vector) (exponent << 52), SPREAD (0.));
}

KERNEL void
score_class (const ItnMatrix *matrix, gint64 block, const double *weights, double *scores)
{
  const Vector *numbers = (const Vector *) itn_matrix_get_numbers (matrix, block, 0);

  for (gsize tile = 0; tile < BLOCK_VECTORS; tile += TILE_VECTORS)
    {
      Vector sums[TILE_VECTORS];

#pragma GCC unroll 8
      for (gsize i = 0; i < TILE_VECTORS; i++)
        sums[i] = SPREAD (0.) + weights[matrix->n_slots];
      for (gsize number = 0; number < matrix->n_numbers; number++)
        {
#pragma GCC unroll 8
          for (gsize i = 0; i < TILE_VECTORS; i++)
            sums[i] += weights[number] * numbers[number * BLOCK_VECTORS + tile + i];
        }
#pragma GCC unroll 8
      for (gsize i = 0; i < TILE_VECTORS; i++)
        ((Vector *) scores)[tile + i] = sums[i];
    }

  for (guint levelled = 0; levelled < matrix->n_levelled; levelled++)
    {
      const gint32 *slots = itn_matrix_get_slots (matrix, block, levelled);

      for (gsize row = 0; row < ITN_BLOCK_ROWS; row++)
        if (slots[row] >= 0)
          scores[row] += weights[slots[row]];
    }
}

/* Each row's scores, less the highest of them. */
KERNEL void
score (const ItnSoftmax *self, gint64 block, double *scores)
{
  gsize stride = self->matrix->n_slots + 1;

  for (gsize k = 0; k < self->n_classes; k++)
    score_class (self->matrix, block, self->weights + k * stride, scores + k * ITN_BLOCK_ROWS);
  for (gsize i = 0; i < BLOCK_VECTORS; i++)
    {
      Vector *column = (Vector *) scores + i;
      Vector highest = column[0];

      for (gsize k = 1; k < self->n_classes; k++)
        highest = LARGER (column[k * BLOCK_VECTORS], highest);
      for (gsize k = 0; k < self->n_classes; k++)
        column[k * BLOCK_VECTORS] -= highest;
    }
}

/* Turns scores into probabilities. `totals` gets what each row was divided by. */
KERNEL void
normalise (gsize n_classes, double *scores, double *totals)
{
  for (gsize i = 0; i < n_classes * BLOCK_VECTORS; i++)
    exponentiate ((Vector *) scores + i);
  for (gsize i = 0; i < BLOCK_VECTORS; i++)
    {
      Vector *column = (Vector *) scores + i;
      Vector total = column[0];

      for (gsize k = 1; k < n_classes; k++)
        total += column[k * BLOCK_VECTORS];
      for (gsize k = 0; k < n_classes; k++)
        column[k * BLOCK_VECTORS] /= total;
      ((Vector *) totals)[i] = total;
    }
}

KERNEL void
add_slopes (const ItnMatrix *matrix, gint64 block, const double *misses, double *gradient)
{
  const Vector *numbers = (const Vector *) itn_matrix_get_numbers (matrix, block, 0);
  const Vector *vectors = (const Vector *) misses;
  Vector total = vectors[0];

  for (gsize number = 0; number < matrix->n_numbers; number++, numbers += BLOCK_VECTORS)
    {
      Vector sums[2] = { vectors[0] * numbers[0], vectors[1] * numbers[1] };

#pragma GCC unroll 16
      for (gsize i = 2; i < BLOCK_VECTORS; i++)
        sums[i % 2] += vectors[i] * numbers[i];
      sums[0] += sums[1];
      gradient[number] += TOTAL (sums[0]);
    }
  for (guint levelled = 0; levelled < matrix->n_levelled; levelled++)
    {
      const gint32 *slots = itn_matrix_get_slots (matrix, block, levelled);

      for (gsize row = 0; row < ITN_BLOCK_ROWS; row++)
        if (slots[row] >= 0)
          gradient[slots[row]] += misses[row];
    }
  for (gsize i = 1; i < BLOCK_VECTORS; i++)
    total += vectors[i];
  gradient[matrix->n_slots] += TOTAL (total);
}

/* Asks for one class's share of the next block, which then arrives while this one is worked on. */
KERNEL void
fetch_ahead (const ItnSoftmax *self, gint64 block, gsize k)
{
  const double *next = itn_matrix_get_numbers (self->matrix, block + 1, 0);
  gsize n_lines = block + 1 < self->matrix->n_blocks ? self->matrix->n_numbers * BLOCK_LINES : 0;

  for (gsize line = n_lines * k / self->n_classes; line < n_lines * (k + 1) / self->n_classes;
       line++)
    __builtin_prefetch (next + line * (ITN_BLOCK_ROWS / BLOCK_LINES), 0, 2);
}

KERNEL void
predict (const ItnSoftmax *self, gint64 block, double *scores)
{
  double totals[ITN_BLOCK_ROWS];

  score (self, block, scores);
  normalise (self->n_classes, scores, totals);
}

KERNEL double
learn (
    const ItnSoftmax *self, gint64 block, const gint32 *answers, double *scores, double *gradient)
{
  gsize n_rows = itn_matrix_count_rows (self->matrix, block);
  double totals[ITN_BLOCK_ROWS];
  double loss = 0;
  /* No total is above ITN_MAX_CLASSES, so one logarithm of their product serves the block. */
  double product = 1;

  answers += block * ITN_BLOCK_ROWS;
  score (self, block, scores);
  for (gsize row = 0; row < n_rows; row++)
    loss -= scores[(gsize) answers[row] * ITN_BLOCK_ROWS + row];
  normalise (self->n_classes, scores, totals);
  for (gsize row = 0; row < n_rows; row++)
    {
      product *= totals[row];
      scores[(gsize) answers[row] * ITN_BLOCK_ROWS + row] -= 1;
    }

  for (gsize k = 0; k < self->n_classes; k++)
    {
      double *misses = scores + k * ITN_BLOCK_ROWS;

      for (gsize row = n_rows; row < ITN_BLOCK_ROWS; row++)
        misses[row] = 0;
      fetch_ahead (self, block, k);
      add_slopes (self->matrix, block, misses, gradient + k * (self->matrix->n_slots + 1));
    }
  return loss + log (product);
}

static void
predict_portably (const ItnSoftmax *self, gint64 block, double *scores)
{
  predict (self, block, scores);
}

static double
learn_portably (
    const ItnSoftmax *self, gint64 block, const gint32 *answers, double *scores, double *gradient)
{
  return learn (self, block, answers, scores, gradient);
}

const ItnSoftmaxKernels itn_softmax_portable = { predict_portably, learn_portably };

#ifdef __x86_64__
__attribute__ ((target ("avx2"))) static void
predict_with_avx2 (const ItnSoftmax *self, gint64 block, double *scores)
{
  predict (self, block, scores);
}

__attribute__ ((target ("avx2"))) static double
learn_with_avx2 (
    const ItnSoftmax *self, gint64 block, const gint32 *answers, double *scores, double *gradient)
{
  return learn (self, block, answers, scores, gradient);
}
#endif

const ItnSoftmaxKernels *
itn_softmax_get_kernels (void)
{
#ifdef __x86_64__
  static const ItnSoftmaxKernels avx2 = { predict_with_avx2, learn_with_avx2 };

  if (__builtin_cpu_supports ("avx2"))
    return &avx2;
#endif
  return &itn_softmax_portable;
}
