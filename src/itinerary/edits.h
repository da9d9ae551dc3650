/* Every change to a document is one of these, and can be undone. One that changes nothing leaves
 * no step. Edits of an embedded itinerary go to the history of the outermost one.
 */
#pragma once

#include "itinerary/itinerary.h"

/* Returns the node, borrowed. A NULL `label` is the type's title; a taken one gets a number. */
ItnNode *itn_edit_add_node (
    ItnItinerary *itinerary, const ItnModuleType *type, const char *label, double x, double y);
/* Removes its wires too. */
void itn_edit_remove_node (ItnItinerary *itinerary, ItnNode *node);
void itn_edit_move_node (ItnItinerary *itinerary, ItnNode *node, double x, double y);
/* Refuses a label that is empty or taken. */
gboolean
itn_edit_set_label (ItnItinerary *itinerary, ItnNode *node, const char *label, GError **error);
/* A NULL `text` restores the default, or removes a property that the type does not have. */
void
itn_edit_set_text (ItnItinerary *itinerary, ItnNode *node, const char *property, const char *text);
/* Puts `inner`, which may be NULL, inside a nested module. It adds a reference to `inner`, which
 * must not be embedded already and loses its own history. */
void itn_edit_embed (ItnItinerary *itinerary, ItnNode *node, ItnItinerary *inner);

/* Returns the wire, borrowed. */
ItnWire *itn_edit_connect (ItnItinerary *itinerary,
                           ItnNode *from,
                           const char *output,
                           ItnNode *to,
                           const char *input,
                           GError **error);
void itn_edit_disconnect (ItnItinerary *itinerary, ItnWire *wire);
/* NULL or the empty text takes the name away. Names need not differ. */
void itn_edit_set_wire_name (ItnItinerary *itinerary, ItnWire *wire, const char *name);

/* Returns the note, borrowed. */
ItnNote *itn_edit_add_note (
    ItnItinerary *itinerary, const char *text, double x, double y, double width, double height);
void itn_edit_remove_note (ItnItinerary *itinerary, ItnNote *note);
void itn_edit_set_note_text (ItnItinerary *itinerary, ItnNote *note, const char *text);
void itn_edit_set_note_box (
    ItnItinerary *itinerary, ItnNote *note, double x, double y, double width, double height);

void itn_edit_set_description (ItnItinerary *itinerary, const char *description);
void itn_edit_set_name (ItnItinerary *itinerary, const char *name);
/* A NULL `preset` removes the parameter. */
void itn_edit_set_parameter (ItnItinerary *itinerary, const char *name, const char *preset);
/* Rewrites its uses too. Refuses a name that cannot stand in ${...}, or that is in use. */
gboolean itn_edit_rename_parameter (ItnItinerary *itinerary,
                                    const char *old_name,
                                    const char *new_name,
                                    GError **error);

/* The edits between these two are undone as one. Groups may nest. */
void itn_edit_begin_group (ItnItinerary *itinerary);
void itn_edit_end_group (ItnItinerary *itinerary);

/* FALSE if there was nothing to do. */
gboolean itn_edit_undo (ItnItinerary *itinerary);
gboolean itn_edit_redo (ItnItinerary *itinerary);
