/* Leads the analysis through an itinerary and those nested in it. It works on a copy, which takes
 * the assignments and reads linked files afresh.
 */
#include "itinerary/graph.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>

typedef struct
{
  ItnAnalysis *analysis;
  ItnItinerary *subject;
  ItnUsage *usage;
  GStrv assigned;
  const char *assigned_folder;
  GPtrArray *files; /* the real path of each graph being built, outermost first, or NULL */
  gsize n_modules, n_wires;
} Builder;

static void
build_graph (Builder *builder, ItnGraph **slot, ItnVertex *parent, ItnItinerary *itinerary);

static gboolean
is_too_large (const Builder *builder)
{
  return builder->n_modules > ITN_MAX_MODULES || builder->n_wires > ITN_MAX_WIRES;
}

static gboolean
check_nesting (Builder *builder, ItnNode *node, ItnItinerary *inner, GError **error)
{
  if (node->embedded != NULL && *itn_node_get_text (node, "path") != '\0')
    return itn_fail (
        error, ITN_ERROR_ITINERARY,
        _ ("It has both a linked file and an embedded itinerary. Remove one of them."));
  for (guint i = 0; node->embedded == NULL && i < builder->files->len; i++)
    if (g_strcmp0 (builder->files->pdata[i], inner->real_path) == 0)
      return itn_fail (error, ITN_ERROR_ITINERARY, _ ("%s contains itself. Link to another file."),
                       inner->path);
  if (builder->files->len > ITN_MAX_NESTING)
    return itn_fail (error, ITN_ERROR_LIMIT, _ ("Itineraries can be nested at most %d deep."),
                     ITN_MAX_NESTING);
  return TRUE;
}

static void
build_inner (Builder *builder, ItnVertex *vertex, ItnNode *node)
{
  g_autoptr (GError) error = NULL;
  ItnItinerary *inner = itn_node_get_inner (node, &error);
  gboolean is_reported = inner == NULL && g_error_matches (error, ITN_ERROR, ITN_ERROR_PROPERTY) &&
                         vertex->settings == NULL;

  if (inner != NULL && check_nesting (builder, node, inner, &error))
    build_graph (builder, &vertex->inner, vertex, inner);
  else if (!is_reported)
    itn_report (builder->analysis->problems, vertex, "path", "%s", error->message);
}

static void
read_settings (Builder *builder, ItnVertex *vertex, ItnNode *node)
{
  ItnFaultPlace place = { builder->analysis->problems, vertex };
  g_autoptr (GError) error = NULL;

  if (node->type == NULL)
    {
      itn_require_module_type (node->type_name, &error);
      itn_report (place.problems, vertex, NULL, "%s",
                  error != NULL
                      ? error->message
                      : _ ("Its type was not known when the file was opened. Open it again."));
      return;
    }
  for (guint i = itn_module_type_count_properties (node->type); i < node->properties->len; i++)
    {
      ItnEntry *entry = node->properties->pdata[i];

      itn_require_property (node->type, entry->name, &error);
      itn_report_line (place.problems, vertex, entry->name, entry->line, error->message);
      g_clear_error (&error);
    }
  vertex->settings = itn_settings_new (&vertex->texts, vertex->graph->parameters, itn_report_fault,
                                       &place, &error);
}

static void
analyse_vertex (Builder *builder, ItnVertex *vertex, ItnNode *node)
{
  GPtrArray *problems = builder->analysis->problems;

  read_settings (builder, vertex, node);
  itn_vertex_start_flow (vertex);
  if (itn_node_has_role (node, ITN_ROLE_NESTED) && !is_too_large (builder))
    build_inner (builder, vertex, node);
  if (itn_node_has_role (node, ITN_ROLE_INLET) && vertex->graph->parent == NULL)
    itn_report (problems, vertex, NULL,
                _ ("An Inlet gets its value from outside, so this itinerary can run only nested in "
                   "another."));
  itn_vertex_finish_flow (vertex, problems);
}

static void
link_boundaries (ItnVertex *parent, ItnGraph *graph)
{
  g_autoptr (GHashTable) labels = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < graph->vertices->len; i++)
    g_hash_table_insert (labels, ((ItnVertex *) graph->vertices->pdata[i])->label,
                         graph->vertices->pdata[i]);
  for (guint i = 0; i < parent->n_inputs; i++)
    parent->inputs[i].boundary = g_hash_table_lookup (labels, parent->inputs[i].name);
  for (guint i = 0; i < parent->n_outputs; i++)
    parent->outputs[i].boundary = g_hash_table_lookup (labels, parent->outputs[i].name);
}

static void
build_graph (Builder *builder, ItnGraph **slot, ItnVertex *parent, ItnItinerary *itinerary)
{
  GPtrArray *problems = builder->analysis->problems;
  ItnGraph *graph = *slot = g_new0 (ItnGraph, 1);
  g_autoptr (GPtrArray) nodes = NULL;

  graph->parent = parent;
  graph->is_context =
      itinerary != builder->subject && (parent == NULL || parent->graph->is_context);
  if (itinerary == builder->subject)
    builder->analysis->subject = graph;
  graph->vertices = g_ptr_array_new ();
  graph->linked_path =
      parent != NULL && itinerary->host == NULL ? g_strdup (itinerary->path) : NULL;
  graph->folder = g_strdup (itn_itinerary_get_folder (itinerary));

  builder->n_modules += itinerary->nodes->len;
  builder->n_wires += itinerary->wires->len;
  if (is_too_large (builder))
    {
      g_autofree char *message = g_strdup_printf (_ ("With all that is nested in it, an itinerary "
                                                     "can have at most %d modules and %d wires."),
                                                  ITN_MAX_MODULES, ITN_MAX_WIRES);

      itn_report_graph (problems, graph, 0, message);
      return;
    }

  nodes = itn_graph_add_vertices (graph, itinerary, builder->analysis);
  if (parent != NULL)
    link_boundaries (parent, graph);
  itn_graph_set_parameters (graph, itinerary,
                            parent == NULL ? (const char *const *) builder->assigned : NULL,
                            builder->assigned_folder, builder->usage, problems);
  g_ptr_array_add (builder->files, itinerary->host == NULL ? itinerary->real_path : NULL);
  for (guint i = 0; i < nodes->len; i++)
    analyse_vertex (builder, graph->vertices->pdata[i], nodes->pdata[i]);
  g_ptr_array_set_size (builder->files, (int) builder->files->len - 1);
}

static ItnAnalysis *
analyse (ItnItinerary *top, ItnItinerary *subject, GStrv assigned, const char *folder)
{
  g_autoptr (ItnUsage) usage = itn_usage_new ();
  g_autoptr (GPtrArray) files = g_ptr_array_new ();
  ItnAnalysis *self = g_atomic_rc_box_new0 (ItnAnalysis);

  self->vertices = g_ptr_array_new_with_free_func ((GDestroyNotify) itn_vertex_free);
  self->edges = g_ptr_array_new_with_free_func (g_free);
  self->problems = itn_problems_new ();
  build_graph (&(Builder){ self, subject, usage, assigned, folder, files }, &self->top, NULL, top);
  return self;
}

ItnAnalysis *
itn_analysis_new (ItnItinerary *itinerary,
                  const char *const *assignments,
                  const char *folder,
                  GError **error)
{
  g_autoptr (ItnItinerary) copy = itn_itinerary_copy (itinerary);
  g_autofree char *absolute = g_canonicalize_filename (folder != NULL ? folder : ".", NULL);
  g_auto (GStrv) assigned = itn_itinerary_assign (copy, assignments, absolute, error);

  return assigned != NULL ? analyse (copy, copy, assigned, absolute) : NULL;
}

ItnAnalysis *
itn_analysis_new_inside (GPtrArray *levels, GPtrArray *hosts)
{
  g_autoptr (ItnItinerary) copy = itn_itinerary_copy (levels->pdata[0]);
  ItnItinerary *level = copy;

  for (guint i = 0; i < hosts->len; i++)
    {
      ItnNode *host = itn_itinerary_find_node_by_id (level, itn_node_get_id (hosts->pdata[i]));

      /* An edit has cut the way in. */
      if (host == NULL)
        return itn_analysis_new (levels->pdata[hosts->len], NULL, NULL, NULL);
      level = host->embedded != NULL ? host->embedded : itn_node_pin (host, levels->pdata[i + 1]);
    }
  return analyse (copy, level, NULL, NULL);
}

ItnAnalysis *
itn_analysis_ref (ItnAnalysis *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
free_graph (ItnGraph *graph)
{
  g_ptr_array_unref (graph->vertices);
  g_clear_pointer (&graph->parameters, itn_parameters_unref);
  g_strfreev (graph->declared);
  g_strfreev (graph->passed);
  g_free (graph->passed_folder);
  g_free (graph->linked_path);
  g_free (graph->folder);
  g_free (graph);
}

static void
clear_analysis (gpointer data)
{
  ItnAnalysis *self = data;

  for (guint i = 0; i < self->vertices->len; i++)
    g_clear_pointer (&((ItnVertex *) self->vertices->pdata[i])->inner, free_graph);
  free_graph (self->top);
  g_ptr_array_unref (self->vertices);
  g_ptr_array_unref (self->edges);
  g_ptr_array_unref (self->problems);
}

void
itn_analysis_unref (ItnAnalysis *self)
{
  g_atomic_rc_box_release_full (self, clear_analysis);
}
