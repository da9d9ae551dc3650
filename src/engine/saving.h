/* What actors use to put themselves in a checkpoint and take themselves out again.
 * Values, batches and scopes are stored once each, and named by an index; -1 stands for NULL.
 */
#pragma once

#include "engine/actor.h"

#define ITN_PACKETS_FORMAT "a(yti)"
/* Values, batches, then scopes with the top one last. */
#define ITN_GRAPH_FORMAT "(avava(ta(tbb" ITN_PACKETS_FORMAT ")a(bmv)))"

/* The graph must be frozen. Returns a full reference. */
GVariant *itn_graph_save (ItnScope *top, GError **error);
/* Fills a new top scope. */
gboolean itn_graph_load (ItnScope *top, GVariant *saved, GError **error);

gint32 itn_saver_add_value (ItnSaver *self, ItnValue *value);
gint32 itn_saver_add_batch (ItnSaver *self, ItnBatch *batch);
gint32 itn_saver_add_scope (ItnSaver *self, ItnScope *scope);
GVariant *itn_saver_add_packets (ItnSaver *self, const ItnPackets *packets);
/* Takes `error`. The checkpoint fails with the first. */
void itn_saver_fail (ItnSaver *self, GError *error);

/* New references. An index that names nothing fails the load, and gives NULL. */
ItnValue *itn_loader_dup_value (ItnLoader *self, gint32 index);
ItnBatch *itn_loader_dup_batch (ItnLoader *self, gint32 index);
gboolean itn_loader_fill_scope (ItnLoader *self, gint32 index, ItnScope *scope);
gboolean itn_loader_fill_packets (ItnLoader *self, GVariant *saved, ItnPackets *packets);
/* Takes `error`; NULL means that the checkpoint does not fit its itinerary. Returns FALSE. */
gboolean itn_loader_fail (ItnLoader *self, GError *error);
