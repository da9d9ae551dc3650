#include "workbench/shell/file-watch.h"

#include "itinerary/itinerary.h"
#include "workbench/widgets/widgets.h"
#include <glib/gstdio.h>
#include <stdlib.h>

/* Another program's save can take several steps. */
#define QUIET_MS 150

struct _ItnFileWatch
{
  GObject parent_instance;

  char *path;
  char *digest;
  GFileMonitor *monitor;
  guint timer;
};

G_DEFINE_FINAL_TYPE (ItnFileWatch, itn_file_watch, G_TYPE_OBJECT)

static guint changed_signal;

static char *
take_digest (const char *path)
{
  g_autofree char *contents = NULL;
  GStatBuf status;
  gsize length;

  if (g_stat (path, &status) != 0)
    return g_strdup ("");
  if (!S_ISREG (status.st_mode) || status.st_size > ITN_MAX_FILE_BYTES ||
      !g_file_get_contents (path, &contents, &length, NULL))
    return g_strdup ("unreadable");
  return g_compute_checksum_for_data (G_CHECKSUM_SHA256, (const guchar *) contents, length);
}

void
itn_file_watch_look (ItnFileWatch *self)
{
  g_autofree char *before = g_steal_pointer (&self->digest);

  self->digest = take_digest (self->path);
  if (!g_str_equal (before, self->digest))
    g_signal_emit (self, changed_signal, 0);
}

static void
on_quiet (gpointer data)
{
  ItnFileWatch *self = data;

  self->timer = 0;
  itn_file_watch_look (self);
}

static void
on_event (ItnFileWatch *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  self->timer = g_timeout_add_once (QUIET_MS, on_quiet, self);
}

static void
itn_file_watch_finalize (GObject *object)
{
  ItnFileWatch *self = ITN_FILE_WATCH (object);

  g_clear_handle_id (&self->timer, g_source_remove);
  if (self->monitor != NULL)
    g_file_monitor_cancel (self->monitor);
  g_clear_object (&self->monitor);
  g_free (self->digest);
  g_free (self->path);
  G_OBJECT_CLASS (itn_file_watch_parent_class)->finalize (object);
}

static void
itn_file_watch_class_init (ItnFileWatchClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = itn_file_watch_finalize;
  changed_signal = itn_signal_new ("changed", ITN_TYPE_FILE_WATCH);
}

static void
itn_file_watch_init (ItnFileWatch *self)
{
}

ItnFileWatch *
itn_file_watch_new (const char *path)
{
  ItnFileWatch *self = g_object_new (ITN_TYPE_FILE_WATCH, NULL);
  g_autofree char *real = realpath (path, NULL);
  g_autoptr (GFile) file = g_file_new_for_path (real != NULL ? real : path);

  self->path = g_canonicalize_filename (path, NULL);
  self->monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor != NULL)
    itn_follow (self->monitor, "changed", on_event, self);
  self->digest = take_digest (path);
  return self;
}

const char *
itn_file_watch_get_digest (ItnFileWatch *self)
{
  return self->digest;
}
