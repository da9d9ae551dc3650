#include "base/real.h"

#include <itinera/base/text.h>
#include <math.h>

#define MILLION 1000000
#define DATE_LENGTH 10

/* The calendar repeats every 400 years. Counting years from March puts the leap day last. */
#define DAYS_PER_ERA 146097
#define DAYS_TO_1970 719468 /* from 0000-03-01 */

static const char digit_pairs[] = "00010203040506070809101112131415161718192021222324"
                                  "25262728293031323334353637383940414243444546474849"
                                  "50515253545556575859606162636465666768697071727374"
                                  "75767778798081828384858687888990919293949596979899";

/* Above 9 if `c` is no digit. */
static inline guint
digit_of (char c)
{
  return (guint) (guchar) c - '0';
}

/* Negative unless both are digits. */
static inline int
read_pair (const char *text)
{
  guint tens = digit_of (text[0]);
  guint units = digit_of (text[1]);

  return tens <= 9 && units <= 9 ? (int) (tens * 10 + units) : -1;
}

static inline void
write_pair (guint64 value, char *out)
{
  memcpy (out, digit_pairs + 2 * value, 2);
}

gboolean
itn_parse_integer (const char *text, gsize length, gint64 *value)
{
  const char *end = text + length;
  gboolean negative = length > 0 && *text == '-';
  guint64 size = 0;

  if (length > 0 && (negative || *text == '+'))
    text++;
  /* Nineteen digits cannot overflow an unsigned sum. */
  while (end - text > 19 && *text == '0')
    text++;
  if (text == end || end - text > 19)
    return FALSE;

  for (; text < end; text++)
    {
      if (digit_of (*text) > 9)
        return FALSE;
      size = size * 10 + digit_of (*text);
    }
  if (size > (guint64) G_MAXINT64 + negative)
    return FALSE;
  *value = (gint64) (negative ? 0 - size : size);
  return TRUE;
}

gboolean
itn_parse_boolean (const char *text, gsize length, gboolean *value)
{
  if (length != 4 && length != 5)
    return FALSE;
  if (g_ascii_strncasecmp (text, length == 4 ? "true" : "false", length) != 0)
    return FALSE;
  *value = length == 4;
  return TRUE;
}

gboolean
itn_date_from_parts (int year, int month, int day, gint32 *days)
{
  static const guint8 lengths[] = { 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31 };
  guint years, months;

  if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1 || day > lengths[month - 1])
    return FALSE;
  if (day == 29 && month == 2 && !g_date_is_leap_year ((GDateYear) year))
    return FALSE;

  years = year - (month <= 2);
  months = month <= 2 ? month + 9 : month - 3;
  *days = (gint32) (years * 365 + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5) +
          day - 1 - DAYS_TO_1970;
  return TRUE;
}

void
itn_date_to_parts (gint32 days, int *year, int *month, int *day)
{
  guint quarters = 4 * ((guint) days + DAYS_TO_1970) + 3;
  guint in_century = quarters % DAYS_PER_ERA | 3;
  guint in_year = in_century % 1461 / 4;
  guint months = (5 * in_year + 2) / 153;

  *year = (int) (quarters / DAYS_PER_ERA * 100 + in_century / 1461 + (months >= 10));
  *month = (int) (months >= 10 ? months - 9 : months + 3);
  *day = (int) (in_year - (153 * months + 2) / 5 + 1);
}

gboolean
itn_parse_date (const char *text, gsize length, gint32 *days)
{
  int century, year;

  if (length != DATE_LENGTH || text[4] != '-' || text[7] != '-')
    return FALSE;
  century = read_pair (text);
  year = read_pair (text + 2);
  return (century | year) >= 0 && itn_date_from_parts (century * 100 + year, read_pair (text + 5),
                                                       read_pair (text + 8), days);
}

/* The digits after a second's point. Any past the sixth must be zero, so that none is lost. */
static gboolean
parse_fraction (const char *text, gsize length, gint64 *micros)
{
  guint weight = MILLION;

  for (gsize i = 0; i < length; i++)
    {
      weight /= 10;
      if (digit_of (text[i]) > (weight > 0 ? 9 : 0))
        return FALSE;
      *micros += digit_of (text[i]) * weight;
    }
  return length > 0;
}

static gboolean
parse_time (const char *text, gsize length, gint64 *micros)
{
  guint hours, minutes, seconds;

  if (length < 5 || text[2] != ':' || (length > 5 && (length < 8 || text[5] != ':')))
    return FALSE;
  hours = read_pair (text);
  minutes = read_pair (text + 3);
  seconds = length > 5 ? read_pair (text + 6) : 0;
  if (hours > 23 || minutes > 59 || seconds > 59)
    return FALSE;

  *micros = (gint64) (hours * 3600 + minutes * 60 + seconds) * MILLION;
  return length <= 8 || (text[8] == '.' && parse_fraction (text + 9, length - 9, micros));
}

gboolean
itn_parse_timestamp (const char *text, gsize length, gint64 *micros)
{
  gint64 time = 0;
  gint32 days;

  if (length < DATE_LENGTH || !itn_parse_date (text, DATE_LENGTH, &days))
    return FALSE;
  if (length > DATE_LENGTH &&
      ((text[DATE_LENGTH] != ' ' && text[DATE_LENGTH] != 'T') ||
       !parse_time (text + DATE_LENGTH + 1, length - DATE_LENGTH - 1, &time)))
    return FALSE;
  *micros = days * ITN_MICROS_PER_DAY + time;
  return TRUE;
}

static inline gsize
count_digits (guint64 value)
{
  static const guint64 powers[] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,
    1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
  };
  /* 1233 / 4096 is close enough to log10 (2). */
  gsize guess = (gsize) (64 - __builtin_clzll (value | 1)) * 1233 >> 12;

  return guess + ((value | 1) >= powers[guess]);
}

static inline gsize
format_signed (gboolean negative, guint64 size, char *out)
{
  gsize length = negative + count_digits (size);
  char *at = out + length;

  *out = '-';
  for (; size >= 100; size /= 100)
    write_pair (size % 100, at -= 2);
  if (size >= 10)
    write_pair (size, at - 2);
  else
    at[-1] = (char) ('0' + size);
  return length;
}

/* A point and up to six digits; nothing for zero. */
static inline gsize
format_millionths (guint millionths, char *out)
{
  gsize length = 7;

  if (millionths == 0)
    return 0;
  out[0] = '.';
  write_pair (millionths / 10000, out + 1);
  write_pair (millionths / 100 % 100, out + 3);
  write_pair (millionths % 100, out + 5);
  while (out[length - 1] == '0')
    length--;
  return length;
}

gsize
itn_format_integer (gint64 value, char *out)
{
  return format_signed (value < 0, value < 0 ? 0 - (guint64) value : (guint64) value, out);
}

gsize
itn_format_real (double value, char *out)
{
  double size = fabs (value);

  /* No two decimals of fifteen digits share a double, so one that reads back is the shortest. */
  if (size < 1e9)
    {
      gint64 scaled = (gint64) (size * MILLION + 0.5); // NOLINT(bugprone-incorrect-roundings)

      if ((double) scaled / MILLION == size)
        {
          gsize length = format_signed (signbit (value) != 0, (guint64) scaled / MILLION, out);

          return length + format_millionths ((guint) ((guint64) scaled % MILLION), out + length);
        }
    }
  return itn_format_shortest (isnan (value) ? size : value, size < 1e-6 || size >= 1e16, out);
}

gsize
itn_format_date (gint32 days, char *out)
{
  int year, month, day;

  itn_date_to_parts (days, &year, &month, &day);
  write_pair ((guint) year / 100 % 100, out);
  write_pair ((guint) year % 100, out + 2);
  out[4] = '-';
  write_pair (month, out + 5);
  out[7] = '-';
  write_pair (day, out + 8);
  return DATE_LENGTH;
}

gsize
itn_format_timestamp (gint64 micros, char *out)
{
  gint64 rest = micros % ITN_MICROS_PER_DAY;
  guint64 time = rest < 0 ? rest + ITN_MICROS_PER_DAY : rest;
  guint seconds = (guint) (time / MILLION);

  itn_format_date ((gint32) (micros / ITN_MICROS_PER_DAY - (rest < 0)), out);
  out[10] = ' ';
  write_pair (seconds / 3600, out + 11);
  out[13] = ':';
  write_pair (seconds / 60 % 60, out + 14);
  out[16] = ':';
  write_pair (seconds % 60, out + 17);
  return 19 + format_millionths ((guint) (time % MILLION), out + 19);
}
