/* The probes whose work the engine spreads over threads: sources, map, fold and whole. */
#include "support/probes-private.h"

typedef struct
{
  gint64 first, count;
  gboolean ends_table;
} Stretch;

static gboolean
emit_stretch (gpointer data, ItnFiring *firing, GError **error)
{
  const Stretch *stretch = data;

  if (!probe_enter (error))
    return FALSE;
  itn_firing_emit_batch (firing, 0, probe_count_up (stretch->first, stretch->count));
  if (stretch->ends_table)
    itn_firing_end_table (firing, 0);
  return TRUE;
}

static ItnStep
next_stretch (const ProbeSettings *settings,
              ProbeState *state,
              gboolean many,
              ItnFiring *firing,
              GError **error)
{
  if (settings->tables == 0 || (settings->endless && itn_firing_should_finish (firing)))
    return ITN_STEP_DONE;

  ItnStep entered = probe_enter_step (settings, state, firing, error);

  if (entered != ITN_STEP_DONE)
    return entered;
  if (settings->path != NULL && state->count == 0 && state->place == 0)
    itn_firing_note_input (firing, settings->path);

  /* An endless test-rows has one table without end; an endless test-tables, ever more tables. */
  gint64 rows = settings->endless && !many ? G_MAXINT32 : settings->rows;
  Stretch stretch = {
    .first = settings->start + probe_get_number (firing, 0) + state->count * rows + state->place,
    .count = MIN (rows - state->place, itn_firing_get_batch_rows (firing)),
  };

  state->place += stretch.count;
  if (state->place == rows)
    {
      stretch.ends_table = many;
      state->place = 0;
      state->count++;
    }
  if (settings->defer)
    itn_firing_defer (firing, emit_stretch, g_memdup2 (&stretch, sizeof stretch), g_free);
  else if (!emit_stretch (&stretch, firing, error))
    return ITN_STEP_FAILED;
  return settings->endless || state->count < settings->tables ? ITN_STEP_AGAIN : ITN_STEP_DONE;
}

static ItnStep
rows_next (const void *settings, void *state, ItnFiring *firing, GError **error)
{
  return next_stretch (settings, state, FALSE, firing, error);
}

static ItnStep
tables_next (const void *settings, void *state, ItnFiring *firing, GError **error)
{
  return next_stretch (settings, state, TRUE, firing, error);
}

static gboolean
is_endless (const void *settings)
{
  return ((const ProbeSettings *) settings)->endless;
}

const ItnModuleType probe_rows = {
  PROBE ("test-rows"),
  PROBE_STATE,
  .inputs = ITN_PORTS ({ PROBE_ADD }),
  .outputs = ITN_PORTS ({ "table", &itn_table_type }),
  .is_endless = is_endless,
  .next = rows_next,
};

const ItnModuleType probe_tables = {
  PROBE ("test-tables"),
  PROBE_STATE,
  .inputs = ITN_PORTS ({ PROBE_ADD }),
  .outputs = ITN_PORTS ({ "table", &itn_table_type, .yields = ITN_YIELDS_MANY }),
  .is_endless = is_endless,
  .next = tables_next,
};

static gboolean
map_batch (const void *data, ItnBatch *batch, ItnFiring *firing, GError **error)
{
  const ProbeSettings *settings = data;
  g_autoptr (GArray) rows = probe_read (batch);
  gint64 add = probe_get_number (firing, 1) + settings->start;

  if (!probe_enter (error))
    return FALSE;
  for (guint output = 0; output < 2; output++)
    {
      g_autofree gint64 *kept = g_new (gint64, rows->len);
      gint64 count = 0;

      for (guint i = 0; i < rows->len; i++)
        {
          gint64 n = (g_array_index (rows, gint64, i) * settings->times + add) % ITN_PROBE_MODULUS;

          if ((settings->drop > 0 && n % settings->drop == 0) == output)
            kept[count++] = n;
        }
      if (itn_firing_wants (firing, output))
        itn_firing_emit_batch (firing, output, probe_batch (kept, count));
    }
  return TRUE;
}

const ItnModuleType probe_map = {
  PROBE ("test-map"),
  .inputs = ITN_PORTS ({ PROBE_BATCHES }, { PROBE_ADD }),
  .outputs = ITN_PORTS ({ "table", &itn_table_type }, { "rejected", &itn_table_type }),
  .map = map_batch,
};

/* Mixing a stretch of rows into h gives h * `factor` + `mixed`. */
typedef struct
{
  gint64 factor, mixed, evens;
  double harmonic;
} Summary;

static Summary
summarise (ItnBatch *batch)
{
  g_autoptr (GArray) rows = probe_read (batch);
  Summary summary = { .factor = 1 };

  for (guint i = 0; i < rows->len; i++)
    {
      gint64 n = g_array_index (rows, gint64, i);

      summary.factor = summary.factor * 31 % ITN_PROBE_MODULUS;
      summary.mixed = probe_mix (summary.mixed, n);
      summary.evens += n % 2 == 0;
      summary.harmonic += 1.0 / (double) (n + 1);
    }
  return summary;
}

static gint64
mix_summary (gint64 mixed, const Summary *summary)
{
  return (mixed * summary->factor + summary->mixed) % ITN_PROBE_MODULUS;
}

static gpointer
fold_partial (const void *settings, ItnBatch *batch, ItnFiring *firing, GError **error)
{
  Summary summary = summarise (batch);

  return probe_enter (error) ? g_memdup2 (&summary, sizeof summary) : NULL;
}

static gboolean
fold_merge (const void *settings, void *data, gpointer partial, GError **error)
{
  ProbeState *state = data;
  const Summary *summary = partial;

  state->mixed = mix_summary (state->place++ == 0 ? 7 : state->mixed, summary);
  state->count += summary->evens;
  state->sum += summary->harmonic;
  return probe_enter (error);
}

static gboolean
fold_result (const void *settings, const void *data, ItnFiring *firing, GError **error)
{
  const ProbeState *state = data;
  gint64 digest = (state->mixed + probe_get_number (firing, 1)) % ITN_PROBE_MODULUS;

  itn_firing_emit (firing, 0, itn_value_new_integer (digest));
  itn_firing_emit (firing, 1, itn_value_new_integer (state->count));
  itn_firing_emit (firing, 2, itn_value_new_real (state->sum));
  return probe_enter (error) && itn_job_poll (itn_firing_get_job (firing), error);
}

const ItnModuleType probe_fold = {
  PROBE ("test-fold"),
  PROBE_STATE,
  .inputs = ITN_PORTS ({ PROBE_BATCHES }, { PROBE_ADD }),
  .outputs = ITN_PORTS ({ "digest", &itn_number_type },
                        { "evens", &itn_number_type },
                        { "harmonic", &itn_number_type }),
  .partial = fold_partial,
  .free_partial = g_free,
  .merge = fold_merge,
  .result = fold_result,
};

typedef struct
{
  ItnTable *table;
  Summary *summaries; /* by batch */
} Survey;

static gboolean
survey_batch (gpointer data, gint64 index, ItnJob *job, GError **error)
{
  Survey *survey = data;

  survey->summaries[index] = summarise (itn_table_get_batch (survey->table, (guint) index));
  return probe_enter (error) && itn_job_poll (job, error);
}

static gboolean
digest_in_parallel (ItnTable *table, ItnJob *job, gint64 *digest, GError **error)
{
  guint count = itn_table_get_n_batches (table);
  g_autofree Summary *summaries = g_new0 (Summary, count);

  if (!itn_job_loop (job, count, survey_batch, &(Survey){ table, summaries }, error))
    return FALSE;
  *digest = 7;
  for (guint i = 0; i < count; i++)
    *digest = mix_summary (*digest, &summaries[i]);
  return TRUE;
}

static gboolean
join_fire (const void *data, ItnFiring *firing, GError **error)
{
  const ProbeSettings *settings = data;
  ItnJob *job = itn_firing_get_job (firing);
  gint64 mixed = 0;

  if (!probe_enter (error) || (settings->gated && !probe_work_until_open (job, error)))
    return FALSE;
  for (guint input = 0; input < 3; input++)
    {
      ItnValue *value = itn_firing_get_input (firing, input);
      gint64 digest;

      if (value == NULL)
        continue;
      if (itn_value_get_type (value) != &itn_table_type)
        digest = probe_digest (value);
      else if (!digest_in_parallel (itn_value_get_table (value), job, &digest, error))
        return FALSE;
      mixed = probe_mix (mixed, digest);
    }

  g_autoptr (ItnBatch) batch = probe_count_up (mixed, mixed % 4);

  itn_firing_emit (firing, 0, itn_value_new_integer (mixed));
  itn_firing_emit (firing, 1, itn_value_new_table (itn_table_new (&batch, 1)));
  return TRUE;
}

const ItnModuleType probe_join = {
  PROBE ("test-join"),
  .inputs = ITN_PORTS ({ "a", &itn_any_type },
                       { "b", &itn_any_type, .optional = TRUE },
                       { "c", &itn_any_type, .optional = TRUE }),
  .outputs = ITN_PORTS ({ "number", &itn_number_type }, { "table", &itn_table_type }),
  .fire = join_fire,
};
