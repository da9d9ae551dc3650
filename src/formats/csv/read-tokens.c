#include "read-tokens.h"

#include "read-words.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

#define BLOCK 64
#define TOP_BIT (G_GUINT64_CONSTANT (1) << 63)

/* A bit for each byte of a block. */
typedef struct
{
  guint64 quotes, separators, returns, feeds;
  guint64 unusual; /* NUL, or not ASCII */
} Masks;

typedef Masks (*ClassifyFunc) (const char *block, char separator);

/* What one block hands to the next. */
typedef struct
{
  guint64 inside;     /* all ones inside quotes */
  guint64 may_open;   /* 1 if a quote may open at the first byte */
  guint64 was_closed; /* 1 if the last byte closed quotes */
} Carry;

CSV_INLINE guint64
gather_top_bits (guint64 word)
{
  return ((word & CSV_EACH_BYTE (0x80)) * G_GUINT64_CONSTANT (0x0002040810204081)) >> 56;
}

CSV_INLINE guint64
match_word (guint64 word, char byte)
{
  return gather_top_bits (~csv_bytes_at_least (word ^ CSV_EACH_BYTE (byte), 1));
}

static inline Masks
classify_portable (const char *block, char separator)
{
  Masks masks = { 0 };
  for (int at = 0; at < BLOCK; at += 8)
    {
      guint64 word = csv_load_word (block + at);
      masks.quotes |= match_word (word, '"') << at;
      masks.separators |= match_word (word, separator) << at;
      masks.returns |= match_word (word, '\r') << at;
      masks.feeds |= match_word (word, '\n') << at;
      masks.unusual |= (match_word (word, 0) | gather_top_bits (word)) << at;
    }
  return masks;
}

/* Sets each bit that has an odd number of set bits at or below it. */
CSV_INLINE guint64
prefix_parity (guint64 bits)
{
  bits ^= bits << 1;
  bits ^= bits << 2;
  bits ^= bits << 4;
  bits ^= bits << 8;
  bits ^= bits << 16;
  return bits ^ (bits << 32);
}

static gboolean
starts_field (const char *text, gsize at, char separator)
{
  while (at > 0 && text[at - 1] != separator && csv_is_space (text[at - 1]))
    at--;
  return at == 0 || text[at - 1] == separator || csv_is_line_end (text[at - 1]);
}

/* Leaves out the quotes that are only text, as in 5" nail. */
static guint64
drop_stray_quotes (const char *text, gsize base, char separator, guint64 quotes, Carry carry)
{
  gboolean inside = carry.inside != 0;
  guint64 kept = 0;

  for (; quotes != 0; quotes &= quotes - 1)
    {
      guint64 bit = quotes & -quotes;
      gboolean doubled = (((kept << 1) | carry.was_closed) & bit) != 0;
      if (inside || doubled || starts_field (text, base + __builtin_ctzll (bit), separator))
        {
          kept |= bit;
          inside = !inside;
        }
    }
  return kept;
}

/* The bytes of a block that are inside quotes. `breaks` are its separators and line ends. */
CSV_INLINE guint64
find_quoted (
    CsvTokens *self, gsize base, char separator, guint64 quotes, guint64 breaks, Carry *carry)
{
  guint64 inside = prefix_parity (quotes) ^ carry->inside;
  guint64 bad_openers = quotes & inside & ~(((breaks | quotes) << 1) | carry->may_open);
  guint64 bad_closers = (((quotes & ~inside) << 1) | carry->was_closed) & ~(breaks | quotes);

  if (G_UNLIKELY ((bad_openers | bad_closers) != 0))
    {
      self->irregular = TRUE;
      quotes = drop_stray_quotes (self->text, base, separator, quotes, *carry);
      inside = prefix_parity (quotes) ^ carry->inside;
    }
  carry->inside = -(inside >> 63);
  carry->may_open = (breaks | quotes) >> 63;
  carry->was_closed = (quotes & ~inside) >> 63;
  return inside;
}

/* Checks each run of unusual bytes that starts in this block. */
static void
validate_block (CsvTokens *self, gsize base, guint64 unusual)
{
  guint64 follows = base > 0 && (guchar) self->text[base - 1] >= 0x80;

  for (guint64 starts = unusual & ~((unusual << 1) | follows); starts != 0; starts &= starts - 1)
    {
      const char *run = self->text + base + __builtin_ctzll (starts);
      const char *stop = NULL;
      gsize length = 1;

      while ((guchar) run[length] >= 0x80)
        length++;
      /* The byte after the run comes too, because it may be a NUL. */
      if (!g_utf8_validate_len (run, length + 1, &stop))
        self->invalid = MIN (self->invalid, (gsize) (stop - self->text));
    }
  if (follows && self->text[base] == '\0')
    self->invalid = MIN (self->invalid, base);
}

/* Writes a few entries too many rather than take a branch that is hard to predict. */
CSV_INLINE guint32 *
write_bounds (guint32 *out, guint32 first, guint64 bits)
{
  guint32 *end = out + __builtin_popcountll (bits);
  do
    {
#pragma GCC unroll 12
      for (int i = 0; i < 12; i++)
        {
          out[i] = first + (guint32) __builtin_ctzll (bits | TOP_BIT);
          bits &= bits - 1;
        }
      out += 12;
    }
  while (out < end);
  return end;
}

/* For each of the line `ends` among the `breaks`, writes how many fields end at or before it. */
CSV_INLINE guint32 *
write_records (guint32 *out, guint32 fields, guint64 breaks, guint64 ends)
{
  guint32 *end = out + __builtin_popcountll (ends);
  do
    {
#pragma GCC unroll 2
      for (int i = 0; i < 2; i++)
        {
          out[i] = fields + (guint32) __builtin_popcountll (breaks & (ends ^ (ends - 1)));
          ends &= ends - 1;
        }
      out += 2;
    }
  while (out < end);
  return end;
}

CSV_INLINE void
split (CsvTokens *self, char separator, gsize limit, gboolean validate, ClassifyFunc classify)
{
  const char *text = self->text;
  const gsize length = self->length;
  guint32 *const first_bound = self->bounds + 1;
  guint32 *bounds = first_bound;
  guint32 *records = self->records + 1;
  Carry carry = { .may_open = 1 };
  guint64 quoted_lines = 0;

  for (gsize base = 0; base < length; base += BLOCK)
    {
      Masks masks = classify (text + base, separator);
      guint64 breaks = masks.separators | masks.returns | masks.feeds;
      guint64 inside = find_quoted (self, base, separator, masks.quotes, breaks, &carry);
      guint64 before_feed = (masks.feeds >> 1) | ((guint64) (text[base + BLOCK] == '\n') << 63);
      guint64 ends = masks.feeds | (masks.returns & ~before_feed);

      quoted_lines |= ends & inside;
      ends &= ~inside;
      breaks = (masks.separators & ~inside) | ends;
      records = write_records (records, (guint32) (bounds - first_bound), breaks, ends);
      bounds = write_bounds (bounds, (guint32) base + 1, breaks);
      if (validate && masks.unusual != 0)
        validate_block (self, base, masks.unusual);
      if (G_UNLIKELY (base >= limit) && ends != 0)
        break;
    }
  self->n_records = (guint32) (records - self->records - 1);
  self->n_fields = (guint32) (bounds - first_bound);
  self->in_quotes = carry.inside != 0;
  self->multiline = quoted_lines != 0;
}

#ifdef __x86_64__
#define AVX2 __attribute__ ((target ("avx2,bmi,bmi2,popcnt")))

AVX2 static inline guint64
join_masks (__m256i low, __m256i high)
{
  return (guint32) _mm256_movemask_epi8 (low) | (guint64) (guint32) _mm256_movemask_epi8 (high)
                                                    << 32;
}

AVX2 static inline guint64
match_vectors (__m256i low, __m256i high, char byte)
{
  __m256i wanted = _mm256_set1_epi8 (byte);
  return join_masks (_mm256_cmpeq_epi8 (low, wanted), _mm256_cmpeq_epi8 (high, wanted));
}

AVX2 static inline Masks
classify_avx2 (const char *block, char separator)
{
  __m256i low = _mm256_loadu_si256 ((const __m256i *) block);
  __m256i high = _mm256_loadu_si256 ((const __m256i *) block + 1);
  __m256i one = _mm256_set1_epi8 (1);

  return (Masks){
    .quotes = match_vectors (low, high, '"'),
    .separators = match_vectors (low, high, separator),
    .returns = match_vectors (low, high, '\r'),
    .feeds = match_vectors (low, high, '\n'),
    .unusual = join_masks (_mm256_cmpgt_epi8 (one, low), _mm256_cmpgt_epi8 (one, high)),
  };
}

AVX2 static void
split_avx2 (CsvTokens *self, char separator, gsize limit, gboolean validate)
{
  split (self, separator, limit, validate, classify_avx2);
}
#endif

static void
split_best (CsvTokens *self, char separator, gsize limit, gboolean validate)
{
#ifdef __x86_64__
  if (self->scanner == CSV_SCANNER_BEST && __builtin_cpu_supports ("avx2") &&
      __builtin_cpu_supports ("bmi2"))
    {
      split_avx2 (self, separator, limit, validate);
      return;
    }
#endif
  split (self, separator, limit, validate, classify_portable);
}

void
csv_tokens_split (CsvTokens *self, char separator, gsize limit, gboolean validate)
{
  memset (self->text + self->length, 0, CSV_PADDING);
  self->bounds[0] = 0;
  self->records[0] = 0;
  self->invalid = G_MAXSIZE;
  self->irregular = FALSE;

  split_best (self, separator, limit, validate);

  while (self->n_records > 0 && csv_tokens_get_start (self, self->n_records - 1) >= limit)
    self->n_records--;
  self->end = csv_tokens_get_start (self, self->n_records);
  if (self->invalid >= self->end)
    self->invalid = G_MAXSIZE;
}

char *
csv_tokens_reserve (CsvTokens *self, gsize length)
{
  if (self->text == NULL || length > self->capacity)
    {
      csv_tokens_clear (self);
      self->capacity = length + length / 8;
      /* Every byte might end a field, but memory that is never touched costs nothing. */
      gsize room = self->capacity + 1 + CSV_PADDING;
      self->text = g_malloc (room);
      self->scratch = g_malloc (room);
      self->bounds = g_new (guint32, room);
      self->records = g_new (guint32, room);
    }
  self->length = length;
  return self->text;
}

void
csv_tokens_clear (CsvTokens *self)
{
  g_clear_pointer (&self->text, g_free);
  g_clear_pointer (&self->scratch, g_free);
  g_clear_pointer (&self->bounds, g_free);
  g_clear_pointer (&self->records, g_free);
}
