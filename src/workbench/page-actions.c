/* What can be done to an open itinerary, and when. */
#include "workbench/page-private.h"

#include "itinerary/arrange.h"
#include "itinerary/edits.h"
#include "workbench/editors/dialogs.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

#define ZOOM_STEP 1.25
#define LABEL_ROOM 40

ItnNode *
itn_page_get_selected_node (ItnPage *self)
{
  g_autoptr (GPtrArray) nodes = itn_scene_dup_selected_nodes (itn_page_get_scene (self));

  return nodes->len == 1 ? nodes->pdata[0] : NULL;
}

static ItnRect
add_area (ItnRect areas, ItnRect area)
{
  return areas.width > 0 ? itn_rect_union (areas, area) : area;
}

void
itn_page_select (ItnPage *self, GPtrArray *nodes, GPtrArray *notes)
{
  ItnScene *scene = itn_page_get_scene (self);
  ItnRect area = { 0 }, box;

  gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
  itn_scene_select_items (scene, nodes, notes);
  for (guint i = 0; i < nodes->len; i++)
    area = add_area (area, itn_figure_get_plate (
                               itn_scene_find_figure (scene, itn_node_get_id (nodes->pdata[i]))));
  for (guint i = 0; notes != NULL && i < notes->len; i++)
    {
      itn_note_get_box (notes->pdata[i], &box.x, &box.y, &box.width, &box.height);
      area = add_area (area, box);
    }
  if (area.width > 0)
    itn_canvas_keep_in_view (self->canvas, itn_rect_grow (area, LABEL_ROOM));
}

static void
undo (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  itn_edit_undo (itn_page_get_level (self));
}

static void
redo (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  itn_edit_redo (itn_page_get_level (self));
}

/* A positive or negative number of steps; zero is the natural size. */
static void
zoom (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ItnCanvas *canvas = itn_page_get_canvas (self);
  int steps = g_variant_get_int32 (parameter);

  itn_canvas_set_zoom (
      canvas, steps != 0 ? itn_canvas_get_zoom (canvas) * pow (ZOOM_STEP, steps) : 1, NULL);
}

static void
fit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  itn_canvas_fit (itn_page_get_canvas (self));
}

/* Several selected modules, or else all. */
static void
arrange (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GPtrArray) nodes = itn_scene_dup_selected_nodes (itn_page_get_scene (self));

  itn_edit_arrange (itn_page_get_level (self), nodes->len > 1 ? nodes : NULL);
  itn_canvas_fit (itn_page_get_canvas (self));
}

static void
add_note (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_widget_activate_action (GTK_WIDGET (itn_page_get_canvas (self)), "canvas.add-note", NULL);
}

static void
edit_parameters (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  itn_parameters_dialog_open (self, itn_page_get_session (self));
}

static void
export_picture (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  itn_page_export (self);
}

/* The canvas holds the tool, as it goes back to Connect by itself. */
static void
choose_tool (GSimpleAction *action, GVariant *tool, gpointer self)
{
  g_object_set (itn_page_get_canvas (self), "tool", g_variant_get_string (tool, NULL), NULL);
}

static void
on_tool_changed (GSimpleAction *action, GParamSpec *spec, ItnCanvas *canvas)
{
  g_autofree char *tool = NULL;

  g_object_get (canvas, "tool", &tool, NULL);
  g_simple_action_set_state (action, g_variant_new_string (tool));
}

static void
toggle_panel (GSimpleAction *action, GVariant *name, gpointer self)
{
  g_autoptr (GVariant) open = g_action_get_state (G_ACTION (action));

  itn_page_show_panel (self, g_variant_equal (open, name) ? "" : g_variant_get_string (name, NULL));
}

void
itn_page_init_actions (ItnPage *self)
{
  static const GActionEntry entries[] = {
    { "undo", undo },
    { "redo", redo },
    { "zoom", zoom, "i" },
    { "fit", fit },
    { "arrange", arrange },
    { "add-note", add_note },
    { "parameters", edit_parameters },
    { "export", export_picture },
    { "tool", choose_tool, "s", "'connect'" },
    { "panel", toggle_panel, "s", "''" },
  };

  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  itn_follow (self->canvas, "notify::tool", on_tool_changed,
              g_action_map_lookup_action (G_ACTION_MAP (self->actions), "tool"));
  itn_page_init_run (self);
  itn_page_init_clipboard (self);
  itn_page_init_nesting (self);
}

void
itn_page_enable (ItnPage *self, const char *action, gboolean enabled)
{
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), action)), enabled);
}

void
itn_page_update_actions (ItnPage *self)
{
  ItnItinerary *level = itn_page_get_level (self);
  guint n_nodes = itn_itinerary_get_nodes (level)->len;
  gboolean editable = !itn_runner_is_active (itn_session_get_runner (self->session));
  gboolean can_undo, can_redo;

  g_object_get (level, "can-undo", &can_undo, "can-redo", &can_redo, NULL);
  itn_page_enable (self, "undo", editable && can_undo);
  itn_page_enable (self, "redo", editable && can_redo);
  itn_page_enable (self, "arrange", editable && n_nodes > 1);
  itn_page_enable (self, "add-note", editable);
  itn_page_enable (self, "parameters", editable);
  itn_page_enable (self, "tool", editable);
  itn_page_enable (self, "export", n_nodes + itn_itinerary_get_notes (level)->len > 0);
  itn_page_update_run (self, !editable);
  itn_page_update_clipboard (self, editable);
  itn_page_update_nesting (self, editable);
}
