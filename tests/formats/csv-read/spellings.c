/* Small files as people save them, each with the table or the message that it must give. */
#include "reading.h"

typedef struct
{
  const char *name;
  const char *file;
  const char *table;   /* NULL if reading must fail */
  const char *message; /* part of the error or the notices; NULL if there must be none */
  ItnCsvOptions options;
} Example;

#define CLEAN "item:text,qty:integer,price:real / bolt,4,0.25 / nut,1200,1234.5"

static const Example layouts[] = {
  { "clean", "item,qty,price\nbolt,4,0.25\nnut,1200,1234.5\n", CLEAN },
  { "crlf", "item,qty,price\r\nbolt,4,0.25\r\nnut,1200,1234.5\r\n", CLEAN },
  { "cr", "item,qty,price\rbolt,4,0.25\rnut,1200,1234.5\r", CLEAN },
  { "mixed-ends", "item,qty,price\r\nbolt,4,0.25\n\n  \rnut,1200,1234.5", CLEAN },
  { "bom", "\xef\xbb\xbf\"item\",qty,price\nbolt,4,0.25\nnut,1200,1234.5\n\n\n", CLEAN },
  { "tabs", "item\tqty\tprice\nbolt\t4\t0.25\nnut\t1200\t1234.5\n", CLEAN },
  { "bars", "item|qty|price\nbolt|4|0.25\nnut|1200|1234.5\n", CLEAN },
  { "semicolons", "item;qty;price\nbolt;4;0.25\nnut;1200;1234.5\n", CLEAN },
  { "german", "item;qty;price\nbolt;4;0,25\nnut;1.200;1.234,5\n", CLEAN, "part thousands" },
  { "french", "item;qty;price\nbolt;4;0,25\nnut;1\u00a0200;1\u202f234,5\n", CLEAN },
  { "english", "item,qty,price\nbolt,4,0.25\nnut,\"1,200\",\"1,234.5\"\n", CLEAN },
  { "padding", "item , qty, price \n bolt , 4, \"0.25\" \n\"nut\" ,\t1200,1234.5 \n", CLEAN },
  { "all-quoted",
    "\"item\",\"qty\",\"price\"\n\"bolt\",\"4\",\"0.25\"\n\"nut\",\"1200\",\"1234.5\"", CLEAN },
  { "trailing", "item,qty,price,,\nbolt,4,0.25,,\nnut,1200,1234.5\n", CLEAN },
  { "sep-line", "sep=;\r\nitem;qty;price\r\nbolt;4;0,25\r\nnut;1200;1234,5\r\n", CLEAN },
  { "title", "Stock\nitem,qty,price\nbolt,4,0.25\nnut,1200,1234.5\n", CLEAN, "starts on line 2" },
  { "padded-titles",
    "Stock;;\nMade:;2024-01-05;\n;;\nitem;qty;price\nbolt;4;0,25\nnut;1200;1234,5\n", CLEAN,
    "starts on line 4" },
  { "skip", "a,\"b,c\nitem,qty,price\nbolt,4,0.25\nnut,1200,1234.5\n", CLEAN, NULL, { .skip = 1 } },
  { "footer",
    "item,qty,price\r\nbolt,4,0.25\r\nnut,1200,1234.5\r\n\r\nSource: us\r\n\r\n",
    CLEAN,
    NULL,
    { .skip_footer = 2 } },
  { "padding-rows", "item,qty,price\nbolt,4,0.25\nnut,1200,1234.5\n,,\n\n,,\n", CLEAN,
    "left out: 2, from line 4" },
  { "all-missing-rows", "a,b\n,\n1,2\n,\n,\n3,4\n,\n",
    "a:integer,b:integer / , / 1,2 / , / , / 3,4", "left out: 1, from line 7" },
  { "empty-rows-dropped",
    "item,qty,price\nbolt,4,0.25\n,,\nnut,1200,1234.5\n,,\n",
    CLEAN,
    NULL,
    { .empty_rows = ITN_CSV_EMPTY_ROWS_DROP } },
  { "empty-rows-kept",
    "a,b\n1,2\n,\n\n",
    "a:integer,b:integer / 1,2 / ,",
    NULL,
    { .empty_rows = ITN_CSV_EMPTY_ROWS_KEEP } },
  { "total", "item,qty\nbolt,4\nTotal,4\n", "item:text,qty:integer / bolt,4 / Total,4",
    "skip_footer" },
  { "no-header", "a,1\nb,2\n", "column1:text,column2:integer / a,1 / b,2", "looks like data" },
  { "no-header-set",
    "a,b\nc,d\n",
    "column1:text,column2:text / a,b / c,d",
    NULL,
    { .header = ITN_CSV_HEADER_NO } },
  { "names-given",
    "a,1\nb,2\n",
    "item:text,qty:integer / a,1 / b,2",
    NULL,
    { .names = WORDS ("item", "qty") } },
  { "names-over-words",
    "a,b\nc,d\n",
    "x:text,y:text / a,b / c,d",
    "was read as data",
    { .names = WORDS ("x", "y") } },
  { "names-repeated",
    "Item,Qty\na,1\n",
    "item:text,qty:integer / a,1",
    NULL,
    { .names = WORDS ("item", "qty") } },
  { "names-replaced",
    "p,q\na,1\n",
    "item:text,qty:real / a,1",
    NULL,
    { .header = ITN_CSV_HEADER_YES,
      .names = WORDS ("item", "qty"),
      .types = WORDS ("qty", "real") } },
  { "names-empty-last",
    "1,2,\n3,4,\n",
    "a:integer,b:integer,c:text / 1,2, / 3,4,",
    NULL,
    { .names = WORDS ("a", "b", "c") } },
  { "no-header-commas", "1,5;2,5\n3,5;4,5\n", "column1:real,column2:real / 1.5,2.5 / 3.5,4.5",
    "data" },
  { "years", "land,2020,2021\nx,5,6\n", "land:text,2020:integer,2021:integer / x,5,6" },
  { "two-headers",
    "item,mass\n,kg\nx,2\n",
    "item:text,mass kg:integer / x,2",
    NULL,
    { .header_rows = 2 } },
  { "units-row", "item,mass\n,kg\nx,2\n", "item:text,mass:text / ,kg / x,2", "header_rows" },
  { "names", "a,a,,a_2\n1,2,3,4\n", "a:integer,a_3:integer,column3:integer,a_2:integer / 1,2,3,4",
    "the second \"a\" is \"a_3\"" },
  { "unnamed-last", "a,b,\n1,2\n3,4,x\n", "a:integer,b:integer,column3:text / 1,2, / 3,4,x" },
  { "header-only", "a,b\n", "a:text,b:text" },
  { "bars-in-text", "id,tags\n1,a|b,\n2,c|d,\n", "id:integer,tags:text / 1,a|b / 2,c|d" },
  { "separator-set",
    "v\n1,5\n2,25\n",
    "v:real / 1.5 / 2.25",
    NULL,
    { .separator = ITN_CSV_SEPARATOR_SEMICOLON } },
  { "stray-quotes", "a,b\n5\" nail,1\n\"Hi\" she said,2\n6\",3\n",
    "a:text,b:integer / 5\" nail,1 / \"Hi\" she said,2 / 6\",3" },
  { "empty-text", "a,b\n\"\",1\n,2\n", "a:text,b:integer / '',1 / ,2" },
  { "empty-all-quoted", "\"a\",\"b\"\n\"\",\"1\"\n", "a:text,b:integer / ,1" },
  { "one-column", "a\nx\n\"\"\ny\n", "a:text / x /  / y" },
  { "padding-kept", "a,b\n x , 1\r\n", "a:text,b:integer /  x ,1", NULL, { .keep_padding = TRUE } },
  { "extra-empty", "item,qty,price\nbolt,4,0.2,\nnut,9,0.1,\n",
    "item:text,qty:integer,price:real / bolt,4,0.2 / nut,9,0.1" },
  { "short-filled",
    "a,b,c\r\n1\r\n2,x,3\r\n",
    "a:integer,b:text,c:integer / 1,, / 2,x,3",
    NULL,
    { .fill_short_rows = TRUE } },
  { "some-columns",
    "a,b,c\n1,x,3\n",
    "a:integer,c:integer / 1,3",
    NULL,
    { .columns = WORDS ("c", "a") } },
  { "latin", "a\ncaf\xe9 \x80\n", "a:text / café €", NULL, { .encoding = "windows-1252" } },
  { NULL }
};

static const Example values[] = {
  { "huge-integers", "id\n9007199254740992\n9007199254740993\n70000000000000000001\n",
    "id:text / 9007199254740992 / 9007199254740993 / 70000000000000000001",
    "\"70000000000000000001\" on line 4" },
  { "integer-limits", "n\n9223372036854775807\n-9223372036854775808\n+5\n\u22123\n",
    "n:integer / 9223372036854775807 / -9223372036854775808 / 5 / -3" },
  { "would-round", "n\n9007199254740993\n0.5\n", "n:text / 9007199254740993 / 0.5", "lose digits" },
  { "leading-zeros", "depot\n0042\n042\n4200\n", "depot:text / 0042 / 042 / 4200" },
  { "zeros-declared",
    "n\n0042\n3.0\n",
    "n:integer / 42 / 3",
    NULL,
    { .types = WORDS ("n", "integer") } },
  { "many-codes", "n\n01\n02\n03\n04\n10\n11\n12\n13\n",
    "n:text / 01 / 02 / 03 / 04 / 10 / 11 / 12 / 13" },
  { "repeated-mark", "n\n1\n2\n3\n4\n?\n?\n?\n?\n", "n:text / 1 / 2 / 3 / 4 / ? / ? / ? / ?",
    "line 8 and 1 more" },
  { "telephones", "tel\n+441632960001\n", "tel:text / +441632960001" },
  { "reals", "x\n1e3\n.5\n-2.5E-1\n7.\ninf\n", "x:real / 1000 / 0.5 / -0.25 / 7 / inf" },
  { "indian", "n\tm\n12,34,567\t1'000\n", "n:integer,m:integer / 1234567,1000" },
  { "bad-groups", "n,m\n1.23.4,12 34\n", "n:text,m:text / 1.23.4,12 34" },
  { "usual-marks", "region,units\nNA,5\nEU,NA\n,2\n",
    "region:text,units:integer / NA,5 / EU, / ,2" },
  { "column-marks",
    "region,units\nNA,5\nEU,-1\nx,-1.0\n-1,2\n",
    "region:text,units:integer / ,5 / EU, / x, / -1,2",
    NULL,
    { .column_missing = WORDS ("region", "NA", "units", "-1") } },
  { "marks", "a,b\n?,1\nx,?\n", "a:text,b:integer / ,1 / x,", NULL, { .missing = WORDS ("?") } },
  { "few-misfits", "n\n1\n2\n?\n4\nca. 5\n", "n:text / 1 / 2 / ? / 4 / ca. 5",
    "\"?\" on line 4, \"ca. 5\" on line 6" },
  { "currencies", "a\n$5\n€1.5\nEUR 3\n", "a:text / $5 / €1.5 / EUR 3", "a unit or a currency" },
  { "units", "a\n-5 kg\n12%\n", "a:text / -5 kg / 12%", "a unit or a currency" },
  { "codes", "a,b\nC101,Room 5\n", "a:text,b:text / C101,Room 5" },
  { "ambiguous-number", "k;v\na;1.234\n", "k:text,v:text / a,1.234", "Set \"decimal\"" },
  { "decimal-set",
    "k;v\na;1.234\n",
    "k:text,v:integer / a,1234",
    NULL,
    { .decimal = ITN_CSV_DECIMAL_COMMA } },
  { "three-decimals", "k\tv\na\t1.234\n", "k:text,v:real / a,1.234" },
  { "real-declared",
    "k;v\na;0,5\n",
    "k:text,v:real / a,0.5",
    NULL,
    { .types = WORDS ("v", "real") } },
  { "truth", "a,b\nTRUE,yes\nfalse,no\n", "a:boolean,b:text / true,yes / false,no" },
  { "truth-declared",
    "b\nyes\n0\n",
    "b:boolean / true / false",
    NULL,
    { .types = WORDS ("b", "boolean") } },
  { "all-declared",
    "a,b\n1,2\n",
    "a:category,b:text / 1,2",
    NULL,
    { .types = WORDS ("*", "text", "a", "category") } },
  { "day-first", "day\n04.07.2022\n23.07.2022\n02.08.2022\n",
    "day:date / 2022-07-04 / 2022-07-23 / 2022-08-02" },
  { "ambiguous-dates", "day\n04.07.2022\n02.08.2022\n", "day:text / 04.07.2022 / 02.08.2022",
    "\"04.07.2022\" on line 2 either the day or the month could come first. Set \"date_order\"" },
  { "order-set",
    "day\n04.07.2022\n2/8/69\n",
    "day:date / 2022-04-07 / 1969-02-08",
    NULL,
    { .date_order = ITN_CSV_DATES_MONTH_FIRST } },
  { "short-years", "day\n31/01/24\n", "day:text / 31/01/24", "two digits" },
  { "named-months", "day\n31 Jan 2024\n\"March 5, 2024\"\n2024/02/29\n1-Sept-2023\n",
    "day:date / 2024-01-31 / 2024-03-05 / 2024-02-29 / 2023-09-01" },
  { "no-such-day", "day\n2023-02-28\n2023-02-29\n", "day:text / 2023-02-28 / 2023-02-29",
    "on line 3" },
  { "times", "at\n1/31/2024 12:05 AM\n1/31/2024 1:05:09 pm\n2024-02-01T03:04:05.25Z\n2024-02-02\n",
    "at:timestamp / 2024-01-31 00:05:00 / 2024-01-31 13:05:09 / 2024-02-01 03:04:05.25 / "
    "2024-02-02 00:00:00" },
  { "zones", "at\n2024-01-01T00:30:00+01:00\n2024-01-01 10:00 -0530\n",
    "at:timestamp / 2023-12-31 23:30:00 / 2024-01-01 15:30:00", "converted to UTC" },
  { "nanoseconds", "at\n2024-01-01 00:00:00.123456789\n",
    "at:text / 2024-01-01 00:00:00.123456789" },
  { NULL }
};

static const Example faults[] = {
  { "empty", "\n \n", NULL, "data.csv is empty" },
  { "extra-field", "item,qty,price\nbolt,4,0.2,\nnut,9,0.1,x\n", NULL,
    "data.csv line 3: \"x\" is field 4" },
  { "too-few-names", "a\n1,5\n2,5\n", NULL, "line 2: \"5\" is field 2" },
  { "names-too-few",
    "1,2,3\n",
    NULL,
    "has 3 columns, but \"names\" lists 2",
    { .names = WORDS ("a", "b") } },
  { "names-too-many",
    "1,2\n",
    NULL,
    "has 2 columns, but \"names\" lists 3",
    { .names = WORDS ("a", "b", "c") } },
  { "short-row", "a,b\n\"x\ny\",2\n3\n", NULL, "line 4: the row has 1 of the table's 2 fields" },
  { "unclosed", "a,b\n\"x\ny\",\"2\n3,4\n", NULL, "line 3: a quote opens here" },
  { "unclosed-header", "\"a,b\n1,2\n", NULL, "line 1: a quote opens here" },
  { "closed-by-next", "a,b\n1,\"x\n2,\"y\"\n", NULL, "line 2: a quote opens here" },
  { "not-utf8", "a\né\ncaf\xe9\n", NULL, "line 3: this is not UTF-8 text. Set \"encoding\"" },
  { "not-utf8-header", "caf\xe9\n1\n", NULL, "line 1: this is not UTF-8" },
  { "not-ascii",
    "a\r\nb\r\ncaf\xe9\n",
    NULL,
    "line 3: this is not ASCII",
    { .encoding = "ASCII" } },
  { "no-encoding", "a\n", NULL, "no encoding called \"klingon\"", { .encoding = "klingon" } },
  { "no-column", "qty\n1\n", NULL, "no column \"qyt\"", { .types = WORDS ("qyt", "real") } },
  { "time-in-date",
    "d\n2024-01-01 10:00\n",
    NULL,
    "Change the type to timestamp",
    { .types = WORDS ("d", "date") } },
  { "ambiguous-declared",
    "d\n04.07.2022\n",
    NULL,
    "Set \"date_order\"",
    { .types = WORDS ("d", "date") } },
  { NULL }
};

static void
test_example (gconstpointer data)
{
  const Example *example = data;
  g_autofree char *path = itn_test_write ("data.csv", example->file);
  const gint64 sizes[] = { ITN_BATCH_ROWS, 1 };

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      g_auto (Reading) reading = read_path (path, example->options, sizes[i]);

      if (example->table == NULL)
        {
          g_assert_nonnull (reading.error);
          itn_assert_contains (reading.error->message, example->message);
          continue;
        }
      g_assert_no_error (reading.error);
      itn_assert_table (reading.table, example->table);
      if (example->message != NULL)
        itn_assert_contains (reading.notices->str, example->message);
      else
        g_assert_cmpstr (reading.notices->str, ==, "");
    }
}

static void
add_examples (const char *group, const Example *examples)
{
  for (const Example *example = examples; example->name != NULL; example++)
    {
      g_autofree char *path = g_strdup_printf ("/csv-read/%s/%s", group, example->name);
      g_test_add_data_func (path, example, test_example);
    }
}

void
add_spelling_tests (void)
{
  add_examples ("layout", layouts);
  add_examples ("values", values);
  add_examples ("faults", faults);
}
