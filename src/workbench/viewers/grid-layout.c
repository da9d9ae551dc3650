/* The sizes of a grid's rows and columns, and its laid-out texts. */
#include "workbench/viewers/grid-private.h"

#include "workbench/widgets/wording.h"
#include <glib/gi18n.h>

#define GUESSED_WIDTH 90
#define MAX_TEXT_WIDTH 340
#define SAMPLE_ROWS 40
#define MAX_LAYOUTS 4096

static PangoLayout *
new_layout (ItnGrid *self, const char *text, ItnGridStyle style)
{
  PangoLayout *layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), text);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
  if (style == ITN_GRID_NAME)
    pango_attr_list_insert (attributes, pango_attr_weight_new (PANGO_WEIGHT_BOLD));
  if (style == ITN_GRID_NOTE)
    pango_attr_list_insert (attributes, pango_attr_scale_new (PANGO_SCALE_SMALL));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_width (layout, MAX_TEXT_WIDTH * PANGO_SCALE);
  return layout;
}

PangoLayout *
itn_grid_lay_out (ItnGrid *self, const char *text, ItnGridStyle style)
{
  g_autofree char *key = g_strconcat ((char[]){ (char) ('0' + style), '\0' }, text, NULL);
  PangoLayout *layout = g_hash_table_lookup (self->layouts, key);

  if (layout != NULL)
    return layout;
  if (g_hash_table_size (self->layouts) >= MAX_LAYOUTS)
    g_hash_table_remove_all (self->layouts);
  layout = new_layout (self, text, style);
  g_hash_table_insert (self->layouts, g_steal_pointer (&key), layout);
  return layout;
}

static int
measure (ItnGrid *self, const char *text, ItnGridStyle style)
{
  int width;

  pango_layout_get_pixel_size (itn_grid_lay_out (self, text, style), &width, NULL);
  return width + 2 * ITN_GRID_PADDING;
}

static void
add_up_starts (ItnGrid *self)
{
  for (guint i = 0; i < self->n_columns; i++)
    self->starts[i + 1] = self->starts[i] + self->columns[i].width;
}

void
itn_grid_reset_layout (ItnGrid *self)
{
  g_autofree char *last = itn_word_count (self->n_rows);
  int line;

  g_hash_table_remove_all (self->layouts);
  pango_layout_get_pixel_size (itn_grid_lay_out (self, "0", ITN_GRID_CELL), NULL, &line);
  self->row_height = line + 6;
  self->header_height = 2 * line + 4;
  self->gutter_width = measure (self, last, ITN_GRID_NOTE) + 4;
  for (guint i = 0; i < self->n_columns; i++)
    self->columns[i] = (ItnGridColumn){ GUESSED_WIDTH, FALSE };
  add_up_starts (self);
}

static int
measure_cells (ItnGrid *self, guint column, gint64 first, gint64 count)
{
  g_autoptr (GPtrArray) cells = itn_cells_read (self->table, column, first, count);
  int width = 0;

  for (guint i = 0; i < cells->len; i++)
    {
      int own = cells->pdata[i] != NULL ? measure (self, cells->pdata[i], ITN_GRID_CELL)
                                        : measure (self, _ ("missing"), ITN_GRID_NOTE);

      width = MAX (width, own);
    }
  return width;
}

static int
measure_header (ItnGrid *self, guint column)
{
  ItnSchema *schema = itn_table_get_schema (self->table);
  int name = measure (self, itn_schema_get_name (schema, column), ITN_GRID_NAME);
  int type =
      measure (self, itn_type_get_name (itn_schema_get_type (schema, column)), ITN_GRID_NOTE);

  return MAX (name, type);
}

/* A column widens to hold what comes into view, so no number is ever cut short. It never narrows
 * again, which would make the table shake. */
gboolean
itn_grid_measure_columns (ItnGrid *self)
{
  ItnRect body = itn_grid_get_body (self);
  gint64 first_row = (gint64) (body.y / self->row_height);
  gint64 rows = (gint64) (body.height / self->row_height) + 2;
  guint first = itn_grid_find_column (self, body.x);
  double x = self->starts[first];
  gboolean changed = FALSE;

  for (guint i = first; i < self->n_columns && x < body.x + body.width; i++)
    {
      ItnGridColumn *column = &self->columns[i];
      int least = column->measured ? column->width : measure_header (self, i);
      int width =
          measure_cells (self, i, first_row, column->measured ? rows : MAX (rows, SAMPLE_ROWS));

      width = MAX (width, least);
      changed |= width != column->width;
      *column = (ItnGridColumn){ width, TRUE };
      x += width;
    }
  if (changed)
    add_up_starts (self);
  return changed;
}

guint
itn_grid_find_column (ItnGrid *self, double x)
{
  guint low = 0, high = self->n_columns;

  while (high - low > 1)
    {
      guint middle = (low + high) / 2;

      *(self->starts[middle] <= x ? &low : &high) = middle;
    }
  return low;
}

ItnRect
itn_grid_get_body (ItnGrid *self)
{
  ItnRect view = itn_scroller_get_view (ITN_SCROLLER (self));

  return (ItnRect){ view.x, view.y, MAX (view.width - self->gutter_width, 0),
                    MAX (view.height - self->header_height, 0) };
}

gboolean
itn_grid_is_numeric (ItnGrid *self, guint column)
{
  ItnType type = itn_schema_get_type (itn_table_get_schema (self->table), column);

  return type == ITN_INTEGER || type == ITN_REAL;
}
