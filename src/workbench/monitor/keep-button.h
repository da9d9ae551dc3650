/* A button that saves a result to the user's Models or Visualizations, under a name that it asks
 * for. It hides itself for a value that cannot be saved.
 */
#pragma once

#include <adwaita.h>
#include <itinera/module/value.h>

#define ITN_TYPE_KEEP_BUTTON (itn_keep_button_get_type ())
G_DECLARE_FINAL_TYPE (ItnKeepButton, itn_keep_button, ITN, KEEP_BUTTON, AdwBin)

/* `value` may be NULL. `name` is what it suggests. */
void itn_keep_button_set_value (ItnKeepButton *self, ItnValue *value, const char *name);
