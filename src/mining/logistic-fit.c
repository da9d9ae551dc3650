#include <glib/gi18n.h>
#include <itinera/base/error.h>
#include <itinera/mining/logistic.h>

#include "mining/minimise.h"
#include "mining/softmax.h"

/* On the slopes of the mean loss. scikit-learn stops at 1e-4. */
#define TOLERANCE 1e-6
#define MAX_WEIGHTS 10000000

/* The rows are cut into parts by their size alone, so that sums never depend on the threads. */
#define MAX_PARTS 64
#define MIN_PART_BLOCKS 16
#define MAX_PART_NUMBERS (1 << 22)

typedef struct
{
  const ItnExamples *examples;
  ItnSoftmax softmax;
  gsize stride; /* weights for one class */
  gsize n_weights;
  double penalty;
  gint64 n_parts;
  gsize part_stride;
  double *parts; /* each has a gradient, then its loss */
} Fit;

static gboolean
evaluate_part (gpointer data, gint64 index, ItnJob *job, GError **error)
{
  const Fit *self = data;
  const ItnSoftmaxKernels *kernels = itn_softmax_get_kernels ();
  g_autofree double *scores = g_new (double, (gsize) self->softmax.n_classes *ITN_BLOCK_ROWS);
  double *part = self->parts + index * self->part_stride;
  gint64 n_blocks = self->softmax.matrix->n_blocks;
  gint64 end = n_blocks * (index + 1) / self->n_parts;

  memset (part, 0, self->part_stride * sizeof *part);
  for (gint64 block = n_blocks * index / self->n_parts; block < end; block++)
    {
      if (!itn_job_poll (job, error))
        return FALSE;
      part[self->n_weights] +=
          kernels->learn (&self->softmax, block, self->examples->answers, scores, part);
    }
  return TRUE;
}

static gboolean
evaluate (gpointer data,
          const double *weights,
          double *value,
          double *gradient,
          ItnJob *job,
          GError **error)
{
  Fit *self = data;
  double n_rows = (double) self->softmax.matrix->n_rows;
  double *sums = self->parts;

  self->softmax.weights = weights;
  if (!itn_job_loop (job, self->n_parts, evaluate_part, self, error))
    return FALSE;
  for (gint64 part = 1; part < self->n_parts; part++)
    for (gsize i = 0; i <= self->n_weights; i++)
      sums[i] += self->parts[part * self->part_stride + i];

  *value = sums[self->n_weights];
  for (gsize i = 0; i < self->n_weights; i++)
    {
      double pull = (i + 1) % self->stride != 0 ? self->penalty * weights[i] : 0;

      *value += pull * weights[i] / 2;
      gradient[i] = (sums[i] + pull) / n_rows;
    }
  *value /= n_rows;
  return TRUE;
}

/* The second derivatives where all weights are zero. They are small for a rare level. */
static double *
guess_curvatures (const Fit *self)
{
  const ItnMatrix *matrix = self->softmax.matrix;
  double n_rows = (double) matrix->n_rows;
  double share = 1. / self->softmax.n_classes;
  double *curvatures = g_new0 (double, self->n_weights);
  gint64 n_cells = matrix->n_blocks * matrix->n_levelled * ITN_BLOCK_ROWS;

  for (gint64 i = 0; i < n_cells; i++)
    if (matrix->slots[i] >= 0)
      curvatures[matrix->slots[i]]++;
  for (gsize slot = 0; slot < matrix->n_slots; slot++)
    curvatures[slot] =
        ((slot < matrix->n_numbers ? n_rows : curvatures[slot]) * share + self->penalty) / n_rows;
  curvatures[matrix->n_slots] = share;
  for (gsize i = self->stride; i < self->n_weights; i++)
    curvatures[i] = curvatures[i - self->stride];
  return curvatures;
}

static gboolean
find_weights (Fit *self,
              gint64 max_iterations,
              double *weights,
              gboolean *converged,
              ItnJob *job,
              GError **error)
{
  g_autofree double *curvatures = guess_curvatures (self);
  ItnObjective objective = {
    self->n_weights, evaluate, self, curvatures, TOLERANCE, max_iterations
  };
  g_autofree double *parts = NULL;

  self->part_stride = self->n_weights + 16; /* parts share no cache line */
  self->n_parts = MIN (self->softmax.matrix->n_blocks / MIN_PART_BLOCKS, MAX_PARTS);
  self->n_parts = CLAMP (self->n_parts, 1, MAX (MAX_PART_NUMBERS / (gint64) self->part_stride, 2));
  parts = g_new (double, self->n_parts * self->part_stride);
  self->parts = parts;
  return itn_minimise (&objective, weights, converged, job, error);
}

ItnModel *
itn_logistic_fit (ItnTable *table,
                  const ItnGoal *goal,
                  const ItnLogisticOptions *options,
                  GPtrArray *notices,
                  ItnJob *job,
                  GError **error)
{
  g_autoptr (ItnExamples) examples = itn_examples_new (table, goal, notices, job, error);
  g_autofree double *weights = NULL;
  gboolean converged = FALSE;
  Fit fit = { examples };

  if (examples == NULL)
    return NULL;
  fit.softmax = (ItnSoftmax){ examples->matrix, NULL, itn_labels_get_count (examples->classes) };
  fit.stride = examples->matrix->n_slots + 1;
  fit.n_weights = fit.stride * fit.softmax.n_classes;
  /* Two classes each get half of the usual single vector of weights, which halves its penalty. */
  fit.penalty = (fit.softmax.n_classes == 2 ? 2 : 1) / options->c;
  if (fit.n_weights > MAX_WEIGHTS)
    {
      itn_fail (error, ITN_ERROR_LIMIT,
                _ ("The model would have %zu weights; the limit is %d. Choose features with fewer "
                   "different values, or fewer classes."),
                fit.n_weights, MAX_WEIGHTS);
      return NULL;
    }

  weights = g_new0 (double, fit.n_weights);
  if (!find_weights (&fit, options->max_iterations, weights, &converged, job, error))
    return NULL;
  if (!converged)
    g_ptr_array_add (
        notices,
        g_strdup (_ ("The weights did not converge, so the model may be less "
                     "accurate than it could be. Raise \"max_iterations\", or lower \"c\".")));
  return itn_model_new (&itn_logistic_class, examples, g_steal_pointer (&weights));
}
