/* The picture of one wire, in the document's coordinates. A scene owns its links. */
#pragma once

#include "workbench/canvas/figure.h"

/* A cubic Bézier curve. */
typedef struct
{
  ItnPoint start, start_control, end_control, end;
} ItnCurve;

/* Leaves `start` to the right, and meets `end` from the left. */
ItnCurve itn_curve_between (ItnPoint start, ItnPoint end);
/* `along` is from 0 to 1. */
ItnPoint itn_curve_get_point (ItnCurve curve, double along);
double itn_curve_get_distance (ItnCurve curve, ItnPoint point);
/* No less than all that is drawn for it. */
ItnRect itn_curve_get_reach (ItnCurve curve);

typedef struct
{
  ItnWire *wire;
  ItnPin *from, *to; /* NULL where the file names a module or port that is not there */
  gboolean selected;
  char *problem; /* or NULL */

  /* Private: laid out when first needed. */
  PangoLayout *name;
} ItnLink;

ItnLink *itn_link_new (ItnWire *wire);
void itn_link_free (ItnLink *self);
/* After an edit. */
void itn_link_refresh (ItnLink *self);

/* A link that lacks one end is a short stub. One that lacks both has no curve. */
gboolean itn_link_has_curve (const ItnLink *self);
ItnCurve itn_link_get_curve (const ItnLink *self);
ItnPoint itn_link_get_middle (const ItnLink *self);
/* No less than all that it draws; of no size if it has no curve. */
ItnRect itn_link_get_reach (const ItnLink *self);
/* FALSE only if nothing of it lies in `area`. Much quicker than its reach. */
gboolean itn_link_may_meet (const ItnLink *self, ItnRect area);
/* Of a link that has a curve. */
ItnCaption itn_link_get_name (ItnLink *self);
/* "Wire from ... to ...". */
char *itn_link_describe (const ItnLink *self);
