#include "read-rows.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>

CsvRows *
csv_rows_borrow (CsvFile *file)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&file->lock);
  CsvRows *self = file->spare_rows != NULL ? file->spare_rows->data : g_new0 (CsvRows, 1);

  file->spare_rows = g_slist_delete_link (file->spare_rows, file->spare_rows);
  self->file = file;
  self->padding = 0;
  return self;
}

void
csv_rows_return (CsvRows *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->file->lock);
  self->file->spare_rows = g_slist_prepend (self->file->spare_rows, self);
}

void
csv_rows_free (gpointer data)
{
  CsvRows *self = data;

  csv_tokens_clear (&self->tokens);
  g_free (self->records);
  g_free (self->firsts);
  g_free (self);
}

gint64
csv_rows_get_line (const CsvRows *self, gsize position)
{
  return self->line + csv_count_lines (self->tokens.text, position, '\0');
}

static gint64
get_line_of (const CsvRows *self, CsvSpan field)
{
  return csv_rows_get_line (self, (gsize) (field.text - self->tokens.text));
}

static gboolean
fail_unclosed (const CsvRows *self, gint64 line, GError **error)
{
  return csv_input_fail (self->file->input, line, error,
                         _ ("a quote opens here and is not closed at the end of a field. Close it, "
                            "and double any quote inside the field."));
}

gboolean
csv_rows_fail_unended (const CsvRows *self, gboolean at_end, GError **error)
{
  const CsvTokens *tokens = &self->tokens;
  gint64 line = csv_rows_get_line (self, tokens->bounds[tokens->n_fields]);

  if (at_end)
    return fail_unclosed (self, line, error);
  return itn_fail (error, ITN_ERROR_LIMIT,
                   tokens->in_quotes
                       ? _ ("%s line %lld: a quote opens here and is not closed within %d MB, the "
                            "limit for a row. Close it, and double any quote inside the field.")
                       : _ ("%s line %lld: the row is longer than %d MB, which is the limit."),
                   self->file->input->name, (long long) line, (int) (ITN_CSV_MAX_ROW_BYTES >> 20));
}

gboolean
csv_rows_check_text (const CsvRows *self, GError **error)
{
  const CsvTokens *tokens = &self->tokens;

  if (tokens->invalid < tokens->end && tokens->text[tokens->invalid] == '\0')
    return csv_input_fail (self->file->input, csv_rows_get_line (self, tokens->invalid), error,
                           _ ("there is a NUL byte, which is not text. Remove it, or set "
                              "\"encoding\" if the file is UTF-16."));
  if (tokens->invalid < tokens->end)
    return csv_input_fail_encoding (self->file->input, csv_rows_get_line (self, tokens->invalid),
                                    error);
  if (!tokens->irregular || !tokens->multiline)
    return TRUE;

  /* A quote that is not closed swallows rows up to the next one, which text then follows. */
  for (guint32 i = 0; i < tokens->records[tokens->n_records]; i++)
    {
      CsvSpan field = csv_span_trim (csv_tokens_get_field (tokens, i));
      if (field.length > 0 && field.text[0] == '"' && !csv_span_is_quoted (field) &&
          csv_count_lines (field.text, field.length, '\0') > 0)
        return fail_unclosed (self, get_line_of (self, field), error);
    }
  return TRUE;
}

static gboolean
is_empty (const CsvTokens *tokens, guint32 record)
{
  for (guint32 i = tokens->records[record]; i < tokens->records[record + 1]; i++)
    if (csv_span_trim (csv_tokens_get_field (tokens, i)).length > 0)
      return FALSE;
  return TRUE;
}

static gboolean
check_width (const CsvRows *self, guint32 record, GError **error)
{
  const CsvFile *file = self->file;
  const CsvTokens *tokens = &self->tokens;
  guint32 width = csv_tokens_get_width (tokens, record);

  if (width < file->n_required && !file->options.fill_short_rows)
    return csv_input_fail (file->input,
                           csv_rows_get_line (self, csv_tokens_get_start (tokens, record)), error,
                           _ ("the row has %u of the table's %u fields. Mend it, or set "
                              "\"fill_short_rows\"; for notes "
                              "below the table, set \"skip_footer\"."),
                           width, file->n_required);

  for (guint32 i = file->n_columns; i < width; i++)
    {
      CsvSpan field = csv_span_bare (csv_tokens_get_field (tokens, tokens->records[record] + i));
      if (field.length == 0)
        continue;

      g_autofree char *excerpt = csv_span_excerpt (field);
      return csv_input_fail (
          file->input, get_line_of (self, field), error,
          _ ("\"%s\" is field %u, but the table has only %u. Put quotes around a "
             "field that holds the separator, or set \"separator\" or \"skip\"."),
          excerpt, i + 1, file->n_columns);
    }
  return TRUE;
}

/* Whether to keep a record that holds nothing, which would be row number `row`. */
static gboolean
keep_empty (CsvRows *self, guint32 record, guint32 row)
{
  gsize start = csv_tokens_get_start (&self->tokens, record);

  if (csv_tokens_get_width (&self->tokens, record) < self->file->n_required ||
      self->file->options.empty_rows == ITN_CSV_EMPTY_ROWS_DROP ||
      (self->padding > 0 && self->offset + (gint64) start >= self->padding))
    return FALSE;
  if (self->n_empty == 0 || row != self->after_empty)
    {
      self->n_empty = 0;
      self->first_empty = start;
    }
  self->n_empty++;
  self->after_empty = row + 1;
  return TRUE;
}

static void
reserve (CsvRows *self, guint32 count)
{
  if (count <= self->capacity)
    return;
  self->capacity = count + count / 4;
  self->records = g_renew (guint32, self->records, self->capacity);
  self->firsts = g_renew (guint32, self->firsts, self->capacity);
}

gboolean
csv_rows_find (CsvRows *self, GError **error)
{
  const CsvTokens tokens = self->tokens;
  const guint n_columns = self->file->n_columns;
  const char separator = self->file->separator;
  guint32 count = 0;

  if (!csv_rows_check_text (self, error))
    return FALSE;
  reserve (self, tokens.n_records);
  self->ragged = FALSE;
  self->n_empty = 0;

  for (guint32 record = 0; record < tokens.n_records; record++)
    {
      guint32 first = tokens.records[record];
      guint32 width = csv_tokens_get_width (&tokens, record);
      char lead = tokens.text[tokens.bounds[first]];

      if (G_UNLIKELY (width != n_columns || (guchar) lead <= ' ' || lead == separator))
        {
          if (is_empty (&self->tokens, record) && !keep_empty (self, record, count))
            continue;
          if (!check_width (self, record, error))
            return FALSE;
          self->ragged |= width < n_columns;
        }
      self->records[count] = record;
      self->firsts[count++] = first;
    }
  self->n_rows = count;
  if (self->after_empty != count)
    self->n_empty = 0;
  return TRUE;
}
