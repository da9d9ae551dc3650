/* Exact conversion between doubles and text: the only C++, for the two libraries that do it well.
 */
#include "base/real.h"

#include <charconv>
#include <cmath>
#include <fast_float/fast_float.h>
#include <itinera/base/text.h>

gboolean
itn_parse_real (const char *text, gsize length, double *value)
{
  const char *end = text + length;
  double parsed = 0;

  if (length > 1 && text[0] == '+' && text[1] != '-')
    text++;

  auto result = fast_float::from_chars (text, end, parsed);
  if (result.ec != std::errc () || result.ptr != end)
    return FALSE;
  /* Only a word gives these: not 1e999, nor C's nan(12). */
  if (!std::isfinite (parsed) && !g_ascii_isalpha (end[-1]))
    return FALSE;
  *value = parsed;
  return TRUE;
}

gsize
itn_format_shortest (double value, gboolean exponent, char *out)
{
  auto format = exponent ? std::chars_format::scientific : std::chars_format::fixed;

  return std::to_chars (out, out + ITN_FORMAT_SIZE, value, format).ptr - out;
}
