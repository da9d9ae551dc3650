/* Draws the part of a grid that is in view. */
#include "workbench/viewers/grid-private.h"

#include "workbench/widgets/wording.h"
#include <glib/gi18n.h>

typedef struct
{
  ItnGrid *grid;
  GtkSnapshot *snapshot;
  GdkRGBA ink, accent;
  ItnRect body;
  gint64 first_row, end_row;
} Frame;

static graphene_rect_t
to_graphene (ItnRect rect)
{
  return GRAPHENE_RECT_INIT ((float) rect.x, (float) rect.y, (float) rect.width,
                             (float) rect.height);
}

static void
fill (const Frame *frame, ItnRect rect, GdkRGBA colour, float alpha)
{
  graphene_rect_t bounds = to_graphene (rect);

  colour.alpha *= alpha;
  gtk_snapshot_append_color (frame->snapshot, &colour, &bounds);
}

static void
push_clip (const Frame *frame, ItnRect rect)
{
  graphene_rect_t bounds = to_graphene (rect);

  gtk_snapshot_push_clip (frame->snapshot, &bounds);
}

static void
draw_text (const Frame *frame, ItnRect box, const char *text, ItnGridStyle style, gboolean right)
{
  PangoLayout *layout = itn_grid_lay_out (frame->grid, text, style);
  GdkRGBA colour = frame->ink;
  int width, height;

  pango_layout_get_pixel_size (layout, &width, &height);
  colour.alpha *= style == ITN_GRID_NOTE ? 0.6f : 1;
  gtk_snapshot_save (frame->snapshot);
  gtk_snapshot_translate (
      frame->snapshot,
      &GRAPHENE_POINT_INIT (
          (float) (right ? box.x + box.width - ITN_GRID_PADDING - width : box.x + ITN_GRID_PADDING),
          (float) (box.y + floor ((box.height - height) / 2))));
  gtk_snapshot_append_layout (frame->snapshot, layout, &colour);
  gtk_snapshot_restore (frame->snapshot);
}

/* In the widget. The sums are in doubles, as a float cannot tell distant rows apart. */
static ItnRect
get_cell (const Frame *frame, gint64 row, guint column)
{
  const ItnGrid *grid = frame->grid;

  return (ItnRect){
    grid->gutter_width + grid->starts[column] - frame->body.x,
    grid->header_height + (double) row * grid->row_height - frame->body.y,
    grid->columns[column].width,
    grid->row_height,
  };
}

static void
draw_column (const Frame *frame, guint column)
{
  ItnGrid *grid = frame->grid;
  g_autoptr (GPtrArray) cells =
      itn_cells_read (grid->table, column, frame->first_row, frame->end_row - frame->first_row);
  gboolean right = itn_grid_is_numeric (grid, column);

  for (guint i = 0; i < cells->len; i++)
    {
      ItnRect box = get_cell (frame, frame->first_row + i, column);

      if (frame->first_row + i == grid->row && column == grid->column &&
          gtk_widget_is_focus (GTK_WIDGET (grid)))
        fill (frame, box, frame->accent, 0.25f);
      if (cells->pdata[i] != NULL)
        draw_text (frame, box, cells->pdata[i], ITN_GRID_CELL, right);
      else
        {
          fill (frame, itn_rect_grow (box, -2), frame->ink, 0.06f);
          draw_text (frame, box, _ ("missing"), ITN_GRID_NOTE, right);
        }
    }
}

static void
draw_header (const Frame *frame, guint column)
{
  ItnGrid *grid = frame->grid;
  ItnSchema *schema = itn_table_get_schema (grid->table);
  ItnRect cell = get_cell (frame, 0, column);
  double half = grid->header_height / 2.0;
  gboolean right = itn_grid_is_numeric (grid, column);

  draw_text (frame, (ItnRect){ cell.x, 3, cell.width, half }, itn_schema_get_name (schema, column),
             ITN_GRID_NAME, right);
  draw_text (frame, (ItnRect){ cell.x, half - 2, cell.width, half },
             itn_type_get_name (itn_schema_get_type (schema, column)), ITN_GRID_NOTE, right);
  fill (frame,
        (ItnRect){ cell.x + cell.width - 1, 0, 1,
                   grid->header_height +
                       (double) (frame->end_row - frame->first_row) * grid->row_height },
        frame->ink, 0.09f);
}

static void
draw_rows (const Frame *frame)
{
  ItnGrid *grid = frame->grid;

  push_clip (frame, (ItnRect){ 0, grid->header_height, grid->gutter_width + frame->body.width,
                               frame->body.height });
  for (gint64 row = frame->first_row; row < frame->end_row; row++)
    {
      ItnRect box = { 0, get_cell (frame, row, 0).y, grid->gutter_width, grid->row_height };
      g_autofree char *number = itn_word_count (row + 1);

      if (row % 2 == 1)
        fill (frame, (ItnRect){ 0, box.y, box.width + frame->body.width, box.height }, frame->ink,
              0.03f);
      draw_text (frame, box, number, ITN_GRID_NOTE, TRUE);
    }
  gtk_snapshot_pop (frame->snapshot);
}

static void
draw_columns (const Frame *frame, void (*draw) (const Frame *frame, guint column), int top)
{
  ItnGrid *grid = frame->grid;

  push_clip (frame, (ItnRect){ grid->gutter_width, top, frame->body.width,
                               grid->header_height + frame->body.height });
  for (guint i = itn_grid_find_column (grid, frame->body.x);
       i < grid->n_columns && grid->starts[i] < frame->body.x + frame->body.width; i++)
    draw (frame, i);
  gtk_snapshot_pop (frame->snapshot);
}

void
itn_grid_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  ItnGrid *self = ITN_GRID (widget);
  GtkStyleContext *style = gtk_widget_get_style_context (widget);
  Frame frame = { self, snapshot, .body = itn_grid_get_body (self) };
  int width = gtk_widget_get_width (widget), height = gtk_widget_get_height (widget);

  if (self->n_columns == 0)
    return;
  gtk_style_context_get_color (style, &frame.ink);
  gtk_style_context_lookup_color (style, "accent_bg_color", &frame.accent);
  frame.first_row = (gint64) (frame.body.y / self->row_height);
  frame.end_row =
      MIN (self->n_rows, (gint64) ceil ((frame.body.y + frame.body.height) / self->row_height));

  fill (&frame, (ItnRect){ 0, 0, width, self->header_height }, frame.ink, 0.04f);
  fill (&frame, (ItnRect){ 0, self->header_height - 1, width, 1 }, frame.ink, 0.18f);
  fill (&frame, (ItnRect){ self->gutter_width - 1, 0, 1, height }, frame.ink, 0.18f);
  draw_rows (&frame);
  draw_columns (&frame, draw_column, self->header_height);
  draw_columns (&frame, draw_header, 0);
}
