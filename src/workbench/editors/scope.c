#include "workbench/editors/scope.h"

#include "itinerary/edits.h"
#include "workbench/editors/offers.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>
#include <itinera/base/error.h>

struct _ItnEditorScope
{
  GObject parent_instance;

  ItnItinerary *itinerary;
  ItnChecker *checker;
  ItnEditorScope *outer; /* NULL unless it was made for what `host` holds */
  ItnNode *host;
  GPtrArray *made; /* ItnOffer: a new parameter, with its default as the detail */

  const ItnGraph *graph; /* in the checker's analysis; or NULL */
  ItnParameters *parameters;
};

G_DEFINE_FINAL_TYPE (ItnEditorScope, itn_editor_scope, G_TYPE_OBJECT)

static guint changed_signal;

/* The checker reads a linked file for itself, so there only the labels are the same as ours. */
static const ItnVertex *
find_vertex (const ItnGraph *graph, ItnNode *node)
{
  const ItnVertex *namesake = NULL;

  for (guint i = 0; graph != NULL && i < graph->vertices->len; i++)
    {
      const ItnVertex *vertex = graph->vertices->pdata[i];

      if (vertex->node_id == itn_node_get_id (node))
        return vertex;
      if (g_str_equal (vertex->label, itn_node_get_label (node)))
        namesake = vertex;
    }
  return namesake;
}

static const ItnGraph *
find_graph (ItnEditorScope *self)
{
  ItnAnalysis *analysis = itn_checker_get_analysis (self->checker);
  ItnNode *host = itn_itinerary_get_host (self->itinerary);
  const ItnVertex *vertex = NULL;

  if (analysis == NULL)
    return NULL;
  if (self->outer != NULL)
    vertex = find_vertex (self->outer->graph, self->host);
  else if (host == NULL)
    return analysis->subject;
  for (guint i = 0; vertex == NULL && host != NULL && i < analysis->vertices->len; i++)
    if (((ItnVertex *) analysis->vertices->pdata[i])->node_id == itn_node_get_id (host))
      vertex = analysis->vertices->pdata[i];
  return vertex != NULL ? vertex->inner : NULL;
}

static void
update (ItnEditorScope *self)
{
  self->graph = find_graph (self);
  g_clear_pointer (&self->parameters, itn_parameters_unref);
  if (self->graph != NULL && self->graph->parameters != NULL)
    self->parameters = itn_parameters_new (self->graph->parameters);
  for (guint i = 0; self->parameters != NULL && i < self->made->len; i++)
    {
      const ItnOffer *made = self->made->pdata[i];

      itn_parameters_pass (self->parameters, made->name, made->detail,
                           itn_itinerary_get_folder (self->itinerary), self->parameters, NULL);
    }
  g_signal_emit (self, changed_signal, 0);
}

static void
itn_editor_scope_finalize (GObject *object)
{
  ItnEditorScope *self = ITN_EDITOR_SCOPE (object);

  g_clear_pointer (&self->parameters, itn_parameters_unref);
  g_ptr_array_unref (self->made);
  g_clear_object (&self->host);
  g_clear_object (&self->outer);
  g_object_unref (self->checker);
  g_object_unref (self->itinerary);
  G_OBJECT_CLASS (itn_editor_scope_parent_class)->finalize (object);
}

static void
itn_editor_scope_class_init (ItnEditorScopeClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = itn_editor_scope_finalize;
  changed_signal = itn_signal_new ("changed", ITN_TYPE_EDITOR_SCOPE);
}

static void
itn_editor_scope_init (ItnEditorScope *self)
{
  self->made = itn_offers_new ();
}

static ItnEditorScope *
new_scope (ItnItinerary *itinerary, ItnChecker *checker, ItnEditorScope *outer, ItnNode *host)
{
  ItnEditorScope *self = g_object_new (ITN_TYPE_EDITOR_SCOPE, NULL);

  self->itinerary = g_object_ref (itinerary);
  self->checker = g_object_ref (checker);
  g_set_object (&self->outer, outer);
  g_set_object (&self->host, host);
  if (outer != NULL)
    itn_follow (outer, "changed", update, self);
  else
    itn_follow (checker, "checked", update, self);
  update (self);
  return self;
}

ItnEditorScope *
itn_editor_scope_new (ItnItinerary *itinerary, ItnChecker *checker)
{
  return new_scope (itinerary, checker, NULL, NULL);
}

ItnEditorScope *
itn_editor_scope_new_inner (ItnEditorScope *outer, ItnNode *host, ItnItinerary *itinerary)
{
  return new_scope (itinerary, outer->checker, outer, host);
}

ItnItinerary *
itn_editor_scope_get_itinerary (ItnEditorScope *self)
{
  return self->itinerary;
}

ItnParameters *
itn_editor_scope_get_parameters (ItnEditorScope *self)
{
  return self->parameters;
}

const ItnPortColumns *
itn_editor_scope_get_columns (ItnEditorScope *self, ItnNode *node, const char *input)
{
  const ItnVertex *vertex = find_vertex (self->graph, node);

  return vertex != NULL ? itn_checker_get_vertex_columns (self->checker, vertex, input) : NULL;
}

/* The innermost of a name hides the others. */
static void
offer (GPtrArray *offers, const char *name, const char *detail)
{
  g_autofree char *reference = g_strdup_printf ("${%s}", name);

  if (*name != '\0' && itn_offers_find (offers, name) == NULL)
    itn_offers_add (offers, name, detail, reference);
}

static void
offer_pairs (GPtrArray *offers, const char *const *pairs)
{
  for (; pairs != NULL && *pairs != NULL; pairs += 2)
    offer (offers, pairs[0], pairs[1]);
}

static void
offer_given (GPtrArray *offers, const ItnGraph *graph)
{
  for (guint i = 0; graph->parent != NULL && i < graph->parent->n_inputs; i++)
    {
      const ItnVertex *inlet = graph->parent->inputs[i].boundary;

      if (inlet != NULL)
        offer (offers,
               inlet->texts.texts[itn_module_type_find_property (inlet->texts.type, "parameter")],
               _ ("set by an Inlet"));
    }
  offer_pairs (offers, (const char *const *) graph->passed);
}

void
itn_editor_scope_offer_parameters (ItnEditorScope *self, GPtrArray *offers)
{
  GPtrArray *own = itn_offers_new ();

  if (self->graph != NULL)
    offer_given (own, self->graph);
  offer_pairs (own, itn_itinerary_get_parameters (self->itinerary));
  for (guint i = 0; i < self->made->len; i++)
    offer (own, ((ItnOffer *) self->made->pdata[i])->name,
           ((ItnOffer *) self->made->pdata[i])->detail);
  for (const ItnGraph *graph = self->graph;
       graph != NULL && graph->parent != NULL && graph->linked_path == NULL;)
    {
      graph = graph->parent->graph;
      offer_given (own, graph);
      offer_pairs (own, (const char *const *) graph->declared);
    }
  g_ptr_array_extend_and_steal (offers, own);
}

gboolean
itn_editor_check_parameter_name (const char *name, GError **error)
{
  if (*name == '\0')
    return itn_fail (error, ITN_ERROR_PROPERTY, _ ("Give the parameter a name."));
  return strpbrk (name, "${}=:,\"\r\n") == NULL ||
         itn_fail (error, ITN_ERROR_PROPERTY,
                   _ ("A parameter's name cannot hold a line end or any of $ { } = : , \"."));
}

gboolean
itn_editor_text_uses (const char *text, const char *name)
{
  g_autofree char *reference = g_strdup_printf ("${%s}", name);

  for (const char *at = text; (at = strstr (at, reference)) != NULL; at++)
    if (at == text || at[-1] != '$')
      return TRUE;
  return FALSE;
}

gboolean
itn_editor_scope_make_parameter (ItnEditorScope *self,
                                 const char *name,
                                 const char *preset,
                                 GError **error)
{
  g_autoptr (GPtrArray) known = itn_offers_new ();

  itn_editor_scope_offer_parameters (self, known);
  if (!itn_editor_check_parameter_name (name, error))
    return FALSE;
  if (itn_offers_find (known, name) != NULL)
    return itn_fail (error, ITN_ERROR_PROPERTY,
                     _ ("There is a parameter \"%s\" already. Choose another name."), name);
  offer (self->made, name, preset);
  update (self);
  return TRUE;
}

static void
declare_among_first (ItnEditorScope *self, const char *text, guint count)
{
  for (guint i = 0; i < count; i++)
    {
      const ItnOffer *made = self->made->pdata[i];

      if (!itn_editor_text_uses (text, made->name))
        continue;
      /* A default can use only those that are declared before it. */
      declare_among_first (self, made->detail, i);
      itn_edit_set_parameter (self->itinerary, made->name, made->detail);
    }
}

void
itn_editor_scope_declare_used (ItnEditorScope *self, const char *text)
{
  declare_among_first (self, text, self->made->len);
}
