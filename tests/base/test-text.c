/* Numbers and dates as text, against the C library and GDateTime. */
#include "support/files.h"

#include <itinera/base/text.h>
#include <math.h>

/* Parses a copy with no terminator, so that the sanitizer sees any read past the end. */
#define DEFINE_PARSE(kind, Type)                                                                   \
  static gboolean parse_##kind (const char *text, Type value[1])                                   \
  {                                                                                                \
    g_autofree char *copy = g_memdup2 (text, MAX (strlen (text), 1));                              \
    return itn_parse_##kind (copy, strlen (text), value);                                          \
  }

// clang-format off
DEFINE_PARSE (integer, gint64)
DEFINE_PARSE (real, double)
DEFINE_PARSE (boolean, gboolean)
DEFINE_PARSE (date, gint32)
DEFINE_PARSE (timestamp, gint64)
// clang-format on

#define assert_format(kind, value, expected)                                                       \
  G_STMT_START                                                                                     \
  {                                                                                                \
    char out[ITN_FORMAT_SIZE + 1];                                                                 \
    out[itn_format_##kind (value, out)] = '\0';                                                    \
    g_assert_cmpstr (out, ==, expected);                                                           \
  }                                                                                                \
  G_STMT_END

#define assert_refused(kind, result, ...)                                                          \
  for (const char *const *text = (const char *const[]){ __VA_ARGS__, NULL }; *text; text++)        \
    if (parse_##kind (*text, result))                                                              \
  g_error ("\"%s\" was accepted", *text)

static guint64
random_bits (GRand *random)
{
  guint64 high = g_rand_int (random);

  return high << 32 | g_rand_int (random);
}

static void
check_integer (gint64 value)
{
  g_autofree char *expected = g_strdup_printf ("%" G_GINT64_FORMAT, value);
  gint64 read = 0;

  assert_format (integer, value, expected);
  g_assert_true (parse_integer (expected, &read));
  g_assert_cmpint (read, ==, value);
}

static void
test_integers (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  gint64 value = 0;

  check_integer (G_MININT64);
  check_integer (G_MAXINT64);
  for (guint64 power = 1; power <= G_MAXINT64; power *= 10)
    for (gint64 near = (gint64) power - 1; near <= (gint64) power + 1; near++)
      {
        check_integer (near);
        check_integer (-near);
      }
  for (int i = 0; i < 20000; i++)
    check_integer ((gint64) random_bits (random) >> i % 64);

  g_assert_true (parse_integer ("+0000000000000000000000042", &value));
  g_assert_cmpint (value, ==, 42);
  assert_refused (integer, &value, "", "-", "+", "+-1", " 1", "1 ", "1.0", "1e3", "0x1", "1:", "٣",
                  "9223372036854775808", "-9223372036854775809", "18446744073709551617");
}

static int
count_significant (const char *text)
{
  g_autoptr (GString) digits = g_string_new (NULL);

  for (; *text != '\0' && *text != 'e'; text++)
    if (g_ascii_isdigit (*text) && (*text != '0' || digits->len > 0))
      g_string_append_c (digits, *text);
  while (digits->len > 0 && digits->str[digits->len - 1] == '0')
    g_string_truncate (digits, digits->len - 1);
  return (int) digits->len;
}

static void
check_real (double value)
{
  char text[ITN_FORMAT_SIZE + 1];
  double read = 0;

  text[itn_format_real (value, text)] = '\0';
  g_assert_cmpfloat (g_ascii_strtod (text, NULL), ==, value);
  g_assert_true (parse_real (text, &read));
  g_assert_cmpfloat (read, ==, value);

  if (count_significant (text) > 1)
    {
      g_autofree char *shorter = g_strdup_printf ("%.*e", count_significant (text) - 2, value);

      g_assert_cmpfloat (g_ascii_strtod (shorter, NULL), !=, value);
    }
}

static void
test_reals_read_back (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (int i = 0; i < 20000; i++)
    {
      guint64 bits = random_bits (random);
      double decimal = (double) ((gint64) bits >> i % 64) / pow (10, i % 11);
      double any;

      memcpy (&any, &bits, sizeof any);
      if (isfinite (any))
        check_real (any);
      check_real (decimal);
      check_real (nextafter (decimal, 1));
    }
}

static void
test_real_spelling (void)
{
  double value = 0;

  assert_format (real, 100000, "100000");
  assert_format (real, 30002.75, "30002.75");
  assert_format (real, 0.1 + 0.2, "0.30000000000000004");
  assert_format (real, -0.000001, "-0.000001");
  assert_format (real, 1e-7, "1e-07");
  assert_format (real, 1e15, "1000000000000000");
  assert_format (real, 1.5e16, "1.5e+16");
  assert_format (real, -0.0, "-0");
  assert_format (real, -INFINITY, "-inf");
  assert_format (real, -NAN, "nan");

  g_assert_true (parse_real ("+.5E1", &value) && value == 5);
  g_assert_true (parse_real ("-Inf", &value) && value == -INFINITY);
  g_assert_true (parse_real ("NaN", &value) && isnan (value));
  assert_refused (real, &value, "", "+", ".", "+-1", "++1", "1e", "1,5", " 1", "1 ", "0x10",
                  "1e999", "nan(1)", "info");
}

static void
test_booleans (void)
{
  gboolean value = FALSE;

  g_assert_true (parse_boolean ("TRUE", &value) && value);
  g_assert_true (parse_boolean ("False", &value) && !value);
  assert_refused (boolean, &value, "", "1", "fals", "truer", "yes");
}

static void
test_dates (void)
{
  gint32 days = 0;

  /* GDate counts from 0001-01-01, which is its day 1. */
  for (gint32 day = ITN_FIRST_DAY; day <= ITN_LAST_DAY; day += ABS (day) < 50000 ? 1 : 97)
    {
      g_autoptr (GDate) date = g_date_new_julian (day - ITN_FIRST_DAY + 1);
      char expected[32];

      g_snprintf (expected, sizeof expected, "%04d-%02d-%02d", g_date_get_year (date),
                  g_date_get_month (date), g_date_get_day (date));
      assert_format (date, day, expected);
      g_assert_true (parse_date (expected, &days));
      g_assert_cmpint (days, ==, day);
    }
  assert_format (date, 0, "1970-01-01");
  assert_format (date, ITN_LAST_DAY, "9999-12-31");
  assert_refused (date, &days, "", "2023-02-29", "1900-02-29", "2024-04-31", "2024-13-01",
                  "2024-00-10", "0000-01-01", "2024-1-1", "2024/01/01", "20x4-01-01",
                  "2024-01-01 ");
}

static void
test_timestamps (void)
{
  gint64 micros = 0;

  /* This time does not exist in Berlin. The number is from `date -u +%s`. */
  g_setenv ("TZ", "Europe/Berlin", TRUE);
  g_assert_true (parse_timestamp ("2023-03-26T02:30", &micros));
  g_assert_cmpint (micros, ==, 1679797800 * (gint64) G_USEC_PER_SEC);
  assert_format (timestamp, micros, "2023-03-26 02:30:00");

  g_assert_true (parse_timestamp ("1969-12-31 23:59:59.750000000", &micros));
  g_assert_cmpint (micros, ==, -250000);
  assert_format (timestamp, micros, "1969-12-31 23:59:59.75");
  assert_format (timestamp, 1, "1970-01-01 00:00:00.000001");
  assert_format (timestamp, -ITN_MICROS_PER_DAY, "1969-12-31 00:00:00");
  assert_refused (timestamp, &micros, "2024-01-01 ", "2024-01-01 24:00", "2024-01-01 10:60",
                  "2024-01-01 10:00:", "2024-01-01 10:00:60", "2024-01-01 10:00:00.",
                  "2024-01-01 10:00:00.0000001", "2024-01-01 10:00:00+01:00", "2024-01-01_10:00",
                  "2024-01-01 1x:00");
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  g_test_add_func ("/text/integers", test_integers);
  g_test_add_func ("/text/reals-read-back", test_reals_read_back);
  g_test_add_func ("/text/real-spelling", test_real_spelling);
  g_test_add_func ("/text/booleans", test_booleans);
  g_test_add_func ("/text/dates", test_dates);
  g_test_add_func ("/text/timestamps", test_timestamps);
  return g_test_run ();
}
