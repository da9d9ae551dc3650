/* What each wire carries, and the itineraries that would wait for ever or pile up rows. */
#include "itinerary/graph.h"

#include <glib/gi18n.h>

static ItnFlow
get_flow (const ItnSocket *socket)
{
  return socket->edge != NULL ? socket->edge->flow : 0;
}

static ItnFlow
join_inputs (const ItnVertex *vertex)
{
  ItnFlow flow = 0;

  for (guint i = 0; i < vertex->n_inputs; i++)
    flow |= get_flow (&vertex->inputs[i]);
  return flow;
}

/* The first input whose flow has exactly `wanted` among the flags of `mask`, or NULL. */
static const ItnSocket *
find_input (const ItnVertex *vertex, ItnFlow mask, ItnFlow wanted)
{
  for (guint i = 0; i < vertex->n_inputs; i++)
    if (vertex->inputs[i].edge != NULL && (vertex->inputs[i].edge->flow & mask) == wanted)
      return &vertex->inputs[i];
  return NULL;
}

static gboolean
is_on (const ItnVertex *vertex, const char *property)
{
  return vertex->settings != NULL &&
         *(const gboolean *) itn_settings_get_field (vertex->settings, property);
}

static gboolean
is_endless_source (const ItnVertex *vertex)
{
  return vertex->settings != NULL && vertex->texts.type->is_endless != NULL &&
         vertex->texts.type->is_endless (itn_settings_get_data (vertex->settings));
}

static ItnFlow
find_module_flow (const ItnVertex *vertex, guint output, ItnFlow in)
{
  const ItnModuleType *type = vertex->texts.type;
  const ItnPortType *port_type = vertex->outputs[output].type;
  ItnYield yields = type->outputs[MIN (output, itn_ports_count (type->outputs) - 1)].yields;
  gboolean is_table = itn_port_type_is_a (port_type, &itn_table_type);
  gboolean passes_on =
      (type->map != NULL || itn_is_ordered (type)) && (is_table || port_type == &itn_any_type);
  ItnFlow flow = in & (ITN_FLOW_ENDLESS | ITN_FLOW_LATE);

  if (yields == ITN_YIELDS_MANY || (yields == ITN_YIELDS_EACH && (in & ITN_FLOW_MANY)))
    flow |= ITN_FLOW_MANY;
  if (is_endless_source (vertex))
    flow |= ITN_FLOW_ENDLESS | (is_table && yields != ITN_YIELDS_MANY ? ITN_FLOW_UNBOUNDED : 0);

  if (in & ITN_FLOW_UNBOUNDED)
    {
      if (type->result != NULL)
        flow |= ITN_FLOW_LATE;
      else if (passes_on && yields != ITN_YIELDS_MANY)
        flow |= ITN_FLOW_UNBOUNDED;
    }
  if (yields == ITN_YIELDS_ONCE && (in & ITN_FLOW_ENDLESS) && !(in & ITN_FLOW_LATE))
    flow |= is_table ? ITN_FLOW_UNBOUNDED : ITN_FLOW_LATE;
  return flow;
}

/* A Queue is late only if all that it could pass on first is. */
static ItnFlow
find_queue_flow (const ItnVertex *vertex, ItnFlow in)
{
  const ItnSocket *early = find_input (vertex, ITN_FLOW_LATE, 0);

  if (early != NULL && (early == vertex->inputs || !is_on (vertex, "ordered")))
    in &= ~ITN_FLOW_LATE;
  return vertex->n_inputs > 1 ? in | ITN_FLOW_MANY : in;
}

static ItnFlow
find_inlet_flow (const ItnVertex *vertex)
{
  const ItnVertex *parent = vertex->graph->parent;

  for (guint i = 0; parent != NULL && i < parent->n_inputs; i++)
    if (parent->inputs[i].boundary == vertex &&
        (get_flow (&parent->inputs[i]) & ITN_FLOW_UNBOUNDED))
      return ITN_FLOW_ENDLESS | ITN_FLOW_UNBOUNDED;
  return 0;
}

static ItnFlow
find_flow (const ItnVertex *vertex, guint output, ItnFlow in)
{
  const ItnVertex *outlet = vertex->outputs[output].boundary;

  switch (itn_vertex_get_role (vertex))
    {
    case ITN_ROLE_QUEUE:
      return find_queue_flow (vertex, in);
    case ITN_ROLE_INLET:
      return find_inlet_flow (vertex);
    case ITN_ROLE_NESTED:
      return (in & ~ITN_FLOW_UNBOUNDED) | (outlet != NULL ? join_inputs (outlet) : 0);
    case ITN_ROLE_NONE:
      return vertex->texts.type != NULL ? find_module_flow (vertex, output, in) : 0;
    default:
      return in;
    }
}

static void
check_whole_inputs (const ItnVertex *vertex, GPtrArray *problems)
{
  const ItnPort *ports = vertex->texts.type->inputs;

  for (guint i = 0; i < vertex->n_inputs; i++)
    if ((get_flow (&vertex->inputs[i]) & ITN_FLOW_UNBOUNDED) &&
        !ports[MIN (i, itn_ports_count (ports) - 1)].batches)
      itn_report (problems, vertex, NULL,
                  _ ("The input \"%s\" waits for a whole table, but the one from %s is endless, so "
                     "its rows would pile up. Give it tables that end."),
                  vertex->inputs[i].name, vertex->inputs[i].edge->from->label);
}

static void
check_pairing (const ItnVertex *vertex, GPtrArray *problems)
{
  const ItnSocket *late = find_input (vertex, ITN_FLOW_LATE, ITN_FLOW_LATE);
  const ItnSocket *live = find_input (vertex, ITN_FLOW_ENDLESS | ITN_FLOW_LATE, ITN_FLOW_ENDLESS);
  const ItnSocket *kept =
      find_input (vertex, ITN_FLOW_UNBOUNDED | ITN_FLOW_MANY, ITN_FLOW_UNBOUNDED);
  const ItnSocket *many = find_input (vertex, ITN_FLOW_MANY, ITN_FLOW_MANY);

  if (late != NULL && live != NULL)
    itn_report (problems, vertex, NULL,
                _ ("The input \"%s\" gets nothing until an endless wire ends, and meanwhile what "
                   "comes to \"%s\" would pile up. Feed \"%s\" from something that ends."),
                late->name, live->name, late->name);
  else if (kept != NULL && many != NULL)
    itn_report (problems, vertex, NULL,
                _ ("The endless table on \"%s\" would have to be kept for each of the values on "
                   "\"%s\". Give \"%s\" a single value."),
                kept->name, many->name, many->name);
}

static void
check_queue (const ItnVertex *vertex, GPtrArray *problems)
{
  const ItnSocket *endless = find_input (vertex, ITN_FLOW_ENDLESS, ITN_FLOW_ENDLESS);

  if (endless != NULL && endless != &vertex->inputs[vertex->n_inputs - 1] &&
      is_on (vertex, "ordered"))
    itn_report (problems, vertex, "ordered",
                _ ("The input \"%s\" is endless, so the turn of the next would never come. Make it "
                   "the last, or switch \"ordered\" off."),
                endless->name);
}

static gboolean
has_endless_wire (const ItnGraph *graph)
{
  for (guint i = 0; graph != NULL && i < graph->vertices->len; i++)
    {
      const ItnVertex *vertex = graph->vertices->pdata[i];

      if (is_endless_source (vertex) || (join_inputs (vertex) & ITN_FLOW_ENDLESS) ||
          has_endless_wire (vertex->inner))
        return TRUE;
    }
  return FALSE;
}

static void
check_loop (ItnVertex *vertex, ItnFlow in, GPtrArray *problems)
{
  if (!has_endless_wire (vertex->inner))
    return;
  vertex->endless = TRUE;
  if ((in & ITN_FLOW_MANY) && vertex->settings != NULL && !is_on (vertex, "parallel"))
    itn_report (problems, vertex, "parallel",
                _ ("Its inner run is endless, so the turn of its second value would never come. "
                   "Switch \"parallel\" on."));
}

void
itn_vertex_start_flow (ItnVertex *vertex)
{
  const ItnVertex *parent = vertex->graph->parent;

  vertex->endless = is_endless_source (vertex) || (join_inputs (vertex) & ITN_FLOW_ENDLESS) ||
                    (parent != NULL && parent->endless);
}

void
itn_vertex_finish_flow (ItnVertex *vertex, GPtrArray *problems)
{
  ItnRole role = itn_vertex_get_role (vertex);
  ItnFlow in = join_inputs (vertex);

  for (guint i = 0; i < vertex->n_outputs; i++)
    if (vertex->outputs[i].edge != NULL)
      vertex->outputs[i].edge->flow = find_flow (vertex, i, in);

  if (vertex->texts.type == NULL)
    return;
  if (role == ITN_ROLE_QUEUE)
    check_queue (vertex, problems);
  else
    check_pairing (vertex, problems);
  if (role == ITN_ROLE_NONE)
    check_whole_inputs (vertex, problems);
  else if (role == ITN_ROLE_NESTED)
    check_loop (vertex, in, problems);
}
