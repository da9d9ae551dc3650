/* Batches and tables in the state encoding. A batch is stored as a table of one batch. */
#include "table/column-encoding.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>
#include <itinera/table/table.h>

/* Names with the names of their types, then each batch's row count and columns. */
#define SCHEMA_FORMAT "a(ss)"
#define BATCH_FORMAT "(xa" ITN_COLUMN_FORMAT ")"
#define TABLE_FORMAT "(" SCHEMA_FORMAT "a" BATCH_FORMAT ")"

/* Only a table without columns can claim more rows than it has bytes for. */
#define MAX_ROWS (G_GINT64_CONSTANT (1) << 48)

static GVariant *
encode_batch (ItnBatch *batch, ItnBatch *before)
{
  GVariantBuilder columns;

  g_variant_builder_init (&columns, G_VARIANT_TYPE ("a" ITN_COLUMN_FORMAT));
  for (guint i = 0; i < itn_schema_get_n_columns (itn_batch_get_schema (batch)); i++)
    g_variant_builder_add_value (
        &columns, itn_column_encode (itn_batch_get_column (batch, i),
                                     before != NULL ? itn_batch_get_column (before, i) : NULL));
  return g_variant_new (BATCH_FORMAT, itn_batch_get_n_rows (batch), &columns);
}

GVariant *
itn_table_encode (ItnTable *self)
{
  ItnSchema *schema = itn_table_get_schema (self);
  GVariantBuilder fields, batches;

  g_variant_builder_init (&fields, G_VARIANT_TYPE (SCHEMA_FORMAT));
  for (guint i = 0; i < itn_schema_get_n_columns (schema); i++)
    g_variant_builder_add (&fields, "(ss)", itn_schema_get_name (schema, i),
                           itn_type_get_name (itn_schema_get_type (schema, i)));

  g_variant_builder_init (&batches, G_VARIANT_TYPE ("a" BATCH_FORMAT));
  for (guint i = 0; i < itn_table_get_n_batches (self); i++)
    g_variant_builder_add_value (&batches,
                                 encode_batch (itn_table_get_batch (self, i),
                                               i > 0 ? itn_table_get_batch (self, i - 1) : NULL));
  return g_variant_new (TABLE_FORMAT, &fields, &batches);
}

GVariant *
itn_batch_encode (ItnBatch *self)
{
  g_autoptr (ItnTable) table = itn_table_new (&self, 1);

  return itn_table_encode (table);
}

static gpointer
refuse (GError **error, const char *part)
{
  itn_fail (error, ITN_ERROR_DATA, _ ("A stored table is damaged in %s. Use another copy."), part);
  return NULL;
}

static ItnSchema *
decode_schema (GVariant *state)
{
  g_autoptr (GArray) fields = g_array_new (FALSE, FALSE, sizeof (ItnField));
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (gsize i = 0; i < g_variant_n_children (state); i++)
    {
      g_autofree char *type = NULL;
      ItnField field;
      char *name;

      g_variant_get_child (state, i, "(ss)", &name, &type);
      field = (ItnField){ name, itn_type_from_name (type) };
      if (!g_hash_table_add (names, name) || field.type == 0)
        return NULL;
      g_array_append_val (fields, field);
    }
  return itn_schema_new ((ItnField *) fields->data, fields->len);
}

static ItnBatch *
decode_batch (GVariant *state, ItnSchema *schema, ItnBatch *before, GError **error)
{
  g_autoptr (GPtrArray) columns =
      g_ptr_array_new_with_free_func ((GDestroyNotify) itn_column_unref);
  g_autoptr (GVariant) stored = NULL;
  g_autofree ItnColumn **taken = NULL;
  gint64 n_rows;

  g_variant_get (state, "(x@*)", &n_rows, &stored);
  if (n_rows < 0 || n_rows > MAX_ROWS ||
      g_variant_n_children (stored) != itn_schema_get_n_columns (schema))
    return refuse (error, _ ("its size"));

  for (guint i = 0; i < itn_schema_get_n_columns (schema); i++)
    {
      g_autoptr (GVariant) child = g_variant_get_child_value (stored, i);
      ItnColumn *column =
          itn_column_decode (child, itn_schema_get_type (schema, i), n_rows,
                             before != NULL ? itn_batch_get_column (before, i) : NULL);

      if (column == NULL)
        {
          g_autofree char *part =
              g_strdup_printf (_ ("the column \"%s\""), itn_schema_get_name (schema, i));

          return refuse (error, part);
        }
      g_ptr_array_add (columns, column);
    }
  taken = (ItnColumn **) g_ptr_array_steal (columns, NULL);
  return itn_batch_new_take (schema, taken, n_rows);
}

ItnTable *
itn_table_decode (GVariant *state, GError **error)
{
  g_autoptr (GPtrArray) batches = g_ptr_array_new_with_free_func ((GDestroyNotify) itn_batch_unref);
  g_autoptr (GVariant) fields = NULL;
  g_autoptr (GVariant) stored = NULL;
  g_autoptr (ItnSchema) schema = NULL;
  ItnBatch *batch = NULL;
  gint64 n_rows = 0;

  if (!g_variant_is_of_type (state, G_VARIANT_TYPE (TABLE_FORMAT)))
    return refuse (error, _ ("its layout"));
  g_variant_get (state, "(**)", &fields, &stored);
  schema = decode_schema (fields);
  if (schema == NULL)
    return refuse (error, _ ("its list of columns"));

  for (gsize i = 0; i < g_variant_n_children (stored) && n_rows <= MAX_ROWS; i++)
    {
      g_autoptr (GVariant) child = g_variant_get_child_value (stored, i);

      batch = decode_batch (child, schema, batch, error);
      if (batch == NULL)
        return NULL;
      g_ptr_array_add (batches, batch);
      n_rows += itn_batch_get_n_rows (batch);
    }
  if (batches->len == 0 || n_rows > MAX_ROWS)
    return refuse (error, _ ("its size"));
  return itn_table_new ((ItnBatch **) batches->pdata, batches->len);
}

ItnBatch *
itn_batch_decode (GVariant *state, GError **error)
{
  g_autoptr (ItnTable) table = itn_table_decode (state, error);

  if (table == NULL)
    return NULL;
  if (itn_table_get_n_batches (table) != 1)
    return refuse (error, _ ("its size"));
  return itn_batch_ref (itn_table_get_batch (table, 0));
}
