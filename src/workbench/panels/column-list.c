/* The columns on a port: the first few, a button for more, and a search when they are many. */
#include "workbench/panels/info-parts.h"

#include "workbench/widgets/widgets.h"
#include "workbench/widgets/wording.h"
#include <glib/gi18n.h>

#define FIRST_ROWS 12
#define MORE_ROWS 100

typedef struct
{
  ItnSchema *schema;
  char *caveat; /* or NULL */
  guint next;   /* the first column that has not been looked at */

  GtkEditable *search; /* NULL if the columns are few */
  GtkBox *rows;
  GtkButton *more;
} Columns;

static void
free_columns (gpointer data)
{
  Columns *self = data;

  itn_schema_unref (self->schema);
  g_free (self->caveat);
  g_free (self);
}

static void
add_row (Columns *self, guint column)
{
  const char *name = itn_schema_get_name (self->schema, column);
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8));
  GtkWidget *label = itn_label_new_short (name, NULL);
  GtkWidget *type = gtk_label_new (itn_type_get_name (itn_schema_get_type (self->schema, column)));

  g_object_set (label, "hexpand", TRUE, "single-line-mode", TRUE, "tooltip-text",
                gtk_label_get_text (GTK_LABEL (label)), NULL);
  gtk_widget_add_css_class (type, "dim-label");
  gtk_box_append (row, label);
  gtk_box_append (row, type);
  gtk_box_append (self->rows, GTK_WIDGET (row));
}

static gboolean
matches (const char *name, const char *folded_search)
{
  g_autofree char *folded = *folded_search != '\0' ? g_utf8_casefold (name, -1) : NULL;

  return folded == NULL || strstr (folded, folded_search) != NULL;
}

static void
add_rows (Columns *self, guint wanted)
{
  g_autofree char *search =
      g_utf8_casefold (self->search != NULL ? gtk_editable_get_text (self->search) : "", -1);
  g_autofree char *count = NULL;
  g_autofree char *label = NULL;
  guint found = 0;

  for (guint i = self->next; i < itn_schema_get_n_columns (self->schema); i++)
    if (matches (itn_schema_get_name (self->schema, i), search) && found++ < wanted)
      {
        add_row (self, i);
        self->next = i + 1;
      }
  if (found == 0 && *search != '\0')
    gtk_box_append (self->rows, itn_label_new_short (_ ("No column matches."), "dim-label"));
  count = itn_word_count (found - MIN (found, wanted));
  label = g_strdup_printf (_ ("%s more…"), count);
  gtk_button_set_label (self->more, label);
  gtk_widget_set_visible (GTK_WIDGET (self->more), found > wanted);
}

static void
on_more (Columns *self)
{
  add_rows (self, MORE_ROWS);
}

static void
restart (Columns *self)
{
  GtkWidget *row;

  while ((row = gtk_widget_get_first_child (GTK_WIDGET (self->rows))) != NULL)
    gtk_box_remove (self->rows, row);
  self->next = 0;
  add_rows (self, FIRST_ROWS);
}

static void
on_expanded (GtkExpander *expander, GParamSpec *property, Columns *self)
{
  GtkBox *box;

  if (self->rows != NULL)
    return;
  box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 4));
  if (itn_schema_get_n_columns (self->schema) > FIRST_ROWS)
    {
      self->search =
          g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _ ("Find a column"), NULL);
      itn_widget_set_name (GTK_WIDGET (self->search), _ ("Find a column"));
      g_signal_connect_swapped (self->search, "changed", G_CALLBACK (restart), self);
      gtk_box_append (box, GTK_WIDGET (self->search));
    }
  self->rows = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 2));
  self->more = g_object_new (GTK_TYPE_BUTTON, "has-frame", FALSE, "halign", GTK_ALIGN_START, NULL);
  g_signal_connect_swapped (self->more, "clicked", G_CALLBACK (on_more), self);
  gtk_box_append (box, GTK_WIDGET (self->rows));
  gtk_box_append (box, GTK_WIDGET (self->more));
  if (self->caveat != NULL)
    gtk_box_append (box, itn_label_new_wrapped (self->caveat, "dim-label"));
  gtk_widget_add_css_class (GTK_WIDGET (box), "names");
  restart (self);
  gtk_expander_set_child (expander, GTK_WIDGET (box));
}

GtkWidget *
itn_column_list_new (const ItnFact *fact)
{
  GtkWidget *expander = gtk_expander_new (fact->name);
  Columns *self = g_new (Columns, 1);

  *self = (Columns){ .schema = itn_schema_ref (fact->schema), .caveat = g_strdup (fact->text) };
  g_object_set_data_full (G_OBJECT (expander), "columns", self, free_columns);
  gtk_widget_add_css_class (expander, "columns");
  itn_widget_set_name (expander, fact->name);
  g_signal_connect (expander, "notify::expanded", G_CALLBACK (on_expanded), self);
  gtk_expander_set_expanded (GTK_EXPANDER (expander), !fact->faint);
  return expander;
}
