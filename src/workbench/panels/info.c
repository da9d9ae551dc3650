/* The Component Info pane. It does nothing while it is hidden, and rebuilds its widgets only when
 * what they say has changed. */
#include "workbench/panels/panels.h"

#include "workbench/panels/info-parts.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

#define ICON_SIZE 36
/* Characters that fit across the pane. */
#define LINE_LENGTH 28
/* A rubber band changes the selection many times a second. */
#define DELAY_MS 40

G_DECLARE_FINAL_TYPE (ItnInfoPane, itn_info_pane, ITN, INFO_PANE, AdwBin)

struct _ItnInfoPane
{
  AdwBin parent_instance;

  /* Each has a weak reference to its target. */
  GSignalGroup *session, *scene, *checker, *level;
  GArray *facts; /* those in view, or NULL */
  guint timer;

  GtkScrolledWindow *scroller;
};

G_DEFINE_FINAL_TYPE (ItnInfoPane, itn_info_pane, ADW_TYPE_BIN)

static GtkWidget *
new_box (GtkOrientation orientation, const char *style, GtkWidget *first, GtkWidget *second)
{
  GtkWidget *box = gtk_box_new (orientation, 0);

  gtk_widget_add_css_class (box, style);
  if (first != NULL)
    gtk_box_append (GTK_BOX (box), first);
  if (second != NULL)
    gtk_box_append (GTK_BOX (box), second);
  return box;
}

static GtkWidget *
new_title (const ItnFact *fact)
{
  GtkWidget *name = itn_label_new_wrapped (fact->name, "name");
  GtkWidget *text = fact->text != NULL ? itn_label_new_wrapped (fact->text, "dim-label") : NULL;

  g_object_set (name, "ellipsize", PANGO_ELLIPSIZE_END, "lines", 3, NULL);
  return new_box (GTK_ORIENTATION_HORIZONTAL, "subject",
                  fact->module != NULL ? itn_module_icon_new (fact->module, ICON_SIZE) : NULL,
                  new_box (GTK_ORIENTATION_VERTICAL, "names", name, text));
}

/* Beside its name if both are short, which leaves room for the ports below. */
static GtkWidget *
new_value (const ItnFact *fact)
{
  gboolean beside = g_utf8_strlen (fact->name, -1) + g_utf8_strlen (fact->text, -1) <= LINE_LENGTH;
  GtkWidget *text = itn_label_new_wrapped (fact->text, fact->faint ? "unset" : NULL);

  g_object_set (text, "hexpand", TRUE, "xalign", beside ? 1.0 : 0.0, NULL);
  return new_box (beside ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL, "value",
                  itn_label_new_short (fact->name, "dim-label"), text);
}

static GtkWidget *
new_port (const ItnFact *fact)
{
  GtkWidget *name = itn_label_new_short (fact->name, NULL);
  GtkWidget *row = new_box (GTK_ORIENTATION_HORIZONTAL, "port",
                            itn_port_sign_new (fact->port_type, fact->faint), name);

  gtk_widget_set_hexpand (name, TRUE);
  gtk_box_append (GTK_BOX (row), itn_label_new_short (fact->text, "dim-label"));
  return row;
}

static GtkWidget *
new_widget (const ItnFact *fact)
{
  switch (fact->kind)
    {
    case ITN_FACT_TITLE:
      return new_title (fact);
    case ITN_FACT_HEADING:
      return itn_label_new_short (fact->name, "section");
    case ITN_FACT_PARAGRAPH:
      return itn_label_new_wrapped (fact->text, "paragraph");
    case ITN_FACT_ASIDE:
      return itn_label_new_wrapped (fact->text, "aside");
    case ITN_FACT_VALUE:
      return new_value (fact);
    case ITN_FACT_PORT:
      return new_port (fact);
    default:
      return itn_column_list_new (fact);
    }
}

static void
update (gpointer data)
{
  ItnInfoPane *self = data;
  g_autoptr (ItnSession) session = g_signal_group_dup_target (self->session);
  g_autoptr (GArray) facts = itn_facts_gather (session);
  GtkWidget *box;

  self->timer = 0;
  if (self->facts != NULL && itn_facts_equal (facts, self->facts))
    return;
  box = new_box (GTK_ORIENTATION_VERTICAL, "facts", NULL, NULL);
  for (guint i = 0; i < facts->len; i++)
    {
      GtkWidget *widget = new_widget (&g_array_index (facts, ItnFact, i));

      if (g_array_index (facts, ItnFact, i).help != NULL)
        gtk_widget_set_tooltip_text (widget, g_array_index (facts, ItnFact, i).help);
      gtk_box_append (GTK_BOX (box), widget);
    }
  if (self->facts == NULL || g_strcmp0 (g_array_index (facts, ItnFact, 0).name,
                                        g_array_index (self->facts, ItnFact, 0).name) != 0)
    gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
  gtk_viewport_set_child (GTK_VIEWPORT (gtk_scrolled_window_get_child (self->scroller)), box);
  g_clear_pointer (&self->facts, g_array_unref);
  self->facts = g_steal_pointer (&facts);
}

static void
queue_update (ItnInfoPane *self)
{
  if (self->timer == 0 && gtk_widget_get_mapped (GTK_WIDGET (self)))
    self->timer = g_timeout_add_once (DELAY_MS, update, self);
}

static void
follow_level (ItnInfoPane *self)
{
  g_autoptr (ItnSession) session = g_signal_group_dup_target (self->session);
  ItnScene *scene = session != NULL ? itn_session_get_scene (session) : NULL;

  g_signal_group_set_target (self->scene, scene);
  g_signal_group_set_target (self->level, scene != NULL ? itn_scene_get_itinerary (scene) : NULL);
  g_signal_group_set_target (self->checker,
                             session != NULL ? itn_session_get_checker (session) : NULL);
  queue_update (self);
}

static void
itn_info_pane_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (itn_info_pane_parent_class)->map (widget);
  queue_update (ITN_INFO_PANE (widget));
}

static void
itn_info_pane_unmap (GtkWidget *widget)
{
  g_clear_handle_id (&ITN_INFO_PANE (widget)->timer, g_source_remove);
  GTK_WIDGET_CLASS (itn_info_pane_parent_class)->unmap (widget);
}

static void
itn_info_pane_finalize (GObject *object)
{
  ItnInfoPane *self = ITN_INFO_PANE (object);

  g_object_unref (self->session);
  g_object_unref (self->scene);
  g_object_unref (self->checker);
  g_object_unref (self->level);
  g_clear_pointer (&self->facts, g_array_unref);
  G_OBJECT_CLASS (itn_info_pane_parent_class)->finalize (object);
}

static void
itn_info_pane_class_init (ItnInfoPaneClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = itn_info_pane_finalize;
  GTK_WIDGET_CLASS (klass)->map = itn_info_pane_map;
  GTK_WIDGET_CLASS (klass)->unmap = itn_info_pane_unmap;
}

static GSignalGroup *
new_group (ItnInfoPane *self, GType type, const char *signal, void (*func) (ItnInfoPane *))
{
  /* A class has no signals until it is first used. */
  g_autoptr (GTypeClass) klass = g_type_class_ref (type);
  GSignalGroup *group = g_signal_group_new (type);

  g_signal_group_connect_swapped (group, signal, G_CALLBACK (func), self);
  return group;
}

static void
itn_info_pane_init (ItnInfoPane *self)
{
  self->session = new_group (self, ITN_TYPE_SESSION, "scene-changed", follow_level);
  self->scene = new_group (self, ITN_TYPE_SCENE, "selection-changed", queue_update);
  self->checker = new_group (self, ITN_TYPE_CHECKER, "checked", queue_update);
  self->level = new_group (self, ITN_TYPE_ITINERARY, "changed", queue_update);
  g_signal_group_connect_swapped (self->level, "notify", G_CALLBACK (queue_update), self);

  self->scroller = g_object_new (
      GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "vexpand", TRUE, "child",
      g_object_new (GTK_TYPE_VIEWPORT, "scroll-to-focus", TRUE, NULL), NULL);
  itn_widget_set_name (GTK_WIDGET (self->scroller), _ ("Component Info"));
  adw_bin_set_child (ADW_BIN (self), new_box (GTK_ORIENTATION_VERTICAL, "info",
                                              GTK_WIDGET (self->scroller), itn_legend_new ()));
}

GtkWidget *
itn_info_pane_new (void)
{
  return g_object_new (itn_info_pane_get_type (), "width-request", 220, "hexpand", FALSE, NULL);
}

void
itn_info_pane_set_session (GtkWidget *pane, ItnSession *session)
{
  g_signal_group_set_target (ITN_INFO_PANE (pane)->session, session);
  follow_level (ITN_INFO_PANE (pane));
}
