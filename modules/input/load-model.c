/* Load Model. */
#include <itinera/itinera.h>
#include <itinera/mining/model.h>
#include <itinera/module/stored.h>

typedef struct
{
  char *path;
} Settings;

static const ItnProperty properties[] = {
  ITN_FILE_PROPERTY (Settings,
                     "itnmodel",
                     .help = N_ ("A file that Save Model made."),
                     .example = "model.itnmodel"),
  { NULL },
};

static gboolean
outline_model (const void *data, ItnOutline *outline, GError **error)
{
  const Settings *settings = data;
  g_autoptr (ItnValue) value = NULL;
  const ItnModel *model;

  if (settings->path == NULL)
    return TRUE;
  if ((value = itn_value_read (settings->path, ITN_STORED_MODEL, error)) == NULL)
    return FALSE;
  model = itn_value_get_data (value);
  outline->outputs[0].schema = itn_schema_new (
      &(ItnField){ model->target, itn_column_get_type (itn_labels_get_values (model->classes)) },
      1);
  return TRUE;
}

static gboolean
load_model (const void *data, ItnFiring *firing, GError **error)
{
  const char *path = itn_firing_choose_path (firing, 0, ((const Settings *) data)->path);
  ItnValue *model;

  itn_firing_note_input (firing, path);
  model = itn_value_read (path, ITN_STORED_MODEL, error);
  if (model != NULL)
    itn_firing_emit (firing, 0, model);
  return model != NULL;
}

const ItnModuleType itn_load_model_module = {
  .name = "load-model",
  .version = 1,
  .kind = ITN_KIND_INPUT,
  .package = N_ ("Mining"),
  .title = N_ ("Load Model"),
  .summary = N_ ("Gives a model that was saved earlier."),
  .help = N_ ("The model predicts exactly as it did when it was saved, and prepares raw rows in "
              "the same way. A model file holds only data, so loading one runs nothing."),
  .keywords = N_ ("open read import saved trained deploy itnmodel"),
  .inputs = ITN_PORTS (
      { "path", &itn_path_type, N_ ("Files to read instead of the one set."), .optional = TRUE }),
  .outputs = ITN_PORTS ({ "model", &itn_model_type, N_ ("The model in the file.") }),
  .outline = outline_model,
  .fire = load_model,
  .properties = properties,
  .settings_size = sizeof (Settings),
};
