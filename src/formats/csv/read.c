#include <glib/gi18n.h>
#include <itinera/base/error.h>

#include "read-survey.h"

#define FILE_ROUND ((gint64) 16 * 1024 * 1024)
/* The first pass's usual share of the time. */
#define SURVEY_SHARE 0.35

struct _ItnCsvReader
{
  CsvFile *file;
  CsvSurvey survey; /* zeros until the layout is known */
  gint64 batch_rows;
  guint next_stretch;
  gint64 place;
};

struct _ItnCsvPiece
{
  CsvFile *file;
  CsvStretch stretch;
  char *text; /* from a pipe, which cannot be read again */
  gint64 padding;
};

ItnCsvReader *
itn_csv_reader_new (const char *path,
                    const ItnCsvOptions *options,
                    gint64 batch_rows,
                    GError **error)
{
  CsvInput *input = csv_input_open (path, options, FALSE, error);
  if (input == NULL)
    return NULL;

  ItnCsvReader *self = g_new0 (ItnCsvReader, 1);
  self->file = csv_file_new (input, options);
  self->batch_rows = MAX (batch_rows, 1);
  return self;
}

void
itn_csv_reader_free (ItnCsvReader *self)
{
  csv_survey_clear (&self->survey);
  csv_file_unref (self->file);
  g_free (self);
}

static gboolean
survey_round (ItnCsvReader *self, ItnJob *job, GError **error)
{
  CsvFile *file = self->file;
  CsvSurvey *survey = &self->survey;
  gboolean is_pipe = file->input->is_pipe;

  if (survey->file == NULL)
    {
      if (!csv_file_find_layout (file, error))
        return FALSE;
      csv_survey_init (survey, file, self->batch_rows, self->place);
      /* The window onto a pipe must move on to the first row. */
      if (is_pipe)
        return TRUE;
    }
  if (!csv_survey_round (survey, is_pipe ? CSV_PIPE_ROUND : FILE_ROUND, job, error))
    return FALSE;
  if (file->schema == NULL && (is_pipe || csv_survey_is_done (survey)))
    csv_survey_choose_types (survey);
  /* The run that is being resumed has given the notices. */
  if (survey->resume > 0)
    g_queue_clear_full (&file->notices, g_free);
  return TRUE;
}

static ItnCsvStep
survey_more (ItnCsvReader *self, ItnJob *job, GError **error)
{
  CsvInput *input = self->file->input;
  g_autoptr (GError) fault = NULL;
  ItnCsvStep step = csv_input_fill (input, self->survey.offset, &fault);

  if (step == ITN_CSV_END)
    step = survey_round (self, job, &fault) ? ITN_CSV_BUSY : ITN_CSV_FAILED;
  /* A change explains whatever else went wrong. */
  if (!csv_input_check_unchanged (input, error))
    return ITN_CSV_FAILED;
  if (fault != NULL)
    g_propagate_error (error, g_steal_pointer (&fault));
  return step;
}

static ItnCsvStep
hand_out (ItnCsvReader *self, CsvStretch stretch, ItnCsvPiece **piece, GError **error)
{
  const CsvInput *input = self->file->input;
  g_autofree char *text = input->is_pipe ? g_malloc (stretch.length + 1) : NULL;

  if (text != NULL && !csv_input_read (input, stretch.offset, stretch.length, text, error))
    return ITN_CSV_FAILED;
  *piece = g_new (ItnCsvPiece, 1);
  **piece = (ItnCsvPiece){ csv_file_ref (self->file), stretch, g_steal_pointer (&text),
                           csv_survey_get_padding (&self->survey) };
  self->place = MAX (stretch.offset + (gint64) stretch.length, 1);
  return ITN_CSV_PIECE;
}

ItnCsvStep
itn_csv_reader_step (ItnCsvReader *self, ItnJob *job, ItnCsvPiece **piece, GError **error)
{
  GArray *stretches = self->survey.stretches;

  if (self->file->schema == NULL)
    return survey_more (self, job, error);
  if (self->next_stretch < stretches->len)
    return hand_out (self, g_array_index (stretches, CsvStretch, self->next_stretch++), piece,
                     error);
  if (!csv_survey_is_done (&self->survey))
    {
      g_array_set_size (stretches, 0);
      self->next_stretch = 0;
      return survey_more (self, job, error);
    }
  if (self->place == 0)
    return hand_out (self, (CsvStretch){ .offset = self->survey.offset }, piece, error);
  return ITN_CSV_END;
}

int
itn_csv_reader_get_fd (ItnCsvReader *self)
{
  return self->file->input->fd;
}

double
itn_csv_reader_get_progress (ItnCsvReader *self)
{
  const CsvInput *input = self->file->input;

  if (input->is_pipe)
    return -1;
  return (SURVEY_SHARE * (double) self->survey.offset + (1 - SURVEY_SHARE) * (double) self->place) /
         (double) MAX (MAX (input->end, self->place), 1);
}

char *
itn_csv_reader_pop_notice (ItnCsvReader *self)
{
  return g_queue_pop_head (&self->file->notices);
}

gint64
itn_csv_reader_tell (ItnCsvReader *self)
{
  return self->place;
}

gboolean
itn_csv_reader_seek (ItnCsvReader *self, gint64 place, GError **error)
{
  if (self->file->input->is_pipe)
    return itn_fail (error, ITN_ERROR_FILE, _ ("%s is a pipe, so reading it cannot be resumed."),
                     self->file->input->name);
  self->place = MAX (place, 0);
  return TRUE;
}

static gboolean
load_piece (const ItnCsvPiece *self, CsvTokens *tokens, GError **error)
{
  const CsvInput *input = self->file->input;
  gsize length = self->stretch.length;
  char *text = csv_tokens_reserve (tokens, length);

  if (self->text != NULL)
    memcpy (text, self->text, length);
  else if (!csv_input_read (input, self->stretch.offset, length, text, error) ||
           !csv_input_check_unchanged (input, error))
    return FALSE;
  /* A file's time is too coarse to show every change. */
  else if (csv_checksum (text, length) != self->stretch.checksum)
    return csv_input_fail_changed (input, error);

  if (!csv_is_line_end (text[length - 1]))
    text[tokens->length++] = '\n';
  return TRUE;
}

ItnBatch *
itn_csv_piece_parse (const ItnCsvPiece *self, GError **error)
{
  if (self->stretch.length == 0)
    return itn_batch_new_empty (self->file->schema);

  g_autoptr (CsvRows) rows = csv_rows_borrow (self->file);
  if (!load_piece (self, &rows->tokens, error))
    return NULL;
  rows->offset = self->stretch.offset;
  rows->line = self->stretch.line;
  rows->padding = self->padding;
  csv_tokens_split (&rows->tokens, self->file->separator, G_MAXSIZE, FALSE);
  return csv_rows_find (rows, error) ? csv_rows_to_batch (rows, error) : NULL;
}

void
itn_csv_piece_free (ItnCsvPiece *self)
{
  csv_file_unref (self->file);
  g_free (self->text);
  g_free (self);
}

/* A column that is empty or ambiguous so far could turn out to have any type. */
static ItnSchema *
dup_decided_columns (const CsvSurvey *survey)
{
  const CsvFile *file = survey->file;
  g_autofree ItnField *fields = g_new (ItnField, file->n_columns);
  guint count = 0;

  for (guint i = 0; i < file->n_columns; i++)
    {
      const CsvColumn *column = &file->columns[i];
      const CsvTally *tally = &survey->tallies[i];
      gboolean undecided =
          column->declared == 0 && column->type == ITN_TEXT &&
          (tally->values == 0 || (column->readings != 0 && tally->ambiguous.length > 0));

      if (!column->unwanted && (!undecided || csv_survey_is_done (survey)))
        fields[count++] = (ItnField){ column->name, column->type };
    }
  return itn_schema_new (fields, count);
}

static ItnSchema *
survey_start (CsvFile *file, gboolean *partial, GError **error)
{
  g_auto (CsvSurvey) survey = { 0 };
  ItnCsvStep step = ITN_CSV_BUSY;

  while (step == ITN_CSV_BUSY)
    step = csv_input_fill (file->input, 0, error);
  if (step != ITN_CSV_END || !csv_file_find_layout (file, error))
    return NULL;
  csv_survey_init (&survey, file, ITN_BATCH_ROWS, 0);
  if (!csv_survey_round (&survey, 0, NULL, error))
    return NULL;

  guint width = file->n_columns;
  csv_survey_choose_types (&survey);

  ItnSchema *schema = dup_decided_columns (&survey);
  *partial = !csv_survey_is_done (&survey) && itn_schema_get_n_columns (schema) < width;
  return schema;
}

ItnSchema *
itn_csv_glance (const char *path, const ItnCsvOptions *options, gboolean *partial, GError **error)
{
  struct stat status;

  /* Opening a named pipe would disturb its writer. */
  if (g_str_equal (path, "-") ||
      (stat (path, &status) == 0 && !S_ISREG (status.st_mode) && !S_ISDIR (status.st_mode)))
    return NULL;

  CsvInput *input = csv_input_open (path, options, TRUE, error);
  if (input == NULL)
    return NULL;

  g_autoptr (CsvFile) file = csv_file_new (input, options);
  g_autoptr (GError) fault = NULL;
  ItnSchema *schema = survey_start (file, partial, &fault);

  /* Only the start of another encoding was converted, and a long row may merely run past it. */
  if (fault != NULL && (input->ended || fault->code != ITN_ERROR_LIMIT))
    g_propagate_error (error, g_steal_pointer (&fault));
  return schema;
}
