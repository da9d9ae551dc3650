/* What a module's callback can ask and do. An ItnFiring lasts for one call, on that thread.
 * Ports are numbered as the descriptor lists them. The engine puts the module's label before its
 * errors and notices.
 */
#pragma once

#include <itinera/base/job.h>
#include <itinera/base/output.h>
#include <itinera/module/module.h>

G_BEGIN_DECLS

/* Inputs, all borrowed. */

/* NULL for an input that is not connected or takes batches. In `finish`, only what came on a
 * `one` wire is there. */
ItnValue *itn_firing_get_input (ItnFiring *self, guint input);
ItnTable *itn_firing_get_table (ItnFiring *self, guint input);
/* In an ordered module's `batch`: the batch, and what `partial` made of it. A table has at least
 * one batch, which may have no rows. */
ItnBatch *itn_firing_get_batch (ItnFiring *self);
gpointer itn_firing_get_partial (ItnFiring *self);
/* The columns of the table that comes in batches; NULL in `finish`. */
ItnSchema *itn_firing_get_schema (ItnFiring *self);
/* Counts the module's firings from 0, and so tells interleaved tables apart. */
guint64 itn_firing_get_number (ItnFiring *self);

gboolean itn_firing_is_connected (ItnFiring *self, guint input);
/* Whether an endless wire leads here, also from outside a nested itinerary. */
gboolean itn_firing_is_endless (ItnFiring *self);
/* The most rows that a new batch should have. */
gint64 itn_firing_get_batch_rows (ItnFiring *self);

/* Outputs. Each takes what it is given. The engine ends open tables when the firing ends. */

/* Whether anything listens, so that work for an unused output can be left out. */
gboolean itn_firing_wants (ItnFiring *self, guint output);
void itn_firing_emit (ItnFiring *self, guint output, ItnValue *value);
void itn_firing_emit_batch (ItnFiring *self, guint output, ItnBatch *batch);
/* On an output that yields many: the next batch starts another table. */
void itn_firing_end_table (ItnFiring *self, guint output);

/* For sources: `func` runs later on any thread, beside others, and what it emits takes this place
 * in the order. It must be short, and must not touch the module's state. */
typedef gboolean (*ItnDeferredFunc) (gpointer data, ItnFiring *firing, GError **error);
void itn_firing_defer (ItnFiring *self, ItnDeferredFunc func, gpointer data, GDestroyNotify free);

/* Hands a value to the user: the window opens a viewer, and the command line prints it. */
void itn_firing_show (ItnFiring *self, ItnValue *value);
/* Tells the user something that is no error. */
void itn_firing_notice (ItnFiring *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Time. */

/* For polling, progress and parallel loops. */
ItnJob *itn_firing_get_job (ItnFiring *self);
/* A step returns one of these to be called again later, holding no thread meanwhile. It may be
 * called early, so it checks again. `deadline` is as g_get_monotonic_time() counts. */
ItnStep itn_firing_wait_until (ItnFiring *self, gint64 deadline);
ItnStep itn_firing_wait_for_fd (ItnFiring *self, int fd, GIOCondition condition);
/* Whether the run was told to finish. An endless source then returns DONE. */
gboolean itn_firing_should_finish (ItnFiring *self);

/* Files. "-" is standard input or output. */

/* The path on this input if that is connected, and otherwise `own`. NULL in `finish`, if the paths
 * came on a wire of many. */
static inline const char *
itn_firing_choose_path (ItnFiring *self, guint input, const char *own)
{
  ItnValue *wired = itn_firing_get_input (self, input);

  if (!itn_firing_is_connected (self, input))
    return own;
  return wired != NULL ? itn_value_get_text (wired) : NULL;
}

/* Call before reading a file, so that checkpoints and reused results notice if it changes. */
void itn_firing_note_input (ItnFiring *self, const char *path);
/* The run's file for `path`, opened on first use; ask again in each step. Borrowed. */
ItnOutput *
itn_firing_get_output (ItnFiring *self, const char *path, ItnOutputMode mode, GError **error);

G_END_DECLS
