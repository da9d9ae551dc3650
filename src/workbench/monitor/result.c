#include "workbench/monitor/result.h"

struct _ItnResult
{
  GObject parent_instance;

  char *title;
  guint order;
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
  g_free (self->title);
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
itn_result_new (const ItnVertex *module)
{
  ItnResult *self = g_object_new (ITN_TYPE_RESULT, NULL);

  self->title = g_strdup (module->path);
  self->order = module->index;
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
