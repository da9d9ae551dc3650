#include "expression/operand.h"

ItnType
itn_type_widen (ItnType one, ItnType other)
{
  static const ItnType wider[ITN_TIMESTAMP + 1] = {
    [ITN_INTEGER] = ITN_REAL,
    [ITN_CATEGORY] = ITN_TEXT,
    [ITN_DATE] = ITN_TIMESTAMP,
  };

  if (one == other || wider[other] == one)
    return one;
  return wider[one] == other ? other : 0;
}

guint64 *
itn_views_dup_present (const ItnView *one, const ItnView *other, gint64 length)
{
  guint64 *present;

  if (one->validity == NULL && other->validity == NULL)
    return NULL;
  present = itn_bits_new (length, FALSE);
  for (gint64 block = 0; block < itn_bits_words (length); block++)
    present[block] = itn_view_get_present (one, block) & itn_view_get_present (other, block);
  return present;
}

static ItnColumn *
round_to_real (ItnColumn *column)
{
  g_auto (ItnView) view = itn_column_view (column);
  ItnDraft draft = itn_draft_new (ITN_REAL, view.length);

  for (gint64 row = 0; row < view.length; row++)
    draft.reals[row] = (double) view.integers[row];
  draft.validity = (guint8 *) itn_views_dup_present (&view, &view, view.length);
  return itn_draft_finish (&draft, view.length);
}

ItnColumn *
itn_column_widen (ItnColumn *self, ItnType type)
{
  if (self->type == ITN_INTEGER && type == ITN_REAL)
    return round_to_real (self);
  return itn_column_cast (self, type, NULL);
}

void
itn_operand_init (ItnOperand *self, ItnColumn *column, ItnType type)
{
  g_autoptr (ItnColumn) widened = itn_column_widen (column, type);
  gsize width = itn_type_get_width (type);

  self->view = itn_column_view (widened);
  self->stride = self->view.length > 1 ? ITN_BLOCK * width : 0;
  for (gsize i = 0; self->view.length == 1 && i < ITN_BLOCK; i++)
    memcpy ((char *) self->repeated + i * width, self->view.values, width);
}

void
itn_operand_clear (ItnOperand *self)
{
  itn_view_clear (&self->view);
}
