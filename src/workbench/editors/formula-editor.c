/* A formula, coloured by the language's own lexer, with its fault underlined. */
#include "workbench/editors/controls.h"

#include "workbench/editors/completion.h"
#include "workbench/editors/formula.h"
#include "workbench/editors/property-form.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>
#include <gtksourceview/gtksource.h>

/* Tags, and the styles of a scheme that they take. A later one wins. */
static const char *const styles[] = {
  [ITN_SYNTAX_NUMBER] = "def:number",     [ITN_SYNTAX_TEXT] = "def:string",
  [ITN_SYNTAX_FUNCTION] = "def:function", [ITN_SYNTAX_KEYWORD] = "def:statement",
  [ITN_SYNTAX_PARAMETER] = "def:type",    [ITN_SYNTAX_PARAMETER + 1] = "def:error",
};
#define FAULT_STYLE (styles[G_N_ELEMENTS (styles) - 1])

G_DECLARE_FINAL_TYPE (ItnFormulaEditor, itn_formula_editor, ITN, FORMULA_EDITOR, AdwBin)

struct _ItnFormulaEditor
{
  AdwBin parent_instance;

  ItnEditorField *field;
  gboolean reading; /* the buffer is being set from the field */
  GtkTextBuffer *buffer;
  GtkWidget *frame;
  ItnCompletion *completion;
};

G_DEFINE_FINAL_TYPE (ItnFormulaEditor, itn_formula_editor, ADW_TYPE_BIN)

static char *
dup_text (ItnFormulaEditor *self)
{
  char *text;

  g_object_get (self->buffer, "text", &text, NULL);
  return text;
}

static void
mark_fault (ItnFormulaEditor *self)
{
  ItnEditorField *field = self->field;
  ItnParameters *parameters =
      itn_editor_scope_get_parameters (itn_property_draft_get_scope (field->draft));
  g_autofree char *text = dup_text (self);
  gboolean faulty = itn_editor_field_get_fault (field) != NULL && parameters != NULL;
  ItnSyntaxSpan place;
  GtkTextIter start, end;

  itn_widget_set_style (self->frame, "faulty", faulty && !itn_editor_field_is_awaited (field));
  gtk_text_buffer_get_bounds (self->buffer, &start, &end);
  gtk_text_buffer_remove_tag_by_name (self->buffer, FAULT_STYLE, &start, &end);
  if (!faulty ||
      !itn_formula_find_fault (
          text, parameters, itn_property_draft_get_columns (field->draft, field->property), &place))
    return;
  start = itn_buffer_find_byte (self->buffer, text, place.start);
  end = itn_buffer_find_byte (self->buffer, text, place.end);
  gtk_text_buffer_apply_tag_by_name (self->buffer, FAULT_STYLE, &start, &end);
}

static void
colour (ItnFormulaEditor *self, const char *text)
{
  g_autoptr (GArray) spans = itn_formula_scan (text);
  GtkTextIter start, end;
  gsize reached = 0;
  glong characters = 0;

  gtk_text_buffer_get_bounds (self->buffer, &start, &end);
  for (guint kind = 0; kind <= ITN_SYNTAX_PARAMETER; kind++)
    if (styles[kind] != NULL)
      gtk_text_buffer_remove_tag_by_name (self->buffer, styles[kind], &start, &end);
  for (guint i = 0; i < spans->len; i++)
    {
      const ItnSyntaxSpan *span = &g_array_index (spans, ItnSyntaxSpan, i);

      if (styles[span->kind] == NULL)
        continue;
      characters += g_utf8_pointer_to_offset (text + reached, text + span->start);
      reached = span->start;
      gtk_text_buffer_get_iter_at_offset (self->buffer, &start, (int) characters);
      end = start;
      gtk_text_iter_forward_chars (
          &end, (int) g_utf8_pointer_to_offset (text + span->start, text + span->end));
      gtk_text_buffer_apply_tag_by_name (self->buffer, styles[span->kind], &start, &end);
    }
}

static void
on_typed (ItnFormulaEditor *self)
{
  g_autofree char *text = dup_text (self);

  colour (self, text);
  if (!self->reading)
    itn_editor_field_set_text (self->field, text);
}

static void
read_field (ItnFormulaEditor *self)
{
  g_autofree char *shown = dup_text (self);

  self->reading = TRUE;
  if (!g_str_equal (shown, itn_editor_field_get_text (self->field)))
    gtk_text_buffer_set_text (self->buffer, itn_editor_field_get_text (self->field), -1);
  self->reading = FALSE;
  mark_fault (self);
}

static void
use_scheme (ItnFormulaEditor *self)
{
  GtkSourceStyleScheme *scheme = gtk_source_style_scheme_manager_get_scheme (
      gtk_source_style_scheme_manager_get_default (),
      adw_style_manager_get_dark (adw_style_manager_get_default ()) ? "Adwaita-dark" : "Adwaita");
  GtkTextTagTable *tags = gtk_text_buffer_get_tag_table (self->buffer);

  gtk_source_buffer_set_style_scheme (GTK_SOURCE_BUFFER (self->buffer), scheme);
  for (guint i = 0; scheme != NULL && i < G_N_ELEMENTS (styles); i++)
    if (styles[i] != NULL)
      gtk_source_style_apply (gtk_source_style_scheme_get_style (scheme, styles[i]),
                              gtk_text_tag_table_lookup (tags, styles[i]));
  /* A line alone is easy to miss under one character. */
  g_object_set (gtk_text_tag_table_lookup (tags, FAULT_STYLE), "background", "rgba(237,51,59,0.22)",
                NULL);
}

/* Enter applies, as in every other field. With Shift it starts a line. */
static gboolean
on_key (ItnFormulaEditor *self, guint key, guint code, GdkModifierType state)
{
  if (itn_completion_handle_key (self->completion, key, state))
    return TRUE;
  if (key == GDK_KEY_Escape)
    return gtk_widget_activate_action (GTK_WIDGET (self), "window.close", NULL);
  if ((key != GDK_KEY_Return && key != GDK_KEY_KP_Enter) || (state & GDK_SHIFT_MASK))
    return FALSE;
  gtk_widget_activate_default (GTK_WIDGET (self));
  return TRUE;
}

static GtkWidget *
new_view (ItnFormulaEditor *self)
{
  GtkWidget *view = g_object_new (GTK_SOURCE_TYPE_VIEW, "monospace", TRUE, "accepts-tab", FALSE,
                                  "wrap-mode", GTK_WRAP_WORD_CHAR, "left-margin", 9, "right-margin",
                                  4, "top-margin", 8, "bottom-margin", 8, NULL);
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (view));
  for (guint i = 0; i < G_N_ELEMENTS (styles); i++)
    if (styles[i] != NULL)
      gtk_text_buffer_create_tag (self->buffer, styles[i], NULL);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  itn_follow (keys, "key-pressed", on_key, self);
  gtk_widget_add_controller (view, keys);
  itn_widget_set_name (view, itn_editor_field_get_title (self->field));
  itn_editor_field_show_fault_on (self->field, view);
  /* A column that is picked goes in at the cursor, even before the view has had the keyboard. */
  g_set_weak_pointer (&self->field->cursor, view);
  return view;
}

static GtkWidget *
new_frame (ItnFormulaEditor *self, GtkWidget *view)
{
  GtkWidget *frame = g_object_new (GTK_TYPE_BOX, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  GtkWidget *picker = itn_name_picker_new_button (self->field);

  g_object_set (picker, "has-frame", FALSE, NULL);
  gtk_widget_add_css_class (frame, "formula");
  gtk_box_append (GTK_BOX (frame), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view, "hexpand",
                                                 TRUE, "hscrollbar-policy", GTK_POLICY_EXTERNAL,
                                                 "min-content-height", 92, NULL));
  gtk_box_append (GTK_BOX (frame), itn_form_hold_beside (picker));
  return frame;
}

static void
itn_formula_editor_dispose (GObject *object)
{
  ItnFormulaEditor *self = ITN_FORMULA_EDITOR (object);

  if (self->completion != NULL)
    gtk_widget_unparent (GTK_WIDGET (g_steal_pointer (&self->completion)));
  G_OBJECT_CLASS (itn_formula_editor_parent_class)->dispose (object);
}

static void
itn_formula_editor_class_init (ItnFormulaEditorClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = itn_formula_editor_dispose;
  /* Not at the start of the program, which it would slow. */
  gtk_source_init ();
}

static void
itn_formula_editor_init (ItnFormulaEditor *self)
{
}

GtkWidget *
itn_formula_editor_new (ItnEditorField *field)
{
  ItnFormulaEditor *self = g_object_new (itn_formula_editor_get_type (), NULL);
  GtkWidget *view;

  self->field = field;
  view = new_view (self);
  self->frame = new_frame (self, view);
  adw_bin_set_child (ADW_BIN (self), self->frame);
  self->completion = itn_completion_new (field, GTK_TEXT_VIEW (view));
  gtk_widget_set_parent (GTK_WIDGET (self->completion), GTK_WIDGET (self));

  itn_follow (adw_style_manager_get_default (), "notify::dark", use_scheme, self);
  itn_follow (self->buffer, "changed", on_typed, self);
  itn_follow (field, "changed", read_field, self);
  itn_follow (field, "checked", mark_fault, self);
  use_scheme (self);
  read_field (self);
  return GTK_WIDGET (self);
}
