/* Distinct texts, numbered in the order they were added. Many threads may search a set once
 * nothing more is added.
 */
#pragma once

#include <itinera/table/column.h>

typedef struct _ItnTextSet ItnTextSet;

ItnTextSet *itn_text_set_new (void);
void itn_text_set_free (ItnTextSet *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnTextSet, itn_text_set_free)

/* The number of the text, which is copied in if it is new. */
gint32 itn_text_set_add (ItnTextSet *self, const char *text, gsize length);
/* The number of the text, or -1. */
gint32 itn_text_set_find (const ItnTextSet *self, const char *text, gsize length);
/* The texts in order, as the levels of a category. The set can then only be freed. */
ItnColumn *itn_text_set_finish (ItnTextSet *self);
