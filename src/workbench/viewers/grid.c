/* The grid as a widget: scrolling, the cursor, and what it tells a screen reader. */
#include "workbench/viewers/grid-private.h"

#include "workbench/widgets/widgets.h"
#include "workbench/widgets/wording.h"
#include <glib/gi18n.h>

/* A move that reaches the edge of any table. */
#define ALL_THE_WAY G_MAXINT

G_DEFINE_FINAL_TYPE (ItnGrid, itn_grid, ITN_TYPE_SCROLLER)

static void
scroll_to (ItnGrid *self, ItnPoint corner)
{
  ItnRect extent = { 0, 0, self->gutter_width + self->starts[self->n_columns],
                     self->header_height + (double) self->n_rows * self->row_height };

  itn_scroller_configure (ITN_SCROLLER (self), extent, corner);
}

/* Measuring moves the edges of columns, which may bring others into view. At the right edge, the
 * view stays there. */
static void
settle (ItnGrid *self)
{
  ItnRect body = itn_grid_get_body (self);
  gboolean at_end = body.x > 0 && body.x + body.width >= self->starts[self->n_columns];

  do
    scroll_to (self, (ItnPoint){ at_end ? self->starts[self->n_columns] : body.x, body.y });
  while (itn_grid_measure_columns (self));
}

static void
reveal_cursor (ItnGrid *self)
{
  double top = (double) self->row * self->row_height;

  do
    {
      ItnRect body = itn_grid_get_body (self);

      scroll_to (self, (ItnPoint){
                           MIN (self->starts[self->column],
                                MAX (body.x, self->starts[self->column + 1] - body.width)),
                           MIN (top, MAX (body.y, top + self->row_height - body.height)),
                       });
    }
  while (itn_grid_measure_columns (self));
}

static char *
describe_cell (ItnGrid *self, gint64 row, guint column)
{
  g_autoptr (GPtrArray) cells = itn_cells_read (self->table, column, row, 1);
  g_autofree char *number = itn_word_count (row + 1);
  const char *name = itn_schema_get_name (itn_table_get_schema (self->table), column);

  if (cells->pdata[0] == NULL)
    return g_strdup_printf (_ ("Row %s, %s is missing"), number, name);
  return g_strdup_printf (_ ("Row %s, %s: %s"), number, name, (char *) cells->pdata[0]);
}

static void
set_cursor (ItnGrid *self, gint64 row, gint64 column)
{
  g_autofree char *description = NULL;

  if (self->n_columns == 0)
    return;
  self->row = CLAMP (row, 0, MAX (self->n_rows - 1, 0));
  self->column = (guint) CLAMP (column, 0, (gint64) self->n_columns - 1);
  description =
      self->n_rows > 0 ? describe_cell (self, self->row, self->column) : g_strdup (_ ("No rows"));
  itn_widget_set_description (GTK_WIDGET (self), description);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* The arguments are columns, rows and pages to move by. */
static gboolean
on_move (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  ItnGrid *self = ITN_GRID (widget);
  gint64 page = MAX ((gint64) (itn_grid_get_body (self).height / self->row_height), 1);
  int across, down, pages;
  gint64 row;

  if (self->n_columns == 0)
    return FALSE;
  g_variant_get (arguments, "(iii)", &across, &down, &pages);
  row = down == ALL_THE_WAY    ? self->n_rows
        : down == -ALL_THE_WAY ? 0
                               : self->row + down + pages * page;
  set_cursor (self, row, (gint64) self->column + across);
  reveal_cursor (self);
  return TRUE;
}

static gboolean
find_cell (ItnGrid *self, double x, double y, gint64 *row, guint *column)
{
  ItnRect body = itn_grid_get_body (self);
  double across = body.x + x - self->gutter_width;

  *row = (gint64) ((body.y + y - self->header_height) / self->row_height);
  *column = itn_grid_find_column (self, across);
  return x >= self->gutter_width && y >= self->header_height && *row < self->n_rows &&
         across < self->starts[self->n_columns];
}

static void
on_pressed (ItnGrid *self, int presses, double x, double y)
{
  gint64 row;
  guint column;

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (find_cell (self, x, y, &row, &column))
    set_cursor (self, row, column);
}

/* For a text that does not fit its cell. */
static gboolean
itn_grid_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  ItnGrid *self = ITN_GRID (widget);
  g_autoptr (GPtrArray) cells = NULL;
  gint64 row;
  guint column;

  if (!find_cell (self, x, y, &row, &column))
    return FALSE;
  cells = itn_cells_read (self->table, column, row, 1);
  gtk_tooltip_set_text (tooltip, cells->pdata[0]);
  return cells->pdata[0] != NULL &&
         pango_layout_is_ellipsized (itn_grid_lay_out (self, cells->pdata[0], ITN_GRID_CELL));
}

static void
itn_grid_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  if (ITN_GRID (widget)->row_height == 0)
    itn_grid_reset_layout (ITN_GRID (widget));
  settle (ITN_GRID (widget));
}

static void
itn_grid_system_setting_changed (GtkWidget *widget, GtkSystemSetting setting)
{
  GTK_WIDGET_CLASS (itn_grid_parent_class)->system_setting_changed (widget, setting);
  itn_grid_reset_layout (ITN_GRID (widget));
  itn_scroller_queue_layout (ITN_SCROLLER (widget));
}

static void
itn_grid_scrolled (ItnScroller *scroller)
{
  itn_scroller_queue_layout (scroller);
}

static void
itn_grid_finalize (GObject *object)
{
  ItnGrid *self = ITN_GRID (object);

  itn_table_unref (self->table);
  g_hash_table_unref (self->layouts);
  g_free (self->columns);
  g_free (self->starts);
  G_OBJECT_CLASS (itn_grid_parent_class)->finalize (object);
}

static void
itn_grid_class_init (ItnGridClass *klass)
{
  static const struct
  {
    guint key;
    GdkModifierType held;
    int across, down, pages;
  } moves[] = {
    { GDK_KEY_Left, 0, -1, 0, 0 },
    { GDK_KEY_Right, 0, 1, 0, 0 },
    { GDK_KEY_Up, 0, 0, -1, 0 },
    { GDK_KEY_Down, 0, 0, 1, 0 },
    { GDK_KEY_Page_Up, 0, 0, 0, -1 },
    { GDK_KEY_Page_Down, 0, 0, 0, 1 },
    { GDK_KEY_Home, 0, -ALL_THE_WAY, 0, 0 },
    { GDK_KEY_End, 0, ALL_THE_WAY, 0, 0 },
    { GDK_KEY_Home, GDK_CONTROL_MASK, 0, -ALL_THE_WAY, 0 },
    { GDK_KEY_End, GDK_CONTROL_MASK, 0, ALL_THE_WAY, 0 },
  };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = itn_grid_finalize;
  widget_class->snapshot = itn_grid_snapshot;
  widget_class->size_allocate = itn_grid_size_allocate;
  widget_class->query_tooltip = itn_grid_query_tooltip;
  widget_class->system_setting_changed = itn_grid_system_setting_changed;
  ITN_SCROLLER_CLASS (klass)->scrolled = itn_grid_scrolled;
  gtk_widget_class_set_css_name (widget_class, "datagrid");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GRID);
  for (guint i = 0; i < G_N_ELEMENTS (moves); i++)
    gtk_widget_class_add_binding (widget_class, moves[i].key, moves[i].held, on_move, "(iii)",
                                  moves[i].across, moves[i].down, moves[i].pages);
}

static void
itn_grid_init (ItnGrid *self)
{
  GtkGesture *click = gtk_gesture_click_new ();

  self->layouts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  g_signal_connect (self, "notify::has-focus", G_CALLBACK (gtk_widget_queue_draw), NULL);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  itn_widget_set_name (GTK_WIDGET (self), _ ("Result table"));
}

GtkWidget *
itn_grid_new (ItnTable *table)
{
  ItnGrid *self = g_object_new (ITN_TYPE_GRID, NULL);

  self->table = itn_table_ref (table);
  self->n_rows = itn_table_get_n_rows (table);
  self->n_columns = itn_schema_get_n_columns (itn_table_get_schema (table));
  self->columns = g_new0 (ItnGridColumn, self->n_columns);
  self->starts = g_new0 (double, self->n_columns + 1);
  set_cursor (self, 0, 0);
  return GTK_WIDGET (self);
}
