/* Read Table. */
#include <itinera/formats/table-file.h>
#include <itinera/itinera.h>

typedef struct
{
  char *path;
} Settings;

typedef struct
{
  ItnTableReader *reader; /* NULL until the first step, also after a resume */
  ItnTablePlace place;
} State;

static const ItnProperty properties[] = {
  ITN_FILE_PROPERTY (Settings,
                     "itntable",
                     .help = N_ ("A file that Write Table made."),
                     .example = "rows.itntable"),
  { NULL },
};

static gboolean
outline_file (const void *data, ItnOutline *outline, GError **error)
{
  const Settings *settings = data;
  g_autoptr (ItnTableReader) reader = NULL;

  if (settings->path == NULL)
    return TRUE;
  reader = itn_table_reader_new (settings->path, error);
  if (reader != NULL)
    outline->outputs[0].schema = itn_schema_ref (itn_table_reader_get_schema (reader));
  return reader != NULL;
}

static gboolean
decode_piece (gpointer piece, ItnFiring *firing, GError **error)
{
  g_autoptr (ItnTable) table = itn_table_piece_decode (piece, error);
  gint64 most = itn_firing_get_batch_rows (firing);

  for (guint i = 0; table != NULL && i < itn_table_get_n_batches (table); i++)
    {
      ItnBatch *batch = itn_table_get_batch (table, i);
      gint64 n_rows = itn_batch_get_n_rows (batch);

      /* Rows without columns take no room, however many the file claims. */
      if (n_rows <= most || itn_schema_get_n_columns (itn_batch_get_schema (batch)) == 0)
        itn_firing_emit_batch (firing, 0, itn_batch_ref (batch));
      else
        for (gint64 row = 0; row < n_rows; row += most)
          itn_firing_emit_batch (firing, 0, itn_batch_slice (batch, row, MIN (most, n_rows - row)));
    }
  return table != NULL;
}

static ItnStep
read_next (const void *settings, void *data, ItnFiring *firing, GError **error)
{
  const char *path = itn_firing_choose_path (firing, 0, ((const Settings *) settings)->path);
  State *state = data;
  ItnTablePiece *piece;

  if (state->reader == NULL)
    {
      itn_firing_note_input (firing, path);
      state->reader = itn_table_reader_new (path, error);
    }
  if (state->reader == NULL || !itn_table_reader_read (state->reader, &state->place, &piece, error))
    return ITN_STEP_FAILED;
  if (piece == NULL)
    return ITN_STEP_DONE;
  itn_job_progress (itn_firing_get_job (firing),
                    itn_table_reader_get_progress (state->reader, &state->place));
  itn_firing_defer (firing, decode_piece, piece, (GDestroyNotify) itn_table_piece_free);
  return ITN_STEP_AGAIN;
}

static void
clear_state (void *data)
{
  g_clear_pointer (&((State *) data)->reader, itn_table_reader_free);
}

static GVariant *
save_state (const void *data)
{
  const State *state = data;

  return g_variant_new ("(xt)", state->place.offset, state->place.record);
}

static gboolean
restore_state (const void *settings, void *data, GVariant *saved, GError **error)
{
  State *state = data;

  g_variant_get (saved, "(xt)", &state->place.offset, &state->place.record);
  return TRUE;
}

const ItnModuleType itn_read_table_module = {
  .name = "read-table",
  .version = 1,
  .kind = ITN_KIND_INPUT,
  .package = N_ ("Files"),
  .title = N_ ("Read Table"),
  .summary = N_ ("Reads a table from Itinera's own table file."),
  .help = N_ ("Every column comes back with the type and the values that it was written with, and "
              "a category with its levels. Nothing is parsed or guessed. A file that is damaged or "
              "cut short is refused."),
  .keywords = N_ ("import open load file native binary itntable"),
  .inputs = ITN_PORTS (
      { "path", &itn_path_type, N_ ("Files to read instead of the one set."), .optional = TRUE }),
  .outputs = ITN_PORTS ({ "table", &itn_table_type, N_ ("The file's rows.") }),
  .outline = outline_file,
  .next = read_next,
  .state = { sizeof (State), clear_state, "(xt)", save_state, restore_state },
  .properties = properties,
  .settings_size = sizeof (Settings),
};
