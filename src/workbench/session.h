/* One open itinerary, and all that follows it. The document and its parts are separate objects,
 * joined here. Main thread only.
 *
 * Signals: "changed", when the checks or the run have news, after the scene has been marked.
 */
#pragma once

#include "workbench/canvas/scene.h"
#include "workbench/checker.h"
#include "workbench/monitor/runner.h"

#define ITN_TYPE_SESSION (itn_session_get_type ())
G_DECLARE_FINAL_TYPE (ItnSession, itn_session, ITN, SESSION, GObject)

ItnSession *itn_session_new (ItnItinerary *itinerary);
/* Ends its run and its checks, whoever still holds a reference. */
void itn_session_close (ItnSession *self);

ItnItinerary *itn_session_get_itinerary (ItnSession *self);
ItnScene *itn_session_get_scene (ItnSession *self);
ItnChecker *itn_session_get_checker (ItnSession *self);
ItnRunner *itn_session_get_runner (ItnSession *self);

/* The latest event, unless an edit has made it out of date; or NULL. */
const ItnEvent *itn_session_get_current_event (ItnSession *self);
/* The file's name, or "Untitled". */
char *itn_session_dup_title (ItnSession *self);
