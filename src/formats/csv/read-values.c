#include "read-values.h"

#include <itinera/base/text.h>
#include <math.h>

#define MAX_NUMBER_BYTES 400
#define MAX_UNIT_BYTES 4
/* A plus sign before this many digits is a telephone number. */
#define TELEPHONE_DIGITS 7

/* A number respelt as the parsers take it. */
typedef struct
{
  const char *at, *end;
  char plain[MAX_NUMBER_BYTES];
  gsize length;
  guint traits;
} Spelling;

gboolean
csv_is_usual_mark (CsvSpan cell)
{
  static const char *const marks[] = { "NA", "N/A", "#N/A", "NULL", "\\N", NULL };
  return cell.length <= 4 && cell.length > 0 && !g_ascii_isdigit (cell.text[0]) &&
         csv_span_is_one_of (cell, marks);
}

static gboolean
take (Spelling *self, const char *text)
{
  gsize length = strlen (text);

  if ((gsize) (self->end - self->at) < length || memcmp (self->at, text, length) != 0)
    return FALSE;
  self->at += length;
  return TRUE;
}

static gsize
copy_digits (Spelling *self)
{
  gsize before = self->length;

  while (self->at < self->end && g_ascii_isdigit (*self->at))
    self->plain[self->length++] = *self->at++;
  return self->length - before;
}

/* Copies the groups after the first: of three digits, or of two before the last, as in India. */
static gboolean
copy_groups (Spelling *self, gsize first, char decimal)
{
  const char *const marks[] = {
    decimal == '.' ? "," : ".", " ", "'", "\u00a0", "\u202f", "\u2009", "\u2019",
  };
  gboolean from_zero = first == 0 || self->plain[self->length - first] == '0';

  if (self->at == self->end || *self->at == decimal)
    return TRUE;
  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++)
    {
      gsize size = 0;
      gboolean pairs = FALSE, triples = FALSE;

      while (take (self, marks[i]))
        {
          size = copy_digits (self);
          if (size == 2 && !triples && first <= 2 && marks[i][0] == ',')
            pairs = TRUE;
          else if (size == 3 && !(pairs && triples))
            triples = TRUE;
          else
            return FALSE;
        }
      if (size > 0)
        {
          self->traits |= i == 0 ? CSV_MARKED : 0;
          return size == 3 && first <= 3 && !from_zero;
        }
    }
  return TRUE;
}

static gboolean
copy_fraction (Spelling *self, char decimal)
{
  if (self->at < self->end && *self->at == decimal)
    {
      self->at++;
      self->plain[self->length++] = '.';
      self->traits |= CSV_FRACTION | CSV_MARKED;
      copy_digits (self);
    }
  if (take (self, "e") || take (self, "E"))
    {
      self->plain[self->length++] = 'e';
      if (!take (self, "+") && take (self, "-"))
        self->plain[self->length++] = '-';
      self->traits |= CSV_FRACTION;
      return copy_digits (self) > 0;
    }
  return TRUE;
}

/* Whether the digits of an integer are written back the same from its nearest real. */
static gboolean
survives_as_real (const Spelling *self, double real)
{
  char written[ITN_FORMAT_SIZE];

  return self->length <= 15 || (itn_format_real (real, written) == self->length &&
                                memcmp (written, self->plain, self->length) == 0);
}

static gboolean
read_digits_as_number (Spelling *self, gboolean lenient, CsvValue *value)
{
  if (!itn_parse_real (self->plain, self->length, &value->real) || !isfinite (value->real))
    return FALSE;

  value->traits = self->traits | CSV_FINITE;
  if (self->traits & CSV_FRACTION)
    return TRUE;
  if (!survives_as_real (self, value->real))
    value->traits |= CSV_INEXACT;
  if (itn_parse_integer (self->plain, self->length, &value->integer))
    return TRUE;
  value->traits |= CSV_FRACTION;
  return lenient;
}

static gboolean
read_number (CsvSpan cell, char decimal, gboolean lenient, CsvValue *value)
{
  Spelling self;

  if (cell.length >= MAX_NUMBER_BYTES)
    return FALSE;
  self.at = cell.text;
  self.end = cell.text + cell.length;
  self.length = 0;
  self.traits = 0;

  gboolean plus = take (&self, "+");
  if (!plus && (take (&self, "-") || take (&self, "\u2212")))
    self.plain[self.length++] = '-';
  if (self.at < self.end && g_ascii_isalpha (*self.at))
    {
      value->traits = CSV_FRACTION;
      return itn_parse_real (cell.text, cell.length, &value->real);
    }

  gsize whole = copy_digits (&self);
  if (!lenient && whole > 1 && self.plain[self.length - whole] == '0')
    return FALSE;
  if (!copy_groups (&self, whole, decimal) || !copy_fraction (&self, decimal) ||
      self.at != self.end)
    return FALSE;
  if (!lenient && plus && self.traits == 0 && self.length >= TELEPHONE_DIGITS)
    return FALSE;
  return read_digits_as_number (&self, lenient, value);
}

static gboolean
read_truth (CsvSpan cell, gboolean lenient, CsvValue *value)
{
  static const char *const yes[] = { "yes", "y", "t", "1", NULL };
  static const char *const no[] = { "no", "n", "f", "0", NULL };
  gboolean truth = FALSE;

  if (!itn_parse_boolean (cell.text, cell.length, &truth))
    {
      truth = lenient && csv_span_is_one_of (cell, yes);
      if (!truth && !(lenient && csv_span_is_one_of (cell, no)))
        return FALSE;
    }
  value->integer = truth;
  return TRUE;
}

gboolean
csv_read_value (CsvSpan cell, CsvReading reading, gboolean lenient, CsvValue *value)
{
  *value = (CsvValue){ 0 };
  if (cell.length == 0)
    return FALSE;
  if (CSV_BIT (reading) & CSV_NUMBERS)
    return read_number (cell, reading == CSV_POINT ? '.' : ',', lenient, value);
  if (CSV_BIT (reading) & CSV_DATES)
    return csv_read_moment (cell, reading == CSV_DAY_FIRST, value);
  return read_truth (cell, lenient, value);
}

static gboolean
is_unit (const char *start, const char *end)
{
  CsvSpan unit = csv_span_trim ((CsvSpan){ start, (gsize) (end - start) });

  if (unit.length == 0 || unit.length > MAX_UNIT_BYTES)
    return FALSE;
  for (gsize at = 0; at < unit.length; at++)
    if (g_ascii_isdigit (unit.text[at]))
      return FALSE;
  /* Letters that touch the digits make a code, such as C101. */
  return unit.length < (gsize) (end - start) || strchr ("$%", *unit.text) != NULL ||
         g_unichar_type (g_utf8_get_char (unit.text)) == G_UNICODE_CURRENCY_SYMBOL;
}

gboolean
csv_is_measure (CsvSpan cell)
{
  const char *end = cell.text + cell.length;
  const char *first = cell.text, *last = end;
  CsvValue value;

  while (first < last && !g_ascii_isdigit (*first))
    first++;
  while (first < last && !g_ascii_isdigit (last[-1]))
    last--;

  CsvSpan digits = { first, (gsize) (last - first) };
  const char *start = cell.text + (first > cell.text && *cell.text == '-');
  gboolean has_unit = first == start
                          ? is_unit (last, end)
                          : last == end && !g_ascii_islower (start[1]) && is_unit (start, first);
  return has_unit && (csv_read_value (digits, CSV_POINT, FALSE, &value) ||
                      csv_read_value (digits, CSV_COMMA, FALSE, &value));
}
