/* Seeded random formulas against a row-at-a-time model, over every kind of storage. */
#include "random/model.h"
#include "support/files.h"

#include <itinera/base/text.h>
#include <itinera/expression/expression.h>
#include <math.h>

typedef enum
{
  PLAIN,
  SLICED,
  SELECTED,
  CONSTANT, /* where a column has one value */
  N_STORAGES,
} Storage;

/* Rows before the real ones, which a slice or a selection drops. */
#define N_EXTRA 3

static ItnColumn *
make_column (const Model *model, Storage storage)
{
  int extra = storage == SLICED || storage == SELECTED ? N_EXTRA : 0;
  ItnDraft draft = itn_draft_new (ITN_TEXT, extra + N_ROWS);
  g_autoptr (ItnColumn) text = NULL;
  g_autoptr (ItnColumn) column = NULL;
  gboolean varies = FALSE;

  for (int row = 0; row < extra + N_ROWS; row++)
    {
      const char *cell = model->cells[(row - extra + N_ROWS) % N_ROWS].text;

      varies |= cell != model->cells[0].text;
      if (cell == NULL)
        itn_draft_set_missing (&draft, row);
      else
        itn_draft_set_text (&draft, row, cell, strlen (cell));
    }
  text = itn_draft_finish (&draft, extra + N_ROWS);
  column = itn_column_cast (text, model->type, NULL);
  return storage == CONSTANT && !varies ? itn_column_repeat (column, 0, N_ROWS)
                                        : g_steal_pointer (&column);
}

static ItnBatch *
drop_rows (ItnBatch *batch, const gboolean *dropped)
{
  ItnDraft draft = itn_draft_new (ITN_BOOLEAN, itn_batch_get_n_rows (batch));
  g_autoptr (ItnColumn) mask = NULL;

  for (gint64 row = 0; row < draft.capacity; row++)
    itn_draft_set_boolean (&draft, row, dropped[row]);
  mask = itn_draft_finish (&draft, draft.capacity);
  return itn_batch_filter (batch, mask, FALSE);
}

static ItnBatch *
make_batch (Model *const *models, Storage storage)
{
  static const gboolean extra[N_EXTRA + N_ROWS] = { TRUE, TRUE, TRUE };
  g_autoptr (ItnSchema) schema = NULL;
  g_autoptr (ItnBatch) batch = NULL;
  ItnColumn *columns[N_COLUMNS];
  ItnField fields[N_COLUMNS];

  for (guint i = 0; i < N_COLUMNS; i++)
    {
      fields[i] = (ItnField){ models[i]->formula, models[i]->type };
      columns[i] = make_column (models[i], storage);
    }
  schema = itn_schema_new (fields, N_COLUMNS);
  batch = itn_batch_new_take (schema, columns, itn_column_get_length (columns[0]));
  if (storage == SELECTED)
    return drop_rows (batch, extra);
  return itn_batch_slice (batch, storage == SLICED ? N_EXTRA : 0, N_ROWS);
}

static gboolean
holds (const ItnView *view, gint64 row, Cell cell)
{
  const char *text;
  gsize length;

  if (cell.missing || !itn_view_has (view, row))
    return cell.missing && !itn_view_has (view, row);

  switch (view->type)
    {
    case ITN_INTEGER:
      return view->integers[row] == cell.number;
    case ITN_REAL:
      return view->reals[row] == cell.number || (isnan (view->reals[row]) && isnan (cell.number));
    case ITN_BOOLEAN:
      return itn_bit_get (view->booleans, row) == cell.number;
    case ITN_DATE:
      return view->days[row] == cell.number;
    case ITN_TIMESTAMP:
      return view->micros[row] == cell.number * ITN_MICROS_PER_DAY;
    default:
      text = itn_view_get_text (view, row, &length);
      return length == strlen (cell.text) && memcmp (text, cell.text, length) == 0;
    }
}

/* The formula must fail if any row overflows, and give the model's answers on the other rows. */
static gboolean
check (const Model *model, ItnExpression *bound, ItnBatch *batch)
{
  g_autoptr (ItnColumn) column = itn_expression_evaluate (bound, batch, NULL);
  g_auto (ItnView) view = { 0 };
  gboolean overflowed[N_ROWS];
  gboolean fails = FALSE;

  for (int row = 0; row < N_ROWS; row++)
    fails |= overflowed[row] = model->cells[row].overflowed;
  if (fails != (column == NULL))
    g_error ("%s %s", model->formula, fails ? "should overflow" : "should not overflow");
  if (fails)
    {
      g_autoptr (ItnBatch) rest = drop_rows (batch, overflowed);

      column = itn_expression_evaluate (bound, rest, NULL);
      g_assert_nonnull (column);
    }

  view = itn_column_view (column);
  g_assert_cmpint (view.type, ==, model->type);
  for (int row = 0, at = 0; row < N_ROWS; row++)
    if (!overflowed[row] && !holds (&view, at++, model->cells[row]))
      g_error ("%s is wrong in row %d", model->formula, row);
  return fails;
}

static guint
try_table (GRand *random)
{
  g_autoptr (GPtrArray) columns = g_ptr_array_new_with_free_func ((GDestroyNotify) model_free);
  g_autoptr (GPtrArray) batches = g_ptr_array_new_with_free_func ((GDestroyNotify) itn_batch_unref);
  guint overflows = 0;

  for (guint i = 0; i < N_COLUMNS; i++)
    g_ptr_array_add (columns, model_new_column (random, i));
  for (Storage storage = 0; storage < N_STORAGES; storage++)
    g_ptr_array_add (batches, make_batch ((Model **) columns->pdata, storage));

  for (int turn = 0; turn < 100; turn++)
    {
      g_autoptr (Model) model = model_new_formula (random, (Model **) columns->pdata);
      g_autoptr (GError) error = NULL;
      g_autoptr (ItnExpression) parsed = itn_expression_parse (model->formula, &error);
      g_autoptr (ItnExpression) bound = NULL;

      g_assert_no_error (error);
      bound = itn_expression_bind (parsed, itn_batch_get_schema (batches->pdata[0]), &error);
      g_assert_no_error (error);
      for (Storage storage = 0; storage < N_STORAGES; storage++)
        overflows += check (model, bound, batches->pdata[storage]);
    }
  return overflows;
}

static void
test_against_model (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (4);
  guint overflows = 0;

  for (int table = 0; table < (g_test_thorough () ? 2000 : 30); table++)
    overflows += try_table (random);
  g_assert_cmpuint (overflows, >, 100);
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  g_test_add_func ("/random/against-model", test_against_model);
  return g_test_run ();
}
