/* The panel of problems. */
#include "workbench/panels/panels.h"

#include "workbench/monitor/marks.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

/* The canvas marks all of them; a longer list would only be slow. */
#define MAX_ROWS 200

G_DECLARE_FINAL_TYPE (ItnProblemsPanel, itn_problems_panel, ITN, PROBLEMS_PANEL, AdwBin)

struct _ItnProblemsPanel
{
  AdwBin parent_instance;

  ItnSession *session; /* both belong to the page that holds the panel */
  ItnCanvas *canvas;
  GtkStack *stack;
  GtkListBox *list;
  gboolean shows_failure;
};

G_DEFINE_FINAL_TYPE (ItnProblemsPanel, itn_problems_panel, ADW_TYPE_BIN)

static const ItnEvent *
get_failure (ItnSession *session)
{
  const ItnEvent *event = itn_session_get_current_event (session);

  return event != NULL && event->state == ITN_RUN_FAILED ? event : NULL;
}

/* Borrowed ItnProblems. One that made the run fail is not told twice. */
static GPtrArray *
list_problems (ItnSession *session)
{
  GPtrArray *all = itn_checker_get_problems (itn_session_get_checker (session));
  const ItnEvent *failure = get_failure (session);
  GPtrArray *problems = g_ptr_array_new ();

  for (guint i = 0; all != NULL && i < all->len; i++)
    if (failure == NULL ||
        !g_str_equal (((ItnProblem *) all->pdata[i])->message, failure->error->message))
      g_ptr_array_add (problems, all->pdata[i]);
  return problems;
}

guint
itn_problems_count (ItnSession *session)
{
  g_autoptr (GPtrArray) problems = list_problems (session);

  return problems->len + (get_failure (session) != NULL);
}

/* What a row, or a button in it, is about. */
static ItnHit
find_subject (ItnProblemsPanel *self, GtkWidget *widget)
{
  GObject *row = G_OBJECT (gtk_widget_get_ancestor (widget, GTK_TYPE_LIST_BOX_ROW));
  ItnScene *scene = itn_session_get_scene (self->session);
  ItnLink *link = itn_scene_find_link (scene, GPOINTER_TO_UINT (g_object_get_data (row, "wire")));

  if (link != NULL)
    return (ItnHit){ .link = link };
  return (ItnHit){ .figure = itn_scene_find_figure (
                       scene, GPOINTER_TO_UINT (g_object_get_data (row, "node"))) };
}

static void
on_row_activated (ItnProblemsPanel *self, GtkWidget *row)
{
  ItnHit subject = find_subject (self, row);

  itn_scene_select_only (itn_session_get_scene (self->session), subject);
  if (subject.figure != NULL)
    itn_canvas_reveal (self->canvas, itn_figure_get_reach (subject.figure));
  else if (subject.link != NULL && itn_link_has_curve (subject.link))
    itn_canvas_reveal (self->canvas, itn_curve_get_reach (itn_link_get_curve (subject.link)));
}

static void
on_mend (ItnProblemsPanel *self, GtkWidget *button)
{
  ItnHit subject = find_subject (self, button);

  on_row_activated (self, button);
  gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
  gtk_widget_activate_action (GTK_WIDGET (self->canvas),
                              subject.link != NULL ? "canvas.delete" : "canvas.properties", NULL);
}

static void
add_mend_button (ItnProblemsPanel *self, GtkBox *box, const char *label)
{
  GtkWidget *button = gtk_button_new_with_label (label);

  gtk_widget_set_valign (button, GTK_ALIGN_CENTER);
  itn_follow (button, "clicked", on_mend, self);
  gtk_box_append (box, button);
}

static void
add_row (ItnProblemsPanel *self, const ItnProblem *problem, gboolean is_failure)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12));
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
  GtkWidget *icon = gtk_image_new_from_icon_name (is_failure ? "dialog-error-symbolic"
                                                             : "dialog-warning-symbolic");
  GtkWidget *label = itn_label_new_wrapped (problem->message, NULL);

  gtk_widget_add_css_class (icon, is_failure ? "error" : "warning");
  gtk_widget_set_hexpand (label, TRUE);
  gtk_box_append (box, icon);
  gtk_box_append (box, label);
  g_object_set_data (G_OBJECT (row), "node", GUINT_TO_POINTER (problem->node_id));
  g_object_set_data (G_OBJECT (row), "wire", GUINT_TO_POINTER (problem->wire_id));
  if (find_subject (self, row).link != NULL)
    add_mend_button (self, box, _ ("Remove Wire"));
  else if (find_subject (self, row).figure != NULL && (is_failure || problem->property != NULL))
    add_mend_button (self, box, _ ("Properties…"));
  gtk_list_box_append (self->list, row);
}

static void
fill (ItnProblemsPanel *self)
{
  g_autoptr (GPtrArray) problems = list_problems (self->session);
  const ItnEvent *failure = get_failure (self->session);

  self->shows_failure = failure != NULL;
  itn_list_box_clear (self->list);
  if (failure != NULL)
    add_row (self,
             &(ItnProblem){ .node_id = itn_marks_find_failure (failure),
                            .message = failure->error->message },
             TRUE);
  for (guint i = 0; i < MIN (problems->len, MAX_ROWS); i++)
    add_row (self, problems->pdata[i], FALSE);
  if (problems->len > MAX_ROWS)
    {
      g_autofree char *more = g_strdup_printf (_ ("And %u more."), problems->len - MAX_ROWS);

      add_row (self, &(ItnProblem){ .message = more }, FALSE);
    }
  itn_stack_show (self->stack, itn_problems_count (self->session) > 0 ? "list" : "empty");
}

static void
on_run_changed (ItnProblemsPanel *self)
{
  if (self->shows_failure != (get_failure (self->session) != NULL))
    fill (self);
}

static void
itn_problems_panel_class_init (ItnProblemsPanelClass *klass)
{
}

static void
itn_problems_panel_init (ItnProblemsPanel *self)
{
  self->list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->list), "messages");
  itn_follow (self->list, "row-activated", on_row_activated, self);

  self->stack = GTK_STACK (gtk_stack_new ());
  gtk_stack_add_named (self->stack,
                       itn_empty_state_new ("emblem-ok-symbolic", _ ("No Problems"),
                                            _ ("The itinerary is checked as you edit it.")),
                       "empty");
  gtk_stack_add_named (self->stack,
                       g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->list,
                                     "hscrollbar-policy", GTK_POLICY_NEVER, NULL),
                       "list");
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->stack));
}

GtkWidget *
itn_problems_panel_new (ItnSession *session, ItnCanvas *canvas)
{
  ItnProblemsPanel *self = g_object_new (itn_problems_panel_get_type (), NULL);

  self->session = session;
  self->canvas = canvas;
  itn_follow (itn_session_get_checker (session), "checked", fill, self);
  itn_follow (itn_session_get_runner (session), "changed", on_run_changed, self);
  return GTK_WIDGET (self);
}
