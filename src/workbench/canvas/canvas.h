/* The widget in which a scene is seen and edited. It belongs in a GtkScrolledWindow.
 *
 * Signals: "node-activated" (ItnNode) on a double-click or Enter, "node-properties-all" (ItnNode)
 * on the same with Ctrl, "output-chosen" (ItnNode, port name) on a click on an output or a wire,
 * and "zoomed".
 * Properties: "tool", which is "connect", "queue" or "share".
 * Actions: see canvas-actions.c.
 */
#pragma once

#include "workbench/canvas/scene.h"
#include "workbench/checker.h"
#include "workbench/widgets/scroller.h"

#define ITN_TYPE_CANVAS (itn_canvas_get_type ())
G_DECLARE_FINAL_TYPE (ItnCanvas, itn_canvas, ITN, CANVAS, ItnScroller)

/* A drag that places a module carries its const ItnModuleType * as a value of this type. */
#define ITN_TYPE_MODULE_POINTER (itn_module_pointer_get_type ())
GType itn_module_pointer_get_type (void);

/* Must be called before the canvas is shown, and may be called again. The view is fitted to the
 * scene. */
void itn_canvas_set_scene (ItnCanvas *self, ItnScene *scene);
ItnScene *itn_canvas_get_scene (ItnCanvas *self);
/* What knows the columns on the scene's wires; or NULL. */
void itn_canvas_set_checker (ItnCanvas *self, ItnChecker *checker);

/* While it is locked, modules can only be selected and moved. */
void itn_canvas_set_locked (ItnCanvas *self, gboolean locked);
/* If it is locked, says so in a toast and returns FALSE. */
gboolean itn_canvas_check_unlocked (ItnCanvas *self);

/* Adds and selects a module at `place` in the document, or with NULL where there is room. */
void itn_canvas_add_module (ItnCanvas *self, const ItnModuleType *type, const ItnPoint *place);
/* The same for the module that reads a file. A refusal is shown in a toast. */
void itn_canvas_add_file (ItnCanvas *self, const char *path, const ItnPoint *place);
/* Where the pointer is in the document, or was when the open context menu was asked for. FALSE if
 * it is not over the canvas. */
gboolean itn_canvas_get_pointer_place (ItnCanvas *self, ItnPoint *place);

double itn_canvas_get_zoom (ItnCanvas *self);
/* `anchor`, in the widget, stays where it is. NULL is the middle. */
void itn_canvas_set_zoom (ItnCanvas *self, double zoom, const ItnPoint *anchor);
/* Shows everything, at no more than its natural size. */
void itn_canvas_fit (ItnCanvas *self);
/* Scrolls as little as brings `area` of the document into view. */
void itn_canvas_reveal (ItnCanvas *self, ItnRect area);
/* The same, but after the widget has taken its next size, as when a panel is about to open. */
void itn_canvas_keep_in_view (ItnCanvas *self, ItnRect area);
/* Moves the view by this many pixels. */
void itn_canvas_pan (ItnCanvas *self, ItnPoint by);
