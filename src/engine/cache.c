#include "engine/cache.h"

#include "engine/runtime.h"
#include "engine/stamp.h"

/* A result without its outputs is tiny, and still vouches for the results that follow from it. */
#define MOST_RESULTS 20000

struct _ItnCache
{
  gsize budget;

  GMutex lock;
  GHashTable *results;
  GQueue by_use; /* the one used longest ago comes first */
  gsize bytes;
  guint64 n_numbers;
};

static void
free_packets (gpointer packets)
{
  itn_packets_clear (packets);
  g_free (packets);
}

ItnResult *
itn_result_new (void)
{
  ItnResult *self = g_new (ItnResult, 1);

  *self = (ItnResult){ 1, NULL, itn_stamps_new (), itn_messages_new (), .link = { self } };
  self->outputs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_packets);
  return self;
}

void
itn_result_unref (ItnResult *self)
{
  if (!g_atomic_int_dec_and_test (&self->references))
    return;
  g_free (self->key);
  g_hash_table_unref (self->stamps);
  g_ptr_array_unref (self->messages);
  g_hash_table_unref (self->outputs);
  g_free (self);
}

void
itn_result_add_output (ItnResult *self, const char *port, ItnPackets *packets, gsize bytes)
{
  g_hash_table_insert (self->outputs, g_strdup (port), g_memdup2 (packets, sizeof *packets));
  *packets = (ItnPackets){ NULL };
  self->bytes += bytes;
}

static ItnResult *
new_without_outputs (const ItnResult *result)
{
  ItnResult *self = itn_result_new ();

  self->key = g_strdup (result->key);
  g_hash_table_unref (self->stamps);
  self->stamps = g_hash_table_ref (result->stamps);
  g_ptr_array_unref (self->messages);
  self->messages = g_ptr_array_ref (result->messages);
  return self;
}

ItnCache *
itn_cache_new (gsize budget_bytes)
{
  ItnCache *self = g_new0 (ItnCache, 1);

  self->budget = budget_bytes;
  g_mutex_init (&self->lock);
  self->results =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) itn_result_unref);
  return self;
}

void
itn_cache_free (ItnCache *self)
{
  g_hash_table_unref (self->results);
  g_mutex_clear (&self->lock);
  g_free (self);
}

gsize
itn_cache_get_budget (ItnCache *self)
{
  return self->budget;
}

guint64
itn_cache_new_number (ItnCache *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return ++self->n_numbers;
}

ItnResult *
itn_cache_find (ItnCache *self, const char *key)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  ItnResult *result = g_hash_table_lookup (self->results, key);

  if (result != NULL)
    {
      g_queue_unlink (&self->by_use, &result->link);
      g_queue_push_tail_link (&self->by_use, &result->link);
      g_atomic_int_inc (&result->references);
    }
  return result;
}

static void
forget (ItnCache *self, ItnResult *result)
{
  self->bytes -= result->bytes;
  g_queue_unlink (&self->by_use, &result->link);
  g_hash_table_remove (self->results, result->key);
}

/* Takes `result`, and puts it before `sibling`, or last. */
static void
remember (ItnCache *self, ItnResult *result, GList *sibling)
{
  ItnResult *old = g_hash_table_lookup (self->results, result->key);

  g_queue_insert_before_link (&self->by_use, sibling, &result->link);
  if (old != NULL)
    forget (self, old);
  g_hash_table_insert (self->results, result->key, result);
  self->bytes += result->bytes;
}

void
itn_cache_store (ItnCache *self, ItnResult *result)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_atomic_int_inc (&result->references);
  remember (self, result, NULL);

  for (GList *link = self->by_use.head; link != NULL && self->bytes > self->budget;)
    {
      ItnResult *each = link->data;

      link = link->next;
      if (each->bytes > 0)
        remember (self, new_without_outputs (each), link);
    }
  while (self->by_use.length > MOST_RESULTS)
    forget (self, g_queue_peek_head (&self->by_use));
}
