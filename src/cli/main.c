/* `itinera`: reads the command line and hands it to a command, or to the workbench. */
#include "cli/console.h"

#include "engine/run.h"

#include <itinera/itinera.h>
#include <signal.h>
#include <unistd.h>

#define WORKBENCH "itinera-workbench"
#define MIN_CHECKPOINT_SECONDS 0.001
#define MAX_CHECKPOINT_SECONDS 1e6

typedef struct
{
  const char *name;
  const char *operands;
  guint least, most;
  guint n_options; /* it takes the first so many of the options */
  ItnExit (*perform) (const ItnArguments *arguments);
} Command;

static const Command commands[] = {
  { "run", "FILE", 1, 1, 6, itn_command_run },
  { "check", "FILE", 1, 1, 1, itn_command_check },
  { "modules", "[TYPE]", 0, 1, 0, itn_command_modules },
  { "convert", "IN OUT", 2, 2, 3, itn_command_convert },
  { "describe", "FILE", 1, 1, 3, itn_command_describe },
};

static const char help[] =
    N_ ("Usage:\n"
        "  itinera [FILE]           Open the workbench\n"
        "  itinera run FILE         Run an itinerary, or resume a checkpoint\n"
        "  itinera check FILE       List every fault without running\n"
        "  itinera modules [TYPE]   List the modules, or document one\n"
        "  itinera convert IN OUT   Convert a table between formats, by extension\n"
        "  itinera describe FILE    Print each column's type, rows, missing values and bytes\n"
        "\n"
        "Options:\n"
        "  --set NAME=VALUE         run, check: set a parameter, or Label.property\n"
        "                           convert, describe: set a property of the reader\n"
        "  --threads N              Use N threads (default: one for each processor)\n"
        "  --quiet                  Show no progress and no notices\n"
        "  --report FILE.json       run: write the figures of each module and wire\n"
        "  --checkpoint FILE        run: save the run to FILE as it goes\n"
        "  --checkpoint-every SECONDS\n"
        "                           run: how often to save it (default: 60)\n"
        "  --help, --version\n"
        "\n"
        "The path - is standard input or output.\n"
        "Exit status: 0 done, 1 failed, 2 wrong usage, 130 interrupted.\n");

static ItnExit
print_help (void)
{
  fputs (_ (help), stdout);
  return ITN_EXIT_DONE;
}

static ItnExit
fail_usage (const char *message)
{
  return itn_console_fail (ITN_EXIT_USAGE, _ ("%s\nSee \"itinera --help\"."), message);
}

static void
clear_arguments (ItnArguments *arguments)
{
  g_strfreev (arguments->operands);
  g_strfreev (arguments->assignments);
  g_free (arguments->report);
  g_free (arguments->checkpoint);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ItnArguments, clear_arguments)

static gboolean
read_numbers (ItnArguments *arguments, const char *threads, const char *every, GError **error)
{
  double *seconds = &arguments->checkpoint_every;
  gint64 count = 0;

  if (threads != NULL && (!itn_parse_integer (threads, strlen (threads), &count) || count < 1 ||
                          count > ITN_MAX_THREADS))
    return itn_fail (error, ITN_ERROR_FAILED,
                     _ ("--threads takes a whole number from 1 to %d, not \"%s\"."),
                     ITN_MAX_THREADS, threads);
  arguments->threads = (guint) count;
  if (every != NULL && !(itn_parse_real (every, strlen (every), seconds) &&
                         *seconds >= MIN_CHECKPOINT_SECONDS && *seconds <= MAX_CHECKPOINT_SECONDS))
    return itn_fail (error, ITN_ERROR_FAILED,
                     _ ("--checkpoint-every takes seconds, from %g to %.0f, not \"%s\"."),
                     MIN_CHECKPOINT_SECONDS, MAX_CHECKPOINT_SECONDS, every);
  return TRUE;
}

static gboolean
check_operands (const Command *command, ItnArguments *arguments, GError **error)
{
  guint count;

  if (arguments->operands == NULL)
    arguments->operands = g_new0 (char *, 1);
  count = g_strv_length (arguments->operands);
  if (count < command->least || count > command->most ||
      g_strv_contains ((const char *const *) arguments->operands, ""))
    return itn_fail (error, ITN_ERROR_FAILED, _ ("Write: itinera %s %s"), command->name,
                     command->operands);
  if (g_strcmp0 (arguments->report, "") == 0 || g_strcmp0 (arguments->checkpoint, "") == 0)
    return itn_fail (error, ITN_ERROR_FAILED,
                     _ ("--report and --checkpoint take the name of a file."));
  return TRUE;
}

/* Values are taken as file names, so that their bytes are not converted from a locale. */
static ItnExit
perform (const Command *command, int argc, char **argv)
{
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_auto (ItnArguments) arguments = { NULL };
  g_autofree char *threads = NULL;
  g_autofree char *every = NULL;
  g_autoptr (GError) error = NULL;
  gboolean wants_help = FALSE;
  const GOptionEntry common[] = {
    { "help", 'h', 0, G_OPTION_ARG_NONE, &wants_help },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments.operands },
    { NULL },
  };
  GOptionEntry options[] = {
    { "set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments.assignments },
    { "threads", 0, 0, G_OPTION_ARG_FILENAME, &threads },
    { "quiet", 'q', 0, G_OPTION_ARG_NONE, &arguments.quiet },
    { "report", 0, 0, G_OPTION_ARG_FILENAME, &arguments.report },
    { "checkpoint", 0, 0, G_OPTION_ARG_FILENAME, &arguments.checkpoint },
    { "checkpoint-every", 0, 0, G_OPTION_ARG_FILENAME, &every },
    { NULL },
  };

  options[command->n_options].long_name = NULL;
  g_option_context_set_help_enabled (context, FALSE);
  g_option_context_add_main_entries (context, common, NULL);
  g_option_context_add_main_entries (context, options, NULL);
  if (!g_option_context_parse (context, &argc, &argv, &error))
    return fail_usage (error->message);
  if (wants_help)
    return print_help ();
  if (!read_numbers (&arguments, threads, every, &error) ||
      !check_operands (command, &arguments, &error))
    return fail_usage (error->message);
  return command->perform (&arguments);
}

static ItnExit
open_workbench (char **argv)
{
  g_autofree char *self = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname (self != NULL ? self : argv[0]);
  g_autofree char *program = g_build_filename (folder, WORKBENCH, NULL);
  g_autoptr (GError) error = NULL;

  argv[0] = program;
  execv (program, argv);
  itn_fail_errno (&error, _ ("Cannot start the workbench, %s"), program);
  return itn_console_fail (ITN_EXIT_FAILED,
                           _ ("%s To run an itinerary without it, use \"itinera run FILE\"."),
                           error->message);
}

static ItnExit
fail_unknown (const char *word)
{
  const char *names[G_N_ELEMENTS (commands) + 1] = { NULL };
  g_autofree char *hint = NULL;
  g_autofree char *message = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    names[i] = commands[i].name;
  hint = itn_suggest (word, names);
  message = *word == '-'
                ? g_strdup_printf (_ ("A command must come before %s. %s"), word, hint)
                : g_strdup_printf (_ ("\"%s\" is neither a command nor a file. %s"), word, hint);
  return fail_usage (message);
}

static ItnExit
dispatch (int argc, char **argv)
{
  const char *word = argv[1];

  if (argc < 2)
    return open_workbench (argv);
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (word, commands[i].name))
      {
        /* A closed pipe then fails a write, and the run can clear up after itself. */
        signal (SIGPIPE, SIG_IGN);
        return perform (&commands[i], argc - 1, argv + 1);
      }
  if (g_str_equal (word, "--help") || g_str_equal (word, "-h") || g_str_equal (word, "help"))
    return print_help ();
  if (g_str_equal (word, "--version"))
    {
      puts ("itinera " ITN_VERSION);
      return ITN_EXIT_DONE;
    }
  if (!g_file_test (word, G_FILE_TEST_EXISTS))
    return fail_unknown (word);
  return argc == 2
             ? open_workbench (argv)
             : fail_usage (_ ("The workbench takes one file. To run it, write: itinera run FILE"));
}

int
main (int argc, char **argv)
{
  ItnExit status = dispatch (argc, argv);

  if ((fflush (stdout) != 0 || ferror (stdout)) && status == ITN_EXIT_DONE &&
      !itn_console_output_is_closed ())
    status = itn_console_fail (ITN_EXIT_FAILED, _ ("Cannot write to standard output."));
  return (int) status;
}
