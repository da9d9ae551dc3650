#include "support/running.h"

#include "support/files.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

#define WATCHDOG_SECONDS 60

G_GNUC_PRINTF (2, 3)
static void
append_markup (GString *xml, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_markup_vprintf_escaped (format, arguments);
  va_end (arguments);
  g_string_append (xml, text);
}

/* The wires go last, because they may not stand inside a module that embeds an itinerary. */
static void
sketch_module (GStrv words, GString *xml, GString *wires)
{
  append_markup (xml, "<module label='%s' type='%s'>", words[0], words[1]);
  for (GStrv word = words + 2; *word != NULL && !g_str_equal (*word, "{"); word++)
    {
      char *mark = strpbrk (*word, "=<");

      g_assert_nonnull (mark);
      g_autofree char *name = g_strndup (*word, mark - *word);

      if (*mark == '=')
        {
          append_markup (xml, "<property name='%s'>%s</property>", name, mark + 1);
          continue;
        }

      g_auto (GStrv) from = g_strsplit (mark + 1, ".", 2);

      append_markup (wires, "<wire from='%s' output='%s' to='%s' input='%s'/>\n", from[0], from[1],
                     words[0], name);
    }
}

/* Reads entries up to a "}" or the end, and returns what follows. */
static GStrv
sketch_itinerary (GStrv entries, GString *xml)
{
  g_autoptr (GString) wires = g_string_new (NULL);

  g_string_append (xml, "<itinerary format='1'>\n");
  while (*entries != NULL)
    {
      const char *entry = g_strstrip (*entries++);
      g_auto (GStrv) words = NULL;

      if (*entry == '\0')
        continue;
      if (g_str_equal (entry, "}"))
        break;
      g_assert_true (g_shell_parse_argv (entry, NULL, &words, NULL));
      if (g_str_equal (words[0], "parameter"))
        {
          g_auto (GStrv) parts = g_strsplit (words[1], "=", 2);

          append_markup (xml, "<parameter name='%s' default='%s'/>\n", parts[0], parts[1]);
          continue;
        }
      sketch_module (words, xml, wires);
      if (g_str_has_suffix (entry, "{"))
        entries = sketch_itinerary (entries, xml);
      g_string_append (xml, "</module>\n");
    }
  g_string_append_printf (xml, "%s</itinerary>\n", wires->str);
  return entries;
}

char *
itn_test_sketch (const char *sketch)
{
  g_autoptr (GString) text = g_string_new (sketch);
  GString *xml = g_string_new (NULL);

  /* A space before it tells a brace that nests from that of a ${parameter}. */
  g_string_replace (text, " {", " {;", 0);
  g_string_replace (text, " }", " ;};", 0);

  g_auto (GStrv) entries = g_strsplit (text->str, ";", -1);

  sketch_itinerary (entries, xml);
  return g_string_free (xml, FALSE);
}

ItnPlan *
itn_test_plan_xml (const char *xml, GError **error)
{
  g_autofree char *path = itn_test_path ("test.itn");
  g_autoptr (ItnItinerary) itinerary = itn_itinerary_parse (xml, path, error);

  return itinerary != NULL ? itn_plan_new (itinerary, NULL, g_get_home_dir (), error) : NULL;
}

ItnPlan *
itn_test_plan (const char *sketch)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *xml = itn_test_sketch (sketch);
  ItnPlan *plan = itn_test_plan_xml (xml, &error);

  g_assert_no_error (error);
  return plan;
}

ItnEvent *
itn_test_run_plan (ItnPlan *plan, guint threads, const ItnRunOptions *options)
{
  g_autoptr (ItnPool) pool = itn_pool_new (threads);
  g_autoptr (ItnRun) run = itn_run_new (plan, pool, options);

  itn_run_complete (run, NULL);
  return itn_run_take_event (run);
}

ItnEvent *
itn_test_run_xml (const char *xml, guint threads, const ItnRunOptions *options)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (ItnPlan) plan = itn_test_plan_xml (xml, &error);

  g_assert_no_error (error);
  return itn_test_run_plan (plan, threads, options);
}

ItnEvent *
itn_test_run (const char *sketch, guint threads, const ItnRunOptions *options)
{
  g_autofree char *xml = itn_test_sketch (sketch);

  return itn_test_run_xml (xml, threads, options);
}

void
itn_test_expect_output (const char *sketch, const char *expected)
{
  static const ItnRunOptions tight = { .batch_rows = 2, .wire_bytes = 1 };

  for (guint threads = 1; threads <= 4; threads += 3)
    {
      g_free (itn_test_write ("out", "left from before"));

      g_autoptr (ItnEvent) event = itn_test_run (sketch, threads, threads == 1 ? &tight : NULL);

      g_assert_no_error (event->error);
      g_assert_cmpint (event->state, ==, ITN_RUN_DONE);
      itn_assert_file ("out", expected);
    }
}

char *
itn_test_expect_failure (const char *sketch)
{
  g_autoptr (ItnEvent) event = itn_test_run (sketch, 2, &(ItnRunOptions){ .batch_rows = 2 });

  g_assert_cmpint (event->state, ==, ITN_RUN_FAILED);
  return g_strdup (event->error->message);
}

char *
itn_test_expect_refusal (const char *sketch)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *xml = itn_test_sketch (sketch);
  g_autoptr (ItnPlan) plan = itn_test_plan_xml (xml, &error);

  g_assert_null (plan);
  return g_strdup (error->message);
}

ItnRun *
itn_test_run_new (const char *sketch, ItnPool *pool, gint64 batch_rows)
{
  g_autoptr (ItnPlan) plan = itn_test_plan (sketch);

  return itn_run_new (plan, pool, &(ItnRunOptions){ .batch_rows = batch_rows, .wire_bytes = 1 });
}

ItnEvent *
itn_test_complete (ItnRun *run)
{
  g_autoptr (GError) error = NULL;
  gboolean done = itn_run_complete (run, &error);

  g_assert_no_error (error);
  g_assert_true (done);
  return itn_run_take_event (run);
}

char *
itn_test_peek (const char *name)
{
  g_autofree char *path = itn_test_path (name);

  return g_file_test (path, G_FILE_TEST_EXISTS) ? itn_test_read (path) : NULL;
}

void
itn_test_await_file (const char *name, const char *part)
{
  for (;; g_usleep (200))
    {
      g_autofree char *text = itn_test_peek (name);

      if (text != NULL && strstr (text, part) != NULL)
        return;
    }
}

const ItnVertex *
itn_test_vertex (ItnPlan *plan, const char *path)
{
  GPtrArray *vertices = itn_plan_get_analysis (plan)->vertices;

  for (guint i = 0; i < vertices->len; i++)
    {
      const ItnVertex *vertex = g_ptr_array_index (vertices, i);

      if (g_str_equal (vertex->path, path))
        return vertex;
    }
  g_error ("There is no module \"%s\"", path);
}

const ItnModuleStatus *
itn_test_module (ItnEvent *event, const char *path)
{
  return &event->modules[itn_test_vertex (event->plan, path)->index];
}

const ItnWireStatus *
itn_test_wire (ItnEvent *event, const char *path, guint input)
{
  return &event->wires[itn_test_vertex (event->plan, path)->inputs[input].edge->index];
}

guint
itn_test_count_grown (ItnEvent *event)
{
  guint count = 0;

  for (guint i = 0; i < event->n_wires; i++)
    count += event->wires[i].grown != FALSE;
  return count;
}

ItnEvent *
itn_test_await_module (ItnRun *run, const char *path, ItnModuleState state)
{
  for (;;)
    {
      g_autoptr (ItnEvent) event = itn_run_take_event (run);

      if (itn_test_module (event, path)->state == state)
        return g_steal_pointer (&event);
      g_assert_no_error (event->error);
      g_assert_false (itn_run_state_has_ended (event->state));
      g_usleep (200);
    }
}

static char *watched;

static void
report_hang (int signal_number)
{
  if (write (STDERR_FILENO, watched, strlen (watched)) < 0)
    _exit (EXIT_FAILURE);
  abort ();
}

void
itn_test_watchdog (const char *what)
{
  alarm (0);
  g_clear_pointer (&watched, g_free);
  if (what == NULL)
    return;
  watched = g_strdup_printf ("No end came to: %s\n", what);
  sigaction (SIGALRM, &(struct sigaction){ .sa_handler = report_hang }, NULL);
  alarm (WATCHDOG_SECONDS);
}
