/* Columns: immutable, counted by reference, safe to share between threads.
 *
 * How a column is stored is private. To read one, take an ItnView, which is always laid out as
 * Arrow wants it. To make one, fill an ItnDraft.
 */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum
{
  ITN_INTEGER = 1,
  ITN_REAL,
  ITN_BOOLEAN,
  ITN_TEXT,
  ITN_CATEGORY,
  ITN_DATE,
  ITN_TIMESTAMP,
} ItnType;

const char *itn_type_get_name (ItnType type);
/* 0 if there is no such type. */
ItnType itn_type_from_name (const char *name);

typedef struct _ItnColumn ItnColumn;

ItnColumn *itn_column_ref (ItnColumn *self);
void itn_column_unref (ItnColumn *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnColumn, itn_column_unref)

ItnColumn *itn_column_new_missing (ItnType type, gint64 length);

ItnType itn_column_get_type (ItnColumn *self);
gint64 itn_column_get_length (ItnColumn *self);
gint64 itn_column_count_missing (ItnColumn *self);
/* The most memory that the column keeps alive. It never changes. */
gsize itn_column_get_bytes (ItnColumn *self);

/* Reading. A view holds what it points to until it is cleared. The slot of a missing value holds
 * zero or the empty text. */
typedef struct
{
  ItnType type;
  gint64 length;
  const guint8 *validity; /* a set bit for each value present; NULL if none is missing */
  union
  {
    const void *values;
    const gint64 *integers;
    const double *reals;
    const guint8 *booleans; /* a bit each */
    const gint64 *offsets;  /* text: `length` + 1 places in `bytes` */
    const gint32 *codes;    /* category: rows of `levels` */
    const gint32 *days;
    const gint64 *micros;
  };
  const char *bytes; /* text: UTF-8, no terminators */
  ItnColumn *levels; /* category: a text column of distinct values, in their order */
  ItnColumn *owner;  /* private */
} ItnView;

ItnView itn_column_view (ItnColumn *self);
void itn_view_clear (ItnView *view);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ItnView, itn_view_clear)

static inline gboolean
itn_bit_get (const guint8 *bits, gint64 index)
{
  return (bits[index >> 3] >> (index & 7)) & 1;
}

static inline gboolean
itn_view_has (const ItnView *view, gint64 row)
{
  return view->validity == NULL || itn_bit_get (view->validity, row);
}

/* The text of a text or category cell, borrowed and not terminated. */
const char *itn_view_get_text (const ItnView *view, gint64 row, gsize *length);
/* Appends a cell of any type as CSV output spells it, unquoted; nothing for a missing one. */
void itn_view_format (const ItnView *view, gint64 row, GString *out);

/* Making. A draft has room for `capacity` rows. Set each row that you keep exactly once, through
 * the arrays or the functions; set text rows, the missing ones too, in order. */
typedef struct
{
  ItnType type;
  gint64 capacity;
  guint8 *validity; /* NULL until a row is missing */
  union
  {
    void *values;
    gint64 *integers;
    double *reals;
    guint8 *booleans; /* starts as all false */
    gint64 *offsets;
    gint32 *codes;
    gint32 *days;
    gint64 *micros;
  };
  char *bytes;
  gsize bytes_capacity;
  ItnColumn *levels;
} ItnDraft;

ItnDraft itn_draft_new (ItnType type, gint64 capacity);
/* Adds a reference to `levels`. */
ItnDraft itn_draft_new_category (ItnColumn *levels, gint64 capacity);
void itn_draft_set_missing (ItnDraft *draft, gint64 row);
void itn_draft_set_boolean (ItnDraft *draft, gint64 row, gboolean value);
void itn_draft_set_text (ItnDraft *draft, gint64 row, const char *text, gsize length);
/* Makes `bytes` hold at least `size` in all, for those who fill it and `offsets` themselves. */
void itn_draft_reserve_text (ItnDraft *draft, gsize size);
/* Makes a column of the first `length` rows, and leaves the draft cleared. */
ItnColumn *itn_draft_finish (ItnDraft *draft, gint64 length);
void itn_draft_clear (ItnDraft *draft);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ItnDraft, itn_draft_clear)

/* Deriving. Each returns a new reference. */
ItnColumn *itn_column_slice (ItnColumn *self, gint64 start, gint64 length);
/* The cell at `row`, `length` times, in the memory of one. */
ItnColumn *itn_column_repeat (ItnColumn *self, gint64 row, gint64 length);
/* The cells at `rows`; a negative row gives a missing value. */
ItnColumn *itn_column_gather (ItnColumn *self, const gint64 *rows, gint64 count);
/* Columns of one type, end to end. Categories get the union of their levels. */
ItnColumn *itn_column_concat (ItnColumn *const *columns, guint count);
/* Shares no memory with `self`. */
ItnColumn *itn_column_dup (ItnColumn *self);
/* Fails, naming the value, rather than change or lose one. New levels are in order of first use. */
ItnColumn *itn_column_cast (ItnColumn *self, ItnType type, GError **error);

G_END_DECLS
