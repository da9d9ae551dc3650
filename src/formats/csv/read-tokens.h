/* Finds where the fields and records of some CSV text end, 64 bytes at a time.
 * A CsvTokens starts as zeros, belongs to one thread, and keeps its memory between uses.
 */
#pragma once

#include <glib.h>

/* Zero bytes after the text, so that whole words and blocks can be read at its end. */
#define CSV_PADDING 128

typedef enum
{
  CSV_SCANNER_BEST,
  CSV_SCANNER_PORTABLE,
} CsvScanner;

typedef struct
{
  char *text; /* starts at the start of a record */
  gsize length;
  gsize capacity;
  char *scratch; /* as large as `text`, and free for any use */
  CsvScanner scanner;

  guint32 *bounds;  /* where each field starts; the last entry ends the last field */
  guint32 *records; /* each record's first field; `n_records` + 1 entries */
  guint32 n_records;
  guint32 n_fields;   /* with those of a record that does not end */
  gsize end;          /* where the last whole record ends */
  gsize invalid;      /* the first NUL or byte that is no UTF-8; G_MAXSIZE if none */
  gboolean in_quotes; /* the text ended inside quotes */
  gboolean multiline; /* line ends were seen inside quotes */
  gboolean irregular; /* quotes were seen that are not just around a field */
} CsvTokens;

typedef struct
{
  const char *text;
  gsize length;
} CsvSpan;

/* Room for `length` bytes of text, and one more for a line end. */
char *csv_tokens_reserve (CsvTokens *self, gsize length);
void csv_tokens_clear (CsvTokens *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsvTokens, csv_tokens_clear)

/* Finds the whole records that start before `limit`. */
void csv_tokens_split (CsvTokens *self, char separator, gsize limit, gboolean validate);

static inline gboolean
csv_is_line_end (char byte)
{
  return byte == '\n' || byte == '\r';
}

static inline gboolean
csv_is_space (char byte)
{
  return byte == ' ' || byte == '\t';
}

/* `previous` is the byte before the text, so that CR LF counts once even if it was cut in two. */
gint64 csv_count_lines (const char *text, gsize length, char previous);

static inline guint32
csv_tokens_get_width (const CsvTokens *self, guint32 record)
{
  return self->records[record + 1] - self->records[record];
}

static inline gsize
csv_tokens_get_start (const CsvTokens *self, guint32 record)
{
  return self->bounds[self->records[record]];
}

/* A field as written. The last of a record may end with the CR of a CR LF. */
static inline CsvSpan
csv_tokens_get_field (const CsvTokens *self, guint32 field)
{
  guint32 start = self->bounds[field];
  return (CsvSpan){ self->text + start, self->bounds[field + 1] - 1 - start };
}

/* Without spaces and tabs at either end, or a CR at the last. */
CsvSpan csv_span_trim (CsvSpan span);
/* Whether a trimmed field is one pair of quotes, with any between them doubled. */
gboolean csv_span_is_quoted (CsvSpan span);
/* What a field holds if that is a number, a date or a mark: no padding and no outer quotes. */
CsvSpan csv_span_bare (CsvSpan span);
/* Writes the text that a field holds, which is never longer than it, and returns the length. */
gsize csv_span_unquote (CsvSpan span, gboolean keep_padding, char *out);
/* In any letter case. `words` ends with NULL. */
gboolean csv_span_is_one_of (CsvSpan span, const char *const *words);
/* A short form that is safe to put in a message. The caller frees it. */
char *csv_span_excerpt (CsvSpan span);
