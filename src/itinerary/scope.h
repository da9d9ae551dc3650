/* Which parameter a ${name} means, among itineraries embedded in each other. For this layer only.
 */
#pragma once

#include "itinerary/private.h"

/* A set of names that owns them. */
GHashTable *itn_names_new (void);

/* `text` with each ${name} replaced by what `replace` returns for it, unless that is NULL. */
typedef char *(*ItnReplaceFunc) (const char *name, gpointer data);
char *itn_text_replace_parameters (const char *text, ItnReplaceFunc replace, gpointer data);

/* Name, text, name, text, ... that the module around an embedded itinerary passes. Never NULL. */
GStrv itn_scope_dup_passed (ItnItinerary *itinerary);
/* The innermost itinerary, from this one outwards, that gives the name a value or is the last to
 * declare it; or NULL. `itinerary` may be NULL. */
ItnItinerary *itn_scope_find_owner (ItnItinerary *itinerary, const char *name);

/* The names that it, and those embedded in it, take from around it, in the order of their use. */
GStrv itn_scope_list_outer_names (ItnItinerary *itinerary);
/* Adds to `names` every name that means something in it, however deep. */
void itn_scope_gather_names (ItnItinerary *itinerary, GHashTable *names);
/* `wanted` with a number, such that it is not in `taken`, to which it is added. Borrowed. */
const char *itn_names_add_numbered (GHashTable *taken, const char *wanted);

/* Whether a use of `old_name` stands where an inner parameter would hide `new_name`. */
gboolean itn_scope_would_hide (ItnItinerary *itinerary, const char *old_name, const char *new_name);
/* Renames the declaration, the uses, and what sets it from outside, as edits. */
void itn_scope_rename (ItnItinerary *itinerary, const char *old_name, const char *new_name);
