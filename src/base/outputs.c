#include "base/output-private.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <itinera/base/error.h>
#include <stdio.h>
#include <sys/stat.h>

ItnOutputs *
itn_outputs_new (void)
{
  ItnOutputs *self = g_new0 (ItnOutputs, 1);

  self->run = (guint64) g_random_int () << 32 | g_random_int ();
  g_mutex_init (&self->lock);
  self->outputs = g_ptr_array_new_with_free_func ((GDestroyNotify) itn_output_free);
  self->by_path = g_hash_table_new (g_str_hash, g_str_equal);
  self->by_spelling = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->swept = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->stores = g_ptr_array_new_with_free_func ((GDestroyNotify) itn_output_store_free);
  return self;
}

void
itn_outputs_free (ItnOutputs *self)
{
  if (self == NULL)
    return;
  g_clear_pointer (&self->loaded, g_variant_unref);
  g_ptr_array_unref (self->stores);
  g_hash_table_unref (self->swept);
  g_hash_table_unref (self->by_spelling);
  g_hash_table_unref (self->by_path);
  g_ptr_array_unref (self->outputs);
  g_mutex_clear (&self->lock);
  g_free (self);
}

void
itn_outputs_add (ItnOutputs *self, ItnOutput *output)
{
  g_ptr_array_add (self->outputs, output);
  g_hash_table_insert (self->by_path, output->path, output);
  if (output->route == ITN_ROUTE_DRAFT)
    {
      g_autofree char *folder = g_path_get_dirname (output->path);

      if (g_hash_table_add (self->swept, g_strdup (folder)))
        itn_file_sweep_drafts (folder);
    }
}

static ItnOutput *
find_or_create (ItnOutputs *self,
                const char *path,
                ItnRoute route,
                guint64 owner,
                const char *label,
                GError **error)
{
  gboolean is_stream = FALSE;
  g_autofree char *target = itn_file_resolve (path, &is_stream, error);
  ItnOutput *output = target != NULL ? g_hash_table_lookup (self->by_path, target) : NULL;

  if (target == NULL || output != NULL)
    return output;
  output = itn_output_new (self, is_stream ? ITN_ROUTE_STREAM : route, target, owner, label);
  if (!is_stream && !itn_output_create (output, error))
    {
      itn_output_free (output);
      return NULL;
    }
  itn_outputs_add (self, output);
  return output;
}

static gboolean
claim (ItnOutput *output, ItnRoute route, guint64 owner, const char *label, GError **error)
{
  gboolean clashes =
      output->route != ITN_ROUTE_STREAM &&
      (output->route != route || (route == ITN_ROUTE_DRAFT && output->owner != owner));

  if (clashes && g_strcmp0 (label, output->label) == 0)
    return itn_fail (error, ITN_ERROR_FILE,
                     _ ("%s would be replaced more than once, and only the last rows kept. Give "
                        "each turn its own path, or set the mode to append."),
                     output->path);
  if (clashes)
    return itn_fail (error, ITN_ERROR_FILE,
                     _ ("%s is also written by \"%s\". Give each writer its own path, or let both "
                        "append."),
                     output->path, output->label);
  output->claimed = TRUE;
  return TRUE;
}

ItnOutput *
itn_outputs_get (ItnOutputs *self,
                 const char *path,
                 ItnOutputMode mode,
                 guint64 owner,
                 const char *label,
                 GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  ItnRoute route = mode == ITN_OUTPUT_APPEND ? ITN_ROUTE_APPEND : ITN_ROUTE_DRAFT;
  ItnOutput *output = g_hash_table_lookup (self->by_spelling, path);

  if (output == NULL)
    {
      output = find_or_create (self, path, route, owner, label, error);
      if (output == NULL)
        return NULL;
      g_hash_table_insert (self->by_spelling, g_strdup (path), output);
    }
  if (!claim (output, route, owner, label, error))
    return NULL;

  /* Opening a pipe waits for its reader, which must not hold up the other outputs. */
  g_clear_pointer (&locker, g_mutex_locker_free);
  if (output->route == ITN_ROUTE_STREAM && !itn_output_open_stream (output, error))
    return NULL;
  return output;
}

/* A draft that no writer asked for has only a checkpoint's word for its path. It may replace the
 * very file that the checkpoint saw there, or one with the same contents, and no other. */
static gboolean
may_replace (ItnOutput *output, int draft)
{
  g_autoptr (XXH3_state_t) hash = NULL;
  g_auto (ItnDescriptor) target = -1;
  ItnFileFacts facts;

  if (output->claimed || itn_file_get_stamp (output->path) == output->replaced_stamp)
    return TRUE;
  hash = itn_file_hash_new ();
  target = itn_file_open (output->path, O_RDONLY, 0, &facts);
  return target >= 0 && facts.length == output->length &&
         itn_file_copy (draft, 0, output->length, hash, -1) &&
         itn_file_has_hash (target, 0, facts.length, XXH3_64bits_digest (hash));
}

/* Checks the draft and its target, and starts the draft on its way to the disk if need be. */
static gboolean
prepare (ItnOutput *output, GError **error)
{
  gboolean is_stream = FALSE;
  g_autofree char *target = itn_file_resolve (output->path, &is_stream, error);
  g_auto (ItnDescriptor) fd = target != NULL ? itn_output_open (output, O_RDONLY, error) : -1;

  if (fd < 0)
    return FALSE;
  if (itn_file_get_stamp (output->path) == 0)
    return TRUE;
  if (!may_replace (output, fd))
    return itn_fail (error, ITN_ERROR_FILE,
                     _ ("%s is not the file that was there when the checkpoint was saved, so it "
                        "was left alone. Move it away, and resume again."),
                     output->path);
  sync_file_range (fd, 0, 0, SYNC_FILE_RANGE_WRITE);
  return TRUE;
}

/* A draft that takes the place of a file gets its owner and mode, and reaches the disk first, so
 * that a crash cannot lose both. A new file has nothing to lose, and does not wait. */
static gboolean
settle (ItnOutput *output, GError **error)
{
  g_auto (ItnDescriptor) fd = -1;
  struct stat old;

  if (stat (output->path, &old) != 0)
    return TRUE;
  fd = itn_output_open (output, O_WRONLY, error);
  if (fd < 0)
    return FALSE;
  if (fchown (fd, old.st_uid, old.st_gid) != 0 && fchown (fd, -1, old.st_gid) != 0)
    old.st_mode &= ~(S_IRWXG & ~(old.st_mode << 3)); /* our group gets no more than others had */
  fchmod (fd, old.st_mode & 0777);                   /* some file systems have no modes */
  return old.st_size == 0 || fdatasync (fd) == 0 ||
         itn_fail_errno (error, _ ("Cannot write %s"), output->path);
}

static gboolean
put_in_place (ItnOutput *output, GError **error)
{
  if (rename (output->draft, output->path) != 0)
    return itn_fail_errno (error, _ ("Cannot replace %s"), output->path);
  g_clear_pointer (&output->draft, g_free);
  return TRUE;
}

gboolean
itn_outputs_publish (ItnOutputs *self, GError **error)
{
  /* Stage by stage, so that a fault that can be foreseen leaves every old file in place. */
  gboolean (*const stages[]) (ItnOutput *, GError **) = { prepare, settle, put_in_place };
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  for (guint stage = 0; stage < G_N_ELEMENTS (stages); stage++)
    for (guint i = 0; i < self->outputs->len; i++)
      {
        ItnOutput *output = self->outputs->pdata[i];

        if (output->draft != NULL && !stages[stage](output, error))
          return FALSE;
      }
  return TRUE;
}
