/* The commands of `itinera`. Each gets its parsed arguments and returns the exit status. */
#pragma once

#include <glib.h>

typedef enum
{
  ITN_EXIT_DONE = 0,
  ITN_EXIT_FAILED = 1,
  ITN_EXIT_USAGE = 2,
  ITN_EXIT_INTERRUPTED = 130,
} ItnExit;

typedef struct
{
  GStrv operands;    /* as many as the command takes; never NULL */
  GStrv assignments; /* or NULL */
  guint threads;     /* 0 is one for each processor */
  gboolean quiet;
  char *report;
  char *checkpoint;
  double checkpoint_every; /* seconds; 0 if not given */
} ItnArguments;

ItnExit itn_command_run (const ItnArguments *arguments);
ItnExit itn_command_check (const ItnArguments *arguments);
ItnExit itn_command_modules (const ItnArguments *arguments);
ItnExit itn_command_convert (const ItnArguments *arguments);
ItnExit itn_command_describe (const ItnArguments *arguments);
