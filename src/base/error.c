#include <errno.h>
#include <glib/gi18n.h>
#include <itinera/base/error.h>

/* More names than this are no help in a message. */
#define MAX_LISTED 8
#define MAX_COMPARED 64

G_DEFINE_QUARK (itn_error, itn_error)

gboolean
itn_fail (GError **error, ItnError code, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (ITN_ERROR, (int) code, format, arguments));
  va_end (arguments);
  return FALSE;
}

gboolean
itn_fail_errno (GError **error, const char *format, ...)
{
  int number = errno;
  g_autofree char *what = NULL;
  va_list arguments;

  va_start (arguments, format);
  what = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return itn_fail (error, ITN_ERROR_FILE, "%s: %s.", what, g_strerror (number));
}

/* Levenshtein distance, blind to ASCII case. */
static gsize
edit_distance (const char *a, const char *b)
{
  gsize length = strnlen (b, MAX_COMPARED);
  gsize row[MAX_COMPARED + 1] = { 0 };

  for (gsize j = 0; j <= length; j++)
    row[j] = j;
  for (gsize i = 0; i < MAX_COMPARED && a[i] != '\0'; i++)
    {
      gsize diagonal = row[0]++;

      for (gsize j = 1; j <= length; j++)
        {
          gsize replaced = diagonal + (g_ascii_tolower (a[i]) != g_ascii_tolower (b[j - 1]));

          diagonal = row[j];
          row[j] = MIN (replaced, MIN (row[j], row[j - 1]) + 1);
        }
    }
  return row[length];
}

char *
itn_suggest (const char *wrong, const char *const *names)
{
  g_autoptr (GString) list = g_string_new (NULL);
  const char *nearest = NULL;
  gsize least = MIN ((strlen (wrong) + 2) / 3, 3) + 1;
  guint count = 0;

  for (; names != NULL && names[count] != NULL; count++)
    {
      gsize distance = edit_distance (wrong, names[count]);

      if (distance < least && distance < strlen (wrong))
        {
          least = distance;
          nearest = names[count];
        }
      if (count < MAX_LISTED)
        g_string_append_printf (list, "%s\"%s\"", count > 0 ? ", " : "", names[count]);
    }

  if (nearest != NULL)
    return g_strdup_printf (_ ("Did you mean \"%s\"?"), nearest);
  if (count == 0)
    return g_strdup (_ ("There are none."));
  if (count > MAX_LISTED)
    return g_strdup_printf (_ ("Choose from %s and %u more."), list->str, count - MAX_LISTED);
  return g_strdup_printf (_ ("Choose from %s."), list->str);
}
