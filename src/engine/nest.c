/* Starts and ends the visits of a nested module. */
#include "engine/nest.h"

#include "engine/saving.h"
#include <glib/gi18n.h>
#include <itinera/base/error.h>

static void
visit_free (ItnNest *self, ItnVisit *visit)
{
  for (guint i = 0; i < self->actor.vertex->n_inputs; i++)
    g_clear_pointer (&visit->inputs[i].argument, itn_value_unref);
  g_clear_pointer (&visit->scope, itn_scope_free);
  g_free (visit->inputs);
  g_free (visit);
}

/* The parameter that an input sets, or NULL. */
static const char *
get_parameter (const ItnNest *self, guint input)
{
  ItnSettings *settings = self->actor.vertex->inputs[input].boundary->settings;
  const char *name = *(char *const *) itn_settings_get_field (settings, "parameter");

  return self->actor.inputs[input] != NULL && *name != '\0' ? name : NULL;
}

static gboolean
set_parameter (
    ItnNest *self, ItnParameters *parameters, guint input, ItnValue *value, GError **error)
{
  const ItnPortType *type = value != NULL ? itn_value_get_type (value) : &itn_table_type;
  const char *name = get_parameter (self, input);
  g_autofree char *digits = NULL;

  if (type == &itn_text_type || type == &itn_path_type)
    itn_parameters_set (parameters, name, itn_value_get_text (value), NULL,
                        type == &itn_path_type ? ITN_PARAMETER_PATH : ITN_PARAMETER_DATA);
  else if (type == &itn_number_type)
    {
      digits = itn_value_describe (value);
      itn_parameters_set (parameters, name, digits, NULL, ITN_PARAMETER_TYPED);
    }
  else
    return itn_fail (error, ITN_ERROR_ITINERARY,
                     _ ("The input \"%s\" sets a parameter, so it needs a text, a path or a "
                        "number, not a value of the type %s."),
                     self->actor.vertex->inputs[input].name, type->name);
  return TRUE;
}

static ItnScope *
new_scope (ItnNest *self, const ItnVisit *visit)
{
  const ItnVertex *vertex = self->actor.vertex;
  GError *error = NULL;
  g_autoptr (ItnParameters) parameters =
      itn_graph_new_parameters (vertex->inner, self->actor.scope->parameters, &error);

  for (guint i = 0; error == NULL && i < vertex->n_inputs; i++)
    if (get_parameter (self, i) != NULL)
      set_parameter (self, parameters, i, visit->inputs[i].argument, &error);
  if (error == NULL)
    return itn_scope_new (self->actor.run, vertex->inner, &self->actor, parameters);
  itn_actor_fail (&self->actor, error);
  return NULL;
}

ItnVisit *
itn_nest_add_visit (ItnNest *self, ItnValue **arguments)
{
  const ItnVertex *vertex = self->actor.vertex;
  ItnVisit *visit = g_new (ItnVisit, 1);

  visit->inputs = g_new0 (ItnVisitPort, vertex->n_inputs + vertex->n_outputs + 1);
  visit->outputs = visit->inputs + vertex->n_inputs;
  for (guint i = 0; i < vertex->n_inputs; i++)
    visit->inputs[i] = (ItnVisitPort){ arguments[i], .done = self->actor.inputs[i] == NULL };

  if ((visit->scope = new_scope (self, visit)) == NULL)
    {
      visit_free (self, visit);
      return NULL;
    }
  for (guint i = 0; i < vertex->n_inputs; i++)
    if (visit->inputs[i].done)
      itn_channel_close (visit->scope->inlets[i]);
  g_ptr_array_add (self->visits, visit);
  return visit;
}

gboolean
itn_nest_keeps (const ItnNest *self, guint input)
{
  return !itn_channel_is_many (self->actor.inputs[input]) &&
         itn_actor_has_many_input (&self->actor);
}

gboolean
itn_nest_has_next (const ItnNest *self, guint input)
{
  return self->actor.inputs[input]->n_values > (itn_nest_keeps (self, input) ? 0 : self->n_started);
}

/* The value on `input` for the next visit; NULL if that is a table. */
static ItnValue *
dup_next_value (ItnNest *self, guint input)
{
  ItnPacket *packet = self->inputs[input].kept.first;

  if (packet == NULL)
    for (packet = self->actor.inputs[input]->packets.first;
         packet != NULL && packet->tag != self->n_started;)
      packet = packet->next;
  return packet != NULL && packet->kind == ITN_PACKET_VALUE ? itn_value_ref (packet->value) : NULL;
}

/* Whether no further visit can start. Fails the run if that leaves values over. */
static gboolean
is_exhausted (ItnNest *self)
{
  int spent = -1, waiting = -1;

  if (!itn_actor_has_many_input (&self->actor) && self->n_started > 0)
    return TRUE;
  for (guint i = 0; i < self->actor.vertex->n_inputs; i++)
    {
      if (self->actor.inputs[i] == NULL)
        continue;
      if (!itn_nest_has_next (self, i))
        spent = self->actor.inputs[i]->closed ? (int) i : spent;
      else if (!itn_nest_keeps (self, i))
        waiting = (int) i;
    }
  if (spent >= 0 && waiting >= 0)
    itn_actor_fail_left_over (&self->actor, waiting, spent);
  return spent >= 0;
}

static gboolean
start_visit (ItnNest *self)
{
  guint n_inputs = self->actor.vertex->n_inputs;
  g_autofree ItnValue **arguments = NULL;

  if (is_exhausted (self) || self->visits->len >= self->most_visits)
    return FALSE;
  for (guint i = 0; i < n_inputs; i++)
    if (self->actor.inputs[i] != NULL && !itn_nest_has_next (self, i))
      return FALSE;

  arguments = g_new0 (ItnValue *, n_inputs + 1);
  for (guint i = 0; i < n_inputs; i++)
    {
      if (get_parameter (self, i) != NULL)
        arguments[i] = dup_next_value (self, i);
      self->inputs[i].skipped = NULL;
    }
  if (itn_nest_add_visit (self, arguments) == NULL)
    return FALSE;
  self->n_started++;
  return TRUE;
}

static gboolean
end_visit (ItnNest *self)
{
  const ItnVertex *vertex = self->actor.vertex;
  ItnVisit *visit = self->visits->len > 0 ? self->visits->pdata[0] : NULL;

  if (visit == NULL || visit->scope->unfinished > 0)
    return FALSE;
  for (guint i = 0; i < vertex->n_inputs + vertex->n_outputs; i++)
    if (!visit->inputs[i].done)
      return FALSE;

  visit_free (self, g_ptr_array_steal_index (self->visits, 0));
  self->actor.run->modules[vertex->index].firings++;
  return TRUE;
}

/* An output closes as soon as it can, as something may wait for that while another output moves. */
static void
wind_down (ItnNest *self)
{
  const ItnVertex *vertex = self->actor.vertex;

  for (guint i = 0; i < vertex->n_outputs; i++)
    if (itn_agent_find_uncollected (&self->outputs[i]) == NULL)
      itn_channel_close (self->actor.outputs[i]);

  if (self->visits->len > 0)
    return;
  for (guint i = 0; i < vertex->n_inputs; i++)
    if (self->actor.inputs[i] != NULL && !itn_channel_is_spent (self->actor.inputs[i]))
      return;
  itn_actor_complete (&self->actor);
}

static void
nest_pump (ItnActor *actor)
{
  ItnNest *self = (ItnNest *) actor;

  do
    {
      for (guint i = 0; i < actor->vertex->n_inputs; i++)
        if (actor->inputs[i] != NULL)
          itn_agent_feed (&self->inputs[i]);
      for (guint i = 0; i < actor->vertex->n_outputs; i++)
        itn_agent_collect (&self->outputs[i]);
    }
  while (actor->run->error == NULL && (end_visit (self) || start_visit (self)));

  /* What the agents wait for may have changed too. */
  for (guint i = 0; i < actor->vertex->n_inputs + actor->vertex->n_outputs; i++)
    itn_actor_suspect (&self->inputs[i].actor);
  if (actor->run->error == NULL && is_exhausted (self))
    wind_down (self);
}

/* What keeps the next visit from starting. */
static void
nest_list_waits (ItnActor *actor, GArray *waits)
{
  ItnNest *self = (ItnNest *) actor;
  const ItnVertex *vertex = actor->vertex;
  ItnVisit *oldest;

  for (guint i = 0; i < vertex->n_inputs; i++)
    if (actor->inputs[i] != NULL && !itn_nest_has_next (self, i) && !actor->inputs[i]->closed)
      itn_waits_add (waits, &self->inputs[i].actor, NULL);
  if (self->visits->len < self->most_visits)
    return;

  oldest = self->visits->pdata[0];
  for (guint i = 0; i < vertex->inner->vertices->len; i++)
    itn_waits_add (waits, oldest->scope->actors[i], NULL);
  for (guint i = 0; i < vertex->n_inputs + vertex->n_outputs; i++)
    if (!oldest->inputs[i].done)
      itn_waits_add (waits, &self->inputs[i].actor, NULL);
}

static void
nest_visit (ItnActor *actor, void (*func) (ItnScope *, gpointer), gpointer data)
{
  GPtrArray *visits = ((ItnNest *) actor)->visits;

  for (guint i = 0; i < visits->len; i++)
    func (((ItnVisit *) visits->pdata[i])->scope, data);
}

static void
nest_clear (ItnActor *actor)
{
  ItnNest *self = (ItnNest *) actor;

  for (guint i = 0; i < self->visits->len; i++)
    visit_free (self, self->visits->pdata[i]);
  for (guint i = 0; i < actor->vertex->n_inputs; i++)
    itn_packets_clear (&self->inputs[i].kept);
  g_ptr_array_unref (self->visits);
  g_free (self->inputs);
}

ItnActor *
itn_nest_new (const ItnActor *base)
{
  static const ItnActorClass class = {
    .pump = nest_pump,
    .list_waits = nest_list_waits,
    .visit = nest_visit,
    .format = ITN_NEST_FORMAT,
    .save = itn_nest_save,
    .load = itn_nest_load,
    .clear = nest_clear,
  };
  const ItnVertex *vertex = base->vertex;
  gboolean parallel = *(const gboolean *) itn_settings_get_field (base->settings, "parallel");
  ItnNest *self = g_new0 (ItnNest, 1);

  self->actor = *base;
  self->actor.class = &class;
  self->visits = g_ptr_array_new ();
  /* More visits than threads, so that a slow one at the front leaves no thread idle. */
  self->most_visits = parallel ? 2 * base->run->pool->n_lanes + 2 : 1;
  self->inputs = g_new0 (ItnAgent, vertex->n_inputs + vertex->n_outputs + 1);
  self->outputs = self->inputs + vertex->n_inputs;
  for (guint i = 0; i < vertex->n_inputs; i++)
    itn_agent_init (&self->inputs[i], self, ITN_SIDE_INPUT, i);
  for (guint i = 0; i < vertex->n_outputs; i++)
    itn_agent_init (&self->outputs[i], self, ITN_SIDE_OUTPUT, i);
  return &self->actor;
}

ItnActor *
itn_nest_get_agent (ItnActor *nest, ItnSide side, guint port)
{
  ItnNest *self = (ItnNest *) nest;

  return &(side == ITN_SIDE_INPUT ? self->inputs : self->outputs)[port].actor;
}
