#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "base/archive.h"
#include "writing.h"

#define KILL_ROWS 60
#define ROW_BYTES 30000

/* Writes the checkpoint "run", which also holds the number of the next row. */
static void
save (ItnOutputs *outputs, int next_row)
{
  g_autofree char *path = itn_test_path ("run");
  g_autoptr (GError) error = NULL;
  GVariant *saved = itn_outputs_save (outputs, path, &error);

  g_assert_no_error (error);
  g_assert_true (
      itn_archive_write (path, "test", 1, g_variant_new ("(iv)", next_row, saved), NULL));
  itn_outputs_saved (outputs, path);
}

static ItnOutputs *
load (int *next_row, GError **error)
{
  g_autofree char *path = itn_test_path ("run");
  g_autoptr (GVariant) state = itn_archive_read (path, "test", 1, "(iv)", NULL);
  g_autoptr (GVariant) saved = NULL;

  g_variant_get (state, "(iv)", next_row, &saved);
  return itn_outputs_load (path, saved, error);
}

static ItnOutputs *
resume (int *next_row)
{
  g_autoptr (GError) error = NULL;
  ItnOutputs *outputs = load (next_row, &error);

  g_assert_no_error (error);
  itn_outputs_resume (outputs, &error);
  g_assert_no_error (error);
  return outputs;
}

static void
assert_not_loaded (const char *reason)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (load (NULL, &error));
  itn_assert_contains (error->message, reason);
}

/* Changes the file in place; `mode` is as for fopen(). */
static void
meddle (const char *name, const char *mode, const char *text)
{
  g_autofree char *path = itn_test_path (name);
  FILE *file = fopen (path, mode);

  fputs (text, file);
  fclose (file);
}

/* A run that went on after its checkpoint, and never ended. */
static void
leave_run (void)
{
  g_autoptr (ItnOutputs) outputs = itn_outputs_new ();

  meddle ("log", "w", "old ");
  meddle ("late", "w", "old ");
  put (outputs, "table", ITN_OUTPUT_REPLACE, "1");
  put (outputs, "log", ITN_OUTPUT_APPEND, "1");
  save (outputs, 0);
  put (outputs, "table", ITN_OUTPUT_REPLACE, "2");
  put (outputs, "log", ITN_OUTPUT_APPEND, "2");
  save (outputs, 0);
  put (outputs, "table", ITN_OUTPUT_REPLACE, "x");
  put (outputs, "log", ITN_OUTPUT_APPEND, "x");
  put (outputs, "late", ITN_OUTPUT_APPEND, "x");
}

static char *
find_pack (void)
{
  g_autofree char *listing = itn_test_list_folder ("run.outputs");
  g_auto (GStrv) names = g_strsplit (listing, " ", -1);
  char *pack = NULL;

  for (char **name = names; *name != NULL; name++)
    if (g_str_has_suffix (*name, ".pack"))
      {
        g_assert_null (pack);
        pack = g_build_filename ("run.outputs", *name, NULL);
      }
  return pack;
}

static void
test_resume_twice (void)
{
  g_autofree char *pack = NULL;

  leave_run ();
  pack = find_pack ();
  itn_assert_file (pack, "12");
  itn_outputs_free (load (NULL, NULL));
  itn_assert_file ("log", "old 12x");

  for (int round = 0; round < 2; round++)
    {
      g_autoptr (ItnOutputs) outputs = resume (NULL);

      itn_assert_file ("late", "old ");
      put (outputs, "table", ITN_OUTPUT_REPLACE, "3");
      put (outputs, "log", ITN_OUTPUT_APPEND, "3");
      put (outputs, "late", ITN_OUTPUT_APPEND, "3");
      publish (outputs);
      itn_assert_file ("table", "123");
      itn_assert_file ("log", "old 123");
      itn_assert_file ("late", "old 3");
    }
}

static void
test_changes_are_refused (void)
{
  static const struct
  {
    const char *name, *mode, *text, *reason, *left;
  } changes[] = {
    { "log", "a", "theirs", "cut the file to 6 bytes", "old 12xtheirs" },
    { "late", "a", "theirs", "cut the file to 4 bytes", "old xtheirs" },
    { "log", "w", "old 12y", "this run's own", "old 12y" },
    { "log", "w", "old 92x", "have changed", "old 92x" },
    { "log", "w", "old", "shorter", "old" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++)
    {
      leave_run ();
      meddle (changes[i].name, changes[i].mode, changes[i].text);
      assert_not_loaded (changes[i].reason);
      itn_assert_file (changes[i].name, changes[i].left);
    }
}

static void
test_change_while_paused (void)
{
  g_autoptr (ItnOutputs) outputs = NULL;

  leave_run ();
  outputs = load (NULL, NULL);
  meddle ("late", "a", "theirs");
  g_assert_false (itn_outputs_resume (outputs, NULL));
  itn_assert_file ("log", "old 12x");
  itn_assert_file ("late", "old xtheirs");
}

static void
test_rows_between_ours (void)
{
  g_autoptr (ItnOutputs) outputs = itn_outputs_new ();

  put (outputs, "log", ITN_OUTPUT_APPEND, "1");
  save (outputs, 0);
  meddle ("log", "a", "theirs");
  put (outputs, "log", ITN_OUTPUT_APPEND, "2");
  assert_not_loaded ("this run's own");

  save (outputs, 0);
  put (outputs, "log", ITN_OUTPUT_APPEND, "3");
  itn_outputs_free (resume (NULL));
  itn_assert_file ("log", "1theirs2");
}

static void
test_damaged_pack (void)
{
  g_autofree char *pack = NULL;

  leave_run ();
  pack = find_pack ();
  meddle (pack, "w", "13");
  assert_not_loaded ("missing or damaged");
  meddle (pack, "w", "1");
  assert_not_loaded ("missing or damaged");
}

/* As when a checkpoint from elsewhere names a path where this machine has a file of its own. */
static void
test_unrelated_files_are_safe (void)
{
  g_autoptr (ItnOutputs) outputs = NULL;
  g_autoptr (GError) error = NULL;

  leave_run ();
  g_free (itn_test_write ("table", "precious"));
  outputs = resume (NULL);
  g_assert_false (itn_outputs_publish (outputs, &error));
  itn_assert_contains (error->message, "left alone");
  itn_assert_file ("table", "precious");

  put (outputs, "log", ITN_OUTPUT_APPEND, "x");
  g_free (itn_test_write ("log", "old 12x"));
  assert_not_loaded ("this run's own");
  itn_assert_file ("log", "old 12x");
}

static void
test_other_state (void)
{
  g_autoptr (GVariant) other = g_variant_ref_sink (g_variant_new_string ("other"));

  g_assert_null (itn_outputs_load ("run", other, NULL));
}

static char *
make_row (int row)
{
  return g_strnfill (ROW_BYTES, (char) ('A' + row));
}

static void
write_rows (ItnOutputs *outputs, int first)
{
  for (int row = first; row < KILL_ROWS; row++)
    {
      g_autofree char *text = make_row (row);

      put (outputs, "out/table", ITN_OUTPUT_REPLACE, text);
      put (outputs, row < KILL_ROWS - 15 ? "out/log" : "out/late", ITN_OUTPUT_APPEND, text);
      if (row % 20 == 0)
        save (outputs, row + 1);
    }
  publish (outputs);
}

static void
assert_rows (const char *name, int first, int end)
{
  g_autofree char *path = itn_test_path (name);
  g_autofree char *contents = itn_test_read (path);

  g_assert_cmpuint (strlen (contents), ==, (gsize) (end - first) * ROW_BYTES);
  for (int row = first; row < end; row++)
    {
      g_autofree char *text = make_row (row);

      g_assert_true (memcmp (contents + (row - first) * ROW_BYTES, text, ROW_BYTES) == 0);
    }
  g_assert_no_errno (unlink (path));
}

static gint64
get_size (const char *name)
{
  g_autofree char *path = itn_test_path (name);
  struct stat status;

  return stat (path, &status) == 0 ? status.st_size : 0;
}

/* Resumes in a child, and kills it once the appended files have about `bytes`. */
static void
resume_and_kill (gint64 bytes)
{
  pid_t child = fork ();
  int status = 0, next_row = 0;

  if (child == 0)
    {
      ItnOutputs *outputs = resume (&next_row);

      write_rows (outputs, next_row);
      _exit (0);
    }
  while (waitpid (child, &status, WNOHANG) == 0)
    if (get_size ("out/log") + get_size ("out/late") >= bytes)
      {
        g_usleep (g_test_rand_int_range (0, 200));
        kill (child, SIGKILL);
      }
  g_assert_true (status == 0 || (WIFSIGNALED (status) && WTERMSIG (status) == SIGKILL));
}

static void
test_killed (void)
{
  for (int trial = 0; trial < 20; trial++)
    {
      g_autoptr (ItnOutputs) fresh = itn_outputs_new ();
      g_autoptr (ItnOutputs) outputs = NULL;
      int next_row = 0;

      save (fresh, 0);
      g_free (itn_test_path ("out/table"));
      for (int kills = 0; kills < 2; kills++)
        resume_and_kill (g_test_rand_int_range (0, KILL_ROWS * ROW_BYTES));
      outputs = resume (&next_row);
      write_rows (outputs, next_row);

      assert_listing ("out", "late log table");
      assert_rows ("out/table", 0, KILL_ROWS);
      assert_rows ("out/log", 0, KILL_ROWS - 15);
      assert_rows ("out/late", KILL_ROWS - 15, KILL_ROWS);
    }
}

/* The system ends the child in the middle of a write, which a timed kill seldom does. */
static void
test_half_written (void)
{
  g_autoptr (ItnOutputs) outputs = itn_outputs_new ();
  g_autofree char *old = g_strnfill (2000, 'o');
  pid_t child;
  int status;

  meddle ("log", "w", old);
  save (outputs, 0);
  child = fork ();
  if (child == 0)
    {
      setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 2005, 2005 });
      signal (SIGXFSZ, _exit);
      put (outputs, "log", ITN_OUTPUT_APPEND, "one\n");
      put (outputs, "log", ITN_OUTPUT_APPEND, "two\n");
      _exit (0);
    }
  waitpid (child, &status, 0);
  g_assert_cmpint (get_size ("log"), ==, 2005);
  itn_outputs_free (resume (NULL));
  itn_assert_file ("log", old);
}

void
add_checkpoint_tests (void)
{
  g_test_add_func ("/outputs/checkpoints/resume-twice", test_resume_twice);
  g_test_add_func ("/outputs/checkpoints/changes-are-refused", test_changes_are_refused);
  g_test_add_func ("/outputs/checkpoints/change-while-paused", test_change_while_paused);
  g_test_add_func ("/outputs/checkpoints/rows-between-ours", test_rows_between_ours);
  g_test_add_func ("/outputs/checkpoints/damaged-pack", test_damaged_pack);
  g_test_add_func ("/outputs/checkpoints/unrelated-files", test_unrelated_files_are_safe);
  g_test_add_func ("/outputs/checkpoints/other-state", test_other_state);
  g_test_add_func ("/outputs/checkpoints/killed", test_killed);
  g_test_add_func ("/outputs/checkpoints/half-written", test_half_written);
}
