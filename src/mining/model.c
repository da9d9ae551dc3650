#include <glib/gi18n.h>
#include <itinera/base/error.h>
#include <itinera/mining/logistic.h>

/* Class, target, examples, classes, encoder, and the class's own part. */
#define MODEL_FORMAT "(ssxvvv)"

static const ItnModelClass *const model_classes[] = { &itn_logistic_class };

ItnModel *
itn_model_new (const ItnModelClass *model_class, ItnExamples *examples, gpointer fitted)
{
  ItnModel *self = g_atomic_rc_box_new0 (ItnModel);

  self->model_class = model_class;
  self->target = g_steal_pointer (&examples->target);
  self->classes = g_steal_pointer (&examples->classes);
  self->encoder = g_steal_pointer (&examples->encoder);
  self->n_examples = examples->matrix->n_rows;
  self->fitted = fitted;
  return self;
}

ItnModel *
itn_model_ref (ItnModel *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_model (gpointer data)
{
  ItnModel *self = data;

  if (self->fitted != NULL)
    self->model_class->free (self->fitted);
  g_clear_pointer (&self->classes, itn_labels_free);
  g_clear_pointer (&self->encoder, itn_encoder_free);
  g_free (self->target);
}

void
itn_model_unref (ItnModel *self)
{
  g_atomic_rc_box_release_full (self, clear_model);
}

gsize
itn_model_get_bytes (const ItnModel *self)
{
  return itn_labels_get_bytes (self->classes) + itn_encoder_get_bytes (self->encoder) +
         self->model_class->get_bytes (self);
}

char *
itn_model_describe (const ItnModel *self)
{
  GString *out = g_string_new (NULL);

  g_string_append_printf (out, _ ("%s for \"%s\": %u classes, learned from %lld rows\n"),
                          _ (self->model_class->title), self->target,
                          itn_labels_get_count (self->classes), (long long) self->n_examples);
  self->model_class->describe (self, out);
  return g_string_free (out, FALSE);
}

typedef struct
{
  const ItnModel *model;
  const ItnMatrix *matrix;
  gint64 *likeliest;
  ItnDraft *probabilities; /* NULL if not wanted */
} Predicting;

static gboolean
predict_blocks (const Predicting *self, ItnJob *job, GError **error)
{
  guint n_classes = itn_labels_get_count (self->model->classes);
  g_autofree double *out = g_new (double, (gsize) n_classes *ITN_BLOCK_ROWS);

  for (gint64 block = 0; block < self->matrix->n_blocks; block++)
    {
      guint n_rows = itn_matrix_count_rows (self->matrix, block);
      gint64 start = block * ITN_BLOCK_ROWS;

      if (!itn_job_poll (job, error))
        return FALSE;
      self->model->model_class->predict (self->model, self->matrix, block, out);
      for (guint row = 0; row < n_rows; row++)
        {
          gint64 best = 0;

          for (gint64 k = 1; k < n_classes; k++)
            best = out[k * ITN_BLOCK_ROWS + row] > out[best * ITN_BLOCK_ROWS + row] ? k : best;
          self->likeliest[start + row] = best;
        }
      for (gsize k = 0; self->probabilities != NULL && k < n_classes; k++)
        memcpy (self->probabilities[k].reals + start, out + k * ITN_BLOCK_ROWS,
                n_rows * sizeof *out);
    }
  return TRUE;
}

ItnColumn *
itn_model_predict (
    const ItnModel *self, ItnBatch *batch, ItnColumn **probabilities, ItnJob *job, GError **error)
{
  g_autoptr (ItnTable) table = itn_table_new (&batch, 1);
  g_autoptr (ItnMatrix) matrix = itn_encoder_apply (self->encoder, table, NULL, error);
  guint n_drafts = probabilities != NULL ? itn_labels_get_count (self->classes) : 0;
  gint64 n_rows = itn_batch_get_n_rows (batch);
  g_autofree gint64 *likeliest = g_new (gint64, n_rows);
  g_autofree ItnDraft *drafts = g_new (ItnDraft, n_drafts);
  gboolean done;

  if (matrix == NULL)
    return NULL;
  for (guint k = 0; k < n_drafts; k++)
    drafts[k] = itn_draft_new (ITN_REAL, n_rows);
  done = predict_blocks (&(Predicting){ self, matrix, likeliest, drafts }, job, error);
  for (guint k = 0; k < n_drafts; k++)
    if (done)
      probabilities[k] = itn_draft_finish (&drafts[k], n_rows);
    else
      itn_draft_clear (&drafts[k]);
  return done ? itn_column_gather (itn_labels_get_values (self->classes), likeliest, n_rows) : NULL;
}

GVariant *
itn_model_encode (const ItnModel *self)
{
  return g_variant_new (MODEL_FORMAT, self->model_class->name, self->target, self->n_examples,
                        itn_labels_encode (self->classes), itn_encoder_encode (self->encoder),
                        self->model_class->encode (self));
}

static gboolean
decode_parts (ItnModel *self, GVariant *state)
{
  g_autoptr (GVariant) classes = NULL;
  g_autoptr (GVariant) encoder = NULL;
  g_autoptr (GVariant) fitted = NULL;
  g_autofree char *name = NULL;

  if (!g_variant_is_of_type (state, G_VARIANT_TYPE (MODEL_FORMAT)))
    return FALSE;
  g_variant_get (state, MODEL_FORMAT, &name, &self->target, &self->n_examples, &classes, &encoder,
                 &fitted);
  for (guint i = 0; i < G_N_ELEMENTS (model_classes); i++)
    if (g_str_equal (model_classes[i]->name, name))
      self->model_class = model_classes[i];
  self->classes = itn_labels_decode (classes);
  self->encoder = itn_encoder_decode (encoder);
  if (self->model_class == NULL || self->encoder == NULL || self->classes == NULL ||
      itn_labels_get_count (self->classes) < 2 ||
      itn_labels_get_count (self->classes) > ITN_MAX_CLASSES)
    return FALSE;
  self->fitted = self->model_class->decode (self, fitted);
  return self->fitted != NULL;
}

ItnModel *
itn_model_decode (GVariant *state, GError **error)
{
  g_autoptr (ItnModel) self = g_atomic_rc_box_new0 (ItnModel);

  if (decode_parts (self, state))
    return g_steal_pointer (&self);
  itn_fail (error, ITN_ERROR_DATA, _ ("A stored model is damaged, or comes from a newer version."));
  return NULL;
}
