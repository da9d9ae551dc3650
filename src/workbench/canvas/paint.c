#include "workbench/canvas/paint.h"

const ItnTheme *
itn_theme_get (gboolean dark)
{
  static const ItnTheme light_theme = {
    .paper = 0xfdfdfe,
    .ink = 0x24272e,
    .faint_ink = 0x666c78,
    .wire = 0x9aa1ad,
    .accent = 0x3584e4,
    .success = 0x1f9459,
    .warning = 0xe09200,
    .failure = 0xd11f2c,
    .note = 0xfdf4cf,
  };
  static const ItnTheme dark_theme = {
    .paper = 0x1d1e21,
    .ink = 0xf1f2f4,
    .faint_ink = 0xa3a8b2,
    .wire = 0x7d8491,
    .accent = 0x78aeed,
    .success = 0x3fc581,
    .warning = 0xf2b632,
    .failure = 0xff6f68,
    .note = 0x38342a,
  };

  return dark ? &dark_theme : &light_theme;
}

guint32
itn_colour_mix (guint32 from, guint32 to, double amount)
{
  guint32 mixed = 0;

  for (int shift = 0; shift < 24; shift += 8)
    mixed |=
        (guint32) lround (((from >> shift) & 255) * (1 - amount) + ((to >> shift) & 255) * amount)
        << shift;
  return mixed;
}

void
itn_paint_set_colour (cairo_t *cr, guint32 colour, double alpha)
{
  cairo_set_source_rgba (cr, (colour >> 16) / 255.0, ((colour >> 8) & 255) / 255.0,
                         (colour & 255) / 255.0, alpha);
}

void
itn_paint_rounded (cairo_t *cr, ItnRect box, double radius)
{
  double r = MIN (radius, MIN (box.width, box.height) / 2);
  ItnRect in = itn_rect_grow (box, -r);

  cairo_new_sub_path (cr);
  cairo_arc (cr, in.x + in.width, in.y, r, -G_PI_2, 0);
  cairo_arc (cr, in.x + in.width, in.y + in.height, r, 0, G_PI_2);
  cairo_arc (cr, in.x, in.y + in.height, r, G_PI_2, G_PI);
  cairo_arc (cr, in.x, in.y, r, G_PI, 3 * G_PI_2);
  cairo_close_path (cr);
}

/* Every other corner lies at `inner`. The first points up, turned clockwise by `turn`. */
static void
add_polygon (cairo_t *cr, int corners, double outer, double inner, double turn)
{
  for (int i = 0; i < corners; i++)
    {
      double angle = turn + 2 * G_PI * i / corners;
      double radius = i % 2 ? inner : outer;

      cairo_line_to (cr, radius * sin (angle), -radius * cos (angle));
    }
}

static void
add_cross (cairo_t *cr)
{
  for (int arm = 0; arm < 4; arm++)
    {
      cairo_line_to (cr, -0.4, -1.1);
      cairo_line_to (cr, 0.4, -1.1);
      cairo_line_to (cr, 0.4, -0.4);
      cairo_rotate (cr, G_PI_2);
    }
}

void
itn_paint_shape (cairo_t *cr, ItnShape shape, ItnPoint centre, double radius)
{
  cairo_save (cr);
  cairo_translate (cr, centre.x, centre.y);
  cairo_scale (cr, radius, radius);
  cairo_new_sub_path (cr);
  switch (shape)
    {
    case ITN_SHAPE_CIRCLE:
      cairo_arc (cr, 0, 0, 1, 0, 2 * G_PI);
      break;
    case ITN_SHAPE_SQUARE:
      cairo_rectangle (cr, -0.9, -0.9, 1.8, 1.8);
      break;
    case ITN_SHAPE_DIAMOND:
      add_polygon (cr, 4, 1.2, 1.2, 0);
      break;
    case ITN_SHAPE_TRIANGLE:
      add_polygon (cr, 3, 1.3, 1.3, 0);
      break;
    case ITN_SHAPE_WEDGE:
      add_polygon (cr, 3, 1.3, 1.3, G_PI);
      break;
    case ITN_SHAPE_ARROW:
      add_polygon (cr, 3, 1.3, 1.3, G_PI_2);
      break;
    case ITN_SHAPE_PENTAGON:
      add_polygon (cr, 5, 1.15, 1.15, 0);
      break;
    case ITN_SHAPE_HEXAGON:
      add_polygon (cr, 6, 1.1, 1.1, G_PI_2);
      break;
    case ITN_SHAPE_STAR:
      add_polygon (cr, 10, 1.35, 0.62, 0);
      break;
    case ITN_SHAPE_CROSS:
      add_cross (cr);
      break;
    case ITN_SHAPE_BAR:
      cairo_rectangle (cr, -0.55, -1.2, 1.1, 2.4);
      break;
    case ITN_SHAPE_HALF_DISC:
      cairo_arc (cr, -0.55, 0, 1.2, -G_PI_2, G_PI_2);
      break;
    case ITN_SHAPE_RING:
      cairo_arc (cr, 0, 0, 1, 0, 2 * G_PI);
      cairo_new_sub_path (cr);
      cairo_arc_negative (cr, 0, 0, 0.5, 2 * G_PI, 0);
      break;
    }
  cairo_close_path (cr);
  cairo_restore (cr);
}

static PangoContext *
get_context (void)
{
  static PangoContext *context;

  if (context == NULL)
    {
      cairo_font_options_t *options = cairo_font_options_create ();

      context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
      cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
      cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_SLIGHT);
      cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
      pango_cairo_context_set_font_options (context, options);
      cairo_font_options_destroy (options);
    }
  return context;
}

PangoLayout *
itn_paint_new_text (const char *text, double size, PangoWeight weight)
{
  PangoLayout *layout = pango_layout_new (get_context ());
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string ("Cantarell, Sans");
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  pango_font_description_set_absolute_size (font, size * PANGO_SCALE);
  pango_font_description_set_weight (font, weight);
  pango_layout_set_font_description (layout, font);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_text (layout, valid, -1);
  return layout;
}

void
itn_paint_wrap_text (PangoLayout *layout, int width, int lines, PangoAlignment alignment)
{
  pango_layout_set_width (layout, width * PANGO_SCALE);
  pango_layout_set_height (layout, -lines);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_alignment (layout, alignment);
}

ItnRect
itn_paint_measure_text (PangoLayout *layout)
{
  int width, height;

  pango_layout_get_pixel_size (layout, &width, &height);
  return (ItnRect){ 0, 0, width, height };
}

void
itn_paint_text (cairo_t *cr, PangoLayout *layout, double x, double y, guint32 colour)
{
  PangoRectangle extent;

  pango_layout_get_pixel_extents (layout, NULL, &extent);
  itn_paint_set_colour (cr, colour, 1);
  cairo_move_to (cr, x - extent.x, y);
  pango_cairo_show_layout (cr, layout);
  cairo_new_path (cr);
}
