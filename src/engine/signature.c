#include "engine/signature.h"

#include "engine/fingerprint.h"
#include "engine/stamp.h"

/* Adds the stamps of the files that it, and all inside it, name. FALSE if any of those has a fault.
 */
static gboolean
add_files (GString *text, const ItnVertex *vertex)
{
  const ItnModuleType *type = vertex->texts.type;

  if (vertex->settings == NULL || (type->role == ITN_ROLE_NESTED && vertex->inner == NULL))
    return FALSE;
  for (guint i = 0; type->role == ITN_ROLE_NONE && vertex->texts.texts[i] != NULL; i++)
    if (type->properties[i].kind == ITN_PROPERTY_PATH && !type->properties[i].writes)
      {
        ItnStamp stamp = itn_stamp_take (itn_settings_get_text (vertex->settings, i));

        g_string_append_printf (text, " %" G_GINT64_FORMAT ":%" G_GINT64_FORMAT, stamp.size,
                                stamp.modified);
      }
  for (guint i = 0; vertex->inner != NULL && i < vertex->inner->vertices->len; i++)
    if (!add_files (text, vertex->inner->vertices->pdata[i]))
      return FALSE;
  return TRUE;
}

static char *
sign_vertex (const ItnVertex *vertex, char *const *by_place, const char *outside)
{
  g_autoptr (GString) text = g_string_new (outside);
  g_autofree char *module = NULL;

  if (outside == NULL || !add_files (text, vertex) ||
      (module = itn_fingerprint_module (vertex, by_place, 0)) == NULL)
    return NULL;
  g_string_append (text, module);
  return g_compute_checksum_for_string (G_CHECKSUM_SHA256, text->str, -1);
}

/* `outside` signs what comes in through the Inlets. */
static void
sign_graph (const ItnGraph *graph, const char *outside, GPtrArray *signatures)
{
  g_autofree char **by_place = g_new0 (char *, graph->vertices->len + 1);

  for (guint i = 0; i < graph->vertices->len; i++)
    {
      const ItnVertex *vertex = graph->vertices->pdata[i];
      g_autofree char *inputs = NULL;
      g_autofree char *around = NULL;

      signatures->pdata[vertex->index] = by_place[i] = sign_vertex (vertex, by_place, outside);
      if (vertex->inner == NULL)
        continue;
      inputs = itn_fingerprint_inputs (vertex, by_place);
      if (inputs != NULL && outside != NULL)
        around = g_strconcat (outside, inputs, NULL);
      sign_graph (vertex->inner, around, signatures);
    }
}

GPtrArray *
itn_analysis_dup_signatures (const ItnAnalysis *analysis)
{
  GPtrArray *signatures = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_set_size (signatures, (int) analysis->vertices->len);
  sign_graph (analysis->top, "", signatures);
  return signatures;
}
