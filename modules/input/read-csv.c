#include <itinera/formats/csv-read.h>
#include <itinera/itinera.h>

typedef struct
{
  char *path;
  gint64 skip; /* -1 finds titles */
  ItnCsvOptions csv;
} Settings;

typedef struct
{
  ItnCsvReader *reader;
  gint64 resume; /* the place that a checkpoint saved */
} State;

static const ItnProperty properties[] = {
  ITN_FILE_PROPERTY (Settings,
                     "csv",
                     .also = "tsv txt",
                     .help = N_ ("The file to read, or - for standard input.")),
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
                .help = N_ ("What stands between the fields of a row.")),
  ITN_PROPERTY (
      CHOICE,
      "header",
      Settings,
      csv.header,
      .title = N_ ("Header"),
      .choices =
          ITN_CHOICES ({ "auto", N_ ("Automatic") }, { "yes", N_ ("Yes") }, { "no", N_ ("No") }),
      .help = N_ ("Whether the first row holds the column names. Without one, the columns "
                  "are column1, column2 and so on.")),
  ITN_PROPERTY (LIST,
                "names",
                Settings,
                csv.names,
                .title = N_ ("Column names"),
                .item = N_ ("Name"),
                .help = N_ ("A name for each column, in order, for a file without a header. To "
                            "replace a header's names, set the header to yes.")),
  ITN_PROPERTY (PAIRS,
                "types",
                Settings,
                csv.types,
                .title = N_ ("Column types"),
                .names_from = "table",
                .item = N_ ("Type"),
                .choices = ITN_CHOICES ({ "integer", N_ ("Integer") },
                                        { "real", N_ ("Real") },
                                        { "boolean", N_ ("Boolean") },
                                        { "text", N_ ("Text") },
                                        { "category", N_ ("Category") },
                                        { "date", N_ ("Date") },
                                        { "timestamp", N_ ("Timestamp") }),
                .help =
                    N_ ("Types to use instead of those found, as in \"zip: text, qty: real\". The "
                        "name * stands for all other columns.")),
  ITN_PROPERTY (LIST,
                "missing",
                Settings,
                csv.missing,
                .title = N_ ("Missing marks"),
                .item = N_ ("Mark"),
                .help =
                    N_ ("Cells that stand for a missing value in any column, as in \"?, -999\". "
                        "An empty cell always does; NA, N/A, #N/A and NULL do outside text "
                        "columns.")),
  ITN_PROPERTY (PAIRS,
                "column_missing",
                Settings,
                csv.column_missing,
                .advanced = TRUE,
                .title = N_ ("Missing marks by column"),
                .names_from = "table",
                .item = N_ ("Mark"),
                .help =
                    N_ ("Missing marks for single columns, as in \"sex: NA, age: -1, age: 999\".")),
  ITN_PROPERTY (CHOICE,
                "decimal",
                Settings,
                csv.decimal,
                .title = N_ ("Decimal mark"),
                .choices = ITN_CHOICES ({ "auto", N_ ("Automatic") },
                                        { "point", N_ ("Point (1,234.5)") },
                                        { "comma", N_ ("Comma (1.234,5)") }),
                .help = N_ ("The mark before the decimals. The other one may part thousands.")),
  ITN_PROPERTY (CHOICE,
                "date_order",
                Settings,
                csv.date_order,
                .title = N_ ("Date order"),
                .choices = ITN_CHOICES ({ "auto", N_ ("Automatic") },
                                        { "day-first", N_ ("Day first (31/01/2024)") },
                                        { "month-first", N_ ("Month first (01/31/2024)") }),
                .help =
                    N_ ("How to read dates such as 04/07/2022. Setting it also allows years of two "
                        "digits.")),
  ITN_PROPERTY (TEXT,
                "encoding",
                Settings,
                csv.encoding,
                .title = N_ ("Encoding"),
                .preset = "UTF-8",
                .help = N_ ("The file's encoding, such as UTF-8, windows-1252 or UTF-16.")),
  ITN_PROPERTY (INTEGER,
                "skip",
                Settings,
                skip,
                .title = N_ ("Lines to skip"),
                .preset = "-1",
                .minimum = -1,
                .maximum = 1000000,
                .advanced = TRUE,
                .help = N_ ("The number of lines above the table. With -1, titles are found and "
                            "skipped.")),
  ITN_PROPERTY (INTEGER,
                "header_rows",
                Settings,
                csv.header_rows,
                .title = N_ ("Header rows"),
                .preset = "1",
                .minimum = 1,
                .maximum = 20,
                .advanced = TRUE,
                .help = N_ ("The number of rows whose cells are joined into the column names.")),
  ITN_PROPERTY (INTEGER,
                "skip_footer",
                Settings,
                csv.skip_footer,
                .title = N_ ("Lines to skip at the end"),
                .minimum = 0,
                .maximum = 10000,
                .advanced = TRUE,
                .help = N_ ("The number of lines of notes or totals below the table.")),
  ITN_PROPERTY (BOOLEAN,
                "fill_short_rows",
                Settings,
                csv.fill_short_rows,
                .title = N_ ("Fill short rows"),
                .advanced = TRUE,
                .help = N_ ("Gives a row with too few fields missing values, instead of failing.")),
  ITN_PROPERTY (CHOICE,
                "empty_rows",
                Settings,
                csv.empty_rows,
                .title = N_ ("Rows with no values"),
                .advanced = TRUE,
                .choices = ITN_CHOICES ({ "auto", N_ ("Leave out those at the end") },
                                        { "keep", N_ ("Keep all") },
                                        { "drop", N_ ("Leave out all") }),
                .help = N_ ("A row of bare separators is a row of missing values. Those at the end "
                            "of a file, with which spreadsheets pad a table, are left out.")),
  ITN_PROPERTY (BOOLEAN,
                "keep_padding",
                Settings,
                csv.keep_padding,
                .title = N_ ("Keep padding"),
                .advanced = TRUE,
                .help = N_ ("Keeps the spaces around text that is not in quotes.")),
  { NULL }
};

static ItnCsvOptions
get_options (const Settings *settings)
{
  ItnCsvOptions options = settings->csv;

  options.skip = MAX (settings->skip, 0);
  options.exact_skip = settings->skip >= 0;
  return options;
}

static gboolean
outline_file (const void *data, ItnOutline *outline, GError **error)
{
  const Settings *settings = data;
  ItnCsvOptions options = get_options (settings);
  ItnPortColumns *table = &outline->outputs[0];
  GError *fault = NULL;

  if (settings->path != NULL)
    table->schema = itn_csv_glance (settings->path, &options, &table->partial, &fault);
  if (fault == NULL)
    return TRUE;
  g_propagate_error (error, fault);
  return FALSE;
}

static gboolean
open_reader (const Settings *settings, State *state, ItnFiring *firing, GError **error)
{
  ItnValue *wired = itn_firing_get_input (firing, 0);
  const char *path = wired != NULL ? itn_value_get_text (wired) : settings->path;
  ItnCsvOptions options = get_options (settings);

  itn_firing_note_input (firing, path);
  state->reader = itn_csv_reader_new (path, &options, itn_firing_get_batch_rows (firing), error);
  return state->reader != NULL &&
         (state->resume == 0 || itn_csv_reader_seek (state->reader, state->resume, error));
}

static gboolean
parse_piece (gpointer piece, ItnFiring *firing, GError **error)
{
  ItnBatch *batch = itn_csv_piece_parse (piece, error);

  if (batch != NULL)
    itn_firing_emit_batch (firing, 0, batch);
  return batch != NULL;
}

static void
report (ItnCsvReader *reader, ItnFiring *firing)
{
  double progress = itn_csv_reader_get_progress (reader);

  if (progress >= 0)
    itn_job_progress (itn_firing_get_job (firing), progress);
  for (char *notice; (notice = itn_csv_reader_pop_notice (reader)) != NULL; g_free (notice))
    itn_firing_notice (firing, "%s", notice);
}

static ItnStep
read_next (const void *settings, void *data, ItnFiring *firing, GError **error)
{
  State *state = data;
  ItnCsvPiece *piece = NULL;

  if (state->reader == NULL && !open_reader (settings, state, firing, error))
    return ITN_STEP_FAILED;

  ItnCsvStep step = itn_csv_reader_step (state->reader, itn_firing_get_job (firing), &piece, error);
  report (state->reader, firing);
  if (step == ITN_CSV_PIECE)
    itn_firing_defer (firing, parse_piece, piece, (GDestroyNotify) itn_csv_piece_free);
  if (step == ITN_CSV_WAIT)
    return itn_firing_wait_for_fd (firing, itn_csv_reader_get_fd (state->reader), G_IO_IN);
  return step == ITN_CSV_FAILED ? ITN_STEP_FAILED
         : step == ITN_CSV_END  ? ITN_STEP_DONE
                                : ITN_STEP_AGAIN;
}

static void
clear_state (void *data)
{
  State *state = data;
  g_clear_pointer (&state->reader, itn_csv_reader_free);
}

/* The types are not saved: a resumed run surveys the same file again. */
static GVariant *
save_state (const void *data)
{
  const State *state = data;
  return g_variant_new_int64 (state->reader != NULL ? itn_csv_reader_tell (state->reader)
                                                    : state->resume);
}

static gboolean
restore_state (const void *settings, void *data, GVariant *saved, GError **error)
{
  State *state = data;

  state->resume = g_variant_get_int64 (saved);
  return TRUE;
}

const ItnModuleType itn_read_csv_module = {
  .name = "read-csv",
  .version = 1,
  .kind = ITN_KIND_INPUT,
  .package = N_ ("Files"),
  .title = N_ ("Read CSV"),
  .summary = N_ ("Reads a table from a CSV or TSV file."),
  .help =
      N_ ("The separator, the header, titles above it, and the spelling of numbers and dates are "
          "found from the file. Each column gets the type that all of its cells need, so codes "
          "such as 0042 stay text. Where a file can be read in two ways, a notice names the "
          "property that decides.\n\n"
          "A pipe cannot be read twice, so its types come from its first 4 MB. A later cell that "
          "does not fit is an error; set that column's type."),
  .keywords = N_ ("import open load file tsv text delimited comma spreadsheet"),
  .inputs = ITN_PORTS ({ "path", &itn_path_type,
                         N_ ("Files to read instead of the one set. Each is a table of its own."),
                         .optional = TRUE }),
  .outputs = ITN_PORTS ({ "table", &itn_table_type, N_ ("The file's rows.") }),
  .properties = properties,
  .settings_size = sizeof (Settings),
  .outline = outline_file,
  .next = read_next,
  .state = { sizeof (State), clear_state, "x", save_state, restore_state },
};
