/* The second pass: turns cells into columns, one column at a time. Each loop takes the plain
 * spellings itself, and leaves any other cell to convert_cell().
 */
#include <glib/gi18n.h>
#include <itinera/base/text.h>

#include "read-rows.h"

/* Short texts are copied as one block of this size, whatever their length. */
#define COPY_BYTES 48
#define MAX_EXACT_DIGITS (G_GUINT64_CONSTANT (1) << 53)

typedef struct
{
  const CsvRows *rows;
  const CsvColumn *column;
  ItnDraft draft;
} Converter;

static const char *
describe_type (ItnType type)
{
  return type == ITN_INTEGER   ? _ ("an integer")
         : type == ITN_REAL    ? _ ("a real number")
         : type == ITN_BOOLEAN ? _ ("true or false")
         : type == ITN_DATE    ? _ ("a date")
                               : _ ("a timestamp");
}

static const char *
suggest_type (const CsvColumn *column, CsvSpan cell)
{
  CsvValue value;

  for (CsvReading reading = 0; reading < CSV_N_READINGS; reading++)
    if ((column->readings & CSV_BIT (reading)) && csv_read_value (cell, reading, FALSE, &value))
      return column->type == ITN_INTEGER ? "real" : column->type == ITN_DATE ? "timestamp" : "text";
  return "text";
}

static gboolean
fail_cell (const Converter *self, CsvSpan cell, gboolean ambiguous, GError **error)
{
  const CsvColumn *column = self->column;
  const CsvInput *input = self->rows->file->input;
  gint64 line = csv_rows_get_line (self->rows, (gsize) (cell.text - self->rows->tokens.text));
  g_autofree char *excerpt = csv_span_excerpt (cell);

  if (ambiguous)
    return csv_input_fail (input, line, error,
                           (column->readings & CSV_DATES)
                               ? _ ("in \"%s\" in column \"%s\", either the day or the month could "
                                    "come first. Set \"date_order\" to day-first or month-first.")
                               : _ ("the mark in \"%s\" in column \"%s\" could part thousands or "
                                    "decimals. Set \"decimal\" to point or comma."),
                           excerpt, column->name);
  return csv_input_fail (
      input, line, error,
      column->declared != 0
          ? _ ("\"%s\" is not %s, the type set for \"%s\". Change the type to %s "
               "in \"types\", or add the value to \"missing\".")
          : _ ("\"%s\" is not %s, the type of \"%s\" at the start of the pipe. Set "
               "the type to %s in \"types\", or add the value to \"missing\"."),
      excerpt, describe_type (column->type), column->name, suggest_type (column, cell));
}

/* Takes 3.0 as the integer 3, by its digits: a real could hide a small fraction. */
static gboolean
read_whole_number (CsvSpan cell, CsvReading reading, CsvValue *value)
{
  while (cell.length > 0 && cell.text[cell.length - 1] == '0')
    cell.length--;
  if (cell.length == 0 || cell.text[--cell.length] != (reading == CSV_POINT ? '.' : ','))
    return FALSE;
  return csv_read_value (cell, reading, TRUE, value) && !(value->traits & CSV_FRACTION);
}

/* Whether the cell has a value of the column's type that loses nothing. */
static gboolean
read_as_type (const CsvColumn *column, CsvSpan cell, CsvReading reading, CsvValue *value)
{
  gboolean declared = column->declared != 0;

  if (!csv_read_value (cell, reading, declared, value))
    return FALSE;
  if (column->type == ITN_INTEGER)
    return !(value->traits & CSV_FRACTION) || read_whole_number (cell, reading, value);
  if (column->type == ITN_DATE && value->integer % ITN_MICROS_PER_DAY != 0)
    return FALSE;
  return declared ||
         !(value->traits & (CSV_INEXACT | CSV_OFFSET | CSV_SHORT_YEAR) & ~column->traits);
}

static void
store (ItnDraft *draft, guint32 row, const CsvValue *value)
{
  if (draft->type == ITN_REAL)
    draft->reals[row] = value->real;
  else if (draft->type == ITN_DATE)
    draft->days[row] = (gint32) (value->integer / ITN_MICROS_PER_DAY);
  else if (draft->type == ITN_BOOLEAN)
    itn_draft_set_boolean (draft, row, value->integer != 0);
  else
    draft->integers[row] = value->integer;
}

static gboolean
convert_cell (Converter *self, guint32 row, CsvSpan cell, GError **error)
{
  const CsvColumn *column = self->column;
  CsvValue values[CSV_N_READINGS];
  guint count = 0;

  cell = csv_span_bare (cell);
  if (cell.length == 0 || csv_is_usual_mark (cell) || csv_column_is_marked (column, cell))
    {
      itn_draft_set_missing (&self->draft, row);
      return TRUE;
    }

  for (CsvReading reading = 0; reading < CSV_N_READINGS; reading++)
    if ((column->readings & CSV_BIT (reading)) &&
        read_as_type (column, cell, reading, &values[count]))
      count++;
  if (count == 0 || (count == 2 && csv_values_differ (&values[0], &values[1])))
    return fail_cell (self, cell, count == 2, error);
  store (&self->draft, row, &values[0]);
  return TRUE;
}

CSV_INLINE gboolean
convert_integer (CsvSpan cell, gint64 *out)
{
  CsvPlainNumber number;

  if (!csv_read_plain_number (&cell, '\0', &number))
    return FALSE;
  *out = number.negative ? -(gint64) number.digits : (gint64) number.digits;
  return TRUE;
}

CSV_INLINE gboolean
convert_real (CsvSpan cell, char mark, double *out)
{
  static const double scales[] = { 1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8, 1e9,
                                   1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18 };
  static const double signs[] = { 1, -1 };
  CsvPlainNumber number;

  if (!csv_read_plain_number (&cell, mark, &number))
    return FALSE;
  if (G_UNLIKELY (cell.length > 20 || number.digits > MAX_EXACT_DIGITS))
    return itn_parse_real (cell.text, cell.length, out);
  /* Both numbers are exact as reals, so the quotient is correctly rounded. */
  *out = (double) (gint64) number.digits / scales[number.decimals] * signs[number.negative];
  return TRUE;
}

/* Inlined once for each type, which leaves a loop with no choice of type in it. */
CSV_INLINE gboolean
convert_cells (Converter *self, CsvCells cells, ItnType type, GError **error)
{
  const guint32 n_rows = self->rows->n_rows;
  const guint readings = self->column->readings;
  const char mark = readings == CSV_NUMBERS ? '\0' : readings == CSV_BIT (CSV_POINT) ? '.' : ',';
  const ItnDraft draft = self->draft;

  for (guint32 row = 0; row < n_rows; row++)
    {
      CsvSpan cell = csv_cells_get (cells, row);
      gboolean plain = FALSE;

      if (type == ITN_INTEGER)
        plain = convert_integer (cell, &draft.integers[row]);
      else if (type == ITN_REAL)
        plain = convert_real (cell, mark, &draft.reals[row]);
      else if (type == ITN_DATE)
        plain = itn_parse_date (cell.text, cell.length, &draft.days[row]);
      else if (type == ITN_TIMESTAMP)
        plain = itn_parse_timestamp (cell.text, cell.length, &draft.micros[row]);
      if (G_UNLIKELY (!plain) && !convert_cell (self, row, cell, error))
        return FALSE;
    }
  return TRUE;
}

/* Whether a text might start or end with padding or a quote. */
CSV_INLINE gboolean
may_be_wrapped (CsvSpan cell)
{
  return (guchar) cell.text[0] <= '"' || (guchar) cell.text[cell.length - 1] <= ' ';
}

/* Returns the length of the text, or -1 if it is missing. */
static gssize
unwrap_text (const Converter *self, CsvSpan cell, char *out)
{
  const CsvFile *file = self->rows->file;
  gsize length = csv_span_unquote (cell, file->options.keep_padding, out);

  if (length == 0)
    return file->has_empty_text && csv_span_trim (cell).length > 0 ? 0 : -1;
  return csv_column_is_marked (self->column, (CsvSpan){ out, length }) ? -1 : (gssize) length;
}

/* Gathers the texts in scratch memory, because their total length is not yet known. */
static void
convert_texts (Converter *self, CsvCells cells)
{
  const guint32 n_rows = self->rows->n_rows;
  const gboolean has_marks = self->column->marks != NULL;
  ItnDraft *draft = &self->draft;
  gint64 *offsets = draft->offsets;
  char *bytes = self->rows->tokens.scratch;
  gsize used = 0;

  for (guint32 row = 0; row < n_rows; row++)
    {
      CsvSpan cell = csv_cells_get (cells, row);
      gssize length = (gssize) cell.length;

      if (G_UNLIKELY (has_marks || cell.length - 1 >= COPY_BYTES || may_be_wrapped (cell)))
        length = cell.length > 0 ? unwrap_text (self, cell, bytes + used) : -1;
      else
        memcpy (bytes + used, cell.text, COPY_BYTES);

      if (G_UNLIKELY (length < 0))
        itn_draft_set_missing (draft, row);
      else
        used += (gsize) length;
      offsets[row + 1] = (gint64) used;
    }

  draft->bytes_capacity = used + CSV_PADDING;
  draft->bytes = memcpy (g_realloc (draft->bytes, draft->bytes_capacity), bytes, used);
}

static gboolean
fill_draft (Converter *self, CsvCells cells, GError **error)
{
  ItnType type = self->draft.type;

  if (type == ITN_TEXT)
    {
      convert_texts (self, cells);
      return TRUE;
    }
  switch (self->column->typed_marks ? 0 : type)
    {
    case ITN_INTEGER:
      return convert_cells (self, cells, ITN_INTEGER, error);
    case ITN_REAL:
      return convert_cells (self, cells, ITN_REAL, error);
    case ITN_DATE:
      return convert_cells (self, cells, ITN_DATE, error);
    case ITN_TIMESTAMP:
      return convert_cells (self, cells, ITN_TIMESTAMP, error);
    default:
      return convert_cells (self, cells, 0, error);
    }
}

static ItnColumn *
convert_column (const CsvRows *rows, guint index, GError **error)
{
  const CsvColumn *column = &rows->file->columns[index];
  gboolean is_category = column->type == ITN_CATEGORY;
  Converter self = { rows, column,
                     itn_draft_new (is_category ? ITN_TEXT : column->type, rows->n_rows) };

  if (!fill_draft (&self, csv_rows_get_cells (rows, index), error))
    {
      itn_draft_clear (&self.draft);
      return NULL;
    }

  g_autoptr (ItnColumn) made = itn_draft_finish (&self.draft, rows->n_rows);
  return is_category ? itn_column_cast (made, ITN_CATEGORY, error) : g_steal_pointer (&made);
}

ItnBatch *
csv_rows_to_batch (const CsvRows *self, GError **error)
{
  const CsvFile *file = self->file;
  g_autofree ItnColumn **columns = g_new (ItnColumn *, file->n_columns);
  guint count = 0;

  for (guint i = 0; i < file->n_columns; i++)
    {
      if (file->columns[i].unwanted)
        continue;
      if ((columns[count] = convert_column (self, i, error)) == NULL)
        {
          while (count > 0)
            itn_column_unref (columns[--count]);
          return NULL;
        }
      count++;
    }
  return itn_batch_new_take (file->schema, columns, self->n_rows);
}
