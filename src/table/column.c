/* What all columns do alike, whatever their storage. */
#include "table/storage.h"

#include <itinera/base/text.h>

static const struct
{
  const char *name;
  gsize width;
} types[] = {
  [ITN_INTEGER] = { "integer", sizeof (gint64) },
  [ITN_REAL] = { "real", sizeof (double) },
  [ITN_BOOLEAN] = { "boolean", 0 },
  [ITN_TEXT] = { "text", sizeof (gint64) },
  [ITN_CATEGORY] = { "category", sizeof (gint32) },
  [ITN_DATE] = { "date", sizeof (gint32) },
  [ITN_TIMESTAMP] = { "timestamp", sizeof (gint64) },
};

const char *
itn_type_get_name (ItnType type)
{
  g_return_val_if_fail (type >= ITN_INTEGER && type < G_N_ELEMENTS (types), "");

  return types[type].name;
}

ItnType
itn_type_from_name (const char *name)
{
  for (ItnType type = ITN_INTEGER; type < G_N_ELEMENTS (types); type++)
    if (g_str_equal (name, types[type].name))
      return type;
  return 0;
}

gsize
itn_type_get_width (ItnType type)
{
  return types[type].width;
}

gpointer
itn_column_allocate (const ItnStorage *storage, gsize size, ItnType type, gint64 length)
{
  ItnColumn *self = g_malloc0 (size);

  self->references = 1;
  self->type = type;
  self->storage = storage;
  self->length = length;
  self->bytes = size;
  return self;
}

ItnColumn *
itn_column_ref (ItnColumn *self)
{
  g_atomic_int_inc (&self->references);
  return self;
}

void
itn_column_unref (ItnColumn *self)
{
  if (!g_atomic_int_dec_and_test (&self->references))
    return;
  self->storage->clear (self);
  g_free (self);
}

ItnType
itn_column_get_type (ItnColumn *self)
{
  return self->type;
}

gint64
itn_column_get_length (ItnColumn *self)
{
  return self->length;
}

gsize
itn_column_get_bytes (ItnColumn *self)
{
  return self->bytes;
}

gsize
itn_column_get_bytes_beside (ItnColumn *self, ItnColumn *neighbour)
{
  if (neighbour != NULL && neighbour->shared == self->shared)
    return self->bytes - self->shared_bytes;
  return self->bytes;
}

gint64
itn_column_count_missing (ItnColumn *self)
{
  g_autoptr (ItnColumn) plain = NULL;

  if (self->storage->count_missing != NULL)
    return self->storage->count_missing (self);
  plain = self->storage->expand (self);
  return itn_plain_storage.count_missing (plain);
}

ItnColumn *
itn_column_slice (ItnColumn *self, gint64 start, gint64 length)
{
  g_autoptr (ItnColumn) plain = NULL;

  g_return_val_if_fail (start >= 0 && length >= 0 && length <= self->length - start, NULL);

  if (length == self->length)
    return itn_column_ref (self);
  if (self->storage->slice != NULL)
    return self->storage->slice (self, start, length);
  plain = self->storage->expand (self);
  return itn_plain_storage.slice (plain, start, length);
}

ItnView
itn_column_view (ItnColumn *self)
{
  ItnPlainColumn *plain = (ItnPlainColumn *) self->storage->expand (self);

  return (ItnView){
    .type = self->type,
    .length = self->length,
    .validity = (const guint8 *) plain->validity,
    .values = plain->values,
    .bytes = plain->text,
    .levels = plain->levels,
    .owner = &plain->column,
  };
}

void
itn_view_clear (ItnView *view)
{
  if (view->owner != NULL)
    itn_column_unref (view->owner);
  *view = (ItnView){ 0 };
}

const char *
itn_view_get_text (const ItnView *view, gint64 row, gsize *length)
{
  const gint64 *offsets = view->offsets;
  const char *bytes = view->bytes;

  if (view->type == ITN_CATEGORY)
    {
      const ItnPlainColumn *levels = (const ItnPlainColumn *) view->levels;

      *length = 0;
      if (!itn_view_has (view, row))
        return "";
      offsets = levels->values;
      bytes = levels->text;
      row = view->codes[row];
    }
  *length = offsets[row + 1] - offsets[row];
  return bytes + offsets[row];
}

void
itn_view_format (const ItnView *view, gint64 row, GString *out)
{
  char buffer[ITN_FORMAT_SIZE];
  const char *text = buffer;
  gsize length = 0;

  if (!itn_view_has (view, row))
    return;

  switch (view->type)
    {
    case ITN_INTEGER:
      length = itn_format_integer (view->integers[row], buffer);
      break;
    case ITN_REAL:
      length = itn_format_real (view->reals[row], buffer);
      break;
    case ITN_BOOLEAN:
      text = itn_bit_get (view->booleans, row) ? "true" : "false";
      length = strlen (text);
      break;
    case ITN_TEXT:
    case ITN_CATEGORY:
      text = itn_view_get_text (view, row, &length);
      break;
    case ITN_DATE:
      length = itn_format_date (view->days[row], buffer);
      break;
    case ITN_TIMESTAMP:
      length = itn_format_timestamp (view->micros[row], buffer);
      break;
    }
  g_string_append_len (out, text, (gssize) length);
}
