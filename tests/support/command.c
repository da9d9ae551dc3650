#include "support/command.h"

#include "support/files.h"

/* GSubprocess hands memory to GLib's own threads in ways that ThreadSanitizer cannot see. This
 * quietens only the test programs that use it; the programs that they start are checked in full. */
const char *
__tsan_default_suppressions (void)
{
  return "called_from_lib:libglib-2.0.so\ncalled_from_lib:libgio-2.0.so\n";
}

void
itn_outcome_clear (ItnOutcome *self)
{
  g_clear_pointer (&self->out, g_free);
  g_clear_pointer (&self->err, g_free);
}

GSubprocess *
itn_command_start (const char *arguments)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                 G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autofree char *program = g_shell_quote (ITN_BIN_DIR "/itinera");
  g_autofree char *line = g_strconcat (program, " ", arguments, NULL);
  g_autofree char *inside = itn_test_path ("file");
  g_autofree char *folder = g_path_get_dirname (inside);
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) words = NULL;
  GSubprocess *process;

  g_assert_true (g_shell_parse_argv (line, NULL, &words, NULL));
  g_subprocess_launcher_set_cwd (launcher, folder);
  process = g_subprocess_launcher_spawnv (launcher, (const char *const *) words, &error);
  g_assert_no_error (error);
  return process;
}

ItnOutcome
itn_command_finish (GSubprocess *process, const char *input)
{
  g_autoptr (GError) error = NULL;
  ItnOutcome outcome = { 0 };

  g_subprocess_communicate_utf8 (process, input, NULL, &outcome.out, &outcome.err, &error);
  g_assert_no_error (error);
  outcome.status = g_subprocess_get_if_exited (process) ? g_subprocess_get_exit_status (process)
                                                        : -g_subprocess_get_term_sig (process);
  /* A sanitizer's finding also exits with 1. */
  if (strstr (outcome.err, "Sanitizer") != NULL || strstr (outcome.err, "CRITICAL") != NULL)
    g_error ("%s", outcome.err);
  return outcome;
}

ItnOutcome
itn_command_expect (const char *arguments, int status)
{
  g_autoptr (GSubprocess) process = itn_command_start (arguments);
  ItnOutcome outcome = itn_command_finish (process, NULL);

  if (outcome.status != status)
    g_error ("itinera %s: status %d, not %d: %s", arguments, outcome.status, status, outcome.err);
  return outcome;
}

void
itn_command_expect_message (const char *arguments, int status, const char *message)
{
  g_auto (ItnOutcome) outcome = itn_command_expect (arguments, status);

  itn_assert_contains (outcome.err, message);
  g_assert_cmpstr (outcome.out, ==, "");
}

void
itn_assert_file (const char *name, const char *expected)
{
  g_autofree char *path = itn_test_path (name);
  g_autofree char *contents = itn_test_read (path);

  g_assert_cmpstr (contents, ==, expected);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

char *
itn_test_list_folder (const char *name)
{
  g_autofree char *path = itn_test_path (name);
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  g_assert_nonnull (folder);
  for (const char *entry; (entry = g_dir_read_name (folder)) != NULL;)
    g_ptr_array_add (names, g_strdup (entry));
  g_ptr_array_sort (names, compare_names);
  g_ptr_array_add (names, NULL);
  return g_strjoinv (" ", (GStrv) names->pdata);
}
