/* All the files that one run writes. Any thread may call. */
#pragma once

#include <itinera/base/output.h>

typedef struct _ItnOutputs ItnOutputs;

ItnOutputs *itn_outputs_new (void);
/* Removes what was not published. What a checkpoint keeps stays. */
void itn_outputs_free (ItnOutputs *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnOutputs, itn_outputs_free)

/* The output for `path`, opened on first use and borrowed. `owner` tells writers apart, and is
 * the same after a resume; `label` names one in messages. Two owners may append to one file, but
 * may not both replace it. "-", pipes and devices are written straight through. */
ItnOutput *itn_outputs_get (ItnOutputs *self,
                            const char *path,
                            ItnOutputMode mode,
                            guint64 owner,
                            const char *label,
                            GError **error);

/* Puts every replaced file in its place. */
gboolean itn_outputs_publish (ItnOutputs *self, GError **error);

/* Checkpoints. Nothing may write during these calls. What is not yet published is kept in a
 * folder beside the checkpoint, so that it outlives the run and can be resumed more than once. */

/* The variant is floating. Fails, naming the writer, if an output cannot go back. An older
 * checkpoint at this path stays good until itn_outputs_saved(). */
GVariant *itn_outputs_save (ItnOutputs *self, const char *checkpoint, GError **error);
/* The checkpoint is written: drops what only the one before it needed. */
void itn_outputs_saved (ItnOutputs *self, const char *checkpoint);
/* Checks that the saved outputs can be taken up, and changes nothing on disk. */
ItnOutputs *itn_outputs_load (const char *checkpoint, GVariant *saved, GError **error);
/* Takes up loaded outputs: copies drafts back, and cuts appended files back to their saved
 * length, if what follows is this run's own. Does nothing for outputs that were not loaded. */
gboolean itn_outputs_resume (ItnOutputs *self, GError **error);
