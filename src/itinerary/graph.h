/* The steps of an analysis, for the files of this layer only. Faults go to `problems`. */
#pragma once

#include "itinerary/analysis.h"
#include "itinerary/usage.h"

/* problems.c */
GPtrArray *itn_problems_new (void);
void itn_problems_add_copy (GPtrArray *problems, const ItnProblem *problem);
/* A fault of a module, or of one of its properties unless that is NULL. */
void itn_report (GPtrArray *problems,
                 const ItnVertex *vertex,
                 const char *property,
                 const char *format,
                 ...) G_GNUC_PRINTF (4, 5);
/* The same, for what stands on a line of its own. */
void itn_report_line (GPtrArray *problems,
                      const ItnVertex *vertex,
                      const char *property,
                      int line,
                      const char *message);
/* A fault of a wire, a parameter or the whole of a graph. */
void itn_report_graph (GPtrArray *problems, const ItnGraph *graph, int line, const char *message);
void
itn_report_wire (GPtrArray *problems, const ItnGraph *graph, ItnWire *wire, const char *message);

/* The data for itn_report_fault(), which is an ItnFaultFunc. */
typedef struct
{
  GPtrArray *problems;
  const ItnVertex *vertex;
} ItnFaultPlace;

void itn_report_fault (const ItnProperty *property, const GError *error, gpointer place);

/* vertices.c: fills `graph` with the modules and the sound wires of `itinerary`. Returns the node
 * of each of the graph's vertices. */
GPtrArray *itn_graph_add_vertices (ItnGraph *graph, ItnItinerary *itinerary, ItnAnalysis *analysis);
void itn_vertex_free (ItnVertex *self);
/* The text of a property as written. */
const char *itn_vertex_get_text (const ItnVertex *self, const char *property);

static inline ItnRole
itn_vertex_get_role (const ItnVertex *self)
{
  return self->texts.type != NULL ? self->texts.type->role : ITN_ROLE_NONE;
}

/* Whether one state sees all the module's firings. */
static inline gboolean
itn_is_ordered (const ItnModuleType *type)
{
  return type->begin != NULL || type->batch != NULL || type->end != NULL || type->finish != NULL;
}

/* graph-parameters.c: sets `declared`, `passed` and `parameters`. `assigned` is name, value, ...
 * for the top graph, with paths relative to `folder`. */
void itn_graph_set_parameters (ItnGraph *graph,
                               ItnItinerary *itinerary,
                               const char *const *assigned,
                               const char *folder,
                               ItnUsage *usage,
                               GPtrArray *problems);

/* flows.c. All that feeds the vertex must have been through both. */
/* Sets `endless`, which the inside of a nested module needs. */
void itn_vertex_start_flow (ItnVertex *vertex);
/* Sets the flow of each wire that leaves it, and checks those that reach it. */
void itn_vertex_finish_flow (ItnVertex *vertex, GPtrArray *problems);
