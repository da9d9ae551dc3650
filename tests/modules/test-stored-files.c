/* Table files, model files and saved views. The samples are files of format 1, which every
 * later version must read; never write them again.
 */
#include "base/archive.h"
#include "support/files.h"
#include "support/harness.h"
#include "support/tables.h"

#include <glib/gstdio.h>
#include <itinera/module/stored.h>

#define SAMPLES ITN_SOURCE_DIR "/tests/modules/stored-files/"
#define EVERY_TYPE                                                                                 \
  "id:integer,x:real,t:text,c:category,b:boolean,d:date,at:timestamp / "                           \
  "9223372036854775807,0.1,é,low,true,2024-02-29,2024-03-01 12:30:00 / ,,,,,, / "                 \
  "-1,-2.5,'',high,false,1969-12-31,1969-12-31 23:59:59"

static ItnHarness *
run (const char *type, const char *path)
{
  ItnHarness *harness = itn_harness_new (type);
  g_autoptr (GError) error = NULL;

  itn_harness_set (harness, "path", path);
  itn_harness_run (harness, &error);
  g_assert_no_error (error);
  return harness;
}

static void
test_samples (void)
{
  g_autoptr (ItnHarness) table = run ("read-table", SAMPLES "every-type.itntable");
  g_autoptr (ItnHarness) grid = run ("saved-view", SAMPLES "table.itnview");
  g_autoptr (ItnHarness) text = run ("saved-view", SAMPLES "text.itnview");
  g_autoptr (ItnHarness) model = run ("load-model", SAMPLES "logistic.itnmodel");
  g_autofree char *description = itn_value_describe (itn_harness_pull (model, "model"));
  g_autoptr (ItnHarness) whole = run ("nested", SAMPLES "every-element.itn");

  itn_assert_table (itn_harness_pull_table (table, "table"), EVERY_TYPE);
  itn_assert_table (itn_value_get_table (itn_harness_pull_shown (grid)), EVERY_TYPE);
  itn_assert_table (itn_harness_pull_table (grid, "value"), EVERY_TYPE);
  g_assert_cmpstr (itn_value_get_text (itn_harness_pull_shown (text)), ==, "Two\nlines");
  /* The root of w = 4 / (1 + exp w), for the rows (-1, no) and (1, yes), twice each. */
  itn_assert_contains (description, "1.0426  x\n");
  itn_assert_table (itn_harness_pull_table (whole, "rows"),
                    "x:integer,y:text,prediction:text / 1,yes,yes / 1,yes,yes");
}

static void
assert_refused (const char *bytes, gsize length, const char *reason)
{
  g_autofree char *path = itn_test_path ("damaged.itntable");
  g_autoptr (GError) error = NULL;

  g_remove (path);
  g_assert_true (g_file_set_contents_full (path, bytes, (gssize) length, 0, 0600, NULL));
  g_assert_null (itn_value_load (path, &error));
  itn_assert_contains (error->message, "damaged.itntable");
  itn_assert_contains (error->message, reason);
}

static void
test_damage (void)
{
  g_autofree char *bytes = NULL;
  g_autoptr (GString) twice = g_string_new (NULL);
  gsize length;

  g_assert_true (g_file_get_contents (SAMPLES "every-type.itntable", &bytes, &length, NULL));
  for (gsize i = 0; i < length; i++)
    {
      assert_refused (bytes, i, i < 13 ? "not an Itinera table file" : "cut short");
      bytes[i] ^= 0x10;
      assert_refused (bytes, length, "");
      bytes[i] ^= 0x10;
    }
  g_string_append_len (g_string_append_len (twice, bytes, (gssize) length), bytes, (gssize) length);
  assert_refused (twice->str, twice->len, "parts do not belong together");
}

static void
test_wrong_contents (void)
{
  g_autofree char *path = itn_test_path ("a.itnmodel");
  g_autoptr (ItnValue) text = itn_value_new_text ("a");
  g_autoptr (GError) error = NULL;

  g_assert_false (itn_value_save (text, path, NULL));
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
  for (guint version = 1; version <= 2; version++)
    {
      g_assert_true (itn_archive_write (path, "model", version, itn_value_encode (text), NULL));
      g_assert_null (itn_value_load (path, &error));
      itn_assert_contains (error->message,
                           version == 1 ? "value of the type text" : "newer Itinera");
      g_clear_error (&error);
    }
  g_assert_null (itn_value_read (SAMPLES "text.itnview", ITN_STORED_MODEL, &error));
  itn_assert_contains (error->message, "is not an Itinera model file");
}

/* More batches than one record holds. */
static void
test_long_table (void)
{
  g_autoptr (GString) rows = g_string_new ("n:integer,c:category");
  g_autoptr (ItnHarness) writer = itn_harness_new ("write-table");
  g_autoptr (ItnHarness) reader = NULL;

  for (int i = 0; i < 2500; i++)
    g_string_append_printf (rows, " / %d,level %d", i, i % 7);
  itn_harness_set (writer, "path", "long.itntable");
  itn_harness_set_batch_rows (writer, 1);
  itn_harness_push_table (writer, "table", rows->str);
  g_assert_true (itn_harness_run (writer, NULL));
  reader = run ("read-table", "long.itntable");
  itn_assert_table (itn_harness_pull_table (reader, "table"), rows->str);
}

static void
test_several_tables (void)
{
  static const char *const tables[][2] = {
    { "a.itntable", "a:real,b:text / 1.5,x" },
    { "b.itntable", "c:integer / 3" },
    { "a.itntable", "b:text,a:integer / y,2" },
  };
  g_autoptr (ItnHarness) writer = itn_harness_new ("write-table");
  g_autoptr (ItnHarness) first = NULL;
  g_autoptr (ItnHarness) second = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    {
      itn_harness_push (writer, "path",
                        itn_value_new_take (&itn_path_type, itn_test_path (tables[i][0])));
      itn_harness_push_table (writer, "table", tables[i][1]);
    }
  g_assert_true (itn_harness_run (writer, NULL));
  first = run ("read-table", "a.itntable");
  second = run ("read-table", "b.itntable");
  itn_assert_table (itn_harness_pull_table (first, "table"), "a:real,b:text / 1.5,x / 2,y");
  itn_assert_table (itn_harness_pull_table (second, "table"), "c:integer / 3");
}

static void
test_one_model_a_file (void)
{
  for (int count = 0; count <= 2; count += 2)
    {
      g_autoptr (ItnHarness) harness = itn_harness_new ("save-model");
      g_autoptr (GError) error = NULL;

      itn_harness_set (harness, "path", "a.itnmodel");
      if (count == 0)
        itn_harness_push_nothing (harness, "model");
      for (int i = 0; i < count; i++)
        itn_harness_push (harness, "model", itn_value_load (SAMPLES "logistic.itnmodel", NULL));
      g_assert_false (itn_harness_run (harness, &error));
      itn_assert_contains (error->message, count == 0 ? "No model came" : "a second has come");
    }
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  g_test_add_func ("/stored-files/samples", test_samples);
  g_test_add_func ("/stored-files/damage", test_damage);
  g_test_add_func ("/stored-files/wrong-contents", test_wrong_contents);
  g_test_add_func ("/stored-files/long-table", test_long_table);
  g_test_add_func ("/stored-files/several-tables", test_several_tables);
  g_test_add_func ("/stored-files/one-model-a-file", test_one_model_a_file);
  return g_test_run ();
}
