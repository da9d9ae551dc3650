#include "engine/fingerprint.h"

#include "engine/stamp.h"
#include "itinerary/upstream.h"

ItnPurity
itn_vertex_get_purity (const ItnVertex *vertex)
{
  ItnPurity purity = vertex->endless ? ITN_VOLATILE : vertex->texts.type->purity;

  for (guint i = 0; vertex->inner != NULL && i < vertex->inner->vertices->len; i++)
    {
      ItnPurity inner = itn_vertex_get_purity (vertex->inner->vertices->pdata[i]);

      if (purity != ITN_VOLATILE && inner != ITN_PURE)
        purity = inner;
    }
  return purity;
}

gboolean
itn_vertex_depends_on_arrival (const ItnVertex *vertex)
{
  for (guint i = 0; vertex->inner != NULL && i < vertex->inner->vertices->len; i++)
    if (itn_vertex_depends_on_arrival (vertex->inner->vertices->pdata[i]))
      return TRUE;
  return vertex->texts.type->role == ITN_ROLE_QUEUE &&
         !*(const gboolean *) itn_settings_get_field (vertex->settings, "ordered");
}

/* With its terminator, so that neighbours cannot run together. */
static void
add_text (GChecksum *sum, const char *text)
{
  g_checksum_update (sum, (const guchar *) text, (gssize) strlen (text) + 1);
}

static void
add_number (GChecksum *sum, gint64 number)
{
  g_checksum_update (sum, (const guchar *) &number, sizeof number);
}

static void
add_properties (GChecksum *sum, const ItnVertex *vertex)
{
  const ItnPropertyTexts *texts = &vertex->texts;

  for (guint i = 0; texts->texts[i] != NULL; i++)
    {
      g_autofree char *known = NULL;

      add_text (sum, itn_settings_get_text (vertex->settings, i));
      if (!itn_settings_are_pending (vertex->settings))
        continue;
      /* A text that waits for an Inlet may hold other parameters too. */
      known = itn_parameters_expand (vertex->graph->parameters, texts->texts[i],
                                     texts->type->properties[i].kind, texts->folders[i], NULL);
      add_text (sum, known != NULL ? known : "");
      add_text (sum, texts->folders[i]);
    }
}

static void
add_module (GChecksum *sum, const ItnVertex *vertex)
{
  add_text (sum, vertex->texts.type->name);
  add_number (sum, vertex->texts.type->version);
  add_properties (sum, vertex);
  if (vertex->inner == NULL)
    return;

  add_number (sum, vertex->inner->vertices->len);
  for (guint i = 0; i < vertex->inner->vertices->len; i++)
    {
      const ItnVertex *inner = vertex->inner->vertices->pdata[i];

      add_text (sum, inner->label);
      add_module (sum, inner);
      for (guint port = 0; port < inner->n_inputs; port++)
        {
          const ItnEdge *edge = inner->inputs[port].edge;

          add_text (sum, inner->inputs[port].name);
          add_text (sum, edge != NULL ? edge->from->label : "");
          add_text (sum, edge != NULL ? edge->from->outputs[edge->output].name : "");
        }
    }
}

static gboolean
add_inputs (GChecksum *sum, const ItnVertex *vertex, char *const *upstream)
{
  for (guint port = 0; port < vertex->n_inputs; port++)
    {
      const ItnEdge *edge = vertex->inputs[port].edge;

      /* A Share changes nothing, so putting one in costs no result. */
      while (edge != NULL && itn_vertex_get_shared_edge (edge->from) != NULL)
        edge = itn_vertex_get_shared_edge (edge->from);
      if (edge != NULL && upstream[edge->from->place] == NULL)
        return FALSE;
      add_text (sum, vertex->inputs[port].name);
      add_text (sum, edge != NULL ? upstream[edge->from->place] : "");
      add_text (sum, edge != NULL ? edge->from->outputs[edge->output].name : "");
    }
  return TRUE;
}

char *
itn_fingerprint_inputs (const ItnVertex *vertex, char *const *upstream)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);

  return add_inputs (sum, vertex, upstream) ? g_strdup (g_checksum_get_string (sum)) : NULL;
}

char *
itn_fingerprint_module (const ItnVertex *vertex, char *const *upstream, gint64 batch_rows)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);

  add_number (sum, batch_rows);
  add_module (sum, vertex);
  return add_inputs (sum, vertex, upstream) ? g_strdup (g_checksum_get_string (sum)) : NULL;
}

char *
itn_fingerprint_result (const char *module, const ItnResult *result)
{
  GHashTable *stamps = result->stamps;
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);
  g_autoptr (GList) paths = g_list_sort (g_hash_table_get_keys (stamps), (GCompareFunc) strcmp);

  add_text (sum, module);
  add_number (sum, (gint64) result->arrival);
  for (GList *link = paths; link != NULL; link = link->next)
    {
      const ItnStamp *stamp = g_hash_table_lookup (stamps, link->data);

      if (stamp->size == ITN_STAMP_PIPE)
        return NULL;
      add_text (sum, link->data);
      add_number (sum, stamp->size);
      add_number (sum, stamp->modified);
    }
  return g_strdup (g_checksum_get_string (sum));
}
