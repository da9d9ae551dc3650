/* Edits that place and wire modules together. Each is one step to undo, and one that fails leaves
 * the document as it was. Nodes and wires that they return are borrowed.
 */
#pragma once

#include "itinerary/itinerary.h"

/* A Queue or Share fed by this output. A wire that is there already goes on from the junction,
 * and keeps its name. NULL if there is no such output. */
ItnNode *itn_edit_add_junction (
    ItnItinerary *itinerary, ItnRole role, ItnNode *from, const char *output, double x, double y);

/* Connects. If the output has a wire, it does so through a Share: the one that the output feeds
 * or belongs to, or a new one. Returns the wire that reaches `input`. */
ItnWire *itn_edit_branch (ItnItinerary *itinerary,
                          ItnNode *from,
                          const char *output,
                          ItnNode *to,
                          const char *input,
                          GError **error);
gboolean itn_itinerary_can_branch (ItnItinerary *self,
                                   ItnNode *from,
                                   const char *output,
                                   ItnNode *to,
                                   const char *input,
                                   GError **error);

/* Leads the wire through the free ports of `node` that fit it best. */
gboolean itn_edit_splice (ItnItinerary *itinerary, ItnNode *node, ItnWire *wire, GError **error);
/* With a NULL `node`, it asks about a new module of this type. */
gboolean itn_itinerary_can_splice (ItnItinerary *self,
                                   const ItnModuleType *type,
                                   ItnNode *node,
                                   ItnWire *wire);

/* The port of a new module that best takes, or gives, this type; or NULL. */
const char *itn_module_type_find_input (const ItnModuleType *self, const ItnPortType *given);
const char *itn_module_type_find_output (const ItnModuleType *self, const ItnPortType *taken);

/* The module that reads a file with this extension, or NULL. */
const ItnModuleType *itn_file_get_module_type (const char *path);
/* Adds that module, labelled after the file. An itinerary is linked, unless that would make this
 * one contain itself. */
ItnNode *
itn_edit_add_file (ItnItinerary *itinerary, const char *path, double x, double y, GError **error);
