#include "cli/census.h"

#include "table/storage.h"

#include <itinera/itinera.h>

typedef struct
{
  gint64 missing, bytes;
} Tally;

typedef struct
{
  ItnBatch *previous; /* so that levels which batches share are counted once */
  gint64 rows;
  Tally *tallies;
} State;

static const ItnField fields[] = {
  { "column", ITN_TEXT },     { "type", ITN_TEXT },     { "rows", ITN_INTEGER },
  { "missing", ITN_INTEGER }, { "bytes", ITN_INTEGER },
};

static void
clear_state (void *data)
{
  State *state = data;

  g_clear_pointer (&state->previous, itn_batch_unref);
  g_clear_pointer (&state->tallies, g_free);
  state->rows = 0;
}

static ItnStep
count_batch (const void *settings, void *data, ItnFiring *firing, GError **error)
{
  State *state = data;
  ItnBatch *batch = itn_firing_get_batch (firing);
  guint n_columns = itn_schema_get_n_columns (itn_batch_get_schema (batch));

  if (state->tallies == NULL)
    state->tallies = g_new0 (Tally, n_columns + 1);
  for (guint i = 0; i < n_columns; i++)
    {
      ItnColumn *column = itn_batch_get_column (batch, i);
      ItnColumn *above = state->previous ? itn_batch_get_column (state->previous, i) : NULL;

      state->tallies[i].missing += itn_column_count_missing (column);
      state->tallies[i].bytes += (gint64) itn_column_get_bytes_beside (column, above);
    }
  state->rows += itn_batch_get_n_rows (batch);
  g_clear_pointer (&state->previous, itn_batch_unref);
  state->previous = itn_batch_ref (batch);
  return ITN_STEP_DONE;
}

static ItnStep
emit_census (const void *settings, void *data, ItnFiring *firing, GError **error)
{
  g_autoptr (ItnSchema) schema = itn_schema_new (fields, G_N_ELEMENTS (fields));
  State *state = data;
  ItnSchema *counted = itn_batch_get_schema (state->previous);
  guint count = itn_schema_get_n_columns (counted);
  ItnDraft drafts[G_N_ELEMENTS (fields)];
  ItnColumn *columns[G_N_ELEMENTS (fields)];

  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    drafts[i] = itn_draft_new (fields[i].type, count);
  for (guint row = 0; row < count; row++)
    {
      const char *name = itn_schema_get_name (counted, row);
      const char *type = itn_type_get_name (itn_schema_get_type (counted, row));

      itn_draft_set_text (&drafts[0], row, name, strlen (name));
      itn_draft_set_text (&drafts[1], row, type, strlen (type));
      drafts[2].integers[row] = state->rows;
      drafts[3].integers[row] = state->tallies[row].missing;
      drafts[4].integers[row] = state->tallies[row].bytes;
    }
  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    columns[i] = itn_draft_finish (&drafts[i], count);
  itn_firing_emit_batch (firing, 0, itn_batch_new_take (schema, columns, count));
  clear_state (state);
  return ITN_STEP_DONE;
}

const ItnModuleType itn_census_module = {
  .name = "census",
  .version = 1,
  .kind = ITN_KIND_COMPUTE,
  .title = N_ ("Describe"),
  .inputs = ITN_PORTS ({ "table", &itn_table_type, .batches = TRUE }),
  .outputs = ITN_PORTS ({ "table", &itn_table_type }),
  .batch = count_batch,
  .end = emit_census,
  .state = { sizeof (State), clear_state },
};
