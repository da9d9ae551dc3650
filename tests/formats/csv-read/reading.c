#include "reading.h"

void
reading_clear (Reading *self)
{
  g_clear_pointer (&self->table, itn_table_unref);
  g_clear_error (&self->error);
  g_string_free (self->notices, TRUE);
}

Reading
read_rest (ItnCsvReader *reader)
{
  Reading self = { .notices = g_string_new (NULL) };
  g_autoptr (GPtrArray) batches = g_ptr_array_new_with_free_func ((GDestroyNotify) itn_batch_unref);

  for (ItnCsvStep step = ITN_CSV_BUSY; step != ITN_CSV_END && self.error == NULL;)
    {
      g_autoptr (ItnCsvPiece) piece = NULL;
      GPollFD ready = { itn_csv_reader_get_fd (reader), G_IO_IN, 0 };

      step = itn_csv_reader_step (reader, NULL, &piece, &self.error);
      if (step == ITN_CSV_WAIT)
        g_poll (&ready, 1, -1);

      ItnBatch *batch = step == ITN_CSV_PIECE ? itn_csv_piece_parse (piece, &self.error) : NULL;
      if (batch != NULL)
        g_ptr_array_add (batches, batch);
    }
  for (char *notice; (notice = itn_csv_reader_pop_notice (reader)) != NULL; g_free (notice))
    g_string_append_printf (self.notices, "%s\n", notice);
  if (self.error == NULL)
    self.table = itn_table_new ((ItnBatch **) batches->pdata, batches->len);
  return self;
}

Reading
read_path (const char *path, ItnCsvOptions options, gint64 batch_rows)
{
  GError *error = NULL;
  g_autoptr (ItnCsvReader) reader = itn_csv_reader_new (path, &options, batch_rows, &error);

  return reader != NULL ? read_rest (reader) : (Reading){ NULL, error, g_string_new (NULL) };
}

Reading
read_text (const char *contents, ItnCsvOptions options)
{
  g_autofree char *path = itn_test_write ("data.csv", contents);
  return read_path (path, options, ITN_BATCH_ROWS);
}

char *
repeat_lines (const char *start, const char *line, guint count, const char *end)
{
  GString *text = g_string_new (start);

  for (guint i = 0; i < count; i++)
    g_string_append (text, line);
  return g_string_free (g_string_append (text, end), FALSE);
}

static ItnColumn *
dup_column (const Reading *self, const char *column)
{
  g_assert_no_error (self->error);

  int index = itn_schema_find (itn_table_get_schema (self->table), column);
  g_assert_cmpint (index, >=, 0);
  return itn_table_dup_column (self->table, (guint) index);
}

ItnType
get_type (const Reading *self, const char *column)
{
  g_autoptr (ItnColumn) cells = dup_column (self, column);
  return itn_column_get_type (cells);
}

double
sum_column (const Reading *self, const char *column)
{
  g_autoptr (ItnColumn) cells = dup_column (self, column);
  g_auto (ItnView) view = itn_column_view (cells);
  double sum = 0;

  g_assert_true (view.type == ITN_REAL || view.type == ITN_INTEGER);
  for (gint64 row = 0; row < view.length; row++)
    sum += view.type == ITN_REAL ? view.reals[row] : (double) view.integers[row];
  return sum;
}

gint64
count_missing (const Reading *self, const char *column)
{
  g_autoptr (ItnColumn) cells = dup_column (self, column);
  return itn_column_count_missing (cells);
}

char *
get_cell (const Reading *self, const char *column, gint64 row)
{
  g_autoptr (ItnColumn) cells = dup_column (self, column);
  g_auto (ItnView) view = itn_column_view (cells);
  GString *text = g_string_new (NULL);

  g_assert_cmpint (row, <, view.length);
  itn_view_format (&view, row, text);
  return g_string_free (text, FALSE);
}
