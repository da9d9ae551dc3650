/* Save View. */
#include <itinera/itinera.h>
#include <itinera/module/stored.h>

typedef struct
{
  char *path;
} Settings;

#define PATH_INPUT 1

static const ItnProperty properties[] = {
  ITN_FILE_PROPERTY (Settings,
                     "itnview",
                     .help =
                         N_ ("The file to write. It is replaced only when the whole run is done."),
                     .example = "result.itnview",
                     .writes = TRUE),
  { NULL },
};

static ItnStep
save_view (const void *settings, void *state, ItnFiring *firing, GError **error)
{
  const char *path =
      itn_firing_choose_path (firing, PATH_INPUT, ((const Settings *) settings)->path);
  ItnOutput *output = itn_firing_get_output (firing, path, ITN_OUTPUT_REPLACE, error);
  ItnValue *value = itn_firing_get_input (firing, 0);
  g_autoptr (ItnValue) text = NULL;

  if (itn_value_get_type (value) != &itn_table_type)
    text = itn_value_new_take (&itn_text_type, itn_value_describe (value));
  return output != NULL &&
         itn_value_write (text != NULL ? text : value, ITN_STORED_VIEW, output, error);
}

/* With no value at all, the view is an empty table rather than out of date. */
static ItnStep
finish_view (const void *settings, void *state, ItnFiring *firing, GError **error)
{
  const char *path =
      itn_firing_choose_path (firing, PATH_INPUT, ((const Settings *) settings)->path);
  g_autoptr (ItnValue) empty = itn_value_new_table (itn_table_new (NULL, 0));
  ItnOutput *output;

  if (path == NULL)
    return ITN_STEP_DONE;
  output = itn_firing_get_output (firing, path, ITN_OUTPUT_REPLACE, error);
  return output != NULL && (itn_output_get_length (output) > 0 ||
                            itn_value_write (empty, ITN_STORED_VIEW, output, error));
}

const ItnModuleType itn_save_view_module = {
  .name = "save-view",
  .version = 1,
  .kind = ITN_KIND_OUTPUT,
  .purity = ITN_EFFECT,
  .package = N_ ("Views"),
  .title = N_ ("Save View"),
  .summary = N_ ("Saves a table or a text, to be shown again later."),
  .help = N_ ("A table is saved whole. Any other value is saved as the text that Text View would "
              "show. Saved View shows the file without running what made it."),
  .keywords = N_ ("write export store snapshot visualization itnview"),
  .inputs = ITN_PORTS ({ "value", &itn_any_type, N_ ("The value to save.") },
                       { "path", &itn_path_type,
                         N_ ("The file to write instead of the one set, or a file for each value."),
                         .optional = TRUE }),
  .begin = save_view,
  .finish = finish_view,
  .properties = properties,
  .settings_size = sizeof (Settings),
};
