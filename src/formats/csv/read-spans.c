/* Stretches of CSV text: padding, quotes and lines. */
#include "read-tokens.h"

#include <string.h>

#define EXCERPT_BYTES 40

gint64
csv_count_lines (const char *text, gsize length, char previous)
{
  if (length == 0)
    return 0;

  gint64 lines = text[0] == '\r' || (text[0] == '\n' && previous != '\r');
  for (gsize at = 1; at < length; at++)
    lines += (text[at] == '\r') | ((text[at] == '\n') & (text[at - 1] != '\r'));
  return lines;
}

CsvSpan
csv_span_trim (CsvSpan span)
{
  const char *start = span.text;
  const char *end = start + span.length;

  while (end > start && (csv_is_space (end[-1]) || end[-1] == '\r'))
    end--;
  while (start < end && csv_is_space (*start))
    start++;
  return (CsvSpan){ start, (gsize) (end - start) };
}

static gboolean
has_outer_quotes (CsvSpan span)
{
  return span.length >= 2 && span.text[0] == '"' && span.text[span.length - 1] == '"';
}

/* Copies what is between the outer quotes, unless `out` is NULL. -1 if a quote there is alone. */
static gssize
undouble (CsvSpan span, char *out)
{
  const char *end = span.text + span.length - 1;
  gssize length = 0;

  for (const char *at = span.text + 1; at < end;)
    {
      const char *quote = memchr (at, '"', (gsize) (end - at));
      gssize run = (quote != NULL ? quote + 1 : end) - at;

      if (quote != NULL && (quote + 1 == end || quote[1] != '"'))
        return -1;
      if (out != NULL)
        memcpy (out + length, at, (gsize) run);
      length += run;
      at += run + 1;
    }
  return length;
}

gboolean
csv_span_is_quoted (CsvSpan span)
{
  return has_outer_quotes (span) && undouble (span, NULL) >= 0;
}

CsvSpan
csv_span_bare (CsvSpan span)
{
  span = csv_span_trim (span);
  return has_outer_quotes (span) ? csv_span_trim ((CsvSpan){ span.text + 1, span.length - 2 })
                                 : span;
}

gsize
csv_span_unquote (CsvSpan span, gboolean keep_padding, char *out)
{
  CsvSpan trimmed = csv_span_trim (span);
  gssize length = has_outer_quotes (trimmed) ? undouble (trimmed, out) : -1;

  if (length >= 0)
    return (gsize) length;
  if (!keep_padding)
    span = trimmed;
  else if (span.length > 0 && span.text[span.length - 1] == '\r')
    span.length--;
  memcpy (out, span.text, span.length);
  return span.length;
}

gboolean
csv_span_is_one_of (CsvSpan span, const char *const *words)
{
  for (; *words != NULL; words++)
    if (strlen (*words) == span.length && g_ascii_strncasecmp (span.text, *words, span.length) == 0)
      return TRUE;
  return FALSE;
}

char *
csv_span_excerpt (CsvSpan span)
{
  gsize length = MIN (span.length, EXCERPT_BYTES);
  while (length > 0 && length < span.length && (span.text[length] & 0xc0) == 0x80)
    length--;

  g_autofree char *text = g_utf8_make_valid (span.text, (gssize) length);
  for (char *at = text; *at != '\0'; at++)
    if (g_ascii_iscntrl (*at))
      *at = ' ';
  return g_strconcat (text, length < span.length ? "…" : "", NULL);
}
