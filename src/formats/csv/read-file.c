#include "read-file.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>

#include "read-rows.h"

CsvFile *
csv_file_new (CsvInput *input, const ItnCsvOptions *options)
{
  CsvFile *self = g_atomic_rc_box_new0 (CsvFile);

  self->input = input;
  self->options = *options;
  self->options.names =
      options->names != NULL && options->names[0] != NULL ? g_strdupv (options->names) : NULL;
  self->options.types = g_strdupv (options->types);
  self->options.missing = g_strdupv (options->missing);
  self->options.column_missing = g_strdupv (options->column_missing);
  self->options.columns = g_strdupv (options->columns);
  self->options.encoding = NULL;
  g_mutex_init (&self->lock);
  return self;
}

CsvFile *
csv_file_ref (CsvFile *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_file (gpointer data)
{
  CsvFile *self = data;

  for (guint i = 0; i < self->n_columns; i++)
    csv_column_clear (&self->columns[i]);
  g_free (self->columns);
  csv_input_free (self->input);
  g_strfreev (self->options.names);
  g_strfreev (self->options.types);
  g_strfreev (self->options.missing);
  g_strfreev (self->options.column_missing);
  g_strfreev (self->options.columns);
  g_clear_pointer (&self->schema, itn_schema_unref);
  g_queue_clear_full (&self->notices, g_free);
  g_slist_free_full (self->spare_rows, csv_rows_free);
  g_mutex_clear (&self->lock);
}

void
csv_file_unref (CsvFile *self)
{
  g_atomic_rc_box_release_full (self, clear_file);
}

void
csv_file_notice (CsvFile *self, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_queue_push_tail (&self->notices, g_strdup_printf ("%s: %s", self->input->name, message));
}

void
csv_column_clear (CsvColumn *self)
{
  g_clear_pointer (&self->name, g_free);
  g_clear_pointer (&self->marks, g_ptr_array_unref);
}

static gboolean
is_same_number (CsvSpan cell, CsvSpan mark)
{
  if (cell.length <= mark.length || memcmp (cell.text, mark.text, mark.length) != 0)
    return FALSE;

  /* -200,0 is -200, but -200,000 need not be. */
  gboolean has_decimals = strpbrk (mark.text, ".,") != NULL;
  gsize at = mark.length;
  if (!has_decimals && ((cell.text[at] != '.' && cell.text[at] != ',') || cell.length - ++at == 3))
    return FALSE;
  while (at < cell.length && cell.text[at] == '0')
    at++;
  return at == cell.length;
}

gboolean
csv_column_is_marked (const CsvColumn *self, CsvSpan cell)
{
  for (guint i = 0; self->marks != NULL && i < self->marks->len; i++)
    {
      CsvSpan mark = { self->marks->pdata[i], strlen (self->marks->pdata[i]) };
      if (cell.length == mark.length && memcmp (cell.text, mark.text, mark.length) == 0)
        return TRUE;
      if (self->type != ITN_TEXT && self->type != ITN_CATEGORY &&
          g_ascii_isdigit (mark.text[mark.length - 1]) && is_same_number (cell, mark))
        return TRUE;
    }
  return FALSE;
}

static void
add_mark (CsvColumn *column, char *mark)
{
  if (*mark == '\0')
    return;
  if (column->marks == NULL)
    column->marks = g_ptr_array_new ();
  g_ptr_array_add (column->marks, mark);
  column->typed_marks |= g_ascii_isdigit (mark[mark[0] == '-']);
}

/* Names that the file gives come first, so that a made-up one never takes the place of one. */
static void
name_columns (CsvFile *self, const char *const *names, GHashTable *by_name)
{
  g_autoptr (GHashTable) last_numbers =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gboolean told = FALSE;

  for (guint i = 0; i < self->n_columns; i++)
    if (*names[i] != '\0' && !g_hash_table_contains (by_name, names[i]))
      {
        self->columns[i].name = g_strdup (names[i]);
        g_hash_table_insert (by_name, self->columns[i].name, &self->columns[i]);
      }

  for (guint i = 0; i < self->n_columns; i++)
    {
      CsvColumn *column = &self->columns[i];
      if (column->name != NULL)
        continue;

      char *stem = *names[i] != '\0' ? g_strdup (names[i]) : g_strdup_printf ("column%u", i + 1);
      guint number = MAX (GPOINTER_TO_UINT (g_hash_table_lookup (last_numbers, stem)), 1);
      for (column->name = g_strdup (stem); g_hash_table_contains (by_name, column->name);)
        {
          g_free (column->name);
          column->name = g_strdup_printf ("%s_%u", stem, ++number);
        }
      g_hash_table_insert (last_numbers, stem, GUINT_TO_POINTER (number));
      g_hash_table_insert (by_name, column->name, column);
      if (*names[i] != '\0' && !told)
        csv_file_notice (self,
                         _ ("Repeated column names are numbered: the second \"%s\" is \"%s\"."),
                         names[i], column->name);
      told |= *names[i] != '\0';
    }
}

static CsvColumn *
require_column (
    CsvFile *self, GHashTable *by_name, const char *name, const char *property, GError **error)
{
  CsvColumn *column = g_hash_table_lookup (by_name, name);
  if (column != NULL)
    return column;

  g_autofree const char **names = g_new0 (const char *, self->n_columns + 1);
  for (guint i = 0; i < self->n_columns; i++)
    names[i] = self->columns[i].name;

  g_autofree char *suggestion = itn_suggest (name, names);
  itn_fail (error, ITN_ERROR_PROPERTY, _ ("%s has no column \"%s\", which \"%s\" names. %s"),
            self->input->name, name, property, suggestion);
  return NULL;
}

static gboolean
apply_types (CsvFile *self, GHashTable *by_name, GError **error)
{
  ItnType others = 0;

  for (char **pair = self->options.types; pair != NULL && pair[0] != NULL; pair += 2)
    {
      ItnType type = itn_type_from_name (pair[1]);
      if (type == 0)
        return itn_fail (error, ITN_ERROR_PROPERTY,
                         _ ("\"%s\" in \"types\" is not a type. Use integer, real, boolean, text, "
                            "category, date or timestamp."),
                         pair[1]);
      if (g_str_equal (pair[0], "*"))
        {
          others = type;
          continue;
        }

      CsvColumn *column = require_column (self, by_name, pair[0], "types", error);
      if (column == NULL)
        return FALSE;
      column->declared = type;
    }
  for (guint i = 0; i < self->n_columns; i++)
    if (self->columns[i].declared == 0)
      self->columns[i].declared = others;
  return TRUE;
}

static gboolean
apply_marks (CsvFile *self, GHashTable *by_name, GError **error)
{
  for (char **mark = self->options.missing; mark != NULL && *mark != NULL; mark++)
    for (guint i = 0; i < self->n_columns; i++)
      add_mark (&self->columns[i], *mark);

  for (char **pair = self->options.column_missing; pair != NULL && pair[0] != NULL; pair += 2)
    {
      CsvColumn *column = require_column (self, by_name, pair[0], "column_missing", error);
      if (column == NULL)
        return FALSE;
      add_mark (column, pair[1]);
    }
  return TRUE;
}

gboolean
csv_file_set_columns (CsvFile *self, const char *const *names, GError **error)
{
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);

  self->n_columns = g_strv_length ((char **) names);
  self->columns = g_new0 (CsvColumn, self->n_columns);
  name_columns (self, names, by_name);

  for (guint i = 0; i < self->n_columns; i++)
    self->columns[i].unwanted = self->options.columns != NULL;
  for (char **name = self->options.columns; name != NULL && *name != NULL; name++)
    {
      CsvColumn *column = g_hash_table_lookup (by_name, *name);
      if (column != NULL)
        column->unwanted = FALSE;
    }
  return apply_types (self, by_name, error) && apply_marks (self, by_name, error);
}
