/* itinera convert and describe. */
#include "support/command.h"
#include "support/files.h"

static void
test_late_decimal (void)
{
  g_autoptr (GString) csv = g_string_new ("qty\n");
  g_auto (ItnOutcome) described = { 0 };
  g_auto (ItnOutcome) converted = { 0 };
  double sum = 0;

  for (int i = 0; i < 30000; i++)
    g_string_append (csv, "1\n");
  g_string_append (csv, "2.75\n");
  g_free (itn_test_write ("a.csv", csv->str));

  described = itn_command_expect ("describe a.csv", 0);
  g_assert_true (
      g_str_has_prefix (described.out, "column,type,rows,missing,bytes\nqty,real,30001,0,"));
  converted = itn_command_expect ("convert a.csv -", 0);
  for (char *at = converted.out + strlen ("qty\n"); *at != '\0'; at++)
    sum += g_ascii_strtod (at, &at);
  g_assert_cmpfloat (sum, ==, 30002.75);

  g_free (itn_test_write ("b.csv", "old\n"));
  itn_command_expect_message ("convert a.csv b.csv --set 'types=qty: integer'", 1, "line 30002");
  itn_assert_file ("b.csv", "old\n");
}

static void
test_describe_a_pipe (void)
{
  g_autoptr (GSubprocess) process = itn_command_start ("describe -");
  g_auto (ItnOutcome) outcome =
      itn_command_finish (process, "id,\"a,b\",day\n1,x,\n,y,\n3,z,2024-02-29\n");

  g_assert_cmpint (outcome.status, ==, 0);
  g_assert_true (g_regex_match_simple ("^column,type,rows,missing,bytes\n"
                                       "id,integer,3,1,[1-9]\\d*\n"
                                       "\"a,b\",text,3,0,[1-9]\\d*\n"
                                       "day,date,3,2,[1-9]\\d*\n$",
                                       outcome.out, 0, 0));
}

static void
test_formats_by_extension (void)
{
  g_free (itn_test_write ("${a}.TSV", "a\tb\n1\tx,y\n"));
  itn_command_expect_message ("convert ${a}.TSV b.csv", 0, "");
  itn_assert_file ("b.csv", "a,b\n1,\"x,y\"\n");
  itn_command_expect_message ("convert b.csv c.tsv", 0, "");
  itn_assert_file ("c.tsv", "a\tb\n1\tx,y\n");
  itn_command_expect_message ("convert absent.csv d.csv", 1, "absent.csv");
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  g_test_add_func ("/convert/late-decimal", test_late_decimal);
  g_test_add_func ("/convert/describe-a-pipe", test_describe_a_pipe);
  g_test_add_func ("/convert/formats-by-extension", test_formats_by_extension);
  return g_test_run ();
}
