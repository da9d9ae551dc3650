/* The fields for one module's properties, made from its descriptor. */
#pragma once

#include "workbench/editors/draft.h"
#include <gtk/gtk.h>

/* Adds a reference to `draft`. */
GtkWidget *itn_property_form_new (ItnPropertyDraft *draft);

/* A row of a form: a title at the left, over the `key` that files and --set use unless that is
 * NULL, and a box for controls and notes, which is returned. */
GtkBox *itn_form_row_append (GtkBox *form, const char *title, const char *key);
/* Holds `button` at the top beside a tall field. GTK orders Tab stops by their middles, so without
 * this the button would come before its field. */
GtkWidget *itn_form_hold_beside (GtkWidget *button);
/* The face of a button that adds a row. */
GtkWidget *itn_add_content_new (void);
/* Sets a label of the style "field-fault", and hides it for NULL. */
void itn_form_show_fault (GtkWidget *label, const char *fault);
