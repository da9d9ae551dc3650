/* The cost of one firing: a million numbers, each through ten modules that add one. */
#include "firing/peer.h"
#include "support/running.h"

#include <itinera/itinera.h>

#define NUMBERS 1000000
#define STAGES 10
#define REPEATS 3

static gint64 total;

static gint64
get_number (ItnFiring *firing)
{
  gint64 number = 0;

  itn_value_get_integer (itn_firing_get_input (firing, 0), &number);
  return number;
}

static gboolean
add_one (const void *settings, ItnFiring *firing, GError **error)
{
  itn_firing_emit (firing, 0, itn_value_new_integer (get_number (firing) + 1));
  return TRUE;
}

static ItnStep
add_up (const void *settings, void *state, ItnFiring *firing, GError **error)
{
  total += get_number (firing);
  return ITN_STEP_DONE;
}

static const ItnModuleType add_one_module = {
  .name = "add-one",
  .title = "Add One",
  .inputs = ITN_PORTS ({ "number", &itn_number_type }),
  .outputs = ITN_PORTS ({ "number", &itn_number_type }),
  .fire = add_one,
};

static const ItnModuleType add_up_module = {
  .name = "add-up",
  .title = "Add Up",
  .purity = ITN_EFFECT,
  .inputs = ITN_PORTS ({ "number", &itn_number_type }),
  .begin = add_up,
};

static int64_t
run_itinera (int64_t numbers, int stages, int threads)
{
  g_autoptr (GString) sketch = g_string_new (NULL);

  g_string_printf (sketch, "M0 for-each-number from=1 to=%" G_GINT64_FORMAT ";", numbers);
  for (int i = 1; i <= stages + 1; i++)
    g_string_append_printf (sketch, "M%d %s number<M%d.number;", i,
                            i <= stages ? "add-one" : "add-up", i - 1);
  total = 0;
  itn_event_unref (itn_test_run (sketch->str, threads, NULL));
  return total;
}

/* Nanoseconds a firing, at best. Only the stages count as firings, not the two ends. */
static double
measure (int64_t (*run) (int64_t, int, int), int threads)
{
  gint64 best = G_MAXINT64;

  for (int i = 0; i < REPEATS; i++)
    {
      gint64 start = g_get_monotonic_time ();
      gint64 sum = run (NUMBERS, STAGES, threads);

      best = MIN (best, g_get_monotonic_time () - start);
      if (sum != (gint64) NUMBERS * (NUMBERS + 1) / 2 + (gint64) NUMBERS * STAGES)
        g_error ("The numbers came to %" G_GINT64_FORMAT ", which is wrong", sum);
    }
  return 1000.0 * (double) best / NUMBERS / STAGES;
}

int
main (void)
{
  itn_registry_add_module (&add_one_module, NULL);
  itn_registry_add_module (&add_up_module, NULL);

  g_print ("One firing: %d numbers through %d modules, best of %d\n", NUMBERS, STAGES, REPEATS);
  for (int threads = 1; threads <= 2; threads++)
    {
      double ours = measure (run_itinera, threads);

      g_print ("  threads: %d   Itinera: %4.0f ns", threads, ours);
#ifdef HAVE_TBB
      double theirs = measure (run_tbb, threads);

      g_print ("   oneTBB: %4.0f ns   Itinera takes %.2f times as long\n", theirs, ours / theirs);
#else
      g_print ("   (oneTBB was not found; it is in libtbb-dev)\n");
#endif
    }
  return 0;
}
