#include "cli/report.h"

#include <json-glib/json-glib.h>

/* A message may hold a file's name, which need not be UTF-8. */
static void
set_text (JsonObject *object, const char *name, const char *text)
{
  g_autofree char *valid = text != NULL ? g_utf8_make_valid (text, -1) : NULL;

  json_object_set_string_member (object, name, valid);
}

static void
set_count (JsonObject *object, const char *name, guint64 count)
{
  json_object_set_int_member (object, name, (gint64) count);
}

static JsonObject *
describe_module (const ItnVertex *vertex, const ItnModuleStatus *status)
{
  JsonObject *object = json_object_new ();

  set_text (object, "label", vertex->path);
  set_text (object, "type", vertex->texts.type->name);
  set_text (object, "state", itn_module_state_get_name (status->state));
  json_object_set_double_member (object, "time", status->time);
  set_count (object, "firings", status->firings);
  set_count (object, "rows_in", status->rows_in);
  set_count (object, "rows_out", status->rows_out);
  return object;
}

static JsonObject *
describe_wire (const ItnEdge *edge, const ItnWireStatus *status)
{
  JsonObject *object = json_object_new ();

  set_text (object, "from", edge->from->path);
  set_text (object, "output", edge->from->outputs[edge->output].name);
  set_text (object, "to", edge->to->path);
  set_text (object, "input", edge->to->inputs[edge->input].name);
  set_text (object, "type", edge->type->name);
  set_count (object, "values", status->values);
  set_count (object, "batches", status->batches);
  set_count (object, "rows", status->rows);
  set_count (object, "peak_bytes", status->peak_bytes);
  json_object_set_boolean_member (object, "grown", status->grown);
  return object;
}

char *
itn_report_describe_run (const ItnEvent *event)
{
  const ItnAnalysis *analysis = event->plan != NULL ? itn_plan_get_analysis (event->plan) : NULL;
  g_autoptr (JsonObject) object = json_object_new ();
  g_autoptr (JsonNode) root = json_node_init_object (json_node_alloc (), object);
  JsonArray *modules = json_array_new (), *wires = json_array_new ();
  g_autofree char *text = NULL;

  set_text (object, "state", itn_run_state_get_name (event->state));
  set_text (object, "error", event->error != NULL ? event->error->message : NULL);
  json_object_set_double_member (object, "time", event->elapsed);
  set_count (object, "threads", event->n_threads);
  set_count (object, "peak_bytes", event->peak_bytes);
  for (guint i = 0; analysis != NULL && i < event->n_modules; i++)
    json_array_add_object_element (
        modules, describe_module (analysis->vertices->pdata[i], &event->modules[i]));
  for (guint i = 0; analysis != NULL && i < event->n_wires; i++)
    json_array_add_object_element (wires,
                                   describe_wire (analysis->edges->pdata[i], &event->wires[i]));
  json_object_set_array_member (object, "modules", modules);
  json_object_set_array_member (object, "wires", wires);
  text = json_to_string (root, TRUE);
  return g_strconcat (text, "\n", NULL);
}

char *
itn_report_describe_failure (const GError *error)
{
  return itn_report_describe_run (
      &(ItnEvent){ .state = ITN_RUN_FAILED, .error = (GError *) error });
}
