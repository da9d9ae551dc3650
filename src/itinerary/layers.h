/* A connected group of modules as columns, for automatic layout. For this layer only.
 *
 * A wire that passes columns has a slot in each, which keeps room for it. So every segment joins
 * two slots of neighbouring columns.
 */
#pragma once

#include "itinerary/private.h"

/* The room that a module needs around its centre, with its label and status below it. */
#define ITN_ROOM_ABOVE 40.0
#define ITN_ROOM_BELOW 100.0
#define ITN_ROOM_BESIDE 70.0

typedef struct _ItnSlot ItnSlot;

typedef struct
{
  ItnSlot *slots[2]; /* by ItnSide */
  double ports[2];   /* how far down its slot each end is, between 0 and 1 */
  ItnWire *wire;
} ItnSegment;

struct _ItnSlot
{
  ItnNode *node; /* NULL for a passing wire */
  guint index;   /* in `slots` */
  guint column, row;
  GPtrArray *segments[2]; /* by ItnSide; borrowed */
  double key;             /* for sorting */
  double y;
};

typedef struct
{
  GPtrArray *slots, *segments;
  GPtrArray *columns; /* of arrays of slots, from the top */
} ItnLayers;

/* `nodes` come each after all that feed it. Takes from `spare_slots` what passing wires use; those
 * for which there are too few are left out. */
ItnLayers *itn_layers_new (GPtrArray *nodes, guint *spare_slots);
void itn_layers_free (ItnLayers *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnLayers, itn_layers_free)

/* layers-order.c: orders each column so that few wires cross. Each slot's segments are then in the
 * order of their far ends. */
void itn_layers_order (ItnLayers *self);

/* layers-align.c: sets each `y`, so that chains run straight and forks are centred. */
void itn_layers_align (ItnLayers *self);
/* How much taller than usual its ports make a module, on either side of its centre. */
double itn_node_get_extra_room (ItnNode *node);
