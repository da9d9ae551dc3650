/* Constant storage: one cell, which may be missing, in every row. */
#include "table/storage.h"

typedef struct
{
  ItnColumn column;
  ItnColumn *cell; /* plain, of one row */
} ConstantColumn;

static ItnColumn *
constant_expand (ItnColumn *column)
{
  g_autofree gint64 *rows = g_new0 (gint64, column->length);

  return itn_column_gather (((ConstantColumn *) column)->cell, rows, column->length);
}

static void
constant_clear (ItnColumn *column)
{
  itn_column_unref (((ConstantColumn *) column)->cell);
}

static gint64
constant_count_missing (ItnColumn *column)
{
  return column->length * itn_column_count_missing (((ConstantColumn *) column)->cell);
}

static ItnColumn *
constant_slice (ItnColumn *column, gint64 start, gint64 length)
{
  return itn_column_repeat (((ConstantColumn *) column)->cell, 0, length);
}

static const ItnStorage constant_storage = {
  .expand = constant_expand,
  .clear = constant_clear,
  .count_missing = constant_count_missing,
  .slice = constant_slice,
};

ItnColumn *
itn_column_get_constant (ItnColumn *self)
{
  return self->storage == &constant_storage ? ((ConstantColumn *) self)->cell : NULL;
}

ItnColumn *
itn_column_repeat (ItnColumn *self, gint64 row, gint64 length)
{
  g_autoptr (ItnColumn) cell = itn_column_slice (self, row, 1);
  ConstantColumn *repeated =
      itn_column_allocate (&constant_storage, sizeof *repeated, self->type, length);

  repeated->cell = cell->storage->expand (cell);
  repeated->column.bytes += repeated->cell->bytes;
  return &repeated->column;
}

ItnColumn *
itn_column_new_missing (ItnType type, gint64 length)
{
  ItnDraft draft = itn_draft_new (type, 1);
  g_autoptr (ItnColumn) cell = NULL;

  itn_draft_set_missing (&draft, 0);
  cell = itn_draft_finish (&draft, 1);
  return itn_column_repeat (cell, 0, length);
}
