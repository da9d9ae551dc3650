/* Lays out each connected group of modules in layers, and finds it a clear place. */
#include "itinerary/arrange.h"

#include "itinerary/edits.h"
#include "itinerary/history.h"
#include "itinerary/layers.h"
#include "itinerary/transplant.h"

#define LEFT 40.0
#define TOP 60.0
#define COLUMN_PITCH 160.0
#define JUNCTION_SAVING 20.0
#define GROUP_GAP 20.0
/* A gap holds the name of a wire up to this many characters. */
#define NAME_CHARACTERS 24
#define CHARACTER_WIDTH 7.0

/* These keep a tangle or a crowd from taking long. Past them it is laid out less well. */
#define MAX_PASSING_SLOTS 50000
#define MAX_LOOKS 5000000

typedef struct
{
  ItnItinerary *itinerary;
  GHashTable *moving; /* the set of nodes to place */
  void (*put) (ItnNode *node, double x, double y);
  gboolean follows_feeders; /* a group goes to the right of the fixed modules that feed it */
  double left, top;         /* of the next group's centres */
  GArray *obstacles;        /* ItnBounds */
  double floor;             /* below all of them */
  guint spare_slots, looks;
} Layout;

static void
add_obstacle (Layout *self, ItnBounds box)
{
  g_array_append_val (self->obstacles, box);
  self->floor = fmax (self->floor, box.y + box.height);
}

/* The room for modules whose centres fill `centres`. */
static ItnBounds
widen (ItnBounds centres)
{
  return (ItnBounds){ centres.x - ITN_ROOM_BESIDE, centres.y - ITN_ROOM_ABOVE,
                      centres.width + 2 * ITN_ROOM_BESIDE,
                      centres.height + ITN_ROOM_ABOVE + ITN_ROOM_BELOW };
}

/* How far down `box` must go to be clear. */
static double
find_drop (Layout *self, ItnBounds box)
{
  double y = box.y, tried = NAN;

  while (y != tried && y < self->floor)
    {
      tried = y;
      if (self->looks > MAX_LOOKS)
        return 10 * ceil ((self->floor - box.y) / 10);
      self->looks += self->obstacles->len;
      for (guint i = 0; i < self->obstacles->len; i++)
        {
          const ItnBounds *other = &g_array_index (self->obstacles, ItnBounds, i);

          if (box.x < other->x + other->width && other->x < box.x + box.width &&
              y < other->y + other->height && other->y < y + box.height)
            y += 10 * ceil ((other->y + other->height - y) / 10);
        }
    }
  return y - box.y;
}

static double
find_saving (GPtrArray *column)
{
  for (guint i = 0; i < column->len; i++)
    {
      ItnNode *node = ((ItnSlot *) column->pdata[i])->node;

      if (node != NULL && !itn_node_has_role (node, ITN_ROLE_QUEUE) &&
          !itn_node_has_role (node, ITN_ROLE_SHARE))
        return 0;
    }
  return JUNCTION_SAVING;
}

static double *
place_columns (ItnLayers *layers)
{
  double *places = g_new0 (double, layers->columns->len);

  for (guint i = 0; i < layers->segments->len; i++)
    {
      ItnSegment *segment = layers->segments->pdata[i];
      double *gap = &places[segment->slots[ITN_SIDE_INPUT]->column];
      double length = fmin ((double) g_utf8_strlen (segment->wire->name, -1), NAME_CHARACTERS);

      *gap = fmax (*gap, itn_round_place (length * CHARACTER_WIDTH + 100));
    }
  for (guint c = 1; c < layers->columns->len; c++)
    places[c] = places[c - 1] +
                fmax (places[c], COLUMN_PITCH - find_saving (layers->columns->pdata[c - 1]) -
                                     find_saving (layers->columns->pdata[c]));
  return places;
}

/* Sets the offsets that put the group right of its fixed feeders and level with the first. */
static gboolean
follow_feeders (Layout *self, ItnLayers *layers, const double *places, double *dx, double *dy)
{
  gboolean found = FALSE;

  for (guint i = 0; self->follows_feeders && i < layers->slots->len; i++)
    {
      ItnSlot *slot = layers->slots->pdata[i];

      for (guint w = 0; slot->node != NULL && w < slot->node->wires[ITN_SIDE_INPUT]->len; w++)
        {
          ItnWire *wire = slot->node->wires[ITN_SIDE_INPUT]->pdata[w];
          ItnNode *feeder = wire->nodes[ITN_SIDE_OUTPUT];

          if (feeder == NULL || g_hash_table_contains (self->moving, feeder))
            continue;
          *dx = fmax (found ? *dx : -HUGE_VAL, feeder->x + COLUMN_PITCH - places[slot->column]);
          *dy = found ? *dy : feeder->y - slot->y;
          found = TRUE;
        }
    }
  return found;
}

static void
place_group (Layout *self, GPtrArray *nodes)
{
  g_autoptr (ItnLayers) layers = itn_layers_new (nodes, &self->spare_slots);
  g_autofree double *places = place_columns (layers);
  double top = INFINITY, bottom = -INFINITY, first = INFINITY, dx = self->left, dy;
  gboolean is_stacked;
  ItnBounds box;
  double drop;

  itn_layers_order (layers);
  itn_layers_align (layers);
  for (guint i = 0; i < nodes->len; i++)
    {
      ItnSlot *slot = layers->slots->pdata[i];

      first = fmin (first, slot->y);
      top = fmin (top, slot->y - itn_node_get_extra_room (slot->node));
      bottom = fmax (bottom, slot->y + itn_node_get_extra_room (slot->node));
    }
  dy = self->top - first;
  is_stacked = !follow_feeders (self, layers, places, &dx, &dy);
  box = widen ((ItnBounds){ dx, top + dy, places[layers->columns->len - 1], bottom - top });
  drop = find_drop (self, box);
  box.y += drop;
  add_obstacle (self, box);
  if (is_stacked)
    self->top = box.y + box.height + GROUP_GAP + ITN_ROOM_ABOVE;
  for (guint i = 0; i < nodes->len; i++)
    {
      ItnSlot *slot = layers->slots->pdata[i];

      self->put (slot->node, places[slot->column] + dx, slot->y + dy + drop);
    }
}

/* Maps `start`, and each moving node that wires join it to, to `group`. */
static void
spread (Layout *self, GHashTable *groups, ItnNode *start, GPtrArray *group)
{
  g_autoptr (GPtrArray) found = g_ptr_array_new ();

  g_hash_table_insert (groups, start, group);
  g_ptr_array_add (found, start);
  for (guint next = 0; next < found->len; next++)
    for (ItnSide side = 0; side < 2; side++)
      {
        GPtrArray *wires = ((ItnNode *) found->pdata[next])->wires[side];

        for (guint i = 0; i < wires->len; i++)
          {
            ItnNode *far = ((ItnWire *) wires->pdata[i])->nodes[itn_side_flip (side)];

            if (g_hash_table_contains (self->moving, far) &&
                g_hash_table_insert (groups, far, group))
              g_ptr_array_add (found, far);
          }
      }
}

/* The groups are stacked in the order of their first members in `nodes`. */
static void
lay_out (Layout self, GPtrArray *nodes)
{
  g_autoptr (GHashTable) moving = itn_set_new (nodes);
  g_autoptr (GArray) obstacles = g_array_new (FALSE, FALSE, sizeof (ItnBounds));
  g_autoptr (GHashTable) group_of = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) groups =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GPtrArray) order = itn_itinerary_sort_nodes (self.itinerary, NULL);

  self.moving = moving;
  self.obstacles = obstacles;
  self.floor = -INFINITY;
  self.spare_slots = MAX_PASSING_SLOTS;
  for (guint i = 0; i < self.itinerary->notes->len; i++)
    add_obstacle (&self, ((ItnNote *) self.itinerary->notes->pdata[i])->box);
  for (guint i = 0; i < nodes->len; i++)
    if (!g_hash_table_contains (group_of, nodes->pdata[i]))
      {
        g_ptr_array_add (groups, g_ptr_array_new ());
        spread (&self, group_of, nodes->pdata[i], groups->pdata[groups->len - 1]);
      }
  for (guint i = 0; i < order->len; i++)
    {
      ItnNode *node = order->pdata[i];

      if (g_hash_table_contains (moving, node))
        g_ptr_array_add (g_hash_table_lookup (group_of, node), node);
      else
        add_obstacle (&self, widen ((ItnBounds){ node->x, node->y }));
    }
  for (guint i = 0; i < groups->len; i++)
    place_group (&self, groups->pdata[i]);
}

static void
fill_in_place (ItnNode *node, double x, double y)
{
  node->x = isnan (node->x) ? itn_limit_coordinate (x) : node->x;
  node->y = isnan (node->y) ? itn_limit_coordinate (y) : node->y;
}

void
itn_itinerary_place_nodes (ItnItinerary *self)
{
  g_autoptr (GPtrArray) unplaced = g_ptr_array_new ();

  for (guint i = 0; i < self->nodes->len; i++)
    {
      ItnNode *node = self->nodes->pdata[i];

      if (isnan (node->x) || isnan (node->y))
        g_ptr_array_add (unplaced, node);
    }
  if (unplaced->len > 0)
    lay_out ((Layout){ self, NULL, fill_in_place, TRUE, LEFT, TOP }, unplaced);
}

static void
move (ItnNode *node, double x, double y)
{
  itn_edit_move_node (node->owner, node, x, y);
}

static int
compare_heights (gconstpointer first, gconstpointer second)
{
  const ItnNode *a = *(ItnNode *const *) first, *b = *(ItnNode *const *) second;

  return (a->y > b->y) - (a->y < b->y);
}

void
itn_edit_arrange (ItnItinerary *itinerary, GPtrArray *nodes)
{
  g_autoptr (GPtrArray) sorted = g_ptr_array_new ();
  ItnBounds bounds;

  g_ptr_array_extend (sorted, nodes != NULL ? nodes : itinerary->nodes, NULL, NULL);
  g_ptr_array_sort (sorted, compare_heights);
  bounds = itn_measure (sorted, NULL);
  itn_history_begin_edit (itinerary);
  lay_out ((Layout){ itinerary, NULL, move, FALSE, bounds.x, bounds.y }, sorted);
  itn_history_end_edit (itinerary);
}
