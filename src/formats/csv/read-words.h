/* Eight bytes of text at a time, in a 64-bit word whose lowest byte comes first. */
#pragma once

#include <glib.h>
#include <string.h>

#define CSV_INLINE static inline __attribute__ ((always_inline))
#define CSV_EACH_BYTE(byte) (G_GUINT64_CONSTANT (0x0101010101010101) * (guint8) (byte))

CSV_INLINE guint64
csv_load_word (const char *text)
{
  guint64 word;
  memcpy (&word, text, sizeof word);
  return GUINT64_FROM_LE (word);
}

/* The top bit of each byte that is `bound` or more, for a bound from 1 to 128. */
CSV_INLINE guint64
csv_bytes_at_least (guint64 word, int bound)
{
  return (((word & CSV_EACH_BYTE (0x7f)) + CSV_EACH_BYTE (0x80 - bound)) | word) &
         CSV_EACH_BYTE (0x80);
}
