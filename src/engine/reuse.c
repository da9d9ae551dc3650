#include "engine/reuse.h"

#include "engine/cache.h"
#include "engine/fingerprint.h"

struct _ItnRecording
{
  ItnReuse *reuse;
  ItnPackets packets;
  gsize bytes;
  gboolean overflowed;
};

/* Each array has an entry for each top module, by its place. */
struct _ItnReuse
{
  ItnRun *run;
  GPtrArray *vertices;
  ItnResult **results; /* the earlier one of a reused module, else the one being made; or NULL */
  gboolean *reused;
  GPtrArray *recordings;
  gsize recorded_bytes;
};

static void
recording_free (gpointer data)
{
  itn_packets_clear (&((ItnRecording *) data)->packets);
  g_free (data);
}

void
itn_recording_add (ItnRecording *self, const ItnPacket *packet)
{
  ItnReuse *reuse = self->reuse;

  if (self->overflowed)
    return;
  if (reuse->recorded_bytes + packet->bytes > itn_cache_get_budget (reuse->run->options.cache))
    {
      self->overflowed = TRUE;
      reuse->recorded_bytes -= self->bytes;
      itn_packets_clear (&self->packets);
      return;
    }
  itn_packets_add (&self->packets, itn_packet_dup (packet));
  self->bytes += packet->bytes;
  reuse->recorded_bytes += packet->bytes;
}

/* The result being made for the top module that is, or holds, `vertex`. */
static ItnResult *
find_draft (ItnReuse *self, const ItnVertex **vertex)
{
  while ((*vertex)->graph->parent != NULL)
    *vertex = (*vertex)->graph->parent;
  return self->reused[(*vertex)->place] ? NULL : self->results[(*vertex)->place];
}

void
itn_reuse_note_input (ItnReuse *self, const ItnVertex *vertex, const char *path, ItnStamp stamp)
{
  ItnResult *draft = find_draft (self, &vertex);

  if (draft != NULL)
    itn_stamps_add (draft->stamps, path, stamp);
}

void
itn_reuse_note_message (ItnReuse *self, const ItnVertex *vertex, const ItnMessage *message)
{
  ItnResult *draft = find_draft (self, &vertex);
  ItnMessage kept = { 0 };

  if (draft == NULL || itn_vertex_get_purity (vertex) != ITN_PURE)
    return;
  if (message->value != NULL)
    kept.value = itn_value_ref (message->value);
  else
    kept.text = g_strdup (message->text + strlen (vertex->label));
  g_ptr_array_add (draft->messages, g_memdup2 (&kept, sizeof kept));
}

static gboolean
stamps_hold (GHashTable *stamps)
{
  GHashTableIter iter;
  gpointer path, stamp;

  g_hash_table_iter_init (&iter, stamps);
  while (g_hash_table_iter_next (&iter, &path, &stamp))
    if (!itn_stamp_holds (stamp, path))
      return FALSE;
  return TRUE;
}

/* NULL for a module that has no fingerprint. */
static char *
dup_key (ItnReuse *self, const ItnVertex *vertex, char *const *fingerprints)
{
  if (itn_vertex_get_purity (vertex) == ITN_VOLATILE)
    return NULL;
  return itn_fingerprint_module (vertex, fingerprints, self->run->options.batch_rows);
}

static GPtrArray *
new_fingerprints (ItnReuse *self)
{
  GPtrArray *fingerprints = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_set_size (fingerprints, (int) self->vertices->len);
  return fingerprints;
}

static gboolean
is_heard (const ItnChannel *channel)
{
  return channel != NULL && channel->consumer != NULL && !channel->discards;
}

/* Those after it are decided first, so an output that only reused modules read is not needed. */
static gboolean
can_reuse (const ItnActor *actor, const ItnResult *result)
{
  const ItnVertex *vertex = actor->vertex;

  if (result == NULL || itn_vertex_get_purity (vertex) != ITN_PURE)
    return FALSE;
  for (guint i = 0; i < vertex->n_outputs; i++)
    if (is_heard (actor->outputs[i]) &&
        !g_hash_table_contains (result->outputs, vertex->outputs[i].name))
      return FALSE;
  return TRUE;
}

/* An order of arrival cannot be made again. So a result that has one vouches for those that follow
 * from it only while it can be replayed itself, to any of their neighbours that must run. */
static gboolean
still_holds (const ItnActor *actor, const ItnResult *result)
{
  return stamps_hold (result->stamps) && (result->arrival == 0 || can_reuse (actor, result));
}

static void
find_results (ItnReuse *self)
{
  g_autoptr (GPtrArray) fingerprints = new_fingerprints (self);

  for (guint i = 0; i < self->vertices->len; i++)
    {
      g_autofree char *key =
          dup_key (self, self->vertices->pdata[i], (char **) fingerprints->pdata);
      ItnResult *result = key != NULL ? itn_cache_find (self->run->options.cache, key) : NULL;

      if (result != NULL && !still_holds (self->run->top->actors[i], result))
        g_clear_pointer (&result, itn_result_unref);
      if (result != NULL)
        fingerprints->pdata[i] = itn_fingerprint_result (key, result);
      self->results[i] = result;
    }
}

static void
mark_reused (ItnRun *run, const ItnVertex *vertex)
{
  run->modules[vertex->index].state = ITN_MODULE_REUSED;
  for (guint i = 0; vertex->inner != NULL && i < vertex->inner->vertices->len; i++)
    mark_reused (run, vertex->inner->vertices->pdata[i]);
}

static void
replay (ItnActor *actor, const ItnResult *result)
{
  const ItnVertex *vertex = actor->vertex;

  for (guint i = 0; i < vertex->n_inputs; i++)
    if (actor->inputs[i] != NULL)
      actor->inputs[i]->discards = TRUE;
  for (guint i = 0; i < vertex->n_outputs; i++)
    {
      const ItnPackets *packets = g_hash_table_lookup (result->outputs, vertex->outputs[i].name);

      for (ItnPacket *each = is_heard (actor->outputs[i]) ? packets->first : NULL; each != NULL;
           each = each->next)
        itn_channel_push (actor->outputs[i], itn_packet_dup (each));
    }
  for (guint i = 0; i < result->messages->len; i++)
    {
      const ItnMessage *message = result->messages->pdata[i];

      itn_run_add_message (
          actor->run, vertex, message->value != NULL ? itn_value_ref (message->value) : NULL,
          message->text != NULL ? g_strconcat (vertex->label, message->text, NULL) : NULL);
    }
  itn_actor_complete (actor);
  mark_reused (actor->run, vertex);
}

/* A Share or an ordered Queue only passes on what is kept already. */
static void
start_recording (ItnReuse *self, ItnActor *actor)
{
  const ItnVertex *vertex = actor->vertex;
  ItnRole role = vertex->texts.type->role;

  if (itn_vertex_depends_on_arrival (vertex))
    self->results[vertex->place]->arrival = itn_cache_new_number (self->run->options.cache);
  else if (role == ITN_ROLE_QUEUE || role == ITN_ROLE_SHARE)
    return;
  if (itn_vertex_get_purity (vertex) != ITN_PURE && self->run->samples == NULL)
    return;
  for (guint i = 0; i < vertex->n_outputs; i++)
    if (actor->outputs[i] != NULL && !actor->outputs[i]->discards)
      {
        actor->outputs[i]->recording = g_new0 (ItnRecording, 1);
        actor->outputs[i]->recording->reuse = self;
        g_ptr_array_add (self->recordings, actor->outputs[i]->recording);
      }
}

ItnReuse *
itn_reuse_new (ItnRun *run)
{
  GPtrArray *vertices = run->top->graph->vertices;
  ItnReuse *self = g_new (ItnReuse, 1);

  *self = (ItnReuse){ run, vertices, g_new0 (ItnResult *, vertices->len),
                      g_new0 (gboolean, vertices->len),
                      g_ptr_array_new_with_free_func (recording_free) };
  find_results (self);
  for (guint i = vertices->len; i-- > 0;)
    {
      ItnActor *actor = run->top->actors[i];

      self->reused[i] = actor != NULL && can_reuse (actor, self->results[i]);
      if (self->reused[i])
        {
          replay (actor, self->results[i]);
          continue;
        }
      g_clear_pointer (&self->results[i], itn_result_unref);
      if (actor != NULL)
        {
          self->results[i] = itn_result_new ();
          start_recording (self, actor);
        }
    }
  return self;
}

/* All that left an output in this run, or in the one whose result it reuses; or NULL. */
static ItnPackets *
find_packets (ItnReuse *self, const ItnActor *actor, guint output)
{
  const ItnVertex *vertex = actor->vertex;
  ItnRecording *recording =
      actor->outputs[output] != NULL ? actor->outputs[output]->recording : NULL;

  if (self->reused[vertex->place])
    return g_hash_table_lookup (self->results[vertex->place]->outputs,
                                vertex->outputs[output].name);
  return recording != NULL && !recording->overflowed ? &recording->packets : NULL;
}

static void
fill_samples (ItnReuse *self, const ItnActor *actor)
{
  for (guint i = 0; self->run->samples != NULL && i < actor->vertex->n_outputs; i++)
    if (find_packets (self, actor, i) != NULL)
      itn_samples_fill (self->run->samples, actor->vertex, i, find_packets (self, actor, i));
}

static void
store_result (ItnReuse *self, const ItnActor *actor, ItnResult *result, const char *key)
{
  gboolean pure = itn_vertex_get_purity (actor->vertex) == ITN_PURE;

  for (guint i = 0; pure && i < actor->vertex->n_outputs; i++)
    if (find_packets (self, actor, i) != NULL)
      itn_result_add_output (result, actor->vertex->outputs[i].name, find_packets (self, actor, i),
                             actor->outputs[i]->recording->bytes);
  result->key = g_strdup (key);
  itn_cache_store (self->run->options.cache, result);
}

/* Fingerprints are made again, from the files that this run really read. */
void
itn_reuse_conclude (ItnReuse *self, ItnScope *top)
{
  g_autoptr (GPtrArray) fingerprints = new_fingerprints (self);

  for (guint i = 0; i < self->vertices->len; i++)
    {
      ItnResult *result = self->results[i];
      g_autofree char *key = NULL;

      if (result == NULL)
        continue;
      fill_samples (self, top->actors[i]);
      if (top->actors[i]->done)
        key = dup_key (self, self->vertices->pdata[i], (char **) fingerprints->pdata);
      /* A file that changed after a module was chosen for reuse makes its fingerprint a lie. */
      if (key != NULL && (!self->reused[i] || g_str_equal (key, result->key)))
        fingerprints->pdata[i] = itn_fingerprint_result (key, result);
      if (key != NULL && !self->reused[i])
        store_result (self, top->actors[i], result, key);
      itn_result_unref (result);
    }
  g_ptr_array_unref (self->recordings);
  g_free (self->results);
  g_free (self->reused);
  g_free (self);
}
