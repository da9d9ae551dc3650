/* Picking cells by row number. A negative row reads row 0, and is blanked afterwards. */
#include "table/storage.h"

static guint64 *
gather_bits (const guint8 *bits, const gint64 *rows, gint64 count)
{
  guint64 *gathered = itn_bits_new (count, FALSE);

  for (gint64 first = 0; first < count; first += 64)
    {
      gint64 in_word = MIN (count - first, 64);
      guint64 word = 0;

      for (gint64 i = 0; i < in_word; i++)
        {
          gint64 row = rows[first + i];

          word |= (guint64) (row >= 0 && (bits == NULL || itn_bit_get (bits, row))) << i;
        }
      gathered[first >> 6] = word;
    }
  return gathered;
}

/* Inlined for each width, which turns the copy into one move. */
static inline void
gather_slots (char *restrict to, const char *from, gsize width, const gint64 *rows, gint64 count)
{
  for (gint64 i = 0; i < count; i++)
    memcpy (to + i * width, from + MAX (rows[i], 0) * width, width);
}

static void
gather_text (ItnDraft *draft, const ItnView *view, const gint64 *rows, gint64 count)
{
  const gint64 *from = view->offsets;
  const char *source = view->bytes;
  gint64 *to = draft->offsets;
  gint64 size = 0;
  char *bytes;

  for (gint64 i = 0; i < count; i++)
    {
      size += rows[i] >= 0 ? from[rows[i] + 1] - from[rows[i]] : 0;
      to[i + 1] = size;
    }

  itn_draft_reserve_text (draft, size);
  bytes = draft->bytes;
  for (gint64 i = 0; i < count; i++)
    {
      const char *text = source + from[MAX (rows[i], 0)];
      gint64 length = to[i + 1] - to[i];

      if (length <= ITN_TEXT_SLACK)
        memcpy (bytes + to[i], text, ITN_TEXT_SLACK);
      else
        memcpy (bytes + to[i], text, length);
    }
}

static gboolean
has_negative (const gint64 *rows, gint64 count)
{
  gint64 signs = 0;

  for (gint64 i = 0; i < count; i++)
    signs |= rows[i];
  return signs < 0;
}

ItnColumn *
itn_column_gather (ItnColumn *self, const gint64 *rows, gint64 count)
{
  gboolean blanks = has_negative (rows, count);
  g_auto (ItnView) view = { 0 };
  ItnDraft draft;

  if (!blanks && itn_column_get_constant (self) != NULL)
    return itn_column_repeat (itn_column_get_constant (self), 0, count);

  view = itn_column_view (self);
  if (view.type == ITN_BOOLEAN)
    draft = (ItnDraft){ .type = ITN_BOOLEAN,
                        .capacity = count,
                        .values = gather_bits (view.booleans, rows, count) };
  else
    draft = itn_draft_new_like (&view, count);

  if (view.type == ITN_TEXT)
    gather_text (&draft, &view, rows, count);
  else if (itn_type_get_width (view.type) == 8)
    gather_slots (draft.values, view.values, 8, rows, count);
  else if (itn_type_get_width (view.type) == 4)
    gather_slots (draft.values, view.values, 4, rows, count);

  if (blanks)
    itn_draft_take_validity (&draft, gather_bits (view.validity, rows, count));
  else if (view.validity != NULL)
    draft.validity = (guint8 *) gather_bits (view.validity, rows, count);
  return itn_draft_finish (&draft, count);
}

ItnColumn *
itn_column_gather_codes (ItnColumn *self, const ItnView *category)
{
  g_autofree gint64 *rows = g_new (gint64, category->length);

  for (gint64 row = 0; row < category->length; row++)
    rows[row] = itn_view_has (category, row) ? category->codes[row] : -1;
  return itn_column_gather (self, rows, category->length);
}
