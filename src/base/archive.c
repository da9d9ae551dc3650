#include "base/archive.h"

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

gboolean
itn_archive_write (
    const char *path, const char *kind, guint version, GVariant *state, GError **error)
{
  g_autoptr (GVariant) boxed = g_variant_ref_sink (g_variant_new_variant (state));
  gsize length = g_variant_get_size (boxed);
  g_autofree Header *header = g_malloc (sizeof (Header) + length);
  g_autoptr (GError) cause = NULL;

  g_return_val_if_fail (strlen (kind) < sizeof header->kind, FALSE);

  *header = (Header){ .magic = MAGIC, .version = version, .length = length };
  g_strlcpy (header->kind, kind, sizeof header->kind);
  g_variant_store (boxed, header + 1);
  header->checksum = compute_checksum (header, header + 1);

  if (!g_file_set_contents_full (path, (const char *) header, (gssize) (sizeof (Header) + length),
                                 G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0666,
                                 &cause))
    return itn_fail (error, ITN_ERROR_FILE, _ ("Cannot write %s: %s."), path, cause->message);
  return TRUE;
}

/* Leaves zeros where the file has nothing, and takes nothing from a pipe. */
static gboolean
peek_header (const char *path, Header *header, GError **error)
{
  struct stat status;
  gboolean done;
  int fd;

  *header = (Header){ 0 };
  if (stat (path, &status) == 0 && !S_ISREG (status.st_mode))
    return TRUE;

  fd = open (path, O_RDONLY | O_CLOEXEC);
  done = fd >= 0 && read (fd, header, sizeof *header) >= 0;
  if (!done)
    itn_fail_errno (error, _ ("Cannot read %s"), path);
  if (fd >= 0)
    close (fd);
  return done;
}

static gboolean
is_of_kind (const Header *header, const char *kind)
{
  return memcmp (header->magic, MAGIC, sizeof header->magic) == 0 &&
         strncmp (header->kind, kind, sizeof header->kind) == 0;
}

gboolean
itn_archive_is (const char *path, const char *kind)
{
  Header header;

  return peek_header (path, &header, NULL) && is_of_kind (&header, kind);
}

static gboolean
check_contents (const char *path, GBytes *contents, guint newest, GError **error)
{
  gsize size;
  const Header *header = g_bytes_get_data (contents, &size);

  if (size < sizeof *header || size - sizeof *header < header->length)
    return itn_fail (error, ITN_ERROR_DATA, _ ("%s is cut short. Use a whole copy of it."), path);
  if (size - sizeof *header > header->length ||
      header->checksum != compute_checksum (header, header + 1))
    return itn_fail (error, ITN_ERROR_DATA,
                     _ ("%s is damaged: its checksum does not match. Use another copy of it."),
                     path);
  if (header->version > newest)
    return itn_fail (error, ITN_ERROR_DATA,
                     _ ("%s has format version %u, and this program reads up to version %u. "
                        "Open it with a newer Itinera."),
                     path, header->version, newest);
  return TRUE;
}

/* A copy, since a mapping would crash the program if the file were cut while in use. */
static GBytes *
read_contents (const char *path, const char *kind, GError **error)
{
  g_autoptr (GError) cause = NULL;
  Header header;
  char *data;
  gsize size;

  if (!peek_header (path, &header, error))
    return NULL;
  if (!is_of_kind (&header, kind))
    itn_fail (error, ITN_ERROR_DATA, _ ("%s is not an Itinera %s file."), path, kind);
  else if (!g_file_get_contents (path, &data, &size, &cause))
    itn_fail (error, ITN_ERROR_FILE, _ ("Cannot read %s: %s."), path, cause->message);
  else
    return g_bytes_new_take (data, size);
  return NULL;
}

GVariant *
itn_archive_read (
    const char *path, const char *kind, guint newest, const char *format, GError **error)
{
  g_autoptr (GBytes) contents = read_contents (path, kind, error);
  g_autoptr (GBytes) body = NULL;
  g_autoptr (GVariant) boxed = NULL;
  g_autoptr (GVariant) state = NULL;

  if (contents == NULL || !check_contents (path, contents, newest, error))
    return NULL;

  body = g_bytes_new_from_bytes (contents, sizeof (Header),
                                 g_bytes_get_size (contents) - sizeof (Header));
  boxed = g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE_VARIANT, body, FALSE));
  state = g_variant_get_variant (boxed);
  if (!g_variant_is_of_type (state, G_VARIANT_TYPE (format)))
    {
      itn_fail (error, ITN_ERROR_DATA,
                _ ("%s does not hold what a %s file should. Make the file again."), path, kind);
      return NULL;
    }
  return g_steal_pointer (&state);
}
