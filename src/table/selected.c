/* Selected storage: some rows of another column, copied out when they are first read. */
#include "table/storage.h"

/* Kept rows are copied at once if they are fewer than one in this many of those held for them. */
#define MAX_THINNING 4

/* Counted by reference, and shared by the columns of a batch. */
typedef struct
{
  int references; /* atomic */
  gint64 count;
  gint64 rows[];
} Selection;

typedef struct
{
  ItnColumn column;
  Selection *selection;
  GMutex lock;
  ItnColumn *source; /* by `lock`; NULL once copied */
  ItnColumn *copy;   /* by `lock` */
} SelectedColumn;

static gsize
selection_size (gint64 count)
{
  return sizeof (Selection) + count * sizeof (gint64);
}

static Selection *
selection_new (gint64 capacity)
{
  Selection *self = g_malloc (selection_size (capacity));

  self->references = 1;
  self->count = 0;
  return self;
}

static void
selection_unref (Selection *self)
{
  if (g_atomic_int_dec_and_test (&self->references))
    g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Selection, selection_unref)

/* The rows of `earlier` that `later` picks. */
static Selection *
selection_compose (const Selection *earlier, const Selection *later)
{
  Selection *self = selection_new (later->count);

  for (gint64 i = 0; i < later->count; i++)
    self->rows[i] = earlier->rows[later->rows[i]];
  self->count = later->count;
  return self;
}

static ItnColumn *
selected_expand (ItnColumn *column)
{
  SelectedColumn *self = (SelectedColumn *) column;
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);

  if (self->copy == NULL)
    {
      self->copy = itn_column_gather (self->source, self->selection->rows, column->length);
      g_clear_pointer (&self->source, itn_column_unref);
    }
  return itn_column_ref (self->copy);
}

static void
selected_clear (ItnColumn *column)
{
  SelectedColumn *self = (SelectedColumn *) column;

  selection_unref (self->selection);
  g_clear_pointer (&self->source, itn_column_unref);
  g_clear_pointer (&self->copy, itn_column_unref);
  g_mutex_clear (&self->lock);
}

static const ItnStorage selected_storage = {
  .expand = selected_expand,
  .clear = selected_clear,
};

static ItnColumn *
select_rows (ItnColumn *source, Selection *selection)
{
  SelectedColumn *self;

  if (itn_column_get_constant (source) != NULL)
    return itn_column_slice (source, 0, selection->count);
  if (selection->count * MAX_THINNING < source->length)
    return itn_column_gather (source, selection->rows, selection->count);

  self = itn_column_allocate (&selected_storage, sizeof *self, source->type, selection->count);
  g_mutex_init (&self->lock);
  g_atomic_int_inc (&selection->references);
  self->selection = selection;
  self->source = itn_column_ref (source);
  self->column.shared = selection;
  self->column.shared_bytes = selection_size (selection->count);
  self->column.bytes += source->bytes + self->column.shared_bytes;
  return &self->column;
}

/* The column that really holds the cells. `through` is the selection on the way, if any. */
static ItnColumn *
dup_holder (ItnColumn *column, Selection **through)
{
  SelectedColumn *self = (SelectedColumn *) column;
  ItnColumn *holder;

  *through = NULL;
  if (column->storage != &selected_storage)
    return itn_column_ref (column);

  g_mutex_lock (&self->lock);
  holder = itn_column_ref (self->copy != NULL ? self->copy : self->source);
  if (self->copy == NULL)
    *through = self->selection;
  g_mutex_unlock (&self->lock);
  return holder;
}

void
itn_columns_select (ItnColumn *const *columns,
                    guint count,
                    const guint64 *mask,
                    gint64 n_kept,
                    ItnColumn **selected)
{
  g_autoptr (Selection) selection = selection_new (n_kept);
  g_autoptr (Selection) composed = NULL;
  const Selection *composed_from = NULL;
  gint64 length = count > 0 ? columns[0]->length : 0;
  gint64 filled = 0;

  for (gint64 word = 0; word < itn_bits_words (length); word++)
    for (guint64 left = mask[word]; left != 0; left &= left - 1)
      selection->rows[filled++] = word * 64 + __builtin_ctzll (left);
  selection->count = filled;

  for (guint i = 0; i < count; i++)
    {
      Selection *through;
      g_autoptr (ItnColumn) holder = dup_holder (columns[i], &through);

      if (through != NULL && through != composed_from)
        {
          g_clear_pointer (&composed, selection_unref);
          composed = selection_compose (through, selection);
          composed_from = through;
        }
      selected[i] = select_rows (holder, through != NULL ? composed : selection);
    }
}
