/* Problems: their words, and where they point in the outermost file. */
#include "itinerary/graph.h"

#include <glib/gi18n.h>

static void
free_problem (gpointer data)
{
  ItnProblem *problem = data;

  g_free (problem->property);
  g_free (problem->message);
  g_free (problem);
}

GPtrArray *
itn_problems_new (void)
{
  return g_ptr_array_new_with_free_func (free_problem);
}

void
itn_problems_add_copy (GPtrArray *problems, const ItnProblem *problem)
{
  ItnProblem *copy = g_memdup2 (problem, sizeof *problem);

  copy->property = g_strdup (problem->property);
  copy->message = g_utf8_make_valid (problem->message, -1);
  g_ptr_array_add (problems, copy);
}

/* `problem` is as `graph` sees it. */
static void
add_problem (GPtrArray *problems, const ItnGraph *graph, ItnProblem problem)
{
  g_autofree char *placed = NULL;

  if (graph->is_context)
    return;
  problem.inner_id = problem.node_id;
  for (; graph->parent != NULL && !graph->parent->graph->is_context; graph = graph->parent->graph)
    {
      if (graph->linked_path != NULL && placed == NULL && problem.line > 0)
        problem.message = placed = g_strdup_printf (_ ("%s (%s, line %d)"), problem.message,
                                                    graph->linked_path, problem.line);
      if (graph->linked_path != NULL)
        problem.line = graph->parent->line;
      if (graph->linked_path != NULL || problem.inner_id == 0)
        problem.inner_id = graph->parent->node_id;
      problem.node_id = graph->parent->node_id;
      if (graph->linked_path != NULL)
        {
          problem.wire_id = 0;
          problem.in_properties = FALSE;
        }
      problem.property = NULL;
    }
  itn_problems_add_copy (problems, &problem);
}

void
itn_report_line (GPtrArray *problems,
                 const ItnVertex *vertex,
                 const char *property,
                 int line,
                 const char *message)
{
  g_autofree char *whole = g_strdup_printf ("%s: %s", vertex->path, message);

  add_problem (problems, vertex->graph,
               (ItnProblem){ .node_id = vertex->node_id,
                             .property = (char *) property,
                             .line = line > 0 ? line : vertex->line,
                             .message = whole,
                             .in_properties = property != NULL });
}

void
itn_report (
    GPtrArray *problems, const ItnVertex *vertex, const char *property, const char *format, ...)
{
  int index = property != NULL ? itn_module_type_find_property (vertex->texts.type, property) : -1;
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  itn_report_line (problems, vertex, property, index >= 0 ? vertex->property_lines[index] : 0,
                   message);
}

void
itn_report_fault (const ItnProperty *property, const GError *error, gpointer place)
{
  const ItnFaultPlace *at = place;
  g_autofree char *whole = NULL;

  if (property != NULL)
    {
      itn_report (at->problems, at->vertex, property->name, "%s", error->message);
      return;
    }
  whole = g_strdup_printf ("%s: %s", at->vertex->path, error->message);
  add_problem (at->problems, at->vertex->graph,
               (ItnProblem){ .node_id = at->vertex->node_id,
                             .line = at->vertex->line,
                             .message = whole,
                             .in_properties = at->vertex->texts.type->properties != NULL });
}

static void
report_in_graph (GPtrArray *problems, const ItnGraph *graph, ItnProblem problem)
{
  g_autofree char *whole = NULL;

  if (graph->parent != NULL)
    {
      whole = g_strdup_printf ("%s: %s", graph->parent->path, problem.message);
      problem.message = whole;
    }
  add_problem (problems, graph, problem);
}

void
itn_report_graph (GPtrArray *problems, const ItnGraph *graph, int line, const char *message)
{
  report_in_graph (problems, graph, (ItnProblem){ .line = line, .message = (char *) message });
}

void
itn_report_wire (GPtrArray *problems, const ItnGraph *graph, ItnWire *wire, const char *message)
{
  ItnNode *node = wire->nodes[wire->nodes[ITN_SIDE_INPUT] ? ITN_SIDE_INPUT : ITN_SIDE_OUTPUT];
  g_autofree char *whole = g_strdup_printf (
      _ ("The wire from %s (%s) to %s (%s): %s"), itn_wire_get_label (wire, ITN_SIDE_OUTPUT),
      wire->ports[ITN_SIDE_OUTPUT], itn_wire_get_label (wire, ITN_SIDE_INPUT),
      wire->ports[ITN_SIDE_INPUT], message);

  report_in_graph (problems, graph,
                   (ItnProblem){ .node_id = node != NULL ? node->id : 0,
                                 .wire_id = wire->id,
                                 .line = wire->line,
                                 .message = whole });
}
