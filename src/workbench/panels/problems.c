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
  ItnAnalysis *analysis; /* whose problems are listed, or NULL */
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

/* Of a row, or of the row that holds a button. */
static guint
get_id (GtkWidget *widget, const char *key)
{
  return GPOINTER_TO_UINT (
      g_object_get_data (G_OBJECT (gtk_widget_get_ancestor (widget, GTK_TYPE_LIST_BOX_ROW)), key));
}

/* Another level may come into view, and the row go with the old one. */
static gboolean
reveal (ItnProblemsPanel *self, GtkWidget *row)
{
  return itn_session_reveal (self->session, get_id (row, "node"), get_id (row, "wire"));
}

static void
on_row_activated (ItnProblemsPanel *self, GtkWidget *row)
{
  reveal (self, row);
}

static void
on_mend (ItnProblemsPanel *self, GtkWidget *button)
{
  guint wire = get_id (button, "wire");

  /* If the wire has just gone, its module is selected instead, and must not be deleted. */
  if (!reveal (self, button) ||
      (wire != 0 && itn_scene_find_link (itn_session_get_scene (self->session), wire) == NULL))
    return;
  gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
  gtk_widget_activate_action (GTK_WIDGET (self->canvas),
                              wire != 0 ? "canvas.delete" : "canvas.properties", NULL);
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
  g_object_set_data (G_OBJECT (row), "node", GUINT_TO_POINTER (problem->inner_id));
  g_object_set_data (G_OBJECT (row), "wire", GUINT_TO_POINTER (problem->wire_id));
  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row),
                                    problem->inner_id != 0 || problem->wire_id != 0);
  itn_widget_set_name (row, gtk_label_get_text (GTK_LABEL (label)));
  if (problem->wire_id != 0)
    add_mend_button (self, box, _ ("Remove Wire"));
  else if (problem->inner_id != 0 && (is_failure || problem->in_properties))
    add_mend_button (self, box, _ ("Properties…"));
  gtk_list_box_append (self->list, row);
}

/* The log knows the module however deep it lies, unless the user has cleared it. */
static guint
find_failed_module (ItnProblemsPanel *self, const ItnEvent *failure)
{
  GListModel *log = itn_runner_get_log (itn_session_get_runner (self->session));

  for (guint i = g_list_model_get_n_items (log); i-- > 0;)
    {
      g_autoptr (ItnLogEntry) entry = g_list_model_get_item (log, i);

      if (itn_log_entry_get_level (entry) == ITN_LOG_ERROR)
        return itn_log_entry_get_node_id (entry);
    }
  return itn_marks_find_failure (failure);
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
             &(ItnProblem){ .inner_id = find_failed_module (self, failure),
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

/* A run sends news many times a second, and little of it concerns this list. */
static void
on_news (ItnProblemsPanel *self)
{
  ItnAnalysis *analysis = itn_checker_get_analysis (itn_session_get_checker (self->session));

  if (analysis == self->analysis && self->shows_failure == (get_failure (self->session) != NULL))
    return;
  g_clear_pointer (&self->analysis, itn_analysis_unref);
  self->analysis = analysis != NULL ? itn_analysis_ref (analysis) : NULL;
  fill (self);
}

static void
itn_problems_panel_finalize (GObject *object)
{
  g_clear_pointer (&ITN_PROBLEMS_PANEL (object)->analysis, itn_analysis_unref);
  G_OBJECT_CLASS (itn_problems_panel_parent_class)->finalize (object);
}

static void
itn_problems_panel_class_init (ItnProblemsPanelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = itn_problems_panel_finalize;
}

static void
itn_problems_panel_init (ItnProblemsPanel *self)
{
  self->list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->list), "messages");
  itn_widget_set_name (GTK_WIDGET (self->list), _ ("Problems found"));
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
  itn_follow (session, "changed", on_news, self);
  itn_follow (session, "scene-changed", on_news, self);
  return GTK_WIDGET (self);
}
