#include "workbench/editors/dialogs.h"

#include "itinerary/edits.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

static void
apply (AdwMessageDialog *dialog, const char *response, ItnItinerary *itinerary)
{
  GtkWidget *list = adw_message_dialog_get_extra_child (dialog);

  itn_edit_begin_group (itinerary);
  for (GtkWidget *row = gtk_widget_get_first_child (list); row != NULL;
       row = gtk_widget_get_next_sibling (row))
    itn_edit_set_parameter (itinerary, adw_preferences_row_get_title (ADW_PREFERENCES_ROW (row)),
                            gtk_editable_get_text (GTK_EDITABLE (row)));
  itn_edit_end_group (itinerary);
}

void
itn_parameters_dialog_open (GtkWidget *parent, ItnSession *session)
{
  ItnItinerary *itinerary = itn_scene_get_itinerary (itn_session_get_scene (session));
  GtkWidget *dialog =
      adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (parent)), _ ("Parameters"), NULL);
  GtkWidget *list = gtk_list_box_new ();

  for (const char *const *pair = itn_itinerary_get_parameters (itinerary); *pair; pair += 2)
    gtk_list_box_append (GTK_LIST_BOX (list), g_object_new (ADW_TYPE_ENTRY_ROW, "use-markup", FALSE,
                                                            "title", pair[0], "text", pair[1], NULL));
  adw_message_dialog_set_extra_child (ADW_MESSAGE_DIALOG (dialog), list);
  adw_message_dialog_add_responses (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Cancel"), "apply",
                                    _ ("_Apply"), NULL);
  g_signal_connect_object (dialog, "response::apply", G_CALLBACK (apply), itinerary, 0);
  gtk_window_present (GTK_WINDOW (dialog));
}
