/* What an itinerary means, and every fault in it: properties read, nested itineraries loaded,
 * modules in order, and what each wire carries. It keeps nothing of the document, is immutable
 * and counted by reference, and so may go to any thread.
 */
#pragma once

#include "itinerary/itinerary.h"
#include "module/settings.h"

/* In all, with every nested itinerary counted as often as it is used. */
#define ITN_MAX_MODULES 100000
#define ITN_MAX_WIRES (4 * ITN_MAX_MODULES)

/* What a wire carries, known from the descriptors. No flag means one value. */
typedef enum
{
  ITN_FLOW_MANY = 1 << 0,      /* any number of values */
  ITN_FLOW_ENDLESS = 1 << 1,   /* the wire ends only when the run is told to finish */
  ITN_FLOW_UNBOUNDED = 1 << 2, /* so may a single table on it */
  ITN_FLOW_LATE = 1 << 3,      /* nothing comes before an endless wire has ended */
} ItnFlow;

typedef struct _ItnGraph ItnGraph;
typedef struct _ItnVertex ItnVertex;

typedef struct
{
  guint index; /* in ItnAnalysis.edges */
  guint wire_id;
  ItnVertex *from, *to;
  guint output, input;
  const ItnPortType *type; /* the narrower of its ends: what a value must be when it arrives */
  ItnFlow flow;
} ItnEdge;

typedef struct
{
  char *name;
  const ItnPortType *type;
  ItnEdge *edge;       /* NULL if not connected */
  ItnVertex *boundary; /* on a nested module: the Inlet or Outlet inside */
} ItnSocket;

struct _ItnVertex
{
  guint index; /* in ItnAnalysis.vertices */
  guint place; /* in its graph's `vertices` */
  guint node_id;
  char *label;
  char *path; /* labels from the top: "Loop/Filter" */
  ItnGraph *graph;
  ItnPropertyTexts texts; /* its `type` is NULL for a placeholder */
  ItnSettings *settings;  /* NULL if they have a fault */
  guint n_inputs, n_outputs;
  ItnSocket *inputs, *outputs; /* in the descriptor's order; grown ports by their number */
  gboolean endless;            /* it is an endless source, or follows or lies inside what does */
  ItnGraph *inner;             /* of a nested module */
  int line;                    /* in its own file; or 0 */
  int *property_lines;         /* the same, for each property */
};

/* One itinerary, the top one or a nested one. */
struct _ItnGraph
{
  ItnVertex *parent;   /* NULL at the top */
  GPtrArray *vertices; /* each after all that feed it; otherwise in file order */
  char *linked_path;   /* the file of a linked itinerary, or NULL */
  char *folder;
  GStrv declared; /* its own parameters that have a default: name, default, name, default, ... */
  ItnParameters *parameters;
  GStrv passed;        /* what its module passes, as written: name, text, name, text, ... */
  char *passed_folder; /* what paths among those are relative to */
  gboolean is_context; /* it lies outside the analysis's subject, so its faults are left out */
};

typedef struct
{
  guint node_id;  /* the module at fault, or the nested one at the top that holds it; or 0 */
  guint wire_id;  /* or 0 */
  char *property; /* or NULL */
  int line;       /* in the file as it was loaded; or 0 */
  char *message;  /* complete: it starts with the module's path or names the wire */
  guint inner_id; /* the module at fault, or the linked one that holds it, however deep; or 0 */
  gboolean in_properties; /* those of the module `inner_id` can mend it */
} ItnProblem;

typedef struct
{
  ItnGraph *top;
  ItnGraph *subject;   /* `top`, or see itn_analysis_new_inside(); NULL if it was not reached */
  GPtrArray *vertices; /* of all graphs; the same file always gives the same order */
  GPtrArray *edges;
  GPtrArray *problems; /* ItnProblem; it can run only if there is none */
} ItnAnalysis;

/* `assignments` (or NULL) are NAME=VALUE or Label.property=VALUE, with paths relative to
 * `folder`. Fails only if one of them names nothing. Reads no file but linked itineraries. */
ItnAnalysis *itn_analysis_new (ItnItinerary *itinerary,
                               const char *const *assignments,
                               const char *folder,
                               GError **error);
/* For an editor of a linked itinerary, the last of `levels`, which is the subject. `levels` starts
 * at the top, and each of `hosts` is the module of one level that holds the next. Those levels
 * stand in for their files, there only, and keep their ids. The problems are the subject's, and
 * point into it as if it were the top. Never run the result. */
ItnAnalysis *itn_analysis_new_inside (GPtrArray *levels, GPtrArray *hosts);
ItnAnalysis *itn_analysis_ref (ItnAnalysis *self);
void itn_analysis_unref (ItnAnalysis *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnAnalysis, itn_analysis_unref)

/* The parameters of a nested graph, given those around it (`outer`): its defaults, then what its
 * module passes. An embedded one also sees `outer`. Those that connected Inlets set are pending,
 * for the caller to set. */
ItnParameters *
itn_graph_new_parameters (const ItnGraph *graph, ItnParameters *outer, GError **error);
