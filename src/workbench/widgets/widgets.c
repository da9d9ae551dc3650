#include "workbench/widgets/widgets.h"

#include "workbench/canvas/icon.h"

/* The width that a wrapped label asks for. It takes more if it is given more. */
#define WRAP_CHARACTERS 54

static GtkWidget *
new_label (const char *text, const char *style)
{
  g_autofree char *valid = g_utf8_make_valid (text != NULL ? text : "", -1);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", valid, "xalign", 0.0, NULL);

  if (style != NULL)
    gtk_widget_add_css_class (label, style);
  return label;
}

GtkWidget *
itn_label_new_wrapped (const char *text, const char *style)
{
  GtkWidget *label = new_label (text, style);

  g_object_set (label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars",
                WRAP_CHARACTERS, NULL);
  return label;
}

GtkWidget *
itn_label_new_short (const char *text, const char *style)
{
  GtkWidget *label = new_label (text, style);

  gtk_label_set_ellipsize (GTK_LABEL (label), PANGO_ELLIPSIZE_END);
  return label;
}

static void
forget_toast (GObject *overlay)
{
  g_object_set_data (overlay, "toast", NULL);
}

/* The child of a tab view that holds `widget`, or NULL. */
static GtkWidget *
find_tab (GtkWidget *widget)
{
  GtkWidget *tabs = gtk_widget_get_ancestor (widget, ADW_TYPE_TAB_VIEW);

  for (int i = 0; tabs != NULL && i < adw_tab_view_get_n_pages (ADW_TAB_VIEW (tabs)); i++)
    {
      GtkWidget *tab = adw_tab_page_get_child (adw_tab_view_get_nth_page (ADW_TAB_VIEW (tabs), i));

      if (widget == tab || gtk_widget_is_ancestor (widget, tab))
        return tab;
    }
  return NULL;
}

void
itn_toast_withdraw (GtkWidget *tab)
{
  GtkWidget *overlay = gtk_widget_get_ancestor (tab, ADW_TYPE_TOAST_OVERLAY);
  AdwToast *toast = g_object_get_data (G_OBJECT (overlay), "toast");

  if (toast != NULL && g_object_get_data (G_OBJECT (toast), "tab") == tab)
    adw_toast_dismiss (toast);
}

void
itn_toast (GtkWidget *widget, const char *text)
{
  GtkWidget *overlay = gtk_widget_get_ancestor (widget, ADW_TYPE_TOAST_OVERLAY);
  GtkWidget *label = itn_label_new_wrapped (text, "toast-text");
  AdwToast *before = g_object_get_data (G_OBJECT (overlay), "toast");
  AdwToast *toast = adw_toast_new ("");

  if (before != NULL)
    adw_toast_dismiss (before);
  gtk_label_set_max_width_chars (GTK_LABEL (label), 80);
  adw_toast_set_custom_title (toast, label);
  /* Time to read it. */
  adw_toast_set_timeout (toast, 4 + (guint) strlen (text) / 12);
  g_object_set_data (G_OBJECT (overlay), "toast", toast);
  /* Only ever compared. */
  g_object_set_data (G_OBJECT (toast), "tab", find_tab (widget));
  itn_follow (toast, "dismissed", forget_toast, overlay);
  adw_toast_overlay_add_toast (ADW_TOAST_OVERLAY (overlay), toast);
}

static void
draw_icon (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer type)
{
  itn_icon_draw (cr, type, (ItnRect){ 0, 0, width, height });
}

GtkWidget *
itn_module_icon_new (const ItnModuleType *type, int size)
{
  GtkWidget *icon =
      g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", size, "content-height", size, "halign",
                    GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (icon), draw_icon, (gpointer) type, NULL);
  return icon;
}

void
itn_widget_set_name (GtkWidget *widget, const char *name)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void
itn_widget_set_description (GtkWidget *widget, const char *description)
{
  g_autofree char *valid = g_utf8_make_valid (description, -1);

  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  valid, -1);
}

void
itn_widget_set_hint (GtkWidget *widget, const char *hint)
{
  gtk_widget_set_tooltip_text (widget, hint);
  itn_widget_set_name (widget, hint);
}

void
itn_widget_set_style (GtkWidget *widget, const char *style, gboolean on)
{
  if (on)
    gtk_widget_add_css_class (widget, style);
  else
    gtk_widget_remove_css_class (widget, style);
}

void
itn_list_box_clear (GtkListBox *list)
{
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (list, 0)) != NULL)
    gtk_list_box_remove (list, GTK_WIDGET (row));
}

void
itn_stack_show (GtkStack *stack, const char *name)
{
  GtkWidget *shown = gtk_stack_get_child_by_name (stack, name);

  gtk_widget_set_visible (shown, TRUE);
  gtk_stack_set_visible_child (stack, shown);
  for (GtkWidget *page = gtk_widget_get_first_child (GTK_WIDGET (stack)); page != NULL;
       page = gtk_widget_get_next_sibling (page))
    gtk_widget_set_visible (page, page == shown);
}

guint
itn_signal_new (const char *name, GType owner)
{
  return g_signal_new (name, owner, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

GtkWidget *
itn_empty_state_new (const char *icon, const char *title, const char *advice)
{
  GtkWidget *page = g_object_new (ADW_TYPE_STATUS_PAGE, "icon-name", icon, "title", title,
                                  "description", advice, NULL);

  gtk_widget_add_css_class (page, "compact");
  return page;
}
