#include "support/harness.h"

#include "itinerary/edits.h"
#include "support/files.h"
#include "support/harness-ends.h"
#include "support/tables.h"

/* How many ports of a growing output are wired. */
#define GROWN_OUTPUTS 2

struct _ItnHarness
{
  ItnItinerary *itinerary;
  ItnNode *node;
  gboolean wired;
  guint threads;
  gint64 batch_rows;

  GPtrArray *feeds;    /* ItnFeed */
  GHashTable *trays;   /* output name to its tray's ItnNode */
  GHashTable *waiting; /* node id to a GQueue of what it showed, not yet pulled */
  GPtrArray *values;   /* owns all that was shown */
  GString *notices;
};

ItnHarness *
itn_harness_new (const char *module_type)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *path = itn_test_path ("harness.itn");
  const ItnModuleType *type = itn_registry_find_module (module_type);
  ItnHarness *self = g_new0 (ItnHarness, 1);

  if (type == NULL)
    g_error ("There is no module \"%s\"", module_type);
  itn_harness_ends_register ();
  self->itinerary = itn_itinerary_parse ("<itinerary format='1'/>", path, &error);
  g_assert_no_error (error);
  self->node = itn_edit_add_node (self->itinerary, type, NULL, 0, 0);
  self->threads = 2;
  self->feeds = g_ptr_array_new_with_free_func ((GDestroyNotify) itn_feed_free);
  self->trays = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->waiting = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_queue_free);
  self->values = g_ptr_array_new_with_free_func ((GDestroyNotify) itn_value_unref);
  self->notices = g_string_new (NULL);
  return self;
}

void
itn_harness_free (ItnHarness *self)
{
  g_object_unref (self->itinerary);
  g_ptr_array_unref (self->feeds);
  g_hash_table_unref (self->trays);
  g_hash_table_unref (self->waiting);
  g_ptr_array_unref (self->values);
  g_string_free (self->notices, TRUE);
  g_free (self);
}

void
itn_harness_set (ItnHarness *self, const char *property, const char *text)
{
  if (itn_module_type_find_property (itn_node_get_module_type (self->node), property) < 0)
    g_error ("%s has no property \"%s\"", itn_node_get_label (self->node), property);
  itn_edit_set_text (self->itinerary, self->node, property, text);
}

void
itn_harness_set_threads (ItnHarness *self, guint threads)
{
  self->threads = threads;
}

void
itn_harness_set_batch_rows (ItnHarness *self, gint64 rows)
{
  self->batch_rows = rows;
}

void
itn_harness_embed (ItnHarness *self, const char *xml)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (ItnItinerary) inner = itn_itinerary_parse (xml, NULL, &error);

  g_assert_no_error (error);
  itn_edit_embed (self->itinerary, self->node, inner);
}

static ItnFeed *
get_feed (ItnHarness *self, const char *input)
{
  g_assert_false (self->wired);
  for (guint i = 0; i < self->feeds->len; i++)
    {
      ItnFeed *feed = g_ptr_array_index (self->feeds, i);

      if (g_str_equal (feed->input, input))
        return feed;
    }
  g_ptr_array_add (self->feeds, itn_feed_new (input));
  return g_ptr_array_index (self->feeds, self->feeds->len - 1);
}

void
itn_harness_push (ItnHarness *self, const char *input, ItnValue *value)
{
  ItnFeed *feed = get_feed (self, input);

  if (feed->values->len == 0 && itn_value_get_type (value) == &itn_table_type)
    feed->columns.schema = itn_schema_ref (itn_table_get_schema (itn_value_get_table (value)));
  g_ptr_array_add (feed->values, value);
}

void
itn_harness_push_table (ItnHarness *self, const char *input, const char *text)
{
  itn_harness_push (self, input, itn_value_new_table (itn_test_table (text)));
}

void
itn_harness_push_nothing (ItnHarness *self, const char *input)
{
  get_feed (self, input);
}

void
itn_harness_set_columns (ItnHarness *self, const char *input, const ItnPortColumns *columns)
{
  ItnFeed *feed = get_feed (self, input);

  g_clear_pointer (&feed->columns.schema, itn_schema_unref);
  if (columns != NULL && columns->schema != NULL)
    feed->columns = (ItnPortColumns){ itn_schema_ref (columns->schema), columns->partial };
}

static void
wire_feed (ItnHarness *self, const ItnFeed *feed)
{
  g_autoptr (GError) error = NULL;
  const ItnModuleType *type = feed->values->len == 1 ? &itn_feed_one_module : &itn_feed_many_module;
  ItnNode *node = itn_edit_add_node (self->itinerary, type, NULL, 0, 0);

  itn_edit_set_text (self->itinerary, node, "key", feed->key);
  itn_edit_connect (self->itinerary, node, "value", self->node, feed->input, &error);
  g_assert_no_error (error);
}

static void
wire_tray (ItnHarness *self, const char *output)
{
  g_autoptr (GError) error = NULL;
  ItnNode *node = itn_edit_add_node (self->itinerary, &itn_tray_module, NULL, 0, 0);

  itn_edit_connect (self->itinerary, self->node, output, node, "value", &error);
  g_assert_no_error (error);
  g_hash_table_insert (self->trays, g_strdup (output), node);
}

GStrv
itn_harness_dup_outputs (ItnHarness *self)
{
  const ItnModuleType *type = itn_node_get_module_type (self->node);
  const ItnPort *ports = type->role == ITN_ROLE_NESTED
                             ? itn_node_get_ports (self->node, ITN_SIDE_OUTPUT)
                             : type->outputs;
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; i < itn_ports_count (ports); i++)
    if (ports[i].grows)
      for (guint number = 1; number <= GROWN_OUTPUTS; number++)
        g_ptr_array_add (names, g_strdup_printf ("%s%u", ports[i].name, number));
    else
      g_ptr_array_add (names, g_strdup (ports[i].name));
  g_ptr_array_add (names, NULL);
  return (GStrv) g_ptr_array_free (names, FALSE);
}

ItnItinerary *
itn_harness_get_itinerary (ItnHarness *self)
{
  if (self->wired)
    return self->itinerary;

  g_auto (GStrv) outputs = itn_harness_dup_outputs (self);

  self->wired = TRUE;
  for (guint i = 0; i < self->feeds->len; i++)
    wire_feed (self, g_ptr_array_index (self->feeds, i));
  for (guint i = 0; outputs[i] != NULL; i++)
    wire_tray (self, outputs[i]);
  return self->itinerary;
}

ItnNode *
itn_harness_get_node (ItnHarness *self)
{
  return self->node;
}

static GQueue *
get_waiting (ItnHarness *self, guint node_id)
{
  if (!g_hash_table_contains (self->waiting, GUINT_TO_POINTER (node_id)))
    g_hash_table_insert (self->waiting, GUINT_TO_POINTER (node_id), g_queue_new ());
  return g_hash_table_lookup (self->waiting, GUINT_TO_POINTER (node_id));
}

void
itn_harness_take_in (ItnHarness *self, ItnEvent *event)
{
  GPtrArray *vertices = itn_plan_get_analysis (event->plan)->vertices;

  for (guint i = 0; i < event->messages->len; i++)
    {
      const ItnMessage *message = g_ptr_array_index (event->messages, i);
      const ItnVertex *vertex = g_ptr_array_index (vertices, message->module);

      if (message->value == NULL)
        {
          g_string_append_printf (self->notices, "%s\n", message->text);
          continue;
        }

      /* By label, because a resumed run has node ids of its own. */
      ItnNode *node = itn_itinerary_find_node (self->itinerary, vertex->label);

      g_ptr_array_add (self->values, itn_value_ref (message->value));
      g_queue_push_tail (get_waiting (self, itn_node_get_id (node)), message->value);
    }
}

gboolean
itn_harness_run (ItnHarness *self, GError **error)
{
  g_autoptr (ItnPlan) plan =
      itn_plan_new (itn_harness_get_itinerary (self), NULL, g_get_home_dir (), error);

  if (plan == NULL)
    return FALSE;

  g_autoptr (ItnPool) pool = itn_pool_new (self->threads);
  g_autoptr (ItnRun) run = itn_run_new (plan, pool, &(ItnRunOptions){ self->batch_rows });
  gboolean done = itn_run_complete (run, error);
  g_autoptr (ItnEvent) event = itn_run_take_event (run);

  itn_harness_take_in (self, event);
  return done;
}

ItnValue *
itn_harness_pull (ItnHarness *self, const char *output)
{
  ItnNode *tray = g_hash_table_lookup (self->trays, output);

  if (tray == NULL)
    g_error ("%s has no output \"%s\", or has not run", itn_node_get_label (self->node), output);
  return g_queue_pop_head (get_waiting (self, itn_node_get_id (tray)));
}

ItnTable *
itn_harness_pull_table (ItnHarness *self, const char *output)
{
  ItnValue *value = itn_harness_pull (self, output);

  return value != NULL ? itn_value_get_table (value) : NULL;
}

ItnValue *
itn_harness_pull_shown (ItnHarness *self)
{
  return g_queue_pop_head (get_waiting (self, itn_node_get_id (self->node)));
}

const char *
itn_harness_get_notices (ItnHarness *self)
{
  return self->notices->str;
}
