/* Sees a run through from the terminal: progress, shown values, checkpoints, signals, and the
 * message at its end.
 */
#pragma once

#include "cli/commands.h"
#include "engine/run.h"

/* `run` is paused. `last` gets the event of its end, or `error` why it could not begin; either may
 * be NULL, as the user has been told. */
ItnExit itn_drive (ItnRun *run, const ItnArguments *arguments, ItnEvent **last, GError **error);
