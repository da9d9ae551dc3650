/* Where a graph's parameters get their values: the command line, the module that holds the graph,
 * its Inlets, and last their defaults.
 */
#include "itinerary/graph.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>

/* The parameter that this input of a nested module sets in a run, or NULL. */
static const char *
get_inlet_parameter (const ItnSocket *input)
{
  const char *name = input->edge != NULL && input->boundary != NULL
                         ? itn_vertex_get_text (input->boundary, "parameter")
                         : "";

  return *name != '\0' ? name : NULL;
}

static void
set_pending (ItnParameters *parameters, const char *name)
{
  itn_parameters_set (parameters, name, "", NULL, ITN_PARAMETER_PENDING);
}

static void
set_inlets_pending (const ItnGraph *graph, ItnParameters *parameters, GHashTable *given)
{
  for (guint i = 0; graph->parent != NULL && i < graph->parent->n_inputs; i++)
    {
      const char *name = get_inlet_parameter (&graph->parent->inputs[i]);

      if (name == NULL)
        continue;
      set_pending (parameters, name);
      g_hash_table_add (given, (gpointer) name);
    }
}

/* One that cannot be set is left pending, so that its users raise no faults of their own. */
static void
pass (ItnParameters *parameters,
      char **pair,
      const char *folder,
      ItnParameters *source,
      GError **first_error)
{
  g_autoptr (GError) error = NULL;

  if (itn_parameters_pass (parameters, pair[0], pair[1], folder, source, &error))
    return;
  set_pending (parameters, pair[0]);
  if (*first_error == NULL)
    g_propagate_prefixed_error (first_error, g_steal_pointer (&error), _ ("The parameter \"%s\": "),
                                pair[0]);
}

/* Sets all that `given` does not name, and adds to it those that are set from outside. */
static void
fill (const ItnGraph *graph,
      ItnParameters *parameters,
      ItnParameters *outer,
      GHashTable *given,
      GError **first_error)
{
  for (guint i = 0; graph->passed != NULL && graph->passed[i] != NULL; i += 2)
    {
      pass (parameters, &graph->passed[i], graph->passed_folder, outer, first_error);
      g_hash_table_add (given, graph->passed[i]);
    }
  set_inlets_pending (graph, parameters, given);
  for (guint i = 0; graph->declared[i] != NULL; i += 2)
    if (!g_hash_table_contains (given, graph->declared[i]))
      pass (parameters, &graph->declared[i], graph->folder, parameters, first_error);
}

ItnParameters *
itn_graph_new_parameters (const ItnGraph *graph, ItnParameters *outer, GError **error)
{
  g_autoptr (GHashTable) given = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (ItnParameters) parameters = itn_parameters_new (graph->linked_path ? NULL : outer);
  GError *first_error = NULL;

  fill (graph, parameters, outer, given, &first_error);
  if (first_error == NULL)
    return g_steal_pointer (&parameters);
  g_propagate_error (error, first_error);
  return NULL;
}

static void
copy_declared (ItnGraph *graph, ItnItinerary *itinerary)
{
  g_autoptr (GStrvBuilder) declared = g_strv_builder_new ();

  for (guint i = 0; i < itinerary->parameters->len; i++)
    {
      ItnEntry *entry = itinerary->parameters->pdata[i];

      if (entry->text != NULL)
        g_strv_builder_add_many (declared, entry->name, entry->text, NULL);
    }
  graph->declared = g_strv_builder_end (declared);
}

/* A misspelt name would leave a default in force without a word. */
static void
copy_passed (ItnGraph *graph, ItnItinerary *itinerary, ItnUsage *usage, GPtrArray *problems)
{
  const ItnVertex *parent = graph->parent;
  int index = itn_module_type_find_property (parent->texts.type, "parameters");

  graph->passed = itn_pairs_parse (parent->texts.texts[index], NULL);
  graph->passed_folder = g_strdup (parent->texts.folders[index]);
  for (guint i = 0; graph->passed != NULL && graph->passed[i] != NULL; i += 2)
    {
      g_autoptr (GError) error = NULL;

      if (!itn_usage_require (usage, itinerary, graph->passed[i], &error))
        itn_report (problems, parent, "parameters", "%s", error->message);
    }
  for (guint i = 0; itinerary->parameters->len > 0 && i < parent->n_inputs; i++)
    {
      const char *name = get_inlet_parameter (&parent->inputs[i]);
      g_autoptr (GError) error = NULL;

      if (name != NULL && !itn_usage_require (usage, itinerary, name, &error))
        itn_report (problems, parent->inputs[i].boundary, "parameter", "%s", error->message);
    }
}

static gboolean
has_value (ItnParameters *parameters, const char *name)
{
  g_autofree char *reference = g_strdup_printf ("${%s}", name);
  g_autofree char *value =
      itn_parameters_expand (parameters, reference, ITN_PROPERTY_TEXT, "/", NULL);

  return value != NULL;
}

static void
check_declared (ItnGraph *graph, ItnItinerary *itinerary, GHashTable *given, GPtrArray *problems)
{
  g_autoptr (ItnParameters) inlets = itn_parameters_new (NULL);

  set_inlets_pending (graph, inlets, given);
  for (guint i = 0; i < itinerary->parameters->len; i++)
    {
      ItnEntry *entry = itinerary->parameters->pdata[i];
      g_autofree char *message = NULL;

      if (g_hash_table_contains (given, entry->name))
        continue;
      if (entry->text != NULL && itn_parameters_are_pending (inlets, entry->text))
        message = g_strdup_printf (_ ("The default of \"%s\" cannot use a parameter that an Inlet "
                                      "sets. Use that one in the properties instead."),
                                   entry->name);
      else if (entry->text != NULL || has_value (graph->parameters, entry->name))
        continue;
      else if (graph->parent == NULL)
        message = g_strdup_printf (
            _ ("The parameter \"%s\" has no default. Give it a value with --set %s=VALUE."),
            entry->name, entry->name);
      else
        message = g_strdup_printf (_ ("The parameter \"%s\" has no default. Pass it a value, as "
                                      "with --set '%s.parameters=%s: VALUE'."),
                                   entry->name, graph->parent->path, entry->name);
      itn_report_graph (problems, graph, entry->line, message);
      set_pending (graph->parameters, entry->name);
    }
}

void
itn_graph_set_parameters (ItnGraph *graph,
                          ItnItinerary *itinerary,
                          const char *const *assigned,
                          const char *folder,
                          ItnUsage *usage,
                          GPtrArray *problems)
{
  g_autoptr (GHashTable) given = g_hash_table_new (g_str_hash, g_str_equal);
  ItnParameters *outer = graph->parent != NULL ? graph->parent->graph->parameters : NULL;
  g_autoptr (GError) error = NULL;

  copy_declared (graph, itinerary);
  if (graph->parent != NULL)
    copy_passed (graph, itinerary, usage, problems);
  graph->parameters = itn_parameters_new (graph->linked_path != NULL ? NULL : outer);
  for (guint i = 0; assigned != NULL && assigned[i] != NULL; i += 2)
    {
      itn_parameters_set (graph->parameters, assigned[i], assigned[i + 1], folder,
                          ITN_PARAMETER_TYPED);
      g_hash_table_add (given, (gpointer) assigned[i]);
    }
  fill (graph, graph->parameters, outer, given, &error);
  /* A nested module without settings has already reported what is wrong with its list. */
  if (error != NULL && (graph->parent == NULL || graph->parent->settings != NULL))
    itn_report_graph (problems, graph, 0, error->message);
  check_declared (graph, itinerary, given, problems);
}
