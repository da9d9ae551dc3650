#include "workbench/canvas/scene-private.h"

G_DEFINE_FINAL_TYPE (ItnScene, itn_scene, G_TYPE_OBJECT)

static guint damaged_signal;

static GHashTable *
new_index (GDestroyNotify free_item)
{
  return g_hash_table_new_full (NULL, NULL, NULL, free_item);
}

static gpointer
steal (GHashTable *index, gpointer id)
{
  gpointer item = NULL;

  g_hash_table_steal_extended (index, id, NULL, &item);
  return item;
}

static void
refresh_figures (ItnScene *self)
{
  g_autoptr (GHashTable) old = self->figure_by_id;
  GPtrArray *nodes = itn_itinerary_get_nodes (self->itinerary);

  self->figure_by_id = new_index ((GDestroyNotify) itn_figure_free);
  g_ptr_array_set_size (self->figures, 0);
  for (guint i = 0; i < nodes->len; i++)
    {
      gpointer id = GUINT_TO_POINTER (itn_node_get_id (nodes->pdata[i]));
      ItnFigure *figure = steal (old, id);

      if (figure == NULL)
        figure = itn_figure_new (nodes->pdata[i]);
      itn_figure_refresh (figure);
      g_hash_table_insert (self->figure_by_id, id, figure);
      g_ptr_array_add (self->figures, figure);
    }
}

static ItnPin *
attach (ItnScene *self, ItnWire *wire, ItnSide side)
{
  ItnNode *node = itn_wire_get_node (wire, side);
  ItnFigure *figure =
      node ? g_hash_table_lookup (self->figure_by_id, GUINT_TO_POINTER (itn_node_get_id (node)))
           : NULL;
  ItnPin *pin = figure ? itn_figure_find_pin (figure, side, itn_wire_get_port (wire, side)) : NULL;

  if (pin != NULL)
    pin->connected = TRUE;
  return pin;
}

static void
refresh_links (ItnScene *self)
{
  g_autoptr (GHashTable) old = self->link_by_id;
  GPtrArray *wires = itn_itinerary_get_wires (self->itinerary);

  self->link_by_id = new_index ((GDestroyNotify) itn_link_free);
  g_ptr_array_set_size (self->links, 0);
  for (guint i = 0; i < wires->len; i++)
    {
      gpointer id = GUINT_TO_POINTER (itn_wire_get_id (wires->pdata[i]));
      ItnLink *link = steal (old, id);

      if (link == NULL)
        link = itn_link_new (wires->pdata[i]);
      itn_link_refresh (link);
      link->from = attach (self, link->wire, ITN_SIDE_OUTPUT);
      link->to = attach (self, link->wire, ITN_SIDE_INPUT);
      g_hash_table_insert (self->link_by_id, id, link);
      g_ptr_array_add (self->links, link);
    }
}

static void
refresh_cards (ItnScene *self)
{
  g_autoptr (GHashTable) old = self->card_by_id;
  GPtrArray *notes = itn_itinerary_get_notes (self->itinerary);

  self->card_by_id = new_index ((GDestroyNotify) itn_card_free);
  g_ptr_array_set_size (self->cards, 0);
  for (guint i = 0; i < notes->len; i++)
    {
      gpointer id = GUINT_TO_POINTER (itn_note_get_id (notes->pdata[i]));
      ItnCard *card = steal (old, id);

      if (card == NULL)
        card = itn_card_new (notes->pdata[i]);
      itn_card_refresh (card);
      g_hash_table_insert (self->card_by_id, id, card);
      g_ptr_array_add (self->cards, card);
    }
}

static ItnScene *
fresh (ItnScene *self)
{
  if (self->stale)
    {
      self->stale = FALSE;
      refresh_figures (self);
      refresh_links (self);
      refresh_cards (self);
      self->lift = (ItnLift){ 0 };
    }
  return self;
}

static void
on_document_changed (ItnScene *self)
{
  self->stale = TRUE;
  g_signal_emit (self, damaged_signal, 0, NULL);
}

static void
itn_scene_finalize (GObject *object)
{
  ItnScene *self = ITN_SCENE (object);

  g_ptr_array_unref (self->figures);
  g_ptr_array_unref (self->links);
  g_ptr_array_unref (self->cards);
  g_hash_table_unref (self->card_by_id);
  g_hash_table_unref (self->link_by_id);
  g_hash_table_unref (self->figure_by_id);
  g_object_unref (self->itinerary);
  G_OBJECT_CLASS (itn_scene_parent_class)->finalize (object);
}

static void
itn_scene_class_init (ItnSceneClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = itn_scene_finalize;
  damaged_signal = g_signal_new ("damaged", ITN_TYPE_SCENE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_POINTER);
  g_signal_new ("displaced", ITN_TYPE_SCENE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  g_signal_new ("selection-changed", ITN_TYPE_SCENE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
itn_scene_init (ItnScene *self)
{
  self->stale = TRUE;
  self->figures = g_ptr_array_new ();
  self->links = g_ptr_array_new ();
  self->cards = g_ptr_array_new ();
  self->card_by_id = new_index (NULL);
  self->figure_by_id = new_index (NULL);
  self->link_by_id = new_index (NULL);
}

ItnScene *
itn_scene_new (ItnItinerary *itinerary)
{
  ItnScene *self = g_object_new (ITN_TYPE_SCENE, NULL);

  self->itinerary = g_object_ref (itinerary);
  g_signal_connect_object (itinerary, "changed", G_CALLBACK (on_document_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}

ItnItinerary *
itn_scene_get_itinerary (ItnScene *self)
{
  return self->itinerary;
}

GPtrArray *
itn_scene_get_figures (ItnScene *self)
{
  return fresh (self)->figures;
}

GPtrArray *
itn_scene_get_links (ItnScene *self)
{
  return fresh (self)->links;
}

ItnFigure *
itn_scene_find_figure (ItnScene *self, guint node_id)
{
  return g_hash_table_lookup (fresh (self)->figure_by_id, GUINT_TO_POINTER (node_id));
}

ItnLink *
itn_scene_find_link (ItnScene *self, guint wire_id)
{
  return g_hash_table_lookup (fresh (self)->link_by_id, GUINT_TO_POINTER (wire_id));
}

GPtrArray *
itn_scene_get_cards (ItnScene *self)
{
  return fresh (self)->cards;
}

ItnHit
itn_scene_find_item (ItnScene *self, gpointer object)
{
  if (ITN_IS_NODE (object))
    return (ItnHit){ .figure = itn_scene_find_figure (self, itn_node_get_id (object)) };
  if (ITN_IS_WIRE (object))
    return (ItnHit){ .link = itn_scene_find_link (self, itn_wire_get_id (object)) };
  if (ITN_IS_NOTE (object))
    return (ItnHit){ .card = g_hash_table_lookup (fresh (self)->card_by_id,
                                                  GUINT_TO_POINTER (itn_note_get_id (object))) };
  return (ItnHit){ 0 };
}

ItnLink *
itn_scene_find_pin_link (ItnScene *self, const ItnPin *pin)
{
  ItnWire *wire =
      itn_itinerary_find_wire (self->itinerary, pin->figure->node, pin->side, pin->name);

  return itn_scene_find_item (self, wire).link;
}

ItnLift
itn_scene_get_lift (ItnScene *self)
{
  return fresh (self)->lift;
}

void
itn_scene_damage (ItnScene *self, ItnRect area)
{
  g_signal_emit (self, damaged_signal, 0, &area);
}

void
itn_scene_set_mark (ItnScene *self, ItnFigure *figure, const ItnMark *mark)
{
  ItnRect before = itn_figure_get_reach (figure);

  if (itn_figure_set_mark (figure, mark))
    itn_scene_damage (self, itn_rect_union (before, itn_figure_get_reach (figure)));
}

void
itn_scene_set_link_problem (ItnScene *self, ItnLink *link, const char *problem)
{
  if (g_strcmp0 (link->problem, problem) == 0)
    return;
  g_free (link->problem);
  link->problem = g_strdup (problem);
  itn_scene_damage (self, itn_link_get_reach (link));
}
