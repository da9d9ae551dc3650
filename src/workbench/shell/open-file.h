/* A document that is being edited, and how it stands to the disk: whether its file is still the
 * one that was read, and the copy of unsaved work that outlives a crash. Main thread only.
 *
 * Signals: "changed", when a getter may answer differently; "unprotected" (GError), when unsaved
 * work cannot be kept against a crash.
 */
#pragma once

#include "itinerary/itinerary.h"
#include "workbench/shell/recovery.h"

#define ITN_TYPE_OPEN_FILE (itn_open_file_get_type ())
G_DECLARE_FINAL_TYPE (ItnOpenFile, itn_open_file, ITN, OPEN_FILE, GObject)

typedef enum
{
  ITN_DISK_SAME,
  ITN_DISK_CHANGED,
  ITN_DISK_REMOVED,
} ItnDiskState;

/* For a document that is new, or has just been loaded. */
ItnOpenFile *itn_open_file_new (ItnItinerary *itinerary);
/* A shipped itinerary opens as an example: it has no file, and writes in a folder of the user's. */
ItnOpenFile *itn_open_file_load (const char *path, GError **error);
ItnOpenFile *itn_open_file_recover (ItnRecovery *place, GError **error);
/* Gives up unsaved work. Without this, it comes back at the next start. */
void itn_open_file_close (ItnOpenFile *self);

ItnItinerary *itn_open_file_get_itinerary (ItnOpenFile *self);
/* Its file, or that of the example which it came from; or NULL. */
const char *itn_open_file_get_source (ItnOpenFile *self);
char *itn_open_file_dup_title (ItnOpenFile *self);
gboolean itn_open_file_is_example (ItnOpenFile *self);
/* Whether closing would lose something, as it also does once the file has been removed. */
gboolean itn_open_file_is_unsaved (ItnOpenFile *self);

ItnDiskState itn_open_file_get_disk_state (ItnOpenFile *self);
void itn_open_file_look_at_disk (ItnOpenFile *self);
/* The user prefers the document to the change on disk that was last seen. */
void itn_open_file_overrule_disk (ItnOpenFile *self);

/* Replaces whatever is at `path`. */
gboolean itn_open_file_save (ItnOpenFile *self, const char *path, GError **error);
/* Among the user's itineraries, under a name that is free. Returns its path. */
char *itn_open_file_save_copy (ItnOpenFile *self, GError **error);
