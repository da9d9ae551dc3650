/* Score. */
#include <itinera/itinera.h>
#include <itinera/mining/confusion.h>

enum
{
  SUMMARY_OUTPUT,
  CONFUSION_OUTPUT,
  ACCURACY_OUTPUT,
};

typedef struct
{
  ItnColumnName target;
  ItnColumnName prediction;
} Settings;

typedef struct
{
  ItnConfusion *confusion; /* NULL until the first batch */
} State;

static const ItnProperty properties[] = {
  ITN_PROPERTY (COLUMN,
                "target",
                Settings,
                target,
                .title = N_ ("Target"),
                .help = N_ ("The column of true classes."),
                .example = "region",
                .required = TRUE),
  ITN_PROPERTY (COLUMN,
                "prediction",
                Settings,
                prediction,
                .title = N_ ("Prediction"),
                .help = N_ ("The column of predicted classes."),
                .preset = "prediction",
                .example = "size",
                .required = TRUE),
  { NULL },
};

static gboolean
check_columns (const void *data, GError **error)
{
  const Settings *settings = data;

  return settings->target.name == NULL ||
         g_strcmp0 (settings->target.name, settings->prediction.name) != 0 ||
         itn_fail (error, ITN_ERROR_PROPERTY,
                   _ ("The target and the prediction are both \"%s\", which would always be right. "
                      "Choose two columns."),
                   settings->target.name);
}

static gboolean
outline_confusion (const void *data, ItnOutline *outline, GError **error)
{
  outline->outputs[CONFUSION_OUTPUT] =
      (ItnPortColumns){ itn_schema_new (&(ItnField){ "actual", ITN_TEXT }, 1), TRUE };
  return TRUE;
}

static gpointer
count_batch (const void *data, ItnBatch *batch, ItnFiring *firing, GError **error)
{
  const Settings *settings = data;
  g_autoptr (ItnConfusion) confusion = itn_confusion_new ();

  if (!itn_confusion_add (confusion, itn_batch_get_column (batch, settings->target.index),
                          itn_batch_get_column (batch, settings->prediction.index), error))
    return NULL;
  return g_steal_pointer (&confusion);
}

static gboolean
merge_counts (const void *settings, void *data, gpointer partial, GError **error)
{
  State *state = data;

  if (state->confusion == NULL)
    state->confusion = itn_confusion_new ();
  return itn_confusion_merge (state->confusion, partial, error);
}

static gboolean
emit_scores (const void *settings, const void *data, ItnFiring *firing, GError **error)
{
  const State *state = data;
  g_autoptr (ItnConfusion) none = itn_confusion_new ();
  const ItnConfusion *confusion = state->confusion != NULL ? state->confusion : none;
  g_autofree char *summary = itn_confusion_describe (confusion);

  itn_firing_emit (firing, SUMMARY_OUTPUT, itn_value_new_text (summary));
  itn_firing_emit (firing, CONFUSION_OUTPUT,
                   itn_value_new_table (itn_confusion_to_table (confusion)));
  itn_firing_emit (firing, ACCURACY_OUTPUT,
                   itn_value_new_real (itn_confusion_get_accuracy (confusion)));
  return TRUE;
}

static void
clear_state (void *data)
{
  State *state = data;

  g_clear_pointer (&state->confusion, itn_confusion_free);
}

static GVariant *
save_state (const void *data)
{
  const State *state = data;
  g_autoptr (ItnConfusion) none = itn_confusion_new ();

  return itn_confusion_encode (state->confusion != NULL ? state->confusion : none);
}

static gboolean
restore_state (const void *settings, void *data, GVariant *saved, GError **error)
{
  State *state = data;

  state->confusion = itn_confusion_decode (saved, error);
  return state->confusion != NULL;
}

const ItnModuleType itn_score_module = {
  .name = "score",
  .version = 1,
  .kind = ITN_KIND_COMPUTE,
  .package = N_ ("Mining"),
  .title = N_ ("Score"),
  .summary = N_ ("Compares predicted classes with the true ones."),
  .help = N_ ("Classes match by their labels, whatever the types of the two columns. A class that "
              "the model never saw counts as a miss, and the summary names it. A row with no "
              "prediction is a miss too; one with no target is left out.\n\n"
              "For an honest score, use rows that the model did not learn from."),
  .keywords = N_ ("accuracy confusion matrix evaluate test measure performance error"),
  .inputs = ITN_PORTS (
      { "table", &itn_table_type, N_ ("Rows with a target and a prediction."), .batches = TRUE }),
  .outputs = ITN_PORTS (
      { "summary", &itn_text_type, N_ ("The accuracy, in words.") },
      { "confusion", &itn_table_type,
        N_ ("A row for each true class, with how often each class was predicted for it.") },
      { "accuracy", &itn_number_type,
        N_ ("The share of rows that were predicted rightly, from 0 to 1.") }),
  .properties = properties,
  .settings_size = sizeof (Settings),
  .check = check_columns,
  .outline = outline_confusion,
  .partial = count_batch,
  .free_partial = (GDestroyNotify) itn_confusion_free,
  .merge = merge_counts,
  .result = emit_scores,
  .state = { sizeof (State), clear_state, ITN_CONFUSION_FORMAT, save_state, restore_state },
};
