/* Compute Column. */
#include <glib/gi18n.h>
#include <itinera/itinera.h>

typedef struct
{
  char *name;
  ItnExpression *formula;
} Settings;

static const ItnProperty properties[] = {
  ITN_PROPERTY (TEXT,
                "name",
                Settings,
                name,
                .title = N_ ("Column name"),
                .help = N_ ("A new column goes at the end. One that exists is replaced."),
                .preset = "result",
                .example = "total",
                .required = TRUE),
  ITN_PROPERTY (EXPRESSION,
                "formula",
                Settings,
                formula,
                .title = N_ ("Formula"),
                .help = N_ ("The value for each row."),
                .example = "quantity * price",
                .required = TRUE),
  { NULL },
};

static gboolean
outline_columns (const void *data, ItnOutline *outline, GError **error)
{
  const Settings *settings = data;

  outline->outputs[0] = (ItnPortColumns){
    itn_schema_new_with (outline->inputs[0].schema, settings->name,
                         itn_expression_get_type (settings->formula)),
    outline->inputs[0].partial,
  };
  return TRUE;
}

static gboolean
compute_batch (const void *data, ItnBatch *batch, ItnFiring *firing, GError **error)
{
  const Settings *settings = data;
  ItnColumn *column = itn_expression_evaluate (settings->formula, batch, error);

  if (column == NULL)
    return FALSE;
  itn_firing_emit_batch (firing, 0, itn_batch_with_column (batch, settings->name, column));
  return TRUE;
}

const ItnModuleType itn_compute_module = {
  .name = "compute",
  .version = 1,
  .kind = ITN_KIND_PREPARE,
  .package = N_ ("Tables"),
  .title = N_ ("Compute Column"),
  .summary = N_ ("Adds or replaces a column, with a formula for its values."),
  .help =
      N_ ("A formula can use +, -, *, / and %, comparisons, and choices such as: if price > 100 "
          "then 'dear' else 'cheap'. Put text and dates in single quotes, and a column's name "
          "in double quotes if it has spaces.\n\n"
          "Arithmetic on a missing value gives a missing value, and so does division by zero; "
          "coalesce(price, 0) puts another in its place. An integer that grows too large is an "
          "error."),
  .keywords = N_ ("formula calculate derive expression mutate add new feature"),
  .inputs = ITN_PORTS ({ "table", &itn_table_type, N_ ("The rows to work on."), .batches = TRUE }),
  .outputs =
      ITN_PORTS ({ "table", &itn_table_type, N_ ("The same rows, with the computed column.") }),
  .properties = properties,
  .settings_size = sizeof (Settings),
  .outline = outline_columns,
  .map = compute_batch,
};
