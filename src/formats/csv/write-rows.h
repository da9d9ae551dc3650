/* Turning batches and headers into CSV text. Any thread may call. */
#pragma once

#include <itinera/table/batch.h>

typedef struct
{
  char separator;
  gboolean crlf;
  gboolean decimal_comma;
  gboolean guard_formulas;
} CsvStyle;

static inline const char *
csv_style_get_line_end (const CsvStyle *self)
{
  return self->crlf ? "\r\n" : "\n";
}

GBytes *csv_format_header (const char *const *names, const CsvStyle *style);

/* Field `i` of each row comes from the batch's column `sources[i]`, and is empty if that is -1.
 * With no `sources`, the fields are the batch's own columns. */
GBytes *
csv_format_rows (ItnBatch *batch, const int *sources, guint n_fields, const CsvStyle *style);
