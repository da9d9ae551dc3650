/* What one module has shown in a run, or the last value of one output. Main thread only. */
#pragma once

#include "engine/event.h"

/* A module in a loop may show any number of values; only the latest are kept. */
#define ITN_RESULT_KEPT 100

#define ITN_TYPE_RESULT (itn_result_get_type ())
G_DECLARE_FINAL_TYPE (ItnResult, itn_result, ITN, RESULT, GObject)

/* `output` is NULL for what the module shows. */
ItnResult *itn_result_new (const ItnVertex *module, const char *output);
void itn_result_add (ItnResult *self, ItnValue *value);
/* For an output: its value, or NULL, and the key of the module that made it. */
void itn_result_set_sample (ItnResult *self, const char *source, ItnSample *sample);
/* An output first, then in the order of their modules in the plan, which unlike that of arrival is
 * always the same. */
int itn_result_compare (gconstpointer a, gconstpointer b, gpointer unused);

/* Of its module's record, and of the record that says whether its value still holds. */
const char *itn_result_get_key (ItnResult *self);
const char *itn_result_get_source (ItnResult *self);
/* NULL for what a module showed. */
const char *itn_result_get_output (ItnResult *self);
const ItnSample *itn_result_get_sample (ItnResult *self);
guint itn_result_get_node_id (ItnResult *self);
/* The module's path. */
const char *itn_result_get_title (ItnResult *self);
const ItnModuleType *itn_result_get_module_type (ItnResult *self);

/* Values are numbered from 0. Those from `first` to just below `count` are kept. */
guint64 itn_result_get_first (ItnResult *self);
guint64 itn_result_get_count (ItnResult *self);
/* Borrowed. */
ItnValue *itn_result_get_value (ItnResult *self, guint64 number);
