#include <itinera/itinera.h>

/* One batch that has come, and the table that it is part of. */
typedef struct
{
  guint64 table;
  ItnBatch *batch;
} Piece;

typedef struct
{
  GArray *pieces;
  ItnSchema *schema; /* of the result, once that is settled */
  guint n_sent;
} State;

static void
piece_clear (gpointer data)
{
  g_clear_pointer (&((Piece *) data)->batch, itn_batch_unref);
}

/* Takes `batch`. */
static void
add_piece (State *state, guint64 table, ItnBatch *batch)
{
  Piece piece = { table, batch };

  if (state->pieces == NULL)
    {
      state->pieces = g_array_new (FALSE, FALSE, sizeof (Piece));
      g_array_set_clear_func (state->pieces, piece_clear);
    }
  g_array_append_val (state->pieces, piece);
}

static int
compare_pieces (gconstpointer a, gconstpointer b)
{
  guint64 first = ((const Piece *) a)->table, second = ((const Piece *) b)->table;

  return (first > second) - (first < second);
}

static gboolean
send (State *state, ItnBatch *batch, ItnFiring *firing, GError **error)
{
  ItnBatch *conformed = itn_batch_conform (batch, state->schema, error);

  if (conformed != NULL)
    itn_firing_emit_batch (firing, 0, conformed);
  return conformed != NULL;
}

/* An endless wire cannot be waited out, so there the first table settles the columns. */
static ItnStep
take_batch (const void *settings, void *data, ItnFiring *firing, GError **error)
{
  State *state = data;
  ItnBatch *batch = itn_firing_get_batch (firing);

  if (!itn_firing_is_endless (firing))
    {
      add_piece (state, itn_firing_get_number (firing), itn_batch_ref (batch));
      return ITN_STEP_DONE;
    }
  if (state->schema == NULL)
    state->schema = itn_schema_ref (itn_batch_get_schema (batch));
  return send (state, batch, firing, error);
}

static void
settle_columns (State *state, ItnFiring *firing)
{
  g_autoptr (GPtrArray) batches = g_ptr_array_new ();
  g_auto (GStrv) mixed = NULL;

  /* The sort is stable, so each table's batches stay in order. */
  g_array_sort (state->pieces, compare_pieces);
  for (guint i = 0; i < state->pieces->len; i++)
    g_ptr_array_add (batches, g_array_index (state->pieces, Piece, i).batch);

  state->schema = itn_schema_unify ((ItnBatch **) batches->pdata, batches->len, &mixed);
  for (guint i = 0; mixed[i] != NULL; i++)
    itn_firing_notice (firing, _ ("\"%s\" has different types in different tables, so it is text."),
                       mixed[i]);
}

static ItnStep
send_next (const void *settings, void *data, ItnFiring *firing, GError **error)
{
  State *state = data;
  g_autoptr (ItnBatch) batch = NULL;

  if (state->pieces == NULL)
    return ITN_STEP_DONE;
  if (state->schema == NULL)
    settle_columns (state, firing);

  batch = g_steal_pointer (&g_array_index (state->pieces, Piece, state->n_sent).batch);
  if (!send (state, batch, firing, error))
    return ITN_STEP_FAILED;
  return ++state->n_sent < state->pieces->len ? ITN_STEP_AGAIN : ITN_STEP_DONE;
}

static void
clear (void *data)
{
  State *state = data;

  g_clear_pointer (&state->pieces, g_array_unref);
  g_clear_pointer (&state->schema, itn_schema_unref);
}

static GVariant *
save (const void *data)
{
  const State *state = data;
  g_autoptr (ItnBatch) heading = state->schema != NULL ? itn_batch_new_empty (state->schema) : NULL;
  GVariantBuilder pieces;

  g_variant_builder_init (&pieces, G_VARIANT_TYPE ("a(tv)"));
  for (guint i = state->n_sent; state->pieces != NULL && i < state->pieces->len; i++)
    {
      const Piece *piece = &g_array_index (state->pieces, Piece, i);

      g_variant_builder_add (&pieces, "(tv)", piece->table, itn_batch_encode (piece->batch));
    }
  return g_variant_new ("(mva(tv))", heading != NULL ? itn_batch_encode (heading) : NULL, &pieces);
}

static gboolean
restore (const void *settings, void *data, GVariant *saved, GError **error)
{
  State *state = data;
  g_autoptr (GVariant) heading = NULL;
  g_autoptr (GVariant) pieces = NULL;

  g_variant_get (saved, "(mv@a(tv))", &heading, &pieces);
  if (heading != NULL)
    {
      g_autoptr (ItnBatch) batch = itn_batch_decode (heading, error);

      if (batch == NULL)
        return FALSE;
      state->schema = itn_schema_ref (itn_batch_get_schema (batch));
    }
  for (gsize i = 0; i < g_variant_n_children (pieces); i++)
    {
      g_autoptr (GVariant) encoded = NULL;
      guint64 table;
      ItnBatch *batch;

      g_variant_get_child (pieces, i, "(tv)", &table, &encoded);
      if ((batch = itn_batch_decode (encoded, error)) == NULL)
        return FALSE;
      add_piece (state, table, batch);
    }
  return TRUE;
}

/* Later tables may bring more columns. */
static gboolean
outline (const void *settings, ItnOutline *ports, GError **error)
{
  itn_outline_same_columns (settings, ports, error);
  ports->outputs[0].partial = TRUE;
  return TRUE;
}

const ItnModuleType itn_combine_tables_module = {
  .name = "combine-tables",
  .version = 1,
  .kind = ITN_KIND_FLOW,
  .package = N_ ("Tables"),
  .title = N_ ("Combine Tables"),
  .summary = N_ ("Makes one table of all the tables on a wire."),
  .help = N_ ("Rows keep the order of their tables. Columns are matched by name, and are missing "
              "in the rows of a table that lacks them. Each gets the type that all its values "
              "need.\n\n"
              "On an endless wire, rows are passed on as they come. The first table then settles "
              "the columns, and a later one that does not fit is an error."),
  .keywords = N_ ("append union concatenate stack collect loop end"),
  .inputs = ITN_PORTS ({ "table", &itn_table_type, N_ ("Any number of tables."), .batches = TRUE }),
  .outputs =
      ITN_PORTS ({ "table", &itn_table_type, N_ ("All their rows."), .yields = ITN_YIELDS_ONCE }),
  .outline = outline,
  .batch = take_batch,
  .finish = send_next,
  .state = { sizeof (State), clear, "(mva(tv))", save, restore },
};
