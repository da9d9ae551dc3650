/* What the files of the canvas share. */
#pragma once

#include "workbench/canvas/canvas.h"
#include "workbench/canvas/tiles.h"

typedef struct _ItnDrag ItnDrag;

/* One thing that dragging the pointer can do. Each callback is optional. */
typedef struct
{
  void (*update) (ItnCanvas *canvas, ItnDrag *drag);
  /* The drag is a copy: the canvas has none by then, so this may edit the document. */
  void (*finish) (ItnCanvas *canvas, const ItnDrag *drag);
  void (*cancel) (ItnCanvas *canvas);
  void (*draw) (ItnCanvas *canvas, const ItnDrag *drag, const ItnBrush *brush);
  const char *cursor;
} ItnTool;

/* An edit to the document cancels it, so its pointers stay good. */
struct _ItnDrag
{
  const ItnTool *tool; /* NULL if there is no drag */
  ItnHit origin;
  ItnPoint start, now; /* in the document */
  gboolean extends;    /* Ctrl or Shift was down */
  gboolean moved;      /* far enough not to be a click */
};

extern const ItnTool itn_move_tool, itn_band_tool, itn_pan_tool, itn_wire_tool;

struct _ItnCanvas
{
  ItnScroller parent_instance;

  ItnScene *scene;
  ItnChecker *checker; /* or NULL */
  ItnRole junction;    /* what the chosen tool makes; none for Connect */
  ItnTiles *tiles, *lifted_tiles;
  double zoom;
  int grid_size;
  gboolean shows_grid, snaps;
  gboolean fitted; /* the view goes on fitting the scene until the user moves or edits */
  ItnRect wanted;  /* to reveal at the next allocation; of no size if nothing is */
  gboolean locked;

  ItnPoint pointer; /* in the widget */
  gboolean pointer_inside;
  ItnHit hover;
  ItnDrag drag;
  guint edge_tick;
  GtkWidget *menu;

  GHashTable *stand_ins; /* by a text that tells what each stands for */
  guint stand_in_source;
};

/* canvas-view.c */
ItnPoint itn_canvas_to_document (ItnCanvas *self, ItnPoint in_widget);
ItnRect itn_canvas_to_widget (ItnCanvas *self, ItnRect in_document);
/* In the document. */
ItnRect itn_canvas_get_visible (ItnCanvas *self);
ItnHit itn_canvas_pick (ItnCanvas *self, ItnPoint in_widget);
/* After the size of the widget or of the scene has changed. */
void itn_canvas_update_view (ItnCanvas *self);
void itn_canvas_init_view (ItnCanvas *self);

/* canvas-pointer.c */
void itn_canvas_init_pointer (ItnCanvas *self);
void itn_canvas_cancel_drag (ItnCanvas *self);

/* canvas-actions.c */
void itn_canvas_class_init_actions (GtkWidgetClass *widget_class);
void itn_canvas_move_selection (ItnCanvas *self, ItnPoint by);
void itn_canvas_show_menu (ItnCanvas *self, ItnPoint in_widget);

/* canvas-overlay.c */
void itn_canvas_snapshot_stretched (ItnCanvas *self, GtkSnapshot *snapshot, const ItnTheme *theme);
void itn_canvas_snapshot_overlay (ItnCanvas *self, GtkSnapshot *snapshot, const ItnTheme *theme);
void itn_draw_pin_name (const ItnBrush *brush, const ItnPin *pin);
void itn_draw_pin_halo (const ItnBrush *brush, const ItnPin *pin, double strength);

/* canvas-access.c */
void itn_canvas_queue_stand_ins (ItnCanvas *self);
void itn_canvas_allocate_stand_ins (ItnCanvas *self);
void itn_canvas_clear_stand_ins (ItnCanvas *self);
/* Selects the figure, scrolls to it and gives it the keyboard focus. */
void itn_canvas_focus_figure (ItnCanvas *self, ItnFigure *figure);
gboolean itn_canvas_move_focus (GtkWidget *widget, GtkDirectionType direction);
