/* Fingerprints of the files that a run reads. */
#pragma once

#include <glib.h>

typedef struct
{
  gint64 size;     /* ITN_STAMP_PIPE for what cannot be read twice; ITN_STAMP_ABSENT for nothing */
  gint64 modified; /* nanoseconds */
  guint reader;    /* the module's index */
} ItnStamp;

#define ITN_STAMP_PIPE (-1)
#define ITN_STAMP_ABSENT (-2)

ItnStamp itn_stamp_take (const char *path);
/* Whether the file is as it was. A pipe never is. */
gboolean itn_stamp_holds (const ItnStamp *self, const char *path);

/* A table from path to stamp. A file that is read again keeps its first stamp. */
GHashTable *itn_stamps_new (void);
void itn_stamps_add (GHashTable *stamps, const char *path, ItnStamp stamp);
