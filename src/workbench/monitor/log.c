#include "workbench/monitor/log.h"

struct _ItnLogEntry
{
  GObject parent_instance;

  GDateTime *time;
  ItnLogLevel level;
  guint node_id;
  char *text;
};

G_DEFINE_FINAL_TYPE (ItnLogEntry, itn_log_entry, G_TYPE_OBJECT)

static void
itn_log_entry_finalize (GObject *object)
{
  ItnLogEntry *self = ITN_LOG_ENTRY (object);

  g_date_time_unref (self->time);
  g_free (self->text);
  G_OBJECT_CLASS (itn_log_entry_parent_class)->finalize (object);
}

static void
itn_log_entry_class_init (ItnLogEntryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = itn_log_entry_finalize;
}

static void
itn_log_entry_init (ItnLogEntry *self)
{
  self->time = g_date_time_new_now_local ();
}

ItnLogEntry *
itn_log_entry_new (ItnLogLevel level, guint node_id, const char *text)
{
  ItnLogEntry *self = g_object_new (ITN_TYPE_LOG_ENTRY, NULL);

  self->level = level;
  self->node_id = node_id;
  self->text = g_utf8_make_valid (text, -1);
  return self;
}

GDateTime *
itn_log_entry_get_time (ItnLogEntry *self)
{
  return self->time;
}

ItnLogLevel
itn_log_entry_get_level (ItnLogEntry *self)
{
  return self->level;
}

guint
itn_log_entry_get_node_id (ItnLogEntry *self)
{
  return self->node_id;
}

const char *
itn_log_entry_get_text (ItnLogEntry *self)
{
  return self->text;
}
