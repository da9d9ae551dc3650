/* The time that a frame takes on a canvas of 1,000 modules, and in grids of 100 million rows and
 * of 5,000 columns. It needs a display; set GSK_RENDERER=cairo where there is no graphics card. */
#include "itinerary/edits.h"
#include "workbench/canvas/canvas-private.h"
#include "workbench/preferences.h"
#include "workbench/viewers/grid.h"
#include "workbench/widgets/frame-memory.h"
#include <adwaita.h>
#include <time.h>

#define FRAMES 120
#define MODULES 1000

typedef void (*StepFunc) (GtkWidget *widget, int frame);

typedef struct
{
  GtkWidget *widget;
  StepFunc step;
  int frame;
  gint64 start;
  GArray *times;
} Trial;

static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  Trial *trial = data;

  trial->start = g_get_monotonic_time ();
  trial->step (widget, trial->frame++);
  return G_SOURCE_CONTINUE;
}

static void
on_painted (Trial *trial)
{
  double time;

  gdk_display_sync (gdk_display_get_default ());
  time = (double) (g_get_monotonic_time () - trial->start) / 1000;
  if (trial->frame > 1)
    g_array_append_val (trial->times, time);
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static void
measure (const char *name, GtkWidget *widget, StepFunc step)
{
  g_autoptr (GArray) times = g_array_new (FALSE, FALSE, sizeof (double));
  GtkWidget *window = g_object_new (
      GTK_TYPE_WINDOW, "default-width", 1600, "default-height", 1000, "decorated", FALSE, "child",
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", widget, NULL), NULL);
  Trial trial = { widget, step, .times = times };
  clock_t start;

  gtk_window_present (GTK_WINDOW (window));
  while (gtk_widget_get_width (widget) == 0)
    g_main_context_iteration (NULL, TRUE);
  gtk_widget_add_tick_callback (widget, on_tick, &trial, NULL);
  g_signal_connect_swapped (gtk_widget_get_frame_clock (widget), "after-paint",
                            G_CALLBACK (on_painted), &trial);
  start = clock ();
  while (times->len < FRAMES)
    g_main_context_iteration (NULL, TRUE);
  gtk_window_destroy (GTK_WINDOW (window));

  g_array_sort (times, compare_times);
  g_print ("%-50s median %5.1f ms, 95%% %5.1f ms, processor %5.1f ms\n", name,
           g_array_index (times, double, FRAMES / 2),
           g_array_index (times, double, FRAMES * 95 / 100),
           (double) (clock () - start) * 1000 / CLOCKS_PER_SEC / FRAMES);
}

static GtkWidget *
new_canvas (void)
{
  g_autoptr (ItnItinerary) itinerary = itn_itinerary_new ();
  g_autoptr (ItnScene) scene = itn_scene_new (itinerary);
  GtkWidget *canvas = g_object_new (ITN_TYPE_CANVAS, NULL);
  ItnNode *before = NULL;

  for (int i = 0; i < MODULES; i++)
    {
      int row = i / 40, column = i % 40;
      ItnNode *node = itn_edit_add_node (itinerary, itn_registry_find_module ("filter"), NULL,
                                         column * 150, row * 140 + column % 2 * 20);

      if (column > 0)
        itn_edit_connect (itinerary, before, "table", node, "table", NULL);
      before = node;
    }
  itn_canvas_set_scene (ITN_CANVAS (canvas), scene);
  return canvas;
}

static void
pan_whole (GtkWidget *canvas, int frame)
{
  itn_canvas_pan (ITN_CANVAS (canvas),
                  (ItnPoint){ frame % 40 < 20 ? 14 : -14, frame % 60 < 30 ? 8 : -8 });
}

static void
pan_close (GtkWidget *canvas, int frame)
{
  if (frame == 0)
    itn_canvas_set_zoom (ITN_CANVAS (canvas), 1, NULL);
  itn_canvas_pan (ITN_CANVAS (canvas), (ItnPoint){ 14, 8 });
}

static gboolean
is_one (ItnHit item, gconstpointer data)
{
  return item.figure != NULL && item.figure->centre.x == 3000 && item.figure->centre.y == 1680;
}

static gboolean
is_in_left_half (ItnHit item, gconstpointer data)
{
  return item.figure != NULL && item.figure->centre.x < 3000;
}

static gboolean
is_module (ItnHit item, gconstpointer data)
{
  return item.figure != NULL;
}

/* As the pointer would, from the first thing that is selected. */
static void
use_tool (ItnCanvas *canvas, int frame, const ItnTool *tool)
{
  ItnDrag *drag = &canvas->drag;

  if (frame == 0)
    {
      *drag = (ItnDrag){ tool, .moved = TRUE };
      itn_scene_count_selected (canvas->scene, &drag->origin);
      if (tool == &itn_wire_tool)
        drag->origin.pin = itn_figure_find_pin (drag->origin.figure, ITN_SIDE_OUTPUT, "rejected");
      drag->start = itn_canvas_to_document (canvas, (ItnPoint){ 800, 500 });
    }
  canvas->pointer = (ItnPoint){ 800 + frame * 3, 500 + frame * 2 };
  drag->now = itn_canvas_to_document (canvas, canvas->pointer);
  tool->update (canvas, drag);
  gtk_widget_queue_draw (GTK_WIDGET (canvas));
}

static void
drag (GtkWidget *canvas, int frame, ItnHitTest chosen)
{
  if (frame == 0)
    itn_scene_select_where (ITN_CANVAS (canvas)->scene, chosen, NULL);
  use_tool (ITN_CANVAS (canvas), frame, &itn_move_tool);
}

static void
drag_band (GtkWidget *canvas, int frame)
{
  use_tool (ITN_CANVAS (canvas), frame, &itn_band_tool);
}

static void
drag_wire (GtkWidget *canvas, int frame)
{
  if (frame == 0)
    {
      itn_canvas_set_zoom (ITN_CANVAS (canvas), 1, NULL);
      itn_scene_select_where (ITN_CANVAS (canvas)->scene, is_one, NULL);
    }
  use_tool (ITN_CANVAS (canvas), frame, &itn_wire_tool);
}

static void
drag_one (GtkWidget *canvas, int frame)
{
  drag (canvas, frame, is_one);
}

static void
drag_half (GtkWidget *canvas, int frame)
{
  drag (canvas, frame, is_in_left_half);
}

static void
drag_all (GtkWidget *canvas, int frame)
{
  drag (canvas, frame, is_module);
}

static void
drag_all_close (GtkWidget *canvas, int frame)
{
  if (frame == 0)
    itn_canvas_set_zoom (ITN_CANVAS (canvas), 1, NULL);
  drag_all (canvas, frame);
}

static void
zoom (GtkWidget *canvas, int frame)
{
  itn_canvas_set_zoom (ITN_CANVAS (canvas), 0.25 + frame * 0.006, NULL);
}

/* One batch over and over, so that it needs little memory. */
static GtkWidget *
new_grid (guint n_columns, guint n_batches)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autofree ItnField *fields = g_new (ItnField, n_columns);
  g_autofree ItnColumn **columns = g_new (ItnColumn *, n_columns);
  g_autofree ItnBatch **batches = g_new (ItnBatch *, n_batches);
  g_autoptr (ItnSchema) schema = NULL;
  g_autoptr (ItnBatch) batch = NULL;
  g_autoptr (ItnTable) table = NULL;

  for (guint i = 0; i < n_columns; i++)
    {
      ItnDraft draft = itn_draft_new (ITN_REAL, 1000);

      for (int row = 0; row < 1000; row++)
        draft.reals[row] = g_random_int_range (0, 10000000) / 100.0;
      g_ptr_array_add (names, g_strdup_printf ("column %u", i));
      fields[i] = (ItnField){ names->pdata[i], ITN_REAL };
      columns[i] = itn_draft_finish (&draft, 1000);
    }
  schema = itn_schema_new (fields, n_columns);
  batch = itn_batch_new_take (schema, columns, 1000);
  for (guint i = 0; i < n_batches; i++)
    batches[i] = batch;
  table = itn_table_new (batches, n_batches);
  return itn_grid_new (table);
}

static void
scroll_down (GtkWidget *grid, int frame)
{
  GtkAdjustment *down = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (grid));

  gtk_adjustment_set_value (down, gtk_adjustment_get_upper (down) * 0.9 + frame * 40);
}

static void
scroll_across (GtkWidget *grid, int frame)
{
  gtk_adjustment_set_value (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (grid)),
                            300000 + frame * 40);
}

static void
measure_canvas (gboolean with_grid)
{
  static const struct
  {
    const char *name;
    StepFunc step;
  } trials[] = {
    { "panning at natural size", pan_close },
    { "panning with all in view", pan_whole },
    { "dragging one with all in view", drag_one },
    { "dragging 500 with all in view", drag_half },
    { "dragging 1,000 with all in view", drag_all },
    { "dragging 1,000 at natural size", drag_all_close },
    { "dragging a band with all in view", drag_band },
    { "dragging a wire at natural size", drag_wire },
    { "zooming", zoom },
  };

  g_settings_set_boolean (itn_preferences_get (), "show-grid", with_grid);
  for (guint i = 0; i < G_N_ELEMENTS (trials); i++)
    {
      g_autofree char *name =
          g_strdup_printf ("canvas%s: %s", with_grid ? " and dots" : "", trials[i].name);

      measure (name, new_canvas (), trials[i].step);
    }
}

int
main (void)
{
  adw_init ();
  itn_display_keep_frame_memory (gdk_display_get_default ());
  /* So that the user's own preferences stay as they are. */
  g_settings_delay (itn_preferences_get ());
  measure_canvas (FALSE);
  measure_canvas (TRUE);
  measure ("grid: 100 million rows by 10 columns", new_grid (10, 100000), scroll_down);
  measure ("grid: 5,000 columns", new_grid (5000, 1), scroll_across);
  return 0;
}
