#include "workbench/canvas/canvas-private.h"

#include "workbench/preferences.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (ItnCanvas, itn_canvas, ITN_TYPE_SCROLLER)

static void
refresh (ItnCanvas *self)
{
  itn_canvas_queue_stand_ins (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_damaged (ItnCanvas *self, const ItnRect *area)
{
  itn_tiles_damage (self->tiles, area);
  itn_tiles_damage (self->lifted_tiles, NULL);
  refresh (self);
}

static void
on_document_changed (ItnCanvas *self)
{
  self->hover = (ItnHit){ 0 };
  self->splice = NULL;
  self->awaiting = NULL;
  self->fitted = FALSE;
  itn_canvas_cancel_drag (self);
  itn_scroller_queue_layout (ITN_SCROLLER (self));
}

void
itn_canvas_set_scene (ItnCanvas *self, ItnScene *scene)
{
  if (self->scene != NULL)
    {
      itn_canvas_finish_editing (self);
      on_document_changed (self);
      g_signal_handlers_disconnect_by_data (itn_scene_get_itinerary (self->scene), self);
      g_signal_handlers_disconnect_by_data (self->scene, self);
    }
  g_set_object (&self->scene, scene);
  itn_follow (scene, "damaged", on_damaged, self);
  itn_follow (scene, "displaced", refresh, self);
  itn_follow (itn_scene_get_itinerary (scene), "changed", on_document_changed, self);
  self->fitted = TRUE;
  itn_scroller_queue_layout (ITN_SCROLLER (self));
  on_damaged (self, NULL);
}

ItnScene *
itn_canvas_get_scene (ItnCanvas *self)
{
  return self->scene;
}

ItnItinerary *
itn_canvas_get_itinerary (ItnCanvas *self)
{
  return itn_scene_get_itinerary (self->scene);
}

void
itn_canvas_set_checker (ItnCanvas *self, ItnChecker *checker)
{
  if (self->checker != NULL)
    g_signal_handlers_disconnect_by_data (self->checker, self);
  g_set_object (&self->checker, checker);
  if (checker != NULL)
    itn_follow (checker, "checked", refresh, self);
}

void
itn_canvas_set_locked (ItnCanvas *self, gboolean locked)
{
  if (locked && !self->locked)
    itn_canvas_cancel_drag (self);
  self->locked = locked;
}

gboolean
itn_canvas_check_unlocked (ItnCanvas *self)
{
  if (self->locked)
    itn_toast (GTK_WIDGET (self),
               _ ("The itinerary is running. To edit it, abort the run or let it end."));
  return !self->locked;
}

const ItnTheme *
itn_canvas_get_theme (void)
{
  return itn_theme_get (adw_style_manager_get_dark (adw_style_manager_get_default ()));
}

static void
itn_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  ItnCanvas *self = ITN_CANVAS (widget);
  ItnBrush look = { NULL, itn_canvas_get_theme (), self->zoom,
                    self->shows_grid ? self->grid_size : 0 };
  ItnRect view = itn_scroller_get_view (ITN_SCROLLER (self));

  itn_tiles_set_look (self->tiles, look, gtk_widget_get_scale_factor (widget));
  itn_tiles_snapshot (self->tiles, self->scene, view, snapshot);
  itn_canvas_snapshot_underlay (self, snapshot);
  if (itn_scene_get_lift (self->scene).active)
    {
      itn_tiles_set_look (self->lifted_tiles, look, gtk_widget_get_scale_factor (widget));
      itn_tiles_snapshot (self->lifted_tiles, self->scene, view, snapshot);
    }
  itn_canvas_snapshot_overlay (self, snapshot);
  /* The editor, and the focus ring of a stand-in. */
  GTK_WIDGET_CLASS (itn_canvas_parent_class)->snapshot (widget, snapshot);
}

void
itn_canvas_allocate_child (GtkWidget *child, ItnRect area)
{
  gtk_widget_size_allocate (child,
                            &(GtkAllocation){ (int) round (area.x), (int) round (area.y),
                                              (int) ceil (area.width), (int) ceil (area.height) },
                            -1);
}

static void
itn_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  ItnCanvas *self = ITN_CANVAS (widget);

  itn_canvas_update_view (self);
  itn_canvas_allocate_stand_ins (self);
  if (self->editor != NULL)
    itn_canvas_allocate_editor (self);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (GTK_IS_POPOVER (child))
      gtk_popover_present (GTK_POPOVER (child));
}

static void
itn_canvas_unrealize (GtkWidget *widget)
{
  itn_canvas_discard_editor (ITN_CANVAS (widget));
  GTK_WIDGET_CLASS (itn_canvas_parent_class)->unrealize (widget);
}

static void
itn_canvas_scrolled (ItnScroller *scroller)
{
  ItnCanvas *self = ITN_CANVAS (scroller);

  self->fitted = FALSE;
  itn_canvas_queue_stand_ins (self);
  if (self->editor != NULL)
    itn_scroller_queue_layout (ITN_SCROLLER (self));
}

static void
itn_canvas_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  ItnRole junction = ITN_CANVAS (object)->junction;

  g_value_set_static_string (value, junction == ITN_ROLE_QUEUE   ? "queue"
                                    : junction == ITN_ROLE_SHARE ? "share"
                                                                 : "connect");
}

static void
itn_canvas_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  const char *tool = g_value_get_string (value);

  ITN_CANVAS (object)->junction = g_strcmp0 (tool, "queue") == 0   ? ITN_ROLE_QUEUE
                                  : g_strcmp0 (tool, "share") == 0 ? ITN_ROLE_SHARE
                                                                   : ITN_ROLE_NONE;
}

static void
itn_canvas_dispose (GObject *object)
{
  ItnCanvas *self = ITN_CANVAS (object);

  itn_canvas_clear_stand_ins (self);
  g_clear_pointer (&self->menu, gtk_widget_unparent);
  G_OBJECT_CLASS (itn_canvas_parent_class)->dispose (object);
}

static void
itn_canvas_finalize (GObject *object)
{
  ItnCanvas *self = ITN_CANVAS (object);

  g_hash_table_unref (self->stand_ins);
  itn_tiles_free (self->tiles);
  itn_tiles_free (self->lifted_tiles);
  g_clear_object (&self->checker);
  g_clear_object (&self->scene);
  G_OBJECT_CLASS (itn_canvas_parent_class)->finalize (object);
}

static void
itn_canvas_class_init (ItnCanvasClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = itn_canvas_dispose;
  G_OBJECT_CLASS (klass)->finalize = itn_canvas_finalize;
  G_OBJECT_CLASS (klass)->get_property = itn_canvas_get_property;
  G_OBJECT_CLASS (klass)->set_property = itn_canvas_set_property;
  widget_class->snapshot = itn_canvas_snapshot;
  widget_class->size_allocate = itn_canvas_size_allocate;
  widget_class->unrealize = itn_canvas_unrealize;
  widget_class->focus = itn_canvas_move_focus;
  ITN_SCROLLER_CLASS (klass)->scrolled = itn_canvas_scrolled;
  gtk_widget_class_set_css_name (widget_class, "canvas");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  itn_canvas_class_init_actions (widget_class);
  itn_canvas_class_init_keys (widget_class);

  g_signal_new ("node-activated", ITN_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, ITN_TYPE_NODE);
  g_signal_new ("node-properties-all", ITN_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, ITN_TYPE_NODE);
  g_signal_new ("output-chosen", ITN_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 2, ITN_TYPE_NODE, G_TYPE_STRING);
  g_object_class_install_property (
      G_OBJECT_CLASS (klass), 1,
      g_param_spec_string ("tool", NULL, NULL, "connect",
                           G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
  itn_signal_new ("zoomed", ITN_TYPE_CANVAS);
}

static void
read_preferences (ItnCanvas *self)
{
  GSettings *preferences = itn_preferences_get ();

  self->grid_size = MAX (1, g_settings_get_int (preferences, "grid-size"));
  self->shows_grid = g_settings_get_boolean (preferences, "show-grid");
  self->snaps = g_settings_get_boolean (preferences, "snap-to-grid");
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
itn_canvas_init (ItnCanvas *self)
{
  self->zoom = 1;
  self->tiles = itn_tiles_new (ITN_LAYER_RESTING);
  self->lifted_tiles = itn_tiles_new (ITN_LAYER_LIFTED);
  self->stand_ins = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  itn_widget_set_name (GTK_WIDGET (self), _ ("Canvas"));
  itn_canvas_init_view (self);
  itn_canvas_init_pointer (self);
  itn_canvas_init_keys (self);
  itn_canvas_init_drops (self);

  itn_follow (itn_preferences_get (), "changed", read_preferences, self);
  read_preferences (self);
  itn_follow (adw_style_manager_get_default (), "notify::dark", gtk_widget_queue_draw, self);
}
