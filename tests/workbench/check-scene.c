#include "itinerary/edits.h"
#include "support/files.h"
#include "workbench/canvas/draw.h"
#include "workbench/canvas/icon.h"
#include <cairo-pdf.h>
#include <cairo-svg.h>

static ItnScene *
new_scene (void)
{
  g_autoptr (ItnItinerary) itinerary =
      itn_itinerary_parse ("<itinerary format='1'>"
                           "<module label='A' type='for-each-number' x='100' y='100'/>"
                           "<module label='B' type='text-view' x='300' y='100'/>"
                           "<module label='C' type='time-machine' x='300' y='300'/>"
                           "<wire from='A' output='number' to='B' input='value'/>"
                           "<wire from='Ghost' output='out' to='C' input='in'/>"
                           "<wire from='Ghost' output='other' to='Phantom' input='in'/>"
                           "</itinerary>",
                           NULL, NULL);

  return itn_scene_new (itinerary);
}

static ItnHit
pick (ItnScene *scene, double x, double y)
{
  return itn_scene_pick (scene, (ItnPoint){ x, y }, 6);
}

static void
test_picking (void)
{
  g_autoptr (ItnScene) scene = new_scene ();

  g_assert_cmpstr (itn_node_get_label (pick (scene, 100, 100).figure->node), ==, "A");
  g_assert_null (pick (scene, 100, 100).pin);
  g_assert_cmpstr (pick (scene, 133, 103).pin->name, ==, "number");
  g_assert_cmpstr (pick (scene, 267, 97).pin->name, ==, "value");
  g_assert_true (pick (scene, 200, 104).link == itn_scene_get_links (scene)->pdata[0]);
  g_assert_null (pick (scene, 200, 120).link);
  g_assert_null (pick (scene, 200, 120).figure);
  /* Far out, where the slack is wider than a module. */
  g_assert_null (itn_scene_pick (scene, (ItnPoint){ 100, 100 }, 120).pin);
}

static void
test_follows_the_document (void)
{
  g_autoptr (ItnScene) scene = new_scene ();
  ItnItinerary *itinerary = itn_scene_get_itinerary (scene);
  ItnNode *b = itn_itinerary_find_node (itinerary, "B");

  itn_scene_select_only (scene, pick (scene, 300, 100));
  itn_edit_move_node (itinerary, b, 500, 100);
  g_assert_null (pick (scene, 300, 100).figure);
  g_assert_true (pick (scene, 500, 100).figure->selected);

  itn_edit_remove_node (itinerary, b);
  g_assert_cmpuint (itn_scene_get_figures (scene)->len, ==, 2);
  g_assert_false (pick (scene, 130, 100).pin->connected);
  itn_edit_undo (itinerary);
  g_assert_true (pick (scene, 130, 100).pin->connected);
  g_assert_nonnull (pick (scene, 400, 100).link);
}

/* Takes `surface`. */
static void
draw (ItnScene *scene, cairo_surface_t *surface, gboolean dark)
{
  cairo_t *cr = cairo_create (surface);

  itn_draw_scene (&(ItnBrush){ cr, itn_theme_get (dark), 1 }, scene);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
}

static guint32
get_pixel (const guint32 *pixels, int x, int y)
{
  return pixels[y * 600 + x] & 0xffffff;
}

/* Culling and damage rely on it. */
static void
test_figure_stays_within_its_reach (void)
{
  g_autoptr (ItnItinerary) itinerary = itn_itinerary_new ();
  g_autoptr (ItnScene) scene = itn_scene_new (itinerary);
  g_autofree char *words = g_strnfill (900, 'W');
  g_autofree guint32 *pixels = g_new (guint32, 600 * 600);
  const ItnModuleType *type = itn_registry_find_module ("copy");
  ItnMark marks[] = { { ITN_ACTIVITY_RUNNING, 0, 1, words, NULL, words },
                      { ITN_ACTIVITY_FAILED, 0, 1, words, words, words } };

  itn_edit_add_node (itinerary, type, words, 300, 200);
  for (guint i = 0; i < G_N_ELEMENTS (marks); i++)
    {
      ItnFigure *figure = pick (scene, 300, 200).figure;

      itn_scene_set_mark (scene, figure, &marks[i]);
      itn_scene_select_only (scene, (ItnHit){ .figure = figure });
      draw (scene,
            cairo_image_surface_create_for_data ((guchar *) pixels, CAIRO_FORMAT_RGB24, 600, 600,
                                                 2400),
            TRUE);
      g_assert_cmphex (get_pixel (pixels, 300, 225), ==, itn_icon_get_colour (type));
      for (int y = 0; y < 600; y++)
        for (int x = 0; x < 600; x++)
          if (!itn_rect_holds (itn_figure_get_reach (figure), (ItnPoint){ x, y }))
            g_assert_cmphex (get_pixel (pixels, x, y), ==, itn_theme_get (TRUE)->paper);
    }
}

/* 600 pixels square. */
static guint32 *
render (ItnScene *scene, int grid)
{
  guint32 *pixels = g_new (guint32, 600 * 600);
  cairo_surface_t *surface =
      cairo_image_surface_create_for_data ((guchar *) pixels, CAIRO_FORMAT_RGB24, 600, 600, 2400);
  cairo_t *cr = cairo_create (surface);

  itn_draw_scene (&(ItnBrush){ cr, itn_theme_get (FALSE), 1, grid }, scene);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return pixels;
}

static gboolean
has_pixel (ItnScene *scene, int grid, ItnRect area, guint32 colour)
{
  g_autofree guint32 *pixels = render (scene, grid);

  for (int y = 0; y < area.height; y++)
    for (int x = 0; x < area.width; x++)
      if (get_pixel (pixels, (int) area.x + x, (int) area.y + y) == colour)
        return TRUE;
  return FALSE;
}

static void
test_signs (void)
{
  g_autoptr (ItnItinerary) itinerary = itn_itinerary_new ();
  g_autoptr (ItnScene) scene = itn_scene_new (itinerary);
  const ItnTheme *theme = itn_theme_get (FALSE);
  ItnNode *filter =
      itn_edit_add_node (itinerary, itn_registry_find_module ("filter"), NULL, 100, 100);
  ItnNode *share =
      itn_edit_add_node (itinerary, itn_registry_find_module ("share"), NULL, 300, 300);
  ItnRect badge = { 115, 54, 12, 12 }, junction = { 296, 284, 8, 2 };

  /* The P stands on a disc of paper, within the plate's lower left corner. */
  itn_edit_add_node (itinerary, itn_registry_find_module ("copy"), NULL, 300, 100);
  g_assert_true (has_pixel (scene, 0, (ItnRect){ 78, 120, 4, 6 }, theme->paper));
  g_assert_false (has_pixel (scene, 0, (ItnRect){ 278, 120, 4, 6 }, theme->paper));

  g_assert_false (has_pixel (scene, 0, badge, theme->faint_ink));
  itn_scene_set_mark (scene, pick (scene, 100, 100).figure, &(ItnMark){ .stale = TRUE });
  g_assert_true (has_pixel (scene, 0, badge, theme->faint_ink));

  g_assert_true (has_pixel (scene, 0, junction, itn_any_type.colour));
  itn_edit_connect (itinerary, filter, "table", share, "in", NULL);
  g_assert_true (has_pixel (scene, 0, junction, itn_table_type.colour));

  g_assert_false (has_pixel (scene, 25, (ItnRect){ 500, 525, 1, 1 }, theme->paper));
  g_assert_true (has_pixel (scene, 25, (ItnRect){ 510, 525, 1, 1 }, theme->paper));
}

static void
test_notes_and_lifting (void)
{
  g_autoptr (ItnScene) scene = new_scene ();
  ItnItinerary *itinerary = itn_scene_get_itinerary (scene);
  ItnNote *note = itn_edit_add_note (itinerary, "<b>Behind", 40, 40, 200, 160);
  g_autofree guint32 *before = NULL;
  g_autofree guint32 *after = NULL;

  g_assert_null (pick (scene, 100, 100).card);
  g_assert_null (pick (scene, 200, 100).card);
  g_assert_true (pick (scene, 50, 190).card->note == note);
  g_assert_cmpint (pick (scene, 238, 198).part, ==, ITN_PART_CORNER);
  g_assert_cmpint (pick (scene, 100, 143).part, ==, ITN_PART_LABEL);
  g_assert_cmpstr (pango_layout_get_text (itn_card_get_text (pick (scene, 50, 190).card)), ==,
                   "<b>Behind");

  itn_scene_select (scene, pick (scene, 50, 190), TRUE);
  itn_scene_select (scene, pick (scene, 100, 100), TRUE);
  before = render (scene, 0);
  itn_scene_displace_selection (scene, (ItnPoint){ 0, 300 });
  g_assert_cmpint (itn_scene_get_layer (scene, pick (scene, 50, 490)), ==, ITN_LAYER_LIFTED);
  g_assert_cmpint (itn_scene_get_layer (scene, pick (scene, 100, 400)), ==, ITN_LAYER_LIFTED);
  g_assert_cmpint (itn_scene_get_layer (scene, pick (scene, 200, 250)), ==, ITN_LAYER_STRETCHED);
  g_assert_cmpint (itn_scene_get_layer (scene, pick (scene, 300, 100)), ==, ITN_LAYER_RESTING);
  itn_scene_put_back (scene);
  after = render (scene, 0);
  g_assert_cmpmem (before, 600 * 2400, after, 600 * 2400);
}

static void
test_draws_as_vectors (void)
{
  g_autoptr (ItnScene) scene = new_scene ();
  g_autofree char *svg_path = itn_test_path ("scene.svg");
  g_autofree char *pdf_path = itn_test_path ("scene.pdf");
  g_autofree char *svg = NULL;
  g_autofree char *pdf = NULL;

  draw (scene, cairo_svg_surface_create (svg_path, 400, 400), FALSE);
  draw (scene, cairo_pdf_surface_create (pdf_path, 400, 400), FALSE);
  svg = itn_test_read (svg_path);
  pdf = itn_test_read (pdf_path);
  itn_assert_contains (svg, "<linearGradient");
  g_assert_null (strstr (svg, "<image"));
  g_assert_true (g_str_has_prefix (pdf, "%PDF"));
}

static void
test_every_module_has_an_icon (void)
{
  for (const ItnModuleType *const *type = itn_registry_get_modules (); *type != NULL; type++)
    {
      g_autofree char *path =
          g_strdup_printf (ITN_RESOURCES "/icons/modules/%s.svg", (*type)->name);
      g_autoptr (GError) error = NULL;

      g_resources_get_info (path, 0, NULL, NULL, &error);
      g_assert_no_error (error);
    }
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  g_test_add_func ("/scene/picking", test_picking);
  g_test_add_func ("/scene/follows-the-document", test_follows_the_document);
  g_test_add_func ("/scene/reach", test_figure_stays_within_its_reach);
  g_test_add_func ("/scene/signs", test_signs);
  g_test_add_func ("/scene/notes-and-lifting", test_notes_and_lifting);
  g_test_add_func ("/scene/vectors", test_draws_as_vectors);
  g_test_add_func ("/scene/icons", test_every_module_has_an_icon);
  return g_test_run ();
}
