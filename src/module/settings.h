/* Property texts turned into a module's own struct. Immutable once made, and counted by
 * reference. Errors start with the property's title.
 */
#pragma once

#include "module/parameters.h"
#include <itinera/module/outline.h>

typedef struct _ItnSettings ItnSettings;

/* A module's properties as written. */
typedef struct
{
  const ItnModuleType *type;
  GStrv texts;       /* one for each property, defaults filled in */
  GStrv folders;     /* for each property, what its paths are relative to */
  guint64 connected; /* a bit for each input of the descriptor that has a wire */
} ItnPropertyTexts;

/* Hears of each fault. `property` is NULL for a fault of several together. */
typedef void (*ItnFaultFunc) (const ItnProperty *property, const GError *error, gpointer data);

/* NULL if there is any fault; `error` gets the first and `report`, unless NULL, all. A property
 * that waits for a parameter keeps its default, and makes the settings pending. */
ItnSettings *itn_settings_new (const ItnPropertyTexts *texts,
                               ItnParameters *parameters,
                               ItnFaultFunc report,
                               gpointer report_data,
                               GError **error);

/* New settings with columns looked up and formulas bound. `inputs` has an entry for each input
 * port. A property is passed over if its port's columns are unknown, or are partial and lack its
 * column; itn_settings_are_bound() then says no. */
ItnSettings *itn_settings_bind (ItnSettings *unbound,
                                const ItnPortColumns *inputs,
                                ItnFaultFunc report,
                                gpointer report_data,
                                GError **error);

ItnSettings *itn_settings_ref (ItnSettings *self);
void itn_settings_unref (ItnSettings *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnSettings, itn_settings_unref)

/* The module's own struct. */
const void *itn_settings_get_data (ItnSettings *self);
/* The field of the property called `name`, which must exist. */
const void *itn_settings_get_field (ItnSettings *self, const char *name);
/* The text of property number `index`, parameters filled in. */
const char *itn_settings_get_text (ItnSettings *self, guint index);
gboolean itn_settings_are_pending (ItnSettings *self);
gboolean itn_settings_are_bound (ItnSettings *self);

/* The input port whose columns a column or formula property speaks of, or -1. */
int itn_property_find_input (const ItnProperty *property, const ItnModuleType *type);
/* Checks one text that holds no parameter, for an editor. `columns` may be NULL. */
gboolean itn_property_check (const ItnProperty *property,
                             const char *text,
                             const ItnPortColumns *columns,
                             GError **error);
