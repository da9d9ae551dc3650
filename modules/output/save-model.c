/* Save Model. */
#include <itinera/itinera.h>
#include <itinera/module/stored.h>

typedef struct
{
  char *path;
} Settings;

#define PATH_INPUT 1

static const ItnProperty properties[] = {
  ITN_FILE_PROPERTY (Settings,
                     "itnmodel",
                     .help =
                         N_ ("The file to write. It is replaced only when the whole run is done."),
                     .example = "model.itnmodel",
                     .writes = TRUE),
  { NULL },
};

static ItnOutput *
get_output (const Settings *settings, ItnFiring *firing, GError **error)
{
  return itn_firing_get_output (firing, itn_firing_choose_path (firing, PATH_INPUT, settings->path),
                                ITN_OUTPUT_REPLACE, error);
}

static ItnStep
save_model (const void *settings, void *state, ItnFiring *firing, GError **error)
{
  ItnOutput *output = get_output (settings, firing, error);

  return output != NULL &&
         itn_value_write (itn_firing_get_input (firing, 0), ITN_STORED_MODEL, output, error);
}

/* An older model must not pass for this run's. */
static ItnStep
require_model (const void *settings, void *state, ItnFiring *firing, GError **error)
{
  ItnOutput *output;

  if (itn_firing_choose_path (firing, PATH_INPUT, "") == NULL)
    return ITN_STEP_DONE;
  output = get_output (settings, firing, error);
  return output != NULL &&
         (itn_output_get_length (output) > 0 ||
          itn_fail (error, ITN_ERROR_DATA, _ ("No model came, so %s was not written."),
                    itn_output_get_path (output)));
}

const ItnModuleType itn_save_model_module = {
  .name = "save-model",
  .version = 1,
  .kind = ITN_KIND_OUTPUT,
  .purity = ITN_EFFECT,
  .package = N_ ("Mining"),
  .title = N_ ("Save Model"),
  .summary = N_ ("Saves a model to a file."),
  .help = N_ ("The file holds all that the model needs to predict for raw rows. Load Model brings "
              "it back. It holds no training rows, but does name the columns, the classes and the "
              "values of text columns."),
  .keywords = N_ ("write export store trained deploy itnmodel"),
  .inputs = ITN_PORTS ({ "model", &itn_model_type, N_ ("The model to save.") },
                       { "path", &itn_path_type,
                         N_ ("The file to write instead of the one set, or a file for each model."),
                         .optional = TRUE }),
  .begin = save_model,
  .finish = require_model,
  .properties = properties,
  .settings_size = sizeof (Settings),
};
