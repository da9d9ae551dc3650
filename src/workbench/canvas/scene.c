#include "workbench/canvas/scene.h"

struct _ItnScene
{
  GObject parent_instance;

  ItnItinerary *itinerary;
  gboolean stale; /* the document changed; many edits in a row cost one refresh */
  GPtrArray *figures, *links;
  GHashTable *figure_by_id, *link_by_id; /* these own them */
};

G_DEFINE_FINAL_TYPE (ItnScene, itn_scene, G_TYPE_OBJECT)

static guint damaged_signal, selection_signal;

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
      link->from = attach (self, link->wire, ITN_SIDE_OUTPUT);
      link->to = attach (self, link->wire, ITN_SIDE_INPUT);
      g_hash_table_insert (self->link_by_id, id, link);
      g_ptr_array_add (self->links, link);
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
  selection_signal = g_signal_new ("selection-changed", ITN_TYPE_SCENE, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
}

static void
itn_scene_init (ItnScene *self)
{
  self->stale = TRUE;
  self->figures = g_ptr_array_new ();
  self->links = g_ptr_array_new ();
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

static void
damage (ItnScene *self, ItnRect area)
{
  g_signal_emit (self, damaged_signal, 0, &area);
}

static void
damage_link (ItnScene *self, const ItnLink *link)
{
  if (itn_link_has_curve (link))
    damage (self, itn_curve_get_reach (itn_link_get_curve (link)));
}

void
itn_scene_set_mark (ItnScene *self, ItnFigure *figure, const ItnMark *mark)
{
  ItnRect before = itn_figure_get_reach (figure);

  if (itn_figure_set_mark (figure, mark))
    damage (self, itn_rect_union (before, itn_figure_get_reach (figure)));
}

void
itn_scene_set_link_problem (ItnScene *self, ItnLink *link, const char *problem)
{
  if (g_strcmp0 (link->problem, problem) == 0)
    return;
  g_free (link->problem);
  link->problem = g_strdup (problem);
  damage_link (self, link);
}

/* TRUE if it changed. */
static gboolean
set_selected (ItnScene *self, ItnHit hit, gboolean selected)
{
  gboolean *flag = hit.figure ? &hit.figure->selected : hit.link ? &hit.link->selected : NULL;

  if (flag == NULL || *flag == selected)
    return FALSE;
  *flag = selected;
  if (hit.figure != NULL)
    damage (self, itn_figure_get_reach (hit.figure));
  else
    damage_link (self, hit.link);
  return TRUE;
}

void
itn_scene_select (ItnScene *self, ItnHit hit, gboolean selected)
{
  if (set_selected (self, hit, selected))
    g_signal_emit (self, selection_signal, 0);
}

void
itn_scene_select_only (ItnScene *self, ItnHit hit)
{
  gboolean changed = FALSE;

  for (guint i = 0; i < fresh (self)->figures->len; i++)
    changed |= set_selected (self, (ItnHit){ .figure = self->figures->pdata[i] },
                             self->figures->pdata[i] == hit.figure);
  for (guint i = 0; i < self->links->len; i++)
    changed |= set_selected (self, (ItnHit){ .link = self->links->pdata[i] },
                             self->links->pdata[i] == hit.link);
  if (changed)
    g_signal_emit (self, selection_signal, 0);
}

GPtrArray *
itn_scene_dup_selected_nodes (ItnScene *self)
{
  GPtrArray *nodes = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < fresh (self)->figures->len; i++)
    {
      ItnFigure *figure = self->figures->pdata[i];

      if (figure->selected)
        g_ptr_array_add (nodes, g_object_ref (figure->node));
    }
  return nodes;
}

GPtrArray *
itn_scene_dup_selected_wires (ItnScene *self)
{
  GPtrArray *wires = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < fresh (self)->links->len; i++)
    {
      ItnLink *link = self->links->pdata[i];

      if (link->selected)
        g_ptr_array_add (wires, g_object_ref (link->wire));
    }
  return wires;
}

static void
damage_attached_links (ItnScene *self)
{
  for (guint i = 0; i < self->links->len; i++)
    {
      ItnLink *link = self->links->pdata[i];

      if ((link->from && link->from->figure->selected) || (link->to && link->to->figure->selected))
        damage_link (self, link);
    }
}

void
itn_scene_displace_selection (ItnScene *self, ItnPoint offset)
{
  damage_attached_links (fresh (self));
  for (guint i = 0; i < self->figures->len; i++)
    {
      ItnFigure *figure = self->figures->pdata[i];
      ItnPoint home;

      if (!figure->selected)
        continue;
      itn_node_get_position (figure->node, &home.x, &home.y);
      damage (self, itn_figure_get_reach (figure));
      figure->centre = (ItnPoint){ home.x + offset.x, home.y + offset.y };
      damage (self, itn_figure_get_reach (figure));
    }
  damage_attached_links (self);
}
