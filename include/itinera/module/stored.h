/* Values in files of their own: a table (.itntable), a model (.itnmodel), or a saved view
 * (.itnview) of a table or a text. The files hold only data. Any thread may call.
 */
#pragma once

#include <itinera/module/value.h>

G_BEGIN_DECLS

/* The extension says which kind of file to write. Replaces `path` in one step. */
gboolean itn_value_save (ItnValue *value, const char *path, GError **error);
/* Reads a file of any of the three kinds. */
ItnValue *itn_value_load (const char *path, GError **error);

G_END_DECLS
