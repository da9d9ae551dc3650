#include "support/tables.h"

static ItnSchema *
parse_schema (const char *line)
{
  g_auto (GStrv) cells = g_strsplit (line, ",", -1);
  guint count = g_strv_length (cells);
  g_autofree ItnField *fields = g_new (ItnField, count);

  for (guint i = 0; i < count; i++)
    {
      char *colon = strrchr (cells[i], ':');

      if (colon == NULL || itn_type_from_name (colon + 1) == 0)
        g_error ("\"%s\" is not name:type", cells[i]);
      *colon = '\0';
      fields[i] = (ItnField){ cells[i], itn_type_from_name (colon + 1) };
    }
  return itn_schema_new (fields, count);
}

static void
parse_row (const char *line, gint64 row, ItnDraft *drafts, guint count)
{
  /* With the extra comma, an empty line is one missing cell. */
  g_autofree char *ended = g_strconcat (line, ",", NULL);
  g_auto (GStrv) cells = g_strsplit (ended, ",", -1);

  if (g_strv_length (cells) != count + 1)
    g_error ("\"%s\" does not have %u cells", line, count);
  for (guint i = 0; i < count; i++)
    if (cells[i][0] == '\0')
      itn_draft_set_missing (&drafts[i], row);
    else
      itn_draft_set_text (&drafts[i], row, cells[i],
                          g_str_equal (cells[i], "''") ? 0 : strlen (cells[i]));
}

ItnBatch *
itn_test_batch (const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, " / ", -1);
  g_autoptr (ItnSchema) schema = parse_schema (lines[0] != NULL ? lines[0] : "");
  guint count = itn_schema_get_n_columns (schema);
  gint64 n_rows = lines[0] != NULL ? g_strv_length (lines + 1) : 0;
  g_autofree ItnDraft *drafts = g_new (ItnDraft, count);
  g_autofree ItnColumn **columns = g_new (ItnColumn *, count);

  for (guint i = 0; i < count; i++)
    drafts[i] = itn_draft_new (ITN_TEXT, n_rows);
  for (gint64 row = 0; row < n_rows; row++)
    parse_row (lines[row + 1], row, drafts, count);

  for (guint i = 0; i < count; i++)
    {
      g_autoptr (ItnColumn) cells = itn_draft_finish (&drafts[i], n_rows);
      g_autoptr (GError) error = NULL;

      columns[i] = itn_column_cast (cells, itn_schema_get_type (schema, i), &error);
      g_assert_no_error (error);
    }
  return itn_batch_new_take (schema, columns, n_rows);
}

ItnTable *
itn_test_table (const char *text)
{
  g_autoptr (ItnBatch) batch = itn_test_batch (text);

  return itn_table_new (&batch, 1);
}

static void
append_rows (GString *text, ItnBatch *batch)
{
  guint count = itn_schema_get_n_columns (itn_batch_get_schema (batch));
  g_autofree ItnView *views = g_new (ItnView, count);

  for (guint i = 0; i < count; i++)
    views[i] = itn_column_view (itn_batch_get_column (batch, i));
  for (gint64 row = 0; row < itn_batch_get_n_rows (batch); row++)
    for (guint i = 0; i < count; i++)
      {
        gsize before = g_string_append (text, i > 0 ? "," : " / ")->len;

        itn_view_format (&views[i], row, text);
        if (text->len == before && itn_view_has (&views[i], row))
          g_string_append (text, "''");
      }
  for (guint i = 0; i < count; i++)
    itn_view_clear (&views[i]);
}

char *
itn_test_table_to_text (ItnTable *table)
{
  ItnSchema *schema = itn_table_get_schema (table);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < itn_schema_get_n_columns (schema); i++)
    g_string_append_printf (text, "%s%s:%s", i > 0 ? "," : "", itn_schema_get_name (schema, i),
                            itn_type_get_name (itn_schema_get_type (schema, i)));
  for (guint i = 0; i < itn_table_get_n_batches (table); i++)
    append_rows (text, itn_table_get_batch (table, i));
  return g_string_free (text, FALSE);
}
