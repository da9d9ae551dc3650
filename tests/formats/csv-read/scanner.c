/* The vector scanner and the portable one, against a plain reading of one byte at a time. */
#include "formats/csv/read-tokens.h"
#include "reading.h"

static void
split_plainly (const GString *text, GArray *bounds, GArray *records)
{
  gboolean inside = FALSE, at_start = TRUE, just_closed = FALSE;

  for (guint32 at = 0, next = 1; at < text->len; at++, next++)
    {
      char byte = text->str[at];
      gboolean toggles = byte == '"' && (inside || at_start || just_closed);
      gboolean ends_record = !inside && (byte == '\n' || (byte == '\r' && text->str[next] != '\n'));
      gboolean ends_field = ends_record || (!inside && byte == ',');

      just_closed = toggles && inside;
      inside ^= toggles;
      at_start = ends_field || (at_start && byte == ' ');
      if (ends_field)
        g_array_append_val (bounds, next);
      if (ends_record)
        g_array_append_val (records, bounds->len);
    }
}

static void
check_scanner (CsvScanner scanner, const GString *text)
{
  g_autoptr (GArray) bounds = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) records = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_auto (CsvTokens) tokens = { .scanner = scanner };
  const char *stop = NULL;

  split_plainly (text, bounds, records);
  memcpy (csv_tokens_reserve (&tokens, text->len), text->str, text->len);
  csv_tokens_split (&tokens, ',', G_MAXSIZE, TRUE);
  g_assert_cmpmem (tokens.bounds + 1, tokens.n_fields * 4, bounds->data, bounds->len * 4);
  g_assert_cmpmem (tokens.records + 1, tokens.n_records * 4, records->data, records->len * 4);

  gboolean valid = g_utf8_validate_len (text->str, tokens.end, &stop);
  g_assert_cmpuint (tokens.invalid, ==, valid ? G_MAXSIZE : (gsize) (stop - text->str));
}

static void
test_scanners (void)
{
  const char *const parts[] = { "a",    "word", ",", ",", "\n",      "\r",
                                "\r\n", " ",    "é", "€", ",\"q\",", "\"" };
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (int round = 0; round < 4000; round++)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      int n_parts = (int) G_N_ELEMENTS (parts) - round % 2;

      for (int i = g_rand_int_range (random, 1, 200); i > 0; i--)
        g_string_append (text, parts[g_rand_int_range (random, 0, n_parts)]);
      if (round % 3 == 0)
        text->str[g_rand_int_range (random, 0, (int) text->len)] = round % 2 ? '\0' : '\xe9';
      check_scanner (CSV_SCANNER_BEST, text);
      check_scanner (CSV_SCANNER_PORTABLE, text);
    }
}

void
add_scanner_tests (void)
{
  g_test_add_func ("/csv-read/scanners", test_scanners);
}
