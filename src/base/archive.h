/* Stored state. Everything that Itinera stores in binary is one GVariant in an archive: a header
 * with its kind, format version, length and checksum, then the variant. Any thread may call.
 */
#pragma once

#include <glib.h>

/* Replaces `path` in one step, durably. Sinks a floating `state`. `kind` is a short word. */
gboolean itn_archive_write (
    const char *path, const char *kind, guint version, GVariant *state, GError **error);

/* Refuses, with the reason, a file that is cut, damaged, of another kind or of a version past
 * `newest`, or whose contents are not of the GVariant type `format`. */
GVariant *itn_archive_read (
    const char *path, const char *kind, guint newest, const char *format, GError **error);

/* Whether `path` is a regular file that starts like an archive of this kind. */
gboolean itn_archive_is (const char *path, const char *kind);
