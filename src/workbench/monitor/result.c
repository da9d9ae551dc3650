#include "workbench/monitor/result.h"

#include "workbench/monitor/records.h"

struct _ItnResult
{
  GObject parent_instance;

  char *title, *key, *output;
  guint order, node_id;
  char *source;
  ItnSample *sample;
  const ItnModuleType *type;
  guint64 count;
  ItnValue *values[ITN_RESULT_KEPT]; /* a ring */
};

G_DEFINE_FINAL_TYPE (ItnResult, itn_result, G_TYPE_OBJECT)

static void
itn_result_finalize (GObject *object)
{
  ItnResult *self = ITN_RESULT (object);

  for (guint i = 0; i < ITN_RESULT_KEPT; i++)
    g_clear_pointer (&self->values[i], itn_value_unref);
  g_clear_pointer (&self->sample, itn_sample_unref);
  g_free (self->title);
  g_free (self->key);
  g_free (self->output);
  g_free (self->source);
  G_OBJECT_CLASS (itn_result_parent_class)->finalize (object);
}

static void
itn_result_class_init (ItnResultClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = itn_result_finalize;
}

static void
itn_result_init (ItnResult *self)
{
}

ItnResult *
itn_result_new (const ItnVertex *module, const char *output)
{
  ItnResult *self = g_object_new (ITN_TYPE_RESULT, NULL);

  self->title = g_strdup (module->path);
  self->key = itn_vertex_dup_key (module);
  self->source = g_strdup (self->key);
  self->output = g_strdup (output);
  self->order = output != NULL ? 0 : module->index + 1;
  self->node_id = module->node_id;
  self->type = module->texts.type;
  return self;
}

void
itn_result_add (ItnResult *self, ItnValue *value)
{
  ItnValue **slot = &self->values[self->count++ % ITN_RESULT_KEPT];

  g_clear_pointer (slot, itn_value_unref);
  *slot = itn_value_ref (value);
}

void
itn_result_set_sample (ItnResult *self, const char *source, ItnSample *sample)
{
  g_free (self->source);
  self->source = g_strdup (source);
  if (sample == self->sample)
    return;

  g_clear_pointer (&self->sample, itn_sample_unref);
  g_clear_pointer (&self->values[0], itn_value_unref);
  self->count = 0;
  if (sample == NULL)
    return;
  self->sample = itn_sample_ref (sample);
  itn_result_add (self, sample->value);
}

const char *
itn_result_get_key (ItnResult *self)
{
  return self->key;
}

const char *
itn_result_get_source (ItnResult *self)
{
  return self->source;
}

const char *
itn_result_get_output (ItnResult *self)
{
  return self->output;
}

const ItnSample *
itn_result_get_sample (ItnResult *self)
{
  return self->sample;
}

guint
itn_result_get_node_id (ItnResult *self)
{
  return self->node_id;
}

int
itn_result_compare (gconstpointer a, gconstpointer b, gpointer unused)
{
  return (int) ((const ItnResult *) a)->order - (int) ((const ItnResult *) b)->order;
}

const char *
itn_result_get_title (ItnResult *self)
{
  return self->title;
}

const ItnModuleType *
itn_result_get_module_type (ItnResult *self)
{
  return self->type;
}

guint64
itn_result_get_first (ItnResult *self)
{
  return self->count - MIN (self->count, ITN_RESULT_KEPT);
}

guint64
itn_result_get_count (ItnResult *self)
{
  return self->count;
}

ItnValue *
itn_result_get_value (ItnResult *self, guint64 number)
{
  g_return_val_if_fail (number >= itn_result_get_first (self) && number < self->count, NULL);
  return self->values[number % ITN_RESULT_KEPT];
}
