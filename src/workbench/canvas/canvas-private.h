/* What the files of the canvas share. */
#pragma once

#include "workbench/canvas/canvas.h"
#include "workbench/canvas/tiles.h"

/* Between the middles of two modules that follow each other. */
#define ITN_MODULE_SPACING 150
/* How far the name of a port may reach from its module. */
#define ITN_PIN_NAME_REACH 160

typedef struct _ItnDrag ItnDrag;
typedef struct _ItnEditor ItnEditor;

/* One thing that dragging the pointer can do. Each callback is optional. */
typedef struct
{
  void (*update) (ItnCanvas *canvas, ItnDrag *drag);
  /* The drag is a copy: the canvas has none by then, so this may edit the document. */
  void (*finish) (ItnCanvas *canvas, const ItnDrag *drag);
  void (*cancel) (ItnCanvas *canvas);
  void (*draw) (ItnCanvas *canvas, const ItnDrag *drag, GtkSnapshot *snapshot);
  const char *cursor;
  gboolean edits; /* so it is refused while the canvas is locked */
} ItnTool;

/* An edit to the document cancels it, so its pointers stay good. */
struct _ItnDrag
{
  const ItnTool *tool; /* NULL if there is no drag */
  ItnHit origin;
  ItnPoint start, now; /* in the document */
  gboolean extends;    /* Ctrl or Shift was down */
  gboolean moved;      /* far enough not to be a click */
  gboolean by_keyboard;
  const ItnPin *target; /* of a wire; or NULL */
  gboolean over_space;  /* a wire's loose end is on the canvas, and on no module */
};

extern const ItnTool itn_move_tool, itn_band_tool, itn_pan_tool, itn_resize_tool, itn_wire_tool;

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
  gboolean pointer_held; /* where a menu was asked for, until the pointer moves on */
  ItnHit hover;
  ItnDrag drag;
  gboolean dragged; /* the last press was no click */
  guint edge_tick;
  ItnLink *splice;        /* would take the module that is being dragged; or NULL */
  ItnRect awaited;        /* where quick add will put a module; of no size while it is closed */
  const ItnPin *awaiting; /* the port that it will be wired to; or NULL */
  ItnEditor *editor;      /* or NULL */
  GtkWidget *menu;

  GHashTable *stand_ins; /* by a text that tells what each stands for */
  guint stand_in_source;
};

/* canvas.c */
const ItnTheme *itn_canvas_get_theme (void);
ItnItinerary *itn_canvas_get_itinerary (ItnCanvas *self);
void itn_canvas_allocate_child (GtkWidget *child, ItnRect area);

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
/* Emits "output-chosen" for the output that a module, port or wire stands for. */
void itn_canvas_show_value (ItnCanvas *self, ItnHit item);

/* canvas-keys.c */
void itn_canvas_class_init_keys (GtkWidgetClass *widget_class);
void itn_canvas_init_keys (ItnCanvas *self);

/* canvas-place.c */
void itn_canvas_init_drops (ItnCanvas *self);
/* To the grid if that is wanted, and otherwise to whole numbers. */
ItnPoint itn_canvas_snap (ItnCanvas *self, ItnPoint point);
ItnNode *
itn_canvas_place_module (ItnCanvas *self, const ItnModuleType *type, const ItnPoint *place);
/* The wire at `at`, if it can be led through `node`, or with NULL through a new module. */
ItnLink *
itn_canvas_find_splice (ItnCanvas *self, const ItnModuleType *type, ItnNode *node, ItnPoint at);
void itn_canvas_offer_splice (ItnCanvas *self, ItnLink *link);
/* Moves what follows to make room. The caller groups the edits. */
void itn_canvas_splice (ItnCanvas *self, ItnNode *node, ItnWire *wire);

/* canvas-quick-add.c */
/* Beside what is current. `typed`, or NULL, starts the search. */
void itn_canvas_quick_add (ItnCanvas *self, const char *typed);
/* Wired to `pin`, unless that is NULL. */
void itn_canvas_quick_add_at (ItnCanvas *self, const ItnPin *pin, ItnPoint place);
ItnPoint itn_canvas_find_room_beside (ItnCanvas *self, const ItnPin *pin);
/* Near the pointer, or else near the middle. */
ItnPoint itn_canvas_find_room_in_view (ItnCanvas *self);

/* canvas-editor.c */
void itn_canvas_edit_text (ItnCanvas *self, ItnHit item);
/* The document gets the note when something has been typed in it. */
void itn_canvas_add_note (ItnCanvas *self, ItnPoint place);
gboolean itn_canvas_is_editing (ItnCanvas *self);
void itn_canvas_finish_editing (ItnCanvas *self);
void itn_canvas_discard_editor (ItnCanvas *self);
void itn_canvas_allocate_editor (ItnCanvas *self);

/* canvas-columns.c */
#define ITN_COLUMN_LINES 11
/* A heading, then at most `lines` of columns. NULL unless it is a port or wire whose columns are
 * known. */
char *itn_canvas_describe_columns (ItnCanvas *self, ItnHit item, guint lines);
/* All that there is to say beyond its name. May be empty. */
char *itn_canvas_describe (ItnCanvas *self, ItnHit item);

/* tool-select.c */
/* `by`, changed so that the module or note in `grabbed` comes to rest on the grid. */
ItnPoint itn_canvas_snap_move (ItnCanvas *self, ItnHit grabbed, ItnPoint by);
void itn_canvas_resize_note (ItnCanvas *self, ItnCard *card, ItnPoint by);

/* tool-wire.c */
gboolean itn_canvas_wire_fits (ItnCanvas *self, const ItnDrag *drag, const ItnPin *pin);
/* A refusal is shown in a toast. */
void itn_canvas_join (ItnCanvas *self, const ItnPin *a, const ItnPin *b);
/* With the chosen tool, which then gives way to Connect. */
void itn_canvas_add_junction (ItnCanvas *self, const ItnPin *pin, ItnPoint place);

/* canvas-overlay.c */
/* A brush for the document's coordinates, on the part of `area` that is in view. Its cost goes by
 * that size, so small areas are quicker than one that holds them all. Clear it when done. */
ItnBrush itn_canvas_begin_drawing (ItnCanvas *self, GtkSnapshot *snapshot, ItnRect area);
void itn_brush_clear (ItnBrush *brush);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ItnBrush, itn_brush_clear)
/* Between the resting layer and the lifted one. */
void itn_canvas_snapshot_underlay (ItnCanvas *self, GtkSnapshot *snapshot);
void itn_canvas_snapshot_overlay (ItnCanvas *self, GtkSnapshot *snapshot);
/* A few words beside `near`, kept in view and at one size whatever the zoom. */
void itn_canvas_draw_remark (
    ItnCanvas *self, GtkSnapshot *snapshot, ItnPoint near, const char *words, guint32 colour);
void itn_draw_pin_name (const ItnBrush *brush, const ItnPin *pin);
void itn_draw_pin_halo (const ItnBrush *brush, const ItnPin *pin, double strength);

/* canvas-access.c */
void itn_canvas_queue_stand_ins (ItnCanvas *self);
void itn_canvas_allocate_stand_ins (ItnCanvas *self);
void itn_canvas_clear_stand_ins (ItnCanvas *self);
/* These three scroll to it and give it the keyboard focus. The last two also select it alone. */
void itn_canvas_move_focus_to (ItnCanvas *self, ItnHit item);
void itn_canvas_focus_item (ItnCanvas *self, ItnHit item);
void itn_canvas_focus_object (ItnCanvas *self, gpointer object);
/* What has the focus, if it is selected; or else the first thing that is. */
ItnHit itn_canvas_get_current (ItnCanvas *self);
/* FALSE while keys go to a field or a popover inside the canvas. */
gboolean itn_canvas_has_keyboard (ItnCanvas *self);
gboolean itn_canvas_move_focus (GtkWidget *widget, GtkDirectionType direction);
