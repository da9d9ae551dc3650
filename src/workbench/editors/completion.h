/* The list that Ctrl+Space opens at the cursor of a formula. Typing goes on in the formula, and
 * narrows the list. */
#pragma once

#include "workbench/editors/field.h"

#define ITN_TYPE_COMPLETION (itn_completion_get_type ())
G_DECLARE_FINAL_TYPE (ItnCompletion, itn_completion, ITN, COMPLETION, GtkPopover)

/* The caller gives it a parent that holds `view`. */
ItnCompletion *itn_completion_new (ItnEditorField *field, GtkTextView *view);
/* Whether it used the key, which was pressed in the view. */
gboolean itn_completion_handle_key (ItnCompletion *self, guint key, GdkModifierType state);

/* The place in `buffer`, whose text is `text`, that lies `offset` bytes in. */
GtkTextIter itn_buffer_find_byte (GtkTextBuffer *buffer, const char *text, gsize offset);
