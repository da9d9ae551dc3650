#include "workbench/preferences.h"

#include "workbench/library.h"
#define G_SETTINGS_ENABLE_BACKEND
#include <gio/gsettingsbackend.h>

#define SCHEMA "org.itinera.Itinera"

static GSettings *
open_settings (void)
{
  g_autofree char *folder = itn_library_dup_shipped ("schemas");
  g_autofree char *path =
      g_build_filename (g_get_user_config_dir (), "itinera", "preferences.ini", NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (GSettingsSchemaSource) source =
      g_settings_schema_source_new_from_directory (folder, NULL, TRUE, &error);
  g_autoptr (GSettingsSchema) schema = NULL;
  g_autoptr (GSettingsBackend) backend = NULL;

  if (source == NULL)
    g_error ("Itinera's own files are missing: %s", error->message);
  schema = g_settings_schema_source_lookup (source, SCHEMA, FALSE);
  backend = g_keyfile_settings_backend_new (path, "/org/itinera/Itinera/", "Preferences");
  return g_settings_new_full (schema, backend, NULL);
}

GSettings *
itn_preferences_get (void)
{
  static GSettings *settings;

  if (settings == NULL)
    settings = open_settings ();
  return settings;
}
