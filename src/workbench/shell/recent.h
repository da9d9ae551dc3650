/* The itineraries that were last opened or saved. Main thread only. */
#pragma once

#include <glib.h>

/* The preference that holds them, for those who follow its changes. */
#define ITN_RECENT_KEY "recent-files"

void itn_recent_add (const char *path);
void itn_recent_clear (void);
/* Those that still exist, the latest first. */
GStrv itn_recent_dup_paths (void);
/* A file's folder as it is shown, with ~ for the home folder. */
char *itn_path_describe_folder (const char *path);
