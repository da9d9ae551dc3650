/* Copying modules, wires and notes from one itinerary into another. For this layer only. */
#pragma once

#include "itinerary/private.h"

/* Those of `items` as a set. `items` may be NULL. */
GHashTable *itn_set_new (GPtrArray *items);

/* Around the centres of the nodes and the whole of the notes. Either may be NULL. */
ItnBounds itn_measure (GPtrArray *nodes, GPtrArray *notes);
/* The same for nodes alone, but `x` and `y` are their middle. */
ItnBounds itn_measure_middle (GPtrArray *nodes);

/* To a round number, as people place modules. */
static inline double
itn_round_place (double value)
{
  return 10 * round (value / 10);
}

/* A new array of those that are neither Inlets nor Outlets. `nodes` may be NULL. */
GPtrArray *itn_nodes_without_boundaries (GPtrArray *nodes);

/* An itinerary with nothing in it, whose paths are relative to the same folder as `model`'s. */
ItnItinerary *itn_itinerary_new_beside (ItnItinerary *model);

typedef struct
{
  double dx, dy;
  GHashTable *copies;       /* gets each node's copy; or NULL */
  GPtrArray *nodes, *notes; /* get the copies, borrowed; or NULL */
} ItnTransplant;

/* Adds to `target`, as edits, copies of the nodes, the wires between them and the notes, all of
 * one itinerary. They keep their order. A label that is taken gets a number. */
void
itn_edit_transplant (ItnItinerary *target, GPtrArray *nodes, GPtrArray *notes, ItnTransplant how);

/* Declares a parameter after the others. `preset` may be NULL. */
void itn_edit_declare_parameter (ItnItinerary *target, const char *name, const char *preset);
