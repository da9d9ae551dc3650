#include "write-rows.h"

#include <itinera/base/text.h>

#include "read-values.h"

/* Room for a field that is not text, in quotes and with its separator. */
#define FIELD_ROOM (ITN_FORMAT_SIZE + 4)
#define ROWS_SAMPLED 32

typedef guint8 Chunk __attribute__ ((vector_size (16)));
typedef guint64 ChunkHalves __attribute__ ((vector_size (16)));

typedef struct
{
  CsvStyle style;
  gboolean any_separator; /* a reader could take any of the usual separators for the real one */
  char *start;
  char *end;
  gsize row_room; /* for a row, apart from its text */
} Sheet;

typedef struct
{
  ItnView view; /* of no type if the field is always empty */
  ItnView levels;
  const gint64 *offsets;
  const char *bytes;
  const char *bytes_end;
} Field;

static char *
resize (Sheet *self, char *at, gsize size)
{
  gsize used = at - self->start;

  self->start = g_realloc (self->start, size);
  self->end = self->start + size;
  return self->start + used;
}

static inline char *
reserve (Sheet *self, char *at, gsize room)
{
  room += self->row_room;
  if (G_LIKELY ((gsize) (self->end - at) >= room))
    return at;
  return resize (self, at, (gsize) (at - self->start) * 3 / 2 + room);
}

static inline gboolean
starts_formula (char first)
{
  return first == '=' || first == '+' || first == '-' || first == '@' || first == '\t' ||
         first == '\r';
}

/* Bare, it would be read as missing, or lose padding or a byte-order mark. */
static inline gboolean
has_fragile_edges (const char *text, gsize length)
{
  char first;

  if (length == 0)
    return TRUE;
  first = text[0];
  return csv_is_space (first) || csv_is_space (text[length - 1]) ||
         (first == '\xef' && length >= 3 && memcmp (text, "\xef\xbb\xbf", 3) == 0) ||
         (length <= 4 && ((first | 0x20) == 'n' || first == '#' || first == '\\') &&
          csv_is_usual_mark ((CsvSpan){ text, length }));
}

static gboolean
needs_quotes (const Sheet *self, const char *text, gsize length)
{
  for (gsize i = 0; i < length; i++)
    if (text[i] == self->style.separator || text[i] == '"' || csv_is_line_end (text[i]) ||
        (self->any_separator && strchr (",;\t|", text[i]) != NULL))
      return TRUE;
  return has_fragile_edges (text, length);
}

static char *
put_any_text (const Sheet *self, char *at, const char *text, gsize length)
{
  gboolean quoted = needs_quotes (self, text, length);

  if (quoted)
    *at++ = '"';
  if (self->style.guard_formulas && length > 0 && starts_formula (text[0]))
    *at++ = '\'';
  for (gsize i = 0; i < length; i++)
    {
      *at++ = text[i];
      if (text[i] == '"')
        *at++ = '"';
    }
  if (quoted)
    *at++ = '"';
  return at;
}

/* Copies whole chunks, so both sides need room past `length`. FALSE if the text needs quotes. */
static inline gboolean
copy_plain_text (char *at, const char *text, gsize length, guint8 separator)
{
  const Chunk places = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15 };
  ChunkHalves found = { 0 };

  for (gsize done = 0; done < length; done += sizeof (Chunk))
    {
      guint8 count = (guint8) MIN (length - done, sizeof (Chunk));
      Chunk chunk;

      memcpy (&chunk, text + done, sizeof chunk);
      memcpy (at + done, &chunk, sizeof chunk);
      found |= (ChunkHalves) (((chunk == separator) | (chunk == '"') | (chunk == '\n') |
                               (chunk == '\r')) &
                              (places < count));
    }
  return (found[0] | found[1]) == 0;
}

static inline char *
put_text (Sheet *self, char *at, const Field *field, gint64 index)
{
  const char *text = field->bytes + field->offsets[index];
  gsize length = field->offsets[index + 1] - field->offsets[index];

  at = reserve (self, at, 2 * length);
  if (!self->any_separator && !self->style.guard_formulas &&
      (gsize) (field->bytes_end - text) >= length + sizeof (Chunk) &&
      copy_plain_text (at, text, length, self->style.separator) &&
      !has_fragile_edges (text, length))
    return at + length;
  return put_any_text (self, at, text, length);
}

static char *
put_comma_real (const Sheet *self, char *at, double value)
{
  char digits[ITN_FORMAT_SIZE];
  gsize length = itn_format_real (value, digits);
  char *point = memchr (digits, '.', length);
  gboolean quoted = point != NULL && self->style.separator == ',';

  if (point != NULL)
    *point = ',';
  if (quoted)
    *at++ = '"';
  at = mempcpy (at, digits, length);
  if (quoted)
    *at++ = '"';
  return at;
}

static inline char *
put_cell (Sheet *self, char *at, const Field *field, gint64 row)
{
  const ItnView *view = &field->view;

  if (!itn_view_has (view, row))
    return at;
  switch (view->type)
    {
    case ITN_INTEGER:
      return at + itn_format_integer (view->integers[row], at);
    case ITN_REAL:
      if (self->style.decimal_comma)
        return put_comma_real (self, at, view->reals[row]);
      return at + itn_format_real (view->reals[row], at);
    case ITN_BOOLEAN:
      return itn_bit_get (view->booleans, row) ? mempcpy (at, "true", 4) : mempcpy (at, "false", 5);
    case ITN_TEXT:
      return put_text (self, at, field, row);
    case ITN_CATEGORY:
      return put_text (self, at, field, view->codes[row]);
    case ITN_DATE:
      return at + itn_format_date (view->days[row], at);
    case ITN_TIMESTAMP:
      return at + itn_format_timestamp (view->micros[row], at);
    default:
      return at;
    }
}

/* Turns the separator after the last field into a line end. */
static inline char *
end_row (const Sheet *self, char *at)
{
  at--;
  if (self->style.crlf)
    *at++ = '\r';
  *at++ = '\n';
  return at;
}

static void
open_field (Field *self, ItnColumn *column)
{
  const ItnView *texts = &self->view;

  self->view = itn_column_view (column);
  if (self->view.type == ITN_CATEGORY)
    {
      self->levels = itn_column_view (self->view.levels);
      texts = &self->levels;
    }
  if (texts->type == ITN_TEXT)
    {
      self->offsets = texts->offsets;
      self->bytes = texts->bytes != NULL ? texts->bytes : "";
      self->bytes_end = self->bytes + texts->offsets[texts->length];
    }
}

static Sheet
start_sheet (const CsvStyle *style, gboolean any_separator, guint n_fields)
{
  Sheet self = { *style, any_separator, .row_room = (gsize) (n_fields + 1) * FIELD_ROOM };

  self.start = g_malloc (self.row_room);
  self.end = self.start + self.row_room;
  return self;
}

GBytes *
csv_format_rows (ItnBatch *batch, const int *sources, guint n_fields, const CsvStyle *style)
{
  gint64 n_rows = n_fields > 0 ? itn_batch_get_n_rows (batch) : 0;
  g_autofree Field *fields = g_new0 (Field, n_fields);
  Sheet sheet = start_sheet (style, n_fields == 1, n_fields);
  char *at = sheet.start;

  for (guint i = 0; i < n_fields; i++)
    if (sources == NULL || sources[i] >= 0)
      open_field (&fields[i], itn_batch_get_column (batch, sources ? (guint) sources[i] : i));

  for (gint64 row = 0; row < n_rows; row++)
    {
      gsize before = at - sheet.start;

      /* Sized once from the first rows, though never far past what the batch itself holds. */
      if (row == ROWS_SAMPLED)
        at = reserve (&sheet, at, MIN (before / 28 * n_rows, 4 * itn_batch_get_bytes (batch)));
      at = reserve (&sheet, at, 0);
      for (guint i = 0; i < n_fields; i++)
        {
          at = put_cell (&sheet, at, &fields[i], row);
          *at++ = sheet.style.separator;
        }
      /* A blank line would be no row at all. */
      if ((gsize) (at - sheet.start) == before + 1)
        at = mempcpy (at - 1, "\"\",", 3);
      at = end_row (&sheet, at);
    }

  for (guint i = 0; i < n_fields; i++)
    {
      itn_view_clear (&fields[i].levels);
      itn_view_clear (&fields[i].view);
    }
  return g_bytes_new_take (sheet.start, at - sheet.start);
}

GBytes *
csv_format_header (const char *const *names, const CsvStyle *style)
{
  Sheet sheet = start_sheet (style, TRUE, 1);
  char *at = sheet.start;

  for (guint i = 0; names[i] != NULL; i++)
    {
      gsize length = strlen (names[i]);

      at = reserve (&sheet, at, 2 * length);
      at = put_any_text (&sheet, at, names[i], length);
      *at++ = style->separator;
    }
  if (names[0] != NULL)
    at = end_row (&sheet, at);
  return g_bytes_new_take (sheet.start, at - sheet.start);
}
