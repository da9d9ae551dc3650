/* The probes that have one state and take one step at a time. */
#include "support/probes-private.h"

#define STUTTER_ROWS 2

static gpointer
read_ahead (const void *settings, ItnBatch *batch, ItnFiring *firing, GError **error)
{
  return probe_enter (error) ? probe_read (batch) : NULL;
}

/* Moves on by `count` in the batch at hand, which has `length` rows. */
static ItnStep
advance (ProbeState *state, gint64 count, gint64 length)
{
  state->place += count;
  if (state->place < length)
    return ITN_STEP_AGAIN;
  state->place = 0;
  return ITN_STEP_DONE;
}

static ItnStep
stutter_batch (const void *data, void *state_data, ItnFiring *firing, GError **error)
{
  const ProbeSettings *settings = data;
  ProbeState *state = state_data;
  ItnStep entered = probe_enter_step (settings, state, firing, error);

  if (entered != ITN_STEP_DONE)
    return entered;

  GArray *rows = itn_firing_get_partial (firing);
  gint64 count = MIN (rows->len - state->place, STUTTER_ROWS);
  gint64 given[STUTTER_ROWS] = { 0 };

  g_assert_cmpint (rows->len, ==, itn_batch_get_n_rows (itn_firing_get_batch (firing)));
  for (gint64 i = 0; i < count; i++)
    {
      gint64 n = g_array_index (rows, gint64, state->place + i);

      state->mixed = probe_mix (state->mixed, n);
      given[i] = settings->carry ? state->mixed : n + 1;
    }
  itn_firing_emit_batch (firing, 0, probe_batch (given, count));
  return advance (state, count, rows->len);
}

const ItnModuleType probe_stutter = {
  PROBE ("test-stutter"),
  PROBE_STATE,
  .inputs = ITN_PORTS ({ PROBE_BATCHES }),
  .outputs = ITN_PORTS ({ "table", &itn_table_type }),
  .partial = read_ahead,
  .free_partial = (GDestroyNotify) g_array_unref,
  .batch = stutter_batch,
};

static ItnStep
windows_batch (const void *data, void *state_data, ItnFiring *firing, GError **error)
{
  const ProbeSettings *settings = data;
  ProbeState *state = state_data;
  ItnStep entered = probe_enter_step (settings, state, firing, error);

  if (entered != ITN_STEP_DONE)
    return entered;

  g_autoptr (GArray) rows = probe_read (itn_firing_get_batch (firing));
  gint64 count = MIN (rows->len - state->place, settings->rows - state->count);

  if (count > 0)
    itn_firing_emit_batch (firing, 0,
                           probe_batch (&g_array_index (rows, gint64, state->place), count));
  state->count += count;
  if (state->count == settings->rows)
    {
      itn_firing_end_table (firing, 0);
      state->count = 0;
    }
  return advance (state, count, rows->len);
}

static ItnStep
windows_end (const void *settings, void *state, ItnFiring *firing, GError **error)
{
  ((ProbeState *) state)->count = 0;
  return probe_enter_step (settings, state, firing, error);
}

const ItnModuleType probe_windows = {
  PROBE ("test-windows"),
  PROBE_STATE,
  .inputs = ITN_PORTS ({ PROBE_BATCHES }),
  .outputs = ITN_PORTS ({ "table", &itn_table_type, .yields = ITN_YIELDS_MANY }),
  .batch = windows_batch,
  .end = windows_end,
};

static ItnStep
scatter_begin (const void *settings, void *state_data, ItnFiring *firing, GError **error)
{
  ProbeState *state = state_data;
  ItnStep entered = probe_enter_step (settings, state, firing, error);
  gint64 digest = probe_digest (itn_firing_get_input (firing, 0));

  if (entered != ITN_STEP_DONE || digest % 4 == 0)
    return entered;
  itn_firing_emit (firing, 0,
                   itn_value_new_integer ((digest + state->place + 1) % ITN_PROBE_MODULUS));
  return advance (state, 1, digest % 4);
}

const ItnModuleType probe_scatter = {
  PROBE ("test-scatter"),
  PROBE_STATE,
  .inputs = ITN_PORTS ({ "value", &itn_any_type }),
  .outputs = ITN_PORTS ({ "number", &itn_number_type, .yields = ITN_YIELDS_MANY }),
  .begin = scatter_begin,
};

static ItnStep
total_begin (const void *data, void *state_data, ItnFiring *firing, GError **error)
{
  const ProbeSettings *settings = data;
  ProbeState *state = state_data;
  ItnStep entered = probe_enter_step (settings, state, firing, error);

  if (entered != ITN_STEP_DONE)
    return entered;

  gint64 digest = probe_digest (itn_firing_get_input (firing, 0));

  state->mixed = settings->carry ? probe_mix (state->mixed, digest)
                                 : (state->mixed + digest) % ITN_PROBE_MODULUS;
  return ITN_STEP_DONE;
}

static ItnStep
total_finish (const void *settings, void *state_data, ItnFiring *firing, GError **error)
{
  ProbeState *state = state_data;
  ItnStep entered = probe_enter_step (settings, state, firing, error);

  if (entered == ITN_STEP_DONE)
    itn_firing_emit (firing, 0, itn_value_new_integer (state->mixed));
  return entered;
}

const ItnModuleType probe_total = {
  PROBE ("test-total"),
  PROBE_STATE,
  .inputs = ITN_PORTS ({ "value", &itn_any_type }),
  .outputs = ITN_PORTS ({ "number", &itn_number_type, .yields = ITN_YIELDS_ONCE }),
  .begin = total_begin,
  .finish = total_finish,
};

static ItnStep
write_step (const ProbeSettings *settings,
            ProbeState *state,
            const char *text,
            ItnFiring *firing,
            GError **error)
{
  ItnStep entered = probe_enter_step (settings, state, firing, error);

  if (entered != ITN_STEP_DONE)
    return entered;

  gboolean append = settings->append || itn_firing_is_endless (firing);
  ItnOutput *output = itn_firing_get_output (
      firing, settings->path, append ? ITN_OUTPUT_APPEND : ITN_OUTPUT_REPLACE, error);

  return output != NULL && itn_output_write (output, text, strlen (text), error);
}

static void
append_rows (GString *text, ItnBatch *batch, char separator)
{
  g_autoptr (GArray) rows = probe_read (batch);

  for (guint i = 0; i < rows->len; i++)
    g_string_append_printf (text, "%" G_GINT64_FORMAT "%c", g_array_index (rows, gint64, i),
                            separator);
}

static ItnStep
write_begin (const void *settings, void *state, ItnFiring *firing, GError **error)
{
  ItnValue *value = itn_firing_get_input (firing, 0);
  g_autoptr (GString) text = g_string_new (NULL);

  if (itn_value_get_type (value) == &itn_table_type)
    {
      ItnTable *table = itn_value_get_table (value);

      for (guint i = 0; i < itn_table_get_n_batches (table); i++)
        append_rows (text, itn_table_get_batch (table, i), ' ');
      g_string_truncate (text, MAX (text->len, 1) - 1);
      g_string_append_c (g_string_prepend_c (text, '['), ']');
    }
  else
    {
      g_autofree char *description = itn_value_describe (value);

      g_string_append (text, description);
    }
  return write_step (settings, state, g_string_append_c (text, '\n')->str, firing, error);
}

static ItnStep
log_batch (const void *settings, void *state, ItnFiring *firing, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);

  append_rows (text, itn_firing_get_batch (firing), '\n');
  return write_step (settings, state, text->str, firing, error);
}

/* Makes the file, even if nothing came. */
static ItnStep
write_finish (const void *settings, void *state, ItnFiring *firing, GError **error)
{
  return write_step (settings, state, "", firing, error);
}

const ItnModuleType probe_write = {
  PROBE_WITH ("test-write", probe_writer_properties), PROBE_STATE,          .purity = ITN_EFFECT,
  .inputs = ITN_PORTS ({ "value", &itn_any_type }),   .begin = write_begin, .finish = write_finish,
};

const ItnModuleType probe_log = {
  PROBE_WITH ("test-log", probe_writer_properties), PROBE_STATE,        .purity = ITN_EFFECT,
  .inputs = ITN_PORTS ({ PROBE_BATCHES }),          .batch = log_batch, .finish = write_finish,
};
