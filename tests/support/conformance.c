#include "support/conformance.h"

#include "itinerary/edits.h"
#include "support/files.h"
#include "support/running.h"
#include "support/specimen.h"
#include "support/tables.h"

#include <itinera/module/stored.h>

typedef struct _Subject Subject;
struct _Subject
{
  const ItnModuleType *type;
  gboolean optional; /* whether its optional inputs are connected */
  void (*check) (const Subject *subject);
};

static void
require_text (const Subject *subject, const char *text, const char *part, const char *name)
{
  if (text == NULL || *text == '\0')
    g_error ("%s: %s has no %s", subject->type->name, name, part);
}

static void
check_help (const Subject *subject)
{
  const ItnModuleType *type = subject->type;

  require_text (subject, type->title, "title", "the module");
  require_text (subject, type->summary, "summary", "the module");
  require_text (subject, type->help, "help", "the module");
  g_assert_true (g_str_has_suffix (type->summary, "."));
  g_assert_cmpuint (type->version, >, 0);
  for (guint i = 0; i < itn_ports_count (type->inputs); i++)
    require_text (subject, type->inputs[i].help, "help", type->inputs[i].name);
  for (guint i = 0; i < itn_ports_count (type->outputs); i++)
    require_text (subject, type->outputs[i].help, "help", type->outputs[i].name);
  for (guint i = 0; i < itn_module_type_count_properties (type); i++)
    {
      require_text (subject, type->properties[i].title, "title", type->properties[i].name);
      require_text (subject, type->properties[i].help, "help", type->properties[i].name);
    }
}

/* Every property comes back from the file, be it its default, its example or awkward text. */
static void
check_xml (const Subject *subject)
{
  const ItnModuleType *type = subject->type;

  for (int round = 0; round < 3; round++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (ItnItinerary) written = itn_itinerary_new ();
      ItnNode *node = itn_edit_add_node (written, type, "It", 10, 20);

      for (guint i = 0; i < itn_module_type_count_properties (type) && round > 0; i++)
        if (round == 2 || type->properties[i].example != NULL)
          itn_edit_set_text (written, node, type->properties[i].name,
                             round == 1 ? type->properties[i].example : " <a> & \"é\"\n\t'");

      g_autofree char *xml = itn_itinerary_to_xml (written);
      g_autoptr (ItnItinerary) read = itn_itinerary_parse (xml, NULL, &error);

      g_assert_no_error (error);

      g_autofree char *again = itn_itinerary_to_xml (read);
      ItnNode *read_node = itn_itinerary_find_node (read, "It");

      g_assert_cmpstr (again, ==, xml);
      g_assert_true (itn_node_get_module_type (read_node) == type);
      for (guint i = 0; i < itn_module_type_count_properties (type); i++)
        g_assert_cmpstr (itn_node_get_text (read_node, type->properties[i].name), ==,
                         itn_node_get_text (node, type->properties[i].name));
    }
}

/* With `exactly`, its state encoding counts too, though that may depend on the batches. */
static void
append_value (GString *text, const char *place, ItnValue *value, gboolean exactly)
{
  gboolean is_table = itn_value_get_type (value) == &itn_table_type;
  g_autofree char *description =
      is_table ? itn_test_table_to_text (itn_value_get_table (value)) : itn_value_describe (value);

  g_string_append_printf (text, "%s: %s\n", place, description);
  if (exactly && !is_table)
    {
      g_autoptr (GVariant) state = g_variant_ref_sink (itn_value_encode (value));

      g_variant_print_string (state, text, FALSE);
    }
}

static char *
dup_inputs (ItnSpecimen *specimen)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < specimen->inputs->len; i++)
    append_value (text, "input", specimen->inputs->pdata[i], TRUE);
  return g_string_free (text, FALSE);
}

/* All that the module gave, showed and wrote. */
static char *
take_results (ItnSpecimen *specimen, gboolean exactly)
{
  g_auto (GStrv) outputs = itn_harness_dup_outputs (specimen->harness);
  GString *text = g_string_new (NULL);
  ItnValue *value;

  for (guint i = 0; outputs[i] != NULL; i++)
    while ((value = itn_harness_pull (specimen->harness, outputs[i])) != NULL)
      append_value (text, outputs[i], value, exactly);
  while ((value = itn_harness_pull_shown (specimen->harness)) != NULL)
    append_value (text, "shown", value, exactly);
  for (guint i = 0; i < specimen->written->len; i++)
    {
      g_autoptr (ItnValue) stored = itn_value_load (specimen->written->pdata[i], NULL);
      g_autofree char *bytes = NULL;
      gsize length = 0;

      /* The bytes of a stored value show where its batches ended. */
      if (stored != NULL)
        {
          append_value (text, "stored", stored, exactly);
          continue;
        }
      g_assert_true (g_file_get_contents (specimen->written->pdata[i], &bytes, &length, NULL));

      g_autofree char *sum = g_compute_checksum_for_string (G_CHECKSUM_MD5, bytes, length);

      g_string_append_printf (text, "file: %s\n", sum);
    }
  return g_string_free (text, FALSE);
}

static ItnRun *
start (ItnSpecimen *specimen, ItnPool *pool, gint64 batch_rows)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (ItnPlan) plan =
      itn_plan_new (itn_harness_get_itinerary (specimen->harness), NULL, NULL, &error);

  g_assert_no_error (error);

  ItnRun *run = itn_run_new (plan, pool, &(ItnRunOptions){ .batch_rows = batch_rows });

  itn_run_finish (run); /* in case it is endless */
  return run;
}

static void
complete (ItnSpecimen *specimen, ItnRun *run)
{
  g_autoptr (ItnEvent) event = itn_test_complete (run);

  itn_harness_take_in (specimen->harness, event);
}

/* The results of a run that must succeed, give something, and leave its inputs as they were. */
static char *
run_plainly (const Subject *subject, guint threads, gint64 batch_rows, gboolean exactly)
{
  g_autoptr (ItnSpecimen) specimen =
      itn_specimen_new (subject->type, ITN_SAMPLE_ORDINARY, subject->optional);
  g_autofree char *before = dup_inputs (specimen);
  g_autoptr (ItnPool) pool = itn_pool_new (threads);
  g_autoptr (ItnRun) run = start (specimen, pool, batch_rows);

  complete (specimen, run);

  g_autofree char *after = dup_inputs (specimen);
  char *results = take_results (specimen, exactly);

  g_assert_cmpstr (after, ==, before);
  g_assert_cmpstr (results, !=, "");
  return results;
}

static void
check_batches (const Subject *subject)
{
  g_autofree char *expected = run_plainly (subject, 1, 0, FALSE);

  for (gint64 rows = 1; rows <= 2; rows++)
    {
      g_autofree char *results = run_plainly (subject, 1, rows, FALSE);

      g_assert_cmpstr (results, ==, expected);
    }
}

static void
check_threads (const Subject *subject)
{
  for (gint64 rows = 0; rows <= 2; rows++)
    {
      g_autofree char *expected = run_plainly (subject, 1, rows, TRUE);
      g_autofree char *results = run_plainly (subject, 4, rows, TRUE);

      g_assert_cmpstr (results, ==, expected);
    }
}

static void
check_scant_input (const Subject *subject)
{
  for (ItnSpecimenRows sample = ITN_SAMPLE_NO_ROWS; sample <= ITN_SAMPLE_NO_TABLE; sample++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (ItnSpecimen) specimen =
          itn_specimen_new (subject->type, sample, subject->optional);
      g_autofree char *label =
          g_strconcat (itn_node_get_label (itn_harness_get_node (specimen->harness)), ": ", NULL);

      if (itn_harness_run (specimen->harness, &error))
        g_free (take_results (specimen, TRUE));
      else if (error->domain != ITN_ERROR || error->code == ITN_ERROR_FAILED ||
               !g_str_has_prefix (error->message, label) || !g_str_has_suffix (error->message, "."))
        g_error ("Not an error of a known kind, in sentences: %s", error->message);
    }
}

/* Calls `func` on runs that are paused after ever more steps, until one ends first. */
static void
at_many_steps (const Subject *subject, void (*func) (ItnSpecimen *, ItnRun **, ItnPool *, char *))
{
  g_autofree char *expected = run_plainly (subject, 1, 2, TRUE);
  g_autoptr (ItnPool) pool = itn_pool_new (2);

  for (guint64 steps = 1;; steps += 1 + steps / 6)
    {
      g_autoptr (ItnSpecimen) specimen =
          itn_specimen_new (subject->type, ITN_SAMPLE_ORDINARY, subject->optional);
      g_autoptr (ItnRun) run = start (specimen, pool, 2);

      itn_run_step (run, steps);
      if (itn_run_settle (run) == ITN_RUN_DONE)
        {
          g_assert_cmpuint (steps, >, 1);
          return;
        }
      func (specimen, &run, pool, expected);
    }
}

static void
abort_here (ItnSpecimen *specimen, ItnRun **run, ItnPool *pool, char *expected)
{
  itn_run_abort (*run);
  g_assert_cmpint (itn_run_settle (*run), ==, ITN_RUN_ABORTED);
  for (guint i = 0; i < specimen->written->len; i++)
    g_assert_false (g_file_test (specimen->written->pdata[i], G_FILE_TEST_EXISTS));
}

static void
resume_here (ItnSpecimen *specimen, ItnRun **run, ItnPool *pool, char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *path = itn_test_path ("checkpoint");
  g_autoptr (ItnEvent) event = itn_run_take_event (*run);

  itn_harness_take_in (specimen->harness, event);
  itn_run_checkpoint (*run, path, &error);
  g_assert_no_error (error);
  g_clear_pointer (run, itn_run_free);
  *run = itn_run_load (path, pool, &error);
  g_assert_no_error (error);
  itn_run_finish (*run);
  complete (specimen, *run);

  g_autofree char *results = take_results (specimen, TRUE);

  g_assert_cmpstr (results, ==, expected);
}

static void
check_abort (const Subject *subject)
{
  at_many_steps (subject, abort_here);
}

static void
check_checkpoint (const Subject *subject)
{
  at_many_steps (subject, resume_here);
}

static void
assert_columns_agree (const ItnPortColumns *outline, ItnSchema *real)
{
  guint count = itn_schema_get_n_columns (outline->schema);

  if (!outline->partial)
    g_assert_cmpuint (itn_schema_get_n_columns (real), ==, count);
  for (guint i = 0; i < count; i++)
    {
      const char *name = itn_schema_get_name (outline->schema, i);
      int place = outline->partial ? itn_schema_find (real, name) : (int) i;

      g_assert_cmpint (place, >=, 0);
      g_assert_cmpstr (itn_schema_get_name (real, place), ==, name);
      g_assert_cmpstr (itn_type_get_name (itn_schema_get_type (real, place)), ==,
                       itn_type_get_name (itn_schema_get_type (outline->schema, i)));
    }
}

static void
check_outline (const Subject *subject)
{
  g_autoptr (ItnSpecimen) specimen =
      itn_specimen_new (subject->type, ITN_SAMPLE_ORDINARY, subject->optional);
  g_auto (GStrv) outputs = itn_harness_dup_outputs (specimen->harness);
  g_autoptr (ItnPool) pool = itn_pool_new (1);
  g_autoptr (ItnRun) run = start (specimen, pool, 0);

  /* This also fails if the module's own examples are marked as faults. */
  itn_specimen_get_columns (specimen, "");
  complete (specimen, run);
  for (guint i = 0; outputs[i] != NULL; i++)
    {
      const ItnPortColumns *outline = itn_specimen_get_columns (specimen, outputs[i]);
      ItnValue *value;

      while ((value = itn_harness_pull (specimen->harness, outputs[i])) != NULL)
        if (outline != NULL && outline->schema != NULL &&
            itn_value_get_type (value) == &itn_table_type)
          assert_columns_agree (outline, itn_table_get_schema (itn_value_get_table (value)));
    }
}

static void
run_check (gconstpointer data)
{
  const Subject *subject = data;

  itn_test_watchdog (g_test_get_path ());
  subject->check (subject);
  itn_test_watchdog (NULL);
}

void
itn_conformance_add_tests (const ItnModuleType *type)
{
  static const struct
  {
    const char *name;
    void (*check) (const Subject *subject);
    gboolean runs;
  } checks[] = {
    { "help", check_help },
    { "xml", check_xml },
    { "batches", check_batches, TRUE },
    { "threads", check_threads, TRUE },
    { "scant-input", check_scant_input, TRUE },
    { "abort", check_abort, TRUE },
    { "checkpoint", check_checkpoint, TRUE },
    { "outline", check_outline, TRUE },
  };
  static GPtrArray *subjects; /* for good, as GLib does not free the data of a test not chosen */
  gboolean has_optional = FALSE;

  if (subjects == NULL)
    subjects = g_ptr_array_new ();
  for (guint i = 0; i < itn_ports_count (type->inputs); i++)
    has_optional |= type->inputs[i].optional;
  for (guint i = 0; i < G_N_ELEMENTS (checks); i++)
    for (int optional = 0; optional <= (has_optional && checks[i].runs); optional++)
      {
        Subject subject = { type, optional, checks[i].check };
        g_autofree char *path = g_strdup_printf ("/conformance/%s/%s%s", type->name, checks[i].name,
                                                 optional ? "-with-optional-inputs" : "");

        g_ptr_array_add (subjects, g_memdup2 (&subject, sizeof subject));
        g_test_add_data_func (path, subjects->pdata[subjects->len - 1], run_check);
      }
}
