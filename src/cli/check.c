/* itinera check */
#include "cli/console.h"

#include "itinerary/columns.h"

#include <glib/gi18n.h>
#include <unistd.h>

ItnExit
itn_command_check (const ItnArguments *arguments)
{
  const char *file = arguments->operands[0];
  g_autoptr (GError) error = NULL;
  g_autoptr (ItnItinerary) itinerary = itn_itinerary_load (file, &error);
  g_autoptr (ItnAnalysis) analysis = NULL;
  g_autoptr (ItnColumnMap) columns = NULL;
  GPtrArray *problems;

  if (itinerary == NULL)
    {
      itn_console_say ("%s", error->message);
      return ITN_EXIT_FAILED;
    }
  analysis =
      itn_analysis_new (itinerary, (const char *const *) arguments->assignments, NULL, &error);
  if (analysis == NULL)
    return itn_console_fail (ITN_EXIT_USAGE, "%s", error->message);

  columns = itn_column_map_new (analysis);
  problems = itn_column_map_get_problems (columns);
  itn_console_list_problems (file, problems);
  if (problems->len == 0 && isatty (STDERR_FILENO))
    itn_console_say (_ ("%s: No faults found."), file);
  return problems->len == 0 ? ITN_EXIT_DONE : ITN_EXIT_FAILED;
}
