/* The bytes of a CSV file as UTF-8, read by offset.
 *
 * A regular file is read where it lies, or from a scratch copy if it has another encoding. Of a
 * pipe, only a window is kept. Any thread may read, but not while another fills the window.
 */
#pragma once

#include <itinera/formats/csv-read.h>
#include <sys/stat.h>

#include "read-tokens.h"

/* The most that one round of the survey takes from a pipe. */
#define CSV_PIPE_ROUND ((gint64) 4 * 1024 * 1024)

typedef struct
{
  char *name; /* for messages */
  int fd;
  gboolean is_pipe;
  gint64 end;     /* of what can be read so far */
  gboolean ended; /* whether `end` is final */

  /* Private. */
  struct stat opened;
  gint64 origin;      /* standard input may be a file that is partly read */
  gint64 skip_footer; /* lines to cut from the end */
  gint64 lookahead;   /* bytes to have in the window */
  char *window;       /* a ring */
  int copy_fd;
  char *encoding;
  GIConv converter;
  char *raw;         /* bytes as read */
  gsize raw_length;  /* the start of a character, left from the last read */
  gint64 raw_offset; /* of the next read in a regular file */
  gint64 lines;      /* converted so far */
  char last;         /* the last byte converted */
} CsvInput;

/* With `glance`, only the start of the file has to be readable. */
CsvInput *
csv_input_open (const char *path, const ItnCsvOptions *options, gboolean glance, GError **error);
void csv_input_free (CsvInput *self);

/* Makes a round of the survey readable from `offset` on, and lets go of what is before that.
 * Gives ITN_CSV_END once that is so. */
ItnCsvStep csv_input_fill (CsvInput *self, gint64 offset, GError **error);

/* The range must be before `end`. */
gboolean
csv_input_read (const CsvInput *self, gint64 offset, gsize length, char *out, GError **error);

/* Loads up to `length` bytes. Sets `at_end` if nothing follows them, and then ends the last line.
 */
gboolean csv_input_load (const CsvInput *self,
                         gint64 offset,
                         gsize length,
                         CsvTokens *tokens,
                         gboolean *at_end,
                         GError **error);

gboolean csv_input_check_unchanged (const CsvInput *self, GError **error);
gboolean csv_input_fail_changed (const CsvInput *self, GError **error);
gboolean csv_input_fail_encoding (const CsvInput *self, gint64 line, GError **error);

/* A message that starts with the file and the line. */
gboolean csv_input_fail (const CsvInput *self, gint64 line, GError **error, const char *format, ...)
    G_GNUC_PRINTF (4, 5);
