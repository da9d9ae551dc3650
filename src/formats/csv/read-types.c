/* Choosing each column's type from its tally, and saying why where that is not plain. */
#include <glib/gi18n.h>

#include "read-tally.h"

/* Columns that get a notice of their own; a wide table would otherwise bury the rest. */
#define MAX_NOTICES 20

typedef struct
{
  CsvFile *file;
  guint allowed;  /* the readings that the options leave */
  guint evidence; /* the reading of numbers that the file's unambiguous columns agree on */
  CsvQuoteFunc quote;
  gpointer quote_data;
  guint n_notices;

  CsvColumn *column;
  const CsvTally *tally;
} Chooser;

/* Those of `readings` that fit the most cells. */
static guint
get_best (const CsvTally *tally, guint readings)
{
  guint best = 0;
  gint64 most = -1;

  for (CsvReading reading = 0; reading < CSV_N_READINGS; reading++)
    if ((readings & CSV_BIT (reading)) && tally->counts[reading].fits >= most)
      {
        best = (tally->counts[reading].fits == most ? best : 0) | CSV_BIT (reading);
        most = tally->counts[reading].fits;
      }
  return best;
}

static const CsvCount *
get_count (const CsvTally *tally, guint readings)
{
  return &tally->counts[__builtin_ctz (readings)];
}

static guint
find_evidence (const CsvFile *file, const CsvTally *tallies)
{
  guint evidence = 0;

  for (guint i = 0; i < file->n_columns; i++)
    {
      guint best = get_best (&tallies[i], CSV_NUMBERS);
      const CsvCount *count = get_count (&tallies[i], best);

      if (best != CSV_NUMBERS && count->fits == tallies[i].values && (count->traits & CSV_MARKED))
        evidence |= best;
    }
  return evidence == CSV_NUMBERS ? 0 : evidence;
}

static gboolean
may_tell (Chooser *self)
{
  return ++self->n_notices <= MAX_NOTICES;
}

/* `format` takes the column's name, the ambiguous cell and its line. */
static void
tell_ambiguous (Chooser *self, const char *format)
{
  if (!may_tell (self))
    return;

  gint64 line = 0;
  g_autofree char *cell = self->quote (self->quote_data, self->tally->ambiguous, &line);
  csv_file_notice (self->file, format, self->column->name, cell, (long long) line);
}

/* `format` takes the column's name. */
static void
tell (Chooser *self, const char *format)
{
  if (may_tell (self))
    csv_file_notice (self->file, format, self->column->name);
}

typedef struct
{
  GString *list;
  gboolean in_first_row;
  gboolean all_alike;   /* as the marks of a missing value are */
  gboolean zero_padded; /* as codes are */
} Misfits;

static Misfits
list_misfits (Chooser *self, const CsvCount *count)
{
  Misfits misfits = { g_string_new (NULL), FALSE, TRUE, TRUE };
  g_autofree char *first = NULL;

  for (guint i = 0; i < count->n_misfits; i++)
    {
      gint64 line = 0;
      g_autofree char *cell = self->quote (self->quote_data, count->misfits[i], &line);

      if (first == NULL)
        first = g_strdup (cell);
      misfits.in_first_row |= line == self->file->start_line;
      misfits.all_alike &= g_str_equal (cell, first);
      misfits.zero_padded &= cell[0] == '0' && cell[strspn (cell, "0123456789")] == '\0';
      g_string_append (misfits.list, i > 0 ? ", " : "");
      g_string_append_printf (misfits.list, _ ("\"%s\" on line %lld"), cell, (long long) line);
    }
  return misfits;
}

static void
tell_misfits (Chooser *self, guint readings)
{
  const CsvCount *count = get_count (self->tally, readings);
  gint64 total = self->tally->values - count->fits;
  gint64 unlisted = total - count->n_misfits;

  if (self->n_notices >= MAX_NOTICES)
    {
      self->n_notices++;
      return;
    }

  Misfits misfits = list_misfits (self, count);
  g_autoptr (GString) list = misfits.list;
  /* A column of codes is meant to be text. */
  if (unlisted > 0 &&
      (misfits.zero_padded || (!misfits.all_alike && total * 5 > self->tally->values)))
    return;
  if (unlisted > 0)
    g_string_append_printf (list, self->tally->abandoned ? _ (" and others") : _ (" and %lld more"),
                            (long long) unlisted);

  self->n_notices++;
  csv_file_notice (
      self->file, _ ("Column \"%s\" is text rather than %s, because of %s. %s"), self->column->name,
      (readings & CSV_NUMBERS) ? _ ("numbers")
      : (readings & CSV_DATES) ? _ ("dates")
                               : _ ("true and false"),
      list->str,
      misfits.in_first_row && unlisted == 0
          ? _ ("If the first row is part of the header, set \"header_rows\" or \"skip\"; "
               "if the cell marks a missing value, add it to \"missing\".")
          : _ ("Add marks of a missing value to \"missing\", or set the column's type "
               "in \"types\"."));
}

/* Narrows the two readings of numbers to one, if anything outside the column decides it. */
static guint
narrow_numbers (Chooser *self)
{
  char separator = self->file->separator;
  gboolean ambiguous = self->tally->ambiguous.length > 0;
  gboolean has_points = (self->tally->counts[CSV_POINT].traits & CSV_FRACTION) != 0;
  guint reading = self->evidence;

  if (reading == 0 && (separator == ',' || (separator != ';' && ambiguous && has_points)))
    reading = CSV_BIT (CSV_POINT);

  if (ambiguous &&
      (has_points ? reading == CSV_BIT (CSV_COMMA) : reading != 0 && self->evidence == 0))
    tell_ambiguous (self, _ ("In column \"%s\", the mark in \"%s\" on line %lld was taken to part "
                             "thousands. Set \"decimal\" if it is a decimal mark."));
  return reading != 0 ? reading : CSV_NUMBERS;
}

static ItnType
choose_number (Chooser *self, guint readings)
{
  guint traits = get_count (self->tally, readings)->traits;

  if (readings == CSV_NUMBERS && self->tally->ambiguous.length > 0)
    tell_ambiguous (self,
                    _ ("Column \"%s\" stays text, because the mark in \"%s\" on line %lld could "
                       "part thousands or decimals. Set \"decimal\" to point or comma."));
  else if ((traits & CSV_FRACTION) && (traits & CSV_INEXACT))
    tell (self,
          _ ("Column \"%s\" stays text, because as real numbers its longest integers would lose "
             "digits. Set its type to real in \"types\" to round them."));
  else if (traits & CSV_FINITE)
    {
      if (readings == CSV_BIT (CSV_COMMA) && (traits & CSV_MARKED) &&
          self->file->separator == ',' && self->file->options.decimal == ITN_CSV_DECIMAL_AUTO)
        tell (self,
              _ ("Column \"%s\" was read as numbers with a decimal comma. If it holds lists or "
                 "codes, set its type to text in \"types\"."));
      return (traits & CSV_FRACTION) ? ITN_REAL : ITN_INTEGER;
    }
  return ITN_TEXT;
}

static ItnType
choose_moment (Chooser *self, guint readings)
{
  guint traits = get_count (self->tally, readings)->traits;

  if (readings == CSV_DATES && self->tally->ambiguous.length > 0)
    tell_ambiguous (self,
                    _ ("Column \"%s\" stays text, because in dates such as \"%s\" on line %lld "
                       "either the day or the month could come first. Set \"date_order\" to "
                       "day-first or month-first."));
  else if ((traits & CSV_SHORT_YEAR) && self->file->options.date_order == ITN_CSV_DATES_AUTO)
    tell (self, _ ("Column \"%s\" stays text, because its dates have years of two digits. Set "
                   "\"date_order\" to read them as 1969 to 2068."));
  else if ((traits & CSV_OFFSET) && (traits & CSV_ZONELESS))
    tell (self, _ ("Column \"%s\" stays text, because only some of its times have a time zone. Set "
                   "its type to timestamp in \"types\" to take the others as UTC."));
  else
    {
      if (traits & CSV_OFFSET)
        tell (self,
              _ ("The times in column \"%s\" have time zones and were converted to UTC. Set its "
                 "type to text in \"types\" to keep them as written."));
      return (traits & CSV_TIME) ? ITN_TIMESTAMP : ITN_DATE;
    }
  return ITN_TEXT;
}

static guint
get_readings_of (ItnType type)
{
  return type == 0                                   ? CSV_ALL_READINGS
         : type == ITN_INTEGER || type == ITN_REAL   ? CSV_NUMBERS
         : type == ITN_DATE || type == ITN_TIMESTAMP ? CSV_DATES
                                                     : CSV_BIT (CSV_TRUTH);
}

static ItnType
choose_type (Chooser *self)
{
  CsvColumn *column = self->column;
  const CsvTally *tally = self->tally;
  guint best = get_best (tally, self->allowed & get_readings_of (column->declared));
  gint64 fits = get_count (tally, best)->fits;

  if (column->declared == 0 && (fits == 0 || fits < tally->values))
    {
      if (fits > 0 && fits * 2 >= tally->values)
        tell_misfits (self, CSV_BIT (__builtin_ctz (best)));
      else if (tally->measures > 0 && tally->measures + fits == tally->values)
        tell (self, _ ("Column \"%s\" is text, because its numbers have a unit or a currency sign "
                       "beside them. Remove that to calculate with them."));
      return ITN_TEXT;
    }

  column->readings = best == CSV_NUMBERS ? narrow_numbers (self) : best;
  column->traits = get_count (tally, column->readings)->traits;
  if (column->declared != 0)
    return column->declared;
  if (best & CSV_NUMBERS)
    return choose_number (self, column->readings);
  return (best & CSV_DATES) ? choose_moment (self, best) : ITN_BOOLEAN;
}

static guint
get_allowed (const ItnCsvOptions *options)
{
  guint refused = 0;

  if (options->decimal != ITN_CSV_DECIMAL_AUTO)
    refused |= CSV_BIT (options->decimal == ITN_CSV_DECIMAL_POINT ? CSV_COMMA : CSV_POINT);
  if (options->date_order != ITN_CSV_DATES_AUTO)
    refused |=
        CSV_BIT (options->date_order == ITN_CSV_DATES_DAY_FIRST ? CSV_MONTH_FIRST : CSV_DAY_FIRST);
  return CSV_ALL_READINGS & ~refused;
}

/* Separators at the end of every line make no column. */
static void
drop_trailing_columns (CsvFile *self, const CsvTally *tallies)
{
  while (self->n_columns > self->n_required && tallies[self->n_columns - 1].values == 0 &&
         !tallies[self->n_columns - 1].has_marks && !self->columns[self->n_columns - 1].unwanted)
    csv_column_clear (&self->columns[--self->n_columns]);
}

void
csv_file_choose_types (CsvFile *self, const CsvTally *tallies, CsvQuoteFunc quote, gpointer data)
{
  Chooser chooser = { self, get_allowed (&self->options), find_evidence (self, tallies), quote,
                      data };
  g_autofree ItnField *fields = g_new (ItnField, self->n_columns);
  guint n_fields = 0;

  drop_trailing_columns (self, tallies);
  for (guint i = 0; i < self->n_columns; i++)
    if (!self->columns[i].unwanted)
      {
        chooser.column = &self->columns[i];
        chooser.tally = &tallies[i];
        self->columns[i].type = choose_type (&chooser);
        fields[n_fields++] = (ItnField){ self->columns[i].name, self->columns[i].type };
      }
  if (chooser.n_notices > MAX_NOTICES)
    csv_file_notice (self, _ ("%u more notices like these were left out."),
                     chooser.n_notices - MAX_NOTICES);
  self->schema = itn_schema_new (fields, n_fields);
}
