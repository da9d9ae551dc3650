/* The time from starting the program to its first whole frame, and its peak resident memory once
 * it has been up for a second. It needs a display. Each trial is a new process. */
#include "workbench/application.h"
#include "workbench/library.h"
#include <sys/resource.h>

#define TRIALS 7
#define STARTED "ITINERA_BENCH_STARTED"

enum
{
  WALL,
  PROCESSOR,
  MEMORY,
  N_FIGURES,
};

static double figures[N_FIGURES];

static void
report (gpointer application)
{
  struct rusage usage;

  getrusage (RUSAGE_SELF, &usage);
  figures[MEMORY] = (double) usage.ru_maxrss * 1024 / 1e6;
  for (int i = 0; i < N_FIGURES; i++)
    {
      char text[G_ASCII_DTOSTR_BUF_SIZE];

      g_print ("%s ", g_ascii_dtostr (text, sizeof text, figures[i]));
    }
  g_action_group_activate_action (application, "quit", NULL);
}

static void
on_painted (GdkFrameClock *clock)
{
  gint64 started = g_ascii_strtoll (g_getenv (STARTED), NULL, 10);
  struct timespec used;

  gdk_display_sync (gdk_display_get_default ());
  clock_gettime (CLOCK_PROCESS_CPUTIME_ID, &used);
  figures[WALL] = (double) (g_get_monotonic_time () - started) / 1e6;
  figures[PROCESSOR] = (double) used.tv_sec + (double) used.tv_nsec / 1e9;
  g_signal_handlers_disconnect_by_func (clock, on_painted, NULL);
  g_timeout_add_once (1000, report, g_application_get_default ());
}

static void
on_mapped (GtkWidget *window)
{
  g_signal_connect (gtk_widget_get_frame_clock (window), "after-paint", G_CALLBACK (on_painted),
                    NULL);
}

static void
on_window_added (GtkApplication *application, GtkWindow *window)
{
  g_signal_connect_after (window, "map", G_CALLBACK (on_mapped), NULL);
}

static int
be_the_workbench (int argc, char **argv)
{
  g_autoptr (ItnApplication) application = NULL;

  itn_application_choose_renderer ();
  application = itn_application_new ();
  g_signal_connect (application, "window-added", G_CALLBACK (on_window_added), NULL);
  return g_application_run (G_APPLICATION (application), argc, argv);
}

static void
try_once (const char *program, const char *file, double found[N_FIGURES][TRIALS], int trial)
{
  const char *command[] = { program, file, NULL };
  g_autofree char *now = g_strdup_printf ("%" G_GINT64_FORMAT, g_get_monotonic_time ());
  g_auto (GStrv) environment = g_environ_setenv (g_get_environ (), STARTED, now, TRUE);
  g_autofree char *output = NULL;
  g_autoptr (GError) error = NULL;
  char *rest;
  int status;

  if (!g_spawn_sync (NULL, (char **) command, environment, 0, NULL, NULL, &output, NULL, &status,
                     &error) ||
      !g_spawn_check_wait_status (status, &error))
    g_error ("%s", error->message);
  rest = output;
  for (int i = 0; i < N_FIGURES; i++)
    found[i][trial] = g_ascii_strtod (rest, &rest);
}

static int
compare (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static void
measure (const char *name, const char *program, const char *file)
{
  double found[N_FIGURES][TRIALS];

  for (int trial = 0; trial < TRIALS; trial++)
    try_once (program, file, found, trial);
  for (int i = 0; i < N_FIGURES; i++)
    qsort (found[i], TRIALS, sizeof (double), compare);
  g_print ("%-28s median %.2f s (slowest %.2f s), processor %.2f s, peak %.0f MB\n", name,
           found[WALL][TRIALS / 2], found[WALL][TRIALS - 1], found[PROCESSOR][TRIALS / 2],
           found[MEMORY][TRIALS - 1]);
}

int
main (int argc, char **argv)
{
  g_autofree char *example = itn_library_dup_shipped ("itineraries/train-and-score.itn");
  g_autofree char *home = itn_library_dup_shipped ("../../bench-home");

  if (g_getenv (STARTED) != NULL)
    return be_the_workbench (argc, argv);

  /* Not the preferences, nor the recovered work, of whoever runs this. */
  g_setenv ("XDG_CONFIG_HOME", home, TRUE);
  g_setenv ("XDG_DATA_HOME", home, TRUE);
  g_setenv ("XDG_STATE_HOME", home, TRUE);
  /* It is left to choose its renderer. */
  g_unsetenv ("GSK_RENDERER");
  g_unsetenv ("GDK_DEBUG");
  measure ("Window up, start page", argv[0], NULL);
  measure ("Window up, with an example", argv[0], example);
  return 0;
}
