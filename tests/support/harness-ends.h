/* The modules that a harness wires to the one under test: feeds before it, and a tray after. */
#pragma once

#include <itinera/itinera.h>

/* What one input is given. It does not change while a run reads it. */
typedef struct
{
  char *input; /* the port's name */
  char *key;   /* for a feed module's `key` property */
  GPtrArray *values;
  ItnPortColumns columns;
} ItnFeed;

ItnFeed *itn_feed_new (const char *input);
void itn_feed_free (ItnFeed *self);

/* Each has one port, `value`. The tray shows all that it got, once its wire has ended. */
extern const ItnModuleType itn_feed_one_module, itn_feed_many_module, itn_tray_module;

/* Adds the three to the registry, unless they are there. */
void itn_harness_ends_register (void);
