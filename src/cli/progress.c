#include "cli/progress.h"

#include "cli/console.h"

#include <glib/gi18n.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define USUAL_WIDTH 80
#define MAX_MODULES_NAMED 8

static gboolean is_drawn;

static guint
get_terminal_width (void)
{
  struct winsize size = { 0 };

  return ioctl (STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 2 ? size.ws_col
                                                                          : USUAL_WIDTH;
}

static void
append_module (GString *line, const ItnVertex *vertex, const ItnModuleStatus *status)
{
  g_autofree char *label = itn_console_defuse (vertex->label, FALSE);
  guint64 rows = MAX (status->rows_in, status->rows_out);

  g_string_append_printf (line, " · %s", label);
  if (status->progress >= 0)
    g_string_append_printf (line, " %d%%", (int) (status->progress * 100));
  else if (rows > 0)
    g_string_append_printf (line, _ (" %llu rows"), (unsigned long long) rows);
}

void
itn_progress_draw (const ItnEvent *event)
{
  GPtrArray *vertices = itn_plan_get_analysis (event->plan)->top->vertices;
  g_autoptr (GString) line = g_string_new (NULL);
  g_autofree char *start = NULL;
  guint done = 0, named = 0;

  for (guint i = 0; i < vertices->len; i++)
    {
      const ItnVertex *vertex = vertices->pdata[i];
      const ItnModuleStatus *status = &event->modules[vertex->index];
      gboolean has_begun = status->time > 0 || status->state == ITN_MODULE_RUNNING;

      if (status->state == ITN_MODULE_DONE || status->state == ITN_MODULE_REUSED)
        done++;
      else if (has_begun && named++ < MAX_MODULES_NAMED)
        append_module (line, vertex, status);
    }
  start =
      g_strdup_printf (_ ("%.1f s · %u of %u modules done"), event->elapsed, done, vertices->len);
  g_string_prepend (line, start);
  itn_console_shorten (line, get_terminal_width () - 1);
  fprintf (stderr, "\r%s\033[K", line->str);
  is_drawn = TRUE;
}

void
itn_progress_erase (void)
{
  if (is_drawn)
    fputs ("\r\033[K", stderr);
  is_drawn = FALSE;
}
