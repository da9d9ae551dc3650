/* How people spell numbers, dates and truth in a cell. Any thread may call.
 *
 * Some spellings have two meanings, such as 1,234 or 04/07/2022. Each way to take a cell is a
 * reading, and a column's type comes from the readings that fit all of its cells.
 */
#pragma once

#include "read-tokens.h"
#include "read-words.h"

typedef enum
{
  CSV_POINT, /* 1,234.5 */
  CSV_COMMA, /* 1.234,5 */
  CSV_DAY_FIRST,
  CSV_MONTH_FIRST,
  CSV_TRUTH,
  CSV_N_READINGS,
} CsvReading;

#define CSV_BIT(reading) (1u << (reading))
#define CSV_NUMBERS (CSV_BIT (CSV_POINT) | CSV_BIT (CSV_COMMA))
#define CSV_DATES (CSV_BIT (CSV_DAY_FIRST) | CSV_BIT (CSV_MONTH_FIRST))
#define CSV_ALL_READINGS (CSV_BIT (CSV_N_READINGS) - 1)

typedef enum
{
  CSV_FRACTION = 1 << 0,   /* a number that is not written as a 64-bit integer */
  CSV_INEXACT = 1 << 1,    /* an integer that a real would round */
  CSV_FINITE = 1 << 2,     /* a number in digits, rather than inf or nan */
  CSV_MARKED = 1 << 3,     /* a number with a point or a comma */
  CSV_TIME = 1 << 4,       /* a date with a time */
  CSV_OFFSET = 1 << 5,     /* a time that was moved to UTC */
  CSV_ZONELESS = 1 << 6,   /* a date or time with no zone */
  CSV_SHORT_YEAR = 1 << 7, /* a year of two digits */
} CsvTrait;

typedef struct
{
  guint traits;
  gint64 integer; /* also microseconds, and 0 or 1 for truth */
  double real;
} CsvValue;

/* Reads a bare cell. For a column whose type was set, `lenient` also allows what would otherwise
 * mark a code or a label: leading zeros, and yes or no. */
gboolean csv_read_value (CsvSpan cell, CsvReading reading, gboolean lenient, CsvValue *value);
/* Its part for dates. */
gboolean csv_read_moment (CsvSpan cell, gboolean day_first, CsvValue *value);

static inline gboolean
csv_values_differ (const CsvValue *one, const CsvValue *other)
{
  return one->integer != other->integer || one->real < other->real || one->real > other->real;
}

/* Whether a cell looks like a number with a unit: $5, 5% or 5 kg. */
gboolean csv_is_measure (CsvSpan cell);

/* NA and the like, which are missing values in a column that is not text. */
gboolean csv_is_usual_mark (CsvSpan cell);

/* The usual number, which needs none of the above: -?digits[.digits], with no leading zero. */
typedef struct
{
  guint64 digits;
  guint decimals;
  gboolean negative;
} CsvPlainNumber;

/* The value of eight digits, each a byte from 0 to 9: joins them in twos, fours and eights. */
CSV_INLINE guint64
csv_join_digits (guint64 word)
{
  word = ((word * 2561) >> 8) & G_GUINT64_CONSTANT (0x00ff00ff00ff00ff);
  word = ((word * 6553601) >> 16) & G_GUINT64_CONSTANT (0x0000ffff0000ffff);
  return (word * G_GUINT64_CONSTANT (42949672960001)) >> 32;
}

/* Adds the digits at `text` to `value`, and returns how many there are, up to 24. */
CSV_INLINE guint
csv_read_digits (const char *text, guint64 *value)
{
  static const guint32 scales[] = { 1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000 };
  guint total = 0;
  guint count;

  do
    {
      guint64 word = csv_load_word (text + total) ^ CSV_EACH_BYTE ('0');
      guint64 others = csv_bytes_at_least (word, 10);

      count = others != 0 ? (guint) __builtin_ctzll (others) / 8 : 8;
      /* Two shifts, because one of 64 bits is undefined. */
      word = (word << (32 - 4 * count)) << (32 - 4 * count);
      *value = *value * scales[count] + csv_join_digits (word);
      total += count;
    }
  while (count == 8 && total < 24);
  return total;
}

/* An unsigned number of one to eight bytes, from a single word. */
CSV_INLINE gboolean
csv_read_short_number (const char *text, gsize length, char mark, CsvPlainNumber *number)
{
  guint64 word = (csv_load_word (text) ^ CSV_EACH_BYTE ('0')) << (64 - 8 * length);
  guint64 others = csv_bytes_at_least (word, 10);
  gsize whole = length;

  if (others != 0)
    {
      if (mark == '\0' || (others & (others - 1)) != 0)
        return FALSE;
      number->decimals = (guint) __builtin_clzll (others) / 8;
      whole -= number->decimals + 1;
      if (whole == 0 || number->decimals == 0 || text[whole] != mark)
        return FALSE;
      /* The digits before the mark move up into its place. */
      word = (word & ((others >> 7) - 1)) << 8 | (word & -(others << 1));
    }
  number->digits = csv_join_digits (word);
  return (text[0] != '0') | (whole == 1);
}

/* Takes up to 15 digits before the `mark` and 24 after; with no mark, only integers. `digits` is
 * right for up to 19 in all. Reads past the end of the cell. */
CSV_INLINE gboolean
csv_read_bare_number (CsvSpan cell, char mark, CsvPlainNumber *number)
{
  *number = (CsvPlainNumber){ .negative = cell.text[0] == '-' };

  const char *text = cell.text + number->negative;
  gsize length = cell.length - (gsize) number->negative;
  if (length - 1 < 8)
    return csv_read_short_number (text, length, mark, number);

  guint whole = csv_read_digits (text, &number->digits);
  if ((whole - 1 >= 15) | ((text[0] == '0') & (whole > 1)))
    return FALSE;
  if (mark == '\0' || whole >= length)
    return whole == length;
  number->decimals = csv_read_digits (text + whole + 1, &number->digits);
  return (text[whole] == mark) & (number->decimals > 0) & (whole + 1 + number->decimals == length);
}

/* The same for a field that may be padded or quoted. */
CSV_INLINE gboolean
csv_read_plain_number (CsvSpan *field, char mark, CsvPlainNumber *number)
{
  if (G_LIKELY (csv_read_bare_number (*field, mark, number)))
    return TRUE;
  if (field->length == 0)
    return FALSE;
  *field = csv_span_bare (*field);
  return csv_read_bare_number (*field, mark, number);
}
