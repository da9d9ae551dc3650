#include "workbench/viewers/cells.h"

static char *
make_line (const GString *cell)
{
  const char *at = cell->str, *end = cell->str + cell->len;
  GString *line = g_string_new (NULL);

  for (int i = 0; at < end && i < ITN_CELL_CHARACTERS; i++)
    {
      gunichar character = g_utf8_get_char_validated (at, end - at);
      gboolean valid = g_unichar_validate (character);

      if (character == '\n')
        g_string_append (line, "↵");
      else
        g_string_append_unichar (line, !valid                          ? 0xfffd
                                       : g_unichar_iscntrl (character) ? ' '
                                                                       : character);
      at = valid ? g_utf8_next_char (at) : at + 1;
    }
  if (at < end)
    g_string_append (line, "…");
  return g_string_free (line, FALSE);
}

static void
read_column (ItnColumn *column, GPtrArray *lines)
{
  g_auto (ItnView) view = itn_column_view (column);
  g_autoptr (GString) cell = g_string_new (NULL);

  for (gint64 row = 0; row < view.length; row++)
    {
      itn_view_format (&view, row, g_string_truncate (cell, 0));
      g_ptr_array_add (lines, itn_view_has (&view, row) ? make_line (cell) : NULL);
    }
}

GPtrArray *
itn_cells_read (ItnTable *table, guint column, gint64 first, gint64 count)
{
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);
  gint64 end = MIN (first + count, itn_table_get_n_rows (table));

  for (gint64 row = first; row < end; row = first + lines->len)
    {
      guint index = itn_table_find_batch (table, row);
      ItnBatch *batch = itn_table_get_batch (table, index);
      gint64 start = row - itn_table_get_batch_start (table, index);
      /* A slice first: the view of a whole column may have to unpack it. */
      g_autoptr (ItnColumn) slice =
          itn_column_slice (itn_batch_get_column (batch, column), start,
                            MIN (end - row, itn_batch_get_n_rows (batch) - start));

      read_column (slice, lines);
    }
  return lines;
}
