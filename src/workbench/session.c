#include "workbench/session-private.h"

#include "workbench/monitor/marks.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (ItnSession, itn_session, G_TYPE_OBJECT)

static guint changed_signal;

void
itn_session_announce (ItnSession *self)
{
  itn_marks_apply (itn_session_get_scene (self),
                   itn_checker_get_problems (itn_session_get_checker (self)), self->runner);
  g_signal_emit (self, changed_signal, 0);
}

void
itn_session_add_document (ItnSession *self, ItnItinerary *itinerary)
{
  g_ptr_array_add (self->documents, g_object_ref (itinerary));
  itn_follow (itinerary, "changed", itn_session_check_trail, self);
  itn_follow (itinerary, "notify::path", itn_session_check_trail, self);
  itn_follow (itinerary, "notify::modified", itn_session_announce, self);
}

static void
itn_session_finalize (GObject *object)
{
  ItnSession *self = ITN_SESSION (object);

  itn_session_close (self);
  g_object_unref (self->runner);
  g_ptr_array_unref (self->trail);
  g_ptr_array_unref (self->documents);
  G_OBJECT_CLASS (itn_session_parent_class)->finalize (object);
}

static void
itn_session_class_init (ItnSessionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = itn_session_finalize;
  changed_signal = itn_signal_new ("changed", ITN_TYPE_SESSION);
  itn_signal_new ("scene-changed", ITN_TYPE_SESSION);
  itn_signal_new ("documents-changed", ITN_TYPE_SESSION);
  g_signal_new ("revealed", ITN_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, G_TYPE_POINTER);
}

static void
itn_session_init (ItnSession *self)
{
  self->documents = g_ptr_array_new_with_free_func (g_object_unref);
}

ItnSession *
itn_session_new (ItnItinerary *itinerary)
{
  ItnSession *self = g_object_new (ITN_TYPE_SESSION, NULL);

  self->runner = itn_runner_new (itinerary);
  itn_session_add_document (self, itinerary);
  itn_session_init_trail (self);
  itn_follow (self->runner, "changed", itn_session_announce, self);
  itn_session_set_open (self, TRUE);
  return self;
}

void
itn_session_close (ItnSession *self)
{
  itn_session_set_open (self, FALSE);
  g_object_run_dispose (G_OBJECT (self->runner));
  for (guint i = 0; i < self->documents->len; i++)
    g_signal_handlers_disconnect_by_data (self->documents->pdata[i], self);
  for (guint i = 0; i < self->trail->len; i++)
    g_object_run_dispose (G_OBJECT (((ItnLevel *) self->trail->pdata[i])->checker));
}

ItnItinerary *
itn_session_get_itinerary (ItnSession *self)
{
  return self->documents->pdata[0];
}

GPtrArray *
itn_session_dup_documents (ItnSession *self)
{
  GPtrArray *itineraries = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < self->documents->len; i++)
    g_ptr_array_add (itineraries, g_object_ref (self->documents->pdata[i]));
  return itineraries;
}

ItnScene *
itn_session_get_scene (ItnSession *self)
{
  return itn_session_get_level (self)->scene;
}

ItnChecker *
itn_session_get_checker (ItnSession *self)
{
  return itn_session_get_level (self)->checker;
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
