/* The Resource Panel: its tabs, and the search that they share. */
#include "workbench/panels/panels.h"

#include "workbench/panels/resource-tabs.h"
#include "workbench/panels/shelf-scan.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

/* The modules, then each ItnShelf. */
#define N_TABS 4

G_DECLARE_FINAL_TYPE (ItnResourcePanel, itn_resource_panel, ITN, RESOURCE_PANEL, AdwBin)

struct _ItnResourcePanel
{
  AdwBin parent_instance;

  GtkToggleButton *buttons[N_TABS];
  ItnResourceList *lists[N_TABS]; /* each is made when it is first wanted */
  ItnResourceList *list;          /* the one in view */

  GtkBox *tabs, *pages;
  GtkEditable *search;
  GtkWidget *options, *folder;
};

G_DEFINE_FINAL_TYPE (ItnResourcePanel, itn_resource_panel, ADW_TYPE_BIN)

static void
on_search_changed (ItnResourcePanel *self)
{
  itn_resource_list_search (self->list, gtk_editable_get_text (self->search));
}

/* Files may be thousands, so their search waits for a pause in the typing. */
static void
on_typed (ItnResourcePanel *self)
{
  if (self->list == self->lists[0])
    on_search_changed (self);
}

static void
clear_search (ItnResourcePanel *self)
{
  gtk_editable_set_text (self->search, "");
}

static void
on_search_activated (ItnResourcePanel *self)
{
  on_search_changed (self);
  if (*gtk_editable_get_text (self->search) == '\0' ||
      itn_resource_list_get_selected (self->list) == NULL)
    return;
  gtk_widget_activate_action (GTK_WIDGET (self->list),
                              ITN_RESOURCE_LIST_GET_CLASS (self->list)->default_action, NULL);
  clear_search (self);
}

static gboolean
on_search_key (ItnResourcePanel *self, guint key)
{
  if (key != GDK_KEY_Down)
    return GDK_EVENT_PROPAGATE;
  on_search_changed (self);
  return itn_resource_list_focus (self->list);
}

static void
open_folder (ItnResourcePanel *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self->list), "resource.open-folder", "b", FALSE);
}

static void
on_tab_toggled (ItnResourcePanel *self, GtkToggleButton *button)
{
  guint tab = 0;
  const char *hint;

  if (!gtk_toggle_button_get_active (button))
    return;
  while (self->buttons[tab] != button)
    tab++;
  if (self->lists[tab] == NULL)
    {
      self->lists[tab] = tab == 0 ? itn_module_tree_new () : itn_shelf_list_new (tab - 1);
      gtk_widget_set_vexpand (GTK_WIDGET (self->lists[tab]), TRUE);
      gtk_box_append (self->pages, GTK_WIDGET (self->lists[tab]));
    }
  if (self->list != NULL)
    gtk_widget_hide (GTK_WIDGET (self->list));
  self->list = self->lists[tab];
  gtk_widget_show (GTK_WIDGET (self->list));
  gtk_widget_set_visible (self->options, tab == 0);
  gtk_widget_set_visible (self->folder, tab != 0);

  hint = tab == 0 ? _ ("Search modules") : _ (itn_shelf_get_words (tab - 1)->search_hint);
  g_object_set (self->search, "placeholder-text", hint, NULL);
  itn_widget_set_name (GTK_WIDGET (self->search), hint);
  on_search_changed (self);
}

static void
add_tab (ItnResourcePanel *self, guint tab)
{
  static const char *const icons[N_TABS] = { "application-x-addon-symbolic",
                                             "itinera-itinerary-symbolic", "itinera-model-symbolic",
                                             "itinera-view-symbolic" };
  const char *title = tab == 0 ? _ ("Modules") : _ (itn_shelf_get_words (tab - 1)->title);
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 3));

  gtk_box_append (box, gtk_image_new_from_icon_name (icons[tab]));
  gtk_box_append (box, gtk_label_new (title));
  self->buttons[tab] = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", box, "has-frame", FALSE,
                                     "hexpand", TRUE, "group", self->buttons[0], NULL);
  itn_widget_set_name (GTK_WIDGET (self->buttons[tab]), title);
  itn_follow (self->buttons[tab], "toggled", on_tab_toggled, self);
  gtk_box_append (self->tabs, GTK_WIDGET (self->buttons[tab]));
}

static void
fill_options (GtkMenuButton *button, gpointer data)
{
  g_autoptr (GMenuModel) menu = NULL;

  if (gtk_menu_button_get_menu_model (button) != NULL)
    return;
  menu = itn_module_tree_new_options (GTK_WIDGET (button));
  gtk_menu_button_set_menu_model (button, menu);
  gtk_popover_set_has_arrow (gtk_menu_button_get_popover (button), FALSE);
}

static void
itn_resource_panel_class_init (ItnResourcePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, ITN_RESOURCES "/resources.ui");
  gtk_widget_class_bind_template_child (widget_class, ItnResourcePanel, tabs);
  gtk_widget_class_bind_template_child (widget_class, ItnResourcePanel, pages);
  gtk_widget_class_bind_template_child (widget_class, ItnResourcePanel, search);
  gtk_widget_class_bind_template_child (widget_class, ItnResourcePanel, options);
  gtk_widget_class_bind_template_child (widget_class, ItnResourcePanel, folder);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_key);
  gtk_widget_class_bind_template_callback (widget_class, on_typed);
  gtk_widget_class_bind_template_callback (widget_class, clear_search);
  gtk_widget_class_bind_template_callback (widget_class, open_folder);
}

static void
itn_resource_panel_init (ItnResourcePanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (self->options), fill_options, NULL, NULL);
  for (guint tab = 0; tab < N_TABS; tab++)
    add_tab (self, tab);
  gtk_toggle_button_set_active (self->buttons[0], TRUE);
}

GtkWidget *
itn_resource_panel_new (void)
{
  return g_object_new (itn_resource_panel_get_type (), NULL);
}

void
itn_resource_panel_start_search (GtkWidget *panel)
{
  gtk_widget_grab_focus (GTK_WIDGET (ITN_RESOURCE_PANEL (panel)->search));
}
