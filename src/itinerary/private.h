/* The inside of the document, for the files of this layer only.
 *
 * Nodes, wires and notes are kept in the order of their ids, which is that in which they were made.
 * So one that is removed and put back finds its old place.
 */
#pragma once

#include "itinerary/itinerary.h"

#include <math.h>

/* For a module's properties and an itinerary's parameters, which are searched one by one. */
#define ITN_MAX_ENTRIES 1000

typedef struct
{
  double x, y, width, height;
} ItnBounds;

/* A property of a node, or a parameter of an itinerary. */
typedef struct
{
  char *name;
  char *text;          /* NULL for a parameter that has no default */
  const char *folder;  /* interned: what a path in `text` is relative to; NULL for a default */
  int line;            /* or 0 */
  GPtrArray *comments; /* those before it in the file; or NULL */
} ItnEntry;

typedef struct _ItnHistory ItnHistory;
typedef struct _ItnLinks ItnLinks;

struct _ItnNode
{
  GObject parent_instance;
  guint id;
  char *label;
  char *type_name;
  const ItnModuleType *type;
  double x, y;           /* NAN while a loaded one waits for its place */
  GPtrArray *properties; /* ItnEntry: those of the type in its order, then unknown ones */
  ItnItinerary *embedded;
  int line;
  GPtrArray *comments;

  ItnItinerary *owner; /* borrowed; it stays while the history can bring the node back */
  gboolean attached;
  GPtrArray *wires[2];  /* by ItnSide; borrowed */
  ItnItinerary *pinned; /* a changed copy that stands in for the linked file */

  const ItnPortType *shared_type; /* see types.c */
  GArray *ports[2];               /* see ports.c */
  guint ports_generation[2];
  guint reached[2]; /* see connections.c */
};

struct _ItnWire
{
  GObject parent_instance;
  guint id;
  ItnItinerary *owner; /* borrowed; NULL while it is removed */
  ItnNode *nodes[2];   /* by ItnSide */
  char *missing[2];    /* the label where there is no node */
  char *ports[2];
  char *name;
  int line;
  GPtrArray *comments;
};

struct _ItnNote
{
  GObject parent_instance;
  guint id;
  ItnItinerary *owner; /* borrowed; NULL while it is removed */
  char *text;
  ItnBounds box;
  GPtrArray *comments;
};

/* The nodes that one node leads to, or comes from. */
typedef struct
{
  guint node_id, generation, mark;
} ItnReach;

struct _ItnItinerary
{
  GObject parent_instance;
  char *name, *description;
  GPtrArray *parameters; /* ItnEntry */
  GPtrArray *nodes, *wires, *notes;
  GHashTable *labels; /* label to node */
  guint n_dangling;
  GPtrArray *comments, *closing_comments;
  ItnNode *host, *entrance; /* borrowed */

  /* These count only on the outermost itinerary. */
  char *path;
  char *real_path;    /* with symbolic links followed */
  const char *folder; /* interned */
  gboolean moved;     /* its history may hold paths that are relative to another folder */
  guint generation;   /* new after each change that can alter ports */
  ItnHistory *history;
  ItnLinks *links;
  gboolean borrows_links; /* it is itself linked */

  GPtrArray *parameter_pairs;
  guint types_generation;
  ItnReach reach[2];
};

static inline ItnSide
itn_side_flip (ItnSide side)
{
  return side == ITN_SIDE_INPUT ? ITN_SIDE_OUTPUT : ITN_SIDE_INPUT;
}

static inline gboolean
itn_node_has_role (ItnNode *node, ItnRole role)
{
  return node->type != NULL && node->type->role == role;
}

/* The role of the inner modules that give a nested module the ports of one side. */
static inline ItnRole
itn_side_get_boundary_role (ItnSide side)
{
  return side == ITN_SIDE_INPUT ? ITN_ROLE_INLET : ITN_ROLE_OUTLET;
}

static inline gboolean
itn_wire_is_dangling (ItnWire *wire)
{
  return wire->nodes[ITN_SIDE_INPUT] == NULL || wire->nodes[ITN_SIDE_OUTPUT] == NULL;
}

static inline GPtrArray *
itn_comments_ref (GPtrArray *comments)
{
  return comments != NULL ? g_ptr_array_ref (comments) : NULL;
}

/* The itinerary that it is embedded in, or NULL. */
static inline ItnItinerary *
itn_itinerary_get_outer (ItnItinerary *self)
{
  return self->host != NULL ? self->host->owner : NULL;
}

static inline double
itn_limit_coordinate (double value)
{
  return isnan (value) ? 0 : CLAMP (value, -ITN_MAX_COORDINATE, ITN_MAX_COORDINATE);
}

/* Valid UTF-8 with no margins. `name` may be NULL. */
static inline char *
itn_tidy_name (const char *name)
{
  return g_strstrip (g_utf8_make_valid (name != NULL ? name : "", -1));
}

/* entries.c */
GPtrArray *itn_entries_new (void);
GPtrArray *itn_entries_dup (GPtrArray *entries);
ItnEntry *itn_entries_find (GPtrArray *entries, const char *name);
/* Adds the entry if it is not there. */
ItnEntry *
itn_entries_set (GPtrArray *entries, const char *name, const char *text, const char *folder);
/* Free only the array. */
const char **itn_entries_list_names (GPtrArray *entries);

/* node.c and wire.c */
ItnNode *itn_node_new (const char *type_name, const ItnModuleType *type, const char *label);
void itn_node_emit_changed (ItnNode *self);
ItnWire *itn_wire_new (void);
/* Between the nodes of `itinerary` that have the labels that `model` names. */
ItnWire *itn_wire_new_like (ItnWire *model, ItnItinerary *itinerary);
/* `label` is used if `node` is NULL. */
void
itn_wire_set_end (ItnWire *self, ItnSide side, ItnNode *node, const char *label, const char *port);
const char *itn_wire_get_label (ItnWire *self, ItnSide side);
void itn_wire_emit_changed (ItnWire *self);

/* note.c */
ItnNote *itn_note_new (const char *text, ItnBounds box);
ItnNote *itn_note_new_like (ItnNote *model);
ItnBounds itn_note_limit_box (ItnBounds box);
void itn_note_emit_changed (ItnNote *self);

/* itinerary.c. None of these is recorded in the history. */
/* A number that no other call gives, and never zero. */
guint itn_next_serial (void);
ItnItinerary *itn_itinerary_get_root (ItnItinerary *self);
/* `path` with symbolic links followed, as far as it exists. */
char *itn_find_real_path (const char *path);
void itn_itinerary_set_path (ItnItinerary *self, const char *path);
void itn_itinerary_forget_ports (ItnItinerary *self);
void itn_itinerary_attach_node (ItnItinerary *self, ItnNode *node);
void itn_itinerary_detach_node (ItnItinerary *self, ItnNode *node);
void itn_itinerary_attach_wire (ItnItinerary *self, ItnWire *wire);
void itn_itinerary_detach_wire (ItnItinerary *self, ItnWire *wire);
void itn_itinerary_attach_note (ItnItinerary *self, ItnNote *note);
void itn_itinerary_detach_note (ItnItinerary *self, ItnNote *note);
void itn_itinerary_emit_changed (ItnItinerary *self, gboolean alters_result);

/* copy.c: an outermost itinerary with the same ids and no history. */
ItnItinerary *itn_itinerary_copy (ItnItinerary *self);
ItnNode *itn_node_copy (ItnNode *node);

/* edits.c: parts of larger edits. They are recorded in the history, and check nothing. */
/* `numbers` (or NULL) remembers the last number given to each stem, which makes many calls quick.
 */
char *itn_itinerary_find_free_label (ItnItinerary *self, const char *wanted, GHashTable *numbers);
void itn_edit_insert_node (ItnItinerary *itinerary, ItnNode *node);
ItnWire *itn_edit_join (
    ItnItinerary *itinerary, ItnNode *from, const char *output, ItnNode *to, const char *input);
/* The wire keeps its id, name and place in the file. */
void itn_edit_move_wire_end (ItnWire *wire, ItnSide side, ItnNode *node, const char *port);

/* containment.c */
/* Whether it links to the file, however indirectly. */
gboolean itn_itinerary_links_to (ItnItinerary *self, const char *path);
/* Whether a module of it may link to `linked`. */
gboolean itn_itinerary_can_hold (ItnItinerary *self, ItnItinerary *linked, GError **error);
/* Whether the modules of `fragment` may be added to it. */
gboolean itn_itinerary_can_take_in (ItnItinerary *self, ItnItinerary *fragment, GError **error);

/* files.c: gives it a new path, and keeps those in it naming the same files. */
void itn_itinerary_move_to (ItnItinerary *self, const char *path);

/* links.c */
/* Refuses what is no regular file. */
ItnItinerary *itn_itinerary_load_linked (const char *path, GError **error);
void itn_links_free (ItnLinks *self);
void itn_itinerary_drop_links (ItnItinerary *self);
/* What a nested module holds or links to, borrowed. */
ItnItinerary *itn_node_get_inner (ItnNode *self, GError **error);
/* The same, but changes to it reach no other module that links to the file. */
ItnItinerary *itn_node_pin_inner (ItnNode *self, GError **error);
/* Lets a copy of `model` stand in for its linked file, and lends that. Only once for a node. */
ItnItinerary *itn_node_pin (ItnNode *self, ItnItinerary *model);

/* ports.c */
/* Whether its ports are known, which a placeholder's and a broken link's are not. */
gboolean itn_node_knows_ports (ItnNode *self);
/* The port as the descriptor declares it, or NULL. */
const ItnPort *itn_node_find_declared_port (ItnNode *self, ItnSide side, const char *name);
/* The Inlet or Outlet behind a port of a nested module, or NULL. */
ItnNode *itn_node_find_boundary (ItnNode *self, ItnSide side, const char *name);
/* The parameter that an Inlet sets, or NULL. */
const char *itn_node_get_inlet_parameter (ItnNode *self);

/* types.c. NULL if there is no such port. */
const ItnPortType *itn_node_get_port_type (ItnNode *self, ItnSide side, const char *name);

/* connections.c */
/* Whether both ports exist and fit each other. */
gboolean
itn_check_ports (ItnNode *from, const char *output, ItnNode *to, const char *input, GError **error);
gboolean itn_fail_port_taken (ItnNode *node, ItnSide side, const char *port, GError **error);
gboolean itn_check_port_free (ItnNode *node, ItnSide side, const char *port, GError **error);
gboolean itn_itinerary_closes_cycle (ItnItinerary *self, ItnNode *from, ItnNode *to);
gboolean itn_fail_cycle (GError **error);
/* Each node after all that feed it. Wires that close a cycle are passed over, and added to the
 * set `closing` unless it is NULL. */
GPtrArray *itn_itinerary_sort_nodes (ItnItinerary *self, GHashTable *closing);

/* arrange.c: gives each node whose x or y is NAN a place. */
void itn_itinerary_place_nodes (ItnItinerary *self);

/* assignments.c: applies those that set a property, and returns the others as name, value, ... */
GStrv itn_itinerary_assign (ItnItinerary *self,
                            const char *const *assignments,
                            const char *folder,
                            GError **error);

/* xml-read.c */
ItnItinerary *itn_itinerary_read (const char *xml, gsize length, const char *path, GError **error);
