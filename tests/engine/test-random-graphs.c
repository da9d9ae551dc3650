/* Seeded random itineraries, disturbed at random steps and checked against a plain evaluation.
 *
 * ITINERA_TEST_SEEDS=COUNT tries more of them, and ITINERA_TEST_SEEDS=FIRST+COUNT others.
 */
#include "support/files.h"
#include "support/probes-private.h"
#include "support/random-graph.h"
#include "support/running.h"

#include <sys/wait.h>
#include <unistd.h>

#define DEFAULT_SEEDS 30
#define OLD_CONTENTS "old\n"
/* What a wire may count for a batch beyond the batch's own bytes. */
#define PACKET_BYTES 128

typedef struct
{
  GRand *random;
  Graph *graph;
  Expected *expected;
  ItnPlan *plan;
  ItnPool *pool;
  guint threads, most_threads;
  ItnRunOptions options;
  char *checkpoint;
  char *story; /* all that is needed to look into a failure */
} Trial;

typedef struct
{
  const char *name;
  void (*func) (Trial *trial, ItnRun **run);
} Scenario;

#define require(trial, condition, ...)                                                             \
  G_STMT_START                                                                                     \
  {                                                                                                \
    if (!(condition))                                                                              \
      {                                                                                            \
        g_printerr ("%s\n", (trial)->story);                                                       \
        g_error (__VA_ARGS__);                                                                     \
      }                                                                                            \
  }                                                                                                \
  G_STMT_END

static int
pick (Trial *trial, int least, int most)
{
  return g_rand_int_range (trial->random, least, most + 1);
}

/* Often early, and otherwise anywhere up to about the end. */
static int
pick_steps (Trial *trial)
{
  return pick (trial, 1, 1 + pick (trial, 0, (int) trial->expected->work / 2));
}

static int
compare_lines (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

static char *
sort_lines (const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  qsort (lines, g_strv_length (lines), sizeof *lines, compare_lines);
  return g_strjoinv ("\n", lines);
}

static void
check_file (Trial *trial, const Node *writer, const char *lines, gboolean done)
{
  g_autofree char *name = node_get_file_name (writer);
  g_autofree char *path = itn_test_path (name);
  g_autofree char *actual = itn_test_read (path);
  g_autofree char *whole = g_strconcat (writer->append ? OLD_CONTENTS : "", lines, NULL);
  g_autofree char *actual_sorted = sort_lines (actual);
  g_autofree char *whole_sorted = sort_lines (whole);
  gboolean shuffled = writer->inputs[0]->shuffled;
  gboolean right;

  if (done)
    right = shuffled ? g_str_equal (actual_sorted, whole_sorted) : g_str_equal (actual, whole);
  else if (!writer->append)
    right = g_str_equal (actual, OLD_CONTENTS);
  else
    right = g_str_has_prefix (actual, OLD_CONTENTS) && g_str_has_suffix (actual, "\n") &&
            (shuffled || trial->expected->left_over || g_str_has_prefix (whole, actual));
  require (trial, right, "%s holds\n%s\nA whole run gives\n%s", name, actual, whole);
}

static void
check_files (Trial *trial, gboolean done)
{
  GHashTableIter iter;
  gpointer writer, lines;

  g_hash_table_iter_init (&iter, trial->expected->files);
  while (g_hash_table_iter_next (&iter, &writer, &lines))
    check_file (trial, writer, lines, done);
}

/* A wire stays within its room, plus the batches that were in flight when it filled. Its figure
 * sums its copies in the overlapping turns of parallel loops. */
static gsize
get_ceiling (Trial *trial, const ItnEdge *edge)
{
  g_autoptr (ItnBatch) largest = probe_count_up (0, MAX (trial->options.batch_rows, 3));
  gsize in_flight = 2 * trial->most_threads + 2;
  /* A step gives one batch, but for test-join's table of up to three rows. */
  gsize batches = in_flight * (edge->from->texts.type == &probe_join ? 3 : 1);
  gsize ceiling =
      trial->options.wire_bytes + batches * (itn_batch_get_bytes (largest) + PACKET_BYTES);

  for (ItnVertex *loop = edge->to->graph->parent; loop != NULL; loop = loop->graph->parent)
    if (*(const gboolean *) itn_settings_get_field (loop->settings, "parallel"))
      ceiling *= in_flight;
  return ceiling;
}

static void
check_wires (Trial *trial, ItnEvent *event)
{
  for (guint i = 0; i < event->n_wires; i++)
    {
      const ItnEdge *edge = g_ptr_array_index (itn_plan_get_analysis (event->plan)->edges, i);
      const ItnWireStatus *wire = &event->wires[i];
      gsize ceiling = get_ceiling (trial, edge);

      require (trial, !wire->grown || trial->graph->may_grow || trial->expected->left_over,
               "The wire from %s to %s grew, though no paths rejoin", edge->from->path,
               edge->to->path);
      /* A reused result is in memory already, and goes on its wire all at once. */
      require (trial, wire->grown || trial->options.cache != NULL || wire->peak_bytes <= ceiling,
               "The wire from %s to %s held %zu bytes, past %zu", edge->from->path, edge->to->path,
               wire->peak_bytes, ceiling);
    }
}

/* For a run that has ended. `may_end` is how a disturbance may have ended it instead. */
static void
check_ending (Trial *trial, ItnRun *run, ItnRunState may_end)
{
  g_autoptr (ItnEvent) event = itn_run_take_event (run);
  ItnRunState natural = trial->expected->left_over ? ITN_RUN_FAILED : ITN_RUN_DONE;

  require (trial, event->state == natural || event->state == may_end, "The run ended %s: %s",
           itn_run_state_get_name (event->state), event->error ? event->error->message : "");
  check_wires (trial, event);
  check_files (trial, event->state == ITN_RUN_DONE);
}

static void
complete (Trial *trial, ItnRun **run)
{
  itn_run_complete (*run, NULL);
  check_ending (trial, *run, trial->expected->left_over ? ITN_RUN_FAILED : ITN_RUN_DONE);
}

/* Whether it paused before its end. */
static gboolean
take_steps (Trial *trial, ItnRun *run)
{
  itn_run_step (run, pick_steps (trial));
  return itn_run_settle (run) == ITN_RUN_PAUSED;
}

/* Lets it run for a moment, from a random place. */
static void
set_going (Trial *trial, ItnRun *run)
{
  take_steps (trial, run);
  itn_run_resume (run);
  g_usleep (pick (trial, 0, 100));
}

static void
plant_fault (Trial *trial, ItnRun **run)
{
  g_autoptr (GError) error = NULL;
  gint64 call = pick_steps (trial);

  itn_probes_plant_fault (call);
  itn_run_complete (*run, &error);
  if (itn_probes_count_calls () < call || trial->expected->left_over)
    {
      complete (trial, run);
      return;
    }
  require (trial,
           error != NULL && error->message[0] == 'M' &&
               g_str_has_suffix (error->message, ITN_PROBE_FAULT),
           "The planted fault gave: %s", error ? error->message : "no error");
  check_ending (trial, *run, ITN_RUN_FAILED);
}

static void
abort_run (Trial *trial, ItnRun **run)
{
  gboolean paused = take_steps (trial, *run);

  if (pick (trial, 0, 1))
    {
      set_going (trial, *run);
      paused = FALSE;
    }
  itn_run_abort (*run);

  ItnRunState state = itn_run_settle (*run);

  require (trial, !paused || state == ITN_RUN_ABORTED, "Abort left it %s",
           itn_run_state_get_name (state));
  check_ending (trial, *run, ITN_RUN_ABORTED);
}

static void
pause_often (Trial *trial, ItnRun **run)
{
  for (guint i = 0; i < 5; i++)
    {
      set_going (trial, *run);
      itn_run_pause (*run);
      if (itn_run_settle (*run) != ITN_RUN_PAUSED)
        break;

      gint64 calls = itn_probes_count_calls ();

      check_files (trial, FALSE);
      require (trial, itn_probes_count_calls () == calls, "Modules went on during a pause");
    }
  complete (trial, run);
}

/* Gives each writer a file from before the run; or else removes those that a run has replaced. */
static void
reset_files (Trial *trial, gboolean to_old)
{
  GHashTableIter iter;
  gpointer writer;

  g_hash_table_iter_init (&iter, trial->expected->files);
  while (g_hash_table_iter_next (&iter, &writer, NULL))
    {
      g_autofree char *name = node_get_file_name (writer);
      g_autofree char *path = itn_test_path (name);

      if (to_old)
        g_free (itn_test_write (name, OLD_CONTENTS));
      else if (!((const Node *) writer)->append && !trial->expected->left_over)
        g_assert_no_errno (unlink (path));
    }
}

/* Saves the run, paused or running, lets it go a little further, and drops it. If it ended before
 * it could be saved, checks that ending and returns FALSE. */
static gboolean
save_and_drop (Trial *trial, ItnRun **run)
{
  g_autoptr (GError) error = NULL;

  if (pick (trial, 0, 1))
    set_going (trial, *run);
  else
    take_steps (trial, *run);
  if (!itn_run_checkpoint (*run, trial->checkpoint, &error))
    {
      require (trial, error->code == ITN_ERROR_ABORTED && itn_run_settle (*run) != ITN_RUN_PAUSED,
               "No checkpoint: %s", error->message);
      complete (trial, run);
      return FALSE;
    }
  if (pick (trial, 0, 3) == 0)
    {
      complete (trial, run);
      reset_files (trial, FALSE);
    }
  else if (pick (trial, 0, 1))
    take_steps (trial, *run);
  g_clear_pointer (run, itn_run_free);
  return TRUE;
}

static void
change_threads (Trial *trial)
{
  trial->threads = pick (trial, 1, 8);
  trial->most_threads = MAX (trial->most_threads, trial->threads);
  g_clear_pointer (&trial->pool, itn_pool_free);
  trial->pool = itn_pool_new (trial->threads);
}

static void
resume_here (Trial *trial, ItnRun **run)
{
  for (int rounds = pick (trial, 1, 3); rounds > 0; rounds--)
    {
      g_autoptr (GError) error = NULL;

      if (!save_and_drop (trial, run))
        return;
      change_threads (trial);
      *run = itn_run_load (trial->checkpoint, trial->pool, &error);
      require (trial, *run != NULL, "The checkpoint was refused: %s", error->message);
    }
  complete (trial, run);
}

static void
resume_elsewhere (Trial *trial, ItnRun **run)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autoptr (GError) error = NULL;

  if (!save_and_drop (trial, run))
    return;

  const char *arguments[] = { program, "--resume", trial->checkpoint, NULL };
  int status = 0;

  g_spawn_sync (NULL, (GStrv) arguments, NULL, G_SPAWN_DEFAULT, NULL, NULL, NULL, NULL, &status,
                &error);
  g_assert_no_error (error);
  require (trial, WIFEXITED (status) && WEXITSTATUS (status) == 3 * trial->expected->left_over,
           "The new process ended with status %d", status);
  check_files (trial, !trial->expected->left_over);
}

/* The new process. Its status for a failed run is none that a sanitizer gives. */
static int
resume_main (const char *checkpoint)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (ItnPool) pool = itn_pool_new (3);

  itn_probes_register ();
  alarm (100);

  g_autoptr (ItnRun) run = itn_run_load (checkpoint, pool, &error);

  g_assert_no_error (error);
  return itn_run_complete (run, NULL) ? 0 : 3;
}

static void
choose_graph (Trial *trial)
{
  do
    {
      g_clear_pointer (&trial->expected, expected_free);
      g_clear_pointer (&trial->graph, graph_free);
      trial->graph = graph_new_random (trial->random);
      trial->expected = graph_evaluate (trial->graph);
    }
  while (trial->expected->work > MAX_WORK);
}

/* Leaves in a cache the results of a run that may have been dropped on the way. */
static void
warm_cache (Trial *trial)
{
  trial->options.cache = itn_cache_new ((gsize) 1 << pick (trial, 10, 22));

  g_autoptr (ItnRun) run = itn_run_new (trial->plan, trial->pool, &trial->options);

  if (pick (trial, 0, 1))
    take_steps (trial, run);
  else
    itn_run_complete (run, NULL);
}

static void
run_trial (const Scenario *scenario, guint32 seed)
{
  g_autoptr (GRand) random =
      g_rand_new_with_seed_array ((guint32[]){ seed, g_str_hash (scenario->name) }, 2);
  g_autofree char *checkpoint = itn_test_path ("saved/run.checkpoint");
  g_autoptr (GError) error = NULL;
  Trial trial = { .random = random, .checkpoint = checkpoint };

  choose_graph (&trial);
  change_threads (&trial);
  trial.options.batch_rows = pick (&trial, 1, 5);
  trial.options.wire_bytes = pick (&trial, 0, 3) == 0 ? pick (&trial, 1, 2000) : 1;
  trial.options.sample_bytes = pick (&trial, 0, 2) == 0 ? pick (&trial, 1, 5000) : 0;

  g_autofree char *xml = graph_write (trial.graph);
  g_autofree char *story = g_strdup_printf (
      "%s, seed %u, %u threads, batches of %d, wires of %zu bytes\n%s", scenario->name, seed,
      trial.threads, (int) trial.options.batch_rows, trial.options.wire_bytes, xml);

  trial.story = story;
  itn_test_watchdog (story);
  trial.plan = itn_test_plan_xml (xml, &error);
  require (&trial, trial.plan != NULL, "No plan: %s", error->message);
  if (pick (&trial, 0, 3) == 0)
    warm_cache (&trial);
  itn_probes_reset ();
  reset_files (&trial, TRUE);

  ItnRun *run = itn_run_new (trial.plan, trial.pool, &trial.options);

  scenario->func (&trial, &run);
  g_clear_pointer (&run, itn_run_free);
  g_clear_pointer (&trial.options.cache, itn_cache_free);
  itn_pool_free (trial.pool);
  itn_plan_unref (trial.plan);
  expected_free (trial.expected);
  graph_free (trial.graph);
  itn_test_watchdog (NULL);
}

static void
test_scenario (gconstpointer data)
{
  const Scenario *scenario = data;
  const char *wanted = g_getenv ("ITINERA_TEST_SEEDS");
  const char *plus = wanted != NULL ? strchr (wanted, '+') : NULL;
  guint64 first = plus != NULL ? g_ascii_strtoull (wanted, NULL, 10) : 0;
  guint64 count =
      wanted != NULL ? g_ascii_strtoull (plus ? plus : wanted, NULL, 10) : DEFAULT_SEEDS;

  /* Starting a process costs more than many runs. */
  if (scenario->func == resume_elsewhere)
    count = (count + 4) / 5;
  g_assert_cmpuint (count, >, 0);
  for (guint64 seed = first; seed < first + count; seed++)
    run_trial (scenario, (guint32) seed);
}

int
main (int argc, char **argv)
{
  static const Scenario scenarios[] = {
    { "undisturbed", complete }, { "failure", plant_fault },    { "abort", abort_run },
    { "pause", pause_often },    { "checkpoint", resume_here }, { "new-process", resume_elsewhere },
  };

  if (argc == 3 && g_str_equal (argv[1], "--resume"))
    return resume_main (argv[2]);

  itn_probes_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (scenarios); i++)
    {
      g_autofree char *path = g_strconcat ("/random-graphs/", scenarios[i].name, NULL);

      g_test_add_data_func (path, &scenarios[i], test_scenario);
    }
  return g_test_run ();
}
