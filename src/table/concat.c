/* Joining columns end to end. */
#include "table/storage.h"
#include "table/text-set.h"

typedef struct
{
  ItnDraft draft;
  gint64 filled;
  /* Categories only. `codes` renumbers `seen`, which neighbouring parts often share. */
  ItnTextSet *levels;
  ItnColumn *seen;
  gint32 *codes;
} Joining;

static void
append_text (Joining *self, const ItnView *part)
{
  gint64 *to = self->draft.offsets + self->filled;
  gint64 shift = to[0] - part->offsets[0];

  for (gint64 row = 1; row <= part->length; row++)
    to[row] = part->offsets[row] + shift;
  itn_draft_reserve_text (&self->draft, to[part->length]);
  memcpy (self->draft.bytes + to[0], part->bytes + part->offsets[0], to[part->length] - to[0]);
}

static void
add_levels (Joining *self, ItnColumn *column)
{
  g_auto (ItnView) levels = itn_column_view (column);

  g_clear_pointer (&self->seen, itn_column_unref);
  self->seen = itn_column_ref (column);
  self->codes = g_renew (gint32, self->codes, levels.length + 1);
  for (gint64 level = 0; level < levels.length; level++)
    {
      gsize length;
      const char *text = itn_view_get_text (&levels, level, &length);

      self->codes[level] = itn_text_set_add (self->levels, text, length);
    }
}

static void
append_codes (Joining *self, const ItnView *part)
{
  gint32 *to = self->draft.codes + self->filled;

  if (self->codes == NULL || part->levels != self->seen)
    add_levels (self, part->levels);
  for (gint64 row = 0; row < part->length; row++)
    to[row] = itn_view_has (part, row) ? self->codes[part->codes[row]] : 0;
}

static void
append (Joining *self, ItnColumn *column)
{
  g_auto (ItnView) part = itn_column_view (column);
  ItnDraft *draft = &self->draft;
  gsize width = itn_type_get_width (part.type);

  if (part.type == ITN_BOOLEAN)
    itn_bits_copy (draft->values, self->filled, part.values, 0, part.length);
  else if (part.type == ITN_TEXT)
    append_text (self, &part);
  else if (part.type == ITN_CATEGORY)
    append_codes (self, &part);
  else
    memcpy ((char *) draft->values + self->filled * width, part.values, part.length * width);

  if (part.validity != NULL && draft->validity == NULL)
    {
      draft->validity = (guint8 *) itn_bits_new (draft->capacity, FALSE);
      itn_bits_copy ((guint64 *) draft->validity, 0, NULL, 0, self->filled);
    }
  if (draft->validity != NULL)
    itn_bits_copy ((guint64 *) draft->validity, self->filled, (const guint64 *) part.validity, 0,
                   part.length);
  self->filled += part.length;
}

ItnColumn *
itn_column_concat (ItnColumn *const *columns, guint count)
{
  g_autoptr (ItnTextSet) levels = NULL;
  Joining joining = { 0 };
  gint64 length = 0;

  g_return_val_if_fail (count > 0, NULL);

  if (count == 1)
    return itn_column_ref (columns[0]);
  for (guint i = 0; i < count; i++)
    {
      g_return_val_if_fail (columns[i]->type == columns[0]->type, NULL);
      length += columns[i]->length;
    }

  joining.draft = itn_draft_new (columns[0]->type, length);
  if (columns[0]->type == ITN_CATEGORY)
    joining.levels = levels = itn_text_set_new ();
  for (guint i = 0; i < count; i++)
    append (&joining, columns[i]);

  if (levels != NULL)
    joining.draft.levels = itn_text_set_finish (levels);
  g_clear_pointer (&joining.seen, itn_column_unref);
  g_free (joining.codes);
  return itn_draft_finish (&joining.draft, length);
}
