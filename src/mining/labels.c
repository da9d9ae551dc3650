#include <itinera/mining/labels.h>
#include <itinera/table/batch.h>

#include "table/text-set.h"

struct _ItnLabels
{
  ItnColumn *values;
  GStrv names;
  ItnTextSet *index;
};

static const char *
spell (const ItnView *view, gint64 row, GString *scratch, gsize *length)
{
  if (view->type == ITN_TEXT || view->type == ITN_CATEGORY)
    return itn_view_get_text (view, row, length);
  itn_view_format (view, row, g_string_truncate (scratch, 0));
  *length = scratch->len;
  return scratch->str;
}

/* Takes `values`. NULL if one is missing or repeated. */
static ItnLabels *
labels_from_values (ItnColumn *values)
{
  g_autoptr (ItnLabels) self = g_new0 (ItnLabels, 1);
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_auto (ItnView) view = itn_column_view (values);

  self->values = values;
  self->names = g_new0 (char *, view.length + 1);
  self->index = itn_text_set_new ();
  for (gint64 row = 0; row < view.length; row++)
    {
      gsize length;
      const char *text = spell (&view, row, scratch, &length);

      if (!itn_view_has (&view, row) || itn_text_set_add (self->index, text, length) != row)
        return NULL;
      self->names[row] = g_strndup (length > 0 ? text : "", length);
    }
  return g_steal_pointer (&self);
}

#define COMPARE(one, other) (((one) > (other)) - ((one) < (other)))

static int
compare_texts (const ItnView *view, gint64 one, gint64 other)
{
  gsize length, other_length;
  const char *text = itn_view_get_text (view, one, &length);
  const char *other_text = itn_view_get_text (view, other, &other_length);
  int order =
      length > 0 && other_length > 0 ? memcmp (text, other_text, MIN (length, other_length)) : 0;

  return order != 0 ? order : COMPARE (length, other_length);
}

static int
compare_rows (gconstpointer one_row, gconstpointer other_row, gpointer data)
{
  gint64 one = *(const gint64 *) one_row, other = *(const gint64 *) other_row;
  const ItnView *view = data;

  switch (view->type)
    {
    case ITN_INTEGER:
    case ITN_TIMESTAMP:
      return COMPARE (view->integers[one], view->integers[other]);
    case ITN_REAL:
      return COMPARE (view->reals[one], view->reals[other]);
    case ITN_BOOLEAN:
      return itn_bit_get (view->booleans, one) - itn_bit_get (view->booleans, other);
    case ITN_CATEGORY:
    case ITN_DATE:
      return COMPARE (view->codes[one], view->codes[other]);
    default:
      return compare_texts (view, one, other);
    }
}

ItnLabels *
itn_labels_new (ItnColumn *column, guint limit)
{
  g_autoptr (GArray) firsts = g_array_new (FALSE, FALSE, sizeof (gint64));
  g_autoptr (ItnTextSet) seen = itn_text_set_new ();
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_auto (ItnView) view = itn_column_view (column);
  g_autoptr (ItnColumn) values = NULL;

  for (gint64 row = 0; row < view.length; row++)
    {
      gsize length;
      const char *text = spell (&view, row, scratch, &length);

      if (itn_view_has (&view, row) && (guint) itn_text_set_add (seen, text, length) == firsts->len)
        g_array_append_val (firsts, row);
      if (firsts->len > limit)
        return NULL;
    }
  g_array_sort_with_data (firsts, compare_rows, &view);
  values = itn_column_gather (column, (const gint64 *) firsts->data, firsts->len);
  /* A copy, so that a model does not keep its training rows alive. */
  return labels_from_values (itn_column_dup (values));
}

void
itn_labels_free (ItnLabels *self)
{
  itn_text_set_free (self->index);
  itn_column_unref (self->values);
  g_strfreev (self->names);
  g_free (self);
}

guint
itn_labels_get_count (const ItnLabels *self)
{
  return (guint) itn_column_get_length (self->values);
}

const char *
itn_labels_get_name (const ItnLabels *self, guint label)
{
  return self->names[label];
}

ItnColumn *
itn_labels_get_values (const ItnLabels *self)
{
  return self->values;
}

gsize
itn_labels_get_bytes (const ItnLabels *self)
{
  return 3 * itn_column_get_bytes (self->values); /* with the names and the index */
}

gint32 *
itn_labels_match (const ItnLabels *self, ItnColumn *column)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_auto (ItnView) view = itn_column_view (column);
  gint32 *codes = g_new (gint32, view.length + 1);

  for (gint64 row = 0; row < view.length; row++)
    {
      gsize length;
      const char *text = spell (&view, row, scratch, &length);
      gint32 code = itn_text_set_find (self->index, text, length);

      codes[row] = !itn_view_has (&view, row) ? ITN_LABEL_MISSING
                   : code < 0                 ? ITN_LABEL_UNSEEN
                                              : code;
    }
  return codes;
}

GVariant *
itn_labels_encode (const ItnLabels *self)
{
  ItnField field = { "label", itn_column_get_type (self->values) };
  g_autoptr (ItnSchema) schema = itn_schema_new (&field, 1);
  ItnColumn *column = itn_column_ref (self->values);
  g_autoptr (ItnBatch) batch = itn_batch_new_take (schema, &column, itn_column_get_length (column));

  return itn_batch_encode (batch);
}

ItnLabels *
itn_labels_decode (GVariant *state)
{
  g_autoptr (ItnBatch) batch = itn_batch_decode (state, NULL);

  if (batch == NULL || itn_schema_get_n_columns (itn_batch_get_schema (batch)) != 1 ||
      itn_column_count_missing (itn_batch_get_column (batch, 0)) > 0)
    return NULL;
  return labels_from_values (itn_column_ref (itn_batch_get_column (batch, 0)));
}
