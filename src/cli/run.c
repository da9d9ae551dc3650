/* itinera run */
#include "cli/console.h"
#include "cli/drive.h"
#include "cli/report.h"

#include "base/outputs.h"

#include <itinera/itinera.h>
#include <sys/stat.h>

static gboolean
is_same_file (const char *a, const char *b)
{
  struct stat first, second;

  if (a == NULL || b == NULL || g_str_equal (a, "-"))
    return FALSE;
  return g_str_equal (a, b) ||
         (stat (a, &first) == 0 && stat (b, &second) == 0 && S_ISREG (first.st_mode) &&
          first.st_dev == second.st_dev && first.st_ino == second.st_ino);
}

static gboolean
may_hold_checkpoint (const char *path)
{
  struct stat status;

  if (g_str_equal (path, "-"))
    return FALSE;
  return stat (path, &status) != 0 || (S_ISREG (status.st_mode) && status.st_size == 0) ||
         itn_file_is_checkpoint (path);
}

/* What is wrong with the options, or NULL. */
static const char *
find_misuse (const ItnArguments *arguments, gboolean resumes)
{
  if (resumes && arguments->assignments != NULL)
    return _ (
        "A checkpoint goes on with the values that its run began with, so it takes no --set.");
  if (arguments->checkpoint_every > 0 && arguments->checkpoint == NULL)
    return _ ("--checkpoint-every needs --checkpoint FILE.");
  if (arguments->checkpoint != NULL && !may_hold_checkpoint (arguments->checkpoint))
    return _ ("--checkpoint would replace something that is not a checkpoint. Name a new file.");
  if (is_same_file (arguments->report, arguments->operands[0]) ||
      is_same_file (arguments->report, arguments->checkpoint))
    return _ ("--report would replace the itinerary or its checkpoint. Name another file.");
  return NULL;
}

/* Says why it cannot, with the line of each fault. */
static ItnExit
make_plan (const ItnArguments *arguments, ItnPlan **plan, GError **error)
{
  const char *const *assignments = (const char *const *) arguments->assignments;
  g_autoptr (ItnItinerary) itinerary = itn_itinerary_load (arguments->operands[0], error);
  g_autoptr (ItnAnalysis) analysis = NULL;

  if (itinerary == NULL)
    {
      itn_console_say ("%s", (*error)->message);
      return ITN_EXIT_FAILED;
    }
  *plan = itn_plan_new (itinerary, assignments, NULL, error);
  if (*plan != NULL)
    return ITN_EXIT_DONE;
  analysis = itn_analysis_new (itinerary, assignments, NULL, NULL);
  if (analysis == NULL || analysis->problems->len == 0)
    return itn_console_fail (analysis == NULL ? ITN_EXIT_USAGE : ITN_EXIT_FAILED, "%s",
                             (*error)->message);
  itn_console_list_problems (arguments->operands[0], analysis->problems);
  return ITN_EXIT_FAILED;
}

/* Sets `last` if the run began, and otherwise `error`. Either way it has told the user. */
static ItnExit
run_file (const ItnArguments *arguments, gboolean resumes, ItnEvent **last, GError **error)
{
  g_autoptr (ItnPlan) plan = NULL;
  ItnExit status = resumes ? ITN_EXIT_DONE : make_plan (arguments, &plan, error);
  g_autoptr (ItnPool) pool = NULL;
  g_autoptr (ItnRun) run = NULL;

  if (status != ITN_EXIT_DONE)
    return status;
  pool = itn_pool_new (arguments->threads);
  run =
      resumes ? itn_run_load (arguments->operands[0], pool, error) : itn_run_new (plan, pool, NULL);
  if (run == NULL)
    return itn_console_fail (ITN_EXIT_FAILED, "%s", (*error)->message);
  return itn_drive (run, arguments, last, error);
}

static ItnExit
run_and_report (const ItnArguments *arguments, gboolean resumes)
{
  g_autoptr (ItnOutputs) outputs = itn_outputs_new ();
  g_autoptr (ItnEvent) last = NULL;
  g_autoptr (GError) cause = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *json = NULL;
  ItnOutput *report = NULL;
  ItnExit status;

  /* Opened first, so that a wrong path does not show only after a long run. */
  if (arguments->report != NULL)
    {
      g_autofree char *path = g_str_equal (arguments->report, "-")
                                  ? g_strdup ("-")
                                  : g_canonicalize_filename (arguments->report, NULL);

      report = itn_outputs_get (outputs, path, ITN_OUTPUT_REPLACE, 0, "--report", &error);
      if (report == NULL)
        return itn_console_fail (ITN_EXIT_FAILED, "--report: %s", error->message);
    }
  status = run_file (arguments, resumes, &last, &cause);
  if (report == NULL || status == ITN_EXIT_USAGE)
    return status;

  json = last != NULL ? itn_report_describe_run (last) : itn_report_describe_failure (cause);
  if (!itn_output_write (report, json, strlen (json), &error) ||
      !itn_outputs_publish (outputs, &error))
    return itn_console_fail (MAX (status, ITN_EXIT_FAILED), "--report: %s", error->message);
  return status;
}

ItnExit
itn_command_run (const ItnArguments *arguments)
{
  gboolean resumes = itn_file_is_checkpoint (arguments->operands[0]);
  ItnArguments chosen = *arguments;
  const char *misuse;

  if (resumes && chosen.checkpoint == NULL && chosen.checkpoint_every > 0)
    chosen.checkpoint = chosen.operands[0];
  misuse = find_misuse (&chosen, resumes);
  if (misuse != NULL)
    return itn_console_fail (ITN_EXIT_USAGE, "%s", misuse);
  return run_and_report (&chosen, resumes);
}
