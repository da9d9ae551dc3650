#include "workbench/widgets/wording.h"

#include <glib/gi18n.h>

char *
itn_word_count (guint64 count)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%" G_GUINT64_FORMAT, count);
  for (gssize at = (gssize) text->len - 3; at > 0; at -= 3)
    g_string_insert_c (text, at, ',');
  return g_string_free (text, FALSE);
}

char *
itn_word_rows (guint64 count)
{
  g_autofree char *digits = itn_word_count (count);

  return g_strdup_printf (ngettext ("%s row", "%s rows", count), digits);
}

char *
itn_word_duration (double seconds)
{
  int milliseconds = (int) (MIN (seconds, 60) * 1000);

  if (seconds >= 60)
    return g_strdup_printf (_ ("%d min %d s"), (int) seconds / 60, (int) seconds % 60);
  if (seconds >= 1)
    return g_strdup_printf (_ ("%d.%d s"), milliseconds / 1000, milliseconds % 1000 / 100);
  return milliseconds > 0 ? g_strdup_printf (_ ("%d ms"), milliseconds) : g_strdup (_ ("< 1 ms"));
}
