/* The port types for models and what makes and measures them. */
#include <itinera/module/value.h>

const ItnPortType itn_model_type = { "model", &itn_any_type, 0x9141ac, ITN_SHAPE_HEXAGON };
const ItnPortType itn_classifier_type = {
  "classifier",
  &itn_model_type,
  0xc061cb,
  ITN_SHAPE_PENTAGON,
};
const ItnPortType itn_regressor_type = {
  "regressor",
  &itn_model_type,
  0x6f5bd8,
  ITN_SHAPE_TRIANGLE,
};
const ItnPortType itn_clusterer_type = {
  "clusterer",
  &itn_model_type,
  0xd56199,
  ITN_SHAPE_WEDGE,
};
const ItnPortType itn_learner_type = { "learner", &itn_any_type, 0x2190a4, ITN_SHAPE_HALF_DISC };
const ItnPortType itn_recipe_type = { "recipe", &itn_any_type, 0x7ea818, ITN_SHAPE_CROSS };
const ItnPortType itn_evaluation_type = { "evaluation", &itn_any_type, 0xe01b24, ITN_SHAPE_STAR };
