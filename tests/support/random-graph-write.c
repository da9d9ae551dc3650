/* A random graph as an itinerary. */
#include "support/files.h"
#include "support/random-graph.h"
#include "support/running.h"

static const struct
{
  const char *type;
  const char *inputs[MAX_PORTS], *outputs[MAX_PORTS];
} names[] = {
  [NODE_ROWS] = { "test-rows", { "add" }, { "table" } },
  [NODE_TABLES] = { "test-tables", { "add" }, { "table" } },
  [NODE_NUMBERS] = { "for-each-number", { NULL }, { "number" } },
  [NODE_MAP] = { "test-map", { "table", "add" }, { "table", "rejected" } },
  [NODE_FOLD] = { "test-fold", { "table", "add" }, { "digest", "evens" } },
  [NODE_STUTTER] = { "test-stutter", { "table" }, { "table" } },
  [NODE_WINDOWS] = { "test-windows", { "table" }, { "table" } },
  [NODE_SCATTER] = { "test-scatter", { "value" }, { "number" } },
  [NODE_TOTAL] = { "test-total", { "value" }, { "number" } },
  [NODE_JOIN] = { "test-join", { "a", "b", "c" }, { "number", "table" } },
  [NODE_SHARE] = { "share", { "in" }, { "out1", "out2", "out3" } },
  [NODE_COPY] = { "copy", { "in" }, { "out" } },
  [NODE_QUEUE] = { "queue", { "in1", "in2", "in3" }, { "out" } },
  [NODE_COMBINE] = { "combine-tables", { "table" }, { "table" } },
  [NODE_NESTED] = { "nested" },
  [NODE_INLET] = { "inlet", { NULL }, { "out" } },
  [NODE_OUTLET] = { "outlet", { "in" } },
  [NODE_WRITE] = { "test-write", { "value" } },
  [NODE_LOG] = { "test-log", { "table" } },
};

char *
node_get_file_name (const Node *self)
{
  return g_strdup_printf ("M%u.txt", self->id);
}

static void
write_number (GString *sketch, const char *name, gint64 value)
{
  g_string_append_printf (sketch, " %s=%" G_GINT64_FORMAT, name, value);
}

static void
write_flag (GString *sketch, const char *name, gboolean value)
{
  if (value)
    g_string_append_printf (sketch, " %s=true", name);
}

static void
write_start (GString *sketch, const Node *node)
{
  if (node->start_from != NULL)
    g_string_append_printf (sketch, " start=${p%u}", node->start_from->id);
  else
    write_number (sketch, "start", node->start);
}

static void
write_properties (GString *sketch, const Node *node)
{
  g_autofree char *file = node_get_file_name (node);

  if (node->wait > 0 && g_str_has_prefix (names[node->kind].type, "test-"))
    write_number (sketch, "wait", node->wait);
  switch (node->kind)
    {
    case NODE_TABLES:
      write_number (sketch, "tables", node->count);
      G_GNUC_FALLTHROUGH;
    case NODE_ROWS:
      write_start (sketch, node);
      write_flag (sketch, "defer", node->defer);
      G_GNUC_FALLTHROUGH;
    case NODE_WINDOWS:
      write_number (sketch, "rows", node->rows);
      break;
    case NODE_NUMBERS:
      write_number (sketch, "from", node->start);
      write_number (sketch, "to", node->start + node->count - 1);
      break;
    case NODE_MAP:
      write_start (sketch, node);
      write_number (sketch, "times", node->times);
      write_number (sketch, "drop", node->drop);
      break;
    case NODE_STUTTER:
    case NODE_TOTAL:
      write_flag (sketch, "carry", node->carry);
      break;
    case NODE_INLET:
      if (node->sets_parameter)
        g_string_append_printf (sketch, " parameter=p%u", node->id);
      break;
    case NODE_WRITE:
    case NODE_LOG:
      g_string_append_printf (sketch, " path=%s", file);
      write_flag (sketch, "append", node->append);
      break;
    default:
      write_flag (sketch, "ordered", node->ordered);
      write_flag (sketch, "parallel", node->parallel);
    }
}

static void
write_wire (GString *sketch, const Node *node, guint input)
{
  const End *end = node->inputs[input];

  if (node->kind == NODE_NESTED)
    g_string_append_printf (sketch, " M%u", node->inner->inlets[input]->id);
  else
    g_string_append_printf (sketch, " %s", names[node->kind].inputs[input]);
  g_string_append_printf (sketch, "<M%u.", end->node->id);
  if (end->node->kind == NODE_NESTED)
    g_string_append_printf (sketch, "M%u", end->node->inner->outlets[end->port]->id);
  else
    g_string_append (sketch, names[end->node->kind].outputs[end->port]);
}

static void write_graph (GString *sketch, const Graph *graph);

static void
write_inner (GString *sketch, const Node *node)
{
  if (!node->linked)
    {
      write_graph (g_string_append (sketch, " { "), node->inner);
      g_string_append (sketch, " }");
      return;
    }

  g_autofree char *name = g_strdup_printf ("M%u.itn", node->id);
  g_autofree char *xml = graph_write (node->inner);

  g_free (itn_test_write (name, xml));
  g_string_append_printf (sketch, " path=%s", name);
}

static void
write_graph (GString *sketch, const Graph *graph)
{
  for (guint i = 0; i < MAX_PORTS; i++)
    if (graph->inlets[i] != NULL && graph->inlets[i]->sets_parameter)
      g_string_append_printf (sketch, "parameter p%u=0;", graph->inlets[i]->id);
  for (guint i = 0; i < graph->nodes->len; i++)
    {
      const Node *node = g_ptr_array_index (graph->nodes, i);

      g_string_append_printf (sketch, "M%u %s", node->id, names[node->kind].type);
      write_properties (sketch, node);
      for (guint input = 0; input < MAX_PORTS; input++)
        if (node->inputs[input] != NULL)
          write_wire (sketch, node, input);
      if (node->inner != NULL)
        write_inner (sketch, node);
      g_string_append_c (sketch, ';');
    }
}

char *
graph_write (const Graph *self)
{
  g_autoptr (GString) sketch = g_string_new (NULL);

  write_graph (sketch, self);
  return itn_test_sketch (sketch->str);
}
