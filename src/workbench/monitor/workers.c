#include "workbench/monitor/workers.h"

static ItnWorkers *current;

static void
workers_clear (gpointer data)
{
  ItnWorkers *self = data;

  itn_pool_free (self->pool);
  if (current == self)
    current = NULL;
}

ItnWorkers *
itn_workers_dup (void)
{
  if (current != NULL)
    return g_rc_box_acquire (current);
  current = g_rc_box_new0 (ItnWorkers);
  current->pool = itn_pool_new (0);
  return current;
}

void
itn_workers_unref (ItnWorkers *self)
{
  g_rc_box_release_full (self, workers_clear);
}
