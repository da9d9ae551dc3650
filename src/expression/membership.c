/* x in (a, b, …). A long list's literals go into a set; other items are compared in turn.
 */
#include "expression/function.h"
#include "expression/operand.h"
#include "table/text-set.h"

/* A list up to this long is quicker to compare with than to search. */
#define SHORT_LIST 5

typedef struct
{
  ItnTextSet *texts;
  GArray *keys; /* of gint64, sorted: the literals of any other type */
} Literals;

static void
free_literals (gpointer data)
{
  Literals *self = data;

  itn_text_set_free (self->texts);
  g_array_unref (self->keys);
  g_free (self);
}

static gboolean
is_textual (ItnType type)
{
  return type == ITN_TEXT || type == ITN_CATEGORY;
}

/* The same for equal values of one type. */
static inline gint64
get_key (const ItnView *view, gint64 row)
{
  union
  {
    double real;
    gint64 bits;
  } number;

  switch (view->type)
    {
    case ITN_REAL:
      number.real = view->reals[row] + 0.0; /* turns -0 into 0 */
      return number.bits;
    case ITN_BOOLEAN:
      return itn_bit_get (view->booleans, row);
    case ITN_DATE:
      return view->days[row];
    default:
      return view->integers[row];
    }
}

static int
compare_keys (gconstpointer one, gconstpointer other)
{
  gint64 x = *(const gint64 *) one;
  gint64 y = *(const gint64 *) other;

  return (x > y) - (x < y);
}

static void
add_literal (Literals *self, ItnColumn *literal, ItnType type)
{
  /* A value that the type cannot hold, such as 2.5 among integers, matches nothing. */
  g_autoptr (ItnColumn) value = itn_column_cast (literal, type, NULL);
  g_auto (ItnView) view = { 0 };

  if (value == NULL)
    return;
  view = itn_column_view (value);
  if (is_textual (type))
    {
      gsize length;
      const char *text = itn_view_get_text (&view, 0, &length);

      itn_text_set_add (self->texts, text, length);
    }
  else
    {
      gint64 key = get_key (&view, 0);

      g_array_append_val (self->keys, key);
    }
}

gboolean
itn_bind_membership (ItnNode *call, ItnNode **arguments, guint count, GError **error)
{
  g_autoptr (GPtrArray) listed = NULL;
  Literals *literals;

  if (!itn_bind_comparison (call, arguments, count, error))
    return FALSE;
  if (call->operands->len <= SHORT_LIST)
    return TRUE;

  call->prepared = literals = g_new (Literals, 1);
  call->free_prepared = free_literals;
  *literals = (Literals){ itn_text_set_new (), g_array_new (FALSE, FALSE, sizeof (gint64)) };

  listed = call->operands;
  call->operands = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  for (guint i = 1; i < count; i++)
    if (arguments[i]->value != NULL)
      add_literal (literals, arguments[i]->value, arguments[0]->type);
    else
      g_ptr_array_add (call->operands, g_ptr_array_ref (listed->pdata[i - 1]));
  g_array_sort (literals->keys, compare_keys);
  return TRUE;
}

/* A binary search with no branch that depends on the data. */
static inline gboolean
has_key (const GArray *sorted, gint64 key)
{
  const gint64 *keys = (const gint64 *) sorted->data;

  for (guint count = sorted->len; count > 1; count -= count / 2)
    keys += keys[count / 2] <= key ? count / 2 : 0;
  return sorted->len > 0 && *keys == key;
}

static inline gboolean
has_text (const ItnTextSet *texts, const ItnView *view, gint64 row)
{
  gsize length;
  const char *text = itn_view_get_text (view, row, &length);

  return itn_text_set_find (texts, text, length) >= 0;
}

static ItnColumn *
look_up (const Literals *literals, ItnColumn *column)
{
  g_auto (ItnView) view = itn_column_view (column);
  ItnDraft draft = itn_draft_new (ITN_BOOLEAN, view.length);
  guint64 *words = draft.values;

  for (gint64 row = 0; row < view.length; row++)
    {
      gboolean found = is_textual (view.type) ? has_text (literals->texts, &view, row)
                                              : has_key (literals->keys, get_key (&view, row));

      words[row >> 6] |= (guint64) found << (row & 63);
    }
  itn_draft_take_validity (&draft, itn_views_dup_present (&view, &view, view.length));
  return itn_draft_finish (&draft, view.length);
}

ItnColumn *
itn_apply_membership (const ItnNode *call, ItnColumn *first, const ItnScope *scope, GError **error)
{
  ItnColumn *found = call->prepared != NULL ? look_up (call->prepared, first) : NULL;

  for (guint i = 0; i < call->operands->len; i++)
    {
      g_autoptr (ItnColumn) before = found;
      g_autoptr (ItnColumn) item = itn_chain_evaluate (call->operands->pdata[i], scope, error);
      g_autoptr (ItnColumn) equal = NULL;

      if (item == NULL)
        return NULL;
      equal = itn_compare (first, item, ITN_EQUAL);
      found = before != NULL ? itn_connect (before, equal, TRUE) : g_steal_pointer (&equal);
    }
  return found;
}
