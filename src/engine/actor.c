/* What all kinds of actor have in common. */
#include "engine/runtime.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>

static void
join_queue (ItnActor *self, GQueue *queue, GList *link)
{
  if (self->done || link->data != NULL)
    return;
  link->data = self;
  g_queue_push_tail_link (queue, link);
}

void
itn_actor_nudge (ItnActor *self)
{
  if (self != NULL)
    join_queue (self, &self->run->nudged, &self->nudged);
}

void
itn_actor_suspect (ItnActor *self)
{
  join_queue (self, &self->run->suspects, &self->suspect);
}

static void
leave_queue (GQueue *queue, GList *link)
{
  if (g_steal_pointer (&link->data) != NULL)
    g_queue_unlink (queue, link);
}

static void
retire (ItnActor *self)
{
  self->done = TRUE;
  leave_queue (&self->run->nudged, &self->nudged);
  leave_queue (&self->run->suspects, &self->suspect);
}

void
itn_actor_complete (ItnActor *self)
{
  const ItnVertex *vertex = self->vertex;

  retire (self);
  for (guint i = 0; vertex->inner != NULL && i < vertex->n_inputs; i++)
    retire (itn_nest_get_agent (self, ITN_SIDE_INPUT, i));
  for (guint i = 0; vertex->inner != NULL && i < vertex->n_outputs; i++)
    retire (itn_nest_get_agent (self, ITN_SIDE_OUTPUT, i));
  for (guint i = 0; i < vertex->n_outputs; i++)
    itn_channel_close (self->outputs[i]);
  self->run->modules[vertex->index].state = ITN_MODULE_DONE;
  if (--self->scope->unfinished == 0)
    itn_actor_nudge (self->scope->parent);
}

void
itn_actor_fail (ItnActor *self, GError *error)
{
  g_prefix_error (&error, "%s: ", self->vertex->path);
  itn_run_fail (self->run, self->vertex, error);
}

void
itn_actor_fail_left_over (ItnActor *self, guint input, guint spent)
{
  itn_actor_fail (self,
                  g_error_new (ITN_ERROR, ITN_ERROR_ITINERARY,
                               _ ("Values are left over on the input \"%s\", as \"%s\" ended "
                                  "after %" G_GUINT64_FORMAT ". Inputs that carry many "
                                  "values must carry equally many."),
                               self->vertex->inputs[input].name, self->vertex->inputs[spent].name,
                               self->inputs[spent]->n_values));
}

gboolean
itn_actor_has_room (const ItnActor *self)
{
  for (guint i = 0; i < self->vertex->n_outputs; i++)
    if (!itn_channel_has_room (self->outputs[i]))
      return FALSE;
  return TRUE;
}

gboolean
itn_actor_has_many_input (const ItnActor *self)
{
  for (guint i = 0; i < self->vertex->n_inputs; i++)
    if (self->inputs[i] != NULL && itn_channel_is_many (self->inputs[i]))
      return TRUE;
  return FALSE;
}

void
itn_actor_list_full_outputs (const ItnActor *self, GArray *waits)
{
  for (guint i = 0; i < self->vertex->n_outputs; i++)
    if (!itn_channel_has_room (self->outputs[i]))
      itn_waits_add (waits, self->outputs[i]->consumer, self->outputs[i]);
}

void
itn_waits_add (GArray *waits, ItnActor *actor, ItnChannel *full)
{
  ItnWait wait = { actor, full };

  if (actor != NULL && !actor->done)
    g_array_append_val (waits, wait);
}
