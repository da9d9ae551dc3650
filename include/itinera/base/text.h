/* Numbers and dates as text, the same in every locale and time zone. Any thread may call.
 *
 * A date is days since 1970-01-01. A timestamp is microseconds since that midnight, on a clock
 * with no zone. Parsers take the whole of `length` bytes, which need no terminator.
 */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define ITN_MICROS_PER_DAY (86400 * (gint64) G_USEC_PER_SEC)

/* 0001-01-01 and 9999-12-31: every date and timestamp lies on or between these days. */
#define ITN_FIRST_DAY (-719162)
#define ITN_LAST_DAY 2932896

/* Room for whatever a formatter writes. */
#define ITN_FORMAT_SIZE 40

/* An optional sign and digits, within 64 bits. */
gboolean itn_parse_integer (const char *text, gsize length, gint64 *value);
/* A decimal number with an optional sign and exponent, or inf or nan; correctly rounded. */
gboolean itn_parse_real (const char *text, gsize length, double *value);
/* true or false, in any case. */
gboolean itn_parse_boolean (const char *text, gsize length, gboolean *value);
/* YYYY-MM-DD. */
gboolean itn_parse_date (const char *text, gsize length, gint32 *days);
/* A date, then optionally a space or T and HH:MM[:SS[.ffffff]]. */
gboolean itn_parse_timestamp (const char *text, gsize length, gint64 *micros);

/* Each writes to `out` without a terminator, and returns the length. */
gsize itn_format_integer (gint64 value, char *out);
/* The shortest digits that read back exactly; an exponent only for the very large and small. */
gsize itn_format_real (double value, char *out);
gsize itn_format_date (gint32 days, char *out);
/* YYYY-MM-DD HH:MM:SS, with a fraction only where there is one. */
gsize itn_format_timestamp (gint64 micros, char *out);

/* FALSE if there is no such day in the years 1 to 9999. */
gboolean itn_date_from_parts (int year, int month, int day, gint32 *days);
void itn_date_to_parts (gint32 days, int *year, int *month, int *day);

G_END_DECLS
