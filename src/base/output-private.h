/* What the files behind outputs.h share. */
#pragma once

#include "base/output-files.h"
#include "base/outputs.h"

typedef enum
{
  ITN_ROUTE_DRAFT,  /* to a hidden file, which is renamed at the end */
  ITN_ROUTE_APPEND, /* to the end of the target */
  ITN_ROUTE_STREAM, /* to a pipe or a device */
} ItnRoute;

/* Only a stream stays open between writes, so that any number of files can be under way. */
struct _ItnOutput
{
  ItnOutputs *set;
  ItnRoute route;
  char *path; /* free of links */
  guint64 owner;
  char *label;
  gboolean claimed; /* a writer in this process asked for it; guarded by the set's lock */

  GMutex lock; /* guards the rest */
  gint64 length;
  guint64 stamp; /* of the file that is written */

  char *draft;            /* NULL once it is published */
  guint64 replaced_stamp; /* unclaimed drafts: the file that the checkpoint saw at `path` */

  gint64 origin;      /* appended files: the length when the run first opened it */
  gint64 start;       /* from here to `length`, every byte is this run's own */
  XXH3_state_t *hash; /* of those bytes */

  int fd;        /* streams */
  GBytes *first; /* streams: what itn_output_write_first() wrote */
};

/* Path, owner, label, the stamp of the file to be replaced, and the draft's extents. */
#define ITN_SAVED_DRAFT "(aytsta(xxt))"
/* Path, label, start, length and hash. */
#define ITN_SAVED_APPENDED "(aysxxt)"
/* The run, the pack, and the two lists. */
#define ITN_SAVED_OUTPUTS "(tta" ITN_SAVED_DRAFT "a" ITN_SAVED_APPENDED ")"

/* A piece of a draft in a pack. */
typedef struct
{
  gint64 offset;
  gint64 length;
  guint64 hash;
} ItnExtent;

/* The folder beside one checkpoint. It holds a journal for each appended file, and a pack: one
 * file to which every save adds what the drafts have gained. */
typedef struct
{
  char *folder;
  gboolean in_use; /* its checkpoint was written or loaded, and so needs journals */
  guint64 pack;
  gint64 pack_length;
  GHashTable *extents; /* ItnOutput to a GArray of ItnExtent */
} ItnOutputStore;

struct _ItnOutputs
{
  guint64 run; /* the same after a resume */

  GMutex lock; /* guards the next four */
  GPtrArray *outputs;
  GHashTable *by_path;
  GHashTable *by_spelling;
  GHashTable *swept; /* folders */

  GPtrArray *stores; /* changes only while nothing writes */
  GVariant *loaded;  /* until it is taken up; its store is the first */
};

/* output.c */
ItnOutput *itn_output_new (
    ItnOutputs *set, ItnRoute route, const char *path, guint64 owner, const char *label);
void itn_output_free (ItnOutput *self);
/* Creates the draft, or the appended file if it is not there. */
gboolean itn_output_create (ItnOutput *self, GError **error);
gboolean itn_output_open_stream (ItnOutput *self, GError **error);
/* Opens the draft or the appended file again. -1 on failure. */
int itn_output_open (ItnOutput *self, int flags, GError **error);

/* outputs.c */
/* Takes `output`. Hold the lock, or be alone. */
void itn_outputs_add (ItnOutputs *self, ItnOutput *output);

/* output-store.c */
void itn_output_store_free (ItnOutputStore *self);
/* Opens one of the store's files, named by two numbers and `extension`. With O_CREAT it makes the
 * folder too. It follows no link, since the folder may have come from anyone. */
int itn_output_store_open (ItnOutputStore *self,
                           guint64 run,
                           guint64 number,
                           const char *extension,
                           int flags,
                           ItnFileFacts *facts);
/* The numbers of the files that `run` has in the store with this extension. */
GArray *itn_output_store_list (ItnOutputStore *self, guint64 run, const char *extension);
/* The set's store for `checkpoint`, added on first use. */
ItnOutputStore *itn_outputs_get_store (ItnOutputs *self, const char *checkpoint);

/* output-journal.c */
/* Tells every store what an appended file holds, and that `bytes` are about to follow. */
gboolean itn_journal_note (ItnOutput *output, const void *bytes, gsize length, GError **error);
/* Whether all that follows `output->length` in the open file was written by this run. */
gboolean
itn_journal_owns_tail (ItnOutputStore *store, ItnOutput *output, int fd, ItnFileFacts *facts);
/* Adds to `found` each file with a journal, as it was when the run first opened it. */
void itn_journal_list (ItnOutputStore *store, ItnOutputs *set, GPtrArray *found);
