/* Showing the level that the session has in view, with the trail that leads back from it. */
#include "workbench/page-private.h"

#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

/* The trail names the top and this many of the innermost levels. */
#define CRUMBS_SHOWN 2
#define CRUMB_CHARACTERS 22

typedef struct
{
  double zoom;
  ItnPoint corner;
} View;

static ItnPoint
get_corner (ItnPage *self)
{
  ItnRect view = itn_scroller_get_view (ITN_SCROLLER (self->canvas));

  return (ItnPoint){ view.x, view.y };
}

static void
keep_view (ItnPage *self, ItnItinerary *level)
{
  View view = { itn_canvas_get_zoom (self->canvas), get_corner (self) };

  g_object_set_data_full (G_OBJECT (level), "itn-view", g_memdup2 (&view, sizeof view), g_free);
}

static void
restore_view (ItnPage *self, ItnItinerary *level)
{
  const View *view = g_object_get_data (G_OBJECT (level), "itn-view");
  ItnPoint corner;

  if (view == NULL)
    return;
  itn_canvas_set_zoom (self->canvas, view->zoom, NULL);
  corner = get_corner (self);
  itn_canvas_pan (self->canvas, (ItnPoint){ view->corner.x - corner.x, view->corner.y - corner.y });
}

static gboolean
has_focus_within (gpointer widget)
{
  return gtk_widget_get_focus_child (gtk_widget_get_parent (widget)) == widget;
}

void
itn_page_show_level (ItnPage *self)
{
  ItnScene *before = itn_canvas_get_scene (self->canvas), *scene = itn_page_get_scene (self);

  if (before != NULL)
    {
      g_signal_handlers_disconnect_by_data (before, self);
      keep_view (self, itn_scene_get_itinerary (before));
      /* What has the focus, a module or a part of the trail, is about to go. */
      if (has_focus_within (self->canvas) || has_focus_within (self->trail))
        gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
    }
  itn_canvas_set_scene (self->canvas, scene);
  itn_canvas_set_checker (self->canvas, itn_session_get_checker (self->session));
  if (before != NULL)
    restore_view (self, itn_scene_get_itinerary (scene));
  itn_follow (scene, "selection-changed", itn_page_update_actions, self);
}

typedef struct
{
  guint depth;
  char *text;
  char *file; /* of a linked level; or NULL */
} Crumb;

static void
clear_crumb (gpointer data)
{
  Crumb *crumb = data;

  g_free (crumb->text);
  g_free (crumb->file);
}

static Crumb
describe_level (ItnSession *session, guint depth)
{
  ItnItinerary *itinerary = itn_session_get_itinerary_at (session, depth);
  const char *label;

  if (depth == 0)
    return (Crumb){ 0, itn_session_dup_title (session) };
  label = itn_node_get_label (itn_session_get_host (session, depth));
  if (itn_itinerary_get_host (itinerary) != NULL)
    return (Crumb){ depth, g_strdup (label) };
  return (Crumb){ depth,
                  g_strconcat (itn_itinerary_is_modified (itinerary) ? "• " : "", label, NULL),
                  g_filename_display_name (itn_itinerary_get_path (itinerary)) };
}

static GArray *
list_crumbs (ItnSession *session)
{
  GArray *crumbs = g_array_new (FALSE, FALSE, sizeof (Crumb));
  guint last = itn_session_get_depth (session);

  g_array_set_clear_func (crumbs, clear_crumb);
  for (guint depth = 0; last > 0 && depth <= last; depth++)
    {
      Crumb crumb;

      if (depth == 1 && last > CRUMBS_SHOWN + 1)
        {
          depth = last - CRUMBS_SHOWN;
          crumb = (Crumb){ depth, g_strdup ("…") };
        }
      else
        crumb = describe_level (session, depth);
      g_array_append_val (crumbs, crumb);
    }
  return crumbs;
}

static GtkWidget *
new_crumb (const Crumb *crumb, gboolean in_view)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *label = itn_label_new_short (crumb->text, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", box, "has-frame", FALSE,
                                    "focus-on-click", FALSE, NULL);
  g_autofree char *name =
      g_strdup_printf (in_view ? _ ("Inside %s") : _ ("Back to %s"), crumb->text);
  g_autofree char *link =
      crumb->file != NULL ? g_strdup_printf (_ ("Linked to %s"), crumb->file) : NULL;

  gtk_label_set_max_width_chars (GTK_LABEL (label), CRUMB_CHARACTERS);
  if (link != NULL)
    gtk_box_append (GTK_BOX (box), gtk_image_new_from_icon_name ("itn-linked-symbolic"));
  gtk_box_append (GTK_BOX (box), label);
  itn_widget_set_name (button, name);
  itn_widget_set_style (button, "in-view", in_view);
  gtk_widget_set_tooltip_text (button, link != NULL ? link : name);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "u", crumb->depth);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "page.leave-to");
  return button;
}

/* A run brings news many times a second, and buttons must outlast a click. */
static gboolean
is_shown (ItnPage *self, GArray *crumbs)
{
  if (self->crumbs == NULL || self->crumbs->len != crumbs->len)
    return FALSE;
  for (guint i = 0; i < crumbs->len; i++)
    {
      Crumb *one = &g_array_index (crumbs, Crumb, i);
      Crumb *other = &g_array_index (self->crumbs, Crumb, i);

      if (one->depth != other->depth || !g_str_equal (one->text, other->text) ||
          g_strcmp0 (one->file, other->file) != 0)
        return FALSE;
    }
  return TRUE;
}

void
itn_page_update_trail (ItnPage *self)
{
  g_autoptr (GArray) crumbs = list_crumbs (self->session);
  GtkWidget *child;

  if (is_shown (self, crumbs))
    return;
  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self->trail))) != NULL)
    gtk_box_remove (self->trail, child);
  for (guint i = 0; i < crumbs->len; i++)
    {
      gtk_box_append (self->trail, i > 0 ? gtk_image_new_from_icon_name ("pan-end-symbolic")
                                         : gtk_separator_new (GTK_ORIENTATION_VERTICAL));
      gtk_box_append (self->trail,
                      new_crumb (&g_array_index (crumbs, Crumb, i), i == crumbs->len - 1));
    }
  g_clear_pointer (&self->crumbs, g_array_unref);
  self->crumbs = g_steal_pointer (&crumbs);
}
