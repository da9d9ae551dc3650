#include "workbench/editors/completion.h"

#include "workbench/editors/formula.h"
#include "workbench/editors/offer-list.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

struct _ItnCompletion
{
  GtkPopover parent_instance;

  ItnEditorField *field;
  GtkTextView *view;
  ItnOfferList *list;
  GtkWidget *note;
  ItnSyntaxSpan word;
};

G_DEFINE_FINAL_TYPE (ItnCompletion, itn_completion, GTK_TYPE_POPOVER)

GtkTextIter
itn_buffer_find_byte (GtkTextBuffer *buffer, const char *text, gsize offset)
{
  GtkTextIter place;

  gtk_text_buffer_get_iter_at_offset (buffer, &place,
                                      (int) g_utf8_pointer_to_offset (text, text + offset));
  return place;
}

static char *
find_word (ItnCompletion *self, ItnSyntaxSpan *word)
{
  g_autofree char *text = NULL;
  int cursor;

  g_object_get (gtk_text_view_get_buffer (self->view), "text", &text, "cursor-position", &cursor,
                NULL);
  return itn_formula_find_word (text, (gsize) (g_utf8_offset_to_pointer (text, cursor) - text),
                                word);
}

/* Within quotes or ${, only some things can follow. */
static GPtrArray *
list_offers (ItnCompletion *self)
{
  ItnEditorField *field = self->field;
  const ItnPortColumns *columns = itn_property_draft_get_columns (field->draft, field->property);
  gboolean is_code = self->word.kind != ITN_SYNTAX_PARAMETER && self->word.kind != ITN_SYNTAX_TEXT;
  gboolean quoted = self->word.start < self->word.end &&
                    itn_editor_field_get_text (field)[self->word.start] == '"';
  GPtrArray *offers = itn_offers_new ();
  guint first;

  if (is_code && columns != NULL)
    itn_offers_add_columns (offers, columns->schema, 0, TRUE);
  first = offers->len;
  if (!quoted)
    itn_editor_scope_offer_parameters (itn_property_draft_get_scope (field->draft), offers);
  for (guint i = first; i < offers->len; i++)
    {
      ItnOffer *offer = offers->pdata[i];

      g_free (offer->name);
      offer->name = g_strdup (offer->text);
    }
  if (is_code && !quoted)
    itn_formula_offer_words (offers);
  return offers;
}

static void
point_at_word (ItnCompletion *self)
{
  GtkTextIter start =
      itn_buffer_find_byte (gtk_text_view_get_buffer (self->view),
                            itn_editor_field_get_text (self->field), self->word.start);
  GdkRectangle area;
  double x, y;

  gtk_text_view_get_iter_location (self->view, &start, &area);
  gtk_text_view_buffer_to_window_coords (self->view, GTK_TEXT_WINDOW_WIDGET, area.x, area.y,
                                         &area.x, &area.y);
  if (gtk_widget_translate_coordinates (GTK_WIDGET (self->view),
                                        gtk_widget_get_parent (GTK_WIDGET (self)), area.x, area.y,
                                        &x, &y))
    gtk_popover_set_pointing_to (GTK_POPOVER (self),
                                 &(GdkRectangle){ (int) x - 12, (int) y, 1, area.height + 4 });
}

static void
open_list (ItnCompletion *self)
{
  g_autofree char *typed = find_word (self, &self->word);

  itn_offer_list_set_offers (self->list, list_offers (self));
  itn_offer_list_search (self->list, typed);
  gtk_widget_set_visible (self->note, itn_offer_list_get_shown (self->list)->len == 0);
  point_at_word (self);
  gtk_popover_popup (GTK_POPOVER (self));
}

static void
close_list (ItnCompletion *self)
{
  gtk_widget_hide (GTK_WIDGET (self));
}

/* It stays open for as long as the cursor is in the same word, and something matches. */
static void
follow_typing (ItnCompletion *self)
{
  g_autofree char *typed = NULL;
  gsize start = self->word.start;

  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    return;
  typed = find_word (self, &self->word);
  itn_offer_list_search (self->list, typed);
  gtk_widget_hide (self->note);
  if (self->word.start != start || itn_offer_list_get_shown (self->list)->len == 0)
    close_list (self);
}

static void
complete (ItnCompletion *self, const ItnOffer *offer)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->view);
  const char *text = itn_editor_field_get_text (self->field);
  GtkTextIter start = itn_buffer_find_byte (buffer, text, self->word.start);
  GtkTextIter end = itn_buffer_find_byte (buffer, text, self->word.end);

  close_list (self);
  gtk_text_buffer_select_range (buffer, &start, &end);
  itn_editor_field_insert (self->field, offer->text);
}

gboolean
itn_completion_handle_key (ItnCompletion *self, guint key, GdkModifierType state)
{
  if (key == GDK_KEY_space && (state & GDK_CONTROL_MASK))
    open_list (self);
  else if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    return FALSE;
  else if (key == GDK_KEY_Escape)
    close_list (self);
  else
    return itn_offer_list_handle_key (self->list, key == GDK_KEY_Tab ? GDK_KEY_Return : key);
  return TRUE;
}

static void
itn_completion_class_init (ItnCompletionClass *klass)
{
}

static void
itn_completion_init (ItnCompletion *self)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                 "width-request", 400, NULL);

  self->list = g_object_new (ITN_TYPE_OFFER_LIST, NULL);
  self->note = itn_label_new_short (_ ("Nothing starts like this."), "dim-label");
  itn_follow (self->list, "chosen", complete, self);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->list));
  gtk_box_append (GTK_BOX (box), self->note);
  g_object_set (self, "child", box, "autohide", FALSE, "has-arrow", FALSE, "can-focus", FALSE,
                "halign", GTK_ALIGN_START, NULL);
  itn_widget_set_name (GTK_WIDGET (self), _ ("Completions"));
}

ItnCompletion *
itn_completion_new (ItnEditorField *field, GtkTextView *view)
{
  ItnCompletion *self = g_object_new (ITN_TYPE_COMPLETION, NULL);
  GtkEventController *focus = gtk_event_controller_focus_new ();

  self->field = field;
  self->view = view;
  itn_follow (gtk_text_view_get_buffer (view), "notify::cursor-position", follow_typing, self);
  itn_follow (focus, "leave", close_list, self);
  gtk_widget_add_controller (GTK_WIDGET (view), focus);
  return self;
}
