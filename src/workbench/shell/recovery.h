/* A place where one document's unsaved work outlives a crash: a private folder in
 * itinera/recovery, under the user's state folder. Main thread only.
 *
 * The program that uses a place holds a lock on it, which ends when the program does. So a place
 * that can be locked was left by a crash. It is taken over as it stands, and is emptied only when
 * the work is saved or given up.
 *
 * Signals: "failed" (GError), when work could not be kept though the last attempt did not fail.
 */
#pragma once

#include <gio/gio.h>

#define ITN_TYPE_RECOVERY (itn_recovery_get_type ())
G_DECLARE_FINAL_TYPE (ItnRecovery, itn_recovery, ITN, RECOVERY, GObject)

/* Nothing is made on disk until there is something to keep. */
ItnRecovery *itn_recovery_new (void);
/* The places that crashes left, the oldest first. */
GPtrArray *itn_recovery_claim_abandoned (void);

const char *itn_recovery_get_path (ItnRecovery *self);
/* Replaces the file in one step, on another thread. Takes `text`. */
void itn_recovery_keep (ItnRecovery *self, char *text);
/* Removes the place from the disk before it returns. It can be used again. */
void itn_recovery_clear (ItnRecovery *self);
