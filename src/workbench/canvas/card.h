/* The picture of one note, in the document's coordinates. A scene owns its cards. */
#pragma once

#include "itinerary/itinerary.h"
#include "workbench/canvas/paint.h"

/* Room around the text. */
#define ITN_CARD_PADDING 10
#define ITN_CARD_MIN_WIDTH 60
#define ITN_CARD_MIN_HEIGHT 38

typedef struct
{
  ItnNote *note;
  ItnRect box;
  gboolean selected;

  /* Private: laid out when first needed. */
  PangoLayout *text;
} ItnCard;

ItnCard *itn_card_new (ItnNote *note);
void itn_card_free (ItnCard *self);

/* Reads the box and text from the note again. */
void itn_card_refresh (ItnCard *self);
/* No less than all that it draws. */
ItnRect itn_card_get_reach (const ItnCard *self);
/* The lower right corner, by which it is resized. */
ItnPoint itn_card_get_corner (const ItnCard *self);
/* Borrowed. Cut short where the box ends. */
PangoLayout *itn_card_get_text (ItnCard *self);

/* The height of a card of this width that shows all of `text`. */
double itn_card_measure_height (const char *text, double width);
