#include "base/output-files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <itinera/base/error.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>

#define MAX_LINKS 40
#define MAX_NAME_IN_DRAFT 100
#define COPY_BYTES (256 * 1024)

/* `path` with its folder, but not its last part, free of links. */
static char *
resolve_folder (const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *real = realpath (folder, NULL);

  if (real != NULL)
    return g_build_filename (real, name, NULL);
  if (errno == ENOENT)
    itn_fail (error, ITN_ERROR_FILE,
              _ ("Cannot write %s: the folder %s does not exist. Create it first."), path, folder);
  else
    itn_fail_errno (error, _ ("Cannot write %s"), path);
  return NULL;
}

static gboolean
check_target (const char *path, const char *target, gboolean *is_stream, GError **error)
{
  struct stat status;

  if (stat (target, &status) != 0)
    return errno == ENOENT || itn_fail_errno (error, _ ("Cannot write %s"), path);
  if (S_ISDIR (status.st_mode))
    return itn_fail (error, ITN_ERROR_FILE, _ ("Cannot write %s: it is a folder. Name a file."),
                     path);
  *is_stream = !S_ISREG (status.st_mode);
  /* A rename would get past the file's own permissions, and so would root. */
  if ((status.st_mode & 0222) == 0 || faccessat (AT_FDCWD, target, W_OK, AT_EACCESS) != 0)
    return itn_fail (error, ITN_ERROR_FILE,
                     _ ("Cannot write %s: it is read-only. Allow writing, or name another file."),
                     path);
  return TRUE;
}

char *
itn_file_resolve (const char *path, gboolean *is_stream, GError **error)
{
  g_autofree char *target = NULL;

  *is_stream = g_str_equal (path, "-");
  if (*is_stream)
    return g_strdup (path);

  target = resolve_folder (path, error);
  for (int links = 0; target != NULL && links < MAX_LINKS; links++)
    {
      g_autofree char *link = g_file_read_link (target, NULL);
      g_autofree char *folder = g_path_get_dirname (target);
      g_autofree char *next = NULL;

      if (link == NULL)
        break;
      /* /dev/stdout and its like name an open descriptor, whatever file is behind it. */
      *is_stream = g_str_has_prefix (target, "/proc/");
      if (*is_stream)
        return g_steal_pointer (&target);
      next = g_path_is_absolute (link) ? g_strdup (link) : g_build_filename (folder, link, NULL);
      g_free (target);
      target = resolve_folder (next, error);
    }
  if (target == NULL || !check_target (path, target, is_stream, error))
    return NULL;
  return g_steal_pointer (&target);
}

static gboolean
read_facts (int fd, const char *path, int flags, ItnFileFacts *facts)
{
  struct statx status = { 0 };
  guint64 identity[3] = { 0 };

  if (statx (fd, path, flags, STATX_TYPE | STATX_SIZE | STATX_INO | STATX_BTIME, &status) != 0)
    return FALSE;
  identity[0] = status.stx_ino;
  if (status.stx_mask & STATX_BTIME)
    {
      identity[1] = status.stx_btime.tv_sec;
      identity[2] = status.stx_btime.tv_nsec;
    }
  facts->length = (gint64) status.stx_size;
  facts->stamp = XXH3_64bits (identity, sizeof identity) | 1;
  errno = EINVAL;
  return S_ISREG (status.stx_mode);
}

int
itn_file_open (const char *path, int flags, int mode, ItnFileFacts *facts)
{
  int fd = open (path, flags | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, mode);

  if (fd < 0 || read_facts (fd, "", AT_EMPTY_PATH, facts))
    return fd;
  close (fd);
  return -1;
}

guint64
itn_file_get_stamp (const char *path)
{
  ItnFileFacts facts = { 0 };

  read_facts (AT_FDCWD, path, AT_SYMLINK_NOFOLLOW, &facts);
  return facts.stamp;
}

/* A process id means something only on one machine, and in one container of it. */
static char *
dup_draft_mark (void)
{
  g_autofree char *space = g_file_read_link ("/proc/self/ns/pid", NULL);
  g_autofree char *machine = g_strconcat (g_get_host_name (), " ", space, NULL);

  return g_strdup_printf (".itinera-%08x-", (guint32) XXH3_64bits (machine, strlen (machine)));
}

char *
itn_file_name_draft (const char *target)
{
  g_autofree char *folder = g_path_get_dirname (target);
  g_autofree char *name = g_path_get_basename (target);
  g_autofree char *mark = dup_draft_mark ();
  gboolean fits = strlen (name) <= MAX_NAME_IN_DRAFT;
  g_autofree char *draft =
      g_strdup_printf (".%s%s%d-%08x.part", fits ? name : "", mark, getpid (), g_random_int ());

  return g_build_filename (folder, draft, NULL);
}

static gboolean
is_abandoned_draft (const char *name, const char *mark)
{
  const char *found = name[0] == '.' ? g_strrstr (name, mark) : NULL;
  char *rest = NULL;
  gint64 process = found != NULL ? g_ascii_strtoll (found + strlen (mark), &rest, 10) : 0;

  return process > 0 && process <= G_MAXINT && g_pattern_match_simple ("-????????.part", rest) &&
         kill ((pid_t) process, 0) != 0 && errno == ESRCH;
}

void
itn_file_sweep_drafts (const char *folder)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  g_autofree char *mark = dup_draft_mark ();
  const char *name;

  while (listing != NULL && (name = g_dir_read_name (listing)) != NULL)
    if (is_abandoned_draft (name, mark))
      {
        g_autofree char *path = g_build_filename (folder, name, NULL);

        unlink (path);
      }
}

gsize
itn_file_write (int fd, const void *bytes, gsize length)
{
  gsize done = 0;

  while (done < length)
    {
      gssize count = write (fd, (const char *) bytes + done, length - done);

      if (count >= 0)
        done += count;
      else if (errno == EAGAIN)
        poll (&(struct pollfd){ .fd = fd, .events = POLLOUT }, 1, -1);
      else if (errno != EINTR)
        break;
    }
  return done;
}

gboolean
itn_file_write_at (int fd, const void *bytes, gsize length, gint64 offset)
{
  return lseek (fd, offset, SEEK_SET) >= 0 && itn_file_write (fd, bytes, length) == length;
}

gboolean
itn_file_read_at (int fd, void *bytes, gsize length, gint64 offset)
{
  for (gsize done = 0; done < length;)
    {
      gssize count = TEMP_FAILURE_RETRY (
          pread (fd, (char *) bytes + done, length - done, offset + (gint64) done));

      if (count == 0)
        errno = ENODATA;
      if (count <= 0)
        return FALSE;
      done += count;
    }
  return TRUE;
}

XXH3_state_t *
itn_file_hash_new (void)
{
  XXH3_state_t *hash = XXH3_createState ();

  XXH3_64bits_reset (hash);
  return hash;
}

gboolean
itn_file_copy (int from, gint64 offset, gint64 length, XXH3_state_t *hash, int to)
{
  g_autofree char *buffer = NULL;

  errno = EINVAL;
  if (offset < 0 || length < 0 || length > G_MAXINT64 - offset)
    return FALSE;
  buffer = g_malloc (MIN (length, COPY_BYTES));
  for (gint64 done = 0; done < length; done += COPY_BYTES)
    {
      gsize count = MIN (length - done, COPY_BYTES);

      if (!itn_file_read_at (from, buffer, count, offset + done) ||
          (to >= 0 && itn_file_write (to, buffer, count) != count))
        return FALSE;
      XXH3_64bits_update (hash, buffer, count);
    }
  return TRUE;
}

gboolean
itn_file_has_hash (int fd, gint64 offset, gint64 length, guint64 expected)
{
  g_autoptr (XXH3_state_t) hash = itn_file_hash_new ();

  return itn_file_copy (fd, offset, length, hash, -1) && XXH3_64bits_digest (hash) == expected;
}
