/* A module's properties while they are being edited: checked at each change, and put into the
 * document only when they are applied. It needs no display.
 *
 * Signals: "changed", when a text or a fault may have.
 */
#pragma once

#include "workbench/editors/scope.h"

#define ITN_TYPE_PROPERTY_DRAFT (itn_property_draft_get_type ())
G_DECLARE_FINAL_TYPE (ItnPropertyDraft, itn_property_draft, ITN, PROPERTY_DRAFT, GObject)

/* `node` is of a known type, and in the scope's itinerary. */
ItnPropertyDraft *itn_property_draft_new (ItnEditorScope *scope, ItnNode *node);

ItnEditorScope *itn_property_draft_get_scope (ItnPropertyDraft *self);
ItnNode *itn_property_draft_get_node (ItnPropertyDraft *self);
/* What its paths are relative to. */
const char *itn_property_draft_get_folder (ItnPropertyDraft *self);

const char *itn_property_draft_get_text (ItnPropertyDraft *self, const ItnProperty *property);
void
itn_property_draft_set_text (ItnPropertyDraft *self, const ItnProperty *property, const char *text);
/* The text with its parameters filled in; NULL if that cannot be done. */
char *itn_property_draft_expand (ItnPropertyDraft *self, const ItnProperty *property);
/* The absolute path that a nested module would link to, or NULL. */
char *itn_property_draft_dup_linked_path (ItnPropertyDraft *self);

/* NULL if there is none. A NULL `property` asks for a fault of several together. */
const char *itn_property_draft_get_fault (ItnPropertyDraft *self, const ItnProperty *property);
/* The columns that the property may name; NULL if unknown. */
const ItnPortColumns *itn_property_draft_get_columns (ItnPropertyDraft *self,
                                                      const ItnProperty *property);

gboolean itn_property_draft_is_edited (ItnPropertyDraft *self);
/* Puts the texts into the document, faults and all, as one edit. */
void itn_property_draft_apply (ItnPropertyDraft *self);
