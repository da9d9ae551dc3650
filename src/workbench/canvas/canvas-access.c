/* Screen readers and the keyboard see only widgets. So each module, port, wire and note in view
 * has an empty child widget that stands in for it, with its name, state and place. */
#include "workbench/canvas/canvas-private.h"

#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

/* Past this many, only what has the focus has one. Tab still reaches every module. */
#define MAX_STAND_INS 600
/* In a scene of more modules than this, they wait until the view has come to rest. */
#define SMALL_SCENE 50
#define REST_MS 200

typedef struct
{
  gpointer object; /* an ItnNode, ItnWire or ItnNote */
  ItnSide side;
  char *port;       /* NULL unless it stands for one */
  ItnRect area;     /* in the document */
  gboolean current; /* the update under way has met it */
} StandIn;

static void
free_stand_in (gpointer data)
{
  StandIn *stand_in = data;

  g_object_unref (stand_in->object);
  g_free (stand_in->port);
  g_free (stand_in);
}

static StandIn *
get_stand_in (GtkWidget *widget)
{
  return widget != NULL ? g_object_get_data (G_OBJECT (widget), "stand-in") : NULL;
}

static GtkWidget *
new_stand_in (ItnHit item)
{
  gboolean listed = item.pin == NULL && item.link == NULL;
  GtkWidget *widget = g_object_new (
      ADW_TYPE_BIN, "css-name", "stand-in", "can-target", FALSE, "focusable", TRUE,
      "accessible-role", listed ? GTK_ACCESSIBLE_ROLE_LIST_ITEM : GTK_ACCESSIBLE_ROLE_IMG, NULL);
  StandIn *stand_in = g_new0 (StandIn, 1);

  stand_in->object = g_object_ref (itn_hit_get_object (item));
  if (item.pin != NULL)
    {
      stand_in->side = item.pin->side;
      stand_in->port = g_strdup (item.pin->name);
    }
  itn_widget_set_style (widget, "small", !listed);
  g_object_set_data_full (G_OBJECT (widget), "stand-in", stand_in, free_stand_in);
  return widget;
}

static char *
dup_name (ItnHit item)
{
  if (item.pin != NULL)
    return g_strdup_printf (item.pin->side == ITN_SIDE_INPUT ? _ ("%s input %s")
                                                             : _ ("%s output %s"),
                            itn_node_get_label (item.pin->figure->node), item.pin->name);
  if (item.figure != NULL)
    return g_strdup (itn_node_get_label (item.figure->node));
  if (item.link != NULL)
    return itn_link_describe (item.link);
  return g_strdup_printf (_ ("Note: %s"), itn_note_get_text (item.card->note));
}

static ItnRect
get_area (ItnHit item)
{
  if (item.pin != NULL)
    return itn_rect_around (itn_pin_get_centre (item.pin), 10, 10);
  if (item.figure != NULL)
    return itn_figure_get_plate (item.figure);
  return item.link != NULL ? itn_rect_around (itn_link_get_middle (item.link), 10, 10)
                           : item.card->box;
}

static void
describe (ItnCanvas *self, GtkWidget *widget, ItnHit item)
{
  g_autofree char *name = dup_name (item);
  g_autofree char *valid = g_utf8_make_valid (name, -1);
  g_autofree char *description = itn_canvas_describe (self, item);

  get_stand_in (widget)->current = TRUE;
  get_stand_in (widget)->area = get_area (item);
  itn_widget_set_name (widget, valid);
  itn_widget_set_description (widget, description);
  if (item.pin == NULL)
    gtk_accessible_update_state (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_STATE_SELECTED,
                                 itn_hit_is_selected (item), -1);
}

/* NULL if there are too many. */
static GtkWidget *
place (ItnCanvas *self, ItnHit item, gboolean needed)
{
  g_autofree char *key = item.pin != NULL ? g_strdup_printf ("%p %d %s", itn_hit_get_object (item),
                                                             item.pin->side, item.pin->name)
                                          : g_strdup_printf ("%p", itn_hit_get_object (item));
  GtkWidget *widget = g_hash_table_lookup (self->stand_ins, key);

  if (widget == NULL && (needed || g_hash_table_size (self->stand_ins) < MAX_STAND_INS))
    {
      widget = new_stand_in (item);
      gtk_widget_set_parent (widget, GTK_WIDGET (self));
      g_hash_table_insert (self->stand_ins, g_steal_pointer (&key), widget);
    }
  if (widget != NULL)
    describe (self, widget, item);
  return widget;
}

static gboolean
sweep (gpointer key, gpointer widget, gpointer canvas)
{
  if (get_stand_in (widget)->current)
    {
      get_stand_in (widget)->current = FALSE;
      return FALSE;
    }
  if (gtk_widget_is_focus (widget))
    gtk_widget_grab_focus (canvas);
  gtk_widget_unparent (widget);
  return TRUE;
}

static gboolean
has_place (ItnHit item)
{
  return item.link != NULL ? itn_link_has_curve (item.link) : itn_hit_get_object (item) != NULL;
}

static ItnHit
get_focused (ItnCanvas *self)
{
  StandIn *focused = get_stand_in (gtk_widget_get_focus_child (GTK_WIDGET (self)));
  ItnHit item = itn_scene_find_item (self->scene, focused != NULL ? focused->object : NULL);

  if (focused != NULL && focused->port != NULL && item.figure != NULL)
    item.pin = itn_figure_find_pin (item.figure, focused->side, focused->port);
  return item;
}

ItnHit
itn_canvas_get_current (ItnCanvas *self)
{
  ItnHit focused = get_focused (self), first;
  guint count = itn_scene_count_selected (self->scene, &first);

  if (count > 1)
    focused.pin = NULL;
  return itn_hit_is_selected (focused) ? focused : first;
}

gboolean
itn_canvas_has_keyboard (ItnCanvas *self)
{
  GtkWidget *child = gtk_widget_get_focus_child (GTK_WIDGET (self));

  return child == NULL || get_stand_in (child) != NULL || !gtk_widget_get_visible (child);
}

static void
update (gpointer data)
{
  ItnCanvas *self = data;
  ItnRect visible = itn_canvas_get_visible (self);
  gboolean legible = self->zoom >= ITN_LEGIBLE_ZOOM;

  self->stand_in_source = 0;
  if (has_place (get_focused (self)))
    place (self, get_focused (self), TRUE);
  for (guint i = 0; i < itn_scene_count_items (self->scene); i++)
    {
      ItnHit item = itn_scene_get_item (self->scene, i);

      if (!has_place (item) || (item.link != NULL && !legible) ||
          !itn_rect_meets (visible, get_area (item)))
        continue;
      place (self, item, FALSE);
      for (guint j = 0; item.figure != NULL && legible && j < item.figure->pins->len; j++)
        place (self, (ItnHit){ item.figure, item.figure->pins->pdata[j] }, FALSE);
    }
  g_hash_table_foreach_remove (self->stand_ins, sweep, self);
  itn_scroller_queue_layout (ITN_SCROLLER (self));
}

void
itn_canvas_queue_stand_ins (ItnCanvas *self)
{
  gboolean small =
      self->scene == NULL ||
      itn_itinerary_get_nodes (itn_scene_get_itinerary (self->scene))->len <= SMALL_SCENE;

  if (self->stand_in_source == 0)
    self->stand_in_source = g_timeout_add_once (small ? 0 : REST_MS, update, self);
  else if (!small)
    g_source_set_ready_time (g_main_context_find_source_by_id (NULL, self->stand_in_source),
                             g_get_monotonic_time () + REST_MS * G_TIME_SPAN_MILLISECOND);
}

void
itn_canvas_allocate_stand_ins (ItnCanvas *self)
{
  GHashTableIter iterator;
  gpointer widget;

  g_hash_table_iter_init (&iterator, self->stand_ins);
  while (g_hash_table_iter_next (&iterator, NULL, &widget))
    {
      ItnRect area = itn_canvas_to_widget (self, get_stand_in (widget)->area);

      gtk_widget_measure (widget, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
      itn_canvas_allocate_child (widget, area);
    }
}

void
itn_canvas_clear_stand_ins (ItnCanvas *self)
{
  g_autoptr (GList) widgets = g_hash_table_get_values (self->stand_ins);

  g_clear_handle_id (&self->stand_in_source, g_source_remove);
  g_hash_table_remove_all (self->stand_ins);
  for (GList *item = widgets; item != NULL; item = item->next)
    gtk_widget_unparent (item->data);
}

void
itn_canvas_move_focus_to (ItnCanvas *self, ItnHit item)
{
  if (!has_place (item))
    return;
  itn_canvas_reveal (self, item.figure != NULL && item.pin == NULL
                               ? itn_hit_get_reach (item)
                               : itn_rect_grow (get_area (item), 16));
  gtk_widget_grab_focus (place (self, item, TRUE));
  itn_scroller_queue_layout (ITN_SCROLLER (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
itn_canvas_focus_item (ItnCanvas *self, ItnHit item)
{
  if (!has_place (item))
    return;
  itn_scene_select_only (self->scene, item);
  itn_canvas_move_focus_to (self, item);
}

void
itn_canvas_focus_object (ItnCanvas *self, gpointer object)
{
  itn_canvas_focus_item (self, itn_scene_find_item (self->scene, object));
}

/* Tab stops at the canvas, then at each module and each note in the order of the file. */
gboolean
itn_canvas_move_focus (GtkWidget *widget, GtkDirectionType direction)
{
  ItnCanvas *self = ITN_CANVAS (widget);
  GtkWidget *child = gtk_widget_get_focus_child (widget);
  GPtrArray *figures = itn_scene_get_figures (self->scene),
            *cards = itn_scene_get_cards (self->scene);
  guint count = figures->len + cards->len, at;
  int step = direction != GTK_DIR_TAB_BACKWARD ? 1 : -1;
  ItnHit from = get_focused (self);

  if (GTK_IS_POPOVER (child) && gtk_widget_get_visible (child))
    return gtk_widget_child_focus (child, direction);
  if (from.link != NULL && from.link->from != NULL)
    from.figure = from.link->from->figure;
  if (g_ptr_array_find (figures, from.figure, &at))
    at += step;
  else if (g_ptr_array_find (cards, from.card, &at))
    at += figures->len + step;
  else if (gtk_widget_is_focus (widget))
    at = step > 0 ? 0 : count;
  else
    return gtk_widget_grab_focus (widget);

  if (at >= count)
    return FALSE;
  itn_canvas_focus_item (self, itn_scene_get_item (self->scene, at));
  return TRUE;
}
