#include "itinerary/edits.h"

#include "itinerary/history.h"
#include "itinerary/paths.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>

static gboolean
holds (ItnItinerary *itinerary, ItnNode *node)
{
  return node->attached && node->owner == itinerary;
}

/* "Filter 2" that is taken gives "Filter 3", not "Filter 2 2". */
char *
itn_itinerary_find_free_label (ItnItinerary *self, const char *wanted, GHashTable *numbers)
{
  const char *space = strrchr (wanted, ' ');
  guint64 number = 1;
  gboolean has_number =
      space != NULL && g_ascii_string_to_unsigned (space + 1, 10, 1, G_MAXINT, &number, NULL);
  g_autofree char *stem =
      has_number ? g_strndup (wanted, (gsize) (space - wanted)) : g_strdup (wanted);
  char *label = g_strdup (wanted);

  if (itn_itinerary_find_node (self, label) == NULL)
    return label;
  if (numbers != NULL)
    number = MAX (number, GPOINTER_TO_SIZE (g_hash_table_lookup (numbers, stem)));
  while (itn_itinerary_find_node (self, label) != NULL)
    {
      g_free (label);
      label = g_strdup_printf ("%s %" G_GUINT64_FORMAT, stem, ++number);
    }
  if (numbers != NULL)
    g_hash_table_insert (numbers, g_steal_pointer (&stem), GSIZE_TO_POINTER (number));
  return label;
}

/* Dangling wires that name this node now reach it, as they would once the file is loaded. */
static void
adopt_wires (ItnItinerary *itinerary, ItnNode *node)
{
  g_autoptr (GPtrArray) orphans = g_ptr_array_new ();

  for (guint i = 0; itinerary->n_dangling > 0 && i < itinerary->wires->len; i++)
    {
      ItnWire *wire = itinerary->wires->pdata[i];

      if (g_strcmp0 (wire->missing[ITN_SIDE_INPUT], node->label) == 0 ||
          g_strcmp0 (wire->missing[ITN_SIDE_OUTPUT], node->label) == 0)
        g_ptr_array_add (orphans, wire);
    }
  for (guint i = 0; i < orphans->len; i++)
    {
      ItnWire *orphan = orphans->pdata[i];
      g_autoptr (ItnWire) wire = itn_wire_new_like (orphan, itinerary);

      ITN_APPLY (WIRE, itinerary, .wire = orphan);
      ITN_APPLY (WIRE, itinerary, .wire = wire);
    }
}

/* The wire that the itinerary around has on the port that this Inlet or Outlet stands for. */
static ItnWire *
find_outer_wire (ItnItinerary *itinerary, ItnNode *node, ItnSide *side)
{
  ItnNode *host = itinerary->host;

  *side = itn_node_has_role (node, ITN_ROLE_INLET) ? ITN_SIDE_INPUT : ITN_SIDE_OUTPUT;
  if (host == NULL || !itn_node_has_role (node, itn_side_get_boundary_role (*side)))
    return NULL;
  return itn_itinerary_find_wire (host->owner, host, *side, node->label);
}

void
itn_edit_insert_node (ItnItinerary *itinerary, ItnNode *node)
{
  itn_history_begin_edit (itinerary);
  ITN_APPLY (NODE, itinerary, .node = node);
  adopt_wires (itinerary, node);
  itn_history_end_edit (itinerary);
}

ItnNode *
itn_edit_add_node (
    ItnItinerary *itinerary, const ItnModuleType *type, const char *label, double x, double y)
{
  g_autofree char *wanted = itn_tidy_name (label);
  const char *title = type->title != NULL ? _ (type->title) : type->name;
  g_autofree char *free_label =
      itn_itinerary_find_free_label (itinerary, *wanted != '\0' ? wanted : title, NULL);
  g_autoptr (ItnNode) node = itn_node_new (type->name, type, free_label);

  node->x = itn_limit_coordinate (x);
  node->y = itn_limit_coordinate (y);
  itn_edit_insert_node (itinerary, node);
  return node;
}

void
itn_edit_remove_node (ItnItinerary *itinerary, ItnNode *node)
{
  ItnSide outer_side;
  ItnWire *outer;

  g_return_if_fail (holds (itinerary, node));

  itn_history_begin_edit (itinerary);
  outer = find_outer_wire (itinerary, node, &outer_side);
  if (outer != NULL)
    itn_edit_disconnect (itinerary->host->owner, outer);
  for (int side = 0; side < 2; side++)
    while (node->wires[side]->len > 0)
      itn_edit_disconnect (itinerary, node->wires[side]->pdata[node->wires[side]->len - 1]);
  ITN_APPLY (NODE, itinerary, .node = node);
  itn_history_end_edit (itinerary);
}

void
itn_edit_move_node (ItnItinerary *itinerary, ItnNode *node, double x, double y)
{
  g_return_if_fail (holds (itinerary, node));

  x = itn_limit_coordinate (x);
  y = itn_limit_coordinate (y);
  if (x != node->x || y != node->y)
    ITN_APPLY (POSITION, itinerary, .node = node, .x = x, .y = y);
}

gboolean
itn_edit_set_label (ItnItinerary *itinerary, ItnNode *node, const char *label, GError **error)
{
  g_autofree char *tidy = itn_tidy_name (label);
  ItnNode *holder = itn_itinerary_find_node (itinerary, tidy);
  ItnWire *outer;
  ItnSide side;

  g_return_val_if_fail (holds (itinerary, node), FALSE);

  if (*tidy == '\0')
    return itn_fail (error, ITN_ERROR_ITINERARY, _ ("A label cannot be empty."));
  if (holder == node)
    return TRUE;
  if (holder != NULL)
    return itn_fail (error, ITN_ERROR_ITINERARY,
                     _ ("Another module is labelled \"%s\". Choose a different label."), tidy);

  itn_history_begin_edit (itinerary);
  outer = find_outer_wire (itinerary, node, &side);
  ITN_APPLY (LABEL, itinerary, .node = node, .text = g_strdup (tidy));
  if (outer != NULL)
    ITN_APPLY (PORT, itinerary->host->owner, .wire = outer, .side = side, .text = g_strdup (tidy));
  adopt_wires (itinerary, node);
  itn_history_end_edit (itinerary);
  return TRUE;
}

/* A copy of `entries` with one set, or removed by a NULL `text`; NULL if that changes nothing. */
static GPtrArray *
change_entry (ItnItinerary *itinerary, GPtrArray *entries, const char *name, const char *text)
{
  ItnEntry *old = itn_entries_find (entries, name);
  GPtrArray *copy;

  if (text == NULL ? old == NULL : old != NULL && g_strcmp0 (old->text, text) == 0)
    return NULL;
  copy = itn_entries_dup (entries);
  if (text != NULL)
    itn_entries_set (copy, name, text, itn_itinerary_get_folder (itinerary));
  else
    g_ptr_array_remove (copy, itn_entries_find (copy, name));
  return copy;
}

void
itn_edit_set_text (ItnItinerary *itinerary, ItnNode *node, const char *property, const char *text)
{
  int index = node->type != NULL ? itn_module_type_find_property (node->type, property) : -1;
  GPtrArray *entries;

  g_return_if_fail (holds (itinerary, node));

  if (text == NULL && index >= 0)
    text = itn_property_get_default (&node->type->properties[index]);
  entries = change_entry (itinerary, node->properties, property, text);
  if (entries != NULL)
    ITN_APPLY (PROPERTIES, itinerary, .node = node, .entries = entries);
}

void
itn_edit_embed (ItnItinerary *itinerary, ItnNode *node, ItnItinerary *inner)
{
  gboolean had_file = inner != NULL && inner->path != NULL;

  g_return_if_fail (holds (itinerary, node) && itn_node_has_role (node, ITN_ROLE_NESTED));
  if (inner == node->embedded)
    return;
  g_return_if_fail (inner == NULL ||
                    (inner->host == NULL && inner != itn_itinerary_get_root (itinerary)));

  if (inner != NULL)
    {
      itn_history_free (inner->history);
      inner->history = itn_history_new (inner);
      g_object_ref (inner);
    }
  itn_history_begin_edit (itinerary);
  ITN_APPLY (EMBEDDED, itinerary, .node = node, .inner = inner);
  if (inner != NULL)
    itn_itinerary_rebase_paths (inner, had_file ? ITN_REBASE_ONLY : ITN_REBASE_AS_WRITTEN);
  itn_history_end_edit (itinerary);
}

ItnWire *
itn_edit_connect (ItnItinerary *itinerary,
                  ItnNode *from,
                  const char *output,
                  ItnNode *to,
                  const char *input,
                  GError **error)
{
  g_return_val_if_fail (holds (itinerary, from) && holds (itinerary, to), NULL);

  if (!itn_itinerary_can_connect (itinerary, from, output, to, input, error))
    return NULL;
  return itn_edit_join (itinerary, from, output, to, input);
}

ItnWire *
itn_edit_join (
    ItnItinerary *itinerary, ItnNode *from, const char *output, ItnNode *to, const char *input)
{
  g_autoptr (ItnWire) wire = itn_wire_new ();

  itn_wire_set_end (wire, ITN_SIDE_OUTPUT, from, NULL, output);
  itn_wire_set_end (wire, ITN_SIDE_INPUT, to, NULL, input);

  itn_history_begin_edit (itinerary);
  for (ItnSide side = 0; side < 2; side++)
    {
      ItnWire *dangling;

      while ((dangling = itn_itinerary_find_wire (itinerary, wire->nodes[side], side,
                                                  wire->ports[side])) != NULL)
        itn_edit_disconnect (itinerary, dangling);
    }
  ITN_APPLY (WIRE, itinerary, .wire = wire);
  itn_history_end_edit (itinerary);
  return wire;
}

void
itn_edit_move_wire_end (ItnWire *wire, ItnSide side, ItnNode *node, const char *port)
{
  ITN_APPLY (PORT, wire->owner, .wire = wire, .side = side, .node = node, .text = g_strdup (port));
}

void
itn_edit_disconnect (ItnItinerary *itinerary, ItnWire *wire)
{
  g_return_if_fail (wire->owner == itinerary);

  ITN_APPLY (WIRE, itinerary, .wire = wire);
}

void
itn_edit_set_name (ItnItinerary *itinerary, const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (name != NULL ? name : "", -1);

  if (!g_str_equal (valid, itinerary->name))
    ITN_APPLY (NAME, itinerary, .text = g_steal_pointer (&valid));
}

void
itn_edit_set_parameter (ItnItinerary *itinerary, const char *name, const char *preset)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);
  GPtrArray *entries;

  g_return_if_fail (*name != '\0');

  entries = change_entry (itinerary, itinerary->parameters, valid, preset);
  if (entries != NULL)
    ITN_APPLY (PARAMETERS, itinerary, .entries = entries);
}
