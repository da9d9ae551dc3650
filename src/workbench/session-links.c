/* Linked itineraries that are open for editing. */
#include "workbench/session-private.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>
#include <sys/stat.h>

/* Those that are not closed. */
static GList *sessions;

void
itn_session_set_open (ItnSession *self, gboolean open)
{
  sessions = open ? g_list_append (sessions, self) : g_list_remove (sessions, self);
}

gboolean
itn_document_is_at (ItnItinerary *document, const char *path)
{
  const char *own = itn_itinerary_get_path (document);
  struct stat one, other;

  if (own == NULL || path == NULL)
    return FALSE;
  return g_str_equal (own, path) || (stat (own, &one) == 0 && stat (path, &other) == 0 &&
                                     one.st_dev == other.st_dev && one.st_ino == other.st_ino);
}

static ItnItinerary *
find_document (ItnSession *self, const char *path)
{
  for (guint i = 0; i < self->documents->len; i++)
    if (itn_document_is_at (self->documents->pdata[i], path))
      return self->documents->pdata[i];
  return NULL;
}

ItnItinerary *
itn_session_open_link (ItnSession *self, const char *path, GError **error)
{
  ItnItinerary *document = find_document (self, path);
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (ItnItinerary) itinerary = NULL;

  if (document != NULL)
    return document;
  /* Reading a pipe could wait for ever. */
  if (g_file_test (path, G_FILE_TEST_EXISTS) && !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    itn_fail (error, ITN_ERROR_FILE, _ ("%s is not an itinerary file."), name);
  else
    itinerary = itn_itinerary_load (path, error);
  if (itinerary == NULL)
    return NULL;
  itn_session_add_document (self, itinerary);
  g_signal_emit_by_name (self, "documents-changed");
  return self->documents->pdata[self->documents->len - 1];
}

gboolean
itn_session_has_unsaved (ItnSession *self, const char *path)
{
  ItnItinerary *document = find_document (self, path);

  return document != NULL && itn_itinerary_is_modified (document);
}

gboolean
itn_sessions_have_unsaved (const char *path)
{
  for (GList *item = sessions; item != NULL; item = item->next)
    if (itn_session_has_unsaved (item->data, path))
      return TRUE;
  return FALSE;
}
