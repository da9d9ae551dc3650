#include "workbench/page-private.h"

#include "workbench/monitor/marks.h"
#include "workbench/panels/panels.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

/* How much of the page the canvas keeps when results are first shown. */
#define CANVAS_SHARE 0.54
/* What stays in view under an output that was clicked, in pixels. */
#define ROOM_BELOW 64

G_DEFINE_FINAL_TYPE (ItnPage, itn_page, ADW_TYPE_BIN)

static guint changed_signal;

void
itn_page_show_panel (ItnPage *self, const char *name)
{
  GAction *action = g_action_map_lookup_action (G_ACTION_MAP (self->actions), "panel");
  int height = gtk_widget_get_height (GTK_WIDGET (self->paned));
  gboolean placed;

  g_simple_action_set_state (G_SIMPLE_ACTION (action), g_variant_new_string (name));
  gtk_widget_set_visible (GTK_WIDGET (self->panels), *name != '\0');
  if (*name == '\0')
    return;
  itn_stack_show (self->panels, name);
  g_object_get (self->paned, "position-set", &placed, NULL);
  if (!placed && height > 0 && g_str_equal (name, "results"))
    gtk_paned_set_position (self->paned, (int) (height * CANVAS_SHARE));
}

void
itn_page_tell (ItnPage *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  itn_toast (GTK_WIDGET (self), text);
}

static void
set_count (GtkLabel *label, guint count)
{
  g_autofree char *text = g_strdup_printf ("%u", count);

  if (!g_str_equal (gtk_label_get_text (label), text))
    gtk_label_set_text (label, text);
  gtk_widget_set_visible (GTK_WIDGET (label), count > 0);
}

static void
update_status (ItnPage *self)
{
  ItnRunner *runner = itn_session_get_runner (self->session);
  const ItnEvent *event = itn_session_get_current_event (self->session);
  g_autofree char *status = event != NULL ? itn_marks_describe_run (event) : NULL;
  gboolean busy =
      itn_runner_is_active (runner) && (event == NULL || event->state != ITN_RUN_PAUSED);

  gtk_label_set_text (self->run_status, status != NULL ? status : "");
  itn_widget_set_style (GTK_WIDGET (self->run_status), "error",
                        event != NULL && event->state == ITN_RUN_FAILED);
  g_object_set (self->spinner, "spinning", busy, "visible", busy, NULL);
  set_count (self->result_count, g_list_model_get_n_items (itn_runner_get_results (runner)));
  set_count (self->problem_count, itn_problems_count (self->session));
}

static void
update (ItnPage *self)
{
  ItnItinerary *level = itn_page_get_level (self);

  gtk_widget_set_visible (self->welcome, itn_itinerary_get_nodes (level)->len == 0 &&
                                             itn_itinerary_get_notes (level)->len == 0);
  itn_canvas_set_locked (self->canvas,
                         itn_runner_is_active (itn_session_get_runner (self->session)));
  update_status (self);
  itn_page_update_trail (self);
  itn_page_update_actions (self);
  g_signal_emit (self, changed_signal, 0);
}

/* A file that opens with faults says so at once. Later ones are marked as the user works. */
static void
on_first_check (ItnPage *self, ItnChecker *checker)
{
  g_signal_handlers_disconnect_by_func (checker, on_first_check, self);
  if (itn_problems_count (self->session) > 0 &&
      !itn_itinerary_is_modified (itn_session_get_itinerary (self->session)))
    itn_page_show_panel (self, "problems");
}

/* Once in a run, so that the user can put the panel away. */
static void
on_results_changed (ItnPage *self, guint position, guint removed, guint added)
{
  if (added == 0 || self->results_shown ||
      !itn_runner_is_active (itn_session_get_runner (self->session)))
    return;
  self->results_shown = TRUE;
  itn_page_show_panel (self, "results");
}

static void
on_inspected (ItnPage *self)
{
  itn_page_show_panel (self, "results");
}

static void
on_run_ended (ItnPage *self, ItnRunner *runner)
{
  const ItnEvent *event = itn_runner_get_event (runner);

  self->results_shown = FALSE;
  if (event->state == ITN_RUN_FAILED)
    {
      ItnFigure *figure = itn_scene_find_figure (itn_session_get_scene (self->session),
                                                 itn_marks_find_failure (event));

      itn_page_show_panel (self, "problems");
      if (figure != NULL)
        itn_canvas_keep_in_view (self->canvas, itn_figure_get_reach (figure));
    }
  else if (!gtk_widget_get_visible (GTK_WIDGET (self->panels)) &&
           itn_runner_count_notices (runner) > 0)
    itn_page_show_panel (self, "log");
}

/* The panel opens over the foot of the canvas, and as far as it can, under the pointer. */
static void
on_output_chosen (ItnPage *self, ItnNode *node, const char *output)
{
  gboolean opens = !gtk_widget_get_visible (GTK_WIDGET (self->panels));
  double zoom = itn_canvas_get_zoom (self->canvas), below;
  ItnPoint pointer;

  /* A view that was fitted would be fitted again to what is left. */
  itn_canvas_set_zoom (self->canvas, zoom, NULL);
  self->inspected_id = itn_node_get_id (node);
  itn_runner_inspect (itn_session_get_runner (self->session), node, output);
  itn_page_show_panel (self, "results");
  if (opens && itn_canvas_get_pointer_place (self->canvas, &pointer) &&
      gtk_widget_translate_coordinates (
          GTK_WIDGET (self->canvas), GTK_WIDGET (self->paned), 0,
          pointer.y * zoom - itn_scroller_get_view (ITN_SCROLLER (self->canvas)).y + ROOM_BELOW,
          NULL, &below) &&
      below > gtk_paned_get_position (self->paned))
    gtk_paned_set_position (self->paned, (int) below);
}

static void
on_scene_changed (ItnPage *self)
{
  itn_page_show_level (self);
  g_signal_group_set_target (self->level_signals, itn_page_get_level (self));
}

static void
on_revealed (ItnPage *self, const ItnRect *area)
{
  itn_canvas_keep_in_view (self->canvas, *area);
}

static void
on_zoomed (ItnPage *self)
{
  g_autofree char *text =
      g_strdup_printf ("%ld%%", lround (itn_canvas_get_zoom (self->canvas) * 100));

  gtk_label_set_text (self->zoom_label, text);
}

static void
itn_page_dispose (GObject *object)
{
  ItnPage *self = ITN_PAGE (object);

  if (self->session != NULL)
    itn_session_close (self->session);
  g_clear_object (&self->level_signals);
  g_clear_pointer (&self->crumbs, g_array_unref);
  G_OBJECT_CLASS (itn_page_parent_class)->dispose (object);
  g_clear_object (&self->session);
  g_clear_object (&self->actions);
}

static void
itn_page_class_init (ItnPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = itn_page_dispose;
  changed_signal = itn_signal_new ("changed", ITN_TYPE_PAGE);

  g_type_ensure (ITN_TYPE_CANVAS);
  gtk_widget_class_set_template_from_resource (widget_class, ITN_RESOURCES "/page.ui");
  gtk_widget_class_bind_template_child (widget_class, ItnPage, canvas);
  gtk_widget_class_bind_template_child (widget_class, ItnPage, welcome);
  gtk_widget_class_bind_template_child (widget_class, ItnPage, paned);
  gtk_widget_class_bind_template_child (widget_class, ItnPage, panels);
  gtk_widget_class_bind_template_child (widget_class, ItnPage, zoom_label);
  gtk_widget_class_bind_template_child (widget_class, ItnPage, result_count);
  gtk_widget_class_bind_template_child (widget_class, ItnPage, problem_count);
  gtk_widget_class_bind_template_child (widget_class, ItnPage, column);
  gtk_widget_class_bind_template_child (widget_class, ItnPage, run_status);
  gtk_widget_class_bind_template_child (widget_class, ItnPage, spinner);
  gtk_widget_class_bind_template_callback (widget_class, itn_page_activate_node);
  gtk_widget_class_bind_template_callback (widget_class, itn_page_edit_all_properties);
  gtk_widget_class_bind_template_callback (widget_class, on_output_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_zoomed);
}

static void
itn_page_init (ItnPage *self)
{
  g_autoptr (GtkBuilder) tools = gtk_builder_new_from_resource (ITN_RESOURCES "/tool-bar.ui");

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_box_prepend (self->column, GTK_WIDGET (gtk_builder_get_object (tools, "bar")));
  self->trail = GTK_BOX (gtk_builder_get_object (tools, "trail"));
  itn_page_init_actions (self);
  self->level_signals = g_signal_group_new (ITN_TYPE_ITINERARY);
  g_signal_group_connect_swapped (self->level_signals, "changed", G_CALLBACK (update), self);
  g_signal_group_connect_swapped (self->level_signals, "notify", G_CALLBACK (update), self);
}

ItnPage *
itn_page_new (ItnItinerary *itinerary)
{
  ItnPage *self = g_object_new (ITN_TYPE_PAGE, NULL);
  ItnSession *session = self->session = itn_session_new (itinerary);
  ItnRunner *runner = itn_session_get_runner (session);

  on_scene_changed (self);
  gtk_stack_add_named (self->panels, itn_results_panel_new (runner), "results");
  gtk_stack_add_named (self->panels, itn_problems_panel_new (session, self->canvas), "problems");
  gtk_stack_add_named (self->panels, itn_log_panel_new (session), "log");

  itn_follow (itinerary, "notify", update, self);
  itn_follow (session, "changed", update, self);
  itn_follow (session, "scene-changed", on_scene_changed, self);
  itn_follow (session, "revealed", on_revealed, self);
  itn_follow (itn_session_get_checker (session), "checked", on_first_check, self);
  itn_follow (runner, "inspected", on_inspected, self);
  itn_follow (runner, "ended", on_run_ended, self);
  itn_follow (itn_runner_get_results (runner), "items-changed", on_results_changed, self);
  update (self);
  return self;
}

ItnSession *
itn_page_get_session (ItnPage *self)
{
  return self->session;
}

ItnCanvas *
itn_page_get_canvas (ItnPage *self)
{
  return self->canvas;
}

GActionGroup *
itn_page_get_actions (ItnPage *self)
{
  return G_ACTION_GROUP (self->actions);
}
