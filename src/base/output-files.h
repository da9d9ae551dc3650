/* Work on files that a run's outputs share: paths, drafts, and ranges of bytes. Functions without
 * a GError leave the reason in errno. Any thread may call.
 */
#pragma once

#include <glib.h>
#include <unistd.h>
#include <xxhash.h>

typedef int ItnDescriptor;
G_DEFINE_AUTO_CLEANUP_FREE_FUNC (ItnDescriptor, close, -1)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (XXH3_state_t, XXH3_freeState)

/* Where `path` leads after every symbolic link, even if no file is there yet. `is_stream` is set
 * for what can only be written straight through. Refuses a folder and a read-only file. */
char *itn_file_resolve (const char *path, gboolean *is_stream, GError **error);

typedef struct
{
  gint64 length;
  guint64 stamp; /* tells this file from all others; someone who has not seen it cannot guess it */
} ItnFileFacts;

/* Opens a regular file, never through a symbolic link. -1 if that fails. */
int itn_file_open (const char *path, int flags, int mode, ItnFileFacts *facts);
/* Zero if there is no such file. */
guint64 itn_file_get_stamp (const char *path);

/* A new name for a hidden draft beside `target`. */
char *itn_file_name_draft (const char *target);
/* Removes the drafts in `folder` whose process, on this machine, is gone. */
void itn_file_sweep_drafts (const char *folder);

/* Returns how much was written, which is less than `length` only on failure. */
gsize itn_file_write (int fd, const void *bytes, gsize length);
gboolean itn_file_write_at (int fd, const void *bytes, gsize length, gint64 offset);
gboolean itn_file_read_at (int fd, void *bytes, gsize length, gint64 offset);

XXH3_state_t *itn_file_hash_new (void);
/* Adds a range of `from` to `hash`, and writes it to `to` unless that is -1. */
gboolean itn_file_copy (int from, gint64 offset, gint64 length, XXH3_state_t *hash, int to);
/* Whether a range can be read and has this hash. */
gboolean itn_file_has_hash (int fd, gint64 offset, gint64 length, guint64 expected);
