/* The plain evaluation: one module after another, each over all its values, with no batches, no
 * threads and no code from the engine or the probes.
 */
#include "support/random-graph.h"

#define MODULUS 1000003

/* A value is a GArray of gint64: a table's rows, or one number. A list is a GPtrArray of them. */
#define AT(value, index) g_array_index (value, gint64, index)

typedef struct
{
  Expected *expected;
  GHashTable *lists; /* End to its list */
} Frame;

static GPtrArray *
get_list (Frame *frame, const End *end)
{
  if (!g_hash_table_contains (frame->lists, end))
    g_hash_table_insert (frame->lists, (gpointer) end,
                         g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref));
  return g_hash_table_lookup (frame->lists, end);
}

static void
pass_on (Frame *frame, const End *end, GArray *value)
{
  frame->expected->work += 1 + value->len;
  g_ptr_array_add (get_list (frame, end), g_array_ref (value));
}

static void
pass_all_on (Frame *frame, const End *end, GPtrArray *list)
{
  for (guint i = 0; i < list->len; i++)
    pass_on (frame, end, g_ptr_array_index (list, i));
}

/* Gives a new, empty value, to be filled. */
static GArray *
give (Frame *frame, const Node *node, guint output)
{
  g_autoptr (GArray) value = g_array_new (FALSE, FALSE, sizeof (gint64));

  pass_on (frame, &node->outputs[output], value);
  return g_ptr_array_index (get_list (frame, &node->outputs[output]),
                            get_list (frame, &node->outputs[output])->len - 1);
}

static void
put (Frame *frame, GArray *value, gint64 number)
{
  number %= MODULUS;
  frame->expected->work++;
  g_array_append_val (value, number);
}

static void
count_up (Frame *frame, GArray *value, gint64 first, gint64 count)
{
  for (gint64 i = 0; i < count; i++)
    put (frame, value, first + i);
}

static gint64
mix (gint64 mixed, gint64 number)
{
  return (31 * mixed + number + 1) % MODULUS;
}

/* Of the value on an input; 0 if it has no wire. */
static gint64
digest (const Node *node, GArray **values, guint input)
{
  gint64 mixed = 7;

  if (node->inputs[input] == NULL)
    return 0;
  if (!node->inputs[input]->tables)
    return AT (values[input], 0);
  for (guint i = 0; i < values[input]->len; i++)
    mixed = mix (mixed, AT (values[input], i));
  return mixed;
}

static gint64
get_start (Frame *frame, const Node *node)
{
  if (node->start_from == NULL)
    return node->start;

  GArray *number = g_ptr_array_index (get_list (frame, &node->start_from->outputs[0]), 0);

  return AT (number, 0);
}

static void
fire_map (Frame *frame, const Node *node, GArray **values)
{
  GArray *kept = give (frame, node, 0), *rejected = give (frame, node, 1);
  gint64 add = digest (node, values, 1) + get_start (frame, node);

  for (guint i = 0; i < values[0]->len; i++)
    {
      gint64 n = (AT (values[0], i) * node->times + add) % MODULUS;

      put (frame, node->drop != 0 && n % node->drop == 0 ? rejected : kept, n);
    }
}

static void
fire_fold (Frame *frame, const Node *node, GArray **values)
{
  gint64 evens = 0;

  for (guint i = 0; i < values[0]->len; i++)
    evens += 1 - AT (values[0], i) % 2;
  put (frame, give (frame, node, 0), digest (node, values, 0) + digest (node, values, 1));
  put (frame, give (frame, node, 1), evens);
}

static void
fire_join (Frame *frame, const Node *node, GArray **values)
{
  gint64 mixed = 0;

  for (guint i = 0; i < MAX_PORTS; i++)
    if (node->inputs[i] != NULL)
      mixed = mix (mixed, digest (node, values, i));
  put (frame, give (frame, node, 0), mixed);
  count_up (frame, give (frame, node, 1), mixed, mixed % 4);
}

/* Stutter and Windows, which go through a table row by row. */
static void
fire_rows (Frame *frame, const Node *node, GArray *table, gint64 *state)
{
  GArray *given = node->kind == NODE_STUTTER ? give (frame, node, 0) : NULL;

  for (guint i = 0; i < table->len; i++)
    if (node->kind == NODE_STUTTER)
      {
        *state = mix (*state, AT (table, i));
        put (frame, given, node->carry ? *state : AT (table, i) + 1);
      }
    else
      {
        given = given == NULL || given->len == node->rows ? give (frame, node, 0) : given;
        put (frame, given, AT (table, i));
      }
}

static void evaluate_nodes (Frame *frame, const Graph *graph);

static GHashTable *
lists_new (void)
{
  return g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
}

static void
fire_nested (Frame *frame, const Node *node, GArray **values)
{
  g_autoptr (GHashTable) lists = lists_new ();
  Frame inner = { frame->expected, lists };

  for (guint i = 0; i < MAX_PORTS && values[i] != NULL; i++)
    pass_on (&inner, &node->inner->inlets[i]->outputs[0], values[i]);
  evaluate_nodes (&inner, node->inner);
  for (guint i = 0; i < node->n_outputs; i++)
    pass_all_on (frame, &node->outputs[i], get_list (&inner, node->inner->outlets[i]->inputs[0]));
}

static void
fire (Frame *frame, const Node *node, GArray **values, gint64 *state)
{
  gint64 first = digest (node, values, 0);

  switch (node->kind)
    {
    case NODE_ROWS:
    case NODE_TABLES:
      for (gint64 i = 0; i < (node->kind == NODE_ROWS ? 1 : node->count); i++)
        count_up (frame, give (frame, node, 0), get_start (frame, node) + first + i * node->rows,
                  node->rows);
      break;
    case NODE_NUMBERS:
      for (gint64 i = 0; i < node->count; i++)
        put (frame, give (frame, node, 0), node->start + i);
      break;
    case NODE_SCATTER:
      for (gint64 i = 1; i <= first % 4; i++)
        put (frame, give (frame, node, 0), first + i);
      break;
    case NODE_TOTAL:
      *state = node->carry ? mix (*state, first) : (*state + first) % MODULUS;
      break;
    case NODE_MAP:
      fire_map (frame, node, values);
      break;
    case NODE_FOLD:
      fire_fold (frame, node, values);
      break;
    case NODE_JOIN:
      fire_join (frame, node, values);
      break;
    case NODE_STUTTER:
    case NODE_WINDOWS:
      fire_rows (frame, node, values[0], state);
      break;
    case NODE_NESTED:
      fire_nested (frame, node, values);
      break;
    default:
      for (guint i = 0; i < node->n_outputs; i++)
        pass_on (frame, &node->outputs[i], values[0]);
    }
}

/* The k-th values of `many` inputs pair, and a `one` input meets them all. */
static void
fire_all (Frame *frame, const Node *node)
{
  guint fewest = G_MAXUINT, most = 0;
  gint64 state = 0;

  for (guint i = 0; i < MAX_PORTS; i++)
    if (node->inputs[i] != NULL && node->inputs[i]->lineage != 0)
      {
        fewest = MIN (fewest, get_list (frame, node->inputs[i])->len);
        most = MAX (most, get_list (frame, node->inputs[i])->len);
      }
  if (fewest == G_MAXUINT)
    fewest = most = 1;
  frame->expected->left_over |= fewest != most;

  for (guint k = 0; k < fewest && frame->expected->work <= MAX_WORK; k++)
    {
      GArray *values[MAX_PORTS] = { NULL };

      for (guint i = 0; i < MAX_PORTS; i++)
        if (node->inputs[i] != NULL)
          values[i] = g_ptr_array_index (get_list (frame, node->inputs[i]),
                                         node->inputs[i]->lineage != 0 ? k : 0);
      fire (frame, node, values, &state);
    }
  if (node->kind == NODE_TOTAL)
    put (frame, give (frame, node, 0), state);
}

static void
combine (Frame *frame, const Node *node)
{
  GPtrArray *tables = get_list (frame, node->inputs[0]);
  GArray *all = give (frame, node, 0);

  for (guint i = 0; i < tables->len; i++)
    for (guint row = 0; row < ((GArray *) tables->pdata[i])->len; row++)
      put (frame, all, AT ((GArray *) tables->pdata[i], row));
}

static void
write_file (Frame *frame, const Node *node)
{
  GPtrArray *list = get_list (frame, node->inputs[0]);
  gboolean brackets = node->kind == NODE_WRITE && node->inputs[0]->tables;
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < list->len; i++)
    {
      GArray *value = g_ptr_array_index (list, i);

      g_string_append (text, brackets ? "[" : "");
      for (guint row = 0; row < value->len; row++)
        g_string_append_printf (text, "%s%" G_GINT64_FORMAT "%s", brackets && row > 0 ? " " : "",
                                AT (value, row), brackets ? "" : "\n");
      g_string_append (text, brackets ? "]\n" : "");
    }
  g_hash_table_insert (frame->expected->files, (gpointer) node, g_string_free (text, FALSE));
}

static void
evaluate_nodes (Frame *frame, const Graph *graph)
{
  for (guint i = 0; i < graph->nodes->len && frame->expected->work <= MAX_WORK; i++)
    {
      const Node *node = g_ptr_array_index (graph->nodes, i);

      if (node->kind == NODE_QUEUE)
        for (guint input = 0; input < MAX_PORTS && node->inputs[input] != NULL; input++)
          pass_all_on (frame, &node->outputs[0], get_list (frame, node->inputs[input]));
      else if (node->kind == NODE_COMBINE)
        combine (frame, node);
      else if (node->kind == NODE_WRITE || node->kind == NODE_LOG)
        write_file (frame, node);
      else if (node->kind != NODE_INLET)
        fire_all (frame, node);
    }
}

Expected *
graph_evaluate (const Graph *self)
{
  g_autoptr (GHashTable) lists = lists_new ();
  Expected *expected = g_new0 (Expected, 1);

  expected->files = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  evaluate_nodes (&(Frame){ expected, lists }, self);
  return expected;
}

void
expected_free (Expected *self)
{
  g_hash_table_unref (self->files);
  g_free (self);
}
