#include "workbench/canvas/export.h"

#include "base/outputs.h"
#include "workbench/canvas/draw.h"
#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>
#include <itinera/base/error.h>

#define MARGIN 24

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)

typedef struct
{
  const char *extension;
  double scale; /* its units for one of the document's */
  double max_side, max_area;
  /* NULL for pixels. */
  cairo_surface_t *(*new_surface) (cairo_write_func_t, void *, double, double);
} Format;

/* PNG is sharp on a dense screen, and takes at most 128 MB to draw. 14,400 points is the largest
 * page that PDF readers must show. */
static const Format formats[] = {
  { ".png", 2, 16384, 32e6, NULL },
  { ".svg", 0.75, 1e6, INFINITY, cairo_svg_surface_create_for_stream },
  { ".pdf", 0.75, 14400, INFINITY, cairo_pdf_surface_create_for_stream },
};

static const Format *
find_format (const char *path)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_str_has_suffix (lower, formats[i].extension))
      return &formats[i];
  return NULL;
}

static double
find_scale (const Format *format, ItnRect area)
{
  double by_side = format->max_side / MAX (area.width, area.height);
  double by_area = sqrt (format->max_area / (area.width * area.height));

  return fmin (format->scale, fmin (by_side, by_area));
}

/* Vectors keep their detail at any scale. */
static double
find_zoom (const Format *format, ItnRect area)
{
  return format->new_surface != NULL ? 1 : find_scale (format, area);
}

static cairo_status_t
append_bytes (void *bytes, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_status_t
render (ItnScene *scene, ItnRect area, const Format *format, GByteArray *bytes)
{
  double scale = find_scale (format, area);
  double width = fmax (1, round (area.width * scale));
  double height = fmax (1, round (area.height * scale));
  g_autoptr (cairo_surface_t) surface =
      format->new_surface != NULL
          ? format->new_surface (append_bytes, bytes, width, height)
          : cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int) width, (int) height);
  ItnTheme theme = *itn_theme_get (FALSE);
  ItnBrush brush = { cairo_create (surface), &theme, find_zoom (format, area) };
  cairo_status_t status;

  theme.paper = ITN_WHITE;
  cairo_scale (brush.cr, scale, scale);
  cairo_translate (brush.cr, -area.x, -area.y);
  itn_draw_scene (&brush, scene);
  status = cairo_status (brush.cr);
  cairo_destroy (brush.cr);
  if (status != CAIRO_STATUS_SUCCESS)
    return status;
  if (format->new_surface == NULL)
    return cairo_surface_write_to_png_stream (surface, append_bytes, bytes);
  cairo_surface_finish (surface);
  return cairo_surface_status (surface);
}

gboolean
itn_export_picture (ItnItinerary *itinerary, const char *path, gboolean *legible, GError **error)
{
  /* A scene of its own has no selection and no marks. */
  g_autoptr (ItnScene) scene = itn_scene_new (itinerary);
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  g_autofree char *name = g_filename_display_basename (path);
  ItnRect area = itn_rect_grow (itn_scene_get_bounds (scene), MARGIN);
  const Format *format = find_format (path);
  g_autoptr (ItnOutputs) outputs = itn_outputs_new ();
  ItnOutput *output;
  cairo_status_t status;

  if (format == NULL)
    return itn_fail (error, ITN_ERROR_FILE,
                     _ ("“%s” was not written. End the name in .png, .svg or .pdf."), name);
  status = render (scene, area, format, bytes);
  if (status != CAIRO_STATUS_SUCCESS)
    return itn_fail (error, ITN_ERROR_FILE, _ ("Cannot draw “%s”: %s."), name,
                     cairo_status_to_string (status));
  if (legible != NULL)
    *legible = find_zoom (format, area) >= ITN_LEGIBLE_ZOOM;
  output = itn_outputs_get (outputs, path, ITN_OUTPUT_REPLACE, 0, "", error);
  return output != NULL && itn_output_write (output, bytes->data, bytes->len, error) &&
         itn_outputs_publish (outputs, error);
}
