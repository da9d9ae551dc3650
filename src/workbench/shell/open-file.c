#include "workbench/shell/open-file.h"

#include "itinerary/relocation.h"
#include "workbench/library.h"
#include "workbench/shell/file-watch.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>
#include <itinera/base/error.h>
#include <stdlib.h>

/* An edit is kept at once, unless one was kept less than this long ago. */
#define KEEP_EVERY_MS 200

/* Kept work is a line with a GVariant of this type in its text form, and then the XML. The texts
 * are the folder, the path, the example and the digest; one that is missing is empty. */
#define RECORD "(^ay^ay^ay^ay)"

struct _ItnOpenFile
{
  GObject parent_instance;

  ItnItinerary *itinerary;
  char *example;
  ItnFileWatch *watch; /* NULL while it has no file */
  char *digest;        /* of the file that the document stems from */

  ItnRecovery *recovery; /* NULL once it is closed */
  guint timer;
  gint64 kept_at;
};

G_DEFINE_FINAL_TYPE (ItnOpenFile, itn_open_file, G_TYPE_OBJECT)

static guint changed_signal, unprotected_signal;

static const char *
or_empty (const char *text)
{
  return text != NULL ? text : "";
}

static void
keep_work (gpointer data)
{
  ItnOpenFile *self = data;
  g_autofree char *xml = itn_itinerary_to_xml (self->itinerary);
  g_autoptr (GVariant) record =
      g_variant_ref_sink (g_variant_new (RECORD, itn_itinerary_get_folder (self->itinerary),
                                         or_empty (itn_itinerary_get_path (self->itinerary)),
                                         or_empty (self->example), or_empty (self->digest)));
  g_autofree char *line = g_variant_print (record, FALSE);

  self->timer = 0;
  self->kept_at = g_get_monotonic_time () / 1000;
  itn_recovery_keep (self->recovery, g_strconcat (line, "\n", xml, NULL));
}

static void
protect (ItnOpenFile *self)
{
  gint64 wait = self->kept_at + KEEP_EVERY_MS - g_get_monotonic_time () / 1000;

  if (self->recovery == NULL)
    return;
  if (!itn_open_file_is_unsaved (self))
    {
      g_clear_handle_id (&self->timer, g_source_remove);
      itn_recovery_clear (self->recovery);
    }
  else if (self->timer == 0)
    self->timer = g_timeout_add_once ((guint) MAX (wait, 0), keep_work, self);
}

static void
on_state_changed (ItnOpenFile *self)
{
  protect (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
on_recovery_failed (ItnOpenFile *self, GError *error)
{
  g_signal_emit (self, unprotected_signal, 0, error);
}

/* Takes `watch`, and what that has seen for the file that the document stems from. */
static void
set_watch (ItnOpenFile *self, ItnFileWatch *watch)
{
  g_clear_object (&self->watch);
  g_free (self->digest);
  self->watch = watch;
  self->digest = g_strdup (itn_file_watch_get_digest (watch));
  itn_follow (watch, "changed", on_state_changed, self);
}

static void
itn_open_file_finalize (GObject *object)
{
  ItnOpenFile *self = ITN_OPEN_FILE (object);

  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_object (&self->recovery);
  g_clear_object (&self->watch);
  g_object_unref (self->itinerary);
  g_free (self->example);
  g_free (self->digest);
  G_OBJECT_CLASS (itn_open_file_parent_class)->finalize (object);
}

static void
itn_open_file_class_init (ItnOpenFileClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = itn_open_file_finalize;
  changed_signal = itn_signal_new ("changed", ITN_TYPE_OPEN_FILE);
  unprotected_signal = g_signal_new ("unprotected", ITN_TYPE_OPEN_FILE, G_SIGNAL_RUN_LAST, 0, NULL,
                                     NULL, NULL, G_TYPE_NONE, 1, G_TYPE_ERROR);
}

static void
itn_open_file_init (ItnOpenFile *self)
{
}

/* `watch` and `place` may be NULL. */
static ItnOpenFile *
create (ItnItinerary *itinerary, ItnFileWatch *watch, ItnRecovery *place)
{
  ItnOpenFile *self = g_object_new (ITN_TYPE_OPEN_FILE, NULL);
  const char *path = itn_itinerary_get_path (itinerary);

  self->itinerary = g_object_ref (itinerary);
  self->recovery = place != NULL ? g_object_ref (place) : itn_recovery_new ();
  if (path != NULL)
    set_watch (self, watch != NULL ? g_object_ref (watch) : itn_file_watch_new (path));
  itn_follow (itinerary, "changed", protect, self);
  itn_follow (itinerary, "notify::modified", on_state_changed, self);
  itn_follow (self->recovery, "failed", on_recovery_failed, self);
  return self;
}

ItnOpenFile *
itn_open_file_new (ItnItinerary *itinerary)
{
  ItnOpenFile *self = create (itinerary, NULL, NULL);

  protect (self);
  return self;
}

/* Returns its real path. */
static char *
make_folder (const char *path, GError **error)
{
  char *real = g_mkdir_with_parents (path, 0700) == 0 ? realpath (path, NULL) : NULL;

  if (real == NULL)
    itn_fail_errno (error, _ ("Cannot make the folder %s"), path);
  return real;
}

static ItnOpenFile *
open_example (ItnItinerary *itinerary)
{
  g_autofree char *wanted = g_build_filename (g_get_user_data_dir (), "itinera", "output", NULL);
  g_autofree char *folder = make_folder (wanted, NULL);
  char *example = g_strdup (itn_itinerary_get_path (itinerary));
  ItnOpenFile *self;

  /* Without the folder it can still be looked at, and a module that writes says what is wrong. */
  itn_itinerary_detach (itinerary, folder != NULL ? folder : wanted);
  self = create (itinerary, NULL, NULL);
  self->example = example;
  return self;
}

ItnOpenFile *
itn_open_file_load (const char *path, GError **error)
{
  /* The watch comes first, so that no change falls between the two. */
  g_autoptr (ItnFileWatch) watch = itn_file_watch_new (path);
  g_autoptr (ItnItinerary) itinerary = itn_itinerary_load (path, error);

  if (itinerary == NULL)
    return NULL;
  return itn_library_is_shipped (path) ? open_example (itinerary) : create (itinerary, watch, NULL);
}

ItnOpenFile *
itn_open_file_recover (ItnRecovery *place, GError **error)
{
  g_autofree char *text = NULL, *folder = NULL, *path = NULL, *example = NULL, *digest = NULL;
  g_autofree char *own_digest = NULL;
  g_autoptr (ItnItinerary) itinerary = NULL;
  g_autoptr (GVariant) record = NULL;
  ItnOpenFile *self;
  const char *xml;

  if (!g_file_get_contents (itn_recovery_get_path (place), &text, NULL, error) ||
      !(record = g_variant_parse (G_VARIANT_TYPE ("(ayayayay)"), text, NULL, &xml, error)))
    return NULL;
  g_variant_get (record, RECORD, &folder, &path, &example, &digest);
  xml += strspn (xml, "\n");
  itinerary = itn_itinerary_restore (xml, folder, *path != '\0' ? path : NULL, error);
  if (itinerary == NULL)
    return NULL;

  self = create (itinerary, NULL, place);
  self->example = *example != '\0' ? g_steal_pointer (&example) : NULL;
  /* The crash may have come just after a save. */
  own_digest = g_compute_checksum_for_string (G_CHECKSUM_SHA256, xml, -1);
  if (g_strcmp0 (own_digest, self->digest) != 0)
    {
      g_free (self->digest);
      self->digest = g_steal_pointer (&digest);
      itn_itinerary_mark_modified (self->itinerary);
    }
  else
    itn_recovery_clear (place);
  return self;
}

void
itn_open_file_close (ItnOpenFile *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  if (self->recovery != NULL)
    itn_recovery_clear (self->recovery);
  g_clear_object (&self->recovery);
}

ItnItinerary *
itn_open_file_get_itinerary (ItnOpenFile *self)
{
  return self->itinerary;
}

const char *
itn_open_file_get_source (ItnOpenFile *self)
{
  return self->example != NULL ? self->example : itn_itinerary_get_path (self->itinerary);
}

char *
itn_open_file_dup_title (ItnOpenFile *self)
{
  const char *source = itn_open_file_get_source (self);

  return source != NULL ? g_filename_display_basename (source) : g_strdup (_ ("Untitled"));
}

gboolean
itn_open_file_is_example (ItnOpenFile *self)
{
  return self->example != NULL;
}

gboolean
itn_open_file_is_unsaved (ItnOpenFile *self)
{
  return itn_itinerary_is_modified (self->itinerary) ||
         itn_open_file_get_disk_state (self) == ITN_DISK_REMOVED;
}

ItnDiskState
itn_open_file_get_disk_state (ItnOpenFile *self)
{
  const char *now = self->watch != NULL ? itn_file_watch_get_digest (self->watch) : NULL;

  if (now == NULL || g_str_equal (now, self->digest))
    return ITN_DISK_SAME;
  return *now == '\0' ? ITN_DISK_REMOVED : ITN_DISK_CHANGED;
}

void
itn_open_file_look_at_disk (ItnOpenFile *self)
{
  if (self->watch != NULL)
    itn_file_watch_look (self->watch);
}

void
itn_open_file_overrule_disk (ItnOpenFile *self)
{
  g_free (self->digest);
  self->digest = g_strdup (itn_file_watch_get_digest (self->watch));
  itn_itinerary_mark_modified (self->itinerary);
  on_state_changed (self);
}

gboolean
itn_open_file_save (ItnOpenFile *self, const char *path, GError **error)
{
  if (!itn_itinerary_save (self->itinerary, path, error))
    return FALSE;
  set_watch (self, itn_file_watch_new (itn_itinerary_get_path (self->itinerary)));
  g_clear_pointer (&self->example, g_free);
  on_state_changed (self);
  return TRUE;
}

static char *
find_free_path (const char *folder, const char *title)
{
  int stem = (int) (strlen (title) - (g_str_has_suffix (title, ".itn") ? strlen (".itn") : 0));
  char *path = g_strdup_printf ("%s/%.*s.itn", folder, stem, title);

  for (guint number = 2; g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK); number++)
    {
      g_free (path);
      path = g_strdup_printf ("%s/%.*s %u.itn", folder, stem, title, number);
    }
  return path;
}

char *
itn_open_file_save_copy (ItnOpenFile *self, GError **error)
{
  g_autofree char *shelf = itn_library_dup_folder (ITN_SHELF_ITINERARIES, FALSE);
  g_autofree char *folder = make_folder (shelf, error);
  g_autofree char *title = itn_open_file_dup_title (self);
  g_autofree char *xml = itn_itinerary_to_xml (self->itinerary);
  g_autoptr (ItnItinerary) copy = NULL;
  g_autofree char *path = NULL;

  if (folder == NULL)
    return NULL;
  path = find_free_path (folder, title);
  copy = itn_itinerary_restore (xml, itn_itinerary_get_folder (self->itinerary), NULL, error);
  return copy != NULL && itn_itinerary_save (copy, path, error) ? g_steal_pointer (&path) : NULL;
}
