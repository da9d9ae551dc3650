/* Logistic regression: multinomial, with an L2 penalty on all but the intercepts. It minimises what
 * scikit-learn's LogisticRegression does. Any thread may call.
 */
#pragma once

#include <itinera/mining/model.h>

G_BEGIN_DECLS

typedef struct
{
  double c; /* above zero; the smaller, the stronger the penalty */
  gint64 max_iterations;
} ItnLogisticOptions;

extern const ItnModelClass itn_logistic_class;

/* Adds what the user should know to `notices`. The result does not depend on the job's threads. */
ItnModel *itn_logistic_fit (ItnTable *table,
                            const ItnGoal *goal,
                            const ItnLogisticOptions *options,
                            GPtrArray *notices,
                            ItnJob *job,
                            GError **error);

/* The weight of one of the encoder's slots for a class. The slot after the last is the intercept.
 */
double itn_logistic_get_weight (const ItnModel *model, guint class_index, guint slot);

G_END_DECLS
