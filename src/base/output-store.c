/* The folder beside a checkpoint. Its files are named from numbers alone, never from saved text. */

#include "base/output-private.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

#define NUMBER "%016" G_GINT64_MODIFIER "x"
#define NAME_PATTERN "*-*."

ItnOutputStore *
itn_outputs_get_store (ItnOutputs *self, const char *checkpoint)
{
  g_autofree char *path = g_canonicalize_filename (checkpoint, NULL);
  g_autofree char *folder = g_strconcat (path, ".outputs", NULL);
  ItnOutputStore *store;

  for (guint i = 0; i < self->stores->len; i++)
    {
      store = self->stores->pdata[i];
      if (g_str_equal (store->folder, folder))
        return store;
    }
  store = g_new0 (ItnOutputStore, 1);
  store->folder = g_steal_pointer (&folder);
  store->extents = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  g_ptr_array_add (self->stores, store);
  return store;
}

void
itn_output_store_free (ItnOutputStore *self)
{
  g_hash_table_unref (self->extents);
  g_free (self->folder);
  g_free (self);
}

static gboolean
has_folder (ItnOutputStore *self)
{
  struct stat status;

  if (lstat (self->folder, &status) != 0)
    return FALSE;
  errno = ENOTDIR;
  return S_ISDIR (status.st_mode);
}

int
itn_output_store_open (ItnOutputStore *self,
                       guint64 run,
                       guint64 number,
                       const char *extension,
                       int flags,
                       ItnFileFacts *facts)
{
  g_autofree char *path =
      g_strdup_printf ("%s/" NUMBER "-" NUMBER ".%s", self->folder, run, number, extension);
  struct stat status;

  if ((flags & O_CREAT) && mkdir (self->folder, 0700) != 0 && errno != EEXIST)
    return -1;
  if (!has_folder (self))
    return -1;
  /* Writing to a hard link would change the other file too. */
  if ((flags & O_CREAT) && lstat (path, &status) == 0 && status.st_nlink > 1 && unlink (path) != 0)
    return -1;
  return itn_file_open (path, flags, 0600, facts);
}

static gboolean
parse_name (const char *name, const char *extension, guint64 *run, guint64 *number)
{
  g_autofree char *pattern = g_strconcat (NAME_PATTERN, extension, NULL);

  if (!g_pattern_match_simple (pattern, name) || strspn (name, "0123456789abcdef-") != 33 ||
      name[16] != '-')
    return FALSE;
  *run = g_ascii_strtoull (name, NULL, 16);
  *number = g_ascii_strtoull (name + 17, NULL, 16);
  return TRUE;
}

GArray *
itn_output_store_list (ItnOutputStore *self, guint64 run, const char *extension)
{
  g_autoptr (GDir) listing = has_folder (self) ? g_dir_open (self->folder, 0, NULL) : NULL;
  GArray *numbers = g_array_new (FALSE, FALSE, sizeof (guint64));
  guint64 its_run, number;
  const char *name;

  while (listing != NULL && (name = g_dir_read_name (listing)) != NULL)
    if (parse_name (name, extension, &its_run, &number) && its_run == run)
      g_array_append_val (numbers, number);
  return numbers;
}

void
itn_outputs_saved (ItnOutputs *self, const char *checkpoint)
{
  ItnOutputStore *store = itn_outputs_get_store (self, checkpoint);
  g_autoptr (GDir) listing = has_folder (store) ? g_dir_open (store->folder, 0, NULL) : NULL;
  guint64 run, number;
  const char *name;

  store->in_use = TRUE;
  while (listing != NULL && (name = g_dir_read_name (listing)) != NULL)
    if ((parse_name (name, "journal", &run, &number) && run != self->run) ||
        (parse_name (name, "pack", &run, &number) && (run != self->run || number != store->pack)))
      {
        g_autofree char *path = g_build_filename (store->folder, name, NULL);

        unlink (path);
      }
}
