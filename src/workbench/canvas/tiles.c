#include "workbench/canvas/tiles.h"

#define TILE_SIZE 192

typedef struct
{
  ItnRect area; /* in the document's coordinates times the zoom */
  cairo_surface_t *pixels;
  GskRenderNode *node; /* paints them; a texture would be converted afresh in every frame */
} Tile;

struct _ItnTiles
{
  GArray *tiles;
  ItnLayer layer;
  ItnBrush look;
  int scale;
};

static void
clear_tile (gpointer data)
{
  gsk_render_node_unref (((Tile *) data)->node);
  cairo_surface_destroy (((Tile *) data)->pixels);
}

ItnTiles *
itn_tiles_new (ItnLayer layer)
{
  ItnTiles *self = g_new0 (ItnTiles, 1);

  self->layer = layer;
  self->tiles = g_array_new (FALSE, FALSE, sizeof (Tile));
  g_array_set_clear_func (self->tiles, clear_tile);
  return self;
}

void
itn_tiles_free (ItnTiles *self)
{
  g_array_unref (self->tiles);
  g_free (self);
}

void
itn_tiles_set_look (ItnTiles *self, ItnBrush look, int scale)
{
  if (look.theme != self->look.theme || look.zoom != self->look.zoom ||
      look.grid != self->look.grid || scale != self->scale)
    itn_tiles_damage (self, NULL);
  self->look = look;
  self->scale = scale;
}

static void
drop_tiles (ItnTiles *self, ItnRect area, gboolean inside)
{
  for (guint i = self->tiles->len; i-- > 0;)
    if (itn_rect_meets (g_array_index (self->tiles, Tile, i).area, area) == inside)
      g_array_remove_index_fast (self->tiles, i);
}

void
itn_tiles_damage (ItnTiles *self, const ItnRect *area)
{
  if (area == NULL)
    g_array_set_size (self->tiles, 0);
  else
    drop_tiles (self, itn_rect_scale (*area, self->look.zoom), TRUE);
}

/* Lifted tiles are counted from where the selection rests, so they stay good as it moves. */
static ItnPoint
get_offset (ItnTiles *self, ItnScene *scene)
{
  return self->layer == ITN_LAYER_LIFTED ? itn_scene_get_lift (scene).offset : (ItnPoint){ 0, 0 };
}

static Tile
render (ItnTiles *self, ItnScene *scene, ItnRect area)
{
  Tile tile = {
    area,
    cairo_image_surface_create (self->layer == ITN_LAYER_LIFTED ? CAIRO_FORMAT_ARGB32
                                                                : CAIRO_FORMAT_RGB24,
                                TILE_SIZE * self->scale, TILE_SIZE * self->scale),
    gsk_cairo_node_new (&GRAPHENE_RECT_INIT (0, 0, TILE_SIZE, TILE_SIZE)),
  };
  cairo_t *cr = cairo_create (tile.pixels);
  ItnPoint offset = get_offset (self, scene);

  cairo_scale (cr, self->scale, self->scale);
  cairo_translate (cr, -area.x, -area.y);
  cairo_scale (cr, self->look.zoom, self->look.zoom);
  cairo_translate (cr, -offset.x, -offset.y);
  itn_draw_layer (&(ItnBrush){ cr, self->look.theme, self->look.zoom, self->look.grid }, scene,
                  self->layer);
  cairo_destroy (cr);

  cairo_surface_set_device_scale (tile.pixels, self->scale, self->scale);
  cr = gsk_cairo_node_get_draw_context (tile.node);
  cairo_set_source_surface (cr, tile.pixels, 0, 0);
  cairo_paint (cr);
  cairo_destroy (cr);
  return tile;
}

static GskRenderNode *
get_node (ItnTiles *self, ItnScene *scene, ItnRect area)
{
  Tile tile;

  for (guint i = 0; i < self->tiles->len; i++)
    {
      const Tile *kept = &g_array_index (self->tiles, Tile, i);

      if (kept->area.x == area.x && kept->area.y == area.y)
        return kept->node;
    }
  tile = render (self, scene, area);
  g_array_append_val (self->tiles, tile);
  return tile.node;
}

static void
append_tiles (ItnTiles *self, ItnScene *scene, ItnRect view, ItnRect filled, GtkSnapshot *snapshot)
{
  ItnPoint first = { floor (view.x / TILE_SIZE) * TILE_SIZE,
                     floor (view.y / TILE_SIZE) * TILE_SIZE };
  int columns = (int) ceil ((view.x - first.x + view.width) / TILE_SIZE);
  int rows = (int) ceil ((view.y - first.y + view.height) / TILE_SIZE);

  drop_tiles (self, itn_rect_grow (view, TILE_SIZE), FALSE);
  for (int row = 0; row < rows; row++)
    for (int column = 0; column < columns; column++)
      {
        ItnRect area = { first.x + column * TILE_SIZE, first.y + row * TILE_SIZE, TILE_SIZE,
                         TILE_SIZE };

        if (!itn_rect_meets (area, filled))
          continue;
        gtk_snapshot_save (snapshot);
        gtk_snapshot_translate (
            snapshot, &GRAPHENE_POINT_INIT ((float) (area.x - view.x), (float) (area.y - view.y)));
        gtk_snapshot_append_node (snapshot, get_node (self, scene, area));
        gtk_snapshot_restore (snapshot);
      }
}

void
itn_tiles_snapshot (ItnTiles *self, ItnScene *scene, ItnRect view, GtkSnapshot *snapshot)
{
  ItnPoint offset = get_offset (self, scene);
  ItnPoint back = { -round (offset.x * self->look.zoom), -round (offset.y * self->look.zoom) };
  ItnRect filled =
      self->layer == ITN_LAYER_LIFTED
          ? itn_rect_scale (itn_scene_get_layer_reach (scene, self->layer), self->look.zoom)
          : view;

  append_tiles (self, scene, itn_rect_shift (view, back), itn_rect_shift (filled, back), snapshot);
}
