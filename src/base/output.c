#include "base/output-private.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <itinera/base/error.h>

ItnOutput *
itn_output_new (ItnOutputs *set, ItnRoute route, const char *path, guint64 owner, const char *label)
{
  ItnOutput *self = g_new0 (ItnOutput, 1);

  self->set = set;
  self->route = route;
  self->path = g_strdup (path);
  self->owner = owner;
  self->label = g_strdup (label);
  self->hash = route == ITN_ROUTE_APPEND ? itn_file_hash_new () : NULL;
  self->fd = -1;
  g_mutex_init (&self->lock);
  return self;
}

void
itn_output_free (ItnOutput *self)
{
  if (self->draft != NULL)
    unlink (self->draft);
  if (self->fd >= 0)
    close (self->fd);
  g_clear_pointer (&self->first, g_bytes_unref);
  g_clear_pointer (&self->hash, XXH3_freeState);
  g_mutex_clear (&self->lock);
  g_free (self->draft);
  g_free (self->label);
  g_free (self->path);
  g_free (self);
}

static gboolean
fail_to_write (ItnOutput *self, GError **error)
{
  if (g_str_equal (self->path, "-"))
    return itn_fail_errno (error, _ ("Cannot write to standard output"));
  return itn_fail_errno (error, _ ("Cannot write %s"), self->path);
}

gboolean
itn_output_create (ItnOutput *self, GError **error)
{
  g_autofree char *draft = NULL;
  g_auto (ItnDescriptor) fd = -1;
  ItnFileFacts facts;

  if (self->route == ITN_ROUTE_DRAFT)
    {
      /* The draft of a private file must be private too, until it gets the file's own mode. */
      int mode = itn_file_get_stamp (self->path) != 0 ? 0600 : 0666;

      draft = itn_file_name_draft (self->path);
      fd = itn_file_open (draft, O_WRONLY | O_CREAT | O_EXCL, mode, &facts);
    }
  else
    fd = itn_file_open (self->path, O_WRONLY | O_CREAT, 0666, &facts);
  if (fd < 0)
    return itn_fail_errno (error, _ ("Cannot write %s in its folder"), self->path);

  self->draft = g_steal_pointer (&draft);
  self->stamp = facts.stamp;
  self->origin = self->start = self->length = facts.length;
  return TRUE;
}

gboolean
itn_output_open_stream (ItnOutput *self, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (self->fd < 0 && g_str_equal (self->path, "-"))
    self->fd = fcntl (STDOUT_FILENO, F_DUPFD_CLOEXEC, 3);
  else if (self->fd < 0)
    self->fd =
        (int) TEMP_FAILURE_RETRY (open (self->path, O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY));
  return self->fd >= 0 || fail_to_write (self, error);
}

int
itn_output_open (ItnOutput *self, int flags, GError **error)
{
  gboolean appends = self->route == ITN_ROUTE_APPEND;
  ItnFileFacts facts;
  int fd = itn_file_open (self->draft != NULL ? self->draft : self->path, flags, 0, &facts);

  if (fd < 0 && errno != ENOENT)
    {
      fail_to_write (self, error);
      return -1;
    }
  if (fd < 0 || facts.stamp != self->stamp || (!appends && facts.length != self->length))
    {
      if (fd >= 0)
        close (fd);
      itn_fail (error, ITN_ERROR_FILE,
                _ ("Cannot write %s: another program moved, replaced or removed it."), self->path);
      return -1;
    }
  if (facts.length != self->length)
    {
      /* Another program appended, so nothing before this point may ever be cut. */
      self->start = self->length = facts.length;
      XXH3_64bits_reset (self->hash);
    }
  return fd;
}

static gboolean
append (ItnOutput *self, int fd, const void *bytes, gsize length, GError **error)
{
  gsize written;

  if (!itn_journal_note (self, bytes, length, error))
    return FALSE;
  written = itn_file_write (fd, bytes, length);
  if (written < length)
    {
      fail_to_write (self, error);
      if (lseek (fd, 0, SEEK_END) == self->length + (gint64) written &&
          ftruncate (fd, self->length) != 0)
        g_prefix_error (error, _ ("Its last row is incomplete. "));
      return FALSE;
    }
  self->length += (gint64) length;
  XXH3_64bits_update (self->hash, bytes, length);
  return itn_journal_note (self, NULL, 0, error);
}

static gboolean
put (ItnOutput *self, int fd, const void *bytes, gsize length, GError **error)
{
  if (self->route == ITN_ROUTE_APPEND)
    return append (self, fd, bytes, length, error);
  if (itn_file_write (fd, bytes, length) < length)
    return fail_to_write (self, error);
  self->length += (gint64) length;
  return TRUE;
}

/* With `wrote`, only to an empty file. */
static gboolean
write_locked (ItnOutput *self, const void *bytes, gsize length, gboolean *wrote, GError **error)
{
  gboolean streams = self->route == ITN_ROUTE_STREAM;
  int fd = streams ? self->fd : itn_output_open (self, O_WRONLY | O_APPEND, error);
  gboolean written = TRUE;

  if (fd < 0)
    return FALSE;
  if (wrote != NULL)
    *wrote = self->length == 0;
  if (wrote == NULL || *wrote)
    written = put (self, fd, bytes, length, error);
  /* Network file systems report a full disk only now. */
  if (!streams && close (fd) != 0 && written)
    return fail_to_write (self, error);
  return written;
}

gboolean
itn_output_write (ItnOutput *self, const void *bytes, gsize length, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return length == 0 || write_locked (self, bytes, length, NULL, error);
}

gboolean
itn_output_write_first (
    ItnOutput *self, const void *bytes, gsize length, gboolean *wrote, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (self->route != ITN_ROUTE_STREAM)
    return write_locked (self, bytes, length, wrote, error);

  *wrote = self->first == NULL;
  if (*wrote)
    self->first = g_bytes_new (bytes, length);
  return !*wrote || write_locked (self, bytes, length, NULL, error);
}

GBytes *
itn_output_read_start (ItnOutput *self, gsize limit, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_auto (ItnDescriptor) fd = -1;
  g_autofree char *bytes = NULL;
  gsize length;

  if (self->route == ITN_ROUTE_STREAM && self->first == NULL)
    return g_bytes_new (NULL, 0);
  if (self->route == ITN_ROUTE_STREAM)
    return g_bytes_new_from_bytes (self->first, 0, MIN (limit, g_bytes_get_size (self->first)));

  fd = itn_output_open (self, O_RDONLY, error);
  if (fd < 0)
    return NULL;
  length = MIN (limit, (gsize) self->length);
  bytes = g_malloc (length);
  if (itn_file_read_at (fd, bytes, length, 0))
    return g_bytes_new_take (g_steal_pointer (&bytes), length);
  itn_fail_errno (error, _ ("Cannot read %s"), self->path);
  return NULL;
}

gboolean
itn_output_end_line (ItnOutput *self, const char *line_end, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_auto (ItnDescriptor) fd = -1;
  char last = '\n';

  if (self->route == ITN_ROUTE_STREAM)
    return TRUE;
  fd = itn_output_open (self, O_RDONLY, error);
  if (fd < 0)
    return FALSE;
  if (self->length > 0 && !itn_file_read_at (fd, &last, 1, self->length - 1))
    return itn_fail_errno (error, _ ("Cannot read %s"), self->path);
  return last == '\n' || last == '\r' ||
         write_locked (self, line_end, strlen (line_end), NULL, error);
}

gint64
itn_output_get_length (ItnOutput *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return self->length;
}

const char *
itn_output_get_path (ItnOutput *self)
{
  return self->path;
}

gboolean
itn_output_is_stream (ItnOutput *self)
{
  return self->route == ITN_ROUTE_STREAM;
}
