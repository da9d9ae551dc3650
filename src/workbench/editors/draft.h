/* A module's properties while they are being edited: checked at each change, and put into the
 * document only when they are applied. It needs no display.
 */
#pragma once

#include "workbench/checker.h"

typedef struct _ItnPropertyDraft ItnPropertyDraft;

/* `node` is of a known type. Adds a reference to each argument. */
ItnPropertyDraft *
itn_property_draft_new (ItnItinerary *itinerary, ItnChecker *checker, ItnNode *node);
void itn_property_draft_free (ItnPropertyDraft *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnPropertyDraft, itn_property_draft_free)

const char *itn_property_draft_get_text (ItnPropertyDraft *self, const ItnProperty *property);
void
itn_property_draft_set_text (ItnPropertyDraft *self, const ItnProperty *property, const char *text);

/* Finds the faults afresh, with the parameters and columns that the checker knows by now. */
void itn_property_draft_check (ItnPropertyDraft *self);
/* NULL if there is none. A NULL `property` asks for a fault of several together. */
const char *itn_property_draft_get_fault (ItnPropertyDraft *self, const ItnProperty *property);

/* The columns that a column or formula property may name; NULL if unknown. */
const ItnPortColumns *itn_property_draft_get_columns (ItnPropertyDraft *self,
                                                      const ItnProperty *property);
/* What its paths are relative to. */
const char *itn_property_draft_get_folder (ItnPropertyDraft *self);
/* The text with its parameters filled in; NULL if that cannot be done. */
char *itn_property_draft_expand (ItnPropertyDraft *self, const ItnProperty *property);

void itn_property_draft_apply (ItnPropertyDraft *self);

/* `text` as a property must spell it for it to be taken as it stands, with no parameter in it. */
char *itn_property_escape (const char *text);
