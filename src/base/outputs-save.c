/* Saves a run's outputs for a checkpoint. */

#include "base/output-private.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <itinera/base/error.h>

/* Opens the store's pack at its end. Starts another if it is not as the last save left it. */
static int
open_pack (ItnOutputs *self, ItnOutputStore *store)
{
  ItnFileFacts facts;
  int fd =
      itn_output_store_open (store, self->run, store->pack, "pack", O_WRONLY | O_APPEND, &facts);

  if (fd >= 0 && store->pack_length > 0 && facts.length == store->pack_length)
    return fd;
  if (fd >= 0)
    close (fd);
  g_hash_table_remove_all (store->extents);
  store->pack_length = 0;
  do
    {
      store->pack = (guint64) g_random_int () << 32 | g_random_int ();
      fd = itn_output_store_open (store, self->run, store->pack, "pack",
                                  O_WRONLY | O_CREAT | O_EXCL, &facts);
    }
  while (fd < 0 && errno == EEXIST);
  return fd;
}

static gboolean
fail_to_keep (ItnOutputStore *store, GError **error)
{
  store->pack_length = 0;
  return itn_fail_errno (error, _ ("Cannot keep the unfinished output in %s"), store->folder);
}

/* Adds to the pack what the draft has gained since the last save. */
static gboolean
pack_draft (ItnOutputStore *store, int pack, ItnOutput *output, GError **error)
{
  GArray *extents = g_hash_table_lookup (store->extents, output);
  g_autoptr (XXH3_state_t) hash = itn_file_hash_new ();
  g_auto (ItnDescriptor) fd = -1;
  ItnExtent extent = { store->pack_length, output->length };

  if (extents == NULL)
    {
      extents = g_array_new (FALSE, FALSE, sizeof (ItnExtent));
      g_hash_table_insert (store->extents, output, extents);
    }
  for (guint i = 0; i < extents->len; i++)
    extent.length -= g_array_index (extents, ItnExtent, i).length;
  if (extent.length == 0)
    return TRUE;

  fd = itn_output_open (output, O_RDONLY, error);
  if (fd < 0)
    return FALSE;
  if (!itn_file_copy (fd, output->length - extent.length, extent.length, hash, pack))
    return fail_to_keep (store, error);
  extent.hash = XXH3_64bits_digest (hash);
  g_array_append_val (extents, extent);
  store->pack_length += extent.length;
  return TRUE;
}

static gboolean
pack_drafts (ItnOutputs *self, ItnOutputStore *store, GError **error)
{
  g_auto (ItnDescriptor) pack = -1;
  g_auto (ItnDescriptor) folder = -1;

  for (guint i = 0; i < self->outputs->len; i++)
    {
      ItnOutput *output = self->outputs->pdata[i];

      if (output->route != ITN_ROUTE_DRAFT)
        continue;
      if (pack < 0)
        pack = open_pack (self, store);
      if (pack < 0)
        return fail_to_keep (store, error);
      if (!pack_draft (store, pack, output, error))
        return FALSE;
    }
  if (pack < 0)
    return TRUE;
  folder = open (store->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder >= 0)
    fsync (folder); /* not every file system can */
  return fdatasync (pack) == 0 || fail_to_keep (store, error);
}

static GVariant *
save_draft (ItnOutputStore *store, ItnOutput *output)
{
  GArray *extents = g_hash_table_lookup (store->extents, output);
  guint64 replaced = output->claimed ? itn_file_get_stamp (output->path) : output->replaced_stamp;

  return g_variant_new ("(^aytst@a(xxt))", output->path, output->owner, output->label, replaced,
                        g_variant_new_fixed_array (G_VARIANT_TYPE ("(xxt)"), extents->data,
                                                   extents->len, sizeof (ItnExtent)));
}

static GVariant *
save_appended (ItnOutput *output, GError **error)
{
  g_auto (ItnDescriptor) fd = itn_output_open (output, O_WRONLY, error);

  if (fd < 0)
    return NULL;
  if (fdatasync (fd) != 0)
    {
      itn_fail_errno (error, _ ("Cannot write %s"), output->path);
      return NULL;
    }
  return g_variant_new ("(^aysxxt)", output->path, output->label, output->start, output->length,
                        (guint64) XXH3_64bits_digest (output->hash));
}

static gboolean
check_no_streams (ItnOutputs *self, GError **error)
{
  for (guint i = 0; i < self->outputs->len; i++)
    {
      ItnOutput *output = self->outputs->pdata[i];

      if (output->route == ITN_ROUTE_STREAM)
        return itn_fail (error, ITN_ERROR_FILE,
                         _ ("\"%s\" writes to %s, which cannot go back to a checkpoint. Let it "
                            "write to a file."),
                         output->label,
                         g_str_equal (output->path, "-") ? _ ("standard output") : output->path);
    }
  return TRUE;
}

GVariant *
itn_outputs_save (ItnOutputs *self, const char *checkpoint, GError **error)
{
  g_auto (GVariantBuilder) drafts =
      G_VARIANT_BUILDER_INIT ((const GVariantType *) "a" ITN_SAVED_DRAFT);
  g_auto (GVariantBuilder) appended =
      G_VARIANT_BUILDER_INIT ((const GVariantType *) "a" ITN_SAVED_APPENDED);
  ItnOutputStore *store;

  if (!itn_outputs_resume (self, error) || !check_no_streams (self, error))
    return NULL;
  store = itn_outputs_get_store (self, checkpoint);
  if (!pack_drafts (self, store, error))
    return NULL;

  for (guint i = 0; i < self->outputs->len; i++)
    {
      ItnOutput *output = self->outputs->pdata[i];
      gboolean appends = output->route == ITN_ROUTE_APPEND;
      GVariant *saved = appends ? save_appended (output, error) : save_draft (store, output);

      if (saved == NULL)
        return NULL;
      g_variant_builder_add_value (appends ? &appended : &drafts, saved);
    }
  return g_variant_new (ITN_SAVED_OUTPUTS, self->run, store->pack, &drafts, &appended);
}
