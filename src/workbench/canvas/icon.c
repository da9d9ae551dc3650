#include "workbench/canvas/icon.h"

#include <librsvg/rsvg.h>

#define GLYPH_SHARE 0.6
#define MAX_SPRITES 512

typedef struct
{
  const char *glyph;
  guint32 colour;
} Look;

static Look
get_look (const ItnModuleType *type)
{
  static const Look looks[] = {
    [ITN_KIND_INPUT] = { "input", 0x2f7de1 },       [ITN_KIND_PREPARE] = { "prepare", 0x12968a },
    [ITN_KIND_COMPUTE] = { "compute", 0x8a4fd3 },   [ITN_KIND_OUTPUT] = { "output", 0x4c9a2a },
    [ITN_KIND_INTERACT] = { "interact", 0xd1458a }, [ITN_KIND_VIEW] = { "view", 0xe56b1f },
    [ITN_KIND_FLOW] = { "flow", 0x627188 },
  };

  return type != NULL ? looks[type->kind] : (Look){ "unknown", 0x9a9996 };
}

guint32
itn_icon_get_colour (const ItnModuleType *type)
{
  return get_look (type).colour;
}

double
itn_icon_get_radius (ItnRect box)
{
  return box.width / 4;
}

static RsvgHandle *
load_glyph (const char *folder, const char *name)
{
  g_autofree char *path = g_strdup_printf (ITN_RESOURCES "/icons/%s/%s.svg", folder, name);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, 0, NULL);

  if (bytes == NULL)
    return NULL;
  return rsvg_handle_new_from_data (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), NULL);
}

static RsvgHandle *
get_glyph (const ItnModuleType *type)
{
  static GHashTable *glyphs;
  RsvgHandle *glyph;

  if (glyphs == NULL)
    glyphs = g_hash_table_new (NULL, NULL);
  glyph = g_hash_table_lookup (glyphs, type);
  if (glyph == NULL && type != NULL)
    glyph = load_glyph ("modules", type->name);
  if (glyph == NULL)
    glyph = load_glyph ("kinds", get_look (type).glyph);
  g_hash_table_insert (glyphs, (gpointer) type, glyph);
  return glyph;
}

static void
draw_vectors (cairo_t *cr, const ItnModuleType *type, ItnRect box)
{
  guint32 colour = itn_icon_get_colour (type);
  double side = box.width * (box.width < 40 ? GLYPH_SHARE * 1.15 : GLYPH_SHARE);
  ItnRect place = itn_rect_around (itn_rect_centre (box), side, side);
  cairo_pattern_t *sheen = cairo_pattern_create_linear (0, box.y, 0, box.y + box.height);

  cairo_pattern_add_color_stop_rgba (sheen, 0, 1, 1, 1, 0.18);
  cairo_pattern_add_color_stop_rgba (sheen, 0.8, 1, 1, 1, 0);
  itn_paint_rounded (cr, box, itn_icon_get_radius (box));
  itn_paint_set_colour (cr, colour, 1);
  cairo_fill_preserve (cr);
  cairo_set_source (cr, sheen);
  cairo_fill (cr);
  cairo_pattern_destroy (sheen);
  rsvg_handle_render_document (get_glyph (type), cr,
                               &(RsvgRectangle){ place.x, place.y, side, side }, NULL);
}

static cairo_surface_t *
get_sprite (const ItnModuleType *type, int width, int height)
{
  static GHashTable *sprites;
  g_autofree char *key = g_strdup_printf ("%p %d %d", (const void *) type, width, height);
  cairo_surface_t *sprite;
  cairo_t *cr;

  if (sprites == NULL)
    sprites = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                     (GDestroyNotify) cairo_surface_destroy);
  sprite = g_hash_table_lookup (sprites, key);
  if (sprite != NULL)
    return sprite;

  if (g_hash_table_size (sprites) >= MAX_SPRITES)
    g_hash_table_remove_all (sprites);
  sprite = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  cr = cairo_create (sprite);
  draw_vectors (cr, type, (ItnRect){ 0, 0, width, height });
  cairo_destroy (cr);
  g_hash_table_insert (sprites, g_steal_pointer (&key), sprite);
  return sprite;
}

void
itn_icon_draw (cairo_t *cr, const ItnModuleType *type, ItnRect box)
{
  ItnRect pixels = box;

  cairo_user_to_device (cr, &pixels.x, &pixels.y);
  cairo_user_to_device_distance (cr, &pixels.width, &pixels.height);
  if (cairo_surface_get_type (cairo_get_target (cr)) != CAIRO_SURFACE_TYPE_IMAGE ||
      pixels.height > 400)
    {
      draw_vectors (cr, type, box);
      return;
    }
  cairo_save (cr);
  cairo_identity_matrix (cr);
  cairo_set_source_surface (
      cr, get_sprite (type, (int) ceil (pixels.width), (int) ceil (pixels.height)),
      floor (pixels.x + 0.5), floor (pixels.y + 0.5));
  cairo_paint (cr);
  cairo_restore (cr);
}
