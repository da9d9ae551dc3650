#include <itinera/itinera.h>

typedef struct
{
  gint64 from, to, step;
} Settings;

typedef struct
{
  guint64 done;
} State;

static const ItnProperty properties[] = {
  ITN_PROPERTY (INTEGER,
                "from",
                Settings,
                from,
                .title = N_ ("From"),
                .preset = "1",
                .help = N_ ("The first number.")),
  ITN_PROPERTY (INTEGER,
                "to",
                Settings,
                to,
                .title = N_ ("To"),
                .preset = "10",
                .help = N_ ("No number is larger than this.")),
  ITN_PROPERTY (INTEGER,
                "step",
                Settings,
                step,
                .title = N_ ("Step"),
                .preset = "1",
                .minimum = 1,
                .maximum = 1e18,
                .help = N_ ("What is added each time.")),
  { NULL },
};

static ItnStep
next_number (const void *data, void *state_data, ItnFiring *firing, GError **error)
{
  const Settings *settings = data;
  State *state = state_data;
  /* Unsigned, so that the widest range does not overflow. */
  guint64 last = ((guint64) settings->to - (guint64) settings->from) / (guint64) settings->step;
  guint64 number = (guint64) settings->from + state->done * (guint64) settings->step;

  if (settings->to < settings->from)
    return ITN_STEP_DONE;

  itn_firing_emit (firing, 0, itn_value_new_integer ((gint64) number));
  itn_job_progress (itn_firing_get_job (firing), (double) state->done / ((double) last + 1));
  return state->done++ < last ? ITN_STEP_AGAIN : ITN_STEP_DONE;
}

static GVariant *
save (const void *state)
{
  return g_variant_new_uint64 (((const State *) state)->done);
}

static gboolean
restore (const void *settings, void *state, GVariant *saved, GError **error)
{
  ((State *) state)->done = g_variant_get_uint64 (saved);
  return TRUE;
}

const ItnModuleType itn_for_each_number_module = {
  .name = "for-each-number",
  .version = 1,
  .kind = ITN_KIND_FLOW,
  .package = N_ ("Flow"),
  .title = N_ ("For Each Number"),
  .summary = N_ ("Counts upwards, to drive a loop."),
  .help = N_ ("Wire it to a nested itinerary, whose Inlet can put each number in a parameter. "
              "It gives no number at all if To is less than From."),
  .keywords = N_ ("loop range repeat count sequence"),
  .outputs = ITN_PORTS (
      { "number", &itn_number_type, N_ ("Each number in turn."), .yields = ITN_YIELDS_MANY }),
  .properties = properties,
  .settings_size = sizeof (Settings),
  .next = next_number,
  .state = { sizeof (State), NULL, "t", save, restore },
};
