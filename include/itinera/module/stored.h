/* Values in files of their own: a table (.itntable), a model (.itnmodel), or a saved view
 * (.itnview) of a table or a text. The files hold only data. Any thread may call.
 */
#pragma once

#include <itinera/base/output.h>
#include <itinera/module/value.h>

G_BEGIN_DECLS

typedef enum
{
  ITN_STORED_TABLE,
  ITN_STORED_MODEL,
  ITN_STORED_VIEW,
} ItnStoredKind;

/* Fails if this kind of file cannot hold the value, or if `output` already holds one. */
gboolean itn_value_write (ItnValue *value, ItnStoredKind kind, ItnOutput *output, GError **error);
/* Refuses, with the reason, a file that is damaged, too new or of another kind. */
ItnValue *itn_value_read (const char *path, ItnStoredKind kind, GError **error);

/* The extension says which kind of file to write. Replaces `path` in one step. */
gboolean itn_value_save (ItnValue *value, const char *path, GError **error);
/* Reads a file of any of the three kinds. */
ItnValue *itn_value_load (const char *path, GError **error);

G_END_DECLS
