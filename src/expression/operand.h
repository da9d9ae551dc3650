/* How kernels read their arguments: in blocks of 64 rows, one word of each bitmap at a time.
 * A column of one row stands for every row, and is never expanded past one block.
 */
#pragma once

#include "table/storage.h"

#define ITN_BLOCK 64

/* For loops that gain from wider vectors, chosen when the program starts. The sanitizers' runtimes
 * are not ready that early, so their builds test the portable code. */
#if defined(__x86_64__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define ITN_VECTORISED __attribute__ ((target_clones ("avx2", "default")))
#else
#define ITN_VECTORISED
#endif

typedef struct
{
  ItnView view;
  gsize stride; /* bytes from one block of values to the next; 0 for a single value */
  gint64 repeated[ITN_BLOCK];
} ItnOperand;

/* The type that values of both types can become, or 0. */
ItnType itn_type_widen (ItnType one, ItnType other);
/* A column as such a type. Integers become the nearest real. */
ItnColumn *itn_column_widen (ItnColumn *self, ItnType type);

/* Widens `column` to `type`. */
void itn_operand_init (ItnOperand *self, ItnColumn *column, ItnType type);
void itn_operand_clear (ItnOperand *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ItnOperand, itn_operand_clear)

static inline const void *
itn_operand_get_block (const ItnOperand *self, gint64 block)
{
  return self->stride != 0 ? (const char *) self->view.values + block * self->stride
                           : (const char *) self->repeated;
}

static inline gint64
itn_block_count_rows (gint64 block, gint64 length)
{
  return MIN (length - block * ITN_BLOCK, ITN_BLOCK);
}

/* Bits past the last row may be set, in this and the next two. */
static inline guint64
itn_view_get_word (const ItnView *view, const void *bits, gint64 block)
{
  const guint64 *words = bits;

  return view->length == 1 ? 0 - words[0] : words[block];
}

static inline guint64
itn_view_get_present (const ItnView *view, gint64 block)
{
  return view->validity != NULL ? itn_view_get_word (view, view->validity, block) : G_MAXUINT64;
}

/* The rows of a boolean view that are present and hold `value`. */
static inline guint64
itn_view_get_matches (const ItnView *view, gboolean value, gint64 block)
{
  guint64 trues = itn_view_get_word (view, view->values, block);

  return value ? trues : ~trues & itn_view_get_present (view, block);
}

/* A new bitmap of the rows that both have; NULL if neither lacks any. */
guint64 *itn_views_dup_present (const ItnView *one, const ItnView *other, gint64 length);
