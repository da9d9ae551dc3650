#include "itinerary/columns.h"

#include "itinerary/graph.h"

struct _ItnColumnMap
{
  ItnAnalysis *analysis;
  ItnPortColumns **outputs; /* by vertex, then by output; each holds its schema */
  GHashTable *vertices;     /* node id to vertex */
  GPtrArray *problems;
};

static const ItnPortColumns unknown;

static const ItnPortColumns *
get_arriving (ItnColumnMap *self, const ItnSocket *input)
{
  return input->edge != NULL ? &self->outputs[input->edge->from->index][input->edge->output]
                             : &unknown;
}

static void
set_output (ItnColumnMap *self, const ItnVertex *vertex, guint output, ItnPortColumns columns)
{
  if (columns.schema != NULL)
    itn_schema_ref (columns.schema);
  self->outputs[vertex->index][output] = columns;
}

/* The first input's that are known; partial unless all the others have the same. */
static ItnPortColumns
join_inputs (ItnColumnMap *self, const ItnVertex *vertex)
{
  ItnPortColumns joined = { NULL };

  for (guint i = 0; i < vertex->n_inputs; i++)
    {
      const ItnPortColumns *columns = get_arriving (self, &vertex->inputs[i]);

      if (joined.schema == NULL)
        joined.schema = columns->schema;
      joined.partial = joined.partial || columns->partial || columns->schema == NULL ||
                       !itn_schema_equal (joined.schema, columns->schema);
    }
  return joined;
}

static gboolean
knows_table_inputs (const ItnVertex *vertex, const ItnPortColumns *inputs)
{
  const ItnPort *ports = vertex->texts.type->inputs;

  /* Only an optional port, or the spare one of those that grow, may be without a wire. */
  for (guint i = 0; i < vertex->n_inputs; i++)
    if ((vertex->inputs[i].edge != NULL ||
         (i < itn_ports_count (ports) && !ports[i].optional && !ports[i].grows)) &&
        inputs[i].schema == NULL && itn_port_type_is_a (vertex->inputs[i].type, &itn_table_type))
      return FALSE;
  return TRUE;
}

static void
outline_module (ItnColumnMap *self, const ItnVertex *vertex)
{
  const ItnModuleType *type = vertex->texts.type;
  g_autofree ItnPortColumns *inputs =
      g_new0 (ItnPortColumns, MAX (vertex->n_inputs, itn_ports_count (type->inputs)) + 1);
  ItnOutline outline = { inputs, self->outputs[vertex->index], type };
  ItnFaultPlace place = { self->problems, vertex };
  g_autoptr (ItnSettings) bound = NULL;
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < vertex->n_inputs; i++)
    inputs[i] = *get_arriving (self, &vertex->inputs[i]);
  if (vertex->settings != NULL)
    bound = itn_settings_bind (vertex->settings, inputs, itn_report_fault, &place, NULL);
  if (type->outline == NULL || !knows_table_inputs (vertex, inputs))
    return;

  /* This one reads no settings, so a fault in them need not hide the columns from what follows. */
  if (type->outline == itn_outline_same_columns)
    itn_outline_same_columns (NULL, &outline, NULL);
  else if (bound != NULL && itn_settings_are_bound (bound) && !itn_settings_are_pending (bound) &&
           !type->outline (itn_settings_get_data (bound), &outline, &error) && error != NULL)
    itn_report_fault (NULL, error, &place);
}

static void outline_graph (ItnColumnMap *self, const ItnGraph *graph);

static void
outline_nested (ItnColumnMap *self, const ItnVertex *vertex)
{
  for (guint i = 0; i < vertex->n_inputs; i++)
    if (vertex->inputs[i].boundary != NULL)
      set_output (self, vertex->inputs[i].boundary, 0, *get_arriving (self, &vertex->inputs[i]));
  outline_graph (self, vertex->inner);
  for (guint i = 0; i < vertex->n_outputs; i++)
    if (vertex->outputs[i].boundary != NULL)
      set_output (self, vertex, i, join_inputs (self, vertex->outputs[i].boundary));
}

static void
outline_graph (ItnColumnMap *self, const ItnGraph *graph)
{
  for (guint place = 0; place < graph->vertices->len; place++)
    {
      const ItnVertex *vertex = graph->vertices->pdata[place];
      ItnRole role = itn_vertex_get_role (vertex);

      if (vertex->inner != NULL)
        outline_nested (self, vertex);
      else if (role == ITN_ROLE_QUEUE || role == ITN_ROLE_SHARE)
        for (guint i = 0; i < vertex->n_outputs; i++)
          set_output (self, vertex, i, join_inputs (self, vertex));
      else if (role == ITN_ROLE_NONE && vertex->texts.type != NULL)
        outline_module (self, vertex);
    }
}

ItnColumnMap *
itn_column_map_new (ItnAnalysis *analysis)
{
  ItnColumnMap *self = g_new0 (ItnColumnMap, 1);

  self->analysis = itn_analysis_ref (analysis);
  self->outputs = g_new (ItnPortColumns *, analysis->vertices->len);
  self->vertices = g_hash_table_new (NULL, NULL);
  self->problems = itn_problems_new ();
  for (guint i = 0; i < analysis->vertices->len; i++)
    {
      ItnVertex *vertex = analysis->vertices->pdata[i];

      self->outputs[i] = g_new0 (ItnPortColumns, vertex->n_outputs + 1);
      g_hash_table_insert (self->vertices, GUINT_TO_POINTER (vertex->node_id), vertex);
    }
  for (guint i = 0; i < analysis->problems->len; i++)
    itn_problems_add_copy (self->problems, analysis->problems->pdata[i]);
  outline_graph (self, analysis->top);
  return self;
}

void
itn_column_map_free (ItnColumnMap *self)
{
  for (guint i = 0; i < self->analysis->vertices->len; i++)
    {
      const ItnVertex *vertex = self->analysis->vertices->pdata[i];

      for (guint output = 0; output < vertex->n_outputs; output++)
        g_clear_pointer (&self->outputs[i][output].schema, itn_schema_unref);
      g_free (self->outputs[i]);
    }
  g_free (self->outputs);
  g_hash_table_unref (self->vertices);
  g_ptr_array_unref (self->problems);
  itn_analysis_unref (self->analysis);
  g_free (self);
}

const ItnPortColumns *
itn_column_map_get (ItnColumnMap *self, guint node_id, ItnSide side, const char *port)
{
  const ItnVertex *vertex = g_hash_table_lookup (self->vertices, GUINT_TO_POINTER (node_id));
  const ItnPortColumns *columns = &unknown;

  for (guint i = 0; vertex != NULL && side == ITN_SIDE_INPUT && i < vertex->n_inputs; i++)
    if (g_str_equal (vertex->inputs[i].name, port))
      columns = get_arriving (self, &vertex->inputs[i]);
  for (guint i = 0; vertex != NULL && side == ITN_SIDE_OUTPUT && i < vertex->n_outputs; i++)
    if (g_str_equal (vertex->outputs[i].name, port))
      columns = &self->outputs[vertex->index][i];
  return columns->schema != NULL ? columns : NULL;
}

GPtrArray *
itn_column_map_get_problems (ItnColumnMap *self)
{
  return self->problems;
}
