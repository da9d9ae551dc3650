#include "read-survey.h"

#include <glib/gi18n.h>
#include <xxhash.h>

/* A chunk stays in cache. A wide table gets larger ones, so that its batches have enough rows. */
#define MIN_CHUNK_BYTES (512 * 1024)
#define MAX_CHUNK_BYTES (2 * 1024 * 1024)
#define CHUNK_BYTES_PER_COLUMN (8 * 1024)
/* Read past a chunk's end, for its last row. */
#define FIRST_SLACK ((gsize) 8 * 1024)
#define MAX_BATCH_CELLS (2 * 1024 * 1024)
#define MAX_ROUND_TALLIES 100000
#define QUOTES_TO_JUDGE 100

/* The rows that start between two offsets. Where the first starts is known only once the chunks
 * before have been read, so it is guessed, and a chunk with a wrong guess is read again. */
typedef struct
{
  gint64 from, limit;
  gint64 start, end;
  gboolean sound; /* read without a fault */
  gint64 lines;
  GArray *stretches; /* with lines counted from the chunk's first */
  CsvTally *tallies;
  gboolean multiline;
  guint32 n_rows, n_empty;
  gint64 first_empty, first_empty_line;
  gboolean ends_with_total;
} Chunk;

typedef struct
{
  const CsvSurvey *survey;
  Chunk *chunks;
} Round;

guint64
csv_checksum (const char *text, gsize length)
{
  return XXH3_64bits (text, length);
}

static gboolean
is_break (char byte, char separator)
{
  return byte == separator || csv_is_line_end (byte);
}

/* Goes by the first quote that plainly opens or closes a field. */
static gboolean
seems_inside_quotes (const CsvTokens *tokens, char separator)
{
  const char *text = tokens->text;
  int seen = text[0] == '"';

  for (gsize at = 1; at + 1 < tokens->length && seen < QUOTES_TO_JUDGE; at++)
    {
      if (text[at] != '"')
        continue;

      gboolean opens = is_break (text[at - 1], separator);
      gboolean closes = is_break (text[at + 1], separator);
      if (opens != closes && text[at - 1] != '"' && text[at + 1] != '"')
        return closes ^ (seen & 1);
      seen++;
    }
  return FALSE;
}

static gboolean
guess_start (const CsvSurvey *self, Chunk *chunk, CsvTokens *tokens)
{
  for (gsize length = FIRST_SLACK; length <= MAX_CHUNK_BYTES; length *= 16)
    {
      gboolean at_end;

      if (!csv_input_load (self->file->input, chunk->from - 1, length, tokens, &at_end, NULL) ||
          tokens->length == 0)
        return FALSE;

      const char *text = tokens->text;
      gboolean inside = self->multiline && seems_inside_quotes (tokens, self->file->separator);
      for (gsize at = 0; at + 1 < tokens->length; at++)
        {
          inside ^= self->multiline && text[at] == '"';
          if (!inside && (text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n')))
            {
              chunk->start = chunk->from + (gint64) at;
              return TRUE;
            }
        }
    }
  return FALSE;
}

/* Loads and splits the text, with as much after the limit as the last row needs. */
static gboolean
load_chunk (const Chunk *chunk, CsvRows *rows, gsize max_slack, GError **error)
{
  CsvTokens *tokens = &rows->tokens;
  gsize limit = (gsize) (chunk->limit - chunk->start);

  for (gsize slack = FIRST_SLACK;; slack = MIN (slack * 16, max_slack))
    {
      gboolean at_end;

      if (!csv_input_load (rows->file->input, chunk->start, limit + slack, tokens, &at_end, error))
        return FALSE;
      csv_tokens_split (tokens, rows->file->separator, limit, TRUE);
      if (tokens->end >= limit || (at_end && tokens->end == tokens->length))
        return TRUE;
      if (at_end || slack == max_slack)
        return csv_rows_find (rows, error) && csv_rows_fail_unended (rows, at_end, error);
    }
}

static gint64
count_lines (const CsvTokens *tokens, guint32 from_record, guint32 to_record)
{
  gsize from = csv_tokens_get_start (tokens, from_record);

  if (!tokens->multiline)
    return to_record - from_record;
  return csv_count_lines (tokens->text + from, csv_tokens_get_start (tokens, to_record) - from,
                          '\0');
}

/* Cuts the rows into stretches of even size, and counts the lines. */
static void
cut_stretches (const CsvSurvey *self, Chunk *chunk, const CsvRows *rows)
{
  const CsvTokens *tokens = &rows->tokens;
  gint64 most = CLAMP (MAX_BATCH_CELLS / self->file->n_columns, 1, self->batch_rows);
  guint32 row = 0, counted = 0;

  while (row < rows->n_rows && chunk->start + tokens->bounds[rows->firsts[row]] < self->resume)
    row++;
  for (gint64 left = (rows->n_rows - row + most - 1) / most; left > 0; left--)
    {
      guint32 next = row + (guint32) ((rows->n_rows - row + left - 1) / left);
      gsize start = tokens->bounds[rows->firsts[row]];
      gsize end = MIN (csv_tokens_get_start (tokens, rows->records[next - 1] + 1),
                       (gsize) (chunk->end - chunk->start));

      chunk->lines += count_lines (tokens, counted, rows->records[row]);
      counted = rows->records[row];

      CsvStretch stretch = { chunk->start + (gint64) start, chunk->lines,
                             csv_checksum (tokens->text + start, end - start), end - start };
      g_array_append_val (chunk->stretches, stretch);
      row = next;
    }
  chunk->lines += count_lines (tokens, counted, tokens->n_records);
}

static gboolean
needs_examining (const CsvSurvey *self, guint index)
{
  const CsvFile *file = self->file;
  const CsvColumn *column = &file->columns[index];

  if (file->schema != NULL || column->unwanted || csv_tally_is_text (&self->tallies[index]))
    return FALSE;
  if (column->declared == 0 || index >= file->n_required)
    return TRUE;
  /* Of a column whose type is set, the start shows how it spells numbers or dates. */
  return self->offset == file->start && column->declared != ITN_TEXT &&
         column->declared != ITN_CATEGORY;
}

static gboolean
ends_with_total (const CsvRows *rows)
{
  static const char *const words[] = { "total", "totals", "total:", "grand total", "sum", NULL };
  guint32 count = rows->n_rows - rows->n_empty;

  return count > 1 &&
         csv_span_is_one_of (
             csv_span_bare (csv_cells_get (csv_rows_get_cells (rows, 0), count - 1)), words);
}

/* `line` is 0 if the chunk's start is only a guess. */
static gboolean
read_chunk (const CsvSurvey *self, Chunk *chunk, CsvRows *rows, gint64 line, GError **error)
{
  CsvFile *file = self->file;

  *chunk = (Chunk){
    .from = chunk->from,
    .limit = chunk->limit,
    .start = chunk->start,
    .end = chunk->start,
    .stretches = g_array_set_size (chunk->stretches, 0),
    .tallies = memset (chunk->tallies, 0, file->n_columns * sizeof (CsvTally)),
  };
  if (chunk->start >= chunk->limit)
    return TRUE;

  rows->offset = chunk->start;
  rows->line = line;
  if (!load_chunk (chunk, rows, line > 0 ? ITN_CSV_MAX_ROW_BYTES : MAX_CHUNK_BYTES, error) ||
      !csv_rows_find (rows, error))
    return FALSE;

  chunk->end = MIN (chunk->start + (gint64) rows->tokens.end, file->input->end);
  chunk->multiline = rows->tokens.multiline;
  chunk->ends_with_total = ends_with_total (rows);
  chunk->n_rows = rows->n_rows;
  chunk->n_empty = rows->n_empty;
  if (rows->n_empty > 0)
    {
      chunk->first_empty = chunk->start + (gint64) rows->first_empty;
      chunk->first_empty_line = csv_rows_get_line (rows, rows->first_empty) - line;
    }
  cut_stretches (self, chunk, rows);
  for (guint column = 0; column < file->n_columns; column++)
    if (needs_examining (self, column))
      csv_tally_examine (&chunk->tallies[column], rows, column);
  return TRUE;
}

static gboolean
try_chunk (gpointer data, gint64 index, ItnJob *job, GError **error)
{
  const Round *round = data;
  Chunk *chunk = &round->chunks[index];
  g_autoptr (CsvRows) rows = csv_rows_borrow (round->survey->file);

  chunk->start = chunk->from;
  if (index == 0 || guess_start (round->survey, chunk, &rows->tokens))
    chunk->sound = read_chunk (round->survey, chunk, rows, 0, NULL);
  return TRUE;
}

static gboolean
accept_chunk (CsvSurvey *self, Chunk *chunk, GError **error)
{
  CsvFile *file = self->file;

  if (!chunk->sound || chunk->start != self->offset)
    {
      g_autoptr (CsvRows) rows = csv_rows_borrow (file);
      chunk->start = self->offset;
      if (!read_chunk (self, chunk, rows, self->line, error))
        return FALSE;
    }

  for (guint i = 0; i < chunk->stretches->len; i++)
    g_array_index (chunk->stretches, CsvStretch, i).line += self->line;
  g_array_append_vals (self->stretches, chunk->stretches->data, chunk->stretches->len);
  if (file->schema == NULL)
    {
      CsvStretch signpost = { self->offset, self->line };
      g_array_append_val (self->signposts, signpost);
    }
  if (self->n_empty == 0 || chunk->n_empty < chunk->n_rows)
    {
      self->n_empty = 0;
      self->first_empty = chunk->first_empty;
      self->first_empty_line = self->line + chunk->first_empty_line;
    }
  self->n_empty += chunk->n_empty;
  self->multiline |= chunk->multiline;
  if (chunk->n_empty < chunk->n_rows)
    self->ends_with_total = chunk->ends_with_total;
  self->line += chunk->lines;
  self->offset = chunk->end;
  return TRUE;
}

gint64
csv_survey_get_padding (const CsvSurvey *self)
{
  return self->file->options.empty_rows == ITN_CSV_EMPTY_ROWS_AUTO && csv_survey_is_done (self) &&
                 self->n_empty > 0
             ? self->first_empty
             : 0;
}

static void
tell_end (CsvSurvey *self)
{
  if (csv_survey_get_padding (self) > 0)
    csv_file_notice (self->file,
                     _ ("Rows with no values at the end were left out: %lld, from line %lld. Set "
                        "\"empty_rows\" to keep them."),
                     (long long) self->n_empty, (long long) self->first_empty_line);
  if (self->ends_with_total)
    csv_file_notice (self->file, _ ("The last row looks like a total, and was read as data. Set "
                                    "\"skip_footer\" to leave it out."));
}

gboolean
csv_survey_round (CsvSurvey *self, gint64 bytes, ItnJob *job, GError **error)
{
  const CsvFile *file = self->file;
  gint64 size = CLAMP (file->n_columns * CHUNK_BYTES_PER_COLUMN, MIN_CHUNK_BYTES, MAX_CHUNK_BYTES);
  gint64 count = CLAMP (bytes / size, 1, MAX_ROUND_TALLIES / file->n_columns);

  count = MIN (count, (file->input->end - self->offset + size - 1) / size);

  g_autofree Chunk *chunks = g_new0 (Chunk, count);
  g_autofree CsvTally *tallies = g_new0 (CsvTally, count * file->n_columns);
  for (gint64 i = 0; i < count; i++)
    chunks[i] = (Chunk){
      .from = self->offset + i * size,
      .limit = MIN (self->offset + (i + 1) * size, file->input->end),
      .stretches = g_array_new (FALSE, FALSE, sizeof (CsvStretch)),
      .tallies = tallies + i * file->n_columns,
    };

  Round round = { self, chunks };
  gboolean sound = itn_job_loop (job, count, try_chunk, &round, error);
  for (gint64 i = 0; i < count; i++)
    {
      sound = sound && accept_chunk (self, &chunks[i], error);
      g_array_unref (chunks[i].stretches);
    }
  if (!sound)
    return FALSE;

  for (gint64 i = 0; i < count * file->n_columns; i++)
    csv_tally_merge (&self->tallies[i % file->n_columns], &tallies[i]);
  if (csv_survey_is_done (self))
    tell_end (self);
  return TRUE;
}

gboolean
csv_survey_is_done (const CsvSurvey *self)
{
  return self->file->input->ended && self->offset >= self->file->input->end;
}

static char *
quote_cell (gpointer data, CsvPlace place, gint64 *line)
{
  const CsvSurvey *self = data;
  const CsvStretch *signpost =
      &g_array_index (self->signposts, CsvStretch, self->signposts->len - 1);
  gint64 offset = place.offset;

  while (signpost->offset > offset)
    signpost--;

  gsize before = (gsize) (offset - signpost->offset);
  g_autofree char *text = g_malloc (before + place.length);
  /* A file that cannot be read again fails in the second pass. */
  if (!csv_input_read (self->file->input, signpost->offset, before + place.length, text, NULL))
    return g_strdup ("");
  *line = signpost->line + csv_count_lines (text, before, '\0');
  return csv_span_excerpt ((CsvSpan){ text + before, place.length });
}

void
csv_survey_choose_types (CsvSurvey *self)
{
  csv_file_choose_types (self->file, self->tallies, quote_cell, self);
}

void
csv_survey_init (CsvSurvey *self, CsvFile *file, gint64 batch_rows, gint64 resume)
{
  *self = (CsvSurvey){
    .file = file,
    .batch_rows = batch_rows,
    .resume = resume,
    .offset = file->start,
    .line = file->start_line,
    .stretches = g_array_new (FALSE, FALSE, sizeof (CsvStretch)),
    .signposts = g_array_new (FALSE, FALSE, sizeof (CsvStretch)),
    .tallies = g_new0 (CsvTally, file->n_columns),
    .multiline = file->multiline,
  };
}

void
csv_survey_clear (CsvSurvey *self)
{
  g_clear_pointer (&self->stretches, g_array_unref);
  g_clear_pointer (&self->signposts, g_array_unref);
  g_clear_pointer (&self->tallies, g_free);
}
