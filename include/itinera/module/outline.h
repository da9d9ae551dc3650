/* The columns on a module's ports at edit time, for editors and checks.
 *
 * A module's `outline` callback is called once the columns of all its connected table inputs are
 * known, with settings bound to them. It may glance at the start of a regular file, and does
 * nothing else to the outside world. An output that it does not set stays unknown. On a model
 * port, the columns are what the model predicts.
 */
#pragma once

#include <itinera/module/module.h>

G_BEGIN_DECLS

typedef struct
{
  ItnSchema *schema; /* NULL if unknown */
  gboolean partial;  /* a run may bring more columns than these */
} ItnPortColumns;

struct _ItnOutline
{
  const ItnPortColumns *inputs; /* by port */
  ItnPortColumns *outputs;      /* by port; the callback gives each schema a reference */
  const ItnModuleType *type;
};

/* An `outline` callback: every table output has the columns of the first input. */
gboolean itn_outline_same_columns (const void *settings, ItnOutline *outline, GError **error);

G_END_DECLS
