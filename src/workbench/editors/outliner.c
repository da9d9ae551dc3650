#include "workbench/editors/outliner.h"

#include "workbench/widgets/widgets.h"

typedef struct
{
  const ItnModuleType *type;
  ItnSettings *whole, *bare; /* either is NULL if it cannot be outlined */
  ItnPortColumns *inputs, *outputs;
  GError *error;
} Question;

struct _ItnOutliner
{
  GObject parent_instance;

  Question *answered;
  Question *waiting; /* for the thread that is busy */
  gboolean busy;
};

G_DEFINE_FINAL_TYPE (ItnOutliner, itn_outliner, G_TYPE_OBJECT)

static guint changed_signal;

static ItnPortColumns *
new_columns (const ItnPort *ports)
{
  return g_new0 (ItnPortColumns, itn_ports_count (ports) + 1);
}

static void
free_columns (ItnPortColumns *columns, const ItnPort *ports)
{
  for (guint i = 0; i < itn_ports_count (ports); i++)
    g_clear_pointer (&columns[i].schema, itn_schema_unref);
  g_free (columns);
}

static void
free_question (Question *question)
{
  g_clear_pointer (&question->whole, itn_settings_unref);
  g_clear_pointer (&question->bare, itn_settings_unref);
  free_columns (question->inputs, question->type->inputs);
  free_columns (question->outputs, question->type->outputs);
  g_clear_error (&question->error);
  g_free (question);
}

static void
answer (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Question *question = data;
  const ItnModuleType *type = question->type;
  ItnPortColumns *unused = new_columns (type->outputs);

  if (question->bare != NULL)
    type->outline (itn_settings_get_data (question->bare),
                   &(ItnOutline){ question->inputs, question->outputs, type }, NULL);
  if (question->whole != NULL)
    type->outline (itn_settings_get_data (question->whole),
                   &(ItnOutline){ question->inputs, unused, type }, &question->error);
  free_columns (unused, type->outputs);
  g_task_return_boolean (task, TRUE);
}

static void start (ItnOutliner *self);

static void
on_answered (GObject *source, GAsyncResult *result, gpointer question)
{
  ItnOutliner *self = ITN_OUTLINER (source);

  self->busy = FALSE;
  g_clear_pointer (&self->answered, free_question);
  self->answered = question;
  if (self->waiting != NULL)
    start (self);
  else
    g_signal_emit (self, changed_signal, 0);
}

static void
start (ItnOutliner *self)
{
  Question *question = g_steal_pointer (&self->waiting);
  g_autoptr (GTask) task = g_task_new (self, NULL, on_answered, question);

  self->busy = TRUE;
  g_task_set_task_data (task, question, NULL);
  g_task_run_in_thread (task, answer);
}

static ItnSettings *
settle (const ItnPropertyTexts *texts, ItnParameters *parameters, const ItnPortColumns *inputs)
{
  g_autoptr (ItnSettings) unbound = itn_settings_new (texts, parameters, NULL, NULL, NULL);
  g_autoptr (ItnSettings) bound =
      unbound != NULL ? itn_settings_bind (unbound, inputs, NULL, NULL, NULL) : NULL;

  if (bound == NULL || !itn_settings_are_bound (bound) || itn_settings_are_pending (bound))
    return NULL;
  return g_steal_pointer (&bound);
}

void
itn_outliner_ask (ItnOutliner *self,
                  const ItnPropertyTexts *texts,
                  ItnParameters *parameters,
                  const ItnPortColumns *inputs)
{
  const ItnModuleType *type = texts->type;
  guint count = itn_module_type_count_properties (type);
  g_autofree GStrv defaulted = g_memdup2 (texts->texts, (count + 1) * sizeof (char *));
  ItnPropertyTexts bare = { type, defaulted, texts->folders, texts->connected };
  Question *question = g_new (Question, 1);
  gboolean known = TRUE;

  *question = (Question){ type, .inputs = new_columns (type->inputs),
                          .outputs = new_columns (type->outputs) };
  for (guint i = 0; i < count; i++)
    if (type->properties[i].names_from != NULL)
      defaulted[i] = (char *) itn_property_get_default (&type->properties[i]);
  for (guint i = 0; i < itn_ports_count (type->inputs); i++)
    if (inputs[i].schema != NULL)
      question->inputs[i] =
          (ItnPortColumns){ itn_schema_ref (inputs[i].schema), inputs[i].partial };
    else if (type->inputs[i].type == &itn_table_type)
      known &= type->inputs[i].optional && !(texts->connected >> i & 1);
  question->whole = known ? settle (texts, parameters, inputs) : NULL;
  question->bare = known ? settle (&bare, parameters, inputs) : NULL;

  g_clear_pointer (&self->waiting, free_question);
  self->waiting = question;
  if (!self->busy)
    start (self);
}

const ItnPortColumns *
itn_outliner_get_columns (ItnOutliner *self, const ItnProperty *property)
{
  const Question *question = self->answered;
  int output =
      question != NULL ? itn_ports_find (question->type->outputs, property->names_from) : -1;

  return output >= 0 && question->outputs[output].schema != NULL ? &question->outputs[output]
                                                                 : NULL;
}

const char *
itn_outliner_get_fault (ItnOutliner *self)
{
  return self->answered != NULL && self->answered->error != NULL ? self->answered->error->message
                                                                 : NULL;
}

static void
itn_outliner_finalize (GObject *object)
{
  g_clear_pointer (&ITN_OUTLINER (object)->answered, free_question);
  G_OBJECT_CLASS (itn_outliner_parent_class)->finalize (object);
}

static void
itn_outliner_class_init (ItnOutlinerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = itn_outliner_finalize;
  changed_signal = itn_signal_new ("changed", ITN_TYPE_OUTLINER);
}

static void
itn_outliner_init (ItnOutliner *self)
{
}

ItnOutliner *
itn_outliner_new (const ItnModuleType *type)
{
  for (guint i = 0; type->outline != NULL && i < itn_module_type_count_properties (type); i++)
    if (type->properties[i].names_from != NULL)
      return g_object_new (ITN_TYPE_OUTLINER, NULL);
  return NULL;
}
