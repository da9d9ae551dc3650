/* Builds the actors and channels for one run of one itinerary. */
#include "engine/runtime.h"

/* NULL if the vertex has no actor, or its settings fail. */
static ItnActor *
new_actor (ItnScope *self, const ItnVertex *vertex)
{
  ItnRole role = vertex->texts.type->role;
  ItnActor base = { .run = self->run, .scope = self, .vertex = vertex };
  GError *error = NULL;

  if (role == ITN_ROLE_INLET || role == ITN_ROLE_OUTLET)
    return NULL;

  base.settings = itn_settings_are_pending (vertex->settings)
                      ? itn_settings_new (&vertex->texts, self->parameters, NULL, NULL, &error)
                      : itn_settings_ref (vertex->settings);
  if (base.settings == NULL)
    {
      itn_actor_fail (&base, error);
      return NULL;
    }
  base.inputs = g_new0 (ItnChannel *, vertex->n_inputs + vertex->n_outputs + 1);
  base.outputs = base.inputs + vertex->n_inputs;

  switch (role)
    {
    case ITN_ROLE_QUEUE:
      return itn_queue_new (&base);
    case ITN_ROLE_SHARE:
      return itn_share_new (&base);
    case ITN_ROLE_NESTED:
      return itn_nest_new (&base);
    default:
      return itn_performer_new (&base);
    }
}

/* Plugs one end of `channel` in, and returns the actor there. An Inlet or Outlet has no actor:
 * the nested module's agent for that port stands in. */
static ItnActor *
attach (ItnScope *self, ItnChannel *channel, const ItnVertex *vertex, ItnSide side, guint port)
{
  ItnActor *actor = self->actors[vertex->place];
  gboolean is_inlet = side == ITN_SIDE_OUTPUT;
  const ItnSocket *sockets;

  if (actor != NULL)
    {
      (side == ITN_SIDE_INPUT ? actor->inputs : actor->outputs)[port] = channel;
      return vertex->inner != NULL ? itn_nest_get_agent (actor, side, port) : actor;
    }
  if (self->parent == NULL)
    return NULL;

  sockets = is_inlet ? self->parent->vertex->inputs : self->parent->vertex->outputs;
  for (port = 0; sockets[port].boundary != vertex; port++)
    continue;
  (is_inlet ? self->inlets : self->outlets)[port] = channel;
  return itn_nest_get_agent (self->parent, is_inlet ? ITN_SIDE_INPUT : ITN_SIDE_OUTPUT, port);
}

static void
add_channel (ItnScope *self, const ItnVertex *vertex, guint output)
{
  const ItnEdge *edge = vertex->outputs[output].edge;
  ItnSamples *samples = self->run->samples;
  ItnChannel *channel;

  if (edge == NULL && samples == NULL)
    return;
  channel = g_new (ItnChannel, 1);
  *channel =
      (ItnChannel){ self->run, edge != NULL ? edge : itn_samples_get_stub (samples, vertex, output),
                    self, .limit = self->run->options.wire_bytes };
  channel->producer = attach (self, channel, vertex, ITN_SIDE_OUTPUT, output);
  if (edge != NULL)
    channel->consumer = attach (self, channel, edge->to, ITN_SIDE_INPUT, edge->input);
  channel->discards = channel->consumer == NULL && samples == NULL;
  g_ptr_array_add (edge != NULL ? self->channels : self->stubs, channel);
}

ItnScope *
itn_scope_new (ItnRun *run, const ItnGraph *graph, ItnActor *parent, ItnParameters *parameters)
{
  GPtrArray *vertices = graph->vertices;
  ItnScope *self = g_new (ItnScope, 1);

  *self = (ItnScope){ run, graph, parent, run->n_scopes++, itn_parameters_ref (parameters) };
  self->actors = g_new0 (ItnActor *, vertices->len);
  self->channels = g_ptr_array_new_with_free_func ((GDestroyNotify) itn_channel_free);
  self->stubs = g_ptr_array_new_with_free_func (g_free);
  self->inlets = g_new0 (ItnChannel *, parent != NULL ? parent->vertex->n_inputs : 0);
  self->outlets = g_new0 (ItnChannel *, parent != NULL ? parent->vertex->n_outputs : 0);

  for (guint i = 0; i < vertices->len; i++)
    self->actors[i] = new_actor (self, vertices->pdata[i]);
  if (run->error != NULL)
    {
      itn_scope_free (self);
      return NULL;
    }

  for (guint i = 0; i < vertices->len; i++)
    {
      const ItnVertex *vertex = vertices->pdata[i];

      for (guint port = 0; port < vertex->n_outputs; port++)
        add_channel (self, vertex, port);
      self->unfinished += self->actors[i] != NULL;
      itn_actor_nudge (self->actors[i]);
    }
  return self;
}

void
itn_scope_free (ItnScope *self)
{
  for (guint i = 0; i < self->graph->vertices->len; i++)
    {
      ItnActor *actor = self->actors[i];

      if (actor == NULL)
        continue;
      if (actor->class->clear != NULL)
        actor->class->clear (actor);
      itn_settings_unref (actor->settings);
      g_free (actor->inputs);
      g_free (actor);
    }
  g_ptr_array_unref (self->channels);
  g_ptr_array_unref (self->stubs);
  itn_parameters_unref (self->parameters);
  g_free (self->actors);
  g_free (self->inlets);
  g_free (self->outlets);
  g_free (self);
}
