/* What the files of the session share. */
#pragma once

#include "workbench/session.h"

typedef struct
{
  ItnScene *scene;
  ItnItinerary *document; /* borrowed: the one that the scene's itinerary is, or is embedded in */
  ItnChecker *checker;    /* of the document, as it was entered */
  ItnNode *host;          /* NULL at the top */
} ItnLevel;

struct _ItnSession
{
  GObject parent_instance;

  GPtrArray *documents; /* ItnItinerary, its own first */
  GPtrArray *trail;     /* ItnLevel, from the top to the one in view */
  ItnRunner *runner;
};

/* session.c */
void itn_session_add_document (ItnSession *self, ItnItinerary *itinerary);
/* Marks the scene and emits "changed". */
void itn_session_announce (ItnSession *self);

/* session-levels.c */
void itn_session_init_trail (ItnSession *self);
ItnLevel *itn_session_get_level (ItnSession *self);
/* Leaves any level that an edit has taken from its module. */
void itn_session_check_trail (ItnSession *self);

/* session-links.c */
void itn_session_set_open (ItnSession *self, gboolean open);
/* By any spelling. `path` may be NULL. */
gboolean itn_document_is_at (ItnItinerary *document, const char *path);
ItnItinerary *itn_session_open_link (ItnSession *self, const char *path, GError **error);
