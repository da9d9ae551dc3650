/* The store of earlier results, by fingerprint. Any thread may call. */
#pragma once

#include "engine/packet.h"
#include "engine/run.h"

/* All that one module did in one run. Immutable once stored, and counted by reference. */
typedef struct
{
  gint references;
  char *key;           /* the fingerprint of its type, properties and inputs */
  GHashTable *stamps;  /* the files that it read */
  GPtrArray *messages; /* ItnMessage; texts lack the module's label */
  GHashTable *outputs; /* port name to ItnPackets, for those that were kept */
  guint64 arrival;     /* if it depends on an order of arrival, a number for that order; else 0 */
  gsize bytes;
  GList link; /* the cache's own */
} ItnResult;

ItnResult *itn_result_new (void);
void itn_result_unref (ItnResult *self);
/* Takes the packets out of `packets`. */
void itn_result_add_output (ItnResult *self, const char *port, ItnPackets *packets, gsize bytes);

gsize itn_cache_get_budget (ItnCache *self);
/* Never zero, and never the same twice. */
guint64 itn_cache_new_number (ItnCache *self);
/* A new reference, or NULL. */
ItnResult *itn_cache_find (ItnCache *self, const char *key);
/* Adds a reference, and drops the outputs that were used longest ago, as the budget needs. */
void itn_cache_store (ItnCache *self, ItnResult *result);
