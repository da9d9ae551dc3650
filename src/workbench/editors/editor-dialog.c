#include "workbench/editors/editor-dialog.h"

#include "itinerary/nesting.h"
#include "workbench/editors/property-form.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

/* Of the main window's height, for the header bar and a margin. */
#define SPARE_HEIGHT 130

typedef struct
{
  ItnSession *session;
  ItnEditorScope *scope;
  GPtrArray *watched; /* ItnPropertyDraft */

  GtkScrolledWindow *scroller;
  GtkBox *content;
  GtkWidget *fault;
} ItnEditorDialogPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (ItnEditorDialog, itn_editor_dialog, ADW_TYPE_WINDOW)

#define PRIVATE(self) ((ItnEditorDialogPrivate *) itn_editor_dialog_get_instance_private (self))

static gboolean
check_idle (GtkWidget *widget, ItnSession *session)
{
  gboolean running = itn_runner_is_active (itn_session_get_runner (session));

  if (running)
    itn_toast (widget, _ ("The itinerary is running. To edit it, abort the run or let it end."));
  return !running;
}

/* Other faults can be applied and mended later, but an itinerary must never contain itself. */
static gboolean
check_links (ItnEditorDialog *self)
{
  for (guint i = 0; i < PRIVATE (self)->watched->len; i++)
    {
      ItnPropertyDraft *draft = PRIVATE (self)->watched->pdata[i];
      ItnItinerary *itinerary =
          itn_editor_scope_get_itinerary (itn_property_draft_get_scope (draft));
      g_autofree char *path = itn_property_draft_dup_linked_path (draft);
      g_autoptr (GError) error = NULL;

      if (path != NULL && itn_property_draft_is_edited (draft) &&
          !itn_itinerary_can_link (itinerary, path, &error))
        {
          itn_toast (GTK_WIDGET (PRIVATE (self)->content), error->message);
          return FALSE;
        }
    }
  return TRUE;
}

static void
apply (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ItnEditorDialog *self = ITN_EDITOR_DIALOG (widget);

  if (check_idle (GTK_WIDGET (PRIVATE (self)->content), PRIVATE (self)->session) &&
      check_links (self) && ITN_EDITOR_DIALOG_GET_CLASS (self)->apply (self))
    gtk_window_close (GTK_WINDOW (self));
}

static void
itn_editor_dialog_finalize (GObject *object)
{
  g_ptr_array_unref (PRIVATE (ITN_EDITOR_DIALOG (object))->watched);
  g_object_unref (PRIVATE (ITN_EDITOR_DIALOG (object))->scope);
  g_object_unref (PRIVATE (ITN_EDITOR_DIALOG (object))->session);
  G_OBJECT_CLASS (itn_editor_dialog_parent_class)->finalize (object);
}

static void
itn_editor_dialog_class_init (ItnEditorDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = itn_editor_dialog_finalize;
  gtk_widget_class_install_action (widget_class, "dialog.apply", NULL, apply);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Return, GDK_CONTROL_MASK,
                                       "dialog.apply", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, ITN_RESOURCES "/editor-dialog.ui");
  gtk_widget_class_bind_template_child_private (widget_class, ItnEditorDialog, scroller);
  gtk_widget_class_bind_template_child_private (widget_class, ItnEditorDialog, content);
  gtk_widget_class_bind_template_child_private (widget_class, ItnEditorDialog, fault);
}

static void
itn_editor_dialog_init (ItnEditorDialog *self)
{
  PRIVATE (self)->watched = g_ptr_array_new_with_free_func (g_object_unref);
  gtk_widget_init_template (GTK_WIDGET (self));
}

gpointer
itn_editor_dialog_new (GType type, GtkWidget *parent, ItnSession *session, const char *title)
{
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (parent));
  ItnEditorDialog *self;

  if (!check_idle (parent, session))
    return NULL;
  self = g_object_new (type, "transient-for", window, "title", title, NULL);
  PRIVATE (self)->session = g_object_ref (session);
  PRIVATE (self)->scope = itn_editor_scope_new (
      itn_scene_get_itinerary (itn_session_get_scene (session)), itn_session_get_checker (session));
  gtk_scrolled_window_set_max_content_height (
      PRIVATE (self)->scroller, MAX (gtk_widget_get_height (window) - SPARE_HEIGHT, 300));
  return self;
}

ItnSession *
itn_editor_dialog_get_session (ItnEditorDialog *self)
{
  return PRIVATE (self)->session;
}

ItnEditorScope *
itn_editor_dialog_get_scope (ItnEditorDialog *self)
{
  return PRIVATE (self)->scope;
}

GtkBox *
itn_editor_dialog_get_content (ItnEditorDialog *self)
{
  return PRIVATE (self)->content;
}

void
itn_editor_dialog_add_heading (ItnEditorDialog *self,
                               const ItnModuleType *type,
                               const char *title,
                               const char *summary)
{
  GtkWidget *heading = g_object_new (GTK_TYPE_BOX, "spacing", 14, "margin-bottom", 6, NULL);
  GtkWidget *texts = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                   GTK_ALIGN_CENTER, "spacing", 2, NULL);
  GtkWidget *label = itn_label_new_short (title, "title-4");

  gtk_label_set_max_width_chars (GTK_LABEL (label), 40);
  gtk_box_append (GTK_BOX (texts), label);
  gtk_box_append (GTK_BOX (texts), itn_label_new_wrapped (summary, "dim-label"));
  gtk_box_append (GTK_BOX (heading), itn_module_icon_new (type, 48));
  gtk_box_append (GTK_BOX (heading), texts);
  gtk_box_append (PRIVATE (self)->content, heading);
}

static void
show_fault (ItnEditorDialog *self)
{
  GPtrArray *watched = PRIVATE (self)->watched;
  g_autofree char *message = NULL;

  for (guint i = 0; message == NULL && i < watched->len; i++)
    {
      const char *label = itn_node_get_label (itn_property_draft_get_node (watched->pdata[i]));
      const char *fault = itn_property_draft_get_fault (watched->pdata[i], NULL);

      if (fault != NULL)
        message = watched->len > 1 ? g_strconcat (label, ": ", fault, NULL) : g_strdup (fault);
    }
  itn_form_show_fault (PRIVATE (self)->fault, message);
}

void
itn_editor_dialog_watch (ItnEditorDialog *self, ItnPropertyDraft *draft)
{
  g_ptr_array_add (PRIVATE (self)->watched, g_object_ref (draft));
  itn_follow (draft, "changed", show_fault, self);
  show_fault (self);
}

void
itn_editor_dialog_present (ItnEditorDialog *self, GtkWidget *form)
{
  gtk_window_present (GTK_WINDOW (self));
  if (form == NULL || !gtk_widget_child_focus (form, GTK_DIR_TAB_FORWARD))
    gtk_widget_child_focus (GTK_WIDGET (PRIVATE (self)->content), GTK_DIR_TAB_FORWARD);
}
