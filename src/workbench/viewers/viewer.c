#include "workbench/viewers/viewer.h"

#include "workbench/viewers/grid.h"
#include "workbench/widgets/widgets.h"
#include "workbench/widgets/wording.h"
#include <glib/gi18n.h>

typedef struct
{
  const ItnPortType *type; /* serves its narrower kinds too */
  GtkWidget *(*create) (ItnValue *value);
  char *(*summarise) (ItnValue *value);
} Viewer;

static GtkWidget *
scrolled (GtkWidget *child)
{
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", child, "hexpand", TRUE, "vexpand", TRUE,
                       NULL);
}

static GtkWidget *
create_grid (ItnValue *value)
{
  return scrolled (itn_grid_new (itn_value_get_table (value)));
}

static char *
summarise_table (ItnValue *value)
{
  ItnTable *table = itn_value_get_table (value);
  guint count = itn_schema_get_n_columns (itn_table_get_schema (table));
  g_autofree char *rows = itn_word_rows (itn_table_get_n_rows (table));
  g_autofree char *columns = itn_word_count (count);

  return g_strdup_printf (ngettext ("%s, %s column", "%s, %s columns", count), rows, columns);
}

static GtkWidget *
create_text (ItnValue *value)
{
  g_autofree char *description = itn_value_describe (value);
  g_autofree char *text = g_strchomp (g_utf8_make_valid (description, -1));
  GtkWidget *view = g_object_new (GTK_TYPE_TEXT_VIEW, "editable", FALSE, "cursor-visible", FALSE,
                                  "monospace", TRUE, "left-margin", 14, "right-margin", 14,
                                  "top-margin", 10, "bottom-margin", 10, NULL);

  gtk_text_buffer_set_text (gtk_text_view_get_buffer (GTK_TEXT_VIEW (view)), text, -1);
  itn_widget_set_name (view, _ ("Result text"));
  return scrolled (view);
}

static char *
summarise_by_type (ItnValue *value)
{
  char *name = g_strdup (itn_value_get_type (value)->name);

  name[0] = g_ascii_toupper (name[0]);
  return name;
}

static const Viewer *
find_viewer (ItnValue *value)
{
  /* Narrow types come first. */
  static const Viewer viewers[] = {
    { &itn_table_type, create_grid, summarise_table },
    { &itn_any_type, create_text, summarise_by_type },
  };
  const Viewer *viewer = viewers;

  while (!itn_port_type_is_a (itn_value_get_type (value), viewer->type))
    viewer++;
  return viewer;
}

GtkWidget *
itn_viewer_new (ItnValue *value)
{
  return find_viewer (value)->create (value);
}

char *
itn_viewer_summarise (ItnValue *value)
{
  return find_viewer (value)->summarise (value);
}
