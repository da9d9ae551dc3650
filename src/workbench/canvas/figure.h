/* The picture of one module: its plate, ports, texts and marks, in the document's coordinates.
 * A scene owns its figures and is alone in changing them.
 */
#pragma once

#include "itinerary/itinerary.h"
#include "workbench/canvas/paint.h"

#define ITN_PLATE_SIZE 56
#define ITN_PIN_RADIUS 5.0
/* Room around the words of a failure. */
#define ITN_MESSAGE_PADDING 7.0

typedef struct _ItnFigure ItnFigure;

/* The picture of a port. It lasts until the next edit. */
typedef struct
{
  ItnFigure *figure;
  ItnSide side;
  char *name;
  const char *help;
  const ItnPortType *type;
  gboolean optional;
  gboolean connected;
  ItnPoint offset; /* from the figure's centre */
} ItnPin;

typedef enum
{
  ITN_ACTIVITY_NONE,
  ITN_ACTIVITY_WAITING,
  ITN_ACTIVITY_RUNNING,
  ITN_ACTIVITY_PAUSED,
  ITN_ACTIVITY_DONE,
  ITN_ACTIVITY_FAILED,
  ITN_ACTIVITY_STOPPED,
} ItnActivity;

/* What a run and the checks say of a module. Any text may be NULL. */
typedef struct
{
  ItnActivity activity;
  double bar_start, bar_end; /* the filled part of its bar, from 0 to 1 */
  char *status;              /* a few words */
  char *failure;
  char *problem;
  gboolean stale; /* an edit has outdated its last result */
} ItnMark;

struct _ItnFigure
{
  ItnNode *node;
  ItnPoint centre;
  double width, height; /* of the plate */
  GPtrArray *pins;      /* the inputs, then the outputs */
  gboolean selected;
  ItnMark mark;

  /* Private: laid out when first needed. */
  char *label_text;
  PangoLayout *label, *caption, *message;
};

/* A text, and where it stands. `layout` is borrowed, and NULL if there is none. */
typedef struct
{
  PangoLayout *layout;
  ItnRect box;
} ItnCaption;

typedef struct
{
  ItnCaption label, caption, message;
} ItnCaptions;

ItnFigure *itn_figure_new (ItnNode *node);
void itn_figure_free (ItnFigure *self);

/* Reads the place, label and ports from the node again. */
void itn_figure_refresh (ItnFigure *self);
/* Copies `mark`. FALSE if that changed nothing. */
gboolean itn_figure_set_mark (ItnFigure *self, const ItnMark *mark);

/* A Queue or Share, which is drawn small. */
gboolean itn_figure_is_junction (const ItnFigure *self);
ItnRect itn_figure_get_plate (const ItnFigure *self);
/* No less than all that it draws. Lays out no text, so it suits culling. */
ItnRect itn_figure_get_reach (const ItnFigure *self);
ItnCaptions itn_figure_get_captions (ItnFigure *self);
ItnPin *itn_figure_find_pin (const ItnFigure *self, ItnSide side, const char *name);
/* The top one on that side, or NULL. */
ItnPin *itn_figure_get_first_pin (const ItnFigure *self, ItnSide side);
/* Its type, state and faults, a line each. */
char *itn_figure_describe (const ItnFigure *self);

/* An optional port without a wire, which shows only when the user may want it. */
gboolean itn_pin_is_latent (const ItnPin *self);
ItnPoint itn_pin_get_centre (const ItnPin *self);
/* Its name, type and help. */
char *itn_pin_describe (const ItnPin *self);
