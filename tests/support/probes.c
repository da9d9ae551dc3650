#include "support/files.h"
#include "support/probes-private.h"
#include "support/running.h"

#include <stdatomic.h>

/* Relaxed, so that they order nothing and so hide no race of the engine's from the sanitizer. */
static _Atomic gint64 calls, planted, gate_is_open, gated, polls;

#define GET(counter) atomic_load_explicit (&(counter), memory_order_relaxed)
#define SET(counter, value) atomic_store_explicit (&(counter), value, memory_order_relaxed)
#define COUNT(counter) (atomic_fetch_add_explicit (&(counter), 1, memory_order_relaxed) + 1)

#define SETTING(KIND, field, ...)                                                                  \
  ITN_PROPERTY (KIND, #field, ProbeSettings, field, .title = #field, __VA_ARGS__)

const ItnProperty probe_properties[] = {
  SETTING (INTEGER, rows),  SETTING (INTEGER, tables, .preset = "1"),
  SETTING (INTEGER, start), SETTING (INTEGER, times, .preset = "1"),
  SETTING (INTEGER, drop),  SETTING (INTEGER, wait),
  SETTING (BOOLEAN, defer), SETTING (BOOLEAN, endless),
  SETTING (BOOLEAN, carry), SETTING (BOOLEAN, gated),
  SETTING (PATH, path),     { NULL },
};

const ItnProperty probe_writer_properties[] = {
  SETTING (INTEGER, wait),
  SETTING (BOOLEAN, gated),
  SETTING (BOOLEAN, append),
  SETTING (PATH, path, .writes = TRUE),
  { NULL },
};

void
itn_probes_register (void)
{
  const ItnModuleType *types[] = {
    &probe_rows,    &probe_tables,  &probe_map,   &probe_fold,  &probe_join, &probe_stutter,
    &probe_windows, &probe_scatter, &probe_total, &probe_write, &probe_log,
  };

  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    g_assert_true (itn_registry_add_module (types[i], NULL));
}

void
itn_probes_test_init (int *argc, char ***argv, const ItnModuleType *const *others)
{
  itn_test_init (argc, argv);
  itn_probes_register ();
  for (; others != NULL && *others != NULL; others++)
    g_assert_true (itn_registry_add_module (*others, NULL));
}

static void
run_test (gconstpointer func)
{
  itn_probes_reset ();
  itn_test_watchdog (g_test_get_path ());
  ((GTestFunc) func) ();
  itn_test_watchdog (NULL);
}

void
itn_probes_add_test (const char *path, GTestFunc func)
{
  g_test_add_data_func (path, (gconstpointer) func, run_test);
}

void
itn_probes_reset (void)
{
  SET (calls, 0);
  SET (planted, 0);
  SET (gate_is_open, FALSE);
  SET (gated, 0);
  SET (polls, 0);
}

void
itn_probes_open_gate (void)
{
  SET (gate_is_open, TRUE);
}

gint64
itn_probes_count_calls (void)
{
  return GET (calls);
}

void
itn_probes_plant_fault (gint64 call)
{
  SET (planted, call);
}

gint64
itn_probes_count_gated (void)
{
  return GET (gated);
}

gint64
itn_probes_count_polls (void)
{
  return GET (polls);
}

void
itn_probes_await (gint64 (*count) (void), gint64 least)
{
  while (count () < least)
    g_usleep (200);
}

gboolean
probe_enter (GError **error)
{
  gint64 call = COUNT (calls);

  /* Calls this short would seldom overtake each other on few processors. */
  if (call % 61 == 0)
    g_usleep (1);
  return call != GET (planted) || itn_fail (error, ITN_ERROR_FAILED, ITN_PROBE_FAULT);
}

ItnStep
probe_enter_step (const ProbeSettings *settings,
                  ProbeState *state,
                  ItnFiring *firing,
                  GError **error)
{
  if (!probe_enter (error))
    return ITN_STEP_FAILED;
  if (settings->gated && !GET (gate_is_open))
    return itn_firing_wait_until (firing, g_get_monotonic_time () + 2000);
  if (settings->wait == 0)
    return ITN_STEP_DONE;

  gint64 now = g_get_monotonic_time ();

  if (state->deadline == 0)
    state->deadline = now + settings->wait;
  if (now < state->deadline)
    return itn_firing_wait_until (firing, state->deadline);
  state->deadline = 0;
  return ITN_STEP_DONE;
}

gboolean
probe_work_until_open (ItnJob *job, GError **error)
{
  itn_job_progress (job, 0.25);
  (void) COUNT (gated);
  while (!GET (gate_is_open))
    {
      if (!itn_job_poll (job, error))
        return FALSE;
      (void) COUNT (polls);
      g_usleep (200);
    }
  return TRUE;
}

GVariant *
probe_save (const void *data)
{
  const ProbeState *state = data;

  return g_variant_new ("(xxxd)", state->place, state->count, state->mixed, state->sum);
}

gboolean
probe_restore (const void *settings, void *data, GVariant *saved, GError **error)
{
  ProbeState *state = data;

  g_variant_get (saved, "(xxxd)", &state->place, &state->count, &state->mixed, &state->sum);
  return TRUE;
}

gint64
probe_get_number (ItnFiring *firing, guint input)
{
  ItnValue *value = itn_firing_get_input (firing, input);

  g_assert_cmpint (value != NULL, ==, itn_firing_is_connected (firing, input) != FALSE);
  return value != NULL ? probe_digest (value) : 0;
}

gint64
probe_digest (ItnValue *value)
{
  gint64 digest = 7;

  if (itn_value_get_type (value) != &itn_table_type)
    {
      g_assert_true (itn_value_get_integer (value, &digest));
      return digest;
    }

  ItnTable *table = itn_value_get_table (value);

  for (guint i = 0; i < itn_table_get_n_batches (table); i++)
    {
      g_autoptr (GArray) rows = probe_read (itn_table_get_batch (table, i));

      for (guint row = 0; row < rows->len; row++)
        digest = probe_mix (digest, g_array_index (rows, gint64, row));
    }
  return digest;
}

GArray *
probe_read (ItnBatch *batch)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (gint64));

  if (itn_batch_get_n_rows (batch) > 0)
    {
      g_auto (ItnView) view = itn_column_view (itn_batch_get_column (batch, 0));

      g_array_append_vals (rows, view.integers, (guint) view.length);
    }
  return rows;
}

ItnBatch *
probe_batch (const gint64 *rows, gint64 count)
{
  g_autoptr (ItnSchema) schema = itn_schema_new (&(ItnField){ "n", ITN_INTEGER }, 1);
  g_auto (ItnDraft) draft = itn_draft_new (ITN_INTEGER, count);

  for (gint64 i = 0; i < count; i++)
    draft.integers[i] = rows[i] % ITN_PROBE_MODULUS;

  ItnColumn *column = itn_draft_finish (&draft, count);

  return itn_batch_new_take (schema, &column, count);
}

ItnBatch *
probe_count_up (gint64 first, gint64 count)
{
  g_autofree gint64 *rows = g_new (gint64, count);

  for (gint64 i = 0; i < count; i++)
    rows[i] = first + i;
  return probe_batch (rows, count);
}
