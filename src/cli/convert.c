/* itinera convert and itinera describe: small itineraries from a reader to a writer. */
#include "cli/census.h"
#include "cli/console.h"
#include "cli/drive.h"

#include "itinerary/edits.h"
#include "itinerary/file-modules.h"

#include <itinera/itinera.h>

/* An argument means itself, even if it holds "${". */
static void
set_literal (ItnItinerary *itinerary, ItnNode *node, const char *property, const char *value)
{
  g_autofree char *text = itn_text_protect (value);

  itn_edit_set_text (itinerary, node, property, text);
}

static ItnNode *
add_file_module (ItnItinerary *itinerary, const char *path, gboolean writes, GError **error)
{
  const ItnProperty *property = NULL;
  const ItnModuleType *type = itn_find_file_module (path, writes, &property, error);
  ItnNode *node = type != NULL ? itn_edit_add_node (itinerary, type, NULL, 0, 0) : NULL;

  if (node != NULL)
    set_literal (itinerary, node, property->name, path);
  return node;
}

static gboolean
set_properties (ItnItinerary *itinerary, ItnNode *node, GStrv assignments, GError **error)
{
  for (guint i = 0; assignments != NULL && assignments[i] != NULL; i++)
    {
      g_auto (GStrv) parts = g_strsplit (assignments[i], "=", 2);

      if (g_strv_length (parts) < 2)
        return itn_fail (error, ITN_ERROR_PROPERTY, _ ("--set %s: Write PROPERTY=VALUE."),
                         assignments[i]);
      if (!itn_require_property (itn_node_get_module_type (node), parts[0], error))
        return FALSE;
      set_literal (itinerary, node, parts[0], parts[1]);
    }
  return TRUE;
}

static gboolean
connect_tables (ItnItinerary *itinerary, ItnNode *from, ItnNode *to, GError **error)
{
  const ItnPort *output = itn_find_table_port (itn_node_get_module_type (from)->outputs);
  const ItnPort *input = itn_find_table_port (itn_node_get_module_type (to)->inputs);

  return itn_edit_connect (itinerary, from, output->name, to, input->name, error) != NULL;
}

/* `between` is a module for the table to go through, or NULL. */
static ItnPlan *
plan_conversion (const ItnArguments *arguments,
                 const ItnModuleType *between,
                 const char *target,
                 GError **error)
{
  g_autoptr (ItnItinerary) itinerary = itn_itinerary_new ();
  ItnNode *last = add_file_module (itinerary, arguments->operands[0], FALSE, error);
  ItnNode *writer = last != NULL ? add_file_module (itinerary, target, TRUE, error) : NULL;

  if (writer == NULL || !set_properties (itinerary, last, arguments->assignments, error))
    return NULL;
  if (between != NULL)
    {
      ItnNode *middle = itn_edit_add_node (itinerary, between, NULL, 0, 0);

      if (!connect_tables (itinerary, last, middle, error))
        return NULL;
      last = middle;
    }
  return connect_tables (itinerary, last, writer, error)
             ? itn_plan_new (itinerary, NULL, NULL, error)
             : NULL;
}

static ItnExit
convert (const ItnArguments *arguments, const ItnModuleType *between, const char *target)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (ItnPlan) plan = plan_conversion (arguments, between, target, &error);
  g_autoptr (ItnPool) pool = NULL;
  g_autoptr (ItnRun) run = NULL;

  if (plan == NULL)
    return itn_console_fail (ITN_EXIT_USAGE, "%s", error->message);
  pool = itn_pool_new (arguments->threads);
  run = itn_run_new (plan, pool, NULL);
  return itn_drive (run, arguments, NULL, NULL);
}

ItnExit
itn_command_convert (const ItnArguments *arguments)
{
  return convert (arguments, NULL, arguments->operands[1]);
}

ItnExit
itn_command_describe (const ItnArguments *arguments)
{
  return convert (arguments, &itn_census_module, "-");
}
