#include "workbench/shell/recovery.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <itinera/base/error.h>
#include <sys/file.h>

/* A folder with no work in it may be one that another program has only just made. */
#define SETTLING_SECONDS 60

struct _ItnRecovery
{
  GObject parent_instance;

  char *folder, *path;
  gboolean failing;

  GMutex disk; /* held while the folder is changed, and guards `lock` */
  int lock;    /* or -1 */
  char *next;  /* what is to be written; swapped atomically */
};

G_DEFINE_FINAL_TYPE (ItnRecovery, itn_recovery, G_TYPE_OBJECT)

static guint failed_signal;

static char *
dup_root (void)
{
  return g_build_filename (g_get_user_state_dir (), "itinera", "recovery", NULL);
}

static gboolean
take_lock (ItnRecovery *self)
{
  g_autofree char *path = g_build_filename (self->folder, "lock", NULL);

  self->lock = open (path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600);
  if (self->lock >= 0 && flock (self->lock, LOCK_EX | LOCK_NB) != 0)
    {
      close (self->lock);
      self->lock = -1;
    }
  return self->lock >= 0;
}

static gboolean
write_next (ItnRecovery *self, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->disk);
  g_autofree char *text = g_atomic_pointer_exchange (&self->next, NULL);

  if (text == NULL)
    return TRUE;
  if (g_mkdir_with_parents (self->folder, 0700) != 0 || (self->lock < 0 && !take_lock (self)))
    return itn_fail_errno (error, _ ("Cannot write in %s"), self->folder);
  return g_file_set_contents_full (self->path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600,
                                   error);
}

static void
write_in_thread (GTask *task, gpointer self, gpointer data, GCancellable *cancellable)
{
  GError *error = NULL;

  if (write_next (self, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_written (GObject *source, GAsyncResult *result, gpointer data)
{
  ItnRecovery *self = ITN_RECOVERY (source);
  g_autoptr (GError) error = NULL;
  gboolean told = self->failing;

  self->failing = !g_task_propagate_boolean (G_TASK (result), &error);
  if (self->failing && !told)
    g_signal_emit (self, failed_signal, 0, error);
}

void
itn_recovery_keep (ItnRecovery *self, char *text)
{
  g_autofree char *overtaken = g_atomic_pointer_exchange (&self->next, text);
  g_autoptr (GTask) task = NULL;

  /* The task that was to write that will find this instead. */
  if (overtaken != NULL)
    return;
  task = g_task_new (self, NULL, on_written, NULL);
  g_task_run_in_thread (task, write_in_thread);
}

void
itn_recovery_clear (ItnRecovery *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->disk);
  g_autoptr (GDir) listing = NULL;
  const char *name;

  g_free (g_atomic_pointer_exchange (&self->next, NULL));
  if (self->lock < 0)
    return;
  /* Before the lock goes, or another program could take the work for abandoned. */
  g_unlink (self->path);
  listing = g_dir_open (self->folder, 0, NULL);
  while (listing != NULL && (name = g_dir_read_name (listing)) != NULL)
    {
      g_autofree char *path = g_build_filename (self->folder, name, NULL);

      g_unlink (path);
    }
  close (self->lock);
  self->lock = -1;
  g_rmdir (self->folder);
}

static void
itn_recovery_finalize (GObject *object)
{
  ItnRecovery *self = ITN_RECOVERY (object);

  if (self->lock >= 0)
    close (self->lock);
  g_mutex_clear (&self->disk);
  g_free (self->folder);
  g_free (self->path);
  G_OBJECT_CLASS (itn_recovery_parent_class)->finalize (object);
}

static void
itn_recovery_class_init (ItnRecoveryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = itn_recovery_finalize;
  failed_signal = g_signal_new ("failed", ITN_TYPE_RECOVERY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_ERROR);
}

static void
itn_recovery_init (ItnRecovery *self)
{
  g_mutex_init (&self->disk);
  self->lock = -1;
}

static ItnRecovery *
new_named (const char *name)
{
  ItnRecovery *self = g_object_new (ITN_TYPE_RECOVERY, NULL);
  g_autofree char *root = dup_root ();

  self->folder = g_build_filename (root, name, NULL);
  self->path = g_build_filename (self->folder, "work", NULL);
  return self;
}

ItnRecovery *
itn_recovery_new (void)
{
  g_autofree char *name =
      g_strdup_printf ("%" G_GINT64_FORMAT "-%08x", g_get_real_time (), g_random_int ());

  return new_named (name);
}

static gboolean
claim (ItnRecovery *self)
{
  GStatBuf status;

  if (g_lstat (self->folder, &status) != 0 || !S_ISDIR (status.st_mode))
    return FALSE;
  if (!g_file_test (self->path, G_FILE_TEST_EXISTS) &&
      time (NULL) - status.st_mtime < SETTLING_SECONDS)
    return FALSE;
  if (take_lock (self) && !g_file_test (self->path, G_FILE_TEST_EXISTS))
    itn_recovery_clear (self);
  return self->lock >= 0;
}

static int
compare_ages (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(ItnRecovery *const *) a)->folder, (*(ItnRecovery *const *) b)->folder);
}

GPtrArray *
itn_recovery_claim_abandoned (void)
{
  GPtrArray *claimed = g_ptr_array_new_with_free_func (g_object_unref);
  g_autofree char *root = dup_root ();
  g_autoptr (GDir) listing = g_dir_open (root, 0, NULL);
  const char *name;

  while (listing != NULL && (name = g_dir_read_name (listing)) != NULL)
    {
      g_autoptr (ItnRecovery) place = new_named (name);

      if (claim (place))
        g_ptr_array_add (claimed, g_steal_pointer (&place));
    }
  g_ptr_array_sort (claimed, compare_ages);
  return claimed;
}

const char *
itn_recovery_get_path (ItnRecovery *self)
{
  return self->path;
}
