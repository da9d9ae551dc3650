/* Writes table files. */
#include "base/archive.h"
#include "formats/native/records.h"

#include <itinera/formats/table-file.h>
#include <itinera/table/unify.h>

/* The batches of one record share its list of columns and their levels. */
#define RECORD_BYTES (4 << 20)
#define RECORD_BATCHES 1024

struct _ItnTableWriter
{
  guint64 n_records;
  GPtrArray *batches; /* not yet written; never empty once the first has come */
  gsize bytes;
};

ItnTableWriter *
itn_table_writer_new (void)
{
  ItnTableWriter *self = g_new0 (ItnTableWriter, 1);

  self->batches = g_ptr_array_new_with_free_func ((GDestroyNotify) itn_batch_unref);
  return self;
}

void
itn_table_writer_free (ItnTableWriter *self)
{
  g_ptr_array_unref (self->batches);
  g_free (self);
}

/* Takes `batch`. */
static void
hold (ItnTableWriter *self, ItnBatch *batch)
{
  g_ptr_array_add (self->batches, batch);
  self->bytes += itn_batch_get_bytes (batch);
}

static GVariant *
encode_held (ItnTableWriter *self)
{
  g_autoptr (ItnTable) table =
      itn_table_new ((ItnBatch **) self->batches->pdata, self->batches->len);

  return itn_table_encode (table);
}

/* Sinks `table`, which may be NULL. */
static gboolean
write_record (ItnTableWriter *self, ItnOutput *output, GVariant *table, GError **error)
{
  return itn_archive_append (output, ITN_RECORD_KIND, ITN_RECORD_VERSION,
                             g_variant_new (ITN_RECORD_FORMAT, self->n_records++, table), error);
}

gboolean
itn_table_writer_write (ItnTableWriter *self, ItnOutput *output, ItnBatch *batch, GError **error)
{
  g_autoptr (ItnBatch) fitted = NULL;

  if (self->batches->len == 0)
    {
      g_autoptr (ItnBatch) heading = itn_batch_new_empty (itn_batch_get_schema (batch));

      hold (self, itn_batch_ref (batch));
      return write_record (self, output, itn_batch_encode (heading), error);
    }
  fitted = itn_batch_conform (batch, itn_batch_get_schema (self->batches->pdata[0]), error);
  if (fitted == NULL || itn_batch_get_n_rows (fitted) == 0)
    return fitted != NULL;
  if (self->bytes >= RECORD_BYTES || self->batches->len >= RECORD_BATCHES)
    {
      if (!write_record (self, output, encode_held (self), error))
        return FALSE;
      g_ptr_array_set_size (self->batches, 0);
      self->bytes = 0;
    }
  hold (self, g_steal_pointer (&fitted));
  return TRUE;
}

gboolean
itn_table_writer_finish (ItnTableWriter *self, ItnOutput *output, GError **error)
{
  return (self->n_records > 0 || write_record (self, output, encode_held (self), error)) &&
         write_record (self, output, encode_held (self), error) &&
         write_record (self, output, NULL, error);
}

GVariant *
itn_table_writer_encode (ItnTableWriter *self)
{
  return g_variant_new (ITN_TABLE_WRITER_FORMAT, self->n_records,
                        self->batches->len > 0 ? encode_held (self) : NULL);
}

ItnTableWriter *
itn_table_writer_decode (GVariant *state, GError **error)
{
  g_autoptr (ItnTableWriter) self = itn_table_writer_new ();
  g_autoptr (GVariant) held = NULL;
  g_autoptr (ItnTable) table = NULL;

  g_variant_get (state, ITN_TABLE_WRITER_FORMAT, &self->n_records, &held);
  if (held != NULL && (table = itn_table_decode (held, error)) == NULL)
    return NULL;
  for (guint i = 0; table != NULL && i < itn_table_get_n_batches (table); i++)
    hold (self, itn_batch_ref (itn_table_get_batch (table, i)));
  return g_steal_pointer (&self);
}
