#include "module/settings.h"
#include "support/files.h"
#include "support/tables.h"

typedef struct
{
  gint64 count;
  double share;
  int side;
  char *path;
  ItnColumnName by;
  ItnColumnNames others;
  ItnExpression *keep;
} Settings;

static const ItnProperty properties[] = {
  ITN_PROPERTY (INTEGER, "count", Settings, count, .title = "Count", .minimum = 1, .maximum = 9),
  ITN_PROPERTY (REAL, "share", Settings, share, .title = "Share"),
  ITN_PROPERTY (CHOICE, "side", Settings, side, .choices = ITN_CHOICES ({ "left" }, { "right" })),
  ITN_PROPERTY (PATH, "path", Settings, path, .required = TRUE, .replaced_by = "path"),
  ITN_PROPERTY (COLUMN, "by", Settings, by, .accepts = ITN_TYPE_BIT (ITN_REAL)),
  ITN_PROPERTY (COLUMNS, "others", Settings, others, .title = "Others"),
  ITN_PROPERTY (EXPRESSION, "keep", Settings, keep, .gives = ITN_BOOLEAN),
  { NULL },
};

static const ItnModuleType type = {
  .inputs = ITN_PORTS ({ "path", &itn_path_type, .optional = TRUE }, { "table", &itn_table_type }),
  .properties = properties,
  .settings_size = sizeof (Settings),
};

static void
add_line (const ItnProperty *property, const GError *error, gpointer lines)
{
  g_string_append_printf (lines, "%s\n", error->message);
}

/* `texts` are parted by "|". */
static ItnSettings *
new_settings (const char *texts, guint64 connected, GString *faults)
{
  g_autoptr (ItnParameters) parameters = itn_parameters_new (NULL);
  g_auto (GStrv) split = g_strsplit (texts, "|", -1);
  g_auto (GStrv) folders = g_strsplit ("/a /a /a /a /a /a /a", " ", -1);
  ItnPropertyTexts written = { &type, split, folders, connected };

  return itn_settings_new (&written, parameters, add_line, faults, NULL);
}

static ItnSettings *
bind (ItnSettings *settings, const char *columns, gboolean partial, GString *faults)
{
  g_autoptr (ItnBatch) batch = itn_test_batch (columns);
  ItnPortColumns inputs[] = { { NULL }, { itn_batch_get_schema (batch), partial } };

  return itn_settings_bind (settings, inputs, add_line, faults, NULL);
}

static void
test_values (void)
{
  g_autoptr (GString) faults = g_string_new (NULL);
  g_autoptr (ItnSettings) read = new_settings (" 3\n|0.25|Right|b.csv|x|n, x|n > 1", 0, faults);
  g_autoptr (ItnSettings) bound = bind (read, "n:integer,x:real", FALSE, faults);
  const Settings *settings = itn_settings_get_data (bound);

  g_assert_cmpint (settings->count, ==, 3);
  g_assert_cmpfloat (settings->share, ==, 0.25);
  g_assert_cmpint (settings->side, ==, 1);
  g_assert_cmpstr (settings->path, ==, "/a/b.csv");
  g_assert_cmpint (settings->by.index, ==, 1);
  g_assert_cmpint (settings->others.indexes[0], ==, 0);
  g_assert_cmpint (settings->others.indexes[1], ==, 1);
  g_assert_cmpint (itn_expression_get_type (settings->keep), ==, ITN_BOOLEAN);
  g_assert_true (itn_settings_are_bound (bound));
}

static void
test_every_fault (void)
{
  g_autoptr (GString) faults = g_string_new (NULL);

  g_assert_null (new_settings ("10|0,5|lfet||x|n, n|n >", 0, faults));
  itn_assert_contains (faults->str, "Count: 10 is too large. The most is 9.");
  itn_assert_contains (faults->str, "Share: \"0,5\" is not a number.");
  itn_assert_contains (faults->str, "Did you mean \"left\"?");
  itn_assert_contains (faults->str, "path: This is empty.");
  itn_assert_contains (faults->str, "Others: \"n\" is listed twice.");
  itn_assert_contains (faults->str, "keep: ");

  g_assert_null (new_settings ("1|0|left|b.csv|||", 1, faults));
  itn_assert_contains (faults->str, "input is connected too");
}

static void
test_columns (void)
{
  g_autoptr (GString) faults = g_string_new (NULL);
  g_autoptr (ItnSettings) read = new_settings ("1|0|left||x|gone|n + 1", 1, faults);
  g_autoptr (ItnSettings) unsure = bind (read, "x:real", TRUE, faults);

  g_assert_false (itn_settings_are_bound (unsure));
  g_assert_cmpstr (faults->str, ==, "");

  g_assert_null (bind (read, "n:integer,x:text", FALSE, faults));
  itn_assert_contains (faults->str, "\"x\" has the type text");
  itn_assert_contains (faults->str, "\"gone\"");
  itn_assert_contains (faults->str, "gives integer values, not true or false");
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  g_test_add_func ("/settings/values", test_values);
  g_test_add_func ("/settings/every-fault", test_every_fault);
  g_test_add_func ("/settings/columns", test_columns);
  return g_test_run ();
}
