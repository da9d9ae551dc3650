/* One open itinerary, and all that follows it. The document and its parts are separate objects,
 * joined here. Main thread only.
 *
 * One level is in view: the itinerary itself, or one nested in it. An embedded level is part of
 * the document around it. A linked one is a document of its own, with its own history and file.
 *
 * Signals: "changed", when the checks, the run or any of its documents have news, after the scene
 * has been marked; "scene-changed", when another level has come into view; "documents-changed",
 * when a linked document has joined; "revealed" (const ItnRect *), when that part of the
 * scene should be scrolled to.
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

/* Its own document, whichever level is in view. */
ItnItinerary *itn_session_get_itinerary (ItnSession *self);
/* Its own document, then the linked ones that have been entered. The array holds references. */
GPtrArray *itn_session_dup_documents (ItnSession *self);
ItnRunner *itn_session_get_runner (ItnSession *self);

/* The level in view, and the checker that knows it. Both last until "scene-changed". */
ItnScene *itn_session_get_scene (ItnSession *self);
ItnChecker *itn_session_get_checker (ItnSession *self);

/* The latest event, unless an edit has made it out of date; or NULL. */
const ItnEvent *itn_session_get_current_event (ItnSession *self);
/* The file's name, or "Untitled". */
char *itn_session_dup_title (ItnSession *self);

/* How many nested modules lie around the level in view. */
guint itn_session_get_depth (ItnSession *self);
ItnItinerary *itn_session_get_itinerary_at (ItnSession *self, guint depth);
/* Whether the level in view is, or lies in, a linked document. */
gboolean itn_session_is_in_link (ItnSession *self);
/* Whether it is, or lies in, the itinerary in this file. */
gboolean itn_session_is_inside (ItnSession *self, const char *path);
/* The module that holds the level at `depth`, which is from 1 to that of the level in view. */
ItnNode *itn_session_get_host (ItnSession *self, guint depth);
/* Shows what is inside `node`, a nested module of the level in view. */
gboolean itn_session_enter (ItnSession *self, ItnNode *node, GError **error);
/* Goes back out to the level at `depth`, and selects the module that was left. */
void itn_session_leave (ItnSession *self, guint depth);
/* In any of its documents, at any depth; or NULL. */
ItnNode *itn_session_find_node (ItnSession *self, guint id);
/* Goes to the level that has this wire, or else this module, selects it and scrolls to it.
 * Either id may be 0. FALSE if neither is there. */
gboolean itn_session_reveal (ItnSession *self, guint node_id, guint wire_id);

/* Whether this session, or any, has the file open with changes that are not saved. */
gboolean itn_session_has_unsaved (ItnSession *self, const char *path);
gboolean itn_sessions_have_unsaved (const char *path);
