#include "workbench/canvas/link.h"

#include <glib/gi18n.h>

#define STUB_LENGTH 48
/* How far a wire that runs backwards swings out. */
#define MAX_SWING 180
#define NAME_WIDTH 110
/* How far above the middle of its wire a name stands, clear of a warning sign. */
#define NAME_RISE 13

ItnCurve
itn_curve_between (ItnPoint start, ItnPoint end)
{
  double across = end.x - start.x;
  double swing = MIN (itn_point_distance (start, end) / 2,
                      across > 0 ? MAX (across / 2, 48) : MIN (48 - across / 2, MAX_SWING));

  return (ItnCurve){ start, { start.x + swing, start.y }, { end.x - swing, end.y }, end };
}

ItnPoint
itn_curve_get_point (ItnCurve curve, double along)
{
  double rest = 1 - along;
  double a = rest * rest * rest, b = 3 * rest * rest * along;
  double c = 3 * rest * along * along, d = along * along * along;

  return (ItnPoint){
    a * curve.start.x + b * curve.start_control.x + c * curve.end_control.x + d * curve.end.x,
    a * curve.start.y + b * curve.start_control.y + c * curve.end_control.y + d * curve.end.y,
  };
}

double
itn_curve_get_distance (ItnCurve curve, ItnPoint point)
{
  int steps = (int) CLAMP (itn_point_distance (curve.start, curve.end) / 2, 32, 4096);
  double nearest = G_MAXDOUBLE;

  for (int i = 0; i <= steps; i++)
    nearest =
        fmin (nearest, itn_point_distance (point, itn_curve_get_point (curve, (double) i / steps)));
  return nearest;
}

ItnRect
itn_curve_get_reach (ItnCurve curve)
{
  return itn_rect_grow (itn_rect_union (itn_rect_between (curve.start, curve.end),
                                        itn_rect_between (curve.start_control, curve.end_control)),
                        12);
}

ItnLink *
itn_link_new (ItnWire *wire)
{
  ItnLink *self = g_new0 (ItnLink, 1);

  self->wire = g_object_ref (wire);
  return self;
}

void
itn_link_free (ItnLink *self)
{
  g_object_unref (self->wire);
  g_clear_object (&self->name);
  g_free (self->problem);
  g_free (self);
}

void
itn_link_refresh (ItnLink *self)
{
  g_clear_object (&self->name);
}

gboolean
itn_link_has_curve (const ItnLink *self)
{
  return self->from != NULL || self->to != NULL;
}

ItnCurve
itn_link_get_curve (const ItnLink *self)
{
  ItnPoint start = itn_pin_get_centre (self->from != NULL ? self->from : self->to);
  ItnPoint end = itn_pin_get_centre (self->to != NULL ? self->to : self->from);

  if (self->from == NULL)
    start = (ItnPoint){ end.x - STUB_LENGTH, end.y - STUB_LENGTH / 2.0 };
  if (self->to == NULL)
    end = (ItnPoint){ start.x + STUB_LENGTH, start.y - STUB_LENGTH / 2.0 };
  return itn_curve_between (start, end);
}

ItnPoint
itn_link_get_middle (const ItnLink *self)
{
  return itn_curve_get_point (itn_link_get_curve (self), 0.5);
}

static gboolean
is_named (const ItnLink *self)
{
  const char *name = itn_wire_get_name (self->wire);

  return name != NULL && *name != '\0';
}

ItnRect
itn_link_get_reach (const ItnLink *self)
{
  ItnRect reach;

  if (!itn_link_has_curve (self))
    return (ItnRect){ 0 };
  reach = itn_curve_get_reach (itn_link_get_curve (self));
  if (is_named (self))
    reach = itn_rect_union (
        reach, itn_rect_around (itn_link_get_middle (self), NAME_WIDTH + 12, 4 * NAME_RISE + 16));
  return reach;
}

gboolean
itn_link_may_meet (const ItnLink *self, ItnRect area)
{
  const ItnFigure *from, *to;

  if (self->from == NULL || self->to == NULL)
    return itn_link_has_curve (self);
  from = self->from->figure;
  to = self->to->figure;
  return itn_rect_meets (area, itn_rect_grow (itn_rect_between (from->centre, to->centre),
                                              MAX_SWING + MAX (from->height, to->height)));
}

ItnCaption
itn_link_get_name (ItnLink *self)
{
  ItnPoint above = itn_link_get_middle (self);
  ItnRect size;

  if (!is_named (self))
    return (ItnCaption){ NULL, { above.x, above.y, 0, 0 } };
  if (self->name == NULL)
    {
      self->name = itn_paint_new_text (itn_wire_get_name (self->wire), 11.5, PANGO_WEIGHT_NORMAL);
      itn_paint_wrap_text (self->name, NAME_WIDTH, 1, PANGO_ALIGN_CENTER);
    }
  size = itn_paint_measure_text (self->name);
  above.y -= NAME_RISE + (self->problem != NULL ? 7 : 0);
  return (ItnCaption){ self->name, itn_rect_around (above, size.width, size.height) };
}

static const char *
get_end_label (const ItnLink *self, ItnSide side)
{
  ItnNode *node = itn_wire_get_node (self->wire, side);

  return node != NULL ? itn_node_get_label (node) : _ ("a missing module");
}

char *
itn_link_describe (const ItnLink *self)
{
  return g_strdup_printf (_ ("Wire from %s (%s) to %s (%s)"), get_end_label (self, ITN_SIDE_OUTPUT),
                          itn_wire_get_port (self->wire, ITN_SIDE_OUTPUT),
                          get_end_label (self, ITN_SIDE_INPUT),
                          itn_wire_get_port (self->wire, ITN_SIDE_INPUT));
}
