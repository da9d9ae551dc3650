#include "workbench/canvas/draw.h"

#include "workbench/canvas/icon.h"

#define WIRE_WIDTH 2.2
#define BAR_HEIGHT 4
#define BAR_RISE 12

static void
add_curve (cairo_t *cr, ItnCurve curve)
{
  cairo_move_to (cr, curve.start.x, curve.start.y);
  cairo_curve_to (cr, curve.start_control.x, curve.start_control.y, curve.end_control.x,
                  curve.end_control.y, curve.end.x, curve.end.y);
}

static void
stroke (cairo_t *cr, guint32 colour, double alpha, double width)
{
  itn_paint_set_colour (cr, colour, alpha);
  cairo_set_line_width (cr, width);
  cairo_stroke (cr);
}

static void
fill_rounded (cairo_t *cr, ItnRect box, double radius, guint32 colour, double alpha)
{
  itn_paint_rounded (cr, box, radius);
  itn_paint_set_colour (cr, colour, alpha);
  cairo_fill (cr);
}

void
itn_draw_curve (const ItnBrush *brush, ItnCurve curve, guint32 colour, gboolean dashed)
{
  cairo_set_dash (brush->cr, (double[]){ 6, 5 }, dashed ? 2 : 0, 0);
  add_curve (brush->cr, curve);
  stroke (brush->cr, colour, 1, MAX (WIRE_WIDTH, 1 / brush->zoom));
  cairo_set_dash (brush->cr, NULL, 0, 0);
}

static void
draw_link (const ItnBrush *brush, const ItnLink *link, ItnCurve curve)
{
  const ItnTheme *theme = brush->theme;
  gboolean faulty = link->problem != NULL || link->from == NULL || link->to == NULL;
  guint32 colour =
      faulty ? theme->warning : itn_colour_mix (link->from->type->colour, theme->wire, 0.45);

  if (link->selected)
    {
      add_curve (brush->cr, curve);
      stroke (brush->cr, theme->accent, 0.3, 10);
    }
  itn_draw_curve (brush, curve, link->selected ? theme->accent : colour, faulty);
  if (faulty)
    itn_draw_warning (brush, itn_curve_get_point (curve, !link->from ? 0 : !link->to ? 1 : 0.5));
}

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
    stroke (cr, pin->type->colour, 1, 1.4);
  cairo_new_path (cr);
}

void
itn_draw_callout (const ItnBrush *brush, ItnCaption text, guint32 colour, double padding)
{
  ItnRect ground = itn_rect_grow (text.box, padding);

  ground.x -= 2;
  ground.width += 4;
  itn_paint_rounded (brush->cr, ground, 6);
  itn_paint_set_colour (brush->cr, itn_colour_mix (brush->theme->paper, colour, 0.1), 1);
  cairo_fill_preserve (brush->cr);
  stroke (brush->cr, colour, 0.7, 1);
  itn_paint_text (brush->cr, text.layout, text.box.x, text.box.y, brush->theme->ink);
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
  fill_rounded (brush->cr, track, BAR_HEIGHT, brush->theme->ink, 0.14);
  if (filled.width > 0)
    fill_rounded (brush->cr, filled, BAR_HEIGHT,
                  itn_activity_get_colour (mark->activity, brush->theme), 1);
}

/* On a patch of paper, so that a wire behind does not strike it through. */
static void
draw_caption (const ItnBrush *brush, ItnCaption text, guint32 colour)
{
  if (text.layout == NULL)
    return;
  fill_rounded (brush->cr, itn_rect_grow (text.box, 1), 4, brush->theme->paper, 0.85);
  itn_paint_text (brush->cr, text.layout, text.box.x, text.box.y, colour);
}

static void
draw_details (const ItnBrush *brush, ItnFigure *figure)
{
  ItnCaptions texts = itn_figure_get_captions (figure);

  for (guint i = 0; i < figure->pins->len; i++)
    itn_draw_pin (brush, figure->pins->pdata[i]);
  draw_caption (brush, texts.caption, brush->theme->faint_ink);
  draw_caption (brush, texts.label, brush->theme->ink);
}

void
itn_draw_figure (const ItnBrush *brush, ItnFigure *figure)
{
  const ItnModuleType *type = itn_node_get_module_type (figure->node);
  const ItnMark *mark = &figure->mark;
  ItnRect plate = itn_figure_get_plate (figure);
  double radius = itn_icon_get_radius (plate);
  gboolean legible = brush->zoom >= ITN_LEGIBLE_ZOOM;

  if (figure->selected || type == NULL)
    {
      cairo_set_dash (brush->cr, (double[]){ 4, 4 }, type == NULL ? 2 : 0, 0);
      itn_paint_rounded (brush->cr, itn_rect_grow (plate, 4), radius + 4);
      stroke (brush->cr, figure->selected ? brush->theme->accent : brush->theme->wire, 1,
              MAX (2, 1.5 / brush->zoom));
      cairo_set_dash (brush->cr, NULL, 0, 0);
    }
  if (legible)
    fill_rounded (brush->cr, (ItnRect){ plate.x, plate.y + 2, plate.width, plate.height }, radius,
                  0, 0.13);
  itn_icon_draw (brush->cr, type, plate);
  if (legible)
    draw_details (brush, figure);

  if (mark->activity != ITN_ACTIVITY_NONE && !itn_figure_is_junction (figure))
    draw_bar (brush, mark, plate);
  if (mark->activity == ITN_ACTIVITY_FAILED || (legible && !itn_figure_is_junction (figure)))
    itn_draw_badge (brush, (ItnPoint){ plate.x + plate.width - 7, plate.y - BAR_RISE },
                    mark->activity);
  if (mark->problem != NULL)
    itn_draw_warning (brush, (ItnPoint){ plate.x + 7, plate.y - 2 });
}

static ItnRect
get_clip (cairo_t *cr)
{
  ItnPoint low, high;

  cairo_clip_extents (cr, &low.x, &low.y, &high.x, &high.y);
  return itn_rect_between (low, high);
}

void
itn_draw_scene (const ItnBrush *brush, ItnScene *scene)
{
  GPtrArray *links = itn_scene_get_links (scene);
  GPtrArray *figures = itn_scene_get_figures (scene);
  ItnRect clip = get_clip (brush->cr);

  itn_paint_set_colour (brush->cr, brush->theme->paper, 1);
  cairo_paint (brush->cr);
  cairo_set_line_join (brush->cr, CAIRO_LINE_JOIN_ROUND);

  for (guint i = 0; i < links->len; i++)
    if (itn_link_has_curve (links->pdata[i]))
      {
        ItnCurve curve = itn_link_get_curve (links->pdata[i]);

        if (itn_rect_meets (clip, itn_curve_get_reach (curve)))
          draw_link (brush, links->pdata[i], curve);
      }
  for (guint i = 0; i < figures->len; i++)
    if (itn_rect_meets (clip, itn_figure_get_reach (figures->pdata[i])))
      itn_draw_figure (brush, figures->pdata[i]);

  /* Failures come last, so that no neighbour covers one. */
  for (guint i = 0; i < figures->len && brush->zoom >= ITN_LEGIBLE_ZOOM; i++)
    {
      ItnFigure *figure = figures->pdata[i];

      if (figure->mark.failure != NULL)
        itn_draw_callout (brush, itn_figure_get_captions (figure).message, brush->theme->failure,
                          ITN_MESSAGE_PADDING);
    }
}
