/* itinera run and check, end to end. */
#include "support/command.h"
#include "support/documents.h"
#include "support/files.h"

#include <glib/gstdio.h>
#include <json-glib/json-glib.h>

#define HEADER "region,quantity,price\n"
#define LARGE "north,10,60.5\nsouth,100,7.25\n"
#define SOUTHERN "south,100,7.25\nsouth,1,0.5\n"

static void
write_orders (void)
{
  g_autofree char *xml = itn_test_read (ITN_SOURCE_DIR "/tests/cli/data/orders.itn");

  g_free (itn_test_write ("project/orders.itn", xml));
  g_free (itn_test_write ("project/data/orders.csv", HEADER LARGE "east,200,2.5\nsouth,1,0.5\n"));
}

/* The Queue passes on whichever table comes first. */
static void
assert_picked (const char *name)
{
  g_autofree char *path = itn_test_path (name);
  g_autofree char *picked = itn_test_read (path);

  if (!g_str_equal (picked, HEADER SOUTHERN LARGE))
    g_assert_cmpstr (picked, ==, HEADER LARGE SOUTHERN);
}

static void
expect_silence (const char *arguments)
{
  g_auto (ItnOutcome) outcome = itn_command_expect (arguments, 0);

  g_assert_cmpstr (outcome.out, ==, "");
  g_assert_cmpstr (outcome.err, ==, "");
}

static void
test_example (void)
{
  g_autofree char *files = NULL;

  write_orders ();
  expect_silence ("check project/orders.itn");
  files = itn_test_list_folder ("project");
  g_assert_cmpstr (files, ==, "data orders.itn");
  expect_silence ("run project/orders.itn");
  assert_picked ("project/picked.csv");
}

static void
test_renamed_folder (void)
{
  g_autofree char *old = itn_test_path ("project");
  g_autofree char *new = itn_test_path ("far/away/né ${w}");

  write_orders ();
  g_assert_no_errno (g_rename (old, new));
  expect_silence ("run 'far/away/né ${w}/orders.itn' --threads 1");
  assert_picked ("far/away/né ${w}/picked.csv");
}

static void
test_assignments (void)
{
  write_orders ();
  g_free (itn_test_write ("mine.csv", HEADER "süd,1,1.5\nnord,1,1.5\n"));
  expect_silence ("run project/orders.itn --set input=mine.csv --set Save.path=out.csv --set "
                  "\"Southern.keep=region = 'süd'\"");
  itn_assert_file ("out.csv", HEADER "süd,1,1.5\n");
}

static void
test_standard_streams (void)
{
  g_autoptr (GSubprocess) process = NULL;
  g_auto (ItnOutcome) outcome = { 0 };

  itn_test_write_sketch ("a.itn", "R read-csv path=-; S share in<R.table; W write-csv path=- "
                                  "table<S.out1; V table-view table<S.out2;");
  process = itn_command_start ("run a.itn");
  outcome = itn_command_finish (process, "n\n1\n2\n");
  g_assert_cmpint (outcome.status, ==, 0);
  g_assert_cmpstr (outcome.out, ==, "n\n1\n2\n");
  g_assert_cmpstr (outcome.err, ==, "n\n1\n2\n(2 rows, 1 column)\n");
}

static void
test_shown_table (void)
{
  g_autoptr (GString) csv = g_string_new ("name,n\n日本,5\n\"a\033[2J\nb\",100\n");
  g_auto (ItnOutcome) outcome = { 0 };

  for (int i = 0; i < 30; i++)
    g_string_append (csv, "x,1\n");
  g_free (itn_test_write ("a.csv", csv->str));
  itn_test_write_sketch ("a.itn", "R read-csv path=a.csv; V table-view table<R.table;");
  outcome = itn_command_expect ("run --quiet a.itn", 0);
  itn_assert_contains (outcome.out, "name           n\n"
                                    "日本           5\n"
                                    "a\\x1b[2J\\nb  100\n");
  g_assert_true (g_str_has_suffix (outcome.out, "1\n(first 20 of 32 rows, 2 columns)\n"));
}

static JsonNode *
read_report (void)
{
  g_autofree char *path = itn_test_path ("report.json");
  g_autofree char *text = itn_test_read (path);

  return json_from_string (text, NULL);
}

static void
test_report (void)
{
  g_autoptr (JsonNode) done = NULL;
  g_autoptr (JsonNode) failed = NULL;
  JsonObject *run, *module, *wire;

  write_orders ();
  expect_silence ("run project/orders.itn --threads 3 --report report.json");
  done = read_report ();
  run = json_node_get_object (done);
  module = json_array_get_object_element (json_object_get_array_member (run, "modules"), 5);
  wire = json_array_get_object_element (json_object_get_array_member (run, "wires"), 3);
  g_assert_cmpstr (json_object_get_string_member (run, "state"), ==, "done");
  g_assert_cmpint (json_object_get_int_member (run, "threads"), ==, 3);
  g_assert_cmpstr (json_object_get_string_member (module, "label"), ==, "Save");
  g_assert_cmpint (json_object_get_int_member (module, "rows_in"), ==, 4);
  g_assert_cmpstr (json_object_get_string_member (wire, "from"), ==, "Large");
  g_assert_cmpint (json_object_get_int_member (wire, "rows"), ==, 2);

  itn_command_expect_message ("run project/orders.itn --set input=no.csv --report report.json", 1,
                              "Orders: ");
  failed = read_report ();
  run = json_node_get_object (failed);
  g_assert_cmpstr (json_object_get_string_member (run, "state"), ==, "failed");
  itn_assert_contains (json_object_get_string_member (run, "error"), "no.csv");
  assert_picked ("project/picked.csv");
}

static void
test_faults_are_listed (void)
{
  const char *dangling = "a.itn:5: The wire from R (table) to Gone (table): There is no module "
                         "labelled \"Gone\". Add it, or remove the wire.\n";
  const char *column = "a.itn:4: F: ";
  g_auto (ItnOutcome) outcome = { 0 };

  g_free (itn_test_write ("a.csv", "size\n1\n"));
  g_free (itn_test_write (
      "a.itn", "<itinerary format='1'>\n"
               "<module label='R' type='read-csv'><property name='path'>a.csv</property></module>\n"
               "<module label='F' type='filter'>\n"
               "<property name='keep'>sise > 1</property></module>\n"
               "<wire from='R' output='table' to='Gone' input='table'/>\n"
               "<wire from='R' output='table' to='F' input='table'/>\n"
               "</itinerary>\n"));
  outcome = itn_command_expect ("check a.itn", 1);
  g_assert_true (g_str_has_prefix (outcome.err, column));
  itn_assert_contains (outcome.err, "Did you mean \"size\"?");
  g_assert_true (g_str_has_suffix (outcome.err, dangling));
  itn_command_expect_message ("check a.itn --set F.keep=size>1", 1, dangling);
  itn_command_expect_message ("run a.itn", 1, dangling);
  itn_command_expect_message ("run a.csv", 1, "a.csv:1: ");
  itn_command_expect_message ("check absent.itn", 1, "absent.itn");
}

static void
test_wrong_usage (void)
{
  static const char *const cases[][2] = {
    { "chek a.itn", "Did you mean \"check\"?" },
    { "run", "itinera run FILE" },
    { "convert a.csv", "IN OUT" },
    { "run a.itn --fast", "--fast" },
    { "run a.itn --threads 0", "--threads" },
    { "run a.itn --set n", "NAME=VALUE" },
    { "check a.itn --set n=1", "no parameter \"n\"" },
    { "run a.itn --checkpoint-every 1", "needs --checkpoint" },
    { "run a.itn --checkpoint c --checkpoint-every soon", "seconds" },
    { "run a.itn --checkpoint a.itn", "not a checkpoint" },
    { "run a.itn --report ./a.itn", "would replace" },
    { "modules filtr", "Did you mean \"filter\"?" },
    { "convert a.csv b.doc", ".csv" },
    { "describe a.csv --set seperator=tab", "Did you mean \"separator\"?" },
  };

  g_free (itn_test_write ("a.itn", "<itinerary/>"));
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    itn_command_expect_message (cases[i][0], 2, cases[i][1]);
  expect_silence ("run a.itn");
}

static void
test_reference (void)
{
  static const char *const cases[][2] = {
    { "--version", "itinera " ITN_VERSION "\n" }, { "--help", "itinera convert IN OUT" },
    { "run --help", "--checkpoint-every" },       { "modules", "Data Prep\n  compute " },
    { "modules queue", "in1, in2, ... (any)" },   { "modules filter", "keep (formula" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (ItnOutcome) outcome = itn_command_expect (cases[i][0], 0);

      itn_assert_contains (outcome.out, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  g_test_add_func ("/run/example", test_example);
  g_test_add_func ("/run/renamed-folder", test_renamed_folder);
  g_test_add_func ("/run/assignments", test_assignments);
  g_test_add_func ("/run/standard-streams", test_standard_streams);
  g_test_add_func ("/run/shown-table", test_shown_table);
  g_test_add_func ("/run/report", test_report);
  g_test_add_func ("/run/faults-are-listed", test_faults_are_listed);
  g_test_add_func ("/run/wrong-usage", test_wrong_usage);
  g_test_add_func ("/run/reference", test_reference);
  return g_test_run ();
}
