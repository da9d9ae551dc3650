/* A file that a run writes. The run owns it: it publishes the file when done, drops it on
 * failure, and carries it through checkpoints. Any thread may call.
 */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct _ItnOutput ItnOutput;

typedef enum
{
  ITN_OUTPUT_REPLACE, /* the target keeps its old contents until the run is done */
  ITN_OUTPUT_APPEND,  /* each write shows at once, after what was there */
} ItnOutputMode;

/* Writes all of `bytes`, in one piece even if several modules append to the file. An append that
 * fails leaves none of them. */
gboolean itn_output_write (ItnOutput *self, const void *bytes, gsize length, GError **error);

/* Bytes in the file, with those that an appended file had before the run. */
gint64 itn_output_get_length (ItnOutput *self);

/* The same for every spelling of one file. */
const char *itn_output_get_path (ItnOutput *self);
/* Whether it is standard output, a pipe or a device. */
gboolean itn_output_is_stream (ItnOutput *self);

/* For writers that share a file with a header. */

/* Writes `bytes` only if the file is still empty, and says in `wrote` whether it was. */
gboolean itn_output_write_first (
    ItnOutput *self, const void *bytes, gsize length, gboolean *wrote, GError **error);
/* At most `limit` bytes from the start of the file. Of a pipe, what was written first. */
GBytes *itn_output_read_start (ItnOutput *self, gsize limit, GError **error);
/* Writes `line_end` if the file stops in the middle of a line. */
gboolean itn_output_end_line (ItnOutput *self, const char *line_end, GError **error);

G_END_DECLS
