/* What can be done to the selection, with its keys and its menu. */
#include "workbench/canvas/canvas-private.h"

#include "itinerary/edits.h"
#include <glib/gi18n.h>

#define NUDGE 10
#define KEY_PAN 60

void
itn_canvas_move_selection (ItnCanvas *self, ItnPoint by)
{
  ItnItinerary *itinerary = itn_scene_get_itinerary (self->scene);
  g_autoptr (GPtrArray) nodes = itn_scene_dup_selected_nodes (self->scene);

  itn_edit_begin_group (itinerary);
  for (guint i = 0; i < nodes->len; i++)
    {
      ItnPoint at;

      itn_node_get_position (nodes->pdata[i], &at.x, &at.y);
      itn_edit_move_node (itinerary, nodes->pdata[i], at.x + by.x, at.y + by.y);
    }
  itn_edit_end_group (itinerary);
}

static void
delete_selection (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ItnCanvas *self = ITN_CANVAS (widget);
  ItnItinerary *itinerary = itn_scene_get_itinerary (self->scene);
  g_autoptr (GPtrArray) nodes = itn_scene_dup_selected_nodes (self->scene);
  g_autoptr (GPtrArray) wires = itn_scene_dup_selected_wires (self->scene);

  if (nodes->len + wires->len == 0 || !itn_canvas_check_unlocked (self))
    return;
  gtk_widget_grab_focus (widget);
  itn_scene_select_only (self->scene, (ItnHit){ 0 });
  itn_edit_begin_group (itinerary);
  for (guint i = 0; i < wires->len; i++)
    itn_edit_disconnect (itinerary, wires->pdata[i]);
  for (guint i = 0; i < nodes->len; i++)
    itn_edit_remove_node (itinerary, nodes->pdata[i]);
  itn_edit_end_group (itinerary);
}

static void
select_all (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ItnScene *scene = ITN_CANVAS (widget)->scene;
  GPtrArray *figures = itn_scene_get_figures (scene);

  for (guint i = 0; i < figures->len; i++)
    itn_scene_select (scene, (ItnHit){ .figure = figures->pdata[i] }, TRUE);
}

static void
edit_properties (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (GPtrArray) nodes = itn_scene_dup_selected_nodes (ITN_CANVAS (widget)->scene);

  if (nodes->len == 1)
    g_signal_emit_by_name (widget, "node-activated", nodes->pdata[0]);
}

static gboolean
on_escape (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  ItnCanvas *self = ITN_CANVAS (widget);

  if (self->drag.tool != NULL)
    itn_canvas_cancel_drag (self);
  else
    itn_scene_select_only (self->scene, (ItnHit){ 0 });
  return TRUE;
}

/* Moves the selected modules, or with none the view. */
static gboolean
on_arrow (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  ItnCanvas *self = ITN_CANVAS (widget);
  g_autoptr (GPtrArray) nodes = itn_scene_dup_selected_nodes (self->scene);
  int across, down;

  g_variant_get (arguments, "(ii)", &across, &down);
  if (nodes->len > 0)
    itn_canvas_move_selection (self, (ItnPoint){ across * NUDGE, down * NUDGE });
  else
    itn_canvas_pan (self, (ItnPoint){ across * KEY_PAN, down * KEY_PAN });
  return TRUE;
}

void
itn_canvas_show_menu (ItnCanvas *self, ItnPoint in_widget)
{
  g_autoptr (GPtrArray) nodes = itn_scene_dup_selected_nodes (self->scene);
  g_autoptr (GPtrArray) wires = itn_scene_dup_selected_wires (self->scene);
  g_autoptr (GMenu) menu = g_menu_new ();

  if (nodes->len == 1)
    g_menu_append (menu, _ ("_Properties…"), "canvas.properties");
  if (nodes->len + wires->len > 0)
    g_menu_append (menu, nodes->len > 0 ? _ ("_Delete") : _ ("_Remove Wire"), "canvas.delete");
  else
    g_menu_append (menu, _ ("Select _All"), "canvas.select-all");

  g_clear_pointer (&self->menu, gtk_widget_unparent);
  self->menu = gtk_popover_menu_new_from_model (G_MENU_MODEL (menu));
  g_object_set (self->menu, "has-arrow", FALSE, "halign", GTK_ALIGN_START, "pointing-to",
                &(GdkRectangle){ (int) in_widget.x, (int) in_widget.y, 1, 1 }, NULL);
  gtk_widget_set_parent (self->menu, GTK_WIDGET (self));
  gtk_popover_popup (GTK_POPOVER (self->menu));
}

void
itn_canvas_class_init_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "canvas.delete", NULL, delete_selection);
  gtk_widget_class_install_action (widget_class, "canvas.select-all", NULL, select_all);
  gtk_widget_class_install_action (widget_class, "canvas.properties", NULL, edit_properties);

  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_BackSpace, 0, "canvas.delete", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Delete, 0, "canvas.delete", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Return, 0, "canvas.properties", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_a, GDK_CONTROL_MASK,
                                       "canvas.select-all", NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, on_escape, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Left, 0, on_arrow, "(ii)", -1, 0);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Right, 0, on_arrow, "(ii)", 1, 0);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Up, 0, on_arrow, "(ii)", 0, -1);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Down, 0, on_arrow, "(ii)", 0, 1);
}
