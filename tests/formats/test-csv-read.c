#include "csv-read/reading.h"

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  add_spelling_tests ();
  add_large_tests ();
  add_scanner_tests ();
  add_public_tests ();
  return g_test_run ();
}
