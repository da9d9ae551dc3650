/* The Itineraries, Models and Visualizations tabs. */
#include "workbench/panels/resource-tabs.h"

#include "workbench/panels/shelf-files.h"
#include "workbench/panels/shelf-scan.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

/* Changes to a folder come in bursts. */
#define DELAY_MS 100

G_DECLARE_FINAL_TYPE (ItnShelfList, itn_shelf_list, ITN, SHELF_LIST, ItnResourceList)

struct _ItnShelfList
{
  ItnResourceList parent_instance;

  ItnShelf shelf;
  GHashTable *monitors; /* GFileMonitor by path; NULL while it is not shown */
  guint timer;
  gboolean busy;  /* a thread is listing */
  gboolean again; /* and a folder has changed meanwhile */
};

G_DEFINE_FINAL_TYPE (ItnShelfList, itn_shelf_list, ITN_TYPE_RESOURCE_LIST)

static void start_scan (gpointer data);

static void
queue_scan (ItnShelfList *self)
{
  if (self->timer == 0 && self->monitors != NULL)
    self->timer = g_timeout_add_once (DELAY_MS, start_scan, self);
}

static void
drop_monitor (gpointer monitor)
{
  g_file_monitor_cancel (monitor);
  g_object_unref (monitor);
}

static GHashTable *
new_monitors (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, drop_monitor);
}

static void
watch (ItnShelfList *self, GPtrArray *folders)
{
  g_autoptr (GHashTable) before = g_steal_pointer (&self->monitors);

  self->monitors = new_monitors ();
  for (guint i = 0; i < folders->len; i++)
    {
      g_autoptr (GFile) folder = g_file_new_for_path (folders->pdata[i]);
      GFileMonitor *monitor = NULL;
      g_autofree char *key = NULL;

      if (g_hash_table_contains (self->monitors, folders->pdata[i]))
        continue;
      if (!g_hash_table_steal_extended (before, folders->pdata[i], (gpointer *) &key,
                                        (gpointer *) &monitor))
        {
          monitor = g_file_monitor_directory (folder, G_FILE_MONITOR_NONE, NULL, NULL);
          if (monitor == NULL)
            continue;
          itn_follow (monitor, "changed", queue_scan, self);
          /* It may have changed between the listing and now. */
          self->again = TRUE;
        }
      g_hash_table_insert (self->monitors, g_strdup (folders->pdata[i]), monitor);
    }
}

static void
on_scanned (GObject *source, GAsyncResult *result, gpointer data)
{
  ItnShelfList *self = ITN_SHELF_LIST (source);
  g_autoptr (ItnListing) listing = g_task_propagate_pointer (G_TASK (result), NULL);
  const ItnShelfWords *words = itn_shelf_get_words (self->shelf);

  self->busy = FALSE;
  if (self->monitors == NULL)
    return;
  itn_resource_list_describe (ITN_RESOURCE_LIST (self), _ (words->title), _ (words->no_match));
  itn_resource_list_take (ITN_RESOURCE_LIST (self), g_steal_pointer (&listing->resources));
  watch (self, listing->folders);
  if (self->again)
    queue_scan (self);
}

static void
scan_in_thread (GTask *task, gpointer self, gpointer data, GCancellable *cancellable)
{
  g_task_return_pointer (task, itn_shelf_scan (ITN_SHELF_LIST (self)->shelf),
                         (GDestroyNotify) itn_listing_free);
}

static void
start_scan (gpointer data)
{
  ItnShelfList *self = data;
  g_autoptr (GTask) task = NULL;

  self->timer = 0;
  self->again = self->busy;
  if (self->busy)
    return;
  self->busy = TRUE;
  task = g_task_new (self, NULL, on_scanned, NULL);
  g_task_run_in_thread (task, scan_in_thread);
}

static void
itn_shelf_list_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (itn_shelf_list_parent_class)->map (widget);
  ITN_SHELF_LIST (widget)->monitors = new_monitors ();
  start_scan (widget);
}

static void
itn_shelf_list_unmap (GtkWidget *widget)
{
  g_clear_handle_id (&ITN_SHELF_LIST (widget)->timer, g_source_remove);
  g_clear_pointer (&ITN_SHELF_LIST (widget)->monitors, g_hash_table_unref);
  GTK_WIDGET_CLASS (itn_shelf_list_parent_class)->unmap (widget);
}

static void
open_file (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const ItnResource *file = itn_resource_list_get_selected (ITN_RESOURCE_LIST (widget));

  if (file != NULL && ITN_SHELF_LIST (widget)->shelf == ITN_SHELF_ITINERARIES)
    gtk_widget_activate_action (widget, "win.open-path", "s", file->path);
  else if (file != NULL)
    itn_shelf_file_show (widget, file->path, file->title);
}

static void
change_file (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const ItnResource *file = itn_resource_list_get_selected (ITN_RESOURCE_LIST (widget));

  if (file == NULL)
    return;
  if (!file->own)
    itn_toast (widget, _ ("The examples that come with Itinera cannot be renamed or removed."));
  else if (g_str_equal (action, "resource.rename"))
    itn_shelf_file_rename (widget, file->path, file->title);
  else
    itn_shelf_file_trash (widget, file->path, file->title);
}

/* The user's own, or with a true parameter the one that holds the selected file. */
static void
open_folder (GtkWidget *widget, const char *action, GVariant *of_file)
{
  const ItnResource *file = itn_resource_list_get_selected (ITN_RESOURCE_LIST (widget));
  g_autofree char *folder = file != NULL && g_variant_get_boolean (of_file)
                                ? g_path_get_dirname (file->path)
                                : itn_library_dup_folder (ITN_SHELF_LIST (widget)->shelf, FALSE);

  itn_shelf_folder_open (widget, folder);
}

static void
fill_menu (ItnResourceList *list, const ItnResource *file, GMenu *menu)
{
  gboolean opens = ITN_SHELF_LIST (list)->shelf == ITN_SHELF_ITINERARIES;
  g_autoptr (GMenu) keeping = g_menu_new ();

  g_menu_append (menu, opens ? _ ("_Open") : _ ("_Show"), "resource.open");
  g_menu_append (menu, _ ("_Add to Canvas"), "resource.add");
  if (file->own)
    {
      g_menu_append (keeping, _ ("_Rename…"), "resource.rename");
      g_menu_append (keeping, _ ("Move to _Trash"), "resource.trash");
    }
  g_menu_append (keeping, _ ("Open _Folder"), "resource.open-folder(true)");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (keeping));
}

static void
itn_shelf_list_class_init (ItnShelfListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->map = itn_shelf_list_map;
  widget_class->unmap = itn_shelf_list_unmap;
  ITN_RESOURCE_LIST_CLASS (klass)->default_action = "resource.open";
  ITN_RESOURCE_LIST_CLASS (klass)->fill_menu = fill_menu;
  gtk_widget_class_install_action (widget_class, "resource.open", NULL, open_file);
  gtk_widget_class_install_action (widget_class, "resource.rename", NULL, change_file);
  gtk_widget_class_install_action (widget_class, "resource.trash", NULL, change_file);
  gtk_widget_class_install_action (widget_class, "resource.open-folder", "b", open_folder);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_F2, 0, "resource.rename", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Delete, 0, "resource.trash", NULL);
}

static void
itn_shelf_list_init (ItnShelfList *self)
{
}

ItnResourceList *
itn_shelf_list_new (ItnShelf shelf)
{
  ItnShelfList *self = g_object_new (itn_shelf_list_get_type (), NULL);

  self->shelf = shelf;
  return ITN_RESOURCE_LIST (self);
}
