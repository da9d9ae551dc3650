#include "base/archive.h"
#include "base/outputs.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>
#include <itinera/formats/table-file.h>
#include <itinera/module/stored.h>

/* Of model files and saved views. Each is one archive of a value in the state encoding. */
#define VERSION 1

static const char *const kinds[] = { "table", "model", "view" };

static gboolean
can_hold (ItnStoredKind kind, ItnValue *value)
{
  const ItnPortType *type = itn_value_get_type (value);

  if (kind == ITN_STORED_MODEL)
    return itn_port_type_is_a (type, &itn_model_type);
  return type == &itn_table_type || (kind == ITN_STORED_VIEW && type == &itn_text_type);
}

static gboolean
write_table (ItnTable *table, ItnOutput *output, GError **error)
{
  g_autoptr (ItnTableWriter) writer = itn_table_writer_new ();

  for (guint i = 0; i < itn_table_get_n_batches (table); i++)
    if (!itn_table_writer_write (writer, output, itn_table_get_batch (table, i), error))
      return FALSE;
  return itn_table_writer_finish (writer, output, error);
}

gboolean
itn_value_write (ItnValue *value, ItnStoredKind kind, ItnOutput *output, GError **error)
{
  if (!can_hold (kind, value))
    return itn_fail (error, ITN_ERROR_DATA, _ ("A %s file cannot hold a value of the type %s."),
                     kinds[kind], itn_value_get_type (value)->name);
  if (itn_output_get_length (output) > 0)
    return itn_fail (error, ITN_ERROR_DATA,
                     _ ("%s can hold only one value, and a second has come. Give each a file of "
                        "its own, through the input \"path\"."),
                     itn_output_get_path (output));
  if (kind == ITN_STORED_TABLE)
    return write_table (itn_value_get_table (value), output, error);
  return itn_archive_append (output, kinds[kind], VERSION, itn_value_encode (value), error);
}

/* -1 if the extension is none of the three. */
static int
find_kind (const char *path)
{
  const char *dot = strrchr (path, '.');

  for (guint kind = 0; dot != NULL && kind < G_N_ELEMENTS (kinds); kind++)
    if (g_ascii_strncasecmp (dot, ".itn", 4) == 0 && g_ascii_strcasecmp (dot + 4, kinds[kind]) == 0)
      return (int) kind;
  return -1;
}

gboolean
itn_value_save (ItnValue *value, const char *path, GError **error)
{
  g_autoptr (ItnOutputs) outputs = itn_outputs_new ();
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  int kind = find_kind (path);
  ItnOutput *output;

  if (kind < 0)
    return itn_fail (error, ITN_ERROR_FILE,
                     _ ("The name %s must end with .itntable, .itnmodel or .itnview."), path);
  output = itn_outputs_get (outputs, absolute, ITN_OUTPUT_REPLACE, 0, "", error);
  return output != NULL && itn_value_write (value, kind, output, error) &&
         itn_outputs_publish (outputs, error);
}

static ItnValue *
read_table (const char *path, GError **error)
{
  g_autoptr (ItnTableReader) reader = itn_table_reader_new (path, error);
  g_autoptr (GPtrArray) batches = g_ptr_array_new_with_free_func ((GDestroyNotify) itn_batch_unref);
  ItnTablePlace place = { 0 };

  while (reader != NULL)
    {
      g_autoptr (ItnTablePiece) piece = NULL;
      g_autoptr (ItnTable) part = NULL;

      if (!itn_table_reader_read (reader, &place, &piece, error))
        break;
      if (piece == NULL)
        return itn_value_new_table (itn_table_new ((ItnBatch **) batches->pdata, batches->len));
      if ((part = itn_table_piece_decode (piece, error)) == NULL)
        break;
      for (guint i = 0; i < itn_table_get_n_batches (part); i++)
        g_ptr_array_add (batches, itn_batch_ref (itn_table_get_batch (part, i)));
    }
  return NULL;
}

ItnValue *
itn_value_read (const char *path, ItnStoredKind kind, GError **error)
{
  g_autoptr (GVariant) state = NULL;
  g_autoptr (ItnValue) value = NULL;

  g_return_val_if_fail (kind < G_N_ELEMENTS (kinds), NULL);

  if (kind == ITN_STORED_TABLE)
    return read_table (path, error);
  state = itn_archive_read (path, kinds[kind], VERSION, "(sv)", error);
  if (state == NULL)
    return NULL;
  value = itn_value_decode (state, error);
  if (value == NULL)
    g_prefix_error (error, "%s: ", path);
  else if (can_hold (kind, value))
    return g_steal_pointer (&value);
  else
    itn_fail (error, ITN_ERROR_DATA,
              _ ("%s holds a value of the type %s, which a %s file cannot. Make the file again."),
              path, itn_value_get_type (value)->name, kinds[kind]);
  return NULL;
}

ItnValue *
itn_value_load (const char *path, GError **error)
{
  int named = find_kind (path);

  for (guint kind = 0; kind < G_N_ELEMENTS (kinds); kind++)
    if (itn_archive_is (path, kinds[kind]))
      return itn_value_read (path, kind, error);
  return itn_value_read (path, named >= 0 ? (ItnStoredKind) named : ITN_STORED_TABLE, error);
}
