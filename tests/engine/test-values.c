/* What may travel on a wire, and what arrives. */
#include "support/files.h"
#include "support/probes.h"
#include "support/running.h"
#include "support/tables.h"

static gsize
get_animal_bytes (gpointer data)
{
  return 1;
}

static const ItnDataClass animal_class = { g_free, get_animal_bytes };
static const ItnPortType animal_type = { "animal", &itn_any_type, .data_class = &animal_class };
static const ItnPortType cat_type = { "cat", &animal_type, .data_class = &animal_class };
static const ItnPortType dog_type = { "dog", &animal_type, .data_class = &animal_class };

static gboolean
shelter_fire (const void *settings, ItnFiring *firing, GError **error)
{
  itn_firing_emit (firing, 0, itn_value_new_take (&cat_type, g_strdup ("Tom")));
  itn_firing_emit (firing, 1, itn_value_new_take (&dog_type, g_strdup ("Rex")));
  itn_firing_emit (firing, 2, itn_value_new_integer (1));
  itn_firing_emit_batch (firing, 3, itn_test_batch ("n:integer / 1"));
  return TRUE;
}

/* Each output is wider than what it gives; it gives nothing on the last. */
static const ItnModuleType shelter = {
  .name = "shelter",
  .title = "Shelter",
  .outputs = ITN_PORTS ({ "cat", &animal_type },
                        { "dog", &animal_type },
                        { "number", &itn_any_type },
                        { "table", &itn_any_type },
                        { "nothing", &itn_table_type }),
  .fire = shelter_fire,
};

static gboolean
flap_fire (const void *settings, ItnFiring *firing, GError **error)
{
  g_assert_true (itn_value_get_type (itn_firing_get_input (firing, 0)) == &cat_type);
  itn_firing_emit (firing, 0, itn_value_new_text ("let in"));
  return TRUE;
}

static const ItnModuleType flap = {
  .name = "flap",
  .title = "Flap",
  .inputs = ITN_PORTS ({ "cat", &cat_type }),
  .outputs = ITN_PORTS ({ "text", &itn_text_type }),
  .fire = flap_fire,
};

static gboolean
compare_fire (const void *settings, ItnFiring *firing, GError **error)
{
  ItnTable *a = itn_firing_get_table (firing, 0), *b = itn_firing_get_table (firing, 1);
  g_autofree char *b_text = itn_test_table_to_text (b);
  guint shared = 0, columns = itn_schema_get_n_columns (itn_table_get_schema (a));

  itn_assert_table (a, b_text);
  for (guint i = 0; i < itn_table_get_n_batches (a) && columns > 0; i++)
    shared += itn_batch_get_column (itn_table_get_batch (a, i), 0) ==
              itn_batch_get_column (itn_table_get_batch (b, i), 0);

  g_autofree char *text =
      g_strdup_printf ("%u columns, %s", columns,
                       shared == 0                             ? "apart"
                       : shared == itn_table_get_n_batches (a) ? "shared"
                                                               : "partly shared");

  itn_firing_emit (firing, 0, itn_value_new_text (text));
  return TRUE;
}

/* Says whether two equal tables have their columns in the same memory. */
static const ItnModuleType compare = {
  .name = "compare",
  .title = "Compare",
  .inputs = ITN_PORTS ({ "a", &itn_table_type }, { "b", &itn_table_type }),
  .outputs = ITN_PORTS ({ "text", &itn_text_type }),
  .fire = compare_fire,
};

static gboolean
fickle_map (const void *settings, ItnBatch *batch, ItnFiring *firing, GError **error)
{
  gboolean short_batch = itn_batch_get_n_rows (batch) == 1;

  itn_firing_emit_batch (firing, 0, itn_test_batch (short_batch ? "n:real / 1" : "n:integer / 1"));
  return TRUE;
}

static const ItnModuleType fickle = {
  .name = "fickle",
  .title = "Fickle",
  .inputs = ITN_PORTS ({ "table", &itn_table_type, .batches = TRUE }),
  .outputs = ITN_PORTS ({ "table", &itn_table_type }),
  .map = fickle_map,
};

static void
test_wide_to_narrow_passes (void)
{
  itn_test_expect_output ("A shelter; B flap cat<A.cat; Out test-write path=out value<B.text",
                          "let in\n");
  itn_test_expect_output ("A shelter; B test-map table<A.table add<A.number;"
                          "Out test-log path=out table<B.table",
                          "2\n");
}

static void
test_wide_to_narrow_is_checked (void)
{
  static const char *const cases[][3] = {
    { "A shelter; Door flap cat<A.dog", "cat", "dog" },
    { "A shelter; Door test-map table<A.number", "table", "number" },
    { "A shelter; Door test-rows add<A.table", "number", "table" },
    { "A shelter; Both share in<A.dog; Door flap cat<Both.out1", "cat", "dog" },
    { "A shelter; Door nested In<A.dog { In inlet; Flap flap cat<In.out }", "cat", "dog" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *message = itn_test_expect_failure (cases[i][0]);

      itn_assert_contains (message, "Door");
      itn_assert_contains (message, cases[i][1]);
      itn_assert_contains (message, cases[i][2]);
    }
}

static void
test_bad_wiring_is_refused (void)
{
  static const char *const sketches[] = {
    "A test-rows; Wrong flap cat<A.table",
    "A test-rows; B test-rows; Wrong test-map table<A.table table<B.table",
    "Wrong test-rows; A test-map table<Wrong.table; B test-map table<Wrong.table",
    "Wrong test-map table<B.table; B test-map table<Wrong.table",
    "A test-rows; B for-each-number; Wrong queue in1<A.table in2<B.number",
    "A test-rows; Both share in<A.table; Wrong test-rows add<Both.out1",
    "Wrong test-map",
  };

  for (guint i = 0; i < G_N_ELEMENTS (sketches); i++)
    {
      g_autofree char *message = itn_test_expect_refusal (sketches[i]);

      itn_assert_contains (message, "Wrong");
    }
}

static void
test_share_and_gathering_copy_nothing (void)
{
  itn_test_expect_output ("A test-rows rows=7; Both share in<A.table;"
                          "C compare a<Both.out1 b<Both.out2; Out test-write path=out value<C.text",
                          "1 columns, shared\n");
}

static void
test_copy_is_deep (void)
{
  itn_test_expect_output ("A test-rows rows=7; Both share in<A.table; B copy in<Both.out2;"
                          "C compare a<Both.out1 b<B.out; Out test-write path=out value<C.text",
                          "1 columns, apart\n");
}

static void
test_no_table_is_one_of_no_columns (void)
{
  itn_test_expect_output ("A shelter; Both share in<A.nothing;"
                          "C compare a<Both.out1 b<Both.out2; Out test-write path=out value<C.text",
                          "0 columns, apart\n");
}

static void
test_empty_batches_are_dropped (void)
{
  g_autoptr (ItnEvent) event = itn_test_run (
      "A test-rows rows=20; None test-map drop=1 table<A.table; Out test-fold table<None.table", 2,
      &(ItnRunOptions){ .batch_rows = 2 });

  g_assert_no_error (event->error);
  g_assert_cmpuint (itn_test_wire (event, "None", 0)->batches, ==, 10);
  g_assert_cmpuint (itn_test_wire (event, "Out", 0)->batches, ==, 1);
  g_assert_cmpuint (itn_test_wire (event, "Out", 0)->values, ==, 1);
}

static void
test_column_types_cannot_change (void)
{
  g_autofree char *message = itn_test_expect_failure (
      "A test-rows rows=5; Fickle fickle table<A.table; Out test-total value<Fickle.table");

  itn_assert_contains (message, "Fickle");
  itn_assert_contains (message, "column");
}

int
main (int argc, char **argv)
{
  static const ItnModuleType *const modules[] = { &shelter, &flap, &compare, &fickle, NULL };

  itn_probes_test_init (&argc, &argv, modules);
  itn_probes_add_test ("/values/wide-to-narrow-passes", test_wide_to_narrow_passes);
  itn_probes_add_test ("/values/wide-to-narrow-is-checked", test_wide_to_narrow_is_checked);
  itn_probes_add_test ("/values/bad-wiring-is-refused", test_bad_wiring_is_refused);
  itn_probes_add_test ("/values/share-and-gathering-copy-nothing",
                       test_share_and_gathering_copy_nothing);
  itn_probes_add_test ("/values/copy-is-deep", test_copy_is_deep);
  itn_probes_add_test ("/values/no-table-is-one-of-no-columns", test_no_table_is_one_of_no_columns);
  itn_probes_add_test ("/values/empty-batches-are-dropped", test_empty_batches_are_dropped);
  itn_probes_add_test ("/values/column-types-cannot-change", test_column_types_cannot_change);
  return g_test_run ();
}
