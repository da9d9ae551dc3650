/* Saving a run, and what a saved run refuses. The random graphs resume from every kind of place. */
#include "support/files.h"
#include "support/probes.h"
#include "support/running.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/stat.h>

/* It waits for the gate after writing three rows to each file. */
#define HALF_WAY                                                                                   \
  "First test-rows rows=3 path=input; Second test-rows rows=2 start=7 gated=true;"                 \
  "All queue ordered=true in1<First.table in2<Second.table; Both share in<All.out;"                \
  "Out test-log path=out table<Both.out1; Log test-log path=log append=true table<Both.out2"
#define ALL_ROWS "0\n1\n2\n7\n8\n"

static char *
save (ItnRun *run)
{
  g_autoptr (GError) error = NULL;
  char *path = itn_test_path ("saved");

  itn_run_checkpoint (run, path, &error);
  g_assert_no_error (error);
  return path;
}

/* Returns the checkpoint's path. The run goes on to its end, or else is aborted. */
static char *
save_half_way (gboolean go_on)
{
  g_free (itn_test_write ("input", "data"));

  g_autoptr (ItnPool) pool = itn_pool_new (2);
  g_autoptr (ItnRun) run = itn_test_run_new (HALF_WAY, pool, 1);

  itn_run_resume (run);
  itn_test_await_file ("log", "2\n");

  char *path = save (run);

  itn_probes_open_gate ();
  if (go_on)
    itn_event_unref (itn_test_complete (run));
  return path;
}

/* NULL if it is done, and otherwise why not. */
static char *
resume (const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (ItnPool) pool = itn_pool_new (2);
  g_autoptr (ItnRun) run = itn_run_load (path, pool, &error);

  return run != NULL && itn_run_complete (run, &error) ? NULL : g_strdup (error->message);
}

static void
test_resumes_more_than_once (void)
{
  g_autofree char *path = save_half_way (TRUE);
  g_autofree char *other = itn_test_path ("out");

  g_assert_true (itn_file_is_checkpoint (path));
  g_assert_false (itn_file_is_checkpoint (other));
  for (int i = 0; i < 2; i++)
    {
      g_assert_no_errno (g_remove (other));
      g_assert_cmpstr (resume (path), ==, NULL);
      itn_assert_file ("out", ALL_ROWS);
      itn_assert_file ("log", ALL_ROWS);
    }
}

static void
test_loading_writes_nothing (void)
{
  g_autofree char *path = save_half_way (TRUE);
  g_autoptr (ItnPool) pool = itn_pool_new (1);
  g_autoptr (ItnRun) run = itn_run_load (path, pool, NULL);

  g_assert_cmpint (itn_run_settle (run), ==, ITN_RUN_PAUSED);
  g_clear_pointer (&run, itn_run_free);
  itn_assert_file ("log", ALL_ROWS);
}

static void
test_others_appended_rows_are_kept (void)
{
  g_autofree char *path = save_half_way (TRUE);
  g_autofree char *log = itn_test_path ("log");
  FILE *file = fopen (log, "a");

  fputs ("theirs\n", file);
  fclose (file);
  g_free (resume (path));

  g_autofree char *text = itn_test_read (log);

  g_assert_true (g_str_has_prefix (text, ALL_ROWS "theirs\n"));
}

static void
test_long_firing_is_not_interrupted (void)
{
  g_autoptr (ItnPool) pool = itn_pool_new (1);
  g_autoptr (ItnRun) run =
      itn_test_run_new ("Rows test-rows rows=1 start=4; Long test-join gated=true a<Rows.table;"
                        "Out test-write path=out value<Long.number",
                        pool, 1);

  itn_run_resume (run);
  itn_probes_await (itn_probes_count_polls, 1);

  g_autofree char *path = save (run);

  itn_probes_await (itn_probes_count_polls, itn_probes_count_polls () + 2);
  itn_probes_open_gate ();
  itn_event_unref (itn_test_complete (run));
  g_assert_cmpint (itn_probes_count_gated (), ==, 1);
  itn_assert_file ("out", "223\n"); /* 7 * 31 + 4 + 1, plus 1 */

  g_free (itn_test_write ("out", ""));
  g_assert_cmpstr (resume (path), ==, NULL);
  g_assert_cmpint (itn_probes_count_gated (), ==, 2);
  itn_assert_file ("out", "223\n");
}

static void
test_finished_work_is_not_done_again (void)
{
  g_autoptr (ItnPool) pool = itn_pool_new (2);
  g_autoptr (ItnRun) run =
      itn_test_run_new ("Rows test-rows rows=200; Count test-fold table<Rows.table;"
                        "Long test-join gated=true a<Count.evens;"
                        "Out test-write path=out value<Long.number",
                        pool, 1);

  itn_run_resume (run);
  itn_probes_await (itn_probes_count_polls, 1);

  g_autofree char *path = save (run);

  g_clear_pointer (&run, itn_run_free);
  itn_probes_reset ();
  itn_probes_open_gate ();
  g_assert_cmpstr (resume (path), ==, NULL);
  itn_assert_file ("out", "101\n");
  g_assert_cmpint (itn_probes_count_calls (), ==, 3); /* "Long", and two steps of "Out" */
}

static void
test_changed_linked_itinerary_is_refused (void)
{
  g_autofree char *xml = itn_test_sketch ("Rows test-rows rows=2; Out outlet in<Rows.table");
  g_autofree char *linked = itn_test_write ("part.itn", xml);
  g_autoptr (ItnPool) pool = itn_pool_new (1);
  g_autoptr (ItnRun) run =
      itn_test_run_new ("Part nested path=part.itn; Out test-log path=out table<Part.Out", pool, 1);
  g_autofree char *path = save (run);

  g_assert_cmpstr (resume (path), ==, NULL);
  itn_assert_file ("out", "0\n1\n");
  g_free (itn_test_write ("part.itn", "<itinerary format='1'/>"));

  g_autofree char *message = resume (path);

  itn_assert_contains (message, linked);
}

static void
test_changed_input_is_refused (void)
{
  g_autofree char *path = save_half_way (FALSE);
  g_autofree char *input = itn_test_write ("input", "other data");
  g_autofree char *changed = resume (path);

  itn_assert_contains (changed, input);
  g_assert_no_errno (g_remove (input));

  g_autofree char *gone = resume (path);

  itn_assert_contains (gone, input);
}

static void
test_damage_is_refused (void)
{
  g_autofree char *path = save_half_way (FALSE);
  g_autofree char *bytes = NULL;
  gsize length;

  g_assert_true (g_file_get_contents (path, &bytes, &length, NULL));
  for (gsize place = 0; place < length; place += 1 + place / 4)
    for (int cut = 0; cut < 2; cut++)
      {
        bytes[place] ^= 0x10;
        g_assert_true (g_file_set_contents_full (path, bytes, (gssize) (cut ? place : length),
                                                 G_FILE_SET_CONTENTS_NONE, 0600, NULL));
        bytes[place] ^= 0x10;

        g_autofree char *message = resume (path);

        itn_assert_contains (message, "saved");
      }
}

/* The checkpoint fails, and the run goes on. */
static void
check_pipe_is_refused (const char *sketch)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *pipe = itn_test_path ("pipe");
  g_autofree char *path = itn_test_path ("saved");
  g_autoptr (ItnPool) pool = itn_pool_new (2);

  g_assert_no_errno (mkfifo (pipe, 0600));

  int other_end = open (pipe, O_RDWR | O_CLOEXEC);
  g_autoptr (ItnRun) run = itn_test_run_new (sketch, pool, 1);

  itn_run_resume (run);
  itn_test_await_file ("log", "1\n");
  g_assert_false (itn_run_checkpoint (run, path, &error));
  itn_assert_contains (error->message, "Piped");
  itn_assert_file ("saved", NULL);
  itn_run_finish (run);
  itn_event_unref (itn_test_complete (run));
  close (other_end);
}

static void
test_reading_a_pipe_is_refused (void)
{
  check_pipe_is_refused ("Piped test-rows path=pipe endless=true wait=1000;"
                         "Log test-log path=log table<Piped.table");
}

static void
test_writing_a_pipe_is_refused (void)
{
  check_pipe_is_refused ("Rows test-rows endless=true wait=1000; Both share in<Rows.table;"
                         "Piped test-log path=pipe table<Both.out1;"
                         "Log test-log path=log table<Both.out2");
}

static void
test_failed_save_leaves_the_run_going (void)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *input = itn_test_write ("input", "data");
  g_autofree char *path = g_build_filename (input, "saved", NULL);
  g_autoptr (ItnPool) pool = itn_pool_new (2);
  g_autoptr (ItnRun) run = itn_test_run_new (HALF_WAY, pool, 1);

  itn_run_resume (run);
  itn_test_await_file ("log", "2\n");
  g_assert_false (itn_run_checkpoint (run, path, &error));
  itn_assert_contains (error->message, path);
  itn_probes_open_gate ();
  itn_run_settle (run);

  g_autoptr (ItnEvent) event = itn_run_take_event (run);

  g_assert_no_error (event->error);
  g_assert_cmpint (event->state, ==, ITN_RUN_DONE);
  itn_assert_file ("out", ALL_ROWS);
}

int
main (int argc, char **argv)
{
  itn_probes_test_init (&argc, &argv, NULL);
  itn_probes_add_test ("/checkpoint/resumes-more-than-once", test_resumes_more_than_once);
  itn_probes_add_test ("/checkpoint/loading-writes-nothing", test_loading_writes_nothing);
  itn_probes_add_test ("/checkpoint/others-appended-rows-are-kept",
                       test_others_appended_rows_are_kept);
  itn_probes_add_test ("/checkpoint/long-firing-is-not-interrupted",
                       test_long_firing_is_not_interrupted);
  itn_probes_add_test ("/checkpoint/finished-work-is-not-done-again",
                       test_finished_work_is_not_done_again);
  itn_probes_add_test ("/checkpoint/changed-linked-itinerary-is-refused",
                       test_changed_linked_itinerary_is_refused);
  itn_probes_add_test ("/checkpoint/changed-input-is-refused", test_changed_input_is_refused);
  itn_probes_add_test ("/checkpoint/damage-is-refused", test_damage_is_refused);
  itn_probes_add_test ("/checkpoint/reading-a-pipe-is-refused", test_reading_a_pipe_is_refused);
  itn_probes_add_test ("/checkpoint/writing-a-pipe-is-refused", test_writing_a_pipe_is_refused);
  itn_probes_add_test ("/checkpoint/failed-save-leaves-the-run-going",
                       test_failed_save_leaves_the_run_going);
  return g_test_run ();
}
