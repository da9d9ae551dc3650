/* Stored state. Everything that Itinera stores in binary is a GVariant in an archive: a header
 * with its kind, format version, length and checksum, then the variant. Any thread may call.
 */
#pragma once

#include <itinera/base/output.h>

/* Replaces `path` in one step, durably. Sinks a floating `state`. `kind` is a short word. */
gboolean itn_archive_write (
    const char *path, const char *kind, guint version, GVariant *state, GError **error);

/* Refuses, with the reason, a file that is cut, damaged, of another kind or of a version past
 * `newest`, or whose contents are not of the GVariant type `format`. */
GVariant *itn_archive_read (
    const char *path, const char *kind, guint newest, const char *format, GError **error);

/* Whether `path` is a regular file that starts like an archive of this kind. */
gboolean itn_archive_is (const char *path, const char *kind);

/* A file may also hold several archives of one kind, end to end. */

/* Sinks a floating `state`. */
gboolean itn_archive_append (
    ItnOutput *output, const char *kind, guint version, GVariant *state, GError **error);

typedef struct _ItnArchiveFile ItnArchiveFile;

/* `kind` must outlive it. */
ItnArchiveFile *itn_archive_file_open (const char *path, const char *kind, GError **error);
void itn_archive_file_free (ItnArchiveFile *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnArchiveFile, itn_archive_file_free)

gint64 itn_archive_file_get_size (ItnArchiveFile *self);
/* The archive at `offset`, which is moved past it. Refuses what itn_archive_read() does. */
GVariant *itn_archive_file_read (
    ItnArchiveFile *self, gint64 *offset, guint newest, const char *format, GError **error);
