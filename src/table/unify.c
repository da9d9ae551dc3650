#include <glib/gi18n.h>
#include <itinera/base/error.h>
#include <itinera/table/unify.h>

/* What has been seen of one column. */
typedef struct
{
  const char *name;
  ItnType first;
  guint types; /* a bit for each type that had values */
} Sighting;

static gboolean
has_values (ItnColumn *column)
{
  return itn_column_count_missing (column) < itn_column_get_length (column);
}

static ItnType
choose_type (const Sighting *sighting, gboolean *mixed)
{
  guint types = sighting->types;

  *mixed = FALSE;
  if (types == 0)
    return sighting->first;
  if ((types & (types - 1)) == 0)
    return (ItnType) g_bit_nth_lsf (types, -1);
  if (types == (1u << ITN_INTEGER | 1u << ITN_REAL))
    return ITN_REAL;
  if (types == (1u << ITN_DATE | 1u << ITN_TIMESTAMP))
    return ITN_TIMESTAMP;
  *mixed = types != (1u << ITN_TEXT | 1u << ITN_CATEGORY);
  return ITN_TEXT;
}

ItnSchema *
itn_schema_unify (ItnBatch *const *batches, guint count, GStrv *mixed)
{
  g_autoptr (GPtrArray) sightings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GStrvBuilder) mixed_names = g_strv_builder_new ();
  g_autofree ItnField *fields = NULL;

  for (guint b = 0; b < count; b++)
    {
      ItnSchema *schema = itn_batch_get_schema (batches[b]);

      for (guint c = 0; c < itn_schema_get_n_columns (schema); c++)
        {
          Sighting seen = { itn_schema_get_name (schema, c), itn_schema_get_type (schema, c) };
          Sighting *sighting = g_hash_table_lookup (by_name, seen.name);

          if (sighting == NULL)
            {
              sighting = g_memdup2 (&seen, sizeof seen);
              g_ptr_array_add (sightings, sighting);
              g_hash_table_insert (by_name, (gpointer) seen.name, sighting);
            }
          if (!(sighting->types >> seen.first & 1) &&
              has_values (itn_batch_get_column (batches[b], c)))
            sighting->types |= 1u << seen.first;
        }
    }

  fields = g_new (ItnField, sightings->len + 1);
  for (guint i = 0; i < sightings->len; i++)
    {
      const Sighting *sighting = sightings->pdata[i];
      gboolean is_mixed;

      fields[i] = (ItnField){ sighting->name, choose_type (sighting, &is_mixed) };
      if (is_mixed)
        g_strv_builder_add (mixed_names, sighting->name);
    }
  *mixed = g_strv_builder_end (mixed_names);
  return itn_schema_new (fields, sightings->len);
}

static ItnColumn *
conform_column (ItnBatch *self, const char *name, ItnType type, GError **error)
{
  int index = itn_schema_find (itn_batch_get_schema (self), name);
  ItnColumn *column = index >= 0 ? itn_batch_get_column (self, index) : NULL;

  if (column != NULL && itn_column_get_type (column) == type)
    return itn_column_ref (column);
  if (column == NULL || !has_values (column))
    return itn_column_new_missing (type, itn_batch_get_n_rows (self));
  if ((column = itn_column_cast (column, type, error)) == NULL)
    g_prefix_error (error, _ ("The column \"%s\" has different types in different tables. "), name);
  return column;
}

ItnBatch *
itn_batch_conform (ItnBatch *self, ItnSchema *schema, GError **error)
{
  ItnSchema *own = itn_batch_get_schema (self);
  g_autoptr (GPtrArray) columns = NULL;

  if (itn_schema_equal (own, schema))
    return itn_batch_ref (self);

  for (guint i = 0; i < itn_schema_get_n_columns (own); i++)
    if (itn_schema_find (schema, itn_schema_get_name (own, i)) < 0)
      {
        itn_fail (error, ITN_ERROR_DATA,
                  _ ("A later table has the column \"%s\", which the first one lacked."),
                  itn_schema_get_name (own, i));
        return NULL;
      }

  columns = g_ptr_array_new_with_free_func ((GDestroyNotify) itn_column_unref);
  for (guint i = 0; i < itn_schema_get_n_columns (schema); i++)
    {
      ItnColumn *column = conform_column (self, itn_schema_get_name (schema, i),
                                          itn_schema_get_type (schema, i), error);

      if (column == NULL)
        return NULL;
      g_ptr_array_add (columns, column);
    }
  g_ptr_array_set_free_func (columns, NULL);
  return itn_batch_new_take (schema, (ItnColumn **) columns->pdata, itn_batch_get_n_rows (self));
}
