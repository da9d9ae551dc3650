/* What the program says. Text goes out as UTF-8 whatever the locale. */
#pragma once

#include "cli/commands.h"

#include <stdio.h>

/* `text` with control characters spelt out, so that it cannot steer a terminal. With `keep_lines`
 * its line ends stay. */
char *itn_console_defuse (const char *text, gboolean keep_lines);
/* How many columns of a terminal the valid UTF-8 `text` takes. */
guint itn_console_measure (const char *text);
/* Cuts `text` to `width` columns, ending it with an ellipsis if anything is lost. */
void itn_console_shorten (GString *text, guint width);

/* A line on standard error. */
void itn_console_say (const char *format, ...) G_GNUC_PRINTF (1, 2);
/* The same after the program's name. Returns `status`. */
ItnExit itn_console_fail (ItnExit status, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Each ItnProblem as "FILE:LINE: message", in the order of the lines. */
void itn_console_list_problems (const char *file, GPtrArray *problems);

/* Whether standard output is a pipe that nobody reads any more. */
gboolean itn_console_output_is_closed (void);
