/* Random itineraries of probes and flow modules, in a form of their own that owes nothing to the
 * document or the engine.
 */
#pragma once

#include <glib.h>

#define MAX_PORTS 3

typedef enum
{
  NODE_ROWS,
  NODE_TABLES,
  NODE_NUMBERS,
  NODE_MAP,
  NODE_FOLD,
  NODE_STUTTER,
  NODE_WINDOWS,
  NODE_SCATTER,
  NODE_TOTAL,
  NODE_JOIN,
  NODE_SHARE,
  NODE_COPY,
  NODE_QUEUE,
  NODE_COMBINE,
  NODE_NESTED,
  NODE_INLET,
  NODE_OUTLET,
  NODE_WRITE,
  NODE_LOG,
} NodeKind;

typedef struct _Node Node;
typedef struct _Graph Graph;

/* An output, and the wire from it if it has one. */
typedef struct
{
  Node *node;
  guint port;
  gboolean tables;   /* or else numbers */
  guint lineage;     /* 0 for one value. Wires of one lineage carry equally many, and so pair. */
  gboolean shuffled; /* the order of its values depends on arrival at a Queue */
} End;

struct _Node
{
  NodeKind kind;
  guint id; /* differs among all the graphs of an itinerary */
  const End *inputs[MAX_PORTS];
  End outputs[MAX_PORTS];
  guint n_outputs;

  gint64 rows, count, start, times, drop, wait;
  gboolean defer, carry, ordered, append, parallel, linked;
  const Node *start_from; /* an Inlet whose parameter stands for `start` */
  gboolean sets_parameter;
  Graph *inner;
};

struct _Graph
{
  GPtrArray *nodes; /* each after those that feed it */
  Node *inlets[MAX_PORTS], *outlets[MAX_PORTS];
  /* Two paths join the same two modules, here or further in. Or tables that a Queue interleaved
   * go to a nested module, where one that must wait lies in the way of one that is awaited. */
  gboolean may_grow;
};

Graph *graph_new_random (GRand *random);
void graph_free (Graph *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Graph, graph_free)

/* Writes the linked itineraries to the scratch folder, and returns the XML of the top one. */
char *graph_write (const Graph *self);
/* The name of a writer's file. */
char *node_get_file_name (const Node *self);

/* What a plain evaluation of the graph, on one thread and with whole tables, comes to. */
typedef struct
{
  GHashTable *files;  /* a writer's Node to its file's contents */
  gboolean left_over; /* inputs do not pair up, so the run must fail */
  gint64 work;        /* values and rows made; the evaluation gives up beyond MAX_WORK */
} Expected;

#define MAX_WORK 4000

Expected *graph_evaluate (const Graph *self);
void expected_free (Expected *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Expected, expected_free)
