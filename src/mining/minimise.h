/* Finds the minimum of a smooth convex function by L-BFGS. Any thread may call. */
#pragma once

#include <itinera/base/job.h>

typedef struct
{
  gsize size;
  gboolean (*evaluate) (gpointer data,
                        const double *point,
                        double *value,
                        double *gradient,
                        ItnJob *job,
                        GError **error);
  gpointer data;
  const double *curvatures; /* a guess at each second derivative, which evens out the steps */
  double tolerance;         /* done when no slope is steeper than this */
  gint64 max_iterations;
} ItnObjective;

/* Moves `point` to the minimum, or as near as it gets, and reports progress to `job`. */
gboolean itn_minimise (
    const ItnObjective *objective, double *point, gboolean *converged, ItnJob *job, GError **error);
