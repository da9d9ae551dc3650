/* The fitted model. Its own part is the weights, laid out as softmax.h says. */
#include <glib/gi18n.h>
#include <itinera/mining/logistic.h>
#include <math.h>

#include "mining/softmax.h"

#define MAX_DESCRIBED_WEIGHTS 10000
#define MAX_STORED_WEIGHT 1e100

static gsize
count_weights (const ItnModel *model)
{
  return (gsize) itn_labels_get_count (model->classes) *
         (itn_encoder_get_n_slots (model->encoder) + 1);
}

static gsize
get_bytes (const ItnModel *model)
{
  return count_weights (model) * sizeof (double);
}

double
itn_logistic_get_weight (const ItnModel *model, guint class_index, guint slot)
{
  const double *weights = model->fitted;

  return weights[(gsize) class_index * (itn_encoder_get_n_slots (model->encoder) + 1) + slot];
}

static void
predict (const ItnModel *model, const ItnMatrix *matrix, gint64 block, double *out)
{
  ItnSoftmax softmax = { matrix, model->fitted, itn_labels_get_count (model->classes) };

  itn_softmax_get_kernels ()->predict (&softmax, block, out);
}

static void
describe_weight (double weight, const char *name, const char *level, GString *out)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_printf (out, "%10s  %s%s%s\n",
                          g_ascii_formatd (digits, sizeof digits, "%.4f", weight), name,
                          level != NULL ? " = " : "", level != NULL ? level : "");
}

static void
describe_class (const ItnModel *model, guint k, GString *out)
{
  /* Two classes are told as one: the log odds of the second. */
  double factor = itn_labels_get_count (model->classes) == 2 ? 2 : 1;
  guint intercept = itn_encoder_get_n_slots (model->encoder);

  g_string_append_printf (out, "\n%s = %s\n", model->target,
                          itn_labels_get_name (model->classes, k));
  describe_weight (factor * itn_logistic_get_weight (model, k, intercept), _ ("(intercept)"), NULL,
                   out);
  for (guint i = 0; i < itn_encoder_get_n_features (model->encoder); i++)
    {
      const ItnFeature *feature = itn_encoder_get_feature (model->encoder, i);
      guint n_slots = feature->levels != NULL ? itn_labels_get_count (feature->levels) : 1;

      for (guint level = 0; level < n_slots; level++)
        describe_weight (
            factor * itn_logistic_get_weight (model, k, feature->slot + level), feature->name,
            feature->levels != NULL ? itn_labels_get_name (feature->levels, level) : NULL, out);
    }
}

static void
describe (const ItnModel *model, GString *out)
{
  guint n_classes = itn_labels_get_count (model->classes);

  if (count_weights (model) > MAX_DESCRIBED_WEIGHTS)
    {
      g_string_append_printf (out, _ ("Its %zu weights are too many to list.\n"),
                              count_weights (model));
      return;
    }
  g_string_append (out, _ ("A number's weight is for one standard deviation of it.\n"));
  for (guint k = n_classes == 2 ? 1 : 0; k < n_classes; k++)
    describe_class (model, k, out);
}

static GVariant *
encode (const ItnModel *model)
{
  return g_variant_new_fixed_array (G_VARIANT_TYPE_DOUBLE, model->fitted, count_weights (model),
                                    sizeof (double));
}

static gpointer
decode (const ItnModel *model, GVariant *state)
{
  const double *weights;
  gsize count = 0;

  if (!g_variant_is_of_type (state, G_VARIANT_TYPE ("ad")))
    return NULL;
  weights = g_variant_get_fixed_array (state, &count, sizeof (double));
  for (gsize i = 0; i < count; i++)
    if (!(fabs (weights[i]) < MAX_STORED_WEIGHT))
      return NULL;
  return count == count_weights (model) ? g_memdup2 (weights, count * sizeof (double)) : NULL;
}

const ItnModelClass itn_logistic_class = {
  "logistic", N_ ("Logistic regression"), g_free, get_bytes, predict, describe, encode, decode,
};
