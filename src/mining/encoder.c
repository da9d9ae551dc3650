#include <glib/gi18n.h>
#include <itinera/base/error.h>
#include <math.h>

#include "mining/feature.h"

#define MAX_SLOTS (1 << 24)
#define MAX_NAMES_LISTED 8

/* Name, type, mean, scale, commonest level, and the levels if it has any. */
#define FEATURE_FORMAT "(ssddumv)"

struct _ItnEncoder
{
  GArray *features;
  guint n_numbers;
  guint n_levelled;
  guint n_slots;
};

typedef struct
{
  const ItnEncoder *encoder;
  ItnTable *table;
  ItnFeatureVerdict *verdicts; /* when fitting columns that the user did not choose */
  ItnMatrix *matrix;           /* when applying */
} Work;

static ItnFeature *
get_feature (const ItnEncoder *self, gint64 feature)
{
  return &g_array_index (self->features, ItnFeature, feature);
}

static ItnEncoder *
encoder_new (void)
{
  ItnEncoder *self = g_new0 (ItnEncoder, 1);

  self->features = g_array_new (FALSE, FALSE, sizeof (ItnFeature));
  g_array_set_clear_func (self->features, (GDestroyNotify) itn_feature_clear);
  return self;
}

void
itn_encoder_free (ItnEncoder *self)
{
  g_array_unref (self->features);
  g_free (self);
}

static gboolean
assign_slots (ItnEncoder *self, GError **error)
{
  for (guint i = 0; i < self->features->len; i++)
    {
      ItnFeature *feature = get_feature (self, i);

      feature->slot = feature->place = feature->levels ? self->n_levelled++ : self->n_numbers++;
    }
  self->n_slots = self->n_numbers;
  for (guint i = 0; i < self->features->len && self->n_slots <= MAX_SLOTS; i++)
    {
      ItnFeature *feature = get_feature (self, i);

      if (feature->levels == NULL)
        continue;
      feature->slot = self->n_slots;
      self->n_slots += itn_labels_get_count (feature->levels);
    }
  return self->n_slots <= MAX_SLOTS ||
         itn_fail (error, ITN_ERROR_LIMIT,
                   _ ("The features have more than %d levels in all. Choose fewer."), MAX_SLOTS);
}

static gboolean
list_features (ItnEncoder *self,
               ItnSchema *schema,
               const char *const *names,
               const char *target,
               GError **error)
{
  guint n_columns = itn_schema_get_n_columns (schema);
  g_autofree gboolean *chosen = g_new0 (gboolean, n_columns);

  for (guint i = 0; names != NULL && names[i] != NULL; i++)
    {
      int column = itn_schema_require (schema, names[i], error);

      if (column < 0)
        return FALSE;
      if (g_strcmp0 (names[i], target) == 0)
        return itn_fail (error, ITN_ERROR_PROPERTY,
                         _ ("\"%s\" is the target, so it cannot be a feature too."), target);
      chosen[column] = TRUE;
    }
  for (guint i = 0; i < n_columns; i++)
    if (chosen[i] || (names == NULL && g_strcmp0 (itn_schema_get_name (schema, i), target) != 0))
      {
        ItnFeature feature = { g_strdup (itn_schema_get_name (schema, i)),
                               itn_schema_get_type (schema, i), .scale = 1 };

        g_array_append_val (self->features, feature);
      }
  return TRUE;
}

static gboolean
fit_feature (gpointer data, gint64 index, ItnJob *job, GError **error)
{
  const Work *work = data;

  return itn_feature_fit (get_feature (work->encoder, index), work->table,
                          work->verdicts != NULL ? &work->verdicts[index] : NULL, error);
}

/* The names of the features with this verdict, or NULL if there are none. */
static char *
list_names (const Work *work, ItnFeatureVerdict verdict)
{
  GString *list = g_string_new (NULL);
  guint count = 0;

  for (guint i = 0; i < work->encoder->features->len; i++)
    if (work->verdicts[i] == verdict && count++ < MAX_NAMES_LISTED)
      g_string_append_printf (list, "%s\"%s\"", count > 1 ? ", " : "",
                              get_feature (work->encoder, i)->name);
  if (count > MAX_NAMES_LISTED)
    g_string_append_printf (list, _ (" and %u more"), count - MAX_NAMES_LISTED);
  return g_string_free (list, count == 0);
}

static gboolean
drop_useless (ItnEncoder *self, const Work *work, GPtrArray *notices, GError **error)
{
  g_autofree char *ids = list_names (work, ITN_FEATURE_ID);
  g_autofree char *empty = list_names (work, ITN_FEATURE_EMPTY);

  for (guint i = self->features->len; i-- > 0;)
    if (work->verdicts[i] != ITN_FEATURE_USEFUL)
      g_array_remove_index (self->features, i);
  if (self->features->len == 0 && ids != NULL)
    return itn_fail (error, ITN_ERROR_DATA,
                     _ ("The only columns to learn from look like ids: %s. Name them in "
                        "\"features\" to use them all the same."),
                     ids);
  if (self->features->len == 0)
    return itn_fail (error, ITN_ERROR_DATA, _ ("There is no column with values to learn from."));
  if (ids != NULL)
    g_ptr_array_add (notices, g_strdup_printf (_ ("Left out as ids or names: %s. Set \"features\" "
                                                  "to choose the columns yourself."),
                                               ids));
  if (empty != NULL)
    g_ptr_array_add (notices, g_strdup_printf (_ ("Left out for having no values: %s."), empty));
  return TRUE;
}

ItnEncoder *
itn_encoder_fit (ItnTable *table,
                 const char *const *names,
                 const char *target,
                 GPtrArray *notices,
                 ItnJob *job,
                 GError **error)
{
  g_autoptr (ItnEncoder) self = encoder_new ();
  gboolean judges = names == NULL || names[0] == NULL;
  g_autofree ItnFeatureVerdict *verdicts = NULL;
  Work work = { self, table };

  if (!list_features (self, itn_table_get_schema (table), judges ? NULL : names, target, error))
    return NULL;
  if (judges)
    verdicts = g_new0 (ItnFeatureVerdict, self->features->len + 1);
  work.verdicts = verdicts;
  if (!itn_job_loop (job, self->features->len, fit_feature, &work, error) ||
      (judges && !drop_useless (self, &work, notices, error)) || !assign_slots (self, error))
    return NULL;
  return g_steal_pointer (&self);
}

guint
itn_encoder_get_n_features (const ItnEncoder *self)
{
  return self->features->len;
}

const ItnFeature *
itn_encoder_get_feature (const ItnEncoder *self, guint feature)
{
  return get_feature (self, feature);
}

guint
itn_encoder_get_n_slots (const ItnEncoder *self)
{
  return self->n_slots;
}

gsize
itn_encoder_get_bytes (const ItnEncoder *self)
{
  gsize bytes = self->features->len * sizeof (ItnFeature);

  for (guint i = 0; i < self->features->len; i++)
    if (get_feature (self, i)->levels != NULL)
      bytes += itn_labels_get_bytes (get_feature (self, i)->levels);
  return bytes;
}

void
itn_matrix_free (ItnMatrix *self)
{
  g_aligned_free (self->numbers);
  g_free (self->slots);
  g_free (self);
}

static ItnMatrix *
matrix_new (const ItnEncoder *encoder, gint64 n_rows)
{
  ItnMatrix *self = g_new (ItnMatrix, 1);
  gint64 n_blocks = (n_rows + ITN_BLOCK_ROWS - 1) / ITN_BLOCK_ROWS;

  *self =
      (ItnMatrix){ n_rows, n_blocks, encoder->n_numbers, encoder->n_levelled, encoder->n_slots };
  self->numbers =
      g_aligned_alloc (n_blocks * self->n_numbers + 1, sizeof (double) * ITN_BLOCK_ROWS, 64);
  self->slots = g_new (gint32, n_blocks * self->n_levelled * ITN_BLOCK_ROWS + 1);
  if (n_blocks > 0)
    {
      memset (itn_matrix_get_numbers (self, n_blocks - 1, 0), 0,
              sizeof (double) * self->n_numbers * ITN_BLOCK_ROWS);
      memset (itn_matrix_get_slots (self, n_blocks - 1, 0), -1,
              sizeof (gint32) * self->n_levelled * ITN_BLOCK_ROWS);
    }
  return self;
}

static gboolean
apply_feature (gpointer data, gint64 index, ItnJob *job, GError **error)
{
  const Work *work = data;

  return itn_feature_apply (get_feature (work->encoder, index), work->table, work->matrix, error);
}

ItnMatrix *
itn_encoder_apply (const ItnEncoder *self, ItnTable *table, ItnJob *job, GError **error)
{
  g_autoptr (ItnMatrix) matrix = matrix_new (self, itn_table_get_n_rows (table));
  Work work = { self, table, .matrix = matrix };

  if (!itn_job_loop (job, self->features->len, apply_feature, &work, error))
    return NULL;
  return g_steal_pointer (&matrix);
}

GVariant *
itn_encoder_encode (const ItnEncoder *self)
{
  GVariantBuilder builder;

  g_variant_builder_init (&builder, G_VARIANT_TYPE ("a" FEATURE_FORMAT));
  for (guint i = 0; i < self->features->len; i++)
    {
      const ItnFeature *feature = get_feature (self, i);

      g_variant_builder_add (&builder, FEATURE_FORMAT, feature->name,
                             itn_type_get_name (feature->type), feature->mean, feature->scale,
                             feature->commonest,
                             feature->levels != NULL ? itn_labels_encode (feature->levels) : NULL);
    }
  return g_variant_builder_end (&builder);
}

static gboolean
decode_feature (ItnFeature *feature, GVariant *features, guint index)
{
  g_autoptr (GVariant) levels = NULL;
  g_autofree char *type = NULL;

  g_variant_get_child (features, index, FEATURE_FORMAT, &feature->name, &type, &feature->mean,
                       &feature->scale, &feature->commonest, &levels);
  feature->type = itn_type_from_name (type);
  if (!itn_type_has_levels (feature->type))
    return feature->type != 0 && isfinite (feature->mean) && isfinite (feature->scale) &&
           feature->scale > 0;
  feature->levels = levels != NULL ? itn_labels_decode (levels) : NULL;
  return feature->levels != NULL && itn_labels_get_count (feature->levels) <= ITN_MAX_LEVELS &&
         feature->commonest < MAX (itn_labels_get_count (feature->levels), 1);
}

ItnEncoder *
itn_encoder_decode (GVariant *state)
{
  g_autoptr (ItnEncoder) self = encoder_new ();

  if (!g_variant_is_of_type (state, G_VARIANT_TYPE ("a" FEATURE_FORMAT)))
    return NULL;
  for (guint i = 0; i < g_variant_n_children (state); i++)
    {
      g_array_append_vals (self->features, &(ItnFeature){ 0 }, 1);
      if (!decode_feature (get_feature (self, i), state, i))
        return NULL;
    }
  return assign_slots (self, NULL) ? g_steal_pointer (&self) : NULL;
}
