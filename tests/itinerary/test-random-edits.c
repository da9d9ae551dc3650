/* Seeded random edits of every kind. Undoing them passes back through each XML to the first, and
 * redoing them forwards to the last. With "-m thorough" it tries more seeds.
 */
#include "itinerary/arrange.h"
#include "itinerary/edits.h"
#include "itinerary/fragment.h"
#include "itinerary/nesting.h"
#include "itinerary/wiring.h"
#include "support/documents.h"
#include "support/files.h"

static gpointer
pick (GRand *random, GPtrArray *items)
{
  return items->len > 0 ? items->pdata[g_rand_int_range (random, 0, (int) items->len)] : NULL;
}

static void
connect_at_random (GRand *random, ItnItinerary *itinerary)
{
  for (int tries = 0; tries < 10; tries++)
    {
      ItnNode *nodes[2];
      const char *ports[2];

      for (ItnSide side = 0; side < 2; side++)
        {
          const ItnPort *all = itn_node_get_ports (
              nodes[side] = pick (random, itn_itinerary_get_nodes (itinerary)), side);

          ports[side] =
              all[g_rand_int_range (random, 0, MAX (1, (int) itn_ports_count (all)))].name;
        }
      if (ports[0] != NULL && ports[1] != NULL &&
          itn_edit_connect (itinerary, nodes[ITN_SIDE_OUTPUT], ports[ITN_SIDE_OUTPUT],
                            nodes[ITN_SIDE_INPUT], ports[ITN_SIDE_INPUT], NULL))
        return;
    }
}

static GPtrArray *
pick_some (GRand *random, GPtrArray *items)
{
  GPtrArray *some = g_ptr_array_new ();

  for (guint i = 0; i < items->len; i++)
    if (g_rand_int_range (random, 0, (int) items->len) < 3)
      g_ptr_array_add (some, items->pdata[i]);
  return some;
}

static const char *
pick_port (GRand *random, ItnNode *node, ItnSide side)
{
  const ItnPort *ports = itn_node_get_ports (node, side);

  return ports->name != NULL
             ? ports[g_rand_int_range (random, 0, (int) itn_ports_count (ports))].name
             : "none";
}

static ItnNode *
pick_nested (GRand *random, ItnItinerary *itinerary)
{
  ItnNode *node = NULL;

  for (int tries = 0; tries < 9 && !(node && g_str_equal (itn_node_get_type_name (node), "nested"));
       tries++)
    node = pick (random, itn_itinerary_get_nodes (itinerary));
  return node;
}

static gboolean
annotate (GRand *random, ItnItinerary *itinerary, const char *word)
{
  ItnNote *note = pick (random, itn_itinerary_get_notes (itinerary));
  ItnWire *wire = pick (random, itn_itinerary_get_wires (itinerary));
  int choice = g_rand_int_range (random, 0, 6);

  if (choice == 0 && note != NULL)
    itn_edit_remove_note (itinerary, note);
  else if (choice == 1 && note != NULL)
    itn_edit_set_note_text (itinerary, note, " <two>\n  lines\001\n");
  else if (choice == 2 && note != NULL)
    itn_edit_set_note_box (itinerary, note, g_rand_double (random), -5, 300, 0);
  else if (choice == 3 && wire != NULL)
    itn_edit_set_wire_name (itinerary, wire, word);
  else if (choice == 4)
    itn_edit_set_description (itinerary, word);
  else
    itn_edit_add_note (itinerary, word, 0, 0, 100, 50);
  return TRUE;
}

enum
{
  ANNOTATE,
  JUNCTION,
  BRANCH,
  SPLICE,
  ADD_FILE,
  PASTE,
  COLLAPSE,
  EXPAND,
  EMBED,
  LINK,
  RENAME,
  ARRANGE,
  N_LARGE_EDITS
};

static guint successes[N_LARGE_EDITS];

static gboolean
make_large_edit (GRand *random, ItnItinerary *itinerary, int choice, const char *word)
{
  g_autoptr (GPtrArray) nodes = pick_some (random, itn_itinerary_get_nodes (itinerary));
  g_autoptr (GPtrArray) notes = pick_some (random, itn_itinerary_get_notes (itinerary));
  g_autoptr (GPtrArray) expanded = NULL;
  ItnNode *node = pick (random, itn_itinerary_get_nodes (itinerary));
  ItnNode *nested = pick_nested (random, itinerary);
  ItnWire *wire = pick (random, itn_itinerary_get_wires (itinerary));
  const char *output = pick_port (random, node, ITN_SIDE_OUTPUT);
  g_autofree char *name = g_strdup_printf ("%u.itn", g_rand_int (random));
  g_autofree char *path = itn_test_path (choice == LINK ? name : "part.itn");
  g_autofree char *xml = itn_fragment_copy (itinerary, nodes, notes);
  g_autofree char *parameter = g_strdup (itn_itinerary_get_parameters (itinerary)[0]);

  switch (choice)
    {
    case JUNCTION:
      return itn_edit_add_junction (itinerary,
                                    g_rand_boolean (random) ? ITN_ROLE_QUEUE : ITN_ROLE_SHARE, node,
                                    output, 1, 2) != NULL;
    case BRANCH:
      return itn_edit_branch (itinerary, node, output, nested,
                              pick_port (random, nested, ITN_SIDE_INPUT), NULL) != NULL;
    case SPLICE:
      return wire != NULL && itn_edit_splice (itinerary, node, wire, NULL);
    case ADD_FILE:
      return itn_edit_add_file (itinerary, path, 3, 4, NULL) != NULL;
    case PASTE:
      return itn_edit_paste (itinerary, xml, NULL, NULL, NULL, NULL, NULL);
    case COLLAPSE:
      return itn_edit_collapse (itinerary, nodes, notes, NULL) != NULL;
    case EXPAND:
      expanded = itn_edit_expand (itinerary, nested, NULL);
      return expanded != NULL;
    case EMBED:
      return itn_edit_embed_linked (itinerary, nested, NULL);
    case LINK:
      return itn_edit_link_embedded (itinerary, nested, path, NULL);
    case RENAME:
      return parameter != NULL && itn_edit_rename_parameter (itinerary, parameter, word, NULL);
    case ARRANGE:
      itn_edit_arrange (itinerary, g_rand_boolean (random) ? nodes : NULL);
      return TRUE;
    default:
      return annotate (random, itinerary, word);
    }
}

/* At any level. It must be one step to undo, or else change nothing. */
static void
take_large_step (GRand *random, ItnItinerary *root, GPtrArray *states)
{
  g_autofree char *word = g_strdup_printf ("w%d", g_rand_int_range (random, 0, 9));
  int choice = g_rand_int_range (random, 0, N_LARGE_EDITS);
  ItnItinerary *level = root;
  g_autofree char *xml = NULL;
  ItnNode *node;

  while ((node = pick (random, itn_itinerary_get_nodes (level))) && itn_node_get_embedded (node))
    level = itn_node_get_embedded (node);
  if (node == NULL || !make_large_edit (random, level, choice, word))
    {
      itn_assert_xml (root, states->pdata[states->len - 1]);
      return;
    }
  xml = itn_itinerary_to_xml (root);
  if (g_str_equal (xml, states->pdata[states->len - 1]))
    return;
  successes[choice]++;
  g_ptr_array_add (states, g_steal_pointer (&xml));
}

static void
edit_at_random (GRand *random, ItnItinerary *itinerary)
{
  static const char *const types[] = { "rows",   "change", "queue",  "share", "copy",
                                       "nested", "inlet",  "outlet", "words", "pair" };
  ItnNode *node = pick (random, itn_itinerary_get_nodes (itinerary));
  ItnWire *wire = pick (random, itn_itinerary_get_wires (itinerary));
  g_autofree char *word = g_strdup_printf ("w%d", g_rand_int_range (random, 0, 9));
  g_autoptr (ItnItinerary) fresh =
      g_rand_int_range (random, 0, 4) > 0 ? itn_itinerary_new () : NULL;
  int choice = node != NULL ? g_rand_int_range (random, 0, 16) : 0;

  if (choice > 2 && itn_node_get_embedded (node) != NULL && g_rand_int_range (random, 0, 5) > 0)
    for (int i = 0; i < 4; i++)
      edit_at_random (random, itn_node_get_embedded (node));
  else if (choice <= 2)
    itn_edit_add_node (
        itinerary,
        itn_registry_find_module (types[g_rand_int_range (random, 0, G_N_ELEMENTS (types))]), word,
        choice, 0);
  else if (choice == 3)
    itn_edit_remove_node (itinerary, node);
  else if (choice == 4)
    itn_edit_move_node (itinerary, node, g_rand_double (random), g_rand_double (random));
  else if (choice == 5)
    itn_edit_set_label (itinerary, node, word, NULL);
  else if (choice == 6)
    itn_edit_set_text (itinerary, node, g_rand_boolean (random) ? "text" : "parameter",
                       fresh ? g_rand_boolean (random) ? word : "${w1}" : NULL);
  else if (choice == 7)
    itn_edit_set_parameter (itinerary, word, fresh != NULL ? "value" : NULL);
  else if (choice == 8)
    itn_edit_set_name (itinerary, word);
  else if (choice == 9 && wire != NULL)
    itn_edit_disconnect (itinerary, wire);
  else if (g_str_equal (itn_node_get_type_name (node), "nested") && choice < 14)
    itn_edit_embed (itinerary, node, fresh);
  else
    connect_at_random (random, itinerary);
}

/* `states` has the XML after each step so far. */
static void
take_step (GRand *random, ItnItinerary *itinerary, GPtrArray *states)
{
  g_autofree char *name = g_strdup_printf ("step %u", g_rand_int (random));

  if (g_rand_int_range (random, 0, 6) == 0 && itn_edit_undo (itinerary))
    {
      g_ptr_array_set_size (states, (int) states->len - 1);
      itn_assert_xml (itinerary, states->pdata[states->len - 1]);
      return;
    }
  itn_edit_begin_group (itinerary);
  itn_edit_set_name (itinerary, name);
  for (int i = g_rand_int_range (random, 1, 4); i > 0; i--)
    edit_at_random (random, itinerary);
  itn_edit_end_group (itinerary);
  g_ptr_array_add (states, itn_itinerary_to_xml (itinerary));
}

static void
try_seed (guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (ItnItinerary) itinerary =
      itn_test_document ("R rows; U new-type in<R.table; C change table<w3.table; N nested "
                         "In<C.table { In inlet; Out outlet in<In.out; }");
  g_autoptr (GPtrArray) states = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (ItnItinerary) back = NULL;
  guint at;

  g_ptr_array_add (states, itn_itinerary_to_xml (itinerary));
  for (int step = 0; step < 120; step++)
    (step % 2 == 0 ? take_step : take_large_step) (random, itinerary, states);
  at = states->len - 1;
  back = itn_itinerary_parse (states->pdata[at], NULL, NULL);
  itn_assert_xml (back, states->pdata[at]);

  while (itn_edit_undo (itinerary))
    {
      itn_assert_xml (itinerary, states->pdata[--at]);
      if (at % 8 == 0)
        itn_analysis_unref (itn_analysis_new (itinerary, NULL, NULL, NULL));
    }
  g_assert_cmpuint (at, ==, 0);
  g_assert_false (itn_itinerary_is_modified (itinerary));
  while (at + 1 < states->len)
    {
      g_assert_true (itn_edit_redo (itinerary));
      itn_assert_xml (itinerary, states->pdata[++at]);
    }
}

static void
test_random_edits (void)
{
  itn_test_write_sketch ("part.itn",
                         "parameter w1=a; In inlet; W words text=${w1}; Out outlet in<In.out");
  for (guint32 seed = 1; seed <= (g_test_thorough () ? 500 : 10); seed++)
    {
      g_test_message ("seed %u", seed);
      try_seed (seed);
    }
  for (guint i = 0; i < N_LARGE_EDITS; i++)
    g_assert_cmpuint (successes[i], >, 0);
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  itn_test_add_wiring_types ();
  g_test_add_func ("/edits/random", test_random_edits);
  return g_test_run ();
}
