#include <itinera/base/error.h>
#include <itinera/mining/logistic.h>
#include <math.h>

#include "logistic/reference.h"
#include "mining/softmax.h"
#include "support/files.h"
#include "support/tables.h"

#define ROWS 2500
/* Two numbers, four colours and the intercept. */
#define N_WEIGHTS 7

static int
draw (gint64 *state, int limit)
{
  *state = *state * 48271 % 2147483647;
  return (int) (*state % limit);
}

/* The same rows as in logistic/reference.py. */
static ItnTable *
make_rows (int n_classes)
{
  g_autoptr (GString) text = g_string_new ("size:real,count:integer,colour:text,class:integer");
  gint64 state = 1;

  for (int row = 0; row < ROWS; row++)
    {
      int answer = draw (&state, n_classes);
      int eighths = draw (&state, 1000) + 200 * answer;
      int count = 100000 + draw (&state, 50) - 9 * answer * answer;
      int colour = draw (&state, 3);

      colour = (colour + answer * draw (&state, 2)) % 4;
      g_string_append (text, " / ");
      if (row % 7 != 3)
        g_string_append_printf (text, "%d.%03d", eighths / 8, eighths % 8 * 125);
      g_string_append_printf (text, ",%d,%.*s,%d", count, row % 11 != 2, &"abcd"[colour], answer);
    }
  return itn_test_table (text->str);
}

static ItnModel *
fit (ItnTable *table, double c, ItnJob *job, GError **error)
{
  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);
  ItnModel *model = itn_logistic_fit (table, &(ItnGoal){ "class" },
                                      &(ItnLogisticOptions){ c, 1000 }, notices, job, error);

  g_assert_cmpuint (notices->len, ==, 0);
  return model;
}

static void
assert_probabilities (ItnModel *model, ItnTable *table, int n_classes, const double *expected)
{
  ItnColumn *columns[3];
  g_autoptr (ItnColumn) predicted =
      itn_model_predict (model, itn_table_get_batch (table, 0), columns, NULL, NULL);

  for (int k = 0; k < n_classes; k++)
    {
      g_auto (ItnView) view = itn_column_view (columns[k]);

      for (int row = 0; row < 5; row++)
        g_assert_cmpfloat_with_epsilon (view.reals[row], expected[row * n_classes + k], 5e-5);
      itn_column_unref (columns[k]);
    }
}

static void
assert_as_reference (int n_classes, double c, const double *weights, const double *probabilities)
{
  g_autoptr (ItnTable) table = make_rows (n_classes);
  g_autoptr (ItnModel) model = fit (table, c, NULL, NULL);

  for (guint k = n_classes == 2; k < (guint) n_classes; k++)
    for (guint slot = 0; slot < N_WEIGHTS; slot++)
      {
        double weight = itn_logistic_get_weight (model, k, slot);

        /* For two classes, scikit-learn gives only the difference. */
        if (n_classes == 2)
          weight -= itn_logistic_get_weight (model, 0, slot);
        g_assert_cmpfloat_with_epsilon (weight, *weights, 2e-3);
        weights++;
      }
  assert_probabilities (model, table, n_classes, probabilities);
}

static void
test_reference (void)
{
  assert_as_reference (3, 1, three_weights, three_probabilities);
  assert_as_reference (2, 1, two_weights, two_probabilities);
  assert_as_reference (3, 0.01, penalised_weights, penalised_probabilities);
}

/* Runs loops backwards, as threads might, and aborts when its polls are used up. */
typedef struct
{
  ItnJob job;
  gint64 polls_left;
  double progress;
} Job;

static gboolean
poll_job (ItnJob *job, GError **error)
{
  return ((Job *) job)->polls_left-- > 0 || itn_fail (error, ITN_ERROR_ABORTED, "Aborted.");
}

static gboolean
loop_backwards (ItnJob *job, gint64 count, ItnLoopFunc func, gpointer data, GError **error)
{
  while (count-- > 0)
    if (!func (data, count, job, error))
      return FALSE;
  return TRUE;
}

static void
note_progress (ItnJob *job, double fraction)
{
  g_assert_cmpfloat (fraction, >=, ((Job *) job)->progress);
  ((Job *) job)->progress = fraction;
}

static void
test_order_of_work (void)
{
  g_autoptr (ItnTable) table = make_rows (3);
  g_autoptr (ItnBatch) head = itn_batch_slice (itn_table_get_batch (table, 0), 0, 77);
  g_autoptr (ItnBatch) tail = itn_batch_slice (itn_table_get_batch (table, 0), 77, ROWS - 77);
  g_autoptr (ItnTable) cut = itn_table_new ((ItnBatch *[]){ head, tail }, 2);
  Job job = { { poll_job, loop_backwards, note_progress }, G_MAXINT64 };
  g_autoptr (ItnModel) plain = fit (table, 1, NULL, NULL);
  g_autoptr (ItnModel) other = fit (cut, 1, &job.job, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_cmpmem (plain->fitted, sizeof (double[3][N_WEIGHTS]), other->fitted,
                   sizeof (double[3][N_WEIGHTS]));
  g_assert_cmpfloat (job.progress, ==, 1);

  job.polls_left = 100;
  job.progress = 0;
  g_assert_null (fit (table, 1, &job.job, &error));
  g_assert_error (error, ITN_ERROR, ITN_ERROR_ABORTED);
}

static void
test_kernels_agree (void)
{
  g_autoptr (ItnTable) table = make_rows (3);
  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (ItnExamples) examples =
      itn_examples_new (table, &(ItnGoal){ "class" }, notices, NULL, NULL);
  const ItnSoftmaxKernels *kernels[] = { &itn_softmax_portable, itn_softmax_get_kernels () };
  ItnSoftmax softmax = { examples->matrix, three_weights, 3 };

  for (gint64 block = 0; block < examples->matrix->n_blocks; block++)
    {
      struct
      {
        double loss, gradient[3 * N_WEIGHTS], scores[3 * ITN_BLOCK_ROWS];
      } results[2] = { 0 };

      for (int i = 0; i < 2; i++)
        {
          results[i].loss = kernels[i]->learn (&softmax, block, examples->answers,
                                               results[i].scores, results[i].gradient);
          kernels[i]->predict (&softmax, block, results[i].scores);
        }
      g_assert_cmpmem (&results[0], sizeof results[0], &results[1], sizeof results[1]);
    }
}

static void
test_exponential (void)
{
  double numbers[ITN_BLOCK_ROWS], scores[2 * ITN_BLOCK_ROWS];
  ItnMatrix matrix = { ITN_BLOCK_ROWS, 1, 1, 0, 1, numbers };
  ItnSoftmax softmax = { &matrix, (const double[]){ 1, 0, 0, 0 }, 2 };

  for (int row = 0; row < ITN_BLOCK_ROWS; row++)
    numbers[row] = row == 0 ? -1e200 : (row - 40) * abs (row - 40) * 0.31;
  itn_softmax_get_kernels ()->predict (&softmax, 0, scores);
  g_assert_cmpfloat (scores[0], ==, 0);
  for (int row = 1; row < ITN_BLOCK_ROWS; row++)
    g_assert_cmpfloat_with_epsilon (scores[row] * (1 + exp (-numbers[row])), 1, 1e-15);
}

static void
test_stored (void)
{
  g_autoptr (ItnTable) table = make_rows (3);
  g_autoptr (ItnModel) model = fit (table, 1, NULL, NULL);
  g_autoptr (GVariant) state = g_variant_ref_sink (itn_model_encode (model));
  g_autoptr (ItnModel) loaded = itn_model_decode (state, NULL);
  g_autoptr (ItnBatch) few = itn_batch_slice (itn_table_get_batch (table, 0), 0, 5);
  gsize size = g_variant_get_size (state), refused = 0;

  assert_probabilities (loaded, table, 3, three_probabilities);

  /* A damaged model is refused, or is at least safe to use. */
  for (gsize at = 0; at < size; at++)
    {
      guint8 *bytes = g_memdup2 (g_variant_get_data (state), size);
      g_autoptr (GVariant) damaged = NULL;
      g_autoptr (ItnModel) decoded = NULL;
      g_autoptr (ItnColumn) predicted = NULL;

      bytes[at] ^= 0x44;
      damaged = g_variant_ref_sink (
          g_variant_new_from_data (g_variant_get_type (state), bytes, size, FALSE, g_free, bytes));
      decoded = itn_model_decode (damaged, NULL);
      refused += decoded == NULL;
      if (decoded == NULL)
        continue;
      predicted = itn_model_predict (decoded, few, NULL, NULL, NULL);
      g_assert_true (predicted == NULL || itn_column_get_length (predicted) == 5);
      g_free (itn_model_describe (decoded));
    }
  g_assert_cmpuint (refused, >, 0);
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  g_test_add_func ("/logistic/reference", test_reference);
  g_test_add_func ("/logistic/order-of-work", test_order_of_work);
  g_test_add_func ("/logistic/kernels-agree", test_kernels_agree);
  g_test_add_func ("/logistic/exponential", test_exponential);
  g_test_add_func ("/logistic/stored", test_stored);
  return g_test_run ();
}
