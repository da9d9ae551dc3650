/* What the probes share. They have one kind of settings and one kind of state between them. */
#pragma once

#include "support/probes.h"

typedef struct
{
  gint64 rows, tables, start, times, drop, wait;
  gboolean defer, endless, carry, gated, append;
  char *path;
} ProbeSettings;

typedef struct
{
  gint64 place; /* in the table, batch or value at hand */
  gint64 count;
  gint64 mixed;
  gint64 deadline;
  double sum;
} ProbeState;

extern const ItnProperty probe_properties[], probe_writer_properties[];

GVariant *probe_save (const void *data);
gboolean probe_restore (const void *settings, void *data, GVariant *saved, GError **error);

#define PROBE(NAME) PROBE_WITH (NAME, probe_properties)
#define PROBE_WITH(NAME, PROPERTIES)                                                               \
  .name = (NAME), .title = (NAME), .version = 1, .properties = (PROPERTIES),                       \
  .settings_size = sizeof (ProbeSettings)
#define PROBE_STATE .state = { sizeof (ProbeState), NULL, "(xxxd)", probe_save, probe_restore }

#define PROBE_BATCHES "table", &itn_table_type, .batches = TRUE
#define PROBE_ADD "add", &itn_number_type, .optional = TRUE

/* Every callback starts with this, which fails where a fault was planted. */
gboolean probe_enter (GError **error);
/* A step starts with this instead, and goes on only if it gives DONE. */
ItnStep probe_enter_step (const ProbeSettings *settings,
                          ProbeState *state,
                          ItnFiring *firing,
                          GError **error);
/* Works and polls until the gate opens. */
gboolean probe_work_until_open (ItnJob *job, GError **error);

static inline gint64
probe_mix (gint64 mixed, gint64 value)
{
  return (mixed * 31 + value + 1) % ITN_PROBE_MODULUS;
}

/* A number on an optional input, or 0. */
gint64 probe_get_number (ItnFiring *firing, guint input);
gint64 probe_digest (ItnValue *value);
/* The rows of a batch as gint64s; a batch of no columns has none. */
GArray *probe_read (ItnBatch *batch);
ItnBatch *probe_batch (const gint64 *rows, gint64 count);
ItnBatch *probe_count_up (gint64 first, gint64 count);

extern const ItnModuleType probe_rows, probe_tables, probe_map, probe_fold, probe_join;
extern const ItnModuleType probe_stutter, probe_windows, probe_scatter, probe_total, probe_write,
    probe_log;
