/* How columns are stored; private to the core. Any thread may call.
 *
 * A kind of storage is a struct that starts with an ItnColumn, and an ItnStorage. It need only
 * turn itself into a plain column: all that reads a column does so through that.
 */
#pragma once

#include "table/bits.h"

#include <itinera/table/column.h>

typedef struct
{
  /* A reference to a plain column with the same cells. */
  ItnColumn *(*expand) (ItnColumn *self);
  /* Releases what the column holds, but not the struct. */
  void (*clear) (ItnColumn *self);

  /* Optional short cuts that save expanding. */
  gint64 (*count_missing) (ItnColumn *self);
  ItnColumn *(*slice) (ItnColumn *self, gint64 start, gint64 length);
} ItnStorage;

struct _ItnColumn
{
  int references; /* atomic */
  ItnType type;
  const ItnStorage *storage;
  gint64 length;
  gsize bytes;
  /* A part of `bytes` that neighbours in a batch or table may hold too, and so count once. */
  gconstpointer shared;
  gsize shared_bytes;
};

/* A zeroed struct of `size` bytes, with its ItnColumn filled in. */
gpointer itn_column_allocate (const ItnStorage *storage, gsize size, ItnType type, gint64 length);
/* The bytes that `self` keeps alive and `neighbour`, which may be NULL, does not. */
gsize itn_column_get_bytes_beside (ItnColumn *self, ItnColumn *neighbour);

/* The size of a slot in `values`; 0 for booleans. */
gsize itn_type_get_width (ItnType type);

/* For each row of `category`, the cell of `self` that has the place of its level. */
ItnColumn *itn_column_gather_codes (ItnColumn *self, const ItnView *category);

/* Plain storage: what a view shows. */

/* This much may be read past the end of any text, so that short ones move in one instruction. */
#define ITN_TEXT_SLACK 16

typedef struct
{
  ItnColumn column;
  guint64 *validity;
  void *values;
  char *text;
  ItnColumn *levels; /* plain */
  ItnColumn *lender; /* for a slice: the plain column that owns `values` and `text` */
  gint64 n_missing;
} ItnPlainColumn;

extern const ItnStorage itn_plain_storage;

/* Takes a whole bitmap in place of calls to itn_draft_set_missing(), once the values are in, and
 * zeroes the slots of those missing. Missing text must already be empty. NULL does nothing. */
void itn_draft_take_validity (ItnDraft *draft, guint64 *validity);
/* A draft of the view's type and levels. */
ItnDraft itn_draft_new_like (const ItnView *view, gint64 capacity);

/* Constant storage. */

/* The one cell that fills `self`, borrowed; NULL if it is stored in another way. */
ItnColumn *itn_column_get_constant (ItnColumn *self);

/* Selected storage. */

/* Fills `selected` with the rows of `columns` whose bits are set in `mask`, of which there are
 * `n_kept`. A column is copied only when it is first read, unless few of its rows are kept. */
void itn_columns_select (ItnColumn *const *columns,
                         guint count,
                         const guint64 *mask,
                         gint64 n_kept,
                         ItnColumn **selected);
