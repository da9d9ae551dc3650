/* Lists and pairs as text. */
#include <glib/gi18n.h>
#include <itinera/base/error.h>
#include <itinera/module/property.h>

#define ITEM_ENDS ",\n"
#define NAME_ENDS ",\n:="

/* Reads up to one of `ends` outside quotes, without the padding. `given` tells "" from nothing. */
static char *
read_item (const char **cursor, const char *ends, gboolean *given, GError **error)
{
  g_autoptr (GString) item = g_string_new (NULL);
  const char *at = *cursor;
  gboolean quoted = FALSE;
  gsize kept = 0;

  *given = FALSE;
  for (; *at != '\0' && (quoted || strchr (ends, *at) == NULL); at++)
    {
      gboolean padding = !quoted && g_ascii_isspace (*at);

      if (*at == '"' && quoted && at[1] == '"')
        g_string_append_c (item, *at++);
      else if (*at == '"')
        quoted = !quoted;
      else if (*given || !padding)
        g_string_append_c (item, *at);

      if (!padding)
        {
          *given = TRUE;
          kept = item->len;
        }
    }
  if (quoted)
    {
      itn_fail (error, ITN_ERROR_PROPERTY,
                _ ("A double quote is not closed. To have one in an item, put the item in "
                   "double quotes and write it twice."));
      return NULL;
    }
  *cursor = at;
  return g_strndup (item->str, kept);
}

GStrv
itn_list_parse (const char *text, GError **error)
{
  g_autoptr (GStrvBuilder) items = g_strv_builder_new ();

  for (; *text != '\0'; text += *text != '\0')
    {
      gboolean given;
      g_autofree char *item = read_item (&text, ITEM_ENDS, &given, error);

      if (item == NULL)
        return NULL;
      if (given)
        g_strv_builder_add (items, item);
    }
  return g_strv_builder_end (items);
}

GStrv
itn_pairs_parse (const char *text, GError **error)
{
  g_autoptr (GStrvBuilder) pairs = g_strv_builder_new ();

  for (; *text != '\0'; text += *text != '\0')
    {
      gboolean given;
      g_autofree char *name = read_item (&text, NAME_ENDS, &given, error);
      g_autofree char *value = NULL;

      if (name == NULL)
        return NULL;
      if (*text != ':' && *text != '=')
        {
          if (!given)
            continue;
          itn_fail (error, ITN_ERROR_PROPERTY, _ ("\"%s\" has no value. Write name: value."), name);
          return NULL;
        }
      text++;
      value = read_item (&text, ITEM_ENDS, &given, error);
      if (value == NULL)
        return NULL;
      g_strv_builder_add_many (pairs, name, value, NULL);
    }
  return g_strv_builder_end (pairs);
}

static void
append_item (GString *out, const char *item, const char *ends)
{
  gsize length = strlen (item);
  g_autoptr (GString) quoted = NULL;

  if (length > 0 && strpbrk (item, ends) == NULL && strchr (item, '"') == NULL &&
      !g_ascii_isspace (item[0]) && !g_ascii_isspace (item[length - 1]))
    {
      g_string_append (out, item);
      return;
    }
  quoted = g_string_new (item);
  g_string_replace (quoted, "\"", "\"\"", 0);
  g_string_append_printf (out, "\"%s\"", quoted->str);
}

char *
itn_list_format (const char *const *items)
{
  GString *out = g_string_new (NULL);

  for (guint i = 0; items[i] != NULL; i++)
    {
      g_string_append (out, i > 0 ? ", " : "");
      append_item (out, items[i], ITEM_ENDS);
    }
  return g_string_free (out, FALSE);
}

char *
itn_pairs_format (const char *const *pairs)
{
  GString *out = g_string_new (NULL);

  for (guint i = 0; pairs[i] != NULL; i += 2)
    {
      g_string_append (out, i > 0 ? ", " : "");
      append_item (out, pairs[i], NAME_ENDS);
      g_string_append (out, ": ");
      append_item (out, pairs[i + 1], ITEM_ENDS);
    }
  return g_string_free (out, FALSE);
}
