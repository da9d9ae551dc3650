/* What lies where in a scene. */
#include "workbench/canvas/scene.h"

#define ROOM_WIDTH 150
#define ROOM_HEIGHT 120

ItnRect
itn_scene_get_bounds (ItnScene *self)
{
  GPtrArray *figures = itn_scene_get_figures (self);
  GPtrArray *cards = itn_scene_get_cards (self);
  ItnRect bounds = { 0 };

  for (guint i = 0; i < figures->len; i++)
    bounds = itn_rect_include (bounds, itn_figure_get_reach (figures->pdata[i]));
  for (guint i = 0; i < cards->len; i++)
    bounds = itn_rect_include (bounds, itn_card_get_reach (cards->pdata[i]));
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

      if (itn_rect_holds (texts.label.box, point))
        hit = (ItnHit){ .figure = figure, .part = ITN_PART_LABEL };
      else if (itn_rect_holds (itn_rect_grow (plate, 6), point) ||
               itn_rect_holds (texts.message.box, point))
        hit.figure = figure;
    }
  return hit;
}

ItnLink *
itn_scene_pick_link (ItnScene *self, ItnPoint point, double slack)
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
      if (!itn_rect_holds (itn_rect_grow (itn_link_get_reach (links->pdata[i]), slack), point))
        continue;
      if (itn_rect_holds (itn_link_get_name (links->pdata[i]).box, point))
        return links->pdata[i];
      distance = itn_curve_get_distance (curve, point);
      if (distance <= nearest)
        {
          nearest = distance;
          found = links->pdata[i];
        }
    }
  return found;
}

static ItnHit
pick_card (ItnScene *self, ItnPoint point, double slack)
{
  GPtrArray *cards = itn_scene_get_cards (self);

  for (guint i = cards->len; i-- > 0;)
    {
      ItnCard *card = cards->pdata[i];

      if (itn_point_distance (point, itn_card_get_corner (card)) <= MIN (8 + slack, 24))
        return (ItnHit){ .card = card, .part = ITN_PART_CORNER };
      if (itn_rect_holds (card->box, point))
        return (ItnHit){ .card = card };
    }
  return (ItnHit){ 0 };
}

ItnHit
itn_scene_pick (ItnScene *self, ItnPoint point, double slack)
{
  GPtrArray *figures = itn_scene_get_figures (self);
  ItnLink *link;

  for (guint i = figures->len; i-- > 0;)
    if (itn_rect_holds (itn_figure_get_reach (figures->pdata[i]), point))
      {
        ItnHit hit = pick_in_figure (figures->pdata[i], point, slack);

        if (hit.figure != NULL)
          return hit;
      }
  link = itn_scene_pick_link (self, point, slack);
  return link != NULL ? (ItnHit){ .link = link } : pick_card (self, point, slack);
}

ItnFigure *
itn_scene_find_neighbour (ItnScene *self, ItnPoint from, ItnPoint direction)
{
  GPtrArray *figures = itn_scene_get_figures (self);
  double least = G_MAXDOUBLE;
  ItnFigure *found = NULL;

  for (guint i = 0; i < figures->len; i++)
    {
      ItnFigure *figure = figures->pdata[i];
      ItnPoint to = itn_point_subtract (figure->centre, from);
      double ahead = to.x * direction.x + to.y * direction.y;
      double cost = ahead + 3 * fabs (to.x * direction.y - to.y * direction.x);

      if (ahead > 0 && cost < least)
        {
          least = cost;
          found = figure;
        }
    }
  return found;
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

ItnPoint
itn_scene_find_room_below (ItnScene *self, ItnPoint wanted)
{
  while (is_taken (self, wanted))
    wanted.y += ROOM_HEIGHT;
  return wanted;
}
