/* A layer of a scene as square images, drawn when first seen and kept until they are damaged.
 * Panning then draws only what comes into view, and an edit only what it touched.
 */
#pragma once

#include "workbench/canvas/draw.h"
#include <gtk/gtk.h>

typedef struct _ItnTiles ItnTiles;

ItnTiles *itn_tiles_new (ItnLayer layer);
void itn_tiles_free (ItnTiles *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnTiles, itn_tiles_free)

/* Drops the tiles if this differs from before. `look` needs no `cr`. `scale` is the screen's. */
void itn_tiles_set_look (ItnTiles *self, ItnBrush look, int scale);
/* `area` is in the document's coordinates; NULL is everything. */
void itn_tiles_damage (ItnTiles *self, const ItnRect *area);
/* `view` is in the document's coordinates times the zoom. */
void itn_tiles_snapshot (ItnTiles *self, ItnScene *scene, ItnRect view, GtkSnapshot *snapshot);
