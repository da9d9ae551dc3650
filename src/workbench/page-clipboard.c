/* Cut, copy, paste and duplicate. The clipboard holds itinerary XML as plain text, so it passes
 * between tabs, windows and text editors alike. */
#include "workbench/page-private.h"

#include "itinerary/fragment.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

typedef struct
{
  ItnPage *page;
  ItnScene *scene;
  gboolean placed;
  ItnPoint place;
} Paste;

static char *
copy_selection (ItnPage *self)
{
  g_autoptr (GPtrArray) nodes = itn_scene_dup_selected_nodes (itn_page_get_scene (self));
  g_autoptr (GPtrArray) notes = itn_scene_dup_selected_notes (itn_page_get_scene (self));

  return itn_fragment_copy (itn_page_get_level (self), nodes, notes);
}

/* With a NULL `place`, beside the originals. */
static void
insert (ItnPage *self, const char *xml, const ItnPoint *place)
{
  g_autoptr (GPtrArray) nodes = NULL;
  g_autoptr (GPtrArray) notes = NULL;
  g_autoptr (GError) error = NULL;

  if (itn_edit_paste (itn_page_get_level (self), xml, place != NULL ? &place->x : NULL,
                      place != NULL ? &place->y : NULL, &nodes, &notes, &error))
    itn_page_select (self, nodes, notes);
  else
    itn_page_tell (self, "%s", error->message);
}

static void
copy (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autofree char *xml = copy_selection (self);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (self), xml);
}

static void
cut (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  copy (action, parameter, self);
  gtk_widget_activate_action (GTK_WIDGET (itn_page_get_canvas (self)), "canvas.delete", NULL);
}

/* A text field takes the keys of the other commands for itself, but has no use for this one. */
static void
duplicate (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (self));
  g_autofree char *xml = NULL;

  if (GTK_IS_EDITABLE (focus) || GTK_IS_TEXT_VIEW (focus))
    return;
  xml = copy_selection (self);
  insert (self, xml, NULL);
}

static void
on_text_read (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autofree Paste *paste = data;
  g_autoptr (ItnPage) self = paste->page;
  g_autoptr (ItnScene) scene = paste->scene;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);

  /* Another program can take a while to answer. */
  if (gtk_widget_get_root (GTK_WIDGET (self)) == NULL || itn_page_get_scene (self) != scene ||
      !itn_canvas_check_unlocked (self->canvas))
    return;
  if (text == NULL || strstr (text, "<itinerary") == NULL)
    {
      itn_page_tell (self, _ ("The clipboard holds no modules or notes."));
      return;
    }
  /* A second paste at the same spot must not hide the first. */
  if (paste->placed)
    paste->place =
        itn_scene_find_room (scene, (ItnPoint){ round (paste->place.x), round (paste->place.y) });
  insert (self, text, paste->placed ? &paste->place : NULL);
}

static void
paste (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  Paste request = { g_object_ref (self), g_object_ref (itn_page_get_scene (self)) };

  request.placed = itn_canvas_get_pointer_place (itn_page_get_canvas (self), &request.place);
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (self), NULL, on_text_read,
                                 g_memdup2 (&request, sizeof request));
}

void
itn_page_init_clipboard (ItnPage *self)
{
  static const GActionEntry entries[] = {
    { "cut", cut },
    { "copy", copy },
    { "paste", paste },
    { "duplicate", duplicate },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  itn_follow (gtk_widget_get_clipboard (GTK_WIDGET (self)), "changed", itn_page_update_actions,
              self);
}

void
itn_page_update_clipboard (ItnPage *self, gboolean editable)
{
  g_autoptr (GPtrArray) nodes = itn_scene_dup_selected_nodes (itn_page_get_scene (self));
  g_autoptr (GPtrArray) notes = itn_scene_dup_selected_notes (itn_page_get_scene (self));
  GdkContentFormats *offered =
      gdk_clipboard_get_formats (gtk_widget_get_clipboard (GTK_WIDGET (self)));
  gboolean selected = nodes->len + notes->len > 0;

  itn_page_enable (self, "copy", selected);
  itn_page_enable (self, "cut", editable && selected);
  itn_page_enable (self, "duplicate", editable && selected);
  itn_page_enable (self, "paste",
                   editable && gdk_content_formats_contain_gtype (offered, G_TYPE_STRING));
}
