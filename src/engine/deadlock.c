/* Finds cycles of actors that wait for each other, and breaks them by growing one wire.
 *
 * An actor that runs, could run, or waits for a clock lists no waits. So a wire that is full
 * because its consumer is merely slow lies on no cycle, and never grows.
 */
#include "engine/runtime.h"

/* An actor on the search path. Its waits are those from `first` up in the shared array. */
typedef struct
{
  ItnActor *actor;
  ItnChannel *full; /* the wait by which the search came here */
  guint first;
} Visit;

static void
enter (GArray *path, GArray *waits, ItnWait wait)
{
  Visit visit = { wait.actor, wait.full, waits->len };

  wait.actor->seen = wait.actor->run->n_searches;
  wait.actor->on_path = TRUE;
  wait.actor->class->list_waits (wait.actor, waits);
  g_array_append_val (path, visit);
}

/* The smallest full wire on the cycle that `closing` completes, so that none grows needlessly. */
static ItnChannel *
choose_channel (GArray *path, ItnWait closing)
{
  ItnChannel *smallest = closing.full;

  for (guint i = path->len - 1; g_array_index (path, Visit, i).actor != closing.actor; i--)
    {
      ItnChannel *full = g_array_index (path, Visit, i).full;

      if (full != NULL && (smallest == NULL || full->bytes < smallest->bytes))
        smallest = full;
    }
  return smallest;
}

gboolean
itn_break_deadlock (ItnActor *start)
{
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (Visit));
  g_autoptr (GArray) waits = g_array_new (FALSE, FALSE, sizeof (ItnWait));
  ItnChannel *chosen = NULL;

  enter (path, waits, (ItnWait){ start });
  while (path->len > 0)
    {
      Visit *visit = &g_array_index (path, Visit, path->len - 1);
      ItnWait wait;

      if (chosen != NULL || waits->len == visit->first)
        {
          visit->actor->on_path = FALSE;
          g_array_set_size (path, path->len - 1);
          continue;
        }

      wait = g_array_index (waits, ItnWait, waits->len - 1);
      g_array_set_size (waits, waits->len - 1);
      if (wait.actor->on_path)
        chosen = choose_channel (path, wait);
      else if (wait.actor->seen != start->run->n_searches)
        enter (path, waits, wait);
    }

  if (chosen != NULL)
    itn_channel_grow (chosen);
  return chosen != NULL;
}
