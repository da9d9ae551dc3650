#include "workbench/canvas/export.h"

#include "support/files.h"
#include <cairo.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)

#define NOTE "<note x='-500' y='40' width='300' height='100'>Why</note>"
#define FAR_APART                                                                                  \
  "<module label='A' type='filter' x='-100000000' y='0'/>"                                         \
  "<module label='B' type='filter' x='100000000' y='0'/>"                                          \
  "<wire from='A' output='table' to='B' input='table'/>"

static char *export(const char *body, const char *name, gboolean *legible, GError **error)
{
  g_autofree char *xml = g_strdup_printf ("<itinerary format='1'>%s</itinerary>", body);
  g_autoptr (ItnItinerary) itinerary = itn_itinerary_parse (xml, NULL, NULL);
  g_autofree char *path = itn_test_path (name);

  return itn_export_picture (itinerary, path, legible, error) ? g_steal_pointer (&path) : NULL;
}

static cairo_surface_t *
export_pixels (const char *body, gboolean *legible)
{
  g_autofree char *path = export(body, "picture.png", legible, NULL);
  cairo_surface_t *image = cairo_image_surface_create_from_png (path);

  g_assert_cmpint (cairo_surface_status (image), ==, CAIRO_STATUS_SUCCESS);
  return image;
}

static guint32
get_pixel (cairo_surface_t *image, gsize x, gsize y)
{
  guint32 pixel;

  memcpy (&pixel,
          cairo_image_surface_get_data (image) + y * cairo_image_surface_get_stride (image) + x * 4,
          sizeof pixel);
  return pixel & 0xffffff;
}

static void
test_notes_on_white (void)
{
  gboolean legible = FALSE;
  g_autoptr (cairo_surface_t) image = export_pixels (NOTE, &legible);

  /* Twice the note's size, with 20 all round for what it draws outside its box and 24 of margin. */
  g_assert_cmpint (cairo_image_surface_get_width (image), ==, 2 * (300 + 2 * 44));
  g_assert_cmpint (cairo_image_surface_get_height (image), ==, 2 * (100 + 2 * 44));
  g_assert_cmphex (get_pixel (image, 0, 0), ==, 0xffffff);
  g_assert_cmphex (get_pixel (image, 400, 180), !=, 0xffffff);
  g_assert_true (legible);
}

static void
test_huge (void)
{
  gboolean legible = TRUE;
  g_autoptr (cairo_surface_t) image = export_pixels (FAR_APART, &legible);

  g_assert_cmpint (cairo_image_surface_get_width (image), ==, 16384);
  g_assert_false (legible);
}

static void
test_vectors (void)
{
  static const char *const cases[][3] = {
    { NOTE, "a.svg", "<?xml" },
    { NOTE, "a.PDF", "%PDF-" },
    { FAR_APART, "b.svg", "<?xml" },
    { FAR_APART, "b.pdf", "%PDF-" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autofree char *path = export(cases[i][0], cases[i][1], NULL, &error);
      g_autofree char *text = NULL;

      g_assert_no_error (error);
      g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
      g_assert_true (g_str_has_prefix (text, cases[i][2]));
    }
}

static void
test_other_extension (void)
{
  g_autofree char *path = itn_test_write ("work.itn", "precious");
  g_autoptr (GError) error = NULL;
  g_autofree char *written = export(NOTE, "work.itn", NULL, &error);
  g_autofree char *text = NULL;

  g_assert_null (written);
  g_assert_nonnull (strstr (error->message, ".png, .svg or .pdf"));
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, "precious");
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  g_test_add_func ("/export/notes-on-white", test_notes_on_white);
  g_test_add_func ("/export/huge", test_huge);
  g_test_add_func ("/export/vectors", test_vectors);
  g_test_add_func ("/export/other-extension", test_other_extension);
  return g_test_run ();
}
