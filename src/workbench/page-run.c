/* Starting and steering runs, and looking at what they left. */
#include "workbench/page-private.h"

#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

static ItnRunner *
get_runner (ItnPage *self)
{
  return itn_session_get_runner (self->session);
}

/* A linked level lists only its own problems, so they are shown from the top. */
static void
show_problems (ItnPage *self)
{
  if (itn_session_is_in_link (self->session))
    itn_session_leave (self->session, 0);
  itn_checker_queue (itn_session_get_checker (self->session));
  itn_page_show_panel (self, "problems");
  itn_page_tell (self, _ ("The itinerary cannot run until its problems are mended."));
}

static void
run (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (itn_page_check_links_saved (self, NULL, action, NULL, _ ("_Save and Run")) &&
      !itn_runner_start (get_runner (self), NULL))
    show_problems (self);
}

static void
run_to_node (ItnPage *self, ItnNode *node, GSimpleAction *action, GVariant *parameter)
{
  g_autoptr (GError) error = NULL;

  self->inspected_id = itn_node_get_id (node);
  if (itn_page_check_links_saved (self, NULL, action, parameter, _ ("_Save and Run")) &&
      !itn_runner_start_to (get_runner (self), node, &error))
    {
      itn_page_show_panel (self, "problems");
      itn_page_tell (self, "%s", error->message);
    }
}

static void
run_to_here (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  run_to_node (self, itn_page_get_selected_node (self), action, parameter);
}

/* For the Results panel. A run reads a linked file anew, and gives its modules other ids. */
static void
run_to (GSimpleAction *action, GVariant *node_id, gpointer data)
{
  ItnPage *self = data;
  ItnNode *node = itn_session_find_node (self->session, g_variant_get_uint32 (node_id));

  if (node == NULL)
    node = itn_session_find_node (self->session, self->inspected_id);
  if (node != NULL)
    run_to_node (self, node, action, node_id);
  else
    itn_page_tell (self, _ ("That module is no longer in the itinerary."));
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

void
itn_page_init_run (ItnPage *self)
{
  static const GActionEntry entries[] = {
    { "run", run },           { "run-to-here", run_to_here }, { "pause", pause_run },
    { "resume", resume_run }, { "abort", abort_run },         { "run-to", run_to, "u" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
}

void
itn_page_update_run (ItnPage *self, gboolean active)
{
  const ItnEvent *event = itn_runner_get_event (get_runner (self));
  ItnRunState state = event != NULL ? event->state : ITN_RUN_RUNNING;
  GPtrArray *nodes = itn_itinerary_get_nodes (itn_session_get_itinerary (self->session));

  itn_page_enable (self, "run", !active && nodes->len > 0);
  itn_page_enable (self, "run-to-here", !active && itn_page_get_selected_node (self) != NULL);
  itn_page_enable (self, "run-to", !active);
  itn_page_enable (self, "pause", active && state == ITN_RUN_RUNNING);
  itn_page_enable (self, "resume", active && (state == ITN_RUN_PAUSING || state == ITN_RUN_PAUSED));
  itn_page_enable (self, "abort", active && state != ITN_RUN_STOPPING);
}
