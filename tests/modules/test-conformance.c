/* Tries every module in the registry. */
#include "support/conformance.h"
#include "support/files.h"

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  for (const ItnModuleType *const *type = itn_registry_get_modules (); *type != NULL; type++)
    itn_conformance_add_tests (*type);
  return g_test_run ();
}
