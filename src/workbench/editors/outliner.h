/* Asks a module which columns it would give with properties that are not in the document yet.
 * That may read the start of a file, so it happens on another thread. For the main thread.
 *
 * Signals: "changed", when there is an answer to the latest question.
 */
#pragma once

#include "module/settings.h"
#include <gio/gio.h>

#define ITN_TYPE_OUTLINER (itn_outliner_get_type ())
G_DECLARE_FINAL_TYPE (ItnOutliner, itn_outliner, ITN, OUTLINER, GObject)

/* NULL unless some property of `type` has `names_from`. */
ItnOutliner *itn_outliner_new (const ItnModuleType *type);

/* `inputs` has an entry for each input of the descriptor. Nothing is kept of the arguments. */
void itn_outliner_ask (ItnOutliner *self,
                       const ItnPropertyTexts *texts,
                       ItnParameters *parameters,
                       const ItnPortColumns *inputs);

/* The columns that `property` may name, found with all such properties at their defaults, so that
 * a wrong name does not hide the right ones. NULL if unknown. */
const ItnPortColumns *itn_outliner_get_columns (ItnOutliner *self, const ItnProperty *property);
/* Why the module could not outline them, or NULL. */
const char *itn_outliner_get_fault (ItnOutliner *self);
