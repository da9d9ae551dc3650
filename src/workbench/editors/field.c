#include "workbench/editors/field.h"

#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (ItnEditorField, itn_editor_field, G_TYPE_OBJECT)

static guint changed_signal, checked_signal;

static void
on_draft_changed (ItnEditorField *self)
{
  g_signal_emit (self, checked_signal, 0);
}

static void
itn_editor_field_finalize (GObject *object)
{
  ItnEditorField *self = ITN_EDITOR_FIELD (object);

  g_clear_weak_pointer (&self->cursor);
  g_object_unref (self->draft);
  G_OBJECT_CLASS (itn_editor_field_parent_class)->finalize (object);
}

static void
itn_editor_field_class_init (ItnEditorFieldClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = itn_editor_field_finalize;
  changed_signal = itn_signal_new ("changed", ITN_TYPE_EDITOR_FIELD);
  checked_signal = itn_signal_new ("checked", ITN_TYPE_EDITOR_FIELD);
}

static void
itn_editor_field_init (ItnEditorField *self)
{
}

ItnEditorField *
itn_editor_field_new (ItnPropertyDraft *draft, const ItnProperty *property)
{
  ItnEditorField *self = g_object_new (ITN_TYPE_EDITOR_FIELD, NULL);

  self->property = property;
  self->draft = g_object_ref (draft);
  itn_follow (draft, "changed", on_draft_changed, self);
  return self;
}

const char *
itn_editor_field_get_title (ItnEditorField *self)
{
  return self->property->title != NULL ? _ (self->property->title) : self->property->name;
}

const char *
itn_editor_field_get_text (ItnEditorField *self)
{
  return itn_property_draft_get_text (self->draft, self->property);
}

void
itn_editor_field_set_text (ItnEditorField *self, const char *text)
{
  if (g_str_equal (text, itn_editor_field_get_text (self)))
    return;
  self->touched = TRUE;
  itn_property_draft_set_text (self->draft, self->property, text);
  g_signal_emit (self, changed_signal, 0);
}

const char *
itn_editor_field_get_fault (ItnEditorField *self)
{
  return itn_property_draft_get_fault (self->draft, self->property);
}

gboolean
itn_editor_field_is_awaited (ItnEditorField *self)
{
  return !self->touched && *itn_editor_field_get_text (self) == '\0';
}

static void
on_cursor_entered (ItnEditorField *self, GtkEventController *controller)
{
  g_set_weak_pointer (&self->cursor, gtk_event_controller_get_widget (controller));
}

void
itn_editor_field_watch_cursor (ItnEditorField *self, GtkWidget *widget)
{
  GtkEventController *focus = gtk_event_controller_focus_new ();

  itn_follow (focus, "enter", on_cursor_entered, self);
  gtk_widget_add_controller (widget, focus);
}

static GtkWidget *
get_cursor (ItnEditorField *self)
{
  return self->cursor != NULL && gtk_widget_get_mapped (self->cursor) ? self->cursor : NULL;
}

char *
itn_editor_field_dup_selection (ItnEditorField *self)
{
  GtkWidget *cursor = get_cursor (self);
  GtkTextIter from, to;
  int start, end;

  if (GTK_IS_TEXT_VIEW (cursor) &&
      gtk_text_buffer_get_selection_bounds (gtk_text_view_get_buffer (GTK_TEXT_VIEW (cursor)),
                                            &from, &to))
    return gtk_text_iter_get_text (&from, &to);
  if (GTK_IS_EDITABLE (cursor) &&
      gtk_editable_get_selection_bounds (GTK_EDITABLE (cursor), &start, &end))
    return gtk_editable_get_chars (GTK_EDITABLE (cursor), start, end);
  return NULL;
}

static void
type_in_entry (GtkEntry *entry, const char *text)
{
  int position;

  gtk_editable_delete_selection (GTK_EDITABLE (entry));
  position = gtk_editable_get_position (GTK_EDITABLE (entry));
  gtk_editable_insert_text (GTK_EDITABLE (entry), text, -1, &position);
  gtk_entry_grab_focus_without_selecting (entry);
  gtk_editable_set_position (GTK_EDITABLE (entry), position);
}

static void
type_in_view (GtkTextView *view, const char *text)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (view);

  gtk_text_buffer_begin_user_action (buffer);
  gtk_text_buffer_delete_selection (buffer, TRUE, TRUE);
  gtk_text_buffer_insert_at_cursor (buffer, text, -1);
  gtk_text_buffer_end_user_action (buffer);
  gtk_widget_grab_focus (GTK_WIDGET (view));
}

static gboolean
has_items (ItnEditorField *self)
{
  ItnPropertyKind kind = self->property->kind;

  return (kind == ITN_PROPERTY_LIST || kind == ITN_PROPERTY_PAIRS ||
          kind == ITN_PROPERTY_COLUMNS) &&
         *itn_editor_field_get_text (self) != '\0';
}

void
itn_editor_field_insert (ItnEditorField *self, const char *text)
{
  GtkWidget *cursor = get_cursor (self);
  g_autofree char *longer =
      has_items (self) ? g_strconcat (itn_editor_field_get_text (self), ", ", text, NULL) : NULL;

  if (GTK_IS_TEXT_VIEW (cursor))
    type_in_view (GTK_TEXT_VIEW (cursor), text);
  else if (cursor != NULL)
    type_in_entry (GTK_ENTRY (cursor), text);
  else
    itn_editor_field_set_text (self, longer != NULL ? longer : text);
}

static void
show_fault (GtkWidget *widget, ItnEditorField *self)
{
  const char *fault = itn_editor_field_get_fault (self);

  itn_widget_set_style (widget, "error", fault != NULL && !itn_editor_field_is_awaited (self));
  itn_widget_set_description (widget, fault != NULL ? fault : "");
}

void
itn_editor_field_show_fault_on (ItnEditorField *self, GtkWidget *widget)
{
  itn_editor_field_follow (self, "checked", show_fault, widget);
}

void
itn_editor_field_follow (ItnEditorField *self,
                         const char *signal,
                         void (*func) (GtkWidget *widget, ItnEditorField *field),
                         GtkWidget *widget)
{
  itn_follow (self, signal, func, widget);
  func (widget, self);
}
