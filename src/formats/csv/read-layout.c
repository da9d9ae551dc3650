/* The start of a file: what comes before the table, the separator, and the column names. */
#include <glib/gi18n.h>
#include <itinera/base/error.h>

#include "read-rows.h"
#include "read-shape.h"

#define HEAD_BYTES ((gsize) 64 * 1024)
/* The head grows to this to hold enough records, and further only to hold the header. */
#define AMPLE_HEAD_BYTES ((gsize) 1024 * 1024)
#define AMPLE_RECORDS 30

/* By ItnCsvSeparator. */
static const char separators[] = { '\0', ',', ';', '\t', '|' };

static void
advance (CsvRows *head, gsize length)
{
  head->line = csv_rows_get_line (head, length);
  head->offset += (gint64) length;
}

static gboolean
load (CsvRows *head, gsize length, gboolean *at_end, GError **error)
{
  return csv_input_load (head->file->input, head->offset, length, &head->tokens, at_end, error);
}

static gboolean
skip_lines (CsvRows *head, GError **error)
{
  gint64 left = head->file->options.skip;
  gboolean at_end = FALSE;

  while (left > 0 && !at_end)
    {
      if (head->offset >= CSV_PIPE_ROUND - (gint64) HEAD_BYTES)
        return itn_fail (error, ITN_ERROR_LIMIT, _ ("%s: \"skip\" can leave out at most 4 MB."),
                         head->file->input->name);
      if (!load (head, HEAD_BYTES, &at_end, error))
        return FALSE;

      const char *text = head->tokens.text;
      gsize at = 0;
      for (; at < head->tokens.length && left > 0; at++)
        left -= text[at] == '\n' ||
                (text[at] == '\r' && (at + 1 == head->tokens.length || text[at + 1] != '\n'));
      advance (head, at);
    }
  return TRUE;
}

/* Passes a byte-order mark, the lines to skip, and Excel's line that names the separator. */
static gboolean
skip_preamble (CsvRows *head, char *separator, GError **error)
{
  const CsvTokens *tokens = &head->tokens;
  gboolean at_end;

  if (!load (head, 4, &at_end, error))
    return FALSE;
  if (tokens->length >= 3 && memcmp (tokens->text, "\xef\xbb\xbf", 3) == 0)
    head->offset += 3;
  if (!skip_lines (head, error) || !load (head, 16, &at_end, error))
    return FALSE;

  gsize quote = tokens->length > 0 && tokens->text[0] == '"';
  gsize end = 5 + 2 * quote;
  if (tokens->length <= end || g_ascii_strncasecmp (tokens->text + quote, "sep=", 4) != 0 ||
      !csv_is_line_end (tokens->text[end]) || strchr (",;\t|:~^", tokens->text[quote + 4]) == NULL)
    return TRUE;
  if (*separator == '\0')
    *separator = tokens->text[quote + 4];
  end += tokens->length > end + 1 && memcmp (tokens->text + end, "\r\n", 2) == 0 ? 2 : 1;
  advance (head, end);
  return TRUE;
}

static void
split_head (CsvRows *head, char separator, CsvShape *shape)
{
  csv_tokens_split (&head->tokens, separator, G_MAXSIZE, TRUE);
  csv_shape_find (shape, &head->tokens, !head->file->options.exact_skip);
}

/* Commas come last and lose a draw, because they also stand in numbers and prose. */
static char
choose_separator (CsvRows *head, CsvShape *shape)
{
  char best = ',';
  double best_score = 0;

  for (const char *candidate = "\t;|,"; *candidate != '\0'; candidate++)
    {
      split_head (head, *candidate, shape);

      double score = csv_shape_score (shape) * (head->tokens.irregular ? 0.99 : 1);
      if (score > best_score)
        {
          best = *candidate;
          best_score = score;
        }
    }
  return best;
}

static gboolean
fail_empty (CsvFile *self, GError **error)
{
  return itn_fail (error, ITN_ERROR_DATA,
                   self->options.skip > 0 || self->options.skip_footer > 0
                       ? _ ("%s has no lines left after \"skip\" and \"skip_footer\".")
                       : _ ("%s is empty: it has no header and no rows."),
                   self->input->name);
}

static gboolean
find_shape (CsvRows *head, char separator, CsvShape *shape, GError **error)
{
  CsvFile *self = head->file;
  guint needed = (guint) MAX (self->options.header_rows, 1);

  for (gsize length = HEAD_BYTES;; length *= 4)
    {
      gboolean at_end;

      if (!load (head, length, &at_end, error))
        return FALSE;
      self->separator = separator != '\0' ? separator : choose_separator (head, shape);
      split_head (head, self->separator, shape);

      gboolean has_header = shape->n_lines >= shape->n_titles + needed;
      if (has_header && (at_end || shape->n_lines >= AMPLE_RECORDS || length >= AMPLE_HEAD_BYTES))
        return TRUE;
      if (at_end && head->tokens.end == head->tokens.length)
        return shape->n_lines > 0 || fail_empty (self, error);
      if (at_end || length >= ITN_CSV_MAX_ROW_BYTES)
        return csv_rows_check_text (head, error) && csv_rows_fail_unended (head, at_end, error);
    }
}

static gint64
get_line_number (const CsvRows *head, const CsvLine *line)
{
  return csv_rows_get_line (head, csv_tokens_get_start (&head->tokens, line->record));
}

static void
tell_titles (const CsvRows *head, const CsvShape *shape)
{
  const CsvTokens *tokens = &head->tokens;
  CsvSpan title = csv_tokens_get_field (tokens, tokens->records[shape->lines[0].record]);
  g_autofree char *excerpt = csv_span_excerpt (csv_span_bare (title));

  csv_file_notice (head->file,
                   _ ("The table starts on line %lld; the lines above it (\"%s\") were skipped as "
                      "titles. Set \"skip\" to choose otherwise."),
                   (long long) get_line_number (head, &shape->lines[shape->n_titles]), excerpt);
}

/* Joins the column's cells in the header's lines. */
static char *
read_name (const CsvTokens *tokens, const CsvLine *lines, guint n_lines, guint column)
{
  GString *name = g_string_new (NULL);

  for (const CsvLine *line = lines; line < lines + n_lines; line++)
    {
      if (column >= line->extent)
        continue;

      CsvSpan field = csv_tokens_get_field (tokens, tokens->records[line->record] + column);
      if (csv_span_bare (field).length == 0)
        continue;
      if (name->len > 0)
        g_string_append_c (name, ' ');

      gsize start = name->len;
      g_string_set_size (name, start + field.length);
      g_string_truncate (name, start + csv_span_unquote (field, FALSE, name->str + start));
    }
  return g_string_free (name, FALSE);
}

/* Names are mostly given because the file has none, so a row is dropped only if it repeats them. */
static gboolean
repeats_names (const CsvRows *head, const CsvShape *shape, CsvLook look)
{
  const CsvLine *line = &shape->lines[shape->n_titles];
  GStrv names = head->file->options.names;
  gboolean same = TRUE;

  for (guint column = 0; same && names[column] != NULL; column++)
    {
      g_autofree char *cell = read_name (&head->tokens, line, 1, column);

      same = g_ascii_strcasecmp (cell, names[column]) == 0;
    }
  if (!same && look != CSV_LOOKS_LIKE_DATA)
    csv_file_notice (head->file,
                     _ ("Line %lld was read as data, as \"names\" is set. Set \"header\" to yes if "
                        "it holds names to replace, or to no."),
                     (long long) get_line_number (head, line));
  return same;
}

static gboolean
has_header (const CsvRows *head, const CsvShape *shape)
{
  CsvFile *self = head->file;

  if (self->options.header != ITN_CSV_HEADER_AUTO)
    return self->options.header == ITN_CSV_HEADER_YES;
  if (self->options.header_rows > 1)
    return TRUE;

  CsvLook look = csv_shape_judge_line (shape, &head->tokens, shape->n_titles);
  if (self->options.names != NULL)
    return repeats_names (head, shape, look);
  if (look != CSV_LOOKS_LIKE_HEADER)
    csv_file_notice (self,
                     look == CSV_LOOKS_LIKE_DATA
                         ? _ ("Line %lld looks like data, so the columns are numbered. Set "
                              "\"header\" to yes if it holds their names.")
                         : _ ("Line %lld was taken as the column names. Set \"header\" to no if it "
                              "is data."),
                     (long long) get_line_number (head, &shape->lines[shape->n_titles]));
  return look != CSV_LOOKS_LIKE_DATA;
}

static gboolean
quotes_needlessly (const CsvTokens *tokens, const CsvLine *line)
{
  for (guint i = 0; i < line->extent; i++)
    {
      CsvSpan field =
          csv_span_trim (csv_tokens_get_field (tokens, tokens->records[line->record] + i));
      if (!csv_span_is_quoted (field))
        return FALSE;
    }
  return TRUE;
}

/* A name too few or too many would put those after it on the wrong columns. */
static gboolean
check_names (CsvFile *self, guint *width, GError **error)
{
  guint count = g_strv_length (self->options.names);

  if (count < self->n_required || (count > *width && !self->options.fill_short_rows))
    return itn_fail (error, ITN_ERROR_PROPERTY,
                     _ ("%s has %u columns, but \"names\" lists %u. Give one name for each."),
                     self->input->name, count < self->n_required ? self->n_required : *width,
                     count);
  self->n_required = count;
  *width = MAX (*width, count);
  return TRUE;
}

static gboolean
read_header (CsvRows *head, const CsvShape *shape, GError **error)
{
  CsvFile *self = head->file;
  CsvTokens *tokens = &head->tokens;
  const CsvLine *lines = &shape->lines[shape->n_titles];
  guint n_lines = has_header (head, shape) ? (guint) MAX (self->options.header_rows, 1) : 0;
  guint width = 0;

  n_lines = MIN (n_lines, shape->n_lines - shape->n_titles);
  for (guint i = 0; i < MAX (n_lines, 1); i++)
    {
      width = MAX (width, lines[i].width);
      self->n_required = MAX (self->n_required, lines[i].extent);
    }
  self->has_empty_text = width > 1 && !quotes_needlessly (tokens, lines);

  /* Rows are checked later, in their turn. */
  tokens->n_records = n_lines > 0 ? lines[n_lines - 1].record + 1 : lines[0].record;
  tokens->end = csv_tokens_get_start (tokens, tokens->n_records);
  if (!csv_rows_check_text (head, error))
    return FALSE;
  if (self->options.names != NULL && !check_names (self, &width, error))
    return FALSE;
  if (width > ITN_CSV_MAX_COLUMNS)
    return itn_fail (error, ITN_ERROR_LIMIT, _ ("%s has %u columns; the limit is %d."),
                     self->input->name, width, ITN_CSV_MAX_COLUMNS);

  g_auto (GStrv) names = g_new0 (char *, width + 1);
  for (guint column = 0; column < width; column++)
    names[column] = self->options.names != NULL && column < self->n_required
                        ? g_strdup (self->options.names[column])
                        : read_name (tokens, lines, n_lines, column);
  advance (head, tokens->end);
  return csv_file_set_columns (self, (const char *const *) names, error);
}

gboolean
csv_file_find_layout (CsvFile *self, GError **error)
{
  g_autoptr (CsvRows) head = csv_rows_borrow (self);
  char separator = separators[self->options.separator];
  CsvShape shape = { 0 };

  head->offset = 0;
  head->line = 1;
  if (!skip_preamble (head, &separator, error) || !find_shape (head, separator, &shape, error))
    return FALSE;
  if (shape.n_titles > 0)
    tell_titles (head, &shape);
  if (!read_header (head, &shape, error))
    return FALSE;
  self->multiline = head->tokens.multiline;
  self->start = head->offset;
  self->start_line = head->line;
  return TRUE;
}
