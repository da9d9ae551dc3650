/* Which part of the document the canvas shows. A point of the document, times the zoom, less the
 * corner of the scroller's view, is a point of the widget. */
#include "workbench/canvas/canvas-private.h"

#define MIN_ZOOM 0.05
#define MAX_ZOOM 3.0
#define WHEEL_ZOOM 1.15
#define MARGIN 16
/* How near, in pixels, the pointer must come to a port or a wire. */
#define SLACK 6

static ItnRect
get_view (ItnCanvas *self)
{
  return itn_scroller_get_view (ITN_SCROLLER (self));
}

ItnPoint
itn_canvas_to_document (ItnCanvas *self, ItnPoint in_widget)
{
  ItnRect view = get_view (self);

  return (ItnPoint){ (view.x + in_widget.x) / self->zoom, (view.y + in_widget.y) / self->zoom };
}

ItnRect
itn_canvas_to_widget (ItnCanvas *self, ItnRect in_document)
{
  ItnRect view = get_view (self), rect = itn_rect_scale (in_document, self->zoom);

  return (ItnRect){ rect.x - view.x, rect.y - view.y, rect.width, rect.height };
}

ItnRect
itn_canvas_get_visible (ItnCanvas *self)
{
  return itn_rect_scale (get_view (self), 1 / self->zoom);
}

ItnHit
itn_canvas_pick (ItnCanvas *self, ItnPoint in_widget)
{
  return itn_scene_pick (self->scene, itn_canvas_to_document (self, in_widget), SLACK / self->zoom);
}

/* The canvas has no edge: what can be scrolled over grows to hold the view. */
static void
set_view (ItnCanvas *self, ItnPoint corner, double zoom)
{
  ItnRect view = get_view (self),
          content = itn_rect_scale (itn_scene_get_bounds (self->scene), zoom);
  gboolean zoomed = zoom != self->zoom;

  view.x = round (corner.x);
  view.y = round (corner.y);
  self->zoom = zoom;
  itn_scroller_configure (ITN_SCROLLER (self),
                          content.width > 0 ? itn_rect_union (view, itn_rect_grow (content, MARGIN))
                                            : view,
                          (ItnPoint){ view.x, view.y });
  if (zoomed)
    {
      itn_canvas_queue_stand_ins (self);
      gtk_widget_queue_draw (GTK_WIDGET (self));
      g_signal_emit_by_name (self, "zoomed");
    }
}

void
itn_canvas_pan (ItnCanvas *self, ItnPoint by)
{
  ItnRect view = get_view (self);

  set_view (self, (ItnPoint){ view.x + by.x, view.y + by.y }, self->zoom);
}

void
itn_canvas_fit (ItnCanvas *self)
{
  ItnRect view = get_view (self), bounds = itn_scene_get_bounds (self->scene);

  if (bounds.width > 0)
    {
      double zoom = MIN ((view.width - 2 * MARGIN - 2) / bounds.width,
                         (view.height - 2 * MARGIN - 2) / bounds.height);
      ItnPoint centre = itn_rect_centre (bounds);

      zoom = CLAMP (zoom, MIN_ZOOM, 1);
      set_view (self,
                (ItnPoint){ centre.x * zoom - view.width / 2, centre.y * zoom - view.height / 2 },
                zoom);
    }
  else
    set_view (self, (ItnPoint){ 0, 0 }, 1);
  self->fitted = TRUE;
}

void
itn_canvas_update_view (ItnCanvas *self)
{
  if (self->fitted)
    itn_canvas_fit (self);
  else if (self->wanted.width > 0)
    itn_canvas_reveal (self, self->wanted);
  else
    itn_canvas_pan (self, (ItnPoint){ 0, 0 });
  self->wanted.width = 0;
}

void
itn_canvas_keep_in_view (ItnCanvas *self, ItnRect area)
{
  self->wanted = area;
  itn_scroller_queue_layout (ITN_SCROLLER (self));
}

double
itn_canvas_get_zoom (ItnCanvas *self)
{
  return self->zoom;
}

void
itn_canvas_set_zoom (ItnCanvas *self, double zoom, const ItnPoint *anchor)
{
  ItnRect view = get_view (self);
  ItnPoint fixed = anchor != NULL ? *anchor : (ItnPoint){ view.width / 2, view.height / 2 };
  ItnPoint under = itn_canvas_to_document (self, fixed);

  zoom = CLAMP (zoom, MIN_ZOOM, MAX_ZOOM);
  self->fitted = FALSE;
  set_view (self, (ItnPoint){ under.x * zoom - fixed.x, under.y * zoom - fixed.y }, zoom);
}

void
itn_canvas_reveal (ItnCanvas *self, ItnRect area)
{
  ItnRect view = get_view (self), shown = itn_canvas_to_widget (self, area);

  itn_canvas_pan (self, (ItnPoint){
                            MIN (shown.x, MAX (0, shown.x + shown.width - view.width)),
                            MIN (shown.y, MAX (0, shown.y + shown.height - view.height)),
                        });
}

static gboolean
on_scroll (GtkEventControllerScroll *controller, double across, double down, ItnCanvas *self)
{
  GdkModifierType held =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller));
  double step = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL ? 60 : 1;

  if (held & GDK_CONTROL_MASK)
    itn_canvas_set_zoom (self, self->zoom * pow (WHEEL_ZOOM, -down * step / 60), &self->pointer);
  else if (held & GDK_SHIFT_MASK)
    itn_canvas_pan (self, (ItnPoint){ down * step, across * step });
  else
    itn_canvas_pan (self, (ItnPoint){ across * step, down * step });
  return GDK_EVENT_STOP;
}

void
itn_canvas_init_view (ItnCanvas *self)
{
  GtkEventController *scroll =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);

  g_signal_connect (scroll, "scroll", G_CALLBACK (on_scroll), self);
  gtk_widget_add_controller (GTK_WIDGET (self), scroll);
}
