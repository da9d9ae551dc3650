/* Which parts of a scene are selected, and lifting them while they are dragged. */
#include "workbench/canvas/scene-private.h"

static gboolean *
get_flag (ItnHit hit)
{
  if (hit.figure != NULL)
    return &hit.figure->selected;
  if (hit.link != NULL)
    return &hit.link->selected;
  return hit.card != NULL ? &hit.card->selected : NULL;
}

gboolean
itn_hit_is_selected (ItnHit hit)
{
  return get_flag (hit) != NULL && *get_flag (hit);
}

ItnRect
itn_hit_get_reach (ItnHit hit)
{
  if (hit.figure != NULL)
    return itn_figure_get_reach (hit.figure);
  if (hit.card != NULL)
    return itn_card_get_reach (hit.card);
  return hit.link != NULL ? itn_link_get_reach (hit.link) : (ItnRect){ 0 };
}

guint
itn_scene_count_items (ItnScene *self)
{
  return itn_scene_get_figures (self)->len + self->cards->len + self->links->len;
}

ItnHit
itn_scene_get_item (ItnScene *self, guint index)
{
  if (index < itn_scene_get_figures (self)->len)
    return (ItnHit){ .figure = self->figures->pdata[index] };
  index -= self->figures->len;
  if (index < self->cards->len)
    return (ItnHit){ .card = self->cards->pdata[index] };
  return (ItnHit){ .link = self->links->pdata[index - self->cards->len] };
}

/* TRUE if it changed. */
static gboolean
set_selected (ItnScene *self, ItnHit hit, gboolean selected)
{
  gboolean *flag = get_flag (hit);

  if (flag == NULL || *flag == selected)
    return FALSE;
  *flag = selected;
  itn_scene_damage (self, itn_hit_get_reach (hit));
  return TRUE;
}

void
itn_scene_select (ItnScene *self, ItnHit hit, gboolean selected)
{
  if (set_selected (self, hit, selected))
    g_signal_emit_by_name (self, "selection-changed");
}

void
itn_scene_select_where (ItnScene *self, ItnHitTest test, gconstpointer data)
{
  gboolean changed = FALSE;

  for (guint i = 0; i < itn_scene_count_items (self); i++)
    {
      ItnHit item = itn_scene_get_item (self, i);

      changed |= set_selected (self, item, test (item, data));
    }
  if (changed)
    g_signal_emit_by_name (self, "selection-changed");
}

static gboolean
is_same (ItnHit item, gconstpointer other)
{
  return get_flag (item) == get_flag (*(const ItnHit *) other);
}

void
itn_scene_select_only (ItnScene *self, ItnHit hit)
{
  itn_scene_select_where (self, is_same, &hit);
}

static gboolean
is_listed (ItnHit item, gconstpointer set)
{
  return (item.figure != NULL && g_hash_table_contains ((GHashTable *) set, item.figure->node)) ||
         (item.card != NULL && g_hash_table_contains ((GHashTable *) set, item.card->note));
}

void
itn_scene_select_items (ItnScene *self, GPtrArray *nodes, GPtrArray *notes)
{
  g_autoptr (GHashTable) set = g_hash_table_new (NULL, NULL);

  for (guint i = 0; nodes != NULL && i < nodes->len; i++)
    g_hash_table_add (set, nodes->pdata[i]);
  for (guint i = 0; notes != NULL && i < notes->len; i++)
    g_hash_table_add (set, notes->pdata[i]);
  itn_scene_select_where (self, is_listed, set);
}

guint
itn_scene_count_selected (ItnScene *self, ItnHit *first)
{
  guint count = 0;

  *first = (ItnHit){ 0 };
  for (guint i = itn_scene_count_items (self); i-- > 0;)
    if (itn_hit_is_selected (itn_scene_get_item (self, i)))
      {
        *first = itn_scene_get_item (self, i);
        count++;
      }
  return count;
}

static GPtrArray *
dup_selected (ItnScene *self, GType type)
{
  GPtrArray *found = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < itn_scene_count_items (self); i++)
    {
      ItnHit item = itn_scene_get_item (self, i);
      gpointer object = itn_hit_get_object (item);

      if (itn_hit_is_selected (item) && G_OBJECT_TYPE (object) == type)
        g_ptr_array_add (found, g_object_ref (object));
    }
  return found;
}

gpointer
itn_hit_get_object (ItnHit hit)
{
  if (hit.figure != NULL)
    return hit.figure->node;
  if (hit.link != NULL)
    return hit.link->wire;
  return hit.card != NULL ? hit.card->note : NULL;
}

GPtrArray *
itn_scene_dup_selected_nodes (ItnScene *self)
{
  return dup_selected (self, ITN_TYPE_NODE);
}

GPtrArray *
itn_scene_dup_selected_wires (ItnScene *self)
{
  return dup_selected (self, ITN_TYPE_WIRE);
}

GPtrArray *
itn_scene_dup_selected_notes (ItnScene *self)
{
  return dup_selected (self, ITN_TYPE_NOTE);
}

ItnLayer
itn_scene_get_layer (ItnScene *self, ItnHit item)
{
  const ItnPin *from, *to;

  if (!self->lift.active)
    return ITN_LAYER_RESTING;
  if (item.link == NULL)
    return itn_hit_is_selected (item) ? ITN_LAYER_LIFTED : ITN_LAYER_RESTING;
  from = item.link->from != NULL ? item.link->from : item.link->to;
  to = item.link->to != NULL ? item.link->to : from;
  if (from != NULL && from->figure->selected != to->figure->selected)
    return ITN_LAYER_STRETCHED;
  return from != NULL && from->figure->selected ? ITN_LAYER_LIFTED : ITN_LAYER_RESTING;
}

ItnRect
itn_scene_get_layer_reach (ItnScene *self, ItnLayer layer)
{
  ItnRect reach = { 0 };

  for (guint i = 0; i < itn_scene_count_items (self); i++)
    if (itn_scene_get_layer (self, itn_scene_get_item (self, i)) == layer)
      reach = itn_rect_include (reach, itn_hit_get_reach (itn_scene_get_item (self, i)));
  return reach;
}

static void
damage_lifted (ItnScene *self, gboolean active)
{
  ItnRect reach;

  self->lift.active = TRUE;
  reach = itn_rect_include (itn_scene_get_layer_reach (self, ITN_LAYER_LIFTED),
                            itn_scene_get_layer_reach (self, ITN_LAYER_STRETCHED));
  self->lift.active = active;
  itn_scene_damage (self, reach);
}

static void
set_offset (ItnScene *self, ItnPoint offset)
{
  self->lift.offset = offset;
  for (guint i = 0; i < self->figures->len + self->cards->len; i++)
    {
      ItnHit item = itn_scene_get_item (self, i);
      ItnPoint by = itn_hit_is_selected (item) ? offset : (ItnPoint){ 0, 0 };

      if (item.figure != NULL)
        {
          itn_node_get_position (item.figure->node, &item.figure->centre.x, &item.figure->centre.y);
          item.figure->centre = itn_point_add (item.figure->centre, by);
        }
      else if (item.card != NULL)
        {
          itn_card_refresh (item.card);
          item.card->box = itn_rect_shift (item.card->box, by);
        }
    }
}

void
itn_scene_displace_selection (ItnScene *self, ItnPoint offset)
{
  if (!itn_scene_get_lift (self).active)
    damage_lifted (self, TRUE);
  set_offset (self, offset);
  g_signal_emit_by_name (self, "displaced");
}

void
itn_scene_put_back (ItnScene *self)
{
  if (!itn_scene_get_lift (self).active)
    return;
  set_offset (self, (ItnPoint){ 0, 0 });
  damage_lifted (self, FALSE);
}

void
itn_scene_resize_card (ItnScene *self, ItnCard *card, ItnRect box)
{
  ItnRect before = itn_card_get_reach (card);

  card->box = box;
  itn_scene_damage (self, itn_rect_union (before, itn_card_get_reach (card)));
}

void
itn_scene_restore_cards (ItnScene *self)
{
  for (guint i = 0; i < itn_scene_get_cards (self)->len; i++)
    {
      itn_scene_damage (self, itn_card_get_reach (self->cards->pdata[i]));
      itn_card_refresh (self->cards->pdata[i]);
      itn_scene_damage (self, itn_card_get_reach (self->cards->pdata[i]));
    }
}
