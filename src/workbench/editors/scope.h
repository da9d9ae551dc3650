/* One itinerary while an editor is open on it: the parameters and columns that its modules see,
 * and the parameters that the user has made since the editor opened. It needs no display.
 *
 * Signals: "changed", when the checker has news or a parameter has been made.
 */
#pragma once

#include "workbench/checker.h"

#define ITN_TYPE_EDITOR_SCOPE (itn_editor_scope_get_type ())
G_DECLARE_FINAL_TYPE (ItnEditorScope, itn_editor_scope, ITN, EDITOR_SCOPE, GObject)

/* `itinerary` is the checker's own, or is embedded in that. */
ItnEditorScope *itn_editor_scope_new (ItnItinerary *itinerary, ItnChecker *checker);
/* For what `host`, a module of `outer`, embeds or links to. */
ItnEditorScope *
itn_editor_scope_new_inner (ItnEditorScope *outer, ItnNode *host, ItnItinerary *itinerary);

ItnItinerary *itn_editor_scope_get_itinerary (ItnEditorScope *self);
/* Both are NULL while unknown, and last until "changed". */
ItnParameters *itn_editor_scope_get_parameters (ItnEditorScope *self);
const ItnPortColumns *
itn_editor_scope_get_columns (ItnEditorScope *self, ItnNode *node, const char *input);

/* Adds an ItnOffer for each parameter that can be used here. */
void itn_editor_scope_offer_parameters (ItnEditorScope *self, GPtrArray *offers);
/* Refuses a name that is taken or cannot be used. The document is not changed yet. */
gboolean itn_editor_scope_make_parameter (ItnEditorScope *self,
                                          const char *name,
                                          const char *preset,
                                          GError **error);
/* Puts the new parameters that `text` uses into the document. */
void itn_editor_scope_declare_used (ItnEditorScope *self, const char *text);

/* Whether `name` can stand in ${...} and in --set NAME=VALUE. */
gboolean itn_editor_check_parameter_name (const char *name, GError **error);
/* Whether `text` holds ${name}. */
gboolean itn_editor_text_uses (const char *text, const char *name);
