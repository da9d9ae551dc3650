#include "workbench/canvas/card.h"

ItnCard *
itn_card_new (ItnNote *note)
{
  ItnCard *self = g_new0 (ItnCard, 1);

  self->note = g_object_ref (note);
  return self;
}

void
itn_card_free (ItnCard *self)
{
  g_clear_object (&self->text);
  g_object_unref (self->note);
  g_free (self);
}

void
itn_card_refresh (ItnCard *self)
{
  itn_note_get_box (self->note, &self->box.x, &self->box.y, &self->box.width, &self->box.height);
  self->box.width = MAX (self->box.width, ITN_CARD_MIN_WIDTH);
  self->box.height = MAX (self->box.height, ITN_CARD_MIN_HEIGHT);
  if (self->text != NULL &&
      !g_str_equal (pango_layout_get_text (self->text), itn_note_get_text (self->note)))
    g_clear_object (&self->text);
}

ItnRect
itn_card_get_reach (const ItnCard *self)
{
  return itn_rect_grow (self->box, 20);
}

ItnPoint
itn_card_get_corner (const ItnCard *self)
{
  return (ItnPoint){ self->box.x + self->box.width, self->box.y + self->box.height };
}

static PangoLayout *
new_text (const char *text)
{
  PangoLayout *layout = itn_paint_new_text (text, 13, PANGO_WEIGHT_NORMAL);

  pango_layout_set_single_paragraph_mode (layout, FALSE);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  return layout;
}

static void
confine (PangoLayout *layout, double width, double height)
{
  pango_layout_set_width (layout, (int) (width - 2 * ITN_CARD_PADDING) * PANGO_SCALE);
  /* The last line may reach into the padding. */
  pango_layout_set_height (layout, (int) (height - ITN_CARD_PADDING) * PANGO_SCALE);
}

PangoLayout *
itn_card_get_text (ItnCard *self)
{
  if (self->text == NULL)
    self->text = new_text (itn_note_get_text (self->note));
  confine (self->text, self->box.width, self->box.height);
  return self->text;
}

double
itn_card_measure_height (const char *text, double width)
{
  g_autoptr (PangoLayout) layout = new_text (text);

  confine (layout, width, ITN_MAX_NOTE_SIZE);
  return itn_paint_measure_text (layout).height + 2 * ITN_CARD_PADDING;
}
