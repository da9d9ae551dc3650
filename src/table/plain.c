/* Plain storage, in Arrow's layout, and the drafts that make it. */
#include "table/storage.h"

/* Never 0, so that a view's arrays are never NULL. */
static gsize
size_values (ItnType type, gint64 length)
{
  if (type == ITN_BOOLEAN)
    return itn_bits_size (MAX (length, 1));
  return (gsize) MAX (length + (type == ITN_TEXT), 1) * itn_type_get_width (type);
}

static ItnColumn *
plain_expand (ItnColumn *column)
{
  return itn_column_ref (column);
}

static void
plain_clear (ItnColumn *column)
{
  ItnPlainColumn *self = (ItnPlainColumn *) column;

  if (self->lender == NULL)
    {
      g_free (self->values);
      g_free (self->text);
    }
  g_free (self->validity);
  g_clear_pointer (&self->levels, itn_column_unref);
  g_clear_pointer (&self->lender, itn_column_unref);
}

static gint64
plain_count_missing (ItnColumn *column)
{
  return ((ItnPlainColumn *) column)->n_missing;
}

/* Keeps the bitmap only if it marks something. */
static void
plain_take_validity (ItnPlainColumn *self, guint64 *validity)
{
  gint64 length = self->column.length;

  if (validity == NULL)
    return;
  itn_bits_trim (validity, length);
  self->n_missing = length - itn_bits_count (validity, length);
  if (self->n_missing == 0)
    {
      g_free (validity);
      return;
    }
  self->validity = g_realloc (validity, itn_bits_size (length));
  self->column.bytes += itn_bits_size (length);
}

static void
plain_take_levels (ItnPlainColumn *self, ItnColumn *levels)
{
  self->levels = levels;
  self->column.shared = levels;
  self->column.shared_bytes = levels != NULL ? levels->bytes : 0;
}

static guint64 *
slice_bits (const guint64 *bits, gint64 start, gint64 length)
{
  guint64 *slice = bits != NULL ? itn_bits_new (length, FALSE) : NULL;

  if (slice != NULL)
    itn_bits_copy (slice, 0, bits, start, length);
  return slice;
}

static ItnColumn *
copy_slice (ItnColumn *column, gint64 start, gint64 length)
{
  g_auto (ItnView) view = itn_column_view (column);
  ItnDraft draft = itn_draft_new_like (&view, length);
  gsize width = itn_type_get_width (view.type);

  if (view.type == ITN_BOOLEAN)
    itn_bits_copy (draft.values, 0, view.values, start, length);
  else if (view.type == ITN_TEXT)
    {
      const gint64 *offsets = view.offsets + start;

      for (gint64 row = 0; row <= length; row++)
        draft.offsets[row] = offsets[row] - offsets[0];
      itn_draft_reserve_text (&draft, draft.offsets[length]);
      memcpy (draft.bytes, view.bytes + offsets[0], draft.offsets[length]);
    }
  else
    memcpy (draft.values, (const char *) view.values + start * width, length * width);

  draft.validity = (guint8 *) slice_bits ((const guint64 *) view.validity, start, length);
  return itn_draft_finish (&draft, length);
}

/* A slice borrows only if it has most of the rows, so it never holds much more than it shows. */
static ItnColumn *
plain_slice (ItnColumn *column, gint64 start, gint64 length)
{
  ItnPlainColumn *self = (ItnPlainColumn *) column;
  ItnColumn *lender = self->lender != NULL ? self->lender : column;
  ItnPlainColumn *slice;

  if (column->type == ITN_BOOLEAN || length * 2 <= lender->length)
    return copy_slice (column, start, length);

  slice = itn_column_allocate (&itn_plain_storage, sizeof *slice, column->type, length);
  slice->values = (char *) self->values + start * itn_type_get_width (column->type);
  slice->text = self->text;
  slice->lender = itn_column_ref (lender);
  slice->column.bytes += lender->bytes;
  plain_take_levels (slice, self->levels != NULL ? itn_column_ref (self->levels) : NULL);
  plain_take_validity (slice, slice_bits (self->validity, start, length));
  return &slice->column;
}

const ItnStorage itn_plain_storage = {
  .expand = plain_expand,
  .clear = plain_clear,
  .count_missing = plain_count_missing,
  .slice = plain_slice,
};

ItnColumn *
itn_column_dup (ItnColumn *self)
{
  ItnPlainColumn *copy = (ItnPlainColumn *) copy_slice (self, 0, self->length);
  g_autoptr (ItnColumn) levels = copy->levels;

  if (levels != NULL)
    {
      plain_take_levels (copy, itn_column_dup (levels));
      copy->column.bytes += copy->levels->bytes - levels->bytes;
    }
  return &copy->column;
}

ItnDraft
itn_draft_new (ItnType type, gint64 capacity)
{
  ItnDraft draft = { .type = type, .capacity = capacity };

  if (type == ITN_BOOLEAN)
    draft.values = itn_bits_new (capacity, FALSE);
  else
    draft.values = g_malloc (size_values (type, capacity));
  if (type == ITN_TEXT)
    draft.offsets[0] = 0;
  return draft;
}

ItnDraft
itn_draft_new_category (ItnColumn *levels, gint64 capacity)
{
  ItnDraft draft = itn_draft_new (ITN_CATEGORY, capacity);

  draft.levels = levels->storage->expand (levels);
  return draft;
}

ItnDraft
itn_draft_new_like (const ItnView *view, gint64 capacity)
{
  if (view->type == ITN_CATEGORY)
    return itn_draft_new_category (view->levels, capacity);
  return itn_draft_new (view->type, capacity);
}

static inline void
zero_slot (ItnDraft *draft, gint64 row)
{
  if (draft->type == ITN_BOOLEAN)
    itn_draft_set_boolean (draft, row, FALSE);
  else if (draft->type == ITN_TEXT)
    draft->offsets[row + 1] = draft->offsets[row];
  else if (draft->type == ITN_DATE || draft->type == ITN_CATEGORY)
    draft->codes[row] = 0;
  else
    memset (draft->integers + row, 0, sizeof (gint64));
}

void
itn_draft_set_missing (ItnDraft *draft, gint64 row)
{
  if (draft->validity == NULL)
    draft->validity = (guint8 *) itn_bits_new (draft->capacity, TRUE);
  draft->validity[row >> 3] &= (guint8) ~(1U << (row & 7));
  zero_slot (draft, row);
}

void
itn_draft_take_validity (ItnDraft *draft, guint64 *validity)
{
  guint64 *booleans = draft->values;

  draft->validity = (guint8 *) validity;
  if (validity == NULL || draft->type == ITN_TEXT)
    return;

  for (gint64 word = 0; word < itn_bits_words (draft->capacity); word++)
    if (draft->type == ITN_BOOLEAN)
      booleans[word] &= validity[word];
    else
      for (guint64 left = ~validity[word]; left != 0; left &= left - 1)
        {
          gint64 row = word * 64 + __builtin_ctzll (left);

          if (row < draft->capacity)
            zero_slot (draft, row);
        }
}

void
itn_draft_set_boolean (ItnDraft *draft, gint64 row, gboolean value)
{
  guint8 *byte = &draft->booleans[row >> 3];

  *byte = (guint8) ((*byte & ~(1U << (row & 7))) | (guint) (value != FALSE) << (row & 7));
}

void
itn_draft_reserve_text (ItnDraft *draft, gsize size)
{
  if (draft->bytes != NULL && size + ITN_TEXT_SLACK <= draft->bytes_capacity)
    return;
  draft->bytes_capacity = MAX (size + ITN_TEXT_SLACK, 2 * draft->bytes_capacity);
  draft->bytes = g_realloc (draft->bytes, draft->bytes_capacity);
}

void
itn_draft_set_text (ItnDraft *draft, gint64 row, const char *text, gsize length)
{
  gsize start = draft->offsets[row];

  itn_draft_reserve_text (draft, start + length);
  if (length > 0)
    memcpy (draft->bytes + start, text, length);
  draft->offsets[row + 1] = (gint64) (start + length);
}

ItnColumn *
itn_draft_finish (ItnDraft *draft, gint64 length)
{
  ItnPlainColumn *self;

  g_return_val_if_fail (length >= 0 && length <= draft->capacity, NULL);

  self = itn_column_allocate (&itn_plain_storage, sizeof *self, draft->type, length);
  if (draft->type == ITN_BOOLEAN)
    itn_bits_trim (draft->values, length);
  if (draft->type == ITN_TEXT)
    {
      gsize size = draft->offsets[length] + ITN_TEXT_SLACK;

      self->text = g_realloc (draft->bytes, size);
      self->column.bytes += size;
    }
  if (draft->type == ITN_CATEGORY && draft->levels == NULL)
    {
      ItnDraft none = itn_draft_new (ITN_TEXT, 0);

      draft->levels = itn_draft_finish (&none, 0);
    }

  self->values = draft->values;
  if (length < draft->capacity)
    self->values = g_realloc (draft->values, size_values (draft->type, length));
  plain_take_levels (self, draft->levels);
  plain_take_validity (self, (guint64 *) draft->validity);
  self->column.bytes += size_values (draft->type, length) + self->column.shared_bytes;
  *draft = (ItnDraft){ 0 };
  return &self->column;
}

void
itn_draft_clear (ItnDraft *draft)
{
  g_free (draft->validity);
  g_free (draft->values);
  g_free (draft->bytes);
  g_clear_pointer (&draft->levels, itn_column_unref);
  *draft = (ItnDraft){ 0 };
}
