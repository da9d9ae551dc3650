/* What one module has shown in a run. Main thread only. */
#pragma once

#include "engine/event.h"

/* A module in a loop may show any number of values; only the latest are kept. */
#define ITN_RESULT_KEPT 100

#define ITN_TYPE_RESULT (itn_result_get_type ())
G_DECLARE_FINAL_TYPE (ItnResult, itn_result, ITN, RESULT, GObject)

ItnResult *itn_result_new (const ItnVertex *module);
void itn_result_add (ItnResult *self, ItnValue *value);
/* In the order of their modules in the plan, which unlike that of arrival is always the same. */
int itn_result_compare (gconstpointer a, gconstpointer b, gpointer unused);

/* The module's path. */
const char *itn_result_get_title (ItnResult *self);
const ItnModuleType *itn_result_get_module_type (ItnResult *self);

/* Values are numbered from 0. Those from `first` to just below `count` are kept. */
guint64 itn_result_get_first (ItnResult *self);
guint64 itn_result_get_count (ItnResult *self);
/* Borrowed. */
ItnValue *itn_result_get_value (ItnResult *self, guint64 number);
