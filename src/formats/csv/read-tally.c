#include "read-tally.h"

#include <itinera/base/text.h>

/* A reading is given up once this many cells, and most of all, have not fitted it. */
#define HOPELESS_MISFITS 32
#define DATE_LENGTH 10

static gboolean
is_hopeless (const CsvTally *self, CsvReading reading)
{
  gint64 fits = self->counts[reading].fits;
  return self->values - fits >= HOPELESS_MISFITS && fits * 2 < self->values;
}

gboolean
csv_tally_is_text (const CsvTally *self)
{
  for (CsvReading reading = 0; reading < CSV_N_READINGS; reading++)
    if (!is_hopeless (self, reading))
      return FALSE;
  return TRUE;
}

/* The readings that have their examples, so that cells which do not fit them need no record. */
static guint
get_refuted (const CsvTally *self)
{
  guint refuted = 0;

  for (CsvReading reading = 0; reading < CSV_N_READINGS; reading++)
    refuted |= self->counts[reading].n_misfits == CSV_EXAMPLES ? CSV_BIT (reading) : 0;
  return refuted;
}

static void
add_fits (CsvTally *self, guint readings, gint64 count, guint traits)
{
  self->values += count;
  for (CsvReading reading = 0; count > 0 && reading < CSV_N_READINGS; reading++)
    if (readings & CSV_BIT (reading))
      {
        self->counts[reading].fits += count;
        self->counts[reading].traits |= traits;
      }
}

/* Counts plain numbers from `row` on, and returns the row of the first other cell. */
CSV_INLINE guint32
pass_numbers (CsvTally *self, CsvCells cells, guint32 row, char mark)
{
  const guint32 n_rows = cells.rows->n_rows;
  guint32 numbers = 0, fractions = 0;

  for (; row < n_rows; row++)
    {
      CsvSpan cell = csv_cells_get (cells, row);
      CsvPlainNumber number;

      if (cell.length == 0)
        continue;
      if (!csv_read_plain_number (&cell, mark, &number))
        break;
      numbers++;
      fractions += number.decimals > 0;
    }
  add_fits (self, CSV_NUMBERS, numbers - fractions, CSV_FINITE);
  add_fits (self, CSV_BIT (mark == '.' ? CSV_POINT : CSV_COMMA), fractions,
            CSV_FINITE | CSV_FRACTION | CSV_MARKED);
  return row;
}

/* Whether a cell is a YYYY-MM-DD that exists in every year. Cheaper than working out which day. */
CSV_INLINE gboolean
is_plain_date (CsvSpan cell)
{
  static const guint8 month_lengths[] = { 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31 };
  guint64 head = csv_load_word (cell.text) ^ csv_load_word ("0000-00-");
  guint64 tail = csv_load_word (cell.text + 2) ^ csv_load_word ("00-00-00");
  guint64 dashes = head & csv_load_word ("\0\0\0\0\xff\0\0\xff");
  guint month = (guint8) (head >> 40) * 10U + (guint8) (head >> 48);
  guint day = (guint8) (tail >> 48) * 10U + (guint8) (tail >> 56);

  return cell.length == DATE_LENGTH &&
         (csv_bytes_at_least (head, 10) | csv_bytes_at_least (tail, 10) | dashes) == 0 &&
         (guint32) head != 0 && month - 1 < 12 && day - 1 < month_lengths[month - 1];
}

/* Counts ISO dates and times, as pass_numbers() counts numbers. */
static guint32
pass_moments (CsvTally *self, CsvCells cells, guint32 row)
{
  const guint32 n_rows = cells.rows->n_rows;
  guint32 moments = 0;
  gsize longest = 0;

  for (; row < n_rows; row++)
    {
      CsvSpan cell = csv_cells_get (cells, row);
      gint64 micros;

      if (cell.length == 0)
        continue;
      if (!is_plain_date (cell) && !itn_parse_timestamp (cell.text, cell.length, &micros))
        break;
      moments++;
      longest = MAX (longest, cell.length);
    }
  add_fits (self, CSV_DATES, moments, CSV_ZONELESS | (longest > DATE_LENGTH ? CSV_TIME : 0));
  return row;
}

static guint32
pass_plain_cells (CsvTally *self, CsvCells cells, guint32 row)
{
  guint open = CSV_ALL_READINGS & ~get_refuted (self);

  if (open == CSV_NUMBERS)
    return pass_numbers (self, cells, row, '\0');
  if (open == CSV_BIT (CSV_COMMA))
    return pass_numbers (self, cells, row, ',');
  if ((open & ~CSV_BIT (CSV_POINT)) == 0)
    row = pass_numbers (self, cells, row, '.');
  if ((open & ~CSV_DATES) == 0)
    row = pass_moments (self, cells, row);
  return row;
}

static void
examine_cell (CsvTally *self, const CsvRows *rows, const CsvColumn *column, CsvSpan cell)
{
  CsvPlace place = { 0 };
  CsvValue values[CSV_N_READINGS];
  guint fitting = 0;

  place.offset = (guint64) (rows->offset + (cell.text - rows->tokens.text)) & G_MAXUINT64 >> 8;
  place.length = (guint8) MIN (cell.length, G_MAXUINT8);
  for (CsvReading reading = 0; reading < CSV_N_READINGS; reading++)
    {
      CsvCount *count = &self->counts[reading];

      if (!is_hopeless (self, reading) &&
          csv_read_value (cell, reading, column->declared != 0, &values[reading]))
        {
          fitting |= CSV_BIT (reading);
          count->fits++;
          count->traits |= values[reading].traits;
        }
      else if (count->n_misfits < CSV_EXAMPLES)
        count->misfits[count->n_misfits++] = place;
    }
  self->values++;
  self->measures += fitting == 0 && csv_is_measure (cell);

  if (self->ambiguous.length == 0 &&
      ((fitting == CSV_NUMBERS && csv_values_differ (&values[CSV_POINT], &values[CSV_COMMA])) ||
       (fitting == CSV_DATES &&
        csv_values_differ (&values[CSV_DAY_FIRST], &values[CSV_MONTH_FIRST]))))
    self->ambiguous = place;
}

void
csv_tally_examine (CsvTally *self, const CsvRows *rows, guint column)
{
  const CsvColumn *about = &rows->file->columns[column];
  CsvCells cells = csv_rows_get_cells (rows, column);

  for (guint32 row = 0; row < rows->n_rows; row++)
    {
      if (!about->typed_marks && (row = pass_plain_cells (self, cells, row)) == rows->n_rows)
        return;

      CsvSpan cell = csv_cells_get (cells, row);
      while (cell.length == 0 && row + 1 < rows->n_rows)
        cell = csv_cells_get (cells, ++row);
      cell = csv_span_bare (cell);
      if (cell.length == 0)
        continue;
      if (csv_is_usual_mark (cell) || csv_column_is_marked (about, cell))
        {
          self->has_marks = TRUE;
          continue;
        }
      examine_cell (self, rows, about, cell);
      if (csv_tally_is_text (self))
        {
          self->abandoned = TRUE;
          return;
        }
    }
}

void
csv_tally_merge (CsvTally *self, const CsvTally *later)
{
  self->values += later->values;
  self->measures += later->measures;
  self->has_marks |= later->has_marks;
  self->abandoned |= later->abandoned;
  if (self->ambiguous.length == 0)
    self->ambiguous = later->ambiguous;

  for (CsvReading reading = 0; reading < CSV_N_READINGS; reading++)
    {
      CsvCount *count = &self->counts[reading];
      const CsvCount *more = &later->counts[reading];

      count->fits += more->fits;
      count->traits |= more->traits;
      for (guint i = 0; i < more->n_misfits && count->n_misfits < CSV_EXAMPLES; i++)
        count->misfits[count->n_misfits++] = more->misfits[i];
    }
}
