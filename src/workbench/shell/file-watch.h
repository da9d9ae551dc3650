/* Follows what an itinerary file holds. Main thread only.
 *
 * Signals: "changed", when its contents differ from those last seen, or it has come or gone.
 */
#pragma once

#include <gio/gio.h>

#define ITN_TYPE_FILE_WATCH (itn_file_watch_get_type ())
G_DECLARE_FINAL_TYPE (ItnFileWatch, itn_file_watch, ITN, FILE_WATCH, GObject)

ItnFileWatch *itn_file_watch_new (const char *path);
/* Looks now. Not every file system tells of changes, and none does so at once. */
void itn_file_watch_look (ItnFileWatch *self);
/* The SHA-256 of what was last seen, or the empty text if there was no file. */
const char *itn_file_watch_get_digest (ItnFileWatch *self);
