/* The document: modules, wires and parameters. One thread at a time may use it.
 *
 * It can hold faults (an unknown type, a bad property, a wire to nothing), so that nothing in a
 * file is lost; analysis.h finds them. It is changed only through edits.h.
 */
#pragma once

#include <gio/gio.h>
#include <itinera/module/module.h>

/* The newest format that can be read, and the one that is written. */
#define ITN_FILE_FORMAT 1
#define ITN_MAX_FILE_BYTES (64 * 1024 * 1024)
/* Itineraries inside itineraries. */
#define ITN_MAX_NESTING 32
/* How far from the origin a module may stand. */
#define ITN_MAX_COORDINATE 1e8
/* The width or height of a note. */
#define ITN_MIN_NOTE_SIZE 20.0
#define ITN_MAX_NOTE_SIZE 10000.0

/* A module placed in an itinerary. Signals: "changed". */
#define ITN_TYPE_NODE (itn_node_get_type ())
G_DECLARE_FINAL_TYPE (ItnNode, itn_node, ITN, NODE, GObject)

/* Signals: "changed", when it is named. */
#define ITN_TYPE_WIRE (itn_wire_get_type ())
G_DECLARE_FINAL_TYPE (ItnWire, itn_wire, ITN, WIRE, GObject)

/* Plain text in a box on the canvas. Signals: "changed". */
#define ITN_TYPE_NOTE (itn_note_get_type ())
G_DECLARE_FINAL_TYPE (ItnNote, itn_note, ITN, NOTE, GObject)

/* Signals: "node-added" and "node-removed" (ItnNode), "wire-added" and "wire-removed" (ItnWire),
 * "note-added" and "note-removed" (ItnNote), and after any edit "changed" (gboolean: whether it
 * can alter a result, as moving cannot).
 * Properties: "name", "path", "modified", "can-undo", "can-redo". */
#define ITN_TYPE_ITINERARY (itn_itinerary_get_type ())
G_DECLARE_FINAL_TYPE (ItnItinerary, itn_itinerary, ITN, ITINERARY, GObject)

typedef enum
{
  ITN_SIDE_INPUT,
  ITN_SIDE_OUTPUT,
} ItnSide;

ItnItinerary *itn_itinerary_new (void);

/* A malformed file fails with its line. "-" loads standard input. For parsing, `path` is where the
 * text stands, or NULL. */
ItnItinerary *itn_itinerary_load (const char *path, GError **error);
ItnItinerary *itn_itinerary_parse (const char *xml, const char *path, GError **error);
char *itn_itinerary_to_xml (ItnItinerary *self);
/* Replaces `path` in one step and makes it the itinerary's path. Relative paths in it go on
 * naming the same files, and absolute ones into its folder become relative. An embedded itinerary
 * has the path, folder and modified state of the outermost one, and saves that. */
gboolean itn_itinerary_save (ItnItinerary *self, const char *path, GError **error);

const char *itn_itinerary_get_name (ItnItinerary *self);
/* A sentence that says what it does, or the empty text. */
const char *itn_itinerary_get_description (ItnItinerary *self);
/* Absolute; NULL until it is saved. */
const char *itn_itinerary_get_path (ItnItinerary *self);
/* What its paths are relative to: the file's folder, or the current one while it has no file. */
const char *itn_itinerary_get_folder (ItnItinerary *self);
gboolean itn_itinerary_is_modified (ItnItinerary *self);
/* For one that differs from its file in a way that no undo mends. It lasts until a save. */
void itn_itinerary_mark_modified (ItnItinerary *self);

/* Borrowed, in file order. */
GPtrArray *itn_itinerary_get_nodes (ItnItinerary *self);
GPtrArray *itn_itinerary_get_wires (ItnItinerary *self);
GPtrArray *itn_itinerary_get_notes (ItnItinerary *self);
/* Name, default, name, default, ... One that has no default shows the empty text. */
const char *const *itn_itinerary_get_parameters (ItnItinerary *self);
/* The module that it is embedded in, or NULL. */
ItnNode *itn_itinerary_get_host (ItnItinerary *self);
/* Linked itineraries are read once for their ports. This reads them again, and counts as a change
 * that is neither undone nor saved. */
void itn_itinerary_reload_links (ItnItinerary *self);

ItnNode *itn_itinerary_find_node (ItnItinerary *self, const char *label);
ItnNode *itn_itinerary_find_node_by_id (ItnItinerary *self, guint id);
ItnWire *
itn_itinerary_find_wire (ItnItinerary *self, ItnNode *node, ItnSide side, const char *port);

/* Whether this wire may be added, and if not, why. The canvas, the loader's checks and the
 * command line all ask here. A wire to a module that is not there gives way to a new one. */
gboolean itn_itinerary_can_connect (ItnItinerary *self,
                                    ItnNode *from,
                                    const char *output,
                                    ItnNode *to,
                                    const char *input,
                                    GError **error);

/* Fails, with a suggestion, if the type has no such property. */
gboolean itn_require_property (const ItnModuleType *type, const char *name, GError **error);
/* The registered type; or NULL, with a suggestion. */
const ItnModuleType *itn_require_module_type (const char *name, GError **error);

/* The property text that means just `text`, such as a chosen file's name, even if it holds "${". */
char *itn_text_protect (const char *text);

/* Ids are never zero, differ within the process, and last through undo and redo. */
guint itn_node_get_id (ItnNode *self);
const char *itn_node_get_label (ItnNode *self);
const char *itn_node_get_type_name (ItnNode *self);
/* NULL for a placeholder, whose type is unknown. */
const ItnModuleType *itn_node_get_module_type (ItnNode *self);
/* A module that the file does not place gets a place when it is loaded. */
void itn_node_get_position (ItnNode *self, double *x, double *y);
/* The text as written, or the default; NULL if there is no such property. */
const char *itn_node_get_text (ItnNode *self, const char *property);
/* The ports as they are now: grown, with one to spare; typed by their wires; a nested
 * itinerary's from its Inlets and Outlets; a placeholder's from its wires. Ends with { NULL },
 * and lasts until the next edit. */
const ItnPort *itn_node_get_ports (ItnNode *self, ItnSide side);
/* The itinerary embedded in a nested module, or NULL. */
ItnItinerary *itn_node_get_embedded (ItnNode *self);

guint itn_wire_get_id (ItnWire *self);
/* ITN_SIDE_OUTPUT is where the wire starts. NULL if the file names a module that is not there. */
ItnNode *itn_wire_get_node (ItnWire *self, ItnSide side);
const char *itn_wire_get_port (ItnWire *self, ItnSide side);
/* The empty text if it has none. */
const char *itn_wire_get_name (ItnWire *self);

guint itn_note_get_id (ItnNote *self);
const char *itn_note_get_text (ItnNote *self);
/* `x` and `y` are its top left corner. Any of the four may be NULL. */
void itn_note_get_box (ItnNote *self, double *x, double *y, double *width, double *height);
