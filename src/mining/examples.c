#include <glib/gi18n.h>
#include <itinera/base/error.h>
#include <itinera/mining/model.h>

static ItnBatch *
keep_answered (ItnBatch *batch, guint target)
{
  g_auto (ItnView) view = itn_column_view (itn_batch_get_column (batch, target));
  g_auto (ItnDraft) draft = itn_draft_new (ITN_BOOLEAN, view.length);
  g_autoptr (ItnColumn) mask = NULL;

  for (gint64 row = 0; row < view.length; row++)
    itn_draft_set_boolean (&draft, row, itn_view_has (&view, row));
  mask = itn_draft_finish (&draft, view.length);
  return itn_batch_filter (batch, mask, TRUE);
}

static ItnTable *
drop_unanswered (ItnTable *table, guint target, GPtrArray *notices)
{
  g_autoptr (GPtrArray) batches = g_ptr_array_new_with_free_func ((GDestroyNotify) itn_batch_unref);
  gint64 dropped = 0;

  for (guint i = 0; i < itn_table_get_n_batches (table); i++)
    {
      ItnBatch *batch = itn_table_get_batch (table, i);
      gint64 missing = itn_column_count_missing (itn_batch_get_column (batch, target));

      g_ptr_array_add (batches,
                       missing > 0 ? keep_answered (batch, target) : itn_batch_ref (batch));
      dropped += missing;
    }
  if (dropped > 0)
    g_ptr_array_add (
        notices, g_strdup_printf (ngettext ("Left out %lld row where \"%s\" is missing.",
                                            "Left out %lld rows where \"%s\" is missing.", dropped),
                                  (long long) dropped,
                                  itn_schema_get_name (itn_table_get_schema (table), target)));
  return itn_table_new ((ItnBatch *const *) batches->pdata, batches->len);
}

static gboolean
find_classes (ItnExamples *self, ItnColumn *column, GError **error)
{
  if (itn_column_get_length (column) == 0)
    return itn_fail (error, ITN_ERROR_DATA,
                     _ ("There is no row with a value of \"%s\" to learn from."), self->target);
  if ((ITN_CLASS_TYPES & 1u << itn_column_get_type (column)) == 0)
    return itn_fail (error, ITN_ERROR_DATA,
                     _ ("The target \"%s\" is %s, but classes must be text, category, integer or "
                        "boolean. Choose another column, or change its type."),
                     self->target, itn_type_get_name (itn_column_get_type (column)));
  self->classes = itn_labels_new (column, ITN_MAX_CLASSES);
  if (self->classes == NULL)
    return itn_fail (error, ITN_ERROR_LIMIT,
                     _ ("The target \"%s\" has more than %d different values, the limit for "
                        "classes. Choose another column, or group its values."),
                     self->target, ITN_MAX_CLASSES);
  if (itn_labels_get_count (self->classes) < 2)
    return itn_fail (error, ITN_ERROR_DATA,
                     _ ("The target \"%s\" is \"%s\" in every row. Learning needs rows of two "
                        "classes or more."),
                     self->target, itn_labels_get_name (self->classes, 0));
  self->answers = itn_labels_match (self->classes, column);
  return TRUE;
}

ItnExamples *
itn_examples_new (
    ItnTable *table, const ItnGoal *goal, GPtrArray *notices, ItnJob *job, GError **error)
{
  g_autoptr (ItnExamples) self = g_new0 (ItnExamples, 1);
  int target = itn_schema_require (itn_table_get_schema (table), goal->target, error);
  g_autoptr (ItnTable) rows = target >= 0 ? drop_unanswered (table, target, notices) : NULL;
  g_autoptr (ItnColumn) column = rows != NULL ? itn_table_dup_column (rows, target) : NULL;

  self->target = g_strdup (goal->target);
  if (column == NULL || !find_classes (self, column, error))
    return NULL;
  self->encoder = itn_encoder_fit (rows, goal->features, goal->target, notices, job, error);
  if (self->encoder == NULL)
    return NULL;
  self->matrix = itn_encoder_apply (self->encoder, rows, job, error);
  return self->matrix != NULL ? g_steal_pointer (&self) : NULL;
}

void
itn_examples_free (ItnExamples *self)
{
  g_clear_pointer (&self->classes, itn_labels_free);
  g_clear_pointer (&self->encoder, itn_encoder_free);
  g_clear_pointer (&self->matrix, itn_matrix_free);
  g_free (self->answers);
  g_free (self->target);
  g_free (self);
}
