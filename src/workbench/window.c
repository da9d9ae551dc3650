#include "workbench/window.h"

#include "workbench/page.h"
#include "workbench/panels/palette.h"
#include "workbench/widgets/file-chooser.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

struct _ItnWindow
{
  AdwApplicationWindow parent_instance;

  ItnPage *page;

  AdwWindowTitle *title;
  ItnPalette *palette;
  AdwBin *page_holder;
  GtkWidget *run_button, *resume_button;
};

G_DEFINE_FINAL_TYPE (ItnWindow, itn_window, ADW_TYPE_APPLICATION_WINDOW)

static ItnApplication *
get_application (ItnWindow *self)
{
  return ITN_APPLICATION (gtk_window_get_application (GTK_WINDOW (self)));
}

static ItnItinerary *
get_itinerary (ItnWindow *self)
{
  return itn_session_get_itinerary (itn_page_get_session (self->page));
}

static void
on_page_changed (ItnWindow *self)
{
  ItnItinerary *itinerary = get_itinerary (self);
  g_autofree char *name = itn_session_dup_title (itn_page_get_session (self->page));
  g_autofree char *title =
      g_strconcat (itn_itinerary_is_modified (itinerary) ? "• " : "", name, NULL);
  const char *subtitle = itn_itinerary_get_name (itinerary);
  gboolean paused = g_action_group_get_action_enabled (itn_page_get_actions (self->page), "resume");

  gtk_widget_set_visible (self->run_button, !paused);
  gtk_widget_set_visible (self->resume_button, paused);
  adw_window_title_set_subtitle (self->title, subtitle != NULL ? subtitle : "");
  if (g_strcmp0 (title, gtk_window_get_title (GTK_WINDOW (self))) != 0)
    gtk_window_set_title (GTK_WINDOW (self), title);
}

static void
show_itinerary (ItnWindow *self, ItnItinerary *itinerary)
{
  /* Or GTK would move the focus on from the page that goes. */
  gtk_window_set_focus (GTK_WINDOW (self), NULL);
  self->page = itn_page_new (itinerary);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "page", itn_page_get_actions (self->page));
  adw_bin_set_child (self->page_holder, GTK_WIDGET (self->page));
  itn_follow (self->page, "changed", on_page_changed, self);
  itn_follow (self->page, "closed", gtk_window_destroy, self);
  on_page_changed (self);
  gtk_widget_grab_focus (GTK_WIDGET (itn_page_get_canvas (self->page)));
}

/* Two windows on one file would overwrite each other's work. */
static ItnWindow *
find_window (ItnWindow *self, const char *path)
{
  for (GList *item = gtk_application_get_windows (GTK_APPLICATION (get_application (self)));
       item != NULL; item = item->next)
    if (ITN_IS_WINDOW (item->data) &&
        g_strcmp0 (itn_itinerary_get_path (get_itinerary (item->data)), path) == 0)
      return item->data;
  return NULL;
}

void
itn_window_open (ItnWindow *self, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (ItnItinerary) itinerary = itn_itinerary_load (path, &error);
  ItnWindow *window;

  if (itinerary == NULL)
    {
      itn_toast (GTK_WIDGET (self->page), error->message);
      return;
    }
  window = find_window (self, itn_itinerary_get_path (itinerary));
  if (window == NULL)
    {
      gboolean unused = itn_itinerary_get_path (get_itinerary (self)) == NULL &&
                        !itn_itinerary_is_modified (get_itinerary (self));

      window = unused ? self : itn_window_new (get_application (self));
      show_itinerary (window, itinerary);
    }
  gtk_window_present (GTK_WINDOW (window));
}

static void
on_file_chosen (GtkWidget *self, const char *path, gpointer data)
{
  itn_window_open (ITN_WINDOW (self), path);
}

static void
choose_file (GtkWidget *self, const char *action, GVariant *parameter)
{
  ItnFileRequest request = {
    .title = _ ("Open Itinerary"),
    .extension = "itn",
    .folder = itn_itinerary_get_folder (get_itinerary (ITN_WINDOW (self))),
  };

  itn_choose_file (self, &request, on_file_chosen, NULL);
}

static void
search_modules (GtkWidget *self, const char *action, GVariant *parameter)
{
  itn_palette_start_search (ITN_WINDOW (self)->palette);
}

static void
on_module_chosen (ItnWindow *self, const ItnModuleType *type)
{
  itn_canvas_add_module (itn_page_get_canvas (self->page), type, NULL);
}

/* Files may have changed while the user was in another program. */
static void
on_active_changed (ItnWindow *self)
{
  if (self->page != NULL && gtk_window_is_active (GTK_WINDOW (self)))
    itn_checker_queue (itn_session_get_checker (itn_page_get_session (self->page)));
}

static gboolean
itn_window_close_request (GtkWindow *window)
{
  itn_page_request_close (ITN_WINDOW (window)->page);
  return GDK_EVENT_STOP;
}

static void
itn_window_unrealize (GtkWidget *widget)
{
  ItnWindow *self = ITN_WINDOW (widget);

  /* The run ends with the window, whatever still holds a reference to that. */
  itn_session_close (itn_page_get_session (self->page));
  self->page = NULL;
  GTK_WIDGET_CLASS (itn_window_parent_class)->unrealize (widget);
}

static void
itn_window_class_init (ItnWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->unrealize = itn_window_unrealize;
  GTK_WINDOW_CLASS (klass)->close_request = itn_window_close_request;
  gtk_widget_class_install_action (widget_class, "win.open", NULL, choose_file);
  gtk_widget_class_install_action (widget_class, "win.search", NULL, search_modules);

  g_type_ensure (ITN_TYPE_PALETTE);
  gtk_widget_class_set_template_from_resource (widget_class, ITN_RESOURCES "/window.ui");
  gtk_widget_class_bind_template_child (widget_class, ItnWindow, title);
  gtk_widget_class_bind_template_child (widget_class, ItnWindow, palette);
  gtk_widget_class_bind_template_child (widget_class, ItnWindow, page_holder);
  gtk_widget_class_bind_template_child (widget_class, ItnWindow, run_button);
  gtk_widget_class_bind_template_child (widget_class, ItnWindow, resume_button);
  gtk_widget_class_bind_template_callback (widget_class, on_module_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_active_changed);
}

static void
itn_window_init (ItnWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

ItnWindow *
itn_window_new (ItnApplication *application)
{
  ItnWindow *self = g_object_new (ITN_TYPE_WINDOW, "application", application, NULL);
  g_autoptr (ItnItinerary) itinerary = itn_itinerary_new ();

  show_itinerary (self, itinerary);
  return self;
}
