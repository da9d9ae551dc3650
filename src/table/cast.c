/* Changing a column's type without changing a value. */
#include "table/storage.h"
#include "table/text-set.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>
#include <itinera/base/text.h>
#include <math.h>

/* Characters of a value that a message quotes. */
#define MAX_QUOTED 60

/* Doubles hold every whole number below this. */
#define EXACT_LIMIT 0x1p53

static gboolean
is_number (ItnType type)
{
  return type == ITN_INTEGER || type == ITN_REAL || type == ITN_BOOLEAN;
}

/* A cell of a numeric type as a whole number. */
static gboolean
get_whole (const ItnView *view, gint64 row, gint64 *whole)
{
  if (view->type == ITN_REAL)
    {
      double real = view->reals[row];

      *whole = real >= -0x1p63 && real < 0x1p63 ? (gint64) real : 0;
      return (double) *whole == real;
    }
  *whole = view->type == ITN_INTEGER ? view->integers[row] : itn_bit_get (view->booleans, row);
  return TRUE;
}

static gboolean
set_whole (ItnDraft *draft, gint64 row, gint64 whole)
{
  if (draft->type == ITN_REAL)
    {
      draft->reals[row] = (double) whole;
      return draft->reals[row] < 0x1p63 && (gint64) draft->reals[row] == whole;
    }
  if (draft->type == ITN_BOOLEAN)
    {
      itn_draft_set_boolean (draft, row, whole == 1);
      return whole == 0 || whole == 1;
    }
  draft->integers[row] = whole;
  return TRUE;
}

/* Whether `text` is a whole number with more digits than `real` kept. */
static gboolean
loses_digits (const char *text, double real)
{
  const char *digits = text + strspn (text, "+-0");
  g_autofree char *kept = NULL;

  if (fabs (real) < EXACT_LIMIT || digits[strspn (digits, "0123456789")] != '\0')
    return FALSE;
  kept = g_strdup_printf ("%.0f", fabs (real));
  return !g_str_equal (kept, digits);
}

static gboolean
parse_date (const GString *text, gint32 *days)
{
  gint64 micros;

  if (!itn_parse_timestamp (text->str, text->len, &micros))
    return FALSE;
  *days = (gint32) (micros / ITN_MICROS_PER_DAY);
  return micros % ITN_MICROS_PER_DAY == 0;
}

static gboolean
set_from_text (ItnDraft *draft, gint64 row, const GString *text, ItnTextSet *levels)
{
  gboolean truth;

  switch (draft->type)
    {
    case ITN_INTEGER:
      return itn_parse_integer (text->str, text->len, &draft->integers[row]);
    case ITN_REAL:
      return itn_parse_real (text->str, text->len, &draft->reals[row]) &&
             !loses_digits (text->str, draft->reals[row]);
    case ITN_BOOLEAN:
      return itn_parse_boolean (text->str, text->len, &truth) && set_whole (draft, row, truth);
    case ITN_TEXT:
      itn_draft_set_text (draft, row, text->str, text->len);
      return TRUE;
    case ITN_CATEGORY:
      draft->codes[row] = itn_text_set_add (levels, text->str, text->len);
      return TRUE;
    case ITN_DATE:
      return parse_date (text, &draft->days[row]);
    case ITN_TIMESTAMP:
      return itn_parse_timestamp (text->str, text->len, &draft->micros[row]);
    }
  g_return_val_if_reached (FALSE);
}

static gboolean
cast_cell (ItnDraft *draft, const ItnView *view, gint64 row, GString *text, ItnTextSet *levels)
{
  gint64 whole;

  if (!itn_view_has (view, row))
    itn_draft_set_missing (draft, row);
  else if (is_number (view->type) && is_number (draft->type))
    return get_whole (view, row, &whole) && set_whole (draft, row, whole);
  else if (view->type == ITN_DATE && draft->type == ITN_TIMESTAMP)
    draft->micros[row] = view->days[row] * ITN_MICROS_PER_DAY;
  else
    {
      itn_view_format (view, row, g_string_truncate (text, 0));
      return set_from_text (draft, row, text, levels);
    }
  return TRUE;
}

static void
refuse_cell (const ItnView *view, gint64 row, ItnType type, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);

  itn_view_format (view, row, text);
  if (g_utf8_strlen (text->str, -1) > MAX_QUOTED)
    {
      g_string_truncate (text, g_utf8_offset_to_pointer (text->str, MAX_QUOTED) - text->str);
      g_string_append (text, "…");
    }
  itn_fail (error, ITN_ERROR_DATA,
            _ ("The type %s cannot hold \"%s\" exactly. Choose another type, or change the value."),
            itn_type_get_name (type), text->str);
}

static ItnColumn *
cast_cells (const ItnView *view, ItnType type, GError **error)
{
  g_auto (ItnDraft) draft = itn_draft_new (type, view->length);
  g_autoptr (ItnTextSet) levels = type == ITN_CATEGORY ? itn_text_set_new () : NULL;
  g_autoptr (GString) text = g_string_new (NULL);

  for (gint64 row = 0; row < view->length; row++)
    if (!cast_cell (&draft, view, row, text, levels))
      {
        refuse_cell (view, row, type, error);
        return NULL;
      }
  if (levels != NULL)
    draft.levels = itn_text_set_finish (levels);
  return itn_draft_finish (&draft, view->length);
}

ItnColumn *
itn_column_cast (ItnColumn *self, ItnType type, GError **error)
{
  g_auto (ItnView) view = { 0 };

  if (self->type == type)
    return itn_column_ref (self);
  if (itn_column_get_constant (self) != NULL && self->length > 0)
    {
      g_autoptr (ItnColumn) cell = itn_column_cast (itn_column_get_constant (self), type, error);

      return cell != NULL ? itn_column_repeat (cell, 0, self->length) : NULL;
    }

  view = itn_column_view (self);
  if (self->type == ITN_CATEGORY && type == ITN_TEXT)
    return itn_column_gather_codes (view.levels, &view);
  return cast_cells (&view, type, error);
}
