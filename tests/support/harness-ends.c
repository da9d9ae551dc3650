#include "support/harness-ends.h"

/* Feeds are found by key, so that a resumed run gives the very same values. */
static GHashTable *feeds;
G_LOCK_DEFINE_STATIC (feeds);

ItnFeed *
itn_feed_new (const char *input)
{
  ItnFeed *self = g_new0 (ItnFeed, 1);

  self->input = g_strdup (input);
  self->key = g_uuid_string_random ();
  self->values = g_ptr_array_new_with_free_func ((GDestroyNotify) itn_value_unref);

  G_LOCK (feeds);
  if (feeds == NULL)
    feeds = g_hash_table_new (g_str_hash, g_str_equal);
  g_hash_table_insert (feeds, self->key, self);
  G_UNLOCK (feeds);
  return self;
}

void
itn_feed_free (ItnFeed *self)
{
  G_LOCK (feeds);
  g_hash_table_remove (feeds, self->key);
  G_UNLOCK (feeds);

  g_clear_pointer (&self->columns.schema, itn_schema_unref);
  g_ptr_array_unref (self->values);
  g_free (self->key);
  g_free (self->input);
  g_free (self);
}

typedef struct
{
  char *key;
} FeedSettings;

typedef struct
{
  guint value;
  guint batch;
  gint64 row;
} FeedPlace;

static const ItnFeed *
find_feed (const FeedSettings *settings)
{
  G_LOCK (feeds);
  const ItnFeed *feed = g_hash_table_lookup (feeds, settings->key);
  G_UNLOCK (feeds);
  return feed;
}

/* Emits the next piece of `table`, and says whether it was the last. */
static gboolean
feed_piece (ItnTable *table, FeedPlace *place, ItnFiring *firing)
{
  ItnBatch *batch = itn_table_get_batch (table, place->batch);
  gint64 rows = itn_batch_get_n_rows (batch);
  gint64 length = MIN (rows - place->row, itn_firing_get_batch_rows (firing));

  itn_firing_emit_batch (firing, 0,
                         length == rows ? itn_batch_ref (batch)
                                        : itn_batch_slice (batch, place->row, length));
  place->row += length;
  if (place->row < rows)
    return FALSE;
  place->row = 0;
  place->batch = (place->batch + 1) % itn_table_get_n_batches (table);
  return place->batch == 0;
}

static ItnStep
feed_next (const void *settings, void *state, ItnFiring *firing, GError **error)
{
  GPtrArray *values = find_feed (settings)->values;
  FeedPlace *place = state;

  if (values->len == 0)
    return ITN_STEP_DONE;

  ItnValue *value = g_ptr_array_index (values, place->value);

  if (itn_value_get_type (value) != &itn_table_type)
    itn_firing_emit (firing, 0, itn_value_ref (value));
  else if (!feed_piece (itn_value_get_table (value), place, firing))
    return ITN_STEP_AGAIN;
  else if (values->len > 1)
    itn_firing_end_table (firing, 0);
  return ++place->value < values->len ? ITN_STEP_AGAIN : ITN_STEP_DONE;
}

static gboolean
feed_outline (const void *settings, ItnOutline *outline, GError **error)
{
  const ItnPortColumns *columns = &find_feed (settings)->columns;

  if (columns->schema != NULL)
    outline->outputs[0] = (ItnPortColumns){ itn_schema_ref (columns->schema), columns->partial };
  return TRUE;
}

static GVariant *
feed_save (const void *state)
{
  const FeedPlace *place = state;

  return g_variant_new ("(uux)", place->value, place->batch, place->row);
}

static gboolean
feed_restore (const void *settings, void *state, GVariant *saved, GError **error)
{
  FeedPlace *place = state;

  g_variant_get (saved, "(uux)", &place->value, &place->batch, &place->row);
  return TRUE;
}

static const ItnProperty feed_properties[] = {
  ITN_PROPERTY (TEXT, "key", FeedSettings, key, .title = "Key"),
  { NULL },
};

#define FEED_MODULE(NAME, YIELDS)                                                                  \
  {                                                                                                \
    .name = (NAME), .title = "Feed", .version = 1,                                                 \
    .outputs = ITN_PORTS ({ "value", &itn_any_type, .yields = (YIELDS) }),                         \
    .properties = feed_properties, .settings_size = sizeof (FeedSettings),                         \
    .outline = feed_outline, .next = feed_next,                                                    \
    .state = { sizeof (FeedPlace), NULL, "(uux)", feed_save, feed_restore },                       \
  }

const ItnModuleType itn_feed_one_module = FEED_MODULE ("test-feed-one", ITN_YIELDS_EACH);
const ItnModuleType itn_feed_many_module = FEED_MODULE ("test-feed-many", ITN_YIELDS_MANY);

static ItnStep
tray_begin (const void *settings, void *state, ItnFiring *firing, GError **error)
{
  g_queue_push_tail (state, itn_value_ref (itn_firing_get_input (firing, 0)));
  return ITN_STEP_DONE;
}

static ItnStep
tray_finish (const void *settings, void *state, ItnFiring *firing, GError **error)
{
  while (!g_queue_is_empty (state))
    itn_firing_show (firing, g_queue_pop_head (state));
  return ITN_STEP_DONE;
}

static void
tray_clear (void *state)
{
  g_queue_clear_full (state, (GDestroyNotify) itn_value_unref);
}

static GVariant *
tray_save (const void *state)
{
  const GQueue *values = state;
  GVariantBuilder builder;

  g_variant_builder_init (&builder, G_VARIANT_TYPE ("av"));
  for (const GList *link = values->head; link != NULL; link = link->next)
    g_variant_builder_add (&builder, "v", itn_value_encode (link->data));
  return g_variant_builder_end (&builder);
}

static gboolean
tray_restore (const void *settings, void *state, GVariant *saved, GError **error)
{
  for (gsize i = 0; i < g_variant_n_children (saved); i++)
    {
      g_autoptr (GVariant) encoded = NULL;

      g_variant_get_child (saved, i, "v", &encoded);
      ItnValue *value = itn_value_decode (encoded, error);

      if (value == NULL)
        return FALSE;
      g_queue_push_tail (state, value);
    }
  return TRUE;
}

const ItnModuleType itn_tray_module = {
  .name = "test-tray",
  .title = "Tray",
  .version = 1,
  .purity = ITN_EFFECT,
  .inputs = ITN_PORTS ({ "value", &itn_any_type }),
  .begin = tray_begin,
  .finish = tray_finish,
  .state = { sizeof (GQueue), tray_clear, "av", tray_save, tray_restore },
};

void
itn_harness_ends_register (void)
{
  if (itn_registry_find_module (itn_tray_module.name) != NULL)
    return;
  g_assert_true (itn_registry_add_module (&itn_feed_one_module, NULL));
  g_assert_true (itn_registry_add_module (&itn_feed_many_module, NULL));
  g_assert_true (itn_registry_add_module (&itn_tray_module, NULL));
}
