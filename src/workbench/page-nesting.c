/* Going into nested itineraries, and making and unmaking them. */
#include "workbench/page-private.h"

#include "itinerary/edits.h"
#include "itinerary/nesting.h"
#include "workbench/editors/dialogs.h"
#include "workbench/widgets/file-chooser.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

/* Room for three modules between a new Inlet and its Outlet. */
#define BOUNDARY_GAP 560

static gboolean
is_nested (ItnNode *node)
{
  const ItnModuleType *type = node != NULL ? itn_node_get_module_type (node) : NULL;

  return type != NULL && type->role == ITN_ROLE_NESTED;
}

static gboolean
is_embedded (ItnNode *node)
{
  return is_nested (node) && itn_node_get_embedded (node) != NULL;
}

static gboolean
is_linked (ItnNode *node)
{
  return is_nested (node) && !is_embedded (node) && *itn_node_get_text (node, "path") != '\0';
}

static void
furnish (ItnPage *self, ItnNode *node)
{
  g_autoptr (ItnItinerary) inner = itn_itinerary_new ();

  itn_edit_add_node (inner, itn_require_module_type ("inlet", NULL), NULL, 100, 100);
  itn_edit_add_node (inner, itn_require_module_type ("outlet", NULL), NULL, 100 + BOUNDARY_GAP,
                     100);
  itn_edit_embed (itn_page_get_level (self), node, inner);
}

static void
enter_node (ItnPage *self, ItnNode *node)
{
  g_autoptr (GError) error = NULL;

  if (!is_embedded (node) && !is_linked (node) &&
      itn_session_get_depth (self->session) < ITN_MAX_NESTING)
    {
      if (!itn_canvas_check_unlocked (self->canvas))
        return;
      furnish (self, node);
    }
  if (!itn_session_enter (self->session, node, &error))
    itn_page_tell (self, "%s", error->message);
}

void
itn_page_activate_node (ItnPage *self, ItnNode *node)
{
  if (is_nested (node))
    enter_node (self, node);
  else
    itn_property_dialog_open (GTK_WIDGET (self), self->session, node);
}

void
itn_page_edit_all_properties (ItnPage *self, ItnNode *node)
{
  (is_nested (node) ? itn_nested_dialog_open : itn_property_dialog_open) (GTK_WIDGET (self),
                                                                          self->session, node);
}

static void
enter (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  enter_node (self, itn_page_get_selected_node (self));
}

static void
leave (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ItnSession *session = itn_page_get_session (self);

  itn_session_leave (session, itn_session_get_depth (session) - 1);
}

static void
leave_to (GSimpleAction *action, GVariant *depth, gpointer self)
{
  itn_session_leave (itn_page_get_session (self), g_variant_get_uint32 (depth));
}

static void
edit_all_properties (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  itn_page_edit_all_properties (self, itn_page_get_selected_node (self));
}

static void
collapse (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ItnScene *scene = itn_page_get_scene (self);
  g_autoptr (GPtrArray) nodes = itn_scene_dup_selected_nodes (scene);
  g_autoptr (GPtrArray) notes = itn_scene_dup_selected_notes (scene);
  g_autoptr (GError) error = NULL;
  ItnNode *nested = itn_edit_collapse (itn_page_get_level (self), nodes, notes, &error);

  if (nested == NULL)
    {
      itn_page_tell (self, "%s", error->message);
      return;
    }
  gtk_widget_grab_focus (GTK_WIDGET (itn_page_get_canvas (self)));
  itn_session_reveal (itn_page_get_session (self), itn_node_get_id (nested), 0);
}

static void
expand (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ItnNode *node = itn_page_get_selected_node (self);
  g_autoptr (GPtrArray) nodes = NULL;
  g_autoptr (GError) error = NULL;

  if (is_linked (node) &&
      !itn_page_check_links_saved (self, node, action, NULL, _ ("_Save and Expand")))
    return;
  nodes = itn_edit_expand (itn_page_get_level (self), node, &error);
  if (nodes != NULL)
    itn_page_select (self, nodes, NULL);
  else
    itn_page_tell (self, "%s", error->message);
}

static void
embed (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ItnNode *node = itn_page_get_selected_node (self);
  g_autoptr (GError) error = NULL;

  if (!itn_page_check_links_saved (self, node, action, NULL, _ ("_Save and Embed")))
    return;
  if (itn_edit_embed_linked (itn_page_get_level (self), node, &error))
    itn_page_tell (self, _ ("“%s” now holds its own copy."), itn_node_get_label (node));
  else
    itn_page_tell (self, "%s", error->message);
}

static void
on_link_chosen (GtkWidget *page, const char *chosen, gpointer node_id)
{
  ItnPage *self = ITN_PAGE (page);
  ItnItinerary *level = itn_page_get_level (self);
  ItnNode *node = itn_itinerary_find_node_by_id (level, GPOINTER_TO_UINT (node_id));
  g_autofree char *path = itn_page_complete_path (self, chosen, ".itn");
  g_autofree char *name = path != NULL ? g_filename_display_basename (path) : NULL;
  g_autoptr (GError) error = NULL;

  if (path == NULL || !is_embedded (node) || !itn_canvas_check_unlocked (self->canvas))
    return;
  if (itn_session_is_inside (self->session, path))
    itn_page_tell (self, _ ("“%s” would contain itself. Choose another file."), name);
  else if (itn_sessions_have_unsaved (path))
    itn_page_tell (self, _ ("“%s” is open with changes that are not saved. Choose another file."),
                   name);
  else if (!itn_edit_link_embedded (level, node, path, &error))
    itn_page_tell (self, "%s", error->message);
  else
    itn_page_tell (self, _ ("“%s” now links to “%s”."), itn_node_get_label (node), name);
}

static void
link_to_file (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ItnNode *node = itn_page_get_selected_node (self);
  g_autofree char *name = g_strconcat (itn_node_get_label (node), ".itn", NULL);
  ItnFileRequest request = {
    .title = _ ("Save as Linked Itinerary"),
    .saves = TRUE,
    .extension = "itn",
    .folder = itn_itinerary_get_folder (itn_page_get_level (self)),
    .name = g_strdelimit (name, "/", '-'),
  };

  itn_choose_file (self, &request, on_link_chosen, GUINT_TO_POINTER (itn_node_get_id (node)));
}

void
itn_page_init_nesting (ItnPage *self)
{
  static const GActionEntry entries[] = {
    { "enter", enter },       { "leave", leave },       { "leave-to", leave_to, "u" },
    { "collapse", collapse }, { "expand", expand },     { "all-properties", edit_all_properties },
    { "embed", embed },       { "link", link_to_file },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
}

void
itn_page_update_nesting (ItnPage *self, gboolean editable)
{
  g_autoptr (GPtrArray) nodes = itn_scene_dup_selected_nodes (itn_page_get_scene (self));
  ItnNode *node = nodes->len == 1 ? nodes->pdata[0] : NULL;
  gboolean filled = is_embedded (node) || is_linked (node);

  itn_page_enable (self, "enter", filled || (editable && is_nested (node)));
  itn_page_enable (self, "leave", itn_session_get_depth (self->session) > 0);
  itn_page_enable (self, "all-properties", editable && is_nested (node));
  itn_page_enable (self, "collapse", editable && nodes->len > 0);
  itn_page_enable (self, "expand", editable && filled);
  itn_page_enable (self, "embed", editable && is_linked (node));
  itn_page_enable (self, "link", editable && is_embedded (node));
}
