/* A module is one constant descriptor: ports, properties, help and callbacks.
 *
 * A module fires once for each set of input values. Its callbacks run on worker threads and get
 * `settings`, its own struct filled from the properties, which they must not change. Which
 * callbacks it has gives its shape: whole, map, source, fold or ordered.
 */
#pragma once

#include <itinera/module/property.h>
#include <itinera/module/value.h>

G_BEGIN_DECLS

typedef struct _ItnFiring ItnFiring;
typedef struct _ItnOutline ItnOutline;

typedef enum
{
  ITN_KIND_INPUT,
  ITN_KIND_PREPARE,
  ITN_KIND_COMPUTE,
  ITN_KIND_OUTPUT,
  ITN_KIND_INTERACT,
  ITN_KIND_VIEW,
  ITN_KIND_FLOW,
} ItnKind;

/* "Input", "Data Prep", and so on, translated. */
const char *itn_kind_get_title (ItnKind kind);

typedef enum
{
  ITN_PURE,     /* the same inputs, properties and files give the same result, which is reused */
  ITN_VOLATILE, /* asks the outside world: always runs, and so does all that follows it */
  ITN_EFFECT,   /* writes or shows something: always runs */
} ItnPurity;

/* Modules that route values rather than compute them. The engine does their work. */
typedef enum
{
  ITN_ROLE_NONE,
  ITN_ROLE_QUEUE,
  ITN_ROLE_SHARE,
  ITN_ROLE_NESTED,
  ITN_ROLE_INLET,
  ITN_ROLE_OUTLET,
} ItnRole;

typedef enum
{
  ITN_YIELDS_EACH, /* one value for each firing */
  ITN_YIELDS_MANY, /* any number for each firing */
  ITN_YIELDS_ONCE, /* ordered modules: one value in all, however often they fire */
} ItnYield;

typedef struct
{
  const char *name;
  const ItnPortType *type;
  const char *help;
  gboolean optional; /* inputs: not waited for unless connected */
  gboolean batches;  /* inputs: takes a table batch by batch, not whole; at most one may */
  ItnYield yields;   /* outputs */
  gboolean grows;    /* stands for any number of ports: name1, name2, ... */
} ItnPort;

#define ITN_PORTS(...) ((const ItnPort[]){ __VA_ARGS__, { NULL } })

/* What a step with state tells the engine. */
typedef enum
{
  ITN_STEP_FAILED, /* equals FALSE; the error is set */
  ITN_STEP_DONE,   /* equals TRUE */
  ITN_STEP_AGAIN,  /* call again with the same input, once the outputs have room */
} ItnStep;

/* A step with state takes well under a second: pauses and checkpoints wait for it. */
typedef ItnStep (*ItnStepFunc) (const void *settings,
                                void *state,
                                ItnFiring *firing,
                                GError **error);

/* A module's state starts as `size` zero bytes. A checkpoint saves it between steps. */
typedef struct
{
  gsize size;
  void (*clear) (void *state);
  const char *format;                    /* the GVariant type that `save` gives */
  GVariant *(*save) (const void *state); /* floating */
  gboolean (*restore) (const void *settings, void *state, GVariant *saved, GError **error);
} ItnStateClass;

typedef struct
{
  const char *name; /* in files and on the command line */
  guint version;    /* raise it when results or saved state change */
  ItnKind kind;
  ItnPurity purity;
  ItnRole role;
  const char *package; /* its heading in the tree by package: "Files", "Tables", ... */
  const char *title;
  const char *summary;  /* one sentence */
  const char *help;     /* plain paragraphs */
  const char *keywords; /* other words that people search for */

  const ItnPort *inputs;
  const ItnPort *outputs;
  gboolean same_type; /* its `any` ports all take the type of the first wire */
  const ItnProperty *properties;
  gsize settings_size;

  /* Optional: faults among the properties that no single one shows. */
  gboolean (*check) (const void *settings, GError **error);
  /* Optional: the columns of the outputs, at edit time. See outline.h. */
  gboolean (*outline) (const void *settings, ItnOutline *outline, GError **error);
  /* Optional, for sources: whether it goes on until the run is told to finish. */
  gboolean (*is_endless) (const void *settings);

  /* Whole: takes its inputs whole and has no state. It may take long if it polls its job. Firings
   * of a pure one overlap, and their results keep their order. */
  gboolean (*fire) (const void *settings, ItnFiring *firing, GError **error);

  /* Map: no state, so batches go through on all threads and keep their order. It emits a batch,
   * even of no rows, on each table output. With `fire` too, that gets values that are no table. */
  gboolean (*map) (const void *settings, ItnBatch *batch, ItnFiring *firing, GError **error);

  /* Source: yields the next batch or value, and returns AGAIN until it has no more. Each firing
   * has a fresh state. It can leave the costly part to all threads with itn_firing_defer(). */
  ItnStepFunc next;

  /* Fold: `partial` digests a batch on any thread. `merge` adds the digests, in the order of
   * their batches, to a state that is fresh for each table. `result` emits, and may take long. */
  gpointer (*partial) (const void *settings, ItnBatch *batch, ItnFiring *firing, GError **error);
  GDestroyNotify free_partial;
  gboolean (*merge) (const void *settings, void *state, gpointer partial, GError **error);
  gboolean (*result) (const void *settings, const void *state, ItnFiring *firing, GError **error);

  /* Ordered: one state for all its firings, and one step at a time. Each is optional. `begin`
   * starts a firing, `batch` gets each batch, `end` follows a table's last batch, and `finish`
   * comes when the wires have ended, even if nothing came. After a Queue, the batches of several
   * firings may interleave. With `partial`, the digest of each batch is made ahead on any thread.
   */
  ItnStepFunc begin;
  ItnStepFunc batch;
  ItnStepFunc end;
  ItnStepFunc finish;

  ItnStateClass state;
} ItnModuleType;

/* The index of the port called `name`, or -1. `ports` may be NULL. */
int itn_ports_find (const ItnPort *ports, const char *name);
guint itn_ports_count (const ItnPort *ports);
/* The index of the property called `name`, or -1. */
int itn_module_type_find_property (const ItnModuleType *self, const char *name);
guint itn_module_type_count_properties (const ItnModuleType *self);

/* The registry holds the built-in modules and port types from the start. Add to it only before
 * the first run; after that any thread may read. A taken name is refused. */
gboolean itn_registry_add_module (const ItnModuleType *type, GError **error);
gboolean itn_registry_add_port_type (const ItnPortType *type, GError **error);
const ItnModuleType *itn_registry_find_module (const char *name);
const ItnPortType *itn_registry_find_port_type (const char *name);
/* Each ends with NULL. Modules are sorted by kind, then title. */
const ItnModuleType *const *itn_registry_get_modules (void);
const ItnPortType *const *itn_registry_get_port_types (void);

G_END_DECLS
