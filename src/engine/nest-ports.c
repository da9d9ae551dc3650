/* Carries packets across the boundary of a nested module. */
#include "engine/nest.h"

/* Takes `packet`. Inside, it is part of the Inlet's only value. */
static void
give (ItnAgent *self, ItnVisit *visit, ItnPacket *packet)
{
  ItnChannel *inlet = visit->scope->inlets[self->port];
  gboolean last = packet->kind != ITN_PACKET_BATCH;

  packet->tag = 0;
  itn_channel_push (inlet, packet);
  if (last)
    {
      visit->inputs[self->port].done = TRUE;
      itn_channel_close (inlet);
    }
}

static void
feed_kept (ItnAgent *self, ItnChannel *source)
{
  GPtrArray *visits = self->nest->visits;

  while (source->packets.first != NULL)
    itn_packets_add (&self->kept, itn_channel_take (source, NULL));

  for (guint i = 0; i < visits->len; i++)
    {
      ItnVisit *visit = visits->pdata[i];
      ItnVisitPort *port = &visit->inputs[self->port];

      while (port->given != self->kept.last &&
             itn_channel_has_room (visit->scope->inlets[self->port]))
        {
          port->given = port->given != NULL ? port->given->next : self->kept.first;
          give (self, visit, itn_packet_dup (port->given));
        }
    }
}

static gboolean
has_unfed_visit (const ItnAgent *self)
{
  GPtrArray *visits = self->nest->visits;

  for (guint i = 0; i < visits->len; i++)
    if (!((ItnVisit *) visits->pdata[i])->inputs[self->port].done)
      return TRUE;
  return FALSE;
}

/* After a Queue, a visit's batches may lie behind those of a table whose visit has not started.
 * Those stay on the wire, which grows if it must. */
static void
feed_live (ItnAgent *self, ItnChannel *source)
{
  ItnNest *nest = self->nest;
  guint64 oldest = nest->n_started - nest->visits->len;

  self->full = NULL;
  while (has_unfed_visit (self))
    {
      ItnPacket *packet = self->skipped != NULL ? self->skipped->next : source->packets.first;
      ItnVisit *visit;

      if (packet == NULL)
        return;
      if (packet->tag - oldest >= nest->visits->len)
        {
          self->skipped = packet;
          continue;
        }
      visit = nest->visits->pdata[packet->tag - oldest];
      if (!itn_channel_has_room (visit->scope->inlets[self->port]))
        {
          self->full = visit->scope->inlets[self->port];
          return;
        }
      give (self, visit, itn_channel_take (source, self->skipped));
    }
}

void
itn_agent_feed (ItnAgent *self)
{
  ItnChannel *source = self->nest->actor.inputs[self->port];

  if (itn_nest_keeps (self->nest, self->port))
    feed_kept (self, source);
  else
    feed_live (self, source);
}

static void
input_list_waits (ItnActor *actor, GArray *waits)
{
  ItnAgent *self = (ItnAgent *) actor;
  ItnNest *nest = self->nest;
  ItnChannel *source = nest->actor.inputs[self->port];

  if (source == NULL)
    return;
  if (self->full != NULL)
    itn_waits_add (waits, self->full->consumer, self->full);
  else if (!itn_nest_keeps (nest, self->port) && !has_unfed_visit (self) &&
           itn_nest_has_next (nest, self->port))
    itn_waits_add (waits, &nest->actor, NULL);
  else if (!source->closed)
    itn_waits_add (waits, source->producer, NULL);
}

ItnVisit *
itn_agent_find_uncollected (const ItnAgent *self)
{
  GPtrArray *visits = self->nest->visits;

  for (guint i = 0; i < visits->len; i++)
    if (!((ItnVisit *) visits->pdata[i])->outputs[self->port].done)
      return visits->pdata[i];
  return NULL;
}

void
itn_agent_collect (ItnAgent *self)
{
  ItnChannel *target = self->nest->actor.outputs[self->port];

  for (ItnVisit *visit; (visit = itn_agent_find_uncollected (self)) != NULL;)
    {
      ItnChannel *outlet = visit->scope->outlets[self->port];

      while (outlet != NULL && outlet->packets.first != NULL && itn_channel_has_room (target))
        {
          ItnPacket *packet = itn_channel_take (outlet, NULL);

          packet->tag += self->n_values;
          itn_channel_push (target, packet);
        }
      if (outlet != NULL && !itn_channel_is_spent (outlet))
        return;
      self->n_values += outlet != NULL ? outlet->n_values : 0;
      visit->outputs[self->port].done = TRUE;
    }
}

static void
output_list_waits (ItnActor *actor, GArray *waits)
{
  ItnAgent *self = (ItnAgent *) actor;
  ItnChannel *target = self->nest->actor.outputs[self->port];
  ItnVisit *visit = itn_agent_find_uncollected (self);
  ItnChannel *outlet = visit != NULL ? visit->scope->outlets[self->port] : NULL;

  if (outlet == NULL)
    itn_waits_add (waits, &self->nest->actor, NULL);
  else if (outlet->packets.first == NULL)
    itn_waits_add (waits, outlet->producer, NULL);
  else if (!itn_channel_has_room (target))
    itn_waits_add (waits, target->consumer, target);
}

static void
agent_pump (ItnActor *actor)
{
  itn_actor_nudge (&((ItnAgent *) actor)->nest->actor);
}

void
itn_agent_init (ItnAgent *self, ItnNest *nest, ItnSide side, guint port)
{
  static const ItnActorClass classes[] = {
    [ITN_SIDE_INPUT] = { agent_pump, input_list_waits },
    [ITN_SIDE_OUTPUT] = { agent_pump, output_list_waits },
  };

  self->actor =
      (ItnActor){ &classes[side], nest->actor.run, nest->actor.scope, nest->actor.vertex };
  self->nest = nest;
  self->port = port;
}
