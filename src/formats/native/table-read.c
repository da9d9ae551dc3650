/* Reads table files. */
#include "base/archive.h"
#include "formats/native/records.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>
#include <itinera/formats/table-file.h>

struct _ItnTableReader
{
  char *path;
  ItnArchiveFile *file;
  ItnSchema *schema;
  ItnTablePlace rows; /* where they start */
};

struct _ItnTablePiece
{
  char *path;
  GVariant *table;
  ItnSchema *schema; /* NULL for the first record */
};

static gboolean
fail_damaged (const char *path, GError **error)
{
  return itn_fail (error, ITN_ERROR_DATA,
                   _ ("%s is damaged: its parts do not belong together. Use another copy of it."),
                   path);
}

gboolean
itn_table_reader_read (ItnTableReader *self,
                       ItnTablePlace *place,
                       ItnTablePiece **piece,
                       GError **error)
{
  g_autoptr (GVariant) record = NULL;
  g_autoptr (GVariant) table = NULL;
  guint64 number;

  *piece = NULL;
  if (place->record == 0)
    *place = self->rows;
  record = itn_archive_file_read (self->file, &place->offset, ITN_RECORD_VERSION, ITN_RECORD_FORMAT,
                                  error);
  if (record == NULL)
    return FALSE;
  g_variant_get (record, ITN_RECORD_FORMAT, &number, &table);
  if (number != place->record++ ||
      (table == NULL && (number < 2 || place->offset != itn_archive_file_get_size (self->file))))
    return fail_damaged (self->path, error);
  if (table != NULL)
    {
      *piece = g_new (ItnTablePiece, 1);
      **piece = (ItnTablePiece){ g_strdup (self->path), g_steal_pointer (&table),
                                 self->schema != NULL ? itn_schema_ref (self->schema) : NULL };
    }
  return TRUE;
}

ItnTableReader *
itn_table_reader_new (const char *path, GError **error)
{
  g_autoptr (ItnTableReader) self = g_new0 (ItnTableReader, 1);
  g_autoptr (ItnTablePiece) piece = NULL;
  g_autoptr (ItnTable) heading = NULL;

  self->path = g_strdup (path);
  self->file = itn_archive_file_open (path, ITN_RECORD_KIND, error);
  if (self->file == NULL || !itn_table_reader_read (self, &self->rows, &piece, error) ||
      piece == NULL || (heading = itn_table_piece_decode (piece, error)) == NULL)
    return NULL;
  self->schema = itn_schema_ref (itn_table_get_schema (heading));
  return g_steal_pointer (&self);
}

void
itn_table_reader_free (ItnTableReader *self)
{
  g_clear_pointer (&self->file, itn_archive_file_free);
  g_clear_pointer (&self->schema, itn_schema_unref);
  g_free (self->path);
  g_free (self);
}

ItnSchema *
itn_table_reader_get_schema (ItnTableReader *self)
{
  return self->schema;
}

double
itn_table_reader_get_progress (ItnTableReader *self, const ItnTablePlace *place)
{
  return (double) place->offset / (double) itn_archive_file_get_size (self->file);
}

ItnTable *
itn_table_piece_decode (ItnTablePiece *self, GError **error)
{
  g_autoptr (ItnTable) table = itn_table_decode (self->table, error);

  if (table == NULL)
    g_prefix_error (error, "%s: ", self->path);
  else if (self->schema == NULL || itn_schema_equal (self->schema, itn_table_get_schema (table)))
    return g_steal_pointer (&table);
  else
    fail_damaged (self->path, error);
  return NULL;
}

void
itn_table_piece_free (ItnTablePiece *self)
{
  g_clear_pointer (&self->schema, itn_schema_unref);
  g_variant_unref (self->table);
  g_free (self->path);
  g_free (self);
}
