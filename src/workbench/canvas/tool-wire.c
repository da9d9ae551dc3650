/* The drag that makes a wire, from either end. The document decides what may be joined. */
#include "workbench/canvas/canvas-private.h"

#include "itinerary/edits.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

/* Makes the wire if `commit`, and otherwise only asks whether it could. */
static gboolean
join (ItnCanvas *canvas, const ItnPin *a, const ItnPin *b, gboolean commit, GError **error)
{
  ItnItinerary *itinerary = itn_scene_get_itinerary (canvas->scene);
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
    return itn_edit_connect (itinerary, from->figure->node, output, to->figure->node, input,
                             error) != NULL;
  return itn_itinerary_can_connect (itinerary, from->figure->node, output, to->figure->node, input,
                                    error);
}

/* The port under the pointer. Over the rest of a module, its first port that fits, or failing
 * that the one whose refusal says most. */
static const ItnPin *
find_target (ItnCanvas *canvas, const ItnPin *origin)
{
  ItnHit hit = itn_canvas_pick (canvas, canvas->pointer);
  const ItnPin *refusing = NULL;

  if (hit.figure == NULL || hit.figure == origin->figure)
    return NULL;
  if (hit.pin != NULL)
    return hit.pin;
  for (guint i = 0; i < hit.figure->pins->len; i++)
    {
      const ItnPin *pin = hit.figure->pins->pdata[i];

      if (join (canvas, origin, pin, FALSE, NULL))
        return pin;
      if (pin->side != origin->side && (refusing == NULL || refusing->connected))
        refusing = pin;
    }
  return refusing;
}

static void
finish_wire (ItnCanvas *canvas, const ItnDrag *drag)
{
  const ItnPin *target = find_target (canvas, drag->origin.pin);
  g_autoptr (GError) error = NULL;

  if (target != NULL && !join (canvas, drag->origin.pin, target, TRUE, &error))
    itn_toast (GTK_WIDGET (canvas), error->message);
}

static void
light_fitting_pins (ItnCanvas *canvas, const ItnPin *origin, const ItnBrush *brush)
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

          if (!pin->connected && pin->side != origin->side &&
              join (canvas, origin, pin, FALSE, NULL))
            itn_draw_pin_halo (brush, pin, 0.25);
        }
    }
}

static void
draw_refusal (ItnCanvas *canvas, const ItnBrush *brush, ItnPoint near, const char *reason)
{
  g_autoptr (PangoLayout) layout = itn_paint_new_text (reason, 12, PANGO_WEIGHT_NORMAL);
  ItnRect visible = itn_canvas_get_visible (canvas), box;

  itn_paint_wrap_text (layout, 260, 6, PANGO_ALIGN_LEFT);
  box = itn_paint_measure_text (layout);
  box.x = MIN (near.x + 20, visible.x + visible.width - box.width - 16);
  box.y = near.y + 28;
  if (box.y + box.height + 16 > visible.y + visible.height)
    box.y = near.y - 28 - box.height;
  itn_draw_callout (brush, (ItnCaption){ layout, box }, brush->theme->failure, ITN_MESSAGE_PADDING);
}

static void
draw_wire (ItnCanvas *canvas, const ItnDrag *drag, const ItnBrush *brush)
{
  const ItnPin *origin = drag->origin.pin, *target = find_target (canvas, origin);
  g_autoptr (GError) error = NULL;
  gboolean fits = target != NULL && join (canvas, origin, target, FALSE, &error);
  ItnPoint fixed = itn_pin_get_centre (origin);
  ItnPoint loose = fits ? itn_pin_get_centre (target) : drag->now;

  itn_draw_curve (brush,
                  origin->side == ITN_SIDE_OUTPUT ? itn_curve_between (fixed, loose)
                                                  : itn_curve_between (loose, fixed),
                  error != NULL ? brush->theme->failure : origin->type->colour, !fits);
  if (brush->zoom >= ITN_LEGIBLE_ZOOM)
    light_fitting_pins (canvas, origin, brush);
  itn_draw_pin (brush, origin);
  if (fits)
    {
      itn_draw_pin_halo (brush, target, 0.5);
      itn_draw_pin_name (brush, target);
    }
  else if (error != NULL)
    draw_refusal (canvas, brush, drag->now, error->message);
}

const ItnTool itn_wire_tool = { .finish = finish_wire, .draw = draw_wire, .cursor = "crosshair" };
