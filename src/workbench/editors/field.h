/* One property of a draft, as its controls share it. The draft holds the text as the file spells
 * it, and each control is only a view of that, so any property can hold a ${parameter}.
 *
 * Signals: "changed", when its text has; "checked", when its fault may have.
 */
#pragma once

#include "workbench/editors/draft.h"
#include <gtk/gtk.h>

#define ITN_TYPE_EDITOR_FIELD (itn_editor_field_get_type ())
G_DECLARE_FINAL_TYPE (ItnEditorField, itn_editor_field, ITN, EDITOR_FIELD, GObject)

struct _ItnEditorField
{
  GObject parent_instance;

  const ItnProperty *property;
  ItnPropertyDraft *draft;
  gboolean touched; /* the user has changed it */
  /* The entry or text view in which the cursor last was, if a part of the text can be replaced
   * there; a weak pointer. */
  GtkWidget *cursor;
};

ItnEditorField *itn_editor_field_new (ItnPropertyDraft *draft, const ItnProperty *property);

const char *itn_editor_field_get_title (ItnEditorField *self);
const char *itn_editor_field_get_text (ItnEditorField *self);
void itn_editor_field_set_text (ItnEditorField *self, const char *text);
/* NULL if there is none. */
const char *itn_editor_field_get_fault (ItnEditorField *self);
/* Whether it is empty and the user has not come to it yet, which is not a mistake. */
gboolean itn_editor_field_is_awaited (ItnEditorField *self);

/* Makes an entry or a text view the field's `cursor` whenever it has the keyboard. */
void itn_editor_field_watch_cursor (ItnEditorField *self, GtkWidget *widget);
/* The text that is selected at the cursor, or NULL. */
char *itn_editor_field_dup_selection (ItnEditorField *self);
/* Types `text` at the cursor. Without one, it joins a list, or replaces any other value. */
void itn_editor_field_insert (ItnEditorField *self, const char *text);

/* Keeps the style and the accessible description of `widget` true to the field's fault. */
void itn_editor_field_show_fault_on (ItnEditorField *self, GtkWidget *widget);
/* Calls `func (widget, field)` now and at each `signal`, for as long as `widget` lives. */
void itn_editor_field_follow (ItnEditorField *self,
                              const char *signal,
                              void (*func) (GtkWidget *widget, ItnEditorField *field),
                              GtkWidget *widget);
