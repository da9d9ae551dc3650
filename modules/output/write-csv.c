/* Write CSV. */
#include <itinera/formats/csv-write.h>
#include <itinera/itinera.h>

#define PATH_INPUT 1

typedef struct
{
  char *path;
  ItnOutputMode mode;
  ItnCsvWriteOptions csv;
} Settings;

typedef struct
{
  ItnCsvWriter *writer; /* NULL until the first batch */
} State;

static const ItnProperty properties[] = {
  ITN_FILE_PROPERTY (Settings,
                     "csv",
                     .help = N_ ("The file to write, or - for standard output."),
                     .example = "result.csv",
                     .writes = TRUE,
                     .also = "tsv txt"),
  ITN_PROPERTY (
      CHOICE,
      "mode",
      Settings,
      mode,
      .title = N_ ("If the file exists"),
      .choices = ITN_CHOICES ({ "replace", N_ ("Replace it") }, { "append", N_ ("Append to it") }),
      .help = N_ ("A file is replaced only when the whole run is done. Appended rows "
                  "show as they come. An endless stream is always appended.")),
  ITN_PROPERTY (CHOICE,
                "separator",
                Settings,
                csv.separator,
                .title = N_ ("Separator"),
                .choices = ITN_CHOICES ({ "auto", N_ ("Automatic") },
                                        { "comma", N_ ("Comma") },
                                        { "semicolon", N_ ("Semicolon") },
                                        { "tab", N_ ("Tab") },
                                        { "bar", N_ ("Vertical bar") }),
                .help = N_ ("Automatic is a tab for a .tsv file, and otherwise a comma. A file "
                            "that is appended to keeps its own.")),
  ITN_PROPERTY (BOOLEAN,
                "guard_formulas",
                Settings,
                csv.guard_formulas,
                .title = N_ ("Guard text from spreadsheets"),
                .advanced = TRUE,
                .help = N_ ("Puts an apostrophe before text that starts with =, +, - or @, which a "
                            "spreadsheet would take for a formula. Other programs will read the "
                            "apostrophe as part of the text.")),
  { NULL },
};

static const char *
get_path (const Settings *settings, ItnFiring *firing)
{
  return itn_firing_choose_path (firing, PATH_INPUT, settings->path);
}

static ItnOutputMode
get_mode (const Settings *settings, ItnFiring *firing)
{
  return itn_firing_is_endless (firing) ? ITN_OUTPUT_APPEND : settings->mode;
}

static gpointer
format_batch (const void *data, ItnBatch *batch, ItnFiring *firing, GError **error)
{
  const Settings *settings = data;

  return itn_csv_text_new (batch, get_path (settings, firing), &settings->csv);
}

static ItnStep
write_batch (const void *settings, void *data, ItnFiring *firing, GError **error)
{
  ItnOutputMode mode = get_mode (settings, firing);
  ItnOutput *output = itn_firing_get_output (firing, get_path (settings, firing), mode, error);
  State *state = data;

  if (state->writer == NULL)
    state->writer = itn_csv_writer_new ();
  return output != NULL &&
         itn_csv_writer_write (state->writer, output, mode, itn_firing_get_partial (firing), error);
}

/* With no table at all, the file is empty rather than out of date. */
static ItnStep
finish_file (const void *settings, void *data, ItnFiring *firing, GError **error)
{
  const char *path = get_path (settings, firing);

  return path == NULL ||
         itn_firing_get_output (firing, path, get_mode (settings, firing), error) != NULL;
}

static void
clear_state (void *data)
{
  State *state = data;

  g_clear_pointer (&state->writer, itn_csv_writer_free);
}

static GVariant *
save_state (const void *data)
{
  const State *state = data;

  return state->writer != NULL ? itn_csv_writer_encode (state->writer)
                               : g_variant_new (ITN_CSV_WRITER_FORMAT, NULL);
}

static gboolean
restore_state (const void *settings, void *data, GVariant *saved, GError **error)
{
  State *state = data;

  state->writer = itn_csv_writer_decode (saved, error);
  return state->writer != NULL;
}

const ItnModuleType itn_write_csv_module = {
  .name = "write-csv",
  .version = 1,
  .kind = ITN_KIND_OUTPUT,
  .purity = ITN_EFFECT,
  .package = N_ ("Files"),
  .title = N_ ("Write CSV"),
  .summary = N_ ("Writes tables to a CSV or TSV file."),
  .help = N_ ("The file is UTF-8 with a header, ISO dates, and the shortest digits that read back "
              "exactly. A missing value is an empty field, and an empty text is \"\".\n\n"
              "Several tables go in one file, with their columns matched by name. A column that a "
              "table lacks is left empty; one that the header lacks is an error. Appended rows "
              "are matched to the file's own header in the same way."),
  .keywords = N_ ("export save output file tsv text delimited comma append"),
  .inputs = ITN_PORTS ({ "table", &itn_table_type, N_ ("The rows to write."), .batches = TRUE },
                       { "path", &itn_path_type,
                         N_ ("The file to write instead of the one set, or a file for each table."),
                         .optional = TRUE }),
  .properties = properties,
  .settings_size = sizeof (Settings),
  .partial = format_batch,
  .free_partial = (GDestroyNotify) itn_csv_text_free,
  .batch = write_batch,
  .finish = finish_file,
  .state = { sizeof (State), clear_state, ITN_CSV_WRITER_FORMAT, save_state, restore_state },
};
