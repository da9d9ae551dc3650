/* What is drawn over the scene and is no part of it: names of ports, columns, and drags. */
#include "workbench/canvas/canvas-private.h"

#define REMARK_WIDTH 260
#define REMARK_GAP 24
/* How far above its wire a name reaches. */
#define NAME_REACH 28

void
itn_draw_pin_halo (const ItnBrush *brush, const ItnPin *pin, double strength)
{
  itn_paint_shape (brush->cr, ITN_SHAPE_CIRCLE, itn_pin_get_centre (pin), ITN_PIN_RADIUS * 2.3);
  itn_paint_set_colour (brush->cr, pin->type->colour, strength);
  cairo_fill (brush->cr);
  itn_draw_pin (brush, pin);
}

void
itn_draw_pin_name (const ItnBrush *brush, const ItnPin *pin)
{
  g_autoptr (PangoLayout) layout = itn_paint_new_text (pin->name, 11, PANGO_WEIGHT_NORMAL);
  ItnPoint at = itn_pin_get_centre (pin);
  ItnRect box;

  itn_paint_wrap_text (layout, ITN_PIN_NAME_REACH - 32, 1, PANGO_ALIGN_LEFT);
  box = itn_paint_measure_text (layout);
  box.x = pin->side == ITN_SIDE_OUTPUT ? at.x + 17 : at.x - 17 - box.width;
  box.y = at.y - round (box.height / 2);
  itn_draw_callout (brush, (ItnCaption){ layout, box }, pin->type->colour, 0.5);
}

/* In pixels, for what is drawn beside `near`. */
static double
get_room_below (ItnCanvas *self, ItnPoint near)
{
  ItnRect view = itn_scroller_get_view (ITN_SCROLLER (self));

  return view.y + view.height - 16 - round (near.y * self->zoom + REMARK_GAP);
}

/* Clear of a wire's name. */
static double
get_room_above (ItnCanvas *self, ItnPoint near)
{
  return round (near.y * self->zoom - 10 - MAX (REMARK_GAP, NAME_REACH * self->zoom)) - 12 -
         itn_scroller_get_view (ITN_SCROLLER (self)).y;
}

/* Takes its place below `near`, or above where there is no room. */
static void
draw_beside (
    ItnCanvas *self, GtkSnapshot *snapshot, ItnPoint near, PangoLayout *layout, guint32 colour)
{
  ItnRect view = itn_scroller_get_view (ITN_SCROLLER (self)), box = itn_paint_measure_text (layout);
  g_auto (ItnBrush) brush = { 0 };

  box.x = round (MAX (view.x + 16, MIN (near.x * self->zoom - box.width / 2,
                                        view.x + view.width - box.width - 16)));
  box.y = round (near.y * self->zoom + REMARK_GAP);
  if (box.height > get_room_below (self, near))
    box.y = view.y + 12 + MAX (0, get_room_above (self, near) - box.height);
  brush = itn_canvas_begin_drawing (self, snapshot,
                                    itn_rect_scale (itn_rect_grow (box, 12), 1 / self->zoom));
  cairo_scale (brush.cr, 1 / self->zoom, 1 / self->zoom);
  itn_draw_callout (&brush, (ItnCaption){ layout, box }, colour, ITN_MESSAGE_PADDING);
}

void
itn_canvas_draw_remark (
    ItnCanvas *self, GtkSnapshot *snapshot, ItnPoint near, const char *words, guint32 colour)
{
  g_autoptr (PangoLayout) layout = itn_paint_new_text (words, 12, PANGO_WEIGHT_NORMAL);

  itn_paint_wrap_text (layout, REMARK_WIDTH, 6, PANGO_ALIGN_LEFT);
  near.y += 8 / self->zoom;
  draw_beside (self, snapshot, near, layout, colour);
}

static void
add_attribute (PangoAttrList *list, PangoAttribute *attribute, gsize start, gsize end)
{
  attribute->start_index = (guint) start;
  attribute->end_index = (guint) end;
  pango_attr_list_insert (list, attribute);
}

/* The heading in bold, and each type faint. */
static PangoLayout *
lay_out_columns (const char *columns)
{
  PangoLayout *layout = itn_paint_new_text (columns, 12, PANGO_WEIGHT_NORMAL);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  gsize start = strcspn (columns, "\n");
  /* A colour, as Pango would keep an alpha for all the text that is drawn after. */
  guint32 faint = itn_canvas_get_theme ()->faint_ink;

  add_attribute (attributes, pango_attr_weight_new (PANGO_WEIGHT_BOLD), 0, start);
  while (columns[start++] != '\0')
    {
      gsize length = strcspn (columns + start, "\n");
      const char *colon = g_strrstr_len (columns + start, (gssize) length, ": ");

      add_attribute (attributes,
                     pango_attr_foreground_new ((faint >> 16 & 0xff) * 257,
                                                (faint >> 8 & 0xff) * 257, (faint & 0xff) * 257),
                     colon != NULL ? (gsize) (colon - columns) : start, start + length);
      start += length;
    }
  pango_layout_set_single_paragraph_mode (layout, FALSE);
  pango_layout_set_attributes (layout, attributes);
  itn_paint_wrap_text (layout, REMARK_WIDTH, 1, PANGO_ALIGN_LEFT);
  return layout;
}

/* As many as fit on one side of the wire. */
static void
draw_columns (ItnCanvas *self, GtkSnapshot *snapshot, ItnHit wire)
{
  ItnPoint middle = itn_link_get_middle (wire.link);
  double room = MAX (get_room_below (self, middle), get_room_above (self, middle));

  for (guint lines = ITN_COLUMN_LINES; lines > 0; lines--)
    {
      g_autofree char *columns = itn_canvas_describe_columns (self, wire, lines);
      g_autoptr (PangoLayout) layout = columns != NULL ? lay_out_columns (columns) : NULL;

      if (layout == NULL)
        return;
      if (itn_paint_measure_text (layout).height <= room)
        {
          draw_beside (self, snapshot, middle, layout, itn_canvas_get_theme ()->wire);
          return;
        }
    }
}

static void
draw_ports (ItnCanvas *self, GtkSnapshot *snapshot, ItnHit item)
{
  g_auto (ItnBrush) brush = { 0 };

  if (item.figure == NULL || self->zoom < ITN_LEGIBLE_ZOOM)
    return;
  brush = itn_canvas_begin_drawing (
      self, snapshot, itn_rect_grow (itn_figure_get_plate (item.figure), ITN_PIN_NAME_REACH));
  for (guint i = 0; i < item.figure->pins->len; i++)
    {
      const ItnPin *pin = item.figure->pins->pdata[i];

      if (pin == item.pin)
        itn_draw_pin_halo (&brush, pin, 0.35);
      else if (itn_pin_is_latent (pin))
        itn_draw_pin (&brush, pin);
      itn_draw_pin_name (&brush, pin);
    }
}

static void
draw_splice (ItnCanvas *self, const ItnBrush *brush)
{
  ItnCurve curve = itn_link_get_curve (self->splice);

  itn_draw_glow (brush, curve, brush->theme->accent);
  itn_draw_curve (brush, curve, brush->theme->accent, FALSE);
  itn_draw_pin_halo (brush, self->splice->from, 0.35);
  itn_draw_pin_halo (brush, self->splice->to, 0.35);
}

static void
draw_awaited (ItnCanvas *self, GtkSnapshot *snapshot)
{
  ItnRect plate = self->awaited;
  const ItnPin *pin = self->awaiting;
  double middle = plate.y + plate.height / 2;
  g_auto (ItnBrush) brush =
      itn_canvas_begin_drawing (self, snapshot, itn_canvas_get_visible (self));

  if (pin != NULL)
    {
      ItnPoint port = itn_pin_get_centre (pin);

      itn_draw_curve (&brush,
                      pin->side == ITN_SIDE_OUTPUT
                          ? itn_curve_between (port, (ItnPoint){ plate.x, middle })
                          : itn_curve_between ((ItnPoint){ plate.x + plate.width, middle }, port),
                      pin->type->colour, TRUE);
      itn_draw_pin (&brush, pin);
    }
  itn_draw_rounded (brush.cr, plate, plate.width / 4, brush.theme->accent, 0.1);
  itn_paint_rounded (brush.cr, plate, plate.width / 4);
  cairo_set_dash (brush.cr, (double[]){ 5, 4 }, 2, 0);
  itn_draw_stroke (brush.cr, brush.theme->accent, 1, 1.5);
}

ItnBrush
itn_canvas_begin_drawing (ItnCanvas *self, GtkSnapshot *snapshot, ItnRect area)
{
  ItnRect view = itn_scroller_get_view (ITN_SCROLLER (self)),
          shown = itn_canvas_to_widget (self, area);
  graphene_rect_t bounds = GRAPHENE_RECT_INIT ((float) shown.x, (float) shown.y,
                                               (float) shown.width, (float) shown.height);
  ItnBrush brush = { NULL, itn_canvas_get_theme (), self->zoom };

  graphene_rect_intersection (
      &bounds, &GRAPHENE_RECT_INIT (0, 0, (float) view.width, (float) view.height), &bounds);
  graphene_rect_round_extents (&bounds, &bounds);
  brush.cr = gtk_snapshot_append_cairo (snapshot, &bounds);
  cairo_translate (brush.cr, -view.x, -view.y);
  cairo_scale (brush.cr, self->zoom, self->zoom);
  cairo_set_line_join (brush.cr, CAIRO_LINE_JOIN_ROUND);
  return brush;
}

void
itn_brush_clear (ItnBrush *brush)
{
  g_clear_pointer (&brush->cr, cairo_destroy);
}

void
itn_canvas_snapshot_underlay (ItnCanvas *self, GtkSnapshot *snapshot)
{
  ItnRect reach = itn_scene_get_lift (self->scene).active
                      ? itn_scene_get_layer_reach (self->scene, ITN_LAYER_STRETCHED)
                      : (ItnRect){ 0 };
  g_auto (ItnBrush) brush = { 0 };

  if (self->splice != NULL)
    reach = itn_rect_include (reach, itn_link_get_reach (self->splice));
  if (reach.width <= 0)
    return;
  brush = itn_canvas_begin_drawing (self, snapshot, reach);
  /* These are drawn afresh in every frame, and move too fast for the difference to show. */
  cairo_set_antialias (brush.cr, CAIRO_ANTIALIAS_FAST);
  cairo_set_tolerance (brush.cr, 0.4);
  itn_draw_layer (&brush, self->scene, ITN_LAYER_STRETCHED);
  if (self->splice != NULL)
    draw_splice (self, &brush);
}

void
itn_canvas_snapshot_overlay (ItnCanvas *self, GtkSnapshot *snapshot)
{
  ItnHit current, first;

  if (self->drag.moved && self->drag.tool->draw != NULL)
    self->drag.tool->draw (self, &self->drag, snapshot);
  if (self->awaited.width > 0)
    draw_awaited (self, snapshot);
  if (self->drag.moved || self->editor != NULL || self->awaited.width > 0)
    return;

  current = itn_canvas_get_current (self);
  if (current.pin != NULL && current.figure != self->hover.figure)
    draw_ports (self, snapshot, current);
  draw_ports (self, snapshot, self->hover);
  if (current.link != NULL && itn_scene_count_selected (self->scene, &first) == 1)
    draw_columns (self, snapshot, current);
}
