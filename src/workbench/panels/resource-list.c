#include "workbench/panels/resource-list.h"

#include "workbench/panels/resource-rows.h"
#include "workbench/panels/search.h"
#include "workbench/widgets/widgets.h"
#include "workbench/widgets/wording.h"
#include <glib/gi18n.h>

/* Under one heading. More would only be slow; a search reaches them all. */
#define MAX_ROWS 200
#define MAX_FOUND 40

typedef struct
{
  GPtrArray *resources;
  GHashTable *folded; /* headings */
  char *search;

  GtkListBox *list;
  GtkLabel *nothing;
  GtkWidget *menu; /* or NULL */
} ItnResourceListPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (ItnResourceList, itn_resource_list, ADW_TYPE_BIN)

#define PRIVATE(self) ((ItnResourceListPrivate *) itn_resource_list_get_instance_private (self))

typedef struct
{
  const ItnResource *resource; /* NULL once it has been placed */
  int score;
} Match;

static void
free_resource (gpointer data)
{
  ItnResource *resource = data;

  g_free (resource->group);
  g_free (resource->title);
  g_free (resource->tip);
  g_free (resource->path);
  g_free (resource);
}

GPtrArray *
itn_resources_new (void)
{
  return g_ptr_array_new_with_free_func (free_resource);
}

ItnResource *
itn_resources_add (GPtrArray *resources,
                   const char *group,
                   const char *title,
                   const ItnModuleType *type)
{
  ItnResource *resource = g_new (ItnResource, 1);

  *resource = (ItnResource){ .group = g_strdup (group), .title = g_strdup (title), .type = type };
  g_ptr_array_add (resources, resource);
  return resource;
}

static int
score (const ItnResource *resource, const char *search)
{
  if (*search == '\0')
    return 1;
  if (resource->path != NULL)
    return itn_title_match (resource->title, search);
  return resource->type != NULL ? itn_module_type_match (resource->type, search) : 0;
}

static int
compare_matches (gconstpointer a, gconstpointer b)
{
  return ((const Match *) b)->score - ((const Match *) a)->score;
}

static void
show_folded (GtkWidget *heading, gboolean folded)
{
  itn_heading_row_set_folded (heading, folded);
  for (GtkWidget *row = gtk_widget_get_next_sibling (heading);
       GTK_IS_LIST_BOX_ROW (row) && itn_row_get_heading (row) == NULL;
       row = gtk_widget_get_next_sibling (row))
    gtk_widget_set_visible (row, !folded);
}

/* The heading of the match at `first`, and all that belong under it. */
static void
add_group (ItnResourceListPrivate *priv, GArray *matches, guint first)
{
  const char *group = g_array_index (matches, Match, first).resource->group;
  GtkWidget *heading = itn_heading_row_new (group);
  guint most = *priv->search != '\0' ? MAX_FOUND : MAX_ROWS;
  guint count = 0;

  gtk_list_box_append (priv->list, heading);
  for (guint i = first; i < matches->len; i++)
    {
      const ItnResource *resource = g_array_index (matches, Match, i).resource;

      if (resource == NULL || !g_str_equal (resource->group, group))
        continue;
      g_array_index (matches, Match, i).resource = NULL;
      if (count++ < most)
        gtk_list_box_append (priv->list, resource->type != NULL
                                             ? itn_resource_row_new (resource)
                                             : itn_advice_row_new (resource->title));
    }
  if (count > most)
    {
      g_autofree char *rest = itn_word_count (count - most);
      g_autofree char *more =
          g_strdup_printf (_ ("And %s more. Narrow the search to find them."), rest);

      gtk_list_box_append (priv->list, itn_advice_row_new (more));
    }
  show_folded (heading, *priv->search == '\0' && g_hash_table_contains (priv->folded, group));
}

static void
fill (ItnResourceListPrivate *priv)
{
  g_autoptr (GArray) matches = g_array_new (FALSE, FALSE, sizeof (Match));

  for (guint i = 0; i < priv->resources->len; i++)
    {
      Match match = { priv->resources->pdata[i], score (priv->resources->pdata[i], priv->search) };

      if (match.score > 0)
        g_array_append_val (matches, match);
    }
  g_array_sort (matches, compare_matches);
  if (priv->menu != NULL)
    gtk_popover_popdown (GTK_POPOVER (priv->menu));
  gtk_list_box_unselect_all (priv->list);
  itn_list_box_clear (priv->list);
  for (guint i = 0; i < matches->len; i++)
    if (g_array_index (matches, Match, i).resource != NULL)
      add_group (priv, matches, i);
  if (*priv->search != '\0')
    gtk_list_box_select_row (priv->list, gtk_list_box_get_row_at_index (priv->list, 1));
}

static gboolean
is_same (const ItnResource *a, const ItnResource *b)
{
  return a->type == b->type && g_strcmp0 (a->path, b->path) == 0 &&
         g_str_equal (a->group, b->group) && g_str_equal (a->title, b->title);
}

static gboolean
are_same (GPtrArray *a, GPtrArray *b)
{
  for (guint i = 0; i < MIN (a->len, b->len); i++)
    if (!is_same (a->pdata[i], b->pdata[i]))
      return FALSE;
  return a->len == b->len;
}

void
itn_resource_list_take (ItnResourceList *self, GPtrArray *resources)
{
  ItnResourceListPrivate *priv = PRIVATE (self);
  const ItnResource *selected = itn_resource_list_get_selected (self);
  gboolean focused = gtk_widget_get_focus_child (GTK_WIDGET (self)) != NULL;
  GPtrArray *before = priv->resources;
  GtkListBoxRow *row;

  if (are_same (resources, before))
    {
      g_ptr_array_unref (resources);
      return;
    }
  priv->resources = resources;
  fill (priv);
  for (int i = 0; selected != NULL && (row = gtk_list_box_get_row_at_index (priv->list, i)); i++)
    if (itn_row_get_resource (row) != NULL && is_same (itn_row_get_resource (row), selected))
      gtk_list_box_select_row (priv->list, row);
  g_ptr_array_unref (before);
  if (focused)
    itn_resource_list_focus (self);
}

void
itn_resource_list_search (ItnResourceList *self, const char *search)
{
  ItnResourceListPrivate *priv = PRIVATE (self);

  if (g_str_equal (search, priv->search))
    return;
  g_free (priv->search);
  priv->search = g_strdup (search);
  fill (priv);
  gtk_adjustment_set_value (gtk_list_box_get_adjustment (priv->list), 0);
}

const ItnResource *
itn_resource_list_get_selected (ItnResourceList *self)
{
  GtkWidget *row = GTK_WIDGET (gtk_list_box_get_selected_row (PRIVATE (self)->list));

  return row != NULL && gtk_widget_get_visible (row) ? itn_row_get_resource (row) : NULL;
}

gboolean
itn_resource_list_focus (ItnResourceList *self)
{
  GtkListBox *list = PRIVATE (self)->list;
  GtkListBoxRow *row = itn_resource_list_get_selected (self) != NULL
                           ? gtk_list_box_get_selected_row (list)
                           : gtk_list_box_get_row_at_index (list, 0);

  return row != NULL && gtk_widget_grab_focus (GTK_WIDGET (row));
}

void
itn_resource_list_describe (ItnResourceList *self, const char *name, const char *nothing)
{
  itn_widget_set_name (GTK_WIDGET (PRIVATE (self)->list), name);
  gtk_label_set_text (PRIVATE (self)->nothing, nothing);
}

static void
fold (ItnResourceList *self, GtkWidget *heading, gboolean folded)
{
  if (folded)
    g_hash_table_add (PRIVATE (self)->folded, g_strdup (itn_row_get_heading (heading)));
  else
    g_hash_table_remove (PRIVATE (self)->folded, itn_row_get_heading (heading));
  show_folded (heading, folded);
}

static void
on_row_activated (ItnResourceList *self, GtkWidget *row)
{
  if (itn_row_get_heading (row) != NULL)
    fold (self, row, gtk_widget_get_visible (gtk_widget_get_next_sibling (row)));
  else
    gtk_widget_activate_action (row, ITN_RESOURCE_LIST_GET_CLASS (self)->default_action, NULL);
}

/* As in any tree, Left on a row goes up to its heading. */
static gboolean
fold_by_key (GtkWidget *widget, GVariant *folded, gpointer data)
{
  ItnResourceList *self = ITN_RESOURCE_LIST (widget);
  GtkWidget *row = gtk_widget_get_focus_child (GTK_WIDGET (PRIVATE (self)->list));

  if (row == NULL)
    return GDK_EVENT_PROPAGATE;
  if (itn_row_get_heading (row) != NULL)
    fold (self, row, g_variant_get_boolean (folded));
  else if (g_variant_get_boolean (folded))
    {
      while (itn_row_get_heading (row) == NULL)
        row = gtk_widget_get_prev_sibling (row);
      gtk_widget_grab_focus (row);
    }
  return GDK_EVENT_STOP;
}

static void
add_to_canvas (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const ItnResource *resource = itn_resource_list_get_selected (ITN_RESOURCE_LIST (widget));

  if (resource != NULL && resource->path != NULL)
    gtk_widget_activate_action (widget, "win.add-file", "s", resource->path);
  else if (resource != NULL)
    gtk_widget_activate_action (widget, "win.add-module", "s", resource->type->name);
}

static void
on_menu_closed (ItnResourceList *self)
{
  itn_resource_list_focus (self);
}

static void
open_menu (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ItnResourceList *self = ITN_RESOURCE_LIST (widget);
  ItnResourceListPrivate *priv = PRIVATE (self);
  const ItnResource *resource = itn_resource_list_get_selected (self);
  g_autoptr (GMenu) items = g_menu_new ();
  graphene_rect_t row;

  if (resource == NULL ||
      !gtk_widget_compute_bounds (GTK_WIDGET (gtk_list_box_get_selected_row (priv->list)), widget,
                                  &row))
    return;
  itn_resource_list_focus (self);
  ITN_RESOURCE_LIST_GET_CLASS (self)->fill_menu (self, resource, items);
  g_clear_pointer (&priv->menu, gtk_widget_unparent);
  priv->menu = gtk_popover_menu_new_from_model (G_MENU_MODEL (items));
  gtk_widget_set_parent (priv->menu, widget);
  itn_follow (priv->menu, "closed", on_menu_closed, self);
  gtk_popover_set_has_arrow (GTK_POPOVER (priv->menu), FALSE);
  gtk_popover_set_pointing_to (GTK_POPOVER (priv->menu),
                               &(GdkRectangle){ (int) row.origin.x, (int) row.origin.y,
                                                (int) row.size.width, (int) row.size.height });
  gtk_popover_popup (GTK_POPOVER (priv->menu));
}

/* A heading folds at one click, where a resource takes two. */
static void
on_pressed (ItnResourceList *self, int count, double x, double y, GtkGestureSingle *click)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_y (PRIVATE (self)->list, (int) y);
  guint button = gtk_gesture_single_get_current_button (click);

  if (button == GDK_BUTTON_PRIMARY && itn_row_get_heading (row) != NULL)
    {
      gtk_gesture_set_state (GTK_GESTURE (click), GTK_EVENT_SEQUENCE_CLAIMED);
      gtk_widget_grab_focus (GTK_WIDGET (row));
      on_row_activated (self, GTK_WIDGET (row));
    }
  else if (button == GDK_BUTTON_SECONDARY && itn_row_get_resource (row) != NULL)
    {
      gtk_gesture_set_state (GTK_GESTURE (click), GTK_EVENT_SEQUENCE_CLAIMED);
      gtk_list_box_select_row (PRIVATE (self)->list, row);
      open_menu (GTK_WIDGET (self), NULL, NULL);
    }
}

/* A key pressed on a heading must not act on a file that was selected before. */
static gboolean
on_key_pressed (ItnResourceList *self)
{
  GtkListBox *list = PRIVATE (self)->list;
  GtkWidget *row = gtk_widget_get_focus_child (GTK_WIDGET (list));

  if (row != NULL)
    gtk_list_box_select_row (list,
                             itn_row_get_resource (row) != NULL ? GTK_LIST_BOX_ROW (row) : NULL);
  return GDK_EVENT_PROPAGATE;
}

static void
itn_resource_list_dispose (GObject *object)
{
  ItnResourceListPrivate *priv = PRIVATE (ITN_RESOURCE_LIST (object));

  g_clear_pointer (&priv->menu, gtk_widget_unparent);
  G_OBJECT_CLASS (itn_resource_list_parent_class)->dispose (object);
  g_clear_pointer (&priv->resources, g_ptr_array_unref);
  g_clear_pointer (&priv->folded, g_hash_table_unref);
  g_clear_pointer (&priv->search, g_free);
}

static void
itn_resource_list_class_init (ItnResourceListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = itn_resource_list_dispose;
  gtk_widget_class_install_action (widget_class, "resource.add", NULL, add_to_canvas);
  gtk_widget_class_install_action (widget_class, "resource.menu", NULL, open_menu);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Insert, 0, "resource.add", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Menu, 0, "resource.menu", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_F10, GDK_SHIFT_MASK, "resource.menu",
                                       NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Left, 0, fold_by_key, "b", TRUE);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Right, 0, fold_by_key, "b", FALSE);
}

static void
add_controller (ItnResourceList *self, gpointer controller, const char *signal, GCallback func)
{
  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (controller, signal, func, self);
  gtk_widget_add_controller (GTK_WIDGET (PRIVATE (self)->list), controller);
}

static void
itn_resource_list_init (ItnResourceList *self)
{
  ItnResourceListPrivate *priv = PRIVATE (self);

  priv->resources = itn_resources_new ();
  priv->folded = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  priv->search = g_strdup ("");
  priv->nothing = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "justify", GTK_JUSTIFY_CENTER,
                                "valign", GTK_ALIGN_START, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (priv->nothing), "nothing");

  priv->list = g_object_new (GTK_TYPE_LIST_BOX, "activate-on-single-click", FALSE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (priv->list), "navigation-sidebar");
  gtk_list_box_set_placeholder (priv->list, GTK_WIDGET (priv->nothing));
  itn_follow (priv->list, "row-activated", on_row_activated, self);
  add_controller (self, g_object_new (GTK_TYPE_GESTURE_CLICK, "button", 0, NULL), "pressed",
                  G_CALLBACK (on_pressed));
  add_controller (self, gtk_event_controller_key_new (), "key-pressed",
                  G_CALLBACK (on_key_pressed));
  adw_bin_set_child (ADW_BIN (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", priv->list,
                                                   "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
}
