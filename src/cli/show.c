#include "cli/show.h"

#include "cli/console.h"

#include <glib/gi18n.h>

#define MAX_ROWS 20
#define MAX_CELL_WIDTH 32
#define MAX_LINE_WIDTH 160
#define GAP 2

static char *
make_cell (GString *text)
{
  g_autofree char *safe = NULL;

  for (gsize i = 0; i < text->len; i++)
    if (text->str[i] == '\0')
      text->str[i] = ' ';
  safe = itn_console_defuse (text->str, FALSE);
  g_string_assign (text, safe);
  itn_console_shorten (text, MAX_CELL_WIDTH);
  return g_strdup (text->str);
}

/* The column's name, then its first `n_rows` cells. */
static GStrv
read_cells (ItnTable *table, guint column, guint n_rows)
{
  g_autoptr (GString) text =
      g_string_new (itn_schema_get_name (itn_table_get_schema (table), column));
  GStrv cells = g_new0 (char *, n_rows + 2);
  guint count = 0;

  cells[0] = make_cell (text);
  for (guint index = 0; count < n_rows; index++)
    {
      g_auto (ItnView) view =
          itn_column_view (itn_batch_get_column (itn_table_get_batch (table, index), column));

      for (gint64 row = 0; row < view.length && count < n_rows; row++)
        {
          g_string_truncate (text, 0);
          itn_view_format (&view, row, text);
          cells[++count] = make_cell (text);
        }
    }
  return cells;
}

/* FALSE if the lines have no room for the column. */
static gboolean
append_column (GPtrArray *lines, ItnTable *table, guint column)
{
  ItnType type = itn_schema_get_type (itn_table_get_schema (table), column);
  gboolean is_number = type == ITN_INTEGER || type == ITN_REAL;
  g_auto (GStrv) cells = read_cells (table, column, lines->len - 1);
  guint width = 0;

  for (guint i = 0; i < lines->len; i++)
    width = MAX (width, itn_console_measure (cells[i]));
  if (itn_console_measure (((GString *) lines->pdata[0])->str) + width > MAX_LINE_WIDTH)
    return FALSE;
  for (guint i = 0; i < lines->len; i++)
    {
      int room = (int) (width - itn_console_measure (cells[i]));

      g_string_append_printf (lines->pdata[i], "%*s%s%*s", is_number ? room : 0, "", cells[i],
                              GAP + (is_number ? 0 : room), "");
    }
  return TRUE;
}

static void
show_table (FILE *stream, ItnTable *table)
{
  gint64 n_rows = itn_table_get_n_rows (table);
  guint n_columns = itn_schema_get_n_columns (itn_table_get_schema (table));
  guint rows_shown = (guint) MIN (n_rows, MAX_ROWS), columns_shown = 0;
  g_autoptr (GPtrArray) lines = g_ptr_array_new ();

  for (guint i = 0; i <= rows_shown; i++)
    g_ptr_array_add (lines, g_string_new (NULL));
  while (columns_shown < n_columns && append_column (lines, table, columns_shown))
    columns_shown++;
  for (guint i = 0; i < lines->len; i++)
    {
      g_autofree char *line = g_string_free (lines->pdata[i], FALSE);

      if (n_columns > 0)
        fprintf (stream, "%s\n", g_strchomp (line));
    }

  fputc ('(', stream);
  if (rows_shown < n_rows)
    fprintf (stream, _ ("first %u of "), rows_shown);
  fprintf (stream, g_dngettext (NULL, "%lld row, ", "%lld rows, ", (gulong) n_rows),
           (long long) n_rows);
  if (columns_shown < n_columns)
    fprintf (stream, _ ("first %u of "), columns_shown);
  fprintf (stream, g_dngettext (NULL, "%u column)\n", "%u columns)\n", n_columns), n_columns);
}

void
itn_show_value (FILE *stream, ItnValue *value)
{
  const ItnPortType *type = itn_value_get_type (value);
  g_autofree char *description = NULL;
  g_autofree char *text = NULL;

  if (itn_port_type_is_a (type, &itn_table_type))
    {
      show_table (stream, itn_value_get_table (value));
      return;
    }
  description = itn_value_describe (value);
  text = type == &itn_text_type || type == &itn_path_type ? g_steal_pointer (&description)
                                                          : itn_console_defuse (description, TRUE);
  fprintf (stream, "%s%s", text, g_str_has_suffix (text, "\n") ? "" : "\n");
}
