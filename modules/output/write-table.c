/* Write Table. */
#include <itinera/formats/table-file.h>
#include <itinera/itinera.h>

typedef struct
{
  char *path;
} Settings;

#define PATH_INPUT 1
#define STATE_FORMAT "a(ay" ITN_TABLE_WRITER_FORMAT ")"

typedef struct
{
  GHashTable *writers; /* by their outputs' paths; NULL until the first batch */
} State;

static const ItnProperty properties[] = {
  ITN_FILE_PROPERTY (Settings,
                     "itntable",
                     .help =
                         N_ ("The file to write. It is replaced only when the whole run is done."),
                     .example = "rows.itntable",
                     .writes = TRUE),
  { NULL },
};

/* Takes `writer`. */
static ItnTableWriter *
add_writer (State *state, const char *path, ItnTableWriter *writer)
{
  if (state->writers == NULL)
    state->writers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                            (GDestroyNotify) itn_table_writer_free);
  g_hash_table_insert (state->writers, g_strdup (path), writer);
  return writer;
}

static ItnTableWriter *
get_writer (State *state, ItnOutput *output)
{
  const char *path = itn_output_get_path (output);
  ItnTableWriter *writer =
      state->writers != NULL ? g_hash_table_lookup (state->writers, path) : NULL;

  return writer != NULL ? writer : add_writer (state, path, itn_table_writer_new ());
}

static ItnStep
write_batch (const void *settings, void *state, ItnFiring *firing, GError **error)
{
  const char *path =
      itn_firing_choose_path (firing, PATH_INPUT, ((const Settings *) settings)->path);
  ItnOutput *output = itn_firing_get_output (firing, path, ITN_OUTPUT_REPLACE, error);

  return output != NULL && itn_table_writer_write (get_writer (state, output), output,
                                                   itn_firing_get_batch (firing), error);
}

/* One file in each step. With no table at all, the file is empty rather than out of date. */
static ItnStep
finish_files (const void *settings, void *data, ItnFiring *firing, GError **error)
{
  const char *path =
      itn_firing_choose_path (firing, PATH_INPUT, ((const Settings *) settings)->path);
  State *state = data;
  GHashTableIter first;
  ItnOutput *output;

  if (state->writers != NULL)
    {
      g_hash_table_iter_init (&first, state->writers);
      g_hash_table_iter_next (&first, (gpointer *) &path, NULL);
    }
  if (path == NULL)
    return ITN_STEP_DONE;
  output = itn_firing_get_output (firing, path, ITN_OUTPUT_REPLACE, error);
  if (output == NULL || !itn_table_writer_finish (get_writer (state, output), output, error))
    return ITN_STEP_FAILED;
  g_hash_table_remove (state->writers, itn_output_get_path (output));
  return g_hash_table_size (state->writers) > 0 ? ITN_STEP_AGAIN : ITN_STEP_DONE;
}

static void
clear_state (void *data)
{
  g_clear_pointer (&((State *) data)->writers, g_hash_table_unref);
}

static void
save_writer (gpointer path, gpointer writer, gpointer builder)
{
  g_variant_builder_add (builder, "(^ay@*)", path, itn_table_writer_encode (writer));
}

static GVariant *
save_state (const void *data)
{
  const State *state = data;
  GVariantBuilder writers;

  g_variant_builder_init (&writers, G_VARIANT_TYPE (STATE_FORMAT));
  if (state->writers != NULL)
    g_hash_table_foreach (state->writers, save_writer, &writers);
  return g_variant_builder_end (&writers);
}

static gboolean
restore_state (const void *settings, void *state, GVariant *saved, GError **error)
{
  for (gsize i = 0; i < g_variant_n_children (saved); i++)
    {
      g_autoptr (GVariant) encoded = NULL;
      g_autofree char *path = NULL;
      ItnTableWriter *writer;

      g_variant_get_child (saved, i, "(^ay@*)", &path, &encoded);
      if ((writer = itn_table_writer_decode (encoded, error)) == NULL)
        return FALSE;
      add_writer (state, path, writer);
    }
  return TRUE;
}

const ItnModuleType itn_write_table_module = {
  .name = "write-table",
  .version = 1,
  .kind = ITN_KIND_OUTPUT,
  .purity = ITN_EFFECT,
  .package = N_ ("Files"),
  .title = N_ ("Write Table"),
  .summary = N_ ("Writes tables to Itinera's own table file."),
  .help = N_ (
      "The file keeps every type and value exactly, and Read Table reads it without parsing.\n\n"
      "Several tables go in one file. The first settles the columns, and a later one that does not "
      "fit is an error; put Combine Tables before this to avoid that. The file cannot be appended "
      "to, so the rows of an endless stream show only when the run is finished."),
  .keywords = N_ ("export save output file native binary itntable cache"),
  .inputs = ITN_PORTS ({ "table", &itn_table_type, N_ ("The rows to write."), .batches = TRUE },
                       { "path", &itn_path_type,
                         N_ ("The file to write instead of the one set, or a file for each table."),
                         .optional = TRUE }),
  .batch = write_batch,
  .finish = finish_files,
  .state = { sizeof (State), clear_state, STATE_FORMAT, save_state, restore_state },
  .properties = properties,
  .settings_size = sizeof (Settings),
};
