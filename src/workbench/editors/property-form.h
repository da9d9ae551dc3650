/* The fields for one module's properties, made from its descriptor. */
#pragma once

#include "workbench/session.h"
#include <gtk/gtk.h>

#define ITN_TYPE_PROPERTY_FORM (itn_property_form_get_type ())
G_DECLARE_FINAL_TYPE (ItnPropertyForm, itn_property_form, ITN, PROPERTY_FORM, GtkBox)

/* `node` is of a known type. */
ItnPropertyForm *itn_property_form_new (ItnSession *session, ItnNode *node);
/* Puts the texts into the document, faults and all, as one edit. */
void itn_property_form_apply (ItnPropertyForm *self);

/* A row of a form: a title at the left, and a box for controls and notes, which is returned. */
GtkBox *itn_form_row_append (GtkBox *form, const char *title);
