/* Saved View. */
#include <itinera/itinera.h>
#include <itinera/module/stored.h>
#include <sys/stat.h>

typedef struct
{
  char *path;
} Settings;

/* A larger file is not read just to learn its columns. */
#define MAX_GLANCE_BYTES (8 << 20)

static const ItnProperty properties[] = {
  ITN_FILE_PROPERTY (Settings,
                     "itnview",
                     .help = N_ ("A view that was saved from the window or by Save View."),
                     .example = "result.itnview"),
  { NULL },
};

static gboolean
outline_view (const void *data, ItnOutline *outline, GError **error)
{
  const Settings *settings = data;
  g_autoptr (ItnValue) value = NULL;
  struct stat status;

  if (settings->path == NULL ||
      (stat (settings->path, &status) == 0 && status.st_size > MAX_GLANCE_BYTES))
    return TRUE;
  value = itn_value_read (settings->path, ITN_STORED_VIEW, error);
  if (value != NULL && itn_value_get_type (value) == &itn_table_type)
    outline->outputs[0].schema =
        itn_schema_ref (itn_table_get_schema (itn_value_get_table (value)));
  return value != NULL;
}

static gboolean
show_view (const void *data, ItnFiring *firing, GError **error)
{
  const char *path = itn_firing_choose_path (firing, 0, ((const Settings *) data)->path);
  ItnValue *value;

  itn_firing_note_input (firing, path);
  value = itn_value_read (path, ITN_STORED_VIEW, error);
  if (value == NULL)
    return FALSE;
  itn_firing_show (firing, itn_value_ref (value));
  itn_firing_emit (firing, 0, value);
  return TRUE;
}

const ItnModuleType itn_saved_view_module = {
  .name = "saved-view",
  .version = 1,
  .kind = ITN_KIND_VIEW,
  .purity = ITN_EFFECT,
  .package = N_ ("Views"),
  .title = N_ ("Saved View"),
  .summary = N_ ("Shows a saved table or text, and passes it on."),
  .help = N_ ("The view is as it was when it was saved. Nothing that made it runs again."),
  .keywords = N_ ("open load snapshot visualization itnview"),
  .inputs = ITN_PORTS (
      { "path", &itn_path_type, N_ ("Files to read instead of the one set."), .optional = TRUE }),
  .outputs = ITN_PORTS ({ "value", &itn_any_type, N_ ("The table or text in the file.") }),
  .outline = outline_view,
  .fire = show_view,
  .properties = properties,
  .settings_size = sizeof (Settings),
};
