/* The usual spellings of dates, and of dates with a time. */
#include "read-values.h"

#include <itinera/base/text.h>

/* As in POSIX: 69 is 1969 and 68 is 2068. */
#define FIRST_SHORT_YEAR 69

typedef struct
{
  const char *at, *end;
} Cursor;

/* A number of a date, or the name of a month, which has no digits. */
typedef struct
{
  int value;
  int digits;
} Part;

static char
peek (const Cursor *self)
{
  return self->at < self->end ? *self->at : (char) '\0';
}

static gboolean
take (Cursor *self, const char *word)
{
  gsize length = strlen (word);

  if ((gsize) (self->end - self->at) < length || g_ascii_strncasecmp (self->at, word, length) != 0)
    return FALSE;
  self->at += length;
  return TRUE;
}

static Part
take_number (Cursor *self, int max_digits)
{
  Part part = { 0 };

  for (; part.digits < max_digits && g_ascii_isdigit (peek (self)); part.digits++)
    part.value = part.value * 10 + (*self->at++ - '0');
  return part;
}

static gboolean
take_part (Cursor *self, Part *part)
{
  static const char *const months[] = {
    "january", "february", "march",     "april",   "may",      "june",
    "july",    "august",   "september", "october", "november", "december",
  };

  *part = take_number (self, 4);
  if (part->digits > 0)
    return TRUE;

  const char *word = self->at;
  while (g_ascii_isalpha (peek (self)))
    self->at++;

  gsize length = (gsize) (self->at - word);
  for (int month = 0; length >= 3 && month < 12; month++)
    if ((length == 3 || length == strlen (months[month]) || (length == 4 && month == 8)) &&
        g_ascii_strncasecmp (word, months[month], length) == 0)
      part->value = month + 1;
  return part->value > 0;
}

/* What stands between two parts: its first character, or NUL for nothing. */
static char
take_gap (Cursor *self)
{
  char gap = peek (self);

  if (gap == '\0' || strchr ("-/., ", gap) == NULL)
    return '\0';
  self->at++;
  if (gap == '.' || gap == ',')
    take (self, " ");
  return gap;
}

static gboolean
take_date (Cursor *self, gboolean day_first, CsvValue *value)
{
  Part parts[3];
  char gaps[2];

  for (int i = 0; i < 3; i++)
    if (!take_part (self, &parts[i]) || (i < 2 && (gaps[i] = take_gap (self)) == '\0'))
      return FALSE;

  gboolean named = parts[0].digits == 0 || parts[1].digits == 0;
  if (!named && (gaps[0] != gaps[1] || gaps[0] == ',' || gaps[0] == ' '))
    return FALSE;
  if (named)
    day_first = parts[1].digits == 0;

  gboolean year_first = parts[0].digits == 4;
  Part year = parts[year_first ? 0 : 2];
  Part month = parts[year_first || day_first ? 1 : 0];
  Part day = parts[year_first ? 2 : day_first ? 0 : 1];
  if (month.digits > 2 || day.digits > 2 || day.digits == 0)
    return FALSE;

  /* 1.2.10 is more likely a version. */
  if (year.digits == 2 && (named || gaps[0] == '/' || day.digits + month.digits == 4))
    {
      year.value += year.value < FIRST_SHORT_YEAR ? 2000 : 1900;
      value->traits |= CSV_SHORT_YEAR;
    }
  else if (year.digits != 4)
    return FALSE;

  gint32 days = 0;
  if (!itn_date_from_parts (year.value, month.value, day.value, &days))
    return FALSE;
  value->integer = days * ITN_MICROS_PER_DAY;
  return TRUE;
}

static gboolean
take_sixtieths (Cursor *self, int *value)
{
  Part part = take_number (self, 2);

  *value = part.value;
  return part.digits == 2 && part.value < 60;
}

/* Refuses digits past the microsecond, unless they are zeros. */
static gboolean
take_fraction (Cursor *self, int *micros)
{
  Part part = take_number (self, 6);

  *micros = part.value;
  for (int digits = part.digits; digits < 6; digits++)
    *micros *= 10;
  while (peek (self) == '0')
    self->at++;
  return part.digits > 0 && !g_ascii_isdigit (peek (self));
}

static gboolean
take_time (Cursor *self, CsvValue *value)
{
  Part hour = take_number (self, 2);
  const char *mark = peek (self) == '.' ? "." : ":";
  int minute = 0, second = 0, micros = 0;

  if (hour.digits == 0 || hour.value > 23 || !take (self, mark) || !take_sixtieths (self, &minute))
    return FALSE;
  if (take (self, mark))
    {
      if (!take_sixtieths (self, &second))
        return FALSE;
      if ((take (self, ".") || take (self, ",")) && !take_fraction (self, &micros))
        return FALSE;
    }

  if (!take (self, " "))
    take (self, "\u202f");
  gboolean afternoon = take (self, "pm");
  if (afternoon || take (self, "am"))
    {
      if (hour.value < 1 || hour.value > 12)
        return FALSE;
      hour.value = hour.value % 12 + (afternoon ? 12 : 0);
      take (self, " ");
    }
  value->integer += ((hour.value * 60 + minute) * 60 + second) * (gint64) G_USEC_PER_SEC + micros;
  value->traits |= CSV_TIME;
  return TRUE;
}

static gboolean
take_zone (Cursor *self, CsvValue *value)
{
  if (take (self, "Z") || take (self, "UTC") || take (self, "GMT"))
    return TRUE;

  int sign = take (self, "+") ? 1 : take (self, "-") ? -1 : 0;
  Part hours = take_number (self, 2);
  int minutes = 0;

  if (sign == 0 || hours.digits != 2 || hours.value > 14)
    return FALSE;
  if ((take (self, ":") || self->at < self->end) && !take_sixtieths (self, &minutes))
    return FALSE;
  minutes += hours.value * 60;
  value->integer -= sign * minutes * 60 * (gint64) G_USEC_PER_SEC;
  value->traits |= minutes != 0 ? CSV_OFFSET : 0;

  gint32 first = 0, last = 0;
  itn_date_from_parts (1, 1, 1, &first);
  itn_date_from_parts (9999, 12, 31, &last);
  return value->integer >= first * ITN_MICROS_PER_DAY &&
         value->integer < (last + 1) * ITN_MICROS_PER_DAY;
}

gboolean
csv_read_moment (CsvSpan cell, gboolean day_first, CsvValue *value)
{
  Cursor self = { cell.text, cell.text + cell.length };

  if (!take_date (&self, day_first, value))
    return FALSE;
  if (self.at < self.end &&
      !((take (&self, " ") || take (&self, "T") || take (&self, ", ")) && take_time (&self, value)))
    return FALSE;
  if (self.at < self.end)
    return take_zone (&self, value) && self.at == self.end;
  value->traits |= CSV_ZONELESS;
  return TRUE;
}
