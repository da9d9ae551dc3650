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

/* Writes all of `bytes`, in one piece even if several modules append to the file. */
gboolean itn_output_write (ItnOutput *self, const void *bytes, gsize length, GError **error);

/* Bytes in the file, with those that an appended file had before the run. */
gint64 itn_output_get_length (ItnOutput *self);

G_END_DECLS
