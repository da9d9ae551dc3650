/* What lies where in a scene. */
#include "workbench/canvas/scene.h"

#define ROOM_WIDTH 150
#define ROOM_HEIGHT 120

ItnRect
itn_scene_get_bounds (ItnScene *self)
{
  GPtrArray *figures = itn_scene_get_figures (self);
  ItnRect bounds = { 0 };

  for (guint i = 0; i < figures->len; i++)
    {
      ItnRect reach = itn_figure_get_reach (figures->pdata[i]);

      bounds = i == 0 ? reach : itn_rect_union (bounds, reach);
    }
  return bounds;
}

static ItnHit
pick_in_figure (ItnFigure *figure, ItnPoint point, double slack)
{
  ItnRect plate = itn_figure_get_plate (figure);
  double nearest = ITN_PIN_RADIUS + slack;
  ItnHit hit = { 0 };

  /* However far the view is zoomed out, the middle of a module is for moving it. */
  if (itn_rect_holds (itn_rect_grow (plate, -ITN_PIN_RADIUS - 2), point))
    return (ItnHit){ .figure = figure };
  for (guint i = 0; i < figure->pins->len; i++)
    {
      double distance = itn_point_distance (point, itn_pin_get_centre (figure->pins->pdata[i]));

      if (distance <= nearest)
        {
          nearest = distance;
          hit = (ItnHit){ .figure = figure, .pin = figure->pins->pdata[i] };
        }
    }
  if (hit.pin == NULL)
    {
      ItnCaptions texts = itn_figure_get_captions (figure);

      if (itn_rect_holds (itn_rect_grow (plate, 6), point) ||
          itn_rect_holds (texts.label.box, point) || itn_rect_holds (texts.message.box, point))
        hit.figure = figure;
    }
  return hit;
}

static ItnLink *
pick_link (ItnScene *self, ItnPoint point, double slack)
{
  GPtrArray *links = itn_scene_get_links (self);
  double nearest = slack + 1;
  ItnLink *found = NULL;

  for (guint i = 0; i < links->len; i++)
    {
      ItnCurve curve;
      double distance;

      if (!itn_link_has_curve (links->pdata[i]))
        continue;
      curve = itn_link_get_curve (links->pdata[i]);
      if (!itn_rect_holds (itn_rect_grow (itn_curve_get_reach (curve), slack), point))
        continue;
      distance = itn_curve_get_distance (curve, point);
      if (distance <= nearest)
        {
          nearest = distance;
          found = links->pdata[i];
        }
    }
  return found;
}

ItnHit
itn_scene_pick (ItnScene *self, ItnPoint point, double slack)
{
  GPtrArray *figures = itn_scene_get_figures (self);

  for (guint i = figures->len; i-- > 0;)
    if (itn_rect_holds (itn_figure_get_reach (figures->pdata[i]), point))
      {
        ItnHit hit = pick_in_figure (figures->pdata[i], point, slack);

        if (hit.figure != NULL)
          return hit;
      }
  return (ItnHit){ .link = pick_link (self, point, slack) };
}

static gboolean
is_taken (ItnScene *self, ItnPoint place)
{
  GPtrArray *figures = itn_scene_get_figures (self);

  for (guint i = 0; i < figures->len; i++)
    {
      const ItnFigure *figure = figures->pdata[i];

      if (fabs (figure->centre.x - place.x) < ROOM_WIDTH * 0.8 &&
          fabs (figure->centre.y - place.y) < ROOM_HEIGHT * 0.8)
        return TRUE;
    }
  return FALSE;
}

ItnPoint
itn_scene_find_room (ItnScene *self, ItnPoint wanted)
{
  ItnPoint place = wanted;

  /* Five to a row, and never more tries than the modules can block. */
  for (guint i = 1; i <= 4 * itn_scene_get_figures (self)->len && is_taken (self, place); i++)
    {
      guint row = i / 5, column = i % 5;

      place = (ItnPoint){ wanted.x + column * ROOM_WIDTH, wanted.y + row * ROOM_HEIGHT };
    }
  return place;
}
