/* Errors that a user can cause. A message says what is wrong, where, and what to do. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define ITN_ERROR (itn_error_quark ())
GQuark itn_error_quark (void);

typedef enum
{
  ITN_ERROR_FAILED,    /* nothing more specific fits */
  ITN_ERROR_ABORTED,   /* the run was stopped on request */
  ITN_ERROR_FILE,      /* a file cannot be opened, read or written */
  ITN_ERROR_DATA,      /* a file or a table holds something that cannot be used */
  ITN_ERROR_PROPERTY,  /* a property or parameter has a bad value */
  ITN_ERROR_FORMULA,   /* a formula cannot be read, or does not fit the columns */
  ITN_ERROR_ITINERARY, /* modules and wires do not fit together */
  ITN_ERROR_LIMIT,     /* input is past a stated limit */
} ItnError;

/* Sets `error` and returns FALSE, so that failing is one statement. */
gboolean itn_fail (GError **error, ItnError code, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* The same for a failed system call: appends ": " and the text of the current errno. */
gboolean itn_fail_errno (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* "Did you mean ...?" for the name nearest to `wrong`, or else a short list of `names`; a whole
 * sentence to end a message with. The caller frees it. */
char *itn_suggest (const char *wrong, const char *const *names);

G_END_DECLS
