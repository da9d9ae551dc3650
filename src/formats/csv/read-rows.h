/* The rows among the records of some text: blank lines left out, bad ones refused.
 * A CsvRows is scratch memory that one thread borrows from the file.
 */
#pragma once

#include "read-file.h"

typedef struct
{
  CsvFile *file;
  CsvTokens tokens;
  gint64 offset;  /* of the text in the file */
  gint64 line;    /* on which the text starts */
  gint64 padding; /* rows with no values are left out from this offset on; or 0 */

  guint32 *records; /* each row's record */
  guint32 *firsts;  /* each row's first field */
  guint32 n_rows;
  guint32 capacity;
  gboolean ragged; /* a row lacks a column */

  /* The rows with no values that the text ends with. */
  guint32 n_empty, after_empty;
  gsize first_empty;
} CsvRows;

CsvRows *csv_rows_borrow (CsvFile *file);
void csv_rows_return (CsvRows *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsvRows, csv_rows_return)
void csv_rows_free (gpointer data);

/* Checks the records in `tokens`, and lists the rows. */
gboolean csv_rows_find (CsvRows *self, GError **error);
/* Checks their encoding and quotes, but not their widths. */
gboolean csv_rows_check_text (const CsvRows *self, GError **error);
/* Explains why the text after the last whole record does not end. */
gboolean csv_rows_fail_unended (const CsvRows *self, gboolean at_end, GError **error);

gint64 csv_rows_get_line (const CsvRows *self, gsize position);

/* One column of the rows. It is passed by value, so that loops keep it in registers. */
typedef struct
{
  const CsvRows *rows;
  const char *text;
  const guint32 *bounds;
  const guint32 *firsts;
  guint column;
  gboolean may_end_row;
} CsvCells;

static inline CsvCells
csv_rows_get_cells (const CsvRows *self, guint column)
{
  return (CsvCells){
    .rows = self,
    .text = self->tokens.text,
    .bounds = self->tokens.bounds + column,
    .firsts = self->firsts,
    .column = column,
    .may_end_row = self->ragged || column + 1 >= self->file->n_columns,
  };
}

/* A cell as written, without the line end. The bytes after it can be read. */
CSV_INLINE CsvSpan
csv_cells_get (CsvCells self, guint32 row)
{
  if (self.may_end_row && G_UNLIKELY (self.rows->ragged) &&
      self.column >= csv_tokens_get_width (&self.rows->tokens, self.rows->records[row]))
    return (CsvSpan){ self.text + self.rows->tokens.length, 0 };

  const guint32 *bounds = self.bounds + self.firsts[row];
  CsvSpan cell = { self.text + bounds[0], bounds[1] - 1 - bounds[0] };
  if (self.may_end_row)
    cell.length -= (cell.length > 0) & (cell.text[cell.length - (cell.length > 0)] == '\r');
  return cell;
}

/* Parses the rows by the file's types. */
ItnBatch *csv_rows_to_batch (const CsvRows *self, GError **error);
