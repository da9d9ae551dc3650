#include "engine/stamp.h"

#include <sys/stat.h>

ItnStamp
itn_stamp_take (const char *path)
{
  struct stat status;

  if (g_str_equal (path, "-"))
    return (ItnStamp){ ITN_STAMP_PIPE };
  if (stat (path, &status) != 0)
    return (ItnStamp){ ITN_STAMP_ABSENT };
  if (!S_ISREG (status.st_mode))
    return (ItnStamp){ ITN_STAMP_PIPE };
  return (ItnStamp){ status.st_size, status.st_mtim.tv_sec * 1000000000 + status.st_mtim.tv_nsec };
}

gboolean
itn_stamp_holds (const ItnStamp *self, const char *path)
{
  ItnStamp now = itn_stamp_take (path);

  return self->size != ITN_STAMP_PIPE && now.size == self->size && now.modified == self->modified;
}

GHashTable *
itn_stamps_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

void
itn_stamps_add (GHashTable *stamps, const char *path, ItnStamp stamp)
{
  if (!g_hash_table_contains (stamps, path))
    g_hash_table_insert (stamps, g_strdup (path), g_memdup2 (&stamp, sizeof stamp));
}
