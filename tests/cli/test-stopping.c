/* Runs that are cut short: signals, closed pipes, and checkpoints. */
#include "cli/commands.h"
#include "support/command.h"
#include "support/documents.h"
#include "support/files.h"
#include "support/running.h"

#include <itinera/itinera.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

/* Writes "seed,n" and then "7,1" and so on to out/a.csv, and shows each number. */
#define COUNTING                                                                                   \
  "parameter to=1000000000; Count for-each-number to=${to}; Both share in<Count.number;"           \
  "Loop nested N<Both.out1 { N inlet parameter=n; R read-csv path=seed.csv;"                       \
  "  C compute name=n formula=${n} table<R.table; Out outlet in<C.table; }"                        \
  "Save write-csv path=out/a.csv table<Loop.Out; Show text-view value<Both.out2;"

static void
write_counting (void)
{
  g_free (itn_test_write ("seed.csv", "seed\n7\n"));
  g_free (itn_test_write ("out/a.csv", "old\n"));
  itn_test_write_sketch ("a.itn", COUNTING);
}

static void
await_output (GSubprocess *process)
{
  char byte;

  g_assert_cmpint (
      g_input_stream_read (g_subprocess_get_stdout_pipe (process), &byte, 1, NULL, NULL), ==, 1);
}

static void
assert_nothing_written (void)
{
  g_autofree char *files = itn_test_list_folder ("out");

  g_assert_cmpstr (files, ==, "a.csv");
  itn_assert_file ("out/a.csv", "old\n");
}

static void
test_signal (gconstpointer number)
{
  g_autoptr (GSubprocess) process = NULL;
  g_auto (ItnOutcome) outcome = { 0 };

  write_counting ();
  process = itn_command_start ("run a.itn");
  await_output (process);
  g_subprocess_send_signal (process, GPOINTER_TO_INT (number));
  outcome = itn_command_finish (process, NULL);
  g_assert_cmpint (outcome.status, ==, 130);
  g_assert_cmpstr (outcome.err, ==, "itinera: Interrupted.\n");
  assert_nothing_written ();
}

static void
expect_with_closed_output (const char *arguments, int status, const char *message)
{
  g_autoptr (GSubprocess) process = itn_command_start (arguments);
  char text[200] = "";

  await_output (process);
  g_assert_true (g_input_stream_close (g_subprocess_get_stdout_pipe (process), NULL, NULL));
  g_assert_true (g_input_stream_read_all (g_subprocess_get_stderr_pipe (process), text,
                                          sizeof text - 1, NULL, NULL, NULL));
  g_assert_true (g_subprocess_wait (process, NULL, NULL));
  g_assert_cmpstr (text, ==, message);
  g_assert_true (g_subprocess_get_if_exited (process));
  g_assert_cmpint (g_subprocess_get_exit_status (process), ==, status);
}

static void
test_closed_pipe (void)
{
  g_autoptr (GString) csv = g_string_new ("a,b\n");

  for (int i = 0; i < 200000; i++)
    g_string_append (csv, "123456,654321\n");
  g_free (itn_test_write ("big.csv", csv->str));
  expect_with_closed_output ("convert big.csv -", 0, "");

  g_free (itn_test_write ("out/a.csv", "old\n"));
  itn_test_write_sketch ("a.itn", "R read-csv path=big.csv; S share in<R.table; A write-csv path=- "
                                  "table<S.out1; B write-csv path=out/a.csv table<S.out2;");
  expect_with_closed_output ("run a.itn", 1,
                             "itinera: Standard output was closed early, so the run stopped before "
                             "it had written its files.\n");
  assert_nothing_written ();
}

static struct stat
look_at (const char *name)
{
  g_autofree char *path = itn_test_path (name);
  struct stat status;

  g_assert_no_errno (stat (path, &status));
  return status;
}

/* Kills it once it has saved some progress. FALSE if the run was done by then. */
static gboolean
kill_midway (int count)
{
  g_autofree char *arguments = g_strdup_printf (
      "run a.itn --set to=%d --threads 2 --checkpoint saved --checkpoint-every 0.01", count);
  g_autoptr (GSubprocess) process = itn_command_start (arguments);
  GPollableInputStream *shown = G_POLLABLE_INPUT_STREAM (g_subprocess_get_stdout_pipe (process));
  g_auto (ItnOutcome) outcome = { 0 };
  char unread[65536];
  struct stat last;

  await_output (process);
  last = look_at ("saved");
  for (int saves = 0; saves < 2 && look_at ("out/a.csv").st_size == strlen ("old\n");
       g_usleep (1000))
    {
      struct stat now = look_at ("saved");

      saves += now.st_mtim.tv_nsec != last.st_mtim.tv_nsec;
      last = now;
      g_pollable_input_stream_read_nonblocking (shown, unread, sizeof unread, NULL, NULL);
    }
  g_subprocess_force_exit (process);
  outcome = itn_command_finish (process, NULL);
  g_assert_cmpstr (outcome.err, ==, "");
  return look_at ("out/a.csv").st_size == strlen ("old\n");
}

static void
test_kill_and_resume (void)
{
  g_autoptr (GString) expected = g_string_new ("seed,n\n");
  g_auto (ItnOutcome) resumed = { 0 };
  int count = 500;

  do
    write_counting ();
  while (!kill_midway (count *= 3));

  itn_command_expect_message ("run saved --set to=1", 2, "takes no --set");
  g_free (itn_test_write ("a.itn", "no longer needed"));
  resumed = itn_command_expect ("run saved", 0);
  for (int n = 1; n <= count; n++)
    g_string_append_printf (expected, "7,%d\n", n);
  itn_assert_file ("out/a.csv", expected->str);
  g_assert_false (g_str_has_prefix (resumed.out, "1\n"));
}

static void
test_pipe_cannot_be_saved (void)
{
  write_counting ();
  itn_command_expect_message ("run a.itn --set Save.path=- --checkpoint saved", 1, "Save: ");
}

/* An endless source that presses Ctrl+C itself: once, or until it is stopped. */
static gboolean heeds_finish;

static ItnStep
interrupt (const void *settings, void *state, ItnFiring *firing, GError **error)
{
  gboolean *has_pressed = state;

  if (heeds_finish && itn_firing_should_finish (firing))
    return ITN_STEP_DONE;
  if (!*has_pressed || !heeds_finish)
    kill (getpid (), SIGINT);
  *has_pressed = TRUE;
  return itn_firing_wait_until (firing, g_get_monotonic_time () + 20000);
}

static gboolean
always (const void *settings)
{
  return TRUE;
}

static const ItnModuleType interrupt_module = {
  .name = "interrupt",
  .title = "Interrupt",
  .purity = ITN_VOLATILE,
  .outputs = ITN_PORTS ({ "out", &itn_number_type, .yields = ITN_YIELDS_MANY }),
  .is_endless = always,
  .next = interrupt,
  .state = { sizeof (gboolean) },
};

static void
test_endless (void)
{
  g_autofree char *path = itn_test_path ("a.itn");
  ItnArguments arguments = { .operands = (char *[]){ path, NULL }, .quiet = TRUE };

  g_assert_true (itn_registry_add_module (&interrupt_module, NULL));
  itn_test_write_sketch ("a.itn", "Source interrupt;");
  heeds_finish = TRUE;
  g_assert_cmpint (itn_command_run (&arguments), ==, 0);
  heeds_finish = FALSE;
  g_assert_cmpint (itn_command_run (&arguments), ==, 130);
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  itn_test_watchdog ("a run that should have stopped");
  g_test_add_func ("/stopping/endless", test_endless);
  g_test_add_data_func ("/stopping/interrupt", GINT_TO_POINTER (SIGINT), test_signal);
  g_test_add_data_func ("/stopping/terminate", GINT_TO_POINTER (SIGTERM), test_signal);
  g_test_add_func ("/stopping/closed-pipe", test_closed_pipe);
  g_test_add_func ("/stopping/kill-and-resume", test_kill_and_resume);
  g_test_add_func ("/stopping/pipe-cannot-be-saved", test_pipe_cannot_be_saved);
  return g_test_run ();
}
