#include "table/bits.h"

guint64 *
itn_bits_new (gint64 length, gboolean value)
{
  gsize size = itn_bits_size (MAX (length, 1));
  guint64 *bits = memset (g_malloc (size), value ? 0xff : 0, size);

  itn_bits_trim (bits, length);
  return bits;
}

void
itn_bits_trim (guint64 *bits, gint64 length)
{
  if (length & 63)
    bits[length >> 6] &= G_MAXUINT64 >> (64 - (length & 63));
}

gint64
itn_bits_count (const guint64 *bits, gint64 length)
{
  gint64 count = 0;

  for (gint64 word = 0; word < itn_bits_words (length); word++)
    count += __builtin_popcountll (bits[word]);
  return count;
}

void
itn_bits_copy (guint64 *to, gint64 at, const guint64 *from, gint64 start, gint64 length)
{
  while (length > 0)
    {
      gint64 room = 64 - MAX (at & 63, start & 63);
      gint64 count = MIN (length, room);
      guint64 piece = from != NULL ? from[start >> 6] >> (start & 63) : G_MAXUINT64;

      to[at >> 6] |= (piece & (G_MAXUINT64 >> (64 - count))) << (at & 63);
      at += count;
      start += count;
      length -= count;
    }
}
