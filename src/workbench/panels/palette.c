#include "workbench/panels/palette.h"

#include "workbench/canvas/canvas.h"
#include "workbench/panels/search.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

#define ICON_SIZE 26
#define DRAG_ICON_SIZE 56

struct _ItnPalette
{
  AdwBin parent_instance;

  GtkEditable *search;
  GtkListBox *list;
};

G_DEFINE_FINAL_TYPE (ItnPalette, itn_palette, ADW_TYPE_BIN)

static guint chosen_signal;

static const ItnModuleType *
get_type (GtkListBoxRow *row)
{
  return g_object_get_data (G_OBJECT (row), "module-type");
}

static int
match_row (ItnPalette *self, GtkListBoxRow *row)
{
  return itn_module_type_match (get_type (row), gtk_editable_get_text (self->search));
}

static gboolean
filter_row (GtkListBoxRow *row, gpointer self)
{
  return match_row (self, row) > 0;
}

static void
update_header (GtkListBoxRow *row, GtkListBoxRow *before, gpointer data)
{
  if (before != NULL && get_type (before)->kind == get_type (row)->kind)
    gtk_list_box_row_set_header (row, NULL);
  else if (gtk_list_box_row_get_header (row) == NULL)
    gtk_list_box_row_set_header (
        row, itn_label_new_short (itn_kind_get_title (get_type (row)->kind), "group-title"));
}

static void
on_search_changed (ItnPalette *self)
{
  gtk_list_box_invalidate_filter (self->list);
}

static void
on_row_activated (ItnPalette *self, GtkListBoxRow *row)
{
  g_signal_emit (self, chosen_signal, 0, get_type (row));
}

static void
clear_search (ItnPalette *self)
{
  gtk_editable_set_text (self->search, "");
}

static void
on_search_activated (ItnPalette *self)
{
  GtkListBoxRow *row, *best = NULL;

  if (*gtk_editable_get_text (self->search) == '\0')
    return;
  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->list, i)) != NULL; i++)
    if (match_row (self, row) > (best != NULL ? match_row (self, best) : 0))
      best = row;
  if (best == NULL)
    return;
  clear_search (self);
  on_row_activated (self, best);
}

static void
on_drag_begin (GtkListBoxRow *row, GdkDrag *drag)
{
  gtk_drag_icon_set_child (GTK_DRAG_ICON (gtk_drag_icon_get_for_drag (drag)),
                           itn_module_icon_new (get_type (row), DRAG_ICON_SIZE));
  gdk_drag_set_hotspot (drag, DRAG_ICON_SIZE / 2, DRAG_ICON_SIZE / 2);
}

static GtkWidget *
new_row (const ItnModuleType *type)
{
  g_autoptr (GdkContentProvider) content =
      gdk_content_provider_new_typed (ITN_TYPE_MODULE_POINTER, type);
  GtkDragSource *source = gtk_drag_source_new ();
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10);
  GtkWidget *row =
      g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "tooltip-text", _ (type->summary), NULL);

  gtk_box_append (GTK_BOX (box), itn_module_icon_new (type, ICON_SIZE));
  gtk_box_append (GTK_BOX (box), itn_label_new_short (_ (type->title), NULL));
  g_object_set_data (G_OBJECT (row), "module-type", (gpointer) type);
  itn_widget_set_name (row, _ (type->title));
  gtk_widget_set_cursor_from_name (row, "grab");

  gtk_drag_source_set_content (source, content);
  g_signal_connect_swapped (source, "drag-begin", G_CALLBACK (on_drag_begin), row);
  gtk_widget_add_controller (row, GTK_EVENT_CONTROLLER (source));
  return row;
}

void
itn_palette_start_search (ItnPalette *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
}

static void
itn_palette_class_init (ItnPaletteClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  chosen_signal = g_signal_new ("module-chosen", ITN_TYPE_PALETTE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  gtk_widget_class_set_template_from_resource (widget_class, ITN_RESOURCES "/palette.ui");
  gtk_widget_class_bind_template_child (widget_class, ItnPalette, search);
  gtk_widget_class_bind_template_child (widget_class, ItnPalette, list);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, clear_search);
}

static void
itn_palette_init (ItnPalette *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (const ItnModuleType *const *type = itn_registry_get_modules (); *type != NULL; type++)
    gtk_list_box_append (self->list, new_row (*type));
  gtk_list_box_set_filter_func (self->list, filter_row, self, NULL);
  gtk_list_box_set_header_func (self->list, update_header, NULL, NULL);
}
