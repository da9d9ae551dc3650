/* The threads and the result cache that all runs of the program share. Main thread only.
 * A run keeps those that it started with, whatever the preferences become meanwhile.
 */
#pragma once

#include "engine/run.h"

typedef struct
{
  ItnPool *pool;
  ItnRunOptions options;

  /* Private: the preferences that they were made for. */
  int threads, megabytes;
} ItnWorkers;

/* A reference to those that suit the preferences now. */
ItnWorkers *itn_workers_dup (void);
void itn_workers_unref (ItnWorkers *self);
