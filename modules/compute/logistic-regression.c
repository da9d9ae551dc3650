/* Logistic Regression. */
#include <itinera/itinera.h>
#include <itinera/mining/logistic.h>

typedef struct
{
  ItnColumnName target;
  ItnColumnNames features;
  ItnLogisticOptions options;
} Settings;

static const ItnProperty properties[] = {
  ITN_PROPERTY (COLUMN,
                "target",
                Settings,
                target,
                .title = N_ ("Target"),
                .help = N_ ("The column of classes to predict."),
                .example = "region",
                .required = TRUE,
                .accepts = ITN_CLASS_TYPES),
  ITN_PROPERTY (COLUMNS,
                "features",
                Settings,
                features,
                .title = N_ ("Features"),
                .help = N_ ("The columns to learn from. If none is chosen, all but the target "
                            "and those that look like ids."),
                .example = "quantity, price, size, paid, day"),
  ITN_PROPERTY (REAL,
                "c",
                Settings,
                options.c,
                .title = N_ ("Freedom (C)"),
                .help = N_ ("The inverse of the L2 penalty. A smaller value keeps the weights "
                            "smaller, and the model simpler."),
                .preset = "1",
                .minimum = 1e-9,
                .maximum = 1e12),
  ITN_PROPERTY (INTEGER,
                "max_iterations",
                Settings,
                options.max_iterations,
                .title = N_ ("Most iterations"),
                .help = N_ ("Training stops here, with a notice, if the weights still change."),
                .preset = "1000",
                .minimum = 1,
                .maximum = 1000000,
                .advanced = TRUE),
  { NULL },
};

static gboolean
outline_target (const void *data, ItnOutline *outline, GError **error)
{
  const Settings *settings = data;
  ItnSchema *schema = outline->inputs[0].schema;
  int target = itn_schema_find (schema, settings->target.name);

  if (target >= 0)
    outline->outputs[0].schema = itn_schema_new (
        &(ItnField){ settings->target.name, itn_schema_get_type (schema, target) }, 1);
  return TRUE;
}

static gboolean
train (const void *data, ItnFiring *firing, GError **error)
{
  const Settings *settings = data;
  ItnGoal goal = { settings->target.name, (const char *const *) settings->features.names };
  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);
  ItnModel *model = itn_logistic_fit (itn_firing_get_table (firing, 0), &goal, &settings->options,
                                      notices, itn_firing_get_job (firing), error);

  if (model == NULL)
    return FALSE;
  for (guint i = 0; i < notices->len; i++)
    itn_firing_notice (firing, "%s", (const char *) notices->pdata[i]);
  itn_firing_emit (firing, 0, itn_value_new_take (&itn_classifier_type, model));
  return TRUE;
}

const ItnModuleType itn_logistic_regression_module = {
  .name = "logistic-regression",
  .version = 1,
  .kind = ITN_KIND_COMPUTE,
  .package = N_ ("Mining"),
  .title = N_ ("Logistic Regression"),
  .summary = N_ ("Learns to tell classes apart by weighing the features."),
  .help =
      N_ ("The target may have two classes or many. Rows where it is missing are left out.\n\n"
          "The model prepares its own features, so it applies to raw rows. Numbers and dates "
          "are standardised, and a missing one counts as the training mean. Text, categories "
          "and booleans get a weight for each value, and a missing one counts as the commonest.\n\n"
          "Wire the model to Predict to apply it, or to Text View to read its weights."),
  .keywords =
      N_ ("classifier classification train learn fit model logit softmax multinomial linear"),
  .inputs = ITN_PORTS ({ "table", &itn_table_type, N_ ("The rows to learn from.") }),
  .outputs = ITN_PORTS ({ "model", &itn_classifier_type, N_ ("The trained classifier.") }),
  .properties = properties,
  .settings_size = sizeof (Settings),
  .outline = outline_target,
  .fire = train,
};
