#include "read-input.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <itinera/base/error.h>
#include <poll.h>
#include <unistd.h>

#define NO_CONVERTER ((GIConv) -1)
#define RAW_BYTES ((gsize) 64 * 1024)
#define CONVERTED_BYTES (16 * RAW_BYTES)
#define FOOTER_BYTES ((gint64) 1024 * 1024)
#define READS_IN_A_STEP 64
#define GLANCE_BYTES ((gint64) 3 * 1024 * 1024)
/* A whole round, the longest row at its end, and whatever may turn out to be the footer. */
#define LOOKAHEAD (CSV_PIPE_ROUND + (gint64) ITN_CSV_MAX_ROW_BYTES + 2 * FOOTER_BYTES)
#define WINDOW_BYTES (LOOKAHEAD + (gint64) CONVERTED_BYTES)

gboolean
csv_input_fail (const CsvInput *self, gint64 line, GError **error, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return itn_fail (error, ITN_ERROR_DATA, _ ("%s line %lld: %s"), self->name, (long long) line,
                   message);
}

gboolean
csv_input_fail_changed (const CsvInput *self, GError **error)
{
  return itn_fail (
      error, ITN_ERROR_FILE,
      _ ("%s changed while it was being read. Run again when nothing is writing to it."),
      self->name);
}

gboolean
csv_input_fail_encoding (const CsvInput *self, gint64 line, GError **error)
{
  return csv_input_fail (self, line, error,
                         _ ("this is not %s text. Set \"encoding\" to that of the file, such as "
                            "windows-1252 or UTF-16."),
                         self->encoding);
}

static gboolean
fail_reading (const CsvInput *self, GError **error)
{
  return itn_fail_errno (error, _ ("Cannot read %s"), self->name);
}

gboolean
csv_input_check_unchanged (const CsvInput *self, GError **error)
{
  struct stat now;

  if (self->is_pipe)
    return TRUE;
  if (fstat (self->fd, &now) != 0)
    return fail_reading (self, error);
  if (now.st_size != self->opened.st_size || now.st_mtim.tv_sec != self->opened.st_mtim.tv_sec ||
      now.st_mtim.tv_nsec != self->opened.st_mtim.tv_nsec)
    return csv_input_fail_changed (self, error);
  return TRUE;
}

gboolean
csv_input_read (const CsvInput *self, gint64 offset, gsize length, char *out, GError **error)
{
  if (self->window != NULL)
    {
      gsize first = MIN (length, (gsize) (WINDOW_BYTES - offset % WINDOW_BYTES));
      memcpy (out, self->window + offset % WINDOW_BYTES, first);
      memcpy (out + first, self->window, length - first);
      return TRUE;
    }

  int fd = self->copy_fd >= 0 ? self->copy_fd : self->fd;
  offset += self->copy_fd >= 0 ? 0 : self->origin;
  for (gsize done = 0; done < length;)
    {
      gssize count = TEMP_FAILURE_RETRY (pread (fd, out + done, length - done, offset + done));
      if (count <= 0)
        return count == 0 ? csv_input_fail_changed (self, error) : fail_reading (self, error);
      done += (gsize) count;
    }
  return TRUE;
}

gboolean
csv_input_load (const CsvInput *self,
                gint64 offset,
                gsize length,
                CsvTokens *tokens,
                gboolean *at_end,
                GError **error)
{
  length = MIN (length, (gsize) MAX (self->end - offset, 0));
  *at_end = self->ended && offset + (gint64) length >= self->end;

  char *text = csv_tokens_reserve (tokens, length);
  if (!csv_input_read (self, offset, length, text, error))
    return FALSE;
  if (length > 0 && *at_end && !csv_is_line_end (text[length - 1]))
    text[tokens->length++] = '\n';
  else if (length > 0 && !*at_end && text[length - 1] == '\r')
    tokens->length--; /* its LF may follow */
  return TRUE;
}

/* Called when the end is reached. Empty lines after the footer do not count as part of it. */
static gboolean
cut_footer (CsvInput *self, GError **error)
{
  self->ended = TRUE;
  if (self->skip_footer == 0 || self->end == 0)
    return TRUE;

  gint64 start = MAX (self->end - FOOTER_BYTES, 0);
  gsize length = (gsize) (self->end - start);
  g_autofree char *tail = g_malloc (length);
  if (!csv_input_read (self, start, length, tail, error))
    return FALSE;

  while (length > 0 && g_ascii_isspace (tail[length - 1]))
    length--;
  for (gint64 line = 0; line < self->skip_footer && length > 0; line++)
    {
      if (line > 0)
        length -= length > 1 && memcmp (tail + length - 2, "\r\n", 2) == 0 ? 2 : 1;
      while (length > 0 && !csv_is_line_end (tail[length - 1]))
        length--;
    }
  if (length == 0 && start > 0)
    return itn_fail (error, ITN_ERROR_LIMIT, _ ("%s: \"skip_footer\" can leave out at most 1 MB."),
                     self->name);
  self->end = start + (gint64) length;
  return TRUE;
}

static gboolean
append (CsvInput *self, const char *bytes, gsize length, GError **error)
{
  while (length > 0)
    {
      gssize count;
      if (self->window != NULL)
        {
          count = MIN ((gssize) length, WINDOW_BYTES - self->end % WINDOW_BYTES);
          memcpy (self->window + self->end % WINDOW_BYTES, bytes, (gsize) count);
        }
      else if ((count = TEMP_FAILURE_RETRY (write (self->copy_fd, bytes, length))) < 0)
        return itn_fail_errno (error, _ ("Cannot write a UTF-8 copy of %s in %s"), self->name,
                               g_get_tmp_dir ());
      self->end += count;
      bytes += count;
      length -= (gsize) count;
    }
  return TRUE;
}

/* Converts what is in `raw`; with `at_end`, also what the converter held back. */
static gboolean
convert (CsvInput *self, gboolean at_end, GError **error)
{
  char *converted = self->raw + RAW_BYTES;
  char *from = self->raw;
  char *to = converted;
  gsize room = CONVERTED_BYTES;
  gboolean valid = g_iconv (self->converter, at_end ? NULL : &from, &self->raw_length, &to,
                            &room) != (gsize) -1 ||
                   errno == EINVAL;
  gsize length = (gsize) (to - converted);

  self->lines += csv_count_lines (converted, length, self->last);
  if (!valid || (at_end && self->raw_length > 0))
    return csv_input_fail_encoding (self, self->lines + 1, error);
  if (length > 0)
    self->last = to[-1];
  memmove (self->raw, from, self->raw_length);
  return append (self, converted, length, error);
}

static ItnCsvStep
read_more (CsvInput *self, GError **error)
{
  struct pollfd ready = { self->fd, POLLIN, 0 };
  char *out = self->raw + self->raw_length;
  gsize room = RAW_BYTES - self->raw_length;

  if (self->is_pipe && poll (&ready, 1, 0) <= 0)
    return ITN_CSV_WAIT;

  gssize count = self->is_pipe ? read (self->fd, out, room)
                               : pread (self->fd, out, room, self->origin + self->raw_offset);
  if (count < 0 && (errno == EAGAIN || errno == EINTR))
    return ITN_CSV_WAIT;
  if (count < 0)
    return (ItnCsvStep) fail_reading (self, error);

  gboolean stored;
  self->raw_offset += count;
  if (self->converter == NO_CONVERTER)
    stored = append (self, out, (gsize) count, error);
  else
    {
      self->raw_length += (gsize) count;
      stored = convert (self, count == 0, error);
    }
  return stored && (count > 0 || cut_footer (self, error)) ? ITN_CSV_BUSY : ITN_CSV_FAILED;
}

ItnCsvStep
csv_input_fill (CsvInput *self, gint64 offset, GError **error)
{
  for (int reads = 0; !self->ended && self->end - offset < self->lookahead; reads++)
    {
      if (reads == READS_IN_A_STEP)
        return ITN_CSV_BUSY;

      ItnCsvStep step = read_more (self, error);
      if (step != ITN_CSV_BUSY)
        return step;
    }
  return ITN_CSV_END;
}

static gboolean
open_file (CsvInput *self, const char *path, GError **error)
{
  /* Without O_NONBLOCK, opening a named pipe would wait for its writer. */
  self->fd = g_str_equal (path, "-") ? fcntl (STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                     : open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
  if (self->fd < 0 || fstat (self->fd, &self->opened) != 0)
    return itn_fail_errno (error, _ ("Cannot open %s"), path);
  if (S_ISDIR (self->opened.st_mode))
    return itn_fail (error, ITN_ERROR_FILE, _ ("%s is a folder. Choose a file in it."), path);

  /* Files that the kernel makes up claim to be empty. */
  self->is_pipe = !S_ISREG (self->opened.st_mode) || self->opened.st_size == 0;
  if (!self->is_pipe)
    self->origin = lseek (self->fd, 0, SEEK_CUR);
  return TRUE;
}

static gboolean
open_converter (CsvInput *self, GError **error)
{
  if (g_ascii_strcasecmp (self->encoding, "UTF-8") == 0)
    return TRUE;

  self->converter = g_iconv_open ("UTF-8", self->encoding);
  /* Endings such as //IGNORE would drop characters. */
  if (self->converter == NO_CONVERTER || strchr (self->encoding, '/') != NULL)
    return itn_fail (error, ITN_ERROR_PROPERTY,
                     _ ("There is no encoding called \"%s\". Set \"encoding\" to a name such as "
                        "UTF-8, windows-1252 or UTF-16."),
                     self->encoding);
  return TRUE;
}

static gboolean
open_store (CsvInput *self, gboolean glance, GError **error)
{
  if (!self->is_pipe && self->converter == NO_CONVERTER)
    {
      self->end = MAX (self->opened.st_size - self->origin, 0);
      return cut_footer (self, error);
    }

  self->raw = g_malloc (RAW_BYTES + CONVERTED_BYTES);
  if (self->is_pipe || glance)
    {
      self->lookahead = glance ? GLANCE_BYTES : LOOKAHEAD;
      self->window = g_malloc (WINDOW_BYTES);
      return TRUE;
    }

  g_autofree char *copy_path = g_build_filename (g_get_tmp_dir (), "itinera-XXXXXX", NULL);
  self->lookahead = G_MAXINT64;
  self->copy_fd = g_mkstemp_full (copy_path, O_RDWR | O_CLOEXEC, 0600);
  if (self->copy_fd < 0)
    return itn_fail_errno (error, _ ("Cannot write a UTF-8 copy of %s in %s"), self->name,
                           g_get_tmp_dir ());
  g_unlink (copy_path);
  return TRUE;
}

CsvInput *
csv_input_open (const char *path, const ItnCsvOptions *options, gboolean glance, GError **error)
{
  CsvInput *self = g_new (CsvInput, 1);
  gboolean has_encoding = options->encoding != NULL && *options->encoding != '\0';

  *self = (CsvInput){
    .name = g_str_equal (path, "-") ? g_strdup (_ ("standard input"))
                                    : g_filename_display_basename (path),
    .fd = -1,
    .copy_fd = -1,
    .converter = NO_CONVERTER,
    .encoding = g_strdup (has_encoding ? options->encoding : "UTF-8"),
    .skip_footer = options->skip_footer,
  };
  if (!open_converter (self, error) || !open_file (self, path, error) ||
      !open_store (self, glance, error))
    g_clear_pointer (&self, csv_input_free);
  return self;
}

void
csv_input_free (CsvInput *self)
{
  if (self->fd >= 0)
    close (self->fd);
  if (self->copy_fd >= 0)
    close (self->copy_fd);
  if (self->converter != NO_CONVERTER)
    g_iconv_close (self->converter);
  g_free (self->name);
  g_free (self->encoding);
  g_free (self->window);
  g_free (self->raw);
  g_free (self);
}
