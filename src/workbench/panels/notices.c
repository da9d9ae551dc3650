/* The panel of notices. */
#include "workbench/panels/panels.h"

#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

static void
bind_row (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);

  gtk_box_append (GTK_BOX (box), gtk_image_new_from_icon_name ("dialog-information-symbolic"));
  gtk_box_append (
      GTK_BOX (box),
      itn_label_new_wrapped (gtk_string_object_get_string (gtk_list_item_get_item (item)), NULL));
  gtk_list_item_set_activatable (item, FALSE);
  gtk_list_item_set_child (item, box);
}

static void
on_notices_changed (
    GtkStack *stack, guint position, guint removed, guint added, GListModel *notices)
{
  itn_stack_show (stack, g_list_model_get_n_items (notices) > 0 ? "list" : "empty");
}

GtkWidget *
itn_notices_panel_new (ItnRunner *runner)
{
  GListModel *notices = itn_runner_get_notices (runner);
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  GtkWidget *stack = gtk_stack_new ();
  GtkWidget *list;

  g_signal_connect (factory, "bind", G_CALLBACK (bind_row), NULL);
  list = gtk_list_view_new (GTK_SELECTION_MODEL (gtk_no_selection_new (g_object_ref (notices))),
                            factory);
  gtk_widget_add_css_class (list, "messages");
  gtk_stack_add_named (
      GTK_STACK (stack),
      itn_empty_state_new ("dialog-information-symbolic", _ ("No Notices"),
                           _ ("What modules have to tell you during a run appears here.")),
      "empty");
  gtk_stack_add_named (GTK_STACK (stack),
                       g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy",
                                     GTK_POLICY_NEVER, NULL),
                       "list");
  itn_follow (notices, "items-changed", on_notices_changed, stack);
  return stack;
}
