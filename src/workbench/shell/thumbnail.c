#include "workbench/shell/thumbnail.h"

#include "workbench/canvas/draw.h"
#include "workbench/canvas/icon.h"
#include "workbench/widgets/widgets.h"

#define HEIGHT 132
#define MARGIN 16
#define LARGEST_ZOOM 0.55
/* Modules are drawn larger than on the canvas, into the room that their labels leave. */
#define ICON_SIZE 84.0
#define JUNCTION_RADIUS 13.0
#define WIRE_WIDTH 1.5

static ItnPoint
locate (ItnNode *node)
{
  ItnPoint point;

  itn_node_get_position (node, &point.x, &point.y);
  return point;
}

static ItnRect
measure (GPtrArray *nodes)
{
  ItnRect bounds = itn_rect_around (locate (nodes->pdata[0]), 0, 0);

  for (guint i = 1; i < nodes->len; i++)
    bounds = itn_rect_union (bounds, itn_rect_around (locate (nodes->pdata[i]), 0, 0));
  return itn_rect_grow (bounds, ICON_SIZE / 2);
}

static void
trace_wire (cairo_t *cr, ItnWire *wire)
{
  ItnNode *start = itn_wire_get_node (wire, ITN_SIDE_OUTPUT);
  ItnNode *end = itn_wire_get_node (wire, ITN_SIDE_INPUT);
  ItnPoint from, to;

  if (start == NULL || end == NULL)
    return;
  from = locate (start);
  to = locate (end);
  cairo_move_to (cr, from.x, from.y);
  cairo_curve_to (cr, from.x + (to.x - from.x) * 0.7, from.y, to.x - (to.x - from.x) * 0.7, to.y,
                  to.x, to.y);
}

static void
draw_node (cairo_t *cr, ItnNode *node, const ItnTheme *theme)
{
  const ItnModuleType *type = itn_node_get_module_type (node);
  ItnPoint centre = locate (node);

  if (type != NULL && (type->role == ITN_ROLE_SHARE || type->role == ITN_ROLE_QUEUE))
    {
      itn_paint_set_colour (cr, theme->wire, 1);
      cairo_new_path (cr);
      cairo_arc (cr, centre.x, centre.y, JUNCTION_RADIUS, 0, 2 * G_PI);
      cairo_fill (cr);
    }
  else
    itn_icon_draw (cr, type, itn_rect_around (centre, ICON_SIZE, ICON_SIZE));
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer itinerary)
{
  const ItnTheme *theme =
      itn_theme_get (adw_style_manager_get_dark (adw_style_manager_get_default ()));
  GPtrArray *nodes = itn_itinerary_get_nodes (itinerary);
  GPtrArray *wires = itn_itinerary_get_wires (itinerary);
  ItnRect bounds;
  double zoom;

  if (nodes->len == 0 || width <= 2 * MARGIN)
    return;
  bounds = measure (nodes);
  zoom = MIN ((width - 2 * MARGIN) / bounds.width, (height - 2 * MARGIN) / bounds.height);
  zoom = MIN (zoom, LARGEST_ZOOM);
  cairo_translate (cr, width / 2.0, height / 2.0);
  cairo_scale (cr, zoom, zoom);
  cairo_translate (cr, -itn_rect_centre (bounds).x, -itn_rect_centre (bounds).y);

  for (guint i = 0; i < wires->len; i++)
    trace_wire (cr, wires->pdata[i]);
  itn_paint_set_colour (cr, theme->wire, 1);
  cairo_set_line_width (cr, WIRE_WIDTH / zoom);
  cairo_stroke (cr);
  for (guint i = 0; i < nodes->len; i++)
    draw_node (cr, nodes->pdata[i], theme);
}

GtkWidget *
itn_thumbnail_new (ItnItinerary *itinerary)
{
  GtkWidget *area = g_object_new (GTK_TYPE_DRAWING_AREA, "content-height", HEIGHT, NULL);

  gtk_widget_add_css_class (area, "thumbnail");
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), draw, g_object_ref (itinerary),
                                  g_object_unref);
  itn_follow (adw_style_manager_get_default (), "notify::dark", gtk_widget_queue_draw, area);
  return area;
}
