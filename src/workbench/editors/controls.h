/* The widgets with which each kind of property is edited. A field outlasts its controls. */
#pragma once

#include "workbench/editors/field.h"

/* Whatever suits the field's kind. */
GtkWidget *itn_controls_new (ItnEditorField *field);
/* The text as the file spells it. */
GtkWidget *itn_field_entry_new (ItnEditorField *field);
GtkWidget *itn_formula_editor_new (ItnEditorField *field);
/* For lists and pairs. */
GtkWidget *itn_row_editor_new (ItnEditorField *field);
/* A button that offers the parameters, and makes new ones. */
GtkWidget *itn_parameter_menu_new (ItnEditorField *field);

/* A popover that offers the names that the field can hold, and puts the choice into the field.
 * For a list or pairs it emits "named" (const char *text, const char *detail) instead. */
GtkWidget *itn_name_picker_new (ItnEditorField *field);
/* A button that opens one. */
GtkWidget *itn_name_picker_new_button (ItnEditorField *field);
/* Whether there are such names for a list or pairs. */
gboolean itn_name_picker_suits (ItnEditorField *field);

/* The titles of `choices`. */
GtkWidget *itn_choice_list_new (const ItnChoice *choices);
/* The index of the choice that `text` spells, or -1. */
int itn_choices_find (const ItnChoice *choices, const char *text);
/* Sets the tooltip and name of a button; for a menu's, on the part that takes the keyboard too. */
void itn_button_set_hint (GtkWidget *button, const char *hint);
