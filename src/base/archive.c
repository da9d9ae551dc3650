#include "base/archive.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <itinera/base/error.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

/* Headers, variants and the columns in them are stored as they lie in memory. */
G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN);

/* The high first byte keeps the file from passing for text. */
#define MAGIC "\x89Itinera"

typedef struct
{
  char magic[8];
  char kind[20]; /* padded with zeros */
  guint32 version;
  guint64 length;   /* of the variant, which follows, boxed so that it carries its type */
  guint64 checksum; /* of the fields above and the variant */
} Header;

static guint64
compute_checksum (const Header *header, const void *contents)
{
  return XXH3_64bits_withSeed (contents, header->length,
                               XXH3_64bits (header, offsetof (Header, checksum)));
}

/* The header, and then the variant. */
static Header *
pack (const char *kind, guint version, GVariant *state)
{
  g_autoptr (GVariant) boxed = g_variant_ref_sink (g_variant_new_variant (state));
  gsize length = g_variant_get_size (boxed);
  Header *header = g_malloc (sizeof (Header) + length);

  g_assert (strlen (kind) < sizeof header->kind);

  *header = (Header){ .magic = MAGIC, .version = version, .length = length };
  g_strlcpy (header->kind, kind, sizeof header->kind);
  g_variant_store (boxed, header + 1);
  header->checksum = compute_checksum (header, header + 1);
  return header;
}

gboolean
itn_archive_write (
    const char *path, const char *kind, guint version, GVariant *state, GError **error)
{
  g_autofree Header *header = pack (kind, version, state);
  g_autoptr (GError) cause = NULL;

  if (!g_file_set_contents_full (
          path, (const char *) header, (gssize) (sizeof (Header) + header->length),
          G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0666, &cause))
    return itn_fail (error, ITN_ERROR_FILE, _ ("Cannot write %s: %s."), path, cause->message);
  return TRUE;
}

gboolean
itn_archive_append (
    ItnOutput *output, const char *kind, guint version, GVariant *state, GError **error)
{
  g_autofree Header *header = pack (kind, version, state);

  return itn_output_write (output, header, sizeof (Header) + header->length, error);
}

/* It is read, not mapped, since a mapping would crash the program if the file were cut. */
struct _ItnArchiveFile
{
  char *path;
  const char *kind;
  int fd;
  gint64 size;
};

static gboolean
fail_cut (ItnArchiveFile *self, GError **error)
{
  return itn_fail (error, ITN_ERROR_DATA, _ ("%s is cut short. Use a whole copy of it."),
                   self->path);
}

static gboolean
fail_checksum (ItnArchiveFile *self, GError **error)
{
  return itn_fail (error, ITN_ERROR_DATA,
                   _ ("%s is damaged: its checksum does not match. Use another copy of it."),
                   self->path);
}

static gboolean
read_exactly (ItnArchiveFile *self, gint64 offset, void *bytes, gsize length, GError **error)
{
  for (gsize done = 0; done < length;)
    {
      gssize count = pread (self->fd, (char *) bytes + done, length - done, offset + (gint64) done);

      if (count == 0)
        return fail_cut (self, error);
      if (count < 0 && errno != EINTR)
        return itn_fail_errno (error, _ ("Cannot read %s"), self->path);
      done += (gsize) MAX (count, 0);
    }
  return TRUE;
}

static gboolean
is_of_kind (const Header *header, const char *kind)
{
  return memcmp (header->magic, MAGIC, sizeof header->magic) == 0 &&
         strncmp (header->kind, kind, sizeof header->kind) == 0;
}

ItnArchiveFile *
itn_archive_file_open (const char *path, const char *kind, GError **error)
{
  g_autoptr (ItnArchiveFile) self = g_new (ItnArchiveFile, 1);
  struct stat status;
  Header header = { 0 };

  *self = (ItnArchiveFile){ g_strdup (path), kind, -1 };
  /* A pipe is not even opened, so that nothing is taken from it. */
  if (stat (path, &status) != 0 ||
      (S_ISREG (status.st_mode) &&
       ((self->fd = open (path, O_RDONLY | O_CLOEXEC)) < 0 || fstat (self->fd, &status) != 0 ||
        read (self->fd, &header, sizeof header) < 0)))
    {
      itn_fail_errno (error, _ ("Cannot read %s"), path);
      return NULL;
    }
  if (!is_of_kind (&header, kind))
    {
      itn_fail (error, ITN_ERROR_DATA, _ ("%s is not an Itinera %s file."), path, kind);
      return NULL;
    }
  self->size = status.st_size;
  return g_steal_pointer (&self);
}

void
itn_archive_file_free (ItnArchiveFile *self)
{
  if (self->fd >= 0)
    close (self->fd);
  g_free (self->path);
  g_free (self);
}

gint64
itn_archive_file_get_size (ItnArchiveFile *self)
{
  return self->size;
}

gboolean
itn_archive_is (const char *path, const char *kind)
{
  g_autoptr (ItnArchiveFile) file = itn_archive_file_open (path, kind, NULL);

  return file != NULL;
}

static gboolean
read_header (ItnArchiveFile *self, gint64 offset, Header *header, GError **error)
{
  if (!read_exactly (self, offset, header, sizeof *header, error))
    return FALSE;
  if (!is_of_kind (header, self->kind))
    return fail_checksum (self, error);
  return header->length <= (guint64) MAX (self->size - offset - (gint64) sizeof *header, 0) ||
         fail_cut (self, error);
}

static gboolean
read_body (ItnArchiveFile *self,
           gint64 offset,
           const Header *header,
           void *body,
           guint newest,
           GError **error)
{
  if (body == NULL)
    return itn_fail (error, ITN_ERROR_LIMIT, _ ("%s is too large for the memory."), self->path);
  if (!read_exactly (self, offset + (gint64) sizeof *header, body, header->length, error))
    return FALSE;
  if (header->checksum != compute_checksum (header, body))
    return fail_checksum (self, error);
  if (header->version > newest)
    return itn_fail (error, ITN_ERROR_DATA,
                     _ ("%s has format version %u, and this program reads up to version %u. "
                        "Open it with a newer Itinera."),
                     self->path, header->version, newest);
  return TRUE;
}

GVariant *
itn_archive_file_read (
    ItnArchiveFile *self, gint64 *offset, guint newest, const char *format, GError **error)
{
  g_autofree char *body = NULL;
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GVariant) boxed = NULL;
  g_autoptr (GVariant) state = NULL;
  Header header = { 0 };

  if (!read_header (self, *offset, &header, error))
    return NULL;
  body = g_try_malloc (header.length + 1);
  if (!read_body (self, *offset, &header, body, newest, error))
    return NULL;
  *offset += (gint64) (sizeof header + header.length);

  bytes = g_bytes_new_take (g_steal_pointer (&body), header.length);
  boxed = g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE_VARIANT, bytes, FALSE));
  state = g_variant_get_variant (boxed);
  if (!g_variant_is_of_type (state, G_VARIANT_TYPE (format)))
    {
      itn_fail (error, ITN_ERROR_DATA,
                _ ("%s does not hold what a %s file should. Make the file again."), self->path,
                self->kind);
      return NULL;
    }
  return g_steal_pointer (&state);
}

GVariant *
itn_archive_read (
    const char *path, const char *kind, guint newest, const char *format, GError **error)
{
  g_autoptr (ItnArchiveFile) file = itn_archive_file_open (path, kind, error);
  gint64 offset = 0;
  g_autoptr (GVariant) state =
      file != NULL ? itn_archive_file_read (file, &offset, newest, format, error) : NULL;

  if (state == NULL || offset == file->size)
    return g_steal_pointer (&state);
  fail_checksum (file, error);
  return NULL;
}
