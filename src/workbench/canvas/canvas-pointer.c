/* Turns what the pointer does into hovering, clicks, and drags with one of the tools. */
#include "workbench/canvas/canvas-private.h"

#define CLICK_DISTANCE 4
/* The most pixels a frame that a drag past the edge scrolls. */
#define EDGE_SPEED 24.0

static void
set_hover (ItnCanvas *self, ItnHit hit)
{
  if (itn_hit_get_object (hit) == itn_hit_get_object (self->hover) && hit.pin == self->hover.pin &&
      hit.part == self->hover.part)
    return;
  self->hover = hit;
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), hit.pin != NULL               ? "crosshair"
                                                      : hit.part == ITN_PART_LABEL  ? "text"
                                                      : hit.part == ITN_PART_CORNER ? "se-resize"
                                                                                    : NULL);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_motion (ItnCanvas *self, double x, double y)
{
  if (self->menu != NULL && gtk_widget_get_visible (self->menu))
    return;
  self->pointer_held = FALSE;
  self->pointer = (ItnPoint){ x, y };
  self->pointer_inside = TRUE;
  if (self->drag.tool == NULL)
    set_hover (self, itn_canvas_pick (self, self->pointer));
}

static void
on_leave (ItnCanvas *self)
{
  self->pointer_inside = FALSE;
  set_hover (self, (ItnHit){ 0 });
}

static gboolean
on_query_tooltip (ItnCanvas *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  ItnHit hit = by_keyboard || self->drag.tool != NULL ? (ItnHit){ 0 }
                                                      : itn_canvas_pick (self, (ItnPoint){ x, y });
  g_autofree char *text = itn_canvas_describe (self, hit);

  /* A selected wire shows its columns already. */
  if (self->editor != NULL || (hit.link != NULL && hit.link->selected && !hit.link->problem))
    return FALSE;
  if (*text == '\0' && hit.link != NULL)
    {
      g_autofree char *ends = itn_link_describe (hit.link);

      g_free (text);
      text = g_utf8_make_valid (ends, -1);
    }
  gtk_tooltip_set_text (tooltip, text);
  return *text != '\0';
}

static void
update_drag (ItnCanvas *self)
{
  self->drag.now = itn_canvas_to_document (self, self->pointer);
  if (self->drag.tool->update != NULL)
    self->drag.tool->update (self, &self->drag);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static double
get_overshoot (double position, int length)
{
  double past = position - CLAMP (position, 0, length);

  return CLAMP (past / 2, -EDGE_SPEED, EDGE_SPEED);
}

static gboolean
scroll_at_edge (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  ItnCanvas *self = ITN_CANVAS (widget);
  ItnPoint by = { get_overshoot (self->pointer.x, gtk_widget_get_width (widget)),
                  get_overshoot (self->pointer.y, gtk_widget_get_height (widget)) };

  if (by.x != 0 || by.y != 0)
    {
      itn_canvas_pan (self, by);
      update_drag (self);
    }
  return G_SOURCE_CONTINUE;
}

static ItnDrag
take_drag (ItnCanvas *self)
{
  ItnDrag drag = self->drag;

  self->drag = (ItnDrag){ 0 };
  self->splice = NULL;
  if (self->edge_tick != 0)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->edge_tick);
  self->edge_tick = 0;
  gtk_widget_set_cursor (GTK_WIDGET (self), NULL);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  return drag;
}

void
itn_canvas_cancel_drag (ItnCanvas *self)
{
  const ItnTool *tool = take_drag (self).tool;

  if (tool != NULL && tool->cancel != NULL)
    tool->cancel (self);
}

/* Pressing on part of the selection keeps the rest, so that all of it can be dragged. */
static void
select_by_press (ItnCanvas *self, ItnHit hit, gboolean extends)
{
  if (extends)
    itn_scene_select (self->scene, hit, !itn_hit_is_selected (hit));
  else if (!itn_hit_is_selected (hit))
    itn_scene_select_only (self->scene, hit);
}

static const ItnTool *
choose_tool (ItnHit hit, guint button, GdkModifierType held)
{
  if (button == GDK_BUTTON_MIDDLE || (held & GDK_ALT_MASK))
    return &itn_pan_tool;
  if (hit.pin != NULL)
    return &itn_wire_tool;
  if (hit.part == ITN_PART_CORNER)
    return &itn_resize_tool;
  return hit.figure != NULL || hit.card != NULL ? &itn_move_tool : &itn_band_tool;
}

static void
on_drag_begin (GtkGestureSingle *gesture, double x, double y, ItnCanvas *self)
{
  GdkModifierType held =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture));
  guint button = gtk_gesture_single_get_current_button (gesture);
  ItnPoint at = itn_canvas_to_document (self, (ItnPoint){ x, y });
  ItnHit hit = itn_canvas_pick (self, (ItnPoint){ x, y });
  ItnDrag drag = { choose_tool (hit, button, held), hit, at, at,
                   (held & (GDK_CONTROL_MASK | GDK_SHIFT_MASK)) != 0 };

  /* A press anywhere else has ended the editing already. */
  if (itn_canvas_is_editing (self))
    return;
  itn_canvas_discard_editor (self);
  itn_canvas_cancel_drag (self);
  self->dragged = FALSE;
  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (button == GDK_BUTTON_SECONDARY)
    {
      select_by_press (self, hit, FALSE);
      gtk_event_controller_reset (GTK_EVENT_CONTROLLER (gesture));
      itn_canvas_show_menu (self, (ItnPoint){ x, y });
      return;
    }
  if (drag.tool != &itn_wire_tool && drag.tool != &itn_pan_tool)
    select_by_press (self, hit, drag.extends);
  self->drag = drag;
}

static void
on_drag_update (GtkGestureDrag *gesture, double across, double down, ItnCanvas *self)
{
  ItnDrag *drag = &self->drag;
  ItnPoint start;

  if (drag->tool == NULL || (!drag->moved && hypot (across, down) < CLICK_DISTANCE))
    return;
  if (!drag->moved && drag->tool->edits && !itn_canvas_check_unlocked (self))
    {
      itn_canvas_cancel_drag (self);
      return;
    }
  if (!drag->moved)
    {
      drag->moved = self->dragged = TRUE;
      self->fitted = FALSE;
      set_hover (self, (ItnHit){ 0 });
      gtk_widget_set_cursor_from_name (GTK_WIDGET (self), drag->tool->cursor);
      if (drag->tool != &itn_pan_tool)
        self->edge_tick =
            gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_at_edge, NULL, NULL);
    }
  gtk_gesture_drag_get_start_point (gesture, &start.x, &start.y);
  self->pointer = (ItnPoint){ start.x + across, start.y + down };
  update_drag (self);
}

static void
on_drag_end (GtkGestureDrag *gesture, double across, double down, ItnCanvas *self)
{
  ItnDrag drag;

  on_drag_update (gesture, across, down, self);
  drag = take_drag (self);
  if (drag.tool != NULL && drag.tool->finish != NULL)
    drag.tool->finish (self, &drag);
}

/* On release, so that a window that it opens does not swallow the end of the click. */
static void
on_released (ItnCanvas *self, int presses, double x, double y, GtkEventController *click)
{
  gboolean all = (gtk_event_controller_get_current_event_state (click) & GDK_CONTROL_MASK) != 0;
  ItnHit hit = itn_canvas_pick (self, (ItnPoint){ x, y });

  if (presses % 2 != 0 || self->dragged || hit.pin != NULL || self->editor != NULL)
    return;
  if (hit.figure != NULL)
    {
      itn_scene_select_only (self->scene, hit);
      g_signal_emit_by_name (self, all ? "node-properties-all" : "node-activated",
                             hit.figure->node);
    }
  else if (hit.link != NULL || hit.card != NULL)
    itn_canvas_edit_text (self, hit);
  else
    itn_canvas_quick_add_at (self, NULL, itn_canvas_to_document (self, (ItnPoint){ x, y }));
}

void
itn_canvas_init_pointer (ItnCanvas *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkGesture *click = gtk_gesture_click_new ();

  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  gtk_widget_add_controller (widget, motion);

  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (click));

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  g_signal_connect (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (drag, "cancel", G_CALLBACK (itn_canvas_cancel_drag), self);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (drag));

  gtk_widget_set_has_tooltip (widget, TRUE);
  g_signal_connect (self, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
}

gboolean
itn_canvas_get_pointer_place (ItnCanvas *self, ItnPoint *place)
{
  *place = itn_canvas_to_document (self, self->pointer);
  return self->pointer_inside || self->pointer_held;
}
