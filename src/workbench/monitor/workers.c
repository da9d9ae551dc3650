#include "workbench/monitor/workers.h"

#include "workbench/preferences.h"
#include <unistd.h>

/* Of the machine's memory, unless the preferences give a budget. */
#define USUAL_SHARE 4

static ItnWorkers *current;

static void
workers_clear (gpointer data)
{
  ItnWorkers *self = data;

  itn_pool_free (self->pool);
  itn_cache_free (self->options.cache);
  if (current == self)
    current = NULL;
}

ItnWorkers *
itn_workers_dup (void)
{
  int threads = g_settings_get_int (itn_preferences_get (), "threads");
  int megabytes = g_settings_get_int (itn_preferences_get (), "memory-budget");
  gsize budget = megabytes > 0
                     ? (gsize) megabytes << 20
                     : (gsize) (sysconf (_SC_PHYS_PAGES) / USUAL_SHARE * sysconf (_SC_PAGESIZE));

  if (current != NULL && current->threads == threads && current->megabytes == megabytes)
    return g_rc_box_acquire (current);

  /* A run may record as much again as the cache holds, before the cache makes room for it. */
  current = g_rc_box_new (ItnWorkers);
  *current = (ItnWorkers){
    itn_pool_new (threads),
    { .cache = itn_cache_new (budget / 20 * 9), .sample_bytes = budget / 10 },
    threads,
    megabytes,
  };
  return current;
}

void
itn_workers_unref (ItnWorkers *self)
{
  g_rc_box_release_full (self, workers_clear);
}
