/* Asks where a picture of the canvas should go. */
#include "workbench/page-private.h"

#include "workbench/canvas/export.h"
#include "workbench/widgets/file-chooser.h"
#include <glib/gi18n.h>

static void
on_file_chosen (GtkWidget *page, const char *chosen, gpointer data)
{
  ItnPage *self = ITN_PAGE (page);
  g_autofree char *path = itn_page_complete_path (self, chosen, ".png");
  g_autofree char *name = path != NULL ? g_filename_display_basename (path) : NULL;
  g_autoptr (GError) error = NULL;
  gboolean legible;

  if (path == NULL)
    return;
  if (!itn_export_picture (itn_page_get_level (self), path, &legible, &error))
    itn_page_tell (self, "%s", error->message);
  else if (legible)
    itn_page_tell (self, _ ("Exported “%s”."), name);
  else
    itn_page_tell (self,
                   _ ("Exported “%s” without labels, as the canvas is too large. SVG and PDF keep "
                      "them."),
                   name);
}

static char *
suggest_name (ItnSession *session)
{
  guint depth = itn_session_get_depth (session);
  g_autofree char *stem =
      depth > 0 ? g_strdup (itn_node_get_label (itn_session_get_host (session, depth)))
                : itn_session_dup_title (session);

  if (g_str_has_suffix (stem, ".itn"))
    *strrchr (stem, '.') = '\0';
  return g_strconcat (g_strdelimit (stem, "/", '-'), ".png", NULL);
}

void
itn_page_export (ItnPage *self)
{
  g_autofree char *name = suggest_name (self->session);
  ItnFileRequest request = {
    .title = _ ("Export as PNG, SVG or PDF"),
    .saves = TRUE,
    .extension = "png",
    .also = "svg pdf",
    .folder = itn_itinerary_get_folder (itn_page_get_level (self)),
    .name = name,
  };

  itn_choose_file (GTK_WIDGET (self), &request, on_file_chosen, NULL);
}
