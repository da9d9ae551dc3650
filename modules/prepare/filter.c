/* Filter Rows. */
#include <glib/gi18n.h>
#include <itinera/itinera.h>

enum
{
  OUTPUT_TABLE,
  OUTPUT_REJECTED,
};

typedef struct
{
  ItnExpression *keep;
} Settings;

static const ItnProperty properties[] = {
  ITN_PROPERTY (EXPRESSION,
                "keep",
                Settings,
                keep,
                .title = N_ ("Keep rows where"),
                .help = N_ ("Rows where this is false or missing go to Rejected."),
                .example = "quantity * price > 500 or region = 'south'",
                .gives = ITN_BOOLEAN,
                .required = TRUE),
  { NULL },
};

static gboolean
filter_batch (const void *data, ItnBatch *batch, ItnFiring *firing, GError **error)
{
  const Settings *settings = data;
  g_autoptr (ItnColumn) mask = itn_expression_evaluate (settings->keep, batch, error);

  if (mask == NULL)
    return FALSE;
  for (guint output = OUTPUT_TABLE; output <= OUTPUT_REJECTED; output++)
    if (itn_firing_wants (firing, output))
      itn_firing_emit_batch (firing, output,
                             itn_batch_filter (batch, mask, output == OUTPUT_TABLE));
  return TRUE;
}

const ItnModuleType itn_filter_module = {
  .name = "filter",
  .version = 1,
  .kind = ITN_KIND_PREPARE,
  .package = N_ ("Tables"),
  .title = N_ ("Filter Rows"),
  .summary = N_ ("Keeps the rows that meet a condition."),
  .help = N_ ("Every row leaves by one of the two outputs, in its order and unchanged.\n\n"
              "Compare with =, !=, <, <=, > and >=, and join conditions with and, or and not. Put "
              "text and dates in single quotes, and a column's name in double quotes if it has "
              "spaces: \"unit price\" > 10 and region in ('north', 'south') and "
              "day >= '2024-01-31'.\n\n"
              "A comparison with a missing value is never true. To keep such rows, add a test such "
              "as: or price is missing."),
  .keywords = N_ ("select where subset condition remove exclude split"),
  .inputs = ITN_PORTS ({ "table", &itn_table_type, N_ ("The rows to test."), .batches = TRUE }),
  .outputs = ITN_PORTS ({ "table", &itn_table_type, N_ ("The rows that meet the condition.") },
                        { "rejected", &itn_table_type, N_ ("All the other rows.") }),
  .properties = properties,
  .settings_size = sizeof (Settings),
  .outline = itn_outline_same_columns,
  .map = filter_batch,
};
