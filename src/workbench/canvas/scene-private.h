/* What the files of the scene share. */
#pragma once

#include "workbench/canvas/scene.h"

struct _ItnScene
{
  GObject parent_instance;

  ItnItinerary *itinerary;
  gboolean stale; /* the document changed; many edits in a row cost one refresh */
  GPtrArray *figures, *links, *cards;
  GHashTable *figure_by_id, *link_by_id, *card_by_id; /* these own them */
  ItnLift lift;
};

void itn_scene_damage (ItnScene *self, ItnRect area);
