/* Places for modules that a file does not place: a column to the right of all that feeds each
 * one, level with its first feeder if there is room, and otherwise below what is there.
 */
#include "itinerary/private.h"

#include <math.h>

#define LEFT 40.0
#define TOP 60.0
#define COLUMN_WIDTH 160.0
#define ROW_HEIGHT 120.0

static gboolean
is_placed (ItnNode *node)
{
  return node != NULL && !isnan (node->x) && !isnan (node->y);
}

/* The first free y in the column that holds `x`, or in the one before or after it. */
static double *
get_free_y (GHashTable *columns, double x, double (*to_whole) (double))
{
  gpointer column = GINT_TO_POINTER ((int) to_whole ((x - LEFT) / COLUMN_WIDTH));
  double *y = g_hash_table_lookup (columns, column);

  if (y == NULL)
    {
      y = g_new (double, 1);
      *y = -ITN_MAX_COORDINATE;
      g_hash_table_insert (columns, column, y);
    }
  return y;
}

static void
occupy (GHashTable *columns, ItnNode *node)
{
  double *before = get_free_y (columns, node->x, floor);
  double *after = get_free_y (columns, node->x, ceil);

  *before = MAX (*before, node->y + ROW_HEIGHT);
  *after = MAX (*after, node->y + ROW_HEIGHT);
}

static void
place (GHashTable *columns, ItnNode *node)
{
  double x = NAN, y = NAN;

  for (guint i = 0; i < node->wires[ITN_SIDE_INPUT]->len; i++)
    {
      ItnWire *wire = node->wires[ITN_SIDE_INPUT]->pdata[i];
      ItnNode *feeder = wire->nodes[ITN_SIDE_OUTPUT];

      if (is_placed (feeder))
        {
          x = fmax (x, feeder->x + COLUMN_WIDTH);
          y = isnan (y) ? feeder->y : y;
        }
    }
  if (isnan (node->x))
    node->x = isnan (x) ? LEFT : MIN (x, ITN_MAX_COORDINATE);
  if (isnan (node->y))
    {
      y = fmax (isnan (y) ? TOP : y, *get_free_y (columns, node->x, floor));
      node->y = fmin (fmax (y, *get_free_y (columns, node->x, ceil)), ITN_MAX_COORDINATE);
    }
}

void
itn_itinerary_place_nodes (ItnItinerary *self)
{
  g_autoptr (GHashTable) columns = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GPtrArray) order = itn_itinerary_sort_nodes (self, NULL);

  for (guint i = 0; i < order->len; i++)
    if (is_placed (order->pdata[i]))
      occupy (columns, order->pdata[i]);
  for (guint i = 0; i < order->len; i++)
    if (!is_placed (order->pdata[i]))
      {
        place (columns, order->pdata[i]);
        occupy (columns, order->pdata[i]);
      }
}
