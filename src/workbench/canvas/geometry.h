/* Points and rectangles in doubles, as Cairo takes them. */
#pragma once

#include <glib.h>
#include <math.h>

typedef struct
{
  double x, y;
} ItnPoint;

typedef struct
{
  double x, y, width, height;
} ItnRect;

static inline double
itn_point_distance (ItnPoint a, ItnPoint b)
{
  return hypot (a.x - b.x, a.y - b.y);
}

static inline ItnPoint
itn_point_add (ItnPoint a, ItnPoint b)
{
  return (ItnPoint){ a.x + b.x, a.y + b.y };
}

static inline ItnPoint
itn_point_subtract (ItnPoint a, ItnPoint b)
{
  return (ItnPoint){ a.x - b.x, a.y - b.y };
}

static inline ItnRect
itn_rect_shift (ItnRect r, ItnPoint by)
{
  return (ItnRect){ r.x + by.x, r.y + by.y, r.width, r.height };
}

static inline ItnRect
itn_rect_scale (ItnRect r, double factor)
{
  return (ItnRect){ r.x * factor, r.y * factor, r.width * factor, r.height * factor };
}

static inline ItnRect
itn_rect_around (ItnPoint centre, double width, double height)
{
  return (ItnRect){ centre.x - width / 2, centre.y - height / 2, width, height };
}

static inline ItnRect
itn_rect_between (ItnPoint a, ItnPoint b)
{
  return (ItnRect){ MIN (a.x, b.x), MIN (a.y, b.y), fabs (a.x - b.x), fabs (a.y - b.y) };
}

static inline ItnPoint
itn_rect_centre (ItnRect r)
{
  return (ItnPoint){ r.x + r.width / 2, r.y + r.height / 2 };
}

static inline ItnRect
itn_rect_grow (ItnRect r, double margin)
{
  return (ItnRect){ r.x - margin, r.y - margin, r.width + 2 * margin, r.height + 2 * margin };
}

static inline ItnRect
itn_rect_union (ItnRect a, ItnRect b)
{
  return itn_rect_between (
      (ItnPoint){ MIN (a.x, b.x), MIN (a.y, b.y) },
      (ItnPoint){ MAX (a.x + a.width, b.x + b.width), MAX (a.y + a.height, b.y + b.height) });
}

/* A union in which a rectangle of no width counts for nothing. */
static inline ItnRect
itn_rect_include (ItnRect a, ItnRect b)
{
  return a.width <= 0 ? b : b.width <= 0 ? a : itn_rect_union (a, b);
}

static inline gboolean
itn_rect_meets (ItnRect a, ItnRect b)
{
  return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height &&
         b.y <= a.y + a.height;
}

static inline gboolean
itn_rect_holds (ItnRect r, ItnPoint p)
{
  return itn_rect_meets (r, (ItnRect){ p.x, p.y, 0, 0 });
}
