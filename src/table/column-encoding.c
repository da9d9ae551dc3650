#include "table/column-encoding.h"

#include "table/storage.h"
#include "table/text-set.h"

#include <itinera/base/text.h>

enum
{
  VALIDITY,
  VALUES,
  LEVELS,
  TEXT,
  N_PARTS,
};

typedef struct
{
  const char *data; /* not aligned */
  gsize size;
} Part;

static gsize
size_values (ItnType type, gint64 length)
{
  if (type == ITN_BOOLEAN)
    return itn_bits_size (length);
  return (gsize) (length + (type == ITN_TEXT)) * itn_type_get_width (type);
}

/* Points into the view's memory, and keeps that alive. */
static GVariant *
lend (const ItnView *view, const void *data, gsize size)
{
  if (data == NULL || size == 0)
    return g_variant_new_array (G_VARIANT_TYPE_BYTE, NULL, 0);
  return g_variant_new_from_data (G_VARIANT_TYPE_BYTESTRING, data, size, TRUE,
                                  (GDestroyNotify) itn_column_unref, itn_column_ref (view->owner));
}

static void
encode_text (ItnColumn *column, GVariant **offsets, GVariant **bytes)
{
  g_auto (ItnView) view = itn_column_view (column);

  if (view.offsets[0] != 0)
    {
      g_autoptr (ItnColumn) from_zero = itn_column_dup (column);

      encode_text (from_zero, offsets, bytes);
      return;
    }
  *offsets = lend (&view, view.offsets, size_values (ITN_TEXT, view.length));
  *bytes = lend (&view, view.bytes, view.offsets[view.length]);
}

/* Borrowed: every kind of storage keeps its levels alive. */
static ItnColumn *
peek_levels (ItnColumn *column)
{
  g_auto (ItnView) view = itn_column_view (column);

  return view.levels;
}

GVariant *
itn_column_encode (ItnColumn *self, ItnColumn *above)
{
  g_auto (ItnView) view = itn_column_view (self);
  GVariant *parts[N_PARTS] = { lend (&view, view.validity, itn_bits_size (view.length)) };

  if (view.type == ITN_TEXT)
    encode_text (view.owner, &parts[VALUES], &parts[TEXT]);
  else
    parts[VALUES] = lend (&view, view.values, size_values (view.type, view.length));
  if (view.type == ITN_CATEGORY && (above == NULL || peek_levels (above) != view.levels))
    encode_text (view.levels, &parts[LEVELS], &parts[TEXT]);

  for (guint i = 0; i < N_PARTS; i++)
    if (parts[i] == NULL)
      parts[i] = lend (&view, NULL, 0);
  return g_variant_new_tuple (parts, N_PARTS);
}

/* Unlike GLib's check alone, this lets U+0000 pass. */
static gboolean
is_utf8 (const char *text, gsize size)
{
  const char *end = text + size;

  while (!g_utf8_validate_len (text, end - text, &text))
    if (*text++ != '\0')
      return FALSE;
  return TRUE;
}

static gboolean
fill_text (ItnDraft *draft, Part text)
{
  const gint64 *offsets = draft->offsets;
  gint64 size = (gint64) text.size;

  if (offsets[0] != 0 || offsets[draft->capacity] != size || !is_utf8 (text.data, text.size))
    return FALSE;
  for (gint64 row = 0; row < draft->capacity; row++)
    {
      gint64 end = offsets[row + 1];

      if (end < offsets[row] || end > size || (end < size && (text.data[end] & 0xc0) == 0x80))
        return FALSE;
      if (end > offsets[row] && draft->validity != NULL && !itn_bit_get (draft->validity, row))
        return FALSE;
    }
  itn_draft_reserve_text (draft, text.size);
  memcpy (draft->bytes, text.data, text.size);
  return TRUE;
}

static ItnColumn *
decode_levels (Part offsets, Part text)
{
  gint64 count = (gint64) (offsets.size / sizeof (gint64)) - 1;
  g_autoptr (ItnTextSet) distinct = itn_text_set_new ();
  g_auto (ItnDraft) draft = { 0 };

  if (count < 0 || count > G_MAXINT32 || offsets.size != size_values (ITN_TEXT, count))
    return NULL;
  draft = itn_draft_new (ITN_TEXT, count);
  memcpy (draft.offsets, offsets.data, offsets.size);
  if (!fill_text (&draft, text))
    return NULL;

  for (gint64 level = 0; level < count; level++)
    if (itn_text_set_add (distinct, draft.bytes + draft.offsets[level],
                          draft.offsets[level + 1] - draft.offsets[level]) != level)
      return NULL;
  return itn_draft_finish (&draft, count);
}

/* Whether each value that is present lies from `first` to `last`. */
static gboolean
is_within (const ItnDraft *draft, gint64 first, gint64 last)
{
  for (gint64 row = 0; row < draft->capacity; row++)
    {
      gint64 value = draft->type == ITN_TIMESTAMP ? draft->micros[row] : draft->codes[row];

      if ((value < first || value > last) &&
          (draft->validity == NULL || itn_bit_get (draft->validity, row)))
        return FALSE;
    }
  return TRUE;
}

static gboolean
complete (ItnDraft *draft, const Part *parts, ItnColumn *above)
{
  switch (draft->type)
    {
    case ITN_TEXT:
      return fill_text (draft, parts[TEXT]);
    case ITN_CATEGORY:
      if (parts[LEVELS].size == 0 && above != NULL)
        draft->levels = itn_column_ref (peek_levels (above));
      else
        draft->levels = decode_levels (parts[LEVELS], parts[TEXT]);
      return draft->levels != NULL && is_within (draft, 0, draft->levels->length - 1);
    case ITN_DATE:
      return is_within (draft, ITN_FIRST_DAY, ITN_LAST_DAY);
    case ITN_TIMESTAMP:
      return is_within (draft, ITN_FIRST_DAY * ITN_MICROS_PER_DAY,
                        (ITN_LAST_DAY + 1) * ITN_MICROS_PER_DAY - 1);
    default:
      return TRUE;
    }
}

static ItnColumn *
decode_parts (const Part *parts, ItnType type, gint64 length, ItnColumn *above)
{
  g_auto (ItnDraft) draft = { 0 };

  /* The first test keeps the others from overflowing. */
  if (length / 8 > (gint64) parts[VALUES].size ||
      parts[VALUES].size != size_values (type, length) ||
      (parts[VALIDITY].size != 0 && parts[VALIDITY].size != itn_bits_size (length)))
    return NULL;

  draft = itn_draft_new (type, length);
  memcpy (draft.values, parts[VALUES].data, parts[VALUES].size);
  itn_draft_take_validity (&draft, g_memdup2 (parts[VALIDITY].data, parts[VALIDITY].size));
  return complete (&draft, parts, above) ? itn_draft_finish (&draft, length) : NULL;
}

ItnColumn *
itn_column_decode (GVariant *state, ItnType type, gint64 length, ItnColumn *above)
{
  GVariant *children[N_PARTS];
  Part parts[N_PARTS];
  ItnColumn *column;

  for (guint i = 0; i < N_PARTS; i++)
    {
      children[i] = g_variant_get_child_value (state, i);
      parts[i].data = g_variant_get_fixed_array (children[i], &parts[i].size, 1);
      if (parts[i].data == NULL)
        parts[i] = (Part){ "", 0 };
    }
  column = decode_parts (parts, type, length, above);
  for (guint i = 0; i < N_PARTS; i++)
    g_variant_unref (children[i]);
  return column;
}
