/* The write-ahead journal of an appended file: a record, the file's path, and the bytes in flight.
 *
 * The record is written after what it describes and before the file grows, and is too small for a
 * kill to tear. So at every moment the file ends with the confirmed bytes and some of those in
 * flight. Nothing here is synced: after a power cut a journal may not fit, and a resume refuses.
 */

#include "base/output-private.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <itinera/base/error.h>

typedef struct
{
  guint64 stamp;
  gint64 origin;
  gint64 start;
  gint64 confirmed;
  guint64 hash; /* from `start` to `confirmed` */
  gint64 path_length;
  gint64 in_flight;
  guint64 check; /* of the fields above */
} Record;

static int
open_journal (ItnOutputStore *store, ItnOutput *output, int flags)
{
  guint64 number = XXH3_64bits (output->path, strlen (output->path));
  ItnFileFacts facts;

  return itn_output_store_open (store, output->set->run, number, "journal", flags, &facts);
}

static gboolean
write_journal (int fd, ItnOutput *output, const void *bytes, gsize length)
{
  Record record = {
    .stamp = output->stamp,
    .origin = output->origin,
    .start = output->start,
    .confirmed = output->length,
    .hash = XXH3_64bits_digest (output->hash),
    .path_length = (gint64) strlen (output->path),
    .in_flight = (gint64) length,
  };

  record.check = XXH3_64bits (&record, offsetof (Record, check));
  return itn_file_write_at (fd, output->path, record.path_length, sizeof record) &&
         itn_file_write (fd, bytes, length) == length &&
         itn_file_write_at (fd, &record, sizeof record, 0);
}

gboolean
itn_journal_note (ItnOutput *output, const void *bytes, gsize length, GError **error)
{
  for (guint i = 0; i < output->set->stores->len; i++)
    {
      ItnOutputStore *store = output->set->stores->pdata[i];
      g_auto (ItnDescriptor) fd = -1;

      if (!store->in_use)
        continue;
      fd = open_journal (store, output, O_WRONLY | O_CREAT);
      if (fd < 0 && errno == ENOENT)
        continue; /* the checkpoint has gone, with its folder */
      if (fd < 0 || !write_journal (fd, output, bytes, length))
        return itn_fail_errno (error, _ ("Cannot keep the journal of %s in %s"), output->path,
                               store->folder);
    }
  return TRUE;
}

static gboolean
read_record (int fd, Record *record)
{
  return fd >= 0 && itn_file_read_at (fd, record, sizeof *record, 0) &&
         record->check == XXH3_64bits (record, offsetof (Record, check)) && record->origin >= 0 &&
         record->start >= 0 && record->confirmed >= record->start && record->path_length > 0 &&
         record->path_length < PATH_MAX;
}

gboolean
itn_journal_owns_tail (ItnOutputStore *store, ItnOutput *output, int fd, ItnFileFacts *facts)
{
  g_auto (ItnDescriptor) journal = open_journal (store, output, O_RDONLY);
  g_autoptr (XXH3_state_t) landed = itn_file_hash_new ();
  Record record;
  gint64 beyond;

  if (!read_record (journal, &record) || record.stamp != facts->stamp ||
      record.start > output->length)
    return FALSE;
  beyond = facts->length - record.confirmed;
  return beyond >= 0 && beyond <= record.in_flight &&
         itn_file_has_hash (fd, record.start, record.confirmed - record.start, record.hash) &&
         itn_file_copy (journal, (gint64) sizeof record + record.path_length, beyond, landed, -1) &&
         itn_file_has_hash (fd, record.confirmed, beyond, XXH3_64bits_digest (landed));
}

void
itn_journal_list (ItnOutputStore *store, ItnOutputs *set, GPtrArray *found)
{
  g_autoptr (GArray) numbers = itn_output_store_list (store, set->run, "journal");

  for (guint i = 0; i < numbers->len; i++)
    {
      guint64 number = g_array_index (numbers, guint64, i);
      ItnFileFacts facts;
      g_auto (ItnDescriptor) fd =
          itn_output_store_open (store, set->run, number, "journal", O_RDONLY, &facts);
      char path[PATH_MAX] = "";
      ItnOutput *output;
      Record record;

      /* Without a record, the first write had not begun. */
      if (!read_record (fd, &record) ||
          !itn_file_read_at (fd, path, record.path_length, sizeof record))
        continue;
      output = itn_output_new (set, ITN_ROUTE_APPEND, path, 0, _ ("another writer"));
      output->origin = output->start = output->length = record.origin;
      g_ptr_array_add (found, output);
    }
}
