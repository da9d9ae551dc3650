#include "workbench/shell/start-page.h"

#include "workbench/library.h"
#include "workbench/preferences.h"
#include "workbench/shell/recent.h"
#include "workbench/shell/thumbnail.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

/* The one that comes first, whatever its name. */
#define FIRST_EXAMPLE "train-and-score.itn"
#define DESCRIPTION_LINES 3

struct _ItnStartPage
{
  AdwBin parent_instance;

  GtkWidget *new_button, *no_recent;
  GtkListBox *recent;
  GtkFlowBox *examples;
};

G_DEFINE_FINAL_TYPE (ItnStartPage, itn_start_page, ADW_TYPE_BIN)

static void
make_opener (GtkWidget *widget, const char *path, const char *name, const char *description)
{
  gtk_actionable_set_action_target (GTK_ACTIONABLE (widget), "^ay", path);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (widget), "win.open-file");
  itn_widget_set_name (widget, name);
  itn_widget_set_description (widget, description);
}

static GtkWidget *
new_recent_row (const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *folder = itn_path_describe_folder (path);
  GtkWidget *lines = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *place = itn_label_new_short (folder, "recent-folder");
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", lines, NULL);

  gtk_label_set_ellipsize (GTK_LABEL (place), PANGO_ELLIPSIZE_MIDDLE);
  gtk_box_append (GTK_BOX (lines), itn_label_new_short (name, NULL));
  gtk_box_append (GTK_BOX (lines), place);
  make_opener (row, path, name, folder);
  return row;
}

static void
list_recent (ItnStartPage *self)
{
  g_auto (GStrv) paths = itn_recent_dup_paths ();

  itn_list_box_clear (self->recent);
  for (guint i = 0; paths[i] != NULL; i++)
    gtk_list_box_append (self->recent, new_recent_row (paths[i]));
  gtk_widget_set_visible (self->no_recent, paths[0] == NULL);
}

static GtkWidget *
new_card (ItnItinerary *example)
{
  const char *name = itn_itinerary_get_name (example);
  const char *description = itn_itinerary_get_description (example);
  GtkWidget *parts = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *title = itn_label_new_short (name, "example-title");
  GtkWidget *text = itn_label_new_wrapped (description, "example-text");
  GtkWidget *card = g_object_new (GTK_TYPE_BUTTON, "child", parts, "overflow", GTK_OVERFLOW_HIDDEN,
                                  "width-request", 250, NULL);

  g_object_set (title, "max-width-chars", 1, NULL);
  g_object_set (text, "max-width-chars", 1, "yalign", 0.0, "lines", DESCRIPTION_LINES, "ellipsize",
                PANGO_ELLIPSIZE_END, NULL);
  gtk_box_append (GTK_BOX (parts), itn_thumbnail_new (example));
  gtk_box_append (GTK_BOX (parts), title);
  gtk_box_append (GTK_BOX (parts), text);
  gtk_widget_add_css_class (card, "card");
  make_opener (card, itn_itinerary_get_path (example), name, description);
  /* Tab stops at the button, and not also at the cell around it. */
  return g_object_new (GTK_TYPE_FLOW_BOX_CHILD, "child", card, "focusable", FALSE, NULL);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  if (g_str_equal (a, FIRST_EXAMPLE) || g_str_equal (b, FIRST_EXAMPLE))
    return g_str_equal (b, FIRST_EXAMPLE) - g_str_equal (a, FIRST_EXAMPLE);
  return strcmp (a, b);
}

/* One with an Inlet is a part of another, and cannot run by itself. */
static gboolean
is_part (ItnItinerary *itinerary)
{
  GPtrArray *nodes = itn_itinerary_get_nodes (itinerary);

  for (guint i = 0; i < nodes->len; i++)
    {
      const ItnModuleType *type = itn_node_get_module_type (nodes->pdata[i]);

      if (type != NULL && type->role == ITN_ROLE_INLET)
        return TRUE;
    }
  return FALSE;
}

static void
list_examples (ItnStartPage *self)
{
  g_autofree char *folder = itn_library_dup_folder (ITN_SHELF_ITINERARIES, TRUE);
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  GList *names = NULL;
  const char *name;

  while (listing != NULL && (name = g_dir_read_name (listing)) != NULL)
    if (g_str_has_suffix (name, ".itn"))
      names = g_list_insert_sorted (names, g_strdup (name), compare_names);
  for (GList *item = names; item != NULL; item = item->next)
    {
      g_autofree char *path = g_build_filename (folder, item->data, NULL);
      g_autoptr (ItnItinerary) example = itn_itinerary_load (path, NULL);

      if (example != NULL && !is_part (example))
        gtk_flow_box_append (self->examples, new_card (example));
    }
  g_list_free_full (names, g_free);
}

static gboolean
itn_start_page_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (ITN_START_PAGE (widget)->new_button);
}

static void
itn_start_page_class_init (ItnStartPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->grab_focus = itn_start_page_grab_focus;
  gtk_widget_class_set_template_from_resource (widget_class, ITN_RESOURCES "/start-page.ui");
  gtk_widget_class_bind_template_child (widget_class, ItnStartPage, new_button);
  gtk_widget_class_bind_template_child (widget_class, ItnStartPage, no_recent);
  gtk_widget_class_bind_template_child (widget_class, ItnStartPage, recent);
  gtk_widget_class_bind_template_child (widget_class, ItnStartPage, examples);
}

static void
itn_start_page_init (ItnStartPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  itn_follow (itn_preferences_get (), "changed::" ITN_RECENT_KEY, list_recent, self);
  list_recent (self);
  list_examples (self);
}

GtkWidget *
itn_start_page_new (void)
{
  return g_object_new (ITN_TYPE_START_PAGE, NULL);
}
