/* The drags that move modules and notes, resize notes, select with a band, and pan. */
#include "workbench/canvas/canvas-private.h"

#include "itinerary/edits.h"

ItnPoint
itn_canvas_snap_move (ItnCanvas *self, ItnHit grabbed, ItnPoint by)
{
  ItnPoint home, size;

  if (!self->snaps)
    return (ItnPoint){ round (by.x), round (by.y) };
  if (grabbed.figure != NULL)
    itn_node_get_position (grabbed.figure->node, &home.x, &home.y);
  else
    itn_note_get_box (grabbed.card->note, &home.x, &home.y, &size.x, &size.y);
  return itn_point_subtract (itn_canvas_snap (self, itn_point_add (home, by)), home);
}

static ItnPoint
get_offset (ItnCanvas *canvas, const ItnDrag *drag)
{
  return itn_canvas_snap_move (canvas, drag->origin, itn_point_subtract (drag->now, drag->start));
}

/* The wire under a module that is dragged alone and has none of its own. */
static ItnLink *
find_splice (ItnCanvas *canvas, const ItnFigure *figure)
{
  ItnHit first;

  if (figure == NULL || !figure->selected || itn_scene_count_selected (canvas->scene, &first) > 1)
    return NULL;
  for (guint i = 0; i < figure->pins->len; i++)
    if (((ItnPin *) figure->pins->pdata[i])->connected)
      return NULL;
  return itn_canvas_find_splice (canvas, itn_node_get_module_type (figure->node), figure->node,
                                 figure->centre);
}

static void
update_move (ItnCanvas *canvas, ItnDrag *drag)
{
  itn_scene_displace_selection (canvas->scene, get_offset (canvas, drag));
  itn_canvas_offer_splice (canvas, find_splice (canvas, drag->origin.figure));
}

static void
drop_selection (ItnCanvas *canvas, const ItnDrag *drag)
{
  ItnLink *link = find_splice (canvas, drag->origin.figure);
  ItnWire *wire = link != NULL ? link->wire : NULL;
  gpointer grabbed = itn_hit_get_object (drag->origin);

  itn_scene_put_back (canvas->scene);
  itn_edit_begin_group (itn_canvas_get_itinerary (canvas));
  itn_canvas_move_selection (canvas, get_offset (canvas, drag));
  if (wire != NULL)
    itn_canvas_splice (canvas, grabbed, wire);
  itn_edit_end_group (itn_canvas_get_itinerary (canvas));
}

static void
finish_move (ItnCanvas *canvas, const ItnDrag *drag)
{
  if (drag->moved)
    drop_selection (canvas, drag);
  else if (!drag->extends)
    {
      itn_scene_select_only (canvas->scene, drag->origin);
      if (drag->origin.part == ITN_PART_LABEL && !canvas->locked)
        itn_canvas_edit_text (canvas, drag->origin);
    }
}

static void
cancel_move (ItnCanvas *canvas)
{
  itn_scene_put_back (canvas->scene);
}

const ItnTool itn_move_tool = {
  .update = update_move,
  .finish = finish_move,
  .cancel = cancel_move,
  .cursor = "grabbing",
};

static ItnRect
get_resized (ItnCanvas *canvas, const ItnCard *card, ItnPoint by)
{
  ItnRect box;
  ItnPoint corner;

  itn_note_get_box (card->note, &box.x, &box.y, &box.width, &box.height);
  corner =
      itn_canvas_snap (canvas, (ItnPoint){ box.x + box.width + by.x, box.y + box.height + by.y });
  box.width = CLAMP (corner.x - box.x, ITN_CARD_MIN_WIDTH, ITN_MAX_NOTE_SIZE);
  box.height = CLAMP (corner.y - box.y, ITN_CARD_MIN_HEIGHT, ITN_MAX_NOTE_SIZE);
  return box;
}

void
itn_canvas_resize_note (ItnCanvas *self, ItnCard *card, ItnPoint by)
{
  ItnRect box = get_resized (self, card, by);

  itn_edit_set_note_box (itn_canvas_get_itinerary (self), card->note, box.x, box.y, box.width,
                         box.height);
}

static void
update_resize (ItnCanvas *canvas, ItnDrag *drag)
{
  itn_scene_resize_card (
      canvas->scene, drag->origin.card,
      get_resized (canvas, drag->origin.card, itn_point_subtract (drag->now, drag->start)));
}

static void
finish_resize (ItnCanvas *canvas, const ItnDrag *drag)
{
  if (drag->moved)
    itn_canvas_resize_note (canvas, drag->origin.card, itn_point_subtract (drag->now, drag->start));
}

static void
cancel_resize (ItnCanvas *canvas)
{
  itn_scene_restore_cards (canvas->scene);
}

const ItnTool itn_resize_tool = {
  .update = update_resize,
  .finish = finish_resize,
  .cancel = cancel_resize,
  .cursor = "se-resize",
};

static gboolean
is_in_band (ItnHit item, gconstpointer data)
{
  const ItnDrag *drag = data;
  ItnRect band = itn_rect_between (drag->start, drag->now);

  if (drag->extends && itn_hit_is_selected (item))
    return TRUE;
  if (item.figure != NULL)
    return itn_rect_meets (band, itn_figure_get_plate (item.figure));
  return item.card != NULL && itn_rect_meets (band, item.card->box);
}

static void
update_band (ItnCanvas *canvas, ItnDrag *drag)
{
  itn_scene_select_where (canvas->scene, is_in_band, drag);
}

static void
finish_band (ItnCanvas *canvas, const ItnDrag *drag)
{
  if (!drag->moved && !drag->extends)
    itn_canvas_show_value (canvas, drag->origin);
}

static void
draw_band (ItnCanvas *canvas, const ItnDrag *drag, GtkSnapshot *snapshot)
{
  ItnRect band = itn_rect_between (drag->start, drag->now);
  g_auto (ItnBrush) brush =
      itn_canvas_begin_drawing (canvas, snapshot, itn_rect_grow (band, 1 / canvas->zoom));

  cairo_rectangle (brush.cr, band.x, band.y, band.width, band.height);
  itn_paint_set_colour (brush.cr, brush.theme->accent, 0.12);
  cairo_fill_preserve (brush.cr);
  itn_draw_stroke (brush.cr, brush.theme->accent, 0.8, 1 / brush.zoom);
}

const ItnTool itn_band_tool = { .update = update_band, .finish = finish_band, .draw = draw_band };

static void
update_pan (ItnCanvas *canvas, ItnDrag *drag)
{
  itn_canvas_pan (canvas, (ItnPoint){ (drag->start.x - drag->now.x) * canvas->zoom,
                                      (drag->start.y - drag->now.y) * canvas->zoom });
}

const ItnTool itn_pan_tool = { .update = update_pan, .cursor = "grabbing" };
