/* The pictures of an itinerary's modules, wires and notes, and which are selected. It follows the
 * document, needs no display, and is for the main thread. Figures, pins, links and cards are
 * borrowed, and last until the next edit.
 *
 * Signals: "damaged" (const ItnRect *, or NULL for everything) when something must be drawn
 * again, "displaced" when the lifted selection has moved, and "selection-changed".
 */
#pragma once

#include "workbench/canvas/card.h"
#include "workbench/canvas/link.h"

#define ITN_TYPE_SCENE (itn_scene_get_type ())
G_DECLARE_FINAL_TYPE (ItnScene, itn_scene, ITN, SCENE, GObject)

typedef enum
{
  ITN_PART_BODY,
  ITN_PART_LABEL,  /* of a figure */
  ITN_PART_CORNER, /* of a card */
} ItnPart;

/* What lies at a point. A pin comes with its figure. All are NULL for empty space. */
typedef struct
{
  ItnFigure *figure;
  ItnPin *pin;
  ItnLink *link;
  ItnCard *card;
  ItnPart part;
} ItnHit;

typedef gboolean (*ItnHitTest) (ItnHit item, gconstpointer data);

/* While the selection is dragged it is a layer of its own, which need not be drawn again. */
typedef enum
{
  ITN_LAYER_RESTING,
  ITN_LAYER_LIFTED,
  ITN_LAYER_STRETCHED, /* the wires between those two */
} ItnLayer;

typedef struct
{
  gboolean active;
  ItnPoint offset;
} ItnLift;

/* Its ItnNode, ItnWire or ItnNote; NULL for empty space. */
gpointer itn_hit_get_object (ItnHit hit);
gboolean itn_hit_is_selected (ItnHit hit);
ItnRect itn_hit_get_reach (ItnHit hit);

ItnScene *itn_scene_new (ItnItinerary *itinerary);
ItnItinerary *itn_scene_get_itinerary (ItnScene *self);

/* In file order, which is from back to front. */
GPtrArray *itn_scene_get_figures (ItnScene *self);
GPtrArray *itn_scene_get_links (ItnScene *self);
GPtrArray *itn_scene_get_cards (ItnScene *self);
ItnFigure *itn_scene_find_figure (ItnScene *self, guint node_id);
ItnLink *itn_scene_find_link (ItnScene *self, guint wire_id);
/* The picture of an ItnNode, ItnWire or ItnNote. Empty if it is not in the scene. */
ItnHit itn_scene_find_item (ItnScene *self, gpointer object);
/* The wire at a port, or NULL. */
ItnLink *itn_scene_find_pin_link (ItnScene *self, const ItnPin *pin);
/* Figures, then cards, then links. */
guint itn_scene_count_items (ItnScene *self);
ItnHit itn_scene_get_item (ItnScene *self, guint index);

/* Of no size when there are no modules or notes. */
ItnRect itn_scene_get_bounds (ItnScene *self);
/* Pins and wires count as hit from `slack` away. */
ItnHit itn_scene_pick (ItnScene *self, ItnPoint point, double slack);
ItnLink *itn_scene_pick_link (ItnScene *self, ItnPoint point, double slack);
/* The module nearest to `from` in a direction, such as (1, 0); or NULL. */
ItnFigure *itn_scene_find_neighbour (ItnScene *self, ItnPoint from, ItnPoint direction);
/* The first place from `wanted` on where a new module covers no other. */
ItnPoint itn_scene_find_room (ItnScene *self, ItnPoint wanted);
/* The same, but only further down. */
ItnPoint itn_scene_find_room_below (ItnScene *self, ItnPoint wanted);

void itn_scene_set_mark (ItnScene *self, ItnFigure *figure, const ItnMark *mark);
void itn_scene_set_link_problem (ItnScene *self, ItnLink *link, const char *problem);

/* Selects or deselects the figure, link or card in `hit`, and leaves the others as they are. */
void itn_scene_select (ItnScene *self, ItnHit hit, gboolean selected);
void itn_scene_select_only (ItnScene *self, ItnHit hit);
void itn_scene_select_where (ItnScene *self, ItnHitTest test, gconstpointer data);
guint itn_scene_count_selected (ItnScene *self, ItnHit *first);
/* New arrays of the selected ItnNodes, ItnWires and ItnNotes, which outlast edits. */
GPtrArray *itn_scene_dup_selected_nodes (ItnScene *self);
GPtrArray *itn_scene_dup_selected_wires (ItnScene *self);
GPtrArray *itn_scene_dup_selected_notes (ItnScene *self);
/* Selects just these ItnNodes and ItnNotes. Either array may be NULL. */
void itn_scene_select_items (ItnScene *self, GPtrArray *nodes, GPtrArray *notes);

/* Lifts the selection, and shows it this far from where the document has it, until it is put back
 * or the next edit. */
void itn_scene_displace_selection (ItnScene *self, ItnPoint offset);
void itn_scene_put_back (ItnScene *self);
ItnLift itn_scene_get_lift (ItnScene *self);
ItnLayer itn_scene_get_layer (ItnScene *self, ItnHit item);
/* Of no size if the layer is empty. */
ItnRect itn_scene_get_layer_reach (ItnScene *self, ItnLayer layer);
/* Shows a card in another box, until it is restored or the next edit. */
void itn_scene_resize_card (ItnScene *self, ItnCard *card, ItnRect box);
void itn_scene_restore_cards (ItnScene *self);
