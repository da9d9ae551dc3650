/* Files that others published, with the answers known for them. */
#include "reading.h"

typedef struct
{
  const char *file;
  gint64 rows;
  guint columns;
  const char *column; /* with its type and first cell */
  ItnType type;
  const char *first;
  ItnCsvOptions options;
} Published;

static const Published files[] = {
  { "tables/all.cars", 1902, 6, "column2", ITN_INTEGER, "1363818327000" },
  { "tables/penguins.csv", 344, 8, "bill_length_mm", ITN_REAL, "39.1" },
  { "tables/titanic.csv", 891, 11, "name", ITN_TEXT, "Braund, Mr. Owen Harris" },
  { "tables/weather.csv", 26115, 15, "time_hour", ITN_TIMESTAMP, "2013-01-01 06:00:00" },
  { "tables/airports.csv", 1458, 8, "faa", ITN_TEXT, "04G" },
  { "csv-real/worldbank-population-bom-title.csv", 264, 62, "1960", ITN_INTEGER, "54211" },
  { "csv-real/unsd-m49-leading-zeros.csv", 249, 15, "M49 Code", ITN_TEXT, "012" },
  { "csv-real/pendigits-no-header.csv", 3498, 17, "column17", ITN_INTEGER, "8" },
  { "csv-real/va-education-thousands-zeros.csv", 52, 9, "TOTAL", ITN_INTEGER, "12426" },
  { "csv-real/gistemp-cr-line-ends.csv", 133, 19, "Year", ITN_INTEGER, "1880" },
  { "csv-real/nhs-admissions-utf16le.csv",
    327,
    19,
    "Organisation_code",
    ITN_TEXT,
    "5C1",
    { .encoding = "UTF-16" } },
  { "csv-real/mexico-budget-cp1252.csv",
    114,
    8,
    "Gasto total 2011",
    ITN_REAL,
    "229932.5",
    { .encoding = "windows-1252", .skip_footer = 2 } },
  { "csv-real/star-wars-survey-two-headers.csv",
    1186,
    38,
    "RespondentID",
    ITN_INTEGER,
    "3292879998",
    { .encoding = "latin1", .header_rows = 2 } },
  { "csv-real/destatis-cpi-title-rows.csv",
    372,
    5,
    "Consumer price index 2015=100",
    ITN_REAL,
    "64",
    { .encoding = "latin1", .header_rows = 2, .skip_footer = 3, .missing = WORDS ("...") } },
};

static void
test_published (gconstpointer data)
{
  const Published *file = data;
  g_autofree char *path = itn_test_data (file->file);
  if (path == NULL)
    return;

  g_auto (Reading) reading = read_path (path, file->options, ITN_BATCH_ROWS);
  g_assert_cmpint (get_type (&reading, file->column), ==, file->type);
  assert_cell (&reading, file->column, 0, file->first);
  g_assert_cmpint (itn_table_get_n_rows (reading.table), ==, file->rows);
  g_assert_cmpuint (itn_schema_get_n_columns (itn_table_get_schema (reading.table)), ==,
                    file->columns);
}

static void
test_air_quality (void)
{
  g_autofree char *path = itn_test_data ("csv-real/airquality-semicolon-decimal-comma.csv");
  if (path == NULL)
    return;

  g_auto (Reading) reading = read_path (path, (ItnCsvOptions){ .missing = WORDS ("-200") }, 1000);
  assert_cell (&reading, "Date", 0, "2004-03-10");

  gint64 rows = itn_table_get_n_rows (reading.table);
  g_assert_cmpint (rows - count_missing (&reading, "Date"), ==, 9357);
  g_assert_cmpint (rows - count_missing (&reading, "CO(GT)"), ==, 7674);
  g_assert_cmpfloat_with_epsilon (sum_column (&reading, "CO(GT)") / 7674, 2.152750, 1e-6);
}

/* The expected reading is JSON that holds only text, which GVariant's notation also covers. */
static void
test_spectrum (gconstpointer name)
{
  g_autofree char *folder = itn_test_data ("csv-spectrum");
  if (folder == NULL)
    return;

  g_autofree char *csv_path = g_strdup_printf ("%s/%s.csv", folder, (const char *) name);
  g_autofree char *json_path = g_strdup_printf ("%s/%s.json", folder, (const char *) name);
  g_autofree char *json = itn_test_read (json_path);
  g_autoptr (GVariant) rows = g_variant_parse (G_VARIANT_TYPE ("aa{ss}"), json, NULL, NULL, NULL);
  g_auto (Reading) reading =
      read_path (csv_path, (ItnCsvOptions){ .types = WORDS ("*", "text") }, 2);

  g_assert_no_error (reading.error);
  g_assert_cmpint (itn_table_get_n_rows (reading.table), ==, g_variant_n_children (rows));
  for (gsize row = 0; row < g_variant_n_children (rows); row++)
    {
      g_autoptr (GVariantIter) cells = NULL;
      const char *column, *text;

      g_variant_get_child (rows, row, "a{ss}", &cells);
      while (g_variant_iter_next (cells, "{&s&s}", &column, &text))
        assert_cell (&reading, column, (gint64) row, text);
    }
}

void
add_public_tests (void)
{
  static const char *const spectrum[] = {
    "comma_in_quotes",
    "empty",
    "empty_crlf",
    "escaped_quotes",
    "json",
    "newlines",
    "newlines_crlf",
    "quotes_and_newlines",
    "simple",
    "simple_crlf",
    "utf8",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autofree char *path = g_strconcat ("/csv-read/public/", files[i].file, NULL);
      g_test_add_data_func (path, &files[i], test_published);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (spectrum); i++)
    {
      g_autofree char *path = g_strconcat ("/csv-read/public/spectrum/", spectrum[i], NULL);
      g_test_add_data_func (path, spectrum[i], test_spectrum);
    }
  g_test_add_func ("/csv-read/public/air-quality", test_air_quality);
}
