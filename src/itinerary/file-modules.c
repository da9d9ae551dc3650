#include "itinerary/file-modules.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>

const ItnPort *
itn_find_table_port (const ItnPort *ports)
{
  for (; ports != NULL && ports->name != NULL; ports++)
    if (ports->type == &itn_table_type)
      return ports;
  return NULL;
}

static const ItnProperty *
find_path_property (const ItnModuleType *type, gboolean writes)
{
  if (type->kind != (writes ? ITN_KIND_OUTPUT : ITN_KIND_INPUT) ||
      itn_find_table_port (writes ? type->inputs : type->outputs) == NULL)
    return NULL;
  for (const ItnProperty *property = type->properties; property && property->name; property++)
    if (property->extension != NULL && !property->writes == !writes)
      return property;
  return NULL;
}

/* A name that ends with the extension to go by. */
static char *
find_name (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  gboolean is_stream =
      strchr (name, '.') == NULL && g_file_test (path, G_FILE_TEST_EXISTS) &&
      (g_str_has_prefix (path, "/dev/") || !g_file_test (path, G_FILE_TEST_IS_REGULAR));

  return g_ascii_strdown (is_stream || g_str_equal (path, "-") ? ".csv" : name, -1);
}

const ItnModuleType *
itn_find_file_module (const char *path,
                      gboolean writes,
                      const ItnProperty **property,
                      GError **error)
{
  g_autofree char *name = find_name (path);
  g_autoptr (GString) known = g_string_new (NULL);

  for (const ItnModuleType *const *type = itn_registry_get_modules (); *type != NULL; type++)
    {
      g_autofree char *list = NULL;
      g_auto (GStrv) extensions = NULL;

      *property = find_path_property (*type, writes);
      if (*property == NULL)
        continue;
      list = g_strjoin (" ", (*property)->extension, (*property)->also, NULL);
      extensions = g_strsplit (list, " ", -1);
      for (guint i = 0; extensions[i] != NULL; i++)
        {
          g_autofree char *suffix = g_strconcat (".", extensions[i], NULL);

          if (g_str_has_suffix (name, suffix))
            return *type;
          g_string_append_printf (known, "%s%s", known->len > 0 ? ", " : "", suffix);
        }
    }
  itn_fail (error, ITN_ERROR_FILE,
            writes ? _ ("The extension of %s names no format that can be written. Use one of %s, "
                        "or - for CSV on standard output.")
                   : _ ("The extension of %s names no format that can be read. Use one of %s, or - "
                        "for CSV on standard input."),
            path, known->str);
  return NULL;
}
