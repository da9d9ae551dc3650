/* The pictures of an itinerary's modules and wires, and which are selected. It follows the
 * document, needs no display, and is for the main thread. Figures, pins and links are borrowed,
 * and last until the next edit.
 *
 * Signals: "damaged" (const ItnRect *, or NULL for everything) when something must be drawn
 * again, and "selection-changed".
 */
#pragma once

#include "workbench/canvas/link.h"

#define ITN_TYPE_SCENE (itn_scene_get_type ())
G_DECLARE_FINAL_TYPE (ItnScene, itn_scene, ITN, SCENE, GObject)

/* What lies at a point. A pin comes with its figure. All are NULL for empty space. */
typedef struct
{
  ItnFigure *figure;
  ItnPin *pin;
  ItnLink *link;
} ItnHit;

ItnScene *itn_scene_new (ItnItinerary *itinerary);
ItnItinerary *itn_scene_get_itinerary (ItnScene *self);

/* In file order, which is from back to front. */
GPtrArray *itn_scene_get_figures (ItnScene *self);
GPtrArray *itn_scene_get_links (ItnScene *self);
ItnFigure *itn_scene_find_figure (ItnScene *self, guint node_id);
ItnLink *itn_scene_find_link (ItnScene *self, guint wire_id);

/* Of no size when there are no modules. */
ItnRect itn_scene_get_bounds (ItnScene *self);
/* Pins and wires count as hit from `slack` away. */
ItnHit itn_scene_pick (ItnScene *self, ItnPoint point, double slack);
/* The first place from `wanted` on where a new module covers no other. */
ItnPoint itn_scene_find_room (ItnScene *self, ItnPoint wanted);

void itn_scene_set_mark (ItnScene *self, ItnFigure *figure, const ItnMark *mark);
void itn_scene_set_link_problem (ItnScene *self, ItnLink *link, const char *problem);

/* Selects or deselects the figure or link in `hit`, and leaves the others as they are. */
void itn_scene_select (ItnScene *self, ItnHit hit, gboolean selected);
void itn_scene_select_only (ItnScene *self, ItnHit hit);
/* New arrays of the selected ItnNodes and ItnWires, which outlast edits. */
GPtrArray *itn_scene_dup_selected_nodes (ItnScene *self);
GPtrArray *itn_scene_dup_selected_wires (ItnScene *self);
GPtrArray *itn_scene_dup_selected_notes (ItnScene *self);
/* Selects just these ItnNodes and ItnNotes. Either array may be NULL. */
void itn_scene_select_items (ItnScene *self, GPtrArray *nodes, GPtrArray *notes);

/* Shows the selected figures this far from where the document has them, until the next edit. */
void itn_scene_displace_selection (ItnScene *self, ItnPoint offset);
