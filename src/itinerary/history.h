/* Undo and redo. Each change swaps something in the document with something that it holds, so
 * making it again takes it back. For the files of this layer only.
 */
#pragma once

#include "itinerary/private.h"

typedef enum
{
  ITN_CHANGE_NODE,       /* `node` comes or goes */
  ITN_CHANGE_WIRE,       /* `wire` comes or goes */
  ITN_CHANGE_PORT,       /* the end on `side` of `wire`, with `text` and, unless NULL, `node` */
  ITN_CHANGE_LABEL,      /* of `node`, with `text` */
  ITN_CHANGE_PROPERTIES, /* of `node`, with `entries` */
  ITN_CHANGE_EMBEDDED,   /* of `node`, with `inner` */
  ITN_CHANGE_PARAMETERS, /* with `entries` */

  /* From here on, none alters a result. */
  ITN_CHANGE_POSITION,    /* of `node`, with `x` and `y` */
  ITN_CHANGE_NAME,        /* with `text` */
  ITN_CHANGE_DESCRIPTION, /* with `text` */
  ITN_CHANGE_WIRE_NAME,   /* of `wire`, with `text` */
  ITN_CHANGE_NOTE,        /* `note` comes or goes */
  ITN_CHANGE_NOTE_TEXT,   /* of `note`, with `text` */
  ITN_CHANGE_NOTE_BOX,    /* of `note`, with `box` */
} ItnChangeKind;

typedef struct
{
  ItnChangeKind kind;
  ItnItinerary *itinerary;
  ItnNode *node;
  ItnWire *wire;
  ItnNote *note;
  ItnSide side;
  double x, y;
  ItnBounds box;
  char *text;
  GPtrArray *entries;
  ItnItinerary *inner;
} ItnChange;

ItnHistory *itn_history_new (ItnItinerary *owner);
void itn_history_free (ItnHistory *self);

gboolean itn_history_can_undo (ItnHistory *self);
gboolean itn_history_can_redo (ItnHistory *self);
gboolean itn_history_is_modified (ItnHistory *self);
void itn_history_mark_saved (ItnHistory *self);
void itn_history_mark_modified (ItnHistory *self);

/* Around the changes of one edit. The end emits "changed". */
void itn_history_begin_edit (ItnItinerary *itinerary);
void itn_history_end_edit (ItnItinerary *itinerary);

/* Makes the change and records it. Takes `text`, `entries` and `inner`, and adds references to
 * the rest. */
void itn_history_apply (ItnChange change);

#define ITN_APPLY(KIND, ITINERARY, ...)                                                            \
  itn_history_apply (                                                                              \
      (ItnChange){ .kind = ITN_CHANGE_##KIND, .itinerary = (ITINERARY), __VA_ARGS__ })
