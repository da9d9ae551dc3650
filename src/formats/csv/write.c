#include <glib/gi18n.h>
#include <itinera/base/error.h>

#include "write-header.h"

struct _ItnCsvText
{
  ItnBatch *batch;
  ItnCsvSeparator chosen;
  CsvStyle style;
  GBytes *rows;
};

struct _ItnCsvWriter
{
  GHashTable *headers; /* an output's path to its CsvHeader */
};

static char
choose_separator (ItnCsvSeparator chosen, const char *path)
{
  const char *extension = strrchr (path, '.');

  if (chosen != ITN_CSV_SEPARATOR_AUTO)
    return ",;\t|"[chosen - ITN_CSV_SEPARATOR_COMMA];
  return extension != NULL && g_ascii_strcasecmp (extension, ".tsv") == 0 ? '\t' : ',';
}

ItnCsvText *
itn_csv_text_new (ItnBatch *batch, const char *path, const ItnCsvWriteOptions *options)
{
  ItnCsvText *self = g_new0 (ItnCsvText, 1);
  guint n_columns = itn_schema_get_n_columns (itn_batch_get_schema (batch));

  self->batch = itn_batch_ref (batch);
  self->chosen = options->separator;
  self->style.separator = choose_separator (options->separator, path);
  self->style.guard_formulas = options->guard_formulas;
  self->rows = csv_format_rows (batch, NULL, n_columns, &self->style);
  return self;
}

void
itn_csv_text_free (ItnCsvText *self)
{
  g_bytes_unref (self->rows);
  itn_batch_unref (self->batch);
  g_free (self);
}

ItnCsvWriter *
itn_csv_writer_new (void)
{
  ItnCsvWriter *self = g_new0 (ItnCsvWriter, 1);

  self->headers =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) csv_header_free);
  return self;
}

void
itn_csv_writer_free (ItnCsvWriter *self)
{
  g_hash_table_unref (self->headers);
  g_free (self);
}

static gboolean
fits_as_it_is (const ItnCsvText *text, const CsvHeader *header)
{
  ItnSchema *schema = itn_batch_get_schema (text->batch);
  guint n_columns = itn_schema_get_n_columns (schema);

  for (guint i = 0; i < n_columns; i++)
    if (g_strcmp0 (header->names[i], itn_schema_get_name (schema, i)) != 0)
      return FALSE;
  return header->names[n_columns] == NULL && header->style.separator == text->style.separator &&
         !header->style.crlf && !header->style.decimal_comma;
}

static GBytes *
format_to_fit (const ItnCsvText *text, const CsvHeader *header, const char *path, GError **error)
{
  ItnSchema *schema = itn_batch_get_schema (text->batch);
  guint n_columns = itn_schema_get_n_columns (schema);
  guint n_fields = g_strv_length (header->names);
  g_autofree int *sources = g_new (int, n_fields);
  g_autofree gboolean *placed = g_new0 (gboolean, n_columns);
  CsvStyle style = header->style;

  for (guint i = 0; i < n_fields; i++)
    {
      sources[i] = itn_schema_find (schema, header->names[i]);
      if (sources[i] >= 0)
        placed[sources[i]] = TRUE;
    }
  for (guint i = 0; i < n_columns; i++)
    if (!placed[i])
      {
        itn_fail (error, ITN_ERROR_DATA,
                  _ ("The column \"%s\" is not in the header of %s, which is already written. "
                     "Leave the column out, or put Combine Tables before a writer that replaces "
                     "the file."),
                  itn_schema_get_name (schema, i), path);
        return NULL;
      }
  style.guard_formulas = text->style.guard_formulas;
  return csv_format_rows (text->batch, sources, n_fields, &style);
}

gboolean
itn_csv_writer_write (ItnCsvWriter *self,
                      ItnOutput *output,
                      ItnOutputMode mode,
                      const ItnCsvText *text,
                      GError **error)
{
  const char *path = itn_output_get_path (output);
  CsvHeader *header = g_hash_table_lookup (self->headers, path);
  ItnSchema *schema = itn_batch_get_schema (text->batch);
  g_autoptr (GBytes) rows = NULL;

  if (itn_schema_get_n_columns (schema) == 0)
    return TRUE;
  if (header == NULL)
    {
      header = csv_header_settle (output, mode, schema, &text->style, text->chosen, error);
      if (header == NULL)
        return FALSE;
      g_hash_table_insert (self->headers, g_strdup (path), header);
    }
  rows = fits_as_it_is (text, header) ? g_bytes_ref (text->rows)
                                      : format_to_fit (text, header, path, error);
  return rows != NULL &&
         itn_output_write (output, g_bytes_get_data (rows, NULL), g_bytes_get_size (rows), error);
}

GVariant *
itn_csv_writer_encode (ItnCsvWriter *self)
{
  GVariantBuilder builder;
  GHashTableIter iter;
  gpointer path, value;

  g_variant_builder_init (&builder, G_VARIANT_TYPE (ITN_CSV_WRITER_FORMAT));
  g_hash_table_iter_init (&iter, self->headers);
  while (g_hash_table_iter_next (&iter, &path, &value))
    {
      const CsvHeader *header = value;

      g_variant_builder_add (&builder, "(^ay^asybb)", path, header->names, header->style.separator,
                             header->style.crlf, header->style.decimal_comma);
    }
  return g_variant_builder_end (&builder);
}

ItnCsvWriter *
itn_csv_writer_decode (GVariant *state, GError **error)
{
  ItnCsvWriter *self;

  if (!g_variant_is_of_type (state, G_VARIANT_TYPE (ITN_CSV_WRITER_FORMAT)))
    {
      itn_fail (error, ITN_ERROR_DATA, _ ("A CSV writer's saved state is damaged."));
      return NULL;
    }
  self = itn_csv_writer_new ();
  for (gsize i = 0; i < g_variant_n_children (state); i++)
    {
      CsvHeader *header = g_new0 (CsvHeader, 1);
      char *path = NULL;

      g_variant_get_child (state, i, "(^ay^asybb)", &path, &header->names, &header->style.separator,
                           &header->style.crlf, &header->style.decimal_comma);
      g_hash_table_insert (self->headers, path, header);
    }
  return self;
}
