#include <itinera/base/job.h>

gboolean
itn_job_poll (ItnJob *job, GError **error)
{
  return job == NULL || job->poll (job, error);
}

gboolean
itn_job_loop (ItnJob *job, gint64 count, ItnLoopFunc func, gpointer data, GError **error)
{
  if (job != NULL)
    return job->loop (job, count, func, data, error);

  for (gint64 index = 0; index < count; index++)
    if (!func (data, index, NULL, error))
      return FALSE;
  return TRUE;
}

void
itn_job_progress (ItnJob *job, double fraction)
{
  if (job != NULL)
    job->progress (job, fraction);
}
