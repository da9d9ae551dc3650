/* Predict. */
#include <itinera/itinera.h>
#include <itinera/mining/model.h>

#define USUAL_NAME "prediction"

enum
{
  MODEL_INPUT,
  TABLE_INPUT,
};

typedef struct
{
  char *name;
  gboolean probabilities;
} Settings;

static const ItnProperty properties[] = {
  ITN_PROPERTY (TEXT,
                "name",
                Settings,
                name,
                .title = N_ ("Column name"),
                .help = N_ ("The new column for the predictions. Another name also goes before "
                            "those of the probabilities, so that models can be compared."),
                .preset = USUAL_NAME,
                .required = TRUE),
  ITN_PROPERTY (BOOLEAN,
                "probabilities",
                Settings,
                probabilities,
                .title = N_ ("Add probabilities"),
                .help = N_ ("Adds a column for each class, such as probability_yes."),
                .preset = "true"),
  { NULL },
};

static gboolean
check_is_new (ItnSchema *schema, const char *name, GError **error)
{
  return itn_schema_find (schema, name) < 0 ||
         itn_fail (error, ITN_ERROR_DATA,
                   _ ("The table already has a column \"%s\". Set \"name\" to call the new "
                      "columns something else."),
                   name);
}

static gboolean
outline_columns (const void *data, ItnOutline *outline, GError **error)
{
  const Settings *settings = data;
  const ItnPortColumns *table = &outline->inputs[TABLE_INPUT];
  ItnSchema *target = outline->inputs[MODEL_INPUT].schema;
  gboolean knows_target = target != NULL && itn_schema_get_n_columns (target) > 0;

  if (!check_is_new (table->schema, settings->name, error))
    return FALSE;
  outline->outputs[0] = (ItnPortColumns){
    knows_target
        ? itn_schema_new_with (table->schema, settings->name, itn_schema_get_type (target, 0))
        : itn_schema_ref (table->schema),
    table->partial || !knows_target || settings->probabilities,
  };
  return TRUE;
}

static char *
name_probability (const Settings *settings, const char *label)
{
  if (g_str_equal (settings->name, USUAL_NAME))
    return g_strconcat ("probability_", label, NULL);
  return g_strconcat (settings->name, "_probability_", label, NULL);
}

/* The table's columns, then the prediction and the probabilities. */
static ItnSchema *
extend_schema (const Settings *settings, const ItnModel *model, ItnSchema *schema, GError **error)
{
  guint n_old = itn_schema_get_n_columns (schema);
  guint n_new = 1 + (settings->probabilities ? itn_labels_get_count (model->classes) : 0);
  g_autofree ItnField *fields = g_new (ItnField, n_old + n_new);
  g_auto (GStrv) names = g_new0 (char *, n_new + 1);

  for (guint i = 0; i < n_old; i++)
    fields[i] = (ItnField){ itn_schema_get_name (schema, i), itn_schema_get_type (schema, i) };
  for (guint i = 0; i < n_new; i++)
    {
      names[i] = i == 0 ? g_strdup (settings->name)
                        : name_probability (settings, itn_labels_get_name (model->classes, i - 1));
      fields[n_old + i] = (ItnField){ names[i], ITN_REAL };
      if (!check_is_new (schema, names[i], error))
        return NULL;
    }
  fields[n_old].type = itn_column_get_type (itn_labels_get_values (model->classes));
  return itn_schema_new (fields, n_old + n_new);
}

static gboolean
predict_batch (const void *data, ItnBatch *batch, ItnFiring *firing, GError **error)
{
  const Settings *settings = data;
  const ItnModel *model = itn_value_get_data (itn_firing_get_input (firing, MODEL_INPUT));
  g_autoptr (ItnSchema) schema =
      extend_schema (settings, model, itn_batch_get_schema (batch), error);
  guint n_old = itn_schema_get_n_columns (itn_batch_get_schema (batch));
  g_autofree ItnColumn **columns = NULL;

  if (schema == NULL)
    return FALSE;
  columns = g_new (ItnColumn *, itn_schema_get_n_columns (schema));
  columns[n_old] =
      itn_model_predict (model, batch, settings->probabilities ? columns + n_old + 1 : NULL,
                         itn_firing_get_job (firing), error);
  if (columns[n_old] == NULL)
    return FALSE;
  for (guint i = 0; i < n_old; i++)
    columns[i] = itn_column_ref (itn_batch_get_column (batch, i));
  itn_firing_emit_batch (firing, 0,
                         itn_batch_new_take (schema, columns, itn_batch_get_n_rows (batch)));
  return TRUE;
}

const ItnModuleType itn_predict_module = {
  .name = "predict",
  .version = 1,
  .kind = ITN_KIND_COMPUTE,
  .package = N_ ("Mining"),
  .title = N_ ("Predict"),
  .summary = N_ ("Adds a model's prediction to each row."),
  .help = N_ ("The model finds its features by name, so the columns may come in any order, and the "
              "target need not be among them. Missing values are filled as in training. A value "
              "of a text column that training never saw counts for no class.\n\n"
              "The prediction has the target's type. No column of the table is ever replaced."),
  .keywords = N_ ("apply model classify score inference probability label"),
  .inputs =
      ITN_PORTS ({ "model", &itn_model_type, N_ ("The model to apply.") },
                 { "table", &itn_table_type, N_ ("The rows to predict for."), .batches = TRUE }),
  .outputs =
      ITN_PORTS ({ "table", &itn_table_type, N_ ("The same rows, with their predictions.") }),
  .properties = properties,
  .settings_size = sizeof (Settings),
  .outline = outline_columns,
  .map = predict_batch,
};
