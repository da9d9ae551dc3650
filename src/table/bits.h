/* Bitmaps in Arrow's order, worked a word at a time. Any thread may call.
 * Every bitmap of a column is allocated in whole words, and its bits past the last row are clear.
 */
#pragma once

#include <glib.h>

G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN);

static inline gint64
itn_bits_words (gint64 length)
{
  return (length + 63) >> 6;
}

static inline gsize
itn_bits_size (gint64 length)
{
  return (gsize) itn_bits_words (length) * sizeof (guint64);
}

/* Never NULL. The caller frees it with g_free(). */
guint64 *itn_bits_new (gint64 length, gboolean value);
/* Clears the last word's bits past `length`. */
void itn_bits_trim (guint64 *bits, gint64 length);
gint64 itn_bits_count (const guint64 *bits, gint64 length);
/* Sets `length` clear bits of `to`, from `at` on, as those of `from` are from `start` on.
 * NULL stands for all set, as it does for validity. */
void itn_bits_copy (guint64 *to, gint64 at, const guint64 *from, gint64 start, gint64 length);
