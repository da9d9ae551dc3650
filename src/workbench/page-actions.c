/* What can be done to an open itinerary, and when. */
#include "workbench/page-private.h"

#include "itinerary/edits.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

#define ZOOM_STEP 1.25

static ItnRunner *
get_runner (ItnPage *self)
{
  return itn_session_get_runner (self->session);
}

static ItnItinerary *
get_itinerary (ItnPage *self)
{
  return itn_session_get_itinerary (self->session);
}

static void
run (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  ItnPage *self = data;

  if (itn_runner_start (get_runner (self), NULL))
    return;
  itn_checker_queue (itn_session_get_checker (self->session));
  itn_page_show_panel (self, "problems");
  itn_toast (GTK_WIDGET (self->canvas),
             _ ("The itinerary cannot run until its problems are mended."));
}

static void
pause_run (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  itn_runner_pause (get_runner (self));
}

static void
resume_run (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  itn_runner_resume (get_runner (self));
}

static void
abort_run (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  itn_runner_abort (get_runner (self));
}

static void
undo (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  itn_edit_undo (get_itinerary (self));
}

static void
redo (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  itn_edit_redo (get_itinerary (self));
}

static void
save (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  itn_page_save (self, 0);
}

static void
save_as (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  itn_page_save (self, ITN_SAVE_CHOOSE_FILE);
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
    { "run", run },
    { "pause", pause_run },
    { "resume", resume_run },
    { "abort", abort_run },
    { "undo", undo },
    { "redo", redo },
    { "save", save },
    { "save-as", save_as },
    { "zoom", zoom, "i" },
    { "fit", fit },
    { "panel", toggle_panel, "s", "''" },
  };

  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
}

static void
enable (ItnPage *self, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), name)), enabled);
}

void
itn_page_update_actions (ItnPage *self)
{
  const ItnEvent *event = itn_runner_get_event (get_runner (self));
  ItnRunState state = event != NULL ? event->state : ITN_RUN_RUNNING;
  gboolean active = itn_runner_is_active (get_runner (self));
  gboolean can_undo, can_redo;

  g_object_get (get_itinerary (self), "can-undo", &can_undo, "can-redo", &can_redo, NULL);
  enable (self, "run", !active && itn_itinerary_get_nodes (get_itinerary (self))->len > 0);
  enable (self, "pause", active && state == ITN_RUN_RUNNING);
  enable (self, "resume", active && (state == ITN_RUN_PAUSING || state == ITN_RUN_PAUSED));
  enable (self, "abort", active && state != ITN_RUN_STOPPING);
  enable (self, "undo", !active && can_undo);
  enable (self, "redo", !active && can_redo);
}
