/* Files of many chunks, pipes, limits, and files that change. */
#include <fcntl.h>
#include <itinera/base/error.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "reading.h"

#define DEFAULTS ((ItnCsvOptions){ 0 })

static void
test_late_real (void)
{
  g_autofree char *text = repeat_lines ("qty\n", "1\n", 30000, "2.75\n");
  g_auto (Reading) found = read_text (text, DEFAULTS);
  g_auto (Reading) set = read_text (text, (ItnCsvOptions){ .types = WORDS ("qty", "integer") });

  g_assert_cmpint (get_type (&found, "qty"), ==, ITN_REAL);
  g_assert_cmpfloat (sum_column (&found, "qty"), ==, 30002.75);
  g_assert_error (set.error, ITN_ERROR, ITN_ERROR_DATA);
  itn_assert_contains (set.error->message, "data.csv line 30002: \"2.75\" is not an integer, the "
                                           "type set for \"qty\". Change the type to real");
}

static void
test_decimal_commas (void)
{
  const guint counts[] = { 10, 5000 };

  for (gsize i = 0; i < G_N_ELEMENTS (counts); i++)
    {
      g_autofree char *text = repeat_lines ("k;v\n", "a;0,5\n", counts[i], "");
      g_auto (Reading) reading = read_text (text, DEFAULTS);
      g_assert_cmpfloat (sum_column (&reading, "v"), ==, counts[i] / 2.0);
    }
}

/* 18 MB, so that the last line is in a later round of the survey. */
static void
test_later_round (void)
{
  g_autofree char *line = g_strdup_printf ("1,2,%0296d\r\n", 0);
  g_autofree char *text = repeat_lines ("a,b,c\r\n", line, 60000, "0.5,none,x");
  g_auto (Reading) reading = read_text (text, DEFAULTS);

  g_assert_cmpfloat (sum_column (&reading, "a"), ==, 60000.5);
  itn_assert_contains (reading.notices->str, "\"none\" on line 60002");
}

/* Fields that hold what looks like rows, so that chunks start inside quotes. */
static void
test_random_texts (void)
{
  const char *const parts[] = { "a", "é", ",", "\"", "\n", "\r\n", "\n7,x\n", " ", "long words " };
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  g_autoptr (GPtrArray) expected = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) file = g_string_new ("n,text\n");
  gint64 lines = 1;

  for (guint row = 0; file->len < 4000000; row++)
    {
      GString *text = g_string_new ("x");
      gboolean stray = row < 9000 || row % 5 == 0;

      for (int i = row == 12000 ? 400000 : g_rand_int_range (random, 0, 90); !stray && i > 0; i--)
        g_string_append (text, parts[g_rand_int_range (random, 0, G_N_ELEMENTS (parts))]);
      g_string_append (text, stray ? " 5\"" : "");
      g_string_append_printf (file, "%u,%s", row, stray ? "" : "\"");
      for (const char *at = text->str; *at != '\0'; at++)
        {
          lines += *at == '\n';
          g_string_append_len (file, *at == '"' && !stray ? "\"\"" : at,
                               *at == '"' && !stray ? 2 : 1);
        }
      g_string_append (file, stray ? "\r\n" : "\"\n");
      lines++;
      g_ptr_array_add (expected, g_string_free (text, FALSE));
    }

  g_autofree char *path = itn_test_write ("data.csv", file->str);
  g_auto (Reading) reading = read_path (path, DEFAULTS, 1000);
  g_assert_no_error (reading.error);
  g_assert_cmpint (itn_table_get_n_rows (reading.table), ==, expected->len);
  for (guint i = 0; i < itn_table_get_n_batches (reading.table); i++)
    g_assert_cmpint (itn_batch_get_n_rows (itn_table_get_batch (reading.table, i)), <=, 1000);

  g_autoptr (ItnColumn) column = itn_table_dup_column (reading.table, 1);
  g_auto (ItnView) view = itn_column_view (column);
  for (guint row = 0; row < expected->len; row++)
    {
      gsize length;
      const char *text = itn_view_get_text (&view, row, &length);
      g_assert_cmpmem (text, length, expected->pdata[row], strlen (expected->pdata[row]));
    }

  g_auto (Reading) broken = read_text (g_string_append (file, "1,2,3\n")->str, DEFAULTS);
  g_autofree char *place = g_strdup_printf ("line %" G_GINT64_FORMAT ":", lines + 1);
  itn_assert_contains (broken.error->message, place);
}

/* The C library is the judge of the short cuts for numbers. */
static void
test_random_numbers (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (11);
  g_autoptr (GString) file = g_string_new ("whole,real\n");
  g_autoptr (GArray) integers = g_array_new (FALSE, FALSE, sizeof (gint64));
  g_autoptr (GArray) reals = g_array_new (FALSE, FALSE, sizeof (double));

  for (int row = 0; row < 20000; row++)
    {
      gint64 integer = (gint64) ((guint64) g_rand_int (random) << 32 | g_rand_int (random)) >>
                       g_rand_int_range (random, 0, 64);
      g_string_append_printf (file, "%" G_GINT64_FORMAT ",", integer);

      gsize start = file->len;

      g_string_append_printf (file, "%" G_GINT64_FORMAT ".", integer);
      for (int digits = g_rand_int_range (random, 1, 28); digits > 0; digits--)
        g_string_append_c (file, (char) g_rand_int_range (random, '0', '9' + 1));

      double real = g_ascii_strtod (file->str + start, NULL);
      g_string_append_c (file, '\n');
      g_array_append_val (integers, integer);
      g_array_append_val (reals, real);
    }

  g_auto (Reading) reading = read_text (file->str, DEFAULTS);
  const GArray *expected[] = { integers, reals };
  g_assert_cmpint (get_type (&reading, "real"), ==, ITN_REAL);
  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    {
      g_autoptr (ItnColumn) column = itn_table_dup_column (reading.table, i);
      g_auto (ItnView) view = itn_column_view (column);
      g_assert_cmpmem (view.values, view.length * 8, expected[i]->data, expected[i]->len * 8);
    }
}

static void
test_limits (void)
{
  g_autofree char *wide = repeat_lines ("a", ",a", ITN_CSV_MAX_COLUMNS, "\n");
  g_autofree char *filler = g_strnfill (1 << 20, 'x');
  g_autofree char *unclosed = repeat_lines ("a,b\n1,2\n3,\"", filler, 18, "\n");
  g_auto (Reading) too_wide = read_text (wide, DEFAULTS);
  g_auto (Reading) too_long = read_text (unclosed, DEFAULTS);

  g_assert_error (too_wide.error, ITN_ERROR, ITN_ERROR_LIMIT);
  g_assert_error (too_long.error, ITN_ERROR, ITN_ERROR_LIMIT);
  itn_assert_contains (too_long.error->message, "line 3: a quote opens here");
}

static ItnCsvReader *
open_and_take_piece (const char *path, ItnCsvPiece **piece)
{
  ItnCsvReader *reader = itn_csv_reader_new (path, &DEFAULTS, 2, NULL);

  while (*piece == NULL)
    g_assert_cmpint (itn_csv_reader_step (reader, NULL, piece, NULL), !=, ITN_CSV_FAILED);
  return reader;
}

static void
test_changed (void)
{
  const char *const changes[] = { "n\n1\n", "n\n1\n3\n", "n\n1\n2\n3\n" };

  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++)
    {
      g_autofree char *path = itn_test_write ("data.csv", "n\n1\n2\n");
      g_autoptr (ItnCsvPiece) piece = NULL;
      g_autoptr (ItnCsvReader) reader = open_and_take_piece (path, &piece);
      g_autoptr (GError) error = NULL;
      struct stat before;

      /* In place, and with the time put back. */
      g_assert_no_errno (stat (path, &before));
      int fd = open (path, O_WRONLY | O_TRUNC);
      g_assert_no_errno ((int) write (fd, changes[i], strlen (changes[i])));
      g_assert_no_errno (futimens (fd, (struct timespec[]){ before.st_atim, before.st_mtim }));
      close (fd);

      g_assert_null (itn_csv_piece_parse (piece, &error));
      itn_assert_contains (error->message, "changed while it was being read");
    }
}

static void
test_resume (void)
{
  g_autofree char *path = itn_test_write ("data.csv", "n\n0.5\n2\n3\n4\n5\n");
  g_autoptr (ItnCsvPiece) piece = NULL;
  g_autoptr (ItnCsvReader) first = open_and_take_piece (path, &piece);
  g_autoptr (ItnCsvReader) second = itn_csv_reader_new (path, &DEFAULTS, 100, NULL);

  g_assert_true (itn_csv_reader_seek (second, itn_csv_reader_tell (first), NULL));

  g_auto (Reading) rest = read_rest (second);
  itn_assert_table (rest.table, "n:real / 3 / 4 / 5");
}

static gpointer
feed_pipe (gpointer data)
{
  const char *const *path_and_text = data;
  int fd = open (path_and_text[0], O_WRONLY);

  /* A reader that fails leaves early. */
  (void) !write (fd, path_and_text[1], strlen (path_and_text[1]));
  close (fd);
  return NULL;
}

static Reading
read_pipe (const char *text, ItnCsvOptions options)
{
  g_autofree char *path = itn_test_path ("pipe");
  g_autoptr (ItnCsvPiece) piece = NULL;

  g_assert_no_errno (mkfifo (path, 0600));

  ItnCsvReader *reader = itn_csv_reader_new (path, &options, ITN_BATCH_ROWS, NULL);
  g_assert_cmpint (itn_csv_reader_step (reader, NULL, &piece, NULL), ==, ITN_CSV_WAIT);

  const char *path_and_text[] = { path, text };
  GThread *writer = g_thread_new ("writer", feed_pipe, path_and_text);
  Reading reading = read_rest (reader);
  itn_csv_reader_free (reader);
  g_thread_join (writer);
  unlink (path);
  return reading;
}

static void
test_small_pipe (void)
{
  g_auto (Reading) reading = read_pipe ("k;v\ncaf\xe9;0,5\nend",
                                        (ItnCsvOptions){ .encoding = "latin1", .skip_footer = 1 });
  g_auto (Reading) header = read_pipe ("k,v\n", DEFAULTS);

  itn_assert_table (reading.table, "k:text,v:real / café,0.5");
  itn_assert_table (header.table, "k:text,v:text");
}

/* 30 MB, which is more than the window onto a pipe. */
static void
test_long_pipe (void)
{
  g_autofree char *line = g_strdup_printf ("1,x%0496d\n", 0);
  g_autofree char *text = repeat_lines ("qty,pad\n", line, 60000, "2.75,x\n");
  g_auto (Reading) found = read_pipe (text, DEFAULTS);
  g_auto (Reading) set = read_pipe (text, (ItnCsvOptions){ .types = WORDS ("qty", "real") });

  itn_assert_contains (found.error->message, "line 60002: \"2.75\" is not an integer");
  itn_assert_contains (found.error->message, "Set the type to real in \"types\"");
  g_assert_cmpfloat (sum_column (&set, "qty"), ==, 60002.75);
}

void
add_large_tests (void)
{
  signal (SIGPIPE, SIG_IGN);
  g_test_add_func ("/csv-read/large/late-real", test_late_real);
  g_test_add_func ("/csv-read/large/decimal-commas", test_decimal_commas);
  g_test_add_func ("/csv-read/large/later-round", test_later_round);
  g_test_add_func ("/csv-read/large/random-texts", test_random_texts);
  g_test_add_func ("/csv-read/large/random-numbers", test_random_numbers);
  g_test_add_func ("/csv-read/large/limits", test_limits);
  g_test_add_func ("/csv-read/changed", test_changed);
  g_test_add_func ("/csv-read/resume", test_resume);
  g_test_add_func ("/csv-read/pipe/small", test_small_pipe);
  g_test_add_func ("/csv-read/pipe/long", test_long_pipe);
}
