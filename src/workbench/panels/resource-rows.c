#include "workbench/panels/resource-rows.h"

#include "workbench/canvas/canvas.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

#define ICON_SIZE 24
#define DRAG_ICON_SIZE 56

const ItnResource *
itn_row_get_resource (gpointer row)
{
  return row != NULL ? g_object_get_data (row, "resource") : NULL;
}

const char *
itn_row_get_heading (gpointer row)
{
  return row != NULL ? g_object_get_data (row, "heading") : NULL;
}

static GdkContentProvider *
on_drag_prepare (GtkWidget *row)
{
  const ItnResource *resource = itn_row_get_resource (row);
  g_autoptr (GFile) file = NULL;

  if (resource->path == NULL)
    return gdk_content_provider_new_typed (ITN_TYPE_MODULE_POINTER, resource->type);
  file = g_file_new_for_path (resource->path);
  return gdk_content_provider_new_typed (G_TYPE_FILE, file);
}

static void
on_drag_begin (GtkWidget *row, GdkDrag *drag)
{
  gtk_drag_icon_set_child (GTK_DRAG_ICON (gtk_drag_icon_get_for_drag (drag)),
                           itn_module_icon_new (itn_row_get_resource (row)->type, DRAG_ICON_SIZE));
  gdk_drag_set_hotspot (drag, DRAG_ICON_SIZE / 2, DRAG_ICON_SIZE / 2);
}

static void
on_more_clicked (GtkWidget *row)
{
  gtk_list_box_select_row (GTK_LIST_BOX (gtk_widget_get_parent (row)), GTK_LIST_BOX_ROW (row));
  gtk_widget_activate_action (row, "resource.menu", NULL);
}

/* For the pointer alone: the keyboard has the Menu key. */
static GtkWidget *
new_more_button (GtkWidget *row)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", "view-more-symbolic", "has-frame",
                                    FALSE, "can-focus", FALSE, "valign", GTK_ALIGN_CENTER, NULL);

  itn_widget_set_hint (button, _ ("Actions"));
  gtk_widget_set_cursor_from_name (button, "default");
  itn_follow (button, "clicked", on_more_clicked, row);
  return button;
}

GtkWidget *
itn_resource_row_new (const ItnResource *resource)
{
  GtkDragSource *source = gtk_drag_source_new ();
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8));
  GtkWidget *label = itn_label_new_short (resource->title, NULL);
  GtkWidget *row =
      g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "tooltip-text", resource->tip, NULL);

  gtk_widget_set_hexpand (label, TRUE);
  gtk_box_append (box, itn_module_icon_new (resource->type, ICON_SIZE));
  gtk_box_append (box, label);
  if (resource->path != NULL)
    gtk_box_append (box, new_more_button (row));
  g_object_set_data (G_OBJECT (row), "resource", (gpointer) resource);
  itn_widget_set_name (row, resource->title);
  gtk_widget_set_cursor_from_name (row, "grab");

  g_signal_connect_swapped (source, "prepare", G_CALLBACK (on_drag_prepare), row);
  g_signal_connect_swapped (source, "drag-begin", G_CALLBACK (on_drag_begin), row);
  gtk_widget_add_controller (row, GTK_EVENT_CONTROLLER (source));
  return row;
}

GtkWidget *
itn_advice_row_new (const char *text)
{
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "activatable", FALSE, "selectable", FALSE,
                                 "child", itn_label_new_wrapped (text, "advice"), NULL);

  itn_widget_set_name (row, text);
  return row;
}

GtkWidget *
itn_heading_row_new (const char *title)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4));
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "selectable", FALSE, NULL);

  gtk_box_append (box, gtk_image_new ());
  gtk_box_append (box, itn_label_new_short (title, NULL));
  gtk_widget_add_css_class (row, "fold");
  g_object_set_data_full (G_OBJECT (row), "heading", g_strdup (title), g_free);
  itn_widget_set_name (row, title);
  return row;
}

void
itn_heading_row_set_folded (GtkWidget *row, gboolean folded)
{
  GtkWidget *arrow = gtk_widget_get_first_child (gtk_widget_get_first_child (row));

  gtk_image_set_from_icon_name (GTK_IMAGE (arrow),
                                folded ? "pan-end-symbolic" : "pan-down-symbolic");
  gtk_accessible_update_state (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_STATE_EXPANDED, !folded, -1);
}
