/* Grows a graph a module at a time, each fed by outputs that have no wire yet. */
#include "support/random-graph.h"

#define MAX_DEPTH 2
#define MAX_NODES 512

typedef enum
{
  WANT_NUMBERS,
  WANT_TABLES,
  WANT_ANY,
} Want;

/* For a whole itinerary. */
typedef struct
{
  GRand *random;
  gboolean may_rejoin;
  gboolean may_mismatch;
  gboolean may_wait;
  guint n_nodes, n_lineages;
  guint groups[MAX_NODES]; /* by id; modules that wires connect are in one group */
} Maker;

/* For one graph. */
typedef struct
{
  Maker *maker;
  Graph *graph;
  GPtrArray *open; /* Ends with no wire */
  guint depth;
} Scope;

static gint64
pick (Scope *scope, int least, int most)
{
  return g_rand_int_range (scope->maker->random, least, most + 1);
}

static gboolean
one_in (Scope *scope, int times)
{
  return pick (scope, 1, times) == 1;
}

static guint
new_lineage (Scope *scope)
{
  return ++scope->maker->n_lineages;
}

static Node *
node_new (Scope *scope, NodeKind kind)
{
  Maker *maker = scope->maker;
  Node *node = g_new0 (Node, 1);

  g_assert_cmpuint (maker->n_nodes, <, MAX_NODES);
  node->kind = kind;
  node->id = maker->n_nodes++;
  maker->groups[node->id] = node->id;
  node->wait = maker->may_wait && one_in (scope, 6) ? pick (scope, 1, 150) : 0;
  return node;
}

static void
node_free (gpointer data)
{
  Node *node = data;

  g_clear_pointer (&node->inner, graph_free);
  g_free (node);
}

/* What the firings of a module come to, given its inputs so far. */
static End
get_firings (const Node *node)
{
  End firings = { 0 };

  for (guint i = 0; i < MAX_PORTS; i++)
    if (node->inputs[i] != NULL && node->inputs[i]->lineage != 0)
      {
        firings.lineage = node->inputs[i]->lineage;
        firings.shuffled |= node->inputs[i]->shuffled;
      }
  return firings;
}

/* Adds an output with one value for each firing. */
static End *
add_output (Scope *scope, Node *node, gboolean tables)
{
  End *end = &node->outputs[node->n_outputs];

  *end = get_firings (node);
  end->node = node;
  end->port = node->n_outputs++;
  end->tables = tables;
  g_ptr_array_add (scope->open, end);
  return end;
}

static void
choose_start (Scope *scope, Node *node)
{
  const Node *inlet = scope->graph->inlets[pick (scope, 0, MAX_PORTS - 1)];

  node->start = pick (scope, 0, 50);
  if (inlet != NULL && inlet->sets_parameter)
    node->start_from = inlet;
}

/* A source with no input. Its output is the last open one. */
static void
add_source (Scope *scope, gboolean tables, gboolean many, Node *node)
{
  static const int sizes[] = { 0, 1, 2, 5, 9, 20, 40, 150 };

  node->kind = !tables ? NODE_NUMBERS : many ? NODE_TABLES : NODE_ROWS;
  node->rows = sizes[pick (scope, 0, scope->depth == 0 && !many ? 7 : 4)];
  node->count = pick (scope, 0, tables || scope->depth > 0 ? 3 : 9);
  node->defer = one_in (scope, 2);
  choose_start (scope, node);

  End *end = add_output (scope, node, tables);

  if (node->kind != NODE_ROWS)
    end->lineage = new_lineage (scope);
  g_ptr_array_add (scope->graph->nodes, node);
}

static gboolean
suits (Scope *scope, const Node *node, const End *end, Want want)
{
  const Maker *maker = scope->maker;
  End firings = get_firings (node);
  gboolean needs_order = node->kind == NODE_WINDOWS || node->kind == NODE_COMBINE;

  if ((want != WANT_ANY && end->tables != (want == WANT_TABLES)) || (needs_order && end->shuffled))
    return FALSE;
  if (!maker->may_rejoin && maker->groups[end->node->id] == maker->groups[node->id])
    return FALSE;
  if (node->kind == NODE_QUEUE || end->lineage == 0 || firings.lineage == 0 ||
      end->lineage == firings.lineage)
    return TRUE;
  return maker->may_mismatch && !end->shuffled && !firings.shuffled;
}

static void
connect_end (Scope *scope, Node *node, guint input, End *end)
{
  guint *groups = scope->maker->groups;
  guint group = groups[end->node->id], own = groups[node->id];

  scope->graph->may_grow |=
      group == own || (node->kind == NODE_NESTED && end->tables && end->shuffled);
  for (guint i = 0; i < scope->maker->n_nodes; i++)
    if (groups[i] == group)
      groups[i] = own;
  node->inputs[input] = end;
  g_ptr_array_remove (scope->open, end);
}

/* Wires an input to an open output that suits it, if there is one. */
static gboolean
try_input (Scope *scope, Node *node, guint input, Want want)
{
  guint first = (guint) pick (scope, 0, 1000);

  for (guint i = 0; i < scope->open->len; i++)
    {
      End *end = g_ptr_array_index (scope->open, (first + i) % scope->open->len);

      if (suits (scope, node, end, want))
        {
          connect_end (scope, node, input, end);
          return TRUE;
        }
    }
  return FALSE;
}

/* The same for a module's first input, or any of a Queue's; makes a source if need be. */
static const End *
need_input (Scope *scope, Node *node, guint input, Want want)
{
  if (!try_input (scope, node, input, want))
    {
      gboolean tables = want == WANT_ANY ? !one_in (scope, 3) : want == WANT_TABLES;

      add_source (scope, tables, one_in (scope, 3), node_new (scope, NODE_ROWS));
      connect_end (scope, node, input, g_ptr_array_index (scope->open, scope->open->len - 1));
    }
  return node->inputs[input];
}

static void add_modules (Scope *scope, gint64 count);

static void
build_inner (Scope *outer, Node *nested)
{
  g_autoptr (GPtrArray) open = g_ptr_array_new ();
  Graph *graph = nested->inner = g_new0 (Graph, 1);
  Scope scope = { outer->maker, graph, open, outer->depth + 1 };

  graph->nodes = g_ptr_array_new_with_free_func (node_free);
  for (guint i = 0; i < MAX_PORTS && nested->inputs[i] != NULL; i++)
    {
      Node *inlet = graph->inlets[i] = node_new (&scope, NODE_INLET);

      inlet->sets_parameter = !nested->inputs[i]->tables && one_in (&scope, 2);
      add_output (&scope, inlet, nested->inputs[i]->tables);
      g_ptr_array_add (graph->nodes, inlet);
    }
  add_modules (&scope, pick (&scope, 0, 4));
  for (gint64 i = 0, count = pick (&scope, 1, MAX_PORTS); i < count; i++)
    {
      if (i > 0 && open->len == 0)
        break;
      graph->outlets[i] = node_new (&scope, NODE_OUTLET);
      need_input (&scope, graph->outlets[i], 0, WANT_ANY);
      g_ptr_array_add (graph->nodes, graph->outlets[i]);
    }
  outer->graph->may_grow |= graph->may_grow;
}

static void
build_nested (Scope *scope, Node *node)
{
  gint64 wanted = one_in (scope, 8) ? 0 : pick (scope, 1, MAX_PORTS);
  guint count = 0;

  if (wanted > 0)
    need_input (scope, node, count++, WANT_ANY);
  while (count < wanted && try_input (scope, node, count, WANT_ANY))
    count++;
  node->parallel = one_in (scope, 2);
  node->linked = one_in (scope, 3);
  build_inner (scope, node);
  for (guint i = 0; i < MAX_PORTS && node->inner->outlets[i] != NULL; i++)
    {
      const End *inside = node->inner->outlets[i]->inputs[0];
      End *end = add_output (scope, node, inside->tables);

      end->shuffled |= inside->shuffled;
      if (inside->lineage != 0)
        end->lineage = inside->lineage;
    }
}

static void
build_queue (Scope *scope, Node *node)
{
  gboolean tables = need_input (scope, node, 0, WANT_ANY)->tables;
  Want want = tables ? WANT_TABLES : WANT_NUMBERS;

  need_input (scope, node, 1, want);
  if (one_in (scope, 2))
    try_input (scope, node, 2, want);
  node->ordered = one_in (scope, 2);

  End *end = add_output (scope, node, tables);

  end->lineage = new_lineage (scope);
  end->shuffled |= !node->ordered;
}

/* A module that takes a table batch by batch. */
static void
build_batch_taker (Scope *scope, Node *node)
{
  const End *input = need_input (scope, node, 0, WANT_TABLES);

  if (node->kind == NODE_MAP || node->kind == NODE_FOLD)
    {
      if (!one_in (scope, 3))
        try_input (scope, node, 1, WANT_NUMBERS);
      add_output (scope, node, node->kind == NODE_MAP);
    }

  End *end = add_output (scope, node, node->kind != NODE_FOLD);

  node->times = pick (scope, 1, 5);
  node->drop = pick (scope, 0, 4);
  node->rows = pick (scope, 2, 12);
  node->carry = !input->shuffled && !one_in (scope, 3);
  choose_start (scope, node);
  if (node->kind == NODE_WINDOWS)
    end->lineage = new_lineage (scope);
  else if (node->kind == NODE_COMBINE)
    end->lineage = 0;
}

/* A module that takes whatever comes. */
static void
build_value_taker (Scope *scope, Node *node)
{
  const End *input = need_input (scope, node, 0, WANT_ANY);

  switch (node->kind)
    {
    case NODE_SCATTER:
      add_output (scope, node, FALSE)->lineage = new_lineage (scope);
      break;
    case NODE_TOTAL:
      node->carry = !input->shuffled;
      *add_output (scope, node, FALSE) = (End){ node };
      break;
    case NODE_JOIN:
      for (guint i = 1; i < MAX_PORTS; i++)
        if (!one_in (scope, 3))
          try_input (scope, node, i, WANT_ANY);
      add_output (scope, node, FALSE);
      add_output (scope, node, TRUE);
      break;
    default:
      for (gint64 i = node->kind == NODE_COPY ? 1 : pick (scope, 2, MAX_PORTS); i > 0; i--)
        add_output (scope, node, input->tables);
    }
}

static void
add_module (Scope *scope, NodeKind kind)
{
  Node *node = node_new (scope, kind);

  switch (kind)
    {
    case NODE_ROWS:
    case NODE_TABLES:
      try_input (scope, node, 0, WANT_NUMBERS);
      G_GNUC_FALLTHROUGH;
    case NODE_NUMBERS:
      add_source (scope, kind != NODE_NUMBERS, kind != NODE_ROWS, node);
      return;
    case NODE_QUEUE:
      build_queue (scope, node);
      break;
    case NODE_NESTED:
      build_nested (scope, node);
      break;
    case NODE_MAP:
    case NODE_FOLD:
    case NODE_STUTTER:
    case NODE_WINDOWS:
    case NODE_COMBINE:
      build_batch_taker (scope, node);
      break;
    default:
      build_value_taker (scope, node);
    }
  g_ptr_array_add (scope->graph->nodes, node);
}

static void
add_modules (Scope *scope, gint64 count)
{
  static const NodeKind kinds[] = {
    NODE_ROWS,  NODE_TABLES,  NODE_NUMBERS, NODE_MAP,     NODE_MAP,     NODE_MAP,    NODE_FOLD,
    NODE_FOLD,  NODE_STUTTER, NODE_STUTTER, NODE_WINDOWS, NODE_SCATTER, NODE_TOTAL,  NODE_JOIN,
    NODE_JOIN,  NODE_SHARE,   NODE_SHARE,   NODE_SHARE,   NODE_SHARE,   NODE_COPY,   NODE_QUEUE,
    NODE_QUEUE, NODE_QUEUE,   NODE_COMBINE, NODE_NESTED,  NODE_NESTED,  NODE_NESTED,
  };

  for (gint64 i = 0; i < count; i++)
    {
      NodeKind kind = kinds[pick (scope, 0, G_N_ELEMENTS (kinds) - 1)];

      add_module (scope, kind == NODE_NESTED && scope->depth == MAX_DEPTH ? NODE_MAP : kind);
    }
}

/* Gives most open outputs a writer, and leaves the others unwired. */
static void
add_writers (Scope *scope)
{
  while (scope->open->len > 0)
    {
      End *end = g_ptr_array_steal_index (scope->open, 0);

      if (scope->open->len > 0 && one_in (scope, 6))
        continue;

      Node *node = node_new (scope, end->tables && one_in (scope, 2) ? NODE_LOG : NODE_WRITE);

      node->append = one_in (scope, 2);
      connect_end (scope, node, 0, end);
      g_ptr_array_add (scope->graph->nodes, node);
    }
}

Graph *
graph_new_random (GRand *random)
{
  g_autoptr (GPtrArray) open = g_ptr_array_new ();
  Maker maker = { random };
  Scope scope = { &maker, g_new0 (Graph, 1), open };

  scope.graph->nodes = g_ptr_array_new_with_free_func (node_free);
  maker.may_rejoin = !one_in (&scope, 4);
  maker.may_mismatch = one_in (&scope, 12);
  maker.may_wait = one_in (&scope, 3);
  add_modules (&scope, pick (&scope, 2, 14));
  add_writers (&scope);
  return scope.graph;
}

void
graph_free (Graph *self)
{
  g_ptr_array_unref (self->nodes);
  g_free (self);
}
