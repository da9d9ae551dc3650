/* One itinerary's modules and wires as vertices and edges, with the faults of its wiring. */
#include "itinerary/graph.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>

typedef struct
{
  ItnGraph *graph;
  ItnAnalysis *analysis;
  GHashTable *vertices; /* node to vertex */
  GHashTable *closing;  /* the wires that close a cycle */
  GHashTable *sockets;  /* from socket_key(), to a socket that some wire names */
} Wiring;

static char *
socket_key (ItnNode *node, ItnSide side, const char *port)
{
  return g_strdup_printf ("%u %d %s", node->id, side, port);
}

void
itn_vertex_free (ItnVertex *self)
{
  for (guint i = 0; i < self->n_inputs; i++)
    g_free (self->inputs[i].name);
  for (guint i = 0; i < self->n_outputs; i++)
    g_free (self->outputs[i].name);
  g_free (self->inputs);
  g_free (self->outputs);
  g_clear_pointer (&self->settings, itn_settings_unref);
  g_strfreev (self->texts.texts);
  g_strfreev (self->texts.folders);
  g_free (self->property_lines);
  g_free (self->label);
  g_free (self->path);
  g_free (self);
}

const char *
itn_vertex_get_text (const ItnVertex *self, const char *property)
{
  return self->texts.texts[itn_module_type_find_property (self->texts.type, property)];
}

static void
copy_texts (ItnVertex *vertex, ItnNode *node)
{
  guint count = node->type != NULL ? itn_module_type_count_properties (node->type) : 0;

  vertex->texts.type = node->type;
  vertex->texts.texts = g_new0 (char *, count + 1);
  vertex->texts.folders = g_new0 (char *, count + 1);
  vertex->property_lines = g_new0 (int, count + 1);
  for (guint i = 0; i < count; i++)
    {
      ItnEntry *entry = node->properties->pdata[i];

      vertex->texts.texts[i] = g_strdup (entry->text);
      vertex->texts.folders[i] = g_strdup (entry->folder ? entry->folder : vertex->graph->folder);
      vertex->property_lines[i] = entry->line;
    }
}

static void
check_inputs (Wiring *wiring, ItnVertex *vertex, ItnNode *node, GHashTable *wired)
{
  for (const ItnPort *port = itn_node_get_ports (node, ITN_SIDE_INPUT); port->name; port++)
    {
      const ItnPort *declared = itn_node_find_declared_port (node, ITN_SIDE_INPUT, port->name);
      gboolean has_wire = g_hash_table_contains (wired, port->name);

      if (has_wire && declared != NULL)
        vertex->texts.connected |= G_GUINT64_CONSTANT (1) << (declared - node->type->inputs);
      else if (!has_wire && !port->optional && !port->grows)
        itn_report (wiring->analysis->problems, vertex, NULL, _ ("The input \"%s\" needs a wire."),
                    port->name);
      else if (port->grows && !port->optional && g_hash_table_size (wired) == 0)
        itn_report (wiring->analysis->problems, vertex, NULL,
                    _ ("At least one input needs a wire."));
    }
}

static void
add_sockets (Wiring *wiring, ItnVertex *vertex, ItnNode *node, ItnSide side)
{
  g_autoptr (GHashTable) wired = g_hash_table_new (g_str_hash, g_str_equal);
  const ItnPort *ports = itn_node_get_ports (node, side);
  ItnSocket *sockets = g_new0 (ItnSocket, itn_ports_count (ports));
  guint count = 0;

  for (guint i = 0; i < node->wires[side]->len; i++)
    g_hash_table_add (wired, ((ItnWire *) node->wires[side]->pdata[i])->ports[side]);
  for (const ItnPort *port = ports; port->name != NULL; port++)
    {
      if (g_hash_table_contains (wired, port->name))
        g_hash_table_insert (wiring->sockets, socket_key (node, side, port->name), &sockets[count]);
      else if (port->grows)
        continue;
      sockets[count++] = (ItnSocket){ g_strdup (port->name), port->type };
    }
  *(side == ITN_SIDE_INPUT ? &vertex->inputs : &vertex->outputs) = sockets;
  *(side == ITN_SIDE_INPUT ? &vertex->n_inputs : &vertex->n_outputs) = count;
  if (side == ITN_SIDE_INPUT)
    check_inputs (wiring, vertex, node, wired);
}

static void
add_vertex (Wiring *wiring, ItnNode *node)
{
  ItnGraph *graph = wiring->graph;
  ItnVertex *vertex = g_new0 (ItnVertex, 1);

  vertex->index = wiring->analysis->vertices->len;
  vertex->place = graph->vertices->len;
  vertex->node_id = node->id;
  vertex->label = g_strdup (node->label);
  vertex->path = graph->parent != NULL ? g_strconcat (graph->parent->path, "/", node->label, NULL)
                                       : g_strdup (node->label);
  vertex->graph = graph;
  vertex->line = node->line;
  copy_texts (vertex, node);
  add_sockets (wiring, vertex, node, ITN_SIDE_INPUT);
  add_sockets (wiring, vertex, node, ITN_SIDE_OUTPUT);
  g_ptr_array_add (wiring->analysis->vertices, vertex);
  g_ptr_array_add (graph->vertices, vertex);
  g_hash_table_insert (wiring->vertices, node, vertex);
}

static gboolean
find_sockets (Wiring *wiring, ItnWire *wire, ItnSocket *sockets[2], GError **error)
{
  ItnNode *from = wire->nodes[ITN_SIDE_OUTPUT], *to = wire->nodes[ITN_SIDE_INPUT];

  if (itn_wire_is_dangling (wire))
    return itn_fail (error, ITN_ERROR_ITINERARY,
                     _ ("There is no module labelled \"%s\". Add it, or remove the wire."),
                     wire->missing[from == NULL ? ITN_SIDE_OUTPUT : ITN_SIDE_INPUT]);
  if (!itn_check_ports (from, wire->ports[ITN_SIDE_OUTPUT], to, wire->ports[ITN_SIDE_INPUT], error))
    return FALSE;
  for (ItnSide side = 0; side < 2; side++)
    {
      g_autofree char *key = socket_key (wire->nodes[side], side, wire->ports[side]);

      sockets[side] = g_hash_table_lookup (wiring->sockets, key);
      if (sockets[side]->edge != NULL)
        return itn_fail_port_taken (wire->nodes[side], side, wire->ports[side], error);
    }
  return !g_hash_table_contains (wiring->closing, wire) || itn_fail_cycle (error);
}

static void
add_edge (Wiring *wiring, ItnWire *wire)
{
  g_autoptr (GError) error = NULL;
  ItnSocket *sockets[2] = { NULL }, *output, *input;
  ItnEdge *edge;

  find_sockets (wiring, wire, sockets, &error);
  output = sockets[ITN_SIDE_OUTPUT];
  input = sockets[ITN_SIDE_INPUT];
  if (error != NULL || output == NULL || input == NULL)
    {
      itn_report_wire (wiring->analysis->problems, wiring->graph, wire,
                       error != NULL ? error->message : "");
      return;
    }
  edge = output->edge = input->edge = g_new0 (ItnEdge, 1);
  edge->index = wiring->analysis->edges->len;
  edge->wire_id = wire->id;
  edge->from = g_hash_table_lookup (wiring->vertices, wire->nodes[ITN_SIDE_OUTPUT]);
  edge->to = g_hash_table_lookup (wiring->vertices, wire->nodes[ITN_SIDE_INPUT]);
  edge->output = (guint) (output - edge->from->outputs);
  edge->input = (guint) (input - edge->to->inputs);
  edge->type = itn_port_type_is_a (output->type, input->type) ? output->type : input->type;
  g_ptr_array_add (wiring->analysis->edges, edge);
}

GPtrArray *
itn_graph_add_vertices (ItnGraph *graph, ItnItinerary *itinerary, ItnAnalysis *analysis)
{
  g_autoptr (GHashTable) vertices = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) closing = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) sockets = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *nodes = itn_itinerary_sort_nodes (itinerary, closing);
  Wiring wiring = { graph, analysis, vertices, closing, sockets };

  for (guint i = 0; i < nodes->len; i++)
    add_vertex (&wiring, nodes->pdata[i]);
  for (guint i = 0; i < itinerary->wires->len; i++)
    add_edge (&wiring, itinerary->wires->pdata[i]);
  return nodes;
}
