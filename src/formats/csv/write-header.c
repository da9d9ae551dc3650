#include "write-header.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>

#include "read-survey.h"

#define START_BYTES ((gsize) 64 * 1024)

void
csv_header_free (CsvHeader *self)
{
  g_strfreev (self->names);
  g_free (self);
}

/* In a file of 0,5 and 1.250,75 an appended 1.234 would be read as a thousand. */
static gboolean
has_decimal_commas (CsvFile *file)
{
  g_auto (CsvSurvey) survey = { 0 };

  csv_survey_init (&survey, file, ITN_BATCH_ROWS, 0);
  if (!csv_survey_round (&survey, 0, NULL, NULL))
    return FALSE;
  csv_survey_choose_types (&survey);
  for (guint i = 0; i < file->n_columns; i++)
    if (file->columns[i].type == ITN_REAL && file->columns[i].readings == CSV_BIT (CSV_COMMA))
      return TRUE;
  return FALSE;
}

static gboolean
read_from_file (CsvHeader *self, const char *path, ItnCsvSeparator separator, GError **error)
{
  ItnCsvOptions options = { .separator = separator, .header = ITN_CSV_HEADER_YES };
  CsvInput *input = csv_input_open (path, &options, TRUE, error);
  g_autoptr (CsvFile) file = input != NULL ? csv_file_new (input, &options) : NULL;
  ItnCsvStep step = file != NULL ? ITN_CSV_BUSY : ITN_CSV_FAILED;

  while (step == ITN_CSV_BUSY)
    step = csv_input_fill (input, 0, error);
  if (step != ITN_CSV_END || !csv_file_find_layout (file, error))
    return FALSE;

  g_strfreev (self->names);
  self->names = g_new0 (char *, file->n_columns + 1);
  for (guint i = 0; i < file->n_columns; i++)
    self->names[i] = g_strdup (file->columns[i].name);
  if (file->n_columns > 1)
    self->style.separator = file->separator;
  self->style.decimal_comma = self->style.separator != ',' && has_decimal_commas (file);
  return TRUE;
}

/* Takes up the header that is already there. `ours` is the one that would have been written. */
static gboolean
adopt (CsvHeader *self, ItnOutput *output, GBytes *ours, ItnCsvSeparator separator, GError **error)
{
  gsize our_length = g_bytes_get_size (ours);
  g_autoptr (GBytes) start = itn_output_read_start (output, MAX (our_length, START_BYTES), error);
  const char *path = itn_output_get_path (output);
  const char *text, *line_end;
  gsize length = 0;
  gboolean same;

  if (start == NULL)
    return FALSE;
  text = g_bytes_get_size (start) > 0 ? g_bytes_get_data (start, &length) : "";
  same = length >= our_length && memcmp (text, g_bytes_get_data (ours, NULL), our_length) == 0;
  if (itn_output_is_stream (output))
    return same || itn_fail (error, ITN_ERROR_DATA,
                             _ ("Rows with other columns were already appended to \"%s\". Give the "
                                "tables the same columns in the same order, or write to a file."),
                             path);
  if (memchr (text, '\0', length) != NULL)
    return itn_fail (error, ITN_ERROR_DATA,
                     _ ("Cannot append to %s: it is not CSV in UTF-8. Convert it first."), path);

  line_end = memchr (text, '\n', length);
  self->style.crlf = !same && line_end != NULL && line_end > text && line_end[-1] == '\r';
  if (!(same && self->style.separator == ',') && !read_from_file (self, path, separator, error))
    return FALSE;
  return itn_output_end_line (output, csv_style_get_line_end (&self->style), error);
}

CsvHeader *
csv_header_settle (ItnOutput *output,
                   ItnOutputMode mode,
                   ItnSchema *schema,
                   const CsvStyle *style,
                   ItnCsvSeparator separator,
                   GError **error)
{
  g_autoptr (CsvHeader) self = g_new0 (CsvHeader, 1);
  guint n_columns = itn_schema_get_n_columns (schema);
  g_autoptr (GBytes) line = NULL;
  gboolean wrote = TRUE;
  const char *text;
  gsize length;

  self->style = *style;
  self->names = g_new0 (char *, n_columns + 1);
  for (guint i = 0; i < n_columns; i++)
    self->names[i] = g_strdup (itn_schema_get_name (schema, i));
  line = csv_format_header ((const char *const *) self->names, style);
  text = g_bytes_get_data (line, &length);

  if (mode == ITN_OUTPUT_APPEND ? !itn_output_write_first (output, text, length, &wrote, error)
                                : !itn_output_write (output, text, length, error))
    return NULL;
  if (!wrote && !adopt (self, output, line, separator, error))
    return NULL;
  return g_steal_pointer (&self);
}
