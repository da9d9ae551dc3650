/* itinera-workbench [FILE...] */
#include "workbench/application.h"

int
main (int argc, char **argv)
{
  g_autoptr (ItnApplication) application = NULL;

  itn_application_choose_renderer ();
  application = itn_application_new ();
  g_set_application_name ("Itinera");
  return g_application_run (G_APPLICATION (application), argc, argv);
}
