/* Where itineraries, models and saved views are kept: those that come with Itinera, and the
 * user's own. Any thread may call. */
#pragma once

#include <glib.h>

typedef enum
{
  ITN_SHELF_ITINERARIES,
  ITN_SHELF_MODELS,
  ITN_SHELF_VIEWS,
} ItnShelf;

/* Absolute. The folder may not exist: whoever first writes to one of the user's makes it. */
char *itn_library_dup_folder (ItnShelf shelf, gboolean shipped);
/* The real path of something in share/itinera, which is found beside the program's folder. */
char *itn_library_dup_shipped (const char *name);
/* Whether this file is, or would be, among the shipped itineraries, by whatever links. */
gboolean itn_library_is_shipped (const char *path);
