/* One line of an itinerary's log. Immutable. */
#pragma once

#include <glib-object.h>

typedef enum
{
  ITN_LOG_INFO,
  ITN_LOG_NOTICE,
  ITN_LOG_ERROR,
} ItnLogLevel;

#define ITN_TYPE_LOG_ENTRY (itn_log_entry_get_type ())
G_DECLARE_FINAL_TYPE (ItnLogEntry, itn_log_entry, ITN, LOG_ENTRY, GObject)

ItnLogEntry *itn_log_entry_new (ItnLogLevel level, guint node_id, const char *text);

GDateTime *itn_log_entry_get_time (ItnLogEntry *self);
ItnLogLevel itn_log_entry_get_level (ItnLogEntry *self);
/* The module that it speaks of, or the linked one that holds that; or 0. */
guint itn_log_entry_get_node_id (ItnLogEntry *self);
const char *itn_log_entry_get_text (ItnLogEntry *self);
