/* The port types for models and what makes and measures them. */
#include <itinera/mining/model.h>
#include <itinera/module/value.h>

static void
model_free (gpointer data)
{
  itn_model_unref (data);
}

static gsize
model_get_bytes (gpointer data)
{
  return itn_model_get_bytes (data);
}

static GVariant *
model_encode (gpointer data)
{
  return itn_model_encode (data);
}

static gpointer
model_decode (GVariant *state, GError **error)
{
  return itn_model_decode (state, error);
}

static char *
model_describe (gpointer data)
{
  return itn_model_describe (data);
}

static const ItnDataClass model_class = {
  model_free, model_get_bytes, model_encode, model_decode, model_describe,
};

const ItnPortType itn_model_type = {
  "model", &itn_any_type, 0x9141ac, ITN_SHAPE_HEXAGON, &model_class,
};
const ItnPortType itn_classifier_type = {
  "classifier", &itn_model_type, 0xc061cb, ITN_SHAPE_PENTAGON, &model_class,
};
const ItnPortType itn_regressor_type = {
  "regressor", &itn_model_type, 0x6f5bd8, ITN_SHAPE_TRIANGLE, &model_class,
};
const ItnPortType itn_clusterer_type = {
  "clusterer", &itn_model_type, 0xd56199, ITN_SHAPE_WEDGE, &model_class,
};
const ItnPortType itn_learner_type = { "learner", &itn_any_type, 0x2190a4, ITN_SHAPE_HALF_DISC };
const ItnPortType itn_recipe_type = { "recipe", &itn_any_type, 0x7ea818, ITN_SHAPE_CROSS };
const ItnPortType itn_evaluation_type = { "evaluation", &itn_any_type, 0xe01b24, ITN_SHAPE_STAR };
