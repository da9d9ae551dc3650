/* Seeded random itineraries are rearranged by edits that must keep their meaning, then run, and
 * checked against a plain evaluation of the original. With "-m thorough" it tries more seeds.
 */
#include "itinerary/edits.h"
#include "itinerary/fragment.h"
#include "itinerary/nesting.h"
#include "itinerary/wiring.h"
#include "support/files.h"
#include "support/probes.h"
#include "support/random-graph.h"
#include "support/running.h"

#include <glib/gstdio.h>

static guint n_collapsed, n_loops_refused, n_expanded, n_switched;

static gpointer
pick (GRand *random, GPtrArray *items)
{
  return items->len > 0 ? items->pdata[g_rand_int_range (random, 0, (int) items->len)] : NULL;
}

static int
compare_lines (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

static char *
normalise (const Node *writer, const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  if (writer->inputs[0]->shuffled)
    qsort (lines, g_strv_length (lines), sizeof *lines, compare_lines);
  return g_strjoinv ("\n", lines);
}

static void
assert_results (ItnItinerary *itinerary, const Expected *expected)
{
  g_autofree char *xml = itn_itinerary_to_xml (itinerary);
  g_autoptr (GError) error = NULL;
  g_autoptr (ItnPlan) plan = itn_plan_new (itinerary, NULL, NULL, &error);
  g_autoptr (ItnEvent) event = plan != NULL ? itn_test_run_plan (plan, 2, NULL) : NULL;
  GHashTableIter iter;
  gpointer writer, lines;

  if (event == NULL || event->error != NULL)
    g_error ("%s\n%s", (event != NULL ? event->error : error)->message, xml);
  g_hash_table_iter_init (&iter, expected->files);
  while (g_hash_table_iter_next (&iter, &writer, &lines))
    {
      g_autofree char *name = node_get_file_name (writer);
      g_autofree char *path = itn_test_path (name);
      g_autofree char *text = itn_test_read (path);
      g_autofree char *actual = normalise (writer, text);
      g_autofree char *wanted = normalise (writer, lines);

      if (!g_str_equal (actual, wanted))
        g_error ("%s holds\n%s\nnot\n%s\n%s", name, actual, wanted, xml);
      g_remove (path);
    }
}

/* Mostly modules that are wired to each other. */
static void
collapse_some (GRand *random, ItnItinerary *level)
{
  GPtrArray *wires = itn_itinerary_get_wires (level);
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  g_autoptr (GPtrArray) back = NULL;
  g_autoptr (GError) error = NULL;
  ItnNode *nested;

  g_ptr_array_add (nodes, pick (random, itn_itinerary_get_nodes (level)));
  for (int tries = g_rand_int_range (random, 0, 2 * (int) wires->len); tries > 0; tries--)
    {
      ItnWire *wire = pick (random, wires);
      ItnSide side = g_rand_boolean (random);

      if ((g_ptr_array_find (nodes, itn_wire_get_node (wire, !side), NULL) || tries == 7) &&
          !g_ptr_array_find (nodes, itn_wire_get_node (wire, side), NULL))
        g_ptr_array_add (nodes, itn_wire_get_node (wire, side));
    }
  nested = itn_edit_collapse (level, nodes, NULL, &error);
  n_collapsed += nested != NULL;
  n_loops_refused += nested == NULL && strstr (error->message, "Many values") != NULL;
  if (nested != NULL && g_rand_int_range (random, 0, 3) == 0)
    {
      back = itn_edit_expand (level, nested, &error);
      g_assert_no_error (error);
      g_assert_cmpuint (back->len, <=, nodes->len);
    }
}

static void
change_nested (GRand *random, ItnItinerary *level, ItnNode *node)
{
  g_autofree char *name = g_strdup_printf ("parts/%u.itn", g_rand_int (random));
  g_autofree char *path = itn_test_path (name);
  g_autoptr (GPtrArray) nodes = NULL;
  g_autoptr (GError) error = NULL;

  if (g_rand_int_range (random, 0, 3) > 0)
    {
      nodes = itn_edit_expand (level, node, NULL);
      n_expanded += nodes != NULL;
    }
  else if (itn_node_get_embedded (node) != NULL)
    n_switched += itn_edit_link_embedded (level, node, path, &error);
  else
    n_switched += itn_edit_embed_linked (level, node, &error);
  g_assert_no_error (error);
}

static void
edit (GRand *random, ItnItinerary *level)
{
  ItnNode *node = pick (random, itn_itinerary_get_nodes (level));
  ItnWire *wire = pick (random, itn_itinerary_get_wires (level));
  int choice = g_rand_int_range (random, 0, 8);
  g_autoptr (GError) error = NULL;

  if (wire == NULL)
    return;
  if (itn_node_get_embedded (node) != NULL && choice < 3)
    edit (random, itn_node_get_embedded (node));
  else if (g_str_equal (itn_node_get_type_name (node), "nested"))
    change_nested (random, level, node);
  else if (choice > 2)
    collapse_some (random, level);
  else if (choice == 2)
    itn_edit_add_junction (level, ITN_ROLE_QUEUE, itn_wire_get_node (wire, ITN_SIDE_OUTPUT),
                           itn_wire_get_port (wire, ITN_SIDE_OUTPUT), 0, 0);
  else
    {
      node = itn_edit_add_node (level, itn_registry_find_module ("copy"), NULL, 0, 0);
      if (choice == 0)
        itn_edit_splice (level, node, wire, &error);
      else
        itn_edit_branch (level, itn_wire_get_node (wire, ITN_SIDE_OUTPUT),
                         itn_wire_get_port (wire, ITN_SIDE_OUTPUT), node, "in", &error);
    }
  g_assert_no_error (error);
}

static void
assert_same_when_pasted (ItnItinerary *itinerary, const Expected *expected)
{
  g_autofree char *xml = itn_fragment_copy (itinerary, itn_itinerary_get_nodes (itinerary), NULL);
  g_autofree char *path = itn_test_path ("elsewhere/other.itn");
  g_autoptr (ItnItinerary) other = itn_itinerary_parse ("<itinerary/>", path, NULL);

  g_assert_true (itn_edit_paste (other, xml, NULL, NULL, NULL, NULL, NULL));
  assert_results (other, expected);
}

static void
try_seed (guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (Graph) graph = graph_new_random (random);
  g_autoptr (Expected) expected = graph_evaluate (graph);
  g_autofree char *xml = graph_write (graph);
  g_autofree char *path = itn_test_path ("main.itn");
  g_autoptr (ItnItinerary) itinerary = itn_itinerary_parse (xml, path, NULL);

  if (expected->left_over || expected->work > MAX_WORK)
    return;
  g_test_message ("seed %u", seed);
  for (int round = 0; round < 2; round++)
    {
      for (int i = 0; i < 6; i++)
        edit (random, itinerary);
      assert_results (itinerary, expected);
    }
  assert_same_when_pasted (itinerary, expected);
}

static void
test_same_results (void)
{
  for (guint32 seed = 1; seed <= (g_test_thorough () ? 1500 : 30); seed++)
    try_seed (seed);
  g_test_message ("%u collapsed, %u refused as loops, %u expanded, %u linked or embedded",
                  n_collapsed, n_loops_refused, n_expanded, n_switched);
  g_assert_true (n_collapsed > 0 && n_loops_refused > 0 && n_expanded > 0 && n_switched > 0);
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  itn_probes_register ();
  g_test_add_func ("/edits/same-results", test_same_results);
  return g_test_run ();
}
