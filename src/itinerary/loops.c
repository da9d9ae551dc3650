/* When a fresh run for each value does the same as one run for all of them. */
#include "itinerary/graph.h"
#include "itinerary/meaning.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>

static gboolean
carries_many (const ItnSocket *socket)
{
  return socket->edge != NULL && (socket->edge->flow & ITN_FLOW_MANY);
}

static guint
count_many_inputs (const ItnVertex *vertex)
{
  guint count = 0;

  for (guint i = 0; i < vertex->n_inputs; i++)
    count += carries_many (&vertex->inputs[i]);
  return count;
}

gboolean
itn_vertex_gets_many (const ItnVertex *vertex)
{
  return count_many_inputs (vertex) > 0;
}

static gboolean
merges (const ItnVertex *vertex)
{
  return itn_vertex_get_role (vertex) == ITN_ROLE_QUEUE && vertex->n_inputs > 1;
}

/* Whether some output may give other than one value for each firing. */
static gboolean
changes_pace (const ItnVertex *vertex)
{
  const ItnModuleType *type = vertex->texts.type;

  for (guint i = 0; i < vertex->n_outputs; i++)
    if (vertex->outputs[i].boundary != NULL && itn_vertex_gets_many (vertex->outputs[i].boundary))
      return TRUE;
  for (guint i = 0; type != NULL && i < itn_ports_count (type->outputs); i++)
    if (type->outputs[i].yields != ITN_YIELDS_EACH)
      return TRUE;
  return type == NULL || merges (vertex);
}

static gboolean
is_pure (const ItnVertex *vertex)
{
  for (guint i = 0; vertex->inner != NULL && i < vertex->inner->vertices->len; i++)
    if (!is_pure (vertex->inner->vertices->pdata[i]))
      return FALSE;
  return vertex->texts.type != NULL && vertex->texts.type->purity == ITN_PURE;
}

/* A module that the many values do not reach runs once outside, and for each of them inside. */
static gboolean
is_harmless_to_repeat (const ItnVertex *vertex, GHashTable *vertices)
{
  for (guint i = 0; i < vertex->n_outputs; i++)
    if (vertex->outputs[i].edge != NULL &&
        (carries_many (&vertex->outputs[i]) ||
         !g_hash_table_contains (vertices, vertex->outputs[i].edge->to)))
      return FALSE;
  return is_pure (vertex);
}

static gboolean
check_vertex (const ItnVertex *vertex, GHashTable *vertices, GError **error)
{
  const ItnModuleType *type = vertex->texts.type;

  if (merges (vertex) || (itn_vertex_gets_many (vertex) && (!type || itn_is_ordered (type))))
    return itn_fail (error, ITN_ERROR_ITINERARY,
                     _ ("Many values come to these modules, and a nested itinerary starts afresh "
                        "for each. %s would see them all together outside it, but one at a time "
                        "inside, so the result would differ."),
                     vertex->label);
  if (!itn_vertex_gets_many (vertex) && !is_harmless_to_repeat (vertex, vertices))
    return itn_fail (error, ITN_ERROR_ITINERARY,
                     _ ("Many values come to these modules, and a nested itinerary starts afresh "
                        "for each. %s would run once outside it, but for each value inside, so the "
                        "result would differ."),
                     vertex->label);
  return TRUE;
}

gboolean
itn_check_repeatable (const ItnGraph *graph, GHashTable *vertices, GError **error)
{
  const ItnVertex *pairing = NULL, *pacing = NULL;

  for (guint i = 0; i < graph->vertices->len; i++)
    {
      const ItnVertex *vertex = graph->vertices->pdata[i];

      if (!g_hash_table_contains (vertices, vertex))
        continue;
      if (!check_vertex (vertex, vertices, error))
        return FALSE;
      if (count_many_inputs (vertex) > 1)
        pairing = vertex;
      if (pacing == NULL && itn_vertex_gets_many (vertex) && changes_pace (vertex))
        pacing = vertex;
    }
  if (pairing != NULL && pacing != NULL && pacing->place < pairing->place)
    return itn_fail (error, ITN_ERROR_ITINERARY,
                     _ ("Many values come to these modules, and %s makes more of them. %s would "
                        "pair them differently inside a nested itinerary and outside it."),
                     pacing->label, pairing->label);
  return TRUE;
}

static guint
find_leader (guint *leaders, guint member)
{
  while (leaders[member] != member)
    member = leaders[member] = leaders[leaders[member]];
  return member;
}

/* Each vertex has a pace of firing, and one for each output if that gives at another. Returns the
 * pace of the wire. `firsts` has the number of each vertex's first pace. */
static guint
find_pace (guint *leaders, const guint *firsts, const ItnEdge *edge)
{
  return find_leader (leaders, firsts[edge->from->place] +
                                   (changes_pace (edge->from) ? 1 + edge->output : 0));
}

gboolean
itn_check_in_step (const ItnGraph *graph, GHashTable *vertices, GError **error)
{
  guint count = graph->vertices->len;
  g_autofree guint *firsts = g_new0 (guint, count + 1);
  g_autofree guint *leaders = NULL;
  g_autoptr (GPtrArray) entering = g_ptr_array_new ();

  for (guint i = 0; i < count; i++)
    firsts[i + 1] = firsts[i] + 1 + ((ItnVertex *) graph->vertices->pdata[i])->n_outputs;
  leaders = g_new0 (guint, firsts[count] + 1);
  for (guint i = 0; i < firsts[count]; i++)
    leaders[i] = i;

  /* Wires that a module pairs up are equally long, or the run fails. */
  for (guint v = 0; v < count; v++)
    {
      const ItnVertex *vertex = graph->vertices->pdata[v];

      for (guint i = 0; i < vertex->n_inputs; i++)
        {
          ItnEdge *edge = vertex->inputs[i].edge;

          if (!carries_many (&vertex->inputs[i]))
            continue;
          if (!merges (vertex))
            leaders[find_pace (leaders, firsts, edge)] = find_leader (leaders, firsts[v]);
          if (g_hash_table_contains (vertices, vertex) &&
              !g_hash_table_contains (vertices, edge->from))
            g_ptr_array_add (entering, edge);
        }
    }
  for (guint i = 1; i < entering->len; i++)
    if (find_pace (leaders, firsts, entering->pdata[0]) !=
        find_pace (leaders, firsts, entering->pdata[i]))
      return itn_fail (error, ITN_ERROR_ITINERARY,
                       _ ("A nested itinerary would pair the values from %s with those from %s, "
                          "and there may not be equally many. Collapse the two branches apart."),
                       ((ItnEdge *) entering->pdata[0])->from->label,
                       ((ItnEdge *) entering->pdata[i])->from->label);
  return TRUE;
}
