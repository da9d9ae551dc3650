#include "itinerary/upstream.h"

#include "itinerary/edits.h"
#include "itinerary/nesting.h"
#include "itinerary/private.h"

/* By id where it can, as that survives a new label; a linked file that was opened apart has others.
 */
static const ItnVertex *
find_in_graph (const ItnGraph *graph, ItnNode *node)
{
  const ItnVertex *namesake = NULL;

  for (guint i = 0; graph != NULL && i < graph->vertices->len; i++)
    {
      const ItnVertex *vertex = graph->vertices->pdata[i];

      if (vertex->node_id == node->id)
        return vertex;
      if (graph->parent != NULL && g_str_equal (vertex->label, node->label))
        namesake = vertex;
    }
  return namesake;
}

void
itn_itinerary_set_entrance (ItnItinerary *self, ItnNode *entrance)
{
  self->entrance = entrance;
}

const ItnGraph *
itn_analysis_find_graph (const ItnAnalysis *self, ItnItinerary *itinerary)
{
  ItnNode *host = itinerary->host != NULL ? itinerary->host : itinerary->entrance;
  const ItnVertex *vertex;

  if (host == NULL)
    return self->top;
  vertex = itn_analysis_find_vertex (self, host);
  return vertex != NULL ? vertex->inner : NULL;
}

const ItnVertex *
itn_analysis_find_vertex (const ItnAnalysis *self, ItnNode *node)
{
  return find_in_graph (itn_analysis_find_graph (self, node->owner), node);
}

const ItnEdge *
itn_vertex_get_shared_edge (const ItnVertex *vertex)
{
  const ItnModuleType *type = vertex->texts.type;

  return type != NULL && type->role == ITN_ROLE_SHARE ? vertex->inputs[0].edge : NULL;
}

/* Inlets stay, as they set parameters and decide how often the inner itinerary runs. */
static void
keep_upstream (ItnItinerary *self, ItnNode *target)
{
  g_autoptr (GHashTable) needed = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) open = g_ptr_array_new ();

  g_ptr_array_add (open, target);
  while (open->len > 0)
    {
      ItnNode *node = g_ptr_array_steal_index_fast (open, open->len - 1);

      if (node == NULL || !g_hash_table_add (needed, node))
        continue;
      for (guint i = 0; i < node->wires[ITN_SIDE_INPUT]->len; i++)
        g_ptr_array_add (
            open, ((ItnWire *) node->wires[ITN_SIDE_INPUT]->pdata[i])->nodes[ITN_SIDE_OUTPUT]);
    }

  for (guint i = self->nodes->len; i-- > 0;)
    {
      ItnNode *node = self->nodes->pdata[i];

      if (!g_hash_table_contains (needed, node) &&
          !(self->host != NULL && itn_node_has_role (node, ITN_ROLE_INLET)))
        itn_edit_remove_node (self, node);
    }
  for (guint i = self->wires->len; i-- > 0;)
    if (((ItnWire *) self->wires->pdata[i])->nodes[ITN_SIDE_INPUT] == NULL)
      itn_edit_disconnect (self, self->wires->pdata[i]);
}

/* Returns the copy's node for `vertex`, or NULL if it lies in a file that cannot be opened up. */
static ItnNode *
prune (ItnItinerary *copy, const ItnVertex *vertex)
{
  ItnNode *node;

  if (vertex->graph->parent != NULL)
    {
      ItnNode *host = prune (copy, vertex->graph->parent);

      if (host == NULL ||
          (host->embedded == NULL && !itn_edit_embed_linked (host->owner, host, NULL)))
        return NULL;
      copy = host->embedded;
    }
  node = itn_itinerary_find_node (copy, vertex->label);
  if (node != NULL)
    keep_upstream (copy, node);
  return node;
}

ItnItinerary *
itn_itinerary_copy_upstream (ItnItinerary *self, const ItnVertex *target)
{
  ItnItinerary *copy = itn_itinerary_copy (self);

  prune (copy, target);
  return copy;
}
