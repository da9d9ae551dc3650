#include <glib/gi18n.h>
#include <itinera/base/error.h>
#include <itinera/table/schema.h>

/* Up to this many names are searched in turn. */
#define MAX_UNINDEXED 8
/* A schema keeps alive the one derived from it, but not so on without end. */
#define MAX_REMEMBERED 32

struct _ItnSchema
{
  int references; /* atomic */
  guint count;
  GHashTable *index; /* name to column plus one; NULL for a few columns */
  /* Every batch of a table gets the same new column, so the first answer is kept for the rest. */
  ItnSchema *derived; /* atomic; set once */
  guint changed;      /* in a derived schema: the column that is new */
  guint generation;
  ItnField fields[]; /* then the names */
};

ItnSchema *
itn_schema_new (const ItnField *fields, guint count)
{
  gsize size = sizeof (ItnSchema) + count * sizeof (ItnField);
  ItnSchema *self;
  char *names;

  for (guint i = 0; i < count; i++)
    size += strlen (fields[i].name) + 1;
  self = g_malloc0 (size);
  self->references = 1;
  self->count = count;
  if (count > MAX_UNINDEXED)
    self->index = g_hash_table_new (g_str_hash, g_str_equal);

  names = (char *) (self->fields + count);
  for (guint i = 0; i < count; i++)
    {
      char *name = names;

      names = g_stpcpy (name, fields[i].name) + 1;
      self->fields[i] = (ItnField){ name, fields[i].type };
      if (self->index != NULL)
        g_hash_table_insert (self->index, name, GUINT_TO_POINTER (i + 1));
    }
  return self;
}

ItnSchema *
itn_schema_new_with (ItnSchema *self, const char *name, ItnType type)
{
  ItnSchema *derived = g_atomic_pointer_get (&self->derived);
  int found = itn_schema_find (self, name);
  guint changed = found >= 0 ? (guint) found : self->count;
  g_autofree ItnField *fields = NULL;

  if (found >= 0 && self->fields[found].type == type)
    return itn_schema_ref (self);
  if (derived != NULL && derived->fields[derived->changed].type == type &&
      g_str_equal (derived->fields[derived->changed].name, name))
    return itn_schema_ref (derived);

  fields = g_new (ItnField, self->count + 1);
  memcpy (fields, self->fields, self->count * sizeof (ItnField));
  fields[changed] = (ItnField){ name, type };
  derived = itn_schema_new (fields, self->count + (found < 0));
  derived->changed = changed;
  derived->generation = self->generation + 1;
  if (self->generation < MAX_REMEMBERED &&
      g_atomic_pointer_compare_and_exchange (&self->derived, NULL, derived))
    itn_schema_ref (derived);
  return derived;
}

ItnSchema *
itn_schema_ref (ItnSchema *self)
{
  g_atomic_int_inc (&self->references);
  return self;
}

void
itn_schema_unref (ItnSchema *self)
{
  if (!g_atomic_int_dec_and_test (&self->references))
    return;
  g_clear_pointer (&self->index, g_hash_table_unref);
  g_clear_pointer (&self->derived, itn_schema_unref);
  g_free (self);
}

guint
itn_schema_get_n_columns (ItnSchema *self)
{
  return self->count;
}

const char *
itn_schema_get_name (ItnSchema *self, guint column)
{
  g_return_val_if_fail (column < self->count, "");

  return self->fields[column].name;
}

ItnType
itn_schema_get_type (ItnSchema *self, guint column)
{
  g_return_val_if_fail (column < self->count, 0);

  return self->fields[column].type;
}

gboolean
itn_schema_equal (ItnSchema *self, ItnSchema *other)
{
  if (self == other)
    return TRUE;
  if (self->count != other->count)
    return FALSE;
  for (guint i = 0; i < self->count; i++)
    if (self->fields[i].type != other->fields[i].type ||
        !g_str_equal (self->fields[i].name, other->fields[i].name))
      return FALSE;
  return TRUE;
}

int
itn_schema_find (ItnSchema *self, const char *name)
{
  if (self->index != NULL)
    return GPOINTER_TO_INT (g_hash_table_lookup (self->index, name)) - 1;
  for (guint i = 0; i < self->count; i++)
    if (g_str_equal (self->fields[i].name, name))
      return (int) i;
  return -1;
}

int
itn_schema_require (ItnSchema *self, const char *name, GError **error)
{
  int found = itn_schema_find (self, name);
  g_autofree const char **names = NULL;
  g_autofree char *suggestion = NULL;

  if (found >= 0)
    return found;

  names = g_new0 (const char *, self->count + 1);
  for (guint i = 0; i < self->count; i++)
    names[i] = self->fields[i].name;
  suggestion = itn_suggest (name, names);
  itn_fail (error, ITN_ERROR_DATA, _ ("There is no column \"%s\". %s"), name, suggestion);
  return -1;
}
