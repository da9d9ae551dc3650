/* The keyboard: walking along modules, ports and wires, and doing what the pointer can. Plain
 * typing starts quick add, so no letter is a shortcut by itself. */
#include "workbench/canvas/canvas-private.h"

#include "itinerary/edits.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

#define NUDGE 10
#define KEY_PAN 60

static const struct
{
  guint key;
  GdkModifierType held;
  const char *action;
} bindings[] = {
  { GDK_KEY_F2, 0, "canvas.rename" },
  { GDK_KEY_Insert, 0, "canvas.add-module" },
  { GDK_KEY_a, GDK_CONTROL_MASK, "canvas.select-all" },
  { GDK_KEY_m, GDK_CONTROL_MASK, "canvas.add-note" },
  { GDK_KEY_Return, GDK_CONTROL_MASK, "canvas.all-properties" },
};

static ItnHit
hit_pin (ItnPin *pin)
{
  return pin != NULL ? (ItnHit){ pin->figure, pin } : (ItnHit){ 0 };
}

/* Module, output, wire, input, module, and so on; or the reverse. */
static ItnHit
step_along (ItnCanvas *self, ItnHit from, ItnSide ahead)
{
  if (from.link != NULL)
    return hit_pin (ahead == ITN_SIDE_OUTPUT ? from.link->to : from.link->from);
  if (from.pin != NULL && from.pin->side == ahead)
    return (ItnHit){ .link = itn_scene_find_pin_link (self->scene, from.pin) };
  if (from.pin != NULL)
    return (ItnHit){ .figure = from.figure };
  return hit_pin (from.figure != NULL ? itn_figure_get_first_pin (from.figure, ahead) : NULL);
}

static ItnHit
step_to_next_pin (const ItnPin *pin, gboolean down)
{
  GPtrArray *pins = pin->figure->pins;
  guint index = 0;

  g_ptr_array_find (pins, pin, &index);
  index += down ? 1 : -1;
  if (index < pins->len && ((ItnPin *) pins->pdata[index])->side == pin->side)
    return hit_pin (pins->pdata[index]);
  return (ItnHit){ 0 };
}

static ItnFigure *
find_neighbour (ItnCanvas *self, ItnHit from, ItnPoint direction)
{
  if (itn_hit_get_object (from) == NULL)
    return itn_scene_get_figures (self->scene)->len > 0 ? itn_scene_get_item (self->scene, 0).figure
                                                        : NULL;
  return itn_scene_find_neighbour (self->scene,
                                   from.figure != NULL ? from.figure->centre
                                                       : itn_rect_centre (itn_hit_get_reach (from)),
                                   direction);
}

static void
walk (ItnCanvas *self, ItnHit from, ItnPoint direction)
{
  ItnHit to = { 0 };

  if (direction.x != 0)
    to = step_along (self, from, direction.x > 0 ? ITN_SIDE_OUTPUT : ITN_SIDE_INPUT);
  else if (from.pin != NULL)
    to = step_to_next_pin (from.pin, direction.y > 0);
  if (itn_hit_get_object (to) == NULL)
    to.figure = find_neighbour (self, from, direction);
  itn_canvas_focus_item (self, to);
}

static void
extend_selection (ItnCanvas *self, ItnHit from, ItnPoint direction)
{
  ItnHit to = { .figure = find_neighbour (self, from, direction) };

  itn_scene_select (self->scene, to, TRUE);
  itn_canvas_move_focus_to (self, to);
}

static void
nudge (ItnCanvas *self, ItnHit current, ItnPoint direction, gboolean resizes)
{
  double step = self->snaps ? self->grid_size : NUDGE;
  ItnPoint by = { direction.x * step, direction.y * step };
  gpointer object = itn_hit_get_object (current);

  if (resizes && current.card != NULL)
    itn_canvas_resize_note (self, current.card, by);
  else
    itn_canvas_move_selection (self, itn_canvas_snap_move (self, current, by));
  itn_canvas_reveal (self, itn_hit_get_reach (itn_scene_find_item (self->scene, object)));
}

static void
on_arrow (ItnCanvas *self, ItnPoint direction, GdkModifierType held)
{
  ItnHit current = itn_canvas_get_current (self);

  if (held == (GDK_CONTROL_MASK | GDK_SHIFT_MASK))
    extend_selection (self, current, direction);
  else if (held == GDK_CONTROL_MASK || current.pin != NULL || current.link != NULL)
    walk (self, current, direction);
  else if (itn_hit_get_object (current) != NULL)
    nudge (self, current, direction, held == GDK_SHIFT_MASK);
  else
    itn_canvas_pan (self, (ItnPoint){ direction.x * KEY_PAN, direction.y * KEY_PAN });
}

/* Those behind the port come after all that lie ahead of it. */
static double
measure_remoteness (const ItnPin *origin, const ItnPin *pin)
{
  ItnPoint from = itn_pin_get_centre (origin), to = itn_pin_get_centre (pin);
  gboolean behind =
      (to.x < from.x) == (origin->side == ITN_SIDE_OUTPUT) && pin->side != origin->side;

  return itn_point_distance (from, to) + (behind ? 4 * ITN_MAX_COORDINATE : 0);
}

static int
compare_remoteness (gconstpointer a, gconstpointer b, gpointer origin)
{
  double difference = measure_remoteness (origin, *(const ItnPin *const *) a) -
                      measure_remoteness (origin, *(const ItnPin *const *) b);

  return (difference > 0) - (difference < 0);
}

/* Takes the loose end of the wire to the next port that fits, the nearest first. */
static void
aim_wire (ItnCanvas *self, gboolean forward)
{
  GPtrArray *figures = itn_scene_get_figures (self->scene);
  g_autoptr (GPtrArray) pins = g_ptr_array_new ();
  ItnDrag *drag = &self->drag;
  guint index;

  for (guint i = 0; i < figures->len; i++)
    g_ptr_array_extend (pins, ((ItnFigure *) figures->pdata[i])->pins, NULL, NULL);
  g_ptr_array_sort_with_data (pins, compare_remoteness, drag->origin.pin);
  if (!g_ptr_array_find (pins, drag->target, &index))
    index = pins->len - 1;
  for (guint tries = 0; tries < pins->len; tries++)
    {
      index = (index + (forward ? 1 : pins->len - 1)) % pins->len;
      if (itn_canvas_wire_fits (self, drag, pins->pdata[index]))
        {
          drag->target = pins->pdata[index];
          itn_canvas_move_focus_to (self, hit_pin (pins->pdata[index]));
          return;
        }
    }
  itn_canvas_cancel_drag (self);
  itn_toast (GTK_WIDGET (self),
             _ ("No port fits this one. Type a name to add a module that does."));
}

static void
begin_wire (ItnCanvas *self, ItnHit port)
{
  if (!itn_canvas_check_unlocked (self))
    return;
  if (self->junction != ITN_ROLE_NONE && port.pin->side == ITN_SIDE_OUTPUT)
    itn_canvas_add_junction (self, port.pin, itn_canvas_find_room_beside (self, port.pin));
  else
    {
      self->drag = (ItnDrag){ &itn_wire_tool, port, .moved = TRUE, .by_keyboard = TRUE };
      aim_wire (self, TRUE);
    }
}

static void
on_wire_key (ItnCanvas *self, guint key)
{
  ItnDrag drag = self->drag;

  if (key == GDK_KEY_Right || key == GDK_KEY_Down || key == GDK_KEY_Tab)
    aim_wire (self, TRUE);
  else if (key == GDK_KEY_Left || key == GDK_KEY_Up || key == GDK_KEY_ISO_Left_Tab)
    aim_wire (self, FALSE);
  else if (key == GDK_KEY_Escape)
    {
      itn_canvas_cancel_drag (self);
      itn_canvas_focus_item (self, drag.origin);
    }
  else if (key == GDK_KEY_Return)
    {
      ItnNode *node = drag.target->figure->node;

      itn_canvas_cancel_drag (self);
      drag.tool->finish (self, &drag);
      itn_canvas_focus_object (self, node);
    }
}

static void
on_enter (ItnCanvas *self, ItnHit current)
{
  if (current.pin != NULL)
    begin_wire (self, current);
  else
    gtk_widget_activate_action (
        GTK_WIDGET (self), current.figure != NULL ? "canvas.properties" : "canvas.rename", NULL);
}

/* At a port, it is the wire that goes. */
static void
on_delete (ItnCanvas *self, ItnHit current)
{
  ItnLink *link = current.pin != NULL ? itn_scene_find_pin_link (self->scene, current.pin) : NULL;

  if (current.pin == NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), "canvas.delete", NULL);
  else if (link != NULL && itn_canvas_check_unlocked (self))
    itn_edit_disconnect (itn_canvas_get_itinerary (self), link->wire);
}

/* With nothing to let go of, the key is left to the page. */
static gboolean
on_escape (ItnCanvas *self, ItnHit current)
{
  if (self->junction != ITN_ROLE_NONE)
    g_object_set (self, "tool", "connect", NULL);
  else if (current.pin != NULL)
    itn_canvas_focus_item (self, (ItnHit){ .figure = current.figure });
  else if (itn_hit_get_object (current) != NULL)
    {
      itn_scene_select_only (self->scene, (ItnHit){ 0 });
      gtk_widget_grab_focus (GTK_WIDGET (self));
    }
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
on_menu_key (ItnCanvas *self, ItnHit current)
{
  ItnRect area = itn_hit_get_object (current) != NULL ? itn_hit_get_reach (current)
                                                      : itn_canvas_get_visible (self);

  itn_canvas_reveal (self, itn_rect_around (itn_rect_centre (area), 20, 20));
  itn_canvas_show_menu (self, itn_rect_centre (itn_canvas_to_widget (self, area)));
}

static gboolean
on_plain_key (ItnCanvas *self, guint key, GdkModifierType held)
{
  ItnHit current = itn_canvas_get_current (self);
  char typed[8] = "";

  if (key == GDK_KEY_Escape)
    return on_escape (self, current);
  if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && held == GDK_SHIFT_MASK))
    on_menu_key (self, current);
  else if (key == GDK_KEY_Return)
    on_enter (self, current);
  else if (key == GDK_KEY_Delete || key == GDK_KEY_KP_Delete || key == GDK_KEY_BackSpace)
    on_delete (self, current);
  else if (key == GDK_KEY_space)
    itn_canvas_show_value (self, current);
  else if (g_unichar_isgraph (gdk_keyval_to_unicode (key)))
    {
      g_unichar_to_utf8 (gdk_keyval_to_unicode (key), typed);
      itn_canvas_quick_add (self, typed);
    }
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static gboolean
on_key_pressed (ItnCanvas *self, guint typed, guint code, GdkModifierType state)
{
  GdkModifierType held = state & gtk_accelerator_get_default_mod_mask ();
  guint key = typed == GDK_KEY_KP_Enter ? GDK_KEY_Return : typed;
  ItnPoint direction = { (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
                         (key == GDK_KEY_Down) - (key == GDK_KEY_Up) };

  if (!itn_canvas_has_keyboard (self) || (held & ~(GDK_CONTROL_MASK | GDK_SHIFT_MASK)) != 0)
    return GDK_EVENT_PROPAGATE;
  if (self->drag.by_keyboard)
    on_wire_key (self, key);
  else if (self->drag.tool != NULL)
    {
      if (key == GDK_KEY_Escape)
        itn_canvas_cancel_drag (self);
    }
  else if (direction.x != 0 || direction.y != 0)
    on_arrow (self, direction, held);
  else
    return (held & GDK_CONTROL_MASK) == 0 && on_plain_key (self, key, held);
  return GDK_EVENT_STOP;
}

static gboolean
on_binding (GtkWidget *widget, GVariant *action, gpointer data)
{
  return itn_canvas_has_keyboard (ITN_CANVAS (widget)) &&
         gtk_widget_activate_action (widget, g_variant_get_string (action, NULL), NULL);
}

void
itn_canvas_class_init_keys (GtkWidgetClass *widget_class)
{
  for (guint i = 0; i < G_N_ELEMENTS (bindings); i++)
    gtk_widget_class_add_binding (widget_class, bindings[i].key, bindings[i].held, on_binding, "s",
                                  bindings[i].action);
}

static void
on_focus_left (ItnCanvas *self)
{
  if (self->drag.by_keyboard)
    itn_canvas_cancel_drag (self);
}

void
itn_canvas_init_keys (ItnCanvas *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *focus = gtk_event_controller_focus_new ();

  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_focus_left), self);
  gtk_widget_add_controller (GTK_WIDGET (self), focus);
}
