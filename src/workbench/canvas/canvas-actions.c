/* What can be done to the selection, and the menus that offer it. */
#include "workbench/canvas/canvas-private.h"

#include "itinerary/edits.h"

void
itn_canvas_move_selection (ItnCanvas *self, ItnPoint by)
{
  ItnItinerary *itinerary = itn_canvas_get_itinerary (self);
  g_autoptr (GPtrArray) nodes = itn_scene_dup_selected_nodes (self->scene);
  g_autoptr (GPtrArray) notes = itn_scene_dup_selected_notes (self->scene);
  ItnRect at;

  itn_edit_begin_group (itinerary);
  for (guint i = 0; i < nodes->len; i++)
    {
      itn_node_get_position (nodes->pdata[i], &at.x, &at.y);
      itn_edit_move_node (itinerary, nodes->pdata[i], at.x + by.x, at.y + by.y);
    }
  for (guint i = 0; i < notes->len; i++)
    {
      itn_note_get_box (notes->pdata[i], &at.x, &at.y, &at.width, &at.height);
      itn_edit_set_note_box (itinerary, notes->pdata[i], at.x + by.x, at.y + by.y, at.width,
                             at.height);
    }
  itn_edit_end_group (itinerary);
}

void
itn_canvas_show_value (ItnCanvas *self, ItnHit item)
{
  const ItnPin *output = item.pin;
  g_autofree char *name = NULL;

  if (output != NULL && output->side == ITN_SIDE_INPUT)
    item = (ItnHit){ .link = itn_scene_find_pin_link (self->scene, output) };
  if (item.figure == NULL)
    output = item.link != NULL ? item.link->from : NULL;
  else if (output == NULL)
    output = itn_figure_get_first_pin (item.figure, ITN_SIDE_OUTPUT);
  if (output == NULL)
    return;
  name = g_strdup (output->name);
  /* A panel may open to show it. */
  itn_canvas_keep_in_view (self,
                           itn_rect_around (item.link != NULL ? itn_link_get_middle (item.link)
                                                              : itn_pin_get_centre (output),
                                            40, 40));
  g_signal_emit_by_name (self, "output-chosen", output->figure->node, name);
}

static void
delete_selection (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ItnCanvas *self = ITN_CANVAS (widget);
  ItnItinerary *itinerary = itn_canvas_get_itinerary (self);
  g_autoptr (GPtrArray) nodes = itn_scene_dup_selected_nodes (self->scene);
  g_autoptr (GPtrArray) wires = itn_scene_dup_selected_wires (self->scene);
  g_autoptr (GPtrArray) notes = itn_scene_dup_selected_notes (self->scene);

  if (nodes->len + wires->len + notes->len == 0 || !itn_canvas_check_unlocked (self))
    return;
  gtk_widget_grab_focus (widget);
  itn_scene_select_only (self->scene, (ItnHit){ 0 });
  itn_edit_begin_group (itinerary);
  for (guint i = 0; i < wires->len; i++)
    itn_edit_disconnect (itinerary, wires->pdata[i]);
  for (guint i = 0; i < nodes->len; i++)
    itn_edit_remove_node (itinerary, nodes->pdata[i]);
  for (guint i = 0; i < notes->len; i++)
    itn_edit_remove_note (itinerary, notes->pdata[i]);
  itn_edit_end_group (itinerary);
}

static gboolean
is_placed (ItnHit item, gconstpointer data)
{
  return item.link == NULL;
}

static void
select_all (GtkWidget *widget, const char *action, GVariant *parameter)
{
  itn_scene_select_where (ITN_CANVAS (widget)->scene, is_placed, NULL);
}

static void
edit_properties (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (GPtrArray) nodes = itn_scene_dup_selected_nodes (ITN_CANVAS (widget)->scene);

  if (nodes->len == 1)
    g_signal_emit_by_name (widget,
                           g_str_equal (action, "canvas.properties") ? "node-activated"
                                                                     : "node-properties-all",
                           nodes->pdata[0]);
}

static void
edit_text (GtkWidget *widget, const char *action, GVariant *parameter)
{
  itn_canvas_edit_text (ITN_CANVAS (widget), itn_canvas_get_current (ITN_CANVAS (widget)));
}

static void
show_value (GtkWidget *widget, const char *action, GVariant *parameter)
{
  itn_canvas_show_value (ITN_CANVAS (widget), itn_canvas_get_current (ITN_CANVAS (widget)));
}

static void
add_module (GtkWidget *widget, const char *action, GVariant *parameter)
{
  itn_canvas_quick_add (ITN_CANVAS (widget), NULL);
}

static void
add_note (GtkWidget *widget, const char *action, GVariant *parameter)
{
  itn_canvas_add_note (ITN_CANVAS (widget), itn_canvas_find_room_in_view (ITN_CANVAS (widget)));
}

/* The ids of its parts in canvas-menus.ui, parted by spaces. */
static const char *
choose_menu (ItnCanvas *self)
{
  const ItnModuleType *type;
  ItnHit first;

  if (itn_scene_count_selected (self->scene, &first) > 1)
    return first.figure != NULL ? "several clipboard" : "clipboard";
  if (first.figure == NULL)
    return first.link != NULL ? "wire" : first.card != NULL ? "note clipboard" : "space";
  type = itn_node_get_module_type (first.figure->node);
  return type != NULL && type->role == ITN_ROLE_NESTED ? "nested results clipboard"
                                                       : "module results clipboard";
}

static GMenuModel *
new_menu (ItnCanvas *self)
{
  g_autoptr (GtkBuilder) parts = gtk_builder_new_from_resource (ITN_RESOURCES "/canvas-menus.ui");
  g_auto (GStrv) ids = g_strsplit (choose_menu (self), " ", -1);
  GMenu *menu = g_menu_new ();

  for (char **id = ids; *id != NULL; id++)
    {
      GMenuModel *part = G_MENU_MODEL (gtk_builder_get_object (parts, *id));

      for (int i = 0; i < g_menu_model_get_n_items (part); i++)
        {
          g_autoptr (GMenuItem) section = g_menu_item_new_from_model (part, i);

          g_menu_append_item (menu, section);
        }
    }
  return G_MENU_MODEL (menu);
}

void
itn_canvas_show_menu (ItnCanvas *self, ItnPoint in_widget)
{
  g_autoptr (GMenuModel) menu = new_menu (self);
  ItnHit current = itn_canvas_get_current (self);

  self->pointer = in_widget;
  self->pointer_held = TRUE;
  gtk_widget_action_set_enabled (
      GTK_WIDGET (self), "canvas.show-value",
      current.figure == NULL || itn_figure_get_first_pin (current.figure, ITN_SIDE_OUTPUT) != NULL);
  g_clear_pointer (&self->menu, gtk_widget_unparent);
  self->menu = gtk_popover_menu_new_from_model (menu);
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
  gtk_widget_class_install_action (widget_class, "canvas.all-properties", NULL, edit_properties);
  gtk_widget_class_install_action (widget_class, "canvas.rename", NULL, edit_text);
  gtk_widget_class_install_action (widget_class, "canvas.show-value", NULL, show_value);
  gtk_widget_class_install_action (widget_class, "canvas.add-module", NULL, add_module);
  gtk_widget_class_install_action (widget_class, "canvas.add-note", NULL, add_note);
}
