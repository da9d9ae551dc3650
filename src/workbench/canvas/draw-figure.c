/* Draws one module. */
#include "workbench/canvas/draw.h"

#include "workbench/canvas/icon.h"

#define BAR_HEIGHT 4
#define BAR_RISE 12

void
itn_draw_pin (const ItnBrush *brush, const ItnPin *pin)
{
  cairo_t *cr = brush->cr;
  gboolean hollow = !pin->connected && (pin->optional || itn_figure_is_junction (pin->figure));

  itn_paint_shape (cr, pin->type->shape, itn_pin_get_centre (pin),
                   ITN_PIN_RADIUS - (hollow ? 0.7 : 0));
  itn_paint_set_colour (cr, brush->theme->paper, 1);
  cairo_set_line_width (cr, hollow ? 5.2 : 3.8);
  cairo_stroke_preserve (cr);
  itn_paint_set_colour (cr, hollow ? brush->theme->paper : pin->type->colour, 1);
  cairo_fill_preserve (cr);
  if (hollow)
    itn_draw_stroke (cr, pin->type->colour, 1, 1.4);
  cairo_new_path (cr);
}

static void
draw_bar (const ItnBrush *brush, const ItnMark *mark, ItnRect plate)
{
  ItnRect track = { plate.x + 3, plate.y - BAR_RISE - BAR_HEIGHT / 2.0, plate.width - 6,
                    BAR_HEIGHT };
  ItnRect filled;

  /* Its sign stands at the end. */
  if (mark->activity != ITN_ACTIVITY_WAITING)
    track.width -= 15;
  filled = track;

  filled.x += track.width * mark->bar_start;
  filled.width *= mark->bar_end - mark->bar_start;
  itn_draw_rounded (brush->cr, track, BAR_HEIGHT, brush->theme->ink, 0.14);
  if (filled.width > 0 && !mark->stale)
    itn_draw_rounded (brush->cr, filled, BAR_HEIGHT,
                      itn_activity_get_colour (mark->activity, brush->theme), 1);
}

/* In the colour of what it carries, with a track from each port to its middle. */
static void
draw_junction (const ItnBrush *brush, const ItnFigure *figure, double radius)
{
  guint32 colour = ((const ItnPin *) figure->pins->pdata[0])->type->colour;
  ItnPoint middle = figure->centre;

  itn_paint_rounded (brush->cr, itn_figure_get_plate (figure), radius);
  itn_paint_set_colour (brush->cr, itn_colour_mix (brush->theme->paper, colour, 0.16), 1);
  cairo_fill_preserve (brush->cr);
  itn_draw_stroke (brush->cr, colour, 1, 2);
  for (guint i = 0; i < figure->pins->len && brush->zoom >= ITN_LEGIBLE_ZOOM; i++)
    {
      const ItnPin *pin = figure->pins->pdata[i];
      ItnPoint end = itn_pin_get_centre (pin);
      double inward = pin->side == ITN_SIDE_INPUT ? 1 : -1;

      cairo_move_to (brush->cr, end.x + 4 * inward, end.y);
      cairo_curve_to (brush->cr, middle.x, end.y, end.x + 9 * inward, middle.y, middle.x + inward,
                      middle.y);
      itn_draw_stroke (brush->cr, colour, pin->connected ? 1 : 0.35, 1.8);
    }
}

static void
draw_marks (const ItnBrush *brush, const ItnFigure *figure)
{
  const ItnMark *mark = &figure->mark;
  ItnRect plate = itn_figure_get_plate (figure);
  ItnPoint badge = { plate.x + plate.width - 7, plate.y - BAR_RISE };
  gboolean junction = itn_figure_is_junction (figure);
  gboolean detailed = brush->zoom >= ITN_LEGIBLE_ZOOM && !junction;

  if ((mark->activity != ITN_ACTIVITY_NONE || mark->stale) && !junction)
    draw_bar (brush, mark, plate);
  if (mark->stale && detailed)
    itn_draw_stale_sign (brush, badge);
  else if (mark->activity == ITN_ACTIVITY_FAILED || detailed)
    itn_draw_badge (brush, badge, mark->activity);
  if (mark->problem != NULL)
    itn_draw_warning (brush, (ItnPoint){ plate.x + 7, plate.y - 2 });
}

static void
draw_details (const ItnBrush *brush, ItnFigure *figure)
{
  const ItnModuleType *type = itn_node_get_module_type (figure->node);
  ItnCaptions texts = itn_figure_get_captions (figure);
  ItnRect plate = itn_figure_get_plate (figure);
  gboolean junction = itn_figure_is_junction (figure);

  for (guint i = 0; i < figure->pins->len; i++)
    if (!itn_pin_is_latent (figure->pins->pdata[i]))
      itn_draw_pin (brush, figure->pins->pdata[i]);
  itn_draw_caption (brush, texts.caption, brush->theme->faint_ink);
  itn_draw_caption (brush, texts.label, junction ? brush->theme->faint_ink : brush->theme->ink);
  if (type != NULL && itn_module_type_count_properties (type) > 0)
    itn_draw_properties_sign (brush, (ItnPoint){ plate.x + (junction ? 2 : 4),
                                                 plate.y + plate.height + (junction ? 3 : -2) });
}

void
itn_draw_figure (const ItnBrush *brush, ItnFigure *figure)
{
  const ItnModuleType *type = itn_node_get_module_type (figure->node);
  ItnRect plate = itn_figure_get_plate (figure);
  double radius = itn_icon_get_radius (plate);
  gboolean legible = brush->zoom >= ITN_LEGIBLE_ZOOM;

  if (figure->selected || type == NULL)
    {
      cairo_set_dash (brush->cr, (double[]){ 4, 4 }, type == NULL ? 2 : 0, 0);
      itn_paint_rounded (brush->cr, itn_rect_grow (plate, 4), radius + 4);
      itn_draw_stroke (brush->cr, figure->selected ? brush->theme->accent : brush->theme->wire, 1,
                       MAX (2, 1.5 / brush->zoom));
      cairo_set_dash (brush->cr, NULL, 0, 0);
    }
  if (legible)
    itn_draw_rounded (brush->cr, (ItnRect){ plate.x, plate.y + 2, plate.width, plate.height },
                      radius, 0, 0.13);
  if (itn_figure_is_junction (figure))
    draw_junction (brush, figure, radius);
  else
    itn_icon_draw (brush->cr, type, plate);
  if (legible)
    draw_details (brush, figure);
  draw_marks (brush, figure);
}
