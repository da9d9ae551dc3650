/* Placing modules: where there is room, on the grid, in a wire, or where something is dropped. */
#include "workbench/canvas/canvas-private.h"

#include "itinerary/edits.h"
#include "itinerary/wiring.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

/* How near to a wire the middle of a module must come to be spliced in. */
#define SPLICE_SLACK 24
/* Between several files that are dropped at once: room for a long label and the marks of a run. */
#define FILE_SPACING 160

G_DEFINE_POINTER_TYPE (ItnModulePointer, itn_module_pointer)

ItnPoint
itn_canvas_snap (ItnCanvas *self, ItnPoint point)
{
  double step = self->snaps ? self->grid_size : 1;

  return (ItnPoint){ round (point.x / step) * step, round (point.y / step) * step };
}

static ItnPoint
choose_place (ItnCanvas *self, const ItnPoint *place)
{
  ItnRect visible = itn_canvas_get_visible (self);

  if (place != NULL)
    return itn_canvas_snap (self, *place);
  return itn_canvas_snap (
      self, itn_scene_find_room (self->scene, (ItnPoint){ visible.x + 100, visible.y + 90 }));
}

ItnNode *
itn_canvas_place_module (ItnCanvas *self, const ItnModuleType *type, const ItnPoint *place)
{
  ItnPoint at = choose_place (self, place);

  return itn_edit_add_node (itn_canvas_get_itinerary (self), type, NULL, at.x, at.y);
}

void
itn_canvas_add_module (ItnCanvas *self, const ItnModuleType *type, const ItnPoint *place)
{
  if (itn_canvas_check_unlocked (self))
    itn_canvas_focus_object (self, itn_canvas_place_module (self, type, place));
}

void
itn_canvas_add_file (ItnCanvas *self, const char *path, const ItnPoint *place)
{
  ItnPoint at = choose_place (self, place);
  g_autoptr (GError) error = NULL;
  ItnNode *node;

  if (!itn_canvas_check_unlocked (self))
    return;
  node = itn_edit_add_file (itn_canvas_get_itinerary (self), path, at.x, at.y, &error);
  if (node != NULL)
    itn_canvas_focus_object (self, node);
  else
    itn_toast (GTK_WIDGET (self), error->message);
}

static ItnPoint
get_position (ItnNode *node)
{
  ItnPoint at;

  itn_node_get_position (node, &at.x, &at.y);
  return at;
}

/* Moves `first`, and all that it feeds, to the right. */
static void
push_downstream (ItnItinerary *itinerary, ItnNode *first, double distance)
{
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  g_ptr_array_add (queue, first);
  g_hash_table_add (seen, first);
  for (guint i = 0; i < queue->len; i++)
    {
      ItnNode *node = queue->pdata[i];

      for (const ItnPort *port = itn_node_get_ports (node, ITN_SIDE_OUTPUT);
           port != NULL && port->name != NULL; port++)
        {
          ItnWire *wire = itn_itinerary_find_wire (itinerary, node, ITN_SIDE_OUTPUT, port->name);
          ItnNode *next = wire != NULL ? itn_wire_get_node (wire, ITN_SIDE_INPUT) : NULL;

          if (next != NULL && g_hash_table_add (seen, next))
            g_ptr_array_add (queue, next);
        }
      itn_edit_move_node (itinerary, node, get_position (node).x + distance, get_position (node).y);
    }
}

/* A wire that runs backwards was laid out on purpose, and is left as it is. */
static void
make_room (ItnCanvas *self, ItnNode *before, ItnNode *node, ItnNode *after)
{
  ItnItinerary *itinerary = itn_canvas_get_itinerary (self);
  double step = self->snaps ? self->grid_size : 1;
  double gap = ceil (ITN_MODULE_SPACING / step) * step;
  double left = get_position (before).x, right = get_position (after).x;
  ItnPoint at = get_position (node);

  if (right <= left)
    return;
  at.x = MAX (left + gap, MIN (at.x, right - gap));
  itn_edit_move_node (itinerary, node, at.x, at.y);
  if (right < at.x + gap)
    push_downstream (itinerary, after, at.x + gap - right);
}

void
itn_canvas_splice (ItnCanvas *self, ItnNode *node, ItnWire *wire)
{
  ItnItinerary *itinerary = itn_canvas_get_itinerary (self);
  ItnNode *before = itn_wire_get_node (wire, ITN_SIDE_OUTPUT);
  ItnNode *after = itn_wire_get_node (wire, ITN_SIDE_INPUT);
  g_autoptr (GError) error = NULL;

  if (itn_edit_splice (itinerary, node, wire, &error))
    make_room (self, before, node, after);
  else
    itn_toast (GTK_WIDGET (self), error->message);
}

ItnLink *
itn_canvas_find_splice (ItnCanvas *self, const ItnModuleType *type, ItnNode *node, ItnPoint at)
{
  ItnLink *link = itn_scene_pick_link (self->scene, at, SPLICE_SLACK);

  if (link == NULL || link->from == NULL || link->to == NULL || type == NULL || self->locked)
    return NULL;
  return itn_itinerary_can_splice (itn_canvas_get_itinerary (self), type, node, link->wire) ? link
                                                                                            : NULL;
}

void
itn_canvas_offer_splice (ItnCanvas *self, ItnLink *link)
{
  if (self->splice != link)
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->splice = link;
}

static void
drop_module (ItnCanvas *self, const ItnModuleType *type, ItnPoint place)
{
  ItnLink *link = itn_canvas_find_splice (self, type, NULL, place);
  ItnWire *wire = link != NULL ? link->wire : NULL;
  ItnNode *node = itn_canvas_place_module (self, type, &place);

  if (wire != NULL)
    itn_canvas_splice (self, node, wire);
  itn_canvas_focus_object (self, node);
}

static void
drop_file (ItnCanvas *self, GFile *file, ItnPoint place)
{
  if (g_file_peek_path (file) != NULL)
    itn_canvas_add_file (self, g_file_peek_path (file), &place);
  else
    itn_toast (GTK_WIDGET (self),
               _ ("That file is not on this computer. Save a copy, and drop that."));
}

static gboolean
on_drop (ItnCanvas *self, const GValue *value, double x, double y)
{
  ItnPoint place = itn_canvas_to_document (self, (ItnPoint){ x, y });

  itn_canvas_offer_splice (self, NULL);
  if (!itn_canvas_check_unlocked (self))
    return FALSE;
  itn_edit_begin_group (itn_canvas_get_itinerary (self));
  if (G_VALUE_HOLDS (value, ITN_TYPE_MODULE_POINTER))
    drop_module (self, g_value_get_pointer (value), place);
  else if (G_VALUE_HOLDS (value, G_TYPE_FILE))
    drop_file (self, g_value_get_object (value), place);
  else
    for (GSList *file = g_value_get_boxed (value); file != NULL; file = file->next)
      {
        drop_file (self, file->data, place);
        place.y += FILE_SPACING;
      }
  itn_edit_end_group (itn_canvas_get_itinerary (self));
  return TRUE;
}

static GdkDragAction
on_drop_motion (ItnCanvas *self, double x, double y, GtkDropTarget *target)
{
  const GValue *value = gtk_drop_target_get_value (target);

  if (value != NULL && G_VALUE_HOLDS (value, ITN_TYPE_MODULE_POINTER))
    itn_canvas_offer_splice (
        self, itn_canvas_find_splice (self, g_value_get_pointer (value), NULL,
                                      itn_canvas_to_document (self, (ItnPoint){ x, y })));
  return GDK_ACTION_COPY;
}

static void
on_drop_leave (ItnCanvas *self)
{
  itn_canvas_offer_splice (self, NULL);
}

static void
add_drop_target (ItnCanvas *self, GType *types, gsize n_types, gboolean preloads)
{
  GtkDropTarget *target = gtk_drop_target_new (G_TYPE_INVALID, GDK_ACTION_COPY);

  gtk_drop_target_set_gtypes (target, types, n_types);
  gtk_drop_target_set_preload (target, preloads);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), self);
  g_signal_connect_swapped (target, "motion", G_CALLBACK (on_drop_motion), self);
  g_signal_connect_swapped (target, "leave", G_CALLBACK (on_drop_leave), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
}

void
itn_canvas_init_drops (ItnCanvas *self)
{
  add_drop_target (self, (GType[]){ ITN_TYPE_MODULE_POINTER }, 1, TRUE);
  add_drop_target (self, (GType[]){ GDK_TYPE_FILE_LIST, G_TYPE_FILE }, 2, FALSE);
}
