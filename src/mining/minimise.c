#include "mining/minimise.h"

#include <float.h>
#include <math.h>

/* Steps that are remembered: many for a small problem, where they cost nothing. */
#define MAX_HISTORY 40
#define MIN_HISTORY 5
#define HISTORY_NUMBERS (1 << 20)

#define MAX_HALVINGS 50
/* The share of the promised fall that a step must bring. */
#define SUFFICIENT_FALL 1e-4

typedef struct
{
  const ItnObjective *objective;
  gsize size;
  double value;
  double *point, *gradient, *direction, *trial, *trial_gradient;

  guint capacity;
  gint64 n_steps;
  double *moves, *turns;     /* rings of changes in the point and in the gradient */
  double bends[MAX_HISTORY]; /* each move times its turn */
  double stretch;            /* corrects the guessed curvatures */
} Search;

static double
dot (const double *one, const double *other, gsize size)
{
  double sum = 0;

  for (gsize i = 0; i < size; i++)
    sum += one[i] * other[i];
  return sum;
}

static void
add_scaled (double *to, double factor, const double *from, gsize size)
{
  for (gsize i = 0; i < size; i++)
    to[i] += factor * from[i];
}

static double
get_steepest (const Search *self)
{
  double steepest = 0;

  for (gsize i = 0; i < self->size; i++)
    steepest = MAX (steepest, fabs (self->gradient[i]));
  return steepest;
}

/* The two-loop recursion. */
static void
choose_direction (Search *self)
{
  gint64 oldest = MAX (self->n_steps - self->capacity, 0);
  double shares[MAX_HISTORY] = { 0 };
  double *direction = self->direction;
  gsize size = self->size;

  for (gsize i = 0; i < size; i++)
    direction[i] = -self->gradient[i];
  for (gint64 step = self->n_steps - 1; step >= oldest; step--)
    {
      gsize at = step % self->capacity;

      shares[at] = dot (self->moves + at * size, direction, size) / self->bends[at];
      add_scaled (direction, -shares[at], self->turns + at * size, size);
    }
  for (gsize i = 0; i < size; i++)
    direction[i] *= self->stretch / self->objective->curvatures[i];
  for (gint64 step = oldest; step < self->n_steps; step++)
    {
      gsize at = step % self->capacity;
      double share = dot (self->turns + at * size, direction, size) / self->bends[at];

      add_scaled (direction, shares[at] - share, self->moves + at * size, size);
    }
}

static void
move_to_trial (Search *self)
{
  gsize size = self->size, at = self->n_steps % self->capacity;
  double *move = self->moves + at * size, *turn = self->turns + at * size;
  double spread = 0;

  for (gsize i = 0; i < size; i++)
    {
      move[i] = self->trial[i] - self->point[i];
      turn[i] = self->trial_gradient[i] - self->gradient[i];
      spread += turn[i] * turn[i] / self->objective->curvatures[i];
    }
  memcpy (self->point, self->trial, size * sizeof (double));
  memcpy (self->gradient, self->trial_gradient, size * sizeof (double));

  /* Only rounding can make a convex function seem to bend down. Then the history starts anew. */
  self->bends[at] = dot (move, turn, size);
  if (self->bends[at] > 0 && spread > 0)
    {
      self->stretch = self->bends[at] / spread;
      self->n_steps++;
    }
  else
    {
      self->stretch = 1;
      self->n_steps = 0;
    }
}

/* Halves the step until the value falls enough. `moved` is FALSE if it never does. */
static gboolean
take_step (Search *self, gboolean *moved, ItnJob *job, GError **error)
{
  const ItnObjective *objective = self->objective;
  double slope = dot (self->gradient, self->direction, self->size);
  double rounding = 16 * DBL_EPSILON * fabs (self->value);

  *moved = FALSE;
  for (int halvings = 0; halvings < MAX_HALVINGS && !*moved; halvings++)
    {
      double length = ldexp (1, -halvings), value;

      memcpy (self->trial, self->point, self->size * sizeof (double));
      add_scaled (self->trial, length, self->direction, self->size);
      if (!objective->evaluate (objective->data, self->trial, &value, self->trial_gradient, job,
                                error))
        return FALSE;
      *moved = value <= self->value + SUFFICIENT_FALL * length * slope + rounding;
      if (*moved)
        {
          self->value = value;
          move_to_trial (self);
        }
    }
  return TRUE;
}

static gboolean
descend (Search *self, ItnJob *job, GError **error)
{
  const ItnObjective *objective = self->objective;
  double first = get_steepest (self), steepest = first, progress = 0;
  gboolean moved = TRUE;

  for (gint64 i = 0; i < objective->max_iterations && moved && steepest > objective->tolerance; i++)
    {
      choose_direction (self);
      if (!take_step (self, &moved, job, error))
        return FALSE;
      /* The slope falls by about the same factor in each step. */
      steepest = MAX (get_steepest (self), objective->tolerance);
      progress = MAX (progress, log (first / steepest) / log (first / objective->tolerance));
      progress = MAX (progress, (double) (i + 1) / (double) objective->max_iterations);
      itn_job_progress (job, progress);
    }
  return TRUE;
}

gboolean
itn_minimise (
    const ItnObjective *objective, double *point, gboolean *converged, ItnJob *job, GError **error)
{
  gsize size = objective->size;
  guint capacity = (guint) CLAMP (HISTORY_NUMBERS / size, MIN_HISTORY, MAX_HISTORY);
  g_autofree double *memory = g_new0 (double, (4 + 2 * capacity) * size);
  Search self = {
    .objective = objective,
    .size = size,
    .point = point,
    .gradient = memory,
    .direction = memory + size,
    .trial = memory + 2 * size,
    .trial_gradient = memory + 3 * size,
    .capacity = capacity,
    .moves = memory + 4 * size,
    .turns = memory + (4 + capacity) * size,
    .stretch = 1,
  };

  if (!objective->evaluate (objective->data, point, &self.value, self.gradient, job, error) ||
      !descend (&self, job, error))
    return FALSE;
  *converged = get_steepest (&self) <= objective->tolerance;
  return TRUE;
}
