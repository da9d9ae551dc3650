#include "cli/console.h"

#include "itinerary/analysis.h"

#include <poll.h>
#include <unistd.h>

static gboolean
changes_direction (gunichar character)
{
  return (character >= 0x202a && character <= 0x202e) ||
         (character >= 0x2066 && character <= 0x2069);
}

char *
itn_console_defuse (const char *text, gboolean keep_lines)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *out = g_string_new (NULL);

  for (const char *at = valid; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar character = g_utf8_get_char (at);

      if (character == '\n')
        g_string_append (out, keep_lines ? "\n" : "\\n");
      else if (character == '\t' || character == '\r')
        g_string_append (out, character == '\t' ? "\\t" : "\\r");
      else if (g_unichar_iscntrl (character) || changes_direction (character))
        g_string_append_printf (out, character < 0x80 ? "\\x%02x" : "\\u%04x", character);
      else
        g_string_append_unichar (out, character);
    }
  return g_string_free (out, FALSE);
}

static guint
measure_character (const char *at)
{
  gunichar character = g_utf8_get_char (at);

  return g_unichar_iszerowidth (character) ? 0 : 1 + (g_unichar_iswide (character) != FALSE);
}

guint
itn_console_measure (const char *text)
{
  guint width = 0;

  for (; *text != '\0'; text = g_utf8_next_char (text))
    width += measure_character (text);
  return width;
}

void
itn_console_shorten (GString *text, guint width)
{
  const char *at = text->str;

  if (itn_console_measure (at) <= width)
    return;
  for (guint used = 0; (used += measure_character (at)) < width;)
    at = g_utf8_next_char (at);
  g_string_truncate (text, (gsize) (at - text->str));
  g_string_append (text, "…");
}

static void G_GNUC_PRINTF (2, 0) say (const char *prefix, const char *format, va_list arguments)
{
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  g_autofree char *safe = itn_console_defuse (text, TRUE);

  fprintf (stderr, "%s%s\n", prefix, safe);
}

void
itn_console_say (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  say ("", format, arguments);
  va_end (arguments);
}

ItnExit
itn_console_fail (ItnExit status, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  say ("itinera: ", format, arguments);
  va_end (arguments);
  return status;
}

static int
compare_lines (gconstpointer a, gconstpointer b)
{
  return (*(ItnProblem *const *) a)->line - (*(ItnProblem *const *) b)->line;
}

void
itn_console_list_problems (const char *file, GPtrArray *problems)
{
  g_autoptr (GPtrArray) sorted = g_ptr_array_new ();

  g_ptr_array_extend (sorted, problems, NULL, NULL);
  g_ptr_array_sort (sorted, compare_lines);
  for (guint i = 0; i < sorted->len; i++)
    {
      const ItnProblem *problem = sorted->pdata[i];

      if (problem->line > 0)
        itn_console_say ("%s:%d: %s", file, problem->line, problem->message);
      else
        itn_console_say ("%s: %s", file, problem->message);
    }
}

gboolean
itn_console_output_is_closed (void)
{
  struct pollfd output = { .fd = STDOUT_FILENO };

  return poll (&output, 1, 0) == 1 && (output.revents & (POLLERR | POLLHUP)) != 0;
}
