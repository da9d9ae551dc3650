/* How the properties of an itinerary use a parameter. For this layer only. */
#pragma once

#include "itinerary/private.h"

/* Flags; none means that nothing uses it. */
typedef enum
{
  ITN_USE_PATH = 1 << 0,   /* it starts a path */
  ITN_USE_OTHER = 1 << 1,  /* it is anything else in a property */
  ITN_USE_PASSED = 1 << 2, /* it goes into another parameter, whose uses count as its own */
} ItnUse;

/* Remembers answers, so the itineraries must keep their parameters and uses while it lives. */
typedef GHashTable ItnUsage;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnUsage, g_hash_table_unref)

ItnUsage *itn_usage_new (void);
ItnUse itn_usage_find (ItnUsage *self, ItnItinerary *itinerary, const char *name);

/* Fails, with a suggestion, if the itinerary neither declares nor uses the parameter. */
gboolean
itn_usage_require (ItnUsage *self, ItnItinerary *itinerary, const char *name, GError **error);
