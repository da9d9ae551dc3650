/* Queue and Share. They only move packets, so they do it while pumped and need no thread. */
#include "engine/runtime.h"
#include "engine/saving.h"

static void
share_pump (ItnActor *self)
{
  ItnChannel *input = self->inputs[0];

  while (input->packets.first != NULL && itn_actor_has_room (self))
    {
      ItnPacket *packet = itn_channel_take (input, NULL);

      self->run->modules[self->vertex->index].firings += packet->kind != ITN_PACKET_BATCH;
      for (guint i = 0; i < self->vertex->n_outputs; i++)
        itn_channel_push (self->outputs[i], itn_packet_dup (packet));
      itn_packet_free (packet);
    }
  if (itn_channel_is_spent (input))
    itn_actor_complete (self);
}

static void
share_list_waits (ItnActor *self, GArray *waits)
{
  if (self->inputs[0]->packets.first != NULL)
    itn_actor_list_full_outputs (self, waits);
  else
    itn_waits_add (waits, self->inputs[0]->producer, NULL);
}

ItnActor *
itn_share_new (const ItnActor *base)
{
  static const ItnActorClass class = { share_pump, share_list_waits };
  ItnActor *self = g_memdup2 (base, sizeof *base);

  self->class = &class;
  return self;
}

/* A table that has begun and not ended: its tag on an input, and on the output. */
typedef struct
{
  guint64 input, tag, output_tag;
} Passage;

typedef struct
{
  ItnActor actor;
  gboolean ordered;
  guint turn; /* the input to look at first, so that a busy one cannot starve the rest */
  guint64 n_values;
  GArray *passages;
} Queue;

static void
queue_pass (Queue *self, guint input)
{
  ItnPacket *packet = itn_channel_take (self->actor.inputs[input], NULL);
  Passage passage = { input, packet->tag, self->n_values };
  guint i = 0;

  while (i < self->passages->len && (g_array_index (self->passages, Passage, i).input != input ||
                                     g_array_index (self->passages, Passage, i).tag != packet->tag))
    i++;

  if (i < self->passages->len)
    {
      passage = g_array_index (self->passages, Passage, i);
      if (packet->kind == ITN_PACKET_END)
        g_array_remove_index_fast (self->passages, i);
    }
  else
    {
      self->n_values++;
      self->actor.run->modules[self->actor.vertex->index].firings++;
      if (packet->kind == ITN_PACKET_BATCH)
        g_array_append_val (self->passages, passage);
    }
  packet->tag = passage.output_tag;
  itn_channel_push (self->actor.outputs[0], packet);
}

/* The input to take from next, or -1. Adds to `waits`, unless NULL, those that it found empty. */
static int
queue_choose (Queue *self, gboolean *spent, GArray *waits)
{
  guint count = self->actor.vertex->n_inputs;

  *spent = TRUE;
  for (guint i = 0; i < count; i++)
    {
      guint input = self->ordered ? i : (self->turn + i) % count;
      ItnChannel *channel = self->actor.inputs[input];

      if (channel == NULL || itn_channel_is_spent (channel))
        continue;
      *spent = FALSE;
      if (channel->packets.first != NULL)
        return (int) input;
      if (waits != NULL)
        itn_waits_add (waits, channel->producer, NULL);
      if (self->ordered)
        break;
    }
  return -1;
}

static void
queue_pump (ItnActor *actor)
{
  Queue *self = (Queue *) actor;
  gboolean spent;
  int input;

  while ((input = queue_choose (self, &spent, NULL)) >= 0 && itn_actor_has_room (actor))
    {
      queue_pass (self, input);
      self->turn = input + 1;
    }
  if (spent)
    itn_actor_complete (actor);
}

static void
queue_list_waits (ItnActor *actor, GArray *waits)
{
  gboolean spent;

  if (queue_choose ((Queue *) actor, &spent, NULL) >= 0)
    itn_actor_list_full_outputs (actor, waits);
  else
    queue_choose ((Queue *) actor, &spent, waits);
}

static GVariant *
queue_save (ItnActor *actor, ItnSaver *saver)
{
  Queue *self = (Queue *) actor;

  return g_variant_new ("(t@a(ttt))", self->n_values,
                        g_variant_new_fixed_array (G_VARIANT_TYPE ("(ttt)"), self->passages->data,
                                                   self->passages->len, sizeof (Passage)));
}

static gboolean
queue_load (ItnActor *actor, GVariant *saved, ItnLoader *loader)
{
  Queue *self = (Queue *) actor;
  g_autoptr (GVariantIter) passages = NULL;
  Passage passage;

  g_variant_get (saved, "(ta(ttt))", &self->n_values, &passages);
  while (g_variant_iter_next (passages, "(ttt)", &passage.input, &passage.tag, &passage.output_tag))
    g_array_append_val (self->passages, passage);
  return TRUE;
}

static void
queue_clear (ItnActor *actor)
{
  g_array_unref (((Queue *) actor)->passages);
}

ItnActor *
itn_queue_new (const ItnActor *base)
{
  static const ItnActorClass class = {
    .pump = queue_pump,
    .list_waits = queue_list_waits,
    .format = "(ta(ttt))",
    .save = queue_save,
    .load = queue_load,
    .clear = queue_clear,
  };
  Queue *self = g_new0 (Queue, 1);

  self->actor = *base;
  self->actor.class = &class;
  self->ordered = *(const gboolean *) itn_settings_get_field (base->settings, "ordered");
  self->passages = g_array_new (FALSE, FALSE, sizeof (Passage));
  return &self->actor;
}
