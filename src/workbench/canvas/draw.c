#include "workbench/canvas/draw.h"

#define WIRE_WIDTH 2.2
/* In pixels. A finer grid shows every second dot, or every fourth. */
#define MIN_DOT_SPACING 14

static void
add_curve (cairo_t *cr, ItnCurve curve)
{
  cairo_move_to (cr, curve.start.x, curve.start.y);
  cairo_curve_to (cr, curve.start_control.x, curve.start_control.y, curve.end_control.x,
                  curve.end_control.y, curve.end.x, curve.end.y);
}

void
itn_draw_stroke (cairo_t *cr, guint32 colour, double alpha, double width)
{
  itn_paint_set_colour (cr, colour, alpha);
  cairo_set_line_width (cr, width);
  cairo_stroke (cr);
}

void
itn_draw_rounded (cairo_t *cr, ItnRect box, double radius, guint32 colour, double alpha)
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
  itn_draw_stroke (brush->cr, colour, 1, MAX (WIRE_WIDTH, 1 / brush->zoom));
  cairo_set_dash (brush->cr, NULL, 0, 0);
}

void
itn_draw_glow (const ItnBrush *brush, ItnCurve curve, guint32 colour)
{
  add_curve (brush->cr, curve);
  itn_draw_stroke (brush->cr, colour, 0.3, 10);
}

static void
draw_link (const ItnBrush *brush, ItnLink *link, ItnLayer layer)
{
  ItnCurve curve = itn_link_get_curve (link);
  const ItnTheme *theme = brush->theme;
  gboolean faulty = link->problem != NULL || link->from == NULL || link->to == NULL;
  guint32 colour =
      faulty ? theme->warning : itn_colour_mix (link->from->type->colour, theme->wire, 0.45);

  if (link->selected)
    itn_draw_glow (brush, curve, theme->accent);
  itn_draw_curve (brush, curve, link->selected ? theme->accent : colour, faulty);
  if (faulty)
    itn_draw_warning (brush, itn_curve_get_point (curve, !link->from ? 0 : !link->to ? 1 : 0.5));
  if (brush->zoom < ITN_LEGIBLE_ZOOM)
    return;
  itn_draw_caption (brush, itn_link_get_name (link), theme->ink);
  /* The port at its resting end lies in the layer below. */
  if (layer == ITN_LAYER_STRETCHED && link->from != NULL && link->to != NULL)
    itn_draw_pin (brush, link->from->figure->selected ? link->to : link->from);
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
  itn_draw_stroke (brush->cr, colour, 0.7, 1);
  itn_paint_text (brush->cr, text.layout, text.box.x, text.box.y, brush->theme->ink);
}

void
itn_draw_caption (const ItnBrush *brush, ItnCaption text, guint32 colour)
{
  if (text.layout == NULL)
    return;
  itn_draw_rounded (brush->cr, itn_rect_grow (text.box, 1), 4, brush->theme->paper, 0.85);
  itn_paint_text (brush->cr, text.layout, text.box.x, text.box.y, colour);
}

static ItnRect
get_clip (cairo_t *cr)
{
  ItnPoint low, high;

  cairo_clip_extents (cr, &low.x, &low.y, &high.x, &high.y);
  return itn_rect_between (low, high);
}

static void
draw_card (const ItnBrush *brush, ItnCard *card)
{
  const ItnTheme *theme = brush->theme;
  ItnPoint corner = itn_card_get_corner (card);
  cairo_t *cr = brush->cr;

  itn_paint_rounded (cr, card->box, 8);
  itn_paint_set_colour (cr, theme->note, 1);
  cairo_fill_preserve (cr);
  if (card->selected)
    itn_draw_stroke (cr, theme->accent, 1, MAX (2, 1.5 / brush->zoom));
  else
    itn_draw_stroke (cr, itn_colour_mix (theme->note, theme->warning, 0.3), 1, 1);
  if (brush->zoom < ITN_LEGIBLE_ZOOM)
    return;

  cairo_save (cr);
  cairo_rectangle (cr, card->box.x, card->box.y, card->box.width, card->box.height);
  cairo_clip (cr);
  itn_paint_set_colour (cr, theme->ink, 1);
  cairo_move_to (cr, card->box.x + ITN_CARD_PADDING, card->box.y + ITN_CARD_PADDING);
  pango_cairo_show_layout (cr, itn_card_get_text (card));
  cairo_new_path (cr);
  cairo_restore (cr);
  for (int length = 4; length <= 8 && card->selected; length += 4)
    {
      cairo_move_to (cr, corner.x - 4 - length, corner.y - 4);
      cairo_line_to (cr, corner.x - 4, corner.y - 4 - length);
      itn_draw_stroke (cr, theme->accent, 1, 1.3);
    }
}

/* Each dot covers whole pixels, which is both sharp and quick. */
static void
draw_grid (const ItnBrush *brush, ItnRect clip)
{
  cairo_t *cr = brush->cr;
  ItnPoint pixel = { 1 / brush->zoom, 0 };
  double step = brush->grid, size;
  cairo_matrix_t matrix;

  while (step * brush->zoom < MIN_DOT_SPACING)
    step *= 2;
  cairo_user_to_device_distance (cr, &pixel.x, &pixel.y);
  size = 2 * round (pixel.x);
  itn_paint_set_colour (cr, itn_colour_mix (brush->theme->paper, brush->theme->wire, 0.4), 1);
  cairo_get_matrix (cr, &matrix);
  cairo_identity_matrix (cr);
  for (int row = 0; row <= clip.height / step + 2; row++)
    for (int column = 0; column <= clip.width / step + 2; column++)
      {
        ItnPoint dot = { (floor (clip.x / step) + column) * step,
                         (floor (clip.y / step) + row) * step };

        cairo_matrix_transform_point (&matrix, &dot.x, &dot.y);
        cairo_rectangle (cr, floor (dot.x + 0.5) - size / 2, floor (dot.y + 0.5) - size / 2, size,
                         size);
      }
  cairo_set_matrix (cr, &matrix);
  cairo_fill (cr);
}

static gboolean
shows (ItnScene *scene, ItnLayer layer, ItnRect clip, ItnHit item)
{
  return itn_scene_get_layer (scene, item) == layer &&
         itn_rect_meets (clip, itn_hit_get_reach (item));
}

void
itn_draw_layer (const ItnBrush *brush, ItnScene *scene, ItnLayer layer)
{
  GPtrArray *cards = itn_scene_get_cards (scene);
  GPtrArray *links = itn_scene_get_links (scene);
  GPtrArray *figures = itn_scene_get_figures (scene);
  ItnRect clip = get_clip (brush->cr);

  if (layer == ITN_LAYER_RESTING)
    {
      itn_paint_set_colour (brush->cr, brush->theme->paper, 1);
      cairo_paint (brush->cr);
      if (brush->grid > 0)
        draw_grid (brush, clip);
    }
  cairo_set_line_join (brush->cr, CAIRO_LINE_JOIN_ROUND);

  for (guint i = 0; i < cards->len; i++)
    if (shows (scene, layer, clip, (ItnHit){ .card = cards->pdata[i] }))
      draw_card (brush, cards->pdata[i]);
  for (guint i = 0; i < links->len; i++)
    if (itn_link_may_meet (links->pdata[i], clip) &&
        shows (scene, layer, clip, (ItnHit){ .link = links->pdata[i] }))
      draw_link (brush, links->pdata[i], layer);
  for (guint i = 0; i < figures->len; i++)
    if (itn_rect_meets (clip, itn_figure_get_reach (figures->pdata[i])) &&
        itn_scene_get_layer (scene, (ItnHit){ .figure = figures->pdata[i] }) == layer)
      itn_draw_figure (brush, figures->pdata[i]);

  /* Failures come last, so that no neighbour covers one. */
  for (guint i = 0; i < figures->len && brush->zoom >= ITN_LEGIBLE_ZOOM; i++)
    {
      ItnFigure *figure = figures->pdata[i];

      if (figure->mark.failure != NULL && shows (scene, layer, clip, (ItnHit){ .figure = figure }))
        itn_draw_callout (brush, itn_figure_get_captions (figure).message, brush->theme->failure,
                          ITN_MESSAGE_PADDING);
    }
}

void
itn_draw_scene (const ItnBrush *brush, ItnScene *scene)
{
  itn_draw_layer (brush, scene, ITN_LAYER_RESTING);
  if (itn_scene_get_lift (scene).active)
    {
      itn_draw_layer (brush, scene, ITN_LAYER_STRETCHED);
      itn_draw_layer (brush, scene, ITN_LAYER_LIFTED);
    }
}
