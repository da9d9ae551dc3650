/* A performer in a checkpoint. A step that has not changed any state is saved as its input, even
 * if it is under way or through, and a resumed run does it again.
 */
#include "engine/performer.h"

#include "engine/saving.h"
#include <glib/gi18n.h>
#include <itinera/base/error.h>

static GVariant *
save_state (ItnPerformer *self, gconstpointer state, ItnSaver *saver)
{
  const ItnStateClass *class = &self->type->state;
  GVariant *saved;

  if (state == NULL)
    return NULL;
  if (class->size == 0)
    return g_variant_new ("()");
  saved = class->save != NULL ? class->save (state) : NULL;
  if (saved == NULL)
    itn_saver_fail (saver, g_error_new (ITN_ERROR, ITN_ERROR_FAILED,
                                        _ ("%s: This module cannot be saved in a checkpoint."),
                                        self->actor.vertex->path));
  return saved;
}

static gboolean
load_state (
    ItnPerformer *self, GVariant *saved, ItnSettings *bound, gpointer *state, ItnLoader *loader)
{
  const ItnStateClass *class = &self->type->state;
  ItnSettings *settings = bound != NULL ? bound : self->actor.settings;
  GError *error = NULL;

  if (saved == NULL)
    return TRUE;
  *state = g_malloc0 (MAX (class->size, 1));
  if (class->size == 0)
    return TRUE;
  if (class->restore == NULL || !g_variant_is_of_type (saved, G_VARIANT_TYPE (class->format)))
    return FALSE;
  if (class->restore (itn_settings_get_data (settings), *state, saved, &error))
    return TRUE;
  g_prefix_error (&error, "%s: ", self->actor.vertex->path);
  return itn_loader_fail (loader, error);
}

static GVariant *
save_outflows (ItnPerformer *self, const ItnOutflow *outflows)
{
  GVariantBuilder list;

  g_variant_builder_init (&list, G_VARIANT_TYPE (ITN_OUTFLOWS_FORMAT));
  for (guint i = 0; i < self->actor.vertex->n_outputs; i++)
    g_variant_builder_add (&list, "(ttb)", outflows[i].n_values, outflows[i].tag, outflows[i].open);
  return g_variant_builder_end (&list);
}

static gboolean
load_outflows (ItnPerformer *self, GVariant *saved, ItnOutflow *outflows)
{
  if (g_variant_n_children (saved) != self->actor.vertex->n_outputs)
    return FALSE;
  for (guint i = 0; i < self->actor.vertex->n_outputs; i++)
    g_variant_get_child (saved, i, "(ttb)", &outflows[i].n_values, &outflows[i].tag,
                         &outflows[i].open);
  return TRUE;
}

static GVariant *
save_inbox (const ItnInbox *inbox, ItnSaver *saver)
{
  GVariantBuilder list;

  g_variant_builder_init (&list, G_VARIANT_TYPE ("a(ti" ITN_PACKETS_FORMAT ")"));
  for (GList *link = inbox->gatherings.head; link != NULL; link = link->next)
    {
      ItnGathering *gathering = link->data;

      g_variant_builder_add (&list, "(ti@*)", gathering->tag,
                             itn_saver_add_value (saver, gathering->value),
                             itn_saver_add_packets (saver, &gathering->batches));
    }
  return g_variant_new (ITN_INBOX_FORMAT, itn_saver_add_value (saver, inbox->value), &list);
}

static gboolean
load_inbox (ItnInbox *inbox, GVariant *inboxes, guint input, ItnLoader *loader)
{
  g_autoptr (GVariant) list = NULL;
  gint32 value;

  g_variant_get_child (inboxes, input, "(i@*)", &value, &list);
  inbox->value = itn_loader_dup_value (loader, value);
  for (gsize i = 0; i < g_variant_n_children (list); i++)
    {
      ItnGathering *gathering = g_new0 (ItnGathering, 1);
      g_autoptr (GVariant) batches = NULL;

      g_queue_push_tail (&inbox->gatherings, gathering);
      g_variant_get_child (list, i, "(ti@*)", &gathering->tag, &value, &batches);
      gathering->value = itn_loader_dup_value (loader, value);
      if (!itn_loader_fill_packets (loader, batches, &gathering->batches))
        return FALSE;
    }
  return TRUE;
}

static GVariant *
save_round (ItnPerformer *self, const ItnRound *round, ItnSaver *saver)
{
  GVariantBuilder inputs;

  g_variant_builder_init (&inputs, G_VARIANT_TYPE ("ai"));
  for (guint i = 0; i < round->n_inputs; i++)
    g_variant_builder_add (&inputs, "i", itn_saver_add_value (saver, round->inputs[i]));
  return g_variant_new ("(taiibbmv@*)", round->number, &inputs,
                        itn_saver_add_batch (saver, round->heading), round->complete,
                        round->closing, save_state (self, round->state, saver),
                        save_outflows (self, round->outflows));
}

static gboolean
load_round (ItnPerformer *self, GVariant *rounds, gsize index, ItnLoader *loader)
{
  ItnRound *round = itn_round_new (self, 0);
  g_autoptr (GVariant) inputs = NULL;
  g_autoptr (GVariant) state = NULL;
  g_autoptr (GVariant) outflows = NULL;
  gint32 item;

  g_variant_get_child (rounds, index, "(t@aiibbmv@*)", &round->number, &inputs, &item,
                       &round->complete, &round->closing, &state, &outflows);
  round->heading = itn_loader_dup_batch (loader, item);
  if (g_variant_n_children (inputs) != round->n_inputs ||
      (round->heading != NULL && self->stream < 0))
    return FALSE;
  for (guint i = 0; i < round->n_inputs; i++)
    {
      g_variant_get_child (inputs, i, "i", &item);
      round->inputs[i] = itn_loader_dup_value (loader, item);
    }

  /* The round for `finish` comes after all the others, and is not bound. */
  return (round->number == self->n_rounds || itn_round_bind (round, self, NULL)) &&
         load_outflows (self, outflows, round->outflows) &&
         load_state (self, state, round->settings, &round->state, loader);
}

static GVariant *
save_agenda (ItnPerformer *self, ItnSaver *saver)
{
  GVariantBuilder list;

  g_variant_builder_init (&list, G_VARIANT_TYPE ("a(ytib)"));
  for (GList *link = self->agenda.head; link != NULL; link = link->next)
    {
      ItnTask *task = link->data;

      /* A batch that a fold has merged can be left behind an earlier table's result. */
      if (task->phase != ITN_PHASE_COMPLETE || !task->has_serial)
        g_variant_builder_add (&list, "(ytib)", task->call, task->round->number,
                               itn_saver_add_batch (saver, task->batch), task->closes);
    }
  return g_variant_builder_end (&list);
}

static gboolean
load_task (ItnPerformer *self, GVariant *agenda, gsize index, ItnLoader *loader)
{
  GList *link = self->rounds.head;
  guint8 call;
  guint64 number;
  gint32 batch;
  gboolean closes;
  ItnTask *task;

  g_variant_get_child (agenda, index, "(ytib)", &call, &number, &batch, &closes);
  while (link != NULL && ((ItnRound *) link->data)->number != number)
    link = link->next;
  if (link == NULL || call > ITN_CALL_FINISH ||
      (call == ITN_CALL_FIRE && self->type->fire == NULL) ||
      (call == ITN_CALL_NEXT && self->type->next == NULL))
    return FALSE;

  task = itn_task_new (link->data, call);
  task->batch = itn_loader_dup_batch (loader, batch);
  task->closes = closes;
  itn_performer_add_task (self, task);
  return (call == ITN_CALL_BATCH) == (task->batch != NULL);
}

GVariant *
itn_performer_save (ItnActor *actor, ItnSaver *saver)
{
  ItnPerformer *self = (ItnPerformer *) actor;
  GVariantBuilder inboxes, rounds;

  g_variant_builder_init (&inboxes, G_VARIANT_TYPE ("a" ITN_INBOX_FORMAT));
  for (guint i = 0; i < actor->vertex->n_inputs; i++)
    g_variant_builder_add_value (&inboxes, save_inbox (&self->inboxes[i], saver));
  g_variant_builder_init (&rounds, G_VARIANT_TYPE ("a" ITN_ROUND_FORMAT));
  for (GList *link = self->rounds.head; link != NULL; link = link->next)
    g_variant_builder_add_value (&rounds, save_round (self, link->data, saver));

  return g_variant_new ("(tubmv@*@*@*@*)", self->n_rounds, self->n_replayed, self->drained,
                        save_state (self, self->state, saver), save_outflows (self, self->once),
                        g_variant_builder_end (&inboxes), g_variant_builder_end (&rounds),
                        save_agenda (self, saver));
}

gboolean
itn_performer_load (ItnActor *actor, GVariant *saved, ItnLoader *loader)
{
  ItnPerformer *self = (ItnPerformer *) actor;
  g_autoptr (GVariant) state = NULL;
  g_autoptr (GVariant) once = NULL;
  g_autoptr (GVariant) inboxes = NULL;
  g_autoptr (GVariant) rounds = NULL;
  g_autoptr (GVariant) agenda = NULL;
  gboolean good;

  g_variant_get (saved, "(tubmv@*@*@*@*)", &self->n_rounds, &self->n_replayed, &self->drained,
                 &state, &once, &inboxes, &rounds, &agenda);
  good = g_variant_n_children (inboxes) == actor->vertex->n_inputs &&
         load_outflows (self, once, self->once) &&
         load_state (self, state, NULL, &self->state, loader);
  for (guint i = 0; good && i < actor->vertex->n_inputs; i++)
    good = load_inbox (&self->inboxes[i], inboxes, i, loader);
  for (gsize i = 0; good && i < g_variant_n_children (rounds); i++)
    good = load_round (self, rounds, i, loader);
  for (gsize i = 0; good && i < g_variant_n_children (agenda); i++)
    good = load_task (self, agenda, i, loader);
  return good;
}
