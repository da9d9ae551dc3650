/* Lists of named texts: a node's properties and an itinerary's parameters. */
#include "itinerary/private.h"

static void
free_entry (gpointer data)
{
  ItnEntry *entry = data;

  g_free (entry->name);
  g_free (entry->text);
  g_clear_pointer (&entry->comments, g_ptr_array_unref);
  g_free (entry);
}

static gpointer
dup_entry (gconstpointer source, gpointer data)
{
  ItnEntry *entry = g_memdup2 (source, sizeof (ItnEntry));

  entry->name = g_strdup (entry->name);
  entry->text = g_strdup (entry->text);
  itn_comments_ref (entry->comments);
  return entry;
}

GPtrArray *
itn_entries_new (void)
{
  return g_ptr_array_new_with_free_func (free_entry);
}

GPtrArray *
itn_entries_dup (GPtrArray *entries)
{
  return g_ptr_array_copy (entries, dup_entry, NULL);
}

ItnEntry *
itn_entries_find (GPtrArray *entries, const char *name)
{
  for (guint i = 0; i < entries->len; i++)
    {
      ItnEntry *entry = entries->pdata[i];

      if (g_str_equal (entry->name, name))
        return entry;
    }
  return NULL;
}

ItnEntry *
itn_entries_set (GPtrArray *entries, const char *name, const char *text, const char *folder)
{
  ItnEntry *entry = itn_entries_find (entries, name);
  char *copy = g_strdup (text);

  if (entry == NULL)
    {
      entry = g_new0 (ItnEntry, 1);
      entry->name = g_strdup (name);
      g_ptr_array_add (entries, entry);
    }
  g_free (entry->text);
  entry->text = copy;
  entry->folder = g_intern_string (folder);
  return entry;
}

const char **
itn_entries_list_names (GPtrArray *entries)
{
  const char **names = g_new0 (const char *, entries->len + 1);

  for (guint i = 0; i < entries->len; i++)
    names[i] = ((ItnEntry *) entries->pdata[i])->name;
  return names;
}
