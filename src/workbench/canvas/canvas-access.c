/* Screen readers and the keyboard see only widgets. So each module, port and wire in view has an
 * empty child widget that stands in for it, with its name, state and place. */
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
  ItnRect area;     /* in the document */
  guint node_id;    /* of a module's stand-in; else 0 */
  gboolean current; /* the update under way has met it */
} StandIn;

static StandIn *
get_stand_in (GtkWidget *widget)
{
  return widget != NULL ? g_object_get_data (G_OBJECT (widget), "stand-in") : NULL;
}

/* Takes the three texts. NULL if there are too many. */
static GtkWidget *
place (ItnCanvas *self, char *key, char *name, char *description, StandIn stand_in, gboolean needed)
{
  GtkWidget *widget = g_hash_table_lookup (self->stand_ins, key);

  if (widget == NULL && (needed || g_hash_table_size (self->stand_ins) < MAX_STAND_INS))
    {
      widget = g_object_new (
          ADW_TYPE_BIN, "css-name", "stand-in", "can-target", FALSE, "focusable",
          stand_in.node_id != 0, "accessible-role",
          stand_in.node_id != 0 ? GTK_ACCESSIBLE_ROLE_LIST_ITEM : GTK_ACCESSIBLE_ROLE_IMG, NULL);
      g_object_set_data_full (G_OBJECT (widget), "stand-in", g_new (StandIn, 1), g_free);
      gtk_widget_set_parent (widget, GTK_WIDGET (self));
      g_hash_table_insert (self->stand_ins, g_steal_pointer (&key), widget);
    }
  if (widget != NULL)
    {
      stand_in.current = TRUE;
      *get_stand_in (widget) = stand_in;
      itn_widget_set_name (widget, name);
      itn_widget_set_description (widget, description != NULL ? description : "");
    }
  g_free (key);
  g_free (name);
  g_free (description);
  return widget;
}

static void
set_selected (GtkWidget *widget, gboolean selected)
{
  if (widget != NULL)
    gtk_accessible_update_state (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_STATE_SELECTED, selected,
                                 -1);
}

static GtkWidget *
place_figure (ItnCanvas *self, const ItnFigure *figure, gboolean needed)
{
  guint id = itn_node_get_id (figure->node);
  const char *label = itn_node_get_label (figure->node);
  GtkWidget *widget =
      place (self, g_strdup_printf ("module %u", id), g_strdup (label),
             itn_figure_describe (figure), (StandIn){ itn_figure_get_plate (figure), id }, needed);

  set_selected (widget, figure->selected);
  for (guint i = 0; i < figure->pins->len && self->zoom >= ITN_LEGIBLE_ZOOM; i++)
    {
      const ItnPin *pin = figure->pins->pdata[i];

      place (self, g_strdup_printf ("port %u %u", id, i),
             g_strdup_printf (pin->side == ITN_SIDE_INPUT ? _ ("%s input %s") : _ ("%s output %s"),
                              label, pin->name),
             itn_pin_describe (pin),
             (StandIn){ itn_rect_around (itn_pin_get_centre (pin), 10, 10) }, needed);
    }
  return widget;
}

static void
place_link (ItnCanvas *self, const ItnLink *link)
{
  ItnPoint middle = itn_curve_get_point (itn_link_get_curve (link), 0.5);

  if (itn_rect_holds (itn_canvas_get_visible (self), middle))
    set_selected (place (self, g_strdup_printf ("wire %u", itn_wire_get_id (link->wire)),
                         itn_link_describe (link), g_strdup (link->problem),
                         (StandIn){ itn_rect_around (middle, 10, 10) }, FALSE),
                  link->selected);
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

static ItnFigure *
get_focused_figure (ItnCanvas *self)
{
  StandIn *focused = get_stand_in (gtk_widget_get_focus_child (GTK_WIDGET (self)));

  return focused != NULL ? itn_scene_find_figure (self->scene, focused->node_id) : NULL;
}

static void
update (gpointer data)
{
  ItnCanvas *self = data;
  GPtrArray *figures = itn_scene_get_figures (self->scene);
  GPtrArray *links = itn_scene_get_links (self->scene);
  ItnFigure *focused = get_focused_figure (self);
  ItnRect visible = itn_canvas_get_visible (self);

  self->stand_in_source = 0;
  if (focused != NULL)
    place_figure (self, focused, TRUE);
  for (guint i = 0; i < figures->len; i++)
    if (itn_rect_meets (visible, itn_figure_get_plate (figures->pdata[i])))
      place_figure (self, figures->pdata[i], FALSE);
  for (guint i = 0; i < links->len && self->zoom >= ITN_LEGIBLE_ZOOM; i++)
    if (itn_link_has_curve (links->pdata[i]))
      place_link (self, links->pdata[i]);
  g_hash_table_foreach_remove (self->stand_ins, sweep, self);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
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
      gtk_widget_size_allocate (widget,
                                &(GtkAllocation){ (int) round (area.x), (int) round (area.y),
                                                  (int) ceil (area.width),
                                                  (int) ceil (area.height) },
                                -1);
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
itn_canvas_focus_figure (ItnCanvas *self, ItnFigure *figure)
{
  itn_scene_select_only (self->scene, (ItnHit){ .figure = figure });
  itn_canvas_reveal (self, itn_figure_get_reach (figure));
  gtk_widget_grab_focus (place_figure (self, figure, TRUE));
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

/* Tab stops at the canvas, then at each module in the order of the file. */
gboolean
itn_canvas_move_focus (GtkWidget *widget, GtkDirectionType direction)
{
  ItnCanvas *self = ITN_CANVAS (widget);
  GPtrArray *figures = itn_scene_get_figures (self->scene);
  gboolean forward = direction != GTK_DIR_TAB_BACKWARD;
  guint at;

  if (g_ptr_array_find (figures, get_focused_figure (self), &at))
    at += forward ? 1 : -1;
  else if (gtk_widget_is_focus (widget))
    at = forward ? 0 : figures->len;
  else
    return gtk_widget_grab_focus (widget);

  if (at >= figures->len)
    return FALSE;
  itn_canvas_focus_figure (self, figures->pdata[at]);
  return TRUE;
}
