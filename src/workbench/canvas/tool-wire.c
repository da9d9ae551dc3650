/* The drag that makes, moves or removes a wire, from either end. The document decides what may be
 * joined. */
#include "workbench/canvas/canvas-private.h"

#include "itinerary/edits.h"
#include "itinerary/wiring.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

/* What letting go would do. */
typedef enum
{
  OUTCOME_NOTHING,
  OUTCOME_JOIN,
  OUTCOME_JUNCTION,
  OUTCOME_REMOVE,
  OUTCOME_QUICK_ADD,
} Outcome;

/* Makes the wire if `commit`, and otherwise only asks whether it could. */
static gboolean
join (ItnCanvas *canvas, const ItnPin *a, const ItnPin *b, gboolean commit, GError **error)
{
  ItnItinerary *itinerary = itn_canvas_get_itinerary (canvas);
  const ItnPin *from = a->side == ITN_SIDE_OUTPUT ? a : b;
  const ItnPin *to = from == a ? b : a;
  /* The edit replaces the pins. */
  g_autofree char *output = g_strdup (from->name);
  g_autofree char *input = g_strdup (to->name);

  if (a->side == b->side)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                           _ ("A wire joins an output, on the right of a module, to an input, on "
                              "the left of another."));
      return FALSE;
    }
  if (commit)
    return itn_edit_branch (itinerary, from->figure->node, output, to->figure->node, input,
                            error) != NULL;
  return itn_itinerary_can_branch (itinerary, from->figure->node, output, to->figure->node, input,
                                   error);
}

void
itn_canvas_join (ItnCanvas *self, const ItnPin *a, const ItnPin *b)
{
  g_autoptr (GError) error = NULL;

  if (b != NULL && !join (self, a, b, TRUE, &error))
    itn_toast (GTK_WIDGET (self), error->message);
}

/* The wire whose end was picked up from its input, or NULL. */
static ItnLink *
get_carried (ItnCanvas *canvas, const ItnDrag *drag)
{
  const ItnPin *pin = drag->origin.pin;
  ItnLink *link = pin->side == ITN_SIDE_INPUT ? itn_scene_find_pin_link (canvas->scene, pin) : NULL;

  return link != NULL && link->from != NULL ? link : NULL;
}

/* The end of the new wire that stays where it is. */
static const ItnPin *
get_anchor (ItnCanvas *canvas, const ItnDrag *drag)
{
  const ItnLink *carried = get_carried (canvas, drag);

  return carried != NULL ? carried->from : drag->origin.pin;
}

gboolean
itn_canvas_wire_fits (ItnCanvas *self, const ItnDrag *drag, const ItnPin *pin)
{
  const ItnPin *anchor = get_anchor (self, drag);

  return pin->side != anchor->side && !(pin->connected && pin->side == ITN_SIDE_INPUT) &&
         join (self, anchor, pin, FALSE, NULL);
}

/* Over the body of a module, its first port that fits, a free and needed one above all; or failing
 * that the one whose refusal says most. */
static const ItnPin *
choose_pin (ItnCanvas *canvas, const ItnDrag *drag, const ItnFigure *figure)
{
  const ItnPin *best = NULL;
  int best_rank = -1;

  for (guint i = 0; i < figure->pins->len; i++)
    {
      const ItnPin *pin = figure->pins->pdata[i];
      int rank =
          4 * itn_canvas_wire_fits (canvas, drag, pin) + 2 * !pin->connected + !pin->optional;

      if (pin->side != get_anchor (canvas, drag)->side && rank > best_rank)
        {
          best = pin;
          best_rank = rank;
        }
    }
  return best;
}

static void
update_wire (ItnCanvas *canvas, ItnDrag *drag)
{
  ItnHit hit = itn_canvas_pick (canvas, canvas->pointer);

  drag->over_space =
      hit.figure == NULL &&
      gtk_widget_contains (GTK_WIDGET (canvas), canvas->pointer.x, canvas->pointer.y);
  if (hit.figure == NULL || hit.figure == get_anchor (canvas, drag)->figure)
    drag->target = NULL;
  else if (hit.pin != NULL)
    drag->target = hit.pin;
  else
    drag->target = hit.figure != drag->origin.figure ? choose_pin (canvas, drag, hit.figure) : NULL;
}

static Outcome
get_outcome (ItnCanvas *canvas, const ItnDrag *drag)
{
  const ItnPin *origin = drag->origin.pin;
  const ItnLink *own = itn_scene_find_pin_link (canvas->scene, origin);

  if (drag->target != NULL)
    return own != NULL && drag->target == own->to ? OUTCOME_NOTHING : OUTCOME_JOIN;
  if (!drag->over_space)
    return OUTCOME_NOTHING;
  if (canvas->junction != ITN_ROLE_NONE && origin->side == ITN_SIDE_OUTPUT)
    return OUTCOME_JUNCTION;
  return own != NULL ? OUTCOME_REMOVE : OUTCOME_QUICK_ADD;
}

void
itn_canvas_add_junction (ItnCanvas *self, const ItnPin *pin, ItnPoint place)
{
  g_autofree char *output = g_strdup (pin->name);
  ItnPoint at = itn_canvas_snap (self, place);

  itn_canvas_focus_object (self,
                           itn_edit_add_junction (itn_canvas_get_itinerary (self), self->junction,
                                                  pin->figure->node, output, at.x, at.y));
  g_object_set (self, "tool", "connect", NULL);
}

/* Taking a wire from a Queue or Share may renumber its ports, so they are sought afresh. */
static const char *
find_port (ItnItinerary *itinerary, ItnNode *node, ItnSide side, const char *name)
{
  const ItnPort *ports = itn_node_get_ports (node, side);

  if (itn_ports_count (ports) == 0 ||
      (itn_ports_find (ports, name) >= 0 && !itn_itinerary_find_wire (itinerary, node, side, name)))
    return name;
  return ports[itn_ports_count (ports) - 1].name;
}

static void
move_wire (ItnCanvas *canvas, const ItnLink *link, const ItnPin *target)
{
  ItnItinerary *itinerary = itn_canvas_get_itinerary (canvas);
  ItnNode *from = link->from->figure->node, *to = target->figure->node;
  g_autofree char *name = g_strdup (itn_wire_get_name (link->wire));
  g_autofree char *old_output = g_strdup (link->from->name);
  g_autofree char *old_input = g_strdup (target->name);
  g_autofree char *output = NULL;
  g_autofree char *input = NULL;
  g_autoptr (GError) error = NULL;
  ItnWire *wire;

  itn_edit_begin_group (itinerary);
  itn_edit_disconnect (itinerary, link->wire);
  output = g_strdup (find_port (itinerary, from, ITN_SIDE_OUTPUT, old_output));
  input = g_strdup (find_port (itinerary, to, ITN_SIDE_INPUT, old_input));
  wire = itn_edit_connect (itinerary, from, output, to, input, &error);
  if (wire != NULL)
    itn_edit_set_wire_name (itinerary, wire, name);
  itn_edit_end_group (itinerary);
  if (wire == NULL)
    {
      itn_edit_undo (itinerary);
      itn_toast (GTK_WIDGET (canvas), error->message);
    }
}

static void
finish_wire (ItnCanvas *canvas, const ItnDrag *drag)
{
  const ItnPin *origin = drag->origin.pin, *anchor = get_anchor (canvas, drag);

  if (!drag->moved)
    {
      itn_scene_select_only (canvas->scene, drag->origin);
      if (origin->side == ITN_SIDE_OUTPUT)
        itn_canvas_show_value (canvas, drag->origin);
      return;
    }
  switch (get_outcome (canvas, drag))
    {
    case OUTCOME_JOIN:
      if (anchor != origin && join (canvas, anchor, drag->target, FALSE, NULL))
        move_wire (canvas, get_carried (canvas, drag), drag->target);
      else
        itn_canvas_join (canvas, anchor, drag->target);
      break;
    case OUTCOME_JUNCTION:
      itn_canvas_add_junction (canvas, origin, drag->now);
      break;
    case OUTCOME_REMOVE:
      itn_edit_disconnect (itn_canvas_get_itinerary (canvas),
                           itn_scene_find_pin_link (canvas->scene, origin)->wire);
      break;
    case OUTCOME_QUICK_ADD:
      itn_canvas_quick_add_at (canvas, origin, drag->now);
      break;
    case OUTCOME_NOTHING:
      break;
    }
}

static void
light_pins (ItnCanvas *canvas, const ItnDrag *drag, GtkSnapshot *snapshot)
{
  GPtrArray *figures = itn_scene_get_figures (canvas->scene);
  ItnRect visible = itn_canvas_get_visible (canvas);

  for (guint i = 0; i < figures->len; i++)
    {
      const ItnFigure *figure = figures->pdata[i];

      if (!itn_rect_meets (visible, itn_figure_get_plate (figure)))
        continue;
      for (guint j = 0; j < figure->pins->len; j++)
        {
          const ItnPin *pin = figure->pins->pdata[j];
          gboolean fits = itn_canvas_wire_fits (canvas, drag, pin);
          g_auto (ItnBrush) brush = { 0 };

          if (!fits && !itn_pin_is_latent (pin))
            continue;
          brush = itn_canvas_begin_drawing (canvas, snapshot,
                                            itn_rect_around (itn_pin_get_centre (pin), 26, 26));
          if (fits)
            itn_draw_pin_halo (&brush, pin, 0.25);
          else
            itn_draw_pin (&brush, pin);
        }
    }
}

static const char *
describe_outcome (ItnCanvas *canvas, const ItnDrag *drag, Outcome outcome)
{
  const ItnPin *output =
      drag->origin.pin->side == ITN_SIDE_OUTPUT ? drag->origin.pin : drag->target;

  switch (outcome)
    {
    case OUTCOME_JOIN:
      return output->side == ITN_SIDE_OUTPUT && output->connected ? _ ("Connect through a Share")
                                                                  : NULL;
    case OUTCOME_JUNCTION:
      return canvas->junction == ITN_ROLE_QUEUE ? _ ("Add a Queue here") : _ ("Add a Share here");
    case OUTCOME_REMOVE:
      return _ ("Let go to remove the wire");
    case OUTCOME_QUICK_ADD:
      return _ ("Let go to add a module");
    default:
      return NULL;
    }
}

static void
draw_wire (ItnCanvas *canvas, const ItnDrag *drag, GtkSnapshot *snapshot)
{
  const ItnPin *anchor = get_anchor (canvas, drag), *target = drag->target;
  Outcome outcome = get_outcome (canvas, drag);
  g_autoptr (GError) error = NULL;
  gboolean fits = outcome == OUTCOME_JOIN && join (canvas, anchor, target, FALSE, &error);
  const char *words = error != NULL ? error->message : describe_outcome (canvas, drag, outcome);
  ItnPoint fixed = itn_pin_get_centre (anchor);
  ItnPoint loose = fits ? itn_pin_get_centre (target) : drag->now;
  ItnCurve curve = anchor->side == ITN_SIDE_OUTPUT ? itn_curve_between (fixed, loose)
                                                   : itn_curve_between (loose, fixed);
  ItnRect area = itn_rect_grow (itn_curve_get_reach (curve), fits ? ITN_PIN_NAME_REACH : 0);
  const ItnLink *going = outcome == OUTCOME_REMOVE || (fits && anchor != drag->origin.pin)
                             ? itn_scene_find_pin_link (canvas->scene, drag->origin.pin)
                             : NULL;
  g_auto (ItnBrush) brush = { 0 };

  if (canvas->zoom >= ITN_LEGIBLE_ZOOM)
    light_pins (canvas, drag, snapshot);
  brush = itn_canvas_begin_drawing (
      canvas, snapshot, going != NULL ? itn_rect_union (area, itn_link_get_reach (going)) : area);
  if (going != NULL)
    itn_draw_curve (&brush, itn_link_get_curve (going), brush.theme->paper, TRUE);
  itn_draw_curve (&brush, curve, error != NULL ? brush.theme->failure : anchor->type->colour,
                  !fits);
  itn_draw_pin (&brush, anchor);
  if (fits)
    {
      itn_draw_pin_halo (&brush, target, 0.5);
      itn_draw_pin_name (&brush, target);
    }
  if (words != NULL)
    itn_canvas_draw_remark (canvas, snapshot, loose, words,
                            error != NULL ? brush.theme->failure : brush.theme->wire);
}

const ItnTool itn_wire_tool = {
  .update = update_wire,
  .finish = finish_wire,
  .draw = draw_wire,
  .cursor = "crosshair",
  .edits = TRUE,
};
