#include "workbench/session.h"

#include "workbench/monitor/marks.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

struct _ItnSession
{
  GObject parent_instance;

  ItnScene *scene;
  ItnChecker *checker;
  ItnRunner *runner;
};

G_DEFINE_FINAL_TYPE (ItnSession, itn_session, G_TYPE_OBJECT)

static guint changed_signal;

static void
on_news (ItnSession *self)
{
  itn_marks_apply (self->scene, itn_checker_get_problems (self->checker),
                   itn_session_get_current_event (self));
  g_signal_emit (self, changed_signal, 0);
}

static void
itn_session_finalize (GObject *object)
{
  ItnSession *self = ITN_SESSION (object);

  itn_session_close (self);
  g_object_unref (self->runner);
  g_object_unref (self->checker);
  g_object_unref (self->scene);
  G_OBJECT_CLASS (itn_session_parent_class)->finalize (object);
}

static void
itn_session_class_init (ItnSessionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = itn_session_finalize;
  changed_signal = itn_signal_new ("changed", ITN_TYPE_SESSION);
}

static void
itn_session_init (ItnSession *self)
{
}

ItnSession *
itn_session_new (ItnItinerary *itinerary)
{
  ItnSession *self = g_object_new (ITN_TYPE_SESSION, NULL);

  self->scene = itn_scene_new (itinerary);
  self->checker = itn_checker_new (itinerary);
  self->runner = itn_runner_new (itinerary);
  itn_follow (self->checker, "checked", on_news, self);
  itn_follow (self->runner, "changed", on_news, self);
  /* A run may have written what another module reads. */
  itn_follow (self->runner, "ended", itn_checker_queue, self->checker);
  return self;
}

void
itn_session_close (ItnSession *self)
{
  g_object_run_dispose (G_OBJECT (self->runner));
  g_object_run_dispose (G_OBJECT (self->checker));
}

ItnItinerary *
itn_session_get_itinerary (ItnSession *self)
{
  return itn_scene_get_itinerary (self->scene);
}

ItnScene *
itn_session_get_scene (ItnSession *self)
{
  return self->scene;
}

ItnChecker *
itn_session_get_checker (ItnSession *self)
{
  return self->checker;
}

ItnRunner *
itn_session_get_runner (ItnSession *self)
{
  return self->runner;
}

const ItnEvent *
itn_session_get_current_event (ItnSession *self)
{
  return itn_runner_is_outdated (self->runner) ? NULL : itn_runner_get_event (self->runner);
}

char *
itn_session_dup_title (ItnSession *self)
{
  const char *path = itn_itinerary_get_path (itn_session_get_itinerary (self));

  return path != NULL ? g_filename_display_basename (path) : g_strdup (_ ("Untitled"));
}
