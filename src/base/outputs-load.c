/* Takes up the outputs that a checkpoint saved. Nothing in it, or in its folder, is trusted: a file
 * is cut only if it is the very file that the journal saw, and holds the bytes that it lists.
 */

#include "base/output-private.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <itinera/base/error.h>

static gboolean
fail_damaged (GError **error)
{
  return itn_fail (error, ITN_ERROR_DATA, _ ("The checkpoint's list of output files is damaged."));
}

/* A saved path was a file's own, free of links, and must still be. */
static gboolean
check_path (const char *path, GHashTable *seen, GError **error)
{
  g_autofree char *target = NULL;
  gboolean is_stream = FALSE;

  if (!g_path_is_absolute (path) || !g_hash_table_add (seen, g_strdup (path)))
    return fail_damaged (error);
  target = itn_file_resolve (path, &is_stream, error);
  if (target == NULL)
    return FALSE;
  if (is_stream || !g_str_equal (target, path))
    return itn_fail (error, ITN_ERROR_FILE,
                     _ ("%s has become a link or a device since the checkpoint was saved."), path);
  return TRUE;
}

/* Checks a draft's pieces in the pack, and writes them to `to` unless that is -1. */
static gboolean
unpack (
    ItnOutputStore *store, int pack, GVariant *extents, ItnOutput *output, int to, GError **error)
{
  gsize count = 0;
  const ItnExtent *extent = g_variant_get_fixed_array (extents, &count, sizeof *extent);

  for (; count > 0; count--, extent++)
    {
      g_autoptr (XXH3_state_t) hash = itn_file_hash_new ();
      gboolean copied = itn_file_copy (pack, extent->offset, extent->length, hash, to);

      if (!copied && to >= 0)
        return itn_fail_errno (error, _ ("Cannot restore %s from %s"), output->path, store->folder);
      if (!copied || XXH3_64bits_digest (hash) != extent->hash)
        return itn_fail (error, ITN_ERROR_DATA,
                         _ ("The rows written so far for %s are missing or damaged in %s. That "
                            "folder must stay beside the checkpoint."),
                         output->path, store->folder);
      output->length += extent->length;
    }
  return TRUE;
}

/* With `restore`, it also makes the drafts. */
static gboolean
load_drafts (ItnOutputs *self, gboolean restore, GPtrArray *found, GHashTable *seen, GError **error)
{
  ItnOutputStore *store = self->stores->pdata[0];
  g_autoptr (GVariant) drafts = g_variant_get_child_value (self->loaded, 2);
  g_auto (ItnDescriptor) pack = -1;
  ItnFileFacts facts;
  guint64 number;

  g_variant_get_child (self->loaded, 1, "t", &number);
  pack = itn_output_store_open (store, self->run, number, "pack", O_RDONLY, &facts);
  for (gsize i = 0; i < g_variant_n_children (drafts); i++)
    {
      g_autoptr (GVariant) extents = NULL;
      g_autofree char *path = NULL;
      g_autofree char *label = NULL;
      g_auto (ItnDescriptor) fd = -1;
      guint64 owner, replaced;
      ItnOutput *output;

      g_variant_get_child (drafts, i, "(^aytst@a(xxt))", &path, &owner, &label, &replaced,
                           &extents);
      if (!check_path (path, seen, error))
        return FALSE;
      output = itn_output_new (self, ITN_ROUTE_DRAFT, path, owner, label);
      output->replaced_stamp = replaced;
      g_ptr_array_add (found, output);
      if (restore && itn_output_create (output, error))
        fd = itn_output_open (output, O_WRONLY, error);
      if ((restore && fd < 0) || !unpack (store, pack, extents, output, fd, error))
        return FALSE;
    }
  return TRUE;
}

/* Checks that an appended file can go back to `output->length`, and takes up its hash. */
static gboolean
check_appended (ItnOutputStore *store, ItnOutput *output, guint64 hash, GError **error)
{
  ItnFileFacts facts;
  g_auto (ItnDescriptor) fd = itn_file_open (output->path, O_RDONLY, 0, &facts);

  if (fd < 0)
    return itn_fail_errno (error, _ ("Cannot go on appending to %s"), output->path);
  if (facts.length < output->length)
    return itn_fail (error, ITN_ERROR_FILE,
                     _ ("%s is shorter than when the checkpoint was saved, so the run cannot go on "
                        "appending to it."),
                     output->path);
  if (!itn_file_copy (fd, output->start, output->length - output->start, output->hash, -1) ||
      XXH3_64bits_digest (output->hash) != hash)
    return itn_fail (error, ITN_ERROR_FILE,
                     _ ("The rows that this run appended to %s have changed since the checkpoint "
                        "was saved."),
                     output->path);
  if (facts.length > output->length && !itn_journal_owns_tail (store, output, fd, &facts))
    return itn_fail (
        error, ITN_ERROR_FILE,
        _ ("%s has grown since the checkpoint was saved, and not all that follows is "
           "known to be this run's own. Save what you need of it, cut the file to %lld "
           "bytes, and resume again."),
        output->path, (long long) output->length);
  output->stamp = facts.stamp;
  return TRUE;
}

static gboolean
load_appended (ItnOutputs *self, GPtrArray *found, GHashTable *seen, GError **error)
{
  g_autoptr (GVariant) appended = g_variant_get_child_value (self->loaded, 3);

  for (gsize i = 0; i < g_variant_n_children (appended); i++)
    {
      g_autofree char *path = NULL;
      g_autofree char *label = NULL;
      gint64 start, length;
      ItnOutput *output;
      guint64 hash;

      g_variant_get_child (appended, i, "(^aysxxt)", &path, &label, &start, &length, &hash);
      if (start < 0 || length < start)
        return fail_damaged (error);
      output = itn_output_new (self, ITN_ROUTE_APPEND, path, 0, label);
      output->origin = output->start = start;
      output->length = length;
      g_ptr_array_add (found, output);
      if (!check_path (path, seen, error) ||
          !check_appended (self->stores->pdata[0], output, hash, error))
        return FALSE;
    }
  return TRUE;
}

/* Files that the run first appended to after the checkpoint are known from their journals alone. */
static gboolean
load_latecomers (ItnOutputs *self, GPtrArray *found, GHashTable *seen, GError **error)
{
  g_autoptr (GPtrArray) listed = g_ptr_array_new_with_free_func ((GDestroyNotify) itn_output_free);
  ItnOutputStore *store = self->stores->pdata[0];

  itn_journal_list (store, self, listed);
  while (listed->len > 0)
    {
      ItnOutput *output = g_ptr_array_steal_index (listed, listed->len - 1);

      if (g_hash_table_contains (seen, output->path) || itn_file_get_stamp (output->path) == 0)
        {
          itn_output_free (output);
          continue;
        }
      g_ptr_array_add (found, output);
      if (!check_path (output->path, seen, error) ||
          !check_appended (store, output, XXH3_64bits (NULL, 0), error))
        return FALSE;
    }
  return TRUE;
}

static GPtrArray *
load_all (ItnOutputs *self, gboolean restore, GError **error)
{
  g_autoptr (GPtrArray) found = g_ptr_array_new_with_free_func ((GDestroyNotify) itn_output_free);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  if (!load_drafts (self, restore, found, seen, error) ||
      !load_appended (self, found, seen, error) || !load_latecomers (self, found, seen, error))
    return NULL;
  return g_steal_pointer (&found);
}

ItnOutputs *
itn_outputs_load (const char *checkpoint, GVariant *saved, GError **error)
{
  g_autoptr (ItnOutputs) self = itn_outputs_new ();
  g_autoptr (GPtrArray) found = NULL;

  if (!g_variant_is_of_type (saved, G_VARIANT_TYPE (ITN_SAVED_OUTPUTS)))
    {
      fail_damaged (error);
      return NULL;
    }
  self->loaded = g_variant_ref (saved);
  g_variant_get_child (saved, 0, "t", &self->run);
  itn_outputs_get_store (self, checkpoint)->in_use = TRUE;
  found = load_all (self, FALSE, error);
  return found != NULL ? g_steal_pointer (&self) : NULL;
}

static gboolean
cut_back (ItnOutput *output, GError **error)
{
  ItnFileFacts facts;
  g_auto (ItnDescriptor) fd = itn_file_open (output->path, O_WRONLY, 0, &facts);

  if (fd >= 0 && facts.stamp != output->stamp)
    return itn_fail (error, ITN_ERROR_FILE, _ ("Another program replaced %s."), output->path);
  if (fd < 0 || (facts.length > output->length && ftruncate (fd, output->length) != 0))
    return itn_fail_errno (error, _ ("Cannot go on appending to %s"), output->path);
  return itn_journal_note (output, NULL, 0, error);
}

gboolean
itn_outputs_resume (ItnOutputs *self, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autoptr (GPtrArray) found = NULL;

  if (self->loaded == NULL)
    return TRUE;
  /* The files may have changed while the run stood paused, so all is checked again. */
  found = load_all (self, TRUE, error);
  if (found == NULL)
    return FALSE;
  for (guint i = 0; i < found->len; i++)
    {
      ItnOutput *output = found->pdata[i];

      if (output->route == ITN_ROUTE_APPEND && !cut_back (output, error))
        return FALSE;
    }

  g_ptr_array_set_free_func (found, NULL);
  for (guint i = 0; i < found->len; i++)
    itn_outputs_add (self, found->pdata[i]);
  g_clear_pointer (&self->loaded, g_variant_unref);
  return TRUE;
}
