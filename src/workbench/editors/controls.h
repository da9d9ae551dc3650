/* The widgets with which each kind of property is edited.
 *
 * Every property has an entry that holds its text as the file spells it. Switches, lists and
 * choosers only write to that entry, so any property can hold a ${parameter}.
 */
#pragma once

#include "workbench/editors/draft.h"
#include <gtk/gtk.h>

/* All three outlast the controls. */
typedef struct
{
  const ItnProperty *property;
  ItnPropertyDraft *draft;
  GtkEditable *entry;
} ItnEditorField;

/* A widget that holds the field's entry and whatever suits its kind. */
GtkWidget *itn_controls_new (ItnEditorField *field);
/* A button that offers the columns that come into the module. */
GtkWidget *itn_column_picker_new (ItnEditorField *field);

const char *itn_editor_field_get_title (const ItnEditorField *field);
